"""Lean proofs of `FiniteUnion` and `RankedWitnesses`, by the lemmas of `Witnesses.lean`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from collections_lib.collection import Collection, Family
from collections_lib.logic.regions import Region
from telltale.render.lean.arithmetic.forms import BOTTOM, compared
from telltale.render.lean.bridge import Crossing, near, quantified
from telltale.render.lean.contexts import (
    SIZE_NAME,
    Context,
    Demand,
    Kinds,
    kinds_of,
    tactics,
    tuple_of,
    tuple_type,
)
from telltale.render.lean.goals import Goal
from telltale.render.lean.statements import (
    Points,
    Reading,
    Statement,
    all_proved,
    both,
    either,
    equivalent,
    implies,
    listed,
    plain,
)
from telltale.render.lean.subjects import injection
from telltale.render.lean.translation import Untranslatable
from verifier.kernel.definitions.witnesses import SIZE
from verifier.kernel.proof import Fact, View
from verifier.kernel.rules.ranks import REACH, Landmark, Part, RankedWitnesses, beyond_reach
from verifier.kernel.rules.unions import FiniteUnion, in_domain

(_REACH_NAME,) = REACH.free


def by_finite_union(goal: Goal, rule: FiniteUnion) -> str:
    context, collection = Context(goal.bridge()), goal.subject.collection
    cores = [context.reading.points(in_domain(each, collection)) for each in rule.cores]
    names = [family.name for family in collection.families if family.name in rule.families]
    views = [goal.fact.view.then(View((name,))) for name in names]
    if goal.fact.view.pieces and names:
        raise Untranslatable("the rule FiniteUnion is not proved in Lean for pieces")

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


class _Part:
    """The library's `Part`, whose tuple has the parameters, the size, the reach and the rest."""

    def __init__(self, collection: Collection, rule: RankedWitnesses, part: Part) -> None:
        if len(part.rank) > 1:
            raise Untranslatable("the rule RankedWitnesses is not proved in Lean for such ranks")
        self.own = rule.witnessed(collection, part)
        self.kinds: Kinds = kinds_of(collection.family(part.family))
        self.kinds |= dict.fromkeys([SIZE_NAME, _REACH_NAME, *part.integers])
        self.core = beyond_reach(collection.domain.cut(part.core))
        ball = rule.radius.ball(collection.domain.arity, REACH)
        self.sample = self.own.sample if rule.property == "generatable" else ball

    def sets(self, reading: Reading) -> tuple[Points, Points, Points]:
        """The language, the sample and the core."""
        language = reading.language(self.own.member).points
        return language, reading.points(self.sample), reading.points(self.core)

    def text(self, context: Context) -> str:
        name, reading = context.inner().packed(self.kinds)
        fields = [reading.scope.formula(self.own.given), *(p.text for p in self.sets(reading))]
        fields.append(reading.scope.term(self.own.rank[0]))
        functions = "".join(f",\n    fun {name} => {each}" for each in fields)
        return f"⟨{tuple_type(self.kinds)}{functions}⟩"

    def given(self, context: Context) -> tuple[str, str, Reading]:
        """A tuple, and the hypothesis that it is one of the part's."""
        name, reading = context.packed(self.kinds)
        return name, context.assume(reading.statement(self.own.given)), reading


def by_ranked_witnesses(goal: Goal, rule: RankedWitnesses) -> str:
    if rule.property not in ("generatable", "stable_infinite_coverage"):
        raise Untranslatable(f"the rule RankedWitnesses is not proved in Lean for {rule.property}")
    context = Context(goal.bridge())
    parts = [_Part(goal.subject.collection, rule, each) for each in rule.parts]
    if rule.property == "generatable":
        lemma = "generatable_of_ranks"
        rivals = [all_proved([_ranked(context, a, b) for b in parts]) for a in parts]
    else:
        lemma = "stableInfiniteCoverage_of_descriptions"
        rivals = [_described(context, each) for each in parts]
    return "\n  ".join(
        [
            f"{lemma} {listed([each.text(context) for each in parts])}",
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
        core.inside(other),
    )
    return f"(fun {p} {q} {hp} {hq} => {inner.prove(claim)})"


def _described(context: Context, part: _Part) -> str:
    context = context.inner()
    name, given, ours = part.given(context)
    language, sample, core = part.sets(ours)

    def prove(inner: Context, family: Family, reading: Reading, _: str) -> str:
        other = reading.language(family.generic("p_")).points
        agree = sample.inside(lambda x: equivalent(language(x), other(x)))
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
    size, sized = context.size()
    reading = reading.where(**{SIZE_NAME: size})
    marks = (mark for _, each in own for mark in each.own.part.marks(None))
    least = context.above(reading.value(SIZE * rule.radius.slope + rule.radius.offset))
    reach, reached = context.large([least, *(_reaches(reading, family, each) for each in marks)])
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


def _reaches(reading: Reading, family: Family, landmark: Landmark) -> Demand:
    marked: Region = reading.bridge.subject.collection.domain.cut(landmark.points)
    language = family.generic("p_").region
    points = reading.points(marked - language if landmark.lacks else marked & language)

    def says(reach: str) -> Statement:
        nearby = points.some(lambda x: both(points(x), plain(near(reach, x))))
        return implies(points.some(points), nearby)

    return f"(Large.reaches {points.text})", says
