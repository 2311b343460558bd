"""The forms that witnesses usually take, built from a collection's own formulas."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from collections_lib.collection import Collection, Family
from collections_lib.lim.printing import format_term, format_tuple
from collections_lib.terms import Term, constant, fresh, variable, variables
from verifier.nonlinear.candidates import Shape, edges, operations, shapes, simplest_first

Template = tuple[Term, ...]

_PER_SHAPE = 12
_MAX_TUPLES = 700


def parameters(family: Family) -> tuple[str, ...]:
    return tuple(parameter.name for parameter in family.parameters)


def generators(family: Family) -> list[Shape]:
    return shapes(family.region.names, family.region.formula)


def landmarks(family: Family) -> list[Template]:
    """Points in the family's parameters that are likely to be in its languages, and to matter."""
    own = variables(parameters(family))
    found: list[list[Template]] = []
    for shape in generators(family):
        starts = [*edges(shape), constant(0)]
        pool = [*starts, *(t + 1 for t in starts), *own, *(t + 2 for t in starts), constant(-1)]
        pool += [t + step for t in own for step in (1, -1)]
        values = simplest_first(list(dict.fromkeys(pool)), len(shape.unknowns))
        found.append([shape.at(each) for each in islice(values, _PER_SHAPE)])
    ranked = sorted(chain.from_iterable(map(enumerate, found)), key=lambda pair: pair[0])
    return list(dict.fromkeys(point for _, point in ranked))


def sequences(collection: Collection, index: Term) -> list[Template]:
    """Points, in `index` alone, along which the collection's languages run."""
    found = []
    for family in collection.families:
        for value in (1, 2):
            points = family.at([value] * len(family.parameters)).region
            for shape in shapes(points.names, points.formula):
                steps = (index, index + 1) if shape.unknowns else ()
                found += [shape.at([step] * len(shape.unknowns)) for step in steps]
    return list(dict.fromkeys(found))


def moving_arguments(
    collection: Collection, family: Family, fixed: Iterable[int]
) -> Iterator[Template]:
    """Arguments for the family, in t."""
    t = variable("t")
    along = [x for index in (t, -t) for point in sequences(collection, index) for x in point]
    pool = [t, *map(constant, (*fixed, 1, 0)), t + 1, -t, t + 2, -t - 1, constant(2), t * 2 + 2]
    pool += [*along, *(-x for x in along), t * 2 + 1, t * -2, t * t]
    every = simplest_first(list(dict.fromkeys(pool)), len(family.parameters))
    return (each for each in islice(every, _MAX_TUPLES) if any(term.free for term in each))


def infinite_parts(
    collection: Collection, family: Family, points: Sequence[Template]
) -> Iterator[str]:
    """Sets that a member containing the points may share with every other one that does."""
    taken = frozenset(parameters(family)).union(*[x.free for point in points for x in point])
    name, *coordinates = fresh(["n", *family.region.names], taken)
    n = variable(name)
    rays: list[Template] = []
    for a, b in pairwise(points):
        rays.append(tuple(y + (y - x) * n for x, y in zip(a, b, strict=True)))
    rays += sequences(collection, n)
    formulas = [each.region.formula for each in collection.families]
    powers = any(op.operator == "^" for formula in formulas for op in operations(formula))
    for point in (*points[-1:], *points[:1]):
        rays.append(tuple(x * (n + 1) for x in point))
        rays += [tuple(x * step for x in point) for (step, *_) in sequences(collection, n)]
        rays += [tuple(x ** (n + 1) for x in point)] if powers else []
    for shape in generators(family):
        rays += [shape.at([n] * len(shape.unknowns))] if shape.unknowns else []
    yield str(collection.domain)
    for ray in dict.fromkeys(rays):
        yield f"{{ {format_tuple(ray)} for {name} in N }}"
    head = format_tuple(variables(coordinates))
    for point in points[-1:]:
        yield f"{{ {head} : {coordinates[0]} >= {format_term(point[0])} }}"
        for ray in sequences(collection, n):
            tail = f"{format_term(ray[0])} >= {format_term(point[0])}"
            yield f"{{ {format_tuple(ray)} for {name} in N where {tail} }}"


def listing(points: Iterable[Template]) -> str:
    return "{" + ", ".join(map(format_tuple, points)) + "}"
