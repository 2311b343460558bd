"""Rules by which an uncountable collection is generatable (Metric, Theorems A.2 and A.3).

A set that belongs to a family is in the names of `generic`: its parameters, with `p_` before them.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from collections_lib.collection import Collection, Family
from collections_lib.logic.formulas import Formula, any_of
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, variables
from verifier.kernel.definitions.closures import between, falls_short
from verifier.kernel.definitions.witnesses import SIZE, Radius, of_size, require_scope, unknowns
from verifier.kernel.proof import (
    Fact,
    Needs,
    Obligation,
    Rule,
    View,
    claims,
    require,
    require_integers,
)

# A generator keeps these if it is followed from some round on.
Switchable = Literal["generatable", "infinite_coverage", "stable_infinite_coverage"]


def far_point(arity: int) -> tuple[Term, ...]:
    return variables(f"u{index + 1}" if arity > 1 else "u" for index in range(arity))


def in_domain(points: Region, collection: Collection, names: Iterable[str] = ()) -> Region:
    """The set's points in the domain. It may depend on the names, and on nothing else."""
    require_scope(names, points)
    require(points.arity == collection.domain.arity, "a set has the wrong arity")
    return collection.domain.cut(points)


def without_core(family: Family, cores: Sequence[Region]) -> Obligation:
    language = family.generic("p_")
    has_one = any_of(core.inside(language.region) for core in cores)
    return Obligation(f"each {family.name} contains a core", language.admissible & ~has_one)


class FiniteUnion(Rule, frozen=True):
    """Each of the `families` has eventually unbounded closure, and every other language contains
    one of the infinite `cores`. The languages that contain one core are such a class too.

    For each class the generator keeps the first infinite closure that the sample has in it. If the
    class has the target, that happens, and the closure lies in the target. Each kept set is listed,
    and the output is the one of which the sample has the longest start. That length grows for ever
    if the set lies in the target, and otherwise stops. So in the end the output lies in the target.
    """

    families: tuple[str, ...]
    cores: tuple[Region, ...]

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("finite_union", True)

    def needs(self, collection: Collection) -> Needs:
        require_integers(collection)
        cores = [in_domain(core, collection) for core in self.cores]
        yield from (Obligation("a core is infinite", ~core.infinite()) for core in cores)
        for family in collection.families:
            if family.name in self.families:
                yield Fact("eventually_unbounded_closure", True, View((family.name,)))
            else:
                yield without_core(family, cores)


def core_claims(
    collection: Collection, family: Family, core: Region, radius: Radius
) -> Iterator[Obligation]:
    """What `IncreasingUnion` asks of a core."""
    language, point, near = family.generic("p_"), far_point(core.arity), radius.ball(core.arity)
    core = in_domain(
        core, collection, unknowns(language).union(SIZE.free, *[x.free for x in point])
    )
    given = language.admissible & of_size(language) & (language.region - near).contains(point)
    yield Obligation(f"the core of {family.name} is infinite", given & ~core.infinite())
    for rival in collection.families:
        other = rival.generic("q_")
        meets = other.admissible & of_size(other) & other.region.contains(point)
        lacks = (core - near - other.region).inhabited()
        name = f"each {rival.name} that meets {family.name} far out has the core"
        yield Obligation(name, given & meets & lacks)


class IncreasingUnion(Rule, frozen=True):
    """Each family outside `cores` is countable. For each `size`, each other member of at most
    that size and each of its far points u have an infinite core. The core's far points lie in
    every language of at most that size that contains u. Far means beyond the size's radius.

    Let H(n) have the members of size at most n, but only the first n of the countable families.
    Take a sample with a far point. If it lies in a member with a core, every consistent language
    of H(n) contains the core's far points. Otherwise its closure is one of finitely many sets. So
    H(n) has a finite dimension, and Theorem A.2 applies.
    """

    cores: dict[str, Region]
    radius: Radius

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("non_uniformly_generatable", True)

    def needs(self, collection: Collection) -> Needs:
        require_integers(collection)
        yield Fact("infinite_languages", True)
        for family in collection.families:
            if family.name in self.cores:
                yield from core_claims(collection, family, self.cores[family.name], self.radius)
            else:
                yield Fact("countable", True, View((family.name,)))


