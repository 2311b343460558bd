"""Deciding a linear sentence by finding the instances of its quantifiers that matter.

Where a model breaks a universal quantifier, the breaking values are generalized to terms. The
search ends with a true model, or with the instances that let the kernel refute the sentence.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import product
from typing import Self

from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import FALSE, Formula, Quantified, rename, terms_of, within
from collections_lib.logic.terms import ONE, Term, constant, constants, fresh, variable, variables
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import Instance
from verifier.kernel.smt.solver import Model, Solver, solve
from verifier.kernel.theories.integers.scanning import SHORT_PERIOD, Scan
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import generous, magnitude, period, whole_periods
from verifier.solvers.linear.rays import eventually, is_unbounded
from verifier.solvers.linear.selection import select
from verifier.solvers.memory import remembered
from verifier.solvers.refinement import Refinement
from verifier.solvers.tentative import tentatively

_TURN_EFFORTS = {False: 1_000_000, True: 250_000}
_MAX_TURNS = 24
_MAX_MOVING = 3
_FEW_HINTS = 12  # a search that needs more also tries the other remainders near a point
_NEAR = 30


class Search(Refinement):
    """Models of a linear formula with any quantifiers. It has a solver inside a `with` block."""

    def __init__(self, sentence: Formula, *, floors: bool = False) -> None:
        super().__init__(sentence, holds)
        self._floors = floors
        self._above: dict[frozenset[str], str] = {}  # a constant that is larger than these
        self._assume(self._expansion.root)
        self._register()
        self._points = list(map(variables, self._expansion.points))

    def __enter__(self) -> Self:
        self._solver, self._told = Solver(), 0
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self._solver.__exit__(kind, *details)

    def model(self, *assumed: Formula) -> Model | None:
        """The assumptions are quantifier-free, in the sentence's free variables."""
        while True:
            self._solver.add(*self._formulas[self._told :])
            self._told = len(self._formulas)
            model = self._solver.model(*assumed)
            if model is None or not self._refine(model, self._break):
                return model

    def _start(self, index: int) -> None:
        if self._expansion.universals[index].origin.kind == "infinite":
            self._instantiate(index, [self._generous_radius(index)])

    def _generous_radius(self, index: int) -> Term:
        # A finite linear set lies within a radius that is linear in its parameters.
        universal = self._expansion.universals[index]
        assert universal.size is not None
        slope, offset = generous(universal.origin)
        return (variable(universal.size) * slope + offset) * (2 << 2 * len(self._instances[index]))

    def _break(self, index: int, model: Model) -> bool:
        universal = self._expansion.universals[index]
        origin = universal.origin
        if origin.kind == "infinite":
            fixed = constants({name: model[name] for name in origin.free})
            if is_unbounded(eliminate(origin.body.substitute(fixed)), origin.names):
                return False
            self._instantiate(index, [self._generous_radius(index)])
            return True
        names, broken = _negation(universal.names, universal.body)
        found = _breaking(broken, names, model, origin)
        if found is None:
            return False
        terms = self._by_points(broken, names, model, origin)
        self._instantiate(index, terms or self._by_bounds(broken, names, model, found))
        return True

    def _by_points(
        self, broken: Formula, names: Sequence[str], model: Model, origin: Quantified
    ) -> list[Term] | None:
        """A breaking point at or near one that the sentence says exists, or on a line through it.

        Proofs from these are short. Those from bounds need a term for each bound and remainder.
        """
        points = [each for each in self._points if len(each) == len(names)]
        periods = [period([broken], name) for name in names] if points else []
        shifts = _by_periods(tuple(periods))
        if len(periods) == 1 and len(self.hints) > _FEW_HINTS:
            shifts += tuple((s * k,) for k in range(1, min(*periods, _NEAR)) for s in (1, -1))
        at = Model(model)
        for shift, point in product(shifts, points):
            at.update((n, x.value(model) + d) for n, x, d in zip(names, point, shift, strict=True))
            if holds(broken, at):
                return [x + d for x, d in zip(point, shift, strict=True)]
        for times, point, axis in product((0, 1, -1), points, (0, 1)) if len(names) == 2 else ():
            pinned = point[axis] + times * periods[axis]
            line, other = broken.substitute({names[axis]: pinned}), (names[1 - axis],)
            if (found := _breaking(line, other, model, origin)) is not None:
                (term,) = self._by_bounds(line, other, model, found)
                return [term, pinned] if axis else [pinned, term]
        return None

    def _by_bounds(
        self, broken: Formula, names: Sequence[str], model: Model, found: Sequence[int]
    ) -> list[Term]:
        breaking = Model(model | dict(zip(names, found, strict=True)))
        if (direction := _escape(broken, names, breaking)) is not None:
            return self._far(broken, names, breaking, direction)
        return select(broken, names, breaking, floors=self._floors)

    def _far(
        self, broken: Formula, names: Sequence[str], model: Model, direction: Sequence[int]
    ) -> list[Term]:
        """A point so far along the ray that it is past every bound, whichever is the last."""
        start = select(_at_last(broken, names, direction), names, model, floors=self._floors)
        there = dict(zip(names, start, strict=True))
        steps = max((_weight(term.substitute(there)) for term in terms_of(broken)), default=0) + 1
        others = broken.free.difference(names)
        if others and others not in self._above:
            (self._above[others],) = self._add("above", variables(sorted(others))).free - others
        far = variable(self._above[others]) if others else ONE
        return [x + far * steps * d for x, d in zip(start, direction, strict=True)]


