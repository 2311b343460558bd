"""Judging a finished run: for each notion, the rounds at which it failed."""

from collections.abc import Sequence

from proofs.game import Moment
from proofs.guard import JUDGING_SECONDS, Overdue, deadline, users
from proofs.notions import Notion, is_custom
from proofs.trace import Score, stretches
from verifier.kernel.budget import Inconclusive
from verifier.languages import Language

_LIMITS = {
    "point": "a single point does not show the support",
    "predicate": "a predicate can be tested only on a window, which cannot show it",
}


def refusal(notion: Notion, moments: Sequence[Moment]) -> str | None:
    """Why the generator's last output, abstentions aside, cannot meet or show the notion."""
    if notion.needs_candidate and moments and moments[0].game.rules.candidate is None:
        return "the game has no candidate"
    move = next((m.move for m in reversed(moments) if m.move.kind != "nothing"), None)
    if move is None:
        return None
    if notion.needs_guess and not any(moment.move.named for moment in reversed(moments)):
        return "the generator guesses no language; return Output(guess=NAME)"
    if move.kind in notion.kinds:
        return None
    return _LIMITS.get(move.kind, f"it is defined for other outputs: {', '.join(notion.kinds)}")


def meets(notion: Notion, moment: Moment, target: Language) -> bool:
    """An output that cannot show the notion does not meet it. Raises `Inconclusive`."""
    if moment.move.kind not in (*notion.kinds, "nothing"):
        return False
    try:
        with deadline(max(JUDGING_SECONDS, moment.game.rules.seconds)):
            if not is_custom(notion, moment.context.collection.setting):
                return notion.holds(moment, target)
            what = f"round {moment.round}: the notion {notion.name}"
            return bool(users(what, notion.holds, moment, target))
    except Overdue:
        raise Inconclusive("judging it ran out of time") from None


def explanation(notion: Notion, moment: Moment, target: Language) -> str | None:
    """What goes wrong at a round at which the notion fails, as in `misses 3`."""
    if moment.move.kind == "nothing":
        return "abstains"
    if moment.move.kind not in notion.kinds:
        return f"returns a {moment.move.kind}, which cannot show it"
    try:
        return notion.explain(moment, target) if notion.explain else None
    except Inconclusive:
        return None


def score(notion: Notion, moments: Sequence[Moment], target: Language) -> Score:
    custom = is_custom(notion, moments[0].context.collection.setting)
    if (reason := refusal(notion, moments)) is not None:
        return Score("refused", reason=reason, custom=custom)
    try:
        return _judged(notion, moments, target, custom)
    except Inconclusive as error:
        return Score("undecided", reason=str(error), custom=custom)


def _judged(notion: Notion, moments: Sequence[Moment], target: Language, custom: bool) -> Score:
    def fails(moment: Moment) -> bool:
        try:
            return not meets(notion, moment, target)
        except Inconclusive as error:
            raise Inconclusive(f"round {moment.round}: {error}") from None

    failures = stretches(moment.round for moment in filter(fails, moments))
    stretch = moments[failures[-1][1] if failures else 0 :]
    windowed = not notion.needs_guess and any(m.move.window is not None for m in moments)
    if not stretch:
        reason = explanation(notion, moments[-1], target)
    elif notion.objection is None or (reason := notion.objection(stretch, target)) is None:
        needed = notion.measure(stretch[0])
        return Score("held", stretch[0].round, needed, failures, windowed, custom=custom)
    return Score("failed", None, None, failures, windowed, reason, custom)
