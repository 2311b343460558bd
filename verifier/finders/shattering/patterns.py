"""Few patterns that cannot all occur; or else points at which all do."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from collections_lib.collection import Collection
from collections_lib.logic.formulas import Formula, all_of
from collections_lib.logic.terms import constant, names_of
from verifier.kernel.definitions.shattering import (
    VC,
    Pattern,
    Points,
    all_occur,
    every_pattern,
    occurs,
    placed,
    unknown_points,
)
from verifier.kernel.smt.solver import Model, solve
from verifier.solvers.linear.remainders import LooseSolver
from verifier.solvers.sets import solutions
from verifier.solvers.tentative import tentatively

_QUERY_EFFORT = 6_000_000  # in Z3's units
_SOLVING_EFFORT = 1_500_000


class Search:
    """Points at which the `patterns` occur lack another pattern, which is added to them.

    The formulas must be linear and have no quantifiers.
    """

    def __init__(
        self, collection: Collection, name: str, size: int, first: Sequence[Pattern]
    ) -> None:
        self._collection, self._name = collection, name
        self._all = sorted(every_pattern(size), key=_changes if name == VC else _bias, reverse=True)
        self._points = unknown_points(name, self._all, collection.domain)
        self._placed = placed(collection, name, self._points)
        self._occurs = cache(lambda pattern: occurs(collection, name, pattern, self._points))
        self.patterns = list(first)
        self.is_doubtful = False  # the patterns have a loose model

    def run(self) -> Points | None:
        """Points at which every pattern occurs. Otherwise the `patterns` are for the kernel."""
        with tentatively():
            return self._refined()
        self.patterns = self._all
        return None

    def _refined(self) -> Points | None:
        names = {x for point in self._points.values() for x in names_of(point)}
        with LooseSolver(self._so_far(), effort=_QUERY_EFFORT) as solver:
            while (model := solver.model()) is not None:
                if (lacking := self._lacking_loosely(solver.held(model, names))) is None:
                    if (points := self._realized(solver, model)) is None:
                        self.is_doubtful = True
                        return None
                    if (lacking := self._lacking_at(points)) is None:
                        return points
                self.patterns.append(lacking)
                solver.add(self._occurs(lacking))
        return None

    def _so_far(self) -> Formula:
        return all_of([self._placed, *map(self._occurs, self.patterns)])

    def _lacking(self, does_occur: Callable[[Pattern], bool]) -> Pattern | None:
        return next((p for p in self._all if p not in self.patterns and not does_occur(p)), None)

    def _lacking_loosely(self, held: Formula) -> Pattern | None:
        with LooseSolver(held, effort=_QUERY_EFFORT) as solver:
            return self._lacking(lambda pattern: solver.is_satisfiable(self._occurs(pattern)))

    def _lacking_at(self, points: Points) -> Pattern | None:
        given = self._collection, self._name
        return self._lacking(lambda pattern: solve(occurs(*given, pattern, points)) is not None)

    def _realized(self, solver: LooseSolver, loose: Model) -> Points | None:
        """With the model's remainders fixed, only comparisons are left to solve."""
        classes = solver.classes(loose)
        model = solve(self._so_far().substitute(classes), effort=_QUERY_EFFORT)
        if model is None:
            return None
        return {
            name: [constant(x.substitute(classes).value(model)) for x in point]
            for name, point in self._points.items()
        }


def _changes(pattern: Pattern) -> int:
    """Points in order are hardest to fit with a pattern that alternates."""
    return sum(a != b for a, b in pairwise(pattern))


def _bias(pattern: Pattern) -> int:
    """In a tree it is the paths that give one answer again and again."""
    return abs(2 * pattern.count("1") - len(pattern))


def solved(collection: Collection, name: str, size: int) -> Points | None:
    """Points at which every pattern occurs, if the general methods soon find some."""
    patterns = every_pattern(size)
    points = unknown_points(name, patterns, collection.domain)
    names = [x for point in points.values() for x in names_of(point)]
    with tentatively(OverflowError, effort=_SOLVING_EFFORT):
        goal = all_occur(collection, name, size, patterns)
        for values in solutions(goal, names, collection.domain):
            return {n: [x.substitute(values.numbers) for x in point] for n, point in points.items()}
    return None
