"""Theorem 3.4's construction against stable infinite coverage, for any L* without a core.

Each phase picks a point of the generator's infinite support, beyond everything revealed so far,
that some language between the sample and L* lacks. It enumerates that language until the support
is another infinite set, and then reveals what it skipped.
"""

from contextlib import suppress
from itertools import islice

from collections_lib.lim.printing import format_member, format_point
from proofs.adversaries.adversary import (
    Adversary,
    Ending,
    NoAttack,
    Plan,
    counterexample,
    stuck,
    usable,
)
from proofs.balls import size_of
from proofs.context import Context
from proofs.game import Game, Moment, Unfinished
from proofs.notions import Notion
from proofs.trace import Attack
from proofs.walk import Walk
from verifier.kernel.budget import Inconclusive
from verifier.languages import Language

_MAX_TRIES = 200


def plan(context: Context, notion: Notion) -> Plan | None:
    if notion.name != "stable_infinite_coverage":
        return None
    verdict = context.inquiry.verdict("core_condition")
    if (
        found := counterexample(verdict, context.collection, "core_condition").get("L")
    ) is not None:
        return {"target": format_member(found.members[0], context.domain)}
    raise NoAttack(f"it needs a language without a core, but {verdict}")


def _hole(game: Game, target: Language, radius: int) -> tuple[str, Language]:
    """A point of the support, and a language that has the sample and lacks the point."""
    oracles, support = game.context.oracles, game.moments[-1].support
    if invented := (support - target).first(1):
        return format_point(invented[0]), target
    support -= game.sample
    with suppress(Inconclusive):
        support -= oracles.core(target, game.sample)
    for point in islice((x for x in support if size_of(x) > radius), _MAX_TRIES):
        if (decoy := oracles.between(game.sample, target - {point})) is not None:
            game.require(point not in decoy, "the decoy lacks a point of the support")
            return format_point(point), decoy
    raise Unfinished(f"no language lacks one of the support's next {_MAX_TRIES} points")


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    target = game.context.language(attack.plan["target"])
    game.target = target.name
    walk = Walk(game, target)

    def is_new(moment: Moment, old: Language | None) -> bool:
        usable(notion, moment)
        return not moment.support.is_finite() and (old is None or moment.support != old)

    def wait(decoy: Language, old: Language | None) -> Moment | None:
        return next((m for m in walk.through(decoy, attack.patience) if is_new(m, old)), None)

    for _ in range(attack.phases):
        if not (game.moments and is_new(game.moments[-1], None)) and wait(target, None) is None:
            return stuck(game, notion.unstable or notion, target)
        hole, decoy = _hole(game, target, walk.radius)
        game.require(game.sample <= decoy <= target, "the decoy lies between the sample and L*")
        if (moment := wait(decoy, game.moments[-1].support)) is None:
            return stuck(game, notion.unstable or notion, decoy)
        game.require(True, "the support has changed")
        if walk.skipped:
            walk.leave(decoy, 0)
        game.require(not walk.skipped, "no skipped point is outstanding")
        closing = "B.1" if game.round > moment.round else None
        game.end_phase(decoy.name, moment.round, closing, hole=hole, error="changes its support")
    return Ending(
        "fooled",
        f"In each of {len(game.phases)} phases the generator changed its support, on the start of "
        f"an enumeration of {game.target}. A finite run does not show what happens next. By the "
        "proof, either the phases go on and it is not stable, or one never ends and it lacks "
        "infinite coverage on that phase's decoy.",
    )


HOLES = Adversary("holes", "a hole in each infinite support (Theorem 3.4)", plan, run)
