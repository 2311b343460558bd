"""Guesses for families such as `Primes union A`, where no choice of integers leaves a linear one.

The families may share a core, or a set may choose among the points of a residue class.
"""

from collections.abc import Iterator
from itertools import islice

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain
from collections_lib.logic.regions import Region, ball, coordinates, set_atoms, unknown_set
from collections_lib.logic.terms import Term, constant, variable, variables
from verifier.finders.asking import Asker
from verifier.finders.members import is_linear_but_for_sets, nothing
from verifier.finders.nonlinear.first_powers import first_powers, in_collection
from verifier.finders.nonlinear.templates import optional_points, shared_part
from verifier.finders.switches import infinite_switches
from verifier.kernel.proof import Rule
from verifier.kernel.rules.counting import Injects
from verifier.kernel.rules.diagonals import Dodge, Lure
from verifier.kernel.rules.unions import FiniteUnion
from verifier.solvers.nonlinear.solutions import guessed_solution, largest_constant
from verifier.solvers.prove import proves
from verifier.solvers.simplification import tidy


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
    if name == "countable" and (plain := first_powers(collection)) is not None:
        for family in plain.families:
            for found in islice(infinite_switches(plain, family), 1):
                yield Injects(
                    tidy(found.points, domain), in_collection(found.language(domain), collection)
                )
    for family in collection.families:
        for each in () if is_linear_but_for_sets(family) else optional_points(family, domain):
            language = each.at(unknown_set("X", domain.arity))
            if name == "countable":
                yield Injects(each.points, language)
            else:
                key = variables(coordinates(domain.arity))
                yield Dodge("generatable", (language,), each.points, (key,))


def sparse_rows(collection: Collection) -> Iterator[Lure]:
    """For Metric, Lemma C.3: an integer picks a row, and an arbitrary set adds points of the pool.

    No term need give ever larger values of the integer, as when it is a prime. So the decoy's
    value is t plus a constant, and the phases wait for a t at which that is allowed.
    """
    domain, t = collection.domain, variable("t")
    revealed = unknown_set("X", domain.arity)
    for family in collection.families:
        integers = [p.name for p in family.parameters if p.within is None]
        if len(integers) != 1 or (pool := free_points(family, domain)) is None:
            continue

        def row(value: Term, points: Region, family: Family = family) -> Member:
            return family.at([value if p.within is None else points for p in family.parameters])

        if (first := guessed_solution(family.guard)) is not None:
            start = constant(first[integers[0]])
            base = row(start, nothing(pool)).region
            later = t + largest_constant(family.region.formula) + abs(start.const) + 1
            decoy = row(later, revealed | (base & pool & ball(domain.arity, t)))
            when = family.guard.substitute({integers[0]: later})
            yield Lure(base, domain.region, row(start, revealed), t, decoy, pool, when=when)


def free_points(family: Family, domain: Domain) -> Region | None:
    """The range of the family's one set, if that is any set of points, whatever the integers."""
    sets = [p for p in family.parameters if p.within is not None]
    if len(sets) != 1 or len(family.parameters) == 1 or set_atoms(family.guard):
        return None
    within = sets[0].within
    assert within is not None
    fits = sets[0].size == "any" and not within.free and within.arity == domain.arity
    return domain.cut(within) if fits else None
