"""What a worker process is asked: one question about a collection."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, TypeVar

from collections_lib.collection import Collection
from verifier import finders
from verifier.inquiry import Inquiry
from verifier.kernel.smt import solver
from verifier.solvers.memory import start_afresh
from verifier.verdict import Ledger, Question

T = TypeVar("T")
# The solvers are told to stop a little early, so that what was found so far can be reported.
_SOFT_SHARE = 0.9


def load_usual_finders() -> None:
    """Those for every kind of collection, which a check would otherwise import on its way."""
    for each in finders.STRATEGIES:
        if not each.needs and not each.if_stated:
            resolve_name(f"{finders.__name__}.{each.finder}")


def afresh(job: Callable[..., T], arguments: Mapping[str, Any]) -> T:
    """Other work, such as a game, from the same clean state."""
    start_afresh()
    return job(**arguments)


def answer(
    collection: Collection,
    question: Question,
    known: Ledger,
    seconds: float,
    following: Sequence[Question] = (),
    goes_on: bool = False,
) -> Ledger:
    """The entries that answering the question adds to the ledger, or changes.

    The following questions are answered too, up to the first that needs a search. It starts
    from a clean state, unless it `goes_on` with the check that the last call belonged to.
    """
    if not goes_on:
        start_afresh()
    name, view = question
    inquiry = Inquiry(collection, view, dict(known))
    with solver.time_limit(seconds * _SOFT_SHARE):
        inquiry.verdict(name)
    _answer_at_once(collection, following, inquiry.ledger)
    return {
        key: verdict for key, verdict in inquiry.ledger.items() if verdict is not known.get(key)
    }


def _answer_at_once(collection: Collection, questions: Sequence[Question], ledger: Ledger) -> None:
    """Most verdicts are one clause away, which takes less time than sending the ledger here."""
    # A question that fails here has its own turn next, and the fault is reported under its name.
    with solver.time_limit(0), suppress(Exception):
        for name, view in questions:
            verdict = Inquiry(collection, view, dict(ledger)).verdict(name)
            if verdict.status == "unknown":
                return
            ledger[name, view] = verdict


def reconsider(collection: Collection, questions: list[Question], known: Ledger) -> Ledger:
    """The ledger, with those of the questions that later answers have settled."""
    for name, view in questions:
        if (verdict := Inquiry(collection, view, known).from_known_facts(name)) is not None:
            known[name, view] = verdict
    return known
