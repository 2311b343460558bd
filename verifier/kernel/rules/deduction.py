"""The rules that rest on a property's definition, and on the table of theorems."""

from functools import partial

from collections_lib.collection import Collection
from collections_lib.properties import DEFINED
from collections_lib.values import Value
from verifier.kernel.definitions import statement
from verifier.kernel.definitions.reduction import Reduction
from verifier.kernel.definitions.shares import Share
from verifier.kernel.definitions.shattering import Absent
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.proof import WHOLE, Fact, Needs, Relation, Rule, View, require
from verifier.kernel.theorems import SCHEMAS, clauses_for
from verifier.kernel.theories.metric import Geometry


class ByDefinition(Rule, frozen=True):
    """The witness gives values to the existential quantifiers of the sentence that says the fact.

    For a false property that is the definition's negation, and for a bound it says that no larger
    sample counts, what is shattered, or that a tower is that high; a chain is a tower with no
    sample `named`.
    """

    property: str
    value: Value
    witness: Witness = Witness()
    relation: Relation = "="
    named: int | None = None  # for a bound: how many points of a larger sample, but one, get names
    absent: Absent | None = None  # for a bound on what is shattered
    shares: tuple[Share, ...] = ()  # for a bound on the truth index

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, self.value, relation=self.relation)

    def reduction(self, collection: Collection) -> Reduction:
        sentence, sets = statement(
            collection, self.conclusion(collection), self.named, self.absent, self.shares
        )
        extent = None
        if self.property in DEFINED and DEFINED[self.property].by_covers:
            geometry = Geometry(collection)
            extent = partial(geometry.unbounded, radius=geometry.scales.larger)
        return Reduction(collection, sentence, self.witness, sets, extent)

    def needs(self, collection: Collection) -> Needs:
        if self.property in DEFINED:
            yield from (Fact(each, True) for each in DEFINED[self.property].hypotheses())
        yield from self.reduction(collection).needs()


class ByTheorem(Rule, frozen=True):
    """An entry of the table gives the fact: from the `premises` if it is a clause, and otherwise
    from side conditions and from facts about a `source`, such as the collection at other scales.
    """

    theorem: str
    fact: Fact
    premises: tuple[Fact, ...] = ()
    source: View = WHOLE

    def conclusion(self, collection: Collection) -> Fact:
        require(self.fact.view == WHOLE, "a theorem concludes a fact about its own collection")
        return self.fact

    def needs(self, collection: Collection) -> Needs:
        known = SCHEMAS.get(self.theorem)
        if known is not None:
            require(collection.setting in known.settings, "no such theorem in this setting")
            yield from known.needs(collection, self.fact, self.source)
            if known.follows is not None:
                require(known.follows(self.fact, self.premises), "the theorem says otherwise")
                yield from self.premises
            return
        clauses = clauses_for(self.fact.property, collection.setting)
        require(self.theorem in clauses, "no such theorem gives that property in this setting")
        clause = clauses[self.theorem]
        concluded = clause.conclusion.fact
        require(
            concluded is not None and concluded.entails(self.fact), "the theorem says otherwise"
        )
        for claim in clause.premises:
            require(any(map(claim.follows_from, self.premises)), f"the theorem needs {claim}")
        yield from self.premises
