"""Linear sets on the line, without a solver.

Cut the line into windows of one period. Between two windows in which a comparison changes, all
windows are alike, and the first stands for the rest. The points of the windows that are kept are
the bits of one integer, and a formula is evaluated on all of them at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from math import lcm
from operator import and_, or_

from collections_lib.logic.formulas import (
    And,
    Compare,
    Formula,
    Junction,
    Quantified,
    any_of,
    conjuncts,
    has_quantifiers,
    subformulas,
    terms_of,
)
from collections_lib.logic.terms import Term, constant, variable
from verifier.kernel.budget import Inconclusive, spend
from verifier.kernel.theories.integers.periods import crossings, growth, period

SHORT_PERIOD = 1 << 10  # up to this, a scan is quicker than one query to a solver
_MAX_BITS = 1 << 24
_MAX_PERIOD = 1 << 20
_MAX_CASES = 1 << 12
_BITS_PER_UNIT = 1 << 14  # of the budget, in one operation


class Scan:
    """For formulas without quantifiers, whose other variables have the given values."""

    def __init__(self, formulas: Iterable[Formula], name: str, values: Mapping[str, int]) -> None:
        self._name, self._values = name, values
        terms = {term for each in formulas for term in terms_of(each)}
        self._period = lcm(*{growth(term, name)[0] for term in terms})
        if self._period > _MAX_PERIOD:
            raise Inconclusive("the period is too long to scan")
        self._crossings = {term: crossings(term, name, values) for term in terms}
        cuts = {0, *(cut for each in self._crossings.values() for pair in each for cut in pair)}
        changing = {cut // self._period for cut in cuts}
        self._windows = sorted({min(changing) - 1, *changing, *(k + 1 for k in changing)})
        self._places = {window: place for place, window in enumerate(self._windows)}
        self._width = self._period * len(self._windows)
        if self._width > _MAX_BITS:
            raise Inconclusive("there are too many points to scan")
        self._every: dict[int, int] = {1: (1 << self._width) - 1}
        self._residues: dict[Term, dict[int, list[int]]] = {}

    def bits(self, formula: Formula) -> int:
        """Of one of the formulas, or a part of one."""
        if isinstance(formula, Compare):
            return self._compared(formula)
        assert isinstance(formula, Junction)
        spend(len(formula.items) * self._width // _BITS_PER_UNIT)
        join, unit = (and_, self._every[1]) if isinstance(formula, And) else (or_, 0)
        return reduce(join, map(self.bits, formula.items), unit)

    def farthest(self, bits: int) -> int | None:
        """The point of the highest bit, or of the lowest if that is the better way out."""
        if not bits:
            return None
        places = (bits.bit_length() - 1, (bits & -bits).bit_length() - 1)
        high, low = (
            self._windows[p // self._period] * self._period + p % self._period for p in places
        )
        if bits & self._window(len(self._windows) - 1):
            return high
        return low if bits & self._window(0) else max(high, low, key=abs)

    def cells(self, sets: Sequence[int]) -> tuple[dict[int, int], list[int]]:
        """The sizes of the finite cells of the Venn diagram, and the infinite cells.

        A cell is named by a number with a bit for each of the sets that it lies in.
        """
        cells = {0: reduce(or_, sets, 0)}
        for index, each in enumerate(sets):
            spend(len(cells) * (1 + self._width // _BITS_PER_UNIT))
            for name, bits in list(cells.items()):
                if inside := bits & each:
                    cells[name | 1 << index], cells[name] = inside, bits ^ inside
            cells = {name: bits for name, bits in cells.items() if bits}
        far = self._window(0) | self._window(len(self._windows) - 1)
        repeats = defaultdict[int, int](int)
        for place, (window, following) in enumerate(pairwise(self._windows)):
            if following - window > 1:
                repeats[following - window - 1] |= self._window(place)
        sizes = {
            name: bits.bit_count() + sum(n * (bits & at).bit_count() for n, at in repeats.items())
            for name, bits in sorted(cells.items())
            if not bits & far
        }
        return sizes, sorted(cells.keys() - sizes)

    def _window(self, place: int) -> int:
        return (1 << self._period) - 1 << place * self._period

    def _class(self, step: int, remainder: int, start: int | None = None) -> int:
        """The points with this remainder, from a cut on."""
        if step not in self._every:
            self._every[step] = int("1".zfill(step) * (self._width // step), 2)
        bits = self._every[step] << remainder if remainder else self._every[step]
        if start is None:
            return bits
        place = self._places[start // self._period] * self._period + start % self._period
        return bits >> place << place

    def _compared(self, atom: Compare) -> int:
        term, is_bound = atom.term, atom.relation == ">="
        (step, slope), bits = growth(term, self._name), 0
        for r, (reached, passed) in enumerate(self._crossings[term]):
            start = reached if slope > 0 or not is_bound else None
            bits |= self._class(step, r, start)
            if slope < 0 or not is_bound:
                bits ^= self._class(step, r, passed)
        if not slope:
            table = self._by_value(term - term.const, step)
            values = [v for v in table if v >= -term.const] if is_bound else [-term.const]
            bits = reduce(or_, (self._class(step, r) for v in values for r in table.get(v, ())), 0)
        return bits ^ self._every[1] if atom.relation == "!=" else bits

    def _by_value(self, term: Term, step: int) -> dict[int, list[int]]:
        """The remainders at which a periodic term has each of its values."""
        if term not in self._residues:
            table = self._residues[term] = {}
            at = {name: self._values[name] for name in term.free if name != self._name}
            for r in range(step):
                at[self._name] = r
                table.setdefault(term.value(at), []).append(r)
        return self._residues[term]


@lru_cache(maxsize=64)
def by_least_values(formula: Formula) -> Formula:
    """An equivalent formula without quantifiers, if each is over a variable with a least value.

    Let the variable be at least c, and let no other comparison become false when it is lowered by
    a period. Then if some value satisfies the body, one in the first period from c does.
    """
    if not has_quantifiers(formula):
        return formula
    if isinstance(formula, Junction):
        return formula.join(map(by_least_values, formula.items))
    assert isinstance(formula, Quantified)
    if formula.kind == "forall":
        return ~by_least_values(~formula)
    if formula.kind == "exists" and len(formula.names) == 1:
        (name,), body = formula.names, by_least_values(formula.body)
        floors = {
            each: -each.term.const
            for each in conjuncts(body)
            if isinstance(each, Compare) and each.relation == ">="
            if each.term - each.term.const == variable(name)
        }
        others = (p for each in conjuncts(body) if each not in floors for p in subformulas(each))
        slopes = ((growth(p.term, name)[1], p.relation) for p in others if isinstance(p, Compare))
        may_fall = all(slope == 0 or (slope < 0 and how == ">=") for slope, how in slopes)
        if floors and may_fall and (step := period([body], name)) <= _MAX_CASES:
            spend(step * sum(1 for _ in subformulas(body)) * 10)
            values = range(max(floors.values()), max(floors.values()) + step)
            return any_of(body.substitute({name: constant(value)}) for value in values)
    raise Inconclusive("a quantifier is not over few values")
