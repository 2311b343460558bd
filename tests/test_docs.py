"""The examples in the docs run, and print what the docs say. `...` stands for any text."""

import doctest
import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, cli

import telltale

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
TABLES = runpy.run_path(str(ROOT / "docs" / "tables.py"))


def label(page):
    return page.relative_to(ROOT).as_posix()


def read(page):
    return page.read_text(encoding="utf-8")


def squeezed(text):
    return " ".join(text.split())


def run_session(session):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        ran = cli(*shlex.split(command)[1:])
        assert ran.code == (1 if re.search("refuted|No collection", shown) else 0), ran.err
        for line in shown.splitlines():
            pattern = ".*".join(map(re.escape, squeezed(line).split("...")))
            assert re.search(pattern, squeezed(ran.out)), f"{command}: {line}\n{ran.out}"


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(read(p))], ids=label)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    text = read(page)
    for kind, name, body in BLOCK.findall(text):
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


@pytest.mark.parametrize("page", PAGES, ids=label)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page for page in PAGES[1:] if f"({label(page)})" not in read(PAGES[0])] == []


def test_the_generated_tables_are_current():
    stale = [label(page) for page, text in TABLES["pages"]() if read(page) != text]
    assert stale == [], "run: python docs/tables.py"


def test_the_theorem_table_tells_equivalences_from_implications():
    text = "\n".join(TABLES["theorems"]())
    assert "`countable and angluin <-> identifiable`" in text
    assert "`angluin -> weak_angluin`" in text
    assert "not weak_angluin" not in text


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", read(PAGES[0]), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
