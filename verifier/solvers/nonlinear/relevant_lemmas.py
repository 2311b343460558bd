"""Which instances of the kernel's lemmas bear on some formulas."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from collections_lib.logic.formulas import (
    Compare,
    Formula,
    Predicate,
    Quantified,
    eq,
    subformulas,
    terms_of,
)
from collections_lib.logic.terms import ZERO, Operation, Term, constant, linear, variables
from verifier.kernel.theories.integers.lemmas import is_prime
from verifier.kernel.theories.integers.products import MAX_EXPANDED_POWER, Monomial, multiplied_out
from verifier.solvers.nonlinear.candidates import operations
from verifier.solvers.nonlinear.polynomials import as_term, divide, monomial_quotient
from verifier.solvers.nonlinear.solutions import largest_constant

Use = tuple[str, tuple[Term, ...]]  # a lemma's name, and its arguments
Pair = tuple[Term, Term]

MAX_PAIRED = 10


def powers(formula: Formula) -> list[Pair]:
    """The bases and exponents of the powers that are not multiplied out."""
    found = ((op.left, op.right) for op in operations(formula) if op.operator == "^")
    return list(dict.fromkeys((b, e) for b, e in found if e.parts or e.const > MAX_EXPANDED_POWER))


def tested(formula: Formula) -> list[Term]:
    """The arguments of `prime`."""
    found = (p for p in subformulas(formula) if isinstance(p, Predicate) and p.kind == "prime")
    return list(dict.fromkeys(part.arguments[0] for part in found))


def divisions(formula: Formula) -> list[Pair]:
    found = (op for op in operations(formula) if op.operator in ("%", "//") and op.right.parts)
    return list(dict.fromkeys((op.left, op.right) for op in found))


def divided_by_all(formula: Formula) -> list[Term]:
    """The terms that are divided by a variable of one of the formula's quantifiers."""
    inner = (part for part in subformulas(formula) if isinstance(part, Quantified))
    pairs = ((n, d, part) for part in inner for n, d in divisions(part.body))
    return [n for n, d, part in pairs if n.free <= formula.free and d in variables(part.names)]


def products(formula: Formula) -> list[Pair]:
    """As they are written."""
    found = []
    for op in operations(formula):
        if op.operator == "*":
            found.append((op.left, op.right))
        elif op.operator == "^" and not op.right.parts and op.right.const >= 2:
            found.append((op.left, op.left ** (op.right - 1)))
    for term in terms_of(formula):
        # a*i + a*j is also the product of a and i + j.
        own = [(op, c) for op, c in term.parts if isinstance(op, Operation) and op.operator == "*"]
        cofactors: dict[Term, list[Term]] = defaultdict(list)
        for op, c in own:
            for side, other in {op.left: op.right, op.right: op.left}.items():
                cofactors[side].append(other * c)
        found += [(side, sum(rest, ZERO)) for side, rest in cofactors.items() if len(rest) > 1]
    return list(dict.fromkeys([*found, *((d, n // d) for n, d in divisions(formula))]))


def equations(formula: Formula) -> Iterator[Term]:
    """What vanishes if the formula's equations hold, the definitions of their remainders too."""
    for part in subformulas(formula):
        if isinstance(part, Compare) and part.relation == "==":
            yield part.term
            for op in part.term.operations():
                if op.operator == "%":
                    yield op.left - op.right * (op.left // op.right) - op.left % op.right


def monomials(formula: Formula) -> list[Monomial]:
    """Those with several factors."""
    terms = [*terms_of(formula), *(op.left for op in operations(formula))]
    return list(dict.fromkeys(m for term in terms for m in multiplied_out(term) if len(m) > 1))


def definitions(formula: Formula, zeros: Sequence[Term]) -> Iterator[Use]:
    """What says most about the formula's powers, primes and divisions."""
    for b, e in powers(formula):
        yield "power_size", (b, e)
    for p in tested(formula):
        if not p.parts and is_prime(p.const) is not None:
            yield "primality", (p,)
        yield "prime_factor", (p, constant(2))
        yield from (("prime_powers", (b, e, p, constant(1))) for b, e in powers(formula))
    for (a, e), (b, f) in permutations(powers(formula)[:MAX_PAIRED], 2):
        if a != b and tested(formula):
            yield "prime_powers", (a, e, b, f)
    yield from quotients(divisions(formula), zeros)


def quotients(divided: Sequence[Pair], zeros: Sequence[Term]) -> Iterator[Use]:
    defined = {(n, d): n - d * (n // d) - n % d for n, d in divided}
    for n, d in divided:
        yield "division", (n, d)
        others = [zero for zero in zeros if (n, d) not in divisions(eq(zero, 0))]
        others += [zero for pair, zero in defined.items() if pair != (n, d)]
        division = divide(n, d, others)
        yield from (("signs", pair) for pair in division.products)
        for step in (-1, 0, 1):
            yield "signs", (d, n // d - division.quotient + step)


def identities(formula: Formula, zeros: Sequence[Term]) -> Iterator[Use]:
    """What relates the formula's powers and primes to one another."""
    paired, two = powers(formula)[:MAX_PAIRED], constant(2)
    for b, e in paired:
        yield "power_step", (b, e)
        yield "power_size", (b, e - 1)
        yield "primality", (two,)
        yield from (("prime_divisor", (two, b, f)) for f in (e, e - 1))
        for atom, factor in e.parts if len(e.parts) + bool(e.const) > 1 else ():
            yield "power_sum", (b, part := linear([(atom, factor)]), e - part)
        if not b.parts and b.const >= 2:
            top = constant(logarithm(largest_constant(formula), b.const))
            yield from (("power_order", (b, top, e)), ("power_order", (b, e, top)))
            yield "power_value", (b, e, b, top)
    for (a, e), (b, f) in permutations(paired, 2):
        if a != b and b.parts and any(a**e in (b + z, b - z) for z in zeros):
            yield from (("power_product", (a, e, f)), ("power_value", (b, f, a**e, f)))
        if not a.parts and not b.parts and 2 <= a.const < b.const:
            yield "power_product", (a, constant(logarithm(b.const, a.const)), f)
    factors = list(dict.fromkeys(side for pair in products(formula) for side in pair))
    for p, d in product(tested(formula), factors[:MAX_PAIRED]):
        yield "prime_factor", (p, d)
        yield from quotients([(p, d)], zeros)


def multiples_of_equations(formula: Formula, zeros: Sequence[Term]) -> Iterator[Use]:
    """An equation times whatever turns one of its monomials into one of the formula's."""
    known = monomials(formula)
    for zero in zeros:
        for part, monomial in product(multiplied_out(zero), known):
            if part and (factor := monomial_quotient(monomial, part)):
                yield "signs", (zero, as_term({factor: 1}))


def logarithm(number: int, base: int) -> int:
    """Rounded down, and at least 1."""
    exponent = 1
    while base ** (exponent + 1) <= number:
        exponent += 1
    return exponent
