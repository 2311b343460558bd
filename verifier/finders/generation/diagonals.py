"""Finding an adversary that decides a set parameter against the generator."""

from collections.abc import Iterator
from itertools import islice

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import Formula, any_of, exists, same
from collections_lib.logic.regions import Region, coordinates, region, set_atoms, unknown_set
from collections_lib.logic.terms import ZERO, Term, variables
from verifier.finders.generation.spelling import spelled
from verifier.finders.members import (
    examples,
    integer_choices,
    linear_families,
    lower,
    upper,
)
from verifier.finders.switches import Switches, infinite_switches
from verifier.kernel.proof import Rule
from verifier.kernel.rules.diagonals import Dodge, Dodged
from verifier.kernel.theories.sets.elimination import flattened
from verifier.solvers.linear.elimination import without_quantifiers
from verifier.solvers.sets import model_of, reached
from verifier.solvers.simplification import tidy, tidy_member

_MAX_PARTNERS = 4


def dodging(collection: Collection, name: Dodged) -> Iterator[Rule]:
    """Against a threshold, other languages may cut down what the switches leave fixed."""
    families, has_threshold = linear_families(collection), name.startswith("non_uniform")
    for family in families:
        for switches in infinite_switches(collection, family):
            found = _partners(switches, families if has_threshold else [])
            # Without partners, there would be no generator at all.
            if found is not None and (found or name != "non_uniformly_generatable"):
                yield from _dodges(collection, switches, found, name)
        if not has_threshold and len(family.generic().set_arguments("infinite")) > 1:
            yield from _dodge_with_all_sets(collection, family, name)


def _dodge_with_all_sets(collection: Collection, family: Family, name: Dodged) -> Iterator[Rule]:
    """While one infinite set is switched, another would keep infinitely many points fixed."""
    member, domain = family.generic("p_"), collection.domain
    least, most = lower(member, collection), upper(member)
    for integers in islice(integer_choices(member, member.admissible & ~least.infinite()), 1):
        fixed, room = least.substitute(integers), (most - least).substitute(integers)
        ranges = [reached(s, member.admissible) for s in member.set_arguments("infinite")]
        parts = [each.substitute(integers) & room for each in ranges if each.arity == room.arity]
        yield Dodge(
            name,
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


def _dodges(
    collection: Collection, switches: Switches, partners: list[Member], name: Dodged
) -> Iterator[Rule]:
    domain = collection.domain
    names = coordinates(domain.arity)
    language = switches.at(unknown_set("X", switches.points.arity)).region
    on = switches.at(switches.points).region - switches.at(switches.none).region
    for partner in partners:
        on &= partner.region
    atoms = set_atoms(flattened(language.contains(variables(names))))
    bound = {each: ZERO for atom in atoms for each in atom.free.difference(names)}
    found = list(dict.fromkeys(tuple(t.substitute(bound) for t in a.arguments) for a in atoms))
    for keys in [[key] for key in found] + [found] * (len(found) > 1):
        useful = switches.points & _image(on, names, keys)
        kept = Switches(switches.at(switches.none), switches.index, switches.adds, useful)
        languages = (kept.language(domain), *(tidy_member(each, domain) for each in partners))
        yield Dodge(name, languages, tidy(useful, domain), tuple(keys))


def _image(points: Region, names: tuple[str, ...], keys: list[tuple[Term, ...]]) -> Region:
    def reaches(switch: tuple[Term, ...]) -> Formula:
        keyed = any_of(same(key, switch) for key in keys)
        return exists(names, points.contains(variables(names)) & keyed)

    return without_quantifiers(region(len(keys[0]), frozenset(names), reaches))
