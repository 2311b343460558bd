"""`list_size`, where Angluin's condition fails.

A path carries a tower exactly when one quantifier-free formula has a cone of solutions: the
decoys' arguments are piecewise linear in the radii, and ever faster growing radii stay in one
piece. Where a path carries none, large enough samples show it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice, pairwise, product

from msgspec.structs import replace

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import all_of, eq, ge, gt
from collections_lib.logic.regions import Region, ball, coordinates
from collections_lib.logic.terms import ZERO, variable, variables
from verifier.finders.asking import Asker
from verifier.finders.members import is_linear_but_for_sets, linear_families, radii, suspects
from verifier.finders.switches import switches_of
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.definitions.closures import between
from verifier.kernel.definitions.witnesses import Languages, Witness
from verifier.kernel.proof import Fact, Obligation, Rule
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.rules.towers import EndlessTower, Gap, NoTower, Path, open_paths, stretches
from verifier.kernel.theorems.breadth import ANGLUIN
from verifier.kernel.theorems.clauses import Claim, Theorem
from verifier.kernel.theorems.lists import NEEDS_PARAMETERS
from verifier.solvers.linear.cones import Cone
from verifier.solvers.linear.elimination import eliminate, without_quantifiers
from verifier.solvers.linear.growth import period
from verifier.solvers.prove import proves
from verifier.solvers.sets import model_of
from verifier.solvers.simplification import tidy
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided

Tower = tuple[Member, ...]

_MAX_RADII = 3
_MAX_SUSPECTS = 4
_MAX_UNNAMED = 6
_EFFORT = 16_000_000
_PATH_EFFORT = 8_000_000


def list_size(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    angluin, collection = inquiry.value("angluin"), inquiry.collection
    if angluin is None:
        raise Undecided("it is 1 exactly when angluin holds, which is unknown")
    if angluin:
        return
    yield from map(Guess, _endless_towers(collection))
    no_tell_tale = Theorem((~ANGLUIN,), ~Claim(name, 1), "")
    yield ByTheorem(str(no_tell_tale), Fact(name, 2, relation=">="), (Fact("angluin", False),))
    height, settled = 2, cache(partial(_settle, collection))
    while True:
        with effort_limit(_EFFORT):
            found = _gaps(collection, height, settled)
        if isinstance(found, NoTower):
            break
        height = len(found)
        yield _at_least(found)
    yield found if found.gaps else ByTheorem(NEEDS_PARAMETERS.name, found.conclusion(collection))


def _gaps(
    collection: Collection, height: int, settled: Callable[[Path], Gap | Tower | None]
) -> NoTower | Tower:
    """A gap in each path that is long enough for a higher tower, or else such a tower."""
    gaps: dict[Path, Gap] = {}
    unsettled = None
    for path in open_paths(collection, height + 1, gaps):
        outcomes = map(settled, stretches(path))
        if (gap := next((each for each in outcomes if isinstance(each, Gap)), None)) is not None:
            gaps[gap.path] = gap
        elif isinstance(tower := settled(path), tuple):
            return tower
        else:
            unsettled = unsettled or path
    if unsettled is not None:
        raise Inconclusive(f"cannot rule out a tower through {', '.join(unsettled)}")
    return NoTower(height, tuple(gaps.values()))


def _settle(collection: Collection, path: Path) -> Gap | Tower | None:
    """Samples that show that the path carries no tower, or a tower; None if both are too hard.

    Refuting a chain is usually cheaper than refuting a cone, so one radius is tried first.
    """
    families = [collection.family(name) for name in path]
    linear = all(map(is_linear_but_for_sets, families))
    gaps = [Gap(path, radius) for radius in islice(radii(families), _MAX_RADII if linear else 1)]

    def gap(candidates: Sequence[Gap]) -> Gap | None:
        return next((each for each in candidates if is_met(each.obligation(collection))), None)

    def is_met(obligation: Obligation) -> bool:
        if linear:
            return model_of(obligation.counterexample, collection.domain) is None
        return proves([obligation], collection.domain)

    attempts: list[tuple[Callable[[], Gap | Tower | None], int]] = [
        (partial(gap, gaps[:1]), _PATH_EFFORT // 4),
        (
            partial(_tower_on, families)
            if "words" not in collection.features
            else partial(_some_tower, collection, path),
            _PATH_EFFORT // 2,
        ),
        (partial(gap, gaps), _PATH_EFFORT),
    ]
    for attempt, effort in attempts:
        with tentatively(effort=effort):
            if (found := attempt()) is not None:
                return found
    return None


def _tower_on(families: Sequence[Family]) -> Tower | None:
    """Members of these families, each a decoy for every ball of the one before."""
    if any(family.features for family in families):
        return None
    members = [family.generic(f"p{i}_") for i, family in enumerate(families)]
    arity, names = members[0].region.arity, [f"t{depth}" for depth in range(1, len(members))]
    facts, levels = [eliminate(member.admissible) for member in members], []
    for t, (language, decoy) in zip(names, pairwise(members), strict=True):
        point = [f"{x}_{t}" for x in coordinates(arity)]
        sample = language.region & ball(arity, variable(t))
        facts += [
            ge(variable(t), 0),
            eliminate(between(sample, decoy.region, language.region)),
            without_quantifiers(language.region - decoy.region).contains(variables(point)),
        ]
        levels.append([*decoy.variables, t, *point])
    # A larger sample at one level leaves the languages above it as they are.
    cone = Cone(all_of(facts), [list(chain(*levels[i:])) for i in range(len(levels))])
    growing = [gt(shifts[t], 0) for t, shifts in zip(names, cone.shifts, strict=True)]
    arguments = [name for member in members for name in member.variables]
    if (found := cone.find(all_of(facts + growing), tidy=arguments)) is None:
        return None
    at = dict.fromkeys(arguments, ZERO) | found.terms(variables(names))
    return tuple(member.substitute(at) for member in members)


def _some_tower(collection: Collection, path: Path) -> Tower | None:
    """Automata decide whether the path carries one, so the members keep their variables."""
    if len(path) > _MAX_UNNAMED:
        raise Inconclusive(f"towers of more than {_MAX_UNNAMED} are not searched")
    members = tuple(collection.family(name).generic() for name in path)
    return members if proves(_at_least(members).needs(collection), collection.domain) else None


def _at_least(tower: Tower) -> Rule:
    chosen = (Languages(f"L{depth}", members=(member,)) for depth, member in enumerate(tower))
    return ByDefinition("list_size", len(tower), Witness(languages=tuple(chosen)), ">=")


def _endless_towers(collection: Collection) -> Iterator[EndlessTower]:
    """A set parameter may let ever more points be taken away."""
    domain = collection.domain
    for family in (each for each in linear_families(collection) if each.has_sets):
        indices = [index for index, p in enumerate(family.parameters) if p.within is not None]
        generic, radius = family.generic("p_"), next(radii(collection.families))
        members = islice(suspects(generic, generic.admissible, domain), _MAX_SUSPECTS)
        for member, index, adds in product(members, indices, (True, False)):
            every = switches_of(member, index, adds)
            can_thin = not adds and every.points.sort == "integer"
            thinned = [replace(every, points=_half(every.points))] if can_thin else []
            for found in [every, *thinned]:
                if model_of(found.points.infinite(), domain) is not None:
                    yield EndlessTower(tidy(found.points, domain), found.language(domain), radius)


def _half(points: Region) -> Region:
    """A set that must not be empty, or not finite, keeps the other half."""
    width = period([points.formula], points.names[0])
    return points & points.where(eq(points.point[0] // width % 2, 0))
