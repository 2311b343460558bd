"""Lower-bound constructions. Each module of this package lists some in a tuple `ADVERSARIES`."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from collections_lib.properties import Setting
from proofs.context import Context
from proofs.game import Game
from proofs.notions import Notion
from proofs.plugins import discovered
from proofs.trace import Attack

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
