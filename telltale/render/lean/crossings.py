"""A formula of arithmetic with the Lean proof that ties it to a part of a sentence."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Operation, Term, Word, variable
from telltale.render.lean.arithmetic.forms import (
    BOTTOM,
    COORDINATES,
    NOT_LINEAR,
    TOP,
    Advice,
    Bounds,
    Form,
    Link,
    Negation,
    Quantifier,
    compared,
    lies_in,
    linked,
)
from telltale.render.lean.shapes import (
    Applied,
    Expression,
    Minus,
    spelled,
)
from telltale.render.lean.translation import Untranslatable, bracketed, word_name

Point = tuple[Expression, ...]
_SAME = ".same"


class Crossing(Struct, frozen=True):
    """A formula, and a term of the library's type `Gives`."""

    form: Form
    proof: str = _SAME

    def by(self, equivalence: str, forwards: bool) -> Crossing:
        """For what the lemma says is equivalent."""
        return Crossing(
            self.form, f"(.{'after' if forwards else 'before'} {equivalence} {self.proof})"
        )


def joined(operator: str, form: Form, *parts: Crossing) -> Crossing:
    if all(each.proof == _SAME for each in parts):
        return Crossing(form)
    return Crossing(form, f"(.{operator} {' '.join(each.proof for each in parts)})")


def negation(part: Crossing) -> Crossing:
    return joined("not", Negation(part.form), part)


def implication(premise: Crossing, conclusion: Crossing) -> Crossing:
    return joined("imp", Link(premise.form, ">", conclusion.form), premise, conclusion)


def conjunction(*parts: Crossing) -> Crossing:
    *others, result = parts or [Crossing(TOP)]
    for part in reversed(others):
        result = joined("and", Link(part.form, "&", result.form), part, result)
    return result


def disjunction(*parts: Crossing) -> Crossing:
    *others, result = parts or [Crossing(BOTTOM)]
    for part in reversed(others):
        result = joined("or", Link(part.form, "|", result.form), part, result)
    return result


def dropped(forwards: bool) -> Crossing:
    return Crossing(TOP, ".top") if forwards else Crossing(BOTTOM, ".bot")


def near(radius: Expression, point: Point) -> Form:
    sides = ([compared(Minus(radius), "<=", x), compared(x, "<=", radius)] for x in point)
    return linked("&", [linked("&", each) for each in sides])


def same(one: Point, other: Point) -> Form:
    return linked("&", [compared(x, "==", y) for x, y in zip(one, other, strict=True)])


def before(one: Point, other: Point) -> Form:
    less = compared(one[0], "<", other[0])
    if len(one) == 1:
        return less
    return Link(less, "|", Link(same(one[:1], other[:1]), "&", before(one[1:], other[1:])))


class UnknownSets:
    """The sets that a refutation may mention, as the checker takes them."""

    def __init__(self, texts: Sequence[str] = ()) -> None:
        self.texts = list(texts)

    def add(self, text: str, arity: int) -> Membership:
        number, point = len(self.texts), [f"c{i}'" for i in range(COORDINATES)]
        self.texts.append(f"fun {' '.join(point)} => {text} {bracketed(', '.join(point[:arity]))}")
        return lambda x, forwards, _: Crossing(lies_in(number, x))


def quantified(
    kind: str,
    names: Sequence[str],
    body: Crossing,
    *,
    is_point: bool = False,
    forwards: bool = True,
    advice: Advice = None,
    bounds: Bounds = None,
) -> Crossing:
    """In Lean the variables are separate, or the coordinates of one point."""
    form = Quantifier(kind, tuple(names), body.form, advice, bounds)
    operator, split = ("all", "Prod.forall") if kind == "forall" else ("ex", "Prod.exists")
    result = Crossing(form, body.proof)
    for index, name in enumerate(reversed(names)):
        if result.proof != _SAME:
            result = Crossing(form, f"(.{operator} fun {name} => {result.proof})")
        if is_point and index:
            result = result.by(split, forwards)
    return result


# Whether a point lies in a set, crossed in this direction, in the case of these families.
Membership = Callable[[Point, bool, tuple[str, ...]], Crossing]
Arguments = Sequence[Expression | Membership]


class Frame(Struct, frozen=True):
    """What the names around a part of the sentence stand for."""

    values: Mapping[str, Point] = {}  # an integer is a point with one coordinate
    sets: Mapping[str, Membership] = {}
    families: tuple[str, ...] = ()  # of the languages that the sentence's opponent has picked
    known: Mapping[str, Term] = {}  # the variables that the witness may use

    def with_values(self, names: Sequence[str], point: Point) -> Frame:
        """One name may stand for the whole point."""
        parts = [point] if len(names) == 1 else [(x,) for x in point]
        return replace(self, values={**self.values, **dict(zip(names, parts, strict=True))})

    def with_set(self, name: str, membership: Membership) -> Frame:
        return replace(self, sets={**self.sets, name: membership})

    def in_case(self, family: str) -> Frame:
        return replace(self, families=(*self.families, family))

    def knowing(self, names: Sequence[str], own: Sequence[str]) -> Frame:
        return replace(
            self, known={**self.known, **dict(zip(names, map(variable, own), strict=True))}
        )

    def expression(self, value: Expression) -> Expression:
        match value:
            case str() if value not in self.values:
                raise Untranslatable(f"the witness speaks of {value}")
            case str():
                return self.values[value][0]
            case Minus():
                return Minus(self.expression(value.of))
            case Applied():
                return Applied(
                    value.operator, self.expression(value.left), self.expression(value.right)
                )
            case Operation():
                raise Untranslatable(NOT_LINEAR)
        return value

    def point(self, terms: Sequence[Term]) -> Point:
        if isinstance(terms[0], Word):
            return self.values[word_name(terms[0])]
        return tuple(self.expression(spelled(each)) for each in terms)

    def advised(self, terms: Sequence[Term | Region]) -> tuple[Term, ...] | None:
        """A witness's terms in our variables, if they are linear and all of these are known."""
        usable = [
            t for t in terms if isinstance(t, Term) and t.is_linear and t.free <= self.known.keys()
        ]
        return (
            tuple(t.substitute(self.known) for t in usable) if len(usable) == len(terms) else None
        )
