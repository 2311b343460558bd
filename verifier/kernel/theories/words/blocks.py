"""The atoms of words that are rows of blocks, such as aⁿ b (ab)ᵐ, as arithmetic of their counts.

No count may be negative.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product

from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Predicate,
    all_of,
    any_of,
    eq,
    ge,
    gt,
    le,
    lt,
    predicate,
)
from collections_lib.logic.terms import ZERO, Repeat, Term
from verifier.kernel.budget import spend
from verifier.kernel.theories.words.relations import X, letter_columns
from verifier.kernel.theories.words.shapes import blocks_of
from verifier.kernel.theories.words.shared import compiler

Blocks = Sequence[Repeat]


def arithmetic(atom: Predicate, alphabet: str) -> Formula:
    """For an atom that is not negated."""
    if atom.kind == "regex":
        return _matches(blocks_of(atom.arguments[0]), atom.name, alphabet)
    one, other = map(blocks_of, atom.arguments)
    if atom.kind == "before":
        longer = size_of(other) - size_of(one)
        return gt(longer, 0) | (eq(longer, 0) & ~_compared("lex", other, one))
    return _compared(atom.kind, one, other)


def size_of(blocks: Blocks, letter: str | None = None) -> Term:
    """The number of letters, or of this one."""
    sizes = (len(b.letters) if letter is None else b.letters.count(letter) for b in blocks)
    return sum((each.times * size for each, size in zip(blocks, sizes, strict=True)), ZERO)


def _matches(blocks: Blocks, pattern: str, alphabet: str) -> Formula:
    """The state after so many copies of a block is periodic in their number, after a while."""
    words = compiler(alphabet).automaton(predicate("regex", pattern, [X]))
    column, states = letter_columns(words, alphabet), {0: TRUE}
    for block in blocks:
        ways, n = defaultdict[int, list[Formula]](list), block.times
        for state, reached in states.items():
            orbit: dict[int, int] = {}
            while state not in orbit:
                spend(len(block.letters))
                orbit[state] = len(orbit)
                state = reduce(lambda s, x: words.rows[s][column[x]], block.letters, state)
            start, period = orbit[state], len(orbit) - orbit[state]
            for target, i in orbit.items():
                when = eq(n, i) if i < start else ge(n, i) & eq((n - i) % period, 0)
                if when != FALSE:
                    ways[target].append(reached & when)
        states = {state: any_of(each) if len(ways) > 1 else TRUE for state, each in ways.items()}
    accepted = [each for state, each in states.items() if words.accepting[state]]
    return TRUE if len(accepted) == len(states) else any_of(accepted)


def _compared(kind: str, one: Blocks, other: Blocks) -> Formula:
    lower, higher = list[tuple[Formula, Term]](), list[tuple[Formula, Term]]()
    for first, second in ((one, other), (other, one)):
        for when, place, is_less in _clashes(first, second):
            (lower if is_less == (first is one) else higher).append((when, place))
    agree = ~any_of(when for when, _ in lower + higher)
    if kind == "same":
        # Equal lengths would do, but these equations often give the exponents outright.
        letters = sorted({letter for each in (*one, *other) for letter in each.letters})
        return all_of(eq(size_of(one, x), size_of(other, x)) for x in letters) & agree
    starts = le(size_of(one), size_of(other)) & agree
    if kind == "prefix":
        return starts
    return starts | any_of(
        when & ~any_of(also & lt(earlier, place) for also, earlier in higher)
        for when, place in lower
    )


def _clashes(one: Blocks, other: Blocks) -> Iterator[tuple[Formula, Term, bool]]:
    """Where a block of `one` starts inside one of `other`: the first place at which they differ,
    when that is so, and whether `one` has the earlier letter there.

    Words of periods p and q that agree on p + q letters agree for ever (Fine and Wilf).
    """
    for i, j in product(range(len(one)), range(len(other))):
        u, v = one[i].letters, other[j].letters
        start, end = size_of(one[:i]), size_of(one[: i + 1])
        offset, other_end = start - size_of(other[:j]), size_of(other[: j + 1])
        for phase in range(len(v)):
            spend(10)
            pairs = ((d, u[d % len(u)], v[(d + phase) % len(v)]) for d in range(len(u + v)))
            if (clash := next((each for each in pairs if each[1] != each[2]), None)) is not None:
                place = start + clash[0]
                when = ge(offset, 0) & eq(offset % len(v), phase)
                if (when := when & lt(place, end) & lt(place, other_end)) != FALSE:
                    yield when, place, clash[1] < clash[2]
