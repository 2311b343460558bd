"""Choosing the terms at which a universal quantifier fails in some models."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations_with_replacement, islice, tee, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.logic.formulas import (
    Compare,
    Formula,
    conjuncts,
    has_quantifiers,
    rename,
    terms_of,
)
from collections_lib.logic.terms import (
    Operation,
    Term,
    constant,
    constants,
    fresh,
    linear,
    variable,
    variables,
)
from verifier.kernel.budget import spend
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.integers.expansion import Universal
from verifier.kernel.theories.integers.products import opaque
from verifier.solvers.nonlinear.candidates import (
    Shape,
    edges,
    exact_exponents,
    exact_quotients,
    floor_quotients,
    known_operands,
    operands,
    operations,
    shapes,
    simplest_first,
    variations,
)
from verifier.solvers.nonlinear.polynomials import Products, vanishing
from verifier.solvers.nonlinear.solutions import guessed_solution, largest_constant, seems_true

_MAX_CANDIDATES = 1500
_MAX_EVALUATIONS = 120
_MAX_MATCHED = 60
_MAX_CONSTANTS = 3  # instances that serve one model only
_MAX_COMPARED = 150  # in search of one that algebra justifies
_MAX_COINCIDENCES = 3  # instances that only fit the models, before a quotient is taken
_MAX_STEMS = 8
_MAX_MATCHES = 12
_EVALUATION_COST = 500


class Choice(Struct, frozen=True):
    terms: tuple[Term, ...]
    generators: tuple[Term, ...] = ()  # inner quantifiers are likely to fail at these
    products: Products | None = None  # if algebra alone justifies it


def radius(universal: Universal, degree: int) -> Term:
    """A radius within which the set, which is said to be infinite, is likely to lie if finite."""
    assert universal.size is not None
    origin = universal.origin
    factor = max((sum(abs(c) for _, c in term.parts) - 1 for term in terms_of(origin)), default=1)
    near = variable(universal.size) * max(factor, 1) + largest_constant(origin)
    closed = (linear([(op, 1)]) for op in operations(origin))
    large = dict.fromkeys(t for t in closed if t.free <= origin.free and not t.is_linear)
    return sum((term * term * (factor + 1) for term in large), (near + 1) ** degree)


class Clues(Struct, frozen=True):
    """What the search knows that may point to an instance."""

    zeros: Sequence[Term]  # terms that vanish
    used: Sequence[Term]  # terms that generated earlier instances
    named: Sequence[Term]  # every constant so far
    primes: Sequence[Term]  # primes above the quantifier's free variables
    witnesses: Sequence[Term]  # the constants for what the sentence itself says exists
    operations: Sequence[Operation]  # those that occur so far, the latest first


def _negation(universal: Universal, model: Model) -> tuple[tuple[str, ...], Formula]:
    bound = fresh(["w"] * len(universal.names), {*model, *universal.body.free})
    return bound, ~rename(universal.body, universal.names, bound)


def matching_terms(universal: Universal, model: Model, clues: Clues) -> Choice | None:
    """Terms that break it in a model of the opaque formulas, whose products may be false."""
    bound, broken = _negation(universal, model)
    if has_quantifiers(broken):
        return None
    pool = _pool(universal, broken, broken.free.difference(bound), clues)
    for choice in islice(_choices(bound, broken, pool, clues), _MAX_MATCHED):
        instance = opaque(broken.substitute(dict(zip(bound, choice.terms, strict=True))))
        if choice.products is not None or (
            instance.free <= model.keys() and seems_true(instance, model)
        ):
            return choice
    return None


def breaking_terms(universal: Universal, models: Sequence[Model], clues: Clues) -> Choice | None:
    """Terms that break it in the last model, and in as many of the others as can be.

    None if it seems to hold there, or if no terms are found.
    """
    bound, broken = _negation(universal, models[-1])
    fixed = broken.free.difference(bound)
    concrete = guessed_solution(broken.substitute(constants({n: models[-1][n] for n in fixed})))
    if concrete is None and has_quantifiers(broken):
        # The search is short, and such a body often fails only beyond the other numbers.
        far = Model(dict.fromkeys(bound, _above(sorted(fixed)).value(models[-1])))
        concrete = far if seems_true(broken, Model(models[-1] | far)) else None
    if concrete is None:
        return None

    @cache
    def breaks_at(index: int, point: tuple[int, ...]) -> bool:
        spend(_EVALUATION_COST)
        return seems_true(broken, Model(models[index] | dict(zip(bound, point, strict=True))))

    def breaks(index: int, terms: Sequence[Term]) -> bool:
        try:
            return breaks_at(index, tuple(term.value(models[index]) for term in terms))
        except OverflowError:
            return False

    pool = _pool(universal, broken, fixed, clues)
    choices: Iterable[Choice] = _choices(bound, broken, pool, clues)
    values = Choice(tuple(constant(concrete[name]) for name in bound))
    best = values if len(models) <= _MAX_CONSTANTS else None
    if universal.size is not None:
        # A bound can be passed only by a term that grows with it.
        growing = {universal.size}.union(*[prime.free for prime in clues.primes])
        limited = islice(choices, _MAX_CANDIDATES)
        choices = (c for c in limited if any(term.free & growing for term in c.terms))
        choices, first = tee(choices)
        best = next(first, None) if len(models) == 1 else None
    else:
        divided = (
            each.point
            for s in shapes(bound, broken)
            for each in floor_quotients(s)
            if not each.unknowns
        )
        quotient = next(
            (Choice(terms) for terms in divided if breaks(len(models) - 1, terms)), None
        )
        if quotient is not None and len(models) > _MAX_COINCIDENCES:
            return quotient
        best = quotient or best
    score = 0
    for number, choice in enumerate(islice(choices, _MAX_CANDIDATES)):
        if breaks(len(models) - 1, choice.terms):
            if choice.products is not None:
                return choice
            if (products := _follows(broken, bound, choice, clues.zeros)) is not None:
                return replace(choice, products=products)
            count = sum(breaks(i, choice.terms) for i in range(len(models)))
            if count > score:
                best, score = choice, count
        if score == len(models) and number >= (0 if has_quantifiers(broken) else _MAX_COMPARED):
            break
        if breaks_at.cache_info().misses > _MAX_EVALUATIONS * len(models):
            break
    return best


def _above(names: Sequence[str]) -> Term:
    return sum((x * x for x in variables(names)), constant(1))


def _follows(
    broken: Formula, bound: Sequence[str], choice: Choice, zeros: Sequence[Term]
) -> Products | None:
    """How the formula's equation follows from the known ones at this choice, if it does."""
    equations = [c for c in conjuncts(broken) if isinstance(c, Compare) and c.relation == "=="]
    if len(equations) != 1:
        return None
    term = equations[0].term.substitute(dict(zip(bound, choice.terms, strict=True)))
    return vanishing(term, zeros)


