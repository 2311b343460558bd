"""From a sentence about languages and samples to a formula of arithmetic, with a Lean proof that
one gives the other.

The sentence is to be refuted. So a part is crossed *forwards* if it is assumed, and then it gives
its formula, and backwards if it is denied. A quantifier over languages becomes one over each
family's parameters, and a sample becomes a ball. The kernel's witness turns into advice on the
instances to try, so a mistake in following it can only cost the proof.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from msgspec.structs import replace

from collections_lib.collection import Family
from collections_lib.logic.formulas import TRUE, Formula, Predicate
from collections_lib.logic.regions import Region, listed_points
from collections_lib.logic.sentences import Binder, signs
from collections_lib.logic.terms import Term, fresh, variable
from telltale.render.lean.arithmetic.forms import (
    BOTTOM,
    NOT_LINEAR,
    TOP,
    Form,
    Large,
    Link,
    Negation,
    Quantifier,
    Truth,
    compared,
    linked,
)
from telltale.render.lean.crossings import (
    Arguments,
    Crossing,
    Frame,
    Membership,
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
from telltale.render.lean.shapes import (
    Comparison,
    Conjunction,
    Disjunction,
    Implication,
    Not,
    OverPoints,
    OverSets,
    Shape,
    Size,
    shaped,
    spelled,
)
from telltale.render.lean.subjects import Subject
from telltale.render.lean.translation import Scope, Untranslatable, bracketed
from verifier.kernel.definitions.translation import Choices
from verifier.kernel.definitions.witnesses import Integers, Languages, Sample, Subsets, Witness

_MAX_NAMED_POINTS = 12
# By the number of conditions before the body.
_AS_EXISTENTIAL = ("forall_iff_none'", "forall_iff_none", "forall_iff_none_short")


class Bridge:
    """`truths` has, for a property that the sentence mentions, its value and the proof of that."""

    def __init__(
        self,
        subject: Subject,
        witness: Witness | None,
        binders: frozenset[str] = frozenset(),
        truths: Mapping[str, tuple[bool, str]] | None = None,
    ) -> None:
        self.subject, self._witness, self._binders, self._truths = (
            subject,
            witness,
            binders,
            truths or {},
        )
        self.choices = Choices(witness or Witness())
        self._numbers = count()
        self.arity = subject.collection.domain.arity
        self.texts: dict[str, str] = {}  # each variable, as Lean has it

    def names(self, number: int, stem: str = "x") -> tuple[str, ...]:
        names = tuple(f"{stem}_{next(self._numbers)}" for _ in range(number))
        self.texts |= {name: name for name in names}
        return names

    def text(self, point: Point) -> str:
        scope = Scope(self.subject.point, variables=self.texts)
        return bracketed(", ".join(map(scope.expression, point)))

    def formula(
        self, formula: Formula, frame: Frame, forwards: bool, subjects: Sequence[str] = ()
    ) -> Crossing:
        return self.cross(shaped(formula, subjects), frame, forwards)

    def membership(self, points: Region, frame: Frame) -> Membership:
        def contains(point: Point, forwards: bool, families: tuple[str, ...]) -> Crossing:
            inner = replace(frame.with_values(points.names, point), families=families)
            return self.formula(points.formula, inner, forwards, points.names)

        return contains

    def member(
        self, family: Family, arguments: Arguments, forwards: bool
    ) -> tuple[Crossing, Membership]:
        """That the arguments are in the family's range, and the language at them."""
        names, generic = [each.name for each in family.parameters], family.generic()
        frame = Frame()
        for name, value in zip(names, arguments, strict=True):
            frame = (
                frame.with_set(name, value)
                if callable(value)
                else frame.with_values([name], (value,))
            )
        return self.formula(generic.admissible, frame, forwards, names), self.membership(
            generic.region, frame
        )

    def cross(self, part: Shape, frame: Frame, forwards: bool) -> Crossing:
        match part:
            case Comparison():
                left, right = frame.expression(part.left), frame.expression(part.right)
                return Crossing(compared(left, part.relation, right))
            case Predicate():
                atom = self._atom(part, frame, forwards == part.truth)
                return atom if part.truth else negation(atom)
            case Not():
                return negation(self.cross(part.body, frame, not forwards))
            case Conjunction() | Disjunction():
                join = conjunction if isinstance(part, Conjunction) else disjunction
                return join(*(self.cross(item, frame, forwards) for item in part.items))
            case Implication():
                premise = self.cross(part.premise, frame, not forwards)
                return implication(premise, self.cross(part.conclusion, frame, forwards))
            case Size():
                return self._size(part, frame, forwards)
            case OverPoints():
                return self._over_points(part, frame, forwards)
        if part.binder.kind == "exists":
            return self._some(part, frame, forwards)
        some = self._some(OverSets(part.binder, Not(part.body)), frame, not forwards)
        within = part.binder.within
        guards = (within is None or within.formula != TRUE) + (part.binder.most is not None)
        return negation(some).by(_AS_EXISTENTIAL[guards], forwards)

    def _atom(self, part: Predicate, frame: Frame, forwards: bool) -> Crossing:
        if part.kind == "member":
            return frame.sets[part.name](frame.point(part.arguments), forwards, frame.families)
        if part.kind != "property":
            raise Untranslatable(NOT_LINEAR)
        if part.name not in self._truths:
            return dropped(forwards)
        value, proof = self._truths[part.name]
        return Crossing(Truth(value)).by(f"(iff_{str(value).lower()}_intro {proof})", forwards)

    def _over_points(self, part: OverPoints, frame: Frame, forwards: bool) -> Crossing:
        names = self.names(self.arity if part.words else len(part.names))
        inner, advice = frame.with_values(part.names, names), None
        # The kernel's sentence has a name for each coordinate.
        theirs = (
            part.names
            if len(names) == len(part.names)
            else [f"{part.names[0]}_{i + 1}" for i in range(self.arity)]
        )
        if (part.kind == "forall") == forwards:
            chosen = [self.choices.find(Integers, name, frame.families) for name in theirs]
            values = [each.values[0] for each in chosen if each and len(each.values) == 1]
            if len(values) == len(names) and (terms := frame.advised(values)) is not None:
                advice = (terms,)
        else:
            inner = inner.knowing(theirs, names)
        body = self.cross(part.body, inner, forwards)
        return quantified(
            part.kind, names, body, is_point=bool(part.words), forwards=forwards, advice=advice
        )

    def _size(self, part: Size, frame: Frame, forwards: bool) -> Crossing:
        if part.most == "infinite":
            return negation(self._size(Size("finite", part.points), frame, not forwards))
        arity = self.arity if part.points.sort == "word" else part.points.arity
        membership = self.membership(part.points, frame)

        def contains(x: Point) -> Crossing:
            return membership(x, not forwards, frame.families)

        if isinstance(part.most, int):
            return self._at_most(_few(part.most), contains, arity, forwards)
        point, (floor, radius) = self.names(arity), self.names(2, "r")
        inside = contains(point)
        bounded = implication(inside, Crossing(near(radius, point)))
        bounded = quantified("forall", point, bounded, is_point=True, forwards=forwards)
        outer = partial(quantified, advice=Large(), bounds=(point, inside.form))
        if not forwards:
            return outer("exists", [radius], bounded).by("finite_iff_near", forwards)
        if (subset := self._subset(point, frame)) is not None:
            assert isinstance(bounded.form, Quantifier)
            guide = Link(subset, "&", Negation(near(radius, point)))
            bounded = replace(bounded, form=replace(bounded.form, guide=guide))
        large = quantified(
            "exists", [radius], conjunction(Crossing(compared(floor, "<=", radius)), bounded)
        )
        return outer("forall", [floor], large).by("finite_iff_large", forwards)

    def _subset(self, point: Point, frame: Frame) -> Form | None:
        """Where the witness says to look for the points of an infinite set."""
        chosen = self.choices.find(Subsets, "", frame.families) or Subsets()
        values = {name: (spelled(each),) for name, each in frame.known.items()}
        inner, options = replace(frame, values=values), []
        with suppress(Untranslatable):
            for each in (each for each in chosen.sets if each.arity == len(point)):
                options.append(self.membership(each, inner)(point, False, frame.families).form)
            for line in (each for each in chosen.progressions if len(each.step) == len(point)):
                (n,) = self.names(1, "n")
                nth = inner.with_values([n], (n,)).point(line.point(variable(n), len(point)))
                options.append(
                    Quantifier("exists", (n,), Link(compared(0, "<=", n), "&", same(point, nth)))
                )
        return linked("|", options) if options else None

    def _at_most(
        self, most: int, contains: Callable[[Point], Crossing], arity: int, forwards: bool
    ) -> Crossing:
        point = self.names(arity)

        def later(x: Point) -> Crossing:
            return conjunction(contains(x), Crossing(before(point, x)))

        if most:
            body = implication(contains(point), self._at_most(most - 1, later, arity, forwards))
        else:
            body = negation(contains(point))
        lemma = f"(atMost_succ_before (n := {most - 1}))" if most else "atMost_zero"
        return quantified("forall", point, body, is_point=True, forwards=forwards).by(
            lemma, forwards
        )

    def _some(self, part: OverSets, frame: Frame, forwards: bool) -> Crossing:
        """Forwards the set is given, and backwards it is ours to choose."""
        within = part.binder.within
        if within is None:
            each = self._given_member if forwards else self._chosen_member
            options = (each(family, part, frame) for family in self.subject.collection.families)
            return disjunction(*options).by(f"{self.subject.name}.some", forwards)
        if part.binder.most is not None:
            short = self._short_sample(part, within, frame, forwards, _few(part.binder.most), [])
            return short if within.formula == TRUE else short.by("exists_short_first", forwards)
        ranged = (self._given_sample if forwards else self._chosen_sample)(part, within, frame)
        return ranged.by("exists_anywhere", forwards) if within.formula == TRUE else ranged

    def _given_member(self, family: Family, part: OverSets, frame: Frame) -> Crossing:
        names = self.names(len(family.parameters), "p")
        theirs = fresh([each.name for each in family.parameters], self._binders.union(frame.known))
        inner = frame.knowing(theirs, names).in_case(family.name)
        guard, language = self.member(family, names, True)
        body = self.cross(part.body, inner.with_set(part.binder.name, language), True)
        return quantified("exists", names, conjunction(guard, body)) if names else body

    def _chosen_member(self, family: Family, part: OverSets, frame: Frame) -> Crossing:
        chosen, advice = self.choices.find(Languages, part.binder.name, frame.families), None
        if chosen is not None and family.name not in chosen.families:
            own = [
                frame.advised(m.arguments) for m in chosen.members if m.family.name == family.name
            ]
            if not own:
                return dropped(False)
            advice = None if None in own else tuple(each or () for each in own)
        names = self.names(len(family.parameters), "p")
        guard, language = self.member(family, names, False)
        body = self.cross(part.body, frame.with_set(part.binder.name, language), False)
        return (
            quantified("exists", names, conjunction(guard, body), advice=advice) if names else body
        )

    def _short_sample(
        self,
        part: OverSets,
        within: Region,
        frame: Frame,
        forwards: bool,
        more: int,
        points: list[Point],
    ) -> Crossing:
        """The sample is these points, or these and at most `more` others."""

        def contains(x: Point, forwards: bool, _: tuple[str, ...]) -> Crossing:
            found = Crossing(BOTTOM).by("(List.mem_nil_iff _)", forwards)
            for each in reversed(points):
                found = disjunction(Crossing(same(x, each)), found).by("mem_cons_same", forwards)
            return found

        body = self.cross(part.body, frame.with_set(part.binder.name, contains), forwards)
        if within.formula != TRUE:
            x = self.names(within.arity)
            inside = self.membership(within, frame)(x, forwards, frame.families)
            guard = implication(contains(x, not forwards, ()), inside)
            body = conjunction(
                quantified("forall", x, guard, is_point=True, forwards=forwards), body
            )
        if not more:
            return body.by("exists_short_zero", forwards)
        new = self.names(within.arity)
        longer = self._short_sample(part, within, frame, forwards, more - 1, [*points, new])
        longer = quantified("exists", new, longer, is_point=True, forwards=forwards)
        return disjunction(body, longer).by(f"(exists_short_succ {more - 1})", forwards)

    def _given_sample(self, part: OverSets, within: Region, frame: Frame) -> Crossing:
        (radius,), (fact,), inside = (
            self.names(1, "r"),
            self.names(1, "h"),
            self.membership(within, frame),
        )

        def contains(point: Point, forwards: bool, families: tuple[str, ...]) -> Crossing:
            if not forwards:
                return dropped(forwards)
            both = conjunction(Crossing(near(radius, point)), inside(point, True, families))
            return Crossing(both.form, f"(.trans ({fact} _) {both.proof})")

        theirs = fresh([part.binder.name.lower()], self._binders.union(frame.known))
        inner = frame.with_set(part.binder.name, contains).knowing(theirs, [radius])
        body = self.cross(part.body, inner, True)
        form = Quantifier("exists", (radius,), Link(compared(0, "<=", radius), "&", body.form))
        return Crossing(form, f"(.given fun {radius} _ {fact} => {body.proof})")

    def _chosen_sample(self, part: OverSets, within: Region, frame: Frame) -> Crossing:
        """Where more points only help, it is a ball, of which each case uses what it needs."""
        (radius,), (fact,), inside = (
            self.names(1, "r"),
            self.names(1, "h"),
            self.membership(within, frame),
        )
        binder = part.binder
        is_monotone = (binder.kind != "exists") not in signs(binder.body, binder.name)
        exact = None if is_monotone else self._listed(binder, frame, frame.families)

        def contains(point: Point, forwards: bool, families: tuple[str, ...]) -> Crossing:
            chosen = TOP if exact is None else _among(point, exact)
            parts = (
                Crossing(near(radius, point)),
                inside(point, forwards, families),
                Crossing(chosen),
            )
            whole = conjunction(*parts).by(f"({fact} _)", forwards)
            if is_monotone and (used := self._listed(binder, frame, families)) is not None:
                return (
                    Crossing(Link(whole.form, "&", _among(point, used)), f"(.left {whole.proof})")
                    if used
                    else dropped(forwards)
                )
            return whole

        # The radius is no less than the kernel's size.
        inner = frame.with_set(binder.name, contains).knowing(["size"], [radius])
        body = self.cross(part.body, inner, False)
        chosen = (
            "True"
            if exact is None
            else " ∨ ".join(f"Same x {self.text(p)}" for p in exact) or "False"
        )
        form = Quantifier("exists", (radius,), body.form, self.radius(binder))
        return Crossing(
            form, f"(.chosen (fun x => {chosen}) fun {radius} _ {fact} => {body.proof})"
        )

    def _listed(
        self, binder: Binder, frame: Frame, families: tuple[str, ...]
    ) -> list[Point] | None:
        """The witness's points, if it lists them."""
        witness = self._witness
        if witness is None or witness.singles or binder.name in witness.unopened:
            return None
        chosen = self.choices.find(Sample, binder.name, families) or Sample(binder.name)
        points = [] if chosen.points is None else listed_points(chosen.points)
        if chosen.radius is not None or points is None:
            return None
        found = [terms for each in points if (terms := frame.advised(each)) is not None]
        return [tuple(map(spelled, each)) for each in found] if len(found) == len(points) else None

    def radius(self, binder: Binder) -> Large:
        samples = [each for each in self.choices.witness.samples if each.of == binder.name]
        radii = [(each.radius.slope, each.radius.offset) for each in samples if each.radius]
        listed = (listed_points(each.points) or [] for each in samples if each.points)
        radii += [_reach(term) for points in listed for point in points for term in point]
        return Large(
            max([0, *(slope for slope, _ in radii)]), max([0, *(offset for _, offset in radii)])
        )


def _few(count: int) -> int:
    if count > _MAX_NAMED_POINTS:
        raise Untranslatable(f"it counts more than {_MAX_NAMED_POINTS} points one by one")
    return count


def _among(point: Point, points: Sequence[Point]) -> Form:
    return linked("|", [same(point, each) for each in points])


def _reach(term: Term) -> tuple[int, int]:
    """A slope and an offset that bound the term, given the size of its variables."""
    slope, offset = 0, abs(term.const)
    for atom, factor in term.parts:
        steep, far = (1, 0) if isinstance(atom, str) else _reach(atom.left)
        slope += abs(factor) * steep
        offset += abs(factor) * (far + (0 if isinstance(atom, str) else abs(atom.right.const)))
    return slope, offset
