"""Dividing one term by another, given equations between their variables.

From a = b + d*m and x = a + d*n it follows that x - b is d times m + n. A solver does not find
such a quotient, but it can check one. Nothing here is trusted.
"""

from collections.abc import Iterable, Iterator
from math import prod

from msgspec import Struct

from collections_lib.logic.terms import ONE, ZERO, Atom, Term, linear
from verifier.kernel.theories.integers.products import (
    Monomial,
    Polynomial,
    multiplied_out,
    polynomial_product,
    polynomial_sum,
)

Products = tuple[tuple[Term, Term], ...]

_MAX_MONOMIALS = 200


class Division(Struct, frozen=True):
    """It follows linearly, once each of the `products` is known to vanish with its first factor."""

    quotient: Term
    remainder: Term
    products: Products


class _Rewritten(Struct, frozen=True):
    """A polynomial, and the multiples of equations that have been subtracted from it."""

    polynomial: Polynomial
    products: Products = ()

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
    rewritings, spare = _rewritings(term, ordered, kept)
    for target in rewritings:
        quotient, remainder = _long_division(target.polynomial, by, lead)
        found.append(Division(as_term(quotient), as_term(remainder), target.products))
        if not remainder:
            return found[-1]
    # What is left may be a multiple of something that the divisor is known to divide.
    for known, factor, products in _multiples(spare, by, lead):
        times, left = _long_division(remainder, known, *known)
        if not left:
            step = (divisor * factor - as_term(known), as_term(times))
            whole = found[-1].quotient + factor * as_term(times)
            return Division(whole, ZERO, (*found[-1].products, *products, step))
    return min(reversed(found), key=lambda each: _complexity(multiplied_out(each.remainder)))


def combinations_of(
    term: Term, one: Term, other: Term, zeros: Iterable[Term]
) -> Iterator[tuple[Division, Division]]:
    """Divisions by `one`, with the products of both, and of its remainder exactly by `other`."""
    by = [multiplied_out(one), multiplied_out(other)]
    kept = {atom for each in by for monomial in each for atom in monomial}
    ordered = sorted(zeros, key=lambda zero: zero.free.isdisjoint(one.free | other.free))
    for target in _rewritings(term, ordered, kept)[0]:
        first, rest = _long_division(target.polynomial, by[0], max(by[0], key=_order))
        second, left = _long_division(rest, by[1], max(by[1], key=_order))
        if not left:
            yield (
                Division(as_term(first), as_term(rest), target.products),
                Division(as_term(second), ZERO, ()),
            )
            return


def _multiples(
    equations: Iterable[_Rewritten], by: Polynomial, lead: Monomial
) -> Iterator[tuple[Polynomial, Term, Products]]:
    """Monomials, with the least coefficients, that the equations make the divisor times a term."""
    least: dict[Monomial, tuple[int, Term, Products]] = {}
    for equation in equations:
        quotient, remainder = _long_division(equation.polynomial, by, lead)
        if len(remainder) == 1:
            ((monomial, coefficient),) = remainder.items()
            a, first, products = least.get(monomial, (0, ZERO, ()))
            b, second = -coefficient, as_term(quotient)
            while b:  # Euclid's algorithm
                a, b, first, second = b, a % b, second, first - second * (a // b)
            least[monomial] = a, first, (*products, *equation.products)
    return (({monomial: a}, factor, products) for monomial, (a, factor, products) in least.items())


def vanishing(term: Term, zeros: Iterable[Term]) -> Products | None:
    """The products, as in a `Division`, by which the term vanishes if all of `zeros` do."""
    ordered = sorted(zeros, key=lambda zero: -len(zero.free & term.free))
    (*_, last), _ = _rewritings(term, ordered, set())
    return None if last.polynomial else last.products


def _rewritings(
    term: Term, zeros: Iterable[Term], kept: set[Atom]
) -> tuple[list[_Rewritten], list[_Rewritten]]:
    """The term, with one more atom eliminated each time, and the equations that did not serve."""
    target, *pending = (_Rewritten(multiplied_out(each)) for each in (term, *zeros))
    spare: list[_Rewritten] = []
    found = [target]
    while pending and 0 < len(target.polynomial) <= _MAX_MONOMIALS:
        equation, *pending = pending
        if (atom := _isolated(equation.polynomial, kept)) is None:
            spare.append(equation)
        else:
            target, *pending = (each.without(atom, equation) for each in (target, *pending))
            found.append(target)
    return found, spare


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
