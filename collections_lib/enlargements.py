"""The collections whose exact listings are another's listings with noise, or with omissions.

A family's last arguments name the points that are added or removed.
"""

from typing import Literal

from msgspec.structs import replace

from collections_lib.collection import Collection, Family, Parameter
from collections_lib.logic.formulas import all_of, eq, ge, le
from collections_lib.logic.regions import as_points, listed
from collections_lib.logic.terms import fresh, variable, variables


def with_noise(collection: Collection, most: int | Literal["finite"]) -> Collection:
    """Each L ∪ F. The named points may repeat or lie in L, so L is among them if not empty."""
    domain = collection.domain.region

    def widened(family: Family) -> Family:
        count = 1 if most == "finite" else most * domain.arity
        names = fresh(["noise"] * count, [each.name for each in family.parameters])
        if most == "finite":
            return replace(
                family,
                parameters=(*family.parameters, Parameter(names[0], "finite", domain)),
                region=family.region | (domain.unknown(names[0]) & domain),
            )
        points = as_points(variables(names), domain.arity)
        return replace(
            family,
            parameters=(*family.parameters, *map(Parameter, names)),
            guard=family.guard & all_of(map(domain.contains, points)),
            region=family.region | (listed(domain.arity, points) & domain),
        )

    families = tuple(map(widened, collection.families)) if most else collection.families
    return replace(collection, families=families)


def with_omissions(collection: Collection, most: int) -> Collection:
    """Each L ∖ F. The named points may repeat, and are removed only if `omits` is 1."""
    arity = collection.domain.arity

    def narrowed(family: Family) -> Family:
        stems = ["omits", *["omitted"] * most * arity]
        flag, *names = fresh(stems, [each.name for each in family.parameters])
        omits, points = variable(flag), as_points(variables(names), arity)
        removed = listed(arity, points)
        return replace(
            family,
            parameters=(*family.parameters, *map(Parameter, [flag, *names])),
            guard=family.guard & ge(omits, 0) & le(omits, 1),
            region=family.region - removed.where(removed.formula & eq(omits, 1)),
        )

    families = tuple(map(narrowed, collection.families)) if most else collection.families
    return replace(collection, families=families)
