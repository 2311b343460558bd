"""The two forms of a theorem: a clause about properties, and a schema with side conditions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.properties import BOTH, DEFINED, Setting
from collections_lib.values import Value, format_value, magnitude, same_value
from verifier.kernel.proof import WHOLE, Fact, Needs, View, require


class Claim(Struct, frozen=True):
    """The property has this value or, when `holds` is false, any other."""

    name: str
    value: Value = True
    holds: bool = True

    def __invert__(self) -> Claim:
        if isinstance(self.value, bool):
            return Claim(self.name, not self.value)
        return Claim(self.name, self.value, not self.holds)

    def __str__(self) -> str:
        if isinstance(self.value, bool):
            return self.name if self.value else f"not {self.name}"
        return f"{self.name} {'==' if self.holds else '!='} {format_value(self.value)}"

    def accepts(self, value: Value) -> bool:
        return same_value(value, self.value) == self.holds

    def follows_from(self, fact: Fact) -> bool:
        if (fact.property, fact.view) != (self.name, WHOLE):
            return False
        if fact.relation == "=":
            return self.accepts(fact.value)
        if self.holds or isinstance(self.value, bool):
            return False
        bound, excluded = magnitude(fact.value), magnitude(self.value)
        return bound < excluded if fact.relation == "<=" else bound > excluded

    @property
    def fact(self) -> Fact | None:
        """What it says, where that is a value or a bound."""
        if self.holds:
            return Fact(self.name, self.value)
        if self.value == "omega+1":
            return Fact(self.name, "omega", relation="<=")
        least = least_value(self.name)
        return Fact(self.name, least + 1, relation=">=") if self.value == least else None


def least_value(name: str) -> int:
    return DEFINED[name].least if name in DEFINED else 0


def greatest_value(name: str) -> Value:
    return DEFINED[name].greatest if name in DEFINED else "inf"


def finite(name: str) -> Claim:
    return ~Claim(name, "inf")


class Theorem(Struct, frozen=True):
    """A Horn clause. Certificates cite it by `str(theorem)`, which is its whole content."""

    premises: tuple[Claim, ...]
    conclusion: Claim
    reason: str
    setting: Setting = "discrete"

    def __str__(self) -> str:
        return f"{' and '.join(map(str, self.premises))} -> {self.conclusion}"


def _nothing(collection: Collection, fact: Fact, source: View) -> Needs:
    return iter(())


class Schema(Struct, frozen=True):
    """A theorem whose `needs` depend on the fact that it is to give, and on a view of the
    collection from which that is carried over. It rejects a fact that it does not give.

    Or it tells whether the fact `follows` from those that the step cites.
    """

    name: str
    reason: str
    needs: Callable[[Collection, Fact, View], Needs] = _nothing
    settings: tuple[Setting, ...] = ("metric",)
    follows: Callable[[Fact, Sequence[Fact]], bool] | None = None


def _bounds_meet(collection: Collection, fact: Fact, source: View) -> Needs:
    known = DEFINED.get(fact.property)
    is_number = not isinstance(fact.value, bool) and (known is None or known.numeric)
    require(fact.relation == "=" and is_number, "the theorem gives a number")
    if fact.value != greatest_value(fact.property):
        yield replace(fact, relation="<=")
    if fact.value != least_value(fact.property):
        yield replace(fact, relation=">=")


BOUNDS_MEET = Schema("the bounds meet", "a lower bound equals an upper one", _bounds_meet, BOTH)


def implication(
    premise: Claim,
    conclusion: Claim,
    reason: str,
    given: tuple[Claim, ...] = (),
    setting: Setting = "discrete",
) -> list[Theorem]:
    """The implication and its contrapositive."""
    return [
        Theorem((*given, premise), conclusion, reason, setting),
        Theorem((*given, ~conclusion), ~premise, reason, setting),
    ]


def characterization(
    claim: Claim,
    conditions: tuple[Claim, ...],
    reason: str,
    given: tuple[Claim, ...] = (),
    setting: Setting = "discrete",
) -> list[Theorem]:
    """The claim holds exactly when all the conditions do."""
    return [
        Theorem((*given, *conditions), claim, reason, setting),
        *(Theorem((*given, ~condition), ~claim, reason, setting) for condition in conditions),
    ]
