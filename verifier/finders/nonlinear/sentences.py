"""Cases with products, powers or primes: witnesses are guessed on small examples, then proved.

The guesses go by the shape of the case: it has nothing to choose, or a sample waits, or it asks
for an infinite set.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, islice, product
from math import lcm
from operator import or_

from collections_lib.domains import Domain
from collections_lib.logic.formulas import Quantified, all_of, any_of, disjuncts
from collections_lib.logic.regions import Region, as_points, ball, intersection, listed, unknown_set
from collections_lib.logic.sentences import Binder, Count, binder_names, has_binders, parts, signs
from collections_lib.logic.terms import Term, constant, constants, fresh, variable, variables
from verifier.finders.members import nothing
from verifier.finders.nonlinear.examples import Example, joined, outer_examples, small_values
from verifier.finders.nonlinear.previews import small_members
from verifier.finders.nonlinear.templates import (
    Template,
    arguments_of,
    congruent_to,
    infinite_parts,
    landmarks,
    moving_arguments,
)
from verifier.finders.sentences.goals import Goal, Outcome, Outcomes, integers_of, members_of, only
from verifier.finders.sentences.samples import own_finite_sets
from verifier.finders.sentences.subsets import target
from verifier.kernel.budget import effort_limit
from verifier.kernel.definitions.witnesses import Languages, Radius, Subsets, Witness
from verifier.kernel.rules.counting import UNBOUNDED
from verifier.kernel.smt.solver import Model
from verifier.solvers.covers import greedy_cover
from verifier.solvers.memory import remembered
from verifier.solvers.nonlinear.solutions import seems_true
from verifier.solvers.prove import prove
from verifier.solvers.sets import Values
from verifier.solvers.tentative import tentatively

_EFFORT = 4_000_000  # for each case
_LAST_EFFORT = 600_000  # for a guess that no example supports
_PROOFS = 3  # for each kind of guess
_OUTER = 8
_INNER = 150
_COUNTEREXAMPLES = 40  # for each outer example
_ROUNDS = 4
_RADII = (0, 1, 2, 3, 6)
_MAX_PERIOD = 12
_SHOWN = 5  # points of a set that is to be infinite


def settle(goal: Goal) -> Outcomes:
    with effort_limit(_EFFORT):
        if (points := target(goal)) is not None:
            outcomes = _with_infinite_set(goal, points)
        else:
            outcomes = _with_sample(goal) if goal.waiting else _as_it_stands(goal)
        found = next(outcomes, None)
    yield from filter(None, [found])


def at_a_glance(goal: Goal) -> Outcomes:
    """If no landmarks answer the small counterexamples, the case is likely to be false."""
    if goal.waiting is None or target(goal) is not None or "sets" in goal.features:
        return
    with effort_limit(_EFFORT):
        known = _counterexamples(goal)
        answer = _answering(goal, _landmarks(goal, list(known)), list(chain(*known.values())))
        found = _against_every_sample(goal) if answer is None else None
    yield from filter(None, [found])


def _holding(goal: Goal, guesses: Iterable[Witness]) -> Outcomes:
    return (Outcome(True, each) for each in guesses if goal.holds(each))


def _refuting(goal: Goal, guesses: Iterable[Witness]) -> Outcomes:
    return (Outcome(False, each) for each in guesses if goal.refutes(each))


def _attempt(goal: Goal, witness: Witness) -> Values | bool:
    """Whether the witness is proved to serve, or values for which it seems not to."""
    for each in goal.obligations(witness):
        if isinstance(found := prove(each.counterexample), Model):
            return only(Values(constants(found)), goal.scene.universals)
        if found is None:
            return False
    return True


def _as_it_stands(goal: Goal) -> Outcomes:
    if (found := _attempt(goal, Witness())) is True:
        yield Outcome(True, Witness())
    small = (e.values for e in outer_examples(goal, _OUTER) if not e.satisfies(goal.case.goal))
    suspects = chain(islice(small, _PROOFS), [found] if isinstance(found, Values) else [])
    yield from _refuting(goal, map(goal.refutation, suspects))


def _listing(goal: Goal, points: Sequence[Template]) -> Witness:
    return goal.sample(listed(len(points[0]), points) if points else None)


def _named_points(goal: Goal, arity: int) -> list[Template]:
    """The outer integers that belong to no language, read as coordinates."""
    loose = variables(integers_of([each for each in goal.outer if each[1].member is None]))
    return as_points(loose, arity)


def _landmarks(goal: Goal, examples: Sequence[Example]) -> list[Template]:
    """Points for the sample. Those that are mostly outside its range come last."""
    assert goal.waiting is not None
    within = goal.waiting.within
    every = chain(_named_points(goal, within.arity), *map(landmarks, members_of(goal.outer)))
    points = dict.fromkeys(point for point in every if len(point) == within.arity)

    def is_outside(point: Template) -> bool:
        return sum(not each.has(within, point) for each in examples) * 2 > len(examples)

    return sorted(points, key=is_outside)


def _with_sample(goal: Goal) -> Outcomes:
    if (own := own_finite_sets(goal)) is not None:
        yield from _holding(goal, [goal.sample(own)])
    known = _counterexamples(goal)
    yield from _by_landmarks(goal, _landmarks(goal, list(known)), list(chain(*known.values())))
    yield from filter(None, [_against_every_sample(goal)])
    # This reaches a prime above each of the outer integers.
    interval = goal.sample(radius=Radius(2 * max(len(integers_of(goal.outer)), 1), 4))
    found = []
    with tentatively(effort=_LAST_EFFORT):
        found = list(_holding(goal, [interval]))
    yield from found


@remembered
def _counterexamples(goal: Goal) -> dict[Example, list[Example]]:
    """For small outer values, the small inner ones for which the empty sample seems to fail."""
    inner = list(islice(small_values(goal.inner, goal.domain, _INNER), _INNER))

    def failing(outer: Example) -> Iterator[Example]:
        return (each for each in map(outer.with_inner, inner) if not each.satisfies(goal.case.goal))

    every = outer_examples(goal, _OUTER)
    return {outer: list(islice(failing(outer), _COUNTEREXAMPLES)) for outer in every}


@remembered
def _against_every_sample(goal: Goal) -> Outcome | None:
    known = _counterexamples(goal)
    for outer in islice(filter(known.get, known), _PROOFS):
        guesses = chain(islice(_moving(goal, outer), _PROOFS), _spread(goal, outer))
        if (found := next(_refuting(goal, guesses), None)) is not None:
            return found
    return None


def _answering(
    goal: Goal, points: Sequence[Template], known: Sequence[Example]
) -> list[Template] | None:
    """Few of the points, such that each counterexample seems to be none with one as the sample."""
    names = [each.name for each in goal.scene.waiting]
    helped = any_of(i for i in disjuncts(goal.case.goal) if any(signs(i, name) for name in names))
    groups, everything = [], (1 << len(known)) - 1
    for point in points:
        groups.append(sum(each.satisfies(helped, [point]) << i for i, each in enumerate(known)))
        if groups[-1] == everything:
            break
    if reduce(or_, groups, 0) != everything:
        return None
    return [points[i] for i in sorted(map(groups.index, greedy_cover(groups, everything)))]


def _by_landmarks(goal: Goal, points: list[Template], known: list[Example]) -> Outcomes:
    """Points that answer the known counterexamples. A failed proof may give another."""

    def sample(chosen: Iterable[Template]) -> Witness:
        return _listing(goal, list(dict.fromkeys(chosen)))

    for _ in range(_ROUNDS):
        if (chosen := _answering(goal, points, known)) is None:
            return
        if (found := _attempt(goal, sample(chosen))) is True:
            yield Outcome(True, sample(chosen))
        if not isinstance(found, Values):
            break
        known.append(Example(goal, only(found, goal.outer)).with_inner(found))
    # More points than are needed can make the proof easier.
    yield from _holding(goal, (sample([*points[:n], *(chosen or [])]) for n in (2, 4)))


def _moving(goal: Goal, outer: Example) -> Iterator[Witness]:
    """Inner values, in t, for which the case seems to fail with the sample of radius t."""
    names, t = integers_of(goal.inner), variable("t")
    renamed = Values({"t": variable(goal.radius_name)})
    cut = [each & ball(each.arity, t) for each in outer.values.sets.values()]
    ranges = {
        name: [
            *(c for c in cut if c.arity == a.arity),
            Domain(goal.domain.base, a.arity).cut(ball(a.arity, t)),
            nothing(a),
        ]
        for member in members_of(goal.inner)
        for name, a in zip(member.unknown_sets, member.set_arguments(), strict=True)
    }
    for numbers in moving_arguments(goal.collection, len(names), outer.numbers.values()):
        for chosen in product(*ranges.values()):
            inner = Values(
                dict(zip(names, numbers, strict=True)), dict(zip(ranges, chosen, strict=True))
            )
            moves = any(x.free for x in numbers) or any(each.free for each in chosen)
            if moves and all(
                _seems_to_fail(goal, outer, only(inner, goal.inner), radius) for radius in _RADII
            ):
                yield goal.refutation(joined([outer.values, inner.moved(renamed)]))


def _seems_to_fail(goal: Goal, outer: Example, inner: Values, radius: int) -> bool:
    assert goal.waiting is not None
    example = outer.with_inner(inner.moved(Values({"t": constant(radius)})))
    if not seems_true(example.values.formula(all_of(e.guard for _, e in goal.inner)), Model()):
        return False
    # Beyond the first radii, the points that break a universal statement may be out of sight.
    visible = (
        item
        for item in disjuncts(goal.case.goal)
        if radius < 2 or not (isinstance(item, Quantified) and item.kind in ("forall", "finite"))
    )
    return not example.satisfies(any_of(visible), outer.near(goal.waiting.within, radius))


def _spread(goal: Goal, outer: Example) -> Iterator[Witness]:
    """No term gives, say, a prime above t; but some member of the inner family may fit each sample.

    That is any member, or one whose finite set is a point of the sample's range.
    """
    assert goal.waiting is not None
    members, taken = members_of(goal.inner), binder_names(goal.sentence) | {goal.radius_name}
    if len(goal.inner) != 1 or not members or not members[0].arguments:
        return
    member, within = members[0].family.fresh_member(taken), outer.values.region(goal.waiting.within)
    where = member.admissible
    if member.family.has_sets:
        point = variables(fresh(["u"] * within.arity, taken))
        if any(each.arity != within.arity for each in member.set_arguments()):
            return
        first = arguments_of(member, small_members(member.family)[0])
        holes = {name: listed(within.arity, [point]) for name in first.sets}
        member, where = Values(first.numbers, holes).member(member), within.contains(point)
    spread = Languages(goal.inner[0][0], members=(member,), where=where)
    yield goal.refutation(outer.values, goal.outer) + Witness(languages=(spread,))


def _with_infinite_set(goal: Goal, points: Region) -> Outcomes:
    examples = _relevant(goal)
    # A sample says little about a member whose sets may be infinite, and such proofs are slow.
    slow = goal.waiting and any(m.set_arguments(*UNBOUNDED) for m in members_of(goal.outer))
    if not slow:
        yield from _by_subsets(goal, points, examples)
    binders = (part for part, _ in parts(points.formula) if isinstance(part, Binder))
    rivals = dict.fromkeys(each.name for each in binders if each.sort == "language")
    own = tuple(dict.fromkeys(goal.scene.families))
    among = Witness(languages=tuple(Languages(name, families=own) for name in rivals))
    narrower = [among] if 0 < len(own) < len(goal.collection.families) else []
    for each in examples[:_PROOFS]:
        if slow and any(True for _, sets in _likely_subsets(goal, points, [each]) for _ in sets):
            continue  # the case seems to hold here
        yield from _refuting(
            goal, (goal.refutation(each.values) + w for w in [*narrower, Witness()])
        )


def infinite_subset(goal: Goal) -> Witness | None:
    """For a case that asks for an infinite set: only a witness that it holds."""
    with effort_limit(_EFFORT):
        points = target(goal)
        found = (
            _as_it_stands(goal) if points is None else _by_subsets(goal, points, _relevant(goal))
        )
        return next((each.witness for each in found if each.holds), None)


def _relevant(goal: Goal) -> list[Example]:
    """Small values for which the set has to be infinite."""
    excused = any_of(each for each in disjuncts(goal.case.goal) if not has_binders(each))
    return [each for each in outer_examples(goal, _OUTER) if not each.satisfies(excused)]


def _by_subsets(goal: Goal, points: Region, examples: Sequence[Example]) -> Outcomes:
    for sample, likely in _likely_subsets(goal, points, examples):
        chosen = _listing(goal, sample)
        subsets = (Subsets(goal.scene.families, (part,)) for part in islice(likely, _PROOFS))
        yield from _holding(goal, (chosen + Witness(subsets=(each,)) for each in subsets))


def _likely_subsets(
    goal: Goal, points: Region, examples: Sequence[Example]
) -> Iterator[tuple[Sequence[Template], Iterator[Region]]]:
    """Samples, each with the infinite sets that then seem to lie inside the points."""
    if points.arity != goal.domain.arity:
        return
    members, named = members_of(goal.outer), _named_points(goal, points.arity)
    languages = [unknown_set(n, points.arity) for n, each in goal.outer if each.member is not None]
    noisy = any(isinstance(part, Count) for part, _ in parts(points.formula))
    marks = _landmarks(goal, examples) if goal.waiting else []

    def likely(sample: Sequence[Template]) -> Iterator[Region]:
        through = [point for point in (*named, *sample) if len(point) == points.arity]
        guesses = infinite_parts(goal.collection, members, through, noisy)
        for guess in dict.fromkeys(map(goal.domain.cut, guesses)):
            # A guess that lies in the language by itself is easier to prove infinite.
            for sets in dict.fromkeys([(guess,), (guess, *languages[:1])]):
                if all(_seems_inside(sets, points, each, sample) for each in examples):
                    yield intersection(sets)
                    break
        # One point may lie in finitely many languages, whose periods it bounds.
        for (x,) in through if points.arity == len(through) == 1 else ():
            if all(_seems_periodic(points, each, x, sample) for each in examples):
                yield congruent_to(x)

    for sample in dict.fromkeys(tuple(marks[:count]) for count in (0, 1, 2, 4)):
        yield sample, likely(sample)


def _seems_periodic(points: Region, example: Example, x: Term, sample: Sequence[Template]) -> bool:
    start = x.value(example.numbers)
    if abs(start) > _MAX_PERIOD:
        return True
    later = (start + lcm(*range(1, abs(start) + 1)) * k for k in (1, 2))
    return all(example.satisfies(points.formula, sample, {points.names[0]: y}) for y in later)


def _seems_inside(
    sets: Sequence[Region], points: Region, example: Example, sample: Sequence[Template]
) -> bool:
    shown = 0
    for point in example.points(sets, _SHOWN):
        shown += 1
        if not example.satisfies(
            points.formula, sample, dict(zip(points.names, point, strict=True))
        ):
            return False
    return shown == _SHOWN
