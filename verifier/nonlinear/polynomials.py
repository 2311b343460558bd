"""Dividing one term by another, given equations between their variables.

From a = b + d*m and x = a + d*n it follows that x - b is d times m + n. A solver does not find
such a quotient, but it can check one. Nothing here is trusted.
"""

from collections.abc import Iterable, Iterator
from math import prod

from msgspec import Struct

from collections_lib.terms import ONE, ZERO, Atom, Term, linear
from verifier.kernel.products import (
    Monomial,
    Polynomial,
    multiplied_out,
    polynomial_product,
    polynomial_sum,
)

_MAX_MONOMIALS = 200


class Division(Struct, frozen=True):
    """It follows linearly, once each of the `products` is known to vanish with its first factor."""

    quotient: Term
    remainder: Term
    products: tuple[tuple[Term, Term], ...]


class _Rewritten(Struct, frozen=True):
    """A polynomial, and the multiples of equations that have been subtracted from it."""

    polynomial: Polynomial
    products: tuple[tuple[Term, Term], ...] = ()

    def without(self, atom: Atom, equation: "_Rewritten") -> "_Rewritten":
        factor, rest = _long_division(self.polynomial, equation.polynomial, (atom,))
        if not factor:
            return self
        step = (as_term(equation.polynomial), as_term(factor))
        return _Rewritten(rest, (*self.products, *equation.products, step))


def divide(term: Term, divisor: Term, zeros: Iterable[Term]) -> Division:
    """A quotient and a remainder that are right wherever all of `zeros` vanish."""
    by = multiplied_out(divisor)
    kept = {atom for monomial in by for atom in monomial}
    # An equation that mentions the divisor can turn a variable into a multiple of it.
    ordered = sorted(zeros, key=lambda zero: zero.free.isdisjoint(divisor.free))
    lead, found = max(by, key=_order), []
    for target in _rewritings(term, ordered, kept):
        found.append((*_long_division(target.polynomial, by, lead), target.products))
        if not found[-1][1]:
            break
    quotient, remainder, products = min(reversed(found), key=lambda each: _complexity(each[1]))
    return Division(as_term(quotient), as_term(remainder), products)


def vanishing(term: Term, zeros: Iterable[Term]) -> tuple[tuple[Term, Term], ...] | None:
    """The products, as in a `Division`, by which the term vanishes if all of `zeros` do."""
    ordered = sorted(zeros, key=lambda zero: -len(zero.free & term.free))
    return next(
        (each.products for each in _rewritings(term, ordered, set()) if not each.polynomial), None
    )


def _rewritings(term: Term, zeros: Iterable[Term], kept: set[Atom]) -> Iterator[_Rewritten]:
    """The term, and then the term with one more atom eliminated by each equation in turn."""
    target, *pending = (_Rewritten(multiplied_out(each)) for each in (term, *zeros))
    yield target
    while pending and len(target.polynomial) <= _MAX_MONOMIALS:
        equation, *pending = pending
        if (atom := _isolated(equation.polynomial, kept)) is not None:
            target, *pending = (each.without(atom, equation) for each in (target, *pending))
            yield target


def cofactor(term: Term, name: str) -> tuple[Term, Term] | None:
    """The factor and the rest, if the term is `factor*name + rest` and they lack the variable."""
    factor, rest = map(as_term, _long_division(multiplied_out(term), {(name,): 1}, (name,)))
    return None if factor == ZERO or name in factor.free | rest.free else (factor, rest)


def as_term(polynomial: Polynomial) -> Term:
    products = (prod((linear([(a, 1)]) for a in m), start=ONE) * c for m, c in polynomial.items())
    return sum(products, ZERO)


def monomial_quotient(monomial: Monomial, by: Monomial) -> Monomial | None:
    others = list(monomial)
    for atom in by:
        if atom not in others:
            return None
        others.remove(atom)
    return tuple(others)


def _complexity(polynomial: Polynomial) -> int:
    return sum(len(monomial) ** 2 + 1 for monomial in polynomial)


def _isolated(equation: Polynomial, kept: set[Atom]) -> Atom | None:
    """A variable or operation that the equation expresses by the others."""
    atoms = [atom for monomial in equation for atom in monomial]
    alone = (m[0] for m, c in equation.items() if len(m) == 1 and abs(c) == 1)
    return next((atom for atom in alone if atoms.count(atom) == 1 and atom not in kept), None)


def _order(monomial: Monomial) -> tuple[int, list[str]]:
    return len(monomial), sorted(map(str, monomial), reverse=True)


def _long_division(
    polynomial: Polynomial, by: Polynomial, lead: Monomial
) -> tuple[Polynomial, Polynomial]:
    """`lead` is the largest monomial of `by`, or an atom that occurs in it nowhere else."""
    quotient: Polynomial = {}
    while step := {
        others: c // by[lead]
        for monomial, c in polynomial.items()
        if c % by[lead] == 0 and (others := monomial_quotient(monomial, lead)) is not None
    }:
        quotient = polynomial_sum([(quotient, 1), (step, 1)])
        polynomial = polynomial_sum([(polynomial, 1), (polynomial_product([step, by]), -1)])
    return quotient, polynomial
