"""Generation with feedback (Hanneke, Karbasi, Mehrotra, Velegkas), from a countable inner cover."""

from collections.abc import Iterator
from itertools import islice

from collections_lib.collection import Collection
from proofs.context import Context
from proofs.game import Refusal, Step
from proofs.generators.built_in import BuiltIn
from proofs.generators.intersections import tolerant
from proofs.generators.seen import stepping
from proofs.generators.uncountable import is_listed
from proofs.generators.unions import where_proved
from proofs.outputs import Output
from verifier.constructions import ranked_witnesses
from verifier.kernel.rules.ranks import RankedWitnesses, Served
from verifier.languages import Language
from verifier.oracles.ranks import simplest_core

_TRIED = 64  # in one round
_NAME: Served = "generatable_with_feedback"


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
    if is_listed(context):
        return testing(context.oracles.languages(), context)
    inquiry = where_proved(context.inquiry, _NAME)
    if inquiry.value(_NAME) is not True:
        raise Refusal(f"it needs a countable inner cover, but {inquiry.verdict(_NAME)}")
    if (rule := ranked_witnesses(inquiry, _NAME)) is None:
        return stepping(tolerant, context)  # the proof is that no feedback is needed
    return testing(_unrefuted(inquiry.collection, rule, context), context)


def _unrefuted(
    collection: Collection, rule: RankedWitnesses, context: Context
) -> Iterator[Language]:
    """Each time the simplest of the rule's cores that fits what is known by then.

    The target's always does, and only finitely many are as simple.
    """
    while True:
        wrong = (point for point, answer in context.answers.items() if not answer)
        shown = context.sample if context.noise == 0 else ()
        known = (Language.of_points(each, context.domain) for each in (shown, wrong))
        if (core := simplest_core(collection, rule, *known)) is None:
            return
        yield core


GENERATORS = (
    BuiltIn("feedback", "one set of an inner cover, until the feedback refutes it", feedback),
)
