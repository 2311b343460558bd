"""Generation in the limit from points that every cover must include."""

from collections.abc import Iterator

from collections_lib.collection import Collection, Family
from collections_lib.formulas import Formula, all_of
from collections_lib.lim.fragments import Fragments
from collections_lib.properties import Value
from collections_lib.regions import Region, listed, region
from collections_lib.terms import Term
from verifier.kernel.distances import (
    Geometry,
    all_points,
    certain,
    envelope,
    integer_geometry,
    obligation,
)
from verifier.kernel.proof import Fact, Obligation, Rule, require
from verifier.kernel.rules.metric_anchors import Anchors, anchored, lasting_cores
from verifier.kernel.rules.metric_transfer import UUS


def forced(geometry: Geometry, family: Family, anchors: Region) -> Region:
    """Points that are in every cover without an anchor, of a member at the integers `p_...`.

    For each, the member has a point that nothing else could cover.
    """
    allowed, needed = envelope(family) - anchors, certain(family)

    def contains(x: tuple[Term, ...]) -> Formula:
        return (needed & geometry.exposed(allowed - listed(geometry.arity, [x]))).inhabited()

    return region(geometry.arity, allowed.free | needed.free, contains)


class FromForcedPoints(Rule, frozen=True):
    """Every cover has an anchor, or else all of one of the `sets`, which no sample exhausts.

    Until it sees an anchor, the generator draws on the set with the longest revealed start.
    In the end that is a set which is revealed entirely, and so lies in the target.
    """

    anchors: tuple[Anchors, ...]
    sets: tuple[str, ...]

    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "generatable", True

    def needs(self, collection: Collection) -> Iterator[Obligation | Fact]:
        yield UUS
        require(len(self.sets) > 0, "the witness names no set")
        geometry, anchors = integer_geometry(collection), anchored(collection, self.anchors)
        sets = [Fragments(collection.domain).region(text) for text in self.sets]
        for number, points in enumerate(sets, 1):
            exhausted = ~geometry.lasting(points, all_points(collection))
            yield Obligation(f"no sample exhausts set {number}", exhausted)
        for family in collection.families:
            revealed = forced(geometry, family, anchors)
            missed = all_of(~points.inside(revealed) for points in sets)
            yield obligation(
                f"a cover of {family.name} has an anchor or one of the sets",
                family.generic("p_").admissible & missed,
            )
        yield from lasting_cores(collection, self.anchors)
