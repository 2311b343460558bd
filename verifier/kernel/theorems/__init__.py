"""The table of theorems, a file for each topic: Horn clauses, and schemas with side conditions."""

from collections.abc import Iterable
from functools import cache

from collections_lib.properties import DEFINED, Setting
from verifier.kernel.theorems import (
    breadth,
    classical,
    closures,
    levels,
    lists,
    metric,
    noise,
    shattering,
    subcollections,
    transfers,
    width,
)
from verifier.kernel.theorems.clauses import BOUNDS_MEET, Schema, Theorem
from verifier.kernel.theorems.recoding import RECODED


def _by_statement(*parts: Iterable[Theorem]) -> dict[str, Theorem]:
    return {str(each): each for part in parts for each in part}


# In the order in which they are tried. A property with a level is listed at level 1.
CLAUSES: dict[Setting, dict[str, Theorem]] = {
    "discrete": _by_statement(
        *(part.CLAUSES for part in (breadth, closures, lists, width, noise, classical)),
        noise.clauses_at(1),
    ),
    "metric": _by_statement(metric.CLAUSES),
}
SCHEMAS: dict[str, Schema] = {
    each.name: each
    for part in (closures, noise, levels, subcollections, lists, transfers, shattering)
    for each in (BOUNDS_MEET, RECODED, *part.SCHEMAS)
}


@cache
def clauses_for(name: str, setting: Setting) -> dict[str, Theorem]:
    """Those that conclude something about this property."""
    level = DEFINED[name].level if name in DEFINED and setting == "discrete" else None
    every = CLAUSES[setting].values() if level is None else noise.clauses_at(level)
    return _by_statement(each for each in every if each.conclusion.name == name)
