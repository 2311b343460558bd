"""The core condition. A core is sought that depends only on a member's integers and size."""

from collections.abc import Iterator
from itertools import islice

from collections_lib.collection import Collection, Family
from collections_lib.regions import Region
from collections_lib.terms import fresh, variable
from verifier.inquiry import Inquiry
from verifier.kernel.definitions import between
from verifier.kernel.rules.set_conditions import CoresWithSets, NoCoreWithSets, SetCore, SetPart
from verifier.kernel.set_definitions import of_size
from verifier.properties.linear.members import generic_name
from verifier.properties.sets.conditions import suspects
from verifier.properties.sets.envelopes import anywhere, possible, radii, reached
from verifier.properties.sets.examples import PATIENCE, linear_slices, model_of
from verifier.properties.sets.wording import SIZE_LEGEND, named, radius_text, written
from verifier.verdict import Finding, Undecided


def _kept(collection: Collection, family: Family, rivals: list[Family], part: SetPart) -> Region:
    """The points that no language between a member's sample and the member leaves out."""
    language = family.generic("p_")
    constraint, sample = part.of(collection, language)
    kept = collection.domain.region
    for rival in rivals:
        other = rival.generic("q_")
        inside = other.admissible & between(sample, other.region, language.region)
        lost = reached(language.region - other.region, language.admissible & constraint & inside)
        kept -= anywhere(lost, other.variables)
    return kept


def core_condition(inquiry: Inquiry) -> Iterator[Finding]:
    collection, domain = inquiry.collection, inquiry.collection.domain
    if inquiry.value("infinite_languages") is not True or inquiry.value("angluin") is True:
        return
    slices = tuple(linear_slices(collection))
    families = [each.of(collection) for each in slices]
    cores, lines = {}, []
    for family in families:
        language = family.generic("p_")
        context = language.admissible & of_size(language)
        for radius in islice(radii(collection), 2):
            part = SetPart(radius=radius)
            kept = _kept(collection, family, families, part)
            fails = context & ~(kept & language.region).infinite()
            if model_of(fails) is None:
                (size,) = fresh(["n"], [p.name for p in family.parameters])
                spoken = {name: variable(name.removeprefix("p_")) for name in language.variables}
                spoken["size"] = variable(size)
                text = written(
                    kept.substitute(spoken), domain, possible(context).substitute(spoken)
                )
                cores[family.name] = SetCore(part, text, size)
                lines.append(
                    f"given its points within radius {radius_text(radius, size)}, the core of "
                    f"{generic_name(family)} has its points in {text}, where {size} {SIZE_LEGEND}"
                )
                break
            for target in suspects(family, fails):
                name = named(target, domain)
                witness = (
                    f"for every finite T inside {name}, the languages between T and {name} "
                    "have a finite intersection"
                )
                yield Finding(NoCoreWithSets(name, slices), witness, PATIENCE)
    yield Finding(CoresWithSets(cores), "\n".join(lines), PATIENCE)
    raise Undecided("no core was found, and no language without one")


METHODS = {"core_condition": core_condition}
