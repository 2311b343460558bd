"""Finding decoys that approach a language, but go on where it does not."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import ge
from collections_lib.logic.regions import Region, ball
from collections_lib.logic.terms import Term, constant, variable
from verifier.finders.generation.spelling import spelled
from verifier.finders.members import (
    eventual,
    integer_choices,
    linear_families,
    radii,
    upper,
)
from verifier.kernel.proof import Rule
from verifier.kernel.rules.diagonals import Lure, Lured
from verifier.solvers.sets import anywhere, numbers_along
from verifier.solvers.simplification import tidy

_MAX_LIMITS = 3  # for one family


def luring(collection: Collection, name: Lured = "generatable") -> Iterator[Rule]:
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
                    yield from _lure(collection, limit, integers, other, base, room, trailing, name)


def _lure(
    collection: Collection,
    limit: Member,
    integers: Mapping[str, Term],
    other: Member,
    base: Region,
    room: Region,
    trailing: bool,
    name: Lured,
) -> Iterator[Rule]:
    domain = collection.domain
    near = ball(domain.arity, variable("t"))
    shown = base if name == "generatable" else base | room
    wanted = other.admissible & (other.region & near).equals(shown & near)
    body = eventual(other, collection) if trailing else other.region
    wanted &= other.region.inside(base | room) & ~(body & base).infinite()
    if (values := numbers_along(wanted, "t", other.variables)) is None:
        return
    near = ball(domain.arity, values["t"])
    # The decoy's finite sets take away what it would have outside the base and the room.
    far = (eventual(other, collection).substitute(values) - near) & (base | room)
    decoy = (shown & near) | far
    chosen = (room & near) | (base - near) if trailing else room & near
    yield Lure(
        tidy(base, domain),
        tidy(room, domain),
        spelled(domain, limit, integers, base, room),
        values["t"],
        spelled(domain, other, values, decoy, chosen, ge(variable("t"), 0)),
        trailing=trailing,
        property=name,
    )
