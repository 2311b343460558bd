"""Least covers, as the games need them. The solvers import NumPy, so they are loaded late."""

from collections.abc import Iterable, Sequence

from collections_lib.domains import Point
from collections_lib.errors import TooLarge
from collections_lib.spaces import Normed, Sequences
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.theories.metric import Geometry

_COVER_EFFORT = 4_000_000


def covering_number(geometry: Geometry, points: Sequence[Point]) -> int:
    """The largest N(ε; x_1, ..., x_t) over all t, which is what a threshold is compared with.

    It is a lower bound where the search for a least cover gives up.
    """
    if geometry.collection.space is None:
        return len(set(points))
    from verifier.solvers.geometry.finite import MAX_POINTS, cover

    space, distinct = geometry.space, list(dict.fromkeys(points))
    if isinstance(space, Sequences) or (isinstance(space, Normed) and space.dimension > 1):
        distinct = distinct[:MAX_POINTS]

    def balls_for(count: int) -> int:
        try:
            with effort_limit(_COVER_EFFORT):
                return cover(space, distinct[:count], geometry.scales.adversary).lower
        except TooLarge:  # a length such as 2^-n, for a huge n
            return balls_for(count // 2) if count > 1 else 1

    best = balls_for(len(distinct))
    # With internal centres a new point can lower the number. It never adds more than one.
    count = best + 1 if geometry.internal else len(distinct)
    while count < len(distinct):
        needed = balls_for(count)
        best = max(best, needed)
        count += best - needed + 1
    return best


def fewest_masks(masks: Iterable[int], everything: int) -> list[int]:
    """As few of the masks as have each bit of `everything` between them."""
    from verifier.solvers.geometry.optimizing import least_cover

    lower, chosen = least_cover(masks, everything)
    if lower < len(chosen):
        raise Inconclusive(f"the least number is at least {lower}, but time ran out")
    return list(chosen)
