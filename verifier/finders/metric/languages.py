"""Candidate languages for the lower bounds: members whose sets are small, or rivals' halves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, islice

from collections_lib.collection import Argument, Family, Member, Parameter
from collections_lib.domains import Domain
from collections_lib.logic.formulas import Quantified, any_of, disjuncts, eq, folded, subformulas
from collections_lib.logic.regions import Region, coordinates, listed, set_atoms
from collections_lib.logic.terms import Term, variables
from verifier.finders.members import Choose, build, chessboard, integer_choices, nothing
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import period
from verifier.solvers.linear.rays import find_ray
from verifier.solvers.sets import model_of, possible
from verifier.solvers.simplification import shortened

Integers = Mapping[str, Term]
Group = Sequence[tuple[Family, Integers]]
Index = tuple[Term, ...]
Plan = tuple[list[Member], Index, Region]  # for dodging: the languages in X, the index and the pool

_MAX_SETTINGS = 3
_MAX_PAIRS = 12


def fullest(family: Family, integers: Integers) -> Member:
    return build(family, integers, lambda parameter, within: within)


def distinct(members: Iterable[Member], domain: Domain) -> tuple[Member, ...]:
    """Each once, with short formulas for what their sets have besides an unknown set."""

    def short(argument: Argument) -> Argument:
        if isinstance(argument, Term):
            return argument
        parts = disjuncts(argument.formula)
        unknown = Region(argument.names, any_of(filter(set_atoms, parts)))
        known = Region(argument.names, any_of(part for part in parts if not set_atoms(part)))
        return unknown | shortened(known, domain)

    return tuple(dict.fromkeys(m.family.at(list(map(short, m.arguments))) for m in members))


@lru_cache(maxsize=256)
def first_integers(family: Family) -> list[Integers]:
    generic = family.generic()
    return list(islice(integer_choices(generic, generic.admissible), _MAX_SETTINGS))


def moving_integers(family: Family, t: Term) -> Iterator[Integers]:
    """Admissible values that run through infinitely many as t does; each parameter leads once."""
    generic = family.generic()
    admissible = possible(generic.admissible)
    for name in generic.variables:
        for growing in (name, None):
            if (ray := find_ray(admissible, generic.variables, growing)) is not None:
                yield {each: ray.term(each, t) for each in generic.variables}
                break


def starts(families: Sequence[Family]) -> list[tuple[Family, Integers]]:
    return [(family, integers) for family in families for integers in first_integers(family)]


def rivals(families: Sequence[Family]) -> Iterator[Sequence[tuple[Family, Integers]]]:
    """Groups of languages that may have little in common. Sets let a start be its own rival."""
    first = starts(families)
    yield from ([start, start] for start in first if start[0].has_sets)
    yield from islice(combinations(first, 2), _MAX_PAIRS)
    if len(first) > 2:
        yield first


def by_key(family: Family, integers: Integers) -> dict[Index, list[str]]:
    """The sets that may be infinite, under the terms in a point at which they are consulted."""
    names = coordinates(family.region.arity)
    free = {p.name for p in family.parameters if p.size not in (None, "finite")}
    keyed: dict[Index, list[str]] = {}
    for atom in set_atoms(family.region.substitute(integers).contains(variables(names))):
        if atom.name in free and atom.free <= set(names):
            keyed.setdefault(atom.arguments, []).append(atom.name)
    return keyed


def brought_by(
    family: Family, integers: Integers, parameter: Parameter
) -> tuple[tuple[str, ...], Region]:
    """Names for a key of the set, and the points that this key alone brings."""
    assert parameter.within is not None
    names = tuple(f"k{i}" for i in range(parameter.within.arity))
    key = listed(len(names), [variables(names)])

    def language(value: Region) -> Region:
        return build(family, integers, lambda p, w: value if p is parameter else nothing(w)).region

    return names, language(key) - language(nothing(key))


def has_sections(family: Family, parameter: Parameter) -> bool:
    """Whether the family's `where` says that parts of the set are infinite."""
    parts = (p for p in map(folded, subformulas(family.guard)) if isinstance(p, Quantified))
    atoms = (atom for part in parts if part.kind == "infinite" for atom in set_atoms(part))
    return any(atom.name == parameter.name for atom in atoms)


def least(family: Family, side: int) -> Choose:
    """As little as each set may have. Where that is infinite, the two sides are disjoint."""

    def choose(parameter: Parameter, within: Region) -> Region:
        if has_sections(family, parameter):
            return chessboard(within, side)
        if parameter.size in ("finite", "any"):
            return nothing(within)
        return half(within, side % 2)

    return choose


@lru_cache(maxsize=256)
def half(points: Region, side: int) -> Region:
    """Every other stripe across the first coordinate that splits the set; all, if none does."""
    if not points.free and model_of(points.infinite()) is not None:
        formula = eliminate(points.formula)
        for name, x in zip(points.names, variables(points.names), strict=True):
            stripe = x // period([formula], name) % 2
            halves = [Region(points.names, formula & eq(stripe, each)) for each in (0, 1)]
            if all(model_of(each.infinite()) is not None for each in halves):
                return halves[side]
    return points
