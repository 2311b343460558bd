"""Interval arithmetic: bounds on a term whose variables lie in a box."""

from collections.abc import Iterable, Mapping
from math import inf

from collections_lib.logic.terms import Operation, Term, power

End = int | float  # the only floats are the two infinities
Interval = tuple[End, End]
Box = Mapping[str, Interval]  # by the name of a variable, or the key of an operation

EVERYTHING: Interval = (-inf, inf)
_HUGE = 1 << 30_000  # below every power that is too large to calculate


def bounds(term: Term, box: Box) -> Interval:
    """Exact if the box is a single point, unless a power is too large to calculate."""
    low: End = term.const
    high = low
    for atom, factor in term.parts:
        a, b = box[atom] if isinstance(atom, str) else box.get(atom.key) or _operation(atom, box)
        if factor != 1:
            a, b = sorted((_times(a, factor), _times(b, factor)))
        low, high = _plus(low, a), _plus(high, b)
    return low, high


def by_sign(powers: Iterable[Operation], box: Box) -> tuple[Box, ...]:
    """A case for each sign of the first power that alternates in the box, if one does.

    One interval would hold all the small values that lie between the two.
    """
    for each in powers:
        base, exponent = bounds(each.left, box), bounds(each.right, box)
        if each.key not in box and base[1] < 0 <= exponent[0] < exponent[1]:
            low, high = _power((-base[1], -base[0]), exponent)
            return {**box, each.key: (low, high)}, {**box, each.key: (-high, -low)}
    return ()


def halves(interval: Interval) -> tuple[Interval, Interval]:
    """Two parts of an interval with several integers; an unbounded one sheds a bounded part."""
    low, high = interval
    if low < 0 <= high:
        return (0, high), (low, -1)
    if high < 0:
        (a, b), (c, d) = halves((-high, -low))
        return (-b, -a), (-d, -c)
    middle = 2 * low + 1 if high == inf else (low + high) // 2
    return (low, middle), (middle + 1, high)


def distance(interval: Interval) -> End:
    """From 0."""
    return max(interval[0], -interval[1], 0)


def _operation(operation: Operation, box: Box) -> Interval:
    left, right = bounds(operation.left, box), bounds(operation.right, box)
    if operation.operator == "^":
        return _power(left, right)
    if operation.operator == "*":
        if operation.left == operation.right:
            return _power(left, (2, 2))
        corners = [_times(a, b) for a in left for b in right]
        return min(corners), max(corners)
    if right[0] < 1:
        return EVERYTHING
    quotients = [_quotient(a, b) for a in left for b in right]
    low, high = min(quotients), max(quotients)
    if operation.operator == "//":
        return low, high
    if low == high == 0:
        return left
    if low == high and right[0] == right[1]:
        return left[0] % right[0], left[1] % right[0]
    return 0, right[1] - 1


def _power(base: Interval, exponent: Interval) -> Interval:
    if exponent[0] < 0:
        return EVERYTHING
    if base[0] >= 1:
        return _at_least(base[0], exponent[0]), _raised(base[1], exponent[1])
    largest = _raised(max(-base[0], base[1]), exponent[1])
    if exponent[0] != exponent[1]:
        largest = max(largest, int(exponent[0] == 0))
        return 0 if base[0] == 0 else -largest, largest
    least = _at_least(distance(base), exponent[0])
    if exponent[0] % 2 == 0 or base[0] == 0:
        return least, largest
    return -_raised(-base[0], exponent[0]), _raised(base[1], exponent[0]) if base[1] > 0 else -least


def _at_least(base: End, exponent: End) -> End:
    value = _raised(base, exponent)
    return _HUGE if isinstance(value, float) else value


def _raised(base: End, exponent: End) -> End:
    """For arguments that are not negative; infinite if it is too large to calculate."""
    if exponent == 0 or base <= 1:
        return 1 if exponent == 0 else base
    if isinstance(base, float) or isinstance(exponent, float):
        return inf
    try:
        return power(base, exponent)
    except OverflowError:
        return inf


# Python converts an integer that meets a float, which fails for a large one.
def _plus(a: End, b: End) -> End:
    return a if isinstance(a, float) else b if isinstance(b, float) else a + b


def _times(a: End, b: End) -> End:
    if isinstance(a, int) and isinstance(b, int):
        return a * b
    return 0 if a == 0 or b == 0 else inf if (a > 0) == (b > 0) else -inf


def _quotient(a: End, divisor: End) -> End:
    if isinstance(a, float):
        return a
    return -int(a < 0) if isinstance(divisor, float) else a // divisor
