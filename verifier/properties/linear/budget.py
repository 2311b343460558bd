"""How much work an attempt may take when there is something else to try, or `unknown` to say."""

from contextlib import AbstractContextManager

from verifier.kernel.solver import time_limit


def budget() -> AbstractContextManager[None]:
    return time_limit(4)
