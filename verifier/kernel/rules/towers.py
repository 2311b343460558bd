"""Rules about towers: languages each of whose samples has a decoy that tops a lower tower.

The list size is the height of the highest tower whose decoys are proper subsets. The bound on mind
changes is one less than that of the highest whose decoys are any other languages.

A decoy for a sample is one for its subsets, and there are finitely many families. So a tower can
be taken on one *path*, which fixes the family at each depth; then every stretch of that path
carries a tower too.
"""

from collections.abc import Set
from functools import cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from collections_lib.collection import Collection, Member
from collections_lib.limits import MAX_COUNT
from collections_lib.logic.formulas import all_of, ge
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.terms import variable, variables
from verifier.kernel.definitions.closures import is_decoy
from verifier.kernel.definitions.witnesses import Radius, of_size, require_scope
from verifier.kernel.proof import Fact, Needs, Obligation, Rule, claims, require
from verifier.kernel.rules.counting import with_choice
from verifier.kernel.theorems.clauses import least_value
from verifier.kernel.theorems.lists import families_at

Path = tuple[str, ...]
Height = Literal["list_size", "mind_change_bound"]


def value_of(name: Height, height: int) -> int:
    """The property's value if the highest tower has so many languages."""
    return height - 1 + least_value(name)


class Gap(Struct, frozen=True):
    """The path carries no tower, since it has no chain of decoys even for fixed samples.

    A language's sample is its points within the radius, taken of its integers and finite sets.
    A single language that is a decoy for every sample has all the points.
    """

    path: Path
    radius: Radius

    def obligation(self, collection: Collection, name: Height) -> Obligation:
        members = [collection.family(each).generic(f"p{i}_") for i, each in enumerate(self.path)]
        facts = [member.admissible for member in members]
        for depth, (member, decoy) in enumerate(pairwise(members)):
            sample = language = member.region
            if decoy.arguments:
                sample &= self.radius.ball(collection.domain.arity, sort=collection.domain.sort)
            if name == "list_size":
                step = is_decoy(decoy.region, language, sample, weak=False)
            else:
                step = sample.inside(decoy.region) & ~decoy.region.equals(language)
            facts.append((of_size(member) & step).substitute({"size": variable(f"size{depth}")}))
        return Obligation(f"no chain of decoys runs through {', '.join(self.path)}", all_of(facts))


def open_path(collection: Collection, name: Height, height: int, gaps: Set[Path]) -> Path | None:
    """The first path of this length that might carry a tower."""
    levels = [
        families_at(depth, collection) if name == "list_size" else collection.families
        for depth in range(height)
    ]
    longest = max(map(len, gaps), default=0)

    @cache
    def onwards(recent: Path, depth: int) -> Path | None:
        """Only the `recent` families can be part of a gap further down."""
        if depth == height:
            return ()
        for family in levels[depth]:
            path = (*recent, family.name)
            if not any(path[start:] in gaps for start in range(len(recent))):
                rest = onwards(path[1:] if len(path) >= longest else path, depth + 1)
                if rest is not None:
                    return (family.name, *rest)
        return None

    return onwards((), 0) if all(levels) else None


class NoTower(Rule, frozen=True):
    """Every path of `height` + 1 families has a gap, or has too few parameters for a tower."""

    height: int
    gaps: tuple[Gap, ...]
    property: Height = "list_size"

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, value_of(self.property, self.height), relation="<=")

    def needs(self, collection: Collection) -> Needs:
        require(collection.space is None, "the rule is for discrete collections")
        require(1 <= self.height <= MAX_COUNT, f"a tower has from 1 to {MAX_COUNT} languages")
        paths = {gap.path for gap in self.gaps}
        higher = open_path(collection, self.property, self.height + 1, paths)
        require(higher is None, "a path has no gap")
        yield from (gap.obligation(collection, self.property) for gap in self.gaps)


class EndlessTower(Rule, frozen=True):
    """Whenever X is all but finitely much of the `pool`, `language` is in the collection, and
    taking a point beyond the radius of t out of X gives a decoy for its ball of radius t.

    X has such a point, and the decoy has the same form. By induction none meets any C(k).
    """

    pool: Region
    language: Member
    radius: Radius

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("list_size", "inf")

    def needs(self, collection: Collection) -> Needs:
        require(collection.space is None, "the rule is for discrete collections")
        require_scope((), self.pool)
        pool, t = self.pool, variable("t")
        chosen, point = (
            pool.unknown("X"),
            variables([f"h{i}" for i in range(pool.arity)], pool.sort),
        )
        language = with_choice(self.language, chosen)
        decoy = with_choice(self.language, chosen - listed(pool.arity, [point]))
        sample = language.region & collection.domain.region.ball(t)
        nearly_all = chosen.inside(pool) & ~(pool - chosen).infinite()
        far = ge(t, 0) & (chosen - self.radius.ball(pool.arity, t, pool.sort)).contains(point)
        shrinks = is_decoy(decoy.region, language.region, sample, weak=False)
        yield Obligation("the pool is infinite", ~pool.infinite())
        yield from claims(nearly_all, {"the language exists": language.admissible})
        yield from claims(nearly_all & far, {"a far point gives a decoy": shrinks})
