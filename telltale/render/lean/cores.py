"""Lean proofs of `FiniteUnion`, `IncreasingUnion` and `RankedWitnesses`; see `Witnesses.lean`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from collections_lib.collection import Collection, Family
from telltale.render.lean.arithmetic.forms import BOTTOM, compared
from telltale.render.lean.contexts import (
    SIZE_NAME,
    Context,
    Demand,
    Kinds,
    kinds_of,
    radius_at,
    sized_member,
    tactics,
    tuple_of,
    tuple_type,
)
from telltale.render.lean.crossings import Crossing, near, quantified
from telltale.render.lean.goals import Goal
from telltale.render.lean.statements import (
    Points,
    Reading,
    Statement,
    all_proved,
    both,
    denied,
    either,
    equivalent,
    implies,
    listed,
    plain,
)
from telltale.render.lean.subjects import injection
from telltale.render.lean.translation import Untranslatable
from verifier.kernel.proof import Fact, View
from verifier.kernel.rules.ranks import REACH, Landmark, Part, RankedWitnesses, beyond_reach
from verifier.kernel.rules.unions import FiniteUnion, IncreasingUnion, far_point, in_domain

(_REACH_NAME,) = REACH.free
_LEMMAS = {
    "generatable": "generatable_of_ranks",
    "eventually_unbounded_closure": "unbounded_of_witnesses",
    "stable_infinite_coverage": "stableInfiniteCoverage_of_descriptions",
}


def by_finite_union(goal: Goal, rule: FiniteUnion) -> str:
    context, collection = Context(goal.bridge()), goal.subject.collection
    cores = [context.reading.points(in_domain(each, collection)) for each in rule.cores]
    names = [family.name for family in collection.families if family.name in rule.families]
    views = [goal.fact.view.then(View((name,))) for name in names]

    def covered(inner: Context, family: Family, reading: Reading, member: str) -> str:
        if family.name in names:
            return f"Or.inl ({injection(names.index(family.name), len(names) + 1, member)})"
        language = reading.language(family.generic("p_")).points
        options = (core.inside(language) for core in cores)
        return f"Or.inr {inner.prove(either(*options, plain(BOTTOM)))}"

    unbounded = Fact("eventually_unbounded_closure", True)
    return "\n  ".join(
        [
            f"FiniteUnion.of_cores {listed([goal.subject_of(view).name for view in views])}",
            listed([core.text for core in cores]),
            all_proved([goal.cite(unbounded, view) for view in views]),
            all_proved([context.prove(core.infinite) for core in cores]),
            context.for_members(covered),
        ]
    )


def by_increasing_union(goal: Goal, rule: IncreasingUnion) -> str:
    if rule.property != "non_uniformly_generatable":
        raise Untranslatable(f"the rule IncreasingUnion is not proved in Lean for {rule.property}")
    context, families = Context(goal.bridge()), goal.subject.collection.families
    few = [family.name for family in families if family.name not in rule.cores]
    views = [goal.fact.view.then(View((name,))) for name in few]

    def prove(inner: Context, family: Family, reading: Reading, member: str) -> str:
        size, large = inner.size(lemma="mono")
        reading = reading.where(**{SIZE_NAME: size})
        language = reading.language(family.generic("p_"))
        sized = inner.prove_member(
            replace(language, admissible=reading.statement(sized_member(family)))
        )
        if family.name in few:
            rest = f"Or.inl ({injection(few.index(family.name), len(few) + 1, member)})"
        else:
            rest = f"Or.inr {_with_core(inner, rule, family, reading)}"
        return f"{large}⟨{sized}, {rest}⟩"

    size = context.inner().number()
    radius = context.reading.where(**{SIZE_NAME: size}).scope.term(radius_at(rule.radius))
    options = (_is_sized(context.inner(), family, size) for family in families)
    return "\n  ".join(
        [
            f"nonUniformly_of_cores {listed([goal.subject_of(view).name for view in views])}",
            f"(fun {size} K' => {' ∨ '.join(options)})",
            f"(fun {size} => {radius})",
            all_proved([goal.cite(Fact("countable", True), view) for view in views]),
            context.for_members(prove),
        ]
    )


def _is_sized(context: Context, family: Family, size: str) -> str:
    """That K' is a member of the family, of this size."""
    kinds = kinds_of(family)
    own = {context.name("p"): kind for kind in kinds.values()}
    reading = context.values(kinds, list(own)).where(**{SIZE_NAME: size})
    said = f"K' = {reading.language(family.generic('p_')).points.text}"
    binders = " ".join(f"({name} : {tuple_type({name: kind})})" for name, kind in own.items())
    guard = reading.scope.conjunct(sized_member(family))
    return f"(∃ {binders}, {guard} ∧ {said})" if own else said


