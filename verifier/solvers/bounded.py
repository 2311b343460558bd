"""Bounded languages as sets of exponents: cases for a formula, and one row for each word."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Junction,
    all_of,
    any_of,
    eq,
    exists,
    is_linear,
    lt,
    same,
)
from collections_lib.logic.terms import Term, Word, constants, variables
from verifier.kernel.budget import NotAutomatic
from verifier.kernel.theories.words import either_way
from verifier.kernel.theories.words.exponents import (
    confined,
    in_exponents,
    naturals,
    typical_shapes,
)
from verifier.kernel.theories.words.shapes import fewest, has_shape, instance, shapes_for
from verifier.solvers.linear.elimination import simplified
from verifier.solvers.linear.instantiation import Search
from verifier.solvers.linear.optimum import smallest

_UNBOUNDED = "this concatenation is neither read by an automaton nor made of a few repeated words"


class Rows(Struct, frozen=True):
    """The words of a shape, each at just one value of the `keys` that meets the condition."""

    word: Word
    keys: tuple[str, ...]
    condition: Formula


def as_arithmetic(formula: Formula, alphabet: str) -> Formula:
    if (found := in_exponents(formula, alphabet)) is None:
        raise NotAutomatic(_UNBOUNDED)
    return found


def is_automatic(formula: Formula, alphabet: str) -> bool:
    try:
        either_way(formula, alphabet)
    except NotAutomatic:
        return False
    return True


def by_shapes(formula: Formula, alphabet: str) -> Iterator[tuple[dict[str, Term], Formula]]:
    """Words with new exponents, and the formula at those. If it can be met, so can a case."""
    formula = confined(formula, alphabet)
    if not (words := sorted(formula.words())):
        yield {}, as_arithmetic(formula, alphabet)
        return
    options = ((name, shapes_for(name, formula, alphabet)) for name in words)
    name, shapes = next((each for each in options if each[1] is not None), (words[0], None))
    if shapes is None and (shapes := typical_shapes(formula, alphabet)) is None:
        raise NotAutomatic(_UNBOUNDED)
    for shape in shapes:
        word, counts = instance(shape, f"{name}_n", formula.free)
        inner = by_shapes(naturals(counts) & formula.substitute({name: word}), alphabet)
        yield from (({name: word} | values, case) for values, case in inner)


def least_values(formula: Formula, alphabet: str) -> Iterator[dict[str, Term]]:
    """For each case that can be met, values with small exponents."""
    for words, case in by_shapes(formula, alphabet):
        if not is_linear(case):
            raise NotAutomatic("the exponents are not linear")
        with Search(case) as search:
            if (model := search.model()) is not None:
                model = smallest(search, sorted(case.free), model)
        if model is not None:
            names = formula.free.union(*[each.free for each in words.values()]) - formula.words()
            yield with_words(constants({name: model[name] for name in names}), words)


def with_words(numbers: Mapping[str, Term], words: Mapping[str, Term]) -> dict[str, Term]:
    """The values of a case's integers, and of its words at those."""
    return {**numbers, **{name: word.substitute(numbers) for name, word in words.items()}}


def beyond_shapes(
    name: str,
    formula: Formula,
    alphabet: str,
    is_plain: Callable[[Formula], bool],
    given: Sequence[Formula] = (),
) -> tuple[list[Word], Formula]:
    """Shapes, and a formula of plain parts that agrees with this one on all other words."""
    if is_plain(formula):
        return [], formula
    for case, otherwise in ((formula, FALSE), (~formula, TRUE)):
        if (shapes := shapes_for(name, case, alphabet, given)) is not None:
            return shapes, otherwise
    if not isinstance(formula, Junction):
        raise NotAutomatic(_UNBOUNDED)
    parts = [beyond_shapes(name, each, alphabet, is_plain, given) for each in formula.items]
    return [shape for each, _ in parts for shape in each], formula.join(rest for _, rest in parts)


def rows_of(shapes: Sequence[Word], alphabet: str) -> list[Rows]:
    """A word belongs to the first shape that it has, with the least exponents that give it."""
    if (kept := fewest(shapes, alphabet)) is None:
        raise NotAutomatic("the language has too many shapes")
    found = []
    for index, shape in enumerate(kept):
        (word, keys), (other, rivals) = (instance(shape, stem, ()) for stem in ("key", "rival"))
        own, less = variables(keys), variables(rivals)
        is_less = any_of(same(less[:i], own[:i]) & lt(less[i], own[i]) for i in range(len(keys)))
        taken = has_shape(word, kept[:index]) | exists(
            rivals, naturals(rivals) & is_less & eq(word, other)
        )
        first = as_arithmetic(naturals(keys) & ~taken, alphabet)
        if (condition := simplified(first, naturals(keys))) != FALSE:
            found.append(Rows(word, keys, all_of([naturals(keys), condition])))
    return found
