"""The last resort: a question is put to some of the families, or to all of the file's."""

from collections.abc import Generator, Iterator
from itertools import combinations, islice
from math import inf

from msgspec.structs import replace

from verifier.finders import strategies_for
from verifier.finders.asking import Asker
from verifier.kernel.budget import is_spent
from verifier.kernel.proof import Fact, Relation, Rule, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems.subcollections import HEREDITARY, SUBCOLLECTION, passes
from verifier.solvers.tentative import tentatively
from verifier.verdict import Verdict

_MAX_GROUPS = 10
_MAX_CUT_SHORT = 2
_GROUP_EFFORT = 2_000_000


def from_parts(inquiry: Asker, name: str) -> Iterator[Rule]:
    """Single families, then pairs and triples."""
    names = [family.name for family in inquiry.collection.families]
    groups = (g for size in range(1, min(4, len(names))) for g in combinations(names, size))
    # Single languages alone are seldom what makes a collection hard.
    groups = (g for g in groups if any(inquiry.collection.family(n).parameters for n in g))
    views = list(map(View, islice(groups, _MAX_GROUPS if name in HEREDITARY else 0)))
    if not strategies_for(inquiry.collection, name):
        # It follows from the properties that have searches, and those need not fail twice.
        asked = {view for _, view in inquiry.ledger}
        views = [view for view in views if inquiry.view.then(view) not in asked]
    cut_short = 0
    for view in views:
        cut_short += yield from from_subcollection(inquiry, name, view, _GROUP_EFFORT)
        if cut_short == _MAX_CUT_SHORT:
            return


def from_subcollection(
    inquiry: Asker, name: str, view: View, effort: float = inf
) -> Generator[Rule, None, bool]:
    facts: list[Fact] = []
    cut_short = True
    with tentatively(effort=effort):
        facts = _passed(inquiry.about(view).verdict(name), upwards=True)
        cut_short = is_spent()
    yield from (ByTheorem(SUBCOLLECTION.name, fact, source=view) for fact in facts)
    return cut_short


def from_whole(inquiry: Asker, name: str) -> Iterator[Rule]:
    if inquiry.view.on and name in HEREDITARY:
        verdict = inquiry.at(inquiry.view.with_every_family).verdict(name)
        yield from (ByTheorem(SUBCOLLECTION.name, f) for f in _passed(verdict, upwards=False))


def _passed(verdict: Verdict, *, upwards: bool) -> list[Fact]:
    """Of an integer, only one bound passes."""
    side: Relation = ">=" if upwards else "<="
    facts = (
        replace(fact, relation=side) if type(fact.value) is int and fact.relation == "=" else fact
        for fact in verdict.facts()
    )
    return [fact for fact in facts if passes(fact, upwards=upwards)]
