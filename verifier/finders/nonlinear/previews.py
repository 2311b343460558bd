"""Evaluating a sentence on the first points of the first languages, to try a guess cheaply.

A *preview* is a set of which only those points are listed. What is said here is only likely.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from heapq import merge
from itertools import islice

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import order_key, tuples
from collections_lib.logic.formulas import (
    TRUE,
    And,
    Formula,
    Junction,
    Predicate,
    Quantified,
    any_of,
    conjuncts,
    disjuncts,
    has_quantifiers,
    subformulas,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import Binder, Count, has_binders, parts
from collections_lib.logic.terms import constant, constants, variables
from verifier.kernel.budget import spend
from verifier.kernel.smt.solver import Model
from verifier.languages.members import family_members
from verifier.solvers.memory import remembered
from verifier.solvers.nonlinear.candidates import Shape, edges, shapes
from verifier.solvers.nonlinear.solutions import seems_true
from verifier.solvers.tentative import tentatively

Coordinates = tuple[int, ...]

_POINTS = 16  # early ones, and as many late ones
_MANY = 3  # of the late points: enough to suggest infinitely many
_MEMBERS = {1: 24, 2: 90}  # by the number of parameters
_MOST_MEMBERS = 150
_MAX_TRIES = 300  # values of a set's generators
_POINT_COST = 200
_TEST_COST = 40


class Preview:
    def __init__(self, points: Region) -> None:
        self.region, self._found = points, list[Coordinates]()
        self.contains = cache(self._contains)

    def _contains(self, point: Coordinates) -> bool:
        values = Model(zip(self.region.names, point, strict=True))
        return point in self._found or _seems(self.region.formula, values)

    @cached_property
    def _rest(self) -> Iterator[Coordinates]:
        names, cases = self.region.names, disjuncts(self.region.formula)
        runs = (_generated(shape) for case in cases for shape in shapes(names, case))
        return (point for point in merge(*runs, key=order_key) if point not in self._found)

    def points(self, count: int = 2 * _POINTS) -> Iterator[Coordinates]:
        for index in range(count):
            if index == len(self._found):
                spend(_POINT_COST)
                self._found += islice(self._rest, 1)
            if index == len(self._found):
                return
            yield self._found[index]


@remembered
def preview(points: Region) -> Preview:
    return Preview(points)


def _generated(shape: Shape) -> Iterator[Coordinates]:
    """By small values of the generators. That is far quicker than finding each next point."""
    starts = {edge.const for edge in edges(shape) if len(shape.unknowns) == 1} | {0}
    offsets = islice(tuples(len(shape.unknowns)), _MAX_TRIES) if shape.unknowns else [()]
    near = (tuple(x + start for x in each) for each in offsets for start in sorted(starts))
    with suppress(OverflowError):
        for values in (Model(zip(shape.unknowns, each, strict=True)) for each in near):
            if _seems(shape.condition, values):
                yield tuple(x.value(values) for x in shape.point)


def _seems(formula: Formula, values: Model) -> bool:
    """Like `seems_true`. The members of a family share their quantifiers, so these are kept."""
    if isinstance(formula, Junction):
        join = all if isinstance(formula, And) else any
        return join(_seems(item, values) for item in _easiest_first(formula))
    if isinstance(formula, Quantified):
        return _seems_at(formula, tuple((name, values[name]) for name in sorted(formula.free)))
    return seems_true(formula, values)


@remembered
def _seems_at(formula: Formula, values: tuple[tuple[str, int], ...]) -> bool:
    return seems_true(formula, Model(values))


@lru_cache(maxsize=4096)
def _easiest_first(formula: Junction) -> list[Formula]:
    return sorted(formula.items, key=has_quantifiers)


@remembered
def small_members(family: Family) -> list[Member]:
    found: list[Member] = []
    limit = _MEMBERS.get(len(family.parameters), _MOST_MEMBERS)
    with tentatively(OverflowError):
        found.extend(islice(family_members(family), limit))
    return found


def at_time(member: Member, time: int) -> Member:
    return member.substitute({"t": constant(time)})


Sets = Mapping[str, Preview]


class Evaluation:
    """Languages range over the small members. A quantifier over samples is taken to be true."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._known: dict[object, bool] = {}

    @cached_property
    def _languages(self) -> list[Preview]:
        members = (m for family in self._collection.families for m in small_members(family))
        return [preview(member.region) for member in members]

    def holds(self, part: Formula, sets: Sets, values: Model) -> bool:
        if _is_arithmetic(part):
            return _seems(part, values)
        match part:
            case Predicate():
                point = tuple(x.value(values) for x in part.arguments)
                return sets[part.name].contains(point) == part.truth
            case Junction():
                join = all if isinstance(part, And) else any
                return join(self.holds(item, sets, values) for item in part.items)
        key = (part, *map(sets.get, _set_names(part)), *(values[name] for name in part.free))
        if key not in self._known:
            self._known[key] = self._quantified(part, sets, values)
        return self._known[key]

    def _quantified(self, part: Formula, sets: Sets, values: Model) -> bool:
        match part:
            case Binder(kind="forall", sort="language" | "integer") | Quantified(kind="forall"):
                return not self._quantified(_negated(part), sets, values)
            case Binder(sort="language"):
                return any(
                    self.holds(part.body, {**sets, part.name: language}, values)
                    for language in self._languages
                )
            case Binder(sort="integer"):
                return self._has(1, Region((part.name,), part.body), sets, values)
            case Count():
                return self._has(part.least, part.points, sets, values) == part.truth
            case Quantified(kind="exists"):
                return self._has(1, Region(part.names, part.body), sets, values)
            case Quantified():
                points = Region(part.names, part.body)
                many = self._has(_MANY, points, sets, values, _POINTS) or _is_sparse(
                    points, sets, values
                )
                return many == (part.kind == "infinite")
        return True

    def _has(self, count: int, points: Region, sets: Sets, values: Model, skip: int = 0) -> bool:
        for point in islice(self._superset(points, sets, values).points(), skip, None):
            spend(_TEST_COST)
            at = Model(values)
            at.update(zip(points.names, point, strict=True))
            count -= self.holds(points.formula, sets, at)
            if count <= 0:
                return True
        return False

    def _superset(self, points: Region, sets: Sets, values: Model) -> Preview:
        """A set that the formula puts the points in, or a language that it intersects."""
        for item in conjuncts(points.formula):
            if (name := _set_around(item, points.names)) is not None:
                return sets[name]
            if isinstance(item, Binder) and (item.kind, item.sort) == ("forall", "language"):
                ways = disjuncts(item.body)
                excused = any_of(w for w in ways if _set_around(w, points.names) != item.name)
                for language in self._languages if excused.free.isdisjoint(points.names) else ():
                    if not self.holds(excused, {**sets, item.name: language}, values):
                        return language
        return preview(Region(points.names, TRUE))


