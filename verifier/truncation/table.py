"""Which of the first languages contain which of the first points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from collections_lib.domains import Point
from collections_lib.errors import InputError
from collections_lib.lim.printing import format_point
from verifier.kernel.intersections import bits, meet
from verifier.solvers.covers import as_mask

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Closure(Struct, frozen=True):
    """`points` is the closure among the table's points; None if no language has the sample."""

    sample: tuple[Point, ...]
    version_space: tuple[str, ...]
    points: tuple[Point, ...] | None
    looks_finite: bool


class Table(Struct, frozen=True):
    """Bit j of a row says whether the language has the j-th point of the domain.

    A row has twice as many bits as there are `points`. The second half, the *horizon*, serves
    only to say which sets look finite: those with no point in it.
    """

    names: tuple[str, ...]
    points: tuple[Point, ...]
    rows: tuple[int, ...]
    stopped: str | None = None  # why there are fewer languages than exist and were asked for

    @property
    def window(self) -> int:
        return (1 << len(self.points)) - 1

    @property
    def horizon(self) -> int:
        return self.window << len(self.points)

    def cut(self, languages: int, points: int) -> Table:
        """A smaller table, with its own horizon."""
        kept = (1 << 2 * points) - 1
        rows = tuple(row & kept for row in self.rows[:languages])
        return Table(self.names[:languages], self.points[:points], rows)

    def classes(self) -> dict[int, list[int]]:
        """The positions of the languages that agree on the points, by the set that they share."""
        window = self.window
        alike: dict[int, list[int]] = {}
        for index, row in enumerate(self.rows):
            alike.setdefault(row & window, []).append(index)
        return alike

    def listed(self, mask: int) -> tuple[Point, ...]:
        return tuple(self.points[position] for position in bits(mask & self.window))

    def matrix(self) -> NDArray[np.bool_]:
        """Languages by points."""
        import numpy as np

        size = len(self.points)
        data = packed([row & self.window for row in self.rows], size)
        return np.unpackbits(data, axis=1, count=size, bitorder="little").view(np.bool_)

    def closure(self, sample: Iterable[Point]) -> Closure:
        positions = {point: position for position, point in enumerate(self.points)}
        mask = 0
        for point in sample:
            if point not in positions:
                where = f"the first {len(self.points)} points"
                raise InputError(f"the sample's point {format_point(point)} is not among {where}")
            mask |= 1 << positions[point]
        consistent = [index for index, row in enumerate(self.rows) if row & mask == mask]
        common = meet([self.rows[index] for index in consistent])
        return Closure(
            self.listed(mask),
            tuple(self.names[index] for index in consistent),
            self.listed(common) if consistent else None,
            not common & self.horizon,
        )


def packed(rows: Sequence[int], size: int) -> NDArray[np.uint8]:
    """Rows of `size` bits, eight to a byte."""
    import numpy as np

    width = (size + 7) // 8
    data = b"".join(row.to_bytes(width, "little") for row in rows)
    return np.frombuffer(data, np.uint8).reshape(len(rows), width)


def transposed(rows: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each position that some row has, with the mask of the rows that have it."""
    data = packed(rows, max(rows).bit_length())
    return ((position, column(data, position)) for position in bits(~meet([~row for row in rows])))


def column(data: NDArray[np.uint8], position: int) -> int:
    return as_mask(data[:, position // 8] & 1 << position % 8 > 0)
