"""Searches that may fail without ending the search that they are part of."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from math import inf

from verifier.kernel.budget import Inconclusive, effort_limit, spend


@contextmanager
def tentatively(*failures: type[Exception], effort: float = inf) -> Iterator[None]:
    """Leave the block if a solver gives up, the effort is used up, or one of the failures occurs.

    Raises `Inconclusive` if a limit of the caller's is passed, however the block ends: what it
    found may have been cut short, and must not be remembered or taken for all that there is.

    A block with an effort must not yield, or the limit would bind whoever takes the item.
    """
    with suppress(Inconclusive, *failures), effort_limit(effort) if effort < inf else nullcontext():
        yield
    spend(0)
