"""The core condition, which decides `stable_infinite_coverage` for countable collections.

It does not split into pairs, but only the families that hold decoys for L can shrink its core.
"""

from collections.abc import Iterator

from collections_lib.collection import Collection, Family
from collections_lib.formulas import ge
from collections_lib.lim.printing import format_member, format_region
from collections_lib.regions import Region, ball
from collections_lib.terms import fresh, variable
from verifier.arithmetic.elimination import eliminate, simplified, without_quantifiers
from verifier.arithmetic.instantiation import find_model
from verifier.inquiry import Inquiry
from verifier.kernel.definitions import Radius
from verifier.kernel.rules.angluin import Decoys, Part
from verifier.kernel.rules.core import Core, Cores, NoCore, core_of
from verifier.properties.linear.angluin import radii, settle_pair
from verifier.properties.linear.members import generic_name, simplest_member
from verifier.properties.linear.tell_tale_shapes import describe_radius
from verifier.verdict import Finding


def core(collection: Collection, family: Family) -> tuple[Core, str] | NoCore:
    """The family's core, and its description; or a member that has none."""
    pairs = {r.name: settle_pair(collection, family, r, weak=False) for r in collection.families}
    needed = [p.radius for p in pairs.values() if isinstance(p, Part) and p.radius is not None]
    with_decoys = [name for name, outcome in pairs.items() if isinstance(outcome, Decoys)]
    language = family.generic("p_")
    for trial in radii(*collection.families):
        tried = [trial, *needed]
        radius = Radius(max(r.slope for r in tried), max(r.offset for r in tried))
        constraint, sample = radius.around(language)
        context = language.admissible & constraint
        points = language.region
        if with_decoys:
            points &= without_quantifiers(core_of(collection.on(with_decoys), points, sample))
        target = simplest_member(family, context & ~points.infinite())
        if target is None:
            return _written(collection, family, radius, points, bool(with_decoys))
        near = target.region & ball(collection.domain.arity, variable("t"))
        grown = target.region & core_of(
            collection.on(with_decoys or [family.name]), target.region, near
        )
        if find_model(ge(variable("t"), 0) & grown.infinite()) is None:
            return NoCore(format_member(target, collection.domain))
    raise AssertionError("unreachable")


def _written(
    collection: Collection, family: Family, radius: Radius, points: Region, shrinks: bool
) -> tuple[Core, str]:
    language = family.generic("p_")
    given = f"given {describe_radius(radius, family, collection.domain.arity)}"
    if not shrinks:
        whole = format_region(collection.domain.region, collection.domain)
        return Core(Part(radius=radius), whole), f"{generic_name(family)} is its own core, {given}"
    context = eliminate(language.admissible & radius.around(language)[0])
    short = Region(points.names, simplified(points.formula, context))
    names = [parameter.name for parameter in family.parameters]
    (size,) = fresh(["size"], names)
    spoken = {f"p_{name}": variable(name) for name in names} | {"size": variable(size)}
    text = format_region(short.substitute(spoken), collection.domain)
    legend = f", where {size} is its largest |parameter| or 0" if "size" in short.free else ""
    return Core(Part(radius=radius), text, size), (
        f"{generic_name(family)} has the core {text}, {given}{legend}"
    )


def core_condition(inquiry: Inquiry) -> Iterator[Finding]:
    if inquiry.value("infinite_languages") is not True:
        return
    cores, lines = {}, []
    for family in sorted(inquiry.collection.families, key=lambda each: len(each.parameters)):
        outcome = core(inquiry.collection, family)
        if isinstance(outcome, NoCore):
            yield Finding(
                outcome,
                f"for every finite T inside {outcome.target}, the languages between T and "
                f"{outcome.target} have a finite intersection",
            )
            return
        cores[family.name] = outcome[0]
        lines.append(outcome[1])
    yield Finding(Cores(cores), "\n".join(lines))


METHODS = {"core_condition": core_condition}
