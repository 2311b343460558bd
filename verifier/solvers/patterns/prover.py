"""Refuting a formula about concatenations, by the instances that Z3's models call for."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from collections_lib.domains import Domain
from collections_lib.logic.formulas import And, Formula, Junction, Or, rename
from collections_lib.logic.regions import set_atoms
from collections_lib.logic.terms import ZERO, Term, fresh, sorted_variables, variable
from verifier.kernel.budget import Inconclusive, spend
from verifier.kernel.proof import Instance
from verifier.kernel.smt.solver import Model, Solver
from verifier.kernel.theories.sets.elimination import without_sets
from verifier.kernel.theories.words.equations import as_equations
from verifier.kernel.theories.words.flattening import is_equation
from verifier.solvers.memory import remembered
from verifier.solvers.patterns.candidates import Candidates
from verifier.solvers.patterns.evaluation import Evaluator, Known, as_terms
from verifier.solvers.refinement import Refinement
from verifier.solvers.tentative import tentatively

_MAX_ROUNDS = 14
_EFFORT = 1_000_000  # for one formula
_QUERY_EFFORT = 300_000
_TERM_EFFORT = 100_000  # for one instance
_RADII = (2, 9, 30)
UNDECIDED = "a question about concatenations was neither proved nor refuted"


class _Search(Refinement):
    def __init__(self, sentence: Formula, domain: Domain) -> None:
        self._domain, self._evaluator = domain, Evaluator(domain, hasty=True)
        super().__init__(
            sentence, lambda part, model: self._evaluator.may_hold(part, self._values(model))
        )
        self._tried: set[tuple[int, tuple[Term, ...]]] = set()
        self._assume(self._expansion.root)
        self._register()

    def result(self) -> tuple[Instance, ...] | Model | None:
        alphabet = self._domain.alphabet
        for _ in range(_MAX_ROUNDS):
            # Afresh each time, as the kernel will ask: Z3's success depends on what it has seen.
            with Solver(*self._formulas, effort=_QUERY_EFFORT, alphabet=alphabet) as solver:
                model = solver.model()
            spend(10_000 * len(self._formulas))
            if model is None:
                return tuple(self.hints)
            ways = (self._break, partial(self._break, fixed=True), self._widen)
            if not any(self._refine(model, each) for each in ways):
                return model
        return None

    def _values(self, model: Model) -> Known:
        return values_in(model, self._expansion.constants, self._expansion.words)

    def _start(self, index: int) -> None:
        self._widen(index, Model())

    def _widen(self, index: int, model: Model) -> bool:
        """An infinite set has a word beyond any radius."""
        universal, tried = self._expansion.universals[index], len(self._instances[index])
        if universal.origin.kind != "infinite" or tried >= len(_RADII):
            return False
        assert universal.size is not None
        size = variable(universal.size) * (tried + 1) if universal.origin.free else ZERO
        self._instantiate(index, [size + _RADII[tried]])
        return True

    def _break(self, index: int, model: Model, *, fixed: bool = False) -> bool:
        """With terms that may rule out many models; or `fixed` values, which rule out this one."""
        universal, known = self._expansion.universals[index], self._values(model)
        if universal.origin.kind == "infinite" or (fixed and universal.size is not None):
            return False
        names = fresh(universal.names, known)
        goal = ~rename(universal.body, universal.names, names)
        wanted, found = sorted_variables(names, goal.words()), None
        if fixed:
            solutions = self._evaluator.solutions([goal], known)
            likely: Iterator[Sequence[Term]] = (
                list(
                    as_terms(
                        {n: each.get(n, "" if n in goal.words() else 0) for n in names}
                    ).values()
                )
                for each in solutions
            )
        else:
            candidates = Candidates(known, self._equations(self._formulas, known), self._domain)
            likely = candidates.satisfying(goal, wanted, beyond=universal.size)
        with tentatively(effort=_TERM_EFFORT):
            found = next((each for each in likely if (index, tuple(each)) not in self._tried), None)
        if found is not None:
            self._tried.add((index, tuple(found)))
            self._instantiate(index, found)
        return found is not None

    def _equations(self, formulas: Iterable[Formula], known: Known) -> Iterator[Formula]:
        """Those that make the formulas true."""
        for each in formulas:
            if isinstance(each, And):
                yield from self._equations(each.items, known)
            elif isinstance(each, Or):
                true = (item for item in each.items if self._evaluator.may_hold(item, known))
                yield from self._equations(islice(true, 1), known)
            elif is_equation(each):
                yield each


@remembered
def attempt(formula: Formula, domain: Domain) -> tuple[Instance, ...] | Model | None:
    """The hints with which the kernel refutes the formula; or what seems to be a model; or None."""
    with tentatively(effort=_EFFORT):
        return _Search(as_equations(without_sets(formula)), domain).result()
    return None


def values_in(model: Model, names: Iterable[str], words: Container[str]) -> Known:
    return {n: model.words.get(n, "") if n in words else model[n] for n in sorted(names)}


def solution(formula: Formula, domain: Domain) -> Known | None:
    """Values that make it true, or None if there are none. Otherwise raises `Inconclusive`."""
    found = attempt(formula, domain)
    if isinstance(found, tuple):
        return None
    if not set_atoms(formula):
        known = values_in(Model() if found is None else found, formula.free, formula.words())
        if _is_true(formula.substitute(as_terms(known)), domain):
            return known
    raise Inconclusive(UNDECIDED)


def _is_true(sentence: Formula, domain: Domain) -> bool:
    """Whether it is shown to be."""
    if isinstance(sentence, Junction):
        join = all if isinstance(sentence, And) else any
        return join(_is_true(each, domain) for each in sentence.items)
    with tentatively(effort=_TERM_EFFORT):
        return Evaluator(domain).holds(as_equations(sentence), {})
    return isinstance(attempt(~sentence, domain), tuple)
