"""What a lower-bound construction is, and what they all do alike."""

import json
from collections.abc import Callable
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.domains import Point
from collections_lib.errors import InputError
from proofs.balls import first_novel
from proofs.context import Context
from proofs.game import BrokenInvariant, Game, Moment
from proofs.notions import Notion
from proofs.notions.breadth import produced
from proofs.scoring import explanation, refusal
from proofs.trace import Attack
from verifier.constructions import in_families
from verifier.inquiry import Inquiry
from verifier.kernel.codec import read_rule, write_rule
from verifier.kernel.definitions.witnesses import Languages
from verifier.kernel.proof import Rejected, Rule
from verifier.kernel.rules.deduction import ByDefinition
from verifier.languages import Language
from verifier.verdict import Verdict

AnyRule = TypeVar("AnyRule", bound=Rule)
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
    gives_feedback: bool = False  # it can answer before it has chosen the target


def counterexample(verdict: Verdict, root: Collection, *conditions: str) -> dict[str, Languages]:
    """By variable, the single languages with which the refutation defeats one of the conditions."""
    for step in (each for each in verdict.chain() if each.value is False):
        if isinstance(step.rule, ByDefinition) and step.rule.property in conditions:
            languages = in_families(step.rule.witness.languages, step.view, root)
            return {each.of: each for each in languages if len(each.members) == 1}
    return {}


def plan_of(rule: Rule, context: Context) -> Plan:
    return {"rule": json.dumps(write_rule(rule, context.domain))}


def proved(
    game: Game, attack: Attack, kind: type[AnyRule], inquiry: Inquiry | None = None
) -> AnyRule:
    """The plan's rule, once the kernel has accepted it for the game's collection or a view."""
    inquiry = inquiry or game.context.inquiry
    try:
        fields = msgspec.json.decode(attack.plan["rule"], type=dict)
        rule = read_rule(fields, inquiry.collection)
        if not isinstance(rule, kind):
            raise Rejected(f"it is no {kind.__name__}")
        inquiry.confirm(rule)
    except (msgspec.DecodeError, Rejected) as error:
        raise BrokenInvariant(f"the kernel rejects the plan's rule: {error}") from None
    game.require(True, "the kernel accepts the construction")
    return rule


def novel_output(notion: Notion, moment: Moment) -> Point | None:
    """If this point is wrong, or there is none, the generator fails at that round."""
    usable(notion, moment)
    return first_novel(moment, produced(moment) or moment.support)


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
