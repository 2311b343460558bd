"""Sentences that bound the truth index, by sets whose densities can be computed.

Let M ⊆ L. If but for finitely many points L lies in a set B and M has a set A, the upper density
of M in L is at least that of A over that of B. With both inclusions reversed it is at most that.
"""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from collections_lib.logic.formulas import Formula, any_of, exists, ge, lt, within
from collections_lib.logic.regions import Region, unknown_set
from collections_lib.logic.sentences import every, some
from collections_lib.logic.terms import variables
from verifier.kernel.definitions.closures import between
from verifier.kernel.definitions.witnesses import require_scope
from verifier.kernel.proof import Fact, require
from verifier.kernel.theories.integers.densities import density

_L, _M, _T = (unknown_set(name, 1) for name in "LMT")


class Share(Struct, frozen=True):
    """A set that stands for a target, and one for a language inside it.

    Without a `part`, the gaps between the language's far points grow with the sample.
    """

    whole: Region
    part: Region | None = None

    @property
    def ratio(self) -> Fraction:
        sets = [self.whole] if self.part is None else [self.whole, self.part]
        require(all((each.arity, each.sort) == (1, "integer") for each in sets), "not on the line")
        require_scope((), *sets)
        whole, *part = map(density, sets)
        require(whole > 0, "the target has no positive density")
        return sum(part, Fraction()) / whole


def truth_bound(fact: Fact, shares: Sequence[Share]) -> Formula:
    """It implies the bound, if every language is infinite."""
    value = fact.value
    require(fact.relation != "=" and not isinstance(value, bool), "the sentence gives a bound")
    require(isinstance(value, int) or "/" in value, "the index is a fraction")
    require(0 <= Fraction(value) <= 1, "the index is from 0 to 1")
    if fact.relation == ">=":
        require(all(each.ratio >= Fraction(value) for each in shares), "a share is smaller")
        dense = (_almost(_L, s.whole) & _almost(s.part, _M) for s in shares if s.part is not None)
        return _with_sample(_almost(_L, _M) | any_of(dense))
    require(len(shares) == 1 and shares[0].ratio <= Fraction(value), "the share is larger")
    whole, part = shares[0].whole, shares[0].part
    if part is None:
        return _ever_thinner(whole)
    return ~_with_sample(~(_almost(whole, _L) & _almost(_M, part)))


def _almost(inner: Region, outer: Region) -> Formula:
    return ~(inner - outer).infinite()


def _with_sample(good: Formula) -> Formula:
    """Each L has a finite T such that every M between the two is good."""
    rivals = every("language", "M", between(_T, _M, _L).implies(good))
    return every("language", "L", some("sample", "T", rivals, _L))


def _ever_thinner(whole: Region) -> Formula:
    """Beyond some radius r the points of M are at least t apart, so its density is at most 2/t."""
    t, r, x, y = variables("trxy")
    close = _M.contains([x]) & _M.contains([y]) & lt(x, y) & lt(y, x + t)
    apart = some("integer", "r", ~exists("xy", close & ~within([x], r)))
    decoy = some("language", "M", between(_L & _L.ball(t), _M, _L) & apart)
    return some(
        "language", "L", _almost(whole, _L) & every("integer", "t", ge(t, 0).implies(decoy))
    )
