"""A set of words as a reader would write it: a short list, or a regex read off its automaton."""

from contextlib import suppress
from itertools import islice, product
from math import prod

from collections_lib.domains import Domain
from collections_lib.logic.formulas import predicate
from collections_lib.logic.regions import Region
from collections_lib.regex import (
    Alternation,
    Concatenation,
    Letters,
    Regex,
    Repetition,
    reversal,
    to_pattern,
)
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.theories.words.automata import Automaton
from verifier.kernel.theories.words.regular import in_order
from verifier.kernel.theories.words.relations import letter_columns
from verifier.languages.finite import listing
from verifier.languages.forwards import forwards, reversed_words

_MAX_LISTED = 8
_MAX_STATES = 60
_MAX_PATTERN = 400
_REVERSING_EFFORT = 100_000
_EMPTY_WORD = Concatenation(())

Edges = dict[tuple[int, int], Regex]


def plain_words(points: Region, domain: Domain) -> Region:
    """The same set. It stays as it is unless a short form is found."""
    alphabet, whole = domain.alphabet, domain.region
    with suppress(Inconclusive):
        words = forwards(points.formula, alphabet)
        if len(first := list(islice(in_order(words, alphabet), _MAX_LISTED + 1))) <= _MAX_LISTED:
            return listing(first, domain)
        if len(first := list(islice(in_order(~words, alphabet), _MAX_LISTED + 1))) <= _MAX_LISTED:
            return whole - listing(first, domain)
        regexes = [_regex(words, alphabet)]
        with suppress(Inconclusive), effort_limit(_REVERSING_EFFORT):
            backwards = _regex(reversed_words(words, alphabet), alphabet)
            regexes.append(backwards and reversal(backwards))
        if patterns := [to_pattern(each, alphabet) for each in regexes if each is not None]:
            return whole.where(predicate("regex", min(patterns, key=len), whole.point))
    return points


def _regex(words: Automaton, alphabet: str) -> Regex | None:
    """By eliminating the states one by one, first those that the fewest paths run through."""
    if len(words.rows) > _MAX_STATES:
        return None
    start, end = -1, -2
    edges: Edges = {(start, 0): _EMPTY_WORD}
    for state, row in enumerate(words.rows):
        for letter, column in letter_columns(words, alphabet).items():
            _add(edges, (state, row[column]), Letters(letter))
        if words.accepting[state]:
            edges[state, end] = _EMPTY_WORD

    def ends(state: int) -> tuple[list[int], list[int]]:
        others = [pair for pair in edges if pair != (state, state)]
        return [a for a, b in others if b == state], [b for a, b in others if a == state]

    left = list(range(len(words.rows)))
    while left:
        left.remove(state := min(left, key=lambda each: prod(map(len, ends(each)))))
        loop = [Repetition(edges[state, state], 0, None)] if (state, state) in edges else []
        for a, b in product(*ends(state)):
            _add(edges, (a, b), _row(edges[a, state], *loop, edges[state, b]))
        edges = {pair: regex for pair, regex in edges.items() if state not in pair}
        if any(len(to_pattern(each, alphabet)) > _MAX_PATTERN for each in edges.values()):
            return None
    return edges[start, end]


def _row(*regexes: Regex) -> Regex:
    parts = [p for r in regexes for p in (r.parts if isinstance(r, Concatenation) else [r])]
    return parts[0] if len(parts) == 1 else Concatenation(tuple(parts))


def _add(edges: Edges, pair: tuple[int, int], new: Regex) -> None:
    match edges.get(pair), new:
        case None, _:
            edges[pair] = new
        case Letters(old), Letters(letters):
            edges[pair] = Letters(old + letters)
        case (Concatenation(()), other) | (other, Concatenation(())) if other is not None:
            edges[pair] = Repetition(other, 0, 1)
        case _:
            edges[pair] = Alternation((edges[pair], new))
