"""What the Metric paper's generators know of the sample, in any geometry."""

from collections.abc import Callable

from collections_lib.domains import Point
from proofs.balls import Balls, geometry_of
from proofs.context import Context
from proofs.game import Refusal, Step
from verifier.languages import Language
from verifier.languages.covers import covering_number


class Seen:
    """The distinct points in the order of their arrival, and the balls about them."""

    def __init__(self, context: Context) -> None:
        self.context, self.geometry = context, geometry_of(context.collection)
        self.points: list[Point] = []
        self.balls = Balls(self.geometry, self.geometry.scales.generator)
        self.cover = Balls(self.geometry, self.geometry.scales.adversary)
        self.sample = Language.of_points((), context.domain)
        self._number = self._counted = 0  # the covering number of so many of the points

    def add(self, point: Point) -> None:
        if point not in self.sample:
            self._record(point)
        self.sample = self.context.sample

    def later_half(self) -> "Seen":
        """As if the earlier half of the points had never come."""
        half, points = Seen(self.context), self.points[len(self.points) // 2 :]
        for point in points:
            half._record(point)
        half.sample = Language.of_points(points, self.context.domain)
        return half

    def _record(self, point: Point) -> None:
        self.points.append(point)
        self.balls.add(point)
        self.cover.add(point)

    def novel(self, points: Language | None) -> Point | None:
        return None if points is None else self.balls.first_outside(points)

    def is_alive(self, points: Language) -> bool:
        """Whether the set will do as an output. Without a metric a support must be infinite."""
        if self.context.collection.space is None:
            return not points.is_finite()
        return self.novel(points) is not None

    def has_passed(self, dimension: int) -> bool:
        """Whether N(ε; sample) has ever exceeded it. A point adds at most one ball."""
        if self._number <= dimension < self._number + len(self.points) - self._counted:
            self._number = max(self._number, covering_number(self.geometry, self.points))
            self._counted = len(self.points)
        return self._number > dimension


def stepping(recipe: Callable[[Seen], Callable[[], object]], context: Context) -> Step:
    """The recipe is called once a run, and its result once a round, with `Seen` up to date."""
    seen = Seen(context)
    gate = context.inquiry.verdict(seen.geometry.playable.property)
    if gate.value is False:
        raise Refusal(f"generation is not defined, since {gate}: {gate.argument}")
    answer = recipe(seen)

    def step(point: Point) -> object:
        seen.add(point)
        return answer()

    return step
