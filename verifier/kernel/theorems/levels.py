"""How the noisy closure dimension grows with the level of noise.

A *limit language* agrees with some language on each finite set. Adding these changes no closure.
A *minimal choice* is k ≥ 1 of them with a finite intersection, of D points, such that any k - 1
have an infinite one. Those points, with n more for each language that it alone misses, are a dead
sample at level n. If the dimension is finite at level 1, no dead sample is larger; so at each
level it is the largest D + kn, or 0. `docs/theory/methods.md` has the proof.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf

from collections_lib.properties import PROPERTIES
from verifier.kernel.proof import WHOLE, Fact
from verifier.kernel.theorems.clauses import Schema

_PLAIN = ("closure_dimension", "noisy_closure_dimension")


def dimension_at(level: int) -> str:
    return _PLAIN[level] if level < len(_PLAIN) else f"noisy_closure_dimension({level})"


def level_of(name: str) -> int | None:
    """None unless the property is a closure dimension."""
    if name in _PLAIN:
        return _PLAIN.index(name)
    known = PROPERTIES.get(name)
    return known.level if known and known.generic == "noisy_closure_dimension(n)" else None


def _bounds(facts: Sequence[Fact], relation: str) -> Iterator[tuple[int, int]]:
    for fact in facts:
        level, fits = level_of(fact.property), fact.relation in ("=", relation)
        if level is not None and fits and fact.view == WHOLE and type(fact.value) is int:
            yield level, fact.value


def at_most(level: int, facts: Sequence[Fact]) -> float:
    """The dimension grows with n, and (D + kn)/n does not."""
    found = (v * max(level, m) // m for m, v in _bounds(facts, "<=") if m)
    return min(found, default=inf)


def at_least(level: int, facts: Sequence[Fact]) -> int:
    """The largest of some linear functions is convex, and each of these has a slope k ≥ 1."""
    lower = [(m, v) for m, v in _bounds(facts, ">=") if m <= level and v > 0]
    found = [v + level - m for m, v in lower]
    for (m, v), (before, less) in product(lower, _bounds(facts, "<=")):
        if before < m:
            found.append(v - (level - m) * ((less - v) // (m - before)))
    return max(found, default=0)


def _same_level(fact: Fact, premises: Sequence[Fact]) -> bool:
    level = level_of(fact.property)
    alike = (each for each in premises if level is not None and level_of(each.property) == level)
    return any(p.entails(Fact(p.property, fact.value, relation=fact.relation)) for p in alike)


def _other_levels(fact: Fact, premises: Sequence[Fact]) -> bool:
    level, size = level_of(fact.property), fact.value
    if level is None or type(size) is not int:
        return False
    return (fact.relation == "<=" or at_least(level, premises) >= size) and (
        fact.relation == ">=" or at_most(level, premises) <= size
    )


SAME_LEVEL = Schema(
    "the same level of noise",
    "the closure dimension is level 0, and the plain noisy one is level 1",
    settings=("discrete",),
    follows=_same_level,
)
OTHER_LEVELS = Schema(
    "the noisy dimension is convex in the level",
    "if finite, it is the largest of some D + kn with D ≥ 0 and k ≥ 1, or else 0",
    settings=("discrete",),
    follows=_other_levels,
)
SCHEMAS = [SAME_LEVEL, OTHER_LEVELS]
