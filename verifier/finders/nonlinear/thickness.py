"""`finite_thickness` fails where two members that move ever further out share a fixed point."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from collections_lib.collection import Family, Member
from collections_lib.domains import tuples
from collections_lib.logic.formulas import gt
from collections_lib.logic.terms import Term, variable
from verifier.finders.asking import Asker
from verifier.finders.counting import crowding
from verifier.finders.nonlinear.previews import Coordinates, at_time, preview, small_members
from verifier.finders.nonlinear.templates import first_proved, moving_members
from verifier.kernel.definitions.witnesses import Languages
from verifier.kernel.proof import Rule

_EFFORT = 3_000_000
_TIMES = range(3)
_LATE = 3  # members, of those listed, that have to contain the point
_POINTS = 9


def finite_thickness(inquiry: Asker, name: str) -> Iterator[Rule]:
    collection = inquiry.collection
    families = (f for f in collection.families if f.features == {"nonlinear"} and f.parameters)
    for family in families:
        for guesses in (_along_terms(family), _along_the_guard(family)):
            yield from first_proved(collection, guesses, _EFFORT)


def _along_terms(family: Family) -> Iterator[Rule]:
    t = variable("t")
    # The multiples avoid squares, powers and primes.
    steps = [(t + 1, t + 2), (t + 2, t + 1), (t * 4 + 6, t + 1), (t + 1, t * 4 + 6)]
    for (one, other), member in product(steps, moving_members(family)):
        pair = member.substitute({"t": one}), member.substitute({"t": other})
        late = [at_time(member, time) for time in (3, 10, 29)]
        for point in islice(_shared(late), 1):
            if all(_seem_close(*pair, time) for time in _TIMES):
                named = zip("KM", pair, strict=True)
                yield crowding(point, [Languages(name, members=(m,)) for name, m in named])


def _seem_close(one: Member, other: Member, time: int) -> bool:
    """They agree within this radius, but the first has a point that the other lacks."""
    first, second = (preview(at_time(each, time).region) for each in (one, other))
    arity = one.region.arity
    near = islice(tuples(arity), (2 * time + 1) ** arity)
    agree = all(first.contains(point) == second.contains(point) for point in near)
    return agree and not all(map(second.contains, first.points()))


def _along_the_guard(family: Family) -> Iterator[Rule]:
    """No term gives a prime above t, so the members are any whose arguments are far enough out."""
    if len(family.parameters) > 1 or next(moving_members(family), None) is not None:
        return

    def beyond(name: str, x: Term, bound: Term) -> Languages:
        member = family.at([x])
        return Languages(name, members=(member,), where=member.admissible & gt(x, bound))

    t, k, m = map(variable, "tkm")
    for point in islice(_shared(small_members(family)[-_LATE:]), 1):
        yield crowding(point, [beyond("K", k, t), beyond("M", m, k)])


def _shared(members: Sequence[Member]) -> Iterator[Coordinates]:
    languages = [preview(member.region) for member in members]
    for first in languages[:1]:
        points = chain(islice(tuples(first.region.arity), _POINTS), first.points(_POINTS))
        yield from (x for x in points if all(each.contains(x) for each in languages))
