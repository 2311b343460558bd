"""Refuting a sentence in which powers and primes only code the points.

Such a proof needs few facts about them: unique factorization, growth, and remainders by small
primes. So no true model is sought. A quantifier is instantiated at the powers that occur already,
and a set that is said to be finite at a far value of one of its own terms, or of a progression.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice, permutations, product

from msgspec.structs import replace

from collections_lib.lim.printing import format_tuple
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import (
    FALSE,
    And,
    Formula,
    Junction,
    Or,
    Predicate,
    Quantified,
    all_of,
    conjuncts,
    ge,
    has_quantifiers,
    is_linear,
    solve_for,
    subformulas,
    terms_of,
)
from collections_lib.logic.regions import set_atoms
from collections_lib.logic.terms import ONE, ZERO, Term, constant, variable, variables
from verifier.kernel.budget import spend
from verifier.kernel.proof import Instance
from verifier.kernel.smt.solver import Model, Solver
from verifier.kernel.theories.integers.expansion import Universal
from verifier.kernel.theories.integers.lemmas import is_prime, lemma
from verifier.kernel.theories.integers.products import opaque, opaque_term
from verifier.kernel.theories.sets.cases import few_values
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.rays import find_ray
from verifier.solvers.memory import remembered
from verifier.solvers.nonlinear.instances import radius
from verifier.solvers.nonlinear.linearization import Linearization
from verifier.solvers.nonlinear.relevant_lemmas import Pair, Use, powers, products, tested
from verifier.solvers.nonlinear.solutions import largest_constant, seems_true
from verifier.solvers.refinement import Refinement
from verifier.solvers.tentative import tentatively

_ROUNDS = 60
_EFFORT = 1_500_000
_ROUND_COST = 10_000
_DIVISORS = (2, 3, 5)
_MODULI = (6, 30, 12)
_SAMPLES = 40
_MAX_POWERS = 16
_MAX_CANDIDATES = 200

Terms = tuple[Term, ...]
Key = tuple[str, tuple[int, ...]]  # a predicate's name, and the values of its arguments


def suits_matching(formula: Formula) -> bool:
    """It has powers beside primes, or powers of an unknown base beside remainders."""
    found = powers(formula)
    remainders = (op.operator == "%" for term in terms_of(formula) for op in term.operations())
    return bool(found and tested(formula)) or (
        any(b.parts and e.parts for b, e in found) and any(remainders)
    )


class _Matcher(Refinement):
    def __init__(self, sentence: Formula, solver: Solver) -> None:
        super().__init__(sentence, self._is_true)
        self._solver = solver
        self._atoms: dict[Predicate, str] = {}  # a model has only variables, so each gets one
        self._linear = Linearization(solver)
        self._powers: list[Pair] = []
        self._factors: list[Term] = []  # of squares
        self._tested: list[Term] = []
        self._true: set[Key] = set()  # in the last model
        self._waiting: dict[int, Iterator[Terms]] = {}
        self._assume(self._expansion.root)
        # Citing a lemma, even this empty one, has the kernel work in linear arithmetic too.
        self._linear.assume([("signs", (ZERO, ZERO))])
        self._register()

    def run(self) -> tuple[Instance, ...] | None:
        for _ in range(_ROUNDS):
            spend(_ROUND_COST)
            if (model := self._linear.model()) is None:
                cited = (Instance(name, format_tuple(terms)) for name, terms in self._linear.uses)
                return (*self.hints, *cited)
            if not self._improve(model):
                break
        return None

    def _improve(self, model: Model) -> bool:
        self._true = {_key(atom, model) for atom, name in self._atoms.items() if model[name] >= 1}
        # Equal parts of the sentence each have their own powers, of which few matter to one model.
        needed = self._needed(self._expansion.root, model)
        formula = all_of(needed)
        self._powers, self._tested = powers(formula), tested(formula)
        universals = dict.fromkeys(i for each in needed for i in self._demanded(each, model))
        for origin in (self._expansion.universals[index].origin for index in universals):
            closed = (pair for pair in powers(origin) if pair[0].free | pair[1].free <= origin.free)
            self._powers = list(dict.fromkeys([*self._powers, *closed]))
        self._factors = [a for a, b in products(formula) if a == b]
        if len(self._powers) > _MAX_POWERS:
            return False
        new = (use for use in self._lemmas() if use not in self._linear.uses)
        broken = [use for use in new if not self._is_true(_lemma(use), model)]
        for use in broken:
            self._name_atoms(_lemma(use))
        if self._linear.assume(broken):
            return True
        steps = (self._match, self._neighbours, self._far_point)
        return any(sum(step(index, model) for index in universals) for step in steps)

    def _demanded(self, atom: Formula, model: Model) -> list[int]:
        return [self._flags[name] for name in atom.free if name in self._flags and model[name] >= 1]

    def _needed(self, formula: Formula, model: Model) -> list[Formula]:
        """The atoms that make it true in the model, with those of its quantifiers' instances."""
        if isinstance(formula, Or):
            true = (item for item in formula.items if self._is_true(item, model))
            return min((self._needed(item, model) for item in true), key=len)
        if isinstance(formula, And):
            return [atom for item in formula.items for atom in self._needed(item, model)]
        instances = (each for i in self._demanded(formula, model) for each in self._instances[i])
        return [formula, *(atom for each in instances for atom in self._needed(each, model))]

    def _assume(self, formula: Formula) -> None:
        super()._assume(formula)
        self._linear.add(formula)
        self._name_atoms(formula)

    def _name_atoms(self, formula: Formula) -> None:
        for part in subformulas(opaque(formula)):
            atom = replace(part, truth=True) if isinstance(part, Predicate) else None
            if atom is not None and atom not in self._atoms:
                self._atoms[atom] = f"&&{len(self._atoms)}"
                flag = ge(variable(self._atoms[atom]), 1)
                self._solver.add(flag.implies(atom) & atom.implies(flag))

    def _is_true(self, formula: Formula, model: Model) -> bool:
        def oracle(atom: Formula, values: Mapping[str, int]) -> bool:
            assert isinstance(atom, Predicate)
            return (_key(atom, values) in self._true) == atom.truth

        return holds(opaque(formula), model, oracle)

    def _start(self, index: int) -> None:
        universal = self._expansion.universals[index]
        if universal.origin.kind == "infinite":
            self._instantiate(index, [radius(universal, 1)])

    def _lemmas(self) -> Iterator[Use]:
        divisors = [constant(d) for d in _DIVISORS]
        bases = [base for base, _ in self._powers]
        for p in dict.fromkeys([*self._tested, *bases, *divisors]):
            if p.parts:
                yield from (("prime_factor", (p, d)) for d in divisors)
            elif is_prime(p.const) is not None:
                yield "primality", (p,)
        for b, e in self._powers:
            yield "power_size", (b, e)
            yield from (("prime_divisor", (d, b, e)) for d in divisors)
            yield from (("prime_powers", (b, e, p, ONE)) for p in (*self._tested, *divisors))
        for (a, e), (b, f) in permutations(self._powers, 2):
            yield from (("prime_powers", (a, e, b, f)), ("power_value", (a, e, b, f)))
        for n, modulus in product(self._factors, _DIVISORS[:2]):
            # The square of a number is that of its remainder, plus a multiple of the modulus.
            for rest in range(modulus):
                same_remainder = n // modulus * modulus + rest
                yield "signs", (n - same_remainder, n + same_remainder)
        for p, n in product(self._tested, self._factors):
            # If p is n·n, then its quotient by n is n.
            yield from (("prime_factor", (p, n)), ("division", (p, n)))
            yield from (("signs", (n, p // n - n + step)) for step in (0, 1))
            yield from (("signs", (n - 2, n + 1)), ("signs", (n, n - 1)))
        for a, b in permutations(self._factors, 2):
            yield "signs", (a - b, a + b)

    def _take(self, index: int, terms: Terms) -> bool:
        if Instance(index, format_tuple(terms)) in self.hints:
            return False
        self._instantiate(index, terms)
        return True

    def _match(self, index: int, model: Model) -> bool:
        """Bases and exponents at which the model, if its powers were right, breaks the body."""
        universal = self._expansion.universals[index]
        if universal.size is not None or has_quantifiers(universal.body):
            return False
        table = {(_value(b, model), _value(e, model)): _value(b**e, model) for b, e in self._powers}
        pools = [self._pool(universal, name) for name in universal.names]
        for terms in islice(product(*pools), _MAX_CANDIDATES):
            instance = universal.body.substitute(dict(zip(universal.names, terms, strict=True)))
            values = Model(model)
            for b, e in powers(instance):
                (name,) = opaque_term(b**e).free
                values[name] = table.get((_value(b, model), _value(e, model)), _UNRELATED)
            if not self._is_true(instance, values) and self._take(index, terms):
                return True
        return False

    def _pool(self, universal: Universal, name: str) -> list[Term]:
        own = variable(name)
        found: list[Term] = []
        for b, e in powers(universal.body):
            if b == own:
                found += [*(base for base, _ in self._powers), *self._tested]
            elif e.coefficient(name) and e.free.isdisjoint(set(universal.names) - {name}):
                step = e.coefficient(name)
                known = [*(exponent for _, exponent in self._powers), ONE, ZERO]
                found += [(f - e + own * step) * (step // abs(step)) // abs(step) for f in known]
        if any(own in pair for pair in products(universal.body)):
            found += [*self._factors, ZERO, ONE]
        if not found:
            fixed = universal.body.free.difference(universal.names)
            found += [
                *variables(sorted(fixed)),
                *self._tested,
                *(e for _, e in self._powers),
                ZERO,
                ONE,
            ]
        return list(dict.fromkeys(found))

    def _neighbours(self, index: int, model: Model) -> bool:
        """Each value of a variable that has only a few, such as the centre of a small ball."""
        universal = self._expansion.universals[index]
        if universal.size is not None or len(universal.names) != 1 or self._instances[index]:
            return False
        values = next(few_values(universal.names[0], conjuncts(~universal.body)), [])
        return sum(self._take(index, (value,)) for value in values) > 0

    def _far_point(self, index: int, model: Model) -> bool:
        universal = self._expansion.universals[index]
        if universal.origin.kind != "finite":
            return False
        points = self._far_points if len(universal.names) == 1 else _along_a_ray
        waiting = self._waiting.setdefault(index, points(universal))
        return any(self._take(index, terms) for terms in waiting)

    def _far_points(self, universal: Universal) -> Iterator[Terms]:
        assert universal.size is not None
        origin = universal.origin
        (name,), least = origin.names, largest_constant(origin) + 2
        far = variable(universal.size) + least
        for modulus, rest in _progressions(origin):
            yield (far * modulus + rest,)
        for part in subformulas(origin.body):
            if not isinstance(part, Quantified) or part.kind != "exists":
                continue
            if (solved := solve_for(name, conjuncts(part.body))) is not None:
                values = dict.fromkeys(part.names, far)
                for prime in set(variables(part.names)).intersection(tested(part.body)):
                    values[min(prime.free)] = tested(self._add("larger_prime", [far]))[0]
                if (point := solved[1].substitute(values)).free <= self._expansion.constants:
                    yield (point,)
        for shift in (term - variable(name) for term in tested(origin.body)):
            if not shift.parts:
                yield (tested(self._add("larger_prime", [far + abs(shift.const)]))[0] - shift,)


_UNRELATED = -(10**9) - 7  # stands for a power that equals none of the others


def _along_a_ray(universal: Universal) -> Iterator[Terms]:
    """A far point that the set has without any power, if its parameters only push it outwards."""

    def plain(formula: Formula) -> Formula:
        if isinstance(formula, Junction):
            return formula.join(map(plain, formula.items))
        return formula if is_linear(formula) and not set_atoms(formula) else FALSE

    assert universal.size is not None
    origin = universal.origin
    body = eliminate(plain(origin.body).substitute(dict.fromkeys(origin.free, ZERO)))
    if (ray := find_ray(body, origin.names)) is not None:
        far = sum(variables(sorted(origin.free)), variable(universal.size) + 1)
        yield tuple(ray.term(name, far) for name in origin.names)


def _progressions(origin: Quantified) -> Iterator[tuple[int, int]]:
    """Moduli and remainders whose far terms seem to lie in a set without parameters."""
    (name,) = origin.names

    @cache
    def has(x: int) -> bool:
        return seems_true(origin.body, Model({name: x}))

    for modulus in () if origin.free or set_atoms(origin.body) else _MODULI:
        for rest in range(modulus):
            if all(has(k * modulus + rest) for k in range(1, _SAMPLES)):
                yield modulus, rest
                break


def _value(term: Term, model: Model) -> int:
    return opaque_term(term).value(model)


def _key(atom: Predicate, values: Mapping[str, int]) -> Key:
    return atom.name, tuple(term.value(values) for term in atom.arguments)


@lru_cache(maxsize=1 << 14)
def _lemma(use: Use) -> Formula:
    return lemma(*use)


@remembered
def by_matching(sentence: Formula) -> tuple[Instance, ...] | None:
    """The hints with which the kernel refutes the sentence, if they are found."""
    with tentatively(OverflowError, effort=_EFFORT), Solver() as solver:
        return _Matcher(sentence, solver).run()
    return None
