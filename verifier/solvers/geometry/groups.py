"""The largest groups of points that one ball can hold. A group is a bit mask of indices."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from collections_lib.lengths import Length
from verifier.kernel.budget import Inconclusive, time_left
from verifier.kernel.intersections import bits
from verifier.solvers.geometry.enclosing import Vector

Fits = Callable[[int], bool]


def in_time() -> None:
    if time_left() <= 0:
        raise Inconclusive("out of time")


def components(neighbours: Sequence[int]) -> Iterator[int]:
    left = (1 << len(neighbours)) - 1
    while left:
        found = frontier = left & -left
        while frontier:
            index = frontier.bit_length() - 1
            frontier = (frontier ^ 1 << index) | neighbours[index] & ~found
            found |= neighbours[index]
        yield found
        left &= ~found


def cliques(neighbours: Sequence[int], part: int) -> Iterator[int]:
    import networkx

    graph = networkx.from_dict_of_lists({i: bits(neighbours[i] & part) for i in bits(part)})
    for clique in networkx.find_cliques(graph):
        in_time()
        yield sum(1 << i for i in clique)


def fitting(groups: Iterable[int], fits: Fits) -> Iterator[int]:
    """Groups that fit, among them every largest fitting part of the given ones."""
    seen: set[int] = set()
    obstacles: list[int] = []
    for group in groups:
        stack = [group]
        while stack:
            in_time()
            if (top := stack.pop()) in seen:
                continue
            seen.add(top)
            obstacle = next((each for each in obstacles if each & top == each), None)
            if obstacle is None and fits(top):
                yield top
                continue
            if obstacle is None:
                obstacles.append(obstacle := _obstacle(top, fits))
            stack += [top ^ 1 << i for i in bits(obstacle)]


def _obstacle(group: int, fits: Fits) -> int:
    """A least part that does not fit; in R^k it has at most k + 1 points, by Helly's theorem."""
    for index in bits(group):
        in_time()
        if not fits(group ^ 1 << index):
            group ^= 1 << index
    return group


def discs(points: Sequence[Vector], neighbours: Sequence[int], part: int, r: Length) -> set[int]:
    """In the Euclidean plane: a disc slides until two of its points are on its edge."""
    top, bottom = r.square.numerator, r.square.denominator
    found = set()
    for i, j in combinations(bits(part), 2):
        if not neighbours[i] >> j & 1:
            continue
        in_time()
        (ax, ay), (bx, by) = points[i], points[j]
        dx, dy = bx - ax, by - ay
        chord = dx * dx + dy * dy
        # The centre is the midpoint ± h·(−dy, dx), where 4h² = spare / (chord · bottom).
        spare, left, right = 4 * top - chord * bottom, 0, 0
        for k in bits(neighbours[i] & neighbours[j]):
            x, y = points[k]
            power = (x - ax) * (x - bx) + (y - ay) * (y - by)
            side = dx * (y - ay) - dy * (x - ax)
            power, side = power * abs(power) * chord * bottom, side * abs(side) * spare
            left |= (power <= side) << k
            right |= (power <= -side) << k
        found |= {left, right}
    return found
