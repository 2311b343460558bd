"""What a branch of a tableau knows: formulas with a sign, and terms for their variables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

from collections_lib.logic.formulas import (
    Formula,
    eq,
    ge,
    infinitely_many,
    predicate,
    quantify,
    truth,
)
from collections_lib.logic.terms import Term, constant
from telltale.render.lean.arithmetic.forms import (
    Form,
    Inside,
    Link,
    Named,
    Negation,
    Quantifier,
    Relation,
    Truth,
    term_of,
)
from telltale.render.lean.arithmetic.proofs import InstanceAt, Known, Label, Needs, Part, Reason

Kind = Literal["bound", "both", "either", "named", "member", "all", "some"]


class Signed:
    """A form or its negation, taken apart exactly as the checker's `Fact` is."""

    def __init__(self, form: Form, sign: bool) -> None:
        while isinstance(form, Negation):
            form, sign = form.body, not sign
        self.form, self.sign = form, sign

    @cached_property
    def kind(self) -> Kind:
        match self.form:
            case Link(operator="&") | Relation(operator="="):
                return "both" if self.sign else "either"
            case Link():
                return "either" if self.sign else "both"
            case Quantifier():
                return "all" if (self.form.kind == "forall") == self.sign else "some"
            case Named():
                return "named"
            case Inside():
                return "member"
        return "bound"

    @cached_property
    def negated(self) -> Signed:
        return Signed(self.form, not self.sign)

    @cached_property
    def parts(self) -> tuple[Signed, ...]:
        form, sign = self.form, self.sign
        match form:
            case Link():
                return Signed(form.left, sign != (form.operator == ">")), Signed(form.right, sign)
            case Relation(operator="="):
                sides = (form.left, form.right), (form.right, form.left)
                return tuple(Signed(Relation(a, "<=", b), sign) for a, b in sides)
            case Named() | Quantifier():
                return (Signed(form.body, sign),)
        return ()

    @cached_property
    def is_plain(self) -> bool:
        """Without quantifiers or unknown sets."""
        is_open = isinstance(self.form, Quantifier | Inside)
        return not is_open and all(each.is_plain for each in self.parts)

    @cached_property
    def has_sets(self) -> bool:
        return isinstance(self.form, Inside) or any(each.has_sets for each in self.parts)

    @cached_property
    def slack(self) -> Term:
        """Of a bound: what it says is not negative."""
        if isinstance(self.form, Truth):
            return constant(0 if self.form.value == self.sign else -1)
        assert isinstance(self.form, Relation)
        slack = term_of(self.form.right) - term_of(self.form.left) - (self.form.operator == "<")
        return slack if self.sign else -slack - 1

    @cached_property
    def formula(self) -> Formula:
        match self.form:
            case Truth():
                return truth(self.form.value == self.sign)
            case Relation(operator="="):
                same = eq(term_of(self.form.left), term_of(self.form.right))
                return same if self.sign else ~same
            case Inside():
                atom = predicate("member", str(self.form.set), list(map(term_of, self.form.point)))
                return atom if self.sign else ~atom
            case Named():
                return self.parts[0].formula.substitute({self.form.name: term_of(self.form.value)})
            case Quantifier(bounds=(names, body)):
                endless = infinitely_many(names, Signed(body, True).formula)
                return ~endless if self.sign else endless
            case Quantifier():
                kind: Literal["forall", "exists"] = "forall" if self.kind == "all" else "exists"
                return quantify(kind, self.form.names, self.parts[0].formula)
        if self.kind == "bound":
            return ge(self.slack, 0)
        left, right = (each.formula for each in self.parts)
        return left & right if self.kind == "both" else left | right


class Fact:
    def __init__(
        self, says: Signed, values: Mapping[str, Term], reason: Reason, needs: Needs
    ) -> None:
        self.says, self.values, self.reason, self.needs = says, values, reason, needs

    @staticmethod
    def known(says: Signed, values: Mapping[str, Term], label: Label) -> Fact:
        return Fact(says, values, Known(label), frozenset([label]))

    @cached_property
    def formula(self) -> Formula:
        return self.says.formula.substitute(self.values)

    @cached_property
    def parts(self) -> list[Fact]:
        """The reasons are right for a conjunction; the sides of a disjunction need new ones."""
        sides: tuple[Literal["l", "r"], ...] = ("l", "r")
        pairs = zip(self.says.parts, sides, strict=True)
        return [
            Fact(each, self.values, Part(side, self.reason), self.needs) for each, side in pairs
        ]

    @property
    def quantifier(self) -> Quantifier:
        assert isinstance(self.says.form, Quantifier)
        return self.says.form

    def instance(self, terms: Sequence[Term]) -> Fact:
        reason = self.reason
        for term in terms:
            reason = InstanceAt(term, reason)
        values = {**self.values, **dict(zip(self.quantifier.names, terms, strict=True))}
        return Fact(self.says.parts[0], values, reason, self.needs.union(*[t.free for t in terms]))
