"""Judging each claim of a format 1 replay from its points and outputs."""

import re
from itertools import islice

from collections_lib.properties import DEFINED
from collections_lib.values import format_value
from proofs.adversaries.adversary import novel_output
from proofs.adversaries.decoys import HARDER_IF_STABLE, decoys_of
from proofs.adversaries.diagonals import is_in_the_limit
from proofs.balls import geometry_of
from proofs.format_1.plans import rule_of
from proofs.game import Game
from proofs.notions import Notion
from proofs.notions.stability import is_unchanged
from proofs.scoring import meets
from proofs.trace import BROKEN_OFF, Attack, Phase, Trace
from verifier.kernel.proof import DISCRETE, WHOLE, require
from verifier.kernel.rules.diagonals import Dodge
from verifier.languages import Language
from verifier.languages.covers import covering_number
from verifier.languages.members import may_equal

# How format 1 began its reason for each outcome, in a run with n phases.
_OPENINGS = {
    "fooled": "(In each|At the end of each|Each) of {n} phases |The generator failed at round ",
    "stuck": "In phase {n} the generator did not meet ",
    "no_attack": "The construction '|No construction attacks ",
}


def confirm_replay(game: Game, notion: Notion, trace: Trace, attack: Attack) -> bool:
    """The game has been played as recorded. Says whether the kernel accepts the plan's rule."""
    context, judged = game.context, notion.unstable or notion
    construction = attack.plan.get("discrete", str(attack.construction))
    _confirm_outcome(game, judged, trace, attack)
    if construction in ("decoys", "holes"):
        _confirm_order(game, trace, attack)
    for phase in trace.phases:
        if phase.decoy is not None:
            sample = game.moments[(phase.fooled_at or phase.end) - 1].sample
            require(sample <= context.language(phase.decoy), "a decoy lacks a revealed point")
        if construction in ("decoys", "holes"):
            _confirm_detour(game, notion, phase, attack)
        elif phase.fooled_at is not None:
            _confirm_mistake(game, judged, phase, construction, trace.outcome == "fooled")
    if "rule" not in attack.plan:
        return False
    inquiry = context.inquiry.about(DISCRETE if "discrete" in attack.plan else WHOLE)
    rule, members = rule_of(attack.plan["rule"], construction, inquiry.collection)
    if rule is not None:
        inquiry.confirm(rule)
    if isinstance(rule, Dodge) and is_in_the_limit(notion):
        require(rule.property == "generatable", "its sequence need not cover a language")
    if game.target is not None and members:
        target = context.language(game.target)
        require(any(may_equal(each, target) for each in members), "its target is not its plan's")
    return rule is not None


def _confirm_outcome(game: Game, notion: Notion, trace: Trace, attack: Attack) -> None:
    phases, outcome, context = trace.phases, trace.outcome, game.context
    starts = [1, *(phase.end + 1 for phase in phases)]
    for phase, start in zip(phases, starts, strict=False):
        turn = phase.end if phase.fooled_at is None else phase.fooled_at
        require(
            start == phase.start <= turn <= phase.end <= game.round, "its phases are out of order"
        )
    waiting = [phase.fooled_at is None for phase in phases]
    require(not any(waiting[: -1 if outcome == "stuck" else None]), "a phase did not end")
    require(len(phases) <= attack.phases, "it has more phases than were asked for")
    require(bool(attack.plan) or not game.round, "it has rounds, but no plan")
    if game.target is not None:
        require(game.sample <= context.language(game.target), "the target lacks a revealed point")
    if outcome in BROKEN_OFF:
        return
    opening = _OPENINGS.get(outcome, "").format(n=len(phases))
    require(bool(opening and re.match(opening, trace.reason)), "its reason is not its outcome's")
    require(starts[-1] == game.round + 1, "it has rounds outside its phases")
    if outcome == "no_attack":
        require(not phases and not attack.plan, "it has an attack")
        for name, value in re.findall(r"(\w+) = (\w+)", trace.reason):
            known = context.inquiry.value(name) if name in DEFINED else None
            require(known is None or format_value(known) == value, f"{name} is not {value}")
        return
    require(bool(phases) and game.target is not None, "it has no phase, or no target")
    if outcome == "stuck":
        require(waiting[-1] and phases[-1].decoy == game.target, "it is stuck in no phase")
        failed = not meets(notion, game.moments[-1], context.language(str(game.target)))
        # Holes wait for a change of the support, whatever it meets.
        require(failed or attack.construction == "holes", "the generator is not stuck")
    elif attack.construction == "dead_sample":
        claimed = phases[0].details.get("covering_number")
        reached = covering_number(geometry_of(context.collection), game.points)
        passed = isinstance(claimed, int) and attack.phases <= claimed <= reached
        require(passed, "its sample does not pass the threshold")
    else:
        require(len(phases) == attack.phases, "it has fewer phases than were asked for")


