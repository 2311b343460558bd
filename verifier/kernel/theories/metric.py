"""Balls and covers as formulas.

Each space is a few *rows*. A ball holds all of a row, or a bounded number of its points: R^k
and the discrete metric are one row, and in l2 a row has the points c·e_k for one c, or for the
lengths c that the radius cannot tell apart. If these are infinitely many, the row may be `loose`.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import floor

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import from_coordinates
from collections_lib.lengths import NO_LENGTH, Length
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Predicate,
    all_of,
    any_of,
    disjuncts,
    exists,
    le,
    map_atoms,
    same,
    truth,
    within,
)
from collections_lib.logic.regions import Region, listed, region, union
from collections_lib.logic.terms import ZERO, Term, fresh, renaming, variables
from collections_lib.rows import rows_at
from collections_lib.spaces import (
    UNIT,
    Discrete,
    Norm,
    Normed,
    Row,
    Scales,
    Sequences,
    near_across,
    near_along,
)
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import Fact, Rejected, require_integers

_MAX_BOXES = 400
_SMALL = Scales(Length.of(Fraction(1, 4)), Length.of(Fraction(1, 4)))


class Geometry:
    """A collection's space at its two scales.

    A collection without a space has the discrete metric, at scales below 1 (Proposition D.1).
    """

    def __init__(self, collection: Collection) -> None:
        if collection.space is not None and collection.scales is None:
            raise Rejected(
                "no scales are given; add a line such as 'scales 1, 1/2', or use --scales"
            )
        self.collection, self.space = collection, collection.space or Discrete()
        self.scales = collection.scales if collection.space and collection.scales else _SMALL
        self.arity = collection.domain.arity
        self.internal = self.space.centres == "internal"
        # Two points can share one of the adversary's balls only if they are this close.
        self.span = self.scales.adversary * (1 if self.internal else 2)

    @property
    def is_proper(self) -> bool:
        """Whether, at both scales, a ball holds a bounded number of the domain's points."""
        small = isinstance(self.space, Discrete) and self.scales.larger < UNIT
        return small or isinstance(self.space, Normed)

    @property
    def playable(self) -> Fact:
        """Generation is defined only where no language can be exhausted."""
        return Fact("infinite_languages" if self.collection.space is None else "uus", True)

    def share_a_ball(self, x: Sequence[int], y: Sequence[int]) -> bool:
        return self.space.near(from_coordinates(x), from_coordinates(y), self.span)

    def rows(self, radius: Length) -> tuple[Row, ...]:
        """Those of l2."""
        rows = rows_at(self.space.parts, radius) if isinstance(self.space, Sequences) else ()
        if rows is None:
            raise Inconclusive(f"at the scale {radius} the lengths do not fall into a few rows")
        return rows

    def near(self, x: Sequence[Term], y: Sequence[Term], radius: Length) -> Formula:
        space = self.space
        if isinstance(space, Discrete):
            return truth(radius >= UNIT) | same(x, y)
        if isinstance(space, Normed):
            return _short([a - b for a, b in zip(x, y, strict=True)], radius.square, space.norm)
        cases, rows = [], self.rows(radius)
        for one in rows:
            others = [row for row in rows if near_along(one.length, row.length, radius)]
            across = [row for row in others if near_across(one.length, row.length, radius)]
            cases.append(one.points.contains(x) & any_of(row.points.contains(y) for row in across))
            cases += [
                one.points.contains(x)
                & row.points.contains(y)
                & same(one.axis_at(x), row.axis_at(y))
                for row in others
                if row not in across and len(row.axis) == len(one.axis)
            ]
        return any_of(cases)

    def around(self, points: Region, radius: Length) -> Region:
        """B(points, radius) of Definition 2.1."""

        def contains(x: tuple[Term, ...]) -> Formula:
            names = fresh(["c"] * self.arity, points.free.union(*[each.free for each in x]))
            centre = variables(names)
            # Case by case, the equations remove most of the quantifiers.
            cases = disjuncts(self.near(centre, x, radius))
            return any_of(exists(names, case & points.contains(centre)) for case in cases)

        return region(self.arity, points.free, contains)

    def swallowed(self, centres: Region | None, radius: Length) -> Iterator[tuple[Region, Formula]]:
        """Each row, and whether one ball holds it all. None lets the centre lie anywhere."""
        if not isinstance(self.space, Sequences):
            whole = truth(isinstance(self.space, Discrete) and radius >= UNIT)
            yield self.collection.domain.region, whole & (centres.inhabited() if centres else TRUE)
            return
        for row in (rows := self.rows(radius)):
            if centres is None:  # a ball smaller than c meets finitely many axes at c
                yield row.points, truth(row.length <= radius)
            else:
                close = [r for r in rows if near_across(r.length, row.length, radius)]
                yield row.points, any_of((centres & r.points).inhabited() for r in close)

    def uncovered(self, points: Region, radius: Length, centres: Region | None) -> Formula:
        """No finitely many balls cover the points. Each point must itself be a possible centre."""
        # A row that any of its own points covers needs no further thought.
        small = [
            row.points for row in self.rows(radius) if near_across(row.length, row.length, radius)
        ]
        return any_of(
            ~whole & self.endless(points & row, radius, row)
            for row, whole in self.swallowed(centres, radius)
            if row not in small
        )

    def endless(self, points: Region, radius: Length, row: Region | None = None) -> Formula:
        """The points, which lie in the row if one is given, are infinitely many even if those of
        a stacked row count once for each axis. If no ball holds their rows they have no finite
        cover; so, balls being weakly compact, their finite subsets need ever more balls.
        """
        cases = []
        for each in self.rows(radius):
            if each.stacked and row in (None, each.points):
                names = fresh(["c"] * self.arity + ["k"] * len(each.axis), points.free)
                x, axis = variables(names[: self.arity]), names[self.arity :]
                there = (points & each.points).contains(x) & same(each.axis_at(x), variables(axis))
                cases.append(Region(axis, exists(names[: self.arity], there)).infinite())
                points -= each.points
        return any_of([points.infinite(), *cases])

    def loose(self, radius: Length) -> Region:
        """The rows of which a ball may hold ever more points, and yet not all: on one axis, or
        with lengths that approach the radius.
        """
        rows = [row.points for row in self.rows(radius) if row.stacked or row.limit == radius]
        return union([listed(self.arity, []), *rows])

    def unbounded(self, points: Region, radius: Length) -> Formula:
        """N(radius; points) is infinite, with the file's centres."""
        return self.uncovered(points, radius, points if self.internal else None)

    def lasting(self, points: Region, seen: Region) -> Formula:
        """However finitely many points of `seen` are revealed, one of these points is novel."""
        return self.uncovered(points, self.scales.generator, seen)

    def held(self, centres: Region | None, radius: Length) -> Region:
        """The rows that one ball holds."""
        rows = list(self.swallowed(centres, radius))
        taken = centres.free if centres else frozenset()
        return region(
            self.arity, taken, lambda x: any_of(row.contains(x) & whole for row, whole in rows)
        )

    def useful(self, seen: Region) -> Region:
        """Nothing else is novel, once a point of each row that `seen` meets is revealed."""
        return self.collection.domain.region - self.held(seen, self.scales.generator)

    @property
    def counted(self) -> Region:
        """The rows that count: the subsets of a sample have a bounded covering number at the
        adversary's scale exactly when it has boundedly many points in these rows; in loose
        ones it may have more. For each subset of the other rows that number is 1.
        """
        radius = self.scales.adversary
        if not isinstance(self.space, Sequences):
            light = isinstance(self.space, Discrete) and radius >= UNIT
            return listed(self.arity, []) if light else self.collection.domain.region
        rows = [
            row.points
            for row in self.rows(radius)
            if not near_across(row.length, row.length if self.internal else NO_LENGTH, radius)
        ]
        return union([listed(self.arity, []), *rows])

    def crowded(self, language: Member, radius: Length) -> Formula:
        """Two points of the language are within the radius."""
        x, y = (variables(f"{stem}{i}" for i in range(self.arity)) for stem in "uv")
        close = self.near(x, y, radius) & ~same(x, y)
        if close == FALSE:
            return FALSE
        return language.admissible & close & all_of(map(language.region.contains, (x, y)))

    def exposed(self, others: Region) -> Region:
        """The points that the adversary cannot cover by revealing these."""
        return self.collection.domain.region - self.around(others, self.scales.adversary)

    def indispensable(self, allowed: Region, needed: Region) -> Region:
        """The points without which the allowed ones do not cover the needed ones."""

        def contains(x: tuple[Term, ...]) -> Formula:
            return (needed & self.exposed(allowed - listed(self.arity, [x]))).inhabited()

        return region(self.arity, allowed.free | needed.free, contains)


