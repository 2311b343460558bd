"""Dodging by blocks: in each period the adversary reveals one of two parts of the optional points.

Either part may cover the points that tell the languages apart. This refutes Theorem 3.5.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from collections_lib.collection import Family, Member, Parameter
from collections_lib.domains import Domain
from collections_lib.logic.formulas import TRUE, Formula, any_of, exists, ge, lt, same, within
from collections_lib.logic.regions import (
    Region,
    coordinates,
    intersection,
    listed,
    set_atoms,
    unknown_set,
)
from collections_lib.logic.terms import ZERO, Term, variable, variables
from verifier.finders.members import build, nothing
from verifier.finders.metric.languages import Group, Integers, Plan, fullest, least
from verifier.kernel.theories.integers import blocks
from verifier.solvers.linear.counting import split
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import magnitude, period
from verifier.solvers.linear.instantiation import find_model

_MAX_PERIOD = 1000
_MAX_COLOURINGS = 16
_PROBE = 1000


def by_blocks(domain: Domain, group: Group) -> Iterator[Plan]:
    full = [fullest(*each).region for each in group]
    bare = [build(*each, lambda parameter, within: nothing(within)).region for each in group]
    names = coordinates(domain.arity)
    regions = [intersection(full) - intersection(bare), *bare]
    formulas = [eliminate(each.contains(variables(names))) for each in regions]
    for axis in names:
        for shown, index, pool in _colourings(domain, formulas, axis):
            yield [showing(*each, shown) for each in group], index, pool


def _colourings(
    domain: Domain, formulas: Sequence[Formula], axis: str
) -> Iterator[tuple[Region, tuple[Term, ...], Region]]:
    """What is revealed, the index and the pool. The first formula gives the optional points."""
    names, x, k = coordinates(domain.arity), variable(axis), variable("k")
    width = period(formulas, axis)
    if width > _MAX_PERIOD:
        return
    far = max(magnitude(each)[1] for each in formulas) // width + 1
    block = Region(names, formulas[0] & ge(x, far * width) & lt(x, (far + 1) * width))
    # An endless block is cut into lines along the axis, each with an index of its own.
    endless = find_model(block.infinite()) is not None
    lines = [name for name in names if endless and name != axis]
    kept = [name for name in names if name not in lines]
    found = split(Region(tuple(kept), eliminate(exists(lines, block.formula))))
    if blocks.size(found) > _MAX_PERIOD:
        return
    place = kept.index(axis)
    cells = sorted((*c[:place], c[place] % width, *c[place + 1 :]) for c in blocks.points(found))
    own = [x % width if name == axis else variable(name) for name in kept]

    pooled = TRUE if domain.least is None else ge(k, 0)
    shifted = [(each, each.substitute({axis: x + width})) for each in formulas]
    changes = any_of((here & ~there) | (there & ~here) for here, there in shifted)
    if find_model(pooled.substitute({"k": x}) & changes) is not None:
        pooled &= ~within([k], far)  # the first blocks are unlike the others, and come whole
    pool = Region(("k", *lines), pooled & eliminate(exists(kept, block.formula)))

    sizes = range(1, len(cells) // 2 + 1)
    parts = list(islice((c for n in sizes for c in combinations(cells, n)), _MAX_COLOURINGS))
    starts = list(dict.fromkeys(cell[place] for cell in cells))
    for start, part in product(starts[:_MAX_COLOURINGS], parts):
        index = ((x - start) // width, *variables(lines))
        first = any_of(same(own, cell) for cell in part)
        chosen = unknown_set("X", len(index)).contains(index)
        shown = (chosen & first) | (~chosen & ~first) | ~pool.contains(index)
        yield Region(names, shown), index, pool


def showing(family: Family, integers: Integers, shown: Region) -> Member:
    """The member whose sets bring just the optional points that are shown."""

    def choose(parameter: Parameter, within: Region) -> Region:
        point = _brought(family, tuple(integers.items()), parameter)
        if parameter.size == "finite" or point is None:
            return least(family, 0)(parameter, within)
        return within & Region(coordinates(within.arity), shown.contains(point))

    return build(family, integers, choose)


@lru_cache(maxsize=64)
def _brought(
    family: Family, integers: tuple[tuple[str, Term], ...], parameter: Parameter
) -> Sequence[Term] | None:
    """A guess at the point that an element of the set adds, as in `{ 10*n for n in A }`."""
    assert parameter.within is not None
    names, arity = coordinates(family.region.arity), parameter.within.arity
    atoms = set_atoms(family.region.contains(variables(names)))
    if all(a.arguments == variables(names) for a in atoms if a.name == parameter.name):
        return variables(names) if arity == len(names) else None

    def having(keys: Sequence[Sequence[int]]) -> Region:
        def choose(each: Parameter, within: Region) -> Region:
            return listed(within.arity, keys if each == parameter else [])

        return build(family, dict(integers), choose).region

    keys = [[_PROBE + (i == moved) for i in range(arity)] for moved in range(-1, arity)]
    added = [(having([key]) - having([])).contains(variables(names)) for key in keys]
    models = [model for each in added if (model := find_model(each)) is not None]
    if len(models) < len(keys):
        return None
    base, *steps = models
    offsets = [key - _PROBE for key in variables(coordinates(arity))]
    return [
        sum((k * (step[x] - base[x]) for k, step in zip(offsets, steps, strict=True)), ZERO)
        + base[x]
        for x in names
    ]
