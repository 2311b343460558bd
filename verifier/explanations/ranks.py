"""Ranked witnesses, in words."""

from collections import defaultdict
from collections.abc import Iterator

from collections_lib.collection import Collection, Family
from collections_lib.domains import Domain
from collections_lib.lim.printing import format_formula, format_term, format_tuple
from collections_lib.logic.formulas import TRUE
from collections_lib.logic.regions import Region, replace_sets
from collections_lib.logic.terms import Term, variable
from verifier.explanations.values import generic_name, points
from verifier.kernel.definitions.witnesses import SIZE
from verifier.kernel.rules.ranks import REACH, Part, RankedWitnesses
from verifier.prose import Explanation, formulas, joined, say, stacked

_MUTUAL = (
    "if two languages contain each other's witnesses, the far points of the core of the one with "
    "the lower rank lie in the other"
)
_CLAIMS = {
    "generatable": _MUTUAL,
    "separation_width": _MUTUAL,
    "stable_infinite_coverage": "the far points of a language's core lie in every language that "
    "agrees with it near the origin, and avoids the landmarks that it avoids",
    "eventually_unbounded_closure": "the far points of a language's core lie in every language "
    "with its witness",
    "sample_free": "the far points of a language's core lie in every language of no larger reach",
    "generatable_with_feedback": "each language has the far points of one of countably many cores",
}


def ranked_witnesses(rule: RankedWitnesses, collection: Collection) -> Explanation:
    lines = [_part(part, collection) for part in rule.parts]
    if len({part.core for part in rule.parts}) == 1 and rule.property == "sample_free":
        core = points(rule.parts[0].core, collection.domain)
        if not rule.parts[0].core.free:
            return say("every language has all but finitely many points of ${}$", core)
        lines = [say("the core is ${}$", core)]
    if all(_is_explicit(part) for part in rule.parts):
        return stacked(
            [*lines, say(_MUTUAL.replace("the far points of ", "almost all points of "))]
        )
    return stacked([*lines, say(_CLAIMS[rule.property]), joined("; ", _terms(rule, collection))])


def _is_explicit(part: Part) -> bool:
    """As a file states it: nothing depends on the size or the reach."""
    free = part.core.free.union(part.where.free, *[each.free for each in part.rank])
    measured = not free.isdisjoint(SIZE.free | REACH.free)
    return part.sample is not None and not (measured or part.landmarks)


def _part(part: Part, collection: Collection) -> Explanation:
    family, domain = collection.family(part.family), collection.domain
    numbers, sets = _own_names(family)
    said = [say("${}$", generic_name(family))]
    if part.where != TRUE:
        where = format_formula(replace_sets(part.where.substitute(numbers), sets))
        said.append(say(" with ${}$", where))
    said.append(say(" has the core ${}$", spoken(part.core, family, domain)))
    if part.sample is not None:
        said.append(say(", the witness ${}$", spoken(part.sample, family, domain)))
    if part.rank != (-REACH,):
        said.append(
            say(", the rank ${}$", format_tuple([x.substitute(numbers) for x in part.rank]))
        )
    return joined("", said)


def _terms(rule: RankedWitnesses, collection: Collection) -> Iterator[Explanation]:
    """What the other words mean."""

    def radius(of: Term) -> str:
        return format_term(of * rule.radius.slope + rule.radius.offset)

    yield say(
        "far means beyond their $reach$, which for a language is at least ${}$, where $size$ "
        "bounds its integers and finite sets",
        radius(SIZE),
    )
    landmarks = defaultdict[tuple[bool, int, bool], dict[str, None]](dict)
    for part in rule.parts:
        for each in part.landmarks:
            holder = collection.family(each.rival if each.theirs and each.rival else part.family)
            text = spoken(each.points, holder, collection.domain)
            landmarks[each.lacks, each.count, each.early][text] = None
    for (lacks, count, early), sets in landmarks.items():
        words = "of the points that it {} of the landmark {}, all or at least {} are within {}"
        yield say(
            words,
            "lacks" if lacks else "has",
            formulas(" or ", sets),
            count,
            "its size" if early else "reach",
        )
    has_witness = rule.property in ("generatable", "eventually_unbounded_closure")
    if has_witness and any(part.sample is None for part in rule.parts):
        yield say("its witness is its points within ${}$", radius(REACH))
    if _CLAIMS[rule.property] == _MUTUAL and any(part.rank == (-REACH,) for part in rule.parts):
        yield say("a larger reach ranks lower")


def _own_names(family: Family) -> tuple[dict[str, Term], dict[str, Region]]:
    own = [p for p in family.parameters if p.name not in (*SIZE.free, *REACH.free)]
    numbers = {f"p_{p.name}": variable(p.name, p.sort) for p in own if p.within is None}
    return numbers, {f"p_{p.name}": p.within.unknown(p.name) for p in own if p.within is not None}


def spoken(region: Region, family: Family, domain: Domain) -> str:
    """A set in the names `p_...`, with the family's own names."""
    numbers, sets = _own_names(family)
    return points(region.substitute(numbers).with_sets(sets), domain)
