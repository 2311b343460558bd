"""Rules for the core condition.

It holds when every language L has a finite T ⊆ L such that the languages M with T ⊆ M ⊆ L
have an infinite intersection, the core of L.
"""

from collections.abc import Iterator

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.formulas import TRUE, ge
from collections_lib.lim.fragments import Fragments
from collections_lib.properties import Value
from collections_lib.regions import Region, ball
from collections_lib.terms import variable
from verifier.kernel.definitions import between, closure
from verifier.kernel.proof import Obligation, Rule, require, require_integers
from verifier.kernel.rules.angluin import Part


class Core(Struct, frozen=True, forbid_unknown_fields=True):
    """`points` is a set in the family's parameters. If the sample has a radius, it may call
    their largest absolute value by the name in `size`.
    """

    sample: Part
    points: str
    size: str = "size"


class Cores(Rule, frozen=True):
    cores: dict[str, Core]

    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "core_condition", True

    def needs(self, collection: Collection) -> Iterator[Obligation]:
        require_integers(collection)
        for family in collection.families:
            require(family.name in self.cores, f"{family.name} has no core")
            given, language = self.cores[family.name], family.generic("p_")
            constraint, sample = given.sample.of(collection, language)
            sized = {} if constraint == TRUE else {given.size: variable("size")}
            fragments = Fragments.of(collection).given(sized)
            core = fragments.inside(language).region(given.points) & language.region
            context = language.admissible & constraint
            yield given.sample.finite(collection, family)
            yield Obligation(f"the core of {family.name} is infinite", context & ~core.infinite())
            for rival in collection.families:
                other = rival.generic("q_")
                inside = other.admissible & between(sample, other.region, language.region)
                name = f"each {rival.name} inside {family.name} contains its core"
                yield Obligation(name, context & inside & ~core.inside(other.region))


def core_of(collection: Collection, language: Region, sample: Region) -> Region:
    """The intersection of the languages between the sample and the language."""
    taken = language.free | sample.free
    return closure(collection, lambda other: between(sample, other, language), taken)


class NoCore(Rule, frozen=True):
    """Every ball of `target` has a finite core, and so has every finite set inside that ball."""

    target: str

    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "core_condition", False

    def needs(self, collection: Collection) -> Iterator[Obligation]:
        require_integers(collection, sets=False)
        target = Fragments.of(collection).member(self.target, collection)
        sample = target.region & ball(collection.domain.arity, variable("t"))
        core = core_of(collection, target.region, sample)
        yield Obligation("the target is in the collection", ~target.admissible)
        yield Obligation("each core is finite", ge(variable("t"), 0) & core.infinite())
