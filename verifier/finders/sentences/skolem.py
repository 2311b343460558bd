"""Cases without a sample that waits. The solver decides them as they stand."""

from itertools import islice

from verifier.finders.sentences.goals import Goal, Outcome, Outcomes
from verifier.kernel.definitions.witnesses import Witness
from verifier.solvers.prove import prove
from verifier.solvers.tentative import tentatively

_EFFORT = 3_000_000


def settle(goal: Goal) -> Outcomes:
    fails = goal.fails(Witness())
    if isinstance(prove(fails), tuple):
        yield Outcome(True, Witness())
        return
    for values in goal.suspects(fails):
        yield Outcome(False, goal.refutation(values), sure=not goal.features)


def briefly(goal: Goal) -> Outcomes:
    found: list[Outcome] = []
    with tentatively(effort=_EFFORT):
        found = list(islice(settle(goal), 1))
    yield from found
