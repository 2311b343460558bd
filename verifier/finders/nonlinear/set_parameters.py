"""Guesses for families such as `Primes union A`, where no choice of integers leaves a linear one.

The families may share a core, or a set may choose among the points of a residue class.
"""

from collections.abc import Iterator

from collections_lib.collection import Collection
from collections_lib.logic.regions import coordinates, unknown_set
from collections_lib.logic.terms import variables
from verifier.finders.asking import Asker
from verifier.finders.members import is_linear_but_for_sets
from verifier.finders.nonlinear.templates import optional_points, shared_part
from verifier.kernel.proof import Rule
from verifier.kernel.rules.counting import Injects
from verifier.kernel.rules.diagonals import Dodge
from verifier.kernel.rules.unions import FiniteUnion
from verifier.solvers.prove import proves


def with_sets(inquiry: Asker, name: str) -> Iterator[Rule]:
    """For `countable`, `finite_union` and `generatable`."""
    collection = inquiry.collection
    for rule in _cores(collection) if name == "finite_union" else _diagonals(collection, name):
        if isinstance(rule, Dodge) and inquiry.value("finite_union"):
            return
        if proves(rule.needs(collection)):
            yield rule


def _cores(collection: Collection) -> Iterator[Rule]:
    cores = dict.fromkeys(shared_part(family.generic()) for family in collection.families)
    if not any(core.free for core in cores):
        yield FiniteUnion((), tuple(cores))


def _diagonals(collection: Collection, name: str) -> Iterator[Rule]:
    domain = collection.domain
    for family in collection.families:
        for each in () if is_linear_but_for_sets(family) else optional_points(family, domain):
            language = each.at(unknown_set("X", domain.arity))
            if name == "countable":
                yield Injects(each.points, language)
            else:
                key = variables(coordinates(domain.arity))
                yield Dodge("generatable", (language,), each.points, (key,))
