"""Rules by which an uncountable collection is generatable (Metric, Theorems A.2 and A.3).

A set that belongs to a family is in the names of `generic`: its parameters, with `p_` before them.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from collections_lib.collection import Collection, Family
from collections_lib.logic.formulas import any_of
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, variables
from verifier.kernel.definitions.witnesses import SIZE, Radius, of_size, require_scope
from verifier.kernel.proof import (
    Fact,
    Needs,
    Obligation,
    Rule,
    View,
    require,
    require_integers,
)

Thresholds = Literal["non_uniformly_generatable", "non_uniform_with_noise"]


def far_point(arity: int) -> tuple[Term, ...]:
    return variables(f"u{index + 1}" if arity > 1 else "u" for index in range(arity))


def in_domain(
    points: Region, collection: Collection, names: Iterable[str] = (), sets: Iterable[str] = ()
) -> Region:
    """The set's points in the domain. It may depend on these variables and sets, and no others."""
    require_scope(names, points, sets=sets)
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
    names = language.free.union(SIZE.free, *[x.free for x in point])
    core = in_domain(core, collection, names, language.unknown_sets)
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

    Under noise the core may not depend on u. A large sample has two far points of the member, and a
    language that misses only one point of the sample has one of them.
    """

    cores: dict[str, Region]
    radius: Radius
    property: Thresholds = "non_uniformly_generatable"

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, True)

    def needs(self, collection: Collection) -> Needs:
        require_integers(collection)
        yield Fact("infinite_languages", True)
        for family in collection.families:
            if family.name in self.cores:
                if self.property == "non_uniform_with_noise":
                    own, core = family.generic("p_"), self.cores[family.name]
                    require_scope(own.free | SIZE.free, core, sets=own.unknown_sets)
                yield from core_claims(collection, family, self.cores[family.name], self.radius)
            else:
                yield Fact("countable", True, View((family.name,)))