def _pool(universal: Universal, broken: Formula, fixed: frozenset[str], clues: Clues) -> list[Term]:
    """The terms from which instances are made, the likeliest first."""
    near = [term for term in operands(broken) if term.parts and term.free <= fixed]
    own = variables(sorted(fixed))
    linked = [zero for zero in reversed(clues.zeros) if not zero.free.isdisjoint(fixed)]
    related = variables(name for zero in linked for name in sorted(zero.free - fixed))
    first = [*clues.primes, constant(0), constant(1)]
    if universal.size is not None:
        far = variable(universal.size) * 2 + largest_constant(universal.origin) + 1
        first, stems = [*clues.primes, far, *first], [far, *own]
    elif has_quantifiers(broken):
        far = _above(sorted(fixed))
        first, stems = [*first, *own, far, -far], [*own, *near, *related]
    else:
        exponents = [op.right for zero in linked for op in zero.operations() if op.operator == "^"]
        used = [term for term in clues.used if term.free <= fixed]
        sides = (t for zero in clues.zeros for op in zero.operations() for t in (op.left, op.right))
        factors = [t for t in sides if t.is_linear and not t.free <= fixed]
        divisors = (op.right for op in operations(broken) if op.operator in ("%", "//"))
        if own and any(not divisor.free <= fixed for divisor in divisors):
            # A divisor above the other numbers, whatever their signs, divides only 0.
            first.insert(0, sum((x * x for x in own), constant(2)))
        stems = [*exponents, *used, *near, *factors, *related, *own, *clues.named]
    stems = [term for term in dict.fromkeys(stems) if term.parts][:_MAX_STEMS]
    pairs = combinations_with_replacement(stems, 2)
    combined = [new for a, b in pairs for new in (a * b, a + b, a - b, b - a)]
    return list(dict.fromkeys([*first, *variations(stems), constant(2), constant(-1), *combined]))


def _choices(
    bound: Sequence[str], broken: Formula, pool: Sequence[Term], clues: Clues
) -> Iterator[Choice]:
    if len(bound) == 1 and has_quantifiers(broken):
        yield from (Choice((each,)) for each in clues.witnesses)
    yield from map(Choice, islice(known_operands(bound, broken, clues.operations), _MAX_MATCHES))
    cases, zeros = shapes(bound, broken), clues.zeros
    sources = [
        _instances(solved, pool, division.products)
        for shape in cases
        for solved, division in exact_quotients(shape, zeros)
    ]
    sources += [_instances(s, pool, ()) for shape in cases for s in exact_exponents(shape, zeros)]
    sources += [_instances(shape, pool) for shape in cases]
    plain = (len(bound) == 1 and shape.unknowns == tuple(bound) for shape in cases)
    # A point next to a generated one is often outside a sparse set.
    for shape in shapes(bound, ~broken) if any(plain) else ():
        if shape.unknowns and shape.unknowns != tuple(bound):
            beside = Shape([shape.point[0] + 1], shape.unknowns, shape.condition)
            sources.insert(0, _instances(beside, pool))
    if len(bound) == 1:
        # The pool is built from variables, so it lacks a bound such as -t*t - 1.
        ends = (end for shape in cases for end in edges(shape) if not end.is_linear)
        sources.append(Choice((end,)) for end in ends)
    yield from filter(None, chain.from_iterable(zip_longest(*sources)))


def _instances(
    shape: Shape, pool: Sequence[Term], products: Products | None = None
) -> Iterator[Choice]:
    for values in simplest_first(pool, len(shape.unknowns)):
        yield Choice(shape.at(values), tuple(term for term in values if term.parts), products)
