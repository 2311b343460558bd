"""One collection's verdicts as a Lean module."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from collections_lib.properties import DEFINED
from proofs.labels import label_of
from telltale.api.results import Fault, Result
from telltale.render.lean.goals import RESTS_ON, Goal
from telltale.render.lean.rules import prove, why_unsupported
from telltale.render.lean.subjects import comment
from telltale.render.lean.translation import Scope, Untranslatable
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import WHOLE, Fact
from verifier.verdict import Verdict, steps_of
from verifier.workers import in_worker

FOLDER = "Verdicts"
_BOUNDS = {">=": "_at_least", "<=": "_at_most"}
_WRITTEN_OUT = ("domain", "const", "let")  # the definitions have their values, not their names
_OPTIONS = """\
set_option linter.unusedVariables false
set_option maxHeartbeats 0
set_option maxRecDepth 1000000
"""


class Module(Struct, frozen=True):
    """Each proved verdict, by its text, has the full name of its theorem or a reason for none."""

    name: str
    text: str
    theorems: Mapping[str, str]
    left_out: Mapping[str, str]


def stated(result: Result) -> list[Verdict]:
    """The proved verdicts that the user asked for, and the bounds on the others, each once."""
    asked = [*result.values(), *(each.verdict for each in result.outcomes if each.witness is None)]
    return list({str(each): each for verdict in asked for each in verdict.proved()}.values())


def module_of(result: Result, name: str, timeout: float) -> Module:
    """`timeout` is in seconds, for each step."""
    verdicts = stated(result)
    writer = _Writer(result, verdicts, timeout)
    for verdict in verdicts:
        writer.add(verdict)
    theorems, left_out, lines = {}, {}, []
    taken = writer.names
    for verdict in verdicts:
        assert verdict.step is not None
        fact = verdict.step.fact
        if fact in writer.reasons:
            left_out[str(verdict)] = writer.reasons[fact]
            continue
        about = fact.property.replace(")", "") + _BOUNDS.get(fact.relation, "")
        words = "_".join([about, *(["on"] * bool(fact.view.on)), *fact.view.on])
        own = Scope("Int", reserved=taken).new_name(words)
        taken |= {own}
        own = own.strip("«»") if words in DEFINED else own
        theorems[str(verdict)] = f"{FOLDER}.{name}.{own}"
        lines.append(f"theorem {own} : {writer.statement(fact)} := {writer.theorems[fact]}\n")
    collection = result.collection
    parts = [
        "import Telltale\n",
        comment(collection.title or label_of(collection.file)),
        "/-! The definitions are at the top, and the verdicts at the end. -/\n",
        f"{_OPTIONS}\nopen Telltale\n\nnamespace {FOLDER}.{name}\n",
        "".join(comment(each.text) for each in collection.statements if each.kind in _WRITTEN_OUT),
        *writer.definitions,
        "/-! ## Proofs -/\n",
        *writer.lemmas,
        "/-! ## Verdicts -/\n",
        "".join([*lines, *(comment(f"Not exported: {k}: {v}") for k, v in left_out.items())]),
        f"end {FOLDER}.{name}\n",
    ]
    return Module(f"{FOLDER}.{name}", "\n".join(parts), theorems, left_out)


class _Writer:
    def __init__(self, result: Result, verdicts: list[Verdict], timeout: float) -> None:
        self._file, self._timeout = result.collection, timeout
        self._views = tuple(dict.fromkeys([WHOLE, *(s.fact.view for s in steps_of(verdicts))]))
        self.theorems: dict[Fact, str] = {}
        self.reasons: dict[Fact, str] = {}
        self.definitions: dict[str, None] = {}
        self.lemmas: dict[str, None] = {}

    @property
    def names(self) -> frozenset[str]:
        return frozenset(self.theorems.values())

    def statement(self, fact: Fact) -> str:
        return self._goal(fact).subject.statement(fact)

    def _goal(self, fact: Fact) -> Goal:
        return Goal(self._file, self._views, self.theorems, fact)

    def add(self, verdict: Verdict) -> None:
        step = verdict.step
        if step is None or step.fact in self.theorems or step.fact in self.reasons:
            return
        goal = self._goal(step.fact)
        try:
            subject = goal.subject
            needed = [*subject.families(), subject.definition()]
            needed += subject.own_properties(step.fact.property).values()
            statement = subject.statement(step.fact)
            if verdict.rule is None or why_unsupported(verdict.rule) is None:
                for premise in verdict.premises:
                    self.add(premise)
            proof = in_worker(prove, goal, step, seconds=self._timeout)
        except (Untranslatable, Inconclusive) as error:
            self.reasons[step.fact] = self._root_cause(verdict, str(error))
            return
        except Exception as error:  # the verdict stands, and the others are still exported
            self.reasons[step.fact] = str(Fault.of("the export", error))
            return
        self.theorems[step.fact] = name = f"step{len(self.theorems) + 1}"
        self.definitions |= dict.fromkeys(needed)
        self.lemmas |= dict.fromkeys(
            [subject.by_families(), f"theorem {name} : {statement} :=\n  {proof}\n"]
        )

    def _root_cause(self, verdict: Verdict, reason: str) -> str:
        if not reason.startswith(RESTS_ON):
            return reason
        facts = (each.step.fact for each in verdict.premises if each.step is not None)
        fact = next((each for each in facts if each in self.reasons), None)
        if fact is None:
            return reason
        why = self.reasons[fact]
        return why if why.startswith(RESTS_ON) else f"{RESTS_ON} {fact}, and {why}"
