"""`telltale check`."""

import os
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from telltale.api import exit_codes
from telltale.api.escaping import one_line
from telltale.cli.commands import AllOption, JsonOption, LeanOption, SetOption, print_json, settings
from verifier.workers import warm_up

if TYPE_CHECKING:
    from telltale.api.batch import Checked


def command(
    paths: Annotated[
        list[str], typer.Argument(help=".lim files, folders of them, or catalogue entries.")
    ],
    only: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these properties and expectations.")
    ] = None,
    every: AllOption = False,
    timeout: Annotated[float, typer.Option(help="Seconds for each property; a hard limit.")] = 30,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Files checked at a time.")] = 1,
    certificate: Annotated[Path | None, typer.Option(help="Write the proofs to this file.")] = None,
    junit: Annotated[Path | None, typer.Option(help="Write JUnit XML to this file.")] = None,
    latex: Annotated[
        bool, typer.Option("--latex", help="Print a proposition and its proof in LaTeX.")
    ] = False,
    lean: LeanOption = None,
    constants: SetOption = None,
    scales: Annotated[
        str | None, typer.Option(metavar="E,E'", help="The adversary's and the generator's scale.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Decide the properties, show witnesses, and compare with the expect lines."""
    warm_up(jobs)
    # These load while the workers do.
    from telltale.api.batch import Options, check_all, plan
    from telltale.api.files import check_outputs, write_file
    from telltale.render import terminal
    from verifier.kernel.certificate import Certificate

    options = Options(only, timeout, scales, every)
    planned = plan(paths, settings(constants))
    check_outputs((certificate, junit), (job.path for job in planned))
    if lean is not None:
        from telltale.render.lean.project import Project, add_theorems

        project = Project(lean, (job.path for job in planned))
    checked, documents = [], []
    for item in check_all(planned, options, jobs):
        checked.append(item)
        typeset = _typeset(item) if latex else {}
        with _annotating(item, err=as_json or latex):
            terminal.show_problems(item)
            if as_json:
                documents.append(item.to_json() | typeset)
            elif typeset:
                typer.echo(typeset["latex"])
            else:
                terminal.show_checked(item, fold=only is None)
    if lean is not None:
        modules = project.write([item.result for item in checked], timeout, jobs)
        for index, (item, module) in enumerate(zip(checked, modules, strict=True)):
            if item.result is not None and module is not None:
                terminal.show_exported(item, module, err=as_json or latex)
                if as_json:
                    add_theorems(documents[index], item.result, module)
    if as_json:
        print_json({"results": documents})
    elif latex:
        _show_failures(checked)
    elif len(checked) > 1:
        terminal.show_summary(checked)
    proofs = tuple(item.result.proof() for item in checked if item.result is not None)
    if certificate is not None and proofs:
        write_file(certificate, Certificate(proofs=proofs).to_json())
    if junit is not None:
        from telltale.render import ci

        write_file(junit, ci.junit(checked))
    raise typer.Exit(exit_codes.worst(item.exit_code for item in checked))


def _typeset(item: "Checked") -> dict[str, Any]:
    from telltale.render.latex import proposition

    return {} if item.result is None else {"latex": proposition(item.result)}


def _show_failures(checked: list["Checked"]) -> None:
    for outcome in (o for item in checked if item.result is not None for o in item.result.outcomes):
        if outcome.status != "proved":
            where = outcome.expectation.location
            typer.echo(one_line(f"{where}: {outcome.status}: {outcome.statement}"), err=True)


def _annotating(item: "Checked", *, err: bool) -> AbstractContextManager[None]:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return nullcontext()
    from telltale.render.ci import annotating

    return annotating(item, err=err)
