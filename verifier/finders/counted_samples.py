"""A `sup |T|` over words, such as the closure dimension, by counting on automata.

Sets that are likely to be large samples are tried at their largest, and pumped. An upper bound
names a sample's first few words, and counts those that could follow them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, combinations_with_replacement, islice

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import Formula, ge
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.sentences import at_least, mentioned_properties
from collections_lib.logic.terms import names_of, variable, variables
from collections_lib.properties import DEFINED
from verifier.finders.asking import Asker
from verifier.finders.members import nothing, shapings, whole
from verifier.finders.suprema import from_built_in
from verifier.kernel.budget import Inconclusive, NotAutomatic, effort_limit, spend
from verifier.kernel.definitions import supremum
from verifier.kernel.definitions.closures import increasing
from verifier.kernel.definitions.translation import Choices, Translation
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.proof import Rule
from verifier.kernel.rules.deduction import ByDefinition
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.theories.words import either_way, grows
from verifier.languages.language import Language
from verifier.solvers.prove import has_patterns, proves
from verifier.solvers.sets import solutions
from verifier.solvers.words import Inputs, tidy_words
from verifier.verdict import Guess, Undecided

_MAX_NAMED = 4
_MAX_FAILURES = 4
_FEW_LETTERS = 4
_MAX_ROUNDS = 12
_MAX_PUMPS = 6
_MAX_SHAPES = 4
_EFFORT = 1_500_000  # for each set that is tried
_T = variable("t")


def by_counting(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection = inquiry.collection
    largest = supremum(collection, name)
    if largest.within.sort != "word":
        return
    if name not in DEFINED:
        yield from from_built_in(inquiry, name)
    known = {each: inquiry.value(each) for each in mentioned_properties(largest.body)}
    base = Witness(premises=tuple((n, v) for n, v in known.items() if isinstance(v, bool)))
    if has_patterns(collection):
        return
    for family in (each for each in collection.families if not each.has_sets):
        # If a family itself has no automaton, that is the reason to give.
        either_way(family.generic().region.formula, collection.domain.alphabet)
    search = _Search(collection, name, base)
    for named in range(_MAX_NAMED + 1):
        yield from () if named else search.bound(named)
        for points, given in chain(() if named else _likely(collection), search.followers(named)):
            if found := search.improved(points, given):
                yield from found
                yield from search.bound(named)
        yield from search.bound(named) if named else ()
    raise Undecided(
        f"a sample's first {_MAX_NAMED} words do not bound it, and none was seen to grow"
    )


def _likely(collection: Collection) -> Iterator[tuple[Region, Formula]]:
    """Languages, their short words, and what two share; each with its parameters' range."""
    one, other = (list(_members(collection, prefix)) for prefix in ("p_", "q_"))
    ball = collection.domain.region.ball(variable("r"))
    for each in one:
        yield from ((points, each.admissible) for points in (each.region & ball, each.region))
    for i, j in combinations_with_replacement(range(len(one)), 2):
        yield one[i].region & other[j].region, one[i].admissible & other[j].admissible


def _members(collection: Collection, prefix: str) -> Iterator[Member]:
    for member in (family.generic(prefix) for family in collection.families):
        shapes = (whole, nothing, lambda points: points & points.ball(variable(f"{prefix}size")))
        yield from (
            each.member(member) for each in islice(shapings(member, {}, shapes), _MAX_SHAPES)
        )


class _Search:
    def __init__(self, collection: Collection, name: str, base: Witness) -> None:
        self._collection, self._name, self._base, self._failures = collection, name, base, 0
        self._largest, self._domain, self._size = supremum(collection, name), collection.domain, 0

    def bound(self, named: int) -> list[Rule]:
        rule = ByDefinition(self._name, self._size, self._base, "<=", min(named, self._size))
        with self._attempt():
            return [rule] if proves(rule.needs(self._collection), self._domain) else []
        return []

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        """Later attempts are harder, so the search ends once a few have been given up."""
        try:
            with effort_limit(_EFFORT):
                yield
        except Inconclusive as error:
            spend(0)  # raises if it was the caller's limit that ended the attempt
            self._failures += not isinstance(error, NotAutomatic)
            if self._failures == _MAX_FAILURES:
                raise

    def _counts(self, sample: Region) -> Formula:
        translation = Translation(self._collection, Choices(self._base), scope=sample.free)
        meets = translation.formula(self._largest.body, {self._largest.name: sample})
        return sample.inside(self._largest.within) & meets

    def followers(self, named: int) -> Iterator[tuple[Region, Formula]]:
        """Some words, and all later ones that count together with them; then just one more.

        With no word, those of a language that count alone.
        """
        if not named:
            (word,) = variables(["s0"], "word")
            alone = Region(("s0",), self._counts(listed(1, [[word]])), "word")
            yield from (
                (each.region & alone, each.admissible) for each in _members(self._collection, "p_")
            )
        if not 0 < named <= self._size + 1:
            return
        words = [(each,) for each in variables([f"s{i}" for i in range(named + 1)], "word")]
        *first, last = words
        later = increasing([first[-1], last]) & self._counts(listed(1, words))
        yield listed(1, first) | Region(names_of(last), later, "word"), increasing(first)
        yield listed(1, first), increasing(first)
        yield listed(1, words), increasing(words)

    def improved(self, points: Region, given: Formula) -> list[Rule]:
        """Larger samples among the values of this set, the largest last."""
        found: list[Rule] = []
        finite = given & ~points.infinite()
        if points.free and len(self._domain.alphabet) > _FEW_LETTERS:
            # Each parameter multiplies the symbols, so the condition is asked only of a pumped set.
            with self._attempt():
                rule = self._endless(points, finite & at_least(points, 3), finite)
                if rule and proves(rule.needs(self._collection), self._domain):
                    return [rule]
        with self._attempt():
            fits = finite & self._counts(points)
            for round_ in range(_MAX_ROUNDS):
                larger = fits & at_least(points, self._size + 1)
                values = next(solutions(larger, (), self._domain), None)
                if values is None:
                    break
                if round_ in (1, 3) and (endless := self._endless(points, larger, fits)):
                    return [endless]
                sample = tidy_words(values.region(points), self._domain)
                self._size = int(Language(sample, self._domain).size())
                found = [
                    LargeSamples(self._name, witness=self._base, words=sample, size=self._size)
                ]
        return found

    def _endless(self, points: Region, larger: Formula, fits: Formula) -> Rule | None:
        for formula in (fits & points.inhabited(), larger):
            inputs = Inputs(formula, self._domain)
            for before, loop, after in inputs.lassos()[:_MAX_PUMPS]:
                sample = points.substitute(inputs.pumped(before, loop, after, _T // len(loop)))
                if grows(sample, "t", self._domain):
                    short = tidy_words(sample, self._domain, ge(_T, 0))
                    return LargeSamples(self._name, witness=self._base, words=short, size="inf")
        return None
