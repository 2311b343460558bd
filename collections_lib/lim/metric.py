"""Reading `space`, `centres` and `scales`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from collections_lib.lim.arithmetic import read_constant
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Node, text_of, unbracketed
from collections_lib.spaces import Scales, Space


def read_space(statements: Mapping[str, Node], scope: Scope) -> Space | None:
    """`statements` holds the file's statements that occur at most once, by kind."""
    if "space" not in statements:
        for kind in ("scales", "centres"):
            if kind in statements:
                raise scope.error(statements[kind], f"'{kind}' needs a 'space' statement")
        return None
    node = statements["space"].children[0]
    base, dimension = node, 1
    if node.data == "raised":
        base, dimension = node.children[0], read_constant(node.children[1], scope)
    if base.data != "name" or text_of(base) != "R":
        raise scope.error(node, "expected R or R^k")
    if scope.domain.base == "strings" or dimension != scope.domain.arity:
        raise scope.error(node, f"the domain {scope.domain} does not lie in this space")
    if "centres" not in statements:
        return Space(dimension)
    name = statements["centres"].children[0]
    if text_of(name) not in ("ambient", "internal"):
        raise scope.error(name, "centres are 'ambient' or 'internal'")
    return Space(dimension, "internal" if text_of(name) == "internal" else "ambient")


def read_scales(nodes: Sequence[Node], scope: Scope) -> Scales:
    scales = [_exact(node, scope) for node in nodes]
    for node, scale in zip(nodes, scales, strict=True):
        if scale <= 0:
            raise scope.error(node, "a scale must be positive")
    return Scales(*scales)


def _exact(node: Node, scope: Scope) -> Fraction:
    node = unbracketed(node)
    if node.data == "decimal":
        return Fraction(str(node.children[0]))
    if node.data == "product" and [text_of(op) for op in node.children[1::2]] == ["/"]:
        if (divisor := _exact(node.children[2], scope)) == 0:
            raise scope.error(node.children[2], "this divisor is zero")
        return _exact(node.children[0], scope) / divisor
    return Fraction(read_constant(node, scope))
