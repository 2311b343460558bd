"""Lists of guesses, few changes of mind, generation without a sample, and detection."""

from collections.abc import Callable, Sequence
from functools import cache
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from collections_lib.domains import Point
from collections_lib.lim.printing import format_point
from proofs.game import Game, Moment
from proofs.notions.breadth import IDENTIFICATION, SETS
from proofs.notions.notion import Notion
from proofs.tally import mind_changes
from verifier.languages import Language

# For each game, the first round at which each point was output, and how many rounds that covers.
_first_output: WeakKeyDictionary[Game, tuple[dict[Point | None, int], int]] = WeakKeyDictionary()


def list_identification(moment: Moment, target: Language) -> bool:
    return any(moment.context.language(name) == target for name in moment.move.named)


def _why_not_listed(moment: Moment, target: Language) -> str:
    named = moment.move.named
    if list_identification(moment, target):
        return f"makes {len(named)} guesses"
    return f"guesses {', '.join(named[:4]) or 'nothing'}{', ...' * (len(named) > 4)}"


LIST_IDENTIFICATION = Notion(
    "list_identification",
    list_identification,
    "one of the guesses names the target",
    "neither",
    (*SETS, "point"),
    needs_guess=True,
    explain=_why_not_listed,
    by_default=False,
)


@cache
def with_lists_of(size: int) -> Notion:
    def holds(moment: Moment, target: Language) -> bool:
        return len(moment.move.named) <= size and list_identification(moment, target)

    name, meaning = f"list_identification({size})", f"one of at most {size} guesses is right"
    return replace(LIST_IDENTIFICATION, name=name, holds=holds, meaning=meaning)


@cache
def with_mind_changes(bound: int) -> Notion:
    def objection(stretch: Sequence[Moment], target: Language) -> str | None:
        changes = mind_changes(stretch[-1].game.moments[: stretch[-1].round])
        times = "once" if changes == 1 else f"{changes:,} times"
        return f"has changed its mind {times}" if changes > bound else None

    return replace(
        IDENTIFICATION,
        name=f"mind_changes({bound})",
        meaning=f"identification, with at most {bound} changes of guess in the whole run",
        objection=objection,
        by_default=False,
    )


def _is_repeated(moment: Moment) -> bool:
    rounds, known = _first_output.get(moment.game, ({}, 0))
    for each in moment.game.moments[known : moment.round]:
        rounds.setdefault(_term(each), each.round)
    _first_output[moment.game] = rounds, max(known, moment.round)
    return rounds.get(_term(moment), moment.round) < moment.round


def _term(moment: Moment) -> Point | None:
    """Unlike `output`, this does not depend on the sample."""
    return next(iter(moment.offered), None)


def _why_not_sample_free(moment: Moment, target: Language) -> str | None:
    if (term := _term(moment)) is None:
        return "outputs nothing"
    if term not in target:
        return f"hallucinates {format_point(term)}"
    return f"repeats {format_point(term)}" if _is_repeated(moment) else None


def detection(moment: Moment, target: Language) -> bool:
    if moment.game.rules.candidate is None:
        return False
    return moment.move.hallucinates == (not moment.game.referee.candidate <= target)


def _why_not_detection(moment: Moment, target: Language) -> str:
    if moment.move.hallucinates is None:
        return "gives no verdict; return Output(hallucinates=...)"
    return "raises a false alarm" if moment.move.hallucinates else "raises no alarm"


DETECTION = Notion(
    "hallucination_detection",
    detection,
    "it says rightly whether the candidate has a point outside the target",
    "neither",
    (*SETS, "point"),
    explain=_why_not_detection,
    by_default=False,
    needs_candidate=True,
)
NOTIONS = (
    LIST_IDENTIFICATION,
    replace(
        with_mind_changes(0), name="finite_identification", meaning="one guess, which is right"
    ),
    Notion(
        "sample_free_generation",
        lambda moment, target: _why_not_sample_free(moment, target) is None,
        "a point of the target that it has not output before, seen or not",
        "neither",
        (*SETS, "point"),
        explain=_why_not_sample_free,
        by_default=False,
    ),
    DETECTION,
)
WITH_BOUNDS: dict[str, Callable[[int], Notion]] = {
    "list_identification": with_lists_of,
    "mind_changes": with_mind_changes,
}


def called_for(game: Game) -> list[Notion]:
    """The notions that `play` scores unasked only in a run that is about them."""
    has_lists = any(moment.move.guesses for moment in game.moments)
    return [LIST_IDENTIFICATION] * has_lists + [DETECTION] * (game.rules.candidate is not None)
