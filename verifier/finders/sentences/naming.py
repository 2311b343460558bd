"""Values for the languages, numbers and few points whose existence a proof leaves to the solver.

The proof does not need them, but its reader does. Terms are collected from models, as the
instantiation loop collects instances, until one of them serves all values of the universals.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.collection import Family, Member
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    Junction,
    Or,
    all_of,
    any_of,
    disjuncts,
    is_linear,
)
from collections_lib.logic.regions import Region, as_points, listed, region, union
from collections_lib.logic.sentences import Binder, binder_names
from collections_lib.logic.terms import Term, constants, fresh, variables
from verifier.finders.members import linear_families, nothing, shapings, whole
from verifier.finders.sentences.goals import Goal, Reducer, integers_of, members_of
from verifier.gaps import leading_existentials, unnamed
from verifier.kernel.budget import Inconclusive, effort_limit, spend
from verifier.kernel.definitions.translation import Range, Sets, generic_sample
from verifier.kernel.definitions.witnesses import Integers, Languages, Sample, Witness
from verifier.kernel.smt.solver import Model
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.selection import select
from verifier.solvers.sets import Values, simplest_model
from verifier.solvers.simplification import shortened
from verifier.solvers.tentative import tentatively

_MAX_TERMS = 6
_MAX_SHAPES = 9
_DEPTH = 3  # of universal quantifiers between existential ones
_EFFORT = 1_000_000  # for each case
_TOTAL_EFFORT = 4_000_000

T = TypeVar("T")
Bound = tuple[tuple[Binder, Range], ...]


class Way(Struct, frozen=True):
    """The goal holds if the formula does, at some values of the ranges."""

    formula: Formula
    bound: Bound = ()

    @property
    def names(self) -> list[str]:
        return [name for _, values in self.bound for name in values.names]


class Answer(Struct, frozen=True):
    """Terms for a way's variables, and the universal values that they serve."""

    bound: Bound
    terms: Values
    serves: Formula


def named(sentence: Formula, reduce_by: Reducer, witness: Witness) -> Witness:
    """The witness of a proof, with such values as are found soon."""
    tried: set[tuple[Formula, tuple[str, ...]]] = set()
    with suppress(Inconclusive), effort_limit(_TOTAL_EFFORT):
        for _ in range(_DEPTH):
            before = witness
            for case in reduce_by(before).cases():
                if (key := (case.goal, case.scene.families)) not in tried:
                    tried.add(key)
                    witness += _for_case(Goal(sentence, reduce_by, witness, case), witness)
            if witness == before:
                break
    return witness


def _for_case(goal: Goal, given: Witness) -> Witness:
    asked = unnamed(goal.case, given)
    if asked and not goal.scene.waiting:
        for method in (_collected, _at_hand):
            with tentatively(OverflowError, effort=_EFFORT):
                if (found := method(goal, asked)) is not None:
                    return found
    return Witness()


def _at_hand(goal: Goal, asked: Sequence[Binder]) -> Witness | None:
    """In any theory: for each language, as few as serve of the single ones and the case's own."""
    singles = [f.generic() for f in goal.collection.families if not f.parameters]
    every = list(dict.fromkeys([*singles, *members_of(goal.scene.universals)]))
    names = [each.name for each in asked if each.sort == "language"]

    def choosing(members: Sequence[Member]) -> Witness:
        chosen = (Languages(name, goal.scene.families, tuple(members)) for name in names)
        return Witness(languages=tuple(chosen))

    if not (names and every and goal.holds(choosing(every))):
        return None
    return choosing(needed(every, lambda fewer: goal.holds(choosing(fewer))))


def _collected(goal: Goal, asked: Sequence[Binder]) -> Witness | None:
    if "words" in goal.features:
        return None
    known, answers = integers_of(goal.scene.universals), list[Answer]()
    plain = (each for each in disjuncts(goal.case.goal) if not leading_existentials(each))
    asking = goal.part(any_of(plain)).fails(Witness())

    def unserved(by: Iterable[Answer]) -> Model | None:
        return simplest_model(asking & ~any_of(each.serves for each in by), known)

    while (model := unserved(answers)) is not None:
        at = {name: model[name] for name in known}
        found = (_answer(way, at) for way in _ways(goal, asked, goal.case.goal, Way(TRUE)))
        if len(answers) == _MAX_TERMS or (answer := next(filter(None, found), None)) is None:
            return None
        answers.append(answer)
    answers = needed(answers, lambda fewer: unserved(fewer) is None)
    return sum((_one_of(goal, each, answers) for each in asked), Witness())


