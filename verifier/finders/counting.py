"""How many languages there are: in all, and through one point."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import any_of, ge
from collections_lib.logic.regions import Region, coordinates, listed
from collections_lib.logic.terms import constant, variable, variables
from verifier.finders.asking import Asker
from verifier.finders.members import linear_families, nothing, radii, shapings, whole
from verifier.finders.switches import infinite_switches
from verifier.kernel.definitions.witnesses import Integers, Languages, Radius, Witness
from verifier.kernel.proof import Rule
from verifier.kernel.rules.counting import Amount, Injects, Names, has_short_name, needs_radius
from verifier.kernel.rules.deduction import ByDefinition
from verifier.solvers.linear.cones import Cone
from verifier.solvers.linear.elimination import eliminate, without_quantifiers
from verifier.solvers.linear.growth import generous
from verifier.solvers.prove import has_patterns, proves
from verifier.solvers.simplification import tidy, tidy_member
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided

_MAX_SHAPES = 16
_THICKNESS_EFFORT = 4_000_000  # for one family


def by_arguments(inquiry: Asker, name: Amount) -> Iterator[Rule]:
    """The arguments alone may be few enough names."""
    if not any(needs_radius(name, family) for family in inquiry.collection.families):
        yield Names(name)


def countable(inquiry: Asker, name: str) -> Iterator[Guess]:
    collection = inquiry.collection
    for family in linear_families(collection):
        for found in infinite_switches(collection, family):
            yield Guess(
                Injects(tidy(found.points, collection.domain), found.language(collection.domain))
            )
    wide = [family for family in collection.families if needs_radius("countable", family)]
    for radius in islice(radii(collection.families), 3):
        rule = Names("countable", {family.name: radius for family in wide})
        if proves(rule.needs(collection), collection.domain):
            yield Guess(rule)
    raise Undecided("no set parameter was shown to matter at finitely or infinitely many points")


def finite_thickness(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    """One family at a time, since there are finitely many. Equal members count once."""
    collection, found = inquiry.collection, dict[str, Radius]()
    families = [family for family in collection.families if family.parameters]
    for family in families:
        if (radius := _radius(family, [Radius(1, 1)])) is not None:
            found[family.name] = radius
        else:
            yield from _crowded(replace(collection, families=(family,)), name)
    for family in (each for each in families if each.name not in found):
        if (radius := _radius(family, islice(radii([family]), 4))) is None:
            raise Undecided(f"found no bound on the members of {family.name} that contain a point")
        found[family.name] = radius
    yield Names("finite_thickness", found)


def by_lengths(inquiry: Asker, name: str) -> Iterator[Rule]:
    """A word is longer than the arguments of the patterns that it matches."""
    collection, found = inquiry.collection, dict[str, Radius]()
    if not has_patterns(collection):
        return
    for family in (each for each in collection.families if each.parameters):
        for radius in (Radius(1, 0), Radius(3, 12)):
            if proves([has_short_name("finite_thickness", family, radius)], collection.domain):
                found[family.name] = radius
                break
        else:
            return
    yield Names("finite_thickness", found)


def _radius(family: Family, trials: Iterable[Radius]) -> Radius | None:
    with tentatively(effort=_THICKNESS_EFFORT):
        for radius in trials:
            if proves([has_short_name("finite_thickness", family, radius)]):
                return radius
    return None


def _crowded(collection: Collection, name: str) -> Iterator[Guess]:
    """A point, and languages through it that agree on ever larger balls."""
    for family in linear_families(collection):
        alone = replace(collection, families=(family,))
        shapes = (_pair, lambda s: s - _pair(s), whole, nothing)
        generic = family.generic("p_")
        for values in islice(shapings(generic, {}, shapes), _MAX_SHAPES):
            yield from map(Guess, _crowded_point(alone, values.member(generic)))


def _pair(points: Region) -> Region:
    named = [variables(f"{stem}{i}" for i in range(points.arity)) for stem in ("one", "two")]
    return points & listed(points.arity, named)


def _crowded_point(collection: Collection, language: Member) -> Iterator[Rule]:
    """A point, and a ray of the language's instances that contain it, each unlike the next.

    Along a ray each point is in the end always in or always out, so late instances agree on any
    given ball.
    """
    if not language.variables:
        return
    points, arguments = without_quantifiers(language.region), language.variables
    point = coordinates(points.arity)
    apart = [f"apart_{name}" for name in point]
    through = eliminate(language.admissible) & points.contains(variables(point))
    before = points.contains(variables(apart))
    cone = Cone(through & before, [[*arguments, *apart]])
    after = before.substitute(cone.successor(0, arguments))
    differ = any_of([before & ~after, ~before & after])
    if (found := cone.find(through & differ, tidy=[*point, *arguments])) is None:
        return
    slope, offset = generous(through)
    t, domain = variable("t"), collection.domain
    for late in (t + 1, t * 2 + 2, (t * slope + offset) * 60):
        two = [
            tidy_member(language.substitute(found.terms([late + step])), domain, ge(t, 0))
            for step in (0, 1)
        ]
        for pair in (two, two[::-1]):
            languages = [Languages(name, members=(m,)) for name, m in zip("KM", pair, strict=True)]
            rule = crowding([found.start[x] for x in point], languages)
            if proves(rule.needs(collection)):
                yield rule


def crowding(point: Sequence[int], languages: Sequence[Languages]) -> Rule:
    """The languages K and M, in t, contain the point, and first differ beyond radius t."""
    stems = [f"x_{i + 1}" for i in range(len(point))] if len(point) > 1 else ["x"]
    pairs = zip(stems, point, strict=True)
    integers = tuple(Integers(stem, values=(constant(x),)) for stem, x in pairs)
    witness = Witness(languages=tuple(languages), integers=integers)
    return ByDefinition("finite_thickness", False, witness)
