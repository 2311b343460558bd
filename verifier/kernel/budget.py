"""Limits on the time and the work that the solvers may spend, for the current thread."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Inconclusive(Exception):
    """A solver gave up or ran out of time. This says nothing about the question."""


class NotAutomatic(Inconclusive):
    """No automaton that reads the values in step was found for the formula."""


class _Limits(threading.local):
    deadline = math.inf
    spent = 0.0
    allowed = math.inf


_limits = _Limits()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Queries inside raise `Inconclusive` after this long. Z3 can be late; see `workers`."""
    outer = _limits.deadline
    _limits.deadline = min(outer, time.monotonic() + seconds)
    try:
        yield
    finally:
        _limits.deadline = outer


@contextmanager
def effort_limit(units: float) -> Iterator[None]:
    """Like `time_limit`, but the same on every run. Two million units take about a second."""
    outer = _limits.allowed
    _limits.allowed = min(outer, _limits.spent + units)
    try:
        yield
    finally:
        _limits.allowed = outer


def time_left() -> float:
    return _limits.deadline - time.monotonic()


def effort_left() -> float:
    return _limits.allowed - _limits.spent


def is_spent() -> bool:
    return time_left() <= 0 or effort_left() < 0


def why_spent() -> str:
    return "out of time" if time_left() <= 0 else "the search used up its allowance"


def spend(units: int) -> None:
    """Raises `Inconclusive` if a limit is passed."""
    _limits.spent += units
    if is_spent():
        raise Inconclusive(why_spent())
