"""Bounds on the VC dimension and on the Littlestone dimension, as sentences.

A *pattern* has a digit for each of some points: 1 for in and 0 for out. A set or a tree is
shattered if some language fits each pattern. In a set the points are the same for all patterns; in
a tree each point may depend on the digits before it. Whatever is shattered has smaller parts that
are, so one size settles all larger ones.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import Final, Literal

from collections_lib.collection import Collection
from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    Compare,
    Formula,
    all_of,
    any_of,
    ge,
    le,
    map_atoms,
    terms_of,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import some
from collections_lib.logic.terms import Term, names_of, variables
from verifier.kernel.definitions.closures import containing, for_some, increasing
from verifier.kernel.proof import require

Dimension = Literal["vc_dimension", "littlestone_dimension"]
VC: Final = "vc_dimension"
LITTLESTONE: Final = "littlestone_dimension"
DIMENSIONS = (VC, LITTLESTONE)
MAX_SIZE = 10
_NEAR = 4

Pattern = str
Points = Mapping[str, Sequence[Term]]  # by their names


def every_pattern(size: int) -> list[Pattern]:
    return list(map("".join, product("01", repeat=size)))


def point_name(dimension: str, before: Pattern) -> str:
    """Of the point that follows these digits."""
    return f"s{len(before) + 1}" if dimension == VC else f"s{before}"


def point_names(dimension: str, pattern: Pattern) -> list[str]:
    return [point_name(dimension, pattern[:index]) for index in range(len(pattern))]


def unknown_point(name: str, domain: Domain) -> tuple[Term, ...]:
    names = [name] if domain.arity == 1 else [f"{name}_{j + 1}" for j in range(domain.arity)]
    return variables(names, domain.sort)


def unknown_points(dimension: str, patterns: Sequence[Pattern], domain: Domain) -> Points:
    names = (name for pattern in patterns for name in point_names(dimension, pattern))
    return {name: unknown_point(name, domain) for name in names}


def fits(language: Region, dimension: str, pattern: Pattern, points: Points) -> Formula:
    inside = (language.contains(points[name]) for name in point_names(dimension, pattern))
    return all_of(f if digit == "1" else ~f for digit, f in zip(pattern, inside, strict=True))


def shattered(dimension: str, size: int, domain: Domain, before: Pattern = "") -> Formula:
    """A set of this size, or a tree of this depth, is shattered. L01 is the language for 01."""
    require(0 < size <= MAX_SIZE, "no sentence names so many languages")
    if len(before) == size:
        language, points = f"L{before}", unknown_points(dimension, [before], domain)
        body = fits(domain.region.unknown(language), dimension, before, points)
        return some("language", language, body)
    sentence = all_of(shattered(dimension, size, domain, before + digit) for digit in "01")
    if dimension == LITTLESTONE:
        chosen = [point_name(dimension, before)]
    else:
        chosen = [] if before else point_names(dimension, "0" * size)
    for name in reversed([x for each in chosen for x in names_of(unknown_point(each, domain))]):
        sentence = some(domain.sort, name, sentence)
    return sentence


def all_occur(
    collection: Collection, dimension: str, size: int, patterns: Sequence[Pattern]
) -> Formula:
    """Some values of its variables make this true if a set or a tree of this size is shattered."""
    require(all(len(p) == size and set(p) <= {"0", "1"} for p in patterns), "a pattern is wrong")
    points = unknown_points(dimension, patterns, collection.domain)
    cases = (occurs(collection, dimension, pattern, points) for pattern in patterns)
    return all_of([placed(collection, dimension, points), *cases])


def placed(collection: Collection, dimension: str, points: Points) -> Formula:
    """Each point is in a language, hence in the domain, and those of a set can be put in order."""
    listed = list(points.values())
    given = containing(listed)(collection.domain.region)
    return (
        given & increasing(listed) & _near_or_far(collection, listed) if dimension == VC else given
    )


def occurs(collection: Collection, dimension: str, pattern: Pattern, points: Points) -> Formula:
    """Some language fits the pattern. Where its parameters are all integers they are left free.

    One language is enough, so the families may share these variables, but no two patterns do.
    """
    cases = []
    for family in collection.families:
        member = family.generic(f"L{pattern}_")
        case = member.admissible & fits(member.region, dimension, pattern, points)
        if family.has_sets or collection.domain.sort == "word":
            cases.append(for_some(member.variables, member.unknown_sets, case, sufficient=False))
        else:
            cases.append(map_atoms(case, _without_floor))
    return any_of(cases)


def _without_floor(atom: Formula) -> Formula:
    """The same atom. As two inequalities, x // 2 == a needs no division."""
    if not isinstance(atom, Compare) or atom.relation == ">=":
        return atom
    if {each.operator for each in atom.term.operations()} != {"//"}:
        return atom
    equal = ge(atom.term, 0) & le(atom.term, 0)
    return equal if atom.relation == "==" else ~equal


def _near_or_far(collection: Collection, points: Sequence[Sequence[Term]]) -> Formula:
    """Always true. It has the solver work out how the remainders of close points are related."""
    terms = (term for family in collection.families for term in terms_of(family.region.formula))
    has_remainders = any(each.operator == "%" for term in terms for each in term.operations())
    pairs = combinations(points, 2) if has_remainders and collection.domain.sort != "word" else ()
    gaps = (y - x for p, q in pairs for x, y in zip(p, q, strict=True))
    return all_of(ge(gap, 1 - _NEAR) | le(gap, _NEAR - 1) for gap in gaps)
