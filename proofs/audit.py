"""Re-checking a trace: the run is judged again, with the recorded moves for a generator."""

import shlex
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.domains import Point
from collections_lib.errors import InputError
from collections_lib.lim.reader import read_text
from proofs import runs
from proofs.adversaries import adversaries
from proofs.adversaries.adversary import NoAttack
from proofs.choices import promised
from proofs.context import Context
from proofs.enumerations.orders import Enumeration
from proofs.format_1.replays import confirm_replay
from proofs.game import BrokenInvariant, Game, Player, Unfinished
from proofs.guard import GeneratorFault
from proofs.hunting import Hunt, counts, summary
from proofs.notions import is_built_in_name, notion_named
from proofs.recording import Recording
from proofs.tables import named
from proofs.trace import BROKEN_OFF, MAX_ROUNDS, Attack, Rules, Score, Trace, read_trace, upgraded
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import Rejected
from verifier.languages.language import Language
from verifier.validation import validate


def audit_document(document: dict[str, Any]) -> list[str]:
    """The same for the decoded JSON of a trace or of a hunt."""
    trace = read_trace(document)
    if "worst" not in document:
        return audit(trace)
    try:
        hunt = replace(convert(document, Hunt), worst=trace)
    except ValidationError as error:
        raise InputError(f"not a hunt: {error}") from None
    if not hunt.runs or summary(hunt.notion, hunt.rounds, hunt.runs, trace) != hunt:
        raise Rejected("its summary is not what its runs lead to")
    worst = hunt.runs[0]
    claimed = worst.target, worst.enumeration, worst.seed, worst.outcome
    if claimed != (trace.target, trace.order, trace.rules.seed, trace.outcome) or (
        trace.outcome == "played"
        and (hunt.rounds, {hunt.notion: worst.score}) != (len(trace.outputs), trace.notions)
    ):
        raise Rejected("its worst run is not the one that it records")
    if (worst.mistakes, worst.density) != counts(trace.tally):
        raise Rejected("its worst run's counts are not those that it records")
    return [*audit(trace), "the hunt's other runs are not recorded, and so not re-checked"]


def audit(trace: Trace) -> list[str]:
    """What has been confirmed. Raises `Rejected` or `Inconclusive`."""
    if len(trace.outputs) != len(trace.enumeration) or len(trace.outputs) > MAX_ROUNDS:
        raise Rejected("it must have one output for each point, within the limit on rounds")
    if trace.window_size is not None:
        raise Inconclusive("its collection is a membership function, which a trace does not hold")
    trace = upgraded(trace)
    attack = trace.attack
    if (attack is None) != (trace.trace == "play"):
        raise Rejected("a replay has an attack, and a play has none")
    if attack is not None and (trace.partners or trace.tally):
        raise Rejected("a replay has no pairs or tally")
    added = trace.strays or trace.omitted or not trace.rules.is_plain
    told = any(each.asked is not None or each.answer is not None for each in trace.outputs)
    if attack is not None and trace.migrated and (added or told):
        raise Rejected("a replay of format 1 has no noise, omissions or feedback")
    if attack is not None and attack.custom:
        raise Inconclusive(f"{attack.notion} is a user's notion, which a trace does not hold")
    try:
        collection = read_text(trace.collection, trace.file, used=trace.used)
        validate(collection)
        for name, score in trace.notions.items():
            if score.custom and is_built_in_name(name, collection.setting):
                raise Rejected(f"it calls the built-in notion {name} a user's")
        if attack is not None and trace.migrated:
            scores, accepted = _judged_directly(trace, attack, collection)
        else:
            scores, accepted = _played_again(trace, collection), False
        standing = (
            [_standing(attack, collection, trace.rules, accepted)] if attack and attack.plan else []
        )
    except (InputError, BrokenInvariant) as error:
        raise Rejected(str(error)) from None
    except KeyError as error:
        raise Rejected(f"its plan lacks {error}") from None
    length = f"{trace.outcome}, after {len(trace.outputs):,} rounds and {len(trace.phases)} phases"
    return [
        "; ".join([length, *_counts(trace)]),
        *standing,
        *(_confirmed(n, s, scores.get(n), trace.migrated) for n, s in trace.notions.items()),
    ]


def _recorded(trace: Trace, collection: Collection) -> tuple[Player, Enumeration, Rules]:
    """A generator and an enumeration that repeat the run, and then end as it did."""
    ending = (Unfinished if trace.outcome == "unfinished" else GeneratorFault)(
        trace.reason if trace.outcome in BROKEN_OFF else "the recorded run ends too early"
    )
    points = trace.enumeration if trace.attack is None else trace.attack.drawn
    # Which points hide a target depends on the anchors that the checker of the day finds.
    is_dated = trace.migrated and trace.order == "hiding_cover"
    order = None if is_dated else promised(trace.order, collection)

    def recorded(game: Game, target: Language) -> Iterator[Point]:
        if order is None:
            game.referee.omit(() if game.is_replay else trace.omitted, target)
            for point, partner in zip_longest(points, trace.partners[: len(points)]):
                game.referee.next_partner = partner
                yield point
        else:
            yield from islice(order.points(game, target), len(points))
            if len(game.drawn) < len(points):
                return  # a finite target
        raise ending

    player = Player(trace.generator, Recording(trace.outputs, ending))
    rules = replace(trace.rules, seconds=max(trace.rules.seconds, 10))
    return player, Enumeration(trace.order, "", recorded), rules


