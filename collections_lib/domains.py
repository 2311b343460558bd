"""Domains, and the canonical order of their points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, dropwhile, product
from typing import Literal, TypeVar

from msgspec import Struct

from collections_lib.logic.formulas import FALSE, TRUE, all_of, conjuncts, ge, map_atoms
from collections_lib.logic.regions import Region, region
from collections_lib.logic.terms import NO_VARIABLES, Sort, variables

Point = int | tuple[int, ...] | str
Base = Literal["N", "N+", "Z", "strings"]


T = TypeVar("T")
_LEAST = {"N": 0, "N+": 1}


class Domain(Struct, frozen=True):
    base: Base
    arity: int = 1
    alphabet: str = ""
    factors: tuple[Base, ...] = ()  # of a product such as N × Z, whose base is the widest of them

    @classmethod
    def product(cls, factors: Sequence[Base]) -> Domain:
        base = min(factors, key=("Z", "N", "N+").index)
        return cls(base, len(factors), "", tuple(factors) if len(set(factors)) > 1 else ())

    def tuples_of(self, arity: int) -> Domain | None:
        """What so many variables range over if nothing is said, unless that is unclear."""
        if self.factors:
            return self if arity == self.arity else None
        return Domain(self.base, arity)

    def __str__(self) -> str:
        if self.base == "strings":
            escaped = self.alphabet.replace('"', '\\"')
            return f'strings over "{escaped}"'
        if self.factors:
            return " × ".join(self.factors)
        return self.base if self.arity == 1 else f"{self.base}^{self.arity}"

    @property
    def sort(self) -> Sort:
        return "word" if self.base == "strings" else "integer"

    @property
    def least(self) -> int | None:
        """The least value of any coordinate, if there is one."""
        return _LEAST.get(self.base)

    def _bounds(self, point: Sequence[T]) -> list[tuple[T, int]]:
        pairs = zip(point, self.factors or [self.base] * self.arity, strict=True)
        return [(x, _LEAST[base]) for x, base in pairs if base in _LEAST]

    @property
    def region(self) -> Region:
        return region(
            self.arity,
            NO_VARIABLES,
            lambda point: all_of(ge(x, least) for x, least in self._bounds(point)),
            self.sort,
        )

    def cut(self, points: Region) -> Region:
        """The points that lie in the domain. Their formula says so once, at the front."""
        if self.sort == "word":
            return Region(points.names, points.contains(variables(points.names, "word")), "word")
        bounds = self.region.contains(points.point)
        known = {~bound: FALSE for bound in conjuncts(bounds)}
        known |= dict.fromkeys(conjuncts(bounds), TRUE)
        rest = map_atoms(points.formula, lambda atom: known.get(atom, atom), bounds.free)
        return Region(points.names, bounds & rest)

    def __contains__(self, point: object) -> bool:
        if self.base == "strings":
            return isinstance(point, str) and set(point) <= set(self.alphabet)
        values = point if isinstance(point, tuple) and self.arity > 1 else (point,)
        is_point = len(values) == self.arity and all(type(x) is int for x in values)
        return is_point and all(x >= least for x, least in self._bounds(values))

    def __iter__(self) -> Iterator[Point]:
        """Every point, in the canonical order."""
        if self.base == "strings":
            letters = sorted(self.alphabet)
            return ("".join(word) for size in count() for word in product(letters, repeat=size))
        points = map(from_coordinates, tuples(self.arity, self.least))
        return filter(self.__contains__, points) if self.factors else points


def rank(value: int) -> int:
    """The position of an integer in 0, 1, -1, 2, ..."""
    return 2 * value - 1 if value > 0 else -2 * value


def order_key(point: Point) -> tuple[int, ...]:
    """Sorts the points of one domain canonically."""
    if isinstance(point, str):
        return (len(point), *map(ord, point))
    values = to_coordinates(point)
    return (max(map(abs, values), default=0), *map(rank, values))


def tuples(
    arity: int, least: int | None = None, after: Sequence[int] | None = None
) -> Iterator[tuple[int, ...]]:
    """Integer tuples in canonical order, from the first or from the one that follows `after`."""
    first = least or 0
    if after is not None:
        radius = max(map(abs, after))
        yield from dropwhile(tuple(after).__eq__, _cube(arity, radius, least, True, after))
        first = radius + 1
    for radius in count(first):
        yield from _cube(arity, radius, least, True, ())


def to_coordinates(point: Point) -> tuple[int, ...]:
    if isinstance(point, str):
        raise TypeError(f"the word {point!r} has no coordinates")
    return point if isinstance(point, tuple) else (point,)


def from_coordinates(values: Sequence[int]) -> Point:
    return values[0] if len(values) == 1 else tuple(values)


def _cube(
    arity: int, radius: int, least: int | None, surface: bool, start: Sequence[int]
) -> Iterator[tuple[int, ...]]:
    """The cube's points, or only those on its surface, in order from `start` if that is given.

    Unlike itertools.product, this does not list the values first; a radius can be huge.
    """
    lowest = radius if surface and arity == 1 else abs(start[0]) if start else least or 0
    for size in range(lowest, radius + 1):
        for x in (size, -size) if least is None and size else (size,):
            if start and rank(x) < rank(start[0]):
                continue
            if arity == 1:
                yield (x,)
                continue
            onward = start[1:] if start and x == start[0] else ()
            for rest in _cube(arity - 1, radius, least, surface and size < radius, onward):
                yield (x, *rest)
