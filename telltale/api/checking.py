"""Checking a collection: each question goes to a worker, under a hard time limit."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from collections_lib.collection import Collection, Expectation
from collections_lib.errors import InputError
from collections_lib.logic.sentences import Supremum, mentioned_properties
from collections_lib.membership import Membership
from collections_lib.properties import LISTED, PROPERTIES, property_named
from telltale.api.loading import Target, load, properties_of
from telltale.api.results import Fault, Outcome, Result
from verifier.applicability import why_undefined
from verifier.kernel.proof import WHOLE, View
from verifier.truncation import evidence
from verifier.verdict import Ledger, Question, Verdict
from verifier.witnesses.kinds import KINDS, advice
from verifier.workers import Stopped, Worker, worker

DEFAULT_TIMEOUT = 30.0
MAX_TIMEOUT = 1e6
_EVIDENCE_SECONDS = 3.0
_BOOKKEEPING_SECONDS = 20.0
_UNHURRIED = 0.5  # of its limit: no step of a call that ends within this share was cut short


def check(
    target: Target | Membership,
    only: Iterable[str] | str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Callable[[str], None] | None = None,
    *,
    all: bool = False,
) -> Result:
    """Decide the properties of a collection, a file or a catalogue entry.

    The usual properties are decided, and those that the file defines or names; with `all`, every
    one is. `only` limits the properties, expectations, claims and witnesses. `timeout` is in
    seconds, for each property. `progress` is told of each property as work on it starts.
    """
    check_timeout(timeout)
    if isinstance(target, Membership):
        return _unproved(target, _selected(target.outline, only, all), timeout)
    collection = load(target)
    names = _selected(collection, only, all)
    expectations = [e for e in collection.expectations if only is None or e.property in names]
    about_expectations = [_question(expectation, collection) for expectation in expectations]
    questions = list(dict.fromkeys([*((name, WHOLE) for name in names), *about_expectations]))
    ledger: Ledger = {}
    faults: list[Fault] = []
    with worker() as process:
        must_pass = collection.side_conditions or collection.conjectures
        warnings = validated(collection, process, max(timeout, 5 if must_pass else 1))
        for index, question in enumerate(questions):
            if progress is not None:
                progress(question[0])
            ledger |= _contained(process, collection, questions[index:], ledger, timeout, faults)
        if unknown := [q for q in questions if ledger[q].status == "unknown"]:
            with _noting(faults, "the theorems"):
                ledger = _reconsidered(process, collection, unknown, ledger)
            with _noting(faults, "the evidence"):
                ledger |= _with_evidence(process, collection, unknown, ledger, timeout)
        judged = [
            _judged(process, collection, index, timeout, faults)
            for index, conjecture in enumerate(collection.conjectures)
            if only is None or KINDS[conjecture.kind].bears_on(names)
        ]
    verdicts = [ledger[question] for question in about_expectations]
    claims = {each.name: each for each in collection.own_properties if each.is_claim}
    pairs = zip(expectations, verdicts, strict=True)
    outcomes = (*(Outcome(e, v, claim=claims.get(e.property)) for e, v in pairs), *judged)
    decided = {name: ledger[name, WHOLE] for name in names if name not in claims}
    return Result(collection, decided, outcomes, warnings, tuple(faults))


def check_timeout(timeout: float) -> None:
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(f"the timeout must be positive and at most {MAX_TIMEOUT:,.0f} seconds")


def validated(
    collection: Collection, process: Worker, seconds: float = _BOOKKEEPING_SECONDS
) -> tuple[str, ...]:
    """The file's warnings. Raises `InputError` if it is not well formed."""
    try:
        call = "verifier.validation:validate"
        return tuple(process.call(call, collection, seconds=seconds))
    except Stopped as error:
        if collection.side_conditions:
            message = f"cannot prove that the divisors and exponents are in range: {error}"
            raise InputError(message, collection.side_conditions[0].location) from None
        if collection.conjectures:
            message = f"cannot check that the witnesses are well formed: {error}"
            raise InputError(message, collection.conjectures[0].location) from None
        return (f"{collection.file}: cannot tell whether every family has members: {error}",)


def _selected(collection: Collection, only: Iterable[str] | str | None, every: bool) -> list[str]:
    known = properties_of(collection)
    if only is None:
        named = _named(collection)
        # In a metric space the discrete properties are listed too, as not applicable.
        listed = (p for p in known.values() if {"discrete", collection.setting} & {*p.settings})
        return [
            p.name
            for p in listed
            if (every and p.name in LISTED) or p.by_default or p.name in named
        ]
    written = only.split(",") if isinstance(only, str) else only
    wanted = (property_named(name, own=known.values()) for name in written)
    names = {each.within(collection.setting).name for each in wanted}
    return [name for name in known if name in names]


def _named(collection: Collection) -> set[str]:
    """The properties in its expectations, definitions and claims."""
    sentences = (each.sentence for each in collection.own_properties)
    bodies = (each.body if isinstance(each, Supremum) else each for each in sentences)
    return {e.property for e in collection.expectations}.union(*map(mentioned_properties, bodies))


