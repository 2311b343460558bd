"""Smallest hitting sets: bounds and reductions first, and Z3 for the rest. Sets are bit masks."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil

from msgspec import Struct

from collections_lib.logic.formulas import ge, le
from verifier.kernel.budget import Inconclusive, time_left
from verifier.kernel.intersections import bits, meet
from verifier.kernel.smt.solver import Solver
from verifier.solvers.covers import chosen_count, disjoint_count, greedy_cover, zero_or_one
from verifier.truncation.table import transposed

_EFFORT, _STEPS = 1_000_000, 10_000_000
_MAX_ENCODED = 20_000  # the sets' sizes, added up
_MAX_COMPARED = 500  # dominance compares all pairs
_PACKINGS = 40


class Hitting(Struct, frozen=True):
    points: int
    smallest: bool  # false if a smaller one could not be ruled out


def smallest_hitting_set(sets: Iterable[int]) -> Hitting:
    """No set may be empty."""
    taken, left = 0, list(sets)
    while True:
        for each in left:
            if each.bit_count() == 1:
                taken |= each
        left = _by_size({each for each in left if not each & taken})
        best = _first_fit(left)
        if best.bit_count() == disjoint_count(left):
            return Hitting(taken | best, True)
        # Points that meet the same sets are interchangeable: the first stands for all.
        meets: dict[int, int] = {}
        for position, met in transposed(left):
            meets.setdefault(met, position)
        greedy = sum(1 << meets[met] for met in greedy_cover(list(meets), (1 << len(left)) - 1))
        best, least = min(best, greedy, key=int.bit_count), _lower_bound(left, meets)
        if best.bit_count() == least:
            return Hitting(taken | best, True)
        if (reduced := _without_dominated(left, meets)) == left:
            found = _by_solver(left, best, least)
            found = found if found.smallest else _by_branching(left, found.points, least)
            return Hitting(taken | found.points, found.smallest)
        left = reduced


def _first_fit(sets: Sequence[int]) -> int:
    """A hitting set: each set joins the first group with which it has a point in common."""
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


def _lower_bound(sets: Sequence[int], meets: Iterable[int]) -> int:
    """Give each set the weight 1/d, where its busiest point meets d sets. A point then hits a
    weight of at most 1, and all the weight must be hit.
    """
    weight, weighed = Fraction(), 0
    for met in reversed(_by_size(meets)):
        weight += Fraction((met & ~weighed).bit_count(), met.bit_count())
        weighed |= met
    packings = (
        disjoint_count([*sets[start:], *sets]) for start in range(min(len(sets), _PACKINGS))
    )
    return max(ceil(weight), *packings)


def _without_dominated(sets: Sequence[int], meets: dict[int, int]) -> list[int]:
    """Drop a point if another meets every set that it meets, and a set if it contains another."""
    useful = _minimal([~met for met in reversed(_by_size(meets))])
    kept = sum(1 << meets[~missed] for missed in useful)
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


def _by_solver(sets: Sequence[int], best: int, least: int) -> Hitting:
    if sum(map(int.bit_count, sets)) > _MAX_ENCODED:
        return Hitting(best, False)
    used = ~meet([~each for each in sets])
    size = chosen_count(bits(used))
    needs = [ge(chosen_count(bits(each)), 1) for each in sets]
    try:
        with Solver(*zero_or_one(bits(used)), *needs, effort=_EFFORT) as solver:
            while best.bit_count() > least:
                if (model := solver.model(le(size, best.bit_count() - 1))) is None:
                    break
                best = sum(model[f"x{position}"] << position for position in bits(used))
    except Inconclusive:
        return Hitting(best, False)
    return Hitting(best, True)


def _by_branching(sets: list[int], best: int, least: int) -> Hitting:
    """Some point of the smallest set is taken. This settles many cases where Z3 gives up."""
    steps, stack = _STEPS, [(sets, 0, 0)]  # the sets before this choice; points taken; refused
    cost = 1 + max(sets).bit_length() // 1000
    while stack and best.bit_count() > least:
        if steps < 0 or time_left() <= 0:
            return Hitting(best, False)
        earlier, taken, refused = stack.pop()
        steps -= cost * len(earlier)
        left = sorted([each & ~refused for each in earlier if not each & taken], key=int.bit_count)
        if taken.bit_count() + disjoint_count(left) >= best.bit_count():
            continue
        if not left:
            best = taken
            continue
        points = [1 << position for position in bits(left[0])]
        points.sort(key=lambda point: sum(not each & point for each in left))
        steps -= cost * len(left) * len(points)
        refusals = accumulate(points, initial=0)
        stack += [(left, taken | p, r) for p, r in zip(points, refusals, strict=False)][::-1]
    return Hitting(best, True)
