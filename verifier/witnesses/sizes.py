"""Showing that the t-th of some samples has at least t points."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from collections_lib.domains import Domain
from collections_lib.logic.formulas import TRUE, Formula, any_of, eq, exists, ge, lt, predicate
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import (
    Term,
    concatenation,
    constant,
    length,
    repeated,
    variable,
    variables,
)
from verifier.kernel.budget import Inconclusive
from verifier.kernel.rules.samples import distinct_points
from verifier.languages.language import Language
from verifier.solvers.nonlinear.candidates import edges, shapes, simplest_first
from verifier.solvers.nonlinear.solutions import largest_constant
from verifier.solvers.prove import prove
from verifier.solvers.sets import model_of

_GUESSES = 24
_COUNTED = 8
_MOST_COUNTED = 1000
_T, _INDEX = variables("ti")


class Numbered(Struct, frozen=True):
    """At i = 0..t-1, `point` is to give distinct points of the sample."""

    sample: Region
    point: tuple[Term, ...]

    @property
    def fails(self) -> Formula:
        outside = ge(_INDEX, 0) & lt(_INDEX, _T) & ~self.sample.contains(self.point)
        return outside | distinct_points(self.point, _T - 1).counterexample


def _guesses(sample: Region) -> Iterator[Numbered]:
    for shape in shapes(sample.names, sample.formula):
        ends = [constant(0), *edges(shape)]
        pool = list(dict.fromkeys(new for end in ends for new in (end + _INDEX, end, end - _INDEX)))
        for values in islice(simplest_first(pool, len(shape.unknowns)), _GUESSES):
            if any("i" in term.free for term in values):
                yield Numbered(sample, tuple(shape.at(values)))


def numbered_points(sample: Region) -> Numbered | None:
    return next((each for each in _guesses(sample) if isinstance(prove(each.fails), tuple)), None)


def too_few(sample: Region, domain: Domain) -> Formula:
    """False only if each sample has enough points. It need not be true if one has too few."""
    if sample.sort != "word":
        return TRUE if (numbered := numbered_points(sample)) is None else numbered.fails
    # In the tree of prefixes, k nodes at which words part have k + 1 words below them.
    start = variable("u", "word")

    def some_word(prefix: Term, *, has: bool = True) -> Formula:
        def fits(x: tuple[Term, ...]) -> Formula:
            said = predicate("prefix", "", [prefix, *x])
            return predicate("prefix", "", [start, *x]) & (said if has else ~said)

        return (sample & sample.like(start.free, fits)).inhabited()

    steps = [concatenation([start, repeated(letter)]) for letter in domain.alphabet]
    parts = any_of(some_word(each) & some_word(each, has=False) for each in steps)
    for first in range(_COUNTED):
        unparted = ~exists(start.free, eq(length(start), _INDEX + first) & parts)
        fails = (ge(_T, 1) & ~sample.inhabited()) | (ge(_INDEX, 0) & lt(_INDEX, _T - 1) & unparted)
        with suppress(Inconclusive):
            if model_of(fails, domain) is None:
                return fails
    return TRUE


def small_sample(domain: Domain, sample: Region) -> str | None:
    """A sample that has fewer than t points, in words."""
    beyond = min(2 * largest_constant(sample.formula) + _COUNTED, _MOST_COUNTED)
    for t in (*range(1, _COUNTED), beyond):
        points = Language(domain.cut(sample.substitute({"t": constant(t)})), domain)
        if len(points.first(t)) < t:
            return f"sample number {t} is {points.preview()}, which has fewer points than that"
    return None
