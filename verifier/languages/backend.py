"""What a language needs from the theory in which its formula is written."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from collections_lib.domains import Domain, Point
from collections_lib.logic.formulas import is_linear
from collections_lib.logic.regions import Region
from verifier.kernel.budget import NotAutomatic
from verifier.languages.line import MAX_PERIOD, Line
from verifier.languages.linear import LinearPoints
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import period
from verifier.solvers.tentative import tentatively

_WORD_EFFORT = 3_000


class Backend(Protocol):
    """Questions about one set without parameters, already cut to its domain.

    Every answer is exact. Where there is none, a method raises `Inconclusive`.
    """

    def contains(self, point: Point) -> bool: ...

    def is_empty(self) -> bool: ...

    def is_finite(self) -> bool: ...

    def size(self) -> int:
        """Only for a finite set."""

    def points(self) -> Iterator[Point]:
        """In the canonical order."""


def backend_for(points: Region, domain: Domain) -> Backend:
    """Words and nonlinear sets are imported on demand: that takes longer than most checks."""
    if domain.base == "strings":
        return _words(points, domain)
    if not is_linear(points.formula):
        from verifier.languages.nonlinear import NonlinearPoints

        return NonlinearPoints(points, domain)
    if points.arity == 1:
        formula, (name,) = eliminate(points.formula), points.names
        if (step := period([formula], name)) <= MAX_PERIOD:
            return Line(formula, name, step)
    return LinearPoints(points, domain)


def has_word(points: Region, word: str, domain: Domain) -> bool | None:
    """By trying the word's factors; None if that takes long."""
    from verifier.kernel.theories.words.equations import as_equations
    from verifier.solvers.patterns.evaluation import Evaluator

    with tentatively(effort=_WORD_EFFORT):
        evaluator = Evaluator(domain, hasty=True)
        return evaluator.holds(as_equations(points.formula), {points.names[0]: word})
    return None


def _words(points: Region, domain: Domain) -> Backend:
    from verifier.languages.words import Words

    with suppress(NotAutomatic):
        return Words(points, domain)
    from verifier.languages.bounded import BoundedWords

    with suppress(NotAutomatic):
        return BoundedWords(points, domain)
    from verifier.languages.patterns import Patterns

    return Patterns(points, domain)
