"""Spending the noise and the omissions that the rules allow, on any order of the target."""

from collections.abc import Iterator
from itertools import islice

from collections_lib.domains import Point
from proofs.game import Game, Order
from proofs.referee import outside
from verifier.languages import Language

# For n points, the choice is among the first 4n: early ones mislead most, and show in a short run.
_CHOICES = 4


def contaminated(order: Order, game: Game, target: Language) -> Iterator[Point]:
    rules, referee = game.rules, game.referee
    if game.is_replay:
        return order(game, target)
    if isinstance(rules.omissions, int) and rules.omissions:
        unseen = (target - game.sample).first(_CHOICES * rules.omissions)
        # A finite target keeps a point, so that there is something to show.
        referee.omit(_some(game, unseen, min(rules.omissions, max(0, len(unseen) - 1))), target)
    points = order(game, target - referee.omitted.keys() if referee.omitted else target)
    if rules.noise == "replay":
        return _with_replays(points, game, target)
    return _with_strays(points, game, target) if rules.noise else points


def _some(game: Game, points: list[Point], count: int) -> list[Point]:
    places = game.context.random.sample(range(len(points)), min(count, len(points)))
    return [points[place] for place in sorted(places)]


def _with_strays(points: Iterator[Point], game: Game, target: Language) -> Iterator[Point]:
    """The n strays come at random among the next 2n rounds."""
    noise, shown = game.rules.noise, game.referee.strays
    if isinstance(noise, int):
        fresh = [point for point in outside(target, _CHOICES * noise) if point not in shown]
        strays = _some(game, fresh, noise - len(shown))
    else:
        strays = [point for point in noise if point not in shown]
    turns = [True, False] * len(strays)
    game.context.random.shuffle(turns)
    for is_stray in turns:
        yield from [strays.pop(0)] if is_stray else islice(points, 1)
    yield from points


def _with_replays(points: Iterator[Point], game: Game, target: Language) -> Iterator[Point]:
    """After each point of the target, the answer to it is shown if that was a mistake."""
    for point in points:
        yield point
        if (output := game.moments[-1].output) is not None and output not in target:
            yield output
