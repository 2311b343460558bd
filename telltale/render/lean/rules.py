"""For each of the kernel's rules and schemas, the Lean proof of a step that uses it.

A function gives a term of the type that `Subject.statement` says, or raises `Untranslatable`. The
terms apply lemmas of the library, and no tactic in them searches, so they are certain to check.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from collections_lib.logic.sentences import Supremum
from collections_lib.values import magnitude
from telltale.render.lean.arithmetic.tableau import NoRefutation
from telltale.render.lean.bridge import Bridge
from telltale.render.lean.clauses import clause_name, hereditary_name, number
from telltale.render.lean.contexts import Context
from telltale.render.lean.cores import by_finite_union, by_increasing_union, by_ranked_witnesses
from telltale.render.lean.crossings import Frame, negation
from telltale.render.lean.diagonals import by_dodge, by_injects, by_lure
from telltale.render.lean.goals import Goal, contradiction, weakened
from telltale.render.lean.names import by_names
from telltale.render.lean.pieces import by_same_languages, pieces_inside
from telltale.render.lean.sentences import opened
from telltale.render.lean.shapes import shaped
from telltale.render.lean.sizes import by_large_samples, by_moves, no_larger_sample
from telltale.render.lean.subjects import Subject, injection
from telltale.render.lean.translation import Untranslatable
from verifier.finders.dimension import linear_bounds
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.codec import read_rule
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.proof import WHOLE, Fact, Rule, Step, View
from verifier.kernel.rules.cells import Cells
from verifier.kernel.rules.counting import Injects, Names
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.rules.diagonals import Dodge, Lure
from verifier.kernel.rules.moves import Moves
from verifier.kernel.rules.ranks import RankedWitnesses
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.rules.unions import FiniteUnion, IncreasingUnion
from verifier.kernel.smt.solver import restart
from verifier.kernel.theorems import SCHEMAS as KERNEL_SCHEMAS
from verifier.kernel.theorems import clauses_for
from verifier.kernel.theorems.clauses import BOUNDS_MEET, Claim, greatest_value, least_value
from verifier.kernel.theorems.subcollections import SAME_LANGUAGES, SUBCOLLECTION
from verifier.verdict import Undecided

_EFFORT = 60_000_000
_UNAIDED_EFFORT = 6_000_000
_MAX_LENGTH = 600_000  # Lean needs time and memory in proportion


def prove(goal: Goal, step: Step) -> str:
    """Raises `Untranslatable`, or `Inconclusive` at a limit."""
    restart()
    rule = read_rule(step.by, goal.subject.collection)
    try:
        try:
            if (gap := why_unsupported(rule)) is not None:
                raise Untranslatable(gap)
            with effort_limit(_EFFORT):
                proof = RULES[type(rule)](goal, rule)
        except Untranslatable as refusal:
            proof = _unaided(goal, rule, refusal)
    except (NoRefutation, RecursionError):
        raise Untranslatable("no proof was found for Lean's checker") from None
    if len(proof) > _MAX_LENGTH:
        raise Untranslatable(f"its proof is longer than the limit of {_MAX_LENGTH:,} characters")
    return proof


def why_unsupported(rule: Rule) -> str | None:
    if type(rule) not in RULES:
        return f"the rule {type(rule).__name__} is not proved in Lean"
    if not isinstance(rule, ByTheorem) or rule.theorem in SCHEMAS:
        return None
    clause = clauses_for(rule.fact.property, "discrete").get(rule.theorem)
    if rule.theorem in KERNEL_SCHEMAS or clause is None or clause_name(clause) is None:
        return f"the theorem '{rule.theorem}' is not proved in Lean"
    return None


def _unaided(goal: Goal, rule: Rule, refusal: Untranslatable) -> str:
    """Where the kernel's way is closed, a general one may be open."""
    with suppress(Untranslatable, NoRefutation, Inconclusive, Undecided):
        if isinstance(goal.fact.value, bool) and not isinstance(rule, ByDefinition):
            with effort_limit(_UNAIDED_EFFORT):
                return _by_sentence(goal, None)
        if isinstance(rule, Cells) and goal.fact.property == "closure_dimension":
            with effort_limit(_EFFORT):
                return _by_general_search(goal)
    raise refusal


def _by_general_search(goal: Goal) -> str:
    """The dimension, as it would be found if the collection had few families."""
    collection, bounds = goal.subject.collection, {}
    for rule in () if collection.features else linear_bounds(collection, goal.fact.property):
        bound = replace(rule.conclusion(collection), view=goal.fact.view)
        proof = RULES[type(rule)](replace(goal, fact=bound), rule)
        bounds[bound] = f"(show {goal.subject.statement(bound)} from\n  {proof})"
    known = replace(goal, theorems=bounds)
    return bounds_meet(known, WHOLE) if goal.fact.relation == "=" else known.cite(goal.fact)


