"""Attacking a generator where no lower bound applies: many targets, many enumerations."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from proofs import runs
from proofs.enumerations import Enumeration
from proofs.game import Game, Player
from proofs.notions import Notion
from proofs.referee import outside
from proofs.trace import FORMAT, Outcome, Rules, Score, Tally, Trace
from verifier.languages import Language
from verifier.oracles import Oracles

_SEEDS = 2


class Run(Struct, frozen=True):
    """`play` with this target, enumeration and seed repeats the run."""

    target: str
    enumeration: str
    seed: int
    outcome: Outcome
    score: Score
    mistakes: int | None = None
    density: float | None = None

    @property
    def badness(self) -> tuple[int, ...]:
        """A fault; failing at the end; not known to succeed; succeeding late; failing often."""
        score = self.score
        unmet = self.outcome == "error", score.status == "failed", score.status != "held"
        return *unmet, score.held_from or 0, score.failed_rounds


class Hunt(Struct, frozen=True):
    notion: str
    rounds: int
    points_needed: int | None  # the most that a run needed; None unless every run succeeded
    runs: tuple[Run, ...]  # the worst first
    worst: Trace

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **to_builtins(self)}

    def __repr__(self) -> str:
        return f"<Hunt of {len(self.runs)} runs; the worst is {self.runs[0]}>"


def counts(tally: Tally | None) -> tuple[int | None, float | None]:
    return (None, None) if tally is None else (tally.mistakes, tally.density)


def _suits(rules: Rules, target: Language) -> bool:
    """Whether the game can be played on it."""
    strays, omitted = (x if isinstance(x, tuple) else () for x in (rules.noise, rules.omissions))
    if any(point in target for point in strays) or any(point not in target for point in omitted):
        return False
    return bool(target - set(omitted)) and (not rules.pairs or bool(outside(target, 1)))


def hunt(
    collection: Collection,
    player: Player,
    notion: Notion,
    targets: int,
    orders: Sequence[Enumeration],
    rounds: int,
    rules: Rules,
) -> Hunt:
    draws = rules.pairs or rules.noise not in (0, "replay") or rules.omissions

    def attempts() -> Iterator[Run]:
        first = islice(Oracles(collection).languages(), targets)
        for target in (each for each in first if _suits(rules, each)):
            for order in orders:
                for seed in range(
                    rules.seed, rules.seed + (_SEEDS if order.random or draws else 1)
                ):
                    game = Game(collection, player, replace(rules, seed=seed), order.points)
                    outcome, reason = runs.play_on(game, str(target.name), rounds)
                    score = Score("undecided", reason=reason)
                    if outcome == "played":
                        score = runs.scores(game, [notion])[notion.name]
                    if score.status == "refused":
                        raise InputError(f"{notion.name} cannot be judged: {score.reason}")
                    counted = counts(runs.tally_of(game))
                    yield Run(str(target.name), order.name, seed, outcome, score, *counted)
                    if outcome == "error":
                        return

    found = list(attempts())
    if not found:
        raise InputError(
            "each of these targets is empty" + " or does not suit the game" * (not rules.is_plain)
        )
    worst = max(found, key=lambda run: run.badness)
    order = next(order for order in orders if order.name == worst.enumeration)
    rules = replace(rules, seed=worst.seed)
    trace = runs.play(collection, player, worst.target, order, [notion], rounds, rules)
    return summary(notion.name, rounds, found, trace)


def summary(notion: str, rounds: int, found: Sequence[Run], worst: Trace) -> Hunt:
    needed = [run.score.points_needed for run in found if run.score.points_needed is not None]
    most = max(needed) if len(needed) == len(found) else None
    ranked = sorted(found, key=lambda run: run.badness, reverse=True)
    return Hunt(notion, rounds, most, tuple(ranked), worst)
