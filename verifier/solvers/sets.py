"""Models of formulas with unknown sets: values for the integers, and definable sets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import TypeGuard

from msgspec import Struct

from collections_lib.collection import Member
from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Junction,
    Quantified,
    any_of,
    eq,
    exists,
    ge,
    is_linear,
    lt,
    rename,
    same,
)
from collections_lib.logic.regions import Region, listed, region, replace_sets, set_atoms
from collections_lib.logic.terms import (
    ZERO,
    Term,
    constants,
    fresh,
    length,
    names_of,
    repeated,
    variable,
    variables,
)
from verifier.kernel.budget import Inconclusive, NotAutomatic
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.sets.elimination import Choice as SetChoice
from verifier.kernel.theories.sets.elimination import SetElimination, for_some_sets, without_sets
from verifier.kernel.theories.words import without_words
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import period
from verifier.solvers.linear.instantiation import find_model, searching
from verifier.solvers.linear.optimum import smallest
from verifier.solvers.linear.rays import find_ray, has_ray
from verifier.solvers.simplification import tidy

_MAX_VARIANTS = 8


class Values(Struct, frozen=True):
    """Terms for some variables, and regions for some unknown sets."""

    numbers: Mapping[str, Term] = {}
    sets: Mapping[str, Region] = {}

    def formula(self, formula: Formula) -> Formula:
        return replace_sets(formula.substitute(self.numbers), self.sets)

    def region(self, points: Region) -> Region:
        return points.substitute(self.numbers).with_sets(self.sets)

    def member(self, member: Member) -> Member:
        return member.substitute(self.numbers, self.sets)

    def moved(self, by: Values) -> Values:
        """With the other values put into these."""
        numbers = {name: term.substitute(by.numbers) for name, term in self.numbers.items()}
        return Values(numbers, {name: by.region(points) for name, points in self.sets.items()})

    def then(self, later: Values) -> Values:
        """These values, with what they leave open filled in by the later ones."""
        own = self.moved(later)
        return Values({**later.numbers, **own.numbers}, {**later.sets, **own.sets})

    def completed(self, member: Member) -> Member:
        """The generic member at these values. A set that they leave alone is empty."""
        atoms = (atom for each in member.set_arguments() for atom in set_atoms(each.formula))
        unused = {atom.name: listed(len(atom.arguments), []) for atom in atoms}
        return member.substitute(self.numbers, {**unused, **self.sets})


def linear_only(formula: Formula) -> Formula:
    """The formula, once it is known that the linear procedures are exact on it."""
    if not is_linear(formula):
        raise Inconclusive("products, powers and primes are not decided here")
    return formula


def _is_over_words(domain: Domain | None) -> TypeGuard[Domain]:
    return domain is not None and domain.sort == "word"


def model_of(sentence: Formula, domain: Domain | None = None) -> Model | None:
    """None only if the sentence is false for all values and sets. It has no values for words."""
    if domain is not None:
        try:
            sentence = without_words(sentence, domain)
        except NotAutomatic:
            return None if _by_equations(sentence, domain) is None else Model()
    return find_model(linear_only(without_sets(sentence)))


def _by_equations(sentence: Formula, domain: Domain) -> Values | None:
    from verifier.solvers.patterns.evaluation import as_terms
    from verifier.solvers.patterns.prover import solution

    found = solution(sentence, domain)
    return None if found is None else Values(as_terms(found))


def smallest_models(sentence: Formula, names: Sequence[str]) -> Iterator[Model]:
    """Models that differ in these variables, with their values as small as they can be."""
    seen = FALSE
    with searching(linear_only(without_sets(sentence))) as search:
        while (model := search.model(~seen)) is not None:
            model = smallest(search, names, model, ~seen)
            yield model
            seen |= same(variables(names), [model[name] for name in names])


def simplest_model(sentence: Formula, names: Sequence[str]) -> Model | None:
    with searching(linear_only(without_sets(sentence))) as search:
        model = search.model()
        return None if model is None else smallest(search, names, model)


def solutions(
    sentence: Formula, names: Sequence[str], domain: Domain | None = None
) -> Iterator[Values]:
    """Values that make the sentence true, if they can be read off; the names' are small."""
    found = SetElimination(sentence, sufficient=True)
    if _is_over_words(domain):
        from verifier.solvers.words import first_values  # files of integers do not wait for it

        try:
            for terms in first_values(found.formula, domain):
                yield from _realized(found, _defaults(sentence, found) | terms, TRUE, domain)
        except NotAutomatic:
            yield from filter(None, [_by_equations(sentence, domain)])
        return
    named = [*names, *found.auxiliary]
    if (model := simplest_model(found.formula, named)) is not None:
        every_name = sorted(found.formula.free.union(named, sentence.free))
        yield from _realized(found, constants({name: model[name] for name in every_name}), TRUE)


def solutions_along(
    sentence: Formula, t: str, names: Sequence[str], domain: Domain | None = None
) -> Iterator[Values]:
    """Values, in a new t ≥ 0, that make the sentence true while its own t is at least as large."""
    found = SetElimination(sentence, sufficient=True)
    if _is_over_words(domain):
        for terms in _words_along(found.formula, t, domain):
            numbers = _defaults(sentence, found) | terms
            yield from _realized(found, numbers, ge(variable(t), 0), domain)
    elif (along := numbers_along(found.formula, t, [*names, *found.auxiliary])) is not None:
        yield from _realized(found, along, ge(variable(t), 0))


