"""Shapes, such as a* b (ab)*, that hold every word which a formula allows a variable to be.

A shape is a word whose counts are all `ANY`; each stands for a natural number of its own.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, product

from collections_lib.logic.formulas import (
    Formula,
    Or,
    Predicate,
    Quantified,
    all_of,
    any_of,
    conjuncts,
    has_quantifiers,
    predicate,
    rename,
)
from collections_lib.logic.terms import (
    Repeat,
    Term,
    Word,
    concatenation,
    fresh,
    pieces_of,
    repeated,
    variable,
    word_of,
)
from verifier.kernel.budget import NotAutomatic, spend
from verifier.kernel.theories.words.automata import Automaton, explored
from verifier.kernel.theories.words.flattening import is_fixed
from verifier.kernel.theories.words.relations import X, letter_columns
from verifier.kernel.theories.words.shared import compiler

ANY = variable("#any")
Shapes = list[Word] | None  # None if none were found
_MAX_SHAPES = 200


def blocks_of(word: Term) -> list[Repeat]:
    return [each for each in pieces_of(word) if isinstance(each, Repeat)]


def shape_of(word: Term) -> Word:
    """Of a word that has no word variable as a piece."""
    return word_of(b if is_fixed(b) else Repeat(b.letters, ANY) for b in blocks_of(word))


def instance(shape: Word, stem: str, taken: Container[str]) -> tuple[Word, tuple[str, ...]]:
    """The shape's word at new exponents, and their names."""
    blocks = blocks_of(shape)
    names = fresh([stem for each in blocks if not is_fixed(each)], taken)
    counts = map(variable, names)
    return word_of(b if is_fixed(b) else Repeat(b.letters, next(counts)) for b in blocks), names


def pattern_of(shape: Word) -> str:
    def of(block: Repeat) -> str:
        text = re.escape(block.letters)
        return text if is_fixed(block) else f"({text})*" if block.letters[1:] else f"{text}*"

    return "".join(map(of, blocks_of(shape)))


def has_shape(word: Term, shapes: Iterable[Word]) -> Formula:
    return any_of(predicate("regex", pattern_of(each), [word]) for each in shapes)


def shapes_for(
    name: str,
    formula: Formula,
    alphabet: str,
    given: Sequence[Formula] = (),
    seen: Sequence[str] = (),
) -> Shapes:
    """Wherever the formula holds, and what is given, the variable has one of these shapes."""
    items = conjuncts(formula)
    spend(len(items))

    def of_word(word: Term, known: Sequence[Formula]) -> Shapes:
        options: list[list[Word]] = []
        for piece in pieces_of(word):
            if isinstance(piece, Repeat):
                options.append([shape_of(word_of([piece]))])
                continue
            is_new = piece not in (*seen, name)
            found = (
                shapes_for(piece, all_of(known), alphabet, (), (*seen, name)) if is_new else None
            )
            if found is None:
                return None
            options.append(found)
        return fewest(map(concatenation, product(*options)), alphabet)

    def by(item: Formula, known: Sequence[Formula]) -> Shapes:
        if isinstance(item, Or):
            each = [shapes_for(name, part, alphabet, known, seen) for part in item.items]
            return None if None in each else fewest((s for e in each for s in e or ()), alphabet)
        if isinstance(item, Quantified) and item.kind == "exists":
            inner = item.avoiding(all_of(known).free.union([name], seen))
            return shapes_for(name, inner.body, alphabet, known, seen)
        if isinstance(item, Predicate) and item.kind == "regex" and item.arguments[0].parts:
            return regular_shapes(rename(item, [name], X.free), alphabet)
        if isinstance(item, Predicate) and item.truth and item.kind in ("same", "prefix"):
            sides = [item.arguments, item.arguments[::-1]]
            for start, whole in sides[: 2 if item.kind == "same" else 1]:
                if pieces_of(start)[:1] == (name,) and (found := of_word(whole, known)):
                    is_whole = item.kind == "same" and len(pieces_of(start)) == 1
                    return found if is_whole else fewest(_prefixes(found), alphabet)
        return None

    own = all_of(each for each in items if each.free == {name} and not has_quantifiers(each))
    options = [regular_shapes(rename(own, [name], X.free), alphabet)]
    for item in (each for each in items if name in each.free):
        options.append(by(item, [*given, *(each for each in items if each is not item)]))
    return min((each for each in options if each is not None), key=_cost, default=None)


def _cost(shapes: Sequence[Word]) -> int:
    return sum(1 + len(each.pieces) for each in shapes)


def _prefixes(shapes: Iterable[Word]) -> Iterator[Word]:
    for shape in shapes:
        yield shape
        for index, block in enumerate(blocks := blocks_of(shape)):
            start = word_of(blocks[: index + (not is_fixed(block))])
            for size in range(len(block.letters)):
                yield concatenation([start, repeated(block.letters[:size])])


def fewest(shapes: Iterable[Word], alphabet: str) -> Shapes:
    """Without each shape that lies inside another. None if there are too many."""
    if len(listed := list(islice(shapes, _MAX_SHAPES + 1))) > _MAX_SHAPES:
        return None
    kept = list(dict.fromkeys(listed))
    for shape in kept[::-1]:
        if any(each.free and each != shape and _is_inside(shape, each, alphabet) for each in kept):
            kept.remove(shape)
    return kept


def _is_inside(shape: Word, other: Word, alphabet: str) -> bool:
    return compiler(alphabet).automaton(has_shape(X, [shape]) & ~has_shape(X, [other])).is_empty


def regular_shapes(formula: Formula, alphabet: str) -> Shapes:
    """For a formula in X alone."""
    with suppress(NotAutomatic):
        return fewest(_paths(compiler(alphabet).automaton(formula), alphabet), alphabet)
    return None


def _paths(words: Automaton, alphabet: str) -> Iterator[Word]:
    """A run goes round a cycle, leaves it part of the way through, and never comes back.

    Raises `NotAutomatic` at a state with two ways back to itself: no shapes hold all its words.
    """
    columns = letter_columns(words, alphabet)

    @cache
    def reached(start: int) -> set[int]:
        return set(explored(start, lambda s: [words.rows[s][c] for c in columns.values()])[0])

    stack = [(repeated(""), 0)]
    while stack:
        shape, entry = stack.pop()
        if not any(words.accepting[each] for each in reached(entry)):
            continue
        state, loop, ends, exits = entry, "", [], []
        while True:
            steps = {letter: words.rows[state][column] for letter, column in columns.items()}
            back = [letter for letter, target in steps.items() if entry in reached(target)]
            ends += [loop] if words.accepting[state] else []
            exits += [(loop + x, target) for x, target in steps.items() if x not in back]
            if len(back) > 1:
                raise NotAutomatic("the regular set is not bounded")
            loop += "".join(back)
            if not back or (state := steps[back[0]]) == entry:
                break
        shape = _with_loop(shape, loop)
        yield from (concatenation([shape, repeated(end)]) for end in ends)
        stack += [(concatenation([shape, repeated(way)]), target) for way, target in exits]


def _with_loop(shape: Word, loop: str) -> Word:
    """The loop takes in a copy of itself that stands before it, so a* b b* becomes a* b*."""
    blocks = blocks_of(shape)
    last = blocks.pop().letters if blocks and is_fixed(blocks[-1]) else ""
    while loop and last.endswith(loop):
        last = last.removesuffix(loop)
    return concatenation([word_of(blocks), repeated(last), repeated(loop, ANY)])
