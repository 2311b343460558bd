"""Smallest hitting sets: reductions first, and Z3 for what they leave. Sets are bit masks."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from collections_lib.formulas import ge, le
from collections_lib.terms import Term, linear, variable
from verifier.kernel.intersections import bits, meet
from verifier.kernel.solver import Inconclusive, Solver

_EFFORT = 3_000_000
_MAX_COMPARED = 2_000  # dominance compares all pairs


class Hitting(Struct, frozen=True):
    points: int
    smallest: bool  # false if Z3 could not rule out a smaller one


def smallest_hitting_set(sets: Iterable[int]) -> Hitting:
    """No set may be empty."""
    taken, left = 0, list(sets)
    while True:
        for each in left:
            if each.bit_count() == 1:
                taken |= each
        left = _by_size({each for each in left if not each & taken})
        if not left:
            return Hitting(taken, True)
        quick, least = _first_fit(left), _disjoint(left)
        if quick.bit_count() == least:
            return Hitting(taken | quick, True)
        parts = _parts(left)
        reduced = _without_dominated(left, parts)
        if reduced == left:
            break
        left = reduced
    found = _by_solver(left, min(quick, _greedy(parts), key=int.bit_count), least)
    return Hitting(taken | found.points, found.smallest)


def _first_fit(sets: Sequence[int]) -> int:
    """A hitting set: each set joins the first group with which it has a point in common."""
    if common := meet(sets):
        return common & -common
    groups: list[int] = []
    covered = 0
    for each in sets:
        fits = (i for i, group in enumerate(groups) if group & each)
        if each & covered and (index := next(fits, None)) is not None:
            groups[index] &= each
        else:
            groups.append(each)
            covered |= each
    return sum(group & -group for group in groups)  # the groups are disjoint


def _disjoint(sets: Sequence[int]) -> int:
    """A lower bound: disjoint sets need a point each."""
    count = covered = 0
    for each in sets:
        if not each & covered:
            count, covered = count + 1, covered | each
    return count


def _parts(sets: Sequence[int]) -> dict[int, int]:
    """For each way in which a point meets the sets, as a mask over them, the first such point."""
    import numpy as np

    from verifier.truncation.table import packed

    size = max(sets).bit_length()
    flags = np.unpackbits(packed(sets, size), axis=1, count=size, bitorder="little")
    used = np.flatnonzero(flags.any(axis=0))
    columns = np.ascontiguousarray(np.packbits(flags[:, used], axis=0, bitorder="little").T)
    first: dict[bytes, int] = {}
    for position, column in zip(used.tolist(), columns, strict=True):
        first.setdefault(column.tobytes(), position)
    return {int.from_bytes(column, "little"): position for column, position in first.items()}


def _without_dominated(sets: Sequence[int], parts: dict[int, int]) -> list[int]:
    """Drop a point if another meets every set that it meets, and a set if it contains another."""
    useful = [~mask for mask in _minimal([~mask for mask in _by_size(parts)[::-1]])]
    kept = sum(1 << parts[mask] for mask in useful)
    return _minimal(_by_size({each & kept for each in sets}))


def _by_size(sets: Iterable[int]) -> list[int]:
    return sorted(sets, key=lambda each: (each.bit_count(), each))


def _minimal(sets: Sequence[int]) -> list[int]:
    """Given distinct sets with subsets first. A long list may keep some that are not minimal."""
    kept: list[int] = []
    for each in sets:
        if len(kept) > _MAX_COMPARED or not any(other & each == other for other in kept):
            kept.append(each)
    return kept


def _greedy(parts: dict[int, int]) -> int:
    taken, missed = 0, -1
    while (best := max(parts, key=lambda mask: (mask & missed).bit_count())) & missed:
        taken, missed = taken | 1 << parts[best], missed & ~best
    return taken


def _by_solver(sets: Sequence[int], best: int, least: int) -> Hitting:
    # After the reductions no point meets every set.
    least = max(least, 2)
    if best.bit_count() <= least:
        return Hitting(best, True)
    everywhere = ~meet([~each for each in sets])
    chosen = [variable(f"x{position}") for position in bits(everywhere)]
    ranges = [ge(x, 0) & le(x, 1) for x in chosen]
    try:
        with Solver(*ranges, *(ge(_count(each), 1) for each in sets), effort=_EFFORT) as solver:
            while best.bit_count() > least:
                if (model := solver.model(le(_count(everywhere), best.bit_count() - 1))) is None:
                    break
                best = sum(model[f"x{position}"] << position for position in bits(everywhere))
    except Inconclusive:
        return Hitting(best, False)
    return Hitting(best, True)


def _count(points: int) -> Term:
    return linear((f"x{position}", 1) for position in bits(points))