def by_definition(goal: Goal, rule: ByDefinition) -> str:
    if rule.relation == "<=":
        return no_larger_sample(goal, rule.witness)
    return _by_sentence(goal, rule.witness)


def _by_sentence(goal: Goal, witness: Witness | None) -> str:
    sentence, value = goal.subject.sentence(goal.fact.property), goal.fact.value
    assert not isinstance(sentence, Supremum)

    def refuted(bridge: Bridge, generosity: int) -> str:
        if value and goal.has_sets:
            return opened(Context(bridge, generosity), shaped(sentence), Frame())
        crossed = bridge.formula(sentence, Frame(), not value)
        absurd = contradiction(bridge, (), negation(crossed) if value else crossed, "h", generosity)
        return f"{'Classical.byContradiction ' if value else ''}fun h => {absurd}"

    return goal.with_witness(witness, sentence, refuted)


def by_theorem(goal: Goal, rule: ByTheorem) -> str:
    if rule.theorem in SCHEMAS:
        return SCHEMAS[rule.theorem](goal, rule.source)
    clause = clauses_for(rule.fact.property, "discrete")[rule.theorem]
    premises = (
        _premise(goal, claim, next(filter(claim.follows_from, rule.premises)))
        for claim in clause.premises
    )
    proof = f"({clause_name(clause)}\n    {' '.join([goal.subject.name, *premises])})"
    if not clause.conclusion.holds:
        proof = f"(Number.succ_le {_least(goal.fact.property)} {proof})"
    assert clause.conclusion.fact is not None
    return weakened(proof, clause.conclusion.fact, goal.fact)


def _premise(goal: Goal, claim: Claim, known: Fact) -> str:
    if claim.holds or isinstance(claim.value, bool):
        return goal.cite(known)
    is_less = magnitude(known.value) < magnitude(claim.value)
    bound = replace(known, relation="<=" if is_less else ">=")
    lemma = f"Number.ne_of_{'lt' if is_less else 'gt'} (m := {number(known.value)})"
    return f"({lemma} {goal.cite(bound)} (by decide))"


def _least(name: str) -> str:
    return "one_le_listSize" if name == "list_size" else "(Number.zero_le _)"


def bounds_meet(goal: Goal, source: View) -> str:
    fact = goal.fact
    is_least, is_greatest = (
        fact.value == end(fact.property) for end in (least_value, greatest_value)
    )
    upper = "(Number.le_inf _)" if is_greatest else goal.cite(replace(fact, relation="<="))
    lower = _least(fact.property) if is_least else goal.cite(replace(fact, relation=">="))
    return f"Number.le_antisymm {upper} {lower}"


def by_subcollection(goal: Goal, source: View) -> str:
    fact, lemma = goal.fact, hereditary_name(goal.fact.property)
    if lemma is None:
        raise Untranslatable(f"Lean has no proof that {fact.property} passes to a subcollection")
    is_upwards = source != WHOLE
    other = fact.view.then(source) if is_upwards else fact.view.with_every_family
    known = goal.cite(fact, other)
    part, whole = map(goal.subject_of, (other, fact.view) if is_upwards else (fact.view, other))
    passed = f"({lemma} (C := {part.name}) (D := {whole.name}) {_inclusion(part, whole)})"
    if isinstance(fact.value, bool):
        return f"mt {passed} {known}" if is_upwards else f"{passed} {known}"
    if fact.relation == "=":
        lower = weakened(known, fact, replace(fact, relation=">="))
        return f"Number.le_antisymm (Number.le_inf _) (Number.le_trans {lower} {passed})"
    return (
        f"Number.le_trans {known} {passed}" if is_upwards else f"Number.le_trans {passed} {known}"
    )


def _inclusion(part: Subject, whole: Subject) -> str:
    if part.view.pieces != whole.view.pieces:
        return pieces_inside(part, whole)
    names = [family.name for family in whole.collection.families]
    *others, cases = (
        f"fun h => {injection(names.index(f.name), len(names), 'h')}"
        for f in part.collection.families
    )
    for each in reversed(others):
        cases = f"Or.rec ({each}) ({cases})"
    return f"fun _ => {cases}"


RULES: dict[type[Rule], Callable[[Goal, Any], str]] = {
    ByDefinition: by_definition,
    ByTheorem: by_theorem,
    Dodge: by_dodge,
    FiniteUnion: by_finite_union,
    IncreasingUnion: by_increasing_union,
    Injects: by_injects,
    LargeSamples: by_large_samples,
    Lure: by_lure,
    Moves: by_moves,
    Names: by_names,
    RankedWitnesses: by_ranked_witnesses,
}
SCHEMAS: dict[str, Callable[[Goal, View], str]] = {
    BOUNDS_MEET.name: bounds_meet,
    SAME_LANGUAGES.name: by_same_languages,
    SUBCOLLECTION.name: by_subcollection,
}
