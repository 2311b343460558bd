"""Certificates as versioned JSON. `docs/certificates.md` describes the format."""

import operator
from functools import cache, reduce
from typing import Any, Generic, Literal

import msgspec
from msgspec import Struct

from collections_lib.errors import InputError
from verifier.kernel import rules
from verifier.kernel.discovery import modules_of
from verifier.kernel.proof import AnyRule, Rejected, Rule, Step

FORMAT = 1


class Proof(Struct, Generic[AnyRule], frozen=True, forbid_unknown_fields=True):
    """Steps about the collection that `text` defines. `file` is only a label."""

    file: str
    text: str
    steps: tuple[Step[AnyRule], ...]


class Certificate(Struct, Generic[AnyRule], frozen=True, forbid_unknown_fields=True, kw_only=True):
    kind: Literal["certificate"] = "certificate"
    format: int = FORMAT
    proofs: tuple[Proof[AnyRule], ...]

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def read_certificate(document: object) -> Certificate[Rule]:
    """From decoded JSON. A document of the wrong shape is `Rejected`."""
    version = document.get("format") if isinstance(document, dict) else None
    if version != FORMAT:
        raise InputError(f"the certificate has format {version}; this release reads {FORMAT}")
    try:
        certificate: Certificate[Rule] = msgspec.convert(document, _schema())
    except msgspec.ValidationError as error:
        raise Rejected(f"malformed certificate: {error}") from None
    return certificate


@cache
def _schema() -> Any:
    every_rule = [
        value
        for module in modules_of(rules.__name__)
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Rule)
        and value.__module__ == module.__name__
    ]
    return Certificate[reduce(operator.or_, every_rule)]  # type: ignore[misc]
