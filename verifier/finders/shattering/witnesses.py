"""Lower bounds: the points of a shattered set or tree, and a language for each pattern."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from collections_lib.collection import Collection, Member
from collections_lib.domains import Domain
from collections_lib.logic.terms import names_of
from verifier.finders.members import examples
from verifier.finders.shattering.window import Window, climb, place, rare_patterns
from verifier.kernel.definitions.shattering import (
    VC,
    Pattern,
    Points,
    every_pattern,
    fits,
    point_names,
    unknown_point,
)
from verifier.kernel.definitions.witnesses import Integers, Languages, Witness
from verifier.kernel.rules.deduction import ByDefinition
from verifier.kernel.shattering import Shattering
from verifier.languages.finite import terms_of_point
from verifier.solvers.tentative import tentatively

_STEPS = 150_000


class Found(Struct, frozen=True):
    size: int
    rules: Sequence[ByDefinition]  # none for size 0
    rare: Sequence[Pattern]  # these seem to rule out one point more


def largest_in(window: Window, name: str, most: int) -> Found:
    """As far as a short search goes."""
    size, best, tried = 0, dict[str, int](), list[list[int]]()
    table = Shattering(window.columns, len(window.languages), _STEPS)
    while size < most:
        larger = None
        if name != VC:
            with tentatively():
                larger = table.find(name, size + 1)
        elif (tried := climb(window, size + 1)) and all(window.parts(tried[-1])):
            chosen = sorted(tried[-1], key=lambda k: place(window.points[k]))
            larger = dict(zip(point_names(VC, "0" * (size + 1)), chosen, strict=True))
        if larger is None:
            break
        size, best = size + 1, larger
    rules = [in_window(window, name, size, best)] if size else []
    return Found(size, rules, rare_patterns(window, tried))


def in_window(window: Window, name: str, size: int, chosen: Mapping[str, int]) -> ByDefinition:
    def member(pattern: Pattern) -> Member:
        return window.member(pattern, [chosen[each] for each in point_names(name, pattern)])

    points = {each: terms_of_point(window.points[k]) for each, k in chosen.items()}
    return _at_least(window.domain, name, size, points, member)


def at_points(collection: Collection, name: str, size: int, points: Points) -> ByDefinition | None:
    """None if no language is found for some pattern."""
    members, generic = {}, [family.generic("p_") for family in collection.families]
    for pattern in every_pattern(size):
        goals = ((m, m.admissible & fits(m.region, name, pattern, points)) for m in generic)
        fitting = (each for m, goal in goals for each in examples(m, goal, collection.domain))
        if (member := next(fitting, None)) is None:
            return None
        members[pattern] = member
    return _at_least(collection.domain, name, size, points, members.__getitem__)


def _at_least(
    domain: Domain, name: str, size: int, points: Points, member: Callable[[Pattern], Member]
) -> ByDefinition:
    integers = tuple(
        Integers(unknown, values=(value,))
        for each, point in sorted(points.items())
        for unknown, value in zip(names_of(unknown_point(each, domain)), point, strict=True)
    )
    languages = tuple(Languages(f"L{p}", members=(member(p),)) for p in every_pattern(size))
    return ByDefinition(name, size, Witness(languages=languages, integers=integers), ">=")
