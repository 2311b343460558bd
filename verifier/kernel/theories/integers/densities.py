"""The exact density of a set on the line, without a solver.

Far out on either side, a linear set is periodic, so its density is its share of one period.
A long period is not walked through, but split by remainders or into stretches.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import gcd, prod

from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Compare,
    Formula,
    Junction,
    Predicate,
    Quantified,
    conjuncts,
    disjuncts,
    eq,
    ge,
    is_linear,
    is_plainly_linear,
    map_atoms,
    subformulas,
    terms_of,
    truth,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Operation, Term, apply, constant, variable
from verifier.kernel.budget import Inconclusive, effort_limit, spend
from verifier.kernel.theories.integers.periods import growth, period

_X = variable("x")
_SHORT = 64  # so many points are tried one by one
_STEP, _EFFORT = 400, 8_000_000


def density(points: Region) -> Fraction:
    """The limit of the number of points within radius r, over r: 1 for N, and 2 for Z.

    The set has no parameters. Raises `Inconclusive` unless it is made of linear comparisons and
    of sets that are seen to be sparse.
    """
    thick = Region(("x",), _without_sparse(points.contains([_X])))
    ends = [at_end(thick, sign) for sign in (1, -1)]
    if not all(map(is_plainly_linear, ends)):
        raise Inconclusive("cannot tell the density of this set with products, powers or primes")
    try:
        with effort_limit(_EFFORT):
            return sum(map(_share, ends), Fraction())
    except Inconclusive:
        spend(0)  # raises if it was the caller's limit
        raise Inconclusive("cannot count a set in which such long periods interlock") from None


def at_end(points: Region, sign: int) -> Formula:
    """The formula for all large points of this sign, where each sloped comparison has settled."""

    def settled(part: Formula) -> Formula:
        if isinstance(part, Junction):
            return part.join(map(settled, part.items))
        if not (isinstance(part, Compare) and is_linear(part)):
            return part
        if slope := growth(part.term, points.names[0])[1] * sign:
            return truth(slope > 0 if part.relation == ">=" else part.relation == "!=")
        return part

    return settled(points.formula)


def _without_sparse(part: Formula) -> Formula:
    """The same but for a set of density 0: x is seldom tied to a prime, or to a sparse value."""
    match part:
        case Junction():
            return part.join(map(_without_sparse, part.items))
        case Predicate(kind="prime") if _is_sloped(part.arguments[0]):
            return truth(not part.truth)
        case Quantified(kind="forall"):
            return ~_without_sparse(~part)
        case Quantified(kind="exists") if "x" in part.free:
            if all(any(map(_is_rare, conjuncts(each))) for each in disjuncts(part.body)):
                return FALSE
    return part


def _is_sloped(term: Term) -> bool:
    return term.free == {"x"} and term.is_linear and growth(term, "x")[1] != 0


def _is_rare(atom: Formula) -> bool:
    """Whether it equates a multiple of x with a term that has few values."""
    if not isinstance(atom, Compare) or atom.relation != "==" or atom.term.hides("x"):
        return False
    factor = atom.term.coefficient("x")
    return factor != 0 and _is_sparse(atom.term - _X * factor)


def _is_sparse(term: Term) -> bool:
    """Whether it has O(√r) values within radius r, as a polynomial of degree 2 or more does."""
    if len(term.parts) == 1 and isinstance(only := term.parts[0][0], Operation):
        if _is_exponential(only):
            return True
        if only.operator == "//" and not only.right.parts:
            return _is_sparse(only.left)
    is_polynomial = all(
        each.operator == "*" or (each.operator == "^" and not each.right.parts)
        for each in term.operations()
    )
    if not is_polynomial or len(term.free) != 1:
        return False
    values = [term.value(dict.fromkeys(term.free, n)) for n in range(5)]
    return len({b - a for a, b in pairwise(values)}) > 1


def _is_exponential(atom: str | Operation) -> bool:
    """A product of powers of constants."""
    if isinstance(atom, str) or atom.operator != "*":
        return isinstance(atom, Operation) and atom.operator == "^" and not atom.left.parts
    sides = (atom.left, atom.right)
    return all(not s.const and len(s.parts) == 1 and _is_exponential(s.parts[0][0]) for s in sides)


def _share(formula: Formula) -> Fraction:
    """Of the integers, for a periodic formula."""
    spend(_STEP)
    length = period([formula], "x")
    if length > _SHORT and isinstance(formula, Junction):
        if not isinstance(formula, And):
            return 1 - _share(~formula)
        if len(groups := _coprime_groups(formula)) > 1:  # the Chinese remainder theorem
            return prod(map(_share, groups), start=Fraction(1))
    if length <= _SHORT or (found := max(_congruences(formula), default=None)) is None:
        return Fraction(_count(formula, 0, length), length)
    modulus, remainder = found
    # The formula says something else than this one only on the one residue class.
    others = _assuming(formula, eq(_X % modulus, remainder), value=False)
    on_class = {"x": _X * modulus + remainder}
    gained = _share(formula.substitute(on_class)) - _share(others.substitute(on_class))
    return _share(others) + gained / modulus


def _coprime_groups(formula: And) -> list[Formula]:
    groups: list[Formula] = []
    for item in formula.items:
        own = period([item], "x")
        tied = [each for each in groups if gcd(own, period([each], "x")) > 1]
        groups = [*(each for each in groups if each not in tied), formula.join([item, *tied])]
    return groups


def _congruences(formula: Formula) -> Iterator[tuple[int, int]]:
    for atom in subformulas(formula):
        for each in atom.term.operations() if isinstance(atom, Compare) else ():
            assert isinstance(atom, Compare)
            modulus, remainder = each.right.const, -atom.term.const
            if eq(_X % modulus, remainder) in (atom, ~atom):
                yield modulus, remainder


def _assuming(formula: Formula, atom: Formula, *, value: bool) -> Formula:
    known = {atom: truth(value), ~atom: truth(not value)}
    return map_atoms(formula, lambda each: known.get(each, each))


def _count(formula: Formula, low: int, high: int) -> int:
    """The x with low ≤ x < high that satisfy it. Each step takes out a comparison or a division."""
    spend(_STEP)
    if formula in (TRUE, FALSE):
        return (high - low) * (formula == TRUE)
    if high - low <= _SHORT:
        return sum(holds(formula, {"x": x}) for x in range(low, high))
    for atom in subformulas(formula):
        if isinstance(atom, Compare) and not atom.term.hides("x"):
            root = -atom.term.const // atom.term.coefficient("x")
            cuts = sorted({low, high, *(x for x in (root, root + 1) if low < x < high)})
            return sum(
                _count(_assuming(formula, atom, value=holds(atom, {"x": start})), start, end)
                for start, end in pairwise(cuts)
            )
    inner = [op for term in terms_of(formula) for op in term.operations() if not op.left.hides("x")]
    division = min(inner, key=lambda each: min(_splits(each, high - low)))
    classes, stretches = _splits(division, high - low)
    if stretches < classes:
        return sum(_count(*each) for each in _stretches(formula, division, low, high))
    return sum(
        _count(formula.substitute({"x": _X * classes + x}), 0, -((x - high) // classes))
        for x in range(low, low + classes)
    )


def _splits(division: Operation, length: int) -> tuple[int, int]:
    """Into so many residue classes, or about so many stretches, on which it is affine."""
    factor, divisor = abs(division.left.coefficient("x")), division.right.const
    return divisor // gcd(factor, divisor), length * factor // divisor + 1


def _stretches(
    formula: Formula, division: Operation, low: int, high: int
) -> Iterator[tuple[Formula, int, int]]:
    """Those on which the quotient is constant, each with the formula as it is there."""
    factor, divisor = division.left.coefficient("x"), division.right.const
    while low < high:
        quotient, remainder = divmod(division.left.value({"x": low}), divisor)
        room = divisor - 1 - remainder if factor > 0 else remainder
        end = min(high, low + room // abs(factor) + 1)
        is_floor = division.operator == "//"
        value = constant(quotient) if is_floor else division.left - quotient * divisor
        yield _with_value(formula, division, value), low, end
        low = end


def _with_value(formula: Formula, operation: Operation, value: Term) -> Formula:
    def part(atom: str | Operation) -> Term:
        if isinstance(atom, str):
            return variable(atom)
        return value if atom == operation else apply(atom.operator, term(atom.left), atom.right)

    def term(old: Term) -> Term:
        return sum((part(atom) * factor for atom, factor in old.parts), constant(old.const))

    def comparison(atom: Formula) -> Formula:
        assert isinstance(atom, Compare)
        new = (ge if atom.relation == ">=" else eq)(term(atom.term), 0)
        return ~new if atom.relation == "!=" else new

    return map_atoms(formula, comparison)
