"""Exact functions of a natural number n, such as 1 − 2^-n and n/(n + 1).

Each is a quotient of sums of terms c · n^i · b^n, with rational c and b > 0. One term of a sum
outgrows the others, so from some n on the function has one sign and is monotone.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import comb

from msgspec import Struct

from collections_lib.limits import MAX_SETTLING
from collections_lib.logic.formulas import Formula, any_of, eq, ge, truth
from collections_lib.logic.terms import Term, power

Growth = tuple[Fraction, int]  # b and i, which order the terms by how fast they grow
_STEADY: Growth = (Fraction(1), 0)


class Unsettled(ArithmeticError):
    """A sum has not been shown to keep its sign from `MAX_SETTLING` on."""


def raised(base: Fraction, exponent: int) -> Fraction:
    top, bottom = (power(each, abs(exponent)) for each in base.as_integer_ratio())
    return Fraction(top, bottom) if exponent >= 0 else Fraction(bottom, top)


class Sum(Struct, frozen=True, cache_hash=True):
    terms: tuple[tuple[Growth, Fraction], ...]  # the leading one first, and none that is 0

    @classmethod
    def of(cls, terms: Iterable[tuple[Growth, Fraction]]) -> Sum:
        totals: dict[Growth, Fraction] = {}
        for growth, c in terms:
            totals[growth] = totals.get(growth, 0) + c
        return cls(tuple(sorted((term for term in totals.items() if term[1]), reverse=True)))

    def __add__(self, other: Sum) -> Sum:
        return Sum.of(self.terms + other.terms)

    def __mul__(self, other: Sum) -> Sum:
        return Sum.of(
            ((a * b, i + j), c * d) for (a, i), c in self.terms for (b, j), d in other.terms
        )

    def at(self, n: int) -> Fraction:
        return sum((c * n**i * raised(b, n) for (b, i), c in self.terms), Fraction(0))

    def shifted(self) -> Sum:
        """The sum at n + 1."""
        return Sum.of(
            ((b, j), c * b * comb(i, j)) for (b, i), c in self.terms for j in range(i + 1)
        )

    @property
    def final_sign(self) -> int:
        return _sign(self.terms[0][1]) if self.terms else 0

    def settled(self) -> int:
        """From here on the sum has its final sign: the leading term outweighs those of the other
        sign, and none of these gains on it any more.
        """
        against = [term for term in self.terms if _sign(term[1]) != self.final_sign]
        if not self.terms or (not against and any(i == 0 for (_, i), _ in self.terms)):
            return 0
        (base, degree), _ = lead = self.terms[0]
        for n in range(1, MAX_SETTLING + 1):
            fading = all(b * Fraction(n + 1, n) ** (i - degree) <= base for (b, i), _ in against)
            if fading and _sign(Sum((lead, *against)).at(n)) == self.final_sign:
                return n
        raise Unsettled

    def has_sign(self, n: Term, *signs: int) -> Formula:
        """For n ≥ 0: the sum's sign is one of these."""
        start = self.settled()
        early = [eq(n, k) for k in range(start) if _sign(self.at(k)) in signs]
        if len(early) == start * (late := self.final_sign in signs):
            return truth(late)
        return any_of([*early, ge(n, start) & truth(late)])


_ONE = Sum(((_STEADY, Fraction(1)),))


class Quotient(Struct, frozen=True, cache_hash=True):
    top: Sum
    bottom: Sum = _ONE

    @classmethod
    def term(cls, c: Fraction | int, degree: int = 0, base: Fraction = Fraction(1)) -> Quotient:
        """c · n^degree · base^n."""
        return cls(Sum.of([((base, degree), Fraction(c))]))

    def __add__(self, other: Quotient) -> Quotient:
        if self.bottom == other.bottom:
            return Quotient(self.top + other.top, self.bottom)
        top = self.top * other.bottom + other.top * self.bottom
        return Quotient(top, self.bottom * other.bottom)

    def __sub__(self, other: Quotient) -> Quotient:
        return self + other * Quotient.term(-1)

    def __mul__(self, other: Quotient) -> Quotient:
        return Quotient(self.top * other.top, self.bottom * other.bottom)

    def inverse(self) -> Quotient:
        if len(self.top.terms) == 1 and self.top.terms[0][0][1] == 0:
            (b, _), c = self.top.terms[0]
            return Quotient(self.bottom * Quotient.term(1 / c, base=1 / b).top)
        return Quotient(self.bottom, self.top)

    def at(self, n: int) -> Fraction:
        return self.top.at(n) / self.bottom.at(n)

    def has_sign(self, n: Term, *signs: int) -> Formula:
        """For n ≥ 0 at which the quotient is defined."""
        return (self.top * self.bottom).has_sign(n, *signs)

    @property
    def limit(self) -> Fraction | None:
        """None if it is infinite."""
        if not self.top.terms:
            return Fraction(0)
        (above, c), (below, d) = self.top.terms[0], self.bottom.terms[0]
        return None if above > below else c / d if above == below else Fraction(0)

    @property
    def constant(self) -> Fraction | None:
        limit = self.limit
        return None if limit is None or (self - Quotient.term(limit)).top.terms else limit

    def monotone_from(self) -> int:
        """From here on a quotient that is not constant is defined and strictly monotone."""
        step = Quotient(self.top.shifted(), self.bottom.shifted()) - self
        return max(self.bottom.settled(), step.top.settled())


def _sign(x: Fraction) -> int:
    return (x > 0) - (x < 0)
