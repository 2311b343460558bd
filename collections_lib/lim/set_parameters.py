"""Reading a set parameter into the form that a user would spell out by hand.

A set of at most three points becomes three points, a cofinite set becomes the finite set that it
lacks, and a set whose `max` is used becomes that point and the rest. Each written set has exactly
one value of the new parameters, so the family has the same languages, once each as before.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, cast

from collections_lib.collection import ENDS, Parameter, Size, Written
from collections_lib.errors import InputError
from collections_lib.lim.cases import with_extremum
from collections_lib.lim.scope import Scope
from collections_lib.lim.set_comparisons import size_comparison
from collections_lib.lim.signatures import FILLERS
from collections_lib.lim.trees import Node, made, text_of, unbracketed
from collections_lib.limits import MAX_COUNT
from collections_lib.logic import formulas as f
from collections_lib.logic.formulas import TRUE, Formula, all_of
from collections_lib.logic.regions import Region, as_points, listed, precedes
from collections_lib.logic.terms import fresh, variable, variables

_MAX_LISTED = 8  # coordinates in all
# As bounds on a size, these lie above every constant.
_FINITE, _INFINITE = MAX_COUNT + 2, MAX_COUNT + 3
_Bounds = tuple[int, int]
_SIZES: dict[str, _Bounds] = {
    "any": (0, _INFINITE),
    "finite": (0, _FINITE),
    "nonempty": (1, _INFINITE),
    "infinite": (_INFINITE, _INFINITE),
}


class SetParameter(NamedTuple):
    written: Written
    parameters: list[Parameter]
    guard: Formula
    scope: Scope


def read_set_parameter(
    binder: Node,
    within: Region,
    conditions: list[Node],
    statement: Node,
    scope: Scope,
) -> SetParameter:
    """It takes from the conditions those on its size. The statement has all of its uses."""
    size, name = str(binder.children[0]), text_of(binder.children[1])
    # A bound on the size is a constant, which a later binder may hide.
    sets = {text_of(each.children[1]) for each in statement.find_data("subset")}
    patterns = (part for each in statement.find_data("range") for part in each.children[:-1])
    hidden = sets.union(*[map(text_of, each.find_data("name")) for each in patterns])
    plain = scope.trial().define({each: variable(each) for each in hidden})
    plain = plain.define({each: within.unknown(each) for each in sets})

    def is_own(node: Node) -> bool:
        return node.data == "name" and text_of(node) == name

    def is_rest(node: Node) -> bool:
        if node.data != "set" or len(node.children) != 3:
            return False
        whole, operator, part = map(unbracketed, node.children)
        is_difference = text_of(operator) in ("\\", "∖") and is_own(part)
        fixed = {*map(text_of, whole.find_data("name"))}.isdisjoint(hidden)
        return is_difference and fixed and whole == unbracketed(binder.children[2])

    lacking = [_bounds(each, is_rest, plain) for each in conditions]
    is_cofinite = size == "cofinite" or (
        size == "any" and any(b and b[1] <= _FINITE for b in lacking)
    )
    found = lacking if is_cofinite else [_bounds(each, is_own, plain) for each in conditions]
    bounds = [_SIZES["finite" if is_cofinite else size], *filter(None, found)]
    least, most = max(low for low, _ in bounds), min(high for _, high in bounds)
    if least > most:
        least, most = bounds[0]
    else:
        conditions[:] = [each for each, b in zip(conditions, found, strict=True) if b is None]
    taken = {*map(text_of, statement.find_data("name")), *scope.taken}
    # The parameters of a cofinite set speak of its complement.
    (stem,) = fresh([f"{name}_c"], taken) if is_cofinite else [name]
    call = None if is_cofinite else _extremum_of(statement, is_own)
    if 0 < most * within.arity <= _MAX_LISTED:
        read = _points(stem, within, least, most, taken, scope)
    elif call and (within.arity, within.sort, most) == (1, "integer", _FINITE) and least:
        read = _with_end(name, within, least, call, taken, scope)
    else:
        read = _whole(stem, within, least, most, scope)
    value = read.written.value
    assert isinstance(value, Region)
    written = read.written
    if is_cofinite:
        written = Written(name, within - value, written.parameters, written.form, within)
    inner = read.scope.define({name: written.value})
    if call and written.form in ENDS:
        inner = with_extremum(call, variable(written.parameters[0]), inner)
    return SetParameter(written, read.parameters, read.guard, inner)


def _bounds(condition: Node, is_subject: Callable[[Node], bool], scope: Scope) -> _Bounds | None:
    """The least and the greatest size, if the condition says just that about the subject."""
    parts = condition.children
    if condition.data == "sized":
        is_size = parts[0] in ("finite", "infinite") and is_subject(unbracketed(parts[1]))
        return _SIZES[str(parts[0])] if is_size else None
    if condition.data != "comparison" or len(parts) != 3:
        return None
    if is_subject(parts[0]) and text_of(parts[1]) in ("!=", "≠") and parts[2].data == "empty":
        return _SIZES["nonempty"]
    try:
        compared = size_comparison(parts, scope)
    except InputError:
        return None  # it is reported where the condition is read
    if compared is None or not is_subject(unbracketed(compared[0])):
        return None
    _, bound, truths = compared
    at = _INFINITE if bound is None else bound
    sizes = [n for n in range(_INFINITE + 1) if truths[(n >= at) + (n > at)]]
    return (sizes[0], sizes[-1]) if sizes and sizes[-1] - sizes[0] < len(sizes) else None


def _extremum_of(statement: Node, is_own: Callable[[Node], bool]) -> Node | None:
    calls = (each for each in statement.find_data("call") if len(each.children) == 2)
    found = (c for c in calls if c.children[1] is not None and is_own(c.children[1]))
    return next((each for each in found if text_of(each.children[0]) in ("max", "min")), None)


def _whole(name: str, within: Region, least: int, most: int, scope: Scope) -> SetParameter:
    fits = ("infinite", "finite", "nonempty", "any")
    size = next(s for s in fits if _SIZES[s][0] <= least and most <= _SIZES[s][1])
    points, guard = within.unknown(name), TRUE
    if least > _SIZES[size][0]:
        guard &= scope.at_least(points, least)
    if most < _FINITE:
        guard &= ~scope.at_least(points, most + 1)
    parameter = Parameter(name, cast(Size, size), within)
    known = scope.knowing(parameter.admits(points, within) & guard)
    return SetParameter(Written(name, points, (name,)), [parameter], guard, known)


def _points(
    name: str, within: Region, least: int, most: int, taken: set[str], scope: Scope
) -> SetParameter:
    """In rising order, with the last one repeated. A first parameter is 0 for the empty set."""
    stems = [f"{name}_{i + 1}" for i in range(most * within.arity)]
    names = fresh(stems if least else [f"{name}_any", *stems], taken)
    flags, numbers = names[: -len(stems)], variables(names[-len(stems) :], within.sort)
    points = as_points(numbers, within.arity)
    guard = all_of(map(within.contains, points))
    for index in range(1, most):
        before, point = points[index - 1 : index + 1]
        guard &= precedes(before, point) if index < least else ~precedes(point, before)
        if index >= least and index + 1 < most:
            guard &= precedes(before, point) | f.same(point, points[index + 1])
    value = listed(within.arity, points)
    if flags:
        flag = variable(flags[0])
        empty = f.eq(flag, 0) & all_of(f.eq(each, FILLERS[within.sort]) for each in numbers)
        present = f.eq(flag, 1)
        guard = empty | (present & guard)
        value = value & value.like(flag.free, lambda _: present)
    written = Written(name, value, names, "points" if least else "points or none")
    parameters = [Parameter(n, sort="integer" if n in flags else within.sort) for n in names]
    return SetParameter(written, parameters, guard, scope.knowing(guard))


def _with_end(
    name: str, within: Region, least: int, call: Node, taken: set[str], scope: Scope
) -> SetParameter:
    function: Literal["max", "min"] = "max" if text_of(call.children[0]) == "max" else "min"
    (end,) = fresh([f"{name}_{function}"], taken)
    value, sign = variable(end), 1 if function == "max" else -1
    before = within & within.like(value.free, lambda x: f.lt(x[0] * sign, value * sign))
    rest = _whole(name, before, least - 1, _FINITE, scope)
    written = Written(name, before.unknown(name) | listed(1, [[value]]), (end, name), function)
    guard = within.contains([value]) & rest.guard
    inner = scope.knowing(all_of(rest.scope.known) & guard)
    return SetParameter(written, [Parameter(end), *rest.parameters], guard, inner)


def size_conditions(where: Node | None) -> list[Node]:
    """The parts of a `where`, with each chain of comparisons taken apart."""
    if where is None:
        return []
    node = unbracketed(where)
    if node.data == "conjunction":
        return [part for each in node.children for part in size_conditions(each)]
    if node.data == "comparison":
        links: Sequence[int] = range(0, len(node.children) - 1, 2)
        return [made(node, "comparison", *node.children[i : i + 3]) for i in links]
    return [node]
