"""The search for ever longer dead progressions, which make the dimension infinite.

With one coordinate this is complete: a dead sample lies in an intersection of boundedly many
languages that is dead too, and if that is large it holds a long progression of their period.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from collections_lib.formulas import Formula, all_of, ge, terms_of, within
from collections_lib.lim.printing import format_member, format_tuple
from collections_lib.regions import Region
from collections_lib.terms import Term, constant, variable, variables
from verifier.arithmetic.growth import growth
from verifier.arithmetic.instantiation import find_model
from verifier.arithmetic.rays import Ray, find_ray, persistent
from verifier.kernel.rules.dimension import DeadSample, GrowingSamples, contains_run
from verifier.properties.linear.dimension.closures import Closures, Vector

_MAX_ROUNDS = 12  # for each direction, with several coordinates
_LATE = 1000
_LENGTH = variable("length")


def growing_samples(closures: Closures) -> GrowingSamples | None:
    for direction in _directions(closures):
        if (rule := _along(closures, direction)) is not None:
            return rule
    return None


def _directions(closures: Closures) -> Iterator[Vector]:
    """The axes, the edges of the atoms in each plane of two coordinates, and the diagonals."""
    arity = closures.arity
    found = [[int(i == axis) for i in range(arity)] for axis in range(arity)]
    for family in closures.collection.families:
        for term in terms_of(family.region.formula):
            slopes = [growth(term, name)[1] for name in family.region.names]
            for i, j in combinations(range(arity), 2):
                if slopes[i] and slopes[j]:
                    ratio = -slopes[i] / slopes[j]
                    edge = {i: ratio.denominator, j: ratio.numerator}
                    found.append([edge.get(k, 0) for k in range(arity)])
    if arity > 1:
        found += [[1] * arity, [1] + [-1] * (arity - 1)]
    yield from dict.fromkeys(closures.whole_periods(each, closures.periods) for each in found)


def _along(closures: Closures, direction: Vector) -> GrowingSamples | None:
    collection = closures.collection
    sample = DeadSample(collection, _LENGTH)
    facts = [sample.next(), ge(_LENGTH, 0)]
    (start,) = sample.points
    shifts = {name: _LENGTH * d for x, d in zip(start, direction, strict=True) for name in x.free}

    def throughout(formula: Formula) -> Formula:
        # A long progression has a long part on which no atom changes its truth.
        return persistent(formula, shifts, forever=False)

    facts.append(
        throughout(collection.domain.region.contains(start) & within(start, sample.radius))
    )

    def avoid(point: Sequence[Term]) -> None:
        facts.extend([sample.far(point), throughout(sample.avoiders[-1].contains(start))])

    # This point is in the domain and outside the ball, so some language contains the sample.
    avoid([start[0] + (2 * sample.radius + 1) * closures.periods[0], *start[1:]])
    while closures.arity == 1 or len(sample.avoiders) < _MAX_ROUNDS:
        choices = {name for avoider in sample.avoiders for name in avoider.choice.free}
        moving = [name for name in ("length", *sample.names) if name not in choices]
        ray = find_ray(all_of(facts), moving, growing="length", tidy=1 + 2 * closures.arity)
        if ray is None:
            return None
        t, i = variables("ti")
        point = [ray.term(name, t) + i * d for name, d in zip(shifts, direction, strict=True)]
        # A late member of the family usually shows what is wrong with it, and cheaply.
        doubted = _LATE
        if not closures.is_infinite(closed := _closure_at(closures, point, doubted)):
            alive = GrowingSamples.alive(collection, point)
            if (model := find_model(alive)) is None:
                return GrowingSamples(format_tuple(point), _language(sample, ray))
            closed = _closure_at(closures, point, doubted := model["t"])
        avoid(closures.far_point(closed, sample, ray.at(doubted)))
    return None


def _closure_at(closures: Closures, point: Sequence[Term], t: int) -> Region:
    fixed = [x.substitute({"t": constant(t)}) for x in point]
    return closures.of(lambda language: contains_run(language, fixed, constant(t)))


def _language(sample: DeadSample, ray: Ray) -> str:
    """A language, in t, that the ray says contains its progression."""
    along = {name: ray.term(name, variable("t")) for name in sample.names}
    chosen = [(avoider, avoider.choice.value(ray.start)) for avoider in sample.avoiders]
    member = next(avoider.members[choice] for avoider, choice in chosen if choice >= 0)
    arguments = [argument.substitute(along) for argument in member.arguments]
    return format_member(member.family.at(arguments), sample.collection.domain)
