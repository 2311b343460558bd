"""Proving a stated witness in the kernel, or refuting it with concrete values."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice

from collections_lib.collection import Collection, Member
from collections_lib.domains import Domain, tuples
from collections_lib.lim.printing import format_member
from collections_lib.logic.formulas import FALSE, Formula, is_linear
from collections_lib.logic.regions import Region, set_atoms
from collections_lib.logic.terms import ZERO, constants, repeated
from verifier.judging.requirements import SHOWN, Requirement, requirements
from verifier.kernel.budget import Inconclusive, time_limit
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.sets.elimination import without_sets
from verifier.languages.language import uncut
from verifier.prose import say
from verifier.solvers.memory import start_afresh
from verifier.solvers.nonlinear.solutions import seems_true
from verifier.solvers.prove import is_refuted, prove
from verifier.solvers.sets import Values, solutions
from verifier.solvers.tentative import tentatively
from verifier.verdict import Verdict
from verifier.witnesses.reading import Stated, stated

_SOFT_SHARE = 0.9
_SMALL_VALUES = 300
_SUSPECTS = 3


def judge(collection: Collection, index: int, seconds: float) -> Verdict:
    """On the collection's witness with this index. The value is whether it is right."""
    start_afresh()
    witness, start = stated(collection)[index], time.perf_counter()
    try:
        with time_limit(seconds * _SOFT_SHARE):
            # No kind of witness that a metric file may state depends on the metric.
            right, why = _decide(collection.discrete(), witness)
    except (Inconclusive, OverflowError) as error:
        right, why = None, str(error)
    name, spent = f"witness {witness.kind}", time.perf_counter() - start
    if right is None:
        return Verdict(name, "unknown", seconds=spent, reason=why)
    return Verdict(name, "proved", right, seconds=spent, explanation=say("{}", why))


def _decide(collection: Collection, witness: Stated) -> tuple[bool | None, str]:
    met, undecided = [], []
    for each in requirements(collection, witness):
        if _is_impossible(each.fails, collection.domain):
            met.append(each.name)
        elif (why := _refutation(each, collection.domain)) is not None:
            return False, why
        else:
            undecided.append(each.name)
    if not undecided:
        return True, "; ".join(dict.fromkeys(met))
    return None, f"neither proved nor refuted: {undecided[0]}"


def _is_impossible(formula: Formula, domain: Domain) -> bool:
    """The kernel is asked only with a proof in hand: without one, Z3 may take all the time."""
    with tentatively():
        return isinstance(prove(formula, domain), tuple) and is_refuted(formula, domain)
    return False


def _refutation(requirement: Requirement, domain: Domain) -> str | None:
    if requirement.computed is not None and (why := requirement.computed()) is not None:
        return why
    fails = requirement.fails if requirement.surely_fails is None else requirement.surely_fails
    for values in islice(_suspects(fails, requirement.shown, domain), _SUSPECTS):
        # Every variable and set has a value by now, so the negation is false just if this is true.
        if _is_impossible(~values.formula(fails), domain):
            noun = "words" if domain.base == "strings" else "points"
            texts = (_text(each, values, domain) for each in requirement.shown)
            return requirement.message.format(*texts, points=noun)
    return None


def _suspects(fails: Formula, shown: Sequence[Member | Region], domain: Domain) -> Iterator[Values]:
    """Values for which the formula may hold. What it leaves open is 0, or empty."""
    if fails == FALSE:
        return
    members = [each for each in shown if isinstance(each, Member)]
    names = [name for each in members for name in each.variables]
    names = list(dict.fromkeys([*names, *sorted(fails.free.union(*[x.free for x in shown]))]))
    sets = (points for each in members for points in each.set_arguments())
    empty = {a.name: each.where(FALSE) for each in sets for a in set_atoms(each.formula)}
    words = fails.words().union(*[each.words() for each in shown])
    rest = Values({name: repeated("") if name in words else ZERO for name in names}, empty)
    if domain.sort == "word" or is_linear(without_sets(fails)):
        yield from (each.then(rest) for each in solutions(fails, names, domain))
    else:
        for model in _nonlinear_models(Values(sets=empty).formula(fails)):
            yield Values(constants({name: model[name] for name in names}), empty)


def _nonlinear_models(formula: Formula) -> Iterator[Model]:
    names = sorted(formula.free)
    small = islice(tuples(len(names)), _SMALL_VALUES) if names else [()]
    models = (Model(zip(names, values, strict=True)) for values in small)
    yield from islice((model for model in models if seems_true(formula, model)), _SUSPECTS - 1)
    if isinstance(suspect := prove(formula), Model):
        yield suspect


def _text(shown: Member | Region, values: Values, domain: Domain) -> str:
    if isinstance(shown, Member):
        return format_member(values.member(shown), domain)
    return uncut(values.region(shown), domain).preview(SHOWN)  # it may leave the domain
