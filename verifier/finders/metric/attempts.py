"""Trying rules before the kernel sees them, so that a wrong guess costs one query."""

from collections.abc import Iterable, Iterator
from itertools import islice

from collections_lib.collection import Collection
from collections_lib.spaces import Normed
from verifier.kernel.proof import Rejected, Rule
from verifier.kernel.rules.counting import UNBOUNDED
from verifier.solvers.prove import proves
from verifier.solvers.tentative import tentatively

_EFFORT = 10_000_000
_EARLY_EFFORT = 8_000_000


def is_searchable(collection: Collection) -> bool:
    """Whether witnesses can be looked for: integer points, and no products, powers or primes."""
    return collection.features.isdisjoint({"words", "nonlinear"})


def valid(collection: Collection, candidates: Iterable[Rule]) -> Iterator[Rule]:
    """The rules whose obligations are soon proved."""
    effort = _EFFORT if is_searchable(collection) else 3 * _EFFORT
    for rule in candidates:
        holds = False
        with tentatively(Rejected, effort=effort):
            holds = proves(rule.needs(collection))
        if holds:
            yield rule


def first_within(effort: float, search: Iterator[Rule]) -> list[Rule]:
    """The search's first rule, if it has one within the effort."""
    with tentatively(effort=effort):
        return list(islice(search, 1))
    return []


def early(collection: Collection, search: Iterator[Rule]) -> list[Rule]:
    """A brief turn for the search, ahead of the discrete question where that can be much harder:
    in R^k, with sets that may be infinite.
    """
    sizes = {p.size for family in collection.families for p in family.parameters}
    if (
        isinstance(collection.space, Normed)
        and not sizes.isdisjoint(UNBOUNDED)
        and is_searchable(collection)
    ):
        return first_within(_EARLY_EFFORT, search)
    return []
