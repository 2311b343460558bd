"""Finding languages whose intersection has a finite cover: dead samples, and growing ones."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from collections_lib.collection import Collection, Family, Member, Parameter
from collections_lib.logic.regions import Region, ball
from collections_lib.logic.terms import Term, constant, variables
from verifier.finders.members import Choose, build, radii
from verifier.finders.metric.exhausted import exhausted_keys
from verifier.finders.metric.languages import distinct, least, moving_integers, rivals
from verifier.kernel.rules.samples import DeadIntersection
from verifier.kernel.theories.metric import Geometry

S, T = variables("st")
_MAX_MOVES = 4


def sharing(collection: Collection, radius: Term | None = None) -> Iterator[tuple[Member, ...]]:
    """Rivals that share the exhausted keys, or up to two sets' points, within the radius.

    The default is one that takes in the collection's constants.
    """
    if radius is None:
        radius = constant(next(radii(collection.families)).offset)
    for keys in exhausted_keys(collection):
        yield distinct(keys.near(radius), collection.domain)
    for group in rivals(collection.families):
        sets = [p.name for p in group[0][0].parameters if p.within is not None]
        for names in [*combinations(sets, 1), (), *combinations(sets, 2)]:
            members = [
                build(*each, _with_ball(each[0], side, names, radius))
                for side, each in enumerate(group)
            ]
            yield distinct(members, collection.domain)


def growing(collection: Collection) -> Iterator[DeadIntersection]:
    """Candidates in t: a set grows, or integer parameters move."""
    fixed: dict[Member, None] = {}
    for languages in sharing(collection, T):
        fixed |= dict.fromkeys(languages)
        yield DeadIntersection(languages, "inf")
    members = [
        build(family, integers, least(family, side))
        for family in collection.families
        for side, time in enumerate((T, T + 1))
        for integers in islice(moving_integers(family, time), _MAX_MOVES)
    ]
    moving = distinct(members, collection.domain)
    for one, other in dict.fromkeys(product(moving, [*moving, *fixed])):
        if one != other:
            yield DeadIntersection((one, other), "inf")
    for endless in sweeping(collection):
        for others in ((), *zip(moving)):
            yield DeadIntersection((*endless, *others), "inf")


def sweeping(collection: Collection) -> Iterator[tuple[Member, ...]]:
    """In l2, infinitely many languages: integer parameters move with s. What they share can be
    less than what any finitely many do, and yet infinite.
    """
    for family in () if Geometry(collection).is_proper else collection.families:
        for integers in islice(moving_integers(family, S), _MAX_MOVES):
            sides = (build(family, integers, least(family, side)) for side in (0, 1))
            yield distinct(sides, collection.domain)


def _with_ball(family: Family, side: int, names: tuple[str, ...], radius: Term) -> Choose:
    def choose(parameter: Parameter, within: Region) -> Region:
        little = least(family, side)(parameter, within)
        return little | (within & ball(within.arity, radius)) if parameter.name in names else little

    return choose
