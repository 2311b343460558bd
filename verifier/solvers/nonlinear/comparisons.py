"""Lemma instances that a model of the opaque formulas, with false products, is likely to break."""

from collections.abc import Callable, Iterator
from itertools import islice, permutations, product

from collections_lib.logic.formulas import Formula
from collections_lib.logic.terms import Term, constant
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.integers.products import opaque_term
from verifier.solvers.nonlinear.candidates import operations
from verifier.solvers.nonlinear.polynomials import as_term
from verifier.solvers.nonlinear.relevant_lemmas import (
    MAX_PAIRED,
    Pair,
    Use,
    monomials,
    powers,
    products,
)

Value = Callable[[Term], int]

_SMALL_FACTOR = 40
_SMALL_EXPONENT = 16
_SMALL_DEGREE = 4


def comparisons(written: Formula, everything: Formula, model: Model) -> Iterator[Use]:
    """`everything` has the lemmas so far as well as the `written` formulas."""

    def value(term: Term) -> int:
        return opaque_term(term).value(model)

    split = [
        (as_term({factors[:cut]: 1}), as_term({factors[cut:]: 1}))
        for factors in monomials(everything)
        for cut in (1, -1)
    ]
    factored = products(written)
    wrong = {(a, b): None for a, b in (*factored, *split) if value(a * b) != value(a) * value(b)}
    for pair in wrong:
        yield from islice(_tangents(*pair, value), 2)
    for first, second in permutations(factored[: 2 * MAX_PAIRED], 2):
        if first in wrong or second in wrong:
            yield from _two_products(first, second)
    yield from _two_bases(written)
    yield from _two_powers(written, everything, value)


def _tangents(a: Term, b: Term, value: Value) -> Iterator[Use]:
    """(a - i)(b - j) has the wrong sign. Small i and j go first, as they serve many models."""

    def offsets(term: Term) -> dict[int, None]:
        own = [value(term)] if abs(value(term)) < _SMALL_FACTOR else []
        return dict.fromkeys([0, 1, -1, *[2] * (value(term) >= 2), *own])

    for i, j in sorted(product(offsets(a), offsets(b)), key=lambda pair: max(map(abs, pair))):
        true, supposed = (value(a) - i) * (value(b) - j), value((a - i) * (b - j))
        if true >= 0 > supposed or true <= 0 < supposed:
            yield "signs", (a - i, b - j)


def _two_products(first: Pair, second: Pair) -> Iterator[Use]:
    for (a, b), (c, d) in product((first, first[::-1]), (second, second[::-1])):
        if b == d:
            yield from (("signs", (a - c - i, b - j)) for i in (0, 1) for j in (0, 1))
    (a, b), (c, d) = first, second
    yield from (("product_order", (a, b, c, d)), ("product_order", (a, b, d, c)))
    # No square lies between two consecutive ones.
    if not (a - b).parts and not (c - d).parts:
        for x, y in ((c, d), (d, c), (-c, -d)):
            yield from (("product_order", (a + 1, b + 1, x, y)), ("product_order", (x, y, a, b)))


def _two_bases(written: Formula) -> Iterator[Use]:
    raised = [op for op in dict.fromkeys(operations(written)) if op.operator == "^"]
    for first, second in permutations(raised[:MAX_PAIRED], 2):
        if first.right == second.right:
            for step in (0,) if first.right.parts else (0, 1):
                yield "base_order", (first.left + step, second.left, first.right)


def _two_powers(written: Formula, everything: Formula, value: Value) -> Iterator[Use]:
    for (a, e), (b, f) in permutations(powers(everything)[: 2 * MAX_PAIRED], 2):
        if value(a) == value(b) and value(e) == value(f):
            yield "power_value", (a, e, b, f)
    for (a, e), (b, f) in permutations(powers(written)[:MAX_PAIRED], 2):
        if value(a) == value(b) and value(e) < value(f):
            yield "power_order", (a, e, f)
    for b, e in powers(written):
        if 0 <= value(e) <= (_SMALL_DEGREE if b.parts else _SMALL_EXPONENT):
            yield "power_value", (b, e, b, constant(value(e)))
