"""Cutting the points into cells on which the families' formulas are linear, by trying examples.

A *test* is a formula in x alone. A cell is what a pattern gives at one prime, or at all large ones,
or else the other points that pass the same tests.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, product

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    all_of,
    any_of,
    eq,
    exists,
    ge,
    le,
    rename,
    truth,
)
from collections_lib.logic.terms import Term, constant, variable
from verifier.finders.recoding.uses import POINT, NoCoding, Pattern, X, Y
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.integers.lemmas import prime
from verifier.solvers.nonlinear.solutions import largest_constant, seems_true

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)
_ALIKE = 4  # so many of the last ones must behave alike
_KEYS = 9
_NEAR = 20
_MAX_CONSTANT = 200
_MAX_CELLS = 12


class CodedCell(Struct, frozen=True):
    """A term's values at the keys that meet the condition; x may be ranked, as in `CodePiece`."""

    value: Term
    place: Term  # its first coordinate in the stand-in
    condition: Formula
    ranked: Formula | None
    passes: Mapping[Formula, Formula]  # each test, as a linear formula in the keys
    pattern: Pattern | None = None


def _passes(test: Formula, x: int) -> bool:
    return seems_true(test, Model(x=x))


class Primes:
    """The first few primes may be special. A prime's code is its rank among all primes."""

    def __init__(self, tests: Sequence[Formula], behaviour: Callable[[int], object]) -> None:
        kinds = [([_passes(test, p) for test in tests], behaviour(p)) for p in _PRIMES]
        count = max((i + 1 for i, kind in enumerate(kinds) if kind != kinds[-1]), default=0)
        if count > len(_PRIMES) - _ALIKE:
            raise NoCoding
        large = prime(X) & (ge(X, _PRIMES[count]) if count else TRUE)
        self.cells = [
            CodedCell(X, X + count, TRUE, large, {}),
            *(
                CodedCell(constant(p), constant(i), TRUE, None, {})
                for i, p in enumerate(_PRIMES[:count])
            ),
        ]

    def test(self, test: Formula, code: Term) -> Formula:
        usual = _passes(test, _PRIMES[-1])
        unusual = any_of(eq(code, i) for i, p in enumerate(_PRIMES) if _passes(test, p) != usual)
        return ~unusual if usual else unusual

    def code(self, base: Term) -> Term:
        if not base.parts and base.const not in _PRIMES:
            raise NoCoding
        return base if base.parts else constant(_PRIMES.index(base.const))


def behaviour(patterns: Iterable[Pattern], tests: Sequence[Formula], p: int) -> object:
    terms = [pattern.term.substitute({"x": constant(p)}) for pattern in patterns if pattern.prime]
    return [_fitted(test, term, "y", 1) for term in terms for test in tests]


@lru_cache(maxsize=4096)
def _fitted(test: Formula, term: Term, key: str, first: int) -> Formula:
    """The shortest pattern, periodic after a while, of the keys at which the term passes."""
    keys, k = range(first, first + _KEYS), variable(key)
    seen = [_passes(test, term.value({key: each})) for each in keys]
    for period, start in product((1, 2, 3), range(_KEYS // 2 + 1)):
        if seen[start + period :] == seen[start : _KEYS - period]:
            cycle = (eq((k - keys[i]) % period, 0) for i in range(start, start + period) if seen[i])
            early = any_of(eq(k, keys[i]) for i in range(start) if seen[i])
            return early | (any_of(cycle) & (ge(k, keys[start]) if start else TRUE))
    raise NoCoding


def pattern_cells(
    patterns: Sequence[Pattern], tests: Sequence[Formula], primes: Primes
) -> list[CodedCell]:
    """A special prime's cell is left out if it meets an earlier cell; it may not be needed."""
    cells = [
        CodedCell(s.term, X, ge(X, 0), None, {t: _fitted(t, s.term, "x", 0) for t in tests}, s)
        for s in patterns
        if not s.prime
    ]
    for row, pattern in product(primes.cells, (each for each in patterns if each.prime)):
        example = pattern.term.substitute({"x": row.value}).substitute({"x": constant(_PRIMES[-1])})
        cell = replace(
            row,
            value=pattern.term.substitute({"x": row.value}),
            condition=ge(Y, 1) if pattern.is_plane else TRUE,
            passes={test: _fitted(test, example, "y", 1) for test in tests},
            pattern=pattern,
        )
        taken = {x for each in cells for x in _values(each, _MAX_CONSTANT)}
        if row.ranked is not None or taken.isdisjoint(_values(cell, _MAX_CONSTANT)):
            cells.append(cell)
    return cells


def _values(cell: CodedCell, reach: int) -> set[int]:
    """At least those up to the reach."""
    small = range(reach.bit_length() + 2)
    is_steep = any(op.operator == "^" and op.right.parts for op in cell.value.operations())
    xs = range(reach + 2) if cell.ranked is not None or not is_steep else small
    keys = (x for x in xs if cell.ranked is None or _passes(cell.ranked, x))
    ys = small[1:] if "y" in cell.value.free else [1]
    return {cell.value.value({"x": x, "y": y}) for x in keys for y in ys}


def other_cells(
    taken: Sequence[CodedCell], tests: Sequence[Formula], domain: Domain
) -> list[CodedCell]:
    """One that has only small points is taken to be finite, and keeps them as they are."""
    largest = max(map(largest_constant, tests), default=0)
    if largest > _MAX_CONSTANT:
        raise NoCoding
    near = largest + _NEAR
    reach = 4 * near + _MAX_CONSTANT
    known = {x for cell in taken for x in _values(cell, reach)}
    groups: dict[tuple[bool, ...], list[int]] = defaultdict(list)
    for x in range(-reach if domain.least is None else domain.least, reach):
        if x not in known:
            groups[x < 0, *(_passes(test, x) for test in tests)].append(x)
    if len(groups) > _MAX_CELLS:
        raise NoCoding
    outside = all_of(~_has(cell) for cell in taken)
    cells = []
    for (negative, *passed), points in groups.items():
        value, sizes = -X if negative else X, sorted(map(abs, points))
        passes = dict(zip(tests, map(truth, passed), strict=True))
        if sizes[-1] <= near:
            cells.append(CodedCell(value, X, _listing(sizes), None, passes))
            continue
        alike = all_of(test if yes else ~test for test, yes in zip(tests, passed, strict=True))
        among = (alike & outside).substitute({"x": value}) & ge(X, int(negative))
        cells.append(CodedCell(value, X, TRUE, among, passes))
    return cells


def _listing(numbers: Sequence[int]) -> Formula:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return any_of(ge(X, r[0]) & le(X, r[-1]) if len(r) > 1 else eq(X, r[0]) for r in runs)


def _has(cell: CodedCell) -> Formula:
    keys = cell.condition & (TRUE if cell.ranked is None else cell.ranked)
    return rename(exists("xy", keys & eq(variable(POINT), cell.value)), [POINT], ["x"])
