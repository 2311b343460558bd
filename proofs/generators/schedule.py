"""Doing costly work ever less often, so that a run takes time in proportion to its length."""

from math import isqrt

_PROMPT = 128


def horizon(rounds: int) -> int:
    """A count that grows without bound, and whose square is linear in the rounds."""
    return min(rounds, isqrt(_PROMPT * rounds))


class Checkpoints:
    """Due at each count up to 16, and then whenever the count has grown by an eighth."""

    def __init__(self) -> None:
        self._next = 1

    def is_due(self, count: int) -> bool:
        if due := count >= self._next:
            self._next = count + max(1, count // 8)
        return due
