"""Reading `abs`, `min` and `max` by cases, so that they need no operator and stay linear.

A term asks for what it needs to know by raising `Open`. The nearest formula or set around it is
then read again with each answer. No binder lies between the two, so nothing is captured.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from collections_lib.errors import InputError
from collections_lib.lim.scope import Scope
from collections_lib.lim.trees import Node, text_of
from collections_lib.limits import MAX_SPLITS
from collections_lib.logic import formulas as f
from collections_lib.logic.formulas import Compare, Formula
from collections_lib.logic.regions import Region, set_atoms
from collections_lib.logic.terms import Term, fresh, variable

Read = TypeVar("Read", Formula, Region)
ReadSet = Callable[[Node, Scope], Region]


class Open(InputError):
    """Where nothing reads by cases, such as in a witness's term, this is the user's error."""

    node: Node
    scope: Scope
    condition: Formula | None  # or else the node is `max(S)` or `min(S)`


def _open(node: Node, scope: Scope, condition: Formula | None) -> Open:
    error = Open("this has cases, so it can only stand in a set or a formula", scope.locate(node))
    error.node, error.scope, error.condition = node, scope, condition
    return error


def holds(node: Node, condition: Formula, scope: Scope) -> bool:
    """In the case that is being read."""
    if scope.knows(condition) or scope.knows(~condition):
        return scope.knows(condition)
    raise _open(node, scope, condition)


def extremum(call: Node, scope: Scope) -> Term:
    """`max(S)` or `min(S)`."""
    if (found := scope.extrema.get(_key(call, scope))) is None:
        raise _open(call, scope, None)
    return found


def with_extremum(call: Node, value: Term, scope: Scope, at: Scope | None = None) -> Scope:
    """`at` is the scope in which the call stands, if that is another."""
    extrema = {**scope.extrema, _key(call, at or scope): value}
    return replace(scope, extrema=extrema, taken=scope.taken | value.free)


def _key(call: Node, scope: Scope) -> Hashable:

    return call, tuple(scope.names.get(text_of(name)) for name in call.find_data("name"))


def by_cases(
    node: Node, scope: Scope, read: Callable[[Scope], Read], read_set: ReadSet, splits: int = 0
) -> Read:
    start = len(scope.conditions)
    try:
        return read(scope)
    except Open as error:
        asked = error
    del scope.conditions[start:]
    if splits == MAX_SPLITS:
        raise scope.error(node, f"this has more than the limit of {MAX_SPLITS} abs, min and max")
    scope.read_again(node)

    def case(inner: Scope, given: Formula) -> Read:
        with scope.assuming(given):
            return by_cases(node, inner, read, read_set, splits + 1)

    if (condition := asked.condition) is not None:
        both = [case(scope.knowing(each), each) for each in (condition, ~condition)]
        found = _joined(both, lambda x: (condition & x[0]) | (~condition & x[1]), scope)
    else:
        points, sign = _extreme_set(asked.node, asked.scope, read_set)
        (name,) = fresh(["m"], scope.taken | points.free)
        inner = with_extremum(asked.node, variable(name), scope, asked.scope)
        one = [case(inner, _is_extreme(variable(name), points, sign))]
        found = _joined(one, lambda x: _without(name, x[0], points, sign), inner)
    return found


def _joined(cases: list[Read], join: Callable[[Sequence[Formula]], Formula], scope: Scope) -> Read:
    if isinstance(cases[0], Formula):
        return join(cases)
    regions = [each for each in cases if each.arity] or cases
    return regions[0].like(
        scope.taken.union(*[each.free for each in cases]),
        lambda x: join([each.contains(x) if each.arity else f.FALSE for each in cases]),
    )


def _extreme_set(call: Node, scope: Scope, read_set: ReadSet) -> tuple[Region, int]:
    """The set, which must have a greatest point (1) or a least one (-1)."""
    name, written = text_of(call.children[0]), call.children[1]
    points, sign = read_set(written, scope), 1 if name == "max" else -1
    if points.arity > 1 or points.sort == "word":
        raise scope.error(written, f"{name} takes numbers, or one set of numbers")
    text = scope.source.excerpt(written)
    given = f.all_of(each for each in scope.known if set_atoms(each))
    advice = f"add 'where {text} != {{}}', or give it a value, as in {name}({text} union {{0}})"
    empty = f"this set can be empty, and then it has no {name}; {advice}"
    scope.require(written, given.implies(points.inhabited()) if points.arity else f.FALSE, empty)
    far = points.where(points.formula & f.ge(points.point[0] * sign, 0))
    unbounded = f"this set can be unbounded, and then it has no {name}"
    scope.require(written, given.implies(~far.infinite()), unbounded)
    return points, sign


def _is_extreme(value: Term, points: Region, sign: int) -> Formula:
    beyond = points.like(value.free, lambda y: f.gt(y[0] * sign, value * sign))
    return points.contains([value]) & ~(points & beyond).inhabited()


def _without(name: str, formula: Formula, points: Region, sign: int) -> Formula:
    """With the set's extreme point for the name. A bound on it is one on some or on all points."""

    def some(condition: Formula) -> Formula:
        return (points & Region((name,), condition)).inhabited()

    def change(atom: Formula) -> Formula:
        if name not in atom.free:
            return atom
        if isinstance(atom, Compare) and atom.relation == ">=" and not atom.term.hides(name):
            return some(atom) if atom.term.coefficient(name) * sign > 0 else ~some(~atom)
        return f.exists([name], _is_extreme(variable(name), points, sign) & atom)

    return f.map_atoms(formula, change, points.free)