def _confirm_order(game: Game, trace: Trace, attack: Attack) -> None:
    whole = game.context.language(attack.plan["target"])
    require(trace.outcome == "stuck" or game.target == whole.name, "its target is not L*")
    drawn = tuple(islice(game.enumerate(whole), len(attack.drawn)))
    require(drawn == attack.drawn, "it does not follow its enumeration of L*")


def _confirm_detour(game: Game, notion: Notion, phase: Phase, attack: Attack) -> None:
    """A phase of `decoys` or `holes`, which reveals a part of L* for a while."""
    context, judged = game.context, notion.unstable or notion
    whole, decoy = context.language(attack.plan["target"]), context.language(str(phase.decoy))
    require(decoy <= whole, "a decoy is not inside L*")
    if attack.construction == "decoys":
        _confirm_decoy(game, decoy, whole, attack)
    if phase.fooled_at is None:
        return
    moment = game.moments[phase.fooled_at - 1]
    changed = not all(map(is_unchanged, game.moments[phase.start - 1 : phase.fooled_at]))
    if attack.construction == "holes":
        require(changed and not moment.support.is_finite(), "a phase has no new infinite support")
        return
    require(meets(judged, moment, decoy), f"{judged.name} fails for a decoy")
    fooled = not meets(judged, moment, whole) or (changed and notion.name in HARDER_IF_STABLE)
    require(fooled, f"{judged.name} holds for L* where the generator is said to be fooled")
    require(not game.moments[phase.end - 1].sample <= decoy, "a phase does not leave its decoy")


def _confirm_decoy(game: Game, decoy: Language, whole: Language, attack: Attack) -> None:
    missed, condition = whole - decoy, attack.plan["condition"]
    require(condition in ("angluin", "weak_angluin"), "its plan has no such condition")
    short = bool(missed) if condition == "angluin" else not missed.is_finite()
    require(short, "a decoy misses too little of L*")
    member, _ = decoys_of(game.context, attack.plan)
    require(may_equal(member, decoy), "a decoy is not the plan's")


def _confirm_mistake(
    game: Game, notion: Notion, phase: Phase, construction: str, is_finished: bool
) -> None:
    """A phase of a diagonal argument or a dead sample. Only a finished run has their target."""
    context, moment = game.context, game.moments[(phase.fooled_at or phase.end) - 1]
    output = novel_output(notion, moment)
    if construction in ("luring", "hidden_rows"):
        lured = output is not None and output in context.language(str(phase.decoy))
        require(lured, "an output is not in its decoy")
    require(output is None or output not in game.sample, "an output is not withheld")
    if is_finished and meets(notion, moment, context.language(str(game.target))):
        # These play for several languages at once, and a trace names only the worst.
        require(construction in ("dodging", "withholding"), "the generator succeeds on the target")
        others = Language(context.domain.region, context.domain) - set(
            () if output is None else [output]
        )
        require(context.oracles.between(game.sample, others) is not None, "an output is right")
