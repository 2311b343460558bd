"""The variables, unknown sets and hypotheses at some place in a Lean proof.

The checker has no quantifier over sets. So a proof first names the sets that it is given, and
then each goal is refuted with these as constants.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence

from collections_lib.collection import Family
from collections_lib.logic.formulas import Formula
from collections_lib.logic.terms import Term
from telltale.render.lean.arithmetic.forms import compared
from telltale.render.lean.bridge import Bridge
from telltale.render.lean.crossings import UnknownSets, near
from telltale.render.lean.goals import contradiction, nested
from telltale.render.lean.shapes import Expression
from telltale.render.lean.statements import (
    Language,
    Points,
    Reading,
    Statement,
    both,
    denied,
    plain,
)
from telltale.render.lean.subjects import injection
from telltale.render.lean.translation import point_type, projections
from verifier.kernel.definitions.witnesses import SIZE, Radius, of_size

Kinds = dict[str, int | None]  # for each name, the arity of a set, or None for an integer
# A proof of the library's `Large`, and what it says of a number.
Demand = tuple[str, Callable[[str], Statement]]
(SIZE_NAME,) = SIZE.free


def kinds_of(family: Family) -> Kinds:
    """In the names of `family.generic("p_")`."""
    return {f"p_{p.name}": None if p.within is None else p.within.arity for p in family.parameters}


def sized_member(family: Family) -> Formula:
    member = family.generic("p_")
    return member.admissible & of_size(member)


def radius_at(radius: Radius) -> Term:
    """At the size."""
    return SIZE * radius.slope + radius.offset


def tuple_type(kinds: Kinds) -> str:
    return " × ".join("Int" if k is None else f"({point_type(k)} → Prop)" for k in kinds.values())


def tactics(*lines: str) -> str:
    """Inside brackets, the indentation is free."""
    return "(by" + "".join(f"\n  {each}" for each in lines) + ")"


def _in_range(family: Family, reading: Reading) -> Statement:
    return reading.language(family.generic("p_")).admissible


class Context:
    """A method that adds a name returns it, and the caller has to bind it in Lean."""

    def __init__(self, bridge: Bridge, generosity: int = 1) -> None:
        self.bridge, self.reading, self._generosity = bridge, Reading(bridge), generosity
        self._numbers: list[str] = []
        self._sets = UnknownSets()
        self._hypotheses: list[tuple[Statement, str]] = []
        self._finite: list[Points] = []

    def inner(self) -> Context:
        other = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list):
                setattr(other, name, list(value))
        other._sets = UnknownSets(self._sets.texts)
        return other

    def name(self, stem: str) -> str:
        return self.bridge.names(1, stem)[0]

    def number(self, text: str | None = None) -> str:
        self._numbers.append(name := self.name("n"))
        self.bridge.texts[name] = text or name
        return name

    def point(self, arity: int) -> tuple[str, tuple[str, ...]]:
        name = self.name("x")
        return name, tuple(map(self.number, projections(name, arity)))

    def unknown_set(self, arity: int, text: str | None = None) -> Points:
        text = text or self.name("A")
        return Points(self.bridge, text, arity, self._sets.add(text, arity))

    def values(self, kinds: Kinds, texts: Sequence[str]) -> Reading:
        values = {
            name: self.number(text) if arity is None else self.unknown_set(arity, text)
            for (name, arity), text in zip(kinds.items(), texts, strict=True)
        }
        return self.reading.where(**values)

    def packed(self, kinds: Kinds) -> tuple[str, Reading]:
        """A variable of `tuple_type`."""
        name = self.name("q")
        return name, self.values(kinds, projections(name, len(kinds)))

    def assume(self, *statements: Statement) -> str:
        names = [self.name("h") for _ in statements]
        self._hypotheses += zip(statements, names, strict=True)
        return " ".join(names)

    def prove(self, goal: Statement) -> str:
        other = self.inner()
        failure = other.assume(denied(goal))
        statements, proofs = zip(*other._hypotheses, strict=True)
        absurd = contradiction(
            self.bridge,
            self._numbers,
            both(*statements)(True),
            nested("And.intro", proofs),
            self._generosity,
            self._sets.texts,
        )
        return f"(Classical.byContradiction fun {failure} => {absurd})"

    def prove_member(self, language: Language) -> str:
        """That the collection has it."""
        names = [family.name for family in self.bridge.subject.collection.families]
        proof = "rfl"
        if language.arguments:
            proof = f"⟨{', '.join(language.arguments)}, {self.prove(language.admissible)}, rfl⟩"
        return f"({injection(names.index(language.family), len(names), proof)})"

    def for_members(
        self,
        prove: Callable[[Context, Family, Reading, str], str],
        families: Sequence[Family] | None = None,
        guard: Callable[[Family, Reading], Statement] = _in_range,
    ) -> str:
        """Of `∀ L, C L → ...`. `prove` also gets the proof that L is in its family.

        In place of C there may be any collection that has its form, with another `guard`.
        """
        patterns, proofs = [], []
        for family in families or self.bridge.subject.collection.families:
            inner, kinds = self.inner(), kinds_of(family)
            names = [self.name("p") for _ in kinds]
            reading, pattern = inner.values(kinds, names), "rfl"
            if names:
                pattern = f"⟨{', '.join(names)}, {inner.assume(guard(family, reading))}, rfl⟩"
            finite = (p for p in family.parameters if p.size == "finite")
            inner._finite += [reading.sets[f"p_{p.name}"] for p in finite]
            patterns.append(pattern)
            proofs.append(f"exact ({prove(inner, family, reading, pattern)})")
        return tactics(f"rintro _ ({' | '.join(patterns)})", *proofs)

    def large(self, demands: Sequence[Demand], lemma: str = "elim") -> tuple[str, str]:
        """A number that meets the demands, and the text that goes before the rest of the proof."""
        name = self.number()
        fact = self.assume(both(*(says(name) for _, says in demands)))
        met = nested("Large.and", [proof for proof, _ in demands])
        return name, f"Large.{lemma} {met} fun {name} {fact} =>\n  "

    def above(self, least: Expression) -> Demand:
        return (
            f"(Large.above {self.bridge.text((least,))})",
            lambda s: plain(compared(least, "<=", s)),
        )

    def size(self, others: Sequence[Demand] = (), lemma: str = "elim") -> tuple[str, str]:
        """As `large`: it bounds the integers and the members' finite sets."""

        def bounds(name: str) -> Demand:
            return f"(Large.near {self.bridge.text((name,))})", lambda s: plain(near(s, (name,)))

        def covers(points: Points) -> Demand:
            return (
                f"(Large.covers {points.text} {self.prove(points.finite)})",
                lambda s: points.inside(lambda x: plain(near(s, x))),
            )

        demands = [self.above(0), *map(bounds, self._numbers), *map(covers, self._finite)]
        return self.large([*demands, *others], lemma)


def tuple_of(reading: Reading, kinds: Kinds) -> str:
    """A value of `tuple_type`."""
    scope = reading.scope
    texts = ((scope.variables if k is None else scope.sets)[name] for name, k in kinds.items())
    return f"({', '.join(texts)})"
