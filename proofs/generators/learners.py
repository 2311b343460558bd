"""Learners: with a list, with few changes of mind, from pairs, and of hallucinations."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from collections_lib.collection import Collection
from collections_lib.domains import Point
from proofs.context import Context
from proofs.game import Refusal, Step
from proofs.generators.built_in import BuiltIn
from proofs.generators.critical import CriticalChain
from proofs.generators.schedule import Checkpoints
from proofs.outputs import Output
from verifier.kernel.budget import Inconclusive
from verifier.languages import Language
from verifier.oracles import Oracles, answers
from verifier.oracles.derivatives import are_alike, derivative

_MAX_ORDER = 6
_AT_ONCE = 8  # new languages, or questions about the candidate, in one round


def list_learner(context: Context) -> Step:
    """Of the critical languages, the last of each rank.

    A language has rank 0 if it has a tell-tale, rank 1 if it has one among the rest, and so on.
    In the end the target is critical, and its consistent proper subsets all have lower ranks.
    """
    verdict = context.inquiry.verdict("list_size")
    if not isinstance(size := verdict.value, int):
        raise Refusal(f"it needs a finite list size, but {verdict}")
    levels = [context.oracles]
    while len(levels) < size - 1:
        levels.append(Oracles(derivative(levels[-1].collection, subsets=True)))
    languages, ranks = CriticalChain(context), dict[str | None, int]()

    def rank(language: Language) -> int:
        if language.name not in ranks:
            told = (n for n, level in enumerate(levels) if _has_tell_tale(level, language))
            ranks[language.name] = next(told, len(levels))
        return ranks[language.name]

    def step(point: Point) -> list[Language]:
        chain = languages.update(point)
        if size == 1 or len(chain) <= size:
            return chain[::-1][:size]
        # A target of rank 0 is the very last, whose rank is therefore not needed.
        last = {rank(each): each for each in chain[:-1]}
        return [chain[-1], *(last[n] for n in range(1, size) if n in last)]

    return step


def _has_tell_tale(oracles: Oracles, language: Language) -> bool:
    """Beyond linear arithmetic a tell-tale can be found, but its absence is seldom proved."""
    with suppress(Inconclusive):
        return oracles.tell_tale(language) is not None
    return False


def _by_order(context: Context) -> list[Collection]:
    """The languages of accumulation order at least 0, 1, 2, ..., as long as there are any."""
    levels = [context.collection]
    if context.inquiry.value("finitely_identifiable") is True:
        return levels
    verdict = context.inquiry.verdict("mind_change_bound")
    refusal = Refusal(f"it needs a bound on mind changes, but {verdict}")
    if verdict.value == "inf":
        raise refusal
    # The orders show a bound by themselves, so a few are tried even if the checker found none.
    bound = verdict.value if isinstance(verdict.value, int) else _MAX_ORDER
    while (rest := derivative(levels[-1], subsets=False)).families:
        if len(levels) > bound:
            raise refusal
        levels.append(rest)
    return levels


def cautious(context: Context) -> Step:
    """Guess only a language that is alone in having the highest order among the consistent ones.

    It stays so until it is refuted, and the next guess then has a lower order (Luo and Schulte).
    """
    levels, checkpoints = _by_order(context), Checkpoints()
    whole = Language(context.domain.region, context.domain)
    guess: Language | None = None

    def alone_on_top() -> Language | None:
        while levels:
            if (found := answers.between(levels[-1], context.sample, whole)) is not None:
                return found if are_alike(levels[-1], context.sample, found) else None
            levels.pop()
        return None

    def step(point: Point) -> Output | None:
        nonlocal guess
        if guess is None or point not in guess:
            guess = alone_on_top() if checkpoints.is_due(int(context.sample.size())) else None
        return None if guess is None else Output(guess=guess)

    return step


@dataclass
class _Splitter:
    language: Language
    tell_tale: Language | None = None
    split: int = 0  # how many of the pairs it is known to split


def contrastive(context: Context) -> Step:
    """The first language that splits each pair, and whose tell-tale lies among their points.

    A proper subset of the target fails to split some pair. So does an incomparable language, if
    the two meet and cover the domain. A proper superset that splits all pairs shows only points of
    the target, and so never its tell-tale.
    """
    if not context.pairs:
        raise Refusal("it needs the game of pairs")
    oracles, pairs = context.oracles, list[tuple[Point, Point]]()
    unlisted, waiting = oracles.languages(), list[_Splitter]()

    def splits_all(each: _Splitter) -> bool:
        new, each.split = pairs[each.split :], len(pairs)
        return all(
            oracles.membership(x, each.language) != oracles.membership(y, each.language)
            for x, y in new
        )

    def first_vouched() -> Language | None:
        waiting[:] = filter(splits_all, waiting)
        for each in waiting:
            if each.tell_tale is not None and each.tell_tale <= context.sample:
                return each.language
        return None

    def step(pair: tuple[Point, Point]) -> Output | None:
        pairs.append(pair)
        if (guess := first_vouched()) is None:
            for each in filter(splits_all, map(_Splitter, islice(unlisted, _AT_ONCE))):
                each.tell_tale = oracles.tell_tale(each.language)
                waiting.append(each)
            guess = first_vouched()
        return None if guess is None else Output(guess=guess)

    return step


def detector(context: Context) -> Step:
    """Test ever more of the candidate's points against the last critical language.

    Under Angluin's condition that language is in the end the target.
    """
    languages, unasked = CriticalChain(context), iter(context.domain)
    found = Language.of_points((), context.domain)

    def step(point: Point) -> Output | None:
        nonlocal found
        found |= set(filter(context.in_candidate, islice(unasked, _AT_ONCE)))
        if not (chain := languages.update(point)):
            return None
        return Output(guess=chain[-1], hallucinates=not found <= chain[-1])

    return step


GENERATORS = (
    BuiltIn("list", "list identification, with as many guesses as the list size", list_learner),
    BuiltIn("cautious", "identification with the fewest changes of mind", cautious),
    BuiltIn("contrastive", "identification from pairs", contrastive, takes_pairs=True),
    BuiltIn("detector", "detection of hallucinations, under Angluin's condition", detector),
)
