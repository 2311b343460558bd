"""`telltale rates`."""

from functools import partial
from typing import Annotated

import typer

from collections_lib.errors import InputError
from telltale import games
from telltale.api.files import write_file
from telltale.cli import options
from telltale.cli.commands import JsonOption, PathArgument, PlotOption, SetOption, check_plot
from telltale.render.traces.text import rates_lines


def command(
    path: PathArgument,
    generator: options.GeneratorOption,
    target: Annotated[str, typer.Option(metavar="NAME", help="Such as L(3).")],
    notion: options.NotionsOption = None,
    distribution: Annotated[
        str, typer.Option(help="On places in the target: geometric:P or power:A.")
    ] = games.DISTRIBUTION,
    sizes: Annotated[str, typer.Option(help="Sample sizes.")] = ",".join(map(str, games.SIZES)),
    trials: Annotated[int, typer.Option(help="Samples of each size.")] = games.TRIALS,
    plot: PlotOption = None,
    seed: options.SeedOption = 0,
    window: options.WindowOption = games.WINDOW,
    timeout: options.TimeoutOption = games.TIMEOUT,
    constants: SetOption = None,
    scales: options.ScalesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure error against sample size, on random samples from the target."""
    options.check_outputs(path, plot)
    check_plot(plot)
    try:
        numbers = [int(size) for size in sizes.split(",")]
    except ValueError:
        raise InputError(f"--sizes {sizes}: expected numbers such as 1,10,100") from None
    job = partial(
        games.rates,
        options.collection_of(path, constants, scales),
        target=target,
        notions=options.split(notion) or None,
        distribution=distribution,
        sizes=numbers,
        trials=trials,
        seed=seed,
        window=window,
        timeout=timeout,
    )
    rates = options.run(job, generator, as_json)
    if plot is not None:
        from telltale.render.traces.plot import plot as draw

        write_file(plot, draw(rates, plot.suffix[1:]))
    options.show(rates.to_json() if as_json else None, rates_lines(rates), rates.notes)
