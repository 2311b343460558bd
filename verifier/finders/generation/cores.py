"""The infinite sets that a member is sure to have, and the sets that tell members apart far out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from collections_lib.collection import Collection, Family
from collections_lib.logic.formulas import (
    TRUE,
    Compare,
    Formula,
    eq,
    exists,
    ge,
    infinitely_many,
    map_atoms,
    subformulas,
    truth,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import constants, variable
from verifier.finders.members import eventual, eventual_upper, lower, radii
from verifier.kernel.definitions.witnesses import SIZE, of_size
from verifier.kernel.rules.counting import UNBOUNDED
from verifier.kernel.rules.ranks import REACH, Landmark, Part
from verifier.kernel.rules.unions import far_point
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import period
from verifier.solvers.sets import anywhere, model_of, possible, reached, smallest_models
from verifier.solvers.simplification import pruned, tidy
from verifier.solvers.tentative import tentatively

_MAX_VALUES = 4  # of one family's integers
_MAX_CELLS = 8
_EFFORT = 2_000_000  # for one guess


def never(failures: Iterable[Formula]) -> bool:
    """Whether they are all refuted soon enough."""
    with tentatively(effort=_EFFORT):
        return all(model_of(each) is None for each in failures)
    return False


def is_infinite(points: Region, given: Formula = TRUE) -> bool:
    """For some values."""
    return model_of(given & points.infinite()) is not None


@lru_cache(maxsize=256)
def own_core(collection: Collection, family: Family) -> Part | None:
    """What a member's integers and size force or, if that is finite, what a point of it does."""
    member, domain = family.generic("p_"), collection.domain
    given = member.admissible & of_size(member)
    context = possible(given)
    for forced in (eventual(member, collection), lower(member, collection, of_size(member))):
        lost = forced - forced.ball(SIZE) - member.region
        if model_of(given & (~forced.infinite() | lost.inhabited())) is None:
            return Part(family.name, _far_form(forced, collection, context))
    point = far_point(domain.arity)
    names = tuple(name for x in point for name in x.free)
    has_point = member.region.contains(point)
    forced = lower(member, collection, of_size(member) & has_point)
    telling = Region(names, eliminate(possible(given & has_point) & forced.infinite()))
    if model_of(given & ~(telling & member.region).inhabited()) is not None:
        return None
    telling = tidy(telling, domain, context)
    where = (telling & member.region & telling.ball(REACH)).contains(point)
    core = _far_form(forced, collection, context & telling.contains(point))
    return Part(family.name, core, integers=names, where=where, landmarks=(Landmark(telling),))


def _far_form(points: Region, collection: Collection, context: Formula) -> Region:
    """Without what matters only within the size's radius."""
    near = next(radii(collection.families)).ball(points.arity).contains(points.point)
    inside = collection.domain.region.contains(points.point)
    far = inside & pruned(points.formula, context & inside & ~near)
    return tidy(points.where(far), collection.domain, context)


@lru_cache(maxsize=256)
def forced_sets(collection: Collection, family: Family) -> tuple[Region, ...]:
    """What the members are sure to have as their integers grow, and at small values of these."""
    member = family.generic("p_")
    forced, guard = eventual(member, collection), possible(member.admissible)
    forced = without_named(forced, named_points(collection, family))
    names = [name for name in member.variables if name in forced.free]
    guard = eliminate(exists([name for name in member.variables if name not in names], guard))
    models = islice(smallest_models(guard, names), _MAX_VALUES)
    small = (forced.substitute(constants({name: each[name] for name in names})) for each in models)
    found = filter(is_infinite, [*limits(forced, guard, names), *small])
    return tuple(tidy(each, collection.domain) for each in distinct(found))


@lru_cache(maxsize=256)
def named_points(collection: Collection, family: Family) -> frozenset[str]:
    """The integers that only name points: they are only equated, and the core is without them."""
    member, own = family.generic("p_"), own_core(collection, family)
    atoms = (each for each in subformulas(member.region.formula) if isinstance(each, Compare))
    ordered = (name for each in atoms if each.relation == ">=" for name in each.free)
    return member.region.free.difference(ordered, member.free if own is None else own.core.free)


def without_named(points: Region, naming: frozenset[str]) -> Region:
    def far_away(atom: Formula) -> Formula:
        if isinstance(atom, Compare) and not naming.isdisjoint(atom.free):
            return truth(atom.relation == "!=")
        return atom

    return points.where(map_atoms(points.formula, far_away))


def limits(points: Region, guard: Formula, names: Iterable[str]) -> Iterator[Region]:
    """The points that stay in the set as one of these integers grows, with a fixed remainder."""
    for name in names:
        x, step = variable(name), period([points.formula], name)
        others = sorted((points.free | guard.free) - {name})
        for rest in range(min(step, _MAX_VALUES)):
            for side in (ge(x, 0), ge(-x, 0)):
                allowed = guard & side & eq(x % step, rest)
                if model_of(infinitely_many([name], exists(others, allowed))) is not None:
                    has = exists(others, allowed) & ~exists(others, allowed & ~points.formula)
                    yield points.where(eliminate(infinitely_many([name], eliminate(has))))


def distinct(sets: Iterable[Region]) -> list[Region]:
    """One of each group that differ only in finitely many points."""
    kept: list[Region] = []
    for each in dict.fromkeys(sets):
        if all(is_infinite((each - other) | (other - each)) for other in kept):
            kept.append(each)
    return kept


def by_remainders(collection: Collection, part: Part) -> list[Part]:
    """Parts in whose cores the family's integers have fixed remainders."""
    member, found = collection.family(part.family).generic("p_"), [part]
    for name in member.variables:
        step = period([part.core.formula], name)
        if 1 < step * len(found) <= _MAX_CELLS:
            cases = [eq(variable(name) % step, rest) for rest in range(step)]
            split = (replace(p, where=p.where & case) for p in found for case in cases)
            found = [p for p in split if model_of(member.admissible & p.where) is not None]
    return found


def ends(collection: Collection, part: Part) -> list[Region]:
    """A core, cut by what the families have or can have into pieces; the infinite ones."""
    member, found = collection.family(part.family).generic("p_"), [part.core]
    given = possible(member.admissible & of_size(member) & part.where)
    for cut in _cuts(collection):
        for piece in list(found):
            halves = [piece & cut, piece - cut]
            if all(is_infinite(each, given) for each in halves):
                kept = [each for each in halves if never([given & ~each.infinite()])]
                if kept and len(found) + len(kept) - 1 <= _MAX_CELLS:
                    found = [*(each for each in found if each is not piece), *kept]
    return [tidy(each, collection.domain, given) for each in found]


@lru_cache(maxsize=16)
def _cuts(collection: Collection) -> list[Region]:
    members = [family.generic("p_") for family in collection.families]
    forced = (each for family in collection.families for each in forced_sets(collection, family))
    rooms = (
        anywhere(reached(chosen, member.admissible), member.variables)
        for member in members
        for chosen in member.set_arguments(*UNBOUNDED)
        if chosen.arity == collection.domain.arity
    )
    free = (anywhere(eventual_upper(each), each.variables) for each in members)
    return distinct([*forced, *free, *rooms])
