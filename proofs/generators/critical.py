"""Kleinberg and Mullainathan's critical languages, and the generators that are built on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from collections_lib.domains import Point
from collections_lib.properties import BOTH
from proofs.context import Context
from proofs.game import Step
from proofs.generators import BuiltIn
from proofs.outputs import Prefixes
from verifier.languages import Language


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

    def critical(self) -> list[Language]:
        """The languages that lie inside every earlier consistent one, largest first."""
        subset = self._context.oracles.subset
        chain, last = [], 0
        for index, each in enumerate(self.candidates):
            if not each.critical and not (each.blocker and each.blocker.consistent):
                # The last critical language lies inside all before it, so those need no question.
                earlier = (self.candidates[other] for other in range(last, index))
                each.blocker = next(
                    (e for e in earlier if not subset(each.language, e.language)), None
                )
                each.critical = each.blocker is None
            if each.critical:
                chain.append(each.language)
                last = index
        return chain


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
    space = VersionSpace(context)

    def step(point: Point) -> Language | None:
        return space.critical()[-1] - context.sample if space.update(point) else None

    return step


def critical_exhaustive(context: Context) -> Step:
    space, countdown = VersionSpace(context), Countdown(context)

    def step(point: Point) -> Language | None:
        space.update(point)
        chain = space.critical()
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
