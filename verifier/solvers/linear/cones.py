"""Cones of solutions: a point, and several directions along which a formula stays true."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from collections_lib.logic.formulas import Formula, all_of
from collections_lib.logic.terms import Term, constant, constants, variable
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.smt.solver import Model, Solver, solve
from verifier.solvers.linear.growth import period
from verifier.solvers.linear.optimum import smallest
from verifier.solvers.linear.rays import persistent
from verifier.solvers.linear.selection import implicant

_TIDY_EFFORT = 600_000
_PROBE = 100_000  # for one query of the tidying


class Solutions(Struct, frozen=True):
    """`start` plus any sum of the directions is a model."""

    start: Model
    directions: tuple[Model, ...]

    def terms(self, multiples: Sequence[Term]) -> dict[str, Term]:
        pairs = list(zip(multiples, self.directions, strict=True))
        names = dict.fromkeys(name for model in (self.start, *self.directions) for name in model)
        return {n: sum((t * d[n] for t, d in pairs), constant(self.start[n])) for n in names}


class Cone:
    """Unknown directions, each of which moves its own variables by whole periods of `formula`."""

    def __init__(self, formula: Formula, moving: Sequence[Sequence[str]]) -> None:
        self.shifts = [
            {name: variable(f"d{i}_{name}") * period([formula], name) for name in names}
            for i, names in enumerate(moving)
        ]

    def successor(self, direction: int, names: Sequence[str]) -> dict[str, Term]:
        """These variables, one step further."""
        return {name: variable(name) + self.shifts[direction][name] for name in names}

    def find(
        self,
        formula: Formula,
        tidy: Sequence[str],
        effort: int = _TIDY_EFFORT,
        start: Model | None = None,
    ) -> Solutions | None:
        """The formula may mention the shifts. The `tidy` variables get small speeds and starts,
        if that takes no more than the effort. From a likely `start`, which is tried first, only the
        directions are sought, and they meet no remainders.
        """
        for shifts in self.shifts:
            formula = persistent(formula, shifts)
        speeds = [s for n in tidy for shifts in self.shifts if n in shifts for s in shifts[n].free]
        onwards = None if start is None else solve(formula.substitute(constants(start)))
        model = solve(formula) if start is None or onwards is None else Model(start | onwards)
        if model is None:
            return None
        model = _tidied(formula, [*speeds, *tidy], model, effort)
        directions = (Model({n: s.value(model) for n, s in each.items()}) for each in self.shifts)
        return Solutions(model, tuple(directions))


def _tidied(formula: Formula, names: Sequence[str], model: Model, effort: int) -> Model:
    """Where the whole formula is hard, the model is made small within its own case."""

    def among(part: Formula) -> Model:
        with effort_limit(effort), Solver(part, effort=_PROBE) as solver:
            return smallest(solver, names, model)

    with suppress(Inconclusive):
        return among(formula)
    with suppress(Inconclusive):
        return among(all_of(implicant(formula, model)))
    return model
