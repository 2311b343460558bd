"""Reading what binds a name in a sentence: quantifiers, `{ x : ... }` and `sup`."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from lark import Tree

from collections_lib.lim.builders import plain_names, spread_ranges
from collections_lib.lim.expressions import read_formula, read_range, read_set, tuples_of_the_domain
from collections_lib.lim.sentence_forms import without_range
from collections_lib.lim.sentence_scope import SentenceScope
from collections_lib.lim.set_comparisons import any_set
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.lim.weakening import weakened
from collections_lib.limits import MAX_COORDINATES, MAX_PARAMETERS
from collections_lib.logic.formulas import TRUE, Formula
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import Over, Supremum, some
from collections_lib.logic.terms import variables

Written = Literal["language", "sample", "point"]


class _Range(NamedTuple):
    """One item of a quantifier's list, as it was written."""

    sort: Written
    pattern: Node
    values: Node | None = None


class _Bound(NamedTuple):
    scope: SentenceScope
    names: tuple[str, ...]
    guard: Formula  # joins the body
    known: Formula  # what side conditions may rely on
    sort: Over
    within: Region | None = None


def read_any_set(node: Node, scope: SentenceScope) -> Region:
    return any_set(node, scope, read_set)


def read_quantifier(node: Node, scope: SentenceScope) -> Formula:
    ranges = list(_ranges(node.children[0].children, scope))
    if len(ranges) > MAX_PARAMETERS:
        message = f"more than the limit of {MAX_PARAMETERS} variables"
        raise scope.error(ranges[MAX_PARAMETERS].pattern, message)
    # `forall` is read as "there is no counterexample".
    found = _example(ranges, node.children[1], node.data == "exists", scope)
    return found if node.data == "exists" else ~found


def read_supremum(node: Node, scope: SentenceScope) -> Supremum:
    counted, ranges, condition = node.children
    first, *others = _ranges(ranges.children, scope)
    if others or first.sort != "sample" or text_of(first.pattern) != text_of(counted):
        name = text_of(counted)
        raise scope.error(ranges, f"write: sup |{name}| for finite {name} where ...")
    bound = _bind(first, scope)
    with scope.assuming(bound.known):
        body = TRUE if condition is None else read_formula(condition, bound.scope)
    assert bound.within is not None
    return Supremum(bound.names[0], bound.within, bound.guard & body)


def read_builder(node: Node, scope: SentenceScope) -> Region | None:
    """`{ x : ... }` or `{ x in S : ... }`; None if it starts with a term, as `{ 2*n : ... }`."""
    head, *body = node.children
    head = unbracketed(head)
    pattern, values = head.children if head.data == "member" else (head, None)
    if (written := plain_names(pattern)) is None:
        return None
    if len(written) > MAX_COORDINATES:
        raise scope.error(head, f"a point has from 1 to {MAX_COORDINATES} coordinates")
    bound = _bind(_Range("point", pattern, values), scope)
    with scope.assuming(bound.known):
        condition = read_formula(Tree("conjunction", spread_ranges(body)), bound.scope)
    return Region(
        bound.names, bound.guard & condition, "word" if bound.sort == "word" else "integer"
    )


def _ranges(items: Sequence[Node], scope: SentenceScope) -> Iterator[_Range]:
    carried: Written | None = None  # the sort that a name on its own would have
    for item in (part for each in items for part in _flattened(each)):
        if item.data == "range":
            *patterns, values = item.children
            if carried and len(patterns) > 1 and patterns[0].data == "name":
                message = "this name can belong to the range before it or to the one after it"
                raise scope.error(item, f"{message}; start a second 'forall' or 'exists'")
            yield from (_Range("point", pattern, values) for pattern in patterns)
            carried = None
        elif item.data == "language_range":
            yield _Range(carried := "language", item.children[0])
        elif item.data in ("sample_range", "subset"):
            size, name, *within = item.children
            if size != "finite":
                raise scope.error(item, "a quantifier ranges over languages, finite sets or points")
            yield _Range("sample", name, *within)
            carried = None if within else "sample"
        elif carried and item.data == "name":
            yield _Range(carried, item)
        else:
            raise scope.error(item, without_range(scope.source.excerpt(item)))


def _flattened(item: Node) -> list[Node]:
    return item.children if item.data == "unsorted" else [item]


def _example(ranges: Sequence[_Range], body: Node, truth: bool, scope: SentenceScope) -> Formula:
    """Some values in the ranges give the body this truth value."""
    if not ranges:
        return read_formula(body, scope) if truth else ~read_formula(body, scope)
    bound = _bind(ranges[0], scope)
    with scope.assuming(bound.known):
        found = bound.guard & _example(ranges[1:], body, truth, bound.scope)
    if ranges[0].sort == "point" and scope.in_set:
        return Region(bound.names, found).inhabited()
    for name in reversed(bound.names):
        found = some(bound.sort, name, found, bound.within)
    return found


def _bind(item: _Range, scope: SentenceScope) -> _Bound:
    if item.sort == "point":
        return _bind_point(item.pattern, item.values, scope)
    values = scope.domain.region if item.values is None else read_any_set(item.values, scope)
    inner, name = scope.with_set(item.pattern, values)
    points = values.unknown(name)
    inside = points.inside(values)
    if item.sort == "language":
        return _Bound(inner, (name,), TRUE, inside, "language")
    known = inside & ~points.infinite()
    # A sample's range has no binder, so such a set gives way to a larger one and a guard.
    if (larger := values.where(weakened(values.formula))) == values:
        return _Bound(inner, (name,), TRUE, known, "sample", values)
    return _Bound(
        inner, (name,), inside, known, "sample", larger.like(larger.free, larger.contains)
    )


def _bind_point(pattern: Node, written: Node | None, scope: SentenceScope) -> _Bound:
    parts = [pattern] if pattern.data == "name" else pattern.children
    if written is None and len(parts) == 1:
        values = scope.domain.region
    elif written is None:
        values = tuples_of_the_domain(pattern, len(parts), scope)
    else:
        values = (
            read_range(written, scope, len(parts)) if parts[1:] else read_any_set(written, scope)
        )
    names: tuple[str, ...] = ()
    for part in parts:
        scope, new = scope.with_point(part, values.arity // len(parts), values.sort)
        names += new
    guard = values.contains(variables(names, values.sort))
    return _Bound(scope, names, guard, guard, values.sort)
