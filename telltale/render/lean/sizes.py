"""Lean proofs of the bounds on a `sup |T|`, such as the closure dimension."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from collections_lib.collection import Family
from collections_lib.logic.sentences import Supremum, binder_names
from collections_lib.logic.terms import constant, fresh
from telltale.render.lean.arithmetic.forms import (
    TOP,
    Form,
    Link,
    Negation,
    Quantifier,
    compared,
    linked,
)
from telltale.render.lean.bridge import (
    Bridge,
    Crossing,
    Frame,
    Point,
    before,
    conjunction,
    disjunction,
    dropped,
    implication,
    near,
    negation,
    quantified,
    same,
)
from telltale.render.lean.goals import Goal, contradiction
from telltale.render.lean.shapes import Applied, Expression, condition, spelled
from telltale.render.lean.subjects import Subject
from telltale.render.lean.translation import projections
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.rules.moves import Moves
from verifier.kernel.rules.samples import LargeSamples

Run = tuple[Expression, int, Expression]  # start, step, length


class Counted(Struct, frozen=True):
    """A set, with the terms of the library's `Exactly` or `Few` and a proof of that."""

    blocks: Sequence[Sequence[Run]]

    def contains(self, point: Point) -> Form:
        return linked("|", [_in_block(point, block) for block in self.blocks])

    @property
    def condition(self) -> Form:
        def of(run: Run) -> Form:
            return TOP if run[2] == 1 else compared(0, "<=", run[2])

        return linked("&", [linked("&", list(map(of, block))) for block in self.blocks])

    @property
    def size(self) -> Expression:
        return _folded("+", [_folded("*", [run[2] for run in block]) for block in self.blocks])

    def few(self, bridge: Bridge) -> str:
        parts = [f"(Exactly.few {_exactly(bridge, block)})" for block in self.blocks]
        return _nested("Few.union", parts or ["(Exactly.few Exactly.none)"])

    def exactly(self, bridge: Bridge, arity: int) -> str:
        if not self.blocks:
            return "Exactly.none"
        first, rest = self.blocks[0], Counted(self.blocks[1:])
        if not rest.blocks:
            return _exactly(bridge, first)
        point = bridge.names(arity)
        shared = Crossing(Link(_in_block(point, first), "&", rest.contains(point)))
        disjoint = contradiction(
            bridge, (), quantified("exists", point, shared, is_point=True), "h"
        )
        parts = f"{_exactly(bridge, first)} {rest.exactly(bridge, arity)}"
        return f"(Exactly.union {parts}\n  fun h => {disjoint})"


def _in_block(point: Point, block: Sequence[Run]) -> Form:
    return linked("&", [_in_run(x, *run) for x, run in zip(point, block, strict=True)])


def _in_run(x: Expression, start: Expression, step: int, length: Expression) -> Form:
    if length == 1:
        return compared(x, "==", start)
    end = Applied("+", start, length if step == 1 else Applied("*", step, length))
    on_step = [] if step == 1 else [compared(Applied("%", Applied("-", x, start), step), "==", 0)]
    return linked("&", [compared(start, "<=", x), compared(x, "<", end), *on_step])


def _exactly(bridge: Bridge, block: Sequence[Run]) -> str:
    def of(start: Expression, step: int, length: Expression) -> str:
        first, count = bridge.text((start,)), bridge.text((length,))
        if length == 1:
            return f"(Exactly.single {first})"
        if step == 1:
            return f"(Exactly.interval {first} {count})"
        return f"(Exactly.run {first} {step} {count} (by decide))"

    return _nested("Exactly.prod", [of(*run) for run in block])


