"""Each theorem that the export cites fits its step, whichever facts the premises are."""

import pytest
from msgspec.structs import replace

import telltale
from telltale.render.lean.clauses import clause_name
from telltale.render.lean.goals import Goal
from telltale.render.lean.rules import by_theorem
from telltale.render.lean.translation import Untranslatable
from verifier.kernel.proof import WHOLE, Fact, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems import CLAUSES
from verifier.kernel.theorems.clauses import BOUNDS_MEET
from verifier.kernel.theorems.subcollections import SUBCOLLECTION

FILE = telltale.parse(
    "domain N language A = N language B = {i..} for i in N language D = {0} language E = {1}"
)
PART = View(("B", "E"))
DIMENSION = "closure_dimension"


def example(fact, premises, theorem, source=WHOLE):
    names = {each: f"h{index}" for index, each in enumerate(premises)}
    goal = Goal(FILE, (WHOLE, PART), names, fact)
    given = " ".join(f"({h} : {goal.subject_of(f.view).statement(f)})" for f, h in names.items())
    proof = by_theorem(goal, ByTheorem(theorem, replace(fact, view=WHOLE), tuple(premises), source))
    return f"example {given} : {goal.subject.statement(fact)} :=\n  {proof}\n"


def facts_for(claim):
    """Some from which it follows."""
    values = (True, False) if isinstance(claim.value, bool) else (0, 1, 5, "inf")
    relations = ["="] if isinstance(claim.value, bool) else ["=", "<=", ">="]
    facts = (Fact(claim.name, value, relation=each) for value in values for each in relations)
    return list(filter(claim.follows_from, facts))


def by_clauses():
    for text, clause in CLAUSES["discrete"].items():
        if clause_name(clause) and clause.conclusion.fact:
            options = list(map(facts_for, clause.premises))
            for index in range(max(map(len, options))):
                premises = [each[index % len(each)] for each in options]
                yield example(clause.conclusion.fact, premises, text)


def by_schemas():
    for fact in (Fact("angluin", True), Fact(DIMENSION, 3, relation="<=")):
        yield example(replace(fact, view=PART), [fact], SUBCOLLECTION.name)
    for fact in (Fact("angluin", False), Fact(DIMENSION, 3, relation=">="), Fact(DIMENSION, "inf")):
        yield example(fact, [replace(fact, view=PART)], SUBCOLLECTION.name, PART)
    for bound, value in ((5, 2), (2, 5)):
        fact = Fact(DIMENSION, bound, relation="<=" if value < bound else ">=")
        known, view = (WHOLE, PART) if value < bound else (PART, WHOLE)
        yield example(
            replace(fact, view=view), [Fact(DIMENSION, value, known)], SUBCOLLECTION.name, known
        )
    yield example(Fact("list_size", 1), [Fact("list_size", 1, relation="<=")], BOUNDS_MEET.name)
    yield example(Fact(DIMENSION, "inf"), [Fact(DIMENSION, "inf", relation=">=")], BOUNDS_MEET.name)


def test_a_premise_without_a_theorem_is_not_cited():
    with pytest.raises(Untranslatable, match="rests on angluin = true"):
        example(Fact("angluin", True, PART), [Fact("angluin", False)], SUBCOLLECTION.name)


@pytest.mark.needs_lean
def test_every_clause_and_schema_applies(run_lean):
    subjects = [Goal(FILE, (WHOLE, PART), {}, Fact("", 0, view)).subject for view in (WHOLE, PART)]
    definitions = [*subjects[0].families(), *(each.definition() for each in subjects)]
    examples = [*by_clauses(), *by_schemas()]
    assert len(examples) > 100
    assert run_lean("".join([*definitions, *examples])) == ""
