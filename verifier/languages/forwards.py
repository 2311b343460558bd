"""The automaton of a set of words, even if its formula can be read only from the right."""

from functools import reduce
from operator import and_

from collections_lib.logic.formulas import Formula, Junction, Or
from verifier.kernel.budget import NotAutomatic
from verifier.kernel.theories.words import either_way
from verifier.kernel.theories.words.automata import Automaton, relation
from verifier.kernel.theories.words.relations import X, letter_columns, symbols_of


def forwards(formula: Formula, alphabet: str) -> Automaton:
    """Each part of a union or an intersection may be read from its own side."""
    try:
        words, is_backwards = either_way(formula, alphabet)
    except NotAutomatic:
        if not isinstance(formula, Junction):
            raise
        if isinstance(formula, Or):
            return ~forwards(~formula, alphabet)
        return reduce(and_, (forwards(item, alphabet) for item in formula.items))
    return reversed_words(words, alphabet) if is_backwards else words.on(*[X] * len(words.tracks))


def reversed_words(words: Automaton, alphabet: str) -> Automaton:
    """A state has those from which the word so far, read backwards, is accepted."""
    columns = letter_columns(words, alphabet)

    def step(states: frozenset[int], read: tuple[str, ...]) -> frozenset[int]:
        return frozenset(q for q, row in enumerate(words.rows) if row[columns[read[0]]] in states)

    start = frozenset(q for q, accepts in enumerate(words.accepting) if accepts)
    size = len(words.rows)
    return relation({X: symbols_of(X, alphabet)}, start, step, lambda s: 0 in s, lambda _: size)
