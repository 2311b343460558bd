"""Members whose sets are given by a radius or a point, so that searches without sets apply."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from collections_lib.collection import Collection, Member
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.terms import variable, variables
from verifier.finders.members import Shape, linear_slices, nothing, shapings, whole
from verifier.solvers.sets import model_of

_MAX_SET_SHAPES = 18


def shaped_members(collection: Collection, prefix: str) -> Iterator[Member]:
    """Each family's linear members, with each set a ball or a point of its range, or the rest."""
    for each in linear_slices(collection):
        member = each.generic(prefix)
        values = shapings(member, {}, _set_shapes(f"{prefix}0"))
        for shaped in (v.member(member) for v in islice(values, _MAX_SET_SHAPES)):
            if (
                not member.unknown_sets
                or model_of(shaped.admissible, collection.domain) is not None
            ):
                yield shaped


def _set_shapes(stem: str) -> Sequence[Shape]:
    def ball(points: Region) -> Region:
        return points.ball(variable(f"{stem}radius"))

    def point(points: Region) -> Region:
        names = [f"{stem}{points.sort}{axis}" for axis in range(points.arity)]
        return listed(points.arity, [variables(names, points.sort)])

    def cut(part: Shape, keeps: bool, points: Region) -> Region:
        return points & part(points) if keeps else points - part(points)

    parts = (partial(cut, part, keeps) for keeps in (True, False) for part in (ball, point))
    return [*parts, nothing, whole]
