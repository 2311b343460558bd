"""With `--telltale`, pytest collects `.lim` files: a test for each expectation, claim and witness.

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
    from collections_lib.collection import Collection
    from collections_lib.errors import Location
    from telltale.api.results import Outcome


def pytest_addoption(parser: pytest.Parser) -> None:
    enable = "collect .lim files, with a test for each expect line"
    timeout = "seconds for each property of a .lim file (default: 30)"
    group = parser.getgroup("telltale")
    group.addoption("--telltale", action="store_true", help=enable)
    group.addoption("--telltale-timeout", metavar="SECONDS", help=timeout)
    parser.addini("telltale", enable, type="bool", default=False)
    parser.addini("telltale_timeout", timeout)


def pytest_configure(config: pytest.Config) -> None:
    # An older pytest refuses the hook below, so only a run that asks for it is shown it.
    if config.getoption("telltale") or config.getini("telltale"):
        if int(pytest.__version__.partition(".")[0]) < 7:
            raise pytest.UsageError("Telltale's plugin needs pytest 7 or later")
        config.pluginmanager.register(_Collecting())


class _Collecting:
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> LimFile | None:
        from telltale.api.paths import is_library, is_lim

        if is_lim(file_path) and not file_path.name.startswith(".") and not is_library(file_path):
            return LimFile.from_parent(parent, path=file_path, timeout=_timeout(parent.config))
        return None


def _timeout(config: pytest.Config) -> float:
    from telltale.api.checking import DEFAULT_TIMEOUT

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
        for name, about, location in _statements(self.collection):
            seen[name] += 1
            name += f"-{seen[name]}" if seen[name] > 1 else ""
            yield Statement.from_parent(self, name=name, file=self, about=about, place=location)

    @cached_property
    def outcomes(self) -> dict[Location, Outcome] | str:
        """Those of the selected tests, which share their lemmas; or why there are none."""
        from collections_lib.errors import InputError
        from telltale.api.checking import check

        selected = {
            i.about for i in self.session.items if isinstance(i, Statement) and i.file is self
        }
        try:
            result = check(self.collection, selected, self.timeout)
        except InputError as error:
            return str(error)
        return {outcome.expectation.location: outcome for outcome in result.outcomes}


def _statements(collection: Collection) -> Iterator[tuple[str, str, Location]]:
    """Each test's name, such as `generatable[Left,Right]`, its property, and its place."""
    from verifier.witnesses.kinds import KINDS

    for each in collection.expectations:
        scope = ",".join([*each.on, *([str(each.at)] if each.at else [])]).replace(" ", "")
        bound = each.property.replace(" ", "_") if each.relation == "=" else str(each)
        name = bound.replace(" ", "") + (f"[{scope}]" if scope else "")
        yield name, each.property, each.location
    for witness in collection.conjectures:
        yield f"witness[{witness.kind}]", KINDS[witness.kind].about, witness.location


class Statement(pytest.Item):
    def __init__(self, *, file: LimFile, about: str, place: Location, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.file, self.about, self.place = file, about, place

    def runtest(self) -> None:
        from telltale.render.ci import explanation

        outcomes = self.file.outcomes
        if isinstance(outcomes, str):
            pytest.fail(outcomes, pytrace=False)
        if (outcome := outcomes[self.place]).status != "proved":
            pytest.fail(f"{explanation(outcome)}\n{self.place}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.place.line - 1, f"{self.path.name}: {self.name}"


class Unreadable(pytest.Item):
    def __init__(self, *, problem: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.problem = problem

    def runtest(self) -> None:
        pytest.fail(self.problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
