"""A set without parameters, evaluated exactly at many points at once."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from collections_lib.domains import Domain, Point, order_key, to_coordinates
from collections_lib.logic.formulas import And, Compare, Junction, Quantified, is_linear
from collections_lib.logic.regions import Region, ball
from collections_lib.logic.terms import Atom, Operation, Term, apply, constant
from verifier.kernel.budget import Inconclusive
from verifier.languages.language import Language
from verifier.solvers.covers import as_mask
from verifier.solvers.linear.elimination import eliminate

_WORD = 2**62


class _Values(Struct, frozen=True):
    """Machine integers while `bound`, on their absolute values, fits; else Python's own."""

    array: NDArray[Any]
    bound: int

    def fitting(self, bound: int) -> NDArray[Any]:
        wide = max(bound, self.bound) >= _WORD
        return self.array.astype(object if wide else np.int64, copy=False)


class Evaluator:
    def __init__(self, points: Sequence[Point], domain: Domain) -> None:
        self._points, self._domain = points, domain
        self._all = (1 << len(points)) - 1
        self._asked: dict[Region, int] = {}
        self.queries = 0  # points that needed a search of their own
        tuples = [] if domain.base == "strings" else map(to_coordinates, points)
        self._axes = [_measured(np.array(axis)) for axis in zip(*tuples, strict=True)]

    def mask(self, points: Region) -> int:
        """Bit j says whether the set has the j-th point. Raises `Inconclusive` if in doubt."""
        formula = points.formula
        if self._domain.base == "strings":
            return self._searched(points)
        if isinstance(formula, Junction):
            conjunction = isinstance(formula, And)
            mask, settled = (self._all, 0) if conjunction else (0, self._all)
            for item in formula.items:
                part = self.mask(points.where(item))
                if (mask := mask & part if conjunction else mask | part) == settled:
                    break
            return mask
        if isinstance(formula, Compare):
            return as_mask(self._compare(formula, dict(zip(points.names, self._axes, strict=True))))
        if isinstance(formula, Quantified) and is_linear(formula):
            return self.mask(points.where(eliminate(formula)))
        return self._searched(points)

    def _searched(self, points: Region) -> int:
        if points not in self._asked:
            self.queries += len(self._points) if self._axes else 0
            found = self._members(points)
            self._asked[points] = as_mask(np.array([x in found for x in self._points]))
        return self._asked[points]

    def _members(self, points: Region) -> set[Point] | Language:
        if self._axes and isinstance(points.formula, Quantified):
            # Squares and powers are sparse: listing them beats asking about every point.
            last = order_key(self._points[-1])
            near = Language(points & ball(points.arity, constant(last[0])), self._domain)
            with suppress(Inconclusive):
                return set(takewhile(lambda x: order_key(x) <= last, near))
        return Language(points, self._domain)

    def _compare(self, formula: Compare, axes: Mapping[str, _Values]) -> NDArray[np.bool_]:
        left = self._term(formula.term - formula.term.const, axes)
        # All constants beyond the bound compare alike, so a huge one costs nothing.
        right = max(-left.bound - 1, min(-formula.term.const, left.bound + 1))
        compare = {">=": np.greater_equal, "==": np.equal, "!=": np.not_equal}[formula.relation]
        return np.asarray(compare(left.fitting(0), _number(right).array), np.bool_)

    def _term(self, term: Term, axes: Mapping[str, _Values]) -> _Values:
        parts = [(self._atom(atom, axes), factor) for atom, factor in term.parts]
        bound = abs(term.const) + sum(max(part.bound, 1) * abs(f) for part, f in parts)
        total = _number(term.const).fitting(bound)
        for part, factor in parts:
            total = total + part.fitting(bound) * factor
        return _Values(total, bound)

    def _atom(self, atom: Atom, axes: Mapping[str, _Values]) -> _Values:
        if isinstance(atom, str):
            return axes[atom]
        return _operation(atom, self._term(atom.left, axes), self._term(atom.right, axes))


def _operation(atom: Operation, left: _Values, right: _Values) -> _Values:
    if atom.operator == "*":
        bound = max(left.bound, 1) * max(right.bound, 1)
        return _Values(left.fitting(bound) * right.fitting(bound), bound)
    if atom.operator != "^" and not atom.right.parts:
        a, b = left.fitting(right.bound), right.fitting(left.bound)
        return _Values(a // b, left.bound) if atom.operator == "//" else _Values(a % b, right.bound)
    each = np.frompyfunc(lambda a, b: apply(atom.operator, constant(a), constant(b)).const, 2, 1)
    return _measured(np.asarray(each(left.fitting(_WORD), right.fitting(_WORD))))


def _number(value: int) -> _Values:
    return _Values(np.array([value], object if abs(value) >= _WORD else np.int64), abs(value))


def _measured(array: NDArray[Any]) -> _Values:
    return _Values(array, int(np.abs(array).max()))
