"""Anchors: single points that give away a part of the target which no sample exhausts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Literal

from msgspec import Struct

from collections_lib.collection import Collection, Family
from collections_lib.logic.formulas import TRUE, all_of, any_of, ge, gt, le
from collections_lib.logic.regions import Region, listed, union
from collections_lib.logic.terms import ZERO, variable, variables
from collections_lib.spaces import Normed
from verifier.kernel.definitions.witnesses import SIZE, of_size
from verifier.kernel.proof import Fact, Needs, Obligation, Rule, claims, require
from verifier.kernel.rules.samples import Vector
from verifier.kernel.rules.unions import in_domain
from verifier.kernel.theorems.transfers import Game
from verifier.kernel.theories.metric import (
    Geometry,
    all_points,
    certain,
    envelope,
    integer_geometry,
)


def anchor_names(arity: int) -> tuple[str, ...]:
    return tuple("abc"[:arity]) if arity <= 3 else tuple(f"a{i + 1}" for i in range(arity))


class Anchors(Struct, frozen=True):
    """A language that has one of the `points` contains its `core`, which no sample exhausts.

    So no sample with an anchor is dead. `core` is in the anchor's coordinates, `anchor_names`.
    """

    points: Region
    core: Region


def anchor_points(collection: Collection, anchors: Sequence[Anchors]) -> Region:
    points = [in_domain(each.points, collection) for each in anchors]
    return union([listed(collection.domain.arity, []), *points])


def lasting_cores(
    collection: Collection, anchors: Sequence[Anchors], sizes: Iterable[str] = ()
) -> Iterator[Obligation]:
    geometry, names = integer_geometry(collection), anchor_names(collection.domain.arity)
    for (number, each), family in product(enumerate(anchors, 1), collection.families):
        core, language = in_domain(each.core, collection, (*names, *sizes)), family.generic("p_")
        both = anchor_points(collection, [each]) & language.region
        lasts = geometry.lasting(core, language.region)
        small = TRUE if core.free.isdisjoint(SIZE.free) else of_size(language)
        yield from claims(
            language.admissible & small & both.contains(variables(names)),
            {
                f"{family.name} contains core {number}": core.inside(language.region),
                f"no sample of {family.name} exhausts core {number}": lasts,
            },
        )


def forced(geometry: Geometry, family: Family, anchors: Region) -> Region:
    """Points that are in every cover without an anchor, of a member at the integers `p_...`."""
    return geometry.indispensable(envelope(family) - anchors, certain(family))


class Others(Struct, frozen=True):
    """Every point but the listed `points` is an anchor, so these hold each dead sample.

    They need no more than `size` balls: so many ambient `centres`, in R^k, cover them, and with
    internal centres no larger subset is so far apart that each point needs its own. If none are
    listed and `size` is positive, only the points that count must be anchors, since one ball
    covers any sample of the others.
    """

    size: int = 0
    points: tuple[Vector, ...] = ()
    centres: tuple[Vector, ...] = ()  # numerators, then their common denominator

    def needs(self, collection: Collection, anchors: Region) -> Needs:
        geometry, arity = integer_geometry(collection), collection.domain.arity
        require(self.size >= 0, "a size is never negative")
        require(all(len(x) == arity for x in self.points), "a point has the wrong arity")
        others = all_points(collection) - anchors
        others = others & geometry.counted if self.size and not self.points else others
        yield Obligation("other points are anchors", ~others.inside(listed(arity, self.points)))
        if geometry.internal:
            taken = {x: variable(f"x{i}") for i, x in enumerate(self.points)}
            close = [pair for pair in combinations(taken, 2) if geometry.share_a_ball(*pair)]
            limits = [ge(x, 0) & le(x, 1) for x in taken.values()]
            limits += [le(taken[x] + taken[y], 1) for x, y in close]
            more = gt(sum(taken.values(), ZERO), self.size)
            yield Obligation("no larger subset is as far apart", all_of(limits) & more)
        else:
            require(len(self.centres) <= self.size, "there are too many centres")
            require(all(self._is_covered(x, geometry) for x in self.points), "a point is left")

    def _is_covered(self, point: Vector, geometry: Geometry) -> bool:
        space, radius = geometry.space, geometry.scales.adversary
        require(all(len(c) == len(point) + 1 and c[-1] > 0 for c in self.centres), "a bad centre")
        return isinstance(space, Normed) and any(
            space.near(tuple(x * unit for x in point), tuple(centre), radius * unit)
            for *centre, unit in self.centres
        )


class Anchored(Rule, frozen=True):
    """The generator waits for an anchor, and then outputs novel points of its core.

    A sample with a large covering number has many points that count. It has an anchor if there
    are finitely many other such points in all (uniform), or in each language (non-uniform). A
    cover has an anchor if nothing else can cover some point of the language (in the limit).

    In the limit a cover may instead have all of one of the `forced` sets, which no sample
    exhausts. Until it sees an anchor, the generator draws on the set with the longest revealed
    start. In the end that is a set which is revealed entirely, and so lies in the target.

    Except in the uniform game, a core may depend on `size`, and need then only serve the members
    of at most that size. The generator takes the round for the size (Metric, Theorem 3.3).

    The uniform case also bounds the dimension, if the points that are no anchors are counted.
    """

    property: Game | Literal["closure_dimension"]
    anchors: tuple[Anchors, ...]
    forced: tuple[Region, ...] = ()
    others: Others = Others()

    def conclusion(self, collection: Collection) -> Fact:
        if self.property == "closure_dimension":
            return Fact(self.property, self.others.size, relation="<=")
        return Fact(self.property, True)

    def needs(self, collection: Collection) -> Needs:
        if self.property == "closure_dimension":
            yield from self.others.needs(collection, anchor_points(collection, self.anchors))
            yield from lasting_cores(collection, self.anchors)
            return
        geometry, anchors = integer_geometry(collection), anchor_points(collection, self.anchors)
        yield geometry.playable
        require(not self.forced or self.property == "generatable", "only a cover forces points")
        sets, idle = (
            [in_domain(each, collection) for each in self.forced],
            geometry.counted - anchors,
        )
        for each in sets:
            exhausted = ~geometry.lasting(each, all_points(collection))
            yield Obligation("no sample exhausts a forced set", exhausted)
        if self.property == "uniformly_generatable":
            many = (all_points(collection) & idle).infinite()
            yield Obligation("all but finitely many points that count are anchors", many)
        for family in collection.families if self.property != "uniformly_generatable" else ():
            language = family.generic("p_")
            if sets:
                reveals = any_of(each.inside(forced(geometry, family, anchors)) for each in sets)
            elif self.property == "generatable":
                exposed = geometry.exposed(envelope(family) - anchors)
                reveals = (language.region & exposed).inhabited()
            else:
                reveals = ~(language.region & idle).infinite()
            yield from claims(language.admissible, {f"{family.name} gives itself away": reveals})
        sizes = () if self.property == "uniformly_generatable" else SIZE.free
        yield from lasting_cores(collection, self.anchors, sizes)
