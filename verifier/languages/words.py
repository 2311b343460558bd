"""Regular sets of words."""

from collections.abc import Iterator

from collections_lib.domains import Domain, Point
from collections_lib.logic.regions import Region
from verifier.kernel.theories.words import regular
from verifier.languages.forwards import forwards
from verifier.solvers.words import recognizer


class Words:
    def __init__(self, points: Region, domain: Domain) -> None:
        self._alphabet = domain.alphabet
        self._words = forwards(points.formula, domain.alphabet)
        self._accepts = recognizer(self._words, domain.alphabet)

    def contains(self, point: Point) -> bool:
        return self._accepts(str(point))

    def is_empty(self) -> bool:
        return self._words.is_empty

    def is_finite(self) -> bool:
        return regular.size(self._words, self._alphabet) is not None

    def size(self) -> int:
        return regular.size(self._words, self._alphabet) or 0

    def points(self) -> Iterator[Point]:
        return regular.in_order(self._words, self._alphabet)
