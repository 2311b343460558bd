"""`ByDefinition`, for a sentence that begins by giving us members with set parameters."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from collections_lib.collection import Family
from collections_lib.logic.formulas import TRUE, exists, ge, same
from collections_lib.logic.regions import Region, coordinates
from collections_lib.logic.sentences import binder_names, signs
from collections_lib.logic.terms import NO_VARIABLES, fresh, variable, variables
from telltale.render.lean.arithmetic.tableau import NoRefutation
from telltale.render.lean.contexts import SIZE_NAME, Context
from telltale.render.lean.crossings import Crossing, Frame, Point, conjunction, near
from telltale.render.lean.shapes import (
    Applied,
    Conjunction,
    Implication,
    OverPoints,
    OverSets,
    Shape,
    Size,
    shaped,
)
from telltale.render.lean.statements import Reading
from verifier.kernel.definitions.witnesses import Subsets, unknowns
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
        case OverPoints():
            return _for_points(context.inner(), part, frame)
        case Size():
            return _by_subset(context, part, frame)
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
        case OverPoints(kind="forall"):
            return _gives_language(part.body)
        case Size(most="infinite", points=points):
            return _gives_language(shaped(points.formula, points.names))
        case OverSets(binder=binder) if binder.within is None:
            return binder.kind == "forall"
        case OverSets(binder=binder) if binder.kind == "exists" and binder.most is None:
            is_monotone = False not in signs(binder.body, binder.name)
            return is_monotone and _gives_language(part.body)
    return False


def _for_points(context: Context, part: OverPoints, frame: Frame) -> str:
    if part.words:
        names, point = context.point(context.bridge.arity)
    else:
        point = tuple(context.number() for _ in part.names)
        names, frame = " ".join(point), frame.knowing(part.names, point)
    return f"(fun {names} => {opened(context, part.body, frame.with_values(part.names, point))})"


def _by_subset(context: Context, part: Size, frame: Frame) -> str:
    """One of the witness's sets is infinite, and each of its points does what is asked."""
    bridge, points = context.bridge, part.points
    arity = bridge.arity if points.sort == "word" else points.arity
    reading = context.reading.where(**{k: next(iter(v.free)) for k, v in frame.known.items()})
    for each in _subsets(bridge.choices.find(Subsets, "", frame.families) or Subsets(), arity):
        if not unknowns(each) <= reading.numbers.keys() | reading.sets.keys():
            continue
        inner, subset = context.inner(), reading.points(each)
        name, point = inner.point(arity)
        given, at = inner.assume(subset(point)), frame.with_values(points.names, point)
        with suppress(NoRefutation):
            inside = opened(inner, shaped(points.formula, points.names), at)
            infinite = context.prove(subset.infinite)
            return f"(Infinite.mono (A := {subset.text}) {infinite} fun {name} {given} => {inside})"
    return context.prove(lambda forwards: bridge.cross(part, frame, forwards))


def _subsets(chosen: Subsets, arity: int) -> Iterator[Region]:
    yield from (each for each in chosen.sets if each.arity == arity)
    for line in (each for each in chosen.progressions if len(each.step) == arity):
        taken = NO_VARIABLES.union(*[x.free for x in line.start])
        n, *names = fresh(["n", *coordinates(arity)], taken)
        is_nth = ge(variable(n), 0) & same(variables(names), line.point(variable(n), arity))
        yield Region(tuple(names), exists([n], is_nth))


def _for_languages(context: Context, part: OverSets, frame: Frame) -> str:
    def prove(inner: Context, family: Family, reading: Reading, _: str) -> str:
        language = reading.language(family.generic("p_")).points
        integers = [p.name for p in family.parameters if p.within is None]
        theirs = fresh(integers, {part.binder.name, *binder_names(part.binder.body), *frame.known})
        known = frame.knowing(theirs, [reading.numbers[f"p_{name}"] for name in integers])
        known = known.with_set(part.binder.name, language.contains).in_case(family.name)
        inner.reading = inner.reading.where(**{part.binder.name: language})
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

    inner = frame.with_set(part.binder.name, contains).knowing([SIZE_NAME], [size])
    body = opened(context, part.body, inner)
    proof = f"(exists_sample {bridge.text((radius,))} fun _ {fact} => {body})"
    return f"({sized}{f'exists_anywhere.mpr {proof}' if within.formula == TRUE else proof})"
