"""A `sup |T|` over words that no automaton counts. Samples are guessed from the first members."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from collections_lib.collection import Collection, Family
from collections_lib.domains import Domain, Point
from collections_lib.logic.formulas import conjuncts
from collections_lib.logic.regions import Region, intersection, listed
from collections_lib.logic.terms import repeated
from verifier.finders.asking import Asker
from verifier.kernel.definitions import supremum
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.proof import Rule
from verifier.kernel.rules.deduction import ByDefinition
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.theories.words.equations import as_equations
from verifier.languages.language import Language
from verifier.solvers.patterns.candidates import near_terms
from verifier.solvers.patterns.evaluation import Evaluator
from verifier.solvers.prove import has_patterns, proves
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided

_MAX_MEMBERS = 4  # of one family
_MAX_SETS = 10
_MAX_SIZE = 5  # an upper bound names one word more
_SET_EFFORT = 700_000
_EFFORT = 1_500_000


def by_guessing(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection, size = inquiry.collection, 0
    if supremum(collection, name).within.sort != "word" or not has_patterns(collection):
        return

    def is_proved(rule: Rule) -> bool:
        with tentatively():
            return proves(rule.needs(collection), collection.domain)
        return False

    found: list[Rule] = []
    if is_proved(bound := ByDefinition(name, 0, Witness(), "<=", 0)):
        yield bound
    with tentatively(effort=_EFFORT):
        for words in _likely(collection):
            if size < len(words) and size <= _MAX_SIZE:
                sample = listed(1, [[repeated(str(each))] for each in words])
                if is_proved(rule := LargeSamples(name, words=sample, size=len(words))):
                    found, size = [rule], len(words)
    yield from map(Guess, found)
    if 0 < size <= _MAX_SIZE and is_proved(
        bound := ByDefinition(name, size, Witness(), "<=", size)
    ):
        yield bound
    raise Undecided("no automaton counts these concatenations, and no guess was proved")


def _likely(collection: Collection) -> Iterator[list[Point]]:
    """The words of the finite ones among the first languages, and among their intersections."""
    regions = [
        each for family in collection.families for each in _first_members(family, collection.domain)
    ]
    groups = (group for count in (1, 2, 3) for group in combinations(regions, count))
    for group in islice(groups, _MAX_SETS):
        words = None
        with tentatively(effort=_SET_EFFORT):
            shared = Language(intersection(group), collection.domain)
            words = shared.first(2 * _MAX_SIZE) if shared.is_finite() else None
        yield from filter(None, [words])


def _first_members(family: Family, domain: Domain) -> Iterator[Region]:
    if family.has_sets:
        return
    generic, holds = family.generic(), Evaluator(domain, hasty=True).may_hold
    pools = [near_terms(x, conjuncts(generic.admissible), (), domain) for x in generic.terms]
    members = map(family.at, islice(product(*pools), 50))
    yield from islice(
        (m.region for m in members if holds(as_equations(m.admissible), {})), _MAX_MEMBERS
    )
