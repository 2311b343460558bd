"""Finding adversaries that decide an index against each of the generator's outputs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, permutations
from typing import Literal

from collections_lib.collection import Collection, Family, Parameter
from collections_lib.domains import Domain
from collections_lib.logic.formulas import ge
from collections_lib.logic.regions import (
    Region,
    ball,
    coordinates,
    intersection,
    listed,
    unknown_set,
)
from collections_lib.logic.terms import Term, constant, variable, variables
from verifier.finders.members import Choose, build
from verifier.finders.metric.colourings import by_blocks
from verifier.finders.metric.exhausted import exhausted_keys
from verifier.finders.metric.languages import (
    Group,
    Index,
    Plan,
    by_key,
    distinct,
    fullest,
    least,
    rivals,
    starts,
)
from verifier.kernel.rules.diagonals import Dodge
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import period
from verifier.solvers.sets import simplest_model

Refuted = Literal["generatable", "non_uniformly_generatable"]


def dodging(collection: Collection, goal: Refuted) -> Iterator[Dodge]:
    domain, groups = collection.domain, list(rivals(collection.families))
    if goal == "generatable":  # a language alone is easiest to cover
        groups = [*([start] for start in starts(collection.families) if start[0].has_sets), *groups]
    plans = chain.from_iterable(_by_keys(collection, group, goal) for group in groups)
    if goal == "generatable":
        plans = chain(plans, *(by_blocks(domain, group) for group in groups))
    return _dodges(goal, plans, domain)


def dodging_in_l2(collection: Collection, goal: Refuted) -> Iterator[Dodge]:
    for keys in exhausted_keys(collection):
        plans = keys.covering() if goal == "generatable" else keys.passing_thresholds()
        yield from _dodges(goal, plans, collection.domain)


def _dodges(goal: Refuted, plans: Iterable[Plan], domain: Domain) -> Iterator[Dodge]:
    for members, index, pool in plans:
        yield Dodge(goal, distinct(members, domain), pool, (index,))


def _by_keys(collection: Collection, group: Group, goal: Refuted) -> Iterator[Plan]:
    """All the sets that are consulted at one key follow X, or just one of them does."""
    point = variables(coordinates(collection.domain.arity))
    yield following(group, [], point[:1], Region(("k",), ge(variable("k"), 0)))
    family, integers = group[0]
    plain = fullest(family, integers)
    ranges = dict(zip([p.name for p in family.parameters], plain.arguments, strict=True))
    for key, names in by_key(family, integers).items():
        singles = [(name,) for name in names]
        options = [tuple(names), *singles] if goal == "generatable" else [*singles, tuple(names)]
        for followers in dict.fromkeys(options):
            regions = [each for name in followers if isinstance(each := ranges[name], Region)]
            yield following(group, followers, key, intersection(regions))
        for name, touched in permutations(names, 2) if goal != "generatable" else ():
            if isinstance(keys := ranges[name], Region):
                yield following(group, [name], key, keys, touched)
        for name in names if goal == "generatable" and min(len(names), len(group)) > 1 else ():
            if isinstance(keys := ranges[name], Region):
                yield _paired(group, name, names, key, keys)


def following(
    group: Group, followers: Sequence[str], index: Index, pool: Region, touched: str | None = None
) -> Plan:
    """The followers are X and one more index, whose points can be revealed at once.

    The `touched` set has that index too, since one of its points may spend a whole row.
    """
    first = simplest_model(pool.formula, pool.names)
    start = listed(pool.arity, [] if first is None else [[first[name] for name in pool.names]])
    value = unknown_set("X", pool.arity) | start

    def choose(family: Family, side: int) -> Choose:
        def argument(parameter: Parameter, within: Region) -> Region:
            follows = parameter.name in followers and within.arity == pool.arity
            if parameter.name == touched:
                return least(family, side)(parameter, within) | start
            return value if follows else least(family, side)(parameter, within)

        return argument

    members = [build(*each, choose(each[0], side)) for side, each in enumerate(group)]
    return members, index, pool - start


def _paired(group: Group, shown: str, names: Sequence[str], key: Index, keys: Region) -> Plan:
    """An index is two stripes of keys. One set has both, and covers the rivals' other sets,
    which have one stripe each.
    """
    width = 2 * period([eliminate(keys.formula)], keys.names[0])

    def index(point: Sequence[Term]) -> Index:
        return (point[0] // width, *point[1:])

    start = ball(keys.arity, constant(width - 1))
    chosen = Region(keys.names, unknown_set("X", keys.arity).contains(index(variables(keys.names))))

    def choose(family: Family, side: int) -> Choose:
        def argument(parameter: Parameter, within: Region) -> Region:
            part = within if parameter.name == shown else least(family, side)(parameter, within)
            return part & (chosen | start) if parameter.name in names else part

        return argument

    first, *rest = variables(keys.names)
    pool = Region(keys.names, keys.contains([first * width, *rest]) & ge(first, 1))
    return (
        [build(*each, choose(each[0], side)) for side, each in enumerate(group)],
        index(key),
        pool,
    )
