"""Sets defined with products, powers or primes. Not every question about them has an answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from collections_lib.domains import (
    Domain,
    Point,
    from_coordinates,
    order_key,
    to_coordinates,
    tuples,
)
from collections_lib.formulas import Formula, any_of, gt, le, lt, same, within
from collections_lib.regions import Region
from collections_lib.terms import Term, variables
from verifier.kernel.solver import Inconclusive, Model
from verifier.nonlinear.prover import is_false
from verifier.nonlinear.solutions import Bisection

# After this many misses in a row, searching for the next point is faster than looking.
_PATIENCE = 12
_FIRST_BOXES = 300
_BOXES = 20_000
_MAX_COUNTED = 100_000


class Points:
    def __init__(self, points: Region, domain: Domain) -> None:
        self._region, self._least = points, domain.least

    def contains(self, point: Point) -> bool:
        return _holds_at(self._region, to_coordinates(point))

    def is_empty(self) -> bool:
        return _solution(self._region.formula) is None

    def is_finite(self) -> bool:
        if is_false(~self._region.infinite()):
            return False
        if is_false(self._region.infinite()):
            return True
        raise Inconclusive("cannot tell whether a set with products, powers or primes is finite")

    def size(self) -> int:
        size = 0
        for size, _ in enumerate(self.points(), 1):
            if size > _MAX_COUNTED:
                raise Inconclusive(f"a nonlinear set has more than {_MAX_COUNTED:,} points")
        return size

    def points(self) -> Iterator[Point]:
        last: tuple[int, ...] | None = None
        while True:
            misses = 0
            for last in tuples(self._region.arity, self._least, after=last):  # noqa: B020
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
        x = variables(self._region.names)
        later = self._region.formula & _after(x, last)
        best, low = self._point(later), max(map(abs, last))
        while best is not None:
            # The search goes outwards, so the first point found is nearly always the next.
            earlier = self._point(later & ~_after(x, best) & ~same(x, best))
            if earlier is None:
                break
            middle = (low + order_key(earlier)[0]) // 2
            nearer = self._point(later & within(x, middle))
            best, low = min(earlier, nearer or earlier, key=order_key), low if nearer else middle
        return best

    def _point(self, formula: Formula) -> tuple[int, ...] | None:
        found = _solution(formula)
        return None if found is None else tuple(found[name] for name in self._region.names)


def _after(x: Sequence[Term], point: Sequence[int]) -> Formula:
    """x comes after the point in the canonical order."""
    radius = max(map(abs, point))
    later = any_of(
        same(x[:i], point[:i]) & (gt(x[i], abs(a)) | (le(x[i], -a) if a > 0 else lt(x[i], a)))
        for i, a in enumerate(point)
    )
    return later if len(x) == 1 else ~within(x, radius) | (later & ~within(x, radius - 1))


@lru_cache(maxsize=1 << 16)
def _holds_at(points: Region, point: tuple[int, ...]) -> bool:
    box = {name: (x, x) for name, x in zip(points.names, point, strict=True)}
    truth = Bisection(_BOXES).truth(points.formula, box)
    if truth is None:
        raise Inconclusive(f"cannot tell whether {from_coordinates(point)} is in the set")
    return truth


def _solution(formula: Formula) -> Model | None:
    try:
        with suppress(Inconclusive):
            return Bisection(_FIRST_BOXES).solution(formula)
        return None if is_false(formula) else Bisection(_BOXES).solution(formula)
    except OverflowError as error:
        raise Inconclusive(str(error)) from None
