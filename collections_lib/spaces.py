"""Metric spaces, and the scales at which a collection is asked about. Balls are closed."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from collections_lib.domains import Point, to_coordinates
from collections_lib.errors import InputError, Location
from collections_lib.lengths import NO_LENGTH, Length, compare_sums
from collections_lib.logic.evaluation import holds
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term
from collections_lib.quotients import Quotient

Centres = Literal["ambient", "internal"]
Norm = Literal["l1", "l2", "max"]
UNIT = Length.of(1)


class Scales(Struct, frozen=True):
    adversary: Length
    generator: Length

    def __str__(self) -> str:
        return f"{self.adversary}, {self.generator}"

    @property
    def larger(self) -> Length:
        return max(self.adversary, self.generator)


class Discrete(Struct, frozen=True):
    """Distinct points are at distance 1."""

    centres: Centres = "ambient"

    def __str__(self) -> str:
        return "the discrete metric"

    def near(self, x: Point, y: Point, radius: Length) -> bool:
        """Whether the distance is at most the radius."""
        return x == y or radius >= UNIT


class Normed(Struct, frozen=True):
    """R^k. A collection's points are the domain's integer points."""

    dimension: int
    norm: Norm = "l2"
    centres: Centres = "ambient"

    def __str__(self) -> str:
        return "R" if self.dimension == 1 else f"R^{self.dimension} with the {self.norm} norm"

    def square(self, vector: Sequence[Fraction | int]) -> Fraction | int:
        """The square of the vector's length."""
        if self.norm == "l2":
            return sum(x * x for x in vector)
        sizes = [-x if x < 0 else x for x in vector]
        return (sum(sizes) if self.norm == "l1" else max(sizes)) ** 2

    def near(self, x: Point, y: Point, radius: Length) -> bool:
        pairs = zip(to_coordinates(x), to_coordinates(y), strict=True)
        return self.square([a - b for a, b in pairs]) <= radius.square


class OnAxes(Struct, frozen=True):
    """Points of l2: x stands for a multiple of e(axis(x))."""

    points: Region
    axis: tuple[Term, ...]  # in the names of `points`

    def axis_at(self, point: Sequence[Term]) -> tuple[Term, ...]:
        values = dict(zip(self.points.names, point, strict=True))
        return tuple(term.substitute(values) for term in self.axis)


class Row(OnAxes, frozen=True):
    """Points of one length, each on its own axis; or points that `rows_at` lets pass for such."""

    length: Length
    limit: Length | None = None  # that infinitely many lengths approach
    stacked: bool = False  # an axis may have infinitely many of the points


class Series(OnAxes, frozen=True):
    """Points whose length depends on their coordinate number `index`, which is not negative."""

    index: int
    square: Quotient  # of the length; positive on the points, and not constant


class Sequences(Struct, frozen=True):
    """l2, with the domain's points on its axes. The parts are disjoint.

    Weighted l2 is isometric to l2, so the weights are folded into the lengths.
    """

    parts: tuple[Row | Series, ...]
    centres: Centres = "ambient"

    def __str__(self) -> str:
        return "l2"

    def place(self, point: Point) -> tuple[Length, tuple[int, ...]]:
        """The point's length and axis."""
        x = to_coordinates(point)
        for part in self.parts:
            values = dict(zip(part.points.names, x, strict=True))
            if holds(part.points.formula, values):
                axis = tuple(term.value(values) for term in part.axis)
                if isinstance(part, Row):
                    return part.length, axis
                return Length(part.square.at(x[part.index])), axis
        raise InputError(f"the 'space' statement does not place the point {point}")

    def near(self, x: Point, y: Point, radius: Length) -> bool:
        (a, axis), (b, other) = self.place(x), self.place(y)
        return near_along(a, b, radius) if axis == other else near_across(a, b, radius)


Space = Discrete | Normed | Sequences


def centres_named(name: str, location: Location | None = None) -> Centres:
    if name not in ("ambient", "internal"):
        raise InputError("centres are 'ambient' or 'internal'", location)
    return "ambient" if name == "ambient" else "internal"


def near_along(a: Length, b: Length, radius: Length) -> bool:
    """Whether points of these lengths on one axis are within the radius."""
    return compare_sums((max(a, b), NO_LENGTH), (min(a, b), radius)) <= 0


def near_across(a: Length, b: Length, radius: Length) -> bool:
    """Whether points of these lengths on two axes are within the radius; then on one too."""
    return a.square + b.square <= radius.square
