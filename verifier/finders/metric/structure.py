"""`uus`, the properties that ignore the metric, and the lemmas of the metric theorems."""

from collections.abc import Iterator

from collections_lib.spaces import Sequences
from verifier.finders.asking import Asker
from verifier.finders.metric.attempts import valid
from verifier.finders.metric.languages import fullest, starts
from verifier.finders.metric.transfers import by_theorem, from_other_scales
from verifier.finders.nonlinear.first_powers import first_powers, in_collection
from verifier.kernel.definitions.witnesses import Languages, Witness
from verifier.kernel.proof import DISCRETE, Fact, Rule
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.theorems.transfers import (
    COMPARABLE_SCALES,
    GROWING_COVERS,
    NO_METRIC,
    UUS_WHEN_INFINITE,
    ignores_metric,
)
from verifier.kernel.theories.metric import Geometry
from verifier.verdict import Undecided

_SCHEMAS = {"comparable_scales": (COMPARABLE_SCALES,), "covers_grow": GROWING_COVERS}


def without_metric(inquiry: Asker, name: str) -> Iterator[Rule]:
    if ignores_metric(inquiry.collection, name):
        known = inquiry.about(DISCRETE).verdict(name)
        yield from (ByTheorem(NO_METRIC.name, fact) for fact in known.facts())
        raise Undecided(known.reason or "", known.evidence)


def uus(inquiry: Asker, name: str) -> Iterator[Rule]:
    """The short ways. Otherwise it is decided by its sentence."""
    if Geometry(inquiry.collection).is_proper:
        for value in (True, False):
            yield from by_theorem(inquiry, UUS_WHEN_INFINITE, Fact(name, value))
    yield from from_other_scales(inquiry, name)
    collection = inquiry.collection
    beyond = "nonlinear" in collection.features and isinstance(collection.space, Sequences)
    if beyond and (plain := first_powers(collection)) is not None:
        members = (in_collection(fullest(*each), collection) for each in starts(plain.families))
        witnesses = (Witness(languages=(Languages("L", members=(each,)),)) for each in members)
        yield from valid(collection, (ByDefinition(name, False, each) for each in witnesses))


def by_side_conditions(inquiry: Asker, name: str) -> Iterator[Rule]:
    for schema in _SCHEMAS[name]:
        yield from by_theorem(inquiry, schema, Fact(name, True))
