"""With `--telltale`, pytest collects `.lim` files: a test for each `expect` line.

pytest imports this module on every run, so the rest of Telltale is imported only on use.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from collections_lib.collection import Collection, Expectation
    from telltale.results import Outcome


def pytest_addoption(parser: pytest.Parser) -> None:
    enable = "collect .lim files, with a test for each expect line"
    timeout = "seconds for each property of a .lim file (default: 30)"
    group = parser.getgroup("telltale")
    group.addoption("--telltale", action="store_true", help=enable)
    group.addoption("--telltale-timeout", metavar="SECONDS", help=timeout)
    parser.addini("telltale", enable, type="bool", default=False)
    parser.addini("telltale_timeout", timeout)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> LimFile | None:
    enabled = parent.config.getoption("telltale") or parent.config.getini("telltale")
    if enabled and file_path.suffix == ".lim" and not file_path.name.startswith("."):
        return LimFile.from_parent(parent, path=file_path, timeout=_timeout(parent.config))
    return None


def _timeout(config: pytest.Config) -> float:
    from telltale.checking import DEFAULT_TIMEOUT

    written = config.getoption("telltale_timeout") or config.getini("telltale_timeout")
    try:
        return float(written or DEFAULT_TIMEOUT)
    except ValueError:
        raise pytest.UsageError(f"telltale timeout: '{written}' is not a number") from None


class LimFile(pytest.File):
    collection: Collection

    def __init__(self, *, timeout: float, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.timeout = timeout

    def collect(self) -> Iterator[pytest.Item]:
        from collections_lib.errors import InputError
        from collections_lib.lim.reader import read_file

        try:
            self.collection = read_file(self.path)
        except InputError as error:
            # A collection error would stop the other files from running.
            yield Unreadable.from_parent(self, name="syntax", problem=str(error))
            return
        seen = Counter[str]()
        for expectation in self.collection.expectations:
            name = _name(expectation)
            seen[name] += 1
            name += f"-{seen[name]}" if seen[name] > 1 else ""
            yield Expect.from_parent(self, name=name, file=self, expectation=expectation)

    @cached_property
    def outcomes(self) -> dict[Expectation, Outcome] | str:
        """Those of the selected tests, which share their lemmas; or why there are none."""
        from msgspec.structs import replace

        from collections_lib.errors import InputError
        from telltale.checking import check

        items = [item for item in self.session.items if isinstance(item, Expect)]
        selected = tuple(item.expectation for item in items if item.file is self)
        collection = replace(self.collection, expectations=selected)
        try:
            result = check(collection, {each.property for each in selected}, self.timeout)
        except InputError as error:
            return str(error)
        return {outcome.expectation: outcome for outcome in result.outcomes}


def _name(expectation: Expectation) -> str:
    """Such as `generatable[Left,Right]`."""
    scope = [*expectation.on, *([str(expectation.at)] if expectation.at else [])]
    return expectation.property + (f"[{','.join(scope).replace(' ', '')}]" if scope else "")


class Expect(pytest.Item):
    def __init__(self, *, file: LimFile, expectation: Expectation, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.file, self.expectation = file, expectation

    def runtest(self) -> None:
        from telltale.ci import explanation

        outcomes = self.file.outcomes
        if isinstance(outcomes, str):
            pytest.fail(outcomes, pytrace=False)
        outcome = outcomes[self.expectation]
        if outcome.status != "proved":
            pytest.fail(f"{explanation(outcome)}\n{self.expectation.location}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.expectation.location.line - 1, f"{self.path.name}: {self.name}"


class Unreadable(pytest.Item):
    def __init__(self, *, problem: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.problem = problem

    def runtest(self) -> None:
        pytest.fail(self.problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
