"""Infinitely many lengths in l2, as the finitely many rows that one radius can tell apart.

A series is cut into its first lengths and a monotone tail, whose lengths lie between its first and
its limit. The cut moves out until each comparison with the radius has one answer on the whole
tail. The tail's first length can then stand for the others.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, product

from msgspec import Struct

from collections_lib.lengths import NO_LENGTH, Length, compare_sums
from collections_lib.limits import MAX_SETTLING
from collections_lib.logic.formulas import FALSE, TRUE, Formula, eq, exists, ge, le, same
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.terms import Term, variables
from collections_lib.spaces import OnAxes, Row, Series, near_across

Part = Row | Series
_MAX_ROWS = 40
_COMPARED = 32  # so many first lengths are told from another part's one by one


class Band(Struct, frozen=True):
    """A row, one length of a series, or its tail: the lengths from `first` towards `last`."""

    part: Part
    start: int  # the index of the first length
    first: Length
    last: Length | None  # None is infinity; a tail never gets there

    @property
    def falls(self) -> bool:
        return self.last is not None and self.last < self.first

    @property
    def rises(self) -> bool:
        return self.last is None or self.last > self.first

    @property
    def is_tail(self) -> bool:
        return self.first != self.last

    @property
    def low(self) -> Length:
        return self.first if self.last is None else min(self.first, self.last)

    @property
    def high(self) -> Length | None:
        return self.last if self.rises else self.first

    def has(self, x: Sequence[Term]) -> Formula:
        """For a point of the part."""
        if isinstance(self.part, Row):
            return TRUE
        return (ge if self.is_tail else eq)(x[self.part.index], self.start)


def bands(part: Part, cut: int) -> list[Band]:
    """Those that may have a point. A tail starts at the cut, or once it is monotone."""
    if isinstance(part, Row):
        return [Band(part, 0, part.length, part.length)]
    square, points = part.square, part.points
    cut = max(cut, square.monotone_from(), square.top.settled())
    limit = None if square.limit is None else Length(square.limit)
    found = []
    for n in range(cut + 1):
        here = (eq if n < cut else ge)(points.point[part.index], n)
        positive = square.top.at(n) * square.bottom.at(n) > 0
        if positive and exists(points.names, points.formula & here) != FALSE:
            first = Length(square.at(n))
            found.append(Band(part, n, first, first if n < cut else limit))
    return found


def origin(parts: Sequence[Part]) -> Band:
    """As the centre of a ball, whether or not a point is there."""
    return Band(Row(listed(parts[0].points.arity, []), (), NO_LENGTH), 0, NO_LENGTH, NO_LENGTH)


def across(a: Band, b: Band, radius: Length) -> bool | None:
    """Whether their points on two axes are within the radius; None if only some may be."""
    if a.high is not None and b.high is not None and near_across(a.high, b.high, radius):
        return True
    gap = a.low.square + b.low.square - radius.square
    return False if gap > 0 or (gap == 0 and (a.falls or b.falls)) else None


def along(a: Band, b: Band, radius: Length) -> bool | None:
    """The same for their points on one axis."""
    sides = {_at_most(a, b, radius), _at_most(b, a, radius)}
    return False if False in sides else None if None in sides else True


def _at_most(a: Band, b: Band, radius: Length) -> bool | None:
    """Whether a ≤ b + radius."""
    if a.high is not None and compare_sums((a.high, NO_LENGTH), (b.low, radius)) <= 0:
        return True
    gap = -1 if b.high is None else compare_sums((a.low, NO_LENGTH), (b.high, radius))
    return False if gap > 0 or (gap == 0 and (a.falls or b.rises)) else None


def _two_points(part: OnAxes) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    x, y = (variables(f"{stem}{i}" for i in range(part.points.arity)) for stem in "xy")
    return x, y


def on_one_axis(one: OnAxes, other: OnAxes) -> Formula:
    """The points x0, x1, ... of the one and y0, y1, ... of the other are on one axis."""
    x, y = _two_points(one)
    if len(one.axis) != len(other.axis):
        return FALSE
    both = one.points.contains(x) & other.points.contains(y)
    return both & same(one.axis_at(x), other.axis_at(y))


@lru_cache(maxsize=1024)
def may_share_an_axis(one: Part, other: Part) -> bool:
    """Whether points of two lengths may; if in doubt, they may."""
    shared, (x, y) = on_one_axis(one, other), _two_points(one)
    if isinstance(one, Series) and one == other:
        shared &= ~eq(x[one.index], y[one.index])
    return exists(sorted(shared.free), shared) != FALSE


def coincide(one: Part, other: Part) -> Formula:
    """Holds for any two points of the parts that are in one place, and for few others."""
    (x, y), alike, apart, monotone = _two_points(one), FALSE, TRUE, False
    if (shared := on_one_axis(one, other)) == FALSE:
        return FALSE
    if isinstance(one, Series) and isinstance(other, Series):
        difference, apart = one.square - other.square, ~eq(x[one.index], y[other.index])
        alike, monotone = ~apart & difference.has_sign(x[one.index], 0), difference.constant == 0
    for a, b in product(bands(one, _COMPARED), bands(other, _COMPARED)):
        # A monotone tail has no length twice.
        distinct = monotone and (a.start == b.start or (a.is_tail and b.is_tail))
        unequal = a.first != b.first and not (a.is_tail or b.is_tail)
        if not (distinct or unequal) and along(a, b, NO_LENGTH) is not False:
            alike |= apart & a.has(x) & b.has(y)
    return shared & ~same(x, y) & alike


@lru_cache(maxsize=256)
def rows_at(parts: tuple[Part, ...], radius: Length) -> tuple[Row, ...] | None:
    """Rows by whose lengths two points, or a point and the origin, are within the radius exactly
    when they really are. None if no cut gives a few such rows.
    """
    if all(isinstance(part, Row) for part in parts):
        return tuple(part for part in parts if isinstance(part, Row))
    for cut in (2**k for k in range(MAX_SETTLING.bit_length())):
        every = [band for part in parts for band in bands(part, cut)]
        answers = partial(_answers, [origin(parts), *every], radius)
        if all(None not in answers(band)[1] for band in every if band.is_tail):
            runs = groupby(every, answers)
            rows = tuple(_joined([list(run) for _, run in runs]))
            return rows if len(rows) <= _MAX_ROWS else None
    return None


def _answers(others: Sequence[Band], radius: Length, a: Band) -> tuple[Part, list[bool | None]]:
    on_axis = [along(a, b, radius) for b in others if may_share_an_axis(a.part, b.part)]
    return a.part, [*(across(a, b, radius) for b in others), *on_axis]


def _joined(runs: Sequence[Sequence[Band]]) -> Iterator[Row]:
    """Neighbouring lengths with the same answers make one row."""
    for run in runs:
        first, last, part = run[0], run[-1], run[0].part
        if isinstance(part, Row):
            yield part
            continue
        n = part.points.point[part.index]
        indices = first.has(part.points.point)
        if len(run) > 1:
            indices = ge(n, first.start) & (TRUE if last.is_tail else le(n, last.start))
        points = Region(part.points.names, part.points.formula & indices)
        stacked = last.is_tail and may_share_an_axis(part, part)
        yield Row(points, part.axis, first.first, last.last if last.is_tail else None, stacked)
