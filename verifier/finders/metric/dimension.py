"""`closure_dimension` at given scales, where a closure's cover has its centres in the closure."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from collections_lib.errors import InputError
from collections_lib.spaces import Normed
from verifier.finders.asking import Asker
from verifier.finders.metric.anchors import find_anchors
from verifier.finders.metric.attempts import early, is_searchable, valid
from verifier.finders.metric.finite_sets import within_a_finite_set
from verifier.finders.metric.intersections import growing, sharing, sweeping
from verifier.finders.metric.separated import largest_separated
from verifier.finders.metric.transfers import by_theorem
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import DISCRETE, Fact, Rule
from verifier.kernel.rules.anchors import Anchored, Others
from verifier.kernel.rules.samples import DeadIntersection
from verifier.kernel.theorems.transfers import SAME_DIMENSION
from verifier.kernel.theories.metric import Geometry
from verifier.verdict import Guess, Undecided


def closure_dimension(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection, geometry = inquiry.collection, Geometry(inquiry.collection)
    if not geometry.is_proper and is_searchable(collection):
        yield from _at_most_one(inquiry)
        yield from valid(collection, growing(collection))
    elif not geometry.is_proper and inquiry.value("non_uniformly_generatable") is False:
        return
    yield from early(collection, valid(collection, growing(collection)))
    discrete = inquiry.about(DISCRETE).verdict(name)
    if (size := discrete.value) is None:
        raise Undecided(f"without the metric it is unknown: {discrete.reason}", discrete.evidence)
    yield from by_theorem(inquiry, SAME_DIMENSION, Fact(name, size))
    if (geometry.arity > 1 or not geometry.is_proper) and is_searchable(collection):
        # The geometry refuses what it cannot measure; that is no fault of the file's.
        with suppress(Inconclusive, InputError):
            yield from within_a_finite_set(collection)
    if isinstance(geometry.space, Normed):
        yield from largest_separated(collection, discrete)
    evidence = f"the dimension is between 1 and {size}" if geometry.is_proper else None
    raise Undecided("the largest covering number of a dead sample was not found", evidence)


def _at_most_one(inquiry: Asker) -> Iterator[Rule]:
    collection = inquiry.collection
    bounds = (
        Anchored("closure_dimension", find_anchors(collection), others=Others(n)) for n in (0, 1)
    )
    if (bound := next(valid(collection, bounds), None)) is None:
        return
    inquiry.verdict("printed_dimension")  # the explanation says so if it differs
    yield bound
    groups = chain(sharing(collection), sweeping(collection))
    yield from valid(collection, (DeadIntersection(each, 1) for each in groups))


def printed_dimension(inquiry: Asker, name: str) -> Iterator[Rule]:
    """Definition 3.1 lets a closure's cover have ambient centres, which can make it infinite."""
    collection = inquiry.collection
    if not Geometry(collection).internal:
        yield from valid(collection, (replace(each, printed=True) for each in growing(collection)))
