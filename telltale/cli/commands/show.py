"""`telltale show`."""

from itertools import islice
from typing import Annotated, Any

import typer

from collections_lib.collection import Collection
from collections_lib.lim.bracketing import bracketed
from collections_lib.lim.readings import readings
from telltale.api.checking import validated
from telltale.api.escaping import plain
from telltale.api.loading import kind_of, load
from telltale.cli.commands import JsonOption, PathArgument, SetOption, one_setting, print_json
from verifier.workers import Stopped, worker

_SECONDS = 10


def command(
    path: PathArgument,
    languages: Annotated[int, typer.Option(min=0, max=10_000, help="How many to list.")] = 6,
    points: Annotated[int, typer.Option(min=1, max=10_000, help="How many of each.")] = 10,
    constants: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show how a file was read: fully bracketed, with the first points of the first languages."""
    collection = load(path, one_setting(constants))
    with worker() as process:
        warnings = list(validated(collection, process))
        try:
            listed, cut = process.call(_first, collection, languages, points, seconds=_SECONDS)
        except Stopped as error:
            listed, cut = [], str(error)
    warnings += [f"the list of languages stops early: {cut}"] if cut else []
    for warning in warnings:
        typer.echo(f"warning: {warning}", err=True)
    statements = bracketed(collection.text)
    read_as = list(readings(collection))
    if as_json:
        about = {"file": collection.file, "kind": kind_of(collection), "statements": statements}
        print_json(about | {"read_as": read_as, "languages": listed, "warnings": warnings})
        return
    width = max((len(each["name"]) for each in listed), default=0)
    rows = [f"#   {each['name']:<{width}} = {each['preview']}" for each in listed]
    statements += [f"# Read as: {each}" for each in read_as]
    typer.echo(
        plain(
            "\n".join([*statements, "", f"# Kind: {kind_of(collection)}. First languages:", *rows])
        )
    )


def _first(collection: Collection, languages: int, points: int) -> tuple[list[Any], str | None]:
    """The first languages, and why there are fewer than were asked for, if that is in doubt."""
    from verifier.kernel.smt.solver import Inconclusive, time_limit
    from verifier.languages.members import language_of, members

    listed = []
    try:
        with time_limit(_SECONDS / 2):
            for member in islice(members(collection), languages):
                language = language_of(member, collection.domain)
                text, preview = language.to_lim(), language.preview(points)
                listed.append({"name": language.name, "set": text, "preview": preview})
    except Inconclusive as error:
        return listed, str(error)
    return listed, None
