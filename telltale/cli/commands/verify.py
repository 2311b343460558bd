"""`telltale verify`."""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from collections_lib.errors import InputError
from proofs.trace import is_trace, read_trace
from telltale.api import exit_codes
from telltale.api.certificates import (
    DEFAULT_TIMEOUT,
    Opened,
    confirmed,
    obligations,
    opened,
    read_document,
)
from telltale.api.escaping import one_line
from telltale.api.files import write_file
from telltale.cli.commands import JsonOption, print_json
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import Rejected
from verifier.workers import in_worker

Confirmed = list[tuple[str, list[str]]]


def command(
    file: Annotated[Path, typer.Argument(help="A certificate or a trace.")],
    smtlib: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Export each obligation as SMT-LIB 2.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0.001, max=1e6, help="Seconds for each collection.")
    ] = DEFAULT_TIMEOUT,
    as_json: JsonOption = False,
) -> None:
    """Re-check a certificate or a trace."""
    document = read_document(file)
    try:
        proved = (_trace if is_trace(document) else _certificate)(document, smtlib, timeout)
    except InputError as error:  # which may quote the file
        raise InputError(one_line(error.message)) from None
    except (Rejected, Inconclusive) as error:
        rejected = isinstance(error, Rejected)
        if as_json:
            print_json({"valid": False if rejected else None, "reason": str(error)})
        else:
            typer.echo(one_line(f"{file}: {'invalid' if rejected else 'not checked'}: {error}"))
        raise typer.Exit(exit_codes.REFUTED if rejected else exit_codes.UNDECIDED) from None
    if as_json:
        print_json({"valid": True, "results": [{"file": f, "facts": facts} for f, facts in proved]})
        return
    for label, facts in proved:
        heading = f"For the text that the file holds as {shlex.quote(label)}:"
        typer.echo("\n  ".join(map(one_line, [heading, *facts])))
    typer.echo(one_line(f"{file}: valid"))


def _certificate(document: Any, smtlib: Path | None, timeout: float) -> Confirmed:
    proofs = opened(document, timeout)
    if smtlib is not None:
        _export(proofs, smtlib)
    return [(c.file, list(map(str, facts))) for c, facts in confirmed(proofs, timeout)]


def _trace(document: Any, smtlib: Path | None, timeout: float) -> Confirmed:
    if smtlib is not None:
        raise InputError("--smtlib exports a certificate's obligations, and this file is a trace")
    trace = read_trace(document)
    return [(trace.file, in_worker("proofs.audit:audit_document", document, seconds=timeout))]


def _export(proofs: list[Opened], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    for number, script in enumerate(obligations(proofs), 1):
        write_file(folder / f"obligation-{number:04}.smt2", script)
