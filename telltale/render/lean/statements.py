"""Statements and sets as the library's lemmas write them, each with its way into arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.collection import Member
from collections_lib.logic.formulas import Formula
from collections_lib.logic.regions import Region, unknown_set
from collections_lib.logic.terms import Term
from telltale.render.lean.arithmetic.forms import Form
from telltale.render.lean.bridge import Bridge
from telltale.render.lean.crossings import (
    Crossing,
    Frame,
    Membership,
    Point,
    conjunction,
    disjunction,
    implication,
    negation,
    quantified,
)
from telltale.render.lean.shapes import Expression, Size, spelled
from telltale.render.lean.subjects import Subject
from telltale.render.lean.translation import Scope, bracketed

Statement = Callable[[bool], Crossing]  # crossed forwards, or not
Pointwise = Callable[[Point], Statement]


def plain(form: Form) -> Statement:
    return lambda _: Crossing(form)


def denied(part: Statement) -> Statement:
    return lambda forwards: negation(part(not forwards))


def both(*parts: Statement) -> Statement:
    return lambda forwards: conjunction(*(each(forwards) for each in parts))


def either(*parts: Statement) -> Statement:
    return lambda forwards: disjunction(*(each(forwards) for each in parts))


def implies(first: Statement, *rest: Statement) -> Statement:
    """Nested to the right."""
    if not rest:
        return first
    return lambda forwards: implication(first(not forwards), implies(*rest)(forwards))


def equivalent(one: Statement, other: Statement) -> Statement:
    """As two implications."""
    return both(implies(one, other), implies(other, one))


class Points(Struct, frozen=True):
    """A set, whose text can be an argument of a function."""

    bridge: Bridge
    text: str
    arity: int
    contains: Membership

    def __call__(self, point: Point) -> Statement:
        return lambda forwards: self.contains(point, forwards, ())

    def every(self, holds: Pointwise) -> Statement:
        """Of all points like these, in the set or not."""
        return self._quantified("forall", holds)

    def some(self, holds: Pointwise) -> Statement:
        return self._quantified("exists", holds)

    def _quantified(self, kind: str, holds: Pointwise) -> Statement:
        def crossed(forwards: bool) -> Crossing:
            x = self.bridge.names(self.arity)
            return quantified(kind, x, holds(x)(forwards), is_point=True, forwards=forwards)

        return crossed

    def inside(self, other: Pointwise) -> Statement:
        return self.every(lambda x: implies(self(x), other(x)))

    def finitely_many(self, holds: Pointwise) -> Statement:
        return self.at_most("finite", holds)

    def at_most(self, most: int | Literal["finite"], holds: Pointwise) -> Statement:
        frame = Frame().with_set("S", lambda x, forwards, _: holds(x)(forwards))
        size = Size(most, unknown_set("S", self.arity))
        return lambda forwards: self.bridge.cross(size, frame, forwards)

    @property
    def finite(self) -> Statement:
        return self.finitely_many(self)

    @property
    def infinite(self) -> Statement:
        return denied(self.finite)


class Language(Struct, frozen=True):
    """A family at some arguments."""

    family: str
    arguments: tuple[str, ...]
    admissible: Statement
    points: Points

    def chosen(self, body: Crossing) -> Crossing:
        """Backwards: from the body at these arguments, that there are some."""
        steps = "".join(f"(.choose {text} " for text in self.arguments)
        return Crossing(body.form, steps + body.proof + ")" * len(self.arguments))


class Reading(Struct, frozen=True):
    """What the kernel's names stand for. Nothing is substituted, since that could reorder a
    formula, and a text must keep its shape when Lean applies it to other arguments.
    """

    bridge: Bridge
    numbers: dict[str, str] = {}  # each is one of the bridge's variables
    sets: dict[str, Points] = {}

    def where(self, **values: str | Points) -> Reading:
        numbers = {name: each for name, each in values.items() if isinstance(each, str)}
        sets = {name: each for name, each in values.items() if isinstance(each, Points)}
        return replace(self, numbers=self.numbers | numbers, sets=self.sets | sets)

    @property
    def frame(self) -> Frame:
        values: dict[str, Point] = {name: (own,) for name, own in self.numbers.items()}
        return Frame(values, {name: each.contains for name, each in self.sets.items()})

    @property
    def scope(self) -> Scope:
        texts = self.bridge.texts
        return Scope(
            self.bridge.subject.point,
            reserved=frozenset(texts),
            variables={name: texts[own] for name, own in self.numbers.items()},
            sets={name: each.text for name, each in self.sets.items()},
        )

    def value(self, term: Term) -> Expression:
        return self.frame.expression(spelled(term))

    def statement(self, formula: Formula) -> Statement:
        return lambda forwards: self.bridge.formula(formula, self.frame, forwards)

    def points(self, region: Region) -> Points:
        contains = self.bridge.membership(region, self.frame)
        return Points(self.bridge, f"({self.scope.region(region)})", region.arity, contains)

    def language(self, member: Member, subject: Subject | None = None) -> Language:
        """Of the bridge's subject, unless another is given."""
        values: list[Expression | Membership] = []
        texts = []
        for each in member.arguments:
            if isinstance(each, Region):
                points = self.points(each)
                values.append(points.contains)
                texts.append(points.text)
            else:
                values.append(self.value(each))
                texts.append(bracketed(self.scope.term(each)))
        bridge, family = self.bridge, member.family
        text = f"({' '.join([(subject or bridge.subject).family_name(family), *texts])})"
        return Language(
            family.name,
            tuple(texts),
            lambda forwards: bridge.member(family, values, forwards)[0],
            Points(bridge, text, bridge.arity, bridge.member(family, values, True)[1]),
        )


def listed(texts: Sequence[str]) -> str:
    return f"[{', '.join(texts)}]"


def all_proved(proofs: Sequence[str]) -> str:
    """Of the library's `All`."""
    return "".join(f"(And.intro {each}\n  " for each in proofs) + "trivial" + ")" * len(proofs)
