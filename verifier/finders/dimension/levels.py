"""`noisy_closure_dimension(n)`. Levels 0 and 1 bound the others, and often settle them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from verifier.finders.asking import Asker
from verifier.finders.dimension.cells import by_cells
from verifier.finders.dimension.choices import MAX_STRAYS, by_choices
from verifier.finders.dimension.closures import Closures
from verifier.finders.noise import by_enlarging
from verifier.finders.pieces import member_by_member, through
from verifier.kernel.budget import effort_limit
from verifier.kernel.proof import Fact, Rule
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems.levels import (
    OTHER_LEVELS,
    SAME_LEVEL,
    at_least,
    at_most,
    dimension_at,
    level_of,
)
from verifier.verdict import Undecided

_EFFORT = 24_000_000
_FEW_MEMBERS = 12  # the cells of so many settle each level at once


def at_level(inquiry: Asker, name: str) -> Iterator[Rule]:
    level, collection = level_of(name), inquiry.collection
    assert level is not None
    if level < 2:
        same = inquiry.verdict(dimension_at(level))
        for fact in same.facts():
            yield ByTheorem(SAME_LEVEL.name, replace(fact, property=name), (fact,))
        raise Undecided(same.reason or "", same.evidence)
    yield from by_cells(inquiry, name)
    if (singles := member_by_member(inquiry, _FEW_MEMBERS)) is not None:
        yield from through(inquiry, name, singles)
    plain = inquiry.verdict("closure_dimension")
    if plain.value == "inf" or inquiry.value("common_core"):
        return
    first = inquiry.verdict(dimension_at(1))
    if first.value == "inf":
        return
    known = plain.facts() + first.facts()
    yield from _from_levels(level, known)
    if not isinstance(first.value, int) or not isinstance(plain.value, int):
        raise Undecided(f"at level 1, {first.reason}", first.evidence)
    if not collection.features:
        with effort_limit(_EFFORT):
            rules = by_choices(Closures(collection), level, first.value, first.value - plain.value)
        yield from rules
    if level > MAX_STRAYS:
        for lower in range(2, MAX_STRAYS + 1):
            known += inquiry.verdict(dimension_at(lower)).facts()
            yield from _from_levels(level, known)
    elif collection.features == {"sets"}:
        yield from by_enlarging(inquiry, name, _EFFORT)
    raise Undecided("the bounds from the lower levels do not meet")


def _from_levels(level: int, known: Sequence[Fact]) -> Iterator[Rule]:
    name, lower, upper = dimension_at(level), at_least(level, known), at_most(level, known)
    facts = [Fact(name, lower, relation=">=")] if lower else []
    if isinstance(upper, int):
        facts = (
            [Fact(name, upper)] if lower == upper else [*facts, Fact(name, upper, relation="<=")]
        )
    return (ByTheorem(OTHER_LEVELS.name, fact, tuple(known)) for fact in facts)
