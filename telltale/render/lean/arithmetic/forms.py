"""The checker's formulas. Each unfolds in Lean to the statement that it was made from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from collections_lib.logic.terms import Operation, Term, constant, variable
from telltale.render.lean.shapes import Applied, Expression, Minus
from telltale.render.lean.translation import Untranslatable

NOT_LINEAR = "its arithmetic is not linear"
COORDINATES = 3


class Truth(Struct, frozen=True):
    value: bool


class Relation(Struct, frozen=True):
    left: Expression
    operator: Literal["<=", "<", "="]
    right: Expression


class Inside(Struct, frozen=True):
    """The point, which has `COORDINATES`, lies in the unknown set with this number."""

    set: int
    point: tuple[Expression, ...]


class Negation(Struct, frozen=True):
    body: Form


class Link(Struct, frozen=True):
    left: Form
    operator: Literal["&", "|", ">"]
    right: Form


class Named(Struct, frozen=True):
    """The body, with a name for a quotient or a remainder."""

    name: str
    value: Applied
    body: Form


class Large(Struct, frozen=True):
    """A radius beyond all that the body does, and no less than `slope` * size + `offset`."""

    slope: int = 0
    offset: int = 0


Advice = tuple[tuple[Term, ...], ...] | Large | None


class Quantifier(Struct, frozen=True):
    """`advice` has the only instances to try. With `bounds`, the whole says that those variables
    have finitely many values that satisfy that formula.
    """

    kind: str
    names: tuple[str, ...]
    body: Form
    advice: Advice = None
    bounds: Bounds = None
    guide: Form | None = None  # a condition under which an instance is false


Form = Truth | Relation | Inside | Negation | Link | Named | Quantifier
Bounds = tuple[tuple[str, ...], Form] | None
TOP, BOTTOM = Truth(True), Truth(False)


def linked(operator: Literal["&", "|"], items: Sequence[Form]) -> Form:
    """Nested to the right, as Lean reads `a ∧ b ∧ c`."""
    *others, result = items or [Truth(operator == "&")]
    for item in reversed(others):
        result = Link(item, operator, result)
    return result


def compared(left: Expression, relation: str, right: Expression) -> Form:
    operator: Literal["<=", "<", "="]
    operator = "=" if relation in ("==", "!=") else "<=" if "=" in relation else "<"
    sides = (right, left) if relation[0] == ">" else (left, right)
    form = _with_names(sides, lambda a, b: Relation(a, operator, b))
    return Negation(form) if relation == "!=" else form


def lies_in(number: int, point: Sequence[Expression]) -> Form:
    if len(point) > COORDINATES:
        raise Untranslatable(f"a set parameter has more than {COORDINATES} coordinates")
    return _with_names(point, lambda *x: Inside(number, x + (0,) * (COORDINATES - len(x))))


def _with_names(values: Sequence[Expression], atom: Callable[..., Form]) -> Form:
    """The atom, with a name for each quotient and remainder in its values."""
    names: dict[Applied, str] = {}

    def plain(value: Expression) -> Expression:
        match value:
            case Operation():
                raise Untranslatable(NOT_LINEAR)
            case Minus():
                return Minus(plain(value.of))
            case Applied():
                new = Applied(value.operator, plain(value.left), plain(value.right))
                return names.setdefault(new, f"#{len(names)}") if new.operator in "/%" else new
        return value

    form = atom(*map(plain, values))
    for value, name in reversed(names.items()):
        form = Named(name, value, form)
    return form


def term_of(value: Expression) -> Term:
    match value:
        case int():
            return constant(value)
        case str():
            return variable(value)
        case Minus():
            return -term_of(value.of)
    assert isinstance(value, Applied)
    left, right = term_of(value.left), term_of(value.right)
    match value.operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
    return left // right if value.operator == "/" else left % right


def integer(value: int) -> str:
    return f"{value}p" if value >= 0 else f"{-value - 1}n"


def postfix(form: Form, names: tuple[str, ...] = ()) -> Iterator[str]:
    """In the notation of `Certificates.lean`. The innermost of the names comes first."""
    match form:
        case Truth():
            yield "T" if form.value else "F"
        case Relation():
            operator = "[" if form.operator == "<=" else form.operator
            yield _postfix(form.left, names) + _postfix(form.right, names) + operator
        case Inside():
            yield f"{form.set} {''.join(_postfix(x, names) for x in form.point)}m"
        case Negation():
            yield from postfix(form.body, names)
            yield "!"
        case Link():
            yield from postfix(form.left, names)
            yield from postfix(form.right, names)
            yield form.operator
        case Named():
            yield _postfix(form.value.left, names) + integer(term_of(form.value.right).const)
            yield from postfix(form.body, (form.name, *names))
            yield form.value.operator
        case Quantifier():
            yield from postfix(form.body, (*reversed(form.names), *names))
            yield ("A" if form.kind == "forall" else "E") * len(form.names)


def _postfix(value: Expression, names: tuple[str, ...]) -> str:
    match value:
        case int():
            return f"{value}pc"
        case str():
            return f"{names.index(value)}v"
        case Minus():
            return f"{_postfix(value.of, names)}~"
    assert isinstance(value, Applied)
    operator: str = value.operator
    if operator == "*" and not _is_constant(value.left):
        if not _is_constant(value.right):
            raise Untranslatable(NOT_LINEAR)
        operator = "x"
    return _postfix(value.left, names) + _postfix(value.right, names) + operator


def _is_constant(value: Expression) -> bool:
    if isinstance(value, Applied):
        return _is_constant(value.left) and _is_constant(value.right)
    return _is_constant(value.of) if isinstance(value, Minus) else isinstance(value, int)
