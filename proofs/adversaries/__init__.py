"""Lower-bound constructions. Each module of this package lists some in a tuple `ADVERSARIES`."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from collections_lib.errors import InputError
from collections_lib.properties import Setting
from proofs.context import Context
from proofs.game import Game, Moment
from proofs.notions import Notion
from proofs.plugins import discovered
from proofs.scoring import explanation, refusal
from proofs.trace import Attack
from verifier.languages import Language
from verifier.verdict import Verdict

Plan = dict[str, str]


class NoAttack(Exception):
    """The construction does not apply; the message says why."""


class Ending(Struct, frozen=True):
    outcome: Literal["fooled", "stuck"]
    reason: str  # what the run shows, and what it does not


class Adversary(Struct, frozen=True):
    """`plan` finds a counterexample, or returns None for a notion that it does not attack.

    `run` plays it. It must not trust the plan, and must depend only on its arguments: a trace is
    verified by running it again, on the trace's plan and against the recorded moves.
    """

    name: str
    summary: str
    plan: Callable[[Context, Notion], Plan | None]
    run: Callable[[Game, Notion, Attack], Ending]
    settings: tuple[Setting, ...] = ("discrete",)


def adversaries(setting: Setting) -> dict[str, Adversary]:
    return discovered(__name__, "ADVERSARIES", setting)


def counterexample(verdict: Verdict, *fields: str) -> Plan | None:
    """The texts of the first rule in a refutation that has these fields."""
    if verdict.value is False:
        for rule in (each.step.by for each in verdict.chain() if each.step is not None):
            if all(isinstance(getattr(rule, field, None), str) for field in fields):
                return {field: getattr(rule, field) for field in fields}
    return None


def usable(notion: Notion, moment: Moment) -> None:
    """Refuse a generator whose first output cannot meet or show the notion.

    A later output of such a kind only fails it, so that the run is not lost.
    """
    first = next((each for each in moment.game.moments if each.move.kind != "nothing"), None)
    if moment is first and (reason := refusal(notion, moment.game.moments)):
        raise InputError(f"round {moment.round}: {notion.name} cannot be judged: {reason}")


def stuck(game: Game, notion: Notion, decoy: Language) -> Ending:
    """End a run whose last phase did not end. Its rounds begin an enumeration of the decoy."""
    game.target = decoy.name
    why = explanation(notion, game.moments[-1], decoy)
    if game.player.built_in:
        game.notes.append(
            "most built-in generators know only the first n languages at round n, so a late "
            "decoy needs more patience"
        )
    game.end_phase(decoy.name, None, error=why or "fails")
    return Ending(
        "stuck",
        f"In phase {len(game.phases)} the generator did not meet {notion.name} for {decoy.name} "
        f"by round {game.round}{f', where it {why}' if why else ''}. If it never does, it fails "
        f"on the target {decoy.name}. A finite run does not show that: it may only be slow.",
    )
