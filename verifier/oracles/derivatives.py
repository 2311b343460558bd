"""The languages that no finite sample sets apart from the others, as a collection of their own.

Repeating this ranks the languages: for lists of guesses if the others must be proper subsets, and
for changes of mind if they need only differ.
"""

from msgspec.structs import replace

from collections_lib.collection import Collection, Family
from collections_lib.logic.formulas import Formula, exists
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import fresh, variable
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.closures import falls_short, some_language
from verifier.languages.arguments import is_true
from verifier.languages.language import Language
from verifier.oracles import answers
from verifier.oracles.quantifiers import exactly, has_language, includes, member_with
from verifier.solvers.linear.elimination import eliminate


def _differs(one: Region, other: Region) -> Formula:
    return falls_short(one, other, weak=False) | falls_short(other, one, weak=False)


def derivative(collection: Collection, *, subsets: bool) -> Collection:
    """The L whose every finite part lies in another language; with `subsets`, in one inside L."""
    kept = (_limits(family, collection, subsets) for family in collection.families)
    return replace(collection, families=tuple(filter(None, kept)))


def _limits(family: Family, collection: Collection, subsets: bool) -> Family | None:
    if family.has_sets:
        raise Inconclusive(
            f"the languages of {family.name} cannot be ranked: it has set parameters"
        )
    member, domain = family.generic(), collection.domain
    (t,) = fresh(["t"], member.variables)
    language = member.region
    sample = language & language.ball(variable(t))

    def is_rival(other: Region) -> Formula:
        if subsets:
            apart = includes(language, other) & falls_short(other, language, weak=False)
            return includes(other, sample) & apart
        return includes(other, sample) & _differs(other, language)

    def has_rival(sufficient: bool) -> Formula:
        taken = frozenset([t, *member.variables])
        return some_language(collection, is_rival, taken, sufficient=sufficient)

    guard = member.admissible & ~exists([t], ~exactly(collection, has_rival))
    guard = guard if domain.sort == "word" else eliminate(guard)
    return (
        replace(family, guard=guard) if is_true(exists(member.variables, guard), domain) else None
    )


def are_alike(collection: Collection, sample: Language, language: Language) -> bool:
    """Whether each language that contains the sample is this one."""
    if collection.is_finite:
        return all(each == language for each in answers.version_space(collection, sample))

    def is_another(other: Region) -> Formula:
        return includes(other, sample.region) & _differs(other, language.region)

    if "nonlinear" in collection.features:
        return member_with(collection, is_another) is None
    return not has_language(collection, is_another)
