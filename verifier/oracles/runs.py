"""A long sample as a short formula, for the solvers."""

from itertools import count, takewhile

from collections_lib.domains import to_coordinates
from collections_lib.logic.formulas import Formula, any_of, ge, le, same
from collections_lib.logic.regions import Region, coordinates
from collections_lib.logic.terms import variables
from verifier.languages import Language

_SHORTEST = 4


def in_runs(sample: Language) -> Region:
    """Neighbouring points along an axis or the diagonal are one disjunct."""
    arity = sample.domain.arity
    if arity == 1:
        return sample.region
    x, left = variables(coordinates(arity)), {tuple(to_coordinates(point)) for point in sample}
    steps = [*(tuple(int(i == j) for j in range(arity)) for i in range(arity)), (1,) * arity]
    found: list[Formula] = []

    def run(start: tuple[int, ...], step: tuple[int, ...]) -> list[tuple[int, ...]]:
        line = (tuple(a + n * d for a, d in zip(start, step, strict=True)) for n in count())
        return list(takewhile(left.__contains__, line))

    for start in sorted(left):
        points, step = max(((run(start, d), d) for d in steps), key=lambda each: len(each[0]))
        if len(points) >= _SHORTEST:
            along = x[step.index(1)] - start[step.index(1)]
            on_line = same(x, [along * d + a for a, d in zip(start, step, strict=True)])
            found.append(on_line & ge(along, 0) & le(along, len(points) - 1))
            left.difference_update(points)
    return Region(coordinates(arity), any_of([*found, *(same(x, each) for each in sorted(left))]))
