"""Lean proofs of the bounds on a `sup |T|`, such as the closure dimension."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import count
from typing import Literal

from msgspec import Struct

from collections_lib.collection import Family
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import Formula, all_of, eq
from collections_lib.logic.sentences import Supremum, binder_names
from collections_lib.logic.terms import Term, constant, constants, fresh, variable
from telltale.render.lean.arithmetic.facts import Signed
from telltale.render.lean.arithmetic.forms import (
    TOP,
    Form,
    Link,
    Negation,
    Quantifier,
    compared,
    linked,
)
from telltale.render.lean.bridge import Bridge
from telltale.render.lean.crossings import (
    Arguments,
    Crossing,
    Frame,
    Point,
    UnknownSets,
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
from telltale.render.lean.goals import Goal, contradiction, nested
from telltale.render.lean.shapes import Applied, Expression, condition, spelled
from telltale.render.lean.subjects import Subject
from telltale.render.lean.translation import projections
from verifier.kernel.budget import spend
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.rules.moves import Move, Moves
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.smt.solver import Model, solve
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.selection import select
from verifier.solvers.tentative import tentatively

Run = tuple[Expression, int, Expression]  # start, step, length
Listing = list[tuple[Term, ...]]
_FEW_POINTS = 4  # with more, a tableau has too many ways to place them
_MAX_COVERS = 100
_COVER_EFFORT = 10_000_000
_MEMBERSHIP_EFFORT = 1_000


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
        return nested("Few.union", parts or ["(Exactly.few Exactly.none)"])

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

    return nested("Exactly.prod", [of(*run) for run in block])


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
        self.sets = UnknownSets()
        self._ordered: list[Point] = []

    def name(self, text: str, arity: int | None = None) -> tuple[str, ...]:
        """The coordinates of a point that Lean has."""
        point = self.bridge.names(arity or self.arity)
        self.bridge.texts |= dict(zip(point, projections(text, len(point)), strict=True))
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
            nested("And.intro", proofs),
            generosity,
            self.sets.texts,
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
            proof = nested("Gives.either", [f"(Gives.named {mem})" for _, mem in sample.points])
            named = Crossing(linked("|", [same(x, point) for point, _ in sample.points]), proof)
            return dropped(forwards) if forwards else named

        counts = bridge.cross(condition(largest), frame.with_set(largest.name, contains), True)
        sample.facts.append((counts, "h"))
        return f"supSize_le_of_none fun _ s larger h =>\n  {sample.absurd(generosity)}"

    return goal.with_witness(witness, largest.body, refuted)


class _DeadSample(_LargerSample):
    """Each move names what the kernel's does, so that later moves read the same."""

    def __init__(self, subject: Subject, size: int) -> None:
        bridge = Bridge(subject, None)
        super().__init__(bridge, size, bridge.arity)
        self._subject, self._families = subject, subject.collection.families
        (self._radius,) = bridge.names(1, "R")
        self.names.append(self._radius)
        self._frame = Frame().with_values("R", (self._radius,))
        self._lines: list[str] = []
        self._avoiders: list[tuple[Point, dict[str, Arguments], str]] = []

    def follow(self, moves: Sequence[Move], needed: Container[str] | None = None) -> None:
        """A next point is named only if a coordinate of it is `needed`."""
        numbers, frame = count(), self._frame
        for move in moves:
            if move.far:
                stem, own = f"q{len(self._avoiders)}", self._avoid(frame.point(move.far))
                frame = frame.with_values([f"{stem}_{i + 1}" for i in range(len(own))], own)
                continue
            number = next(numbers)
            theirs = [f"s{number}_{i}" for i in range(self.arity)]
            if move.cover is not None:
                runs = [
                    [(frame.point([a])[0], step, frame.point([n])[0]) for a, step, n in b]
                    for b in move.cover
                ]
                frame = frame.with_values(theirs, self._leave(Counted(runs)))
            elif needed is None or any(name in needed for name in theirs):
                frame = frame.with_values(theirs, self.next_point())

    def _avoid(self, far: Point) -> Point:
        """The arguments of a consistent language that misses the point, if that is far."""
        if any(family.has_sets for family in self._families):
            self._avoid_with_sets(far)
            return ()
        bridge, widest = self.bridge, max(len(family.parameters) for family in self._families)
        own, (q, fact) = bridge.names(widest), bridge.names(2, "h")
        bridge.texts |= {name: f"({q} {i})" for i, name in enumerate(own)}
        found = f"(dead.far {bridge.text(far)}) {self._subject.name}.some {_spread(self._subject)}"
        self._lines.append(f"obtain ⟨{q}, {fact}⟩ := Spread.use {found}")
        self.names += own
        self._avoiders.append(
            (far, {f.name: own[: len(f.parameters)] for f in self._families}, fact)
        )
        return own

    def _avoid_with_sets(self, far: Point) -> None:
        """Each family has its own arguments, in one tuple. No envelope is needed."""
        bridge, families, arguments = self.bridge, self._families, dict[str, Arguments]()
        q, fact = bridge.names(2, "h")
        for family, own in zip(families, projections(q, len(families)), strict=True):
            pairs = zip(
                family.parameters, projections(own, len(family.parameters) + 1), strict=False
            )
            arguments[family.name] = [
                self.name(text, 1)[0] if p.within is None else self.sets.add(text, p.within.arity)
                for p, text in pairs
            ]
        found = f"(dead.far {bridge.text(far)}) {self._subject.name}.some"
        self._lines.append(
            f"obtain ⟨{q}, {fact}⟩ := Packed.use {found} {_spread(self._subject, 'Packed')}"
        )
        self._avoiders.append((far, arguments, fact))

    def _leave(self, cover: Counted) -> Point:
        """A point of the sample outside the cover, if that is small."""
        new, inside, outside = self.bridge.names(3, "h")
        found = f"larger.outside {cover.few(self.bridge)}"
        self._lines.append(f"obtain ⟨{new}, {inside}, {outside}⟩ := {found}")
        point = self.name(new)
        self.points.append((point, inside))
        is_small = compared(cover.size, "<=", self.size)
        missed = Link(cover.condition, ">", Link(is_small, ">", Negation(cover.contains(point))))
        self.facts.append((Crossing(missed), outside))
        return point

    def _closure_facts(self) -> Iterator[tuple[Crossing, str]]:
        radius = self._radius
        yield Crossing(compared(0, "<=", radius)), "dead.radius"
        yield from ((Crossing(near(radius, x)), f"(dead.near {mem})") for x, mem in self.points)
        for far, arguments, fact in self._avoiders:
            options = (_avoider(family, self, far, arguments) for family in self._families)
            yield implication(Crossing(Negation(near(radius, far))), disjunction(*options)), fact

    def closures(self) -> list[Listing] | None:
        """While the facts have a model, list what its languages share, and name another point.

        The largest of these lists, if that ends in a contradiction. With them the checker does
        not have to go through the pigeonhole principle.
        """
        found: list[Listing] = []
        for _ in range(_MAX_COVERS):
            spend(_MEMBERSHIP_EFFORT * len(self.points) * len(self._avoiders) * len(self._families))
            known = [_formula(each.form) for each, _ in (*self.facts, *self._closure_facts())]
            if (model := solve(*known)) is None:
                return [one for one in found if not any({*one} < {*other} for other in found)]
            if (points := self._shared_points(model)) is None:
                return None
            found.append(points)
            self.leave_points(points)
        return None

    def leave_points(self, points: Listing) -> None:
        self._leave(Counted([[(spelled(x), 1, 1) for x in point] for point in points]))

    def _shared_points(self, model: Model) -> Listing | None:
        """As terms; None if they are too many."""
        x = self.bridge.names(self.arity)
        shared = _formula(near(self._radius, x))
        for far, arguments, _ in self._avoiders:
            for family in self._families:
                if holds(_formula(_avoider(family, self, far, arguments).form), model):
                    _, contains = self.bridge.member(family, arguments[family.name], True)
                    shared &= _formula(contains(x, True, ()).form)
                    break
        left = shared.substitute(constants({name: model[name] for name in self.names}))
        points: Listing = []
        while len(points) <= self.size and (found := solve(left)) is not None:
            point = {name: found[name] for name in x}
            points.append(tuple(select(shared, x, Model(model | point))))
            left &= ~all_of(eq(variable(name), value) for name, value in point.items())
        return points if len(points) <= self.size else None

    def proof(self) -> str:
        self.facts += self._closure_facts()
        steps = "".join(f"\n  {each}" for each in [*self._lines, f"exact {self.absurd(1)}"])
        return f"dimension_le fun _ s {self._radius} larger dead => by{steps}"


