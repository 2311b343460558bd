"""Diagonal arguments against generation, after Metric, Lemmas C.1 to C.3, in any geometry.

Each builds a language while it plays, so each speaks of an unknown set X that the play decides. A
point is *useful* if it can still be novel once a point of each row has been revealed. Without a
metric every point is useful, novel means new, and a cover is an enumeration.
"""

from itertools import chain
from typing import Literal

from msgspec import Struct

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    any_of,
    exists,
    ge,
    infinitely_many,
    same,
)
from collections_lib.logic.regions import (
    Region,
    ball,
    coordinates,
    intersection,
    listed,
    union,
    unknown_set,
)
from collections_lib.logic.terms import Term, variable, variables
from collections_lib.spaces import Normed
from verifier.kernel.definitions.witnesses import require_scope
from verifier.kernel.proof import Fact, Needs, Obligation, Rule, claims, require
from verifier.kernel.rules.counting import splits, with_choice
from verifier.kernel.rules.unions import in_domain
from verifier.kernel.theories.metric import Geometry, integer_geometry

Key = tuple[Term, ...]
Dodged = Literal[
    "generatable",
    "non_uniformly_generatable",
    "generatable_with_feedback",
    "non_uniform_with_noise",
]
Lured = Literal["generatable", "separation_width"]


class Board(Struct, frozen=True):
    """The points that are always there, and those that come when their index is in X, or out."""

    pool: Region
    parts: tuple[Region, ...]  # the first is the whole pool
    keys: tuple[Key, ...]  # in a point's coordinates; one of them is its index
    fixed: Region
    on: Region
    off: Region

    def keyed(self, indices: Region) -> Region:
        """The points with one of these indices."""
        arity = self.on.arity
        keys = [Region(coordinates(arity), indices.contains(key)) for key in self.keys]
        require(all(indices.free.isdisjoint(each.names) for each in keys), "a name is captured")
        return union(keys)

    def cell(self, index: Key) -> Region:
        return self.keyed(listed(len(index), [index]) & self.pool)


class Dodge(Rule, frozen=True):
    """For each X that has and lacks infinitely much of the `pool`, in each of the `parts` too, the
    `languages` are members. Whether they share a point depends only on whether its index is in X.
    Of the useful points, they share finitely many in any case, and finitely many for each index.

    The adversary reveals those fixed points. Then, for ever: it decides the index of the last
    output against that output, if it is still open; in each part puts one open index in X and
    leaves one out; and reveals what these bring. The output is never a novel shared point, so it
    is wrong infinitely often for one of the languages. The sequence must pass each threshold
    (Lemma C.1), or cover each language (Lemma C.2), as it does if there is only one.

    Feedback does not help against one language: of each of countably many infinite sets in turn, a
    point has an open index, or is never brought.

    Under noise an index may bring infinitely many points. By Baire's theorem, one threshold serves
    a set of X that is dense once finitely many indices are decided, and also one for which these
    are decided the other way. Take a sample of one point from each of many other indices. Changing
    one index loses one point of it, so its noisy closure has only the fixed points.
    """

    property: Dodged
    languages: tuple[Member, ...]
    pool: Region
    keys: tuple[Key, ...]
    parts: tuple[Region, ...] = ()

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, False)

    def members(self, chosen: Region) -> list[Member]:
        return [with_choice(language, chosen) for language in self.languages]

    def common(self, chosen: Region) -> Region:
        return intersection([member.region for member in self.members(chosen)])

    def board(self, collection: Collection) -> Board:
        pool, keys = self.pool, self.keys
        require(bool(self.languages and keys), "the witness names no language, or no key")
        require_scope((), pool, *self.parts)
        require_scope(coordinates(collection.domain.arity), *chain(*keys))
        arities = {*map(len, keys), *(part.arity for part in self.parts)}
        require(arities == {pool.arity}, "an index has the wrong arity")
        full, bare = self.common(pool), self.common(listed(pool.arity, []))
        parts = (pool, *(part & pool for part in self.parts))
        keyed = Board(pool, parts, keys, bare, bare, bare).keyed(pool)
        on, off = (full - bare) & keyed, (bare - full) & keyed
        return Board(pool, parts, keys, bare - off, on, off)

    def needs(self, collection: Collection) -> Needs:
        geometry, board = integer_geometry(collection), self.board(collection)
        yield geometry.playable
        useful, moving = geometry.useful(board.fixed), board.on | board.off
        index, other = (variables(f"{s}{i}" for i in range(self.pool.arity)) for s in "jk")
        cell = moving & board.cell(index)
        twice = (cell & board.cell(other)).inhabited()
        yield from claims(
            TRUE,
            {
                "the pool is infinite": all_of(part.infinite() for part in board.parts),
                "finitely many useful points are fixed": ~(useful & board.fixed).infinite(),
                "no point has two indices": twice.implies(same(index, other)),
            },
        )
        if self.property in ("generatable_with_feedback", "non_uniform_with_noise"):
            require(collection.space is None, "the property is of discrete collections")
        if self.property == "non_uniform_with_noise":
            names = [name for term in index for name in term.free]
            few = ~infinitely_many(names, cell.inhabited())
            yield Obligation("infinitely many indices bring a point", few)
        else:
            yield Obligation("an index has finitely many useful points", (useful & cell).infinite())
        x = unknown_set("X", self.pool.arity)
        members, common, chosen = self.members(x), self.common(x), board.keyed(x)
        brought = board.fixed | (board.on & chosen) | (board.off - chosen)
        given = x.inside(self.pool) & all_of(splits(x & part, part) for part in board.parts)
        if self.property == "non_uniformly_generatable":
            yield self._passes_thresholds(geometry, board, given, common)
        elif self.property == "generatable_with_feedback":
            require(len(members) == 1, "the argument is about one language")
        elif self.property == "generatable" and len(members) > 1:
            reached = _reached(geometry, board, x)
            covered = all_of(member.region.inside(reached) for member in members)
            yield from claims(given, {"the sequence covers each language": covered})
        yield from (Obligation("a language exists", given & ~m.admissible) for m in members)
        yield from claims(given, {"the indices decide the points": common.equals(brought)})

    def _passes_thresholds(
        self, geometry: Geometry, board: Board, given: Formula, common: Region
    ) -> Obligation:
        """Where balls are finite, it is enough that each index in X brings a point."""
        centres = board.fixed | board.on | board.off if geometry.internal else None
        bounded = given & ~geometry.uncovered(common, geometry.scales.adversary, centres)
        if geometry.is_proper:
            index = variables(f"j{i}" for i in range(self.pool.arity))
            bounded &= self.pool.contains(index) & ~(board.on & board.cell(index)).inhabited()
        return Obligation("the sequence passes each threshold", bounded)


