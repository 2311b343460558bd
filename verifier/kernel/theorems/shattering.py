"""Bounds on the VC dimension and on the Littlestone dimension that need no search."""

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.limits import MAX_COUNT
from collections_lib.logic.formulas import all_of
from collections_lib.logic.regions import Region
from verifier.kernel.definitions.closures import closure, containing, increasing, some_language
from verifier.kernel.definitions.shattering import DIMENSIONS, LITTLESTONE, VC, unknown_point
from verifier.kernel.proof import Fact, Needs, Obligation, Rejected, View, require
from verifier.kernel.theorems.clauses import Schema


def _upper_bound(fact: Fact) -> int:
    if fact.property not in DIMENSIONS or fact.relation != "<=" or type(fact.value) is not int:
        raise Rejected("the theorem bounds a dimension from above")
    require(0 <= fact.value <= MAX_COUNT, "the bound is out of range")
    return fact.value


def _few_languages(collection: Collection, fact: Fact, source: View) -> Needs:
    require(collection.is_finite, "a family has parameters")
    require(len(collection.families) < 2 << _upper_bound(fact), "there are too many languages")
    yield from ()


def disputed(collection: Collection) -> Region:
    """It has each point that one language contains and another lacks."""
    domain = collection.domain.region
    taken = frozenset(domain.names)
    somewhere = some_language(collection, containing([domain.point]), taken, sufficient=False)
    return domain.where(somewhere) - closure(collection, containing([]), taken, outer=False)


def _few_disputed(collection: Collection, fact: Fact, source: View) -> Needs:
    points = [unknown_point(f"s{i}", collection.domain) for i in range(_upper_bound(fact) + 1)]
    many = all_of([increasing(points), containing(points)(disputed(collection))])
    yield Obligation("the languages differ at few points", many)


def _set_gives_tree(collection: Collection, fact: Fact, source: View) -> Needs:
    other = {(VC, "<="): LITTLESTONE, (LITTLESTONE, ">="): VC}.get((fact.property, fact.relation))
    if other is None:
        raise Rejected("the bound does not pass that way")
    yield replace(fact, property=other)


FEW_LANGUAGES = Schema(
    "there are few languages",
    "to shatter d points takes 2^d languages",
    _few_languages,
    ("discrete",),
)
FEW_DISPUTED = Schema(
    "the languages differ at few points",
    "each point of a shattered set, or on a path, is another of these",
    _few_disputed,
    ("discrete",),
)
SET_GIVES_TREE = Schema(
    "the VC dimension is at most the Littlestone dimension",
    "a shattered set gives a tree",
    _set_gives_tree,
    ("discrete",),
)
SCHEMAS = [FEW_LANGUAGES, FEW_DISPUTED, SET_GIVES_TREE]
