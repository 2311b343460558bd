"""A formula as Lean will have it, connective by connective.

Ours are in negation normal form. A person would rather read implications, and differences. The
text of a statement and the proof that takes it apart are both made from its shape.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from collections_lib.lim.printing import comparison_sides
from collections_lib.logic.formulas import (
    And,
    Compare,
    Formula,
    Or,
    Predicate,
    Quantified,
    any_of,
    conjuncts,
)
from collections_lib.logic.regions import Region, ranged_over
from collections_lib.logic.sentences import Binder, Count, Supremum
from collections_lib.logic.terms import Atom, Operation, Term


class Applied(Struct, frozen=True):
    """One factor of a product is a constant, and a divisor is a positive one."""

    operator: Literal["+", "-", "*", "/", "%"]
    left: Expression
    right: Expression


class Minus(Struct, frozen=True):
    of: Expression


# A natural number, a variable, ..., or an operation that is not linear.
Expression = int | str | Applied | Minus | Operation


class Comparison(Struct, frozen=True):
    left: Expression
    relation: str
    right: Expression


class Not(Struct, frozen=True):
    body: Shape


class Conjunction(Struct, frozen=True):
    items: tuple[Shape, ...]


class Disjunction(Struct, frozen=True):
    items: tuple[Shape, ...]


class Implication(Struct, frozen=True):
    premise: Shape
    conclusion: Shape


class Size(Struct, frozen=True):
    most: int | Literal["finite", "infinite"]
    points: Region


class OverPoints(Struct, frozen=True):
    kind: str
    names: tuple[str, ...]
    words: frozenset[str]
    body: Shape


class OverSets(Struct, frozen=True):
    """The binder's range is said first, and then the body."""

    binder: Binder
    body: Shape


Shape = (
    Comparison
    | Predicate
    | Not
    | Conjunction
    | Disjunction
    | Implication
    | Size
    | OverPoints
    | OverSets
)


def spelled(term: Term) -> Expression:
    pieces = [(factor, _multiple(atom, abs(factor))) for atom, factor in term.parts]
    if term.const or not pieces:
        pieces.append((term.const, abs(term.const)))
    (sign, first), *rest = sorted(pieces, key=lambda piece: piece[0] < 0)
    total = Minus(first) if sign < 0 else first
    for factor, each in rest:
        total = Applied("-" if factor < 0 else "+", total, each)
    return total


def _multiple(atom: Atom, factor: int) -> Expression:
    value: Expression = atom
    if isinstance(atom, Operation) and atom.operator in ("//", "%") and not atom.right.parts:
        value = Applied("%" if atom.operator == "%" else "/", spelled(atom.left), atom.right.const)
    return value if factor == 1 else Applied("*", factor, value)


def shaped(part: Formula, subjects: Sequence[str] = ()) -> Shape:
    """A comparison has the `subjects` on its left."""
    return _shaped(part, tuple(subjects))


@lru_cache(maxsize=1024)
def _shaped(part: Formula, subjects: tuple[str, ...]) -> Shape:
    match part:
        case Compare():
            left, relation, right = comparison_sides(part, subjects)
            return Comparison(spelled(left), relation, spelled(right))
        case Predicate():
            return part
        case And():
            return Conjunction(tuple(shaped(item, subjects) for item in part.items))
        case Or():
            return _disjunction(part, subjects)
        case Count():
            few = Size(part.least - 1, part.points)
            return Not(few) if part.truth else few
        case Quantified(kind="finite" | "infinite" as kind):
            return Size(kind, ranged_over(part))
        case Quantified():
            words = part.body.words().intersection(part.names)
            return OverPoints(part.kind, part.names, words, _body(part, part.names))
    assert isinstance(part, Binder)
    if part.binds_set:
        return OverSets(part, _body(part, ()))
    words = frozenset([part.name] if part.sort == "word" else ())
    return OverPoints(part.kind, (part.name,), words, _body(part, ()))


def condition(largest: Supremum) -> Shape:
    """What a sample must meet to count."""
    return shaped(largest.within.unknown(largest.name).inside(largest.within) & largest.body)


def _body(part: Quantified | Binder, subjects: Sequence[str]) -> Shape:
    """Under `∀`, the leading comparisons are the range: `x ≥ 0 → ...`."""
    body = part.body
    if part.kind != "forall" or not isinstance(body, Or):
        return shaped(body, subjects)
    guards = list(takewhile(lambda item: isinstance(item, Compare), body.items[:-1]))
    rest = shaped(any_of(body.items[len(guards) :]), subjects)
    return _implication([shaped(~each, subjects) for each in guards], rest)


def _disjunction(part: Or, subjects: Sequence[str]) -> Shape:
    """The items that read as denials become the premises of an implication."""
    denials = [item for item in part.items if _is_denial(item)]
    denials = denials[:-1] if len(denials) == len(part.items) else denials
    rest = tuple(shaped(item, subjects) for item in part.items if item not in denials)
    premises = [shaped(each, subjects) for item in denials for each in conjuncts(~item)]
    return _implication(premises, rest[0] if len(rest) == 1 else Disjunction(rest))


def _implication(premises: Sequence[Shape], conclusion: Shape) -> Shape:
    for premise in reversed(premises):
        conclusion = Implication(premise, conclusion)
    return conclusion


def _is_denial(part: Formula) -> bool:
    """Such as `x ∉ L`, or `∃ x, x ∈ T ∧ x ∉ L`, which denies that T ⊆ L."""
    match part:
        case Predicate():
            return not part.truth
        case Quantified(kind="exists"):
            return any(map(_is_denial, conjuncts(part.body)))
        case Count():
            return part.truth
    return False
