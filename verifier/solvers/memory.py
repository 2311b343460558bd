"""Caches of what the solvers found, which last for one check only.

Z3's models and the effort that is left depend on earlier queries, so a result that was kept
longer would make an answer depend on what the process had been asked before.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from verifier.kernel.smt import solver
from verifier.kernel.theories.words import compiler

Function = TypeVar("Function", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def remembered(function: Function) -> Function:
    cached = lru_cache(maxsize=1 << 14)(function)
    _clearers.append(cached.cache_clear)
    return cast(Function, cached)


def start_afresh() -> None:
    solver.restart()
    compiler.cache_clear()
    for clear in _clearers:
        clear()
