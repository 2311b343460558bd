"""Words. A formula is decided on automata if one can read all its values in step, from the left or
from the right. An integer is then the length of a word.

NumPy takes longer to load than most checks, so the automata are imported on demand.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    Formula,
    Junction,
    Quantified,
    all_of,
    conjuncts,
    exists,
    ge,
    has_words,
    truth,
)
from collections_lib.logic.regions import Region, set_atoms
from collections_lib.logic.terms import variable
from verifier.kernel.budget import NotAutomatic
from verifier.kernel.theories.sets.elimination import without_sets
from verifier.kernel.theories.words.shared import compiler as compiler

if TYPE_CHECKING:
    from verifier.kernel.theories.words.automata import Automaton


def without_words(formula: Formula, domain: Domain) -> Formula:
    """A formula about integers that is satisfiable if this one is; exactly then, but for sets."""
    if domain.sort != "word" or not has_words(formula):
        return formula
    if (atoms := set_atoms(formula)) and not any(each.is_about_words for each in atoms):
        from verifier.kernel.theories.words.exponents import in_exponents

        # Sets of exponents, as in { aⁿbⁿ for n in A }, are keyed by a point only after this.
        closed = exists(sorted(formula.words()), formula)
        formula = formula if (found := in_exponents(closed, domain.alphabet)) is None else found
    plain = without_sets(formula)
    return _settled(exists(sorted(plain.free), plain), domain.alphabet)


def either_way(formula: Formula, alphabet: str) -> tuple[Automaton, bool]:
    """The formula's automaton, and whether it reads the words backwards."""
    from verifier.kernel.theories.words.flattening import mirrored

    try:
        return compiler(alphabet).automaton(formula), False
    except NotAutomatic as error:
        try:
            return compiler(alphabet).automaton(mirrored(formula, alphabet)), True
        except NotAutomatic:
            raise error from None


def grows(words: Region, t: str, domain: Domain) -> bool:
    """Whether the set has any number of words for some t ≥ 0. It has no other variable.

    If some n² pairs of a t and a word have a length of n or less, one t has some n words.
    """
    from verifier.kernel.theories.words.regular import is_dense
    from verifier.kernel.theories.words.relations import spelled_once

    pairs, _ = either_way(words.formula & ge(variable(t), 0), domain.alphabet)
    return is_dense(pairs & spelled_once([variable(t), *words.point], domain.alphabet))


def _settled(sentence: Formula, alphabet: str) -> Formula:
    """With a truth value, or arithmetic, for each part about words. It has no free variable."""
    from verifier.kernel.theories.words.flattening import connected

    if not has_words(sentence):
        return sentence
    if isinstance(sentence, Junction):
        return sentence.join(_settled(item, alphabet) for item in sentence.items)
    if isinstance(sentence, Quantified) and sentence.kind == "exists":
        names, items = sentence.names, conjuncts(sentence.body)
        first = connected(items, items[0].free, names)
        if len(first) < len(items):
            parts = (first, [each for each in items if each not in first])
            return all_of(_settled(exists(names, all_of(each)), alphabet) for each in parts)
    try:
        return truth(not either_way(sentence, alphabet)[0].is_empty)
    except NotAutomatic:
        from verifier.kernel.theories.words.exponents import in_exponents

        if (found := in_exponents(sentence, alphabet)) is None:
            raise
        return found
