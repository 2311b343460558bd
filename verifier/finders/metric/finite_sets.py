"""The closure dimension where all dead samples lie in one small set, in any space."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm

from collections_lib.collection import Collection
from collections_lib.domains import from_coordinates, to_coordinates
from collections_lib.spaces import Normed
from verifier.finders.metric.anchors import find_anchors
from verifier.finders.metric.attempts import valid
from verifier.finders.metric.intersections import sharing
from verifier.kernel.proof import Rule
from verifier.kernel.rules.anchors import Anchored, Others, anchor_points
from verifier.kernel.rules.samples import DeadIntersection, Vector
from verifier.kernel.theories.integers import blocks
from verifier.kernel.theories.metric import Geometry, all_points
from verifier.solvers.linear.counting import split
from verifier.solvers.linear.instantiation import find_model

_MAX_POINTS = 150
_MAX_SHARED_OUT = 50  # where a packing is too small a lower bound, the kernel tries all covers


def within_a_finite_set(collection: Collection) -> Iterator[Rule]:
    from verifier.solvers.geometry.finite import cover, packing

    geometry, anchors = Geometry(collection), find_anchors(collection)
    others = all_points(collection) - anchor_points(collection, anchors)
    if (
        find_model(others.infinite()) is not None
        or blocks.size(found := split(others)) > _MAX_POINTS
    ):
        return
    points = tuple(sorted(blocks.points(found)))
    listed = list(map(from_coordinates, points))
    apart = tuple(map(to_coordinates, packing(geometry.space, listed, geometry.span).points))
    centres: tuple[Vector, ...] = ()
    if not geometry.internal:
        if not isinstance(geometry.space, Normed) or geometry.arity == 1:
            return
        centres = tuple(
            map(_scaled, cover(geometry.space, listed, geometry.scales.adversary).centres)
        )
        if len(centres) > len(apart) and len(points) > _MAX_SHARED_OUT:
            return
    size = max(len(apart), len(centres))
    divided = points if size > len(apart) else ()
    dead = (DeadIntersection(each, size, apart, divided) for each in sharing(collection))
    yield from islice(valid(collection, dead), 1)
    few = Others(size, points, centres)
    yield from valid(collection, [Anchored("closure_dimension", anchors, others=few)])


def _scaled(centre: Sequence[Fraction | int]) -> Vector:
    unit = lcm(*[x.denominator for x in centre])
    return (*(int(x * unit) for x in centre), unit)
