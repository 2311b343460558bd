"""Answers that a theorem carries over: from the discrete setting, other scales or another norm."""

from collections.abc import Iterator

from msgspec.structs import replace

from collections_lib.spaces import Norm, Normed
from verifier.finders.asking import Asker
from verifier.kernel.budget import effort_limit
from verifier.kernel.proof import WHOLE, Fact, Obligation, Rejected, Rule, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems.clauses import Schema
from verifier.kernel.theorems.transfers import (
    COVER_IS_ENUMERATION,
    OTHER_NORM,
    OTHER_SCALES,
    SAME_GAME,
    Game,
    carries,
)
from verifier.kernel.theories.metric import Geometry
from verifier.solvers.prove import is_refuted
from verifier.solvers.tentative import tentatively

_EFFORT = 10_000_000
_FLAT_NORMS: dict[Norm, bool] = {"max": True, "l1": False}


def by_theorem(inquiry: Asker, schema: Schema, fact: Fact, source: View = WHOLE) -> Iterator[Rule]:
    """The rule, if its side conditions and its premises are proved."""
    rule, holds = ByTheorem(schema.name, fact, source=source), False
    with tentatively(Rejected):
        holds = all(_is_met(inquiry, need) for need in rule.needs(inquiry.collection))
    if holds:
        yield rule


def _is_met(inquiry: Asker, need: Obligation | Fact) -> bool:
    if isinstance(need, Fact):
        verdict = inquiry.about(need.view).verdict(need.property)
        return any(fact.entails(replace(need, view=WHOLE)) for fact in verdict.facts())
    with effort_limit(_EFFORT):
        return is_refuted(need.counterexample)


def from_other_scales(inquiry: Asker, name: str) -> Iterator[Rule]:
    """Only scales that were asked about before are used."""
    here = Geometry(inquiry.collection).scales
    for (asked, view), verdict in list(inquiry.ledger.items()):
        same_languages = view.at is not None and replace(view, at=inquiry.view.at) == inquiry.view
        if asked == name and same_languages and isinstance(verdict.value, bool):
            there = Geometry(view.of(inquiry.root)).scales
            if carries(name, verdict.value, there, here):
                fact = Fact(name, verdict.value)
                yield ByTheorem(OTHER_SCALES.name, fact, source=View(at=view.at))


def from_discrete(inquiry: Asker, name: Game) -> Iterator[Rule]:
    if name == "generatable":
        yield from by_theorem(inquiry, COVER_IS_ENUMERATION, Fact(name, True))
    for value in (True, False):
        yield from by_theorem(inquiry, SAME_GAME, Fact(name, value))


def from_flat_norms(inquiry: Asker, name: Game) -> Iterator[Rule]:
    """A large Euclidean ball has a long formula. A cube around it, or a diamond in it, has not."""
    space, scales = inquiry.collection.space, str(inquiry.collection.scales)
    euclidean = isinstance(space, Normed) and space.norm == "l2" and space.dimension > 1
    for norm, value in _FLAT_NORMS.items() if euclidean and name == "generatable" else ():
        source = View(at=scales, norm=norm)
        yield from by_theorem(inquiry, OTHER_NORM, Fact(name, value), source)
