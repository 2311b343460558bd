"""Reading what is said of whole sets: inclusion, equality, finiteness and size."""

from collections.abc import Callable, Sequence
from typing import Protocol

from collections_lib.lim.arithmetic import read_term
from collections_lib.lim.scope import Scope
from collections_lib.lim.sentence_forms import INCLUSIONS, PROPER_INCLUSIONS
from collections_lib.lim.set_forms import infinity, is_set
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.limits import MAX_COUNT
from collections_lib.logic import formulas as f
from collections_lib.logic.formulas import FALSE, TRUE, Formula
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import ZERO, Term, constant

RELATIONS: dict[str, Callable[[Term, Term], Formula]] = {
    **dict.fromkeys(("=", "=="), f.eq),
    **dict.fromkeys(("!=", "≠"), f.ne),
    **dict.fromkeys(("<=", "≤", "⩽"), f.le),
    **dict.fromkeys((">=", "≥", "⩾"), f.ge),
    "<": f.lt,
    ">": f.gt,
}


class ReadLike(Protocol):
    def __call__(self, node: Node, scope: Scope, like: Sequence[Term] = ()) -> Region: ...


def any_set(node: Node, scope: Scope, read_set: ReadLike) -> Region:
    """A set with any number of coordinates; `{}` has the domain's."""
    found = read_set(node, scope)
    return found if found.arity else scope.domain.region.where(FALSE)


def read_finiteness(node: Node, scope: Scope, read_set: ReadLike) -> Formula:
    size, written = node.children
    if size not in ("finite", "infinite"):
        raise scope.error(node, f"'{size}' is no predicate; compare the set with {{}}")
    infinite = scope.infinite(node, any_set(written, scope, read_set))
    return infinite if size == "infinite" else ~infinite


def read_set_comparison(link: Sequence[Node], scope: Scope, read_set: ReadLike) -> Formula | None:
    """None if it compares points."""
    left, relation, right = link
    symbol = text_of(relation)
    if symbol in INCLUSIONS + PROPER_INCLUSIONS:
        small, large = _two_sets(left, right, scope, read_set)
        inside = small.inside(large)
        return inside if symbol in INCLUSIONS else inside & (large - small).inhabited()
    if (compared := size_comparison(link, scope)) is not None:
        written, bound, (below, at, above) = compared
        points = any_set(written, scope, read_set)
        if bound is None:
            reaches, passes = scope.infinite(written, points), FALSE
        else:
            scope.spend((max(bound, 0) * points.arity) ** 2, left)
            reaches, passes = scope.at_least(points, bound), scope.at_least(points, bound + 1)
        if at:
            return (TRUE if below else reaches) & (TRUE if above else ~passes)
        return (~reaches if below else FALSE) | (passes if above else FALSE)
    if not (is_set(left, scope) or is_set(right, scope)):
        return None
    if RELATIONS[symbol] not in (f.eq, f.ne):
        raise scope.error(relation, "sets are compared with subset, proper subset, == and !=")
    equal = Region.equals(*_two_sets(left, right, scope, read_set))
    return ~equal if RELATIONS[symbol] is f.ne else equal


def size_comparison(
    link: Sequence[Node], scope: Scope
) -> tuple[Node, int | None, Sequence[bool]] | None:
    """For `|S| <= 3`: the set, the bound (None for ∞), and the truth below, at and above it."""
    left, relation, right = map(unbracketed, link)
    if mirrored := not _is_size(left, scope):
        left, right = right, left
    if not _is_size(left, scope) or text_of(relation) not in RELATIONS:
        return None
    if _is_size(right, scope):
        raise scope.error(right, "a size can only be compared with a constant")
    limit = None if infinity(right, scope) > 0 else read_term(right, scope)
    if limit is not None and limit.parts:
        raise scope.error(right, "a size can only be compared with a constant")
    bound = None if limit is None else limit.const
    if bound is not None and bound > MAX_COUNT:
        raise scope.error(right, f"a size is compared with at most the limit of {MAX_COUNT}")
    signs = map(constant, (1, 0, -1) if mirrored else (-1, 0, 1))
    return left.children[0], bound, [RELATIONS[text_of(relation)](s, ZERO) == TRUE for s in signs]


def _is_size(node: Node, scope: Scope) -> bool:
    return node.data == "size" and is_set(node.children[0], scope)


def _two_sets(left: Node, right: Node, scope: Scope, read_set: ReadLike) -> tuple[Region, Region]:
    if (first := read_set(left, scope)).arity:
        return first, read_set(right, scope, first.point)
    second = any_set(right, scope, read_set)
    return read_set(left, scope, second.point), second
