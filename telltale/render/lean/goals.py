"""What the proof of one step has to hand: its subject, the earlier theorems, and the checker."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.logic.formulas import Formula
from collections_lib.logic.sentences import binder_names, mentioned_properties
from telltale.render.lean.arithmetic.forms import Quantifier, postfix
from telltale.render.lean.arithmetic.sets import BranchWithSets
from telltale.render.lean.arithmetic.tableau import NoRefutation, refutation
from telltale.render.lean.bridge import Bridge
from telltale.render.lean.choices import BridgeWithSets
from telltale.render.lean.crossings import Crossing
from telltale.render.lean.subjects import Subject
from telltale.render.lean.translation import Untranslatable
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.proof import Fact, View

RESTS_ON = "it rests on"
_WIDTH = 96
_GENEROSITY = 4  # times the usual radius, once that has failed


class Goal(Struct, frozen=True):
    file: Collection
    views: tuple[View, ...]  # in the order in which their collections are numbered
    theorems: Mapping[Fact, str]  # what Lean has so far
    fact: Fact

    @property
    def subject(self) -> Subject:
        return self.subject_of(self.fact.view)

    def subject_of(self, view: View) -> Subject:
        return Subject(self.file, view, self.views.index(view))

    def cite(self, fact: Fact, view: View | None = None) -> str:
        """A proof of the fact about this view; by default, about the goal's."""
        fact = replace(fact, view=self.fact.view if view is None else view)
        for known in sorted(self.theorems, key=lambda each: each != fact):
            if known.entails(fact):
                return weakened(self.theorems[known], known, fact)
        raise Untranslatable(f"{RESTS_ON} {fact}")

    @property
    def has_sets(self) -> bool:
        return "sets" in self.subject.collection.features

    def bridge(self) -> Bridge:
        return BridgeWithSets(self.subject, None)

    def with_witness(
        self, witness: Witness | None, sentence: Formula, prove: Callable[[Bridge, int], str]
    ) -> str:
        """A proof that follows the witness or, if that leaves a branch open, does without."""
        truths = {
            known.property: (known.value is True, name)
            for known, name in self.theorems.items()
            if known.view == self.fact.view and known.property in mentioned_properties(sentence)
        }
        kind = BridgeWithSets if self.has_sets else Bridge
        attempts = [(witness, 1)] if witness is not None else []
        for given, generosity in [*attempts, (None, 1), (None, _GENEROSITY)]:
            try:
                return prove(kind(self.subject, given, binder_names(sentence), truths), generosity)
            except NoRefutation:
                continue
        raise NoRefutation


def weakened(proof: str, known: Fact, fact: Fact) -> str:
    """From a fact to one that it entails."""
    if known.relation == "=" != fact.relation:
        proof = f"(Number.le_of_eq {proof if fact.relation == '<=' else f'(Eq.symm {proof})'})"
    if known.value == fact.value:
        return proof
    steps = (proof, "(by decide)")
    return f"(Number.le_trans {' '.join(steps if fact.relation == '<=' else reversed(steps))})"


def contradiction(
    bridge: Bridge,
    names: Sequence[str],
    assumed: Crossing,
    proof: str,
    generosity: int = 1,
    sets: Sequence[str] = (),
) -> str:
    """A proof of `False`, from that of what is assumed, in which these variables are free."""
    form = Quantifier("exists", tuple(names), assumed.form) if names else assumed.form
    sentence = " ".join(postfix(form))
    certificate = refutation(form, generosity, BranchWithSets if sets else None)
    held = f"Gives.use {proof}\n{_lines(assumed.proof)}"
    held = (
        f"⟨{', '.join([*(bridge.texts[name] for name in names), held])}⟩" if names else f"({held})"
    )
    return (
        f'Arithmetic.refuted [{", ".join(sets)}]\n    (postfix% "\n{_lines(sentence)}")\n'
        f'    (postfix% "\n{_lines(certificate)}")\n'
        f"    (by decide +kernel)\n    {held}"
    )


def nested(lemma: str, parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({lemma} {parts[0]} {nested(lemma, parts[1:])})"


def _lines(text: str) -> str:
    indent = " " * 6
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