def envelope(family: Family, *, bare: bool = False) -> Region:
    """Contains each member at the integers `p_...`; if `bare`, each whose finite sets are empty.

    Formulas are in negation normal form, so weakening their memberships only adds points.
    """
    ranges = {p.name: p for p in family.parameters}

    def weakened(atom: Formula) -> Formula:
        if not isinstance(atom, Predicate) or atom.kind != "member":
            return atom
        parameter = ranges[atom.name]
        assert parameter.within is not None
        if not atom.truth or (bare and parameter.size == "finite"):
            return truth(not atom.truth)
        return map_atoms(parameter.within.contains(atom.arguments), weakened, integers)

    integers = frozenset(p.name for p in family.parameters if p.within is None)
    points = family.region.like(
        integers,
        lambda x: map_atoms(family.guard & family.region.contains(x), weakened, integers),
    )
    return points.substitute(renaming(integers, [f"p_{name}" for name in integers]))


def certain(family: Family) -> Region:
    """Lies in each member at the integers `p_...`, whatever its sets are."""

    def strengthened(atom: Formula) -> Formula:
        return FALSE if isinstance(atom, Predicate) and atom.kind == "member" else atom

    points = family.generic("p_").region
    return points.where(map_atoms(points.formula, strengthened))


def all_points(collection: Collection) -> Region:
    """Contains every language."""
    envelopes = [envelope(family) for family in collection.families]
    return collection.domain.region.like(
        frozenset(),
        lambda x: any_of(exists(sorted(each.free), each.contains(x)) for each in envelopes),
    )


def integer_geometry(collection: Collection) -> Geometry:
    require_integers(collection, metric=True)
    return Geometry(collection)


def _short(vector: Sequence[Term], square: Fraction, norm: Norm) -> Formula:
    """The integer vector's length is at most the root of `square`."""
    side = floor(Length(square))
    if norm == "max" or len(vector) == 1:
        return within(vector, side)
    if norm == "l1":
        signs = product((1, -1), repeat=len(vector))
        return all_of(le(sum(map(Term.__mul__, vector, each), ZERO), side) for each in signs)
    if (side + 1) ** (len(vector) - 1) > _MAX_BOXES:
        raise Inconclusive("a Euclidean ball of this radius has too many sides")
    first, *rest = vector
    return any_of(within([first], a) & _short(rest, square - a * a, norm) for a in range(side + 1))
