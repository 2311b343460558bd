"""Cases about words that no automaton decides. Values are guessed, and then proved.

A sample is a language's shortest words, or a ball. Against it stand values that are pumped past
its radius.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product, zip_longest
from operator import getitem

from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    conjuncts,
    disjuncts,
    solve_for,
    within,
)
from collections_lib.logic.regions import Region, listed, set_atoms
from collections_lib.logic.terms import (
    NO_VARIABLES,
    Term,
    constant,
    fresh,
    names_of,
    repeated,
    sorted_variables,
    variable,
)
from verifier.finders.sentences.goals import (
    Goal,
    Outcome,
    Outcomes,
    only,
    terms_of_ranges,
)
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.witnesses import Radius, Witness
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.words.equations import as_equations
from verifier.languages.language import Language
from verifier.solvers.patterns.candidates import far_terms, near_terms
from verifier.solvers.patterns.evaluation import Evaluator, as_terms, opened
from verifier.solvers.patterns.prover import attempt, values_in
from verifier.solvers.sets import Values
from verifier.solvers.tentative import tentatively

_EFFORT = 2_500_000  # for one case
_MAX_TRIED = 300  # values that are evaluated
_MAX_PROVED = 4  # of these, those that are then given to the prover
_MAX_WORDS = 7
_RADII = (0, 1, 3)


def settle(goal: Goal) -> Outcomes:
    found = None
    with tentatively(effort=_EFFORT):
        found = next(_outcomes(goal), None)
    if found is None:
        case = ", ".join(goal.scene.families)
        raise Inconclusive(
            "no automaton decides these concatenations, and no guess was proved"
            + f" for the case {case}" * bool(case)
        )
    yield found


def _outcomes(goal: Goal) -> Outcomes:
    def serving(witnesses: Iterable[Witness]) -> Outcomes:
        return (Outcome(True, each) for each in witnesses if goal.holds(each))

    samples = _samples(goal)
    yield from serving(chain([Witness()], islice(samples, 1)))
    for witness in islice(_against(goal), _MAX_PROVED):
        yield from [Outcome(False, witness)] if goal.refutes(witness) else ()
    yield from serving(samples)


def _samples(goal: Goal) -> Iterator[Witness]:
    if goal.waiting is None:
        return
    within = goal.waiting.within
    words = _shortest_words(within, goal.domain) if within.sort == "word" else []
    for some in dict.fromkeys(tuple(words[:n]) for n in (2, 3, _MAX_WORDS) if words):
        yield goal.sample(listed(1, [[each] for each in some]))
    slope = int(any(each.names or each.sets for _, each in goal.outer))
    yield from (goal.sample(radius=Radius(slope, offset)) for offset in (0, 3))


def _shortest_words(points: Region, domain: Domain) -> list[Term]:
    """Terms in the set's parameters: its patterns at the first values of their variables."""
    if not points.free and not set_atoms(points.formula):
        with tentatively(effort=_EFFORT // 10):
            return [repeated(str(each)) for each in Language(points, domain).first(_MAX_WORDS)]
    branches = []
    for branch in disjuncts(points.formula):
        items = opened([as_equations(branch)], points.free)
        if (solved := solve_for(points.names[0], items)) is not None:
            pattern = solved[1]
            own = sorted_variables(sorted(pattern.free - points.free), pattern.words())
            values = _early_first(own, [near_terms(x, items, (), domain)[:3] for x in own])
            branches.append([pattern.substitute(each) for each in islice(values, _MAX_WORDS)])
    in_turn = (word for row in zip_longest(*branches) for word in row if word is not None)
    return list(dict.fromkeys(in_turn))


def _early_first(
    unknowns: Sequence[Term], pools: Sequence[Sequence[Term]]
) -> Iterator[dict[str, Term]]:
    """A value from each pool, with early values of all before late values of any."""
    places = islice(product(*[range(len(each)) for each in pools]), 100 * _MAX_TRIED)
    for each in sorted(places, key=sum):
        yield dict(zip(names_of(unknowns), map(getitem, pools, each), strict=True))


def _against(goal: Goal) -> Iterator[Witness]:
    if not goal.waiting:
        yield from map(goal.refutation, _suspects(goal, goal.fails(Witness())))
        return
    (t,) = fresh([goal.radius_name], goal.scene.scope)
    fails = as_equations(goal.fails_with(goal.ball(variable(t))))
    renamed, inner = Values({t: variable(goal.radius_name)}), terms_of_ranges(goal.inner)
    may_hold = Evaluator(goal.domain, hasty=True).may_hold
    for outer in _suspects(goal, fails.substitute({t: constant(_RADII[-1])})):
        here, given = outer.formula(fails), list(outer.numbers.values())
        pools = [_rivals(x, conjuncts(here), given, variable(t), goal.domain) for x in inner]
        for values in map(Values, islice(_early_first(inner, pools), _MAX_TRIED)):
            left = values.formula(here)
            if not left.free <= {t} or all(may_hold(left, {t: n}) for n in _RADII):
                yield goal.refutation(outer.then(only(values, goal.inner)).moved(renamed))


def _rivals(
    x: Term, items: Sequence[Formula], given: Sequence[Term], t: Term, domain: Domain
) -> list[Term]:
    """Values beyond the radius t, with a few small ones early on."""
    far, later = (far_terms(x, items, given, t + each, domain) for each in (1, 4))
    small = near_terms(x, items, (), domain)[:2]
    return list(dict.fromkeys([*far[:1], *small[:1], *later[:1], *far[1:9], *small, *later[1:3]]))


def _suspects(goal: Goal, fails: Formula) -> Iterator[Values]:
    """Values of the outer variables that no instance rules out; the smallest first."""
    outer, seen = terms_of_ranges(goal.outer), []
    if not outer:
        yield only(Values(), goal.outer)
        return
    words = NO_VARIABLES.union(*[x.words() for x in outer])
    for small in (*(within(outer, most) for most in range(3)), TRUE):
        if isinstance(model := attempt(fails & small, goal.domain), Model):
            values = only(Values(as_terms(values_in(model, names_of(outer), words))), goal.outer)
            yield from () if values in seen else [values]
            seen.append(values)
