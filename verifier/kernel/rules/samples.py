"""Lower bounds on the size of a largest sample, such as the closure dimension.

For the dimension, a sample is *dead* if some language contains it and its closure is finite. In a
metric space it is dead if finitely many of the generator's balls about points of its closure cover
that closure, and what counts is the covering number of its subsets at the adversary's scale.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Literal

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import (
    Formula,
    all_of,
    any_of,
    eq,
    exists,
    forall,
    ge,
    gt,
    le,
    lt,
    same,
)
from collections_lib.logic.regions import Region, coordinates, intersection, region, set_atoms
from collections_lib.logic.sentences import Supremum, at_least, binder_names, every, signs
from collections_lib.logic.terms import NO_VARIABLES, Term, fresh, variable, variables
from collections_lib.spaces import Normed
from verifier.kernel.definitions import supremum
from verifier.kernel.definitions.closures import closure, containing, some_language
from verifier.kernel.definitions.reduction import Reduction
from verifier.kernel.definitions.witnesses import Witness, require_scope
from verifier.kernel.proof import (
    Fact,
    Needs,
    Obligation,
    Rejected,
    Rule,
    claims,
    require,
    require_integers,
)
from verifier.kernel.theories.integers import blocks
from verifier.kernel.theories.integers.blocks import Block
from verifier.kernel.theories.metric import Geometry, integer_geometry
from verifier.kernel.theories.words import grows

Vector = tuple[int, ...]
S, T, INDEX = variables("sti")


def require_shape(sample: Sequence[Block], arity: int) -> None:
    shaped = all(len(b) == arity and all(r.length > 0 and r.step > 0 for r in b) for b in sample)
    require(shaped, "a block is malformed")


def distinct_points(point: Sequence[Term], last: Term) -> Obligation:
    """The point, in i, takes different values at i = 0..last."""
    j = variable("j")
    repeated = same(point, [x.substitute({"i": j}) for x in point])
    in_range = ge(INDEX, 0) & lt(INDEX, j) & le(j, last)
    return Obligation("the points are distinct", in_range & repeated)


class LargeSamples(Rule, frozen=True):
    """A sample meets the condition of a `sup |T|`, as the witness shows.

    It is the disjoint `blocks`, or for each t ≥ 0 the distinct values of `point` at i = 0..t. If
    the subsets of a sample that counts count too, `superset` may stand for the values at i < t.
    In a metric space a finite closure is dead, and no ball may hold two points of the blocks.

    Over strings it is the set `words`, of that `size`; for `inf`, any one that t ≥ 0 gives.
    """

    property: str
    blocks: tuple[Block, ...] = ()
    point: tuple[Term, ...] = ()
    superset: Region | None = None
    witness: Witness = Witness()
    words: Region | None = None
    size: int | Literal["inf"] = 0

    def is_endless(self) -> bool:
        return bool(self.point) if self.words is None else self.size == "inf"

    def conclusion(self, collection: Collection) -> Fact:
        if self.is_endless():
            return Fact(self.property, "inf")
        size = blocks.size(self.blocks) if self.words is None else self.size
        return Fact(self.property, size, relation=">=")

    def sample(self, arity: int) -> Region:
        if self.words is not None:
            return self.words
        if not self.point:
            return region(arity, NO_VARIABLES, lambda x: blocks.in_blocks(x, self.blocks))
        in_range = ge(INDEX, 0) & le(INDEX, T)
        return self.superset or region(
            arity, frozenset("ti"), lambda x: exists(["i"], in_range & same(x, self.point))
        )

    def needs(self, collection: Collection) -> Needs:
        largest = supremum(collection, self.property)
        arity = largest.within.arity
        if self.words is None:
            require_integers(collection, metric=not self.point)
            yield from self._growing(largest) if self.point else self._listed(collection, arity)
        else:
            yield from self._counted(collection, self.words)
        (t,) = fresh(["t"], {largest.name, *binder_names(largest.body)})
        sample = self.sample(arity).substitute({"t": variable(t)})
        sentence = sample.inside(largest.within) & largest.body
        if self.is_endless():
            sentence = every("integer", t, ge(variable(t), 0).implies(sentence))
        yield from Reduction(collection, sentence, self.witness, {largest.name: sample}).needs()

    def _counted(self, collection: Collection, words: Region) -> Iterator[Obligation]:
        require(collection.space is None and words.sort == "word", "the sample is no set of words")
        require(not set_atoms(words.formula), "the sample has an unknown set")
        require_scope("t" if self.size == "inf" else "", words)
        yield Obligation("the sample is finite", ge(T, 0) & words.infinite())
        if self.size == "inf":
            require(not words.words() and grows(words, "t", collection.domain), "they do not grow")
        else:
            yield Obligation("the sample is so large", ~at_least(words, self.size))

    def _listed(self, collection: Collection, arity: int) -> Iterator[Obligation]:
        require_shape(self.blocks, arity)
        x, y = (variables(f"{stem}{i}" for i in range(arity)) for stem in "uv")
        yield Obligation("the blocks are disjoint", blocks.overlap(self.blocks, x))
        if collection.space is not None:
            geometry, sample = Geometry(collection), self.sample(arity)
            close = ~same(x, y) & geometry.near(x, y, geometry.span)
            yield Obligation("no ball holds two points", containing([x, y])(sample) & close)

    def _growing(self, largest: Supremum) -> Iterator[Obligation]:
        require(len(self.point) == largest.within.arity, "the point has the wrong arity")
        require_scope("ti", *self.point)
        yield distinct_points(self.point, T if self.superset is None else T - 1)
        if self.superset is not None:
            require_scope("t", self.superset)
            require(self.superset.arity == len(self.point), "the set has the wrong arity")
            require(True not in signs(largest.body, largest.name), "a subset may not count")
            outside = ge(INDEX, 0) & lt(INDEX, T) & ~self.superset.contains(self.point)
            yield Obligation("the set has the points", outside)


class SpacedSamples(Rule, frozen=True):
    """The values of `point` at i = 0, f(0), f(f(0)), ..., t are dead wherever this stops.

    f is `following`, a term in i. The term `key`, in the coordinates, cuts the domain into
    finitely many slabs: from each index a < t to f(a), and what lies outside 0 ≤ key < t. The
    sample has no index strictly between a and f(a). So in that slab its closure lies in that of
    the points at all other indices up to t, which must be finite there.
    """

    point: tuple[Term, ...]
    following: Term
    key: Term

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("closure_dimension", "inf")

    def needs(self, collection: Collection) -> Needs:
        require_integers(collection)
        a, i, t = variables("ait")
        names, taken = coordinates(collection.domain.arity), frozenset("ait")
        point, key, after = self.point, self.key, self.following.substitute({"i": a})
        require(len(point) == len(names), "the point has the wrong arity")
        require_scope("i", *point, self.following)
        require_scope(names, key)
        every = ge(i, 0) & le(i, t)

        def contains(indices: Formula, language: Region) -> Formula:
            return forall(["i"], indices.implies(language.contains(point)))

        def alive(indices: Formula, slab: Formula) -> Formula:
            closed = closure(collection, partial(contains, indices), taken)
            return (Region(names, slab) & closed).infinite()

        contained = some_language(collection, partial(contains, every), taken)
        outer = alive(every, lt(key, 0) | ge(key, t))
        inner = alive(every & ~(gt(i, a) & lt(i, after)), ge(key, a) & lt(key, after))
        yield Obligation("the indices increase", ge(a, 0) & le(after, a))
        yield distinct_points(point, t)
        yield Obligation("a language contains the sample", ge(t, 0) & ~contained)
        yield Obligation("the closure is finite outside the slabs", ge(t, 0) & outer)
        yield Obligation("the closure is finite in each slab", ge(a, 0) & le(after, t) & inner)


class DeadIntersection(Rule, frozen=True):
    """Balls about its own points cover what the `languages` share, so any finite part is dead.

    If `size` is `inf`, the languages are in t ≥ 0, and the shared points that count towards a
    covering number grow without end. Otherwise no ball holds two of the shared points `apart`,
    or the shared `points` cannot be divided among fewer than `size` balls; one point needs one.
    With `printed` the cover may have any centres, as in Metric, Definition 3.1. A language in s
    stands for those at every s ≥ 0.
    """

    languages: tuple[Member, ...]
    size: int | Literal["inf"]
    apart: tuple[Vector, ...] = ()
    points: tuple[Vector, ...] = ()
    printed: bool = False

    def conclusion(self, collection: Collection) -> Fact:
        name = "printed_dimension" if self.printed else "closure_dimension"
        return Fact(name, self.size, relation="=" if self.size == "inf" else ">=")

    @property
    def common(self) -> Region:
        require(len(self.languages) > 0, "the witness names no language")
        shared = intersection([language.region for language in self.languages])
        lacked = exists(["s"], ge(S, 0) & ~shared.formula)
        return shared.where(~lacked) if "s" in shared.free else shared

    def needs(self, collection: Collection) -> Needs:
        geometry, common = integer_geometry(collection), self.common
        require(not (self.printed and geometry.internal), "that dimension has ambient centres")
        require_scope("st" if self.size == "inf" else "s", *self.languages)
        alive = geometry.uncovered(
            common, geometry.scales.generator, None if self.printed else common
        )
        if self.size == "inf":
            counted = common & geometry.counted
            ever = region(
                geometry.arity, T.free, lambda x: exists(["t"], ge(T, 0) & counted.contains(x))
            )
            stay = counted.inside(counted.substitute({"t": T + 1}))
            more = geometry.endless(ever, geometry.scales.adversary)
            yield from claims(ge(T, 0), {"ever more points count": more, "they stay": stay})
        else:
            yield from self._many_balls(geometry, self.size)
        admissible = all_of(language.admissible for language in self.languages)
        named = {"the languages exist": admissible, "what they share has a finite cover": ~alive}
        yield from claims(ge(T, 0) & ge(S, 0), named)

    def _many_balls(self, geometry: Geometry, size: int) -> Iterator[Obligation]:
        named = (*self.apart, *self.points)
        require(all(len(x) == geometry.arity for x in named), "a point has the wrong arity")
        close = (geometry.share_a_ball(x, y) for x, y in combinations(self.apart, 2))
        require(not any(close), "a ball holds two of the points")
        shared = self.common.inhabited() & containing(named)(self.common)
        yield Obligation("the languages share the points", ~shared)
        if size > max(len(self.apart), 1):
            fewer = _divided(geometry, self.points, self.apart, size - 1)
            yield Obligation("fewer balls do not cover them", fewer)


def _divided(
    geometry: Geometry, points: Sequence[Vector], apart: Sequence[Vector], balls: int
) -> Formula:
    """Satisfiable if so many balls cover the points. Those `apart` number the first balls."""
    space = geometry.space
    if not isinstance(space, Normed) or geometry.internal:
        raise Rejected("the rule is for R^k, with ambient centres")
    require(set(apart) <= set(points) and balls < len(points), "too few points are listed")
    ball = {x: variable(f"x{i}") for i, x in enumerate(points)}
    squares = {
        (x, y): space.square([a - b for a, b in zip(x, y, strict=True)])
        for x, y in combinations(ball, 2)
    }
    close = {pair for pair, square in squares.items() if square <= geometry.span.square}
    split: list[Sequence[Vector]] = [pair for pair in squares if pair not in close]
    for triple in combinations(ball, 3) if space.norm == "l2" else ():
        if close.issuperset(sides := list(combinations(triple, 2))):
            a, b, c = sorted(squares[side] for side in sides)
            # The least ball about an acute triangle is its circumball, of radius² abc / 16·area².
            areas = 4 * a * b - (a + b - c) ** 2
            if a + b > c and a * b * c > geometry.scales.adversary.square * areas:
                split.append(triple)
    return all_of(
        [
            *(any_of(eq(each, i) for i in range(balls)) for each in ball.values()),
            *(eq(ball[x], i) for i, x in enumerate(apart)),
            *(~all_of(eq(ball[x], i) for x in group) for group in split for i in range(balls)),
        ]
    )
