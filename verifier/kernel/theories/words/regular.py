"""Listing and counting what automata accept. Most here have one word's track, or none."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from math import inf

from msgspec import Struct

from verifier.kernel.theories.words.automata import Automaton, explored, path_counts
from verifier.kernel.theories.words.relations import letter_columns


def size(words: Automaton, alphabet: str) -> int | None:
    """The number of words; None if there are infinitely many."""
    found = path_counts(words, Counter(letter_columns(words, alphabet).values())).get(0, 0)
    return None if found == inf else int(found)


def in_order(words: Automaton, alphabet: str) -> Iterator[str]:
    """By length, then in the dictionary order. No other word is looked at."""
    letters = letter_columns(words, alphabet)
    sources = defaultdict[int, set[int]](set)
    for state, row in enumerate(words.rows):
        for column in letters.values():
            sources[row[column]].add(state)
    # The states that accept some word of each length. Those that only an end leads to are left out.
    reached, _ = explored(0, lambda state: [words.rows[state][c] for c in letters.values()])
    ending = [{state for state in reached if words.accepting[state]}]
    for length in count():
        if not ending[length]:
            return
        stack = [("", 0)] if 0 in ending[length] else []
        while stack:
            start, state = stack.pop()
            if len(start) == length:
                yield start
                continue
            onward = ((start + x, words.rows[state][c]) for x, c in reversed(letters.items()))
            stack += [each for each in onward if each[1] in ending[length - len(start) - 1]]
        ending.append(
            {each for state in ending[length] for each in sources[state]}.intersection(reached)
        )


class Cells(Struct, frozen=True):
    """The non-empty cells of a Venn diagram. Bit i of a signature is for the i-th set."""

    finite: dict[int, int]  # the number of words, by signature
    infinite: list[int]


def cells(automata: Sequence[Automaton], alphabet: str) -> Cells:
    """By counting the words that lead to each state of the product."""
    columns = [list(letter_columns(each, alphabet).values()) for each in automata]
    tables = [
        [[row[c] for c in own] for row in a.rows] for a, own in zip(automata, columns, strict=True)
    ]
    states, rows = explored(
        (0,) * len(automata),
        lambda state: zip(*map(list.__getitem__, tables, state), strict=True),
        lambda state: len(state) // 4,
    )
    words = _ways_in(rows)
    signatures = [
        sum(automata[i].accepting[part] << i for i, part in enumerate(state)) for state in states
    ]
    infinite = {signature for state, signature in enumerate(signatures) if state not in words}
    finite: Counter[int] = Counter()
    for state in words:
        if signatures[state] not in infinite:
            finite[signatures[state]] += words[state]
    return Cells(dict(sorted(finite.items())), sorted(infinite))


def is_dense(pairs: Automaton) -> bool:
    """Whether some n² inputs of length n or less are accepted, without the symbol that ends all.

    That is so if a state lies behind a cycle, and two of its symbols each lead to one.
    """
    symbols = pairs.columns.ravel()[1:].tolist()
    counts = path_counts(pairs, Counter(symbols))
    states, rows = explored(0, lambda state: [pairs.rows[state][column] for column in symbols])
    late = set(range(len(states))).difference(_ways_in(rows))
    return any(sum(counts.get(states[each]) == inf for each in rows[s]) > 1 for s in late)


def _ways_in(rows: Sequence[Sequence[int]]) -> dict[int, int]:
    """How many inputs lead to each state. One that this order never reaches lies behind a cycle."""
    waiting, ways = Counter(target for row in rows for target in row), Counter({0: 1})
    ready = [] if waiting[0] else [0]
    for state in ready:
        for target in rows[state]:
            ways[target] += ways[state]
            waiting[target] -= 1
            if not waiting[target]:
                ready.append(target)
    return {state: ways[state] for state in ready}
