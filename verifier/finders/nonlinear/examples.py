"""Small values for the universal variables of a case, and what the case seems to say of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, islice

from collections_lib.collection import Argument, Collection, Member
from collections_lib.domains import Domain, tuples
from collections_lib.logic.formulas import Formula, all_of
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.terms import Term, constant, constants
from verifier.finders.nonlinear.previews import (
    Coordinates,
    Evaluation,
    Preview,
    preview,
    small_members,
)
from verifier.finders.nonlinear.templates import Template, arguments_of, optional_points
from verifier.finders.sentences.goals import Goal, Universals, integers_of, members_of, only
from verifier.kernel.definitions.witnesses import unknowns
from verifier.kernel.smt.solver import Model
from verifier.solvers.memory import remembered
from verifier.solvers.nonlinear.candidates import simplest_first
from verifier.solvers.nonlinear.solutions import seems_true
from verifier.solvers.sets import Values

_SMALL_TUPLES = 7


@remembered
def evaluation(collection: Collection) -> Evaluation:
    return Evaluation(collection)


class Example:
    """Values without variables, for the outer variables of a case or for all of them."""

    def __init__(self, goal: Goal, values: Values, outer: Example | None = None) -> None:
        self._goal, self.values, self.outer = goal, values, outer or self
        self.numbers = Model({name: term.const for name, term in values.numbers.items()})
        self._given = {*values.numbers, *values.sets}
        self._samples: dict[tuple[Template, ...], dict[str, Preview]] = {}

    @cached_property
    def _sets(self) -> dict[str, Preview]:
        known = {} if self.outer is self else self.outer._sets
        return known | {
            name: self._preview(points)
            for name, points in self._goal.scene.sets.items()
            if name not in known and self._given.issuperset(_unknowns(points))
        }

    def _preview(self, points: Region) -> Preview:
        numbers, sets = self.values.numbers, self.values.sets
        used = (
            (name, numbers[name] if name in numbers else sets[name]) for name in _unknowns(points)
        )
        return _preview_at(points, tuple(used))

    def points(self, sets: Sequence[Region], count: int) -> Iterator[Coordinates]:
        """The first that these sets share. They are in the case's variables and languages."""
        each = [self._preview(points.with_sets(self._goal.scene.sets)) for points in sets]
        every = chain.from_iterable(points.points() for points in each)
        seen: set[Coordinates] = set()
        for point in every:
            if point not in seen and all(points.contains(point) for points in each):
                seen.add(point)
                yield point
                if len(seen) == count:
                    return

    def has(self, points: Region, point: Template) -> bool:
        return self._preview(points).contains(tuple(x.value(self.numbers) for x in point))

    def near(self, points: Region, radius: int) -> list[Template]:
        first = (
            point for point in self._preview(points).points() if max(map(abs, point)) <= radius
        )
        return [tuple(map(constant, point)) for point in first]

    def _sample(self, points: tuple[Template, ...]) -> dict[str, Preview]:
        """As in a witness, only the points in a sample's range count."""
        if points not in self._samples:
            at = [tuple(x.value(self.numbers) for x in point) for point in points]
            self._samples[points] = {
                each.name: self._preview(listed(each.within.arity, self._among(at, each.within)))
                for each in self._goal.scene.waiting
            }
        return self._samples[points]

    def _among(self, points: list[Coordinates], within: Region) -> list[Coordinates]:
        fitting = [point for point in points if len(point) == within.arity]
        if not fitting or not self._given.issuperset(_unknowns(within)):
            return fitting
        return list(filter(self._preview(within).contains, fitting))

    def satisfies(
        self,
        formula: Formula,
        sample: Iterable[Template] = (),
        numbers: Mapping[str, int] | None = None,
    ) -> bool:
        """The sample is in the outer variables, and stands for each one that waits."""
        sets = self._sets | self.outer._sample(tuple(sample))
        return evaluation(self._goal.collection).holds(
            formula, sets, Model({**self.numbers, **(numbers or {})})
        )

    def with_inner(self, values: Values) -> Example:
        return Example(self._goal, joined([self.values, values]), self)


@remembered
def _unknowns(points: Region) -> list[str]:
    return sorted(unknowns(points))


@remembered
def _preview_at(points: Region, values: tuple[tuple[str, Argument], ...]) -> Preview:
    """Most examples share each of their languages with others, and substituting is slow."""
    numbers = {name: value for name, value in values if isinstance(value, Term)}
    sets = {name: value for name, value in values if isinstance(value, Region)}
    return preview(Values(numbers, sets).region(points))


def outer_examples(goal: Goal, count: int) -> Iterator[Example]:
    """For so many choices of the languages, a few choices of the other variables."""
    for values in small_values(goal.outer, goal.domain, count):
        yield Example(goal, values)


def small_values(universals: Universals, domain: Domain, count: int) -> Iterator[Values]:
    members = members_of(universals)
    others = [(name, each) for name, each in universals if each.member is None]
    names, guard = integers_of(others), all_of(each.guard for _, each in others)
    choices = [_small_arguments(member, domain) for member in members]
    for indices in islice(
        simplest_first(range(max(map(len, choices), default=0)), len(members)), count
    ):
        if any(index >= len(each) for each, index in zip(choices, indices, strict=True)):
            continue
        chosen = joined([each[index] for each, index in zip(choices, indices, strict=True)])
        language = preview(chosen.region(members[-1].region)) if members and names else None
        for numbers in _small_numbers(len(names), language, domain.arity):
            values = only(Values(constants(dict(zip(names, numbers, strict=True)))), others)
            if seems_true((found := joined([chosen, values])).formula(guard), Model()):
                yield found


def _small_numbers(count: int, language: Preview | None, arity: int) -> Iterable[tuple[int, ...]]:
    """The coordinates of the language's first points, or else numbers near 0."""
    if not count:
        return [()]
    size, extra = divmod(count, arity)
    first = list(language.points(size + 2)) if language is not None and not extra else []
    samples = [tuple(chain(*sorted(each))) for each in combinations(first, size) if size]
    # With noise, one point of a sample lies outside the language.
    strays = (
        (*each[:i], each[i] + 1, *each[i + 1 :]) for each in samples[-1:] for i in range(count)
    )
    return dict.fromkeys(chain(samples, strays, islice(tuples(count), _SMALL_TUPLES)))


@remembered
def _small_arguments(generic: Member, domain: Domain) -> list[Values]:
    """After the first member come those with a residue class as a set, which proofs can use."""
    family, small = generic.family, small_members(generic.family)
    classes = [each.at(each.points) for each in optional_points(family, domain)]
    return [arguments_of(generic, member) for member in [*small[:1], *classes, *small[1:]]]


def joined(parts: Sequence[Values]) -> Values:
    numbers = {name: term for each in parts for name, term in each.numbers.items()}
    return Values(numbers, {name: points for each in parts for name, points in each.sets.items()})
