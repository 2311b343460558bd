"""The linear collection with b in place of each b^e, as a source of guesses.

A power has its base's parity and is no smaller, so arguments that tell those languages apart
often tell the real ones apart too.
"""

from msgspec.structs import replace

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import Compare, Formula, map_atoms
from collections_lib.logic.terms import Operation, Term, constant, linear
from verifier.kernel.theories.integers.products import RELATIONS


def first_powers(collection: Collection) -> Collection | None:
    """None unless that is linear."""

    def based(term: Term) -> Term:
        parts = (
            (a.left if isinstance(a, Operation) and a.operator == "^" else linear([(a, 1)])) * c
            for a, c in term.parts
        )
        return sum(parts, constant(term.const))

    def change(atom: Formula) -> Formula:
        return RELATIONS[atom.relation](based(atom.term), 0) if isinstance(atom, Compare) else atom

    families = tuple(
        replace(family, region=family.region.where(map_atoms(family.region.formula, change)))
        for family in collection.families
    )
    found = replace(collection, families=families)
    return None if "nonlinear" in found.features else found


def in_collection(member: Member, collection: Collection) -> Member:
    """The member of the real family that has the same arguments."""
    return collection.family(member.family.name).at(member.arguments)
