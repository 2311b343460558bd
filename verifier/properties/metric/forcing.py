"""Finding sets that the adversary must reveal entirely if it is to withhold the anchors."""

from collections.abc import Iterator

from verifier.arithmetic.instantiation import find_model
from verifier.inquiry import Inquiry
from verifier.kernel.budget import Inconclusive, effort_limit, spend
from verifier.kernel.distances import Geometry, envelope
from verifier.kernel.rules.metric_anchors import anchored
from verifier.kernel.rules.metric_forcing import FromForcedPoints, forced
from verifier.properties.metric.anchors import describe, find_anchors
from verifier.properties.metric.attempts import if_valid
from verifier.properties.metric.languages import first_integers
from verifier.properties.metric.pruning import short_text
from verifier.verdict import Finding

_EFFORT = 4_000_000


def from_forced_points(inquiry: Inquiry) -> Iterator[Finding]:
    collection = inquiry.collection
    geometry, anchors = Geometry(collection), find_anchors(collection)
    telling = anchored(collection, anchors)
    sets: dict[str, None] = {}
    try:
        with effort_limit(_EFFORT):
            for family in collection.families:
                revealed = forced(geometry, family, telling) & (envelope(family) - telling)
                for integers in first_integers(family):
                    points = revealed.substitute({f"p_{name}": x for name, x in integers.items()})
                    if find_model(points.infinite()) is not None:
                        sets[short_text(points, collection.domain)] = None
    except Inconclusive:
        spend(0)  # passes on a limit of the caller's
        return
    words = (
        f"{describe(anchors, collection.domain)}; a cover without such a point has all of "
        f"{' or all of '.join(sets)}, so the set whose start is revealed furthest ends up inside "
        "the target"
    )
    yield from if_valid(inquiry, FromForcedPoints(anchors, tuple(sets)), words)