class Markers(Rule, frozen=True):
    """The languages of the `marked` families, and no others, contain all of the finite set
    `all_of` and a point of `one_of`.

    An enumeration shows this after finitely many rounds, or never. So a generator can follow the
    one for the other families until the sample is marked, and then the one for these.
    """

    property: Switchable
    marked: tuple[str, ...]
    all_of: Region
    one_of: Region

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, True)

    def shown_by(self, points: Region) -> Formula:
        return self.all_of.inside(points) & (self.one_of & points).inhabited()

    def sides(self, collection: Collection) -> tuple[View, View]:
        """The marked families, and the others."""
        names = [family.name for family in collection.families]
        marked = tuple(name for name in names if name in self.marked)
        require(0 < len(marked) < len(names), "the markers must split the families")
        return View(marked), View(tuple(name for name in names if name not in marked))

    def needs(self, collection: Collection) -> Needs:
        require_integers(collection)
        needed, _ = (in_domain(each, collection) for each in (self.all_of, self.one_of))
        yield Obligation("there are finitely many markers", needed.infinite())
        for family in collection.families:
            language = family.generic("p_")
            shown = self.shown_by(language.region)
            right = shown if family.name in self.marked else ~shown
            yield from claims(language.admissible, {f"{family.name} is on its side": right})
        yield from (Fact(self.property, True, side) for side in self.sides(collection))


class Enclosure(Struct, frozen=True):
    """Two sets in a family's integers and `size`. They cannot mention its sets."""

    outer: Region
    core: Region


def fitting(family: Family, radius: Radius, outer: Region, points: Region) -> Formula:
    """The points lie in `outer`, and include the start of the member `p_...` of size `size`."""
    language = family.generic("p_")
    start = language.region & radius.ball(outer.arity)
    return language.admissible & of_size(language) & between(start, points, outer)


class Enclosures(Rule, frozen=True):
    """Each member lies in its outer set. Every language that fits it, by lying in that set and
    containing the member's points within the radius, has all but finitely much of its infinite
    core; for stable coverage, all of it.

    A guess is a family, its integers and a size, so only finitely many have a given size. The
    generator takes a guess of least size that fits the sample, and keeps it until the sample
    leaves its outer set. The target's own guess fits from some round on, so the generator settles,
    on a guess that fits the target. It outputs the core: all of it if it is to be stable, and
    otherwise its part beyond the sample, which in the end leaves out what the target lacks.
    """

    property: Switchable
    radius: Radius
    enclosures: dict[str, Enclosure]

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, True)

    def needs(self, collection: Collection) -> Needs:
        require_integers(collection)
        for family in collection.families:
            require(family.name in self.enclosures, f"{family.name} has no enclosure")
            yield from self.needs_of(collection, family)

    def needs_of(self, collection: Collection, family: Family) -> Iterator[Obligation]:
        language, given = family.generic("p_"), self.enclosures[family.name]
        names, weak = [*language.variables, *SIZE.free], self.property != "stable_infinite_coverage"
        outer, core = (in_domain(each, collection, names) for each in (given.outer, given.core))
        yield from claims(
            language.admissible & of_size(language),
            {
                f"{family.name} lies in its outer set": language.region.inside(outer),
                f"the core of {family.name} is infinite": core.infinite(),
            },
        )
        for rival in collection.families:
            other = rival.generic("q_")
            name = f"each {rival.name} that fits {family.name} has its core"
            yield from claims(
                other.admissible & fitting(family, self.radius, outer, other.region),
                {name: ~falls_short(other.region, core, weak=weak)},
            )