def _played_again(trace: Trace, collection: Collection) -> dict[str, Score]:
    (player, order, rules), attack = _recorded(trace, collection), trace.attack
    if attack is None:
        names = [name for name, score in trace.notions.items() if not score.custom]
        notions = [notion_named(name, collection.setting) for name in names]
        rounds = max(1, len(trace.enumeration))
        again = runs.play(collection, player, str(trace.target), order, notions, rounds, rules)
    elif attack.plan and attack.construction is None:
        raise Rejected("its plan is for no construction")
    else:
        notion = notion_named(attack.notion, collection.setting)
        again = runs.replay(collection, player, notion, order, attack, rules)
    if again.outcome == "unfinished" and trace.outcome not in BROKEN_OFF:
        raise Inconclusive(again.reason)
    if again.outcome == "error" and (again.reason, "error") != (trace.reason, trace.outcome):
        raise Rejected(again.reason)
    claims = ["measure", "enumeration", "target", "phases", "strays", "omitted", "partners"]
    if trace.tally is not None:
        if again.tally is None and again.outputs and collection.space is None:
            raise Inconclusive(again.notes[-1])
        claims.append("tally")
    for claim in (
        claims if trace.outcome in BROKEN_OFF else ["outcome", *claims, "reason", "attack"]
    ):
        if getattr(again, claim) != getattr(trace, claim):
            raise Rejected(f"its '{claim}' is not what the recorded moves lead to")
    for round, (claimed, found) in enumerate(zip(trace.outputs, again.outputs, strict=True), 1):
        if (claimed.asked, claimed.answer) != (found.asked, found.answer):
            raise Rejected(f"its feedback at round {round} is not what the target gives")
    return again.notions


def _counts(trace: Trace) -> Iterator[str]:
    if trace.rules.noise or trace.rules.omissions:
        yield f"points stray: {len(trace.strays):,}; omitted: {len(trace.omitted):,}"
    if trace.rules.feedback:
        yield f"true answers: {sum(each.answer is not None for each in trace.outputs):,}"
    if trace.tally is not None:
        yield f"mistakes: {trace.tally.mistakes:,}; density: {trace.tally.density:g}"


def _judged_directly(
    trace: Trace, attack: Attack, collection: Collection
) -> tuple[dict[str, Score], bool]:
    """The scores of a format 1 replay, and whether the kernel accepts its plan's rule."""
    player, order, rules = _recorded(trace, collection)
    game, notion = (
        Game(collection, player, rules, order.points),
        notion_named(attack.notion, collection.setting),
    )
    if trace.measure != runs.measure_of(collection):
        raise Rejected("its 'measure' is not its collection's")
    # A predicate's window grows with the target, which only these know from the start.
    game.target = attack.plan.get("target")
    try:
        for point in trace.enumeration:
            game.reveal(point)
    except GeneratorFault as error:
        raise Rejected(str(error)) from None
    except Unfinished as error:
        raise Inconclusive(str(error)) from None
    game.target = trace.target
    accepted = confirm_replay(game, notion, trace, attack)
    return runs.scores(game, runs.scored_with(notion)), accepted


def _standing(attack: Attack, collection: Collection, rules: Rules, accepted: bool) -> str:
    """The rounds alone cannot show that the construction could go on for ever."""
    adversary = named("construction", str(attack.construction), adversaries(collection.setting))
    context = Context(collection)
    context.tell(rules)
    try:
        plan = adversary.plan(context, notion_named(attack.notion, collection.setting))
    except NoAttack as error:
        raise Rejected(f"its construction does not apply: {error}") from None
    if plan is None:
        raise Rejected(f"its construction does not attack {attack.notion}")
    if "unproved" in plan or "unproved" in attack.plan:
        return "the construction is not proved; only these phases are confirmed"
    if accepted or plan == attack.plan:
        return "the checker proves the counterexample on which the construction runs"
    return "the construction applies, but this counterexample is confirmed only for these phases"


def _confirmed(name: str, claimed: Score, found: Score | None, migrated: bool) -> str:
    if claimed.status == "undecided" and claimed != Score(
        "undecided", reason=claimed.reason, custom=claimed.custom
    ):
        raise Rejected(f"its score for {name} is undecided, and yet claims something")
    if claimed.custom or claimed.status == "undecided":
        why = "a user notion" if claimed.custom else "undecided"
        return f"{shlex.quote(name)}: not re-checked ({why})"  # the trace chose the name
    if found is not None and found.status == "undecided":
        raise Inconclusive(f"{name}: {found.reason}")
    if found is not None and migrated:  # a reason may name another language that serves as well
        found = replace(found, reason=claimed.reason)
    if found != claimed:
        raise Rejected(f"its score for {name} is not what the recorded moves earn")
    if claimed.status == "refused":
        return f"{name}: refused"
    end = f"holds from round {claimed.held_from}" if claimed.held_from else "fails at the end"
    window = ", on a window" if claimed.on_window else ""
    return f"{name}: fails at {claimed.failed_rounds:,} rounds, and {end}{window}"
