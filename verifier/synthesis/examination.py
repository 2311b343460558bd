"""Examining one candidate. This runs in a worker, and is the only place where values come from."""

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.errors import InputError
from collections_lib.logic.formulas import all_of, eq, ge
from collections_lib.logic.terms import variable
from collections_lib.values import Value
from verifier.inquiry import Inquiry
from verifier.kernel.budget import effort_limit
from verifier.kernel.smt.solver import Solver, solve
from verifier.solvers.linear.optimum import minimum
from verifier.solvers.memory import start_afresh
from verifier.synthesis.condition import Condition, has_value, is_share, proved
from verifier.synthesis.grammar import Sketch
from verifier.synthesis.theory import can_grow_into

# Two values of the constant this far apart span the periods of all the grammar's sets.
_STRIDE = 6
_EFFORT_PER_SECOND = 2_000_000
_CONSTANT = "sketch.k"  # no property can have this name


class Goal(Struct, frozen=True):
    condition: Condition
    names: tuple[str, ...]  # the properties to decide, cheapest first
    patience: float  # for one property: nominal seconds, counted in the solvers' work


class Examined(Struct, frozen=True, omit_defaults=True):
    profile: dict[str, Value | None] = {}
    promising: bool = False  # with more languages it might meet the condition
    undecided: bool = False
    hit: bool = False
    constant: int = 1  # of a hit


def examine(goal: Goal, candidate: Sketch | str) -> Examined:
    """A sketch, whose constant may be chosen, or a `.lim` text."""
    start_afresh()
    if isinstance(candidate, str):
        return _examine_text(goal, candidate)
    first = _examine_text(goal, candidate.text())
    if first.hit or not first.promising or not candidate.has_constant:
        return replace(first, constant=candidate.constant)
    if (constant := _chosen_constant(goal, candidate, first)) is not None:
        second = _examine_text(goal, replace(candidate, constant=constant).text())
        if second.hit:
            return replace(second, constant=constant)
    return first


def _examine_text(goal: Goal, text: str) -> Examined:
    try:
        inquiry = Inquiry(goal.condition.collection(text))
    except InputError:  # the user's property names points of another domain
        return Examined()
    profile: dict[str, Value | None] = {}
    undecided = False
    for name in goal.names:
        with effort_limit(goal.patience * _EFFORT_PER_SECOND):
            verdict = inquiry.verdict(name)
        profile[name] = verdict.value if verdict.confirmed else None
        undecided |= profile[name] is None and verdict.status != "not_applicable"
        if not can_grow_into(goal.condition, profile):
            return Examined(profile, undecided=undecided)
    return Examined(profile, True, undecided, goal.condition.is_met(profile))


def _chosen_constant(goal: Goal, sketch: Sketch, first: Examined) -> int | None:
    """The least constant that meets the condition, if the numbers are linear in it."""
    counts = {name for name in goal.condition.numbers if not is_share(name)}
    numbers = {n: v for n, v in first.profile.items() if n in counts and isinstance(v, int)}
    growth = variable(_CONSTANT) - sketch.constant
    facts = {
        name: ~proved(name) if value is None else has_value(name, value)
        for name, value in first.profile.items()
    }
    fixed = all_of(fact for name, fact in facts.items() if name not in numbers)
    if not numbers or solve(goal.condition.formula, fixed) is None:
        return None
    further = Inquiry(
        goal.condition.collection(replace(sketch, constant=sketch.constant + _STRIDE).text())
    )
    for name, value in numbers.items():
        with effort_limit(goal.patience * _EFFORT_PER_SECOND):
            later = further.value(name)
        if not isinstance(later, int):
            return None
        facts[name] = eq((variable(name) - value) * _STRIDE, growth * (later - value))
    with Solver(goal.condition.formula, ge(growth, 1), *facts.values()) as solver:
        model = solver.model()
        return None if model is None else minimum(solver, variable(_CONSTANT), model)[_CONSTANT]
