"""Ladders of every length, which make the Littlestone dimension infinite.

The point at i is to lie in the language at j exactly when i < j, for 0 ≤ i, j ≤ t.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain
from collections_lib.logic.formulas import Formula, all_of, is_linear, map_atoms
from collections_lib.logic.regions import coordinates
from collections_lib.logic.terms import (
    Term,
    apply,
    concatenation,
    constant,
    constants,
    repeated,
    variable,
    variables,
)
from verifier.finders.asking import Asker
from verifier.finders.members import Slice, linear_slices, nothing, shapings, whole
from verifier.kernel.budget import spend
from verifier.kernel.definitions.shattering import LITTLESTONE
from verifier.kernel.rules.sequences import INDEX, LAST, Ladder
from verifier.kernel.smt.solver import Solver
from verifier.languages.arguments import is_true
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import period
from verifier.solvers.linear.optimum import smallest
from verifier.solvers.linear.rays import persistent
from verifier.solvers.prove import proves
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess

_LINEAR_EFFORT = 3_000_000  # for each family
_GUESSING_EFFORT = 1_200_000
_TRIAL_COST = 300
_MAX_SHAPES = 4
_MAX_LETTERS = 3
# The triples (i, j, t) with i < j, and those with j ≤ i: the least one, and the steps from it.
_BELOW = (0, 1, 1), ((0, 0, 1), (0, 1, 1), (1, 1, 1))
_ABOVE = (0, 0, 0), ((0, 0, 1), (1, 0, 1), (1, 1, 1))
_TRIALS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 1), (0, 2), (2, 3), (3, 0), (3, 3), (0, 3), (3, 2))

Triple = tuple[int, int, int]


def by_ladder(inquiry: Asker, name: str) -> Iterator[Guess]:
    collection = inquiry.collection
    for part in () if "words" in collection.features else linear_slices(collection):
        for member in _shaped(part):
            ladder = None
            with tentatively(effort=_LINEAR_EFFORT):
                ladder = _linear(member, collection.domain)
            yield from [Guess(ladder)] if ladder else []
    for family in collection.families:
        if "words" in collection.features or "nonlinear" in family.features:
            ladder = None
            with tentatively(OverflowError, effort=_GUESSING_EFFORT):
                guesses = _guessed(family, collection)
                ladder = next(
                    (g for g in guesses if proves(g.needs(collection), collection.domain)), None
                )
            yield from [Guess(ladder)] if ladder else []


def _shaped(part: Slice) -> Iterator[Member]:
    """Each set is empty, or as large as it may be."""
    generic = part.generic("p_")
    shapes = islice(shapings(generic, {}, (nothing, whole)), _MAX_SHAPES)
    return (each.member(generic) for each in shapes if generic.variables)


def _linear(member: Member, domain: Domain) -> Ladder | None:
    """Coordinates are linear in i and t, and arguments in j and t, by whole periods.

    So the ladder is one if, on either side of the diagonal, no atom changes along any step.
    """
    axes = coordinates(domain.arity)
    inside, admissible = map(
        eliminate, (member.region.contains(variables(axes)), member.admissible)
    )
    if not is_linear(inside & admissible):
        return None
    names = [*axes, *member.variables]
    periods = {name: period([inside, admissible], name) for name in names}

    def shifts(step: Triple) -> dict[str, Term]:
        i, j, t = step
        own = {name: variable(f"d_{name}") * (i if name in axes else j) for name in names}
        return {name: (own[name] + variable(f"e_{name}") * t) * periods[name] for name in names}

    def throughout(formula: Formula, least: Triple, steps: Sequence[Triple]) -> Formula:
        start, moves = (
            {n: variable(n) + s for n, s in shifts(least).items()},
            list(map(shifts, steps)),
        )
        lasting = map_atoms(formula, lambda atom: all_of(persistent(atom, each) for each in moves))
        return lasting.substitute(start)

    with Solver(throughout(inside, *_BELOW), throughout(admissible & ~inside, *_ABOVE)) as solver:
        if (model := solver.model()) is None:
            return None
        model = smallest(solver, [f"{p}{name}" for p in ("e_", "d_", "") for name in names], model)
    terms = {
        name: (INDEX * model[f"d_{name}"] + LAST * model[f"e_{name}"]) * periods[name] + model[name]
        for name in names
    }
    return Ladder(LITTLESTONE, tuple(terms[name] for name in axes), member.substitute(terms))


def _guessed(family: Family, collection: Collection) -> Iterator[Ladder]:
    """Simple terms, first tried at t = 3."""
    domain = collection.domain
    for member in _shaped(Slice(family, {})):
        unknowns = [*domain.region.point, *member.terms]
        choices = [_terms(each, domain) for each in unknowns]
        for rank in range(max(map(len, choices))):
            for indices in product(*(range(min(rank + 1, len(each))) for each in choices)):
                if rank in indices:
                    terms = [each[k] for each, k in zip(choices, indices, strict=True)]
                    point, rest = tuple(terms[: domain.arity]), terms[domain.arity :]
                    language = member.substitute(dict(zip(member.variables, rest, strict=True)))
                    if _starts_well(point, language, domain):
                        yield Ladder(LITTLESTONE, point, language)


def _terms(unknown: Term, domain: Domain) -> list[Term]:
    counts = [INDEX, LAST - INDEX, INDEX + 1, LAST - INDEX + 1]
    if unknown.sort == "integer":
        powers = (apply("^", constant(2), each) for each in counts)
        return [constant(0), constant(1), *counts, *(() if domain.sort == "word" else powers)]
    letters = sorted(domain.alphabet)[:_MAX_LETTERS]
    runs = [repeated(letter, count) for letter in letters for count in counts]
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
