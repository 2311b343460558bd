"""Cases that ask for a set to be infinite, where that set quantifies over languages: a closure,
or the core of a language.

Infinite sets are collected until, for all values, one lies inside it. Values that none serves
either yield another set, or need a larger sample, or refute the case.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import lcm

from msgspec.structs import replace

from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Quantified,
    all_of,
    any_of,
    conjuncts,
    disjuncts,
    exists,
    ge,
    same,
    within,
)
from collections_lib.logic.regions import Region, intersection, region, set_atoms, unknown_set
from collections_lib.logic.sentences import Binder, binder_names, has_binders, parts
from collections_lib.logic.terms import ZERO, Term, constant, constants, fresh, variable, variables
from verifier.finders.sentences.goals import Goal, Outcome, Outcomes, integers_of, members_of
from verifier.kernel.budget import effort_limit
from verifier.kernel.definitions.witnesses import Languages, Progression, Radius, Subsets, Witness
from verifier.kernel.smt.solver import Model, solve
from verifier.solvers.linear.elimination import eliminate, without_quantifiers
from verifier.solvers.linear.growth import period, whole_periods
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.linear.rays import find_ray, is_unbounded, persistent
from verifier.solvers.linear.selection import select
from verifier.solvers.sets import Values, model_of, possible, smallest_models
from verifier.solvers.simplification import tidy

_MAX_RADII = 3
_MAX_SUBSETS = 32
_MAX_SUSPECTS = 4
_LATE = 7**20
_GLANCE_EFFORT = 4_000_000
_EFFORT = 10_000_000
Vector = tuple[int, ...]
Tried = tuple[Region, Model]  # the set, at these values


def target(goal: Goal) -> Region | None:
    """The set that is to be infinite, if the case is of this shape."""
    found = [i for i in disjuncts(goal.case.goal) if has_binders(i)]
    if len(found) != 1 or goal.inner or len(goal.scene.waiting) > 1:
        return None
    (item,) = found
    if isinstance(item, Quantified) and item.kind == "infinite":
        return Region(item.names, item.body)
    return None


def at_a_glance(goal: Goal) -> Outcomes:
    """The simplest values are the likeliest to refute the case."""
    if goal.features - {"sets"} or target(goal) is None:
        return
    given = goal.scene.given & ~any_of(i for i in disjuncts(goal.case.goal) if not has_binders(i))
    given, names = goal.translated(given, {}, Witness()), integers_of(goal.outer)
    cases = [TRUE]
    if names and "sets" in goal.features:  # the longer search tries only one choice of these
        models = islice(smallest_models(given, names), _MAX_SUSPECTS)
        cases = [same(variables(names), [each[name] for name in names]) for each in models]
    for values in (v for case in cases for v in islice(goal.suspects(given & case), _MAX_SUSPECTS)):
        with effort_limit(_GLANCE_EFFORT):
            search = _Search(goal)
            found = search.at(values, search.reach(next(goal.radii()), values))
            outcome = None if isinstance(found, Region) else search.refuted(values, found)
        yield from filter(None, [outcome])


def settle(goal: Goal) -> Outcomes:
    search = _Search(goal)
    with effort_limit(_EFFORT):
        found = search.with_sets() if any(v.sets for _, v in goal.outer) else search.collected()
    yield from filter(None, [found])


class _Search:
    def __init__(self, goal: Goal) -> None:
        points = target(goal)
        assert points is not None
        self.goal, self.points, self.arity = goal, points, points.arity
        self.size = goal.waiting.size if goal.waiting else fresh(["size"], goal.scene.scope)[0]
        self.names = integers_of(goal.outer)
        binders = (part for part, _ in parts(points.formula) if isinstance(part, Binder))
        self.rivals = list(dict.fromkeys(b.name for b in binders if b.sort == "language"))
        # What is known to contain the set, in the sentence's own names.
        self.frame = Region(
            points.names, all_of(c for c in conjuncts(points.formula) if not has_binders(c))
        )

    def reach(self, radius: Radius, values: Values) -> int:
        sizes = [abs(values.numbers[name].const) for name in self.names]
        return radius.slope * max(sizes, default=0) + radius.offset if self.goal.waiting else 0

    def among(self, families: Iterable[str]) -> Witness:
        named = tuple(dict.fromkeys(families))
        return Witness(languages=tuple(Languages(name, families=named) for name in self.rivals))

    def at(self, values: Values, reach: int) -> Region | tuple[str, ...]:
        """The set for this ball if it seems infinite; otherwise families that make it finite."""
        goal, own = self.goal, self.goal.scene.families
        names = dict.fromkeys([*own, *(family.name for family in goal.collection.families)])
        # Within an intersection, each family's languages can be taken by themselves.
        apart = len(self.rivals) == 1 and all(
            not has_binders(c) or (isinstance(c, Binder) and c.kind == "forall")
            for c in conjuncts(self.points.formula)
        )
        samples = {name: values.region(each) for name, each in goal.ball(constant(reach)).items()}
        outer = {name: values.region(each) for name, each in goal.scene.sets.items()}
        found: dict[tuple[str, ...], Region] = {}
        for group in [(name,) for name in names] if apart else [tuple(names)]:

            def contains(x: tuple[Term, ...], group: tuple[str, ...] = group) -> Formula:
                missing = ~self.points.contains(x).substitute(values.numbers)
                return ~goal.translated(missing, outer | samples, self.among(group))

            found[group] = without_quantifiers(region(self.arity, goal.scene.scope, contains))
            if not is_unbounded(found[group].formula, found[group].names):
                return group
        left = intersection(list(found.values()))
        return left if is_unbounded(left.formula, left.names) else tuple(names)

    def refuted(self, values: Values, families: tuple[str, ...]) -> Outcome | None:
        every_family = tuple(family.name for family in self.goal.collection.families)
        for among in dict.fromkeys([frozenset(families or every_family), frozenset(every_family)]):
            witness = self.goal.refutation(values)
            witness += self.among(families) if 0 < len(among) < len(every_family) else Witness()
            if self.goal.refutes(witness):
                return Outcome(False, witness)
        return None

    def collected(self) -> Outcome | None:
        goal, chosen = self.goal, Subsets(self.goal.scene.families)
        for radius in islice(goal.radii(), _MAX_RADII if goal.waiting else 1):
            radius, tried = radius if self.names else replace(radius, slope=0), list[Tried]()
            far = variable(self.size) * radius.slope + radius.offset if goal.waiting else ZERO
            while len(chosen.sets) + len(chosen.progressions) <= _MAX_SUBSETS:
                witness = goal.sample(radius=radius) + Witness(subsets=(chosen,))
                if (fails := self._unserved(witness)) == FALSE:
                    return Outcome(True, witness)
                values = next(goal.suspects(fails))
                found = self.at(values, self.reach(radius, values))
                if not isinstance(found, Region):
                    if (outcome := self.refuted(values, found)) is not None:
                        return outcome
                    break
                numbers = Model({name: values.numbers[name].const for name in self.names})
                numbers[self.size] = max(map(abs, numbers.values()), default=0)
                tried.append((found, numbers))
                if (more := self._with_another(chosen, tried, far)) == chosen:
                    break
                chosen = more
        return None

    def _unserved(self, witness: Witness) -> Formula:
        failures = (each.counterexample for each in self.goal.obligations(witness))
        return next((each for each in failures if model_of(each) is not None), FALSE)

    def _with_another(self, chosen: Subsets, tried: list[Tried], far: Term) -> Subsets:
        """One that serves the last of the values, and the earlier ones too if it can."""
        side = self._side(tried[-1:], far, narrow=False)
        if side is not None and side not in chosen.sets:
            return replace(chosen, sets=(*chosen.sets, side))
        # Rays that have to dodge the arguments one by one give way to all such rays at once.
        if len(tried) > 1 and self.arity > 1:
            side = self._side(tried, far, narrow=True)
            if side is not None:
                return replace(chosen, sets=(side,), progressions=())
        ray = self._ray(tried, far)
        return replace(chosen, progressions=tuple(dict.fromkeys([*chosen.progressions, ray])))

    def _side(self, tried: list[Tried], far: Term, *, narrow: bool) -> Region | None:
        """The frame, or its part in a far half-space, if that is infinite and lies in the sets.

        A `narrow` part is no wider than the ball.
        """
        frame = self.frame if set_atoms(self.frame.formula) or not narrow else self._in_language()
        if not set_atoms(frame.formula):
            return None
        x = frame.point
        halves = [
            ge(x[axis] * sign, 2 * far) & within([*x[:axis], *x[axis + 1 :]] * narrow, far)
            for axis in range(self.arity)
            for sign in (1, -1)
        ]
        for half in [TRUE, *halves] if far.free.isdisjoint(frame.names) else [TRUE]:
            side = Region(frame.names, frame.formula & half)
            own = side.with_sets(self.goal.scene.sets)
            cut = ((own.substitute(constants(numbers)), found) for found, numbers in tried[::-1])
            if all(find_model(p.infinite() & p.inside(found)) is not None for p, found in cut):
                return side
        return None

    def _ray(self, tried: list[Tried], far: Term) -> Progression:
        """A ray, in the outer variables, that at the last values lies in the set."""
        *earlier, (found, numbers) = tried
        ray, n = find_ray(found.formula, found.names), variable("n")
        assert ray is not None
        start = [ray.start[name] for name in found.names]
        step = tuple(ray.direction[name] for name in found.names)
        rays = [
            Progression(tuple(x + lead * d for x, d in zip(anchor, step, strict=True)), step)
            for anchor in self._anchors(start, step, numbers, far, at_rim=bool(earlier))
            for lead in ((far, far * 4) if far.free else (ZERO,))
        ]
        for each in sorted(rays, key=lambda each: -sum(_meets(each, *at) for at in earlier)):
            along = [n * d + x.value(numbers) for x, d in zip(each.start, step, strict=True)]
            if solve(ge(n, 0), ~found.contains(along)) is None:
                return each
        raise AssertionError("the last anchor is the ray's own start")

    def _anchors(
        self, start: Sequence[int], step: Vector, numbers: Model, far: Term, *, at_rim: bool
    ) -> Iterator[Sequence[Term]]:
        """Points like `start`, as terms; those likeliest to serve other values come first."""
        for member in (
            members_of(self.goal.outer)[:1] if self.arity == self.goal.domain.arity else ()
        ):
            language = without_quantifiers(member.region)
            texts = [family.region for family in self.goal.families if not family.features]
            periods = [
                lcm(*[period([eliminate(each.formula)], each.names[i]) for each in texts])
                for i in range(self.arity)
            ]
            # A ray from the ball's rim is past the edges of every language that has the ball.
            for sign in (1, -1) if at_rim and far.free and self.arity > 1 else ():
                yield _in_class([far * sign] * self.arity, -sign, start, step, periods)
            whole = whole_periods(step, periods)
            inside = persistent(
                language.formula, dict(zip(language.names, map(constant, whole), strict=True))
            )
            later = [x + d * 4 * far.value(numbers) for x, d in zip(start, whole, strict=True)]
            at = Model(numbers | dict(zip(language.names, later, strict=True)))
            if holds(inside, at):
                edges = [select(inside, language.names, at, side) for side in ("low", "high")]
                yield from edges
                for edge, sign in zip(edges, (1, -1), strict=True) if self.arity > 1 else ():
                    yield _in_class(edge, sign, start, step, periods)
                    yield [e + (x - e.value(numbers)) for e, x in zip(edge, start, strict=True)]
        yield [constant(x) for x in start]

    def _in_language(self) -> Region:
        """The part of the frame in the first outer language."""
        names = [name for name, values in self.goal.outer if values.member is not None]
        return intersection([self.frame, *(unknown_set(name, self.arity) for name in names[:1])])

    def with_sets(self) -> Outcome | None:
        """A subset is sought that depends only on the outer integers and their size."""
        goal, frame = self.goal, self._in_language()
        for radius in islice(goal.radii(), 2):
            sample, kept = goal.sample(radius=radius), self._kept(frame, radius)
            known = possible(goal.scene.given) & ge(variable(self.size), 0)
            side = frame & tidy(kept, goal.domain, known if goal.waiting else TRUE)
            witness = sample + Witness(subsets=(Subsets(goal.scene.families, (side,)),))
            if (fails := self._unserved(witness)) == FALSE:
                return Outcome(True, witness)
            for values in islice(goal.suspects(fails), _MAX_SUSPECTS):
                if (outcome := self.refuted(values, ())) is not None:
                    return outcome
        return None

    def _kept(self, frame: Region, radius: Radius) -> Region:
        """The points that are in the set whenever they are in the frame."""
        goal, taken = self.goal, self.goal.scene.scope | binder_names(self.goal.sentence)

        def contains(x: tuple[Term, ...]) -> Formula:
            inside = frame.contains(x).implies(self.points.contains(x))
            lost = goal.part(inside).fails(goal.sample(radius=radius))
            own = goal.scene.scope.union(*[each.free for each in x])
            return ~any_of(
                eliminate(exists(sorted(each.free - own), possible(each)))
                for each in _branches(lost)
                if model_of(each) is not None
            )

        return goal.domain.cut(region(self.arity, taken, contains))


def _in_class(
    edge: Sequence[Term], sign: int, start: Sequence[int], step: Vector, periods: Sequence[int]
) -> list[Term]:
    """The ray's start, moved by whole periods across the ray, to just above or below the edge."""
    moved = (e + ((x - e) * sign) % p * sign for e, x, p in zip(edge, start, periods, strict=True))
    return [constant(x) if d else e for x, d, e in zip(start, step, moved, strict=True)]


def _meets(ray: Progression, points: Region, numbers: Model) -> bool:
    """Whether its first point and a late one are among these."""
    ends = (
        [x.value(numbers) + n * d for x, d in zip(ray.start, ray.step, strict=True)]
        for n in (0, _LATE)
    )
    return all(holds(points.formula, dict(zip(points.names, x, strict=True))) for x in ends)


def _branches(formula: Formula) -> list[Formula]:
    """Its widest disjunction multiplied out, so that each family's sets are eliminated alone."""
    items = conjuncts(formula)
    widest = max(items, key=lambda each: len(disjuncts(each)) * bool(set_atoms(each)), default=TRUE)
    rest = all_of(each for each in items if each is not widest)
    return [rest & each for each in disjuncts(widest)]
