"""Ways in which an uncountable collection is generatable: unions of simple classes, markers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain, to_coordinates
from collections_lib.logic.formulas import Formula, ge, within
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import constants, variables
from verifier.finders.asking import Asker
from verifier.finders.members import eventual, in_every_member, integer_choices, lower, radii
from verifier.finders.pieces import can_split, in_pieces, through, ways_to_split
from verifier.kernel.definitions.witnesses import SIZE, Radius
from verifier.kernel.proof import Rule, View
from verifier.kernel.rules.unions import (
    FiniteUnion,
    IncreasingUnion,
    Thresholds,
    core_claims,
    far_point,
    without_core,
)
from verifier.languages import Language
from verifier.solvers.sets import anywhere, model_of, possible
from verifier.solvers.simplification import tidy
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess

_MAX_CORES = 12  # for one family
_MAX_VALUES = 64
_PIECES_EFFORT = 3_000_000  # for one family


@lru_cache(maxsize=64)
def _cores(collection: Collection, family: Family) -> list[Region] | None:
    """A few infinite sets, of which each member contains one."""
    if model_of((common := in_every_member(collection, family)).infinite()) is not None:
        return [common]
    member = family.generic("p_")
    least = lower(member, collection)
    if model_of(member.admissible & ~least.infinite()) is not None:
        return None
    if (listed := _each_core(member, least)) is not None:
        return listed
    cores: list[Region] = []
    while len(cores) <= _MAX_CORES:
        lacking = without_core(family, cores).counterexample
        if (integers := next(integer_choices(member, lacking), None)) is None:
            return cores
        cores.append(least.substitute(integers))
    return None


def has_few_cores(collection: Collection) -> bool:
    linear = "nonlinear" not in collection.features
    return not linear or all(_cores(collection, each) is not None for each in collection.families)


def _each_core(member: Member, least: Region) -> list[Region] | None:
    """A core for each value of the integers, if they have many, but not too many, values."""
    names = member.variables
    if not names:
        return None
    values = Language(Region(names, possible(member.admissible)), Domain("Z", len(names)))
    first = values.first(_MAX_VALUES + 1) if values.is_finite() else []
    if not _MAX_CORES < len(first) <= _MAX_VALUES:
        return None
    rows = (dict(zip(names, to_coordinates(each), strict=True)) for each in first)
    return list(dict.fromkeys(least.substitute(constants(row)) for row in rows))


def finite_union(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection, unbounded, hard = inquiry.collection, list[str](), list[Family]()
    cores: dict[Region, None] = {}
    for family in collection.families:
        if (found := _cores(collection, family)) is not None:
            cores |= dict.fromkeys(tidy(core, collection.domain) for core in found)
        elif inquiry.about(View((family.name,))).value("eventually_unbounded_closure"):
            unbounded.append(family.name)
        else:
            hard.append(family)
    if not hard:
        yield Guess(FiniteUnion(tuple(unbounded), tuple(cores)))
    elif can_split(inquiry):
        yield from _union_of_pieces(inquiry, name, hard)


def _union_of_pieces(inquiry: Asker, name: str, hard: list[Family]) -> Iterator[Rule]:
    collection, cases = inquiry.collection, {}

    def serves(family: Family, conditions: list[Formula]) -> bool:
        pieces = in_pieces(collection, {family.name: conditions}).pieces
        own = (View((each.name,), pieces=pieces) for each in pieces if each.family == family.name)
        return all(inquiry.about(view).value(name) for view in own)

    for family in hard:
        with tentatively(effort=_PIECES_EFFORT):
            if found := next((c for c in ways_to_split(family) if serves(family, c)), None):
                cases[family.name] = found
        if family.name not in cases:
            return
    yield from through(inquiry, name, in_pieces(collection, cases))


def _shared_core(collection: Collection, family: Family, radius: Radius) -> Region | None:
    point, domain = far_point(collection.domain.arity), collection.domain.region

    def candidates() -> Iterator[Region]:
        yield eventual(family.generic("p_"), collection)
        # The largest core: what every language of this size with the point has eventually.
        kept = domain
        for other in (rival.generic("q_") for rival in collection.families):
            given = other.region.contains(point) & within(variables(other.variables), SIZE)
            kept -= anywhere(domain - eventual(other, collection, given), other.variables)
        yield kept

    for core in candidates():
        asked = core_claims(collection, family, core, radius)
        if all(model_of(each.counterexample) is None for each in asked):
            return core
    return None


def increasing_union(inquiry: Asker, name: Thresholds) -> Iterator[Rule]:
    collection, point = inquiry.collection, far_point(inquiry.collection.domain.arity)
    uncountable = [
        family
        for family in collection.families
        if inquiry.about(View((family.name,))).value("countable") is not True
    ]
    for radius in islice(radii(collection.families), 2):
        cores = {}
        for family in uncountable:
            if (core := _shared_core(collection, family, radius)) is None:
                break
            member = family.generic("p_")
            context = possible(member.admissible & member.region.contains(point)) & ge(SIZE, 0)
            cores[family.name] = tidy(core, collection.domain, context)
        else:
            yield IncreasingUnion(cores, radius, name)
