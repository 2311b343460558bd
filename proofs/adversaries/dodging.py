"""The player of the kernel's rule `Dodge`, which explains it (Metric, Lemmas C.1 and C.2)."""

from collections.abc import Iterator
from itertools import islice

from collections_lib.domains import Point
from collections_lib.logic.regions import Region
from proofs.adversaries.adversary import Adversary, Ending, NoAttack, Plan, novel_output, usable
from proofs.adversaries.diagonals import (
    FEEDBACK,
    Cells,
    diagonal_plan,
    is_in_the_limit,
    mistake,
    proved_diagonal,
    settle,
)
from proofs.balls import geometry_of, row_starts
from proofs.context import Context
from proofs.game import BrokenInvariant, Game, Unfinished
from proofs.notions import Notion
from proofs.notions.breadth import produced
from proofs.trace import Attack
from verifier.kernel.rules.diagonals import Board, Dodge
from verifier.languages import Language


class _Indices:
    """Which indices are in X and which are out so far, and the revealing of what they bring."""

    def __init__(self, game: Game, board: Board) -> None:
        geometry, domain = geometry_of(game.context.collection), game.context.domain
        self._game, self._domain, self._cells = game, domain, Cells(board, domain)
        self._decided: dict[Point, bool] = {}
        self._open = [
            (i for i in Language(part, self._cells.pool.domain) if i not in self._decided)
            for part in board.parts
        ]
        fixed = Language(board.fixed, domain)
        self._useful = Language(geometry.useful(board.fixed), domain)
        self._due = fixed & self._useful
        self._idle = self._idle_points((fixed | self._cells.on | self._cells.off) - self._useful)
        game.referee.answering = self._answer
        for point in row_starts(geometry, fixed):
            game.reveal(point)

    def _decide(self, index: Point, chosen: bool) -> None:
        self._decided[index] = chosen
        self._due |= self._cells.brought(index, chosen) & self._useful

    def _answer(self, point: Point) -> bool:
        self.exclude(point)
        return point in self._due or point in self._game.sample

    def _idle_points(self, points: Language) -> Iterator[Point | None]:
        """Those that are never novel. A cover may need them, so each comes once it is certain."""
        for point in points:
            index = self._cells.index(point)
            while index is not None and index not in self._decided:
                yield None
            is_there = index is None or self._decided[index] == (point in self._cells.on)
            if is_there and point not in self._game.sample:
                yield point

    def advance(self) -> None:
        """Reveal an idle point, if one is due, and what the next indices bring."""
        self._due |= {point for point in islice(self._idle, 1) if point is not None}
        for part in self._open:
            self._decide(next(part), True)
            self._decide(next(part), False)
        for point in self._due - self._game.sample:
            self._game.reveal(point)
        self._due -= self._game.sample

    def exclude(self, point: Point) -> None:
        """An unseen point whose index is decided already is out for good, unless it is due."""
        if (index := self._cells.index(point)) is not None and index not in self._decided:
            self._decide(index, point in self._cells.off)

    def wrong_output(self, notion: Notion, patience: int) -> Point | None:
        """An answer may make points due, and the generator may output these. But they run out,
        unless it makes a mistake, and an infinite support has other points.
        """
        game = self._game
        for _ in range(patience):
            usable(notion, moment := game.moments[-1])
            is_point = notion.name == "generation"
            offered = produced(moment) if is_point else moment.support - game.sample
            wrong = (offered - self._due).first(1)
            if wrong or not offered or not is_point:
                return next(iter(wrong), None)
            game.reveal(next(iter(self._due - game.sample)))
        raise Unfinished("the points that the feedback gave away have not run out")

    def completions(self) -> Iterator[Region]:
        return self._cells.completions(self._decided)


def plan(context: Context, notion: Notion) -> Plan | None:
    if context.feedback is not None and not is_in_the_limit(notion):
        return None
    if context.feedback == "membership" and notion.name == "generation":
        raise NoAttack("a question a round may find a single point; attack infinite_coverage")
    lacking = "no choice of indices was found that shuts out each output"
    return diagonal_plan(Dodge, lacking, context, notion)


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    rule, has_feedback = proved_diagonal(game, attack, Dodge), game.rules.feedback is not None
    if has_feedback:
        game.require(rule.property == FEEDBACK, "one language gives the answers")
    elif is_in_the_limit(notion):
        game.require(
            rule.property in ("generatable", FEEDBACK), "the sequence covers each language"
        )
    else:
        game.require(rule.property != "non_uniform_with_noise", "an index brings finitely much")
    indices, moments = _Indices(game, rule.board(game.context.collection)), []
    for _ in range(attack.phases):
        start = game.round
        while game.round == start:
            indices.advance()
        if has_feedback:
            output = indices.wrong_output(notion, attack.patience)
        else:
            output = novel_output(notion, game.moments[-1])
        moments.append(game.moments[-1])
        if output is not None:
            indices.exclude(output)
        game.end_phase(None, game.round, error=mistake(output))
    ending = settle(game, notion, map(rule.members, indices.completions()), moments)
    target, answers = game.context.language(str(game.target)), game.generator_context.answers
    if any((point in target) != answer for point, answer in answers.items()):
        raise BrokenInvariant("an answer is not true of the target")
    return ending


DODGING = Adversary(
    "dodging",
    "builds its language around the generator's outputs (Metric, Lemmas C.1 and C.2)",
    plan,
    run,
    gives_feedback=True,
)
