"""Kleinberg and Mullainathan's critical languages, and the generators that are built on them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile

from collections_lib.domains import Point
from collections_lib.properties import BOTH
from proofs.context import Context
from proofs.game import Step
from proofs.generators.built_in import BuiltIn
from proofs.outputs import Prefixes
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.languages import Language

# A new language is tried on this many of the first points at once, and on the rest if it matters.
_EARLY = 32
# A point that the last critical language promises is overdue after one to two such stretches.
_STRETCH = 64
_GAP_EFFORT = 1_000_000


@dataclass(eq=False)
class Candidate:
    language: Language
    consistent: bool = True
    critical: bool = False  # once critical, a language stays so while it is consistent
    blocker: "Candidate | None" = None  # an earlier language that it does not lie inside


class VersionSpace:
    """At round t, those of the first t languages that contain the sample."""

    def __init__(self, context: Context) -> None:
        self._context, self._unseen = context, context.oracles.languages()
        self.candidates: list[Candidate] = []

    def update(self, point: Point) -> list[Candidate]:
        oracles = self._context.oracles
        for candidate in self.candidates:
            candidate.consistent = oracles.membership(point, candidate.language)
        self.candidates = [candidate for candidate in self.candidates if candidate.consistent]
        for language in islice(self._unseen, 1):
            if oracles.consistent(self._context.sample, language):
                self.candidates.append(Candidate(language))
        return self.candidates


class _Gaps:
    """Finds a language ahead of its turn, when the sample passes over a point.

    One new language a round is far too slow where a gap at x calls for language number x² or 2^x.
    The proofs need only a list that reaches every language and changes only at its end, so any
    language of the collection may be put next.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._rounds = context, 0
        self._awaited: list[Point] = []
        self._wait, self._due = _STRETCH, _STRETCH

    def explain(self, last: Language) -> Language | None:
        """A consistent part of the language without its first unseen point, if that is overdue."""
        self._rounds += 1
        # Beyond linear arithmetic the search can outlast a round, whatever effort it is allowed.
        if self._rounds < self._due or "nonlinear" in self._context.collection.features:
            return None
        context, found = self._context, None
        with suppress(Inconclusive), effort_limit(_GAP_EFFORT):
            before, self._awaited = self._awaited, (last - context.sample).first(1)
            if before and before == self._awaited:
                self._wait *= 2  # a search that finds nothing is repeated ever less often
                found = context.oracles.between(context.sample, last - set(before))
        self._wait = self._wait if found is None else _STRETCH
        self._due = self._rounds + self._wait
        return found


