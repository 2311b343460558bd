"""Covering a set by few of some groups. Sets are bit masks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from collections_lib.logic.formulas import Formula, ge, le
from collections_lib.logic.terms import Term, linear

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def greedy_cover(groups: Sequence[int], left: int) -> list[int]:
    """The groups must cover the set. Of two that cover as much, the earlier is taken."""
    chosen = []
    while left:
        chosen.append(max(groups, key=lambda group: (group & left).bit_count()))
        left &= ~chosen[-1]
    return chosen


def disjoint_count(sets: Iterable[int]) -> int:
    """How many of the sets are taken, in turn, if none may meet another. Each needs a point."""
    count = used = 0
    for each in sets:
        if not each & used:
            count, used = count + 1, used | each
    return count


def as_mask(flags: ArrayLike) -> int:
    import numpy as np

    return int.from_bytes(np.packbits(np.asarray(flags), bitorder="little").tobytes(), "little")


def chosen_count(positions: Iterable[int]) -> Term:
    """For the solver, which has a variable for each position."""
    return linear((f"x{position}", 1) for position in positions)


def zero_or_one(positions: Iterable[int]) -> list[Formula]:
    return [ge(x, 0) & le(x, 1) for x in (chosen_count([each]) for each in positions)]