def by_moves(goal: Goal, rule: Moves) -> str:
    def followed(needed: Container[str] | None) -> _DeadSample:
        sample = _DeadSample(goal.subject, rule.size)
        sample.follow(rule.moves, needed)
        return sample

    # Among fixed points, the order of the sample leaves few ways.
    can_list = not (goal.subject.collection.is_finite or goal.has_sets)
    if rule.moves.count(Move()) > _FEW_POINTS and can_list:
        runs = (run for move in rule.moves for block in move.cover or () for run in block)
        terms = [x for start, _, length in runs for x in (start, length)]
        terms += [x for move in rule.moves for x in move.far]
        needed = {name for term in terms for name in term.free}
        with tentatively(effort=_COVER_EFFORT):
            if (closures := followed(needed).closures()) is not None:
                sample = followed(needed)
                for each in closures:
                    sample.leave_points(each)
                return sample.proof()
    return followed(None).proof()


def _formula(form: Form) -> Formula:
    return eliminate(Signed(form, True).formula)


def _spread(subject: Subject, kind: str = "Spread") -> str:
    """The proof that puts the arguments of any family's member into one sequence, or tuple."""
    sizes = (len(family.parameters) for family in subject.collection.families)
    return nested(f"{kind}.or", [f"({f'{kind}.next fun _ => ' * k}{kind}.done)" for k in sizes])


def _avoider(
    family: Family, sample: _LargerSample, far: Point, arguments: dict[str, Arguments]
) -> Crossing:
    """The member contains each named point, and misses the far one."""
    guard, contains = sample.bridge.member(family, arguments[family.name], True)
    has = [(contains(point, True, ()), mem) for point, mem in sample.points]
    consistent = Crossing(
        linked("&", [each.form for each, _ in has]),
        nested(
            "Gives.both", [f"(Gives.point {mem} {each.proof})" for each, mem in has] or [".top"]
        ),
    )
    avoids = conjunction(consistent, negation(contains(far, False, ())))
    return conjunction(guard, avoids) if family.parameters else avoids
