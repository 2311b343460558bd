"""Sets defined in linear integer arithmetic."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from collections_lib.domains import Domain, Point, from_coordinates, to_coordinates, tuples
from collections_lib.evaluation import holds
from collections_lib.formulas import Formula, any_of, gt, le, lt, same, within
from collections_lib.regions import Region
from collections_lib.terms import Term, variables
from verifier.arithmetic.counting import split
from verifier.arithmetic.elimination import eliminate
from verifier.arithmetic.optimum import nearest, smallest
from verifier.arithmetic.rays import is_unbounded
from verifier.kernel import blocks
from verifier.kernel.solver import Solver, solve

# After this many misses in a row, asking the solver for the next point is faster than looking.
_PATIENCE = 400


class Points:
    def __init__(self, points: Region, domain: Domain) -> None:
        self._region, self._names, self._least = points, points.names, domain.least

    @cached_property
    def _formula(self) -> Formula:
        return eliminate(self._region.formula)

    def contains(self, point: Point) -> bool:
        return holds(self._formula, dict(zip(self._names, to_coordinates(point), strict=True)))

    def is_empty(self) -> bool:
        return solve(self._formula) is None

    def is_finite(self) -> bool:
        return not is_unbounded(self._formula, self._names)

    def size(self) -> int:
        return blocks.size(split(self._region))

    def points(self) -> Iterator[Point]:
        last: tuple[int, ...] | None = None
        while True:
            misses = 0
            for last in tuples(len(self._names), self._least, after=last):  # noqa: B020
                if self.contains(last):
                    misses = 0
                    yield from_coordinates(last)
                elif (misses := misses + 1) > _PATIENCE:
                    break
            assert last is not None
            if (last := self._next(last)) is None:
                return
            yield from_coordinates(last)

    def _next(self, last: Sequence[int]) -> tuple[int, ...] | None:
        x = variables(self._names)
        radius = max(map(abs, last))
        later = any_of(same(x[:i], last[:i]) & _after(x[i], last[i]) for i in range(len(x)))
        beyond = ~within(x, radius) | (later & ~within(x, radius - 1))
        with Solver(self._formula, beyond) as solver:
            if (model := solver.model()) is None:
                return None
            model = nearest(solver, x, model)
            shell = within(x, max(abs(model[name]) for name in self._names))
            model = smallest(solver, self._names, model, shell)
        return tuple(model[name] for name in self._names)


def _after(x: Term, value: int) -> Formula:
    """x comes after the value in 0, 1, -1, 2, ..."""
    return gt(x, abs(value)) | (le(x, -value) if value > 0 else lt(x, value))
