"""Finding diagonal arguments against generation."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from msgspec.structs import replace

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import Formula, any_of, exists, ge, same
from collections_lib.logic.regions import Region, ball, coordinates, region, set_atoms, unknown_set
from collections_lib.logic.terms import ZERO, Term, constant, variable, variables
from verifier.finders.generation.spelling import spelled
from verifier.finders.members import (
    eventual,
    examples,
    integer_choices,
    linear_families,
    lower,
    radii,
    upper,
)
from verifier.finders.switches import Switches, infinite_switches
from verifier.kernel.proof import Rule
from verifier.kernel.rules.diagonals import Dodge, Lure
from verifier.kernel.theories.sets.elimination import flattened
from verifier.solvers.linear.elimination import without_quantifiers
from verifier.solvers.sets import anywhere, model_of, numbers_along, reached
from verifier.solvers.simplification import tidy, tidy_member

_MAX_PARTNERS = 4
_MAX_LIMITS = 3  # for one family


def dodging(collection: Collection, *, partners: bool) -> Iterator[Rule]:
    """With `partners`, other languages may cut down what the switches leave fixed."""
    families = linear_families(collection)
    for family in families:
        for switches in infinite_switches(collection, family):
            found = _partners(switches, families if partners else [])
            if found is not None and bool(found) == partners:
                yield from _dodges(collection, switches, found)
        if not partners and len(family.generic().set_arguments("infinite")) > 1:
            yield from _dodge_with_all_sets(collection, family)


def _dodge_with_all_sets(collection: Collection, family: Family) -> Iterator[Rule]:
    """While one infinite set is switched, another would keep infinitely many points fixed."""
    member, domain = family.generic("p_"), collection.domain
    least, most = lower(member, collection), upper(member)
    for integers in islice(integer_choices(member, member.admissible & ~least.infinite()), 1):
        fixed, room = least.substitute(integers), (most - least).substitute(integers)
        ranges = [reached(s, member.admissible) for s in member.set_arguments("infinite")]
        parts = [each.substitute(integers) & room for each in ranges if each.arity == room.arity]
        yield Dodge(
            "generatable",
            (spelled(domain, member, integers, fixed, room),),
            tidy(room, domain),
            (variables(coordinates(domain.arity)),),
            tuple(tidy(part, domain) for part in parts if model_of(part.infinite()) is not None),
        )


def _partners(switches: Switches, families: list[Family]) -> list[Member] | None:
    """Languages that share infinitely many switched points, and finitely many fixed ones."""
    full, bare = switches.at(switches.points).region, switches.at(switches.none).region
    fixed, on = full & bare, full - bare
    found: list[Member] = []
    while model_of(fixed.infinite()) is not None:
        others = [family.generic("q_") for family in families]
        useful = [
            (m, m.admissible & (on & m.region).infinite() & cuts)
            for whole in (True, False)
            for m in others
            for cuts in [~(fixed & m.region).infinite() if whole else (fixed - m.region).infinite()]
        ]
        partner = next((each for pair in useful for each in examples(*pair)), None)
        if partner is None or len(found) == _MAX_PARTNERS:
            return None
        found.append(partner)
        fixed, on = fixed & partner.region, on & partner.region
    return found


def _dodges(collection: Collection, switches: Switches, partners: list[Member]) -> Iterator[Rule]:
    domain = collection.domain
    names = coordinates(domain.arity)
    language = switches.at(unknown_set("X", switches.points.arity)).region
    on = switches.at(switches.points).region - switches.at(switches.none).region
    for partner in partners:
        on &= partner.region
    atoms = set_atoms(flattened(language.contains(variables(names))))
    bound = {name: ZERO for atom in atoms for name in atom.free.difference(names)}
    found = list(dict.fromkeys(tuple(t.substitute(bound) for t in a.arguments) for a in atoms))
    for keys in [[key] for key in found] + [found] * (len(found) > 1):
        useful = switches.points & _image(on, names, keys)
        kept = Switches(switches.at(switches.none), switches.index, switches.adds, useful)
        languages = (kept.language(domain), *(tidy_member(each, domain) for each in partners))
        rule = Dodge("generatable", languages, tidy(useful, domain), tuple(keys))
        yield replace(rule, property="non_uniformly_generatable") if partners else rule


def _image(points: Region, names: tuple[str, ...], keys: list[tuple[Term, ...]]) -> Region:
    def reaches(switch: tuple[Term, ...]) -> Formula:
        keyed = any_of(same(key, switch) for key in keys)
        return exists(names, points.contains(variables(names)) & keyed)

    return without_quantifiers(region(len(keys[0]), frozenset(names), reaches))


def luring(collection: Collection) -> Iterator[Rule]:
    families = linear_families(collection)
    near = ball(collection.domain.arity, constant(next(radii(collection.families)).offset))
    for family in (each for each in families if each.has_sets):
        limit = family.generic("p_")
        least, most = eventual(limit, collection), upper(limit)
        roomy = limit.admissible & (most - least).infinite()
        for integers in list(islice(integer_choices(limit, roomy), _MAX_LIMITS)):
            always, allowed = least.substitute(integers), most.substitute(integers)
            for rival, base in product(families, (always, always | (allowed & near))):
                other = rival.generic("q_")
                room = (allowed & anywhere(upper(other), other.variables)) - base
                for trailing in (False, True) if other.set_arguments("infinite") else (False,):
                    yield from _lure(collection, limit, integers, other, base, room, trailing)


def _lure(
    collection: Collection,
    limit: Member,
    integers: Mapping[str, Term],
    other: Member,
    base: Region,
    room: Region,
    trailing: bool,
) -> Iterator[Rule]:
    domain = collection.domain
    near = ball(domain.arity, variable("t"))
    wanted = other.admissible & (other.region & near).equals(base & near)
    body = eventual(other, collection) if trailing else other.region
    wanted &= other.region.inside(base | room) & ~(body & base).infinite()
    if (values := numbers_along(wanted, "t", other.variables)) is None:
        return
    near = ball(domain.arity, values["t"])
    # The decoy's finite sets take away what it would have outside the base and the room.
    far = (eventual(other, collection).substitute(values) - near) & (base | room)
    decoy = (base & near) | far
    chosen = (room & near) | (base - near) if trailing else room & near
    yield Lure(
        tidy(base, domain),
        tidy(room, domain),
        spelled(domain, limit, integers, base, room),
        values["t"],
        spelled(domain, other, values, decoy, chosen, ge(variable("t"), 0)),
        trailing=trailing,
    )
