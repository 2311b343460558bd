"""`finite_thickness`, one family at a time. Members that are the same language count once."""

from collections.abc import Iterator
from itertools import chain, islice

from collections_lib.collection import Collection, Family
from collections_lib.formulas import any_of
from collections_lib.lim.printing import format_member, format_tuple
from collections_lib.regions import coordinates
from collections_lib.terms import constant, variable, variables
from verifier.arithmetic.elimination import eliminate, without_quantifiers
from verifier.arithmetic.instantiation import find_model
from verifier.inquiry import Inquiry
from verifier.kernel.budget import effort_limit
from verifier.kernel.definitions import Radius
from verifier.kernel.rules.thickness import CrowdedPoint, FewLanguages, has_small_name
from verifier.properties.linear.angluin import radii
from verifier.properties.linear.cones import Cone
from verifier.properties.linear.members import generic_name
from verifier.verdict import Finding, Undecided

_MAX_RADII = 4
_EFFORT = 4_000_000  # for one family
_STRIDES = (1, 2, 6, 60)


def crowded_point(collection: Collection, family: Family) -> CrowdedPoint | None:
    """A point, and a ray of members that contain it, each different from the next.

    Along a ray each point is in the end always in or always out, so the members could not keep
    changing if they were finitely many languages.
    """
    language = family.generic("p_")
    region, arguments = without_quantifiers(language.region), language.variables
    point = coordinates(region.arity)
    apart = [f"apart_{name}" for name in point]
    through = eliminate(language.admissible) & region.contains(variables(point))
    before = region.contains(variables(apart))
    cone = Cone(through & before, [[*arguments, *apart]])
    following = cone.successor(0, arguments)
    after = before.substitute(following)
    differ = any_of([before & ~after, ~before & after])
    if (found := cone.find(through & differ, tidy=[*point, *arguments])) is None:
        return None
    for stride in _STRIDES:
        at = found.terms([variable("t") * stride + stride - 1])
        rule = CrowdedPoint(
            format_tuple([constant(found.start[name]) for name in point]),
            format_member(family.at([at[name] for name in arguments]), collection.domain),
        )
        if all(find_model(need.counterexample) is None for need in rule.needs(collection)):
            return rule
    return None


def _radius(collection: Collection, family: Family) -> Radius:
    with effort_limit(_EFFORT):
        for radius in chain([Radius(1, 1)], islice(radii(family), _MAX_RADII)):
            if find_model(has_small_name(collection, family, radius).counterexample) is None:
                return radius
    raise Undecided(f"found no bound on the members of {family.name} that contain a point")


def _described(family: Family, radius: Radius, arity: int) -> str:
    size = "|x|" if arity == 1 else "(its largest |coordinate|)"
    slope = "" if radius.slope == 1 else f"{radius.slope}*"
    arguments = ", ".join(f"|{parameter.name}|" for parameter in family.parameters)
    return (
        f"each language of {family.name} that contains the point x is {generic_name(family)} "
        f"for some {arguments} ≤ {slope}{size} + {radius.offset}"
    )


def finite_thickness(inquiry: Inquiry) -> Iterator[Finding]:
    collection = inquiry.collection
    families = [family for family in collection.families if family.parameters]
    for family in families:
        if (rule := crowded_point(collection, family)) is not None:
            languages = f"{rule.language} for t = 0, 1, 2, ..."
            yield Finding(rule, f"the point {rule.point} lies in {languages}, which are distinct")
            return
    found = {family.name: _radius(collection, family) for family in families}
    lines = [_described(f, found[f.name], collection.domain.arity) for f in families]
    yield Finding(FewLanguages(found), "\n".join(lines) or "there are finitely many languages")


METHODS = {"finite_thickness": finite_thickness}