def _is_sparse(points: Region, sets: Sets, values: Model) -> bool:
    """Whether they seem to be infinitely many of the powers, say, that a language leaves out."""
    lacking = (
        sets[atom.name].region
        for atom in conjuncts(points.formula)
        if isinstance(atom, Predicate) and atom.kind == "member" and not atom.truth
    )
    inner = (part for each in lacking for part in subformulas(each.formula))
    if has_binders(points.formula) or not any(getattr(p, "kind", "") == "forall" for p in inner):
        return False
    fixed = points.substitute(constants({name: values[name] for name in points.free}))
    explicit = fixed.with_sets({name: sets[name].region for name in _set_names(points.formula)})
    return len(list(preview(explicit).points(_POINTS))) == _POINTS


@lru_cache(maxsize=4096)
def _set_names(formula: Formula) -> tuple[str, ...]:
    atoms = (part for part, _ in parts(formula) if isinstance(part, Predicate))
    return tuple(dict.fromkeys(atom.name for atom in atoms if atom.kind == "member"))


@lru_cache(maxsize=4096)
def _negated(formula: Formula) -> Formula:
    return ~formula


@lru_cache(maxsize=4096)
def _set_around(atom: Formula, names: tuple[str, ...]) -> str | None:
    """The set, if the atom says that the point with these coordinates lies in one."""
    if isinstance(atom, Predicate) and atom.kind == "member" and atom.truth:
        return atom.name if atom.arguments == variables(names) else None
    return None


@remembered
def _is_arithmetic(part: Formula) -> bool:
    counts = any(isinstance(each, Binder | Count) for each, _ in parts(part))
    return not counts and not _set_names(part)
