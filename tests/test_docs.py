"""The examples in the docs run, and print what the docs say. `...` stands for any text."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest
from helpers import cli

import telltale

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN = ["README.md", "tutorial.md", "certificates.md", "python.md", "format.md"]


def squeezed(text):
    return " ".join(text.split())


def run_session(session):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        ran = cli(*shlex.split(command)[1:])
        assert ran.code == 0, ran.err
        for line in shown.splitlines():
            pattern = ".*".join(map(re.escape, squeezed(line).split("...")))
            assert re.search(pattern, squeezed(ran.out)), f"{command}: {line}\n{ran.out}"


@pytest.mark.parametrize("page", [p for p in PAGES if p.name in RUN], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    blocks = re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    for kind, name, body in blocks:
        if name:
            Path(name).write_text(body, encoding="utf-8")
        if kind == "lim":
            assert telltale.check(telltale.parse(body)).exit_code == 0
        elif kind == "console":
            run_session(body)
        elif kind == "json":
            assert json.loads(body) and telltale.verify(body)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
