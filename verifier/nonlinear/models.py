"""Small models of quantifier-free formulas, with true values of powers and primes."""

from contextlib import suppress
from itertools import product

from collections_lib.formulas import Formula, all_of, any_of, eq, within
from collections_lib.terms import constant, variables
from verifier.kernel.lemmas import is_prime, prime
from verifier.kernel.solver import Inconclusive, Model, solve
from verifier.nonlinear.relevant_lemmas import powers, tested
from verifier.nonlinear.solutions import largest_constant

_EFFORT = 60_000
_BASES = range(-3, 10)
_EXPONENT = 20
_PRIME = 60
_SMALL = 20


def small_model(formula: Formula) -> Model | None:
    """None says nothing about the formula."""
    tables = _tables(formula)
    if not tables.free:
        # Products of small factors are not small, so only the factors are bounded.
        factors = {name for op in _products(formula) for name in op}
        tables = within(variables(sorted(factors)), _SMALL + 2 * largest_constant(formula))
    with suppress(Inconclusive):
        return solve(formula, tables, effort=_EFFORT)
    return None


def _products(formula: Formula) -> list[frozenset[str]]:
    from verifier.nonlinear.candidates import operations

    return [
        op.right.free | (op.left.free if op.operator != "%" else frozenset())
        for op in operations(formula)
    ]


def _tables(formula: Formula) -> Formula:
    tables = []
    for b, e in powers(formula):
        bases = _BASES if b.parts else [b.const]
        exponents = range(-1, _EXPONENT // 2 if b.parts else _EXPONENT) if e.parts else [e.const]
        rows = product(bases, exponents)
        tables.append(any_of(eq(b, x) & eq(e, y) & eq(b**e, constant(x) ** y) for x, y in rows))
    for p in tested(formula):
        values = range(_PRIME + 1) if p.parts else [p.const]
        listed = any_of(eq(p, n) for n in values if is_prime(n))
        tables += [prime(p).implies(listed), listed.implies(prime(p))]
        tables += [within([p], _PRIME)] if p.parts else []
    return all_of(tables)
