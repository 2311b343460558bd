"""Reading `S × T`, `S^2`, and sets that are scaled or shifted, as in `2N + 1` and `-N`."""

from collections.abc import Sequence

from collections_lib.lim.arithmetic import read_constant, read_term
from collections_lib.lim.cases import ReadSet
from collections_lib.lim.literals import require_arity
from collections_lib.lim.scope import Scope
from collections_lib.lim.set_forms import is_set
from collections_lib.lim.trees import Node, exponent_of, made, text_of, unbracketed
from collections_lib.logic.formulas import Formula, all_of, exists, same
from collections_lib.logic.regions import Region, region
from collections_lib.logic.terms import ONE, ZERO, Term, fresh, variables

ARITHMETIC = ("sum", "product", "signed", "juxtaposed", "raised", "superscript")


def read_arithmetic(node: Node, scope: Scope, read_set: ReadSet) -> Region:
    """The node is of one of the kinds above, and has a set in it."""

    def numbers(part: Node, scope: Scope) -> Region:
        found = read_set(part, scope)
        if found.sort == "word" or not found.arity:
            raise scope.error(part, "expected a set of numbers here")
        return found

    children = node.children
    match node.data:
        case "sum":
            return _shifted(children, scope, numbers)
        case "product":
            return _product(node, scope, numbers)
        case "signed":
            return _image(numbers(children[1], scope), _sign(children[0]), ZERO)
        case "juxtaposed":
            factor = read_term(made(node, "integer", children[0]), scope)
            return _image(numbers(children[1], scope), factor, ZERO)
    base, times = numbers(children[0], scope), read_constant(exponent_of(node), scope)
    require_arity(node, base.arity * times, scope)
    return _cartesian([base] * times)


def _sign(node: Node) -> Term:
    return ONE if text_of(node) == "+" else -ONE


def _image(points: Region, factor: Term, offset: Term) -> Region:
    taken = points.free | factor.free | offset.free
    names = fresh(["k"] * points.arity, taken)
    source = variables(names)
    images = [each * factor + offset for each in source]
    return points.like(
        taken.union(names), lambda x: exists(names, points.contains(source) & same(x, images))
    )


def _cartesian(factors: Sequence[Region]) -> Region:
    def contains(point: tuple[Term, ...]) -> Formula:
        rest = iter(point)
        return all_of([each.contains([next(rest) for _ in each.names]) for each in factors])

    taken = frozenset[str]().union(*[each.free for each in factors])
    return region(sum(each.arity for each in factors), taken, contains)


def _shifted(children: Sequence[Node], scope: Scope, read_set: ReadSet) -> Region:
    parts, signs = children[::2], [ONE, *map(_sign, children[1::2])]
    index, *others = (i for i, part in enumerate(parts) if is_set(part, scope))
    if others:
        advice = "for all sums write { a + b for a in S, b in T }"
        raise scope.error(
            children[2 * others[0] - 1], f"between sets write 'union' or '\\'; {advice}"
        )
    is_scaled = unbracketed(parts[index]).data in ("product", "juxtaposed")
    if not is_scaled and signs[index + 1 : index + 2] == [-ONE]:
        points, number = map(scope.source.excerpt, parts[index : index + 2])
        readings = f"{points} \\ {{{number}}} to remove a point, or -{number} + {points} to shift"
        raise scope.error(children[2 * index + 1], f"this can be read two ways; write {readings}")
    summands = (read_term(part, scope) * signs[i] for i, part in enumerate(parts) if i != index)
    offset, found = sum(summands, ZERO), read_set(parts[index], scope)
    if found.arity > 1:
        raise scope.error(
            parts[index], "only a set of numbers is shifted; add brackets to a factor"
        )
    return _image(found, signs[index], offset)


def _product(node: Node, scope: Scope, read_set: ReadSet) -> Region:
    """`×` between two sets pairs them; any other product scales its one set."""
    groups: list[list[Node]] = [[node.children[0]]]
    for operator, operand in zip(node.children[1::2], node.children[2::2], strict=True):
        if text_of(operator) not in ("*", "·", "⋅", "×"):
            raise scope.error(operator, "a set is not divided; to remove points write '\\'")
        has_set = any(is_set(each, scope) for each in groups[-1])
        if has_set and text_of(operator) == "×":
            groups.append([operand])
        elif has_set and is_set(operand, scope):
            readings = "S × T for pairs, or { a*b for a in S, b in T } for products"
            raise scope.error(operator, f"this can be read two ways; write {readings}")
        else:
            groups[-1].append(operand)
    factors = []
    for group in groups:
        if not (sets := [each for each in group if is_set(each, scope)]):
            raise scope.error(group[0], "expected a set after ×, such as {0}")
        factor = ONE
        for number in (each for each in group if each is not sets[0]):
            factor *= read_term(number, scope)
            scope.limit_depth(number, factor)
        points = read_set(sets[0], scope)
        factors.append(points if factor == ONE else _image(points, factor, ZERO))
    require_arity(node, sum(each.arity for each in factors), scope)
    return _cartesian(factors)
