"""Running a call under a hard limit on time and memory.

Z3's own time limit is cooperative and isl has none, so the call runs in a process that can be
killed. Idle processes are kept, since starting one costs more than most questions.
"""

import os
import resource
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import Any

from loky import BrokenProcessPool, ProcessPoolExecutor

from collections_lib.limits import MAX_WORKER_BYTES


class Stopped(Exception):
    """The call did not finish; the message says why."""


class Worker:
    """One process. It starts loading at once, and is replaced whenever it has to be killed."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, env={"OPENBLAS_NUM_THREADS": "1"})
        self._ready = self._pool.submit(_prepare, os.getpid())

    def call(self, function: str | Callable[..., Any], *arguments: Any, seconds: float) -> Any:
        """Raises `Stopped`, or whatever the function raises. Start-up is not timed.

        A function named as `module:name` is imported only in the worker.
        """
        try:
            self._ready.result()
            return self._pool.submit(_guarded, function, arguments, seconds).result(seconds)
        except (TimeoutError, BrokenProcessPool, MemoryError) as error:
            self.kill()
            if _closing.is_set():
                raise KeyboardInterrupt from None
            self._start()
            raise Stopped(_why(error, seconds)) from None

    def kill(self) -> None:
        for process in list((self._pool._processes or {}).values()):
            with suppress(ProcessLookupError):
                os.kill(process.pid, signal.SIGKILL)
        self._pool.shutdown(wait=True)


_idle: list[Worker] = []
_busy: list[Worker] = []
_closing = threading.Event()


def warm_up(count: int = 1) -> None:
    """Start workers now, so that they load while this process does something else."""
    _idle.extend(Worker() for _ in range(count - len(_idle)))


@contextmanager
def worker() -> Iterator[Worker]:
    try:
        borrowed = _idle.pop()
    except IndexError:
        borrowed = Worker()
    _busy.append(borrowed)
    try:
        yield borrowed
    except KeyboardInterrupt:
        borrowed.kill()
        raise
    except Exception:
        _idle.append(borrowed)
        raise
    else:
        _idle.append(borrowed)
    finally:
        _busy.remove(borrowed)


def shut_down() -> None:
    """Kill every worker, for good. Calls in other threads end with `KeyboardInterrupt`."""
    _closing.set()
    for each in [*_idle, *_busy]:
        each.kill()


def _why(error: Exception, seconds: float) -> str:
    if isinstance(error, TimeoutError):
        return f"out of time after {seconds:g} s"
    return "out of memory" if isinstance(error, MemoryError) else "the worker process was killed"


def _prepare(parent: int) -> None:
    os.setpgid(0, 0)  # Ctrl-C goes to the parent, which decides
    _, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if hard == resource.RLIM_INFINITY or hard > MAX_WORKER_BYTES:
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_WORKER_BYTES, hard))
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    import verifier.questions  # noqa: F401


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _guarded(function: str | Callable[..., Any], arguments: tuple[Any, ...], seconds: float) -> Any:
    # isl can hold the interpreter lock indefinitely; the alarm ends an orphan even then.
    signal.alarm(int(seconds) + 3)
    try:
        return (resolve_name(function) if isinstance(function, str) else function)(*arguments)
    finally:
        signal.alarm(0)
