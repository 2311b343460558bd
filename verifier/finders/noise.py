"""A question about noise or omissions is put to the enlarged collection."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from verifier.finders.asking import Asker
from verifier.kernel.budget import effort_limit
from verifier.kernel.proof import Rule
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems.noise import ENLARGED, enlargement
from verifier.verdict import Undecided


def by_enlarging(inquiry: Asker, name: str, effort: float = inf) -> Iterator[Rule]:
    plain, view = enlargement(name)
    with effort_limit(effort):
        verdict = inquiry.about(view).verdict(plain)
    yield from (ByTheorem(ENLARGED.name, replace(each, property=name)) for each in verdict.facts())
    raise Undecided(verdict.reason or "", verdict.evidence and f"with noise, {verdict.evidence}")