def _with_core(context: Context, rule: IncreasingUnion, family: Family, reading: Reading) -> str:
    """For a far point of the member: its core, which each member of that size and point has."""
    domain, size = context.bridge.subject.collection.domain, reading.numbers[SIZE_NAME]
    name, point = context.point(domain.arity)
    theirs = (each for term in far_point(domain.arity) for each in term.free)
    reading = reading.where(**dict(zip(theirs, point, strict=True)))
    is_near = plain(near(reading.value(radius_at(rule.radius)), point))
    given = context.assume(reading.language(family.generic("p_")).points(point), denied(is_near))
    core = reading.points(domain.cut(rule.cores[family.name]) - rule.radius.ball(domain.arity))

    def prove(inner: Context, rival: Family, own: Reading, _: str) -> str:
        other = own.language(rival.generic("p_")).points
        return inner.prove(implies(other(point), core.inside(other)))

    def guard(rival: Family, own: Reading) -> Statement:
        return own.where(**{SIZE_NAME: size}).statement(sized_member(rival))

    shared = context.for_members(prove, guard=guard)
    return f"(fun {name} {given} => ⟨{core.text}, {context.prove(core.infinite)}, {shared}⟩)"


class _Part:
    """The library's `Part`, whose tuple has the parameters, the size, the reach and the rest."""

    def __init__(self, collection: Collection, rule: RankedWitnesses, part: Part) -> None:
        if len(part.rank) > 1:
            raise Untranslatable("the rule RankedWitnesses is not proved in Lean for such ranks")
        self.kinds: Kinds = kinds_of(collection.family(part.family))
        self.kinds |= dict.fromkeys([SIZE_NAME, _REACH_NAME, *part.integers])
        # A landmark serves against every rival here, unless it needs the rival's integers.
        marks = [each for each in part.landmarks if not each.theirs]
        marks += [each for other in rule.parts for each in other.marks(part.family, theirs=True)]
        general = (
            replace(each, rival=None, theirs=False)
            for each in marks
            if each.points.free <= self.kinds.keys()
        )
        self.own = rule.witnessed(collection, replace(part, landmarks=(*dict.fromkeys(general),)))
        self.core = beyond_reach(collection.domain.cut(part.core))
        ball = rule.radius.ball(collection.domain.arity, REACH)
        self.sample = ball if rule.property == "stable_infinite_coverage" else self.own.sample

    def sets(self, reading: Reading) -> tuple[Points, Points, Points]:
        """The language, the sample and the core."""
        language = reading.language(self.own.member).points
        return language, reading.points(self.sample), reading.points(self.core)

    def text(self, context: Context) -> str:
        name, reading = context.inner().packed(self.kinds)
        fields = [reading.scope.formula(self.own.given), *(p.text for p in self.sets(reading))]
        fields += map(reading.scope.term, (self.own.rank[0], REACH))
        functions = "".join(f",\n    fun {name} => {each}" for each in fields)
        return f"⟨{tuple_type(self.kinds)}{functions}⟩"

    def given(self, context: Context) -> tuple[str, str, Reading]:
        """A tuple, and the hypothesis that it is one of the part's."""
        name, reading = context.packed(self.kinds)
        return name, context.assume(reading.statement(self.own.given)), reading


def by_ranked_witnesses(goal: Goal, rule: RankedWitnesses) -> str:
    if rule.property not in _LEMMAS:
        raise Untranslatable(f"the rule RankedWitnesses is not proved in Lean for {rule.property}")
    context = Context(goal.bridge())
    parts = [_Part(goal.subject.collection, rule, each) for each in rule.parts]
    if rule.property == "generatable":
        rivals = [all_proved([_ranked(context, a, b) for b in parts]) for a in parts]
    else:
        rivals = [
            _unranked(context, each, rule.property == "stable_infinite_coverage") for each in parts
        ]
    return "\n  ".join(
        [
            f"{_LEMMAS[rule.property]} {listed([each.text(context) for each in parts])}",
            context.for_members(partial(_covered, rule, parts)),
            all_proved([_sizes(context.inner(), each) for each in parts]),
            all_proved(rivals),
        ]
    )


