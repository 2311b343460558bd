"""`list_size`, where Angluin's condition fails, and a finite `mind_change_bound`.

A path carries a tower exactly when one quantifier-free formula has a cone of solutions: the
decoys' arguments are piecewise linear in the radii, and ever faster growing radii stay in one
piece. Where a path carries none, large enough samples show it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice, pairwise, product

from msgspec.structs import replace

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import Formula, all_of, eq, ge, gt, rename
from collections_lib.logic.regions import Region, ball, coordinates
from collections_lib.logic.terms import ZERO, constants, variable, variables
from verifier.finders.asking import Asker
from verifier.finders.members import (
    is_linear_but_for_sets,
    linear_families,
    member_in,
    radii,
    suspects,
)
from verifier.finders.shapes import shaped_members
from verifier.finders.switches import switches_of
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.definitions.closures import between
from verifier.kernel.definitions.witnesses import Languages, Witness, unknowns
from verifier.kernel.proof import Fact, Rule
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.rules.towers import (
    EndlessTower,
    Gap,
    Height,
    NoTower,
    Path,
    open_path,
    value_of,
)
from verifier.kernel.smt.solver import Model, solve
from verifier.kernel.theorems.breadth import ANGLUIN
from verifier.kernel.theorems.clauses import Claim, Theorem
from verifier.kernel.theorems.lists import NEEDS_PARAMETERS
from verifier.solvers.linear.cones import Cone
from verifier.solvers.linear.elimination import eliminate, without_quantifiers
from verifier.solvers.linear.growth import period
from verifier.solvers.prove import proves
from verifier.solvers.sets import model_of, simplest_model
from verifier.solvers.simplification import tidy, tidy_member
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided

Tower = tuple[Member, ...]

_MAX_RADII = 3
_MAX_SUSPECTS = 4
_MAX_UNNAMED = 6
_MAX_CONE = 12
_MAX_HEIGHT = 90  # a sentence cannot name many more languages
_MAX_SHAPINGS = 36
_MAX_TIDIED = 12  # arguments of a chain
_EFFORT = 16_000_000


def list_size(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    angluin, collection = inquiry.value("angluin"), inquiry.collection
    if angluin is None:
        raise Undecided("it is 1 exactly when angluin holds, which is unknown")
    if angluin:
        return
    yield from map(Guess, _endless_towers(collection))
    no_tell_tale = Theorem((~ANGLUIN,), ~Claim(name, 1), "")
    yield ByTheorem(str(no_tell_tale), Fact(name, 2, relation=">="), (Fact("angluin", False),))
    for rule in _Towers(collection, "list_size", _EFFORT).bounds(2):
        if isinstance(rule, NoTower) and not rule.gaps:
            yield ByTheorem(NEEDS_PARAMETERS.name, rule.conclusion(collection))
        else:
            yield rule


def mind_change_bound(inquiry: Asker, name: str) -> Iterator[Rule]:
    collection = inquiry.collection
    effort = _EFFORT // (16 if "nonlinear" in collection.features else 4)
    return _Towers(collection, "mind_change_bound", effort).bounds(1)


class _Towers:
    """What is known of the paths so far. The effort is that for one height."""

    def __init__(self, collection: Collection, name: Height, effort: int) -> None:
        self._collection, self._name, self._effort = collection, name, effort
        self._gaps: dict[Path, Gap] = {}
        # Chains of decoys for large samples, with the radii. Most start a tower.
        self._decoys: dict[Path, dict[str, int]] = {}
        self._carried: set[Path] = set()
        self._attempts: dict[tuple[object, ...], Gap | Tower | None] = {}

    def bounds(self, height: int) -> Iterator[Rule]:
        """Ever higher towers than one of this height, and then that there is no higher one.

        Mere chains are quick to find and can be long, so the kernel sees only the last of them.
        """
        waiting = self._longest_chain() if self._name == "mind_change_bound" else ()
        height = max(height, len(waiting))
        try:
            while (found := self._higher(height)) is not None:
                height, waiting = len(found), found
                if any(member.free for member in found):
                    yield self._at_least(found)
                    waiting = ()
        except Inconclusive:
            yield from [self._at_least(waiting)] if len(waiting) > 1 else ()
            raise
        yield from [self._at_least(waiting)] if len(waiting) > 1 else ()
        yield NoTower(height, tuple(self._gaps.values()), self._name)

    def _at_least(self, tower: Tower) -> Rule:
        chosen = (Languages(f"L{depth}", members=(member,)) for depth, member in enumerate(tower))
        value = value_of(self._name, len(tower))
        is_chain = self._name == "mind_change_bound" and not any(map(unknowns, tower))
        witness = Witness(languages=tuple(chosen))
        return ByDefinition(self._name, value, witness, ">=", 0 if is_chain else None)

    def _longest_chain(self) -> Tower:
        """Of single languages, each inside the next. This work grows with the file alone."""
        singles = {f.name: f.generic() for f in self._collection.families if not f.parameters}
        above: dict[str, list[str]] = {name: [] for name in singles}
        for pair in product(singles, repeat=2):
            if isinstance(found := self._settle(pair), Gap):
                self._gaps[pair] = found
            elif found is not None:
                above[pair[0]].append(pair[1])

        @cache
        def chain_from(name: str) -> Tower:
            return (singles[name], *max(map(chain_from, above[name]), key=len, default=()))

        return max(map(chain_from, singles), key=len, default=())[:_MAX_HEIGHT]

    def _higher(self, height: int) -> Tower | None:
        """A tower with one more language, or None once each path that long has a gap."""
        if height >= _MAX_HEIGHT:
            raise Inconclusive(f"towers of more than {_MAX_HEIGHT} are not searched")
        unsettled: dict[Path, None] = {}
        next_path = partial(open_path, self._collection, self._name, height + 1)
        with effort_limit(self._effort_for(height + 1)):
            while path := next_path(self._gaps.keys() | unsettled):
                if isinstance(found := self._settle(path), Gap):
                    self._gaps[found.path] = found
                elif found is None:
                    unsettled[path] = None
                else:
                    return found
        if unsettled:
            first = ", ".join(next(iter(unsettled)))
            raise Inconclusive(f"cannot rule out a tower through {first}")
        return None

    def _effort_for(self, height: int) -> int:
        """Past the height at which cones are searched, all of it goes to ruling out a chain."""
        return self._effort * (1 + height // _MAX_CONE)

    def _settle(self, path: Path) -> Gap | Tower | None:
        """A gap in the path, or a tower on it; None if both are too hard.

        Refuting a chain is usually cheaper than refuting a cone, so one radius is tried first.
        """
        parts, effort = self._between_singles(path), self._effort_for(len(path))
        runs = [run for part in parts for run in _stretches(part) if run not in self._carried]

        def gap_in(run: Path, count: int, share: int) -> Gap | Tower | None:
            if self._name == "list_size" and not self._is_linear(run):
                # It has one radius, and a short attempt would cost as much as the whole one.
                count, share = 1, effort // 2
            return self._once(self._gap, run, count, effort=share)

        def gap(count: int, share: int) -> Gap | Tower | None:
            return next(filter(None, (gap_in(run, count, share) for run in runs)), None)

        def tower(*searches: Callable[[Path], Tower | None]) -> Tower | None:
            found = []
            for part in parts:
                tried = (self._once(each, part, effort=effort // 4) for each in searches)
                if not isinstance(first := next(filter(None, tried), None), tuple):
                    return None
                self._carried.update(_stretches(part))
                found.append(first)
            return _stacked(found)

        return (
            tower(self._chain_on)
            or gap(1, effort // 8)
            or tower(self._chain_on, self._tower_on)
            or gap(_MAX_RADII, effort // 2)
        )

    def _once(
        self, search: Callable[..., Gap | Tower | None], *arguments: object, effort: int
    ) -> Gap | Tower | None:
        if (key := (search, *arguments)) not in self._attempts:
            found = None
            with tentatively(effort=effort):
                found = search(*arguments)
            self._attempts[key] = found
        return self._attempts[key]

    def _between_singles(self, path: Path) -> list[Path]:
        """What lies below a single language does not depend on what lies above it."""
        families = map(self._collection.family, path)
        cuts = {depth for depth, family in enumerate(families) if not family.parameters}
        return [path[top : end + 1] for top, end in pairwise(sorted({0, *cuts, len(path) - 1}))]

    def _is_linear(self, path: Path) -> bool:
        return all(map(is_linear_but_for_sets, map(self._collection.family, path)))

    def _gap(self, path: Path, count: int) -> Gap | None:
        """At one of the first so many radii."""
        families, domain = list(map(self._collection.family, path)), self._collection.domain
        linear = self._is_linear(path)

        def is_met(gap: Gap) -> bool:
            obligation = gap.obligation(self._collection, self._name)
            if not linear:
                return proves([obligation], domain)
            if (found := model_of(obligation.counterexample, domain)) is not None:
                slope, offset = gap.radius.slope, gap.radius.offset
                reach = {
                    f"t{d}": slope * found[f"size{d - 1}"] + offset for d in range(1, len(path))
                }
                self._decoys[path] = found | reach
            return found is None

        gaps = (Gap(path, radius) for radius in islice(radii(families), count if linear else 1))
        return next(filter(is_met, gaps), None)

    def _chain_on(self, path: Path) -> Tower | None:
        """Linear members that each lie properly inside the next, which forces a mind change."""
        families = list(map(self._collection.family, path))
        is_linear = self._collection.domain.sort != "word" and not any(f.features for f in families)
        if self._name == "list_size" or not is_linear:
            return None
        members = [family.generic(f"p{depth}_") for depth, family in enumerate(families)]
        steps = all_of(_properly_inside(*pair) for pair in pairwise(members))
        names = [name for member in members for name in member.variables]
        if (model := solve(steps)) is None:
            return None
        model = simplest_model(steps, names) or model if 0 < len(names) <= _MAX_TIDIED else model
        return tuple(member_in(model, member) for member in members)

    def _tower_on(self, path: Path) -> Tower | None:
        collection = self._collection
        if len(path) > _MAX_CONE:
            raise Inconclusive(f"towers of more than {_MAX_CONE} are not searched")
        if collection.domain.sort == "word" or collection.on(path).is_finite:
            return self._some_tower(path)
        choices = [shaped_members(collection.on(name), f"p{i}_") for i, name in enumerate(path)]
        towers = map(self._tower_among, islice(product(*choices), _MAX_SHAPINGS))
        return next(filter(None, towers), None)

    def _tower_among(self, members: Tower) -> Tower | None:
        """Values at which each member is a decoy for every ball of the one before."""
        arity, names = members[0].region.arity, [f"t{depth}" for depth in range(1, len(members))]
        facts, levels = [eliminate(member.admissible) for member in members], []
        for t, (language, decoy) in zip(names, pairwise(members), strict=True):
            point = [f"{x}_{t}" for x in coordinates(arity)]
            sample, differences = (
                language.region & ball(arity, variable(t)),
                language.region - decoy.region,
            )
            if self._name == "list_size":
                fits = between(sample, decoy.region, language.region)
            else:
                fits = sample.inside(decoy.region)
                differences |= decoy.region - language.region
            facts += [
                ge(variable(t), 0),
                eliminate(fits),
                without_quantifiers(differences).contains(variables(point)),
            ]
            levels.append([*decoy.variables, t, *point])
        # A larger sample at one level leaves the languages above it as they are.
        cone = Cone(all_of(facts), [list(chain(*levels[i:])) for i in range(len(levels))])
        growing = [gt(shifts[t], 0) for t, shifts in zip(names, cone.shifts, strict=True)]
        arguments = [name for member in members for name in member.variables]
        near = self._decoys.get(tuple(member.family.name for member in members), {})
        known = {name: near[name] for name in [*arguments, *names] if name in near}
        points = solve(all_of(facts).substitute(constants(known))) if known else None
        start = None if points is None else Model(points | known)
        if (found := cone.find(all_of(facts + growing), tidy=arguments, start=start)) is None:
            return None
        at = dict.fromkeys(arguments, ZERO) | found.terms(variables(names))
        return tuple(tidy_member(each.substitute(at), self._collection.domain) for each in members)

    def _some_tower(self, path: Path) -> Tower | None:
        """The members keep their variables, if they have any: automata decide the question."""
        if len(path) > _MAX_UNNAMED:
            raise Inconclusive(f"towers of more than {_MAX_UNNAMED} are not searched")
        collection = self._collection
        members = tuple(collection.family(name).generic() for name in path)
        needs = self._at_least(members).needs(collection)
        return members if proves(needs, collection.domain) else None


def _properly_inside(member: Member, other: Member) -> Formula:
    """Both exist. The elimination is the same for all members of two families."""
    one, two = member.family.generic("p_"), other.family.generic("q_")
    inside = one.region.inside(two.region) & ~two.region.inside(one.region)
    found = eliminate(one.admissible & two.admissible & inside)
    return rename(found, [*one.variables, *two.variables], [*member.variables, *other.variables])


def _stretches(path: Path) -> list[Path]:
    """The runs of two or more families in the path, the shortest and deepest first."""
    sizes = range(2, len(path) + 1)
    return [path[end - size : end] for size in sizes for end in range(len(path), size - 1, -1)]


def _stacked(towers: Sequence[Tower]) -> Tower:
    """Each starts with the language in which the one before ends. Radii are named by depth."""
    members = list(towers[0])
    for tower in towers[1:]:
        deeper = {f"t{d}": variable(f"t{d + len(members) - 1}") for d in range(1, len(tower))}
        members += [member.substitute(deeper) for member in tower[1:]]
    return tuple(members)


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
