"""The output of `check` on a terminal."""

import shutil
import textwrap
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import typer

from collections_lib.errors import InputError
from collections_lib.properties import LISTED, PROPERTIES
from collections_lib.values import format_value
from telltale.api.batch import Checked
from telltale.api.escaping import one_line, plain
from telltale.api.figure_two import COLUMNS, figure_two
from telltale.api.loading import properties_of
from telltale.api.results import Outcome, Result
from verifier.verdict import Verdict

_NAME_WIDTH = max(map(len, LISTED)) + 2
_VALUE_WIDTH = 8
_COLOURS = {"proved": "green", "refuted": "red", "undecided": "yellow"}


def show_problems(item: Checked) -> None:
    if isinstance(item.error, InputError):
        label = f"{item.job}: " if item.job.constants else ""
        typer.echo(plain(f"{label}{item.error}"), err=True)
    elif item.error is not None:
        details = "".join(traceback.format_exception(item.error))
        typer.echo(f"{item.job}: internal fault, so no verdict is given\n{details}", err=True)
    for warning in () if item.result is None else item.result.warnings:
        typer.echo(plain(f"warning: {warning}"), err=True)
    for fault in () if item.result is None else item.result.faults:
        typer.echo(plain(f"{item.job}: {fault}\n{fault.details}"), err=True)


def show_checked(item: Checked) -> None:
    if item.result is not None:
        typer.echo("\n".join(_result(str(item.job), item.result)) + "\n")


def show_summary(checked: Sequence[Checked]) -> None:
    results = [item.result for item in checked if item.result is not None]
    outcomes = [outcome for result in results for outcome in result.outcomes]
    failed = len(checked) - len(results)
    noun = "file" if len(results) == 1 else "files"
    files = f"{len(results)} {noun} checked" + (f", {failed} failed" if failed else "")
    typer.echo(f"{files}; {_tally(outcomes)}")
    for outcome in outcomes:
        if outcome.status != "proved":
            where = outcome.expectation.location
            typer.echo(plain(f"  {where}: {outcome.status}: {outcome.statement}"))


def _result(label: str, result: Result) -> Iterator[str]:
    collection = result.collection
    yield typer.style(one_line(collection.title or label), bold=True)
    if collection.title:
        yield typer.style(one_line(label), dim=True)
    if collection.scales is not None:
        yield f"at scales {collection.scales}"
    known = properties_of(collection)
    if not len(result) and not result.outcomes:
        yield "it defines none of these properties"
    for group, verdicts in groupby(result.values(), lambda v: known[v.property].group):
        yield typer.style(f"\n{group}", bold=True)
        yield from _group(list(verdicts), result)
    games = (p for p in PROPERTIES.values() if p.sentence is None and p.group != "Structure")
    if any(result[game.name].value for game in games if game.name in result):
        yield typer.style("\nTrue means that such a function exists, computable or not.", dim=True)
    yield from _figure(result)
    if result.outcomes:
        yield typer.style(f"\n{_tally(result.outcomes)}", bold=True)
    for outcome in result.outcomes:
        yield from _outcome(outcome) if outcome.status != "proved" else ()


def _group(verdicts: Sequence[Verdict], result: Result) -> Iterator[str]:
    last = None
    for verdict in verdicts:
        if verdict.value is None:
            value, colour = "unknown" if verdict.status == "unknown" else "n/a", "yellow"
            bounds = (f"{bound}: {bound.argument}" for bound in verdict.premises)
            details = [verdict.reason or "", *bounds, *filter(None, [verdict.evidence])]
        else:
            value, colour = format_value(verdict.value), "cyan"
            # Premises that have no row of their own are spelled out here.
            below = [v for v in verdict.support() if result.get(v.property) != v]
            details = [verdict.argument or "", *(f"{v}: {v.argument}" for v in below)]
        repeated, last = verdict.value is None and details == last, details
        lines = _wrapped(
            "likewise" if repeated else "\n".join(details), 3 + _NAME_WIDTH + _VALUE_WIDTH
        )
        name = f"{verdict.property} "
        head = f"  {name:<{_NAME_WIDTH}}{typer.style(f'{value:<{_VALUE_WIDTH}}', colour)} "
        yield head + lines.lstrip()


def _wrapped(text: str, indent: int) -> str:
    width = max(shutil.get_terminal_size((10_000, 0)).columns, indent + 40)
    margin = " " * indent
    return "\n".join(
        textwrap.fill(
            line, width, initial_indent=margin, subsequent_indent=margin, break_long_words=False
        )
        for line in plain(text).split("\n")
    )


def _figure(result: Result) -> Iterator[str]:
    if (cells := figure_two(result)) is None:
        return
    yield typer.style("\nWhat a generator can achieve (Breadth, Figure 2)", bold=True)
    words = {True: "yes", False: "no", None: "unknown"}
    rows = [("", *COLUMNS), *((row, *(words[c] for c in cells[row].values())) for row in cells)]
    for row, *entries in rows:
        yield f"  {row:<{_NAME_WIDTH}}{''.join(f'{entry:<19}' for entry in entries)}".rstrip()


def _tally(outcomes: Sequence[Outcome]) -> str:
    witnesses = [outcome for outcome in outcomes if outcome.witness is not None]
    text = f"Expectations: {_counted([each for each in outcomes if each.witness is None])}"
    return f"{text}. Witnesses: {_counted(witnesses)}" if witnesses else text


def _counted(outcomes: Sequence[Outcome]) -> str:
    counts = Counter[str](outcome.status for outcome in outcomes)
    return ", ".join(f"{counts[s]} {s}" for s in _COLOURS if counts[s]) or "none"


def _outcome(outcome: Outcome) -> Iterator[str]:
    status = typer.style(outcome.status, _COLOURS[outcome.status], bold=True)
    yield f"  {one_line(str(outcome.expectation.location))}: {status}: {plain(outcome.statement)}"
    verdict = outcome.verdict
    if outcome.witness is not None:
        yield _wrapped(verdict.argument or verdict.reason or "", 4)
        return
    yield _wrapped(f"{verdict}\n{verdict.witness or verdict.evidence or ''}".strip(), 4)
