"""Which instance of a universal fact to take."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from collections_lib.logic.formulas import FALSE, Compare, Formula, ge, le, terms_of
from collections_lib.logic.terms import Term, constants, variable
from telltale.render.lean.arithmetic.facts import Fact, Signed
from telltale.render.lean.arithmetic.forms import Large
from verifier.kernel.smt.solver import Model, solve
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import generous
from verifier.solvers.linear.selection import Side, implicant, select

_SIDES: tuple[Side, ...] = ("low", "high")
_DIVISION_COST = 0.3


def large_radius(fact: Fact, advice: Large) -> tuple[int, int]:
    """A slope and an offset. The slope stays a multiple of the period."""
    slope, offset = generous(fact.formula)
    return max(1, -(-advice.slope // slope)) * slope, max(offset, advice.offset)


def best_instance(
    universals: Sequence[Fact], model: Model, cases: Callable[[Formula], int]
) -> tuple[Fact, list[Term]] | None:
    """One that the model violates, and that leaves the fewest cases."""
    best, least = None, float("inf")
    innermost_last = sorted(universals, key=lambda each: each.says.parts[0].is_plain)
    for fact in reversed(innermost_last):
        # An inner quantifier goes first, or the outer one would get the same instance for ever.
        if best is not None and not fact.says.parts[0].is_plain:
            break
        for cost, terms in priced_instances(_broken(fact), fact.quantifier.names, model, cases):
            if cost < least:
                best, least = (fact, terms), cost
    return best


def priced_instances(
    broken: Formula, names: Sequence[str], model: Model, cases: Callable[[Formula], int]
) -> Iterator[tuple[float, list[Term]]]:
    """Terms for the names, at which the formula holds in the model."""
    for terms in _candidates(broken, names, model):
        instance = broken.substitute(dict(zip(names, terms, strict=True)))
        cost = sum(cases(~atom) * _weight(atom) for atom in set(implicant(instance, model)))
        yield cost + _DIVISION_COST * len({op for term in terms for op in term.operations()}), terms


@lru_cache(maxsize=256)
def _broken(fact: Fact) -> Formula:
    body, guide = fact.says.parts[0], fact.quantifier.guide
    broken = ~body.formula if guide is None or body.is_plain else Signed(guide, True).formula
    return eliminate(broken.substitute(fact.values))


def _weight(atom: Compare) -> float:
    moduli = [op.right.const for op in atom.term.operations() if op.operator == "%"]
    if atom.relation == "==":
        return max(moduli, default=6) / 2
    return 0.5 if atom.relation == "!=" else 1


def _candidates(broken: Formula, names: Sequence[str], model: Model) -> Iterator[list[Term]]:
    here = broken.substitute(constants({name: model[name] for name in broken.free - {*names}}))
    found = None if here == FALSE else solve(here)
    if found is None:
        return
    far = 4 * max([1, *(abs(term.const) for term in terms_of(here))])
    beyond = [
        side for name in names for side in (ge(variable(name), far), le(variable(name), -far))
    ]
    for point in [found, *(solve(here, each) for each in beyond)]:
        if point is not None:
            values = Model(model | {name: point[name] for name in names})
            for side in _SIDES:
                for floors in (True, False):
                    yield select(broken, names, values, side, floors=floors)
