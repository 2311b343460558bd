"""The largest finite intersection of finitely many sets.

A set is an integer whose bits are its cells. The cells in `far` stand for infinitely many points
each, so a choice of sets is *dead* when no far cell lies in all of them. Both searches branch on
one far cell that is still left: a dead choice must include a set that lacks it.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

Weight = Callable[[int], int]  # the number of points in the cells that are not far


class Largest(Struct, frozen=True):
    size: int
    chosen: tuple[int, ...]  # positions of the sets; empty if the size is 0
    complete: bool  # if the steps ran out, the size is only a lower bound


def bits(mask: int) -> Iterator[int]:
    """The positions of the ones, from the lowest."""
    digits = f"{mask:b}"[::-1]
    position = -1
    while (position := digits.find("1", position + 1)) >= 0:
        yield position


def meet(sets: Sequence[int]) -> int:
    """The intersection; all ones if there are no sets."""
    common = -1
    for each in sets:
        common &= each
    return common


def largest_intersection(sets: Sequence[int], far: int, weight: Weight, steps: int) -> Largest:
    """The closure dimension. Each step intersects two sets."""
    best, witness = 0, tuple[int, ...]()
    seen: set[int] = set()
    stack = [] if meet(sets) & far else [(1, 0, -1, witness)]
    while stack and steps >= 0:
        size, _, common, chosen = stack.pop()
        if size <= best:
            continue
        if not common & far:
            best, witness = size, chosen
            continue
        children = []
        for index in _lacking(sets, common & far):
            steps -= 1
            smaller = common & sets[index]
            if smaller not in seen and (size := weight(smaller)) > best:
                seen.add(smaller)
                children.append((size, -(smaller & far).bit_count(), smaller, (*chosen, index)))
        stack += sorted(children, key=lambda child: child[:2])
    return Largest(best, witness, not stack)


def largest_noisy_sample(
    sets: Sequence[int], far: int, weight: Weight, steps: int, level: int = 1
) -> Largest:
    """The most points, over the minimal dead choices, in the intersection plus n for each set.

    That is the noisy closure dimension at the level n. The languages that miss at most n points of
    a dead sample include a minimal dead choice, which bounds the sample by this number. Conversely,
    by minimality each chosen set misses infinitely many points that the others have; add n of them.
    """
    best, witness = 0, tuple[int, ...]()
    # An entry also has, for each chosen set, the far cells that it alone lacks, and the sets that
    # earlier branches have dealt with.
    stack = [] if meet(sets) & far else [(1, -1, witness, tuple[int, ...](), 0)]
    while stack and steps >= 0:
        bound, common, chosen, private, barred = stack.pop()
        if bound <= best:
            continue
        if not common & far:
            best, witness = bound, chosen
            continue
        children = []
        for index in _lacking(sets, common & far):
            if barred >> index & 1:
                continue
            steps -= 1 + len(chosen)
            barred |= 1 << index
            smaller = common & sets[index]
            own = (*(cells & sets[index] for cells in private), common & far & ~smaller)
            if all(own):
                more = min((smaller & far).bit_count(), len(sets) - barred.bit_count())
                bound = weight(smaller) + level * (len(own) + more)
                children.append((bound, smaller, (*chosen, index), own, barred))
        stack += sorted(children, key=lambda child: child[0])
    return Largest(best, witness, not stack)


def _lacking(sets: Sequence[int], cells: int) -> list[int]:
    """The sets that lack the last of these cells."""
    last = 1 << cells.bit_length() - 1
    return [index for index, each in enumerate(sets) if not each & last]
