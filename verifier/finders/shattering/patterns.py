"""Few patterns that cannot all occur; or else points at which all do."""

from collections.abc import Container, Iterator, Mapping, Sequence, Set
from itertools import filterfalse, pairwise

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import Compare, Formula, all_of, subformulas
from collections_lib.logic.terms import Term, constant, names_of
from verifier.kernel.definitions.shattering import (
    VC,
    Absent,
    Pattern,
    Points,
    all_occur,
    every_pattern,
    near_or_far,
    occurs,
    placed,
    unknown_points,
)
from verifier.kernel.smt.solver import solve
from verifier.solvers.linear.remainders import LooseSolver
from verifier.solvers.sets import solutions
from verifier.solvers.tentative import tentatively

_QUERY_EFFORT = 4_000_000  # in Z3's units
_SOLVING_EFFORT = 1_500_000
_MAX_ADDED = 12
_NEAR = 12


class Search:
    """Points at which the patterns so far occur lack another one, which is then added.

    At first all families are cut, and remainders are loose. Where that alone gives a model, the
    search knows more. The formulas must be linear and have no quantifiers.
    """

    def __init__(
        self, collection: Collection, name: str, size: int, first: Sequence[Pattern]
    ) -> None:
        self._collection, self._name = collection, name
        self._all = sorted(every_pattern(size), key=_changes if name == VC else _bias, reverse=True)
        self._points = unknown_points(name, self._all, collection.domain)
        self._placed = placed(collection.domain, name, self._points)
        self._names = {x for point in self._points.values() for x in names_of(point)}
        self._most = len(first) + _MAX_ADDED
        self.absent = Absent(tuple(first), tuple(each.name for each in collection.families))
        self.is_doubtful = False  # the patterns have a loose model

    def run(self) -> Points | None:
        """Points at which every pattern occurs. Otherwise `absent` is for the kernel to try."""
        with tentatively():
            while isinstance(outcome := self._refined(), Absent):
                self.absent = outcome
            return outcome
        # A model is mostly found soon, if there is one.
        self.absent = replace(self.absent, patterns=tuple(self._all))
        return None

    def _refined(self) -> Points | Absent | None:
        """Or what to know in the next attempt."""
        given = [self._placed, near_or_far(self._points, self.absent.near)]
        given += (self._occurs(p, self._points, self.absent.cut) for p in self.absent.patterns)
        compared = dict.fromkeys(_comparisons(all_of(given), self._names))
        with LooseSolver(*given, effort=_QUERY_EFFORT) as solver:
            while (model := solver.model()) is not None:
                known, classes = self.absent.patterns, solver.classes(model)
                alike = all_of(each for each in compared if holds(each, model))
                points = self._realized(alike, classes)
                if points is None or (lacking := self._lacking(points)) in known:
                    # The model's comparisons may be too tight, or say too little of a parameter.
                    if (points := self._realized(all_of(given), classes)) is None:
                        return self._less_loose()
                    lacking = self._lacking(points)
                if lacking is None:
                    return points
                if lacking in known:
                    return self._less_cut(lacking, points)
                rest = [each for each in self._all if each not in known]
                added = [lacking] if len(known) < self._most else rest
                self.absent = replace(self.absent, patterns=(*known, *added))
                given.append(all_of(self._occurs(p, self._points, self.absent.cut) for p in added))
                compared |= dict.fromkeys(_comparisons(given[-1], self._names))
                solver.add(given[-1])
        return None

    def _lacking(self, points: Points) -> Pattern | None:
        """A pattern that no language fits; if possible a new one."""
        new_first = sorted(self._all, key=self.absent.patterns.__contains__)
        return next((p for p in new_first if solve(self._occurs(p, points, ())) is None), None)

    def _occurs(self, pattern: Pattern, points: Points, cut: Container[str]) -> Formula:
        return occurs(self._collection, self._name, pattern, points, cut)

    def _less_cut(self, pattern: Pattern, points: Points) -> Absent | None:
        """Without the families that seem to fit the pattern only because they are cut."""

        def misleads(family: str) -> bool:
            alone = self._collection.on(family)
            return solve(occurs(alone, self._name, pattern, points, [family])) is not None

        kept = tuple(filterfalse(misleads, self.absent.cut))
        return self._less_loose() if kept == self.absent.cut else replace(self.absent, cut=kept)

    def _less_loose(self) -> Absent | None:
        if not self.absent.near:
            return replace(self.absent, near=_NEAR)
        self.absent, self.is_doubtful = replace(self.absent, patterns=tuple(self._all)), True
        return None

    def _realized(self, formula: Formula, classes: Mapping[str, Term]) -> Points | None:
        """Points in these residue classes at which the formula can be true."""
        model = None
        with tentatively(effort=_SOLVING_EFFORT):
            model = solve(formula.substitute(classes))
        if model is None:
            return None
        return {
            name: [constant(x.substitute(classes).value(model)) for x in point]
            for name, point in self._points.items()
        }


def _comparisons(formula: Formula, names: Set[str]) -> Iterator[Compare]:
    """Those of the sizes of these variables alone."""
    for part in subformulas(formula):
        if not isinstance(part, Compare) or not part.free <= names:
            continue
        if all(each.operator != "%" for each in part.term.operations()):
            yield part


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
        goal = all_occur(collection, name, size, Absent(tuple(patterns)))
        for values in solutions(goal, names, collection.domain):
            return {n: [x.substitute(values.numbers) for x in point] for n, point in points.items()}
    return None
