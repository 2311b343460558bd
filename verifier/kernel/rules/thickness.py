"""Rules for finite thickness: each point lies in finitely many distinct languages."""

from collections.abc import Iterator

from collections_lib.collection import Collection, Family
from collections_lib.formulas import exists, ge, lt, within
from collections_lib.lim.fragments import Fragments
from collections_lib.properties import Value
from collections_lib.regions import coordinates
from collections_lib.terms import variable, variables
from verifier.kernel.definitions import Radius
from verifier.kernel.proof import Obligation, Rule, require, require_integers


def has_small_name(collection: Collection, family: Family, radius: Radius) -> Obligation:
    """A member that contains a point equals one whose arguments are within the radius.

    The radius is taken of the point's largest absolute coordinate. `size` may exceed that,
    which only adds cases to refute.
    """
    point, size = variables(coordinates(collection.domain.arity)), variable("size")
    language, other = family.generic("p_"), family.generic("q_")
    bound = size * radius.slope + radius.offset
    alike = other.admissible & language.region.equals(other.region)
    renamed = exists(other.variables, within(variables(other.variables), bound) & alike)
    holds_point = language.admissible & language.region.contains(point) & within(point, size)
    far = ~within(variables(language.variables), bound)
    return Obligation(f"few {family.name} contain a point", holds_point & far & ~renamed)


class FewLanguages(Rule, frozen=True):
    """In each family, the languages through a point have names within the family's radius.

    There are finitely many such names, and finitely many families.
    """

    radii: dict[str, Radius]

    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "finite_thickness", True

    def needs(self, collection: Collection) -> Iterator[Obligation]:
        require_integers(collection, sets=False)
        for family in collection.families:
            if family.parameters:
                require(family.name in self.radii, f"{family.name} has no radius")
                yield has_small_name(collection, family, self.radii[family.name])


class CrowdedPoint(Rule, frozen=True):
    """The values of `language` at t = 0, 1, 2, ... are distinct, and all contain the point."""

    point: str
    language: str

    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "finite_thickness", False

    def needs(self, collection: Collection) -> Iterator[Obligation]:
        require_integers(collection)
        t, u = variables("tu")
        fragments = Fragments.of(collection)
        language = fragments.over(["t"]).member(self.language, collection)
        contains = language.admissible & language.region.contains(fragments.point(self.point))
        repeated = language.region.equals(language.region.substitute({"t": u}))
        yield Obligation("each language contains the point", ge(t, 0) & ~contains)
        yield Obligation("the languages are distinct", ge(t, 0) & lt(t, u) & repeated)
