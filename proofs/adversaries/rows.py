"""Decoys for Lemma C.3 that are guessed from a family's shape: a row for each choice of its
integers, together with what has been revealed. The pool is where its one set parameter lies.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from collections_lib.collection import Family
from collections_lib.domains import Domain, Point, to_coordinates
from collections_lib.logic.regions import Region
from proofs.adversaries.diagonals import region_of
from proofs.balls import Balls, geometry_of
from proofs.context import Context
from proofs.game import Game, Unfinished
from proofs.trace import MAX_ROUNDS
from verifier.constructions import pool_of
from verifier.kernel.budget import Inconclusive
from verifier.languages.language import Language
from verifier.languages.members import language_of

_TESTED_POINTS = 4


def _rows(family: Family) -> Iterator[Point]:
    names = tuple(p.name for p in family.parameters if p.within is None)
    return iter(Language(Region(names, family.guard), Domain("Z", len(names))))


def _language(family: Family, domain: Domain, row: Point, seen: Iterable[Point] = ()) -> Language:
    integers, chosen = iter(to_coordinates(row)), region_of(domain.arity, seen)
    arguments = [next(integers) if p.within is None else chosen for p in family.parameters]
    return language_of(family.at(arguments), domain)


def guessed_family(context: Context) -> Family | None:
    """One in whose first two rows points of the pool cover the first few points."""
    geometry, domain = geometry_of(context.collection), context.domain

    def is_hidden(row: Language, pool: Language) -> bool:
        first, balls = row.first(2 * _TESTED_POINTS), Balls(geometry, geometry.scales.adversary)
        for point in filter(pool.__contains__, first):
            balls.add(point)
        return sum(point in balls for point in first[:_TESTED_POINTS]) == _TESTED_POINTS

    for family in context.collection.families:
        if (pool := pool_of(family, domain)) is not None:
            rows = (_language(family, domain, row) for row in islice(_rows(family), 2))
            if sum(is_hidden(row, pool) for row in rows) == 2:
                return family
    return None


class GuessedRows:
    """The first row is the limit, and each phase takes the next one as its decoy."""

    def __init__(self, game: Game, name: str) -> None:
        self._game, self._family = game, game.context.collection.family(name)
        pool = pool_of(self._family, game.context.domain)
        game.require(pool is not None, "the family has integers and one arbitrary set")
        assert pool is not None
        self.pool, self._rows = pool, _rows(self._family)
        self._first = self._next_row()
        self._base = self._visible(self._first)

    def _next_row(self) -> Point:
        if (row := next(self._rows, None)) is None:
            raise Unfinished("the rows are too few")
        return row

    def _language(self, row: Point, seen: Iterable[Point] = ()) -> Language:
        return _language(self._family, self._game.context.domain, row, seen)

    def _visible(self, row: Point) -> Iterator[Point]:
        """With powers, testing a row's points is far easier than solving for those in the pool."""
        points = islice(self._language(row), MAX_ROUNDS)
        with suppress(Inconclusive):
            yield from (x for x in points if x in self.pool and x not in self._game.sample)

    def open(self, withheld: list[Point]) -> tuple[Language, Iterator[Point]]:
        game, row = self._game, self._next_row()
        for point in islice(self._base, 1):
            game.reveal(point)
        return self._language(row, game.sample), chain(self._visible(row), game.points[-1:])

    def limit(self, withheld: list[Point]) -> Language:
        return self._language(self._first, self._game.sample)
