"""Re-checking certificates, and exporting their obligations."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.errors import InputError, Location
from collections_lib.lim.migration import from_format_1
from collections_lib.lim.reader import read_text
from collections_lib.limits import MAX_DOCUMENT_BYTES
from verifier.kernel.certificate import Proof, read_certificate
from verifier.kernel.checker import Query, check_proof
from verifier.kernel.proof import Fact, Step
from verifier.kernel.proof import Rejected as Rejected
from verifier.kernel.smt.smtlib import standalone
from verifier.kernel.smt.solver import Inconclusive as Inconclusive
from verifier.kernel.smt.solver import script_for
from verifier.validation import verified
from verifier.workers import in_worker

DEFAULT_TIMEOUT = 300.0
Proved = list[tuple[Collection, list[Fact]]]


class Opened(Struct, frozen=True):
    """A proof in today's rules, which the kernel has yet to check."""

    collection: Collection
    steps: tuple[Step, ...]
    stated: list[Fact]  # by the certificate, of the file; a migration proves other lemmas too


def verify(certificate: str | Path, timeout: float = DEFAULT_TIMEOUT) -> Proved:
    """Each collection in a certificate, with the facts that the kernel accepts about it.

    `certificate` is a path, or the JSON text itself. Raises `Rejected` if a step fails, and
    `Inconclusive` if the check does not finish.
    """
    is_text = isinstance(certificate, str) and certificate.lstrip().startswith("{")
    document = _decode(str(certificate), "<text>") if is_text else read_document(Path(certificate))
    return confirmed(opened(document, timeout), timeout)


def opened(document: object, timeout: float = DEFAULT_TIMEOUT) -> list[Opened]:
    """A certificate's proofs. Those of format 1 are migrated."""
    certificate = read_certificate(document)
    if not any(map(_stated, certificate.proofs)):
        raise Rejected("the certificate proves nothing about its collections")
    return [_opened(proof, certificate.format, timeout) for proof in certificate.proofs]


def confirmed(proofs: Iterable[Opened], timeout: float) -> Proved:
    proved: Proved = []
    for proof in proofs:
        facts = in_worker(verified, proof.collection, proof.steps, seconds=timeout)
        shown = [fact for fact in proof.stated if fact in facts]
        exact = [fact for fact in shown if fact.relation == "="]
        kept = (f for f in shown if f in exact or not any(each.entails(f) for each in exact))
        proved.append((proof.collection, list(kept)))
    return proved


def obligations(proofs: Iterable[Opened]) -> Iterator[str]:
    """Each obligation as an SMT-LIB 2 script, to which a solver should answer `unsat`."""
    for proof in proofs:
        queries: list[Query] = []
        check_proof(proof.collection, proof.steps, queries.append)
        for name, formulas, alphabet in queries:
            yield f"; {' '.join(name.split())}\n{standalone(formulas, script_for(alphabet))}"


def read_document(path: Path) -> object:
    """A certificate or a trace, as decoded JSON."""
    try:
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes")
        return _decode(path.read_text(encoding="utf-8-sig"), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: the file is not UTF-8") from None


def _decode(text: str, file: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = Location(file, error.lineno, error.colno, text.split("\n")[error.lineno - 1])
        raise InputError(f"not JSON: {error.msg}", where) from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{file}: the JSON is nested too deeply, or a number is too long"
        ) from None


def _stated(proof: Proof) -> list[Fact]:
    """A stand-in or a piece is the certificate's own choice, so a fact about one is a lemma."""
    facts = (step.fact for step in proof.steps)
    return [fact for fact in facts if fact.view.stand_in is None and not fact.view.pieces]


def _opened(proof: Proof, format: int, timeout: float) -> Opened:
    try:
        text = from_format_1(proof.text) if format == 1 else proof.text
        collection = read_text(text, proof.file, used=proof.used)
    except InputError as error:
        raise Rejected(f"the collection cannot be read: {error}") from None
    stated, steps = _stated(proof), proof.steps
    if format == 1:
        call = "verifier.migration:proved_again"
        steps = in_worker(call, collection, stated, timeout, seconds=timeout)
    return Opened(collection, steps, stated)
