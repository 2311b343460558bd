"""Naming the member that is a given set, where each point has a switch of its own."""

from collections.abc import Mapping
from itertools import compress, product

from collections_lib.collection import Argument, Member, Parameter
from collections_lib.domains import Domain
from collections_lib.logic.formulas import FALSE, TRUE, Formula, same
from collections_lib.logic.regions import Region, coordinates, set_atoms
from collections_lib.logic.terms import ZERO, Term, fresh, variables
from verifier.finders.members import nothing
from verifier.finders.switches import switched
from verifier.kernel.smt.solver import solve
from verifier.kernel.theories.sets.cases import Key
from verifier.kernel.theories.sets.elimination import flattened
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.selection import select
from verifier.solvers.simplification import tidy


def spelled(
    domain: Domain,
    member: Member,
    integers: Mapping[str, Term],
    points: Region,
    room: Region,
    context: Formula = TRUE,
) -> Member:
    """A guess at the member, at these integers, that is `points union X` for X in the room."""
    named = list(zip(member.family.parameters, member.arguments, strict=True))
    numbers = {p.name: a.substitute(integers) for p, a in named if isinstance(a, Term)}
    view = _Pointwise(member, numbers)
    without, among = view.sets_for(points), view.sets_for(points | room)

    def argument(parameter: Parameter) -> Argument:
        name = parameter.name
        if parameter.within is None:
            return numbers[name]
        if name not in view.keys:
            return nothing(parameter.within)
        chosen = switched(without[name], among[name], room, domain, context)
        if view.keys[name] == variables(view.names):
            return chosen
        key, point = view.inverse(name)
        return tidy(view.widest(name), domain, context) & Region(key, chosen.contains(point))

    return member.family.at(list(map(argument, member.family.parameters)))


class _Pointwise:
    """A family at some integers, with each set standing for the points whose keys are in it."""

    def __init__(self, member: Member, numbers: Mapping[str, Term]) -> None:
        family = member.family
        self.language = family.region.substitute(numbers)
        self.names = self.language.names
        self.keys: dict[str, Key] = {
            atom.name: atom.arguments
            for atom in set_atoms(flattened(self.language.formula))
            if atom.free <= self.language.formula.free
        }
        self._finite = {p.name for p in family.parameters if p.size == "finite"}
        self._ranges = {p.name: p.within.substitute(numbers) for p in family.parameters if p.within}

    def _constant(self, on: frozenset[str]) -> dict[str, Region]:
        return {n: Region(s.names, TRUE if n in on else FALSE) for n, s in self._ranges.items()}

    def widest(self, name: str) -> Region:
        return self._ranges[name].with_sets(self._constant(frozenset(self._ranges)))

    def sets_for(self, goal: Region) -> dict[str, Region]:
        """A finite set takes the points that it must, and another those that it may."""
        everything = Region(self.names, TRUE)
        taken = Region(self.names, FALSE)
        sets = dict.fromkeys(self.keys, taken)
        states = (list(compress(self.keys, s)) for s in product((1, 0), repeat=len(self.keys)))
        for on in sorted(states, key=lambda names: len(self._finite.intersection(names))):
            constant = self._constant(frozenset(on))
            language = self.language.with_sets(constant)
            fits = (language & goal) | (everything - language - goal)
            for name in on:
                allowed = self._ranges[name].with_sets(constant).contains(self.keys[name])
                fits &= Region(self.names, allowed)
            sets |= {name: sets[name] | (fits - taken) for name in on}
            taken |= fits
        return sets

    def inverse(self, name: str) -> tuple[tuple[str, ...], Key]:
        """Variables for a key, and the point that the key's membership decides."""
        key = self.keys[name]
        names = fresh(coordinates(len(key)), self.language.formula.free | {*self.names})
        off, on = (self.language.with_sets(self._constant(frozenset(s))) for s in ([], [name]))
        matters = ((on - off) | (off - on)).contains(variables(self.names))
        decided = eliminate(matters & same(key, variables(names)))
        model = solve(decided)
        if model is None:
            return names, (ZERO,) * len(self.names)
        return names, tuple(select(decided, self.names, model))