def _nested(lemma: str, parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({lemma} {parts[0]} {_nested(lemma, parts[1:])})"


def _folded(operator: Literal["+", "*"], parts: Sequence[Expression]) -> Expression:
    if len(parts) < 2:
        return parts[0] if parts else 0
    return Applied(operator, parts[0], _folded(operator, parts[1:]))


def _supremum(goal: Goal) -> tuple[Supremum, int]:
    """With the arity of a sample's points."""
    largest = goal.subject.sentence(goal.fact.property)
    assert isinstance(largest, Supremum)
    is_general = largest.within.sort == "word"
    return largest, goal.subject.collection.domain.arity if is_general else largest.within.arity


def by_large_samples(goal: Goal, rule: LargeSamples) -> str:
    largest, arity = _supremum(goal)

    def fails(bridge: Bridge, frame: Frame, sample: Callable[[Point], Crossing]) -> Crossing:
        inner = frame.with_set(
            largest.name, lambda x, forwards, _: sample(x).by("(hT _)", forwards)
        )
        return negation(bridge.cross(condition(largest), inner, False))

    def listed(bridge: Bridge, generosity: int) -> str:
        sample = Counted(
            [[(spelled(constant(r.start)), r.step, r.length) for r in b] for b in rule.blocks]
        )
        failure = fails(bridge, Frame(), lambda x: Crossing(sample.contains(x)))
        proof = (
            f"Exactly.le_supSize (n := {goal.fact.value}) {sample.exactly(bridge, arity)}\n"
            "  (by decide +kernel) fun _ hT => Classical.byContradiction fun h =>\n  "
        )
        return proof + contradiction(bridge, (), failure, "h", generosity)

    def growing(bridge: Bridge, generosity: int) -> str:
        (t,), (i, j), extra = bridge.names(1, "t"), bridge.names(2, "i"), int(rule.superset is None)
        end = Applied("+", t, extra)

        def at(index: str) -> Point:
            return Frame().with_values("ti", (t, index)).point(rule.point)

        def sample(x: Point) -> Crossing:
            (k,) = bridge.names(1, "i")
            named = linked("&", [compared(0, "<=", k), compared(k, "<", end), same(x, at(k))])
            return Crossing(Quantifier("exists", (k,), named))

        order = [compared(0, "<=", i), compared(i, "<", j), compared(j, "<", end)]
        repeated = Crossing(
            Quantifier("exists", (t, i, j), linked("&", [*order, same(at(i), at(j))]))
        )
        frame = Frame().knowing(fresh(["t"], {largest.name, *binder_names(largest.body)}), [t])
        failure = conjunction(Crossing(compared(0, "<=", t)), fails(bridge, frame, sample))
        return (
            f"supSize_endless (fun {t} {i} => {bridge.text(at(i))}) {extra}\n"
            f"  (fun h => {contradiction(bridge, (), repeated, 'h')})\n"
            f"  fun {t} ht _ hT => Classical.byContradiction fun h =>\n"
            f"  {contradiction(bridge, [t], failure, '(And.intro ht h)', generosity)}"
        )

    return goal.with_witness(rule.witness, largest.body, growing if rule.point else listed)


class _LargerSample:
    """Names for the points of a sample with more than `size`, and what is known of them."""

    def __init__(self, bridge: Bridge, size: int, arity: int) -> None:
        self.bridge, self.size, self.arity = bridge, size, arity
        self.names: list[str] = []
        self.points: list[tuple[Point, str]] = []  # each with the proof that it is in the sample
        self.facts: list[tuple[Crossing, str]] = []
        self._ordered: list[Point] = []

    def name(self, text: str) -> tuple[str, ...]:
        """The coordinates of a point that Lean has."""
        point = self.bridge.names(self.arity)
        self.bridge.texts |= dict(zip(point, projections(text, self.arity), strict=True))
        self.names += point
        return point

    def next_point(self) -> tuple[str, ...]:
        index = len(self._ordered)
        point = self.name(f"(s {index})")
        self.points.append((point, f"(larger.mem {index})"))
        if 0 < index <= self.size:
            order = Crossing(before(self._ordered[-1], point))
            self.facts.append((order, f"(larger.order {index - 1} (by decide))"))
        self._ordered.append(point)
        return point

    def absurd(self, generosity: int) -> str:
        crossings, proofs = zip(*self.facts, strict=True)
        return contradiction(
            self.bridge,
            self.names,
            conjunction(*crossings),
            _nested("And.intro", proofs),
            generosity,
        )


def no_larger_sample(goal: Goal, witness: Witness) -> str:
    (largest, arity), size = _supremum(goal), goal.fact.value
    assert isinstance(size, int)

    def refuted(bridge: Bridge, generosity: int) -> str:
        sample = _LargerSample(bridge, size, arity)
        frame = Frame()
        for i in range(size + 1):
            theirs = [f"s{i + 1}" + f"_{j + 1}" * (arity > 1) for j in range(arity)]
            frame = frame.knowing(theirs, sample.next_point())

        def contains(x: Point, forwards: bool, _: tuple[str, ...]) -> Crossing:
            proof = _nested("Gives.either", [f"(Gives.named {mem})" for _, mem in sample.points])
            named = Crossing(linked("|", [same(x, point) for point, _ in sample.points]), proof)
            return dropped(forwards) if forwards else named

        counts = bridge.cross(condition(largest), frame.with_set(largest.name, contains), True)
        sample.facts.append((counts, "h"))
        return f"supSize_le_of_none fun _ s larger h =>\n  {sample.absurd(generosity)}"

    return goal.with_witness(witness, largest.body, refuted)


def by_moves(goal: Goal, rule: Moves) -> str:
    """Each move names what the kernel's does, so that later moves read the same."""
    subject = goal.subject
    bridge = Bridge(subject, None)
    sample = _LargerSample(bridge, rule.size, bridge.arity)
    (radius,) = bridge.names(1, "R")
    sample.names.append(radius)
    frame, lines = Frame().with_values("R", (radius,)), list[str]()
    avoiders: list[tuple[Point, Point, str]] = []
    widest = max(len(family.parameters) for family in subject.collection.families)
    for move in rule.moves:
        if move.far:
            far, own, (q, fact) = frame.point(move.far), bridge.names(widest), bridge.names(2, "h")
            bridge.texts |= {name: f"({q} {i})" for i, name in enumerate(own)}
            frame = frame.with_values([f"q{len(avoiders)}_{i + 1}" for i in range(widest)], own)
            found = (
                f"Spread.use (dead.far {bridge.text(far)}) {subject.name}.some {_spread(subject)}"
            )
            lines.append(f"obtain ⟨{q}, {fact}⟩ := {found}")
            sample.names += own
            avoiders.append((far, own, fact))
            continue
        theirs = [f"s{len(sample.points)}_{i}" for i in range(bridge.arity)]
        if move.cover is None:
            frame = frame.with_values(theirs, sample.next_point())
            continue
        runs = [
            [(frame.point([a])[0], step, frame.point([n])[0]) for a, step, n in b]
            for b in move.cover
        ]
        cover, (new, inside, outside) = Counted(runs), bridge.names(3, "h")
        lines.append(f"obtain ⟨{new}, {inside}, {outside}⟩ := larger.outside {cover.few(bridge)}")
        point = sample.name(new)
        sample.points.append((point, inside))
        is_small = compared(cover.size, "<=", rule.size)
        missed = Link(cover.condition, ">", Link(is_small, ">", Negation(cover.contains(point))))
        sample.facts.append((Crossing(missed), outside))
        frame = frame.with_values(theirs, point)
    sample.facts.append((Crossing(compared(0, "<=", radius)), "dead.radius"))
    sample.facts += [(Crossing(near(radius, x)), f"(dead.near {mem})") for x, mem in sample.points]
    for far, arguments, fact in avoiders:
        is_far = Crossing(Negation(near(radius, far)))
        options = (
            _avoider(family, sample, far, arguments) for family in subject.collection.families
        )
        sample.facts.append((implication(is_far, disjunction(*options)), fact))
    lines.append(f"exact {sample.absurd(1)}")
    return f"dimension_le fun _ s {radius} larger dead => by" + "".join(
        f"\n  {each}" for each in lines
    )


def _spread(subject: Subject) -> str:
    """The proof that puts the arguments of any family's member into one sequence."""
    sizes = (len(family.parameters) for family in subject.collection.families)
    return _nested("Spread.or", [f"({'Spread.next fun _ => ' * k}Spread.done)" for k in sizes])


def _avoider(family: Family, sample: _LargerSample, far: Point, arguments: Point) -> Crossing:
    """The member contains each named point, and misses the far one."""
    guard, contains = sample.bridge.member(family, arguments[: len(family.parameters)], True)
    has = [(contains(point, True, ()), mem) for point, mem in sample.points]
    consistent = Crossing(
        linked("&", [each.form for each, _ in has]),
        _nested(
            "Gives.both", [f"(Gives.point {mem} {each.proof})" for each, mem in has] or [".top"]
        ),
    )
    avoids = conjunction(consistent, negation(contains(far, False, ())))
    return conjunction(guard, avoids) if family.parameters else avoids