def _sizes(context: Context, part: _Part) -> str:
    name, given, reading = part.given(context)
    _, sample, core = part.sets(reading)
    return (
        f"(fun {name} {given} => ⟨{context.prove(sample.finite)}, {context.prove(core.infinite)}⟩)"
    )


def _ranked(context: Context, part: _Part, rival: _Part) -> str:
    inner = context.inner()
    (p, hp, ours), (q, hq, theirs) = part.given(inner), rival.given(inner)
    (language, sample, core), (other, shown, _) = part.sets(ours), rival.sets(theirs)
    claim = implies(
        plain(compared(ours.value(part.own.rank[0]), "<=", theirs.value(rival.own.rank[0]))),
        sample.inside(lambda x: implies(language(x), other(x))),
        shown.inside(lambda x: implies(other(x), language(x))),
        core.inside(lambda x: either(other(x), plain(near(theirs.value(REACH), x)))),
    )
    return f"(fun {p} {q} {hp} {hq} => {inner.prove(claim)})"


def _unranked(context: Context, part: _Part, is_exact: bool) -> str:
    """A rival has the language's points of the sample, and if `is_exact` no others of it."""
    context = context.inner()
    name, given, ours = part.given(context)
    language, sample, core = part.sets(ours)

    def prove(inner: Context, family: Family, reading: Reading, _: str) -> str:
        other = reading.language(family.generic("p_")).points
        link = equivalent if is_exact else implies
        agree = sample.inside(lambda x: link(language(x), other(x)))
        return inner.prove(implies(agree, core.inside(other)))

    return f"(fun {name} {given} => {context.for_members(prove)})"


def _covered(
    rule: RankedWitnesses,
    parts: Sequence[_Part],
    context: Context,
    family: Family,
    reading: Reading,
    _: str,
) -> str:
    """With a large size and reach, the member is in one of its family's parts."""
    own = [(i, each) for i, each in enumerate(parts) if each.own.part.family == family.name]
    marks = dict.fromkeys(mark for _, each in own for mark in each.own.part.landmarks)
    size, sized = context.size([_shows(reading, family, each) for each in marks if each.early])
    reading = reading.where(**{SIZE_NAME: size})
    late = (_shows(reading, family, each) for each in marks if not each.early)
    reach, reached = context.large([context.above(reading.value(radius_at(rule.radius))), *late])
    reading = reading.where(**{_REACH_NAME: reach})
    texts, options, patterns, proofs = [], [], [], []
    for index, part in own:
        inner, where = context.inner(), part.own.where
        names = [inner.number() for _ in part.own.part.integers]
        further = reading.where(**dict(zip(part.own.part.integers, names, strict=True)))
        texts.append(f"({''.join(f'∃ {n} : Int, ' for n in names)}{further.scope.formula(where)})")
        options.append(_for_some(names, further.statement(where)))
        fact = inner.assume(further.statement(where))
        patterns.append(f"⟨{', '.join([*names, fact])}⟩" if names else fact)
        given = inner.prove(further.statement(part.own.given))
        found = f"⟨{tuple_of(further, part.kinds)}, {given}, rfl⟩"
        proofs.append(f"exact ({injection(index, len(parts) + 1, found)})")
    cases = f"((show {' ∨ '.join(texts) or 'False'} from {context.prove(either(*options))}))"
    return sized + reached + tactics(f"obtain {' | '.join(patterns) or '⟨⟩'} := {cases}", *proofs)


def _for_some(names: Sequence[str], body: Statement) -> Statement:
    def crossed(forwards: bool) -> Crossing:
        return quantified("exists", names, body(forwards)) if names else body(forwards)

    return crossed


def _shows(reading: Reading, family: Family, landmark: Landmark) -> Demand:
    marked = reading.bridge.subject.collection.domain.cut(landmark.points)
    language = family.generic("p_").region
    points = reading.points(marked - language if landmark.lacks else marked & language)

    def says(reach: str) -> Statement:
        far = points.some(lambda x: both(points(x), denied(plain(near(reach, x)))))
        few = points.at_most(landmark.count - 1, lambda x: both(points(x), plain(near(reach, x))))
        return implies(far, denied(few))

    return f"(Large.shows {landmark.count - 1} {points.text})", says
