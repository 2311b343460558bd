"""The map of implications between the properties, for collections of infinite languages."""

from collections.abc import Mapping

import networkx as nx
from msgspec import Struct

from collections_lib.properties import LISTED
from collections_lib.values import Value
from verifier.kernel.theorems import CLAUSES
from verifier.kernel.theorems.clauses import Claim, finite
from verifier.synthesis.condition import read_condition
from verifier.synthesis.theory import implications, obstruction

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

    The claim about a number is that it is finite. A property that is in no theorem has no place.
    """
    placed = {c.name for t in CLAUSES["discrete"].values() for c in (*t.premises, t.conclusion)}
    claims = [
        finite(name) if each.numeric else Claim(name)
        for name, each in LISTED.items()
        if name in placed and name != "infinite_languages"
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
    return classes, [Arrow(a, b, _theorems(a[0], b[0])) for a, b in pairs]


def _theorems(stronger: Claim, weaker: Claim) -> tuple[str, ...]:
    reasons = obstruction(read_condition(f"infinite_languages and {stronger} and {~weaker}"))
    assert reasons is not None
    return tuple(reasons)


def consequences(values: Mapping[str, Value]) -> dict[str, Value]:
    """The values, and those that follow from them by the table of theorems."""
    known = dict(values)
    while new := {
        theorem.conclusion.name: theorem.conclusion.value
        for theorem in CLAUSES["discrete"].values()
        if theorem.conclusion.holds
        and theorem.conclusion.name not in known
        and all(c.name in known and c.accepts(known[c.name]) for c in theorem.premises)
    }:
        known |= new
    return known
