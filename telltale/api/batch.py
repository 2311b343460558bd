"""Checking many files, where one bad file does not stop the others."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from collections_lib.properties import PROPERTIES, plain_name, property_named
from telltale.api import exit_codes
from telltale.api.checking import check
from telltale.api.errors import error_json
from telltale.api.loading import Target, load, properties_of
from telltale.api.paths import resolve
from telltale.api.progress import status_line
from telltale.api.results import Result

_QUIET_SECONDS = 0.5


class Options(Struct, frozen=True):
    only: str | None
    timeout: float
    scales: str | None = None
    all: bool = False


class Job(Struct, frozen=True):
    path: Path
    constants: Mapping[str, int]
    collection: Collection | None = None  # if it is not to be read from the path

    def __str__(self) -> str:
        values = ", ".join(f"{name} = {value}" for name, value in self.constants.items())
        return f"{self.path} [{values}]" if values else str(self.path)

    def loaded(self) -> Collection:
        return load(self.collection or self.path, self.constants)


class Checked(Struct, frozen=True):
    """A job, with its result or with what went wrong."""

    job: Job
    result: Result | None = None
    error: Exception | None = None

    @property
    def exit_code(self) -> int:
        if self.result is not None:
            return self.result.exit_code
        return exit_codes.BAD_INPUT if isinstance(self.error, InputError) else exit_codes.FAULT

    def to_json(self) -> dict[str, Any]:
        constants = {"constants": dict(self.job.constants)} if self.job.constants else {}
        if self.result is not None:
            return self.result.to_json() | constants
        assert self.error is not None
        failure = {"properties": {}, "error": error_json(self.error)}
        return {"file": str(self.job.path), **constants, **failure}


def plan(targets: Iterable[Target], settings: Sequence[Mapping[str, int]]) -> list[Job]:
    sources: list[tuple[Path, Collection | None]] = []
    for target in targets:
        if isinstance(target, Collection):
            sources.append((Path(target.file), target))
            continue
        try:
            sources += [(path, None) for path in resolve(target)]
        except InputError:
            sources.append((Path(target), None))  # its job reports the error, in its turn
    return [Job(path, constants, given) for path, given in sources for constants in settings]


def check_all(jobs: Sequence[Job], options: Options, at_a_time: int) -> Iterator[Checked]:
    """In the jobs' order. A job that keeps the terminal waiting shows its progress there."""
    _refuse_unknown_names(jobs, options)
    doing: dict[int, str] = {}
    threads = ThreadPoolExecutor(at_a_time)
    try:
        futures = [
            threads.submit(_run, job, options, partial(doing.__setitem__, index))
            for index, job in enumerate(jobs)
        ]
        for index, future in enumerate(futures):
            if wait([future], _QUIET_SECONDS).not_done:
                with status_line() as show:
                    while wait([future], 0.1).not_done:
                        show(f"[{index + 1}/{len(jobs)}] {jobs[index]}: {doing.get(index, '')}")
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _names(options: Options) -> list[str]:
    return [] if options.only is None else list(map(plain_name, options.only.split(",")))


def _refuse_unknown_names(jobs: Sequence[Job], options: Options) -> None:
    """A name that is not built in must be some file's own."""
    if PROPERTIES.keys() >= set(_names(options)):
        return
    try:
        own = [p for job in jobs for p in properties_of(job.loaded()).values()]
    except InputError:
        return  # that file may be the one, and its job reports the error
    for name in _names(options):
        property_named(name, own=own)


def _run(job: Job, options: Options, progress: Callable[[str], None]) -> Checked:
    try:
        collection = job.loaded()
        if options.scales is not None:
            collection = collection.rescaled(Fragments.of(collection).scales(options.scales))
        known = properties_of(collection)
        only = None if options.only is None else [n for n in _names(options) if n in known]
        return Checked(job, check(collection, only, options.timeout, progress, all=options.all))
    except Exception as error:
        return Checked(job, error=error)
