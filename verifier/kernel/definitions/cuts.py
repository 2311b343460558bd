"""A language's parameters, replaced by flags for the bounds that they meet.

A comparison bounds a *direction*, such as a + b, from below or above by a term in the points. If a
lower and an upper bound are both met, they are in order, as in Fourier–Motzkin elimination. The
solver is left to compare only points, which is far quicker when there are many languages. What
ties one direction to another, or to a remainder, is forgotten.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import gcd

from collections_lib.logic.formulas import (
    TRUE,
    Compare,
    Formula,
    all_of,
    any_of,
    eq,
    ge,
    gt,
    has_quantifiers,
    le,
    lt,
    map_atoms,
)
from collections_lib.logic.terms import Term, linear, variable

_FEW_REMAINDERS = 4

Bound = tuple[Term, int]  # the term, divided by the number and rounded down


def by_cuts(formula: Formula, parameters: frozenset[str], prefix: str) -> tuple[Formula, Formula]:
    """The formula in flags, and a lemma that is true if each flag has the truth of its comparison.

    The flags' names start with the prefix, as no other variable's may.
    """
    flags: dict[Formula, Formula] = {}
    lower, upper = (defaultdict[Term, dict[Bound, Formula]](dict) for _ in range(2))

    def cut(atom: Formula) -> Formula:
        if not isinstance(atom, Compare) or (found := _direction(atom, parameters)) is None:
            return atom
        if atom.relation == "==":
            return cut(ge(atom.term, 0)) & cut(le(atom.term, 0))
        if atom.relation == "!=":
            return cut(gt(atom.term, 0)) | cut(lt(atom.term, 0))
        (along, factor), flag = found, ge(variable(f"{prefix}{len(flags)}"), 1)
        rest, flag = atom.term - along * factor, flags.setdefault(atom, flag)
        if factor > 0:
            lower[along][factor - 1 - rest, factor] = flag
        else:
            upper[along][rest, -factor] = flag
        return flag

    if has_quantifiers(formula):
        return formula, TRUE
    flagged = map_atoms(formula, cut)
    pairs = (pair for each in lower for pair in product(lower[each].items(), upper[each].items()))
    return flagged, all_of(any_of([~f, ~g, _at_most(low, high)]) for (low, f), (high, g) in pairs)


def _direction(atom: Compare, parameters: frozenset[str]) -> tuple[Term, int] | None:
    """The parameters' part of the term, as a direction and its factor, unless it is not linear."""
    own = [(name, factor) for name, factor in atom.term.parts if name in parameters]
    if not own or any(map(atom.term.hides, parameters)):
        return None
    common = gcd(*[factor for _, factor in own]) * (1 if own[0][1] > 0 else -1)
    return linear((name, factor // common) for name, factor in own), common


@lru_cache(maxsize=1 << 14)
def _at_most(low: Bound, high: Bound) -> Formula:
    """p // m ≤ q // n, which says n·(p // m) ≤ q. Cases for p % m avoid the division."""
    (p, m), (q, n) = low, high
    if 1 in (m, n) or m > _FEW_REMAINDERS:
        return le(p // m, q // n)
    return any_of(eq(p % m, r) & le((p - r) * n, q * m) for r in range(m))
