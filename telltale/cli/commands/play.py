"""`telltale play`."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Annotated, Any

import typer

from collections_lib.errors import InputError
from collections_lib.properties import Setting
from proofs.choices import is_code
from proofs.labels import without_home
from proofs.notions import notion_named
from proofs.trace import Feedback, Score
from telltale import games
from telltale.api import exit_codes
from telltale.api.escaping import plain
from telltale.cli import options
from telltale.cli.commands import JsonOption, PathArgument, SetOption
from telltale.render.traces.rounds import round_lines
from telltale.render.traces.text import hunt_lines, trace_lines

_HOLDS = {"": True, "true": True, "held": True, "false": False, "failed": False}


def command(
    path: PathArgument,
    generator: options.GeneratorOption,
    target: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as 'L(3)' or 'P(\"ab\")'.")
    ] = None,
    targets: Annotated[
        int | None, typer.Option(metavar="N", help="Hunt among the first N languages.")
    ] = None,
    rounds: Annotated[int, typer.Option(help="How many points to reveal.")] = games.ROUNDS,
    notion: options.NotionsOption = None,
    enumeration: options.EnumerationOption = None,
    noise: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="So many stray points; these, as in '{3, 5}'; or replay, for outputs."
        ),
    ] = None,
    omissions: Annotated[
        str | None, typer.Option(metavar="N", help="So many points are never shown; or '{3, 5}'.")
    ] = None,
    feedback: Annotated[
        Feedback | None, typer.Option(help="Judge each output, or answer a question a round.")
    ] = None,
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Show each point with one outside the target.")
    ] = False,
    candidate: Annotated[
        str | None, typer.Option(metavar="SET", help="Ask whether this set leaves the target.")
    ] = None,
    each_round: Annotated[
        bool, typer.Option("--each-round", help="Print what was shown and what was output.")
    ] = False,
    expect: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=false]", help="Exit with 1 unless it holds at the end."),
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
    """Run a generator on an enumeration and score each notion, or hunt for its worst failure."""
    if (target is None) == (targets is None):
        raise InputError("give either --target NAME, or --targets N with --notion NAME")
    options.check_outputs(path, trace_file, svg)
    if is_code(path) and (constants or scales):
        raise InputError("a membership function has no constants or scales")
    # A function cannot be sent to the worker, so that loads it.
    collection = path if is_code(path) else options.collection_of(path, constants, scales)
    setting: Setting = "discrete" if isinstance(collection, str) else collection.setting
    asked = options.split(notion)
    expected = dict(_expectations(options.split(expect), asked))
    rules: dict[str, Any] = {"rounds": rounds, "seed": seed, "window": window, "timeout": timeout}
    chosen = {
        "enumeration": enumeration,
        "noise": noise,
        "omissions": omissions,
        "feedback": feedback,
        "pairs": pairs or None,
        "candidate": candidate,
    }
    rules |= {name: value for name, value in chosen.items() if value is not None}
    if target is not None:
        notions = [*(asked or ["default"]), *expected]
        job = partial(games.play, collection, target=target, notions=notions, **rules)
        trace = options.run(job, generator, as_json, one_run=True)
        document, lines = trace.to_json, trace_lines(trace)
    else:
        names = list(dict.fromkeys([*asked, *expected]))
        if len(names) != 1 or targets is None:
            raise InputError("a hunt needs exactly one --notion")
        search = partial(games.hunt, collection, notion=names[0], targets=targets, **rules)
        hunt = options.run(search, generator, as_json)
        trace = hunt.worst
        rules |= {"target": trace.target, "enumeration": trace.order, "seed": trace.rules.seed}
        again = _again(
            path, {"generator": generator, "notion": names[0], **rules, "scales": scales}, constants
        )
        document, lines = lambda: hunt.to_json() | {"command": again}, hunt_lines(hunt, again)
    options.save(trace, trace_file, svg)
    rounds_shown = chain(round_lines(trace), [""]) if each_round else ()
    options.show(document() if as_json else None, chain(rounds_shown, lines), trace.notes)
    customs = (score for score in trace.notions.values() if score.custom)
    scores = {
        name: next(customs, None)
        if ".py:" in name
        else trace.notions.get(notion_named(name, setting).name)
        for name in dict.fromkeys([*asked, *expected])
        if name not in ("all", "default")
    }
    options.finish(trace, _codes(scores, expected))


def _expectations(written: Sequence[str], asked: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """`NAME`, `NAME=false`; or `held` or `failed`, about each `--notion`."""
    for each in written:
        name, _, value = ("", "", each) if each in _HOLDS and asked else each.partition("=")
        if value.strip() not in _HOLDS:
            raise InputError(f"--expect {each}: expected NAME, NAME=true or NAME=false")
        yield from ((n.strip(), _HOLDS[value.strip()]) for n in ([name] if name else asked))


def _again(path: str, values: Mapping[str, object], constants: Sequence[str] | None) -> str:
    usual = {"window": games.WINDOW, "timeout": games.TIMEOUT, "scales": None, "seed": 0}
    given = [(name, value) for name, value in values.items() if usual.get(name) != value]
    given += [("set", each) for each in constants or ()]
    flagged = (
        [f"--{name}"] if value is True else [f"--{name}", str(value)] for name, value in given
    )
    words = chain.from_iterable(flagged)
    return " ".join(map(_shell_word, ["telltale", "play", path, *words]))


def _shell_word(word: str) -> str:
    """A stored hunt holds this command, so the home folder is left to the shell."""
    short = without_home(word)
    at_home = word.startswith("/") and short.startswith("~/")
    return f"~/{shlex.quote(short[2:])}" if at_home else shlex.quote(word)


def _codes(scores: Mapping[str, Score | None], expected: Mapping[str, bool]) -> Iterator[int]:
    for name, score in scores.items():
        if score is not None and score.status == "refused":
            typer.echo(plain(f"{name} cannot be judged: {score.reason}"), err=True)
            yield exit_codes.BAD_INPUT
        elif name in expected and (score is None or score.status == "undecided"):
            yield exit_codes.UNDECIDED
        elif name in expected and score and (score.status == "held") != expected[name]:
            typer.echo(plain(f"the expectation is refuted: {name} {score.status}"), err=True)
            yield exit_codes.REFUTED
