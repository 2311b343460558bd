"""Deciding a property: by a finder that has a witness, or by a theorem from other facts."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.properties import DEFINED, PROPERTIES
from collections_lib.values import Value
from verifier.applicability import why_undefined
from verifier.explanations.rules import beside_printed, explain
from verifier.finders import Finder, finders_for, last_resorts, strategies_for
from verifier.kernel.budget import Inconclusive, is_spent, why_spent
from verifier.kernel.checker import Reading
from verifier.kernel.codec import write_rule
from verifier.kernel.proof import WHOLE, Fact, Hints, Rejected, Relation, Rule, Step, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems import clauses_for
from verifier.kernel.theorems.clauses import (
    BOUNDS_MEET,
    Claim,
    Theorem,
    greatest_value,
    least_value,
)
from verifier.solvers.prove import hints_for
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Ledger, Question, Undecided, Verdict

_GUESS_EFFORT = 30_000_000
_PLACES = {name: place for place, name in enumerate(PROPERTIES)}


class Inquiry:
    """Questions about one view of a collection. Inquiries about other views share the ledger."""

    def __init__(
        self,
        root: Collection,
        view: View = WHOLE,
        ledger: Ledger | None = None,
        *,
        for_games: bool = False,
    ) -> None:
        self.root, self.view, self.for_games = root, view, for_games
        self.collection = view.of(root)
        self.ledger: Ledger = {} if ledger is None else ledger
        self._open: set[Question] = set()
        self._bounds: dict[Question, dict[Relation, Verdict]] = {}

    def about(self, view: View) -> Inquiry:
        """An inquiry about a view of this one's collection, such as some of its families."""
        return self.at(self.view.then(view))

    def value(self, name: str) -> Value | None:
        return self.verdict(name).value

    def verdict(self, name: str) -> Verdict:
        question = (name, self.view)
        known = self.ledger.get(question)
        if known is not None and known.status != "unknown":
            return known
        if question in self._open:
            # An earlier attempt may carry a bound that a theorem is about to cite.
            return (
                self._unproved(name, "the argument would be circular") if known is None else known
            )
        self._open.add(question)
        start = time.perf_counter()
        try:
            verdict = self._decide(name, known)
        finally:
            self._open.remove(question)
        seconds = time.perf_counter() - start + (0 if known is None else known.seconds)
        printed = self.ledger.get(("printed_dimension", self.view))
        verdict = replace(verdict, seconds=seconds, explanation=beside_printed(verdict, printed))
        # A question that another one's limit cut short has not had its own turn yet.
        if verdict.status != "unknown" or not self._open or not is_spent():
            self.ledger[question] = verdict
        return verdict

    def from_known_facts(self, name: str) -> Verdict | None:
        """The verdict, if one theorem gives it from the ledger as it stands."""
        for clause in self._clauses(name):
            known = [self.ledger.get((claim.name, self.view)) for claim in clause.premises]
            if (rule := _applied(clause, known)) is not None:
                return self.confirm(rule)
        return None

    def attempt(self, rule: Rule) -> Verdict | None:
        """The verdict, if the kernel accepts the rule soon enough. The ledger is not told."""
        with tentatively(Rejected, OverflowError, effort=_GUESS_EFFORT):
            return self.confirm(rule)
        return None

    def confirm(self, rule: Rule) -> Verdict:
        """The kernel's verdict on the rule. Raises `Rejected` or `Inconclusive`."""
        domain = self.collection.domain
        fact, by = (
            replace(rule.conclusion(self.collection), view=self.view),
            write_rule(rule, domain),
        )
        reading = Reading(self.root, fact, by)
        premises = tuple({id(v): v for v in map(self._proof_of, reading.premises)}.values())
        hints = self._earlier_hints(rule)
        for name, failure in () if hints else reading.obligations.items():
            if (found := hints_for(failure, domain)) is None:
                raise Rejected(f"not shown: {name}")
            hints |= {name: found} if found else {}
        reading.check(hints, [each.step.fact for each in premises if each.step is not None])
        return Verdict(
            fact.property,
            "proved",
            fact.value,
            explanation=explain(rule, self.collection, premises),
            view=self.view,
            rule=rule,
            step=Step(fact, by, hints),
            premises=premises,
        )

    def at(self, view: View) -> Inquiry:
        """An inquiry about another view of the file."""
        if view == self.view:
            return self
        inner = Inquiry(self.root, view, self.ledger, for_games=self.for_games)
        inner._open, inner._bounds = self._open, self._bounds
        return inner

    def _earlier_hints(self, rule: Rule) -> Hints:
        """A stand-in has the same obligations whichever fact is carried over."""
        if isinstance(rule, ByTheorem) and rule.source.stand_in is not None:
            for each in self.ledger.values():
                alike = isinstance(each.rule, ByTheorem) and each.rule.source == rule.source
                if alike and each.view == self.view and each.step is not None:
                    return each.step.hints
        return {}

    def _proof_of(self, fact: Fact) -> Verdict:
        verdict = self.at(fact.view).verdict(fact.property)
        for each in (verdict, *verdict.premises):
            if each.step is not None and each.step.fact.entails(fact):
                return each
        raise Rejected(f"{fact} is not proved")

    def _decide(self, name: str, failed: Verdict | None) -> Verdict:
        """`failed` is an earlier attempt: its finders are not run again, but theorems are."""
        for attempt in (self._undefined, self.from_known_facts):
            if (verdict := attempt(name)) is not None:
                return verdict
        if is_spent():
            return self._unproved(name, why_spent()) if failed is None else failed
        found = self._by_finders(name, finders_for(self, name)) if failed is None else failed
        if found.status == "proved":
            return found
        for clause in filter(_is_worth_asking, self._clauses(name)):
            met = all(_fact_for(claim, self.verdict(claim.name)) for claim in clause.premises)
            if met and (verdict := self.from_known_facts(name)) is not None:
                return verdict
        found = found if found.reason else self._for_want_of_premises(name)
        # Only for the question that was put: its premises are asked again of each other view.
        if len(self._open) > 1 or is_spent():
            return found
        last = self._by_finders(name, last_resorts(self.collection))
        return last if last.status == "proved" else replace(found, premises=last.premises)

    def _undefined(self, name: str) -> Verdict | None:
        if name not in PROPERTIES:
            return None
        setting = self.collection.setting
        if (reason := why_undefined(self.collection, name)) is not None:
            return Verdict(name, "not_applicable", reason=reason, view=self.view)
        for gate in map(self.verdict, PROPERTIES[name].hypotheses(setting)):
            if gate.value is None:
                return self._unproved(name, f"needs {gate.property}, which is unknown")
            if not gate:
                subject = "it" if gate.property in PROPERTIES[name].requires else "generation"
                reason = f"{subject} needs {gate.property}, which is false: {gate.argument}"
                return Verdict(name, "not_applicable", reason=reason, view=self.view)
        return None

    def _clauses(self, name: str) -> Iterator[Theorem]:
        every_clause = clauses_for(name, self.collection.setting).values()
        return (each for each in every_clause if each.conclusion.holds)

    def _by_finders(self, name: str, finders: Iterable[Finder]) -> Verdict:
        failure, unconfirmed = Undecided(""), ""
        for finder in finders:
            try:
                for found in finder(self, name):
                    outcome = (
                        self.attempt(found.rule) if isinstance(found, Guess) else self._sure(found)
                    )
                    if isinstance(outcome, Undecided):
                        unconfirmed = outcome.reason
                    elif outcome is not None and (verdict := self._exact(outcome)) is not None:
                        return verdict
            except Undecided as error:
                failure = error
            except (Inconclusive, OverflowError, Rejected) as error:
                failure = Undecided(str(error), failure.evidence)
            if (verdict := self.from_known_facts(name)) is not None:
                return verdict
        return replace(
            self._unproved(name, unconfirmed or failure.reason), evidence=failure.evidence
        )

    def _sure(self, rule: Rule) -> Verdict | Undecided:
        try:
            return self.confirm(rule)
        except (Rejected, Inconclusive) as error:
            belief = rule.conclusion(self.collection)
            return Undecided(
                f"the search gave {belief}, but the kernel did not confirm it: {error}"
            )

    def _exact(self, verdict: Verdict) -> Verdict | None:
        """The verdict itself; or, for a bound, the number if that meets the other bound."""
        assert verdict.step is not None
        fact, name = verdict.step.fact, verdict.property
        if fact.relation == "=":
            return verdict
        bounds = self._bounds.setdefault((name, self.view), {})
        known = bounds.get(fact.relation)
        if known is None or known.step is None or not known.step.fact.entails(fact):
            bounds[fact.relation] = verdict
        lower = bounds[">="].value if ">=" in bounds else least_value(name)
        upper = bounds["<="].value if "<=" in bounds else greatest_value(name)
        if lower is None or upper != lower:
            return None
        return self.confirm(ByTheorem(BOUNDS_MEET.name, Fact(name, lower)))

    def _for_want_of_premises(self, name: str) -> Verdict:
        missing = {
            claim.name: None
            for clause in filter(_is_worth_asking, self._clauses(name))
            for claim in clause.premises
            if claim.name in PROPERTIES and strategies_for(self.collection, claim.name)
            if (known := self.ledger.get((claim.name, self.view))) is not None
            if known.status == "unknown"
        }
        if missing:
            return self._unproved(name, f"no theorem applies while {', '.join(missing)} is unknown")
        reason = why_spent() if is_spent() else "no rule applies to this collection"
        return self._unproved(name, reason)

    def _unproved(self, name: str, reason: str) -> Verdict:
        bounds = tuple(self._bounds.get((name, self.view), {}).values())
        return Verdict(name, "unknown", reason=reason, view=self.view, premises=bounds)


def _is_worth_asking(clause: Theorem) -> bool:
    """A premise that a plain check leaves out is asked only for a property that comes after it."""
    place = _PLACES[clause.conclusion.name] if clause.conclusion.name in PROPERTIES else 0
    return all(DEFINED[c.name].by_default or _PLACES[c.name] < place for c in clause.premises)


def _fact_for(claim: Claim, verdict: Verdict | None) -> Fact | None:
    """What the verdict, or a bound that it carries, says that gives the claim."""
    if verdict is None:
        return None
    return next(filter(claim.follows_from, verdict.facts()), None)


def _applied(clause: Theorem, known: Sequence[Verdict | None]) -> ByTheorem | None:
    facts = list(map(_fact_for, clause.premises, known))
    if None in facts or (fact := clause.conclusion.fact) is None:
        return None
    return ByTheorem(str(clause), fact, tuple(filter(None, facts)))
