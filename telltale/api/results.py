"""What `check` returns for one collection."""

import traceback
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Any, Literal, Self

from msgspec import Struct

from collections_lib.collection import Collection, Conjecture, Expectation
from collections_lib.logic.sentences import Definition
from collections_lib.properties import PROPERTIES
from proofs.labels import label_of
from telltale.api import exit_codes
from telltale.api.figure_two import figure_two
from telltale.api.loading import properties_of
from verifier.kernel.certificate import Certificate, Proof
from verifier.verdict import UndecidedError as UndecidedError
from verifier.verdict import Verdict as Verdict
from verifier.verdict import steps_of


class Outcome(Struct, frozen=True):
    """An `expect` line beside the verdict on it. A witness or a claim is expected to be true."""

    expectation: Expectation
    verdict: Verdict
    witness: Conjecture | None = None
    claim: Definition | None = None

    @property
    def status(self) -> Literal["proved", "refuted", "undecided"]:
        value = self.verdict.value
        bounds = (self.verdict.bound(">="), self.verdict.bound("<="))
        holds = self.expectation.holds(*(bounds if value is None else (value, value)))
        return "undecided" if holds is None else "proved" if holds else "refuted"

    @property
    def statement(self) -> str:
        if (stated := self.witness) is not None:
            parts = ("witness", stated.kind, stated.subject, "=", stated.body, stated.binders)
            return " ".join(" ".join(filter(None, parts)).split())
        if self.claim is not None:
            return " ".join(["claim", *self.claim.text.split()])
        return f"expect {self.expectation}{self.verdict.view}"


class Fault(Struct, frozen=True):
    """An error in Telltale itself, which cost the answer on `subject` and no other."""

    subject: str
    message: str
    details: str

    @classmethod
    def of(cls, subject: str, error: Exception) -> Self:
        message = f"{type(error).__name__}: {error}".partition("\n")[0]
        return cls(subject, message, "".join(traceback.format_exception(error)))

    def __str__(self) -> str:
        return f"internal fault in {self.subject}: {self.message}"


class Result(Mapping[str, Verdict]):
    """The verdicts by property name, and the outcome of each `expect` and `witness` statement."""

    def __init__(
        self,
        collection: Collection,
        verdicts: Mapping[str, Verdict],
        outcomes: tuple[Outcome, ...],
        warnings: tuple[str, ...],
        faults: tuple[Fault, ...] = (),
    ) -> None:
        self.collection, self.outcomes, self.warnings = collection, outcomes, warnings
        self.faults = faults
        self._verdicts = dict(verdicts)

    def __getitem__(self, name: str) -> Verdict:
        if name in PROPERTIES:
            name = PROPERTIES[name].within(self.collection.setting).name
        claims = {o.verdict.property: o.verdict for o in self.outcomes if o.claim is not None}
        return claims[name] if name in claims else self._verdicts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._verdicts)

    def __len__(self) -> int:
        return len(self._verdicts)

    def __bool__(self) -> bool:
        raise TypeError("a result has no truth value; pick a property, or use .exit_code")

    def __repr__(self) -> str:
        return "\n".join(map(str, self.values()))

    def _repr_html_(self) -> str:
        rows = (
            f"<tr><td style='text-align: left'>{v._repr_html_()}</td></tr>" for v in self.values()
        )
        caption = escape(self.collection.title or label_of(self.collection.file))
        return f"<table><caption>{caption}</caption>{''.join(rows)}</table>"

    @property
    def exit_code(self) -> int:
        if self.faults:
            return exit_codes.FAULT
        codes = {"refuted": exit_codes.REFUTED, "undecided": exit_codes.UNDECIDED}
        return exit_codes.worst(codes.get(each.status, exit_codes.DONE) for each in self.outcomes)

    def proof(self) -> Proof:
        verdicts = [*self.values(), *(outcome.verdict for outcome in self.outcomes)]
        return proof_of(self.collection, verdicts)

    def certificate(self) -> str:
        """The proof as JSON, which `verify` re-checks."""
        return Certificate(proofs=(self.proof(),)).to_json().decode()

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.collection.file,
            "title": self.collection.title,
            "properties": {name: verdict_json(v, self.collection) for name, v in self.items()},
            "figure_2": figure_two(self),
            "expectations": [
                {
                    "line": outcome.expectation.location.line,
                    "statement": outcome.statement,
                    "property": outcome.expectation.property,
                    "relation": outcome.expectation.relation,
                    "expected": outcome.expectation.value,
                    "on": list(outcome.expectation.on),
                    "at": outcome.verdict.view.at,
                    "outcome": outcome.status,
                    "verdict": verdict_json(outcome.verdict, self.collection),
                }
                for outcome in self.outcomes
                if outcome.witness is None
            ],
            "witnesses": [
                {
                    "line": outcome.expectation.location.line,
                    "kind": outcome.witness.kind,
                    "statement": outcome.statement,
                    "outcome": outcome.status,
                    "why": outcome.verdict.argument or outcome.verdict.reason,
                }
                for outcome in self.outcomes
                if outcome.witness is not None
            ],
            "warnings": list(self.warnings),
            "faults": list(map(str, self.faults)),
        }


def proof_of(collection: Collection, verdicts: Iterable[Verdict]) -> Proof:
    label, used = label_of(collection.file), dict(collection.used)
    return Proof(label, collection.text, steps_of(verdicts), used)


def verdict_json(verdict: Verdict, collection: Collection) -> dict[str, Any]:
    common = {
        "status": verdict.status,
        "value": verdict.value,
        "seconds": round(verdict.seconds, 4),
    }
    if verdict.status == "proved":
        chain = [
            {"fact": str(each), "why": each.argument}
            for each in verdict.chain()
            if not each.is_bound
        ]
        return common | {"confirmed": verdict.confirmed, "witness": verdict.witness, "chain": chain}
    if verdict.status == "not_applicable":
        return common | {"reason": verdict.reason}
    numeric = properties_of(collection)[verdict.property].numeric
    bounds = {"lower": verdict.bound(">="), "upper": verdict.bound("<=")} if numeric else {}
    return common | {"reason": verdict.reason, "evidence": verdict.evidence} | bounds
