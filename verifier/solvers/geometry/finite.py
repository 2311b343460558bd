"""Covering numbers (Metric, Definition 2.2) and packing numbers of finite sets, in any space.

The search stops at the solver's `time_limit`, with bounds.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from math import lcm
from typing import Any

import numpy as np

from collections_lib.errors import InputError
from collections_lib.lengths import Length
from collections_lib.spaces import UNIT, Discrete, Normed, Sequences, Space, near_across
from verifier.kernel.budget import Inconclusive
from verifier.kernel.intersections import bits
from verifier.solvers.covers import as_mask, greedy_cover
from verifier.solvers.geometry import groups, line, optimizing
from verifier.solvers.geometry.answers import Cover, Packing
from verifier.solvers.geometry.enclosing import centre_in, mixture_in
from verifier.solvers.geometry.numbers import exact, plain

MAX_POINTS = 3000  # off the line, where every pair is compared


def cover(space: Space, points: Sequence[Any], radius: Length) -> Cover:
    """Centres are points, except that in l2 an ambient one is a weighted mean {point: weight}."""
    if isinstance(space, Discrete) or not len(points):
        distinct = packing(space, points, radius)
        return Cover(distinct.lower, distinct.upper, lambda: distinct.points)
    if isinstance(space, Normed) and space.dimension == 1:
        return line.cover(points, radius, space.centres)
    cloud = _cloud(space, points, radius)
    internal = space.centres == "internal"
    around = cloud.neighbours(1)
    neighbours = around if internal else cloud.neighbours(2)
    lower, centres = 0, []
    for part in sorted(groups.components(neighbours), key=int.bit_count):
        if internal:
            balls = {neighbours[i]: cloud.given[i] for i in bits(part)}
            bound, chosen = optimizing.least_cover(balls, part)
            centres += [balls[group] for group in chosen]
        else:
            bound, chosen = _ambient(cloud, around, neighbours, part)
            centres += map(cloud.centre, chosen)
        lower += bound
    return Cover(lower, len(centres), lambda: centres)


def packing(space: Space, points: Sequence[Any], radius: Length) -> Packing:
    """The largest subset whose distances all exceed the radius."""
    if isinstance(space, Discrete) or not len(points):
        distinct = list(dict.fromkeys(points))[: 1 if radius >= UNIT else None]
        return Packing(len(distinct), len(distinct), lambda: distinct)
    if isinstance(space, Normed) and space.dimension == 1:
        return line.packing(points, radius)
    cloud = _cloud(space, points, radius)
    neighbours = cloud.neighbours(1)
    chosen, upper = list[int](), 0
    for part in sorted(groups.components(neighbours), key=int.bit_count):
        found, bound = optimizing.largest_independent(neighbours, part)
        chosen, upper = chosen + found, upper + bound
    return Packing(len(chosen), upper, lambda: [cloud.given[i] for i in sorted(chosen)])


class Vectors:
    """Points of R^k, scaled to integers."""

    def __init__(self, space: Normed, points: Iterable[Any], radius: Length) -> None:
        if not all(np.shape(point) == (space.dimension,) for point in points):
            raise InputError(f"every point of {space} has {space.dimension} coordinates")
        self.given = _limited([tuple(plain(exact(x)) for x in point) for point in points])
        self.space, self.unit = space, lcm(*{x.denominator for p in self.given for x in p})
        self.scaled = [tuple(int(x * self.unit) for x in point) for point in self.given]
        self.radius = radius * self.unit

    def neighbours(self, radii: int) -> list[int]:
        """For each point, those within so many radii."""
        small = max(abs(x) for point in self.scaled for x in point) * self.space.dimension < 2**30
        table = np.array(self.scaled, dtype=np.int64 if small else object)
        limit = int((self.radius * radii).square)

        def squares(point: Any) -> Any:
            gaps = abs(table - point)
            if self.space.norm == "l2":
                return (gaps * gaps).sum(axis=1)
            return (gaps.sum(axis=1) if self.space.norm == "l1" else gaps.max(axis=1)) ** 2

        return [as_mask(squares(point) <= limit) for point in table]

    def centre(self, group: int) -> Any:
        found = centre_in(self.space, [self.scaled[i] for i in bits(group)], self.radius)
        return found and tuple(plain(x / self.unit) for x in found)

    def candidates(self, neighbours: Sequence[int], part: int) -> Iterable[int]:
        if (self.space.norm, self.space.dimension) == ("l2", 2):
            return groups.discs(self.scaled, neighbours, part, self.radius)
        cliques = groups.cliques(neighbours, part)
        # Boxes that meet in pairs have a common point.
        boxes = self.space.norm == "max" or self.space.dimension == 2
        return cliques if boxes else groups.fitting(cliques, lambda g: bool(self.centre(g)))


class Axes:
    """Points c·e_k of l2."""

    def __init__(self, space: Sequences, points: Iterable[Any], radius: Length) -> None:
        self.space, self.radius, self.given = space, radius, _limited(points)
        self.places = [space.place(point) for point in self.given]

    def neighbours(self, radii: int) -> list[int]:
        radius = self.radius * radii

        @cache
        def across(own: Length) -> int:
            return as_mask([near_across(own, other, radius) for other, _ in self.places])

        on_axis: dict[tuple[int, ...], list[int]] = {}
        for index, (_, axis) in enumerate(self.places):
            on_axis.setdefault(axis, []).append(index)
        return [
            across(length)
            | sum(1 << j for j in on_axis[axis] if self.space.near(x, self.given[j], radius))
            for x, (length, axis) in zip(self.given, self.places, strict=True)
        ]

    def centre(self, group: int) -> Any:
        return mixture_in(self.space, [self.given[i] for i in bits(group)], self.radius)

    def candidates(self, neighbours: Sequence[int], part: int) -> Iterable[int]:
        members = list(bits(part))
        if len(lengths := {self.places[i][0] for i in members}) > 1:
            return groups.fitting(groups.cliques(neighbours, part), lambda g: bool(self.centre(g)))
        # The points are alike, and a ball holds any ⌊c² / (c² − ε²)⌋ of them.
        square = lengths.pop().square
        size = square // (square - self.radius.square)
        return [sum(1 << i for i in members[at : at + size]) for at in range(0, len(members), size)]


def _cloud(space: Normed | Sequences, points: Iterable[Any], radius: Length) -> Vectors | Axes:
    return (
        Vectors(space, points, radius) if isinstance(space, Normed) else Axes(space, points, radius)
    )


def _limited(points: Iterable[Any]) -> list[Any]:
    if len(distinct := list(dict.fromkeys(points))) > MAX_POINTS:
        raise InputError(f"off the line, a set may have at most {MAX_POINTS:,} distinct points")
    return distinct


def _ambient(
    cloud: Vectors | Axes, around: Sequence[int], neighbours: Sequence[int], part: int
) -> tuple[int, list[int]]:
    """A lower bound, and groups that cover the part. Points are `around` each other within
    one radius, and `neighbours` within two.
    """
    if cloud.centre(part):
        return 1, [part]
    lower = max(2, len(optimizing.greedy_independent(neighbours, part)))
    best = greedy_cover([around[i] for i in bits(part)], part)
    with suppress(Inconclusive):
        if lower < len(best):
            bound, chosen = optimizing.least_cover(cloud.candidates(neighbours, part), part)
            lower, best = max(lower, bound), min(chosen, best, key=len)
    return lower, best
