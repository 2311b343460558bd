"""Bounds on the VC dimension and on the Littlestone dimension, as sentences.

A *pattern* has a digit for each of some points: 1 for in and 0 for out. A set or a tree is
shattered if some language fits each pattern. In a set the points are the same for all patterns; in
a tree each point may depend on the digits before it. Whatever is shattered has smaller parts that
are, so one size settles all larger ones.
"""

from collections.abc import Container, Mapping, Sequence
from itertools import combinations, product
from typing import Final, Literal

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    any_of,
    ge,
    le,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import some
from collections_lib.logic.terms import Term, names_of, variables
from verifier.kernel.definitions.closures import containing, for_some, increasing
from verifier.kernel.definitions.cuts import by_cuts
from verifier.kernel.proof import require

Dimension = Literal["vc_dimension", "littlestone_dimension"]
VC: Final = "vc_dimension"
LITTLESTONE: Final = "littlestone_dimension"
DIMENSIONS = (VC, LITTLESTONE)
MAX_SIZE = 10

Pattern = str
Points = Mapping[str, Sequence[Term]]  # by their names


class Absent(Struct, frozen=True):
    """One of these patterns is always absent, even if the families `cut` are only roughly known."""

    patterns: tuple[Pattern, ...] = ()
    cut: tuple[str, ...] = ()
    near: int = 0  # a help to the solver; see `near_or_far`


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


def all_occur(collection: Collection, dimension: str, size: int, absent: Absent) -> Formula:
    """Some values of its variables make this true if a set or a tree of this size is shattered."""
    patterns = absent.patterns
    require(all(len(p) == size and set(p) <= {"0", "1"} for p in patterns), "a pattern is wrong")
    points = unknown_points(dimension, patterns, collection.domain)
    cases = (occurs(collection, dimension, pattern, points, absent.cut) for pattern in patterns)
    return all_of(
        [placed(collection.domain, dimension, points), near_or_far(points, absent.near), *cases]
    )


def placed(domain: Domain, dimension: str, points: Points) -> Formula:
    """Each point is in a language, hence in the domain, and those of a set can be put in order."""
    listed = list(points.values())
    return containing(listed)(domain.region) & (increasing(listed) if dimension == VC else TRUE)


def occurs(
    collection: Collection, dimension: str, pattern: Pattern, points: Points, cut: Container[str]
) -> Formula:
    """Some values of its variables make this true if a language fits the pattern.

    One language is enough, so the families may share these variables, but no two patterns do.
    The families named in `cut` keep only what `by_cuts` says of their parameters.
    """
    cases, lemmas = [], []
    for index, family in enumerate(collection.families):
        member = family.generic(f"L{pattern}_")
        case = member.admissible & fits(member.region, dimension, pattern, points)
        if family.has_sets or collection.domain.sort == "word":
            case = for_some(member.variables, member.unknown_sets, case, sufficient=False)
        elif family.name in cut:
            case, lemma = by_cuts(case, member.free, f"C{pattern}_{index}_")
            lemmas.append(lemma)
        cases.append(case)
    return all_of([any_of(cases), *lemmas])


def near_or_far(points: Points, near: int) -> Formula:
    """Always true. It has the solver work out how the remainders of near points are related."""
    pairs = combinations(points.values(), 2) if near > 0 else ()
    gaps = (y - x for p, q in pairs for x, y in zip(p, q, strict=True))
    return all_of(ge(gap, 0) | le(gap, near - 1) | le(gap, -near - 1) for gap in gaps)
