"""Least set covers and largest independent sets: reductions and greed first, then Z3.

Both return a bound with the best solution, which differ only if time ran out.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from collections_lib.logic.formulas import Formula, ge, le
from verifier.kernel.budget import Inconclusive
from verifier.kernel.intersections import bits
from verifier.kernel.smt.solver import Solver
from verifier.solvers.covers import chosen_count, disjoint_count, greedy_cover, zero_or_one
from verifier.solvers.geometry.groups import in_time


def least_cover(groups: Iterable[int], part: int) -> tuple[int, list[int]]:
    """A lower bound, and groups that cover the part."""
    forced, kept, left = _reduced(sorted(set(groups)), part)
    best = greedy_cover(kept, left)
    holders = _holders(kept, left)
    lower = disjoint_count(sorted(holders.values(), key=int.bit_count))

    def solution(chosen: Sequence[int]) -> None:
        best[:] = greedy_cover([kept[i] for i in chosen], left)

    needs = [ge(chosen_count(bits(each)), 1) for each in holders.values()]
    with suppress(Inconclusive), Solver(*zero_or_one(range(len(kept))), *needs) as solver:
        size = chosen_count(range(len(kept)))
        while lower < len(best):
            if not _solved(solver, le(size, lower), len(kept), solution):
                lower += 1
    return len(forced) + lower, forced + best


def largest_independent(neighbours: Sequence[int], part: int) -> tuple[list[int], int]:
    """Points of the part of which no two are neighbours, and an upper bound."""
    forced, left = [], part
    with suppress(Inconclusive):
        # A point whose neighbours are all neighbours of each other is in some largest set.
        while (index := _simplicial(neighbours, left)) is not None:
            forced.append(index)
            left &= ~neighbours[index]
    best = greedy_independent(neighbours, left)
    upper = len(_greedy_cliques(neighbours, left))

    def solution(chosen: Sequence[int]) -> None:
        best[:] = chosen

    count = left.bit_length()
    with suppress(Inconclusive), Solver(*zero_or_one(range(count))) as solver:
        solver.add(le(chosen_count(i for i in range(count) if not left >> i & 1), 0))
        solver.add(*[le(chosen_count(bits(each)), 1) for each in _edge_cliques(neighbours, left)])
        while len(best) < upper:
            if not _solved(solver, ge(chosen_count(bits(left)), upper), count, solution):
                upper -= 1
    return forced + best, len(forced) + upper


def greedy_independent(neighbours: Sequence[int], part: int) -> list[int]:
    chosen = []
    for index in sorted(bits(part), key=lambda i: (neighbours[i] & part).bit_count()):
        if part >> index & 1:
            chosen.append(index)
            part &= ~neighbours[index]
    return chosen


def _greedy_cliques(neighbours: Sequence[int], part: int) -> list[int]:
    """A partition into cliques."""
    groups = []
    while part:
        groups.append(group := _grown(part & -part, neighbours, part))
        part &= ~group
    return groups


def _grown(group: int, neighbours: Sequence[int], room: int) -> int:
    for index in bits(group):
        room &= neighbours[index]
    for index in bits(room & ~group):
        if room >> index & 1:
            group, room = group | 1 << index, room & neighbours[index]
    return group


def _edge_cliques(neighbours: Sequence[int], part: int) -> list[int]:
    """Cliques that hold every edge; they bound the linear relaxation better than edges do."""
    uncovered = {i: neighbours[i] & part & ~(1 << i) for i in bits(part)}
    found = []
    for i in uncovered:
        while uncovered[i]:
            in_time()
            edge = 1 << i | uncovered[i] & -uncovered[i]
            found.append(clique := _grown(edge, neighbours, part))
            for j in bits(clique):
                uncovered[j] &= ~clique
    return found


def _simplicial(neighbours: Sequence[int], part: int) -> int | None:
    in_time()
    for index in bits(part):
        around = neighbours[index] & part
        if all(neighbours[j] & around == around for j in bits(around)):
            return index
    return None


def _reduced(groups: list[int], left: int) -> tuple[list[int], list[int], int]:
    """Groups that some least cover uses, the others worth keeping, and the points that matter."""
    forced: list[int] = []
    before = None
    with suppress(Inconclusive):
        while before != (before := (len(groups), left)):
            whole = {group & left: group for group in groups if group & left}
            groups = [whole[each] for each in _maximal(whole)]
            holders = _holders(groups, left)
            for i, own in holders.items():
                in_time()
                if left >> i & 1 and own.bit_count() == 1:
                    forced.append(groups[own.bit_length() - 1])
                    left &= ~forced[-1]
                elif left >> i & 1:  # a point that comes with this one needs no thought
                    mates = bits(groups[own.bit_length() - 1] & left & ~(1 << i))
                    left &= ~sum(1 << j for j in mates if holders[j] & own == own)
    return forced, groups, left


def _maximal(groups: Iterable[int]) -> list[int]:
    kept: list[int] = []
    for group in sorted(groups, key=lambda each: (-each.bit_count(), each)):
        in_time()
        if not any(other & group == group for other in kept):
            kept.append(group)
    return kept


def _holders(groups: Sequence[int], part: int) -> dict[int, int]:
    """For each point, the mask of the groups that hold it."""
    holders = dict.fromkeys(bits(part), 0)
    for number, group in enumerate(groups):
        for index in bits(group & part):
            holders[index] |= 1 << number
    return holders


def _solved(solver: Solver, goal: Formula, count: int, keep: Callable[[list[int]], None]) -> bool:
    if (model := solver.model(goal)) is not None:
        keep([i for i in range(count) if model[f"x{i}"]])
    return model is not None
