"""`ByDefinition`, for a sentence that begins by giving us members with set parameters."""

from __future__ import annotations

from collections_lib.collection import Family
from collections_lib.logic.formulas import TRUE
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import binder_names, signs
from collections_lib.logic.terms import fresh
from telltale.render.lean.bridge import Crossing, Frame, Point, conjunction, near
from telltale.render.lean.contexts import Context
from telltale.render.lean.shapes import Applied, Conjunction, Implication, OverSets, Shape
from telltale.render.lean.statements import Reading
from verifier.solvers.linear.growth import generous


def opened(context: Context, part: Shape, frame: Frame) -> str:
    """A proof of the part, which names the languages that it can before any arithmetic."""
    bridge = context.bridge
    match part:
        case _ if not _gives_language(part):
            return context.prove(lambda forwards: bridge.cross(part, frame, forwards))
        case Implication(premise=premise):
            inner = context.inner()
            name = inner.assume(lambda forwards: bridge.cross(premise, frame, forwards))
            return f"(fun {name} => {opened(inner, part.conclusion, frame)})"
        case Conjunction():
            return f"⟨{', '.join(opened(context, item, frame) for item in part.items)}⟩"
    assert isinstance(part, OverSets)
    if part.binder.within is None:
        return _for_languages(context, part, frame)
    return _with_ball(context.inner(), part, part.binder.within, frame)


def _gives_language(part: Shape) -> bool:
    match part:
        case Implication():
            return _gives_language(part.conclusion)
        case Conjunction():
            return any(map(_gives_language, part.items))
        case OverSets(binder=binder) if binder.within is None:
            return binder.kind == "forall"
        case OverSets(binder=binder) if binder.kind == "exists" and binder.most is None:
            is_monotone = False not in signs(binder.body, binder.name)
            return is_monotone and _gives_language(part.body)
    return False


def _for_languages(context: Context, part: OverSets, frame: Frame) -> str:
    def prove(inner: Context, family: Family, reading: Reading, _: str) -> str:
        language = reading.language(family.generic("p_")).points
        integers = [p.name for p in family.parameters if p.within is None]
        theirs = fresh(integers, {part.binder.name, *binder_names(part.binder.body), *frame.known})
        known = frame.knowing(theirs, [reading.numbers[f"p_{name}"] for name in integers])
        known = known.with_set(part.binder.name, language.contains).in_case(family.name)
        return opened(inner, part.body, known)

    return context.for_members(prove)


def _with_ball(context: Context, part: OverSets, within: Region, frame: Frame) -> str:
    """More points only help, so the sample is a ball that holds the witness's."""
    bridge = context.bridge
    members = (family.generic() for family in bridge.subject.collection.families)
    advice = bridge.radius(part.binder)
    radii = [generous(f) for each in members for f in (each.admissible, each.region.formula)]
    slope, offset = map(max, zip((advice.slope, advice.offset), *radii, strict=True))
    size, sized = context.size()
    radius, fact = Applied("+", Applied("*", slope, size), offset), context.name("h")

    def contains(point: Point, forwards: bool, families: tuple[str, ...]) -> Crossing:
        inside = bridge.membership(within, frame)(point, forwards, families)
        return conjunction(Crossing(near(radius, point)), inside).by(f"({fact} _)", forwards)

    body = opened(context, part.body, frame.with_set(part.binder.name, contains))
    proof = f"(exists_sample {bridge.text((radius,))} fun _ {fact} => {body})"
    return f"({sized}{f'exists_anywhere.mpr {proof}' if within.formula == TRUE else proof})"
