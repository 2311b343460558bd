import gc
import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

import telltale

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # as in a worker
# Otherwise each of the many processes that the tests start would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_modifyitems(items):
    if shutil.which("lake") is None:
        for item in items:
            if item.get_closest_marker("needs_lean"):
                item.add_marker(pytest.mark.skip(reason="`lake` is not on the PATH"))


def pytest_terminal_summary(terminalreporter):
    skipped = [r for r in terminalreporter.stats.get("skipped", []) if "needs_lean" in r.keywords]
    if skipped:
        terminalreporter.line(f"Skipped {len(skipped)} Lean tests: `lake` is not on the PATH.")


@pytest.fixture(scope="session")
def lean_library(tmp_path_factory):
    """A project with the library, built without a warning."""
    folder = tmp_path_factory.mktemp("library")
    telltale.export_lean(telltale.check("co_singletons", only="countable"), folder)
    built = subprocess.run(["lake", "build", "--wfail"], cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    return folder


@pytest.fixture
def run_lean(lean_library, tmp_path):
    """Checks a text that uses the library, and gives Lean's messages."""

    def run(text):
        file = tmp_path / "Test.lean"
        head = "import Telltale\nset_option autoImplicit false\nopen Telltale\n"
        file.write_text(head + text, encoding="utf-8")
        command = ["lake", "env", "lean", "-Dlinter.unusedVariables=false", file]
        ran = subprocess.run(command, cwd=lean_library, capture_output=True, encoding="utf-8")
        assert (ran.returncode != 0) == ("error" in ran.stdout), ran.stdout + ran.stderr
        return ran.stdout

    return run


@pytest.fixture(autouse=True, scope="session")
def wide_terminal():
    """Tests look for phrases in the output, so no line may wrap, whatever the terminal is."""
    os.environ["COLUMNS"] = "1000"