def _reached(geometry: Geometry, board: Board, chosen: Region) -> Region:
    """Points that the sequence covers: by what some index brings either way, or their own does."""
    names = [f"k{i}" for i in range(board.pool.arity)]
    point, radius = coordinates(geometry.arity), geometry.scales.adversary
    cell = union([Region(point, same(key, variables(names))) for key in board.keys])
    sides = [board.fixed | board.on, board.fixed | board.off]
    on, off = (geometry.around(s & cell, radius).contains(variables(point)) for s in sides)
    picked = chosen.contains(variables(names))
    decided = (picked & on) | (~picked & off)
    own = any_of(decided.substitute(dict(zip(names, key, strict=True))) for key in board.keys)
    return Region(point, own | exists(names, on & off))


class Lure(Rule, frozen=True):
    """`limit` is the `base` together with X, for each X that splits the `room` into two infinite
    parts. Only points of the `pool`, if one is given, are ever revealed, and X lies in it too.

    For each t ≥ 0 that meets `when` and each X within `radius`, the `decoy` has X and the base's
    points of the pool that are so near, and no other near point that is useful. It goes on in the
    room, with only finitely many more useful points of the base.

    In each phase the adversary takes a radius around all that was revealed or withheld, lets X be
    the revealed points of the room, and covers the decoy. Once those points of the base and a new
    point of the room are revealed, it waits for a correct output, and withholds it for good. If
    none comes, the generator fails on the decoy. Otherwise the phases cover a `limit`, which lacks
    all of the infinitely many withheld outputs (Lemma C.3).

    Without a metric, a `trailing` decoy also has any part of the base beyond the radius that
    splits it, and takes that as more of X. The adversary chooses this part as it goes, always
    without the generator's outputs, so a correct output still lies in the room.

    For the width, the decoy need only exist where X has all the room's points within the radius, so
    that nothing is withheld. Suppose that the decoys' witnesses had a bounded size. Then infinitely
    many are disjoint but for one common set, so an X can contain infinitely many of them, and miss
    infinitely much of each of the countably many infinite sets that the active languages share at
    some sample. So can the trail. A late decoy and the limit are then active together, and what
    they share has none of those sets (Li, Han, Jiang, Gao, 2026).
    """

    base: Region
    room: Region
    limit: Member
    radius: Term
    decoy: Member
    pool: Region | None = None
    trailing: bool = False
    when: Formula = TRUE  # infinitely many t, such as those at which t + 5 is a prime
    property: Lured = "generatable"

    def conclusion(self, collection: Collection) -> Fact:
        if self.property == "separation_width":
            return Fact(self.property, "omega", relation=">=")
        return Fact(self.property, False)

    def ground(self, collection: Collection) -> tuple[Region, Region, Region]:
        """The base and the room, which are disjoint, and the pool, which lies in them."""
        base, room = in_domain(self.base, collection), in_domain(self.room, collection)
        pool = (
            base | room if self.pool is None else in_domain(self.pool, collection) & (base | room)
        )
        return base, room - base, pool

    def phase(self, t: Term, chosen: Region) -> tuple[Term, Member]:
        """The radius and the decoy."""
        require_scope("t", self.radius, self.when)
        return self.radius.substitute({"t": t}), with_choice(self.decoy, chosen, t=t)

    def needs(self, collection: Collection) -> Needs:
        geometry, t = integer_geometry(collection), variable("t")
        yield geometry.playable
        base, room, pool = self.ground(collection)
        x, useful = unknown_set("X", geometry.arity), geometry.useful(pool)
        hidden = self.pool is not None
        shown, open_room = (base & pool, room & pool) if hidden else (base, room)

        def is_covered(points: Region) -> Formula:
            reach = geometry.scales.adversary
            return points.inside(geometry.around(points & pool, reach)) if hidden else TRUE

        limit = with_choice(self.limit, x)
        yield from claims(TRUE, {"the pool covers the base": is_covered(base)})
        yield from claims(
            splits(x, room) & x.inside(open_room),
            {
                "the limit exists": limit.admissible,
                "the limit is the base and X": limit.region.equals(base | x),
            },
        )
        radius, decoy = self.phase(t, x)
        near = ball(geometry.arity, radius)
        times = ge(t, 0) & self.when
        if self.when != TRUE:
            yield Obligation("the phases go on", ~infinitely_many("t", times))
        if self.property == "separation_width":
            require(collection.space is None and not hidden, "the width is of the discrete game")
            times &= (room & near).inside(x)
        body, given = decoy.region, times & x.inside(open_room & near)
        if self.trailing:
            require(collection.space is None and not hidden, "a trail is for the discrete game")
            trail, body = base - near, self.phase(t, x & near)[1].region
            given = times & x.inside((room & near) | trail) & splits(x & trail, trail)
            yield Obligation("the base is infinite", ~base.infinite())
            yield from claims(given, {"X is the trail": decoy.region.equals(body | (x & trail))})
        own = self.phase(t, listed(geometry.arity, []))[1].region
        kept = body & base & useful
        yield from claims(
            given,
            {
                "the radius grows": ge(radius, t),
                "the decoy exists": decoy.admissible,
                "the decoy has the past": ((shown | x) & near).inside(body),
                "it has no withheld point": (body & near & useful).inside(base | x),
                "it stays in the base and the room": body.inside(base | room),
                "it leaves the base": ~kept.infinite() & kept.inside(shown),
                "it goes on in the room": (body & open_room).infinite(),
                "the pool covers it": (body.equals(own | x) if hidden else TRUE) & is_covered(own),
            },
        )


