"""The map of implications between the properties, for collections of infinite languages."""

from collections.abc import Mapping

import networkx as nx
from msgspec import Struct

from collections_lib.properties import LISTED, Property
from collections_lib.values import Value
from verifier.kernel.theorems import CLAUSES
from verifier.kernel.theorems.clauses import Claim
from verifier.synthesis.theory import implications, reasons_for

Equivalents = tuple[Claim, ...]


class Arrow(Struct, frozen=True):
    stronger: Equivalents
    weaker: Equivalents
    theorems: tuple[str, ...]

    def separation(self, values: Mapping[str, Value | None]) -> tuple[str, str] | None:
        """Two properties whose values show that the arrow does not reverse."""

        def settling(claims: Equivalents, truth: bool) -> str | None:
            known = ((claim, values.get(claim.name)) for claim in claims)
            return next((c.name for c, v in known if v is not None and c.accepts(v) == truth), None)

        holds, fails = settling(self.weaker, True), settling(self.stronger, False)
        return (holds, fails) if holds and fails and values.get("infinite_languages") else None


def implication_map() -> tuple[list[Equivalents], list[Arrow]]:
    """The classes of equivalent claims, and the implications that no others add up to.

    A property that is in no theorem has no place.
    """
    used = {c for t in CLAUSES["discrete"].values() for c in (*t.premises, t.conclusion)}
    claims = [
        claim
        for name, each in LISTED.items()
        if name != "infinite_languages"
        for claim in _claims(each, {c.value for c in used if c.name == name})
    ]
    graph: nx.DiGraph[Claim] = nx.DiGraph(implications(claims))
    graph.add_nodes_from(claims)
    class_of = {
        claim: tuple(c for c in claims if c in component)
        for component in nx.strongly_connected_components(graph)
        for claim in component
    }
    classes = list(dict.fromkeys(class_of[claim] for claim in claims))
    between = [(class_of[a], class_of[b]) for a, b in graph.edges if class_of[a] != class_of[b]]
    reduced = nx.transitive_reduction(nx.DiGraph(between))
    pairs = [(a, b) for a in classes for b in classes if reduced.has_edge(a, b)]
    return classes, [Arrow(a, b, tuple(reasons_for(a[0], b[0]))) for a, b in pairs]


def _claims(known: Property, used: set[Value]) -> list[Claim]:
    """Of a number: that it has its best value, if a theorem speaks of that, and not its worst."""
    if not known.numeric or not used:
        return [Claim(known.name)] if used else []
    if known.scale == "share":
        return [Claim(known.name, known.greatest)]
    best = [Claim(known.name, known.least)] if known.least in used else []
    return [*best, ~Claim(known.name, known.greatest)]
