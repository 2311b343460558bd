"""Terms for a far point of an infinite closure, which serve as many other samples as possible."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from math import gcd, lcm

from collections_lib.logic.evaluation import holds
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, constant
from verifier.finders.dimension.closures import Closures
from verifier.kernel.rules.moves import DeadSample
from verifier.kernel.rules.samples import Vector
from verifier.kernel.smt.solver import Model
from verifier.solvers.linear.growth import period, whole_periods
from verifier.solvers.linear.rays import find_ray

Line = tuple[Sequence[Term], Vector]  # an anchor and a direction
_SCALES = (2**32 + 1, 2**33 - 1, 7**20)
_MAX_OFFSETS = 60
_MAX_ANCHORS = 16
_REMEMBERED = 12


class FarPoints:
    def __init__(self, closures: Closures, sample: DeadSample) -> None:
        self.closures, self.sample = closures, sample
        self._distance = sample.radius * (closures.factor + 2) + closures.const + 2
        self._directions = [
            tuple(s * d for d in way) for way in closures.directions for s in (1, -1)
        ]
        self._fixed: list[Line] = []
        self._seen: list[tuple[Region, Model]] = []

    def choose(self, closed: Region, model: Model) -> tuple[Term, ...]:
        """A point that, in the model, is outside the ball and in the closure.

        Lines with the fewest constants are taken, and of those the one that would have served the
        most earlier closures.
        """
        self._seen.append((closed, model))
        anchors = self._anchors()
        for tier in (product(anchors, self._directions), self._shifted_lines(anchors)):
            if lines := [line for line in dict.fromkeys(tier) if self._stays(line, closed, model)]:
                return self._point(max(lines, key=self._served), 1)
        return self._on_any_ray(closed, model)

    def _served(self, line: Line) -> int:
        return sum(self._stays(line, *each) for each in self._seen[-_REMEMBERED:-1])

    def _anchors(self) -> list[tuple[Term, ...]]:
        """Each coordinate is that of a named point: the first, or one that a language misses."""
        sample = self.sample
        points = dict.fromkeys([sample.named[0], *(each[0] for each in sample.strays)])
        mixed = product(*zip(*points, strict=True))
        return list(islice(dict.fromkeys([*points, *mixed]), _MAX_ANCHORS))

    def _shifted_lines(self, anchors: Sequence[Sequence[Term]]) -> Iterator[Line]:
        """In other residue classes: one coordinate is fixed, or all are moved along the line."""
        first = self.sample.named[0]
        for direction in self._directions:
            for axis in (index for index, d in enumerate(direction) if d):
                remainders = range(min(self.closures.periods[axis], _MAX_OFFSETS))
                for anchor, k in product(anchors, remainders):
                    yield (*anchor[:axis], constant(k), *anchor[axis + 1 :]), direction
            steps = gcd(*direction)
            for k in range(1, min(steps, _MAX_OFFSETS)):
                moved = (x + k * d // steps for x, d in zip(first, direction, strict=True))
                yield tuple(moved), direction

    def _point(self, line: Line, scale: int) -> tuple[Term, ...]:
        return tuple(a + self._distance * (scale * d) for a, d in zip(*line, strict=True))

    def _reaches(self, line: Line, scale: int, closed: Region, model: Model) -> bool:
        distance = self._distance.value(model) * scale
        values = [a.value(model) + distance * d for a, d in zip(*line, strict=True)]
        far = max(map(abs, values)) > self.sample.radius.value(model)
        return far and holds(closed.formula, dict(zip(closed.names, values, strict=True)))

    def _stays(self, line: Line, closed: Region, model: Model) -> bool:
        return all(self._reaches(line, scale, closed, model) for scale in (*_SCALES, 1))

    def _on_any_ray(self, closed: Region, model: Model) -> tuple[Term, ...]:
        ray = find_ray(closed.formula, closed.names)
        assert ray is not None
        periods = [
            lcm(own, period([closed.formula], name))
            for own, name in zip(self.closures.periods, closed.names, strict=True)
        ]
        direction = whole_periods([ray.direction[x] for x in closed.names], periods)
        start = [ray.start[name] for name in closed.names]
        line: Line = (_anchor(start, direction, self.sample, model), direction)
        # A line that comes up again stands still; it matched a sample point by chance.
        fixed = ([constant(x.value(model)) for x in line[0]], direction)
        if fixed in self._fixed:
            line = fixed
        self._fixed.append(fixed)
        scale = next(4**n for n in count() if self._reaches(line, 4**n, closed, model))
        return self._point(line, scale)


def _anchor(
    start: Sequence[int], direction: Vector, sample: DeadSample, model: Model
) -> list[Term]:
    """A point of the ray's line, as terms with the smallest constants that can be found."""
    pivot = next(index for index, step in enumerate(direction) if step)
    back = start[pivot] // direction[pivot]
    values = [x - back * step for x, step in zip(start, direction, strict=True)]
    if len(values) == 1:
        return [constant(values[0])]

    def explanations(index: int) -> Iterator[Term]:
        for point in sample.named:
            # The line through a sample point, and the sample point's own coordinates.
            steps = point[pivot] // abs(direction[pivot]) * (1 if direction[pivot] > 0 else -1)
            yield point[index] - steps * direction[index]
            yield from (x * factor for x in point for factor in (1, -1, 2))
        yield constant(0)

    def explained(index: int, value: int) -> Term:
        best = min(explanations(index), key=lambda term: abs(value - term.value(model)))
        return best + (value - best.value(model))

    return [constant(v) if i == pivot else explained(i, v) for i, v in enumerate(values)]