@remembered
def _paused(sentence: Formula, floors: bool) -> list[Search]:
    return []


@contextmanager
def searching(sentence: Formula, *, floors: bool = False) -> Iterator[Search]:
    """A search with the instances that earlier ones found, even if a limit ended those."""
    paused = _paused(sentence, floors)
    search = paused.pop() if paused else Search(sentence, floors=floors)
    try:
        with search:
            yield search
    finally:
        paused.append(search)


@cache
def _by_periods(periods: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """No shift, then those by a period along one axis, and then along several."""
    choices = [(0, p, -p) if len(periods) <= _MAX_MOVING else (0,) for p in periods]
    return tuple(sorted(product(*choices), key=lambda shift: -shift.count(0)))


def _weight(term: Term) -> int:
    """The term's absolute value is at most this many times the largest of 1 and its variables'."""
    inner = (1 if isinstance(a, str) else _weight(a.left) + a.right.const for a, _ in term.parts)
    return abs(term.const) + sum(abs(f) * w for (_, f), w in zip(term.parts, inner, strict=True))


def _breaking(
    broken: Formula, names: Sequence[str], model: Model, origin: Quantified
) -> list[int] | None:
    if len(names) == 1 and period([broken], names[0]) <= SHORT_PERIOD:
        scan = Scan([broken], names[0], model)
        point = scan.farthest(scan.bits(broken))
        return None if point is None else [point]
    instance = broken.substitute(constants({n: model[n] for n in broken.free if n not in names}))
    found = None
    if origin.kind == "finite":
        # A point beyond all the constants serves at once for every smaller size.
        found = solve(instance, ~within(variables(names), magnitude(origin)[1]))
    if found is None and instance != FALSE:
        found = solve(instance)
    return None if found is None else [found[name] for name in names]


def _escape(broken: Formula, names: Sequence[str], model: Model) -> tuple[int, ...] | None:
    """Whole periods by which the model can move for ever. Those that move the most come first."""
    if len(names) > _MAX_MOVING:
        return None
    periods = [period([broken], name) for name in names]
    for signs in sorted(product((1, -1, 0), repeat=len(names)), key=lambda s: s.count(0))[:-1]:
        direction = whole_periods(signs, periods)
        if holds(_at_last(broken, names, direction), model):
            return direction
    return None


@remembered
def _at_last(broken: Formula, names: Sequence[str], direction: Sequence[int]) -> Formula:
    return eventually(broken, dict(zip(names, map(constant, direction), strict=True)))


@remembered
def _negation(bound: tuple[str, ...], body: Formula) -> tuple[tuple[str, ...], Formula]:
    names = fresh(["u"] * len(bound), body.free)
    return names, eliminate(~rename(body, bound, names))


@remembered
def refutation(sentence: Formula) -> tuple[Instance, ...] | Model:
    """The hints with which the kernel refutes the sentence, or a model of it."""
    if sentence == FALSE:
        return ()
    # Neither kind of term is always better, so when one search is slow the two take turns.
    with ExitStack() as stack:
        search = cache(lambda floors: stack.enter_context(searching(sentence, floors=floors)))
        for turn in range(_MAX_TURNS):
            floors = turn % 2 == 1
            with tentatively(effort=_TURN_EFFORTS[floors] << turn // 2):
                model = search(floors).model()
                return tuple(search(floors).hints) if model is None else model
    raise Inconclusive("the search for instances did not finish")


def find_model(sentence: Formula) -> Model | None:
    result = refutation(sentence)
    return result if isinstance(result, Model) else None
