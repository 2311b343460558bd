"""The only place that calls Z3."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import z3

from collections_lib.formulas import Formula
from verifier.kernel.smtlib import Script, symbol

_NO_TIMEOUT = 2**32 - 1
_VALUE = re.compile(r"\s(\(-\s+)?(\d+)\)")


class Inconclusive(Exception):
    """The solver gave up or ran out of time. This says nothing about the question."""


class Model(dict[str, int]):
    """Values of variables. One that the solver never saw may take any value, so it is 0."""

    def __missing__(self, name: str) -> int:
        return 0


class _Thread(threading.local):
    def __init__(self) -> None:
        self.idle: list[z3.Context] = []
        self.deadline = float("inf")


_thread = _Thread()


def restart() -> None:
    """Forget earlier queries, which would otherwise influence the models of later ones."""
    _thread.idle.clear()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Queries inside raise `Inconclusive` after this long. Z3 can be late; see `workers`."""
    outer = _thread.deadline
    _thread.deadline = min(outer, time.monotonic() + seconds)
    try:
        yield
    finally:
        _thread.deadline = outer


def time_left() -> float:
    return _thread.deadline - time.monotonic()


class Solver:
    """An incremental solver, for use in a `with` block.

    `effort` bounds each query in Z3's resource units, the same on every run; 0 is no bound.
    """

    def __init__(self, *formulas: Formula, effort: int = 0) -> None:
        self._context = _thread.idle.pop() if _thread.idle else z3.Context()
        self._script = Script()
        self._effort = effort
        self._queued = ["(push)"]
        self.add(*formulas)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind is None:
            if self._queued[:1] != ["(push)"]:
                self._run("(pop)")
            _thread.idle.append(self._context)

    def add(self, *formulas: Formula) -> None:
        self._queued += map(self._script.assertion, formulas)

    def is_satisfiable(self, *assumed: Formula) -> bool:
        return self._query(assumed, with_model=False) is not None

    def model(self, *assumed: Formula) -> Model | None:
        """A model of the assertions and the assumptions, or None if there is none."""
        return self._query(assumed, with_model=True)

    def _query(self, assumed: tuple[Formula, ...], *, with_model: bool) -> Model | None:
        left = time_left()
        if left <= 0:
            raise Inconclusive("out of time")
        commands, self._queued = self._queued, []
        # Declarations outlive the assumptions, which are withdrawn after the query.
        parts = [self._script.assertion(each).rpartition("(assert ") for each in assumed]
        commands += [declarations for declarations, _, _ in parts]
        if assumed:
            commands += ["(push)", *(keyword + rest for _, keyword, rest in parts)]
        commands.append(_limited("(check-sat)", left, self._effort))
        answer = self._run("".join(commands)).strip()
        result = (self._values() if with_model else Model()) if answer == "sat" else None
        reason = "" if answer in ("sat", "unsat") else self._run("(get-info :reason-unknown)")
        if assumed:
            self._run("(pop)")
        if "keyboard" in reason:
            raise KeyboardInterrupt
        if reason:
            raise Inconclusive("out of time" if time_left() <= 0 else "Z3 gave up")
        return result

    def _values(self) -> Model:
        names = self._script.variables
        text = self._run(f"(get-value ({' '.join(map(symbol, names))}))") if names else ""
        values = [-int(digits) if minus else int(digits) for minus, digits in _VALUE.findall(text)]
        return Model(zip(names, values, strict=True))

    def _run(self, commands: str) -> str:
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), commands))


def _limited(command: str, seconds: float, effort: int) -> str:
    # Z3 keeps these options for the whole process, so they are put back at once.
    if seconds * 1000 < _NO_TIMEOUT:
        limit = int(seconds * 1000) + 1
        command = f"(set-option :timeout {limit}){command}(set-option :timeout {_NO_TIMEOUT})"
    return f"(set-option :rlimit {effort}){command}(set-option :rlimit 0)" if effort else command


def solve(*formulas: Formula, effort: int = 0) -> Model | None:
    with Solver(*formulas, effort=effort) as solver:
        return solver.model()
