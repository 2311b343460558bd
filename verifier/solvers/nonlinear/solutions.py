"""Solutions of a formula in true arithmetic, by bisecting boxes, nearest to the origin first."""

from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from math import inf

from collections_lib.logic.formulas import (
    FALSE,
    And,
    Compare,
    Formula,
    Junction,
    Or,
    Predicate,
    Quantified,
    all_of,
    conjuncts,
    has_quantifiers,
    rename,
    solve_for,
    terms_of,
    within,
)
from collections_lib.logic.terms import Operation, constants, fresh, variables
from verifier.kernel.budget import Inconclusive, spend
from verifier.kernel.smt.solver import Model, solve
from verifier.kernel.theories.integers.lemmas import is_prime
from verifier.solvers.nonlinear.candidates import operations
from verifier.solvers.nonlinear.intervals import (
    EVERYTHING,
    Box,
    End,
    bounds,
    by_sign,
    distance,
    halves,
)

_SOLVER_EFFORT = 200_000
_REACH = 1 << 20  # times the formula's largest constant: how far an unbounded box is followed
_GUESSED_BOXES = 120
_FAR = 40
_SPLITS = 3  # each doubles the work on a box
_BATCH = 128  # boxes; more than a guess takes, so that no limit falsifies one
_BOX_COST = 60


class Bisection:
    """Answers are exact. After `boxes` boxes in all, it raises `Inconclusive`."""

    def __init__(self, boxes: int) -> None:
        self.left = boxes

    def solution(self, formula: Formula) -> Model | None:
        """Values of the free variables that make the formula true, or None if there are none."""
        if formula == FALSE:
            return None
        items = conjuncts(formula)
        for index, item in enumerate(items):
            if isinstance(item, Quantified) and item.kind == "exists":
                opened = rename(item.body, item.names, fresh(item.names, formula.free))
                return self._part(formula, all_of([*items[:index], opened, *items[index + 1 :]]))
        for name in sorted(formula.free):
            if (solved := solve_for(name, items)) is not None:
                equation, value, integral = solved
                rest = all_of(item for item in items if item is not equation)
                found = self.solution(integral & rest.substitute({name: value}))
                return None if found is None else Model(found | {name: value.value(found)})
        for index, item in enumerate(items):
            if isinstance(item, Or) and has_quantifiers(item):
                return self._cases(all_of(items[:index] + items[index + 1 :]), item)
        return self._in_boxes(formula)

    def _part(self, formula: Formula, opened: Formula) -> Model | None:
        found = self.solution(opened)
        return None if found is None else Model({name: found[name] for name in formula.free})

    def _cases(self, context: Formula, choice: Or) -> Model | None:
        failure = None
        for case in sorted(choice.items, key=has_quantifiers):
            try:
                self._spend()
                if (found := self._part(context & choice, context & case)) is not None:
                    return found
            except Inconclusive as error:
                failure = error
        if failure is not None:
            raise failure
        return None

    def _spend(self) -> None:
        self.left -= 1
        if not self.left % _BATCH and self.left:
            spend(_BATCH * _BOX_COST)
        if self.left < 0:
            raise Inconclusive("the search for a solution was cut off")

    def _in_boxes(self, formula: Formula) -> Model | None:
        names = sorted(formula.free)
        reach = _REACH * (1 + largest_constant(formula))
        order, complete = count(), True
        queue: list[tuple[End, int, Box]] = [(0, 0, dict.fromkeys(names, EVERYTHING))]
        powers = [
            op
            for op in dict.fromkeys(operations(formula))
            if op.operator == "^"
            and op.right.parts
            and op.left.free | op.right.free <= formula.free
        ]
        while queue:
            self._spend()
            far, _, box = heappop(queue)
            truth = self._by_sign(formula, powers, box)
            if truth:
                return Model({n: int(min(max(box[n][0], 0), box[n][1])) for n in names})
            if truth is None:
                wide = [name for name in names if box[name][0] != box[name][1]]
                if not wide or far > reach:
                    complete = False
                    continue
                name = min(wide, key=lambda n: _urgency(box[n]))
                for half in reversed(halves(box[name])):
                    heappush(queue, (max(far, distance(half)), -next(order), {**box, name: half}))
        if not complete:
            raise Inconclusive("no bound on the solutions was found")
        return None

    def _by_sign(self, formula: Formula, powers: list[Operation], box: Box) -> bool | None:
        if (truth := self.truth(formula, box)) is not None:
            return truth
        cases = {self._by_sign(formula, powers, case) for case in by_sign(powers[:_SPLITS], box)}
        return cases.pop() if len(cases) == 1 else None

    def truth(self, formula: Formula, box: Box) -> bool | None:
        """The formula's value throughout the box, or None if it may vary or is not known."""
        if isinstance(formula, Compare):
            low, high = bounds(formula.term, box)
            if formula.relation == ">=":
                return True if low >= 0 else False if high < 0 else None
            zero = False if low > 0 or high < 0 else True if low == high else None
            return None if zero is None else zero == (formula.relation == "==")
        if isinstance(formula, Junction):
            neutral = isinstance(formula, And)
            result: bool | None = neutral
            for item in sorted(formula.items, key=lambda each: not isinstance(each, Compare)):
                if (value := self.truth(item, box)) is None:
                    result = None
                elif value != neutral:
                    return value
            return result
        if isinstance(formula, Predicate):
            if formula.kind != "prime":
                raise Inconclusive(f"the set {formula.name} has no value")
            low, high = bounds(formula.arguments[0], box)
            prime = False if high < 2 else is_prime(int(low)) if low == high else None
            return None if prime is None else prime == formula.truth
        if any(box[name][0] != box[name][1] for name in formula.free):
            return None
        try:
            closed = formula.substitute(constants({n: int(box[n][0]) for n in formula.free}))
        except OverflowError:
            return None
        return self.decide(closed) if isinstance(closed, Quantified) else self.truth(closed, {})

    def decide(self, sentence: Quantified) -> bool | None:
        if sentence.kind in ("infinite", "finite"):
            return None
        positive = sentence.kind == "exists"
        body = sentence.body if positive else ~sentence.body
        try:
            return (self.solution(body) is not None) == positive
        except Inconclusive:
            if self.left < 0:
                raise
        with suppress(Inconclusive):
            if not has_quantifiers(body) and solve(body, effort=_SOLVER_EFFORT) is None:
                return not positive
        return None


