"""Reading the sets that contain no formula: domains, lists of points and intervals."""

from collections.abc import Sequence
from itertools import pairwise

from collections_lib.domains import Base, Domain
from collections_lib.lim.arithmetic import read_constant, read_point, read_term
from collections_lib.lim.scope import Scope
from collections_lib.lim.set_forms import NATURALS, infinity
from collections_lib.lim.syntax import Source
from collections_lib.lim.trees import Node, exponent_of, text_of, unbracketed
from collections_lib.lim.words import wrong_sort
from collections_lib.limits import MAX_COORDINATES
from collections_lib.logic import formulas as f
from collections_lib.logic.formulas import FALSE, TRUE, Formula
from collections_lib.logic.regions import Region, listed, region
from collections_lib.logic.terms import ONE, Term

_BASES: dict[str, Base] = {"naturals": "N", "positives": "N+", "integers": "Z"}


def read_domain(node: Node, scope: Scope) -> Domain:
    """`N`, `N+`, `Z`, or powers and products of these."""
    return Domain.product(_factors(node, scope))


def _factors(node: Node, scope: Scope) -> list[Base]:
    inner = unbracketed(node)
    if inner.data in ("raised", "superscript"):
        base, times = _factors(inner.children[0], scope), read_constant(exponent_of(inner), scope)
        require_arity(node, len(base) * times, scope)
        return base * times
    if inner.data == "product" and all(text_of(each) == "×" for each in inner.children[1::2]):
        found = [base for each in inner.children[::2] for base in _factors(each, scope)]
        require_arity(node, len(found), scope)
        return found
    if inner.data == "name" and text_of(inner) in NATURALS:
        return ["N"]
    if inner.data not in _BASES:
        raise scope.error(inner, "expected N, N+ or Z, a power such as N^2, or a product N × Z")
    return [_BASES[inner.data]]


def require_arity(node: Node, arity: int, scope: Scope) -> None:
    if not 1 <= arity <= MAX_COORDINATES:
        raise scope.error(node, f"a point has from 1 to {MAX_COORDINATES} coordinates")


def read_interval(node: Node, scope: Scope) -> Region:
    """`{a..b}`, `[a, b)` and their like. A pair is one only if an end is infinite."""
    ends: list[Term | None] = []
    for end, sign, side in zip(node.children, (-1, 1), ("left_open", "right_open"), strict=True):
        if end is None or infinity(end, scope) == sign:
            ends.append(None)
        elif infinity(end, scope):
            raise scope.error(end, "the smaller end comes first, as in (-inf, 0] or [0, inf)")
        else:
            ends.append(read_term(end, scope) - sign * (node.data in (side, "tuple")))
    if node.data == "tuple" and all(end is not None for end in ends):
        a, b = map(scope.source.excerpt, node.children)
        readings = f"{{({a}, {b})}} for the point, or [{a} + 1, {b}) for the interval"
        raise scope.error(node, f"as a set this can be read two ways; write {readings}")
    return interval(ends[0], ends[1], scope)


def wrong_arity(found: int, wanted: int) -> str:
    noun = "coordinate" if found == 1 else "coordinates"
    return f"wrong arity: the points here have {found} {noun}, but should have {wanted}"


def interval(low: Term | None, high: Term | None, scope: Scope) -> Region:
    def contains(point: tuple[Term, ...]) -> Formula:
        return (TRUE if low is None else f.ge(point[0], low)) & (
            TRUE if high is None else f.le(point[0], high)
        )

    return region(1, scope.taken, contains)


def read_listing(node: Node, scope: Scope) -> Region:
    kinds = [child.data for child in node.children]
    if "ellipsis" not in kinds:
        points = [read_point(child, scope) for child in node.children]
        for child, point in zip(node.children, points, strict=True):
            if len(point) != len(points[0]):
                raise scope.error(child, wrong_arity(len(point), len(points[0])))
            if point[0].sort != points[0][0].sort:
                raise scope.error(child, wrong_sort(points[0][0].sort))
        return listed(len(points[0]), points)
    dots = kinds.index("ellipsis")
    if (endless := _endless(node.children, scope)) is not None:
        return endless
    first = [read_term(child, scope) for child in node.children[:dots]]
    last = node.children[dots + 1 :]
    if not first or kinds.count("ellipsis") > 1 or len(last) > 1 or _steps(first) - {ONE}:
        message = "dots stand for steps of 1, as in {1, ..., 100}; for other patterns write"
        raise scope.error(node.children[dots], f"{message} a set such as {{ 2*n for n in N }}")
    end = read_term(last[0], scope) if last and infinity(last[0], scope) <= 0 else None
    if end is not None and (len(first) == 1 or not (end - first[0]).parts):
        start, source = node.children[0], scope.source
        message = (
            "dots count upwards, and these ends can be the other way round; put the smaller end "
            f"first, as in {as_interval(last[0], start, source)}, or write "
            f"{as_interval(start, last[0], source)} for a set that is then empty"
        )
        scope.require(node, _counts_upwards(end - first[0]), message)
    return interval(first[0], end, scope)


def _steps(terms: Sequence[Term]) -> set[Term]:
    return {after - before for before, after in pairwise(terms)}


def _endless(items: Sequence[Node], scope: Scope) -> Region | None:
    """`{..., -2, -1}`, `{-1, -2, ...}` and `{..., -1, 0, 1, ...}`, which have no least point."""
    starts, ends = (each.data == "ellipsis" for each in (items[0], items[-1]))
    shown = items[starts : len(items) - ends]
    if not shown or any(each.data == "ellipsis" for each in shown):
        return None
    terms = [read_term(each, scope) for each in shown]
    if starts and _steps(terms) <= {ONE} and (len(terms) > 1 or not ends):
        return interval(None, None if ends else terms[-1], scope)
    return interval(None, terms[0], scope) if not starts and _steps(terms) == {-ONE} else None


def as_interval(low: Node, high: Node, source: Source) -> str:
    return f"{{{source.excerpt(low)}..{source.excerpt(high)}}}"


def _counts_upwards(distance: Term) -> Formula:
    """By custom {1, ..., 0} is empty, and so is {3, ..., n} until a natural n has grown to 3."""
    growing = f.ge(distance - distance.const, 0) if distance.parts else FALSE
    return f.ge(distance, -1) | growing
