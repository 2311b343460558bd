"""Integer solutions of linear inequalities, or a refutation by cutting planes.

Variables are eliminated as in Fourier and Motzkin's method, with rounding. Where the projection
has a solution that does not extend, an inequality is tight or it is not. A change of variables
that keeps the lattice changes no sum and no rounding, so the proof need not mention it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul, neg
from typing import NamedTuple

from msgspec import Struct

from collections_lib.logic.terms import ZERO, Term, linear
from telltale.render.lean.arithmetic.proofs import (
    Absurd,
    Bound,
    Fork,
    Known,
    Label,
    Needs,
    Proof,
    Rounded,
    Sum,
)
from verifier.kernel.budget import spend

_ROW_EFFORT = 12
_SMALL_CORE = 3


class Inequality(Struct, frozen=True, eq=False):
    """The term is not negative."""

    term: Term
    reason: Bound
    needs: Needs


class _Combination(Struct, frozen=True, eq=False):
    multiples: tuple[tuple[int, _Origin], ...]
    divisor: int = 1
    is_rounded: bool = False


_Origin = Inequality | _Combination


class _Row(NamedTuple):
    factors: tuple[int, ...]
    const: int
    origin: _Origin

    def plus(self, k: int, other: _Row, m: int) -> _Row:
        """`k` times this row and `m` times the other."""
        factors = tuple([k * a + m * b for a, b in zip(self.factors, other.factors, strict=True)])
        origin = _Combination(((k, self.origin), (m, other.origin)))
        return _Row(factors, k * self.const + m * other.const, origin)

    def rest(self, column: int, values: list[int]) -> int:
        """Its value without that column."""
        total: int = sum(map(mul, self.factors, values))
        return total + self.const - self.factors[column] * values[column]


_Rows = dict[tuple[int, ...], _Row]


def solve(given: Sequence[Inequality], near: Mapping[str, int]) -> dict[str, int] | Proof:
    """A solution, which keeps the values in `near` where it can, or a refutation.

    That uses as few of the inequalities as it can, so that fewer of the cases above it matter.
    """
    found = _attempt(given, near)
    for spare in () if isinstance(found, dict) else reversed(given):
        assert not isinstance(found, dict)
        core = [each for each in given if each.needs <= found.needs]
        if len(core) > _SMALL_CORE and spare in core:
            rest = [each for each in core if each is not spare]
            if not isinstance(shorter := _attempt(rest, near), dict):
                given, found = rest, shorter
    return found


def _attempt(given: Sequence[Inequality], near: Mapping[str, int]) -> dict[str, int] | Proof:
    names = sorted(frozenset[str]().union(*[each.term.free for each in given]))
    rows = []
    for each in given:
        factors = dict(each.term.parts)
        rows.append(_Row(tuple([factors.get(name, 0) for name in names]), each.term.const, each))
    found = _solve(rows, [near[name] for name in names])
    return dict(zip(names, found, strict=True)) if isinstance(found, list) else found


def _solve(given: Sequence[_Row], near: list[int]) -> list[int] | Proof:
    spend(_ROW_EFFORT * len(given))
    rows: _Rows = {}
    for row in given:
        divisor = gcd(*row.factors)
        if divisor == 0:
            if row.const < 0:
                return _absurd(row)
            continue
        if divisor > 1:
            origin = _Combination(((1, row.origin),), divisor, row.const % divisor != 0)
            row = _Row(tuple([a // divisor for a in row.factors]), row.const // divisor, origin)
        if row.factors not in rows or row.const < rows[row.factors].const:
            rows[row.factors] = row
    if not rows:
        return list(near)
    opposites = ((row, rows.get(tuple(map(neg, row.factors)))) for row in rows.values())
    strips = [(row.const + other.const, row, other) for row, other in opposites if other]
    strips.sort(key=lambda strip: strip[0])
    if strips and strips[0][0] <= 0:
        width, row, other = strips[0]
        return _absurd(row.plus(1, other, 1)) if width else _by_equation(rows, row, other, near)
    return _by_projection(rows, [row for _, row, _ in strips], near)


def _by_equation(rows: _Rows, row: _Row, opposite: _Row, near: list[int]) -> list[int] | Proof:
    _, column = min((abs(a), i) for i, a in enumerate(row.factors) if a)
    pivot = row.factors[column]
    if abs(pivot) == 1:
        rest = [
            each.plus(1, opposite if k * pivot > 0 else row, abs(k)) if k else each
            for each in rows.values()
            for k in [each.factors[column]]
        ]
        if isinstance(found := _solve(rest, near), list):
            found[column] = -row.rest(column, found) * pivot
        return found
    # A step of Euclid's algorithm, on the columns.
    shift = [
        0 if i == column else (2 * a + pivot) // (2 * pivot) for i, a in enumerate(row.factors)
    ]
    rest = [
        each._replace(factors=tuple([a - s * old[column] for a, s in zip(old, shift, strict=True)]))
        for old, each in rows.items()
    ]
    moved = list(near)
    moved[column] += sum(map(mul, shift, near))
    if isinstance(found := _solve(rest, moved), list):
        found[column] -= sum(map(mul, shift, found))
    return found


def _by_projection(rows: _Rows, strips: list[_Row], near: list[int]) -> list[int] | Proof:
    columns = enumerate(zip(*rows, strict=True))
    _, column = min((_cost(factors), i) for i, factors in columns if any(factors))
    lows = [row for row in rows.values() if row.factors[column] > 0]
    highs = [row for row in rows.values() if row.factors[column] < 0]
    rest = [row for row in rows.values() if not row.factors[column]]
    spend(_ROW_EFFORT * len(lows) * len(highs))
    rest += [a.plus(-b.factors[column], b, a.factors[column]) for a in lows for b in highs]
    found = _solve(rest, near)
    if not isinstance(found, list):
        return found
    least = [-(row.rest(column, found) // row.factors[column]) for row in lows]
    most = [row.rest(column, found) // -row.factors[column] for row in highs]
    found[column] = min([max([near[column], *least]), *most])
    if not least or found[column] >= max(least):
        return found
    tightest = lows[least.index(max(least))], highs[most.index(min(most))]
    flattest = min(tightest, key=lambda row: abs(row.factors[column]))
    return _by_cases(rows, next((row for row in strips if row.factors[column]), flattest), found)


def _cost(factors: Sequence[int]) -> tuple[bool, int, int]:
    lows, highs = [a for a in factors if a > 0], [-a for a in factors if a < 0]
    roughness = min(max(lows, default=1), max(highs, default=1))
    return roughness > 1, len(lows) * len(highs) - len(lows) - len(highs), roughness


def _by_cases(rows: _Rows, row: _Row, near: list[int]) -> list[int] | Proof:
    """The row is 0, or at least 1."""
    term, label = _inequality(row.origin).term, object()
    needs = term.free | {label}
    tight = _Row(tuple(map(neg, row.factors)), -row.const, Inequality(-term, Known(label), needs))
    loose = _Row(row.factors, row.const - 1, Inequality(term - 1, Known(label), needs))
    proofs = []
    for case in (tight, loose):
        found = _solve([*rows.values(), case], near)
        if isinstance(found, list) or label not in found.needs:
            return found
        proofs.append(found)
    sides = tuple(((label,), proof) for proof in reversed(proofs))
    return Fork((proofs[0].needs | proofs[1].needs) - {label}, term - 1, sides)


def _absurd(row: _Row) -> Proof:
    found = _inequality(row.origin)
    return Absurd(found.needs, found.reason)


def _inequality(origin: _Origin) -> Inequality:
    """Sums of sums are written as one, with each given inequality once."""
    if isinstance(origin, Inequality):
        return origin
    shares = defaultdict[_Origin, Fraction](Fraction)
    stack = [(Fraction(k), each) for k, each in origin.multiples]
    while stack:
        share, top = stack.pop()
        if isinstance(top, Inequality) or top.is_rounded:
            shares[top] += share
        else:
            stack += [(share * k / top.divisor, each) for k, each in top.multiples]
    spend(_ROW_EFFORT * 10 * len(shares))
    scale = lcm(*[share.denominator for share in shares.values()])
    parts = [(int(share * scale), _inequality(each)) for each, share in shares.items()]
    total = sum((each.term * k for k, each in parts), ZERO)
    needs = frozenset[Label]().union(*[each.needs for _, each in parts])
    reason: Bound = Sum(tuple((k, each.reason) for k, each in parts))
    if total.parts and (divisor := scale * origin.divisor) > 1:
        total = linear([(name, k // divisor) for name, k in total.parts], total.const // divisor)
        reason = Rounded(divisor, total, reason)
    return Inequality(total, reason, needs)
