"""Balls about the revealed points: what they cover, and what is still novel."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product
from math import floor
from weakref import WeakKeyDictionary

from collections_lib.collection import Collection
from collections_lib.domains import Point, to_coordinates
from collections_lib.errors import InputError
from collections_lib.lengths import Length
from collections_lib.logic.regions import Region, coordinates
from collections_lib.logic.terms import constant, variables
from collections_lib.spaces import UNIT, Discrete, Normed, Sequences, Space, near_across
from proofs.game import Game, Moment
from verifier.kernel.theories.metric import Geometry
from verifier.languages.language import Language

_HASHED_AXES = 2
_LARGE_BALL = 2000  # points; a larger ball is subtracted as a formula
_FEW = 8  # points, which are looked at one by one even in a large ball

Cell = tuple[int, ...]


def geometry_of(collection: Collection) -> Geometry:
    if collection.space is not None and collection.scales is None:
        raise InputError(
            f"{collection.file}: a game in a metric space needs scales; "
            "add a line such as 'scales 1, 1/2', or use --scales"
        )
    return Geometry(collection)


class Balls:
    """B(centres, radius) of Definition 2.1, for a list of centres that grows."""

    def __init__(self, geometry: Geometry, radius: Length) -> None:
        self._geometry, self._space, self._radius = geometry, geometry.space, radius
        self._domain, self._side = geometry.collection.domain, floor(radius) + 1
        self._cells: dict[Cell, dict[Point, None]] = {}
        self._lengths: set[Length] = set()
        # The covered points that have been met, and each row of which a ball holds all.
        self._known = Language.of_points((), self._domain)
        self.count = 0

    @cached_property
    def _measuring(self) -> Space:
        """It has the same balls. In l2 it has rows, since 2^-n may have too many digits."""
        if isinstance(self._space, Sequences):
            return Sequences(self._geometry.rows(self._radius))
        return self._space

    def add(self, centre: Point) -> None:
        self.count += 1
        self._known |= {centre}
        if isinstance(self._space, Discrete):
            if self._radius >= UNIT:
                self._include(self._domain.region)
            return
        self._cells.setdefault(self._cell(centre), {})[centre] = None
        if isinstance(self._measuring, Sequences):
            length = self._measuring.place(centre)[0]
            for row in () if length in self._lengths else self._geometry.rows(self._radius):
                if near_across(length, row.length, self._radius):
                    self._include(row.points)
            self._lengths.add(length)

    def _include(self, points: Region) -> None:
        self._known |= Language(self._domain.cut(points), self._domain)

    def _cell(self, point: Point) -> Cell:
        if isinstance(self._measuring, Sequences):
            return self._measuring.place(point)[1]
        return tuple(x // self._side for x in to_coordinates(point)[:_HASHED_AXES])

    def _centre_near(self, point: Point) -> Point | None:
        cells: list[Cell] = []
        if isinstance(self._space, Normed):
            cells += product(*[(x - 1, x, x + 1) for x in self._cell(point)])
        elif isinstance(self._space, Sequences):
            with suppress(InputError):  # a point that has no place is in no ball and no language
                cells.append(self._cell(point))
        centres = (centre for cell in cells for centre in self._cells.get(cell, ()))
        return next((c for c in centres if self._measuring.near(c, point, self._radius)), None)

    def __contains__(self, point: Point) -> bool:
        return point in self._known or self._centre_near(point) is not None

    def first_outside(self, points: Language) -> Point | None:
        """This ends: beyond the rows that it holds whole, a ball is finite or `_is_large`."""
        while True:
            for tried, point in enumerate(points - self._known):
                if (centre := self._centre_near(point)) is None:
                    return point
                self._known |= {point}
                if tried >= _FEW and self._is_large:
                    self._include(ball_about(self._geometry, centre, self._radius))
                    break
            else:
                return None

    @property
    def _is_large(self) -> bool:
        if not isinstance(self._space, Normed):
            return any(row.stacked for row in self._geometry.rows(self._radius))
        return bool((2 * self._side) ** self._geometry.arity > _LARGE_BALL)

    def net(self, points: Language) -> Iterator[Point]:
        """Adds and yields each point that is not yet covered, in the canonical order."""
        while (point := self.first_outside(points)) is not None:
            self.add(point)
            yield point


def ball_about(geometry: Geometry, centre: Point, radius: Length) -> Region:
    names = coordinates(geometry.arity)
    middle = [constant(x) for x in to_coordinates(centre)]
    return Region(names, geometry.near(middle, variables(names), radius))


_spent: WeakKeyDictionary[Game, Balls] = WeakKeyDictionary()


def first_novel(moment: Moment, points: Language) -> Point | None:
    """The first of the points outside the generator's balls about the sample of that round."""
    game, balls = moment.game, _spent.get(moment.game)
    if balls is None or balls.count > moment.round:
        geometry = geometry_of(game.context.collection)
        balls = _spent[game] = Balls(geometry, geometry.scales.generator)
    for point in game.points[balls.count : moment.round]:
        balls.add(point)
    return balls.first_outside(points)


def row_starts(geometry: Geometry, points: Language) -> list[Point]:
    """In l2, a point from each row that the set meets. Their balls hold every row that any do."""
    domain, radius = points.domain, geometry.scales.generator
    rows = (Language(domain.cut(row.points), domain) for row in geometry.rows(radius))
    return [start for row in rows for start in (points & row).first(1)]


def size_of(point: Point) -> int:
    return len(point) if isinstance(point, str) else max(map(abs, to_coordinates(point)))
