"""Answers: what a finder yields, and the verdict that users get."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator
from html import escape
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.values import Value
from verifier.kernel.proof import WHOLE, Fact, Relation, Rule, Step, View
from verifier.prose import Explanation


class InternalFault(Exception):
    """Two parts of Telltale disagree. No verdict is given; the command line exits with 70."""


class Undecided(Exception):
    """A finder cannot settle the question. `evidence` is whatever it did establish."""

    def __init__(self, reason: str, evidence: str | None = None) -> None:
        super().__init__(reason)
        self.reason, self.evidence = reason, evidence


class UndecidedError(TypeError):
    """A verdict without a truth value was used as a bool."""


class Guess(Struct, frozen=True):
    """A rule that may well be wrong. The kernel gets a limited effort, and a failure is dropped."""

    rule: Rule


class Verdict(Struct, frozen=True):
    property: str
    status: Literal["proved", "unknown", "not_applicable"]
    value: Value | None = None
    seconds: float = 0.0
    explanation: Explanation | None = None  # of this step's witness, or of its theorem
    reason: str | None = None  # why it is not proved
    evidence: str | None = None
    view: View = WHOLE
    rule: Rule | None = None
    step: Step | None = None  # the rule as the kernel accepted it
    premises: tuple[Verdict, ...] = ()  # if it is unknown, the bounds that are proved

    def __bool__(self) -> bool:
        if not isinstance(self.value, bool):
            raise UndecidedError(f"{self} has no truth value; look at .status and .value")
        return self.value

    def __str__(self) -> str:
        if self.value is None:
            return f"{self.property}{self.view}: {self.status.replace('_', ' ')} ({self.reason})"
        return str(self.step.fact if self.step else Fact(self.property, self.value, self.view))

    def __repr__(self) -> str:
        return f"<Verdict {self}>"

    def _repr_html_(self) -> str:
        details = self.witness or self.evidence or ""
        return (
            f"<b>{escape(str(self))}</b><pre style='white-space: pre-wrap'>{escape(details)}</pre>"
        )

    def chain(self) -> Iterator[Verdict]:
        """Every verdict that this one rests on, premises first, each once; then itself."""
        seen: dict[str, Verdict] = {}
        for premise in self.premises:
            seen |= {str(each): each for each in premise.chain()}
        yield from seen.values()
        yield self

    def proved(self) -> list[Verdict]:
        """Itself, or else the bounds that are proved."""
        shown = self.premises if self.step is None else (self,)
        return [each for each in shown if each.step is not None]

    def facts(self) -> list[Fact]:
        """What is proved, without the verdict's view."""
        return [replace(each.step.fact, view=WHOLE) for each in self.proved() if each.step]

    def bound(self, relation: Relation) -> Value | None:
        """The best that is proved of a number, with `<=` from above or with `>=` from below."""
        facts = (each.step.fact for each in (self, *self.premises) if each.step is not None)
        own = (f for f in facts if (f.property, f.view) == (self.property, self.view))
        return next((f.value for f in own if f.relation in ("=", relation)), None)

    @builtins.property
    def is_bound(self) -> bool:
        return self.step is not None and self.step.fact.relation != "="

    @builtins.property
    def confirmed(self) -> bool:
        """The kernel accepted this step and every step below it, as for all that is proved."""
        return self.status == "proved"

    @builtins.property
    def argument(self) -> str | None:
        return None if self.explanation is None else str(self.explanation)

    def support(self) -> list[Verdict]:
        """The verdicts below this one, nearest first. A number's argument includes its bounds'."""
        return [each for each in reversed(list(self.chain())[:-1]) if not each.is_bound]

    @builtins.property
    def witness(self) -> str | None:
        """The argument, followed by those of the facts that it rests on."""
        if self.argument is None:
            return None
        return "\n".join([self.argument, *(f"{v}: {v.argument}" for v in self.support())])


def steps_of(verdicts: Iterable[Verdict]) -> tuple[Step, ...]:
    """One step for each fact that is proved in or below the verdicts, premises first."""
    steps: dict[Fact, Step] = {}

    def add(verdict: Verdict) -> None:
        if verdict.step is None or verdict.step.fact not in steps:
            for premise in verdict.premises:
                add(premise)
        if verdict.step is not None:
            steps.setdefault(verdict.step.fact, verdict.step)

    for verdict in verdicts:
        add(verdict)
    return tuple(steps.values())


Question = tuple[str, View]
Ledger = dict[Question, Verdict]
