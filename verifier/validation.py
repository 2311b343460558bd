"""The checks on a file that need a solver: divisors, exponents, empty families, witnesses."""

from collections.abc import Iterable
from contextlib import suppress

from collections_lib.collection import Collection, Family, SideCondition
from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.logic.formulas import TRUE, Formula
from verifier.kernel.budget import Inconclusive
from verifier.kernel.checker import check_proof
from verifier.kernel.proof import Fact, Rejected, Step
from verifier.solvers.prove import is_refuted


def validate(collection: Collection) -> list[str]:
    """Raises `InputError` for a file that is not well formed; returns warnings."""
    domain = collection.domain
    check_side_conditions(collection.side_conditions, domain)
    if collection.conjectures:
        from verifier.witnesses.reading import stated  # only files with witnesses wait for it

        check_side_conditions(
            (c for each in stated(collection) for c in each.side_conditions), domain
        )
    empty = [family for family in collection.families if _has_no_members(family, domain)]
    if len(empty) == len(collection.families):
        message = f"the collection has no language: {empty[0].name} has no members"
        raise InputError(message, empty[0].location)
    return [f"{family.location}: the family {family.name} has no members" for family in empty]


def check_side_conditions(conditions: Iterable[SideCondition], domain: Domain) -> None:
    for condition in conditions:
        if not _is_impossible(condition.violated, domain):
            raise InputError(condition.message, condition.location)


def _has_no_members(family: Family, domain: Domain) -> bool:
    admissible = family.generic().admissible
    return admissible != TRUE and _is_impossible(admissible, domain)


def _is_impossible(formula: Formula, domain: Domain) -> bool:
    with suppress(Inconclusive):
        return is_refuted(formula, domain)
    return False


def verified(collection: Collection, steps: Iterable[Step]) -> list[Fact]:
    """The facts that a certificate's steps prove, about a text that `check` would read."""
    require_well_formed(collection)
    return check_proof(collection, steps)


def require_well_formed(collection: Collection) -> None:
    try:
        validate(collection)
    except InputError as error:
        raise Rejected(f"the collection is not well formed: {error}") from None