def needed(items: Sequence[T], suffice: Callable[[Sequence[T]], bool]) -> list[T]:
    kept = list(items)
    for item in reversed(items):
        fewer = [each for each in kept if each is not item]
        kept = fewer if suffice(fewer) else kept
    return kept


def _ways(goal: Goal, asked: Sequence[Binder], part: Formula, before: Way) -> Iterator[Way]:
    """Each choice of disjuncts and families for the existential quantifiers at the part's front."""
    sets = {each.name: values.points for each, values in before.bound if each.binds_set}
    if isinstance(part, Binder) and part in asked:
        for values in _ranges(goal, part, before, sets):
            inner = Way(before.formula & values.guard, (*before.bound, (part, values)))
            yield from () if values.sets else _ways(goal, asked, part.body, inner)
    elif not isinstance(part, Junction) or not leading_existentials(part):
        yield replace(before, formula=before.formula & goal.translated(part, sets, Witness()))
    elif isinstance(part, Or):
        yield from (way for item in part.items for way in _ways(goal, asked, item, before))
    else:
        for way in _ways(goal, asked, part.items[0], before):
            yield from _ways(goal, asked, all_of(part.items[1:]), way)


def _ranges(goal: Goal, binder: Binder, before: Way, sets: Sets) -> list[Range]:
    taken = goal.scene.scope.union(binder_names(goal.sentence), before.names)
    if binder.sort == "language":
        return [each for f in linear_families(goal.collection) for each in _members(f, taken)]
    if binder.within is None:
        return [Range(listed(1, []), names=(binder.name,))]
    within = binder.within.with_sets({**goal.scene.sets, **sets})
    return [generic_sample(binder, within, taken)]


def _members(family: Family, taken: frozenset[str]) -> Iterator[Range]:
    """Each set argument is empty, all of its range, or one point."""
    generic = family.fresh_member(taken)
    shapes = (nothing, whole, partial(_one_point, taken.union(generic.variables)))
    for values in islice(shapings(generic, {}, shapes), _MAX_SHAPES):
        member = values.member(generic)
        yield Range(member.region, member.admissible, tuple(sorted(member.free)), member=member)


def _one_point(taken: frozenset[str], within: Region) -> Region:
    return listed(within.arity, [variables(fresh(["point"] * within.arity, taken))])


def _answer(way: Way, at: dict[str, int]) -> Answer | None:
    """Terms in the universal variables that serve at these values of them."""
    spend(0)
    if not is_linear(way.formula):
        return None
    formula = eliminate(way.formula)
    if (found := simplest_model(formula.substitute(constants(at)), way.names)) is None:
        return None
    chosen = select(formula, way.names, Model({**found, **at}))
    terms = Values(dict(zip(way.names, chosen, strict=True)))
    return Answer(way.bound, terms, terms.formula(formula))


def _one_of(goal: Goal, binder: Binder, answers: Sequence[Answer]) -> Witness:
    case = goal.scene.families
    found = [(a, values) for a in answers for each, values in a.bound if each == binder]
    if not found:
        return Witness()
    if binder.sort == "integer":
        terms = dict.fromkeys(answer.terms.numbers[binder.name] for answer, _ in found)
        return Witness(integers=(Integers(binder.name, case, tuple(terms)),))
    if binder.sort == "language":
        members = dict.fromkeys(a.terms.member(r.member) for a, r in found if r.member is not None)
        return Witness(languages=(Languages(binder.name, case, tuple(members)),))
    # A sample cannot be "one of" several, so its formula says which serves where.
    sets, left = [], TRUE
    for index, (answer, values) in enumerate(found, 1):
        points = _points(values, answer.terms)
        here = left if index == len(found) else left & answer.serves
        sets.append(region(points.arity, points.free | here.free, partial(_where, here, points)))
        left &= ~answer.serves
    given = goal.scene.given if is_linear(goal.scene.given) else TRUE
    points = shortened(union(sets), goal.domain, given) if len(sets) > 1 else sets[0]
    return Witness(samples=(Sample(binder.name, case, points),))


def _points(values: Range, terms: Values) -> Region:
    """A sample of a bounded size has a count, then the coordinates of its points."""
    arity, numbers = values.points.arity, [terms.numbers[name] for name in values.names]
    if len(numbers) < 2 or numbers[0].parts:
        return terms.region(values.points)
    count, *coordinates = numbers
    return listed(arity, as_points(coordinates, arity)[: max(count.const, 0)])


def _where(condition: Formula, points: Region, point: Sequence[Term]) -> Formula:
    return condition & points.contains(point)
