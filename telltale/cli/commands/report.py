"""`telltale report`."""

from pathlib import Path
from typing import Annotated

import typer

from telltale.cli.commands import AllOption, JsonOption, LeanOption, SetOption, print_json, settings
from verifier.workers import warm_up


def command(
    paths: Annotated[
        list[str], typer.Argument(help=".lim files, folders of them, or catalogue entries.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write into.")],
    only: Annotated[str | None, typer.Option(metavar="A,B", help="Only these properties.")] = None,
    every: AllOption = False,
    timeout: Annotated[float, typer.Option(help="Seconds for each property; a hard limit.")] = 30,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Files checked at a time.")] = 1,
    lean: LeanOption = None,
    constants: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a static HTML report: a table, a page for each collection, the map of implications."""
    warm_up(jobs)
    from telltale.render import terminal
    from telltale.render.site import report

    made = report(
        paths,
        output,
        only=only,
        all=every,
        timeout=timeout,
        jobs=jobs,
        constants=settings(constants),
        lean=lean,
    )
    for item in made.checked:
        terminal.show_problems(item)
    if as_json:
        index = str(made.index) if made.pages else None
        results = [item.to_json() for item in made.checked]
        print_json({"index": index, "pages": list(map(str, made.pages)), "results": results})
    elif made.pages:
        terminal.show_summary(made.checked)
        typer.echo(f"Open {made.index}")
    raise typer.Exit(made.exit_code)
