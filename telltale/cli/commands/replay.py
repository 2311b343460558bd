"""`telltale replay`."""

from functools import partial
from typing import Annotated, Literal

import typer

from proofs.trace import Feedback
from telltale import games
from telltale.api import exit_codes
from telltale.cli import options
from telltale.cli.commands import JsonOption, PathArgument, SetOption
from telltale.render.traces.text import trace_lines


def command(
    path: PathArgument,
    generator: options.GeneratorOption,
    notion: options.NotionOption,
    phases: Annotated[int, typer.Option(help="How often to fool it.")] = games.PHASES,
    patience: Annotated[int, typer.Option(help="Rounds that a phase waits.")] = games.PATIENCE,
    enumeration: options.EnumerationOption = None,
    construction: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, the first that applies.")
    ] = None,
    noise: Annotated[
        str, typer.Option(metavar="N", help="So many stray points are allowed; or finite.")
    ] = "0",
    omissions: Annotated[int, typer.Option(metavar="N", help="So many may be left out.")] = 0,
    feedback: Annotated[
        Feedback | None, typer.Option(help="Judge each output, or answer a question a round.")
    ] = None,
    expect: Annotated[
        Literal["fooled", "stuck", "no_attack"] | None,
        typer.Option(help="Exit with 1 if the outcome is another."),
    ] = None,
    trace_file: options.TraceOption = None,
    svg: options.SvgOption = None,
    seed: options.SeedOption = 0,
    window: options.WindowOption = games.WINDOW,
    timeout: options.TimeoutOption = games.TIMEOUT,
    constants: SetOption = None,
    scales: options.ScalesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run a lower-bound construction against a generator."""
    options.check_outputs(path, trace_file, svg)
    job = partial(
        games.replay,
        options.collection_of(path, constants, scales),
        notion=notion,
        phases=phases,
        patience=patience,
        enumeration=enumeration or "canonical",
        construction=construction,
        noise=noise,
        omissions=omissions,
        feedback=feedback,
        seed=seed,
        window=window,
        timeout=timeout,
    )
    trace = options.run(job, generator, as_json, one_run=True)
    options.save(trace, trace_file, svg)
    options.show(trace.to_json() if as_json else None, trace_lines(trace), trace.notes)
    if refuted := expect not in (None, trace.outcome):
        typer.echo(f"expected {expect}, but the outcome is {trace.outcome}", err=True)
    options.finish(trace, [exit_codes.REFUTED] * refuted)
