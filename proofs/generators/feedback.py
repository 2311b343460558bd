"""Generation with feedback (Hanneke, Karbasi, Mehrotra, Velegkas), from a countable inner cover."""

from collections.abc import Iterator
from itertools import islice

from proofs.context import Context
from proofs.game import Refusal, Step
from proofs.generators.built_in import BuiltIn
from proofs.outputs import Output
from verifier.languages import Language

_TRIED = 64  # in one round


def testing(cover: Iterator[Language], context: Context) -> Step:
    """Keep to one set of the cover, and test its unseen points in turn until one is wrong.

    A set inside the target is never left, and any other is. Only the answers rule a set out, so
    noise and omissions do no harm.
    """
    if context.feedback is None:
        raise Refusal("it needs a game with feedback")
    told = wrong = Language.of_points((), context.domain)
    current: Language | None = None

    def settle() -> None:
        nonlocal told, wrong, current
        for point, answer in islice(reversed(context.answers.items()), 1):
            told |= {point}
            wrong |= set() if answer else {point}
        if current is None or current & wrong:
            fitting = (each for each in islice(cover, _TRIED) if not each & wrong)
            current = next((each for each in fitting if not each.is_finite()), None)

    def untested() -> Language | None:
        return None if current is None else current - context.sample - told

    def step(_: object) -> Output | None:
        settle()
        if context.feedback == "membership" and (points := untested()) is not None:
            context.ask(next(iter(points)))
            settle()
        if current is None or (points := untested()) is None:
            return None
        return Output(current - context.sample, first=next(iter(points)))

    return step


def feedback(context: Context) -> Step:
    """Countably many infinite languages are their own inner cover."""
    return testing(context.oracles.languages(), context)


GENERATORS = (
    BuiltIn("feedback", "one language, until the feedback refutes it; if countable", feedback),
)
