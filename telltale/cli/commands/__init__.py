"""The subcommands, each a module with a function `command`, and what they share."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import typer

from collections_lib.errors import InputError

JSON_FORMAT = 1
_MAX_SETTINGS = 10_000
_PLOTS = (".png", ".svg", ".pdf")

PathArgument = Annotated[str, typer.Argument(help="A .lim file or the name of a catalogue entry.")]
LeanOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write the verdicts as a Lean project.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
AllOption = Annotated[
    bool, typer.Option("--all", help="Every property, not only the usual ones and the file's.")
]
PlotOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a .png, .svg or .pdf plot.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Override a constant, such as k=5."),
]


def print_json(document: Mapping[str, Any]) -> None:
    typer.echo(json.dumps({"format": JSON_FORMAT, **document}, indent=1))


def check_plot(plot: Path | None) -> None:
    if plot is not None and plot.suffix not in _PLOTS:
        raise InputError(f"{plot}: expected a name that ends with {', '.join(_PLOTS)}")


def settings(options: Sequence[str] | None) -> list[dict[str, int]]:
    """Every combination of the values that `--set k=5` and `--set k=1..5` give."""
    ranges: dict[str, range] = {}
    combinations = 1
    for option in options or ():
        match = re.fullmatch(r"\s*([^=\s]+)\s*=\s*(-?\d{1,9999})(?:\.\.(-?\d{1,9999}))?\s*", option)
        if match is None or int(match[3] or match[2]) < int(match[2]):
            raise InputError(f"--set {option}: expected NAME=5, or NAME=1..5 for each value")
        if match[1] in ranges:
            raise InputError(f"--set {option}: {match[1]} is set twice; for a range write 1..5")
        ranges[match[1]] = values = range(int(match[2]), int(match[3] or match[2]) + 1)
        combinations *= values.stop - values.start
    if combinations > _MAX_SETTINGS:
        raise InputError(f"--set: more than the limit of {_MAX_SETTINGS:,} combinations")
    return [dict(zip(ranges, each, strict=True)) for each in product(*ranges.values())]


def one_setting(options: Sequence[str] | None) -> dict[str, int]:
    first, *others = settings(options)
    if others:
        raise InputError("--set: this command takes one value for each constant")
    return first
