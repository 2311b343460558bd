"""`closure_dimension`.

The search keeps an over-approximation of the dead samples (`DeadSample`) and asks Z3 for one
that beats the best so far. Each model either is dead, and raises the best, or yields a move
that rules it out. With one coordinate there are finitely many moves, so the search stops.
"""

from collections.abc import Iterator

from collections_lib.collection import Collection
from verifier.inquiry import Inquiry
from verifier.kernel import blocks
from verifier.kernel.blocks import Block
from verifier.kernel.rules.dimension import LargestSample
from verifier.kernel.solver import Inconclusive
from verifier.properties.linear.dimension.closures import Closures
from verifier.properties.linear.dimension.growing import growing_samples
from verifier.properties.linear.dimension.largest import LargestSearch
from verifier.properties.linear.dimension.wording import describe_blocks
from verifier.verdict import Finding, Undecided


def closure_dimension(inquiry: Inquiry) -> Iterator[Finding]:
    collection = inquiry.collection
    closures = Closures(collection)
    with LargestSearch(closures) as search:
        try:
            if search.improve():
                if (finding := growing_samples(closures)) is not None:
                    yield finding
                    return
                search.finish()
        except Inconclusive as error:
            raise Undecided(str(error), _bounds(search.best, search.ceiling, collection)) from None
    witness = "every sample that a language contains has an infinite closure"
    if search.best:
        sample = describe_blocks(search.best, collection.domain)
        witness = (
            f"the sample {sample} is its own closure; every larger one has an infinite closure"
        )
    yield Finding(LargestSample(search.best, tuple(search.moves)), witness)


def _bounds(best: tuple[Block, ...], ceiling: int | None, collection: Collection) -> str:
    bounds = f"the dimension is between {blocks.size(best)} and {ceiling or 'inf'}"
    if not best:
        return bounds
    return f"{bounds}: the sample {describe_blocks(best, collection.domain)} has a finite closure"


METHODS = {"closure_dimension": closure_dimension}
