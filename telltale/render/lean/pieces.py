"""Lean proofs that one view of a file has the languages of another, where one is in pieces."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from collections_lib.collection import Family, Member
from telltale.render.lean.choices import BridgeWithSets
from telltale.render.lean.contexts import Context
from telltale.render.lean.crossings import Crossing, conjunction, disjunction, dropped
from telltale.render.lean.goals import Goal
from telltale.render.lean.statements import Language, Points, Reading, equivalent
from telltale.render.lean.subjects import Subject
from verifier.kernel.proof import View


def pieces_inside(pieces: Subject, whole: Subject) -> str:
    """A piece's member is its family's, at the piece's own arguments and the fixed ones."""

    def original(own: Family) -> Mapping[str, Member]:
        piece = next(each for each in pieces.view.pieces if each.name == own.name)
        family = whole.collection.family(piece.family)
        numbers, sets = piece.values(family)
        return {family.name: family.at([*(family.generic().named | numbers | sets).values()])}

    return _included(pieces, whole, original)


def by_same_languages(goal: Goal, source: View) -> str:
    whole, pieces = goal.subject, goal.subject_of(goal.fact.view.then(source))

    def options(family: Family) -> Mapping[str, Member]:
        names = (each.name for each in source.pieces if each.family == family.name)
        return {name: pieces.collection.family(name).generic() for name in names}

    return (
        f"same_languages (D := {pieces.name}) (fun {whole.name} => {whole.statement(goal.fact)})"
        f" {goal.cite(goal.fact, pieces.view)}\n"
        f"  {_included(whole, pieces, options)}\n  {pieces_inside(pieces, whole)}"
    )


def _included(
    part: Subject, whole: Subject, options: Callable[[Family], Mapping[str, Member]]
) -> str:
    """Each member equals one of its options, which are in its parameters, by their families."""

    def prove(context: Context, family: Family, reading: Reading, _: str) -> str:
        language = reading.language(family.generic("p_")).points
        own = Reading(
            context.bridge,
            {name.removeprefix("p_"): each for name, each in reading.numbers.items()},
            {name.removeprefix("p_"): each for name, each in reading.sets.items()},
        )
        found = {name: own.language(each, whole) for name, each in options(family).items()}

        def is_member(forwards: bool) -> Crossing:
            families = (found.get(each.name) for each in whole.collection.families)
            return disjunction(*(_equal(language, each) for each in families))

        return context.prove(is_member)

    return Context(BridgeWithSets(part, None)).for_members(prove)


def _equal(language: Points, option: Language | None) -> Crossing:
    """Backwards: the language is in the option's family."""
    if option is None:
        return dropped(False)
    same = language.every(lambda x: equivalent(language(x), option.points(x)))(False)
    same = same.by("language_eq_iff", False)
    return option.chosen(conjunction(option.admissible(False), same)) if option.arguments else same
