"""Deciding a linear sentence by finding the instances of its quantifiers that matter.

Where a model breaks a universal quantifier, the breaking values are generalized to terms. The
search ends with a true model, or with the instances that let the kernel refute the sentence.
"""

from contextlib import ExitStack
from functools import cache
from typing import Self

from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import FALSE, Formula, rename, within
from collections_lib.logic.terms import Term, constants, fresh, variable, variables
from verifier.kernel.budget import Inconclusive
from verifier.kernel.proof import Instance
from verifier.kernel.smt.solver import Model, Solver, solve
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import generous, magnitude
from verifier.solvers.linear.rays import is_unbounded
from verifier.solvers.linear.selection import select
from verifier.solvers.memory import remembered
from verifier.solvers.refinement import Refinement
from verifier.solvers.tentative import tentatively

_TURN_EFFORTS = {False: 1_000_000, True: 250_000}
_MAX_TURNS = 24


class Search(Refinement):
    """Models of a linear formula with any quantifiers, for use in a `with` block."""

    def __init__(self, sentence: Formula, *, floors: bool = False) -> None:
        super().__init__(sentence, holds)
        self._floors = floors
        self._solver = Solver(self._expansion.root)
        self._register()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self._solver.__exit__(kind, *details)

    def model(self, *assumed: Formula) -> Model | None:
        """The assumptions are quantifier-free, in the sentence's free variables."""
        while (model := self._solver.model(*assumed)) is not None:
            if not self._refine(model, self._break):
                return model
        return None

    def _assume(self, formula: Formula) -> None:
        self._solver.add(formula)

    def _start(self, index: int) -> None:
        if self._expansion.universals[index].origin.kind == "infinite":
            self._instantiate(index, [self._generous_radius(index)])

    def _generous_radius(self, index: int) -> Term:
        # A finite linear set lies within a radius that is linear in its parameters.
        universal = self._expansion.universals[index]
        assert universal.size is not None
        slope, offset = generous(universal.origin)
        return (variable(universal.size) * slope + offset) * (2 << 2 * len(self._instances[index]))

    def _break(self, index: int, model: Model) -> bool:
        universal = self._expansion.universals[index]
        origin = universal.origin
        values = constants({name: model[name] for name in universal.body.free})
        if origin.kind == "infinite":
            fixed = {name: values[name] for name in origin.free if name in values}
            if is_unbounded(eliminate(origin.body.substitute(fixed)), origin.names):
                return False
            self._instantiate(index, [self._generous_radius(index)])
            return True
        names, broken = _negation(universal.names, universal.body)
        instance = broken.substitute({k: v for k, v in values.items() if k not in universal.names})
        found = None
        if origin.kind == "finite":
            # A point beyond all the constants serves at once for every smaller size.
            found = solve(instance, ~within(variables(names), magnitude(origin)[1]))
        if found is None and instance != FALSE:
            found = solve(instance)
        if found is None:
            return False
        breaking = Model(model | {name: found[name] for name in names})
        self._instantiate(index, select(broken, names, breaking, floors=self._floors))
        return True


@remembered
def _negation(bound: tuple[str, ...], body: Formula) -> tuple[tuple[str, ...], Formula]:
    names = fresh(["u"] * len(bound), body.free)
    return names, eliminate(~rename(body, bound, names))


@remembered
def refutation(sentence: Formula) -> tuple[Instance, ...] | Model:
    """The hints with which the kernel refutes the sentence, or a model of it."""
    if sentence == FALSE:
        return ()
    # Neither kind of term is always better, so when one search is slow the two take turns.
    with ExitStack() as stack:
        search = cache(lambda floors: stack.enter_context(Search(sentence, floors=floors)))
        for turn in range(_MAX_TURNS):
            floors = turn % 2 == 1
            with tentatively(effort=_TURN_EFFORTS[floors] << turn // 2):
                model = search(floors).model()
                return tuple(search(floors).hints) if model is None else model
    raise Inconclusive("the search for instances did not finish")


def find_model(sentence: Formula) -> Model | None:
    result = refutation(sentence)
    return result if isinstance(result, Model) else None
