"""Cases that ask for a sample, such as a tell-tale.

Ever larger balls are tried. Values for which a ball fails are tested for a ray of inner values,
such as decoys, that defeats every ball. Without sets, if none has such a ray, the least radius is
piecewise linear in the parameters, so some ball succeeds.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import chain, islice, product

import msgspec
from msgspec.structs import replace

from collections_lib.collection import Family
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import Formula, terms_of
from collections_lib.logic.regions import Region, ball, intersection, listed, set_atoms, union
from collections_lib.logic.terms import Term, constant, constants, fresh, variable
from verifier.finders.members import Shape, nothing, shapings
from verifier.finders.sentences.goals import Goal, Outcome, Outcomes, integers_of, members_of
from verifier.kernel.definitions.witnesses import Sample, Witness
from verifier.kernel.smt.solver import Model
from verifier.solvers.linear.elimination import without_quantifiers
from verifier.solvers.linear.growth import period
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.sets import Values, model_of, solutions_along
from verifier.solvers.tentative import tentatively

Point = tuple[Term, ...]
_MAX_POINTS = 4
_MAX_CANDIDATES = 300
_MAX_OFFSET = 12
_MAX_SHAPES = 27
_POINTS_EFFORT = 100_000
# Where a case has several samples or an inner quantifier, larger balls seldom help.
_FEW_RADII = 3


def settle(goal: Goal) -> Outcomes:
    for witness in dict.fromkeys([Witness(), goal.sample(own_finite_sets(goal))]):
        serves = False
        with tentatively():
            serves = model_of(goal.fails(witness)) is None
        if serves:
            yield Outcome(True, witness)
    simple = len(goal.scene.waiting) == 1 and not goal.is_nested
    for radius in islice(goal.radii(), None if simple else _FEW_RADII):
        fails = goal.fails(witness := goal.sample(radius=radius))
        if (model := model_of(fails)) is None:
            yield Outcome(True, witness)
            return
        refuted = False
        for values in _suspects(goal, fails, model):
            for outcome in against_every_ball(goal, values):
                refuted |= outcome.sure
                yield outcome
        if refuted:  # no larger radius can serve, even if the kernel did not finish
            return


def own_finite_sets(goal: Goal) -> Region | None:
    """The points of the outer languages' own finite sets."""
    kind = goal.waiting and (goal.waiting.within.arity, goal.waiting.within.sort)
    sets = [s for _, values in goal.outer for s in values.finite if (s.arity, s.sort) == kind]
    return union(sets) if sets else None


def against_every_ball(goal: Goal, outer: Values) -> Outcomes:
    """Inner values, in the radius, for which the case fails at these outer ones."""
    (t,) = fresh([goal.radius_name], goal.scene.scope)
    fails = outer.formula(goal.fails_with(goal.ball(variable(t))))
    renamed = Values({t: variable(goal.radius_name)})
    exact = not goal.features and len(goal.scene.waiting) == 1
    # Past a second sample the values would depend on its radius too, so they are left open.
    later = goal.scene.waiting[1:2]
    shown = later[0].before.universals if later else goal.scene.universals
    for shaped in _shapes(goal):
        for inner in solutions_along(shaped.formula(fails), t, integers_of(goal.inner)):
            witness = goal.refutation(outer.then(shaped).then(inner).moved(renamed), shown)
            yield Outcome(False, witness, sure=exact)


def _suspects(goal: Goal, fails: Formula, model: Model) -> Iterator[Values]:
    """The simplest values for which the ball fails; then the model's, which ensures progress."""
    names = integers_of(goal.outer)
    found = Values(constants({name: model[name] for name in names}))
    if any(values.sets for _, values in goal.outer):
        yield from goal.suspects(fails)
        return
    if any(model[name] for name in names):
        yield from (each for each in goal.suspects(fails) if each != found)
    yield found


def _shapes(goal: Goal) -> Iterator[Values]:
    """Any inner sets. Where these may not be eliminated exactly, some definable ones too."""
    yield Values()
    members = members_of(goal.inner)
    if not any(_is_keyed(member.family) for member in members):
        return
    ways = [list(shapings(m, {}, _definable(number))) for number, m in enumerate(members)]
    yield from (reduce(Values.then, each) for each in islice(product(*ways), _MAX_SHAPES))


