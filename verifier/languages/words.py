"""Regular sets of words."""

from collections.abc import Iterator

from collections_lib.domains import Domain, Point
from collections_lib.logic.regions import Region
from verifier.kernel.theories.words import regular
from verifier.kernel.theories.words.relations import letter_columns
from verifier.languages.forwards import forwards


class Words:
    def __init__(self, points: Region, domain: Domain) -> None:
        self._alphabet = domain.alphabet
        self._words = forwards(points.formula, domain.alphabet)
        self._columns = letter_columns(self._words, domain.alphabet)

    def contains(self, point: Point) -> bool:
        state, rows, columns = 0, self._words.rows, self._columns
        for letter in str(point):
            state = rows[state][columns[letter]]
        return self._words.accepting[state]

    def is_empty(self) -> bool:
        return self._words.is_empty

    def is_finite(self) -> bool:
        return regular.size(self._words, self._alphabet) is not None

    def size(self) -> int:
        return regular.size(self._words, self._alphabet) or 0

    def points(self) -> Iterator[Point]:
        return regular.in_order(self._words, self._alphabet)
