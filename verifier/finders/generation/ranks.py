"""The search for ranked witnesses, and for the other conditions of their shape.

A larger witness is never worse, so the points within reach serve if any do, with the largest reach
first. What is left to find is the landmarks, and a core. Each pair of families asks for its own
landmarks, and where a member's own core is too large, a part of it is tried.
"""

from collections.abc import Iterator
from itertools import accumulate, chain

from msgspec.structs import replace

from collections_lib.collection import Collection, Family
from collections_lib.logic.regions import Region
from verifier.finders.generation.cores import by_remainders, ends, forced_sets, never, own_core
from verifier.finders.members import eventual, radii, upper
from verifier.kernel.rules.counting import UNBOUNDED
from verifier.kernel.rules.ranks import Landmark, Part, RankedWitnesses, Served, beyond_reach
from verifier.solvers.simplification import tidy

_MAX_SHARED = 3  # cores, of which the rivals choose one


def ranked(
    collection: Collection, name: Served, *, thorough: bool = True
) -> Iterator[RankedWitnesses]:
    """Unless it is `thorough`, each member keeps its own core."""
    if "nonlinear" in collection.features:
        return
    parts = tuple(filter(None, (own_core(collection, each) for each in collection.families)))
    if len(parts) == len(collection.families):
        rule = RankedWitnesses(name, parts, next(radii(collection.families)))
        served: list[Part] = []
        for part in parts:
            found = with_landmarks(collection, rule, part)
            if found is None and not thorough:
                return
            for each in [found] if found else _with_smaller_cores(collection, rule, part):
                if each is None:
                    return
                served.append(each)
        yield replace(rule, parts=tuple(served))


def _with_smaller_cores(
    collection: Collection, rule: RankedWitnesses, whole: Part
) -> Iterator[Part | None]:
    """For each remainder: one end of the core, or else a choice among its ends."""
    for part in by_remainders(collection, whole):
        pieces = ends(collection, part)
        single = (with_landmarks(collection, rule, replace(part, cores=(e,))) for e in pieces)
        several = replace(part, cores=tuple(pieces))
        marks = (m for f in collection.families for m in [*_choices(collection, rule, part, f)][-1])
        shared = (
            each
            for each in (several, replace(several, landmarks=(*part.landmarks, *marks)))
            if 1 < len(pieces) <= _MAX_SHARED
            and never(need.counterexample for need in rule.needs_of(collection, each))
        )
        yield next(filter(None, chain(single, shared)), None)


def with_landmarks(collection: Collection, rule: RankedWitnesses, part: Part) -> Part | None:
    def serves(marked: Part, rival: Family) -> bool:
        own = rule.witnessed(collection, marked)
        lacking = rule.lacking(collection, own, beyond_reach(part.cores[0]), set(own.names))
        return never(own.given & each for (_, name), each in lacking if name == rival.name)

    for rival in collection.families:
        choices = _choices(collection, rule, part, rival)
        marked = (replace(part, landmarks=(*part.landmarks, *each)) for each in choices)
        if (found := next((each for each in marked if serves(each, rival)), None)) is None:
            return None
        part = found
    return part


def _choices(
    collection: Collection, rule: RankedWitnesses, part: Part, rival: Family
) -> Iterator[tuple[Landmark, ...]]:
    """Ever more landmarks for this pair, from none on."""
    yield ()
    own, near = collection.family(part.family), rule.radius.ball(collection.domain.arity)

    def forced(of: Family, holder: Family, *, lacks: bool, theirs: bool = False) -> list[Landmark]:
        sets = forced_sets(collection, of) if _is_free(holder) else ()
        return [Landmark(each - near, lacks, rival.name, theirs) for each in sets]

    def free(holder: Family) -> Region:
        member = holder.generic("p_")
        return tidy(upper(member) - eventual(member, collection), collection.domain) - near

    def chosen(holder: Family, *, theirs: bool = False) -> list[Landmark]:
        """A set that cannot be finite shows a far point."""
        must = holder.generic().set_arguments("infinite")
        return [Landmark(free(holder), False, rival.name, theirs)] if must else []

    groups = [chosen(own)]
    if rule.property == "stable_infinite_coverage":
        outside = collection.domain.region - upper(own.generic("p_"))
        groups = [
            [Landmark(tidy(outside, collection.domain), rival=rival.name)],
            forced(rival, own, lacks=True),
            forced(rival, own, lacks=False),
            *groups,
        ]
    elif rule.property == "generatable":
        groups = [
            forced(own, rival, lacks=True, theirs=True),
            [Landmark(free(rival), True, rival.name, theirs=True)] if _is_free(rival) else [],
            chosen(rival, theirs=True),
            *groups,
        ]
    yield from accumulate(map(tuple, filter(None, groups)))


def _is_free(family: Family) -> bool:
    return any(each.size in UNBOUNDED for each in family.parameters)
