"""`telltale check`."""

from pathlib import Path
from typing import Annotated

import typer

from telltale import exit_codes
from telltale.commands import JsonOption, SetOption, print_json, settings
from verifier.workers import warm_up


def command(
    paths: Annotated[
        list[str], typer.Argument(help=".lim files, folders of them, or catalogue entries.")
    ],
    only: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these properties and expectations.")
    ] = None,
    timeout: Annotated[float, typer.Option(help="Seconds for each property; a hard limit.")] = 30,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Files checked at a time.")] = 1,
    certificate: Annotated[Path | None, typer.Option(help="Write the proofs to this file.")] = None,
    constants: SetOption = None,
    scales: Annotated[
        str | None, typer.Option(metavar="E,E'", help="The adversary's and the generator's scale.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Decide the properties, show witnesses, and compare with the expect lines."""
    warm_up(jobs)
    # These load while the workers do.
    from telltale import terminal
    from telltale.batch import Options, check_all, plan
    from telltale.files import check_writable, write_file
    from verifier.kernel.certificate import Certificate

    options = Options(only, timeout, scales)
    if certificate is not None:
        check_writable(certificate)
    checked = []
    for item in check_all(plan(paths, settings(constants)), options, jobs):
        checked.append(item)
        terminal.show_problems(item)
        if not as_json:
            terminal.show_checked(item)
    if as_json:
        print_json({"results": [item.to_json() for item in checked]})
    elif len(checked) > 1:
        terminal.show_summary(checked)
    proofs = tuple(item.result.proof() for item in checked if item.result is not None)
    if certificate is not None and proofs:
        write_file(certificate, Certificate(proofs=proofs).to_json())
    raise typer.Exit(exit_codes.worst(item.exit_code for item in checked))
