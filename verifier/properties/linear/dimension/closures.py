"""Concrete closures, and the far points that show a closure to be infinite."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, count, product
from math import gcd, lcm

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.evaluation import holds
from collections_lib.formulas import all_of, terms_of
from collections_lib.regions import Region
from collections_lib.terms import Term, constant
from verifier.arithmetic.elimination import eliminate, without_quantifiers
from verifier.arithmetic.growth import growth, magnitude, period
from verifier.arithmetic.rays import find_ray, is_unbounded
from verifier.kernel.definitions import Consistent, closure
from verifier.kernel.rules.dimension import DeadSample
from verifier.kernel.solver import Model

Vector = tuple[int, ...]


class Closures:
    def __init__(self, collection: Collection) -> None:
        families = tuple(
            replace(
                family, guard=eliminate(family.guard), region=without_quantifiers(family.region)
            )
            for family in collection.families
        )
        self.collection = replace(collection, families=families)
        self.arity = collection.domain.arity
        self.periods = [
            lcm(*[period([f.region.formula], f.region.names[i]) for f in families])
            for i in range(self.arity)
        ]
        self.factor, self.const = magnitude(all_of(f.guard & f.region.formula for f in families))

    def of(self, consistent: Consistent) -> Region:
        return without_quantifiers(closure(self.collection, consistent, frozenset()))

    def is_infinite(self, points: Region) -> bool:
        return is_unbounded(points.formula, points.names)

    def whole_periods(self, direction: Sequence[int], periods: Sequence[int]) -> Vector:
        """The least multiple of the direction along which no remainder changes."""
        common = gcd(*direction)
        unit = [d // common for d in direction]
        times = lcm(*[p // gcd(p, d) for p, d in zip(periods, unit, strict=True) if d])
        return tuple(d * times for d in unit)

    @cached_property
    def directions(self) -> list[Vector]:
        """The axes, the edges of the atoms in each plane of two coordinates, and the diagonals."""
        arity = self.arity
        found = [[int(i == axis) for i in range(arity)] for axis in range(arity)]
        for family in self.collection.families:
            for term in terms_of(family.region.formula):
                slopes = [growth(term, name)[1] for name in family.region.names]
                for i, j in combinations(range(arity), 2):
                    if slopes[i] and slopes[j]:
                        ratio = -slopes[i] / slopes[j]
                        edge = {i: ratio.denominator, j: ratio.numerator}
                        found.append([edge.get(k, 0) for k in range(arity)])
        if arity > 1:
            found += [[1] * arity, [1] + [-1] * (arity - 1)]
        return list(dict.fromkeys(self.whole_periods(each, self.periods) for each in found))

    def far_point(self, closed: Region, sample: DeadSample, model: Model) -> tuple[Term, ...]:
        """Terms for a point that, in the model, is outside the ball and in the infinite closure.

        Terms in the sample's own points are tried first, since they serve other samples too.
        """
        periods = [
            lcm(own, period([closed.formula], name))
            for own, name in zip(self.periods, closed.names, strict=True)
        ]

        def reached(
            anchor: Sequence[Term], direction: Vector, scale: int
        ) -> tuple[Term, ...] | None:
            distance = (sample.radius * (self.factor + 2) + self.const + 2) * scale
            point = tuple(a + distance * d for a, d in zip(anchor, direction, strict=True))
            values = dict(zip(closed.names, [x.value(model) for x in point], strict=True))
            far = max(map(abs, values.values())) > sample.radius.value(model)
            return point if far and holds(closed.formula, values) else None

        both_ways = [tuple(s * d for d in each) for each in self.directions for s in (1, -1)]
        for anchor, direction in product(sample.points[:1], both_ways):
            stays = all(
                reached(anchor, direction, scale) for scale in (2**32 + 1, 2**33 - 1, 7**20)
            )
            if stays and (point := reached(anchor, direction, 1)):
                return point
        ray = find_ray(closed.formula, closed.names)
        assert ray is not None
        direction = self.whole_periods([ray.direction[name] for name in closed.names], periods)
        base = _anchor([ray.start[name] for name in closed.names], direction, sample, model)
        return next(p for n in count() if (p := reached(base, direction, 4**n)) is not None)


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
        for point in sample.points:
            # The line through a sample point, and the sample point's own coordinates.
            steps = point[pivot] // abs(direction[pivot]) * (1 if direction[pivot] > 0 else -1)
            yield point[index] - steps * direction[index]
            yield from (x * factor for x in point for factor in (1, -1, 2))
        yield constant(0)

    def explained(index: int, value: int) -> Term:
        best = min(explanations(index), key=lambda term: abs(value - term.value(model)))
        return best + (value - best.value(model))

    return [constant(v) if i == pivot else explained(i, v) for i, v in enumerate(values)]
