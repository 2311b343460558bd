"""Reading the details of `space l2`: where the domain's points lie, and the axes' weights.

    space l2: (0, k) -> 8 * e(k), (1, k) -> 2^-k * e(k), weight(k) = 1/4 where k % 2 == 0

The first clause that fits a point, or an axis, applies.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from lark import Tree

from collections_lib.lengths import NO_LENGTH, Length
from collections_lib.lim.arithmetic import read_constant, read_term
from collections_lib.lim.expressions import read_formula
from collections_lib.lim.lengths import TIMES, NumberReader, within_limits
from collections_lib.lim.scope import Scope
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    any_of,
    eq,
    exists,
    is_plainly_linear,
)
from collections_lib.logic.regions import Region, coordinates
from collections_lib.logic.terms import Term, variable, variables
from collections_lib.quotients import Quotient
from collections_lib.rows import Part, coincide
from collections_lib.spaces import Row, Series

_MAX_CLAUSES = 24
_FORM = "expected a clause such as (0, k) -> sqrt(2) * e(k), or weight(k) = 1/4 where k > 3"


class Weight(NamedTuple):
    pattern: Sequence[Node]
    axes: Region
    value: Node


def read_parts(space: Node, clauses: Sequence[Node], scope: Scope) -> tuple[Part, ...]:
    placements = [clause for clause in clauses if unbracketed(clause.children[0]).data == "implies"]
    weights = [_weight(clause, scope) for clause in clauses if clause not in placements]
    if not placements:
        raise scope.error(space, "say where the points lie, as in: space l2: k -> 2 * e(k)")
    if len(clauses) > _MAX_CLAUSES:
        raise scope.error(space, f"a space has at most {_MAX_CLAUSES} clauses")
    earlier: list[Formula] = []
    parts: list[tuple[Node, Part]] = []
    for clause in placements:
        pattern, place = map(unbracketed, unbracketed(clause.children[0]).children)
        written = pattern.children if pattern.data == "tuple" else [pattern]
        if len(written) != scope.domain.arity:
            raise scope.error(pattern, f"wrong arity: the domain is {scope.domain}")
        fits, inner = _matching(written, clause.children[1], scope)
        taken = [each for each in earlier if exists(fits.names, each & fits.formula) != FALSE]
        own = scope.domain.cut(fits.where(fits.formula & ~any_of(taken)))
        with within_limits(clause, scope):
            parts += [(clause, part) for part in _placed(own, place, weights, inner, scope)]
        earlier.append(fits.formula)
    for (_, one), (clause, other) in combinations_with_replacement(parts, 2):
        verb = "puts" if isinstance(one, Row) and isinstance(other, Row) else "may put"
        with within_limits(clause, scope):
            message = f"this {verb} two points of the domain in one place"
            scope.require(clause, ~coincide(one, other), message)
    return tuple(part for _, part in parts)


def _placed(
    points: Region, place: Node, weights: Sequence[Weight], inner: Scope, scope: Scope
) -> Iterator[Part]:
    """`inner` has the names of the clause's pattern too."""
    if place.data == "integer" and read_constant(place, scope) == 0:
        yield Row(points, (), NO_LENGTH)
        return
    reader, square, divisors = NumberReader(inner), Quotient.term(1), list[Node]()
    if place.data == "product":
        children = place.children
        while len(children) > 2 and text_of(children[-2]) == "/":  # as in e(k) / 2^k
            children, divisors = children[:-2], [*children[-2:], *divisors]
        if children[-1].data != "call" or (children[1:] and text_of(children[-2]) not in TIMES):
            raise scope.error(place, _FORM)
        factors = children[:-2] or [Tree("integer", ["1"], place.meta)]
        coefficient, place = Tree("product", [*factors, *divisors], factors[0].meta), children[-1]
        with inner.assuming(points.formula):
            square = reader.non_negative(coefficient, "a coefficient must not be negative").square
    if place.data != "call" or text_of(place.children[0]) != "e" or place.children[1] is None:
        raise scope.error(place, _FORM)
    axis = tuple(read_term(node, inner) for node in place.children[1:])
    if not all(term.is_linear for term in axis):
        raise scope.error(place, "an axis must be linear; number the axes by pairs, as in e(k, n)")
    left = points.formula & reader.defined
    for weight in (each for each in weights if each.axes.arity == len(axis)):
        if (part := left & weight.axes.contains(axis)) != FALSE:
            names = {
                text_of(node): term
                for node, term in zip(weight.pattern, axis, strict=True)
                if _is_new_name(node, scope)
            }
            weighing = NumberReader(scope.define(names), reader.index)
            with scope.assuming(part):
                weighted = square * _weight_value(weight.value, weighing)
            yield from _parts(points.where(part & weighing.defined), axis, weighted, weighing.index)
        left &= ~weight.axes.contains(axis)
    if left != FALSE:
        yield from _parts(points.where(left), axis, square, reader.index)


def _parts(
    points: Region, axis: tuple[Term, ...], square: Quotient, index: str | None
) -> Iterator[Part]:
    if (fixed := square.constant) is not None:
        yield Row(points, axis if fixed else (), Length(fixed))
        return
    assert index is not None
    vanishes = square.has_sign(variable(index), 0)
    if exists(points.names, points.formula & vanishes) != FALSE:
        yield Row(points.where(points.formula & vanishes), (), NO_LENGTH)
        points = points.where(points.formula & ~vanishes)
    yield Series(points, axis, points.names.index(index), square)


def _weight(clause: Node, scope: Scope) -> Weight:
    setting, condition = unbracketed(clause.children[0]), clause.children[1]
    if setting.data != "comparison" or len(setting.children) != 3:
        raise scope.error(clause, _FORM)
    head, relation, value = setting.children
    named = head.data == "call" and text_of(head.children[0]) == "weight"
    if not named or head.children[1] is None or text_of(relation) not in ("=", "=="):
        raise scope.error(clause, _FORM)
    axes, inner = _matching(head.children[1:], condition, scope)
    _weight_value(value, NumberReader(inner.trial()))  # even if no point is on these axes
    return Weight(head.children[1:], axes, value)


def _weight_value(node: Node, reader: NumberReader) -> Quotient:
    message = "a weight must be a positive rational number"
    value = reader.non_negative(node, message)
    if value.radicand.constant != 1:
        raise reader.scope.error(node, message)
    reader.require(node, value.factor, message, 1)
    return value.factor


def _is_new_name(node: Node, scope: Scope) -> bool:
    return node.data == "name" and text_of(node) not in scope.names


def _matching(parts: Sequence[Node], condition: Node | None, scope: Scope) -> tuple[Region, Scope]:
    """The tuples that fit a pattern of constants and new names, and the scope with those names."""
    names = coordinates(len(parts))
    bound: dict[str, Term] = {}
    tests = []
    for part, x in zip(parts, variables(names), strict=True):
        if _is_new_name(part, scope):
            tests.append(eq(x, bound.setdefault(text_of(part), x)))
        else:
            tests.append(eq(x, read_constant(part, scope)))
    inner = scope.define(bound)
    where = TRUE if condition is None else read_formula(condition, inner)
    if condition is not None and not is_plainly_linear(where):
        raise scope.error(condition, "this condition must be linear, without quantifiers")
    return Region(names, all_of([*tests, where])), inner
