"""The loop that finds the instances of a sentence's quantifiers that matter.

Z3 sees only the quantifier-free expansion. Where a model breaks a universal quantifier on which it
relies, an instance is added. How its terms are chosen depends on the arithmetic.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from collections_lib.lim.printing import format_tuple
from collections_lib.logic.formulas import And, Formula, Junction
from collections_lib.logic.terms import Term
from verifier.kernel.proof import Instance
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.integers.expansion import Expansion


class Refinement(ABC):
    """An expansion and its instances. Once set up, a subclass assumes the root and registers."""

    def __init__(self, sentence: Formula, holds: Callable[[Formula, Model], bool]) -> None:
        self.hints: list[Instance] = []
        self._expansion, self._holds = Expansion(sentence), holds
        self._formulas: list[Formula] = []  # all that is assumed
        self._instances: list[list[Formula]] = []  # for each universal
        self._flags: dict[str, int] = {}

    def _assume(self, formula: Formula) -> None:
        self._formulas.append(formula)

    @abstractmethod
    def _start(self, index: int) -> None:
        """Add what a new universal needs before any model is seen."""

    def _add(self, source: int | str, terms: Sequence[Term]) -> Formula:
        """An instance of a universal or of a lemma."""
        self.hints.append(Instance(source, format_tuple(terms)))
        instance = self._expansion.instance(source, terms)
        self._assume(instance)
        return instance

    def _instantiate(self, index: int, terms: Sequence[Term]) -> None:
        self._instances[index].append(self._add(index, terms))
        self._register()

    def _register(self) -> None:
        while (index := len(self._instances)) < len(self._expansion.universals):
            self._instances.append([])
            self._flags[self._expansion.universals[index].flag] = index
            self._start(index)

    def _relied_on(self, formula: Formula, model: Model) -> list[int]:
        """The universals whose flags make the formula true in the model."""
        flags = [name for name in formula.free if name in self._flags]
        if not flags or not isinstance(formula, Junction):
            return [self._flags[name] for name in flags if model[name] >= 1]
        if isinstance(formula, And):
            return [i for item in formula.items for i in self._relied_on(item, model)]
        true = (item for item in formula.items if self._holds(item, model))
        return min((self._relied_on(item, model) for item in true), key=len, default=[])

    def _refine(
        self,
        model: Model,
        breaks: Callable[[int, Model], bool],
        formulas: Sequence[Formula] | None = None,
    ) -> bool:
        """Whether `breaks` added an instance of some universal on which the model relies."""
        formulas, refined = [self._expansion.root] if formulas is None else formulas, False
        for index in [i for formula in formulas for i in self._relied_on(formula, model)]:
            # Inner quantifiers come first, so that a failure here needs a new instance.
            refined |= self._refine(model, breaks, self._instances[index]) or breaks(index, model)
        return refined
