"""Finding decoys that approach a language, but go on where it need not.

The search is over the integers alone, with each family taken as the sets between which its members
lie. The limit then has what it must, and what all late decoys must; the rest is the room.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice, product

from msgspec import Struct

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import Formula, all_of, eq, ge, infinitely_many, within
from collections_lib.logic.regions import Region, ball
from collections_lib.logic.terms import Term, constant, variable
from verifier.finders.generation.cores import forced_sets
from verifier.finders.generation.spelling import spelled
from verifier.finders.members import (
    eventual,
    eventual_upper,
    integer_choices,
    linear_families,
    lower,
    radii,
    upper,
)
from verifier.kernel.rules.counting import UNBOUNDED
from verifier.kernel.rules.diagonals import Lure, Lured
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.sets import numbers_along, possible
from verifier.solvers.simplification import tidy
from verifier.solvers.tentative import tentatively

_MAX_LIMITS = 2  # for one pair of families
_LATE = 16  # times the usual radius: a decoy that fits so far out is likely to fit for ever
_EFFORT = 3_000_000  # for one pair
_T = variable("t")


class _Range(Struct, frozen=True):
    """The sets between which a family's members lie, at given integers."""

    member: Member
    guard: Formula
    always: Region
    nearly_always: Region  # but for finitely many points
    mostly_within: Region
    within: Region


@lru_cache(maxsize=64)
def _range(collection: Collection, family: Family, prefix: str) -> _Range:
    member = family.generic(prefix)
    least, nearly = lower(member, collection), eventual(member, collection)
    return _Range(
        member, possible(member.admissible), least, nearly, eventual_upper(member), upper(member)
    )


def luring(collection: Collection, name: Lured = "generatable") -> Iterator[Lure]:
    families = linear_families(collection)
    free = [each for each in families if each.generic().set_arguments(*UNBOUNDED)]
    for family, rival in product(free, families):
        found: list[Lure] = []
        with tentatively(effort=_EFFORT):
            limit, decoy = _range(collection, family, "p_"), _range(collection, rival, "q_")
            for integers, values in _approaches(collection, limit, decoy, name):
                found += _lures(collection, limit, integers, decoy, values, name)
        yield from found


def _approaches(
    collection: Collection, limit: _Range, decoy: _Range, name: Lured
) -> Iterator[tuple[dict[str, Term], dict[str, Term]]]:
    """The limit's integers, and the decoy's as terms in t."""
    arity, offset = collection.domain.arity, next(radii(collection.families)).offset
    start, near = ball(arity, constant(offset)), ball(arity, _T)
    tail = decoy.nearly_always
    fits = all_of(
        [
            limit.guard & decoy.guard & ~(tail & limit.nearly_always).infinite(),
            ((limit.always | (limit.nearly_always - start)) & near).inside(decoy.within),
            decoy.always.inside(limit.mostly_within | (limit.within & start)),
            ~(tail - limit.mostly_within).infinite(),
        ]
    )
    late = eq(_T, _LATE * offset) & within(limit.member.terms, offset)
    if next(integer_choices(limit.member, fits & late), None) is None:
        return
    conditions = [fits]
    if name == "generatable":
        # What the decoy cannot withhold is in the limit, so the decoy must leave that too.
        kept = (decoy.always & near) - start - limit.nearly_always
        bases = forced_sets(collection, decoy.member.family)
        conditions = [
            fits & ~kept.inhabited(),
            *(fits & kept.inside(each) & ~(tail & each).infinite() for each in bases),
        ]
    for wanted in conditions:
        for integers in list(islice(integer_choices(limit.member, wanted & late), _MAX_LIMITS)):
            values = numbers_along(wanted.substitute(integers), "t", decoy.member.variables)
            if values is not None:
                yield integers, values
                return


def _lures(
    collection: Collection,
    limit: _Range,
    integers: Mapping[str, Term],
    decoy: _Range,
    values: Mapping[str, Term],
    name: Lured,
) -> Iterator[Lure]:
    domain = collection.domain

    def lasting(points: Region) -> Region:
        moving = points.substitute(values)
        return moving.where(eliminate(infinitely_many(["t"], ge(_T, 0) & moving.formula)))

    allowed, near = lasting(decoy.within), ball(domain.arity, values["t"])
    own = (limit.always | (limit.nearly_always & allowed)).substitute(integers)
    free, forced = limit.mostly_within.substitute(integers), lasting(decoy.always)
    base = tidy(own | (forced if name == "generatable" else forced - free), domain)
    room = tidy((free & allowed) - base, domain)
    # The decoy's finite sets take away what it would have outside the base and the room.
    far = (decoy.nearly_always.substitute(values) - near) & (base | room)
    points = ((base if name == "generatable" else base | room) & near) | far
    for trailing in (False, True) if decoy.member.set_arguments("infinite") else (False,):
        chosen = (room & near) | (base - near) if trailing else room & near
        yield Lure(
            base,
            room,
            spelled(domain, limit.member, integers, base, room),
            values["t"],
            spelled(domain, decoy.member, values, points, chosen, ge(_T, 0)),
            trailing=trailing,
            property=name,
        )
