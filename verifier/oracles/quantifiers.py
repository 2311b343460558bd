"""Quantifying over a collection, exactly: a language with a property, and the meet of all such.

Where there is no exact answer, these raise `Inconclusive`.
"""

from collections.abc import Callable
from contextlib import suppress

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain, to_coordinates
from collections_lib.logic.formulas import Formula, all_of, exists, is_linear
from collections_lib.logic.regions import Region, intersection, set_atoms
from collections_lib.logic.terms import NO_VARIABLES, constant
from verifier.finders.members import examples, member_in, simplest_member
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.closures import Consistent, closure, some_language
from verifier.kernel.smt.solver import Model
from verifier.languages.arguments import solutions_in_order
from verifier.languages.language import Language
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.sets import linear_only, model_of
from verifier.solvers.simplification import tidy

_BOXES = 3000
_MAX_INTERSECTED = 8


def includes(larger: Region, smaller: Region) -> Formula:
    """As one quantifier: beside sets, a variable for each point of a long sample would be slow."""
    missed = smaller - larger
    return ~exists(missed.names, missed.formula)


def includes_by_sections(larger: Region, sample: Language) -> Formula:
    """The same for a finite sample, with a quantifier for each value of the coordinates at which
    no set is consulted. A set that is consulted at all the others is then eliminated exactly.
    """
    missed = sample.region - larger
    consulted = {name for atom in set_atoms(missed.formula) for name in atom.free}
    idle = {name: i for i, name in enumerate(missed.names) if name not in consulted}
    sections = dict.fromkeys(tuple(to_coordinates(x)[i] for i in idle.values()) for x in sample)
    values = (dict(zip(idle, map(constant, each), strict=True)) for each in sections)
    return all_of(~exists(missed.names, missed.formula.substitute(each)) for each in values)


def has_language(collection: Collection, wanted: Consistent) -> bool:
    def said(sufficient: bool) -> Formula:
        return some_language(collection, wanted, NO_VARIABLES, sufficient=sufficient)

    return model_of(exactly(collection, said), collection.domain) is not None


def member_with(collection: Collection, wanted: Consistent) -> Member | None:
    """From the first family that is known to have one; None if no family has."""
    problem = None
    for family in collection.families:
        try:
            if (found := _in_family(family, wanted, collection.domain)) is not None:
                return found
        except (Inconclusive, OverflowError) as error:
            problem = str(error)
    if problem is not None:
        raise Inconclusive(problem)
    return None


def meet(
    collection: Collection, wanted: Consistent, taken: frozenset[str] = NO_VARIABLES
) -> Region:
    """Over the integers it has no quantifiers. `taken` has the variables of `wanted`."""
    outer = closure(collection, wanted, taken)

    def said(sufficient: bool) -> Formula:
        points = outer if sufficient else closure(collection, wanted, taken, outer=False)
        return ~points.contains(outer.point)

    if collection.domain.sort == "word":
        return outer.where(~exactly(collection, said))
    points = outer.where(eliminate(~exactly(collection, said)))
    return (
        tidy(points, collection.domain) if "sets" in collection.features and not taken else points
    )


def meet_of_few(collection: Collection, wanted: Consistent, first: Member) -> Region | None:
    """Languages are intersected until every other one contains the result, if that is soon."""
    met, found = [collection.domain.region], first

    def smaller(other: Region) -> Formula:
        return wanted(other) & ~intersection(met).inside(other)

    def inside(other: Region) -> Formula:
        return wanted(other) & other.inside(intersection(met))

    with suppress(Inconclusive):
        for _ in range(_MAX_INTERSECTED):
            met = [each for each in met if not is_proved(found.region.inside(each))]
            met.append(found.region)
            # One language inside the intersection is easier to reason about.
            with suppress(Inconclusive):
                if len(met) > 1 and (least := member_with(collection, inside)) is not None:
                    met = [least.region]
            if (further := member_with(collection, smaller)) is None:
                return intersection(met)
            found = further
    return None


def is_proved(sentence: Formula) -> bool:
    from verifier.solvers.nonlinear.prover import is_false  # linear files do not wait for it

    try:
        return is_false(~sentence)
    except OverflowError as error:
        raise Inconclusive(str(error)) from None


def exactly(collection: Collection, said: Callable[[bool], Formula]) -> Formula:
    """Sets are eliminated from below and from above, and the two must agree."""
    is_over_words = collection.domain.sort == "word"
    sure = said(True) if is_over_words else linear_only(said(True))
    if "sets" not in collection.features:
        return sure
    possible = said(False)
    if not is_over_words:
        sure, possible = eliminate(sure), eliminate(possible)
    if sure != possible and model_of(possible & ~sure, collection.domain) is not None:
        raise Inconclusive("a point depends on a set parameter in more than one place")
    return sure


def _in_family(family: Family, wanted: Consistent, domain: Domain) -> Member | None:
    other = family.generic("p_")
    sentence = other.admissible & wanted(other.region)
    if domain.sort == "word" and not family.has_sets:
        return next(map(family.at, solutions_in_order(other.terms, sentence, domain)), None)
    if family.has_sets:
        found = next(examples(other, sentence, domain), None)
        if found is None and model_of(sentence, domain) is not None:
            raise Inconclusive("no set argument was found that can be written down")
        return found
    if is_linear(sentence):
        return simplest_member(other, sentence)
    return _guessed(other, sentence, wanted)


def _guessed(other: Member, sentence: Formula, wanted: Consistent) -> Member | None:
    """Beyond linear arithmetic a model is only likely, so the member that it names is proved."""
    from verifier.solvers.nonlinear.prover import attempt  # linear files do not wait for these
    from verifier.solvers.nonlinear.solutions import Bisection, guessed_solution

    def proved(model: Model | None) -> Member | None:
        found = None if model is None else member_in(model, other)
        return found if found and is_proved(found.admissible & wanted(found.region)) else None

    with suppress(Inconclusive, OverflowError):
        if (model := Bisection(_BOXES).solution(sentence)) is None:
            return None
        if found := proved(model):
            return found
    if found := proved(guessed_solution(sentence)):
        return found
    if isinstance(outcome := attempt(sentence), tuple):
        return None
    if found := proved(outcome):
        return found
    raise Inconclusive("cannot tell whether the collection has such a language")
