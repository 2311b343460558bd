"""The player of the kernel's rule `Dodge` against a threshold under noise.

One stream will not do, since its noise is seen in the end. So each phase is a run of its own, one
point longer than the last: the fixed points, and a point from each of some new indices. The
output's index is then decided against it, which makes at most one of these points noise.

An output may belong to another phase's index, and the two phases may then disagree about it. As
each has only one output, a fixed share of the phases agree, and these refute ever larger thresholds
for one language. The others are dropped.
"""

from collections.abc import Mapping
from functools import partial
from itertools import islice

from msgspec.structs import replace

from collections_lib.domains import Point
from proofs.adversaries.adversary import Adversary, Ending, Plan, plan_of, proved, usable
from proofs.adversaries.diagonals import (
    Cells,
    first_admissible,
    is_in_the_limit,
    mistake,
    open_property,
    worst_language,
)
from proofs.context import Context
from proofs.game import Game, Unfinished
from proofs.notions import Notion
from proofs.notions.breadth import produced
from proofs.trace import Attack
from verifier.constructions import construction
from verifier.kernel.rules.diagonals import Dodge
from verifier.languages import Language

_NAME = "non_uniform_with_noise"
_TRIES = 8  # phases for each that is kept

Decisions = Mapping[Point, bool]


def plan(context: Context, notion: Notion) -> Plan | None:
    if context.noise == 0 or is_in_the_limit(notion) or open_property(context, notion) is None:
        return None
    rule = construction(context.inquiry, _NAME, Dodge)
    return plan_of(rule, context) if rule is not None and rule.property == _NAME else None


def _shown(cells: Cells, index: Point) -> tuple[Point, bool, Point] | None:
    """The index, a decision with which it brings a point, and that point."""
    ways = ((index, side, x) for side in (True, False) for x in cells.brought(index, side).first(1))
    return next(ways, None)


def _agreeing(phases: list[Decisions]) -> list[int]:
    """Those with the fewest conflicts are taken first."""
    rivals = [
        {j for j, other in enumerate(phases) if any(own.get(i, v) != v for i, v in other.items())}
        for own in phases
    ]
    left, kept = set(range(len(phases))), []
    while left:
        kept.append(min(left, key=lambda i: (len(rivals[i] & left), i)))
        left -= rivals[kept[-1]] | {kept[-1]}
    return sorted(kept)


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    rule = proved(game, attack, Dodge)
    game.require(rule.property == _NAME and not is_in_the_limit(notion), "it refutes thresholds")
    board, domain = rule.board(game.context.collection), game.context.domain
    cells, used = Cells(board, domain), set[Point]()
    phases: list[Decisions] = []
    while len(kept := _agreeing(phases)) < attack.phases:
        if len(phases) == _TRIES * attack.phases:
            raise Unfinished("too few of the phases agree on one language")
        game.restart()
        indices = (i for i in cells.pool if i not in used)
        shown = list(islice(filter(None, map(partial(_shown, cells), indices)), len(phases) + 1))
        for point in [*Language(board.fixed, domain), *(point for _, _, point in shown)]:
            moment = game.reveal(point)
        usable(notion, moment)
        decided = {index: side for index, side, _ in shown}
        output = next(iter(produced(moment)), None)
        if output is not None and (index := cells.index(output)) is not None:
            decided[index] = output in cells.off
        phases.append(decided)
        used.update(decided)
        game.end_phase(None, game.round, error=mistake(output))
    decided = {index: side for number in kept for index, side in phases[number].items()}
    listed = first_admissible(game, map(rule.members, cells.completions(decided)))
    languages = [each.true for each in listed]
    runs = [game.moments[each.start - 1 : each.end] for each in game.phases]
    target = worst_language(game, notion, languages, [runs[number][-1] for number in kept])
    for number, phase in enumerate(game.phases):
        if number in kept:
            game.referee.admit_run(runs[number][-1].sample, target)
        else:
            game.phases[number] = replace(phase, fooled_at=None, details={"dropped": "a conflict"})
    scope = "the target" if len(languages) == 1 else f"one of {len(languages)} languages"
    return Ending(
        "fooled",
        f"Each phase started the generator afresh, on a larger sample with at most one point of "
        f"noise. At the end of {len(kept)} of them it failed {notion.name} for {scope}. A finite "
        "run does not refute larger thresholds. By the proof, the phases go on whatever it does.",
    )


NOISY_SAMPLES = Adversary(
    "noisy_samples",
    "ever larger samples, in which the point that the output relies on turns out to be noise",
    plan,
    run,
)
