"""The search for ranked witnesses, and for the other conditions of their shape.

A larger witness is never worse, so the points within reach serve if any do, with the largest reach
first. What is left to find is the landmarks, and a core. Each pair of families asks for its own
landmarks, and where a member's own core is too large, a part of it is tried.
"""

from collections.abc import Iterator
from itertools import accumulate, islice, takewhile

from msgspec.structs import replace

from collections_lib.collection import Collection, Family
from collections_lib.logic.formulas import FALSE, Formula
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import constant, variable
from verifier.finders.generation.cores import (
    by_remainders,
    distinct,
    ends,
    forced_sets,
    is_infinite,
    limits,
    named_points,
    never,
    own_core,
    without_named,
)
from verifier.finders.members import eventual, eventual_upper, in_every_member, radii, upper
from verifier.kernel.rules.counting import UNBOUNDED
from verifier.kernel.rules.ranks import REACH, Landmark, Part, RankedWitnesses, Served
from verifier.solvers.sets import possible
from verifier.solvers.simplification import tidy

_MAX_NAMED = 4
_FEW_CHOICES = 2


def ranked(
    collection: Collection, name: Served, *, thorough: bool = True
) -> Iterator[RankedWitnesses]:
    """Unless it is `thorough`, each member keeps its own core, and few landmarks are tried."""
    if "nonlinear" in collection.features:
        return
    parts = tuple(filter(None, (own_core(collection, each) for each in collection.families)))
    if len(parts) < len(collection.families):
        return
    orders = [parts]
    is_free = [_is_free(family) for family in collection.families]
    if thorough and name == "generatable" and any(is_free) and not all(is_free):
        # A language that is determined by finite data may have to follow any of the others.
        pairs = zip(parts, is_free, strict=True)
        orders.append(tuple(replace(p, rank=(constant(int(not f)), -REACH)) for p, f in pairs))
    for order in orders:
        rule = RankedWitnesses(name, order, next(radii(collection.families)))
        if (served := _served(collection, rule, thorough)) is not None:
            yield replace(rule, parts=served)
            return


def _served(
    collection: Collection, rule: RankedWitnesses, thorough: bool
) -> tuple[Part, ...] | None:
    served: list[Part] = []
    for part in rule.parts:
        found = _with_landmarks(collection, rule, part, None if thorough else _FEW_CHOICES)
        if found is None and not thorough:
            return None
        for each in [found] if found else _with_smaller_cores(collection, rule, part):
            if each is None:
                return None
            served.append(each)
    return tuple(served)


def _with_smaller_cores(
    collection: Collection, rule: RankedWitnesses, whole: Part
) -> Iterator[Part | None]:
    """For each remainder, one end of the core; or one on each side of a condition."""

    def with_an_end(part: Part, among: list[Region]) -> Part | None:
        found = (_with_landmarks(collection, rule, replace(part, core=e)) for e in among)
        return next(filter(None, found), None)

    for part in by_remainders(collection, whole):
        pieces = ends(collection, part)
        if (found := with_an_end(part, pieces)) is not None:
            yield found
            continue
        for condition in _resemblances(collection, part) if len(pieces) > 1 else ():
            sides = (replace(part, where=part.where & each) for each in (condition, ~condition))
            served = list(takewhile(bool, (with_an_end(each, pieces) for each in sides)))
            if len(served) == 2:
                yield from served
                break
        else:
            yield None


def _resemblances(collection: Collection, part: Part) -> Iterator[Formula]:
    """For each other family: the member has the near points that all its languages have."""
    language = collection.family(part.family).generic("p_").region
    near = language.ball(constant(next(radii(collection.families)).offset))
    for family in (each for each in collection.families if each.name != part.family):
        shared = tidy(in_every_member(collection, family) & near, collection.domain)
        if shared.formula != FALSE:
            yield shared.inside(language)


def _with_landmarks(
    collection: Collection, rule: RankedWitnesses, part: Part, most: int | None = None
) -> Part | None:
    def serves(marked: Part, rival: Family) -> bool:
        lacking = rule.lacking(collection, rule.witnessed(collection, marked))
        return never(each for name, each in lacking if name == rival.name)

    for rival in collection.families:
        choices = islice(_choices(collection, rule, part, rival), most)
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
        anyway = near if lacks else near | eventual(holder.generic("p_"), collection)
        return [Landmark(each - anyway, lacks, rival.name, theirs) for each in sets]

    def by_integers() -> list[Landmark]:
        """One point, which the rival has or lacks, leaves few values to the integers."""
        member, core = own.generic("p_"), part.core
        names = {name: variable(f"q_{name.removeprefix('p_')}") for name in member.variables}
        if not (_is_free(rival) and core.free and core.free <= names.keys()):
            return []
        guard, naming = possible(member.admissible), named_points(collection, own)
        always, allowed = (
            distinct(limits(without_named(each, naming), guard, sorted(core.free)))
            for each in (eventual(member, collection), upper(member))
        )
        outside = (collection.domain.region - each for each in allowed)
        return [
            *(
                Landmark(each, True, rival.name, theirs=True, early=True)
                for each in always
                if is_infinite(each)
            ),
            *(Landmark(each, False, rival.name, theirs=True, early=True) for each in outside),
            Landmark(core.substitute(names) - near, True, rival.name, theirs=True),
        ]

    def free(holder: Family) -> Region:
        member = holder.generic("p_")
        return tidy(eventual_upper(member) - eventual(member, collection), collection.domain) - near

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
            by_integers(),
            [Landmark(free(rival), True, rival.name, theirs=True)] if _is_free(rival) else [],
            chosen(rival, theirs=True),
            *groups,
        ]
    groups = [each for each in groups if each]
    yield from dict.fromkeys([*map(tuple, groups), *accumulate(map(tuple, groups))])
    # Each point that a language's integers name can hide one point of a landmark.
    named = len(named_points(collection, own)) // collection.domain.arity
    for group in groups if 0 < named <= _MAX_NAMED else ():
        yield tuple(replace(each, count=named + 1) for each in group)


def _is_free(family: Family) -> bool:
    return any(each.size in UNBOUNDED for each in family.parameters)
