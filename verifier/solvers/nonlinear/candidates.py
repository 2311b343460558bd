"""Terms that may satisfy a formula: where to instantiate a quantifier, or what to guess."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import TypeVar

from collections_lib.logic.formulas import (
    FALSE,
    Compare,
    Formula,
    Or,
    Quantified,
    all_of,
    conjuncts,
    eq,
    rename,
    solve_for,
    subformulas,
    terms_of,
)
from collections_lib.logic.terms import (
    ONE,
    ZERO,
    Atom,
    Operation,
    Term,
    fresh,
    linear,
    variable,
    variables,
)
from verifier.solvers.nonlinear.polynomials import Division, cofactor, combinations_of, divide

Item = TypeVar("Item")

_MAX_CASES = 12
_MAX_DEPTH = 4


class Shape:
    """`point`, as `unknowns` range over the solutions of `condition`."""

    def __init__(self, point: Sequence[Term], unknowns: Sequence[str], condition: Formula) -> None:
        used = condition.free.union(*[term.free for term in point])
        self.point, self.condition = tuple(point), condition
        self.unknowns = tuple(name for name in unknowns if name in used)

    def at(self, values: Sequence[Term]) -> tuple[Term, ...]:
        named = dict(zip(self.unknowns, values, strict=True))
        return tuple(term.substitute(named) for term in self.point)

    def given(self, name: str, value: Term) -> "Shape":
        point = [term.substitute({name: value}) for term in self.point]
        return Shape(point, self.unknowns, self.condition.substitute({name: value}))


def shapes(names: Sequence[str], formula: Formula) -> list[Shape]:
    """The solutions, case by case, written with their generators: `a + d*n` for a progression."""
    return list(islice(_shapes(Shape(variables(names), names, formula)), _MAX_CASES))


def _shapes(shape: Shape) -> Iterator[Shape]:
    if shape.condition == FALSE:
        return
    items = conjuncts(shape.condition)
    taken = shape.condition.free.union(*[term.free for term in shape.point])
    for name in shape.unknowns:
        for item in items:
            solved = solve_for(name, [item])
            if solved and isinstance(item, Compare) and abs(item.term.coefficient(name)) == 1:
                yield from _shapes(shape.given(name, solved[1]))
                return
    for index, item in enumerate(items):
        if item.free.isdisjoint(shape.unknowns):
            continue
        rest = all_of(items[:index] + items[index + 1 :])
        if isinstance(item, Quantified) and item.kind == "exists":
            new = fresh(["u"] * len(item.names), taken)
            cases = [rename(item.body, item.names, new)]
        elif (remainder := _remainder(item, shape.unknowns)) is not None:
            new = fresh(["u"], taken)
            operation, value = remainder
            cases = [eq(operation.left, operation.right * variable(new[0]) + value)]
        elif isinstance(item, Or) and any(map(is_equation, subformulas(item))):
            new, cases = (), list(item.items)
        else:
            continue
        for case in cases:
            yield from _shapes(Shape(shape.point, shape.unknowns + new, rest & case))
        return
    yield shape


def is_equation(formula: Formula) -> bool:
    return isinstance(formula, Compare) and formula.relation == "=="


def _remainder(item: Formula, unknowns: Sequence[str]) -> tuple[Operation, Term] | None:
    """The operation and r, if the item says `t % d == r` and can be solved for an unknown in t."""
    if not isinstance(item, Compare) or item.relation != "==":
        return None
    for atom, factor in item.term.parts:
        if isinstance(atom, Operation) and atom.operator == "%" and abs(factor) == 1:
            value = linear([(atom, 1)]) - item.term * factor
            others = value.free | atom.right.free
            if any(abs(atom.left.coefficient(n)) == 1 and n not in others for n in unknowns):
                return atom, value
    return None


def _equations(shape: Shape) -> list[Term]:
    items = conjuncts(shape.condition)
    return [item.term for item in items if isinstance(item, Compare) and item.relation == "=="]


def _cofactors(shape: Shape) -> Iterator[tuple[str, tuple[Term, Term]]]:
    for zero, name in product(_equations(shape), shape.unknowns):
        split = cofactor(zero, name)
        if split and (split[0].free | split[1].free).isdisjoint(shape.unknowns):
            yield name, split


def exact_quotients(shape: Shape, zeros: Sequence[Term]) -> Iterator[tuple[Shape, Division]]:
    """The shape with an unknown solved for by a division that the equations make exact."""
    for name, (factor, rest) in _cofactors(shape):
        if (division := divide(-rest, factor, zeros)).remainder == ZERO:
            yield shape.given(name, division.quotient), division
    # With two generators, what the first factor leaves over may be a multiple of the second.
    for zero, (name, other) in product(_equations(shape), combinations(shape.unknowns, 2)):
        one = cofactor(zero, name)
        two = one and cofactor(one[1], other)
        if one and two and (one[0].free | two[0].free | two[1].free).isdisjoint(shape.unknowns):
            for first, second in combinations_of(-two[1], one[0], two[0], zeros):
                yield shape.given(name, first.quotient).given(other, second.quotient), first


def floor_quotients(shape: Shape) -> Iterator[Shape]:
    """The shape with an unknown solved for by dividing, which is right if anything is."""
    for name, (factor, rest) in _cofactors(shape):
        yield from (shape.given(name, -rest // factor), shape.given(name, rest // -factor))


def exact_exponents(shape: Shape, zeros: Sequence[Term]) -> Iterator[Shape]:
    """The shape with an unknown in an exponent solved for, where the equations give the power."""
    for power, value in chain.from_iterable(map(_isolations, _equations(shape))):
        if (
            isinstance(power, Operation)
            and power.operator == "^"
            and value.free.isdisjoint(shape.unknowns)
        ):
            for exponent in _logarithms(value, power.left, zeros, _MAX_DEPTH):
                solved = Shape(shape.point, shape.unknowns, eq(power.right, exponent))
                yield from (each for each, _ in exact_quotients(solved, ()))


def _isolations(zero: Term) -> Iterator[tuple[Atom, Term]]:
    for atom, factor in zero.parts:
        if abs(factor) == 1:
            yield atom, linear([(atom, 1)]) - zero * factor


def _logarithms(term: Term, base: Term, zeros: Sequence[Term], depth: int) -> Iterator[Term]:
    if term == base:
        yield ONE
    elif depth and len(term.parts) == 1 and term == linear([(atom := term.parts[0][0], 1)]):
        if isinstance(atom, str):
            for value in (v for zero in zeros for each, v in _isolations(zero) if each == atom):
                yield from _logarithms(value, base, zeros, depth - 1)
            return
        for left in _logarithms(atom.left, base, zeros, depth - 1):
            if atom.operator == "^":
                yield left * atom.right
            elif atom.operator == "*":
                yield from (left + e for e in _logarithms(atom.right, base, zeros, depth - 1))


def known_operands(
    names: Sequence[str], formula: Formula, known: Sequence[Operation]
) -> Iterator[tuple[Term, ...]]:
    """Values of the variables that give one of the formula's operations a known one's operands."""
    unknowns, found = variables(names), dict[tuple[Term, ...], None]()
    for own, other in product(dict.fromkeys(operations(formula)), known):
        values = {own.left: other.left, own.right: other.right}
        fixed = (a == b for a, b in values.items() if not a.parts)
        alike = {own.operator, other.operator} in ({"^"}, {"%"}, {"//"}, {"%", "//"})
        if alike and values.keys() >= {*unknowns} and all(fixed):
            found[tuple(values[each] for each in unknowns)] = None
    return iter(found)


def edges(shape: Shape) -> Iterator[Term]:
    """Where a comparison bounds an unknown, or the value after one that it excludes."""
    comparisons = [part for part in subformulas(shape.condition) if isinstance(part, Compare)]
    for part, name in product(comparisons, shape.unknowns):
        factor = part.term.coefficient(name)
        if abs(factor) == 1 or (factor and part.relation == ">="):
            rest = part.term - variable(name) * factor
            edge = (factor - 1 - rest) // factor if factor > 0 else rest // -factor
            # A comparison under an inner quantifier may speak of that quantifier's variables.
            if edge.free <= shape.condition.free.difference(shape.unknowns):
                yield edge + 1 if part.relation == "!=" else edge


def operands(formula: Formula) -> Iterator[Term]:
    for operation in operations(formula):
        yield from (operation.right, operation.left)


def operations(formula: Formula) -> Iterator[Operation]:
    return chain.from_iterable(term.operations() for term in terms_of(formula))


def variations(terms: Sequence[Term]) -> list[Term]:
    """Simple functions of the terms. The multiples avoid squares, powers and primes."""
    return [
        *terms,
        *(new for t in terms for new in (t + 1, -t, t - 1, 1 - t)),
        *(new for t in terms for new in (t + 2, t * 2 + 3, t * 4 + 6)),
    ]


def simplest_first(pool: Sequence[Item], length: int) -> Iterable[tuple[Item, ...]]:
    """The tuples over the pool, those from its start first."""
    if not length:
        yield ()
    for last in range(len(pool) if length else 0):
        for first in range(length):
            ranges = (
                [pool[:last]] * first + [[pool[last]]] + [pool[: last + 1]] * (length - first - 1)
            )
            yield from product(*ranges)