def _words_along(formula: Formula, t: str, domain: Domain) -> Iterator[dict[str, Term]]:
    from verifier.solvers.bounded import by_shapes, with_words
    from verifier.solvers.words import values_along

    try:
        yield from values_along(formula, t, domain)
    except NotAutomatic:
        for words, case in by_shapes(formula, domain.alphabet):
            if (numbers := numbers_along(case, t, sorted(case.free))) is not None:
                yield with_words(numbers, words)


def _defaults(sentence: Formula, found: SetElimination) -> dict[str, Term]:
    """For the variables that turn out not to matter."""
    keys = (term for choice in found.choices for key, _ in choice.pinned for term in key)
    words = sentence.words().union(found.formula.words(), *[term.words() for term in keys])
    return {
        name: repeated("") if name in words else ZERO for name in (*sentence.free, *found.auxiliary)
    }


def numbers_along(sentence: Formula, t: str, names: Sequence[str]) -> dict[str, Term] | None:
    """The integers of such values. Those of the names are as small as they can be."""
    formula = linear_only(SetElimination(sentence, sufficient=True).formula)
    shown = list(dict.fromkeys([*names, t]))
    opened = _opened(formula, {*formula.free, *shown}) & ge(variable(t), 0)
    ray = find_ray(opened, [*shown, *sorted(opened.free.difference(shown))], t, len(shown))
    return (
        None
        if ray is None
        else {n: ray.term(n, variable(t)) for n in sorted({*formula.free, *shown})}
    )


def possible(sentence: Formula) -> Formula:
    """Without quantifiers: it holds wherever some sets make the sentence true."""
    return eliminate(linear_only(for_some_sets(sentence, sufficient=False)))


def reached(points: Region, given: Formula) -> Region:
    """The points that some sets, subject to `given`, put into the region."""
    taken = points.free | given.free
    return region(points.arity, taken, lambda x: possible(given & points.contains(x)))


def anywhere(points: Region, names: Iterable[str]) -> Region:
    """The union over all values of these variables."""
    return Region(points.names, eliminate(exists(names, points.formula)))


def _opened(formula: Formula, taken: set[str]) -> Formula:
    """Without quantifiers. A point that is said to exist, or a ray of them, gets new variables."""
    if isinstance(formula, Junction):
        return formula.join([_opened(item, taken) for item in formula.items])
    if not isinstance(formula, Quantified) or formula.kind in ("forall", "finite"):
        return eliminate(formula)
    names = fresh([f"{name}{len(taken)}" for name in formula.names], taken)
    taken.update(names)
    body = rename(formula.body, formula.names, names)
    return _opened(body, taken) if formula.kind == "exists" else has_ray(eliminate(body), names)[0]


def _realized(
    found: SetElimination,
    numbers: Mapping[str, Term],
    context: Formula,
    domain: Domain | None = None,
) -> Iterator[Values]:
    """The numbers solve `found.formula` wherever the context holds."""
    every_choice = _solutions(found.choices, numbers, context, domain or Domain("Z"))
    return (Values(numbers, sets) for sets in islice(every_choice, _MAX_VARIANTS))


def _solutions(
    choices: Sequence[SetChoice], values: Mapping[str, Term], context: Formula, domain: Domain
) -> Iterator[dict[str, Region]]:
    """The set that was eliminated last is chosen first."""
    if not choices:
        yield {}
        return
    for later in _solutions(choices[1:], values, context, domain):
        for value in _sets(choices[0], values, later, context, domain):
            yield {**later, choices[0].name: value}


def _sets(
    choice: SetChoice,
    values: Mapping[str, Term],
    later: Mapping[str, Region],
    context: Formula,
    domain: Domain,
) -> Iterator[Region]:
    def known(formula: Formula) -> Formula:
        return replace_sets(formula.substitute(values), later)

    point, names = choice.point, names_of(choice.point)
    never, rarely = ([known(each) for each in pair] for pair in (choice.never, choice.rarely))
    pins = [(known(same(point, key)), known(inside)) for key, inside in choice.pinned]
    wishes = [demand.body for demand in choice.often]
    stripes = _stripes(point, [*rarely, *map(known, _blanked(wishes, choice))])
    seen: list[Region] = []
    for defaults in ((TRUE, FALSE), stripes):
        for default in defaults:
            usual = never[0] | (~never[1] & ~rarely[1] & (rarely[0] | default))
            inside = any_of(at & on for at, on in pins) | (usual & ~any_of(at for at, _ in pins))
            value = tidy(Region(names, inside, point[0].sort), domain, context)
            served = (
                replace_sets(demand.sentence().substitute(values), {**later, choice.name: value})
                for demand in choice.often
            )
            if value not in seen and all(
                find_model(without_words(context & ~each, domain)) is None for each in served
            ):
                seen.append(value)
                yield value
        if seen:
            return


def _blanked(formulas: Sequence[Formula], choice: SetChoice) -> Iterator[Formula]:
    for formula, value in product(formulas, (TRUE, FALSE)):
        yield replace_sets(
            formula, {choice.name: Region(names_of(choice.point), value, choice.point[0].sort)}
        )


def _stripes(point: Sequence[Term], formulas: Sequence[Formula]) -> Iterator[Formula]:
    """Sets that are likely to cut each infinite set that the formulas define in two."""
    for name, x in zip(names_of(point), point, strict=True):
        if x.sort == "word":
            yield from (lt(length(x) % (2 * width), width) for width in (1, 2, 6, 12))
        else:
            width = period(formulas, name)
            yield from (eq(x // (width * times) % 2, 0) for times in (1, 2, 3))
