"""`telltale catalogue`."""

import re
from typing import Annotated

import typer

from collections_lib.errors import InputError
from collections_lib.lim.expectations import value_from_text
from collections_lib.properties import property_named
from collections_lib.values import Value, format_value
from telltale.api.loading import KINDS, catalogue, expected, kind_of
from telltale.cli.commands import JsonOption, print_json

_COLUMNS = ("angluin", "weak_angluin", "closure_dimension")


def command(
    text: Annotated[str, typer.Argument(help="Part of a name, title or source.")] = "",
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="PROPERTY=VALUE", help="Only entries that expect this value."),
    ] = None,
    kind: Annotated[
        str | None, typer.Option(help="linear, sets, nonlinear, strings or metric.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List and filter the bundled examples."""
    if kind is not None and kind not in KINDS:
        raise InputError(f"--kind {kind}: expected one of {', '.join(KINDS)}")
    matching = catalogue(text, **dict(map(_condition, where or [])))
    entries = [
        {"name": name, "kind": kind_of(e), "title": e.title, "source": e.source, "file": e.file}
        | {"expected": expected(e)}
        for name, e in matching.items()
        if kind in (None, kind_of(e))
    ]
    if as_json:
        print_json({"entries": entries})
        return
    rows = [["name", "kind", "angluin", "weak", "dimension", "title"]]
    for name in (str(entry["name"]) for entry in entries):
        entry, values = matching[name], expected(matching[name])
        cells = [format_value(values[key]) if key in values else "" for key in _COLUMNS]
        rows.append([name, kind_of(entry), *cells, entry.title or ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _condition(option: str) -> tuple[str, Value]:
    match = re.fullmatch(r"\s*(\w+\s*(?:\([\d\s]*\))?)\s*(?:==?(.*\S)\s*)?", option)
    if match is None:
        raise InputError(f"--where {option}: expected a condition such as angluin=false")
    known = property_named(match[1])
    try:
        return known.name, value_from_text(match[2] or "true", known)
    except InputError as error:
        raise InputError(f"--where {option}: {error.message}") from None
