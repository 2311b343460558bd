"""Refuting a sentence with products, powers or primes, by finding the instances that matter.

Where a model breaks a universal quantifier, terms are sought that break it there and in earlier
models. Where a model has false values of powers or primes, lemmas are added. The search is bounded
by counts, not by the clock, and nothing in it is trusted: its result is hints for the kernel.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from collections_lib.lim.printing import format_tuple
from collections_lib.logic.formulas import (
    Formula,
    Junction,
    all_of,
    conjuncts,
    eq,
    has_quantifiers,
    is_linear,
    solve_for,
)
from collections_lib.logic.terms import ZERO, Term, variable, variables
from verifier.kernel.budget import Inconclusive, effort_limit, spend
from verifier.kernel.proof import Instance
from verifier.kernel.smt.solver import Model, Solver
from verifier.kernel.theories.integers.expansion import Universal
from verifier.kernel.theories.integers.products import opaque
from verifier.solvers.linear.instantiation import refutation
from verifier.solvers.memory import remembered
from verifier.solvers.nonlinear.candidates import is_equation, operations
from verifier.solvers.nonlinear.instances import (
    Choice,
    Clues,
    breaking_terms,
    matching_terms,
    radius,
)
from verifier.solvers.nonlinear.linearization import Linearization
from verifier.solvers.nonlinear.models import small_model
from verifier.solvers.nonlinear.relevant_lemmas import (
    divided_by_all,
    divisions,
    equations,
    products,
    tested,
)
from verifier.solvers.nonlinear.solutions import seems_true
from verifier.solvers.refinement import Refinement

_ROUNDS = 20
_DEAD_ENDS = 4
_EFFORT = 400_000  # for each query
_TOTAL_EFFORT = 2_000_000


class _Prover(Refinement):
    def __init__(self, sentence: Formula, solver: Solver) -> None:
        super().__init__(sentence, seems_true)
        self._linear = Linearization(solver)
        self._history: dict[int, list[Model]] = defaultdict(list)
        self._used: list[Term] = []
        self._primes: dict[int, list[Term]] = defaultdict(list)
        self._last: tuple[Model, bool] | None = None  # and whether its products are true
        own = self._expansion.constants - sentence.free
        self._witnesses = variables(sorted(name for name in own if name.startswith("e_")))
        # What every small number divides is likely to matter as a multiple of one of these.
        sides = dict.fromkeys(chain.from_iterable(products(sentence)))
        self._factors = [side for side in sides if side in variables(sentence.free)]
        self._assume(self._expansion.root)
        # Citing a lemma, even this empty one, has the kernel work in linear arithmetic too.
        self._linear.assume([("signs", (ZERO, ZERO))])
        self._register()

    def proof(self) -> tuple[Instance, ...]:
        cited = (Instance(name, format_tuple(terms)) for name, terms in self._linear.uses)
        return (*self.hints, *cited)

    def run(self) -> Model | None:
        """None once the hints refute the sentence; otherwise what seems to be a model of it."""
        dead_ends = 0
        for _ in range(_ROUNDS):
            if (guess := self._linear.model()) is None:
                return None
            known = all_of(self._formulas)
            model = guess if seems_true(known, guess) else small_model(known)
            if model is None and (model := self._linear.tightened()) is None:
                return None
            values = Model({name: model[name] for name in sorted(known.free)})
            is_true = seems_true(known, values)
            self._last = (values, True) if is_true else (model, False)
            if is_true:
                if not self._improve(values):
                    return values
                continue
            dead_ends += 1
            if dead_ends > _DEAD_ENDS or not (self._match(model) or self._improve(values)):
                break
        raise Inconclusive("no proof was found")

    def _assume(self, formula: Formula) -> None:
        super()._assume(formula)
        self._linear.add(formula)

    def _start(self, index: int) -> None:
        universal = self._expansion.universals[index]
        if universal.origin.kind == "infinite":
            # The next prime may be twice as far out.
            self._instantiate(index, [radius(universal, 1) * (2 if tested(universal.body) else 1)])
        elif _needs_new_prime(universal):
            others = sorted(universal.body.free.difference(universal.names))
            for name in [universal.size] if universal.size else others[:2]:
                larger = self._add("larger_prime", [variable(name) + 2])
                self._primes[index] += tested(larger)
                if not universal.size and len(universal.names) == 1:
                    self._instantiate(index, tested(larger))
        elif any(variables(universal.names) == (d,) for _, d in divisions(universal.body)):
            for factor in self._factors:
                self._instantiate(index, [factor])
        elif (
            universal.size
            and len(universal.names) == 1
            and (dividends := divided_by_all(universal.body))
        ):
            before = set(self._expansion.constants)
            self._instances[index] += [self._add("common_multiple", [variable(universal.size) * 2])]
            flag = self._expansion.universals[-1].flag
            (multiple,) = variables(self._expansion.constants - before - {flag})
            for dividend in dividends:
                if solved := solve_for(universal.names[0], [eq(dividend, multiple)]):
                    self._instantiate(index, [solved[1]])

    def _clues(self, zeros: Sequence[Term], primes: Sequence[Term] = ()) -> Clues:
        named = variables(sorted(self._expansion.constants.difference(self._flags)))
        known = dict.fromkeys(chain.from_iterable(map(operations, reversed(self._formulas))))
        return Clues(zeros, self._used, named, primes, self._witnesses, list(known))

    def _zeros(self) -> list[Term]:
        """The equations that the last model relies on, and those that it has not met."""
        return list(dict.fromkeys(chain.from_iterable(map(self._equations, self._formulas))))

    def _equations(self, formula: Formula) -> Iterator[Term]:
        if self._last is not None:
            model, is_true = self._last
            seen = formula if is_true else opaque(formula)
            if seen.free <= model.keys() and not seems_true(seen, model):
                return
        if isinstance(formula, Junction):
            yield from chain.from_iterable(map(self._equations, formula.items))
        else:
            yield from equations(formula)

    def _improve(self, model: Model) -> bool:
        """Add instances that the model breaks: of quantifiers without inner ones, or else one."""
        zeros, before = self._zeros(), len(self.hints)
        tried: set[int] = set()

        def breaks(index: int, model: Model, *, nested: bool = False) -> bool:
            waits = not nested and has_quantifiers(self._expansion.universals[index].body)
            if waits or index in tried or (nested and len(self.hints) > before):
                return False
            tried.add(index)
            return self._break(index, model, zeros)

        return self._refine(model, breaks) or self._refine(model, partial(breaks, nested=True))

    def _break(self, index: int, model: Model, zeros: Sequence[Term]) -> bool:
        universal = self._expansion.universals[index]
        if universal.origin.kind == "infinite":
            if len(self._instances[index]) > 1 or seems_true(universal.origin, model):
                return False
            self._instantiate(index, [radius(universal, 2)])
            return True
        clues = self._clues(zeros, self._primes[index])
        if (found := breaking_terms(universal, [*self._history[index], model], clues)) is None:
            return False
        self._history[index].append(model)
        return self._take(index, found)

    def _match(self, model: Model) -> bool:
        """Add instances for a model of the opaque formulas that is not a true one."""
        clues, matched = self._clues(self._zeros()), False
        for index, universal in enumerate(list(self._expansion.universals)):
            if universal.size is None and model[universal.flag] >= 1:
                found = matching_terms(universal, model, clues)
                matched |= found is not None and self._take(index, found)
        return matched

    def _take(self, index: int, found: Choice) -> bool:
        named = all(term.free <= self._expansion.constants for term in found.terms)
        if not named or Instance(index, format_tuple(found.terms)) in self.hints:
            return False
        self._used = [*found.generators, *self._used]
        self._linear.assume(("signs", pair) for pair in found.products or ())
        self._instantiate(index, found.terms)
        return True


def _needs_new_prime(universal: Universal) -> bool:
    """A prime that an equation ties to known numbers is found among those."""
    primes = [p for p in tested(universal.body) if not p.free <= universal.origin.free]
    if universal.size is not None:
        return bool(primes)
    tied = {name for each in conjuncts(~universal.body) if is_equation(each) for name in each.free}
    return any(p.free <= set(universal.names) and p.free.isdisjoint(tied) for p in primes)


@remembered
def attempt(sentence: Formula) -> tuple[Instance, ...] | Model | None:
    """The hints with which the kernel refutes the sentence, what seems to be a model, or None."""
    if is_linear(sentence):
        return refutation(sentence)
    with Solver(effort=_EFFORT) as solver:
        try:
            with effort_limit(_TOTAL_EFFORT):
                prover = _Prover(sentence, solver)
                model = prover.run()
        except (Inconclusive, OverflowError):
            spend(0)  # a search that a limit cut short is not remembered as hopeless
            return None
        return prover.proof() if model is None else model


def is_false(sentence: Formula) -> bool:
    """Whether the sentence is proved to have no model."""
    return isinstance(attempt(sentence), tuple)
