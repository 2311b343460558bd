"""Lemma B.1's adversary, which refutes one threshold of uniform generation.

It reveals a dead sample that passes the threshold, and then enough of the closure to leave nothing
novel there. A novel output is then outside the closure, so some consistent language lacks it.
"""

from itertools import islice

from collections_lib.domains import Domain, Point, from_coordinates
from collections_lib.lim.printing import format_point
from collections_lib.logic.terms import constant, variable
from proofs.adversaries.adversary import (
    Adversary,
    Ending,
    NoAttack,
    Plan,
    counterexample,
    novel_output,
    plan_of,
    proved,
)
from proofs.balls import Balls, first_novel, geometry_of, row_starts
from proofs.context import Context
from proofs.game import Game, Unfinished
from proofs.notions.metric import UNIFORM
from proofs.notions.notion import Notion
from proofs.scoring import meets
from proofs.trace import MAX_ROUNDS, Attack
from verifier.constructions import construction
from verifier.inquiry import Inquiry
from verifier.kernel.proof import DISCRETE, Fact
from verifier.kernel.rules.samples import DeadIntersection, LargeSamples
from verifier.languages.covers import covering_number
from verifier.languages.language import Language
from verifier.languages.members import language_of

_INFINITE = Fact("closure_dimension", "inf")
_DOUBLINGS = 17
_NEARBY = 6

# A closure with a finite cover, and languages that meet in it if they are known.
Dead = tuple[Language, list[Language]]


def _without_metric(context: Context) -> Inquiry:
    return context.inquiry.about(DISCRETE) if context.collection.space else context.inquiry


def plan(context: Context, notion: Notion) -> Plan | None:
    if notion.name != UNIFORM.name:
        return None
    geometry, inquiry = geometry_of(context.collection), context.inquiry
    uniform = inquiry.verdict("uniformly_generatable")
    if uniform.value is True or uniform.status == "not_applicable":
        return None
    if (verdict := inquiry.verdict("closure_dimension")).value != "inf":
        raise NoAttack(f"it needs an infinite dimension, but {verdict}")
    if geometry.is_proper:
        samples = construction(_without_metric(context), "closure_dimension", LargeSamples)
        if samples is not None and samples.is_endless():
            return plan_of(samples, context)
    if (rule := construction(inquiry, "closure_dimension", DeadIntersection)) is not None:
        return plan_of(rule, context)
    # Every finite part of a language that breaks this condition is dead.
    for found in counterexample(verdict, inquiry.root, "eventually_unbounded_closure").values():
        if (words := found.members[0].region).sort == "word":
            balls = words & words.ball(variable("t"))
            samples = LargeSamples("closure_dimension", words=balls, size="inf")
            if inquiry.attempt(samples) is not None:
                return plan_of(samples, context)
    raise NoAttack("the proof that the dimension is infinite names no dead samples")


def dead_rule(game: Game, attack: Attack) -> LargeSamples | DeadIntersection:
    """A finite closure is dead at any scales, so the discrete setting's samples serve too."""
    rule: LargeSamples | DeadIntersection
    if LargeSamples.__name__ in attack.plan["rule"]:
        rule = proved(game, attack, LargeSamples, _without_metric(game.context))
    else:
        rule = proved(game, attack, DeadIntersection)
    shown = rule.conclusion(game.context.collection) == _INFINITE
    game.require(shown, "the dead samples grow without end")
    return rule


def _dead(game: Game, rule: LargeSamples | DeadIntersection, t: int) -> Dead:
    domain = game.context.domain
    if isinstance(rule, DeadIntersection):
        at = {"t": constant(t)}
        named = (member.substitute(at) for member in rule.languages if "s" not in member.free)
        languages = [language_of(member, domain) for member in named]
        return Language(rule.common.substitute(at), domain), languages
    closure = game.context.oracles.closure(_sample(rule, t, domain))
    game.require(closure is not None and closure.is_finite(), "the sample is dead")
    assert closure is not None
    return closure, []


def _sample(rule: LargeSamples, t: int, domain: Domain) -> list[Point]:
    if rule.words is None:
        indices = range(t + 1 if rule.superset is None else t)
        return [from_coordinates([x.value({"t": t, "i": i}) for x in rule.point]) for i in indices]
    # A part of a dead sample is dead. These samples may be huge, and may grow only at some t.
    nearby = (rule.words.substitute({"t": constant(t + step)}) for step in range(_NEARBY))
    return max((Language(each, domain).first(t) for each in nearby), key=len)


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    """The threshold is the number of phases asked for."""
    geometry, domain = geometry_of(game.context.collection), game.context.domain
    rule, counted = dead_rule(game, attack), Language(domain.cut(geometry.counted), domain)
    for power in range(_DOUBLINGS):
        closure, languages = _dead(game, rule, 2**power)
        net = Balls(geometry, geometry.scales.adversary).net(closure & counted)
        points = list(islice(net, min((power + 1) * attack.phases, MAX_ROUNDS)))
        if (reached := covering_number(geometry, points)) >= attack.phases:
            break
    else:
        raise Unfinished("no dead sample that passes the threshold was reached")
    for point in dict.fromkeys([*points, *row_starts(geometry, closure)]):
        moment = game.reveal(point)
    while (left := first_novel(moment, closure)) is not None:
        moment = game.reveal(left)
    output = novel_output(notion, moment)
    allowed = Language(domain.region, domain) - set(() if output is None else [output])
    target = next((each for each in languages if output is None or output not in each), None)
    if target is None:
        target = game.context.oracles.between(game.sample, allowed)
    game.require(target is not None and game.sample <= target, "the target contains the sample")
    assert target is not None
    game.require(not meets(notion, moment, target), "the generator fails on the target")
    game.target = target.name
    error = "nothing novel" if output is None else f"{format_point(output)}, which the target lacks"
    game.end_phase(target.name, moment.round, covering_number=reached, error=f"outputs {error}")
    return Ending(
        "fooled",
        f"The generator failed at round {moment.round}, after a sample with covering number "
        f"{reached}. So no threshold up to {reached} serves it for every target. One run does not "
        "refute larger thresholds; since the dimension is infinite, each has such a run.",
    )


DEAD_SAMPLE = Adversary(
    "dead_sample",
    "passes a threshold with a sample whose closure it then exhausts (Metric, Lemma B.1)",
    plan,
    run,
)