def _unproved(collection: Membership, names: Sequence[str], timeout: float) -> Result:
    """No finite number of calls to a membership function proves anything."""
    outline = collection.outline
    refused = {name: why for name in names if (why := why_undefined(outline, name))}
    found = evidence(collection, [name for name in names if name not in refused], timeout)
    reason = "a membership function can be sampled, but not reasoned about; write it as .lim text"
    verdicts = {
        name: Verdict(name, "not_applicable", reason=refused[name])
        if name in refused
        else Verdict(name, "unknown", reason=reason, evidence=found.get(name))
        for name in names
    }
    return Result(outline, verdicts, (), ())


def _question(expectation: Expectation, collection: Collection) -> Question:
    on = tuple(family.name for family in collection.families if family.name in expectation.on)
    at = None if expectation.at in (None, collection.scales) else str(expectation.at)
    return expectation.property, View(() if len(on) == len(collection.families) else on, at)


def answered(
    process: Worker,
    collection: Collection,
    question: Question,
    known: Ledger,
    timeout: float,
    following: Sequence[Question] = (),
    *,
    goes_on: bool = False,
) -> Ledger:
    """What answering the question, with the whole time limit to itself, adds to the ledger."""
    if question in known and known[question].status != "unknown":
        return {}
    start = time.monotonic()
    try:
        call = "verifier.questions:answer"
        arguments = collection, question, known, timeout, following, goes_on
        found: Ledger = process.call(call, *arguments, seconds=timeout)
    except Stopped as error:
        name, view = question
        return {question: Verdict(name, "unknown", seconds=timeout, reason=str(error), view=view)}
    if time.monotonic() - start < _UNHURRIED * timeout:
        return found
    # The ledger's unknowns are not tried again, and these may have had only what time was left.
    return {key: v for key, v in found.items() if key == question or v.status != "unknown"}


@contextmanager
def _noting(faults: list[Fault], subject: str) -> Iterator[None]:
    """A fault inside is added to the list, so that the work that remains can go on."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        faults.append(Fault.of(subject, error))


def _contained(
    process: Worker,
    collection: Collection,
    left: Sequence[Question],
    known: Ledger,
    timeout: float,
    faults: list[Fault],
) -> Ledger:
    question, *following = left
    name, view = question
    with _noting(faults, f"{name}{view}"):
        goes_on = bool(known)  # a check starts with an empty ledger
        return answered(process, collection, question, known, timeout, following, goes_on=goes_on)
    return {question: Verdict(name, "unknown", reason=str(faults[-1]), view=view)}


def _judged(
    process: Worker, collection: Collection, index: int, timeout: float, faults: list[Fault]
) -> Outcome:
    conjecture = collection.conjectures[index]
    name = f"witness {conjecture.kind}"
    verdict = None
    with _noting(faults, name):
        try:
            call = "verifier.judging.verdicts:judge"
            verdict = process.call(call, collection, index, timeout, seconds=timeout)
        except Stopped as error:
            verdict = Verdict(name, "unknown", seconds=timeout, reason=str(error))
    if verdict is None:
        verdict = Verdict(name, "unknown", reason=str(faults[-1]))
    return Outcome(Expectation(name, True, (), None, conjecture.location), verdict, conjecture)


def _reconsidered(
    process: Worker, collection: Collection, unknown: list[Question], known: Ledger
) -> Ledger:
    try:
        call = "verifier.questions:reconsider"
        return dict(process.call(call, collection, unknown, known, seconds=_BOOKKEEPING_SECONDS))
    except Stopped:
        return known


def _with_evidence(
    process: Worker, collection: Collection, unknown: list[Question], known: Ledger, timeout: float
) -> Ledger:
    """The verdicts that are still unknown, with what would settle each, and its evidence."""
    takes_witnesses = "metric" not in collection.features
    verdicts = {question: known[question] for question in unknown if known[question].value is None}
    for view in dict.fromkeys(view for _, view in verdicts):
        names = [name for name, seen in verdicts if seen == view]
        usual = [name for name in names if name in PROPERTIES]  # a truncation watches only these
        try:
            call = "verifier.truncation:evidence"
            seconds = min(max(timeout, 1), _EVIDENCE_SECONDS)
            found = process.call(call, view.of(collection), usual, seconds=seconds) if usual else {}
        except Stopped as error:
            found = dict.fromkeys(usual, f"no truncation was examined: {error}")
        for name in names:
            texts = [text for text in (verdicts[name, view].evidence, found.get(name)) if text]
            reasons = [
                verdicts[name, view].reason,
                advice(name, collection.domain) if takes_witnesses else None,
            ]
            verdicts[name, view] = replace(
                verdicts[name, view],
                reason="\n".join(filter(None, reasons)),
                evidence="\n".join(texts) or None,
            )
    return verdicts
