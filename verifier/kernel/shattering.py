"""Shattered sets and trees of a finite table, by exhaustive search.

A point is a *column*: a mask with a bit for each language that contains it. To shatter d more
points, the languages that fit the answers so far must number at least 2^d.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import and_, or_

from verifier.kernel.budget import Inconclusive, spend
from verifier.kernel.definitions.shattering import LITTLESTONE, VC, Pattern, point_name
from verifier.kernel.intersections import bits

_STEPS_PER_UNIT = 2


class Shattering:
    """Raises `Inconclusive` after so many steps."""

    def __init__(self, columns: Sequence[int], languages: int, steps: int) -> None:
        self._columns, self._everyone, self._steps = columns, (1 << languages) - 1, steps
        self._barren: set[tuple[int, int]] = set()

    @cached_property
    def _rows(self) -> list[int]:
        rows = [0] * self._everyone.bit_length()
        for k, column in enumerate(self._columns):
            for language in bits(column):
                rows[language] |= 1 << k
        return rows

    def find(self, dimension: str, size: int) -> dict[str, int] | None:
        """The number of each point's column, by the point's name; None if nothing is shattered."""
        candidates = range(len(self._columns))
        if dimension == LITTLESTONE:
            return self._tree(self._everyone, size, candidates, "")
        return self._set([self._everyone], size, candidates, "")

    def _splitting(self, parts: Sequence[int], size: int, candidates: Sequence[int]) -> list[int]:
        """Those that leave, of each part, enough languages on both sides for `size` - 1 more."""
        kept, least = list(candidates), 1 << size - 1
        for part in parts:
            self._take(len(kept) + 1)
            most = part.bit_count() - least
            kept = [k for k in kept if least <= (part & self._columns[k]).bit_count() <= most]
        return kept

    def _splitting_all(self, parts: Sequence[int]) -> int:
        """As a mask, the columns on which two languages of each part differ."""
        kept = -1
        for part in sorted(parts, key=int.bit_count):
            rows = [self._rows[language] for language in bits(part)]
            self._take(len(rows) + 1)
            if not (kept := kept & reduce(or_, rows, 0) & ~reduce(and_, rows, -1)):
                break
        return kept

    def _take(self, steps: int) -> None:
        spend(steps // _STEPS_PER_UNIT + 1)
        self._steps -= steps
        if self._steps < 0:
            raise Inconclusive("there are too many sets of points to try")

    def _set(
        self, parts: list[int], size: int, candidates: Sequence[int], before: Pattern
    ) -> dict[str, int] | None:
        """The order of a set's points does not matter, so each could be the next one."""
        if size == 1:
            last = self._splitting_all(parts)
            return {point_name(VC, before): next(bits(last))} if last else None
        kept = self._splitting(sorted(parts, key=int.bit_count), size, candidates)
        for index, k in enumerate(kept[: max(len(kept) - size + 1, 0)]):
            halves = [part & side for part in parts for side in self._sides(k)]
            if (rest := self._set(halves, size - 1, kept[index + 1 :], f"{before}0")) is not None:
                return {point_name(VC, before): k, **rest}
        return None

    def _tree(
        self, part: int, depth: int, candidates: Sequence[int], before: Pattern
    ) -> dict[str, int] | None:
        if depth == 0:
            return {}
        if (part, depth) in self._barren:
            return None
        different = {part & self._columns[k]: k for k in reversed(candidates)}
        candidates = sorted(different.values())
        self._take(len(candidates))
        for k in self._splitting([part], depth, candidates):
            found = {point_name(LITTLESTONE, before): k}
            halves = zip((part & side for side in self._sides(k)), "01", strict=True)
            for half, digit in sorted(halves, key=lambda each: each[0].bit_count()):
                if (below := self._tree(half, depth - 1, candidates, before + digit)) is None:
                    break
                found |= below
            else:
                return found
        self._barren.add((part, depth))
        return None

    def _sides(self, k: int) -> tuple[int, int]:
        return ~self._columns[k], self._columns[k]
