"""Finding diagonal arguments against generation."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from collections_lib.collection import Collection, Family, Member
from collections_lib.formulas import FALSE, TRUE, Formula, any_of, exists, same
from collections_lib.lim.printing import format_term, format_tuple
from collections_lib.regions import Region, ball, coordinates, region, unknown_set
from collections_lib.terms import Term, constant, variables
from verifier.arithmetic.elimination import without_quantifiers
from verifier.kernel.rules.set_diagonal import Dodging, Luring
from verifier.kernel.set_elimination import SetElimination, set_atoms
from verifier.properties.sets.conditions import LATE, T, along_ray
from verifier.properties.sets.envelopes import anywhere, eventual, radii, upper
from verifier.properties.sets.examples import (
    PATIENCE,
    examples,
    integer_choices,
    linear_slices,
    model_of,
)
from verifier.properties.sets.switches import Switches, infinite_switches
from verifier.properties.sets.wording import called, named, switched, written
from verifier.verdict import Finding

_MAX_PARTNERS = 4
_MAX_LIMITS = 3  # for one family


def dodging(collection: Collection, *, partners: bool) -> Iterator[Finding]:
    """With `partners`, other languages may cut down what the switches leave fixed."""
    families = [each.of(collection) for each in linear_slices(collection)]
    for family in families:
        for switches in infinite_switches(collection, family):
            found = _partners(switches, families if partners else [])
            if found is not None and bool(found) == partners:
                yield from _dodges(collection, switches, found)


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
    collection: Collection, switches: Switches, partners: list[Member]
) -> Iterator[Finding]:
    domain = collection.domain
    names = coordinates(domain.arity)
    language = switches.at(unknown_set("X", switches.points.arity)).region
    on = switches.at(switches.points).region - switches.at(switches.none).region
    for partner in partners:
        on &= partner.region
    atoms = set_atoms(language.contains(variables(names)))
    found = list(dict.fromkeys(atom.arguments for atom in atoms if atom.free <= set(names)))
    for keys in [[key] for key in found] + [found] * (len(found) > 1):
        useful = switches.points & _image(on, names, keys)
        kept = Switches(switches.at(switches.none), switches.index, switches.adds, useful)
        texts = (kept.language(domain), *(named(each, domain) for each in partners))
        rule = Dodging(written(useful, domain), tuple(map(format_tuple, keys)), texts)
        goal = f"what {' and '.join(texts)} have in common" if partners else texts[0]
        witness = (
            f"an adversary enumerates {goal} while it chooses X inside {rule.switches}, "
            f"always against the generator's last output (Metric, Lemma C.{1 if partners else 2})"
        )
        yield Finding(rule, witness, PATIENCE)


def _image(points: Region, names: tuple[str, ...], keys: list[tuple[Term, ...]]) -> Region:
    def reaches(switch: tuple[Term, ...]) -> Formula:
        keyed = any_of(same(key, switch) for key in keys)
        return exists(names, points.contains(variables(names)) & keyed)

    return without_quantifiers(region(len(keys[0]), frozenset(names), reaches))


def luring(collection: Collection) -> Iterator[Finding]:
    families = [each.of(collection) for each in linear_slices(collection)]
    near = ball(collection.domain.arity, constant(next(radii(collection)).offset))
    for family in (each for each in families if each.has_sets):
        limit = family.generic("p_")
        least, most = eventual(limit, collection), upper(limit)
        roomy = limit.admissible & (most - least).infinite()
        for integers in list(islice(integer_choices(limit, roomy), _MAX_LIMITS)):
            always, allowed = least.substitute(integers), most.substitute(integers)
            for rival, spine in product(families, (always, always | (allowed & near))):
                other = rival.generic("q_")
                room = (allowed & anywhere(upper(other), other.variables)) - spine
                yield from _lure(collection, limit, integers, other, spine, room)


def _lure(
    collection: Collection,
    limit: Member,
    integers: Mapping[str, Term],
    other: Member,
    spine: Region,
    room: Region,
) -> Iterator[Finding]:
    domain = collection.domain
    near = ball(domain.arity, T)
    wanted = other.admissible & (other.region & near).equals(spine & near)
    wanted &= other.region.inside(spine | room) & ~(other.region & spine).infinite()
    if (values := along_ray(other, SetElimination(wanted, sufficient=True))) is None:
        return
    near = ball(domain.arity, values["t"])
    decoy = (spine & near) | (eventual(other, collection).substitute(values) - near)
    rule = Luring(
        written(spine, domain),
        written(room, domain),
        _spelling(collection, limit, integers, spine, room, TRUE),
        format_term(values["t"]),
        _spelling(collection, other, values, decoy, room & near, LATE),
    )
    witness = (
        f"an adversary enumerates the decoy {rule.decoy}, where X is what it has revealed of "
        f"{rule.room}, until the generator outputs a new point of that set; it withholds the "
        f"point for good and moves on to a larger t. In the limit it has enumerated {rule.limit} "
        "(Metric, Lemma C.3)"
    )
    yield Finding(rule, witness, PATIENCE)


def _spelling(
    collection: Collection,
    member: Member,
    integers: Mapping[str, Term],
    points: Region,
    room: Region,
    context: Formula,
) -> str:
    """The member that is `points union X`, for X in the room, if membership is pointwise."""
    without, among = (_sets_for(member, integers, each) for each in (points, points | room))
    texts = [
        format_term(argument.substitute(integers))
        if isinstance(argument, Term)
        else switched(without[index], among[index], room, collection.domain, context)
        if argument.arity == room.arity
        else "{}"
        for index, argument in enumerate(member.arguments)
    ]
    return called(member.family, texts)


def _sets_for(member: Member, integers: Mapping[str, Term], goal: Region) -> dict[int, Region]:
    """Point by point: a finite set takes the points that it must, another those that it may."""
    family = member.family
    indices = [index for index, p in enumerate(family.parameters) if p.within is not None]
    numbers = [a.substitute(integers) if isinstance(a, Term) else a for a in member.arguments]
    values = {
        p.name: a for p, a in zip(family.parameters, numbers, strict=True) if isinstance(a, Term)
    }
    nothing = goal - goal
    fitting: dict[tuple[bool, ...], Region] = {}
    for state in product((False, True), repeat=len(indices)):
        chosen = [family.parameters[index] for index in indices]
        sets = {
            p.name: Region(p.within.names, TRUE if on else FALSE)
            for p, on in zip(chosen, state, strict=True)
            if p.within is not None
        }
        language = family.region.substitute(values).with_sets(sets)
        fits = (language & goal) | (Region(goal.names, TRUE) - language - goal)
        for p, on in zip(chosen, state, strict=True):
            if on and p.within is not None and p.within.arity == goal.arity:
                fits &= p.within.substitute(values).with_sets(sets)
        fitting[state] = fits
    eager = [family.parameters[index].size != "finite" for index in indices]
    result = dict.fromkeys(indices, nothing)
    taken = nothing
    for state in sorted(
        fitting, key=lambda s: [on != want for on, want in zip(s, eager, strict=True)]
    ):
        for index, on in zip(indices, state, strict=True):
            if on:
                result[index] |= fitting[state] - taken
        taken |= fitting[state]
    return result
