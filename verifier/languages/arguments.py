"""The values of some integers and words that satisfy a formula, in the canonical order."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    exists,
    has_words,
    is_linear,
    within,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, names_of
from verifier.kernel.budget import Inconclusive
from verifier.languages.finite import terms_of_point
from verifier.languages.language import Language, uncut

_MAX_RADIUS = 2**16
_MAX_BARREN = 4  # radii in a row without values, where the condition could not rule them out

Arguments = tuple[Term, ...]


def solutions_in_order(
    unknowns: Sequence[Term], condition: Formula, domain: Domain
) -> Iterator[Arguments]:
    """By the largest length or absolute value, and then by each value in its own order."""
    if not unknowns:
        return iter([()] * is_true(condition, domain))
    is_word = unknowns[0].sort == "word"
    if (is_word and len(unknowns) == 1) or not (is_word or _mixes(unknowns, condition)):
        points = Region(names_of(unknowns), condition, unknowns[0].sort)
        return map(terms_of_point, uncut(points, domain))
    return _by_radius(unknowns, condition, domain)


def _mixes(unknowns: Sequence[Term], condition: Formula) -> bool:
    return has_words(condition) or any(each.sort == "word" for each in unknowns)


def _by_radius(unknowns: Sequence[Term], condition: Formula, domain: Domain) -> Iterator[Arguments]:
    def is_possible(bounds: Formula) -> bool:
        return _may_hold(exists(names_of(unknowns), condition & bounds), domain)

    def has_more(radius: int) -> bool:
        return is_possible(beyond & within(unknowns, radius))

    radius, barren = -1, 0
    while is_possible(beyond := ~within(unknowns, radius)):
        radius = least_radius(has_more, radius + 1)
        barren += 1
        for values in _in_ball(unknowns, condition & beyond, radius, domain):
            barren = 0
            yield values
        if barren > _MAX_BARREN:
            raise Inconclusive(f"no further arguments were found up to length {radius}")


def least_radius(serves: Callable[[int], bool], low: int = 0) -> int:
    """The least one from `low` on. Every radius past one that serves must serve too."""
    step = 0
    while not serves(high := low + step):
        if high > _MAX_RADIUS:
            raise Inconclusive(f"words of more than {_MAX_RADIUS:,} letters are not searched")
        low, step = high + 1, 2 * step + 1
    return low + bisect_left(range(low, high), True, key=serves)


def _in_ball(
    unknowns: Sequence[Term], condition: Formula, radius: int, domain: Domain
) -> Iterator[Arguments]:
    if not unknowns:
        yield from [()] * is_true(condition, domain)
        return
    first, *later = unknowns
    names, ball = names_of([first]), within([first], radius)
    extends = exists(names_of(later), condition & within(later, radius))
    values = uncut(Region(names, ball, first.sort), domain)
    if first.sort == "word" or not has_words(extends):
        # Where the condition cannot be solved for this value, each one in the ball is tried.
        with suppress(Inconclusive):
            fitting = uncut(Region(names, ball & extends, first.sort), domain)
            fitting.first(1)
            values = fitting
    for (value,) in map(terms_of_point, values):
        rest = condition.substitute({names[0]: value})
        yield from ((value, *each) for each in _in_ball(later, rest, radius, domain))


def _may_hold(sentence: Formula, domain: Domain) -> bool:
    try:
        return is_true(sentence, domain)
    except Inconclusive:
        return True


def is_true(sentence: Formula, domain: Domain | None = None) -> bool:
    """The sentence has no free variable. One about words needs their domain."""
    if sentence in (TRUE, FALSE):
        return sentence == TRUE
    if domain is not None and has_words(sentence):
        return "" in Language(Region(("x",), sentence, "word"), domain)
    if not is_linear(sentence):
        from verifier.solvers.nonlinear.prover import is_false  # only nonlinear files wait for it

        if is_false(~sentence):
            return True
    return 0 in Language(Region(("x",), sentence), Domain("Z"))