class Withhold(Rule, frozen=True):
    """In R^k, the `languages` are in an infinite X ⊆ `pool`, and each is a base together with X.

    The adversary first reveals the finitely many points that are in every base, or that a cover of
    the bases cannot do without. Each phase then reveals the pool's next point. If the output is an
    unseen point of the pool, it is withheld for ever, and the pool's other points within two radii
    are revealed. So no ball loses two points, and what is revealed, which is X, covers every
    language. Each phase ends in a mistake for one of them.
    """

    languages: tuple[Member, ...]
    pool: Region

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("generatable", False)

    def members(self, chosen: Region) -> list[Member]:
        require(len(self.languages) > 0, "the witness names no language")
        return [with_choice(language, chosen) for language in self.languages]

    def bases(self) -> list[Region]:
        return [member.region for member in self.members(listed(self.pool.arity, []))]

    def opening(self, collection: Collection) -> Region:
        pool, bases = in_domain(self.pool, collection), self.bases()
        return intersection(bases) | Geometry(collection).indispensable(pool, union(bases))

    def needs(self, collection: Collection) -> Needs:
        geometry, pool = integer_geometry(collection), in_domain(self.pool, collection)
        require(isinstance(geometry.space, Normed), "the rule is for R^k")
        yield geometry.playable
        x, bases = unknown_set("X", geometry.arity), self.bases()
        yield from claims(
            TRUE,
            {
                "the pool is infinite": pool.infinite(),
                "it has what the bases share": intersection(bases).inside(pool),
                "it covers the bases": ~(union(bases) & geometry.exposed(pool)).inhabited(),
                "few points cannot be withheld": ~self.opening(collection).infinite(),
            },
        )
        for language, base in zip(self.members(x), bases, strict=True):
            absorbs = language.admissible & language.region.equals(base | x)
            yield from claims(
                x.inside(pool) & x.infinite(), {"a language is its base and X": absorbs}
            )