def _is_keyed(family: Family) -> bool:
    points = family.region
    keys = {atom.arguments for atom in set_atoms(points.formula)}
    return len(keys) > 1 or any(not t.free <= {*points.names} for key in keys for t in key)


def _definable(number: int) -> tuple[Shape, ...]:
    def cut_off(points: Region) -> Region:
        return points & ball(points.arity, variable(f"inner{number}"))

    def with_gap(points: Region) -> Region:
        return points - (ball(points.arity, variable(f"outer{number}")) - cut_off(points))

    return with_gap, cut_off, nothing


def readable(found: Mapping[Goal, Witness]) -> Witness:
    """The witnesses together, with a few points, such as {a, a + 1}, where they serve as a ball."""
    known = defaultdict[tuple[str, ...], list[Point]](list)
    witnesses, with_balls = [], set[tuple[str, ...]]()
    for goal, witness in found.items():
        plain = not (goal.features or goal.is_nested) and len(goal.scene.waiting) == 1
        outer = goal.waiting.before.families if goal.waiting and plain else None
        # The outer language's sample is the union of its cases', so one ball hides all points.
        if outer is not None and outer not in with_balls and any(s.radius for s in witness.samples):
            points = None
            with tentatively(effort=_POINTS_EFFORT):
                points = _few_points(goal, known[outer])
            if points is None:
                with_balls.add(outer)
            witness = points or witness
        witnesses.append(witness)
    fields = zip(*map(msgspec.structs.astuple, [Witness(), *witnesses]), strict=True)
    return Witness(*(tuple(chain.from_iterable(each)) for each in fields))


def merged(witness: Witness, cases: Iterable[tuple[str, ...]]) -> Witness:
    """With one sample for each of these cases: the union of those for the cases below it."""
    found = []
    for case, name in product(sorted(cases), dict.fromkeys(each.of for each in witness.samples)):
        own = [s for s in witness.samples if s.of == name and s.case[: len(case)] == case]
        sets, reach = [s.points for s in own if s.points], [s.radius for s in own if s.radius]
        widest = max(reach, key=lambda radius: radius.slope + radius.offset, default=None)
        found.append(Sample(name, case, union(sets) if sets else None, widest))
    return replace(witness, samples=tuple(found))


def _few_points(goal: Goal, known: list[Point]) -> Witness | None:
    """Those that are new are added to `known`, which the outer language's other cases share."""
    assert goal.waiting is not None
    points = known[:_MAX_POINTS]
    while True:
        witness = goal.sample(listed(goal.waiting.within.arity, points) if points else None)
        if (model := find_model(goal.fails(witness))) is None:
            known += [point for point in points if point not in known]
            return witness
        point = _missed_point(goal, model) if len(points) < _MAX_POINTS else None
        if point is None or point in points:
            return None
        points.append(point)


def _missed_point(goal: Goal, model: Model) -> Point | None:
    """A point, in the outer variables, that the model's range has and an inner language lacks."""
    assert goal.waiting is not None
    within, others = goal.waiting.within, [each.region for each in members_of(goal.inner)]
    if not others or within.arity != others[0].arity:
        return None
    missed = within - intersection(others)
    missed = without_quantifiers(missed.substitute(constants({n: model[n] for n in missed.free})))
    choices = [list(_landmarks(within, others[0], index)) for index in range(missed.arity)]
    width = round(_MAX_CANDIDATES ** (1 / missed.arity))
    for point in islice(product(*[each[:width] for each in choices]), _MAX_CANDIDATES):
        at = {name: x.value(model) for name, x in zip(missed.names, point, strict=True)}
        if holds(missed.formula, at):
            return point
    return None


def _landmarks(language: Region, other: Region, index: int) -> Iterator[Term]:
    """Terms near the places where a comparison on this coordinate changes its truth."""
    language, other = without_quantifiers(language), without_quantifiers(other)
    name = language.names[index]
    roots = {
        (term - variable(name) * factor) * (-1 if factor > 0 else 1) // abs(factor): None
        for term in terms_of(language.formula)
        if (factor := term.coefficient(name)) and term.free.intersection(language.names) == {name}
        if not term.hides(name)
    }
    ordered = [*sorted(roots, key=lambda root: not root.parts), constant(0)]
    step = period([language.formula], name) * period([other.formula], other.names[index])
    for distance in range(min(step + 1, _MAX_OFFSET) + 1):
        yield from dict.fromkeys(root + sign * distance for sign in (1, -1) for root in ordered)