class _Guessing(Bisection):
    """Takes a short search that finds nothing for a proof that there is nothing."""

    def decide(self, sentence: Quantified) -> bool:
        positive = sentence.kind in ("exists", "infinite")
        body = ~sentence.body if sentence.kind == "forall" else sentence.body
        if sentence.kind in ("infinite", "finite"):
            body &= ~within(variables(sentence.names), _FAR + 2 * largest_constant(body))
        return (guessed_solution(body) is not None) == positive


def guessed_solution(formula: Formula) -> Model | None:
    """Fit only to guide a search: it may miss a solution, or give one that is none."""
    search, found = _Guessing(_GUESSED_BOXES), None
    with suppress(Inconclusive, OverflowError):
        found = search.solution(formula)
    spend((_GUESSED_BOXES - search.left + 1) * _BOX_COST)
    return found


def seems_true(formula: Formula, values: Model) -> bool:
    """Fit only to guide a search."""
    box = {name: (values[name], values[name]) for name in formula.free}
    return bool(_Guessing(0).truth(formula, box))


def _urgency(interval: tuple[End, End]) -> tuple[End, End]:
    """Unbounded intervals go first, then wide ones; but 0 and 1 are parted before all of them.

    As a factor, base or exponent these absorb the other variables, which then have no bound.
    """
    low, high = interval
    if distance(interval) <= 1:
        return -inf, -1
    return (-inf, distance(interval)) if -inf == low or high == inf else (low - high, 0)


def largest_constant(formula: Formula) -> int:
    return max((abs(term.const) for term in terms_of(formula)), default=0)
