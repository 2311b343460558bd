"""Doing costly work ever less often, so that a run takes time in proportion to its length."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import isqrt

from verifier.kernel.budget import effort_left, effort_limit

_PROMPT = 128
_EFFORT, _EFFORT_A_POINT = 6_000_000, 10_000
_UNLIMITED = 10**15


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


class Allowance:
    """The solvers' effort, of which each point of the sample earns some more.

    A question is put off until twice the cost of the last one is saved up, and is about at most
    twice as many points. So the answers come to be about ever longer starts of the sample.
    """

    def __init__(self) -> None:
        self._spent = self._last = 0.0
        self._asked = 0

    def affords(self, count: int) -> bool:
        return self._spent + 2 * self._last <= _EFFORT + _EFFORT_A_POINT * count

    @contextmanager
    def asking(self, count: int) -> Iterator[int]:
        """Gives the number of points to ask about."""
        self._asked = min(count, 2 * self._asked + 1)
        with effort_limit(_UNLIMITED):
            before = effort_left()
            yield self._asked
            self._last = before - effort_left()
        self._spent += self._last
