"""Reading exact lengths, such as `0.6`, `1/2`, `sqrt(1/2)` and `3/sqrt(2)`."""

from fractions import Fraction
from typing import Any

from collections_lib.lengths import Length
from collections_lib.lim.arithmetic import read_constant
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Node, text_of, unbracketed
from collections_lib.limits import MAX_DIGITS

TIMES = ("*", "·", "⋅", "×")
_MAX_BITS = MAX_DIGITS // 2


def read_length(node: Node, scope: Scope, if_negative: str) -> Length:
    if (square := _signed_square(node, scope)) < 0:
        raise scope.error(node, if_negative)
    return Length(square)


def _signed_square(node: Node, scope: Scope) -> Fraction:
    """x·|x|, which is rational, and multiplies as x does."""
    square = _unlimited(unbracketed(node), scope)
    if max(square.numerator.bit_length(), square.denominator.bit_length()) > _MAX_BITS:
        raise scope.error(node, "this length has too many digits")
    return square


def _unlimited(node: Node, scope: Scope) -> Fraction:
    children: list[Any] = node.children or [None]
    first, *rest = children
    if node.data == "decimal" and len(first) < _MAX_BITS // 2:
        return Fraction(str(first)) ** 2
    if node.data == "signed":
        return _signed_square(rest[0], scope) * (1 if text_of(first) == "+" else -1)
    if node.data == "juxtaposed" and len(first) < _MAX_BITS // 2:
        return int(first) ** 2 * _signed_square(rest[0], scope)
    if node.data == "call" and text_of(first) == "sqrt":
        if len(rest) != 1 or rest[0] is None:
            raise scope.error(node, "sqrt takes one number")
        if (root := read_length(rest[0], scope, "this is negative").rational) is None:
            raise scope.error(rest[0], "sqrt takes a rational number")
        return root
    if node.data == "product" and all(text_of(op) in ("/", *TIMES) for op in rest[::2]):
        square = _signed_square(first, scope)
        for operator, operand in zip(rest[::2], rest[1::2], strict=True):
            factor = _signed_square(operand, scope)
            if text_of(operator) == "/" and not factor:
                raise scope.error(operand, "this divisor is zero")
            square = square / factor if text_of(operator) == "/" else square * factor
        return square
    value = read_constant(node, scope)
    return Fraction(value * abs(value))
