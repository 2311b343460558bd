"""Lemma B.6: a discrete collection, placed on a packing of a metric space."""

from math import floor

from collections_lib.collection import Collection, Family
from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_tuple
from collections_lib.lim.reader import read_text
from collections_lib.lim.readings import format_family
from collections_lib.logic.formulas import all_of, eq
from collections_lib.logic.regions import coordinates, region
from collections_lib.logic.terms import variables
from collections_lib.spaces import UNIT

SPACES = ("R", "l2", "discrete")
_DROPPED = ("title", "source", "expect", "witness")


def embedding(collection: Collection, at: str, space: str = "R") -> Collection:
    """The points end up more than twice the larger scale apart, so no ball holds two.

    With c the least integer above that, the point x becomes c·x in R^k, and c·e_x in l2.
    Languages keep their names and arguments. `at` gives the scales, such as "1, 1/2".
    """
    scales = Fragments(collection.domain).scales(at)
    domain, spacing = collection.domain, floor(scales.larger * 2) + 1
    if space not in SPACES:
        raise InputError(f"the space is one of {', '.join(SPACES)}, not {space!r:.40}")
    if collection.space is not None:
        raise InputError(f"{collection.file}: the collection has a space already")
    if domain.base == "strings" and space != "discrete":
        raise InputError(f"{collection.file}: strings can only be given the discrete metric")
    if space == "discrete" and scales.larger >= UNIT:
        raise InputError("under the discrete metric the scales must be below 1")
    if space == "R":
        lines = [f"domain {Domain('Z', domain.arity)}", f"space R^{domain.arity}"]
        lines += (_stretched(family, domain, spacing) for family in collection.families)
    else:
        kept = (s for s in collection.statements if s.kind not in _DROPPED)
        if space == "l2":
            names = coordinates(domain.arity)
            space += f": {format_tuple(variables(names))} -> {spacing} * e({', '.join(names)})"
        lines = [*(statement.text for statement in kept), f"space {space}"]
    return read_text("\n".join([*lines, f"scales {scales}", ""]), collection.file)


def _stretched(family: Family, domain: Domain, spacing: int) -> str:
    whole = Domain("Z", domain.arity)
    taken = frozenset(parameter.name for parameter in family.parameters)
    points = region(
        domain.arity,
        family.region.free | taken,
        lambda x: (
            all_of(eq(each % spacing, 0) for each in x)
            & family.region.contains([each // spacing for each in x])
        ),
    )
    return f"language {family.name} = {format_family(family, points, whole)}"
