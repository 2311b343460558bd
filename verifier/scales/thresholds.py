"""The scales at which an answer about generation can change.

The games see a scale only through which points are within it, and through which rows one ball
holds. Balls are closed, so both stay the same from one threshold up to, but not at, the next.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering
from itertools import combinations_with_replacement, count
from math import floor
from typing import Literal, NamedTuple

from collections_lib.errors import InputError
from collections_lib.lengths import NO_LENGTH, Length, compare_sums
from collections_lib.rows import bands, may_share_an_axis, origin
from collections_lib.spaces import UNIT, Discrete, Normed, Sequences, Space

MAX_THRESHOLDS = 200
_LISTED = 3  # so many first lengths of a series give their own thresholds
_SEARCHED = 16


@total_ordering
@dataclass(frozen=True, eq=False)
class Threshold:
    """`outer` minus `inner`, which is the distance between two points on one axis."""

    outer: Length
    inner: Length = NO_LENGTH

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Threshold) and self._compare(other) == 0

    def __lt__(self, other: Threshold) -> bool:
        return self._compare(other) < 0

    def __str__(self) -> str:
        return f"{self.outer} - {self.inner}" if self.length is None else str(self.length)

    def __repr__(self) -> str:
        return f"<Threshold {self}>"

    @property
    def length(self) -> Length | None:
        """The same number, if it is the root of a rational."""
        product = Length(self.outer.square * self.inner.square).rational
        return (
            None if product is None else Length(self.outer.square + self.inner.square - 2 * product)
        )

    def _compare(self, other: Threshold) -> int:
        return compare_sums((self.outer, other.inner), (other.outer, self.inner))


START = Threshold(NO_LENGTH)


# What a scale decides there: whether a row counts towards a covering number, or whether points on
# two axes, or on one, are within it.
Kind = Literal["counts", "across", "along"]


class Stretch(NamedTuple):
    """One threshold of l2, or the range of those that a tail of lengths gives. None is no end."""

    low: Threshold
    high: Threshold | None
    kind: Kind


def thresholds(space: Space, limit: Length | None) -> list[Threshold]:
    """Those up to the limit, in order from 0. R^k has no last one, so it needs a limit."""
    if isinstance(space, Discrete):
        found = [Threshold(UNIT)]
    elif isinstance(space, Sequences):
        found = _in_l2(space)
    else:
        assert limit is not None
        found = _on_the_lattice(space, limit)
    ordered = sorted(t for t in [START, *found] if limit is None or t <= Threshold(limit))
    distinct = [t for index, t in enumerate(ordered) if not index or ordered[index - 1] < t]
    if len(distinct) > MAX_THRESHOLDS:
        raise _too_many()
    return distinct


def between(low: Threshold, high: Threshold) -> Length:
    """A simple positive scale from `low` up to, but not at, `high`."""
    if low.length is not None and low > START:
        return low.length
    for places in count():
        unit = 2**places
        near = floor(low.outer * unit) - floor(low.inner * unit)
        for numerator in (near, near + 1):
            scale = Length.of(Fraction(numerator, unit))
            if numerator and low <= Threshold(scale) < high:
                return scale
    raise AssertionError


def stretches(space: Sequences) -> Iterator[Stretch]:
    every = [centre := origin(space.parts)]
    for part in space.parts:
        heads = [band for band in bands(part, _SEARCHED) if not band.is_tail]
        every += bands(part, heads[:_LISTED][-1].start + 1 if heads else 0)
    for a, b in combinations_with_replacement(every, 2):
        low, high = Length(a.low.square + b.low.square), None
        if a.high is not None and b.high is not None:
            high = Threshold(Length(a.high.square + b.high.square))
        yield Stretch(Threshold(low), high, "across")
        if a is (b if space.centres == "internal" else centre):
            yield Stretch(Threshold(low), high, "counts")
        if may_share_an_axis(a.part, b.part):
            sides = [(a, b), (b, a)]
            gaps = [Threshold(x.low, y.high) for x, y in sides if y.high is not None]
            spreads = [Threshold(x.high, y.low) for x, y in sides if x.high is not None]
            widest = max(spreads) if len(spreads) == len(sides) else None
            yield Stretch(max([START, *gaps]), widest, "along")


def _in_l2(space: Sequences) -> list[Threshold]:
    return [end for each in stretches(space) for end in (each.low, each.high) if end is not None]


def _on_the_lattice(space: Normed, limit: Length) -> list[Threshold]:
    if floor(limit) > MAX_THRESHOLDS:
        raise _too_many()
    sides = range(floor(limit) + 1)
    squares = {side**2 for side in sides}
    for _ in range(space.dimension - 1 if space.norm == "l2" else 0):
        squares = {s + side**2 for s in squares for side in sides if s + side**2 <= limit.square}
    return [Threshold(Length(Fraction(square))) for square in squares]


def _too_many() -> InputError:
    return InputError(f"there are over {MAX_THRESHOLDS} thresholds; use a smaller --up-to")
