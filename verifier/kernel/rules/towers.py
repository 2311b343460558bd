"""Rules for the list size, which is the height of the highest tower.

A decoy for a sample is one for its subsets, and there are finitely many families. So a tower can
be taken on one *path*, which fixes the family at each depth; then every stretch of that path
carries a tower too.
"""

from collections.abc import Container, Iterator
from itertools import pairwise

from msgspec import Struct

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import all_of, ge
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.terms import variable, variables
from verifier.kernel.definitions.closures import is_decoy
from verifier.kernel.definitions.witnesses import Radius, of_size, require_scope
from verifier.kernel.proof import Fact, Needs, Obligation, Rule, claims, require
from verifier.kernel.rules.counting import with_choice
from verifier.kernel.theorems.lists import families_at

Path = tuple[str, ...]
MAX_HEIGHT = 12


class Gap(Struct, frozen=True):
    """The path carries no tower, since it has no chain of decoys even for fixed samples.

    A language's sample is its points within the radius, taken of its integers and finite sets.
    """

    path: Path
    radius: Radius

    def obligation(self, collection: Collection) -> Obligation:
        members = [collection.family(name).generic(f"p{i}_") for i, name in enumerate(self.path)]
        facts = [member.admissible for member in members]
        for depth, (language, decoy) in enumerate(pairwise(members)):
            sample = language.region & self.radius.ball(
                collection.domain.arity, sort=collection.domain.sort
            )
            step = of_size(language) & is_decoy(decoy.region, language.region, sample, weak=False)
            facts.append(step.substitute({"size": variable(f"size{depth}")}))
        return Obligation(f"no chain of decoys runs through {', '.join(self.path)}", all_of(facts))


def open_paths(collection: Collection, height: int, gaps: Container[Path]) -> Iterator[Path]:
    """The paths of this length that might carry a tower. `gaps` may grow meanwhile."""
    levels = [[f.name for f in families_at(depth, collection)] for depth in range(height)]

    def below(above: Path) -> Iterator[Path]:
        for name in levels[len(above)]:
            path = (*above, name)
            if not any(stretch in gaps for stretch in stretches(path)):
                yield from [path] if len(path) == height else below(path)

    return below(()) if all(levels) else iter(())


def stretches(path: Path) -> list[Path]:
    """The runs of two or more families in the path, the shortest and deepest first."""
    sizes = range(2, len(path) + 1)
    return [path[end - size : end] for size in sizes for end in range(len(path), size - 1, -1)]


class NoTower(Rule, frozen=True):
    """Every path of `height` + 1 families has a gap, or has too few parameters for a tower."""

    height: int
    gaps: tuple[Gap, ...]

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("list_size", self.height, relation="<=")

    def needs(self, collection: Collection) -> Needs:
        require(collection.space is None, "the rule is for discrete collections")
        require(1 <= self.height <= MAX_HEIGHT, f"a tower has from 1 to {MAX_HEIGHT} languages")
        higher = open_paths(collection, self.height + 1, {gap.path for gap in self.gaps})
        require(next(higher, None) is None, "a path has no gap")
        yield from (gap.obligation(collection) for gap in self.gaps)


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
