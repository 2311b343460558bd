"""Lemma B.6's simulation: a discrete adversary plays against a generator in a metric space.

An enumeration is a cover, and a novel point is new. So it may treat the first novel point of an
output as the output, and whatever is a mistake for it is a mistake at the given scales.
"""

from msgspec.structs import replace

from collections_lib.domains import Point
from proofs.adversaries import Adversary, Ending, NoAttack, Plan, adversaries
from proofs.balls import geometry_of
from proofs.context import Context
from proofs.game import Game, Moment
from proofs.metric_plans import novel_output, open_to_attack
from proofs.notions import Notion, notion_named
from proofs.notions.metric import GENERATION, UNIFORM
from proofs.notions.non_uniform import NON_UNIFORM
from proofs.outputs import Move
from proofs.plugins import named
from proofs.scoring import meets
from proofs.trace import Attack
from verifier.languages import Language


class _Projection(Game):
    """The discrete game. Each of its rounds is played in the metric one, whose phases it shares."""

    def __init__(self, game: Game, notion: Notion) -> None:
        collection = game.context.collection.discrete()
        super().__init__(collection, game.player, game.rules, lambda _, each: game.enumerate(each))
        self._game, self._notion, self.phases = game, notion, game.phases

    def reveal(self, point: Point) -> Moment:
        moment = self._game.reveal(point)
        output = novel_output(self._notion, moment)
        support = Language.of_points([] if output is None else [output], self.context.domain)
        move = Move("point" if support else "nothing", support)
        self.context.sample = moment.sample
        self.points.append(point)
        self.moments.append(Moment(self, moment.round, moment.sample, move))
        return self.moments[-1]


def _discrete(notion: Notion) -> Notion:
    return notion_named(
        NON_UNIFORM.name if notion.name == UNIFORM.name else notion.name, "discrete"
    )


def plan(context: Context, notion: Notion) -> Plan | None:
    if open_to_attack(context, notion) is None:
        return None
    if notion.name != GENERATION.name and not geometry_of(context.collection).is_proper:
        raise NoAttack("a ball may be infinite, so a large sample need not pass a threshold")
    plain = Context(context.collection.discrete())
    for adversary in adversaries("discrete").values():
        if (found := adversary.plan(plain, _discrete(notion))) is not None:
            return {"discrete": adversary.name, **found}
    raise NoAttack("no discrete adversary was found")


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    adversary = named("construction", attack.plan["discrete"], adversaries("discrete"))
    projection = _Projection(game, notion)
    ending = adversary.run(projection, _discrete(notion), attack)
    game.target = projection.target
    if game.target is not None:
        target = game.context.oracles.language(game.target)
        for moment, plain in zip(game.moments, projection.moments, strict=True):
            if plain.support and not plain.support <= target:
                game.require(not meets(notion, moment, target), "a discrete mistake is a mistake")
    return replace(ending, reason=f"{ending.reason} Only novel points counted as outputs.")


ADVERSARIES = (
    Adversary(
        "embedded",
        "a discrete adversary, which ignores outputs that are not novel (Lemma B.6, Theorem 3.6)",
        plan,
        run,
        ("metric",),
    ),
)
