"""The options that `play`, `replay`, `rates` and `criteria` share, and how they end."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from proofs.choices import refuse_membership
from proofs.isolation import isolated
from proofs.trace import Trace
from telltale.api import exit_codes, files
from telltale.api.escaping import plain
from telltale.api.files import write_file
from telltale.api.loading import load
from telltale.api.progress import status_line
from telltale.cli.commands import one_setting, print_json
from telltale.render.traces.picture import picture
from verifier.kernel.budget import Inconclusive

T = TypeVar("T")

GeneratorOption = Annotated[
    str, typer.Option(metavar="G", help="A built-in, such as critical, or file.py:name.")
]
NotionOption = Annotated[
    str, typer.Option(metavar="NAME", help="Such as exact_breadth, or file.py:name.")
]
NotionsOption = Annotated[
    list[str] | None,
    typer.Option("--notion", metavar="NAME", help="A name, file.py:name or all; may be repeated."),
]
EnumerationOption = Annotated[
    str | None,
    typer.Option(
        metavar="E",
        help="Such as shuffled, delaying or repeating; first points, as in 3,1,4; file.py:name.",
    ),
]
SeedOption = Annotated[int, typer.Option(help="For the adversary and the generator.")]
WindowOption = Annotated[int, typer.Option(help="A predicate gets at least this + 2n points.")]
TimeoutOption = Annotated[float, typer.Option(help="Seconds that the generator has each round.")]
ScalesOption = Annotated[
    str | None, typer.Option(metavar="E,E'", help="The adversary's and the generator's scale.")
]
TraceOption = Annotated[
    Path | None, typer.Option("--trace", metavar="FILE", help="Write JSON that verify re-checks.")
]
SvgOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the run.")]


def collection_of(path: str, constants: list[str] | None, scales: str | None) -> Collection:
    refuse_membership(path)
    collection = load(path, one_setting(constants))
    if scales is None:
        return collection
    return collection.rescaled(Fragments.of(collection).scales(scales))


def check_outputs(source: str, *paths: Path | None) -> None:
    files.check_outputs(paths, [source])
    for path in filter(None, paths):
        if ".py" in (path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()):
            raise InputError(f"{path}: will not write to a .py file")


def split(names: Iterable[str] | None) -> list[str]:
    return [name.strip() for each in names or () for name in each.split(",")]


def run(job: Callable[..., T], generator: str | None, as_json: bool, *, one_run: bool = False) -> T:
    """Run the job in a worker. If it ends with no exact answer, say why and exit with 3."""
    try:
        with status_line() as status:
            return isolated(job, generator, status, one_run=one_run)
    except Inconclusive as error:
        if as_json:
            print_json({"outcome": "unfinished", "reason": str(error)})
        typer.echo(plain(f"unfinished: {error}"), err=True)
        raise typer.Exit(exit_codes.UNDECIDED) from None


def show(document: dict[str, Any] | None, lines: Iterable[str], notes: Iterable[str] = ()) -> None:
    for note in notes:
        typer.echo(plain(f"warning: {note}"), err=True)
    if document is None:
        typer.echo(plain("\n".join(lines)))
    else:
        print_json(document)


def save(trace: Trace, file: Path | None, svg: Path | None) -> None:
    if file is not None:
        write_file(file, json.dumps(trace.to_json()) + "\n")
    if svg is not None:
        write_file(svg, picture(trace))


def finish(trace: Trace, codes: Iterable[int]) -> None:
    """A run that broke off settles no expectation."""
    if trace.outcome == "error":
        typer.echo(plain(f"{trace.generator}: {trace.reason}"), err=True)
        raise typer.Exit(exit_codes.BAD_INPUT)
    raise typer.Exit(
        exit_codes.UNDECIDED if trace.outcome == "unfinished" else exit_codes.worst(codes)
    )
