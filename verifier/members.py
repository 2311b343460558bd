"""The languages of a collection: listed in the canonical order, or found by name."""

from collections.abc import Iterator
from itertools import chain

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain, to_coordinates
from collections_lib.errors import InputError
from collections_lib.formulas import TRUE, Formula
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_member
from collections_lib.regions import Region
from verifier.kernel.solver import Inconclusive
from verifier.languages import Language


def members(collection: Collection) -> Iterator[Member]:
    """The single languages, then the families in turns. Two members may be the same language."""
    yield from chain.from_iterable(
        family_members(family) for family in collection.families if not family.parameters
    )
    active = [family_members(family) for family in collection.families if family.parameters]
    while active:
        turn = [(source, next(source, None)) for source in active]
        active = [source for source, member in turn if member is not None]
        yield from (member for _, member in turn if member is not None)


def family_members(family: Family) -> Iterator[Member]:
    if family.has_sets:
        raise Inconclusive(f"{family.name} has a set parameter")
    if not family.parameters:
        return iter([family.at([])])
    names = tuple(parameter.name for parameter in family.parameters)
    arguments = Language(Region(names, family.guard), Domain("Z", len(names)))
    return (family.at(to_coordinates(point)) for point in arguments)


def member_named(collection: Collection, name: str) -> Member:
    """Such as `L(3)`."""
    member = Fragments.of(collection).member(name, collection)
    if not _is_true(member.admissible):
        raise InputError(f"{name} is not in the collection: its arguments are out of range")
    return member


def language_of(member: Member, domain: Domain) -> Language:
    return Language(member.region, domain, format_member(member, domain))


def _is_true(sentence: Formula) -> bool:
    return sentence == TRUE or 0 in Language(Region(("x",), sentence), Domain("Z"))
