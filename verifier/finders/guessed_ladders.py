"""Ladders among words, products and powers, guessed from simple terms in i and t."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import cast

from collections_lib.collection import Family, Member
from collections_lib.domains import Domain
from collections_lib.logic.formulas import terms_of
from collections_lib.logic.terms import (
    Term,
    apply,
    concatenation,
    constant,
    constants,
    repeated,
    variable,
)
from verifier.finders.asking import Asker
from verifier.finders.members import nothing, shapings, whole
from verifier.kernel.budget import spend
from verifier.kernel.rules.sequences import INDEX, LAST, Ladder, Unbounded
from verifier.languages.arguments import is_true
from verifier.solvers.prove import proves
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess

_EFFORT = 1_200_000  # for each family
_TRIAL_COST = 300
_MAX_SHAPES = 4
_MAX_LETTERS = 3
_MAX_ENDS = 2
_COUNTS = (INDEX, LAST - INDEX, INDEX + 1, LAST - INDEX + 1)
_TRIALS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 1), (0, 2), (2, 3), (3, 0), (3, 3), (0, 3), (3, 2))


def by_guessing(inquiry: Asker, name: str) -> Iterator[Guess]:
    collection, domain = inquiry.collection, inquiry.collection.domain
    for family in collection.families:
        if "words" in collection.features or "nonlinear" in family.features:
            ladder = None
            with tentatively(OverflowError, effort=_EFFORT):
                guesses = (
                    Ladder(cast(Unbounded, name), *steps) for steps in _thresholds(family, domain)
                )
                fitting = (g for g in guesses if name != "finite_elasticity" or g.is_endless())
                ladder = next((g for g in fitting if proves(g.needs(collection), domain)), None)
            yield from [Guess(ladder)] if ladder else []


def _thresholds(family: Family, domain: Domain) -> Iterator[tuple[tuple[Term, ...], Member]]:
    """At t = 3, the point at i lies in the language at j exactly when i < j."""
    generic = family.generic("p_")
    shapes = islice(shapings(generic, {}, (nothing, whole)), _MAX_SHAPES)
    for member in (each.member(generic) for each in shapes if generic.variables):
        unknowns = [*domain.region.point, *member.terms]
        choices = [_terms(each, domain) for each in unknowns]
        for own, axis in zip(choices, member.region.names, strict=False):
            own += [each for each in _ends(member, axis) if each not in own]
        for rank in range(max(map(len, choices))):
            for indices in product(*(range(min(rank + 1, len(each))) for each in choices)):
                if rank in indices:
                    terms = [each[k] for each, k in zip(choices, indices, strict=True)]
                    point, rest = tuple(terms[: domain.arity]), terms[domain.arity :]
                    language = member.substitute(dict(zip(member.variables, rest, strict=True)))
                    if _starts_well(point, language, domain):
                        yield point, language


def _ends(member: Member, axis: str) -> list[Term]:
    """Just outside each bound on this coordinate that has a product or a power."""
    bounds = (
        variable(axis) - (term + 1) * term.coefficient(axis)
        for term in terms_of(member.region.formula)
        if term.sort == "integer" and abs(term.coefficient(axis)) == 1
    )
    ends = dict.fromkeys(b for b in bounds if not b.is_linear and b.free <= member.free)
    return [
        end.substitute(dict.fromkeys(member.free, count))
        for end in islice(ends, _MAX_ENDS)
        for count in _COUNTS
    ]


def _terms(unknown: Term, domain: Domain) -> list[Term]:
    if unknown.sort == "integer":
        powers = (apply("^", constant(2), each) for each in _COUNTS)
        return [constant(0), constant(1), *_COUNTS, *(() if domain.sort == "word" else powers)]
    letters = sorted(domain.alphabet)[:_MAX_LETTERS]
    runs = [repeated(letter, count) for letter in letters for count in _COUNTS]
    ended = (concatenation([run, repeated(letter)]) for letter in letters for run in runs)
    begun = (concatenation([repeated(letter), run]) for letter in letters for run in runs)
    return [repeated(""), *runs, *ended, *begun]


def _starts_well(point: Sequence[Term], language: Member, domain: Domain) -> bool:
    spend(_TRIAL_COST)
    if "i" not in language.free or not any("i" in x.free for x in point):
        return False

    def is_right(i: int, j: int) -> bool:
        member = language.substitute(constants({"i": j, "t": 3}))
        inside = member.region.contains([x.substitute(constants({"i": i, "t": 3})) for x in point])
        spend(_TRIAL_COST)
        return is_true(member.admissible & (inside if i < j else ~inside), domain)

    return all(is_right(i, j) for i, j in _TRIALS)
