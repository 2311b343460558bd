"""How many languages there are: in all, or through one point."""

from typing import Literal

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import Formula, all_of, exists, within
from collections_lib.logic.regions import Region, coordinates, set_atoms
from collections_lib.logic.terms import Term, variables
from verifier.kernel.definitions.witnesses import SIZE, Radius, of_size, require_scope
from verifier.kernel.proof import Fact, Needs, Obligation, Rule, claims, require

Amount = Literal["countable", "finitely_many", "finite_thickness"]
# The sizes of the set parameters that can be infinite.
UNBOUNDED = ("infinite", "nonempty", "any")


def splits(part: Region, whole: Region) -> Formula:
    return part.inside(whole) & part.infinite() & (whole - part).infinite()


def needs_radius(amount: Amount, family: Family) -> bool:
    """Otherwise its arguments are already few enough names."""
    if amount == "countable":
        return any(parameter.size in UNBOUNDED for parameter in family.parameters)
    return bool(family.parameters)


def has_short_name(amount: Amount, family: Family, radius: Radius) -> Obligation:
    if amount == "countable":
        return Obligation(f"finite data determines {family.name}", _differ_far_out(family, radius))
    require(amount == "finite_thickness", "a family has parameters")
    return Obligation(f"few {family.name} contain a point", _has_no_near_name(family, radius))


class Names(Rule, frozen=True):
    """Each language has a name, and there are few names. There are finitely many families.

    For `countable` the name is the integers, the finite sets, and the part of the other sets
    within a radius that those fix: finite data. For `finite_thickness`, the languages through a
    point have arguments within a radius that the point fixes, and a ball has finitely many
    subsets. For `finitely_many` there are no parameters.
    """

    property: Amount
    radii: dict[str, Radius] = {}

    def conclusion(self, collection: Collection) -> Fact:
        return Fact(self.property, True)

    def needs(self, collection: Collection) -> Needs:
        for family in collection.families:
            if needs_radius(self.property, family):
                require(family.name in self.radii, f"{family.name} has no radius")
                yield has_short_name(self.property, family, self.radii[family.name])


class Injects(Rule, frozen=True):
    """`language` is a different member for each X that splits `pool` into two infinite parts.

    An infinite set has uncountably many such subsets.
    """

    pool: Region
    language: Member

    def conclusion(self, collection: Collection) -> Fact:
        return Fact("countable", False)

    def needs(self, collection: Collection) -> Needs:
        require_scope((), self.pool)
        x, y = map(self.pool.unknown, "XY")
        one, other = (with_choice(self.language, chosen) for chosen in (x, y))
        yield Obligation("the pool is infinite", ~self.pool.infinite())
        yield from claims(splits(x, self.pool), {"each language exists": one.admissible})
        distinct = x.inside(self.pool) & y.inside(self.pool) & (x - y).inhabited()
        yield from claims(distinct, {"the languages differ": ~one.region.equals(other.region)})


def with_choice(member: Member, chosen: Region, **numbers: Term) -> Member:
    """A member in the unknown set X and these integers, at the given values."""
    require_scope(numbers, member, sets="X")
    atoms = (a for each in member.set_arguments() for a in set_atoms(each.formula))
    fits = all(len(atom.arguments) == chosen.arity for atom in atoms)
    require(fits, "X has the wrong arity")
    return member.substitute(numbers, {"X": chosen})


def _differ_far_out(family: Family, radius: Radius) -> Formula:
    """Two members that differ only in what their sets do beyond the radius are not one language."""
    one, spare = family.generic("p_"), family.generic("q_")
    triples = zip(family.parameters, one.arguments, spare.arguments, strict=True)
    other = family.at([new if p.size in UNBOUNDED else old for p, old, new in triples])
    pairs = zip(one.set_arguments(*UNBOUNDED), other.set_arguments(*UNBOUNDED), strict=True)
    agree = all_of(
        ~(((a - b) | (b - a)) & radius.ball(a.arity, sort=a.sort)).inhabited() for a, b in pairs
    )
    # By symmetry it is enough that neither has a point that the other lacks.
    differ = (one.region - other.region).inhabited()
    return one.admissible & other.admissible & of_size(one) & agree & differ


def _has_no_near_name(family: Family, radius: Radius) -> Formula:
    """A member contains a point, and equals none whose arguments are within the point's radius."""
    point = variables(coordinates(family.region.arity), family.region.sort)
    bound = SIZE * radius.slope + radius.offset
    language, other = family.generic("p_"), family.generic("q_")
    small = within(language.terms, bound)
    small &= all_of(each.inside(each.ball(bound)) for each in language.set_arguments())
    if not family.has_sets:
        alike = other.admissible & language.region.equals(other.region)
        small |= exists(other.variables, within(other.terms, bound) & alike)
    return language.admissible & language.region.contains(point) & within(point, SIZE) & ~small
