"""Exact lengths. The examples sit on their thresholds, so nothing here is rounded."""

from __future__ import annotations

from fractions import Fraction
from math import isqrt, sqrt

from msgspec import Struct


class Length(Struct, frozen=True, order=True):
    """The non-negative root of a rational number."""

    square: Fraction

    @classmethod
    def of(cls, value: Fraction | int) -> Length:
        return cls(Fraction(value) ** 2)

    def __mul__(self, factor: Fraction | int) -> Length:
        return Length(self.square * factor**2)

    def __floor__(self) -> int:
        return isqrt(self.square.numerator // self.square.denominator)

    def __float__(self) -> float:
        return sqrt(self.square)

    def __str__(self) -> str:
        return f"sqrt({self.square})" if self.rational is None else str(self.rational)

    def __repr__(self) -> str:
        return f"<Length {self}>"

    @property
    def rational(self) -> Fraction | None:
        root = Fraction(isqrt(self.square.numerator), isqrt(self.square.denominator))
        return root if root**2 == self.square else None


NO_LENGTH = Length.of(0)


def compare_sums(left: tuple[Length, Length], right: tuple[Length, Length]) -> int:
    """The sign of the sum of the left two lengths minus that of the right two."""
    (a, b), (c, d) = left, right
    # Squaring both sums leaves the sign of x + √p − √q.
    x = a.square + b.square - c.square - d.square
    p, q = 4 * a.square * b.square, 4 * c.square * d.square
    if _sign(x, Fraction(1), p) < 0:
        return -1
    return _sign(x * x + p - q, 2 * x, p)


def _sign(x: Fraction, y: Fraction, p: Fraction) -> int:
    """Of x + y√p; t·|t| grows with t."""
    value = x * abs(x) + y * abs(y) * p
    return (value > 0) - (value < 0)
