"""Renaming the points one to one changes none of these properties of a discrete collection.

A *coding* is a bijection between some values and their codes. The stand-in has the same families,
in which a parameter is either the same or coded: an integer by its code's coordinates, and a set by
the set of its elements' codes. The obligations show that coding the arguments matches the members
one to one, and that a member's stand-in is the set of its points' codes.

No term gives the rank of x in an infinite set of naturals, such as the primes. The rank is a
variable, of which it is only assumed that ranks are ordered as their elements are. In an infinite
set of words it is only assumed that ranks are equal when the words are.

The domains need not correspond. A point outside every language matters only to a noisy sample,
where any other point outside the sample does as well.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations_with_replacement, permutations, product

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.collection import Collection, Family
from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    Quantified,
    all_of,
    any_of,
    conjuncts,
    eq,
    exists,
    ge,
    lt,
    predicate,
    same,
)
from collections_lib.logic.regions import Region, ranged_over, replace_sets, set_atoms
from collections_lib.logic.terms import Term, variable, variables
from verifier.kernel.proof import (
    CodePiece,
    Fact,
    Needs,
    Obligation,
    Rejected,
    View,
    require,
    require_integers,
)
from verifier.kernel.theorems.clauses import Schema

# The other default properties follow from these by the clauses.
INVARIANT = (
    *("infinite_languages", "countable", "finitely_many", "finite_thickness", "common_core"),
    *("angluin", "weak_angluin", "core_condition", "characteristic_sets", "finitely_identifiable"),
    *("closure_dimension", "noisy_closure_dimension", "eventually_unbounded_closure", "list_size"),
    *("finite_union", "non_uniformly_generatable", "generatable"),
    *("infinite_coverage", "stable_infinite_coverage", "separation_width"),
    *("sample_free", "generatable_with_feedback"),
    *("finite_elasticity", "mind_change_bound", "vc_dimension", "littlestone_dimension"),
)
KEYS = ("x", "y", "z", "u", "v", "w")
Point = tuple[Term, ...]


class Pair(Struct, frozen=True):
    """A piece at some keys. Each tuple is for the value, then for the code."""

    ranked: str | None
    key: tuple[Term, Term]  # x, and its rank
    allowed: tuple[Formula, Formula]
    points: tuple[Point, Point]


class Coding:
    def __init__(self, pieces: Sequence[CodePiece], domain: Domain) -> None:
        self._pieces, self._texts = pieces, Fragments(domain).over(KEYS)
        self._x = variable("x", domain.sort)
        self._ranked = self._texts.given({"x": self._x})
        shapes = {tuple(map(len, pair.points)) for pair in self.pairs("k")}
        require(len(shapes) == 1, "the pieces of a coding differ in their arities")
        (self.arities,) = shapes

    def _among(self, text: str) -> Region:
        natural = TRUE if self._x.sort == "word" else ge(self._x, 0)
        return Region(("x",), self._ranked.formula(text) & natural, self._x.sort)

    def pairs(self, stem: str) -> list[Pair]:
        """Each piece at the same keys, whose names start with the stem."""
        pairs = []
        for piece in self._pieces:
            real = {key: variable(stem + key) for key in KEYS}
            condition, texts = self._texts.formula(piece.condition), self._texts
            ranks, allowed = real, (condition, condition)
            if piece.ranked is not None:
                among, texts = self._among(piece.ranked), self._ranked
                require(not among.free and "x" not in condition.free, "x is not ranked alone")
                ranks = real | {"x": variable(stem + "r")}
                real["x"] = variable(stem + "x", among.sort)
                allowed = (condition & among.formula, condition & ge(variable("x"), 0))
            value = tuple(term.substitute(real) for term in texts.terms(piece.value))
            code = tuple(term.substitute(ranks) for term in self._texts.terms(piece.code))
            allowed = (allowed[0].substitute(real), allowed[1].substitute(ranks))
            pairs.append(Pair(piece.ranked, (real["x"], ranks["x"]), allowed, (value, code)))
        return pairs

    def lacks(self, side: int, point: Point) -> Formula:
        """The point is no value (side 0), or no code (side 1)."""
        require(len(point) == self.arities[side], "a coding has the wrong arity")
        keys = [f"k{key}" for key in (*KEYS, "r")]
        cases = (pair.allowed[side] & same(point, pair.points[side]) for pair in self.pairs("k"))
        return ~any_of(exists(keys, case) for case in cases)

    def is_bijection(self) -> Iterator[Obligation]:
        for text in dict.fromkeys(p.ranked for p in self._pieces if p.ranked is not None):
            yield Obligation("a ranked set is infinite", ~self._among(text).infinite())
        ones, others = self.pairs("u"), self.pairs("v")
        for i, j in combinations_with_replacement(range(len(ones)), 2):
            both = (ones[i], others[j])
            alike = map(same, ones[i].points, others[j].points)
            given = _ordered(both) & all_of(ones[i].allowed + others[j].allowed)
            yield Obligation("equal codes have equal values", given & _differ(*alike))


def _differ(one: Formula, other: Formula) -> Formula:
    return (one & ~other) | (other & ~one)


def _ordered(pairs: Sequence[Pair]) -> Formula:
    return all_of(
        ~_differ(*map(eq if one.key[0].sort == "word" else lt, one.key, other.key))
        for one, other in permutations(pairs, 2)
        if one.ranked is not None and one.ranked == other.ranked
    )


def counted(condition: Quantified) -> Region:
    """The points of which the condition says that there are none, some, few or many."""
    points = ranged_over(condition)
    return points.where(~points.formula) if condition.kind == "forall" else points


def _opened(
    family: Family, names: Sequence[str], coded: Container[str]
) -> tuple[Formula, list[str], list[Region]]:
    """At arguments of these names: the guard but for its counts of points of coded sets, and the
    kinds of those counts. Then each set's range, the points of each count, and the language.
    """
    named = list(zip(family.parameters, names, strict=True))
    numbers = {p.name: variable(name, p.sort) for p, name in named if p.within is None}
    sets: dict[str, Region] = {}
    ranges = []
    for parameter, name in named:
        if parameter.within is not None:
            ranges.append(parameter.within.substitute(numbers).with_sets(sets))
            sets[parameter.name] = ranges[-1].unknown(name) & ranges[-1]
    own = {p.name for p, name in named if name in coded}
    counts = [
        each
        for each in conjuncts(family.guard)
        if isinstance(each, Quantified) and any(atom.name in own for atom in set_atoms(each))
    ]
    guard = all_of(each for each in conjuncts(family.guard) if each not in counts)
    rest = (
        each.substitute(numbers).with_sets(sets) for each in (*map(counted, counts), family.region)
    )
    return replace_sets(guard.substitute(numbers), sets), [c.kind for c in counts], [*ranges, *rest]


def _same_members(
    family: Family, stand_in: Family, points: Coding, coded: Mapping[str, Coding]
) -> Iterator[Obligation]:
    names: list[str] = []
    kinds: list[tuple[str | None, str]] = []
    numbers: list[tuple[Coding, tuple[Point, Point]]] = []
    sets: list[tuple[Coding | None, str]] = []
    for p in family.parameters:
        coding, name = coded.get(p.name), f"p_{p.name}"
        width = coding.arities[1] if coding and p.within is None else 1
        own = [f"q{i}_{p.name}" for i in range(width)] if coding else [name]
        names += own
        kinds += [(p.size, "integer" if coding else p.sort)] * width
        if p.within is not None:
            sets.append((coding, p.name))
        elif coding:
            numbers.append((coding, ((variable(name, p.sort),), variables(own))))
    require(kinds == [(p.size, p.sort) for p in stand_in.parameters], "the parameters differ")
    of_points = {stem + name for coding, name in sets if coding is points for stem in ("p_", "q0_")}
    guard, counts, ranges = _opened(family, [f"p_{p.name}" for p in family.parameters], of_points)
    coded_guard, coded_counts, coded_ranges = _opened(stand_in, names, of_points)
    require(counts == coded_counts, "the guards count points in different ways")
    guards, regions = (guard, coded_guard), zip(ranges, coded_ranges, strict=True)
    codings = [*(coding for coding, _ in sets), *[points] * (len(counts) + 1)]

    def corresponds(pair: Pair, own: Coding, stem: str) -> Formula:
        """The pair is allowed. A coded set has a value at its keys exactly if it has the code."""
        facts = list(pair.allowed)
        for coding, name in sets:
            for at in [pair] if coding is own else coding.pairs(stem) if coding else []:
                if at.ranked in (None, pair.ranked):
                    has = map(partial(predicate, "member"), (f"p_{name}", f"q0_{name}"), at.points)
                    allowed = TRUE if at is pair else all_of(at.allowed)
                    facts.append(allowed.implies(~_differ(*has)))
        return all_of(facts)

    ways: list[tuple[Formula, list[Pair]]] = [(TRUE, [])]  # that the arguments correspond
    for index, (coding, sides) in enumerate(numbers):
        for side, point in enumerate(sides):
            yield Obligation("an argument is coded", guards[side] & coding.lacks(side, point))
        # Each piece has keys of its own, so that an unused one's order assumes nothing.
        stems = [f"n{index}_{i}" for i in range(len(coding.pairs("k")))]
        pairs = [coding.pairs(stem)[i] for i, stem in enumerate(stems)]
        cases = [
            (corresponds(pair, coding, stem) & all_of(map(same, pair.points, sides)), [pair])
            for pair, stem in zip(pairs, stems, strict=True)
        ]
        if sides[0][0].sort != "word":  # an automaton cannot read the keys of all pieces at once
            cases = [(any_of(case for case, _ in cases), pairs)]
        ways = [(given & case, chosen + more) for given, chosen in ways for case, more in cases]
    for given, chosen in ways:
        yield Obligation("the guards agree", given & _ordered(chosen) & _differ(*guards))
    for coding, both in zip(codings, regions, strict=True):
        if coding is None:
            require(both[0].arity == both[1].arity, "a set has the wrong arity")
            unequal = guards[0] & ~both[0].equals(both[1])
            for given, chosen in ways:
                yield Obligation("the ranges agree", given & _ordered(chosen) & unequal)
            continue
        for side, each in enumerate(both):
            point = variables([f"w{i}" for i in range(each.arity)], each.sort)
            outside = guards[side] & each.contains(point) & coding.lacks(side, point)
            yield Obligation("a point is coded", outside)
        for pair, (given, chosen) in product(coding.pairs("u"), ways):
            known = given & guards[0] & corresponds(pair, coding, "u") & _ordered([*chosen, pair])
            unequal = _differ(*map(Region.contains, both, pair.points))
            yield Obligation("the codes of a set are its stand-in", known & unequal)


def _relistings(family: Family, names: Sequence[str]) -> Iterator[tuple[dict[str, Term], Formula]]:
    """Each way to fill these parameters with their own values, and when that leaves none out."""
    integers = {p.name for p in family.parameters if p.within is None and p.sort == "integer"}
    require(len(integers.intersection(names)) == len(names) <= 3, "these are not a few integers")
    for values in product(variables(names), repeat=len(names)):
        complete = all_of(any_of(eq(x, value) for value in values) for x in variables(names))
        yield dict(zip(names, values, strict=True)), complete


def _listing_matters(family: Family, names: Sequence[str]) -> Formula:
    regions = [family.region, *(p.within for p in family.parameters if p.within is not None)]
    return any_of(
        complete & ~each.equals(each.substitute(values))
        for each, (values, complete) in product(regions, _relistings(family, names))
        if not each.free.isdisjoint(names)
    )


def in_any_order(family: Family, names: Sequence[str]) -> Family:
    """The same languages, if only the set of these values matters. Codes do not keep a ≤ b."""
    own = all_of(each for each in conjuncts(family.guard) if not each.free.isdisjoint(names))
    rest = all_of(each for each in conjuncts(family.guard) if each.free.isdisjoint(names))
    some = any_of(complete & own.substitute(v) for v, complete in _relistings(family, names))
    return replace(family, guard=rest & some)


def _recoded(collection: Collection, fact: Fact, source: View) -> Needs:
    if (recoding := source.stand_in) is None or source != View(stand_in=recoding):
        raise Rejected("the source is not a whole stand-in")
    require(fact.property in INVARIANT, "the property may depend on which the points are")
    other = source.of(collection)
    require_integers(other)
    for condition in other.side_conditions:
        yield Obligation("the stand-in is well formed", condition.violated)
    require(len(other.families) == len(collection.families), "the families differ")
    codings = dict(enumerate(Coding(each, collection.domain) for each in recoding.codings))
    require({0, *(i for _, _, i in recoding.coded)} <= codings.keys(), "a coding is missing")
    for coding in codings.values():
        yield from coding.is_bijection()
    for written, stand_in in zip(collection.families, other.families, strict=True):
        family = written
        for names in (names for name, names in recoding.unordered if name == family.name):
            yield Obligation("their order does not matter", _listing_matters(family, names))
            family = in_any_order(family, names)
        coded = {p: codings[i] for name, p, i in recoding.coded if name == family.name}
        yield from _same_members(family, stand_in, codings[0], coded)
    yield replace(fact, view=source)


RECODED = Schema("the points are renamed one to one", "by definition", _recoded, ("discrete",))
