"""Cases about words. Automata decide each obligation, and their paths and loops give the values.

By the pumping lemma, a sample that serves at all needs no word that is longer than the parameters
by more than a constant. So ever larger such balls are tried, and values for which a ball fails are
tested for a loop of inner values, such as decoys, that defeats every ball.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice, product
from math import inf

from collections_lib.logic.formulas import same
from collections_lib.logic.regions import Region, intersection, listed
from collections_lib.logic.terms import Term, Word, concatenation, fresh, repeated, variable
from verifier.finders.members import has_automata, plain_values
from verifier.finders.sentences.goals import (
    Goal,
    Outcome,
    Outcomes,
    Universals,
    integers_of,
    members_of,
    only,
    terms_of_ranges,
)
from verifier.finders.sentences.naming import needed
from verifier.finders.sentences.samples import own_finite_sets
from verifier.kernel.definitions.witnesses import Radius, Witness
from verifier.languages.language import Language
from verifier.solvers.prove import is_decided
from verifier.solvers.sets import Values, solutions, solutions_along
from verifier.solvers.tentative import tentatively

_OFFSETS = (1, 4, 16, 64, 256)
_MAX_SUSPECTS = 3
_MANY_VARIABLES = 4
_GLANCES = 2
_GLANCE_EFFORT = 300_000
_ROUNDS = 4
_READABLE_EFFORT = 100_000


def has_a_method(goal: Goal) -> bool:
    """What no automaton reads shows at once, so a large one need not be finished to tell."""
    with tentatively(effort=_READABLE_EFFORT if len(goal.scene.terms) >= _MANY_VARIABLES else inf):
        return is_decided(goal.fails(Witness()), goal.domain)
    return True


def at_a_glance(goal: Goal) -> Outcomes:
    """With many variables the automata are large, so the shortest outer values are tried first."""
    outer, found = terms_of_ranges(goal.outer), list[Outcome]()
    if goal.features != {"words"} or not goal.waiting or len(goal.scene.terms) < _MANY_VARIABLES:
        return
    untried = goal.waiting.before.given
    for _ in range(_GLANCES if outer and has_automata(goal.collection) else 0):
        with tentatively(effort=_GLANCE_EFFORT):
            for values in islice(solutions(untried, (), goal.domain), 1):
                values = only(values, goal.outer)
                untried &= ~same(outer, [each.substitute(values.numbers) for each in outer])
                found = list(islice(_against_every_ball(goal, values), 1))
        yield from found


def settle(goal: Goal) -> Outcomes:
    if goal.waiting:
        yield from _by_samples(goal)
    elif goal.holds(Witness()):
        yield Outcome(True, Witness())
    else:
        suspects = _suspects(goal, Witness(), goal.scene.universals)
        yield from (Outcome(False, goal.refutation(each), sure=False) for each in suspects)


def _by_samples(goal: Goal) -> Outcomes:
    """A small sample reads better, but a ball rules out more, so its automaton can be smaller."""
    is_ranged = "sets" not in goal.features and not goal.collection.is_finite
    for points in dict.fromkeys([None, own_finite_sets(goal), _missed_words(goal)]):
        serves, witness = False, goal.sample(points)
        with tentatively(effort=_READABLE_EFFORT if is_ranged else inf):
            serves = goal.holds(witness)
        if serves:
            yield Outcome(True, witness)
    tried: list[Values] = []
    slope = int(any(each.names or each.sets for _, each in goal.outer))
    for offset in _OFFSETS[: 3 if "sets" in goal.features else None]:
        steep = 1 if has_automata(goal.collection) else max(offset, 1)  # as aᵏbᵏ needs
        if goal.holds(witness := goal.sample(radius=Radius(slope * steep, offset))):
            yield Outcome(True, _few_words(goal) or witness)
        # Beside sets, a larger ball seldom brings other values that can be written down.
        is_late = "sets" in goal.features and offset > _OFFSETS[0]
        for outer in () if is_late else _suspects(goal, witness, goal.outer):
            if outer not in tried:
                tried.append(outer)
                yield from _against_every_ball(goal, outer)


def _suspects(goal: Goal, witness: Witness, universals: Universals) -> Iterator[Values]:
    """Values for which the witness fails; then, since sets may hide those, the plainest members."""
    found = solutions(goal.fails(witness), integers_of(universals), goal.domain)
    yield from (only(each, universals) for each in islice(found, _MAX_SUSPECTS))
    if any(values.sets for _, values in universals):
        for first in islice(solutions(goal.scene.given, (), goal.domain), 1):
            plain = (plain_values(m, first.numbers, goal.domain) for m in members_of(universals))
            for each in islice(product(*plain), _MAX_SUSPECTS):
                yield only(reduce(Values.then, each, Values()), universals)


def _against_every_ball(goal: Goal, outer: Values) -> Outcomes:
    (t,) = fresh([goal.radius_name], goal.scene.scope)
    fails = outer.formula(goal.fails_with(goal.ball(variable(t))))
    renamed = Values({t: variable(goal.radius_name)})
    # Past a second sample the values would depend on its radius too, so they are left open.
    later = goal.scene.waiting[1:2]
    shown = later[0].before.universals if later else goal.scene.universals
    for inner in islice(solutions_along(fails, t, (), goal.domain), _MAX_SUSPECTS):
        values = outer.then(only(inner, goal.inner)).moved(renamed)
        yield Outcome(False, goal.refutation(values, shown), sure=False)


def _missed_words(goal: Goal) -> Region | None:
    """Among single languages: the first word of the sample's range that each lacks."""
    assert goal.waiting is not None
    within = goal.waiting.within
    if within.sort != "word" or within.free or any(each.parameters for each in goal.families):
        return None
    others = (Language(within - family.region, goal.domain) for family in goal.families)
    return Language.of_points({x for each in others for x in each.first(1)}, goal.domain).region


def _few_words(goal: Goal) -> Witness | None:
    """A few words, such as {w, w * "a"}, that serve as a ball does."""
    assert goal.waiting is not None
    within, others = goal.waiting.within, [each.region for each in members_of(goal.inner)]
    if within.sort != "word" or not others or "sets" in goal.features:
        return None

    def sample(words: Sequence[Term]) -> Witness:
        return goal.sample(listed(1, [[each] for each in words]) if words else None)

    words, parameters = list[Term](), terms_of_ranges(goal.outer)
    with tentatively(effort=_READABLE_EFFORT):
        for _ in range(_ROUNDS):
            values = next(_suspects(goal, sample(words), goal.scene.universals), None)
            if values is None:
                return sample(needed(words, lambda fewer: goal.holds(sample(fewer))))
            for word in Language(values.region(within - intersection(others)), goal.domain).first(
                1
            ):
                words += [
                    each
                    for each in _forms(str(word), parameters, values.numbers)
                    if each not in words
                ]
    return None


def _forms(word: str, parameters: Sequence[Term], values: Mapping[str, Term]) -> Iterator[Term]:
    """Terms that have this word as their value; those with a parameter first."""
    for parameter in parameters:
        value = parameter.substitute(values)
        if isinstance(value, Word) and word.startswith(start := value.letters or ""):
            yield concatenation([parameter, repeated(word.removeprefix(start))])
        elif not isinstance(value, Word):
            for run in islice(re.finditer(r"(.)\1*", word, re.DOTALL), _ROUNDS):
                letters = repeated(run[1], parameter - value + len(run[0]))
                yield concatenation(
                    [repeated(word[: run.start()]), letters, repeated(word[run.end() :])]
                )
    yield repeated(word)