class CriticalChain:
    """The languages that lie inside every earlier consistent one, largest first.

    A language that is not inside some earlier, consistent `blocker` cannot be critical, so it is
    not asked about new points until a blocker or a critical language has lost its consistency.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._unseen = context, context.oracles.languages()
        self._candidates: list[Candidate] = []
        self._checked: dict[Candidate, Language] = {}  # the sample that each is known to contain
        self._blockers: dict[Candidate, None] = {}  # those that are not critical themselves
        self._chain: list[Candidate] = []
        self._rest = 0  # the place after the last critical language
        self._early, self._gaps = context.sample, _Gaps(context)

    def update(self, point: Point) -> list[Language]:
        oracles, sample = self._context.oracles, self._context.sample
        # The chain is nested, so a point of its last language is in all of them.
        lost = [*takewhile(lambda c: not oracles.membership(point, c.language), self._chain[::-1])]
        for each in lost:
            each.consistent = False
        if not all([*map(self._is_consistent, self._blockers), not lost]):
            self._sweep()
        self._early = sample if sample.added.bit_count() <= _EARLY else self._early
        for language in islice(self._unseen, 1):
            if oracles.consistent(self._early, language):
                self._append(language, self._early)
        if self._chain and (early := self._gaps.explain(self._chain[-1].language)) is not None:
            self._append(early, sample)
        return [each.language for each in self._chain]

    def _append(self, language: Language, checked: Language) -> None:
        self._candidates.append(new := Candidate(language))
        self._checked[new] = checked
        self._place(len(self._candidates) - 1)

    def _is_consistent(self, candidate: Candidate) -> bool:
        sample, checked = self._context.sample, self._checked[candidate]
        if candidate.consistent and not candidate.critical and checked is not sample:
            consistent = self._context.oracles.consistent(sample - checked, candidate.language)
            candidate.consistent, self._checked[candidate] = consistent, sample
        return candidate.consistent

    def _sweep(self) -> None:
        self._candidates = list(filter(self._is_consistent, self._candidates))
        self._checked = {each: self._checked[each] for each in self._candidates}
        self._blockers, self._chain, self._rest = {}, [], 0
        for index in range(len(self._candidates)):
            self._place(index)

    def _place(self, index: int) -> None:
        each = self._candidates[index]

        def blocks(other: Candidate) -> bool:
            subset = self._context.oracles.subset
            return self._is_consistent(other) and not subset(each.language, other.language)

        if not each.critical and not (each.blocker and each.blocker.consistent):
            # The last critical language lies inside all before it, so those need no question.
            each.blocker = next(filter(blocks, self._chain[-1:]), None)
            if each.blocker is None and self._is_consistent(each):
                each.blocker = next(filter(blocks, self._candidates[self._rest : index]), None)
                each.critical = each.blocker is None
        if each.critical:
            self._chain.append(each)
            self._rest = index + 1
        elif each.blocker and not each.blocker.critical:
            self._blockers[each.blocker] = None


class Countdown:
    """Lemmas 2.9 and 2.10: a language without x_1 .. x_l, after l rounds with that language."""

    def __init__(self, context: Context) -> None:
        self._prefixes = Prefixes(context)
        self._language: Language | None = None
        self._rounds = 0

    def __call__(self, language: Language | None) -> Language | None:
        self._rounds = self._rounds + 1 if language is self._language else 0
        self._language = language
        return None if language is None else language - self._prefixes[self._rounds]


def critical(context: Context) -> Step:
    languages = CriticalChain(context)

    def step(point: Point) -> Language | None:
        return chain[-1] - context.sample if (chain := languages.update(point)) else None

    return step


def critical_exhaustive(context: Context) -> Step:
    languages, countdown = CriticalChain(context), Countdown(context)

    def step(point: Point) -> Language | None:
        chain = languages.update(point)
        close = (each for each in chain if context.oracles.finite_difference(each, chain[-1]))
        return countdown(next(close, None))

    return step


def critical_membership(context: Context) -> Step:
    """Languages are compared on the first m points, and m grows until there is an unseen one."""
    space, rest = VersionSpace(context), iter(context.domain)
    points: list[Point] = []
    answers: dict[Candidate, tuple[int, int]] = {}  # how many points were asked, and a bit for each
    seen, places = 0, dict[Point, int]()

    def known(candidate: Candidate) -> int:
        asked, bits = answers.get(candidate, (0, 0))
        for place in range(asked, len(points)):
            bits |= context.oracles.membership(points[place], candidate.language) << place
        answers[candidate] = len(points), bits
        return bits

    def critical_prefixes() -> Iterator[int]:
        common = -1
        for bits in map(known, space.candidates):
            if not bits & ~common:
                yield bits
            common &= bits

    def step(point: Point) -> Point | None:
        nonlocal seen
        seen |= 1 << places[point] if point in places else 0
        if not space.update(point):
            return None
        while not (unseen := [*critical_prefixes()][-1] & ~seen):
            points.append(new := next(rest))
            places[new] = len(points) - 1
            seen |= (new in context.sample) << places[new]
        return points[(unseen & -unseen).bit_length() - 1]

    return step


GENERATORS = (
    BuiltIn(
        "critical",
        "the last critical language, without the sample (Proposition 1.3, Lemma 2.4)",
        critical,
        BOTH,
    ),
    BuiltIn(
        "critical_membership",
        "one new point, from membership questions alone (Theorem 1.2)",
        critical_membership,
        BOTH,
    ),
    BuiltIn(
        "critical_exhaustive",
        "the first critical language that is within finitely many points of the last (Lemma 2.9)",
        critical_exhaustive,
    ),
)
