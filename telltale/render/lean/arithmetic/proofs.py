"""The checker's proofs. Facts and variables have labels here, and get their numbers at the end,
once the steps that nothing needs are gone.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from collections_lib.logic.terms import Term
from telltale.render.lean.arithmetic.forms import integer

Label = Hashable  # a variable's is its name
Needs = frozenset[Label]


class Known(Struct, frozen=True):
    label: Label


class Part(Struct, frozen=True):
    side: Literal["l", "r"]
    of: Reason


class InstanceAt(Struct, frozen=True):
    term: Term
    of: Reason


class Apart(Struct, frozen=True):
    inside: Reason
    outside: Reason


class Sum(Struct, frozen=True):
    multiples: tuple[tuple[int, Bound], ...]


class Rounded(Struct, frozen=True):
    divisor: int
    result: Term
    of: Bound


Reason = Known | Part | InstanceAt | Apart  # for a fact
Bound = Reason | Sum | Rounded  # for a term's not being negative


class Absurd(Struct, frozen=True):
    needs: Needs
    reason: Bound


class Fork(Struct, frozen=True):
    """On a disjunction, or on a term's sign. Each side lists its new facts, the newest first."""

    needs: Needs
    on: Reason | Term
    sides: tuple[tuple[tuple[Label, ...], Proof], ...]


class NewVariable(Struct, frozen=True):
    """It is what a fact says exists, or a quotient, or a number above a term for each label."""

    name: str
    labels: tuple[Label, ...]  # of the new facts, the newest first
    source: Reason | tuple[Term, int] | list[Term]
    needs: Needs

    def before(self, rest: Proof) -> Proof:
        step = self
        if isinstance(self.source, list):
            used = {k: t for k, t in zip(self.labels, self.source, strict=True) if k in rest.needs}
            needs = frozenset[Label]().union(*[term.free for term in used.values()])
            step = NewVariable(self.name, tuple(used), list(used.values()), needs)
        own = {self.name, *self.labels}
        return (
            rest if own.isdisjoint(rest.needs) else Then(rest.needs - own | step.needs, step, rest)
        )


class Then(Struct, frozen=True):
    needs: Needs
    step: NewVariable
    rest: Proof


Proof = Absurd | Fork | Then


class Numbering(Struct, frozen=True):
    """The facts and the variables at some place in a proof, each counted from the oldest."""

    facts: Mapping[Label, int]
    variables: Mapping[str, int] = {}

    def postfix(self, proof: Proof) -> Iterator[str]:
        """In the notation of `Certificates.lean`."""
        match proof:
            case Absurd():
                yield self._bound(proof.reason) + "X"
            case Fork():
                yield self._term(proof.on) if isinstance(proof.on, Term) else self._reason(proof.on)
                for labels, side in proof.sides:
                    yield from self._with(labels).postfix(side)
                yield "S" if isinstance(proof.on, Term) else "C"
            case Then(step=step):
                arguments, operator = self._source(step)
                yield arguments
                yield from self._with(step.labels, step.name).postfix(proof.rest)
                yield operator

    def _with(self, labels: tuple[Label, ...], *names: str) -> Numbering:
        facts = {label: len(self.facts) + i for i, label in enumerate(reversed(labels))}
        variables = dict.fromkeys(names, len(self.variables))
        return Numbering({**self.facts, **facts}, {**self.variables, **variables})

    def _source(self, step: NewVariable) -> tuple[str, str]:
        if isinstance(step.source, list):
            return "".join(map(self._term, step.source)) + "." + ":" * len(step.source), "B"
        if isinstance(step.source, tuple):
            return self._term(step.source[0]) + integer(step.source[1]), "Q"
        return self._reason(step.source), "O"

    def _reason(self, reason: Reason) -> str:
        match reason:
            case Known():
                return f"{len(self.facts) - 1 - self.facts[reason.label]}k"
            case Part():
                return self._reason(reason.of) + reason.side
            case Apart():
                return f"{self._reason(reason.inside)}{self._reason(reason.outside)}a"
        return f"{self._term(reason.term)}{self._reason(reason.of)}@"

    def _bound(self, bound: Bound) -> str:
        if isinstance(bound, Rounded):
            return f"{bound.divisor} {self._term(bound.result)}{self._bound(bound.of)}d"
        if not isinstance(bound, Sum):
            return f"{self._reason(bound)}g"
        first, *rest = (f"{k} {self._bound(each)}" for k, each in bound.multiples)
        if not rest:
            return first[2:] if first.startswith("1 ") else f"{first}0 0kgs"
        return "1 " * (len(rest) - 1) + first + "".join(f"{each}s" for each in rest)

    def _term(self, term: Term) -> str:
        parts = [
            f"{self.variables[str(name)]}v"
            if k == 1
            else f"{integer(k)}c{self.variables[str(name)]}v*"
            for name, k in term.parts
        ]
        if term.const or not parts:
            parts.append(f"{integer(term.const)}c")
        return "".join(parts) + "+" * (len(parts) - 1)
