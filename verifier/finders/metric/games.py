"""The three kinds of generation at given scales."""

from collections.abc import Iterator
from itertools import chain
from math import inf

from collections_lib.collection import Collection
from collections_lib.spaces import UNIT
from verifier.finders.asking import Asker
from verifier.finders.metric.anchors import find_anchors
from verifier.finders.metric.attempts import early, first_within, is_searchable, valid
from verifier.finders.metric.dodging import dodging, dodging_in_l2
from verifier.finders.metric.forcing import with_forced_points, withheld_outputs
from verifier.finders.metric.intersections import growing
from verifier.finders.metric.powers import with_powers
from verifier.finders.metric.rows import hidden_rows
from verifier.finders.metric.transfers import from_discrete, from_flat_norms, from_other_scales
from verifier.finders.nonlinear.set_parameters import sparse_rows
from verifier.kernel.proof import Rule
from verifier.kernel.rules.anchors import Anchored
from verifier.kernel.theorems.transfers import Game
from verifier.kernel.theories.metric import Geometry
from verifier.solvers.tentative import tentatively
from verifier.verdict import Undecided

_DISCRETE_EFFORT = 8_000_000


def game(inquiry: Asker, name: Game) -> Iterator[Rule]:
    collection, geometry = inquiry.collection, Geometry(inquiry.collection)
    yield from from_other_scales(inquiry, name)
    if name != "uniformly_generatable":
        yield from early(collection, _directly(inquiry, name))
    elif early(collection, valid(collection, growing(collection))):
        inquiry.verdict("closure_dimension")
        return
    proper, premises = geometry.is_proper, ("non_uniformly_generatable", "covers_grow")
    # In l2 the direct searches are quicker than this theorem, which is tried after them.
    if name == "generatable" and proper and all(map(inquiry.value, premises)):
        return
    carries_over = proper and (name != "generatable" or geometry.scales.larger < UNIT)
    for search in (from_discrete, _directly) if carries_over else (_directly, from_flat_norms):
        with tentatively():
            yield from search(inquiry, name)
    if name == "uniformly_generatable" and inquiry.value("closure_dimension") is not None:
        return
    if name == "generatable" and all(map(inquiry.value, premises)):
        return
    if not carries_over:
        # In l2 this seldom helps, and the discrete question can be much harder.
        yield from first_within(inf if proper else _DISCRETE_EFFORT, from_discrete(inquiry, name))
    if is_searchable(collection):
        raise Undecided("neither a generator nor an adversary was found at these scales")
    raise Undecided("no discrete answer carries over, and the other searches need linear sets")


def _directly(inquiry: Asker, name: Game) -> Iterator[Rule]:
    if is_searchable(inquiry.collection):
        yield from valid(inquiry.collection, _candidates(inquiry.collection, name))
    elif "words" not in inquiry.collection.features:
        rows = sparse_rows(inquiry.collection) if name == "generatable" else ()
        yield from valid(inquiry.collection, chain(with_powers(inquiry.collection, name), rows))


def _candidates(collection: Collection, name: Game) -> Iterator[Rule]:
    if anchors := find_anchors(collection):
        yield Anchored(name, anchors)
        if name == "generatable":
            yield from with_forced_points(collection, anchors)
    if name == "uniformly_generatable":
        return
    proper = Geometry(collection).is_proper
    sizes = {p.size for family in collection.families for p in family.parameters}
    if not proper and not sizes.isdisjoint({None, "finite"}):
        yield Anchored(name, find_anchors(collection, sized=True))
    yield from dodging_in_l2(collection, name)
    lures, dodges = hidden_rows(collection), dodging(collection, name)
    if name == "generatable":
        # In l2 the likely dodges have been tried by now.
        yield from chain(dodges, lures) if proper else chain(lures, dodges)
        yield from withheld_outputs(collection)
    else:
        yield from dodges
