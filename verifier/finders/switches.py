"""Switches: the points of a set parameter that each change the language."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec import Struct

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain
from collections_lib.logic.formulas import TRUE, Formula, has_words
from collections_lib.logic.regions import Region, listed, set_atoms
from collections_lib.logic.terms import Term, constant
from verifier.finders.members import (
    chessboard,
    examples,
    integer_choices,
    plain_members,
    radii,
    suspects,
)
from verifier.kernel.rules.counting import UNBOUNDED, has_short_name
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.sets import model_of
from verifier.solvers.simplification import tidy, tidy_member

_MAX_INTEGER_CHOICES = 3


class Switches(Struct, frozen=True):
    """Putting a point of `points` into the member's set at `index`, or taking it out if not
    `adds`, brings a new point into the language.
    """

    member: Member
    index: int
    adds: bool
    points: Region

    def _argument(self, chosen: Region) -> Region:
        value = self.member.arguments[self.index]
        assert isinstance(value, Region)
        return (value - self.points) | chosen if self.adds else (value | self.points) - chosen

    def at(self, chosen: Region) -> Member:
        """The member in which exactly these switches are on."""
        arguments = list(self.member.arguments)
        arguments[self.index] = self._argument(chosen)
        return self.member.family.at(arguments)

    @property
    def none(self) -> Region:
        return listed(self.points.arity, [])

    def language(self, domain: Domain) -> Member:
        """`at(X)`, written shortly."""
        arguments = list(tidy_member(self.member, domain).arguments)
        ends = self._argument(self.none), self._argument(self.points)
        arguments[self.index] = switched(*ends, self.points, domain)
        return self.member.family.at(arguments)


def switched(
    without: Region, among: Region, room: Region, domain: Domain, context: Formula = TRUE
) -> Region:
    """The set that is like `among` on X, a subset of the room, and like `without` elsewhere."""
    points, chosen = tidy(without, domain, context), room.unknown("X")
    for change, changed in ((Region.__sub__, without - among), (Region.__or__, among - without)):
        if model_of(context & (changed & room).inhabited(), domain) is not None:
            everywhere = model_of(context & (room - changed).inhabited(), domain) is None
            points = change(
                points, chosen if everywhere else chosen & tidy(changed, domain, context)
            )
    return points


def infinite_switches(collection: Collection, family: Family) -> Iterator[Switches]:
    """The family must be linear but for its sets."""
    indices = [index for index, p in enumerate(family.parameters) if p.size in UNBOUNDED]
    if not indices:
        return
    generic = family.generic("p_")
    radius = next(radii(collection.families))
    varies = has_short_name("countable", family, radius).counterexample
    for member in _varying(generic, varies, collection.domain):
        for index in indices:
            for adds in (True, False):
                found = switches_of(member, index, adds)
                if set_atoms(family.guard):
                    # A `where` condition may tie the first switches to each other.
                    near = found.points.ball(constant(radius.offset))
                    found = Switches(member, index, adds, found.points - near)
                if model_of(found.points.infinite(), collection.domain) is not None:
                    yield found
                    # Or it may need much of the set to stay.
                    if set_atoms(family.guard) and found.points.sort == "integer":
                        yield Switches(member, index, adds, chessboard(found.points, 0))


def _varying(generic: Member, varies: Formula, domain: Domain) -> Iterable[Member]:
    if domain.sort == "word":
        return suspects(generic, varies, domain) if model_of(varies, domain) is not None else ()
    choices = list(islice(integer_choices(generic, varies), _MAX_INTEGER_CHOICES))
    plain = (member for integers in choices for member in plain_members(generic, integers))
    return chain(plain, examples(generic, varies)) if choices else ()


def switches_of(member: Member, index: int, adds: bool) -> Switches:
    within = member.family.parameters[index].within
    assert within is not None

    def matters(point: tuple[Term, ...]) -> Formula:
        one = Switches(member, index, adds, listed(len(point), [point]))
        on, off = one.at(one.points), one.at(one.none)
        changes = on.admissible & off.admissible & (on.region - off.region).inhabited()
        return changes if has_words(changes) else eliminate(changes)

    return Switches(member, index, adds, within.like(frozenset(), matters))
