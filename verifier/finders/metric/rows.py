"""Finding the rows of Lemma C.3: languages that stay alike while the adversary hides a part."""

from collections.abc import Iterator

from collections_lib.collection import Collection, Family, Member, Parameter
from collections_lib.domains import Domain
from collections_lib.logic.formulas import eq, exists, ge, same
from collections_lib.logic.regions import Region, ball, coordinates, unknown_set
from collections_lib.logic.terms import Term, constant, variable, variables
from verifier.finders.members import Shape, build, nothing, radii
from verifier.finders.metric.languages import (
    Integers,
    brought_by,
    distinct,
    first_integers,
    half,
    moving_integers,
)
from verifier.kernel.rules.diagonals import Lure
from verifier.solvers.linear.elimination import eliminate, without_quantifiers
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.linear.rays import find_ray
from verifier.solvers.linear.selection import select
from verifier.solvers.simplification import shortened

M, T = variables("mt")


def hidden_rows(collection: Collection) -> Iterator[Lure]:
    for family in (each for each in collection.families if each.has_sets):
        choices = [*moving_integers(family, M), *first_integers(family)[:1]]
        # The cross-section of a line is one point.
        lines = (
            p.within.arity == 1 for p in family.parameters if p.within and p.size == "infinite"
        )
        part = _stripes if any(lines) else _cross_section
        for integers in choices:
            row, pool = _rows(collection, family, integers, part)
            if "m" in row.free:
                yield _lure(collection.domain, row, pool, 0, T + 1)
                # Past the collection's constants, a row has each point that all later ones share.
                far = next(radii([family]))
                later = T * far.slope + 2 * far.offset
                yield _lure(collection.domain, row, pool, far.offset, later)


def _lure(domain: Domain, row: Member, pool: Region, first: int, later: Term) -> Lure:
    """The limit is the first row. The decoy is a later one, beyond radius t, with the past."""
    revealed = unknown_set("X", domain.arity)
    (limit,) = distinct([row.substitute({"m": constant(first)})], domain)
    base = shortened(limit.region.with_sets({"X": nothing(revealed)}), domain)
    past = revealed | (shortened(base & pool, domain) & ball(domain.arity, T))
    (decoy,) = distinct([row.substitute({"m": later}, {"X": past})], domain)
    return Lure(base, shortened(domain.region - base, domain), limit, T, decoy, pool)


def _rows(
    collection: Collection, family: Family, integers: Integers, part: Shape
) -> tuple[Member, Region]:
    """A language that is the m-th row together with X, and the pool in which X may lie."""
    domain = collection.domain
    adds = {
        p.name: found
        for p in family.parameters
        if p.size not in (None, "finite") and (found := _adds(family, integers, p)) is not None
    }

    def choose(parameter: Parameter, within: Region) -> Region:
        needed = parameter.size in ("infinite", "nonempty")
        row = part(within) if needed else nothing(within)
        if parameter.name not in adds:
            return row
        names, point = adds[parameter.name]
        return row | Region(names, unknown_set("X", domain.arity).contains(point))

    member = build(family, integers, choose)
    widest = build(family, integers, lambda parameter, within: choose(parameter, within) & within)
    full = widest.region.with_sets({"X": domain.region})
    # What X can add to every row, and what every row has anyway.
    lacking = exists(["m"], ge(M, 0) & ~full.contains(variables(coordinates(domain.arity))))
    pool = without_quantifiers(Region(coordinates(domain.arity), ~lacking))
    return member, shortened(pool, domain)


def _adds(
    family: Family, integers: Integers, parameter: Parameter
) -> tuple[tuple[str, ...], list[Term]] | None:
    """If a key of the set brings one point into the language: that point, in the key."""
    names, gain = brought_by(family, integers, parameter)
    one, other = (tuple(f"{stem}{i}" for i in range(gain.arity)) for stem in "uv")
    brought = eliminate(gain.contains(variables(one)))
    twice = brought & gain.contains(variables(other)) & ~same(variables(one), variables(other))
    if find_model(twice) is not None or (model := find_model(brought)) is None:
        return None
    return names, select(brought, one, model)


def _cross_section(points: Region) -> Region:
    """The m-th one along the first coordinate."""
    first = points.names[0]
    ray = None if points.free else find_ray(eliminate(points.formula), points.names, first)
    if ray is None:
        return points
    return Region(points.names, points.formula & eq(variable(first), ray.term(first, M)))


def _stripes(points: Region) -> Region:
    """One half at m = 0, and afterwards the other half, from m on."""
    first, later = (half(points, side).contains(points.point) for side in (0, 1))
    return points.where((eq(M, 0) & first) | (ge(M, 1) & later & ge(points.point[0], M)))
