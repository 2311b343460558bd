"""Powers and primes that only code the points: the question goes to a linear stand-in."""

from collections.abc import Iterator

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from verifier.finders.asking import Asker
from verifier.finders.recoding.stand_in import linear_stand_in
from verifier.finders.recoding.uses import NoCoding
from verifier.kernel.proof import Fact, Recoding, Rejected, Rule, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems.recoding import RECODED
from verifier.solvers.memory import remembered
from verifier.solvers.prove import proves
from verifier.solvers.tentative import tentatively


def by_stand_in(inquiry: Asker, name: str) -> Iterator[Rule]:
    if inquiry.for_games:
        return
    rules = (each.rule for each in inquiry.ledger.values() if each.view == inquiry.view)
    used = (rule.source.stand_in for rule in rules if isinstance(rule, ByTheorem))
    if recoding := next(filter(None, used), None) or _proved_recoding(inquiry.collection):
        source = View(stand_in=recoding)
        for fact in inquiry.about(source).verdict(name).facts():
            yield ByTheorem(RECODED.name, fact, source=source)


@remembered
def _proved_recoding(collection: Collection) -> Recoding | None:
    with tentatively(NoCoding, InputError, OverflowError, Rejected):
        recoding = linear_stand_in(collection)
        rule = ByTheorem(RECODED.name, Fact("countable", True), source=View(stand_in=recoding))
        if proves(rule.needs(collection), collection.domain):
            return recoding
    return None
