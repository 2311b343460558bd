"""What a finder may ask. `verifier.inquiry.Inquiry` answers, and chooses the finders."""

from __future__ import annotations

from typing import Protocol

from collections_lib.collection import Collection
from collections_lib.values import Value
from verifier.kernel.proof import Rule, View
from verifier.verdict import Ledger, Verdict


class Asker(Protocol):
    root: Collection  # the whole file
    view: View
    collection: Collection  # the part of it that is asked about
    ledger: Ledger
    for_games: bool  # the witnesses are to be played, so they must be about these very points

    def about(self, view: View) -> Asker: ...

    def at(self, view: View) -> Asker: ...

    def verdict(self, name: str) -> Verdict: ...

    def value(self, name: str) -> Value | None: ...

    def from_known_facts(self, name: str) -> Verdict | None: ...

    def attempt(self, rule: Rule) -> Verdict | None: ...
