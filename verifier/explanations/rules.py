"""Why a fact holds, in words: one function for each of the kernel's rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import TYPE_CHECKING

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain, from_coordinates
from collections_lib.lim.printing import (
    format_formula,
    format_language,
    format_points,
    format_term,
    format_tuple,
)
from collections_lib.logic.formulas import TRUE
from collections_lib.logic.regions import coordinates, intersection
from collections_lib.logic.terms import Term, renaming, variable, variables
from verifier.explanations.blocks import describe_blocks
from verifier.explanations.ranks import ranked_witnesses, spoken
from verifier.explanations.sentences import by_definition
from verifier.explanations.shattering import none_larger
from verifier.explanations.values import generic_name, legend, points, what_counts
from verifier.kernel.definitions.witnesses import SIZE, Radius
from verifier.kernel.proof import WHOLE, CodePiece, Recoding, Rule
from verifier.kernel.rules.anchors import Anchored, Anchors, Others, anchor_names
from verifier.kernel.rules.cells import Cells
from verifier.kernel.rules.counting import Injects, Names
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.rules.diagonals import Dodge, Lure, Withhold
from verifier.kernel.rules.moves import Moves
from verifier.kernel.rules.ranks import RankedWitnesses
from verifier.kernel.rules.samples import DeadIntersection, LargeSamples, SpacedSamples
from verifier.kernel.rules.sequences import INDEX, LATER, Ladder, NoLadder
from verifier.kernel.rules.towers import EndlessTower, NoTower
from verifier.kernel.rules.unions import (
    FiniteUnion,
    IncreasingUnion,
    far_point,
)
from verifier.kernel.theorems import CLAUSES, SCHEMAS, clauses_for
from verifier.kernel.theorems.clauses import BOUNDS_MEET
from verifier.kernel.theorems.lists import NEEDS_PARAMETERS
from verifier.kernel.theorems.subcollections import SAME_LANGUAGES, SUBCOLLECTION
from verifier.languages.language import Language
from verifier.prose import Explanation, formulas, joined, say, stacked

if TYPE_CHECKING:
    from verifier.verdict import Verdict

_SIZE = "$size$ is the largest absolute value in its integers and finite sets"
_SHOWN = 8
_LEADS = {"=": "", ">=": "at least {}, ", "<=": "at most {}, "}


def explain(rule: Rule, collection: Collection, premises: Sequence[Verdict]) -> Explanation:
    if isinstance(rule, ByTheorem):
        return _by_theorem(rule, collection, premises)
    said = _explained(rule, collection)
    return stacked([said, legend(said, collection)])


def beside_printed(verdict: Verdict, printed: Verdict | None) -> Explanation | None:
    """With a remark where Definition 3.1, read as it is printed, gives another dimension."""
    own, other = verdict.explanation, None if printed is None else printed.explanation
    if verdict.property != "closure_dimension" or verdict.value == "inf" or not (own and other):
        return own
    return stacked([own, say("as printed, Definition 3.1 gives inf: {}", other)])


def cited(rule: Rule | None) -> str | None:
    """The source or the reason of the clause that the rule applies, if it applies one."""
    if not isinstance(rule, ByTheorem):
        return None
    clauses = clauses_for(rule.fact.property, "discrete") | CLAUSES["metric"]
    found = clauses.get(rule.theorem)
    return None if found is None else found.reason


def _by_theorem(
    rule: ByTheorem, collection: Collection, premises: Sequence[Verdict]
) -> Explanation:
    own = [each.explanation for each in reversed(premises) if each.explanation is not None]
    if rule.theorem == BOUNDS_MEET.name:
        return joined("; ", own) if all(len(each.lines) == 1 for each in own) else stacked(own)
    if rule.theorem == NEEDS_PARAMETERS.name:
        words = (
            "at most {}: the last of {} languages, each a decoy for the one before, needs a family "
            "with {}, and there is none"
        )
        needed = "parameters" if collection.features else _many(int(rule.fact.value), "parameter")
        return say(words, rule.fact.value, int(rule.fact.value) + 1, needed)
    if rule.theorem == SAME_LANGUAGES.name:
        split = (each for each in rule.source.pieces if each.name != each.family)
        pieces = [say("${}$ is ${}$ where ${}$", p.name, p.family, p.where) for p in split]
        if len(pieces) > 2 * _SHOWN:
            pieces = [*pieces[:2], say("and so on for {} more", len(pieces) - 2)]
        bounds = (each.explanation for each in premises if each.is_bound and each.explanation)
        return joined("; ", [say("{}", rule.theorem), *pieces, *bounds])
    if rule.source.stand_in is not None:
        return _by_stand_in(rule.source.stand_in, premises)
    if rule.theorem in SCHEMAS:
        schema = SCHEMAS[rule.theorem]
        bounds = (each.explanation for each in premises if each.is_bound and each.explanation)
        cited = say("{} ({})", schema.name, schema.reason)
        if schema.follows is not None:
            since = ", ".join(map(str, rule.premises))
            cited = say(
                "{}from {} ({})",
                _LEADS[rule.fact.relation].format(rule.fact.value),
                since,
                schema.reason,
            )
        if schema is SUBCOLLECTION:
            source = " for the whole file" if rule.source == WHOLE else str(rule.source)
            cited = say("{}, and {}{}", cited, str(rule.fact), source)
        return joined(": ", [cited, *bounds])
    since = ", ".join(map(str, rule.premises))
    lead = f"at least {rule.fact.value}, " if rule.fact.relation == ">=" else ""
    clause = clauses_for(rule.fact.property, collection.setting)[rule.theorem]
    return say("{}from {} ({})", lead, since, clause.reason)


def _by_stand_in(recoding: Recoding, premises: Sequence[Verdict]) -> Explanation:
    def renamed(piece: CodePiece) -> Explanation:
        condition = "" if piece.condition == "true" else say(" for ${}$", piece.condition)
        becomes = say("${}$ becomes ${}${}", piece.value, piece.code, condition)
        if piece.ranked is None:
            return becomes
        # Such a formula mostly says that x is in no other piece.
        is_long = piece.ranked.count(":") > 1
        among = say("its kind") if is_long else say("those with ${}$", piece.ranked)
        return say("{}, ranking $x$ among {}", becomes, among)

    statements = formulas("; ", recoding.text.splitlines())
    pieces = joined("; ", map(renamed, recoding.codings[0]))
    words = say("renaming the points one to one gives the stand-in {} ({})", statements, pieces)
    bounds = (each.explanation for each in premises if each.is_bound and each.explanation)
    return joined(": ", [words, *bounds])


@singledispatch
def _explained(rule: Rule, collection: Collection) -> Explanation:
    raise NotImplementedError(type(rule).__name__)


_explained.register(ByDefinition, by_definition)


def _radius(radius: Radius, size: str = "size") -> str:
    return format_term(variable(size) * radius.slope + radius.offset)


def _listing(members: Iterable[Member], domain: Domain) -> Explanation:
    return formulas(" and ", dict.fromkeys(format_language(member, domain) for member in members))


@_explained.register
def _large_samples(rule: LargeSamples, collection: Collection) -> Explanation:
    domain, counts = collection.domain, what_counts(rule.property)
    if rule.words is not None:
        text = points(rule.words, domain)
        if rule.size == "inf":
            return say("for every $t$, the sample ${}$ {}; these grow without bound", text, counts)
        return say("the sample ${}$ has {} and {}", text, _many(rule.size, "word"), counts)
    if not rule.point:
        apart = ", and no ball holds two of its points" if collection.space else ""
        return say("the sample ${}$ {}{}", describe_blocks(rule.blocks, domain), counts, apart)
    if rule.superset is not None:
        text = points(rule.superset, domain)
        return say("for every $t$, ${}$ has at least $t$ points and {}", text, counts)
    named = [m for each in rule.witness.languages if each.of == "V" for m in each.members]
    lies = say("lies in ${}$ and ", format_language(named[0], domain)) if len(named) == 1 else ""
    sample = f"{{ {format_tuple(rule.point)} for i in {{0..t}} }}"
    return say("for every $t$, the sample ${}$ {}{}", sample, lies, counts)


@_explained.register
def _spaced_samples(rule: SpacedSamples, collection: Collection) -> Explanation:
    return say(
        "for every $t$, the sample of the points ${}$ at the first $t$ values of $i$, where $i$ "
        "starts at 0 and steps to ${}$, lies in some language and has a finite closure",
        format_tuple(rule.point),
        format_term(rule.following),
    )


@_explained.register
def _dead_intersection(rule: DeadIntersection, collection: Collection) -> Explanation:
    languages = _listing(rule.languages, collection.domain)
    if any("s" in member.free for member in rule.languages):
        languages = say("{}, over all $s >= 0$,", languages)
    shared = say("the points that {} share have a finite cover", languages)
    if rule.size == "inf":
        more = "at the adversary's their subsets need ever more balls"
        return say("for every $t$, {} at the generator's scale; {}", shared, more)
    if rule.size > max(len(rule.apart), 1):
        named = format_points(map(from_coordinates, rule.points))
        return say("{}, and fewer than {} balls do not cover ${}$", shared, rule.size, named)
    named = format_points(map(from_coordinates, rule.apart))
    return say("{}, and no ball holds two of ${}$", shared, named) if rule.apart else shared


@_explained.register
def _moves(rule: Moves, collection: Collection) -> Explanation:
    if rule.slopes is not None:
        return say(
            "no sample of more than {} has a finite closure under noise", _many(rule.size, "point")
        )
    if not rule.size:
        return say("every non-empty sample in a language has an infinite closure")
    if collection.space is not None:
        return say("no sample with a finite closure needs more than {} balls", rule.size)
    return say("every sample of more than {} has an infinite closure", _many(rule.size, "point"))


def _many(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


@_explained.register
def _cells(rule: Cells, collection: Collection) -> Explanation:
    if rule.dimension is not None:
        return none_larger(rule.dimension, rule.size)
    if not rule.exact:
        return _moves(Moves(rule.size, ()), collection)
    diagram, domain = rule.venn(collection), collection.domain
    chosen = sorted(diagram.largest(rule.level).chosen)
    if not chosen:
        return say(
            "every intersection of languages is infinite{}", "" if rule.level else " or empty"
        )
    families = [collection.families[k] for k in chosen]
    meet = " inter ".join(family.name for family in families)
    if domain.base == "strings":
        words = Language(intersection([family.region for family in families]), domain)
        size = _many(rule.size - len(chosen) * rule.level, "word")
        shared = say("${}$ has {}: ${}$", meet, size, words.preview(_SHOWN))
    else:
        cells = [block for k in diagram.shared(chosen) for block in rule.cells[k].points]
        shared = say("${}$ is ${}$", meet, describe_blocks(cells, domain))
    if rule.level:
        strays = _many(rule.level, "point") if rule.level > 1 else "a point"
        added = f"add, for each of these languages, {strays} that it alone among them misses"
        return say("{}; {}; no larger sample has a finite closure under noise", shared, added)
    return say("{}; no finite intersection is larger", shared)


def _anchors(anchors: Sequence[Anchors], domain: Domain) -> Explanation:
    anchor = format_tuple(variables(anchor_names(domain.arity)))
    cases = [
        say(
            "with a point ${}$ of ${}$ contains ${}$",
            anchor,
            points(a.points, domain),
            points(a.core, domain),
        )
        for a in anchors
    ]
    if not cases:
        return say("no point has a lasting closure")
    if any(SIZE.free <= each.core.free for each in anchors):
        cases[0] = say("of at most a given $size$ {}", cases[0])
    return say("a language {}, which always has a novel point", joined(", and one ", cases))


def _few_others(anchors: Explanation, others: Others) -> Explanation:
    if others.points:
        rest = (
            f"the other {len(others.points)} points need no more than {_many(others.size, 'ball')}"
        )
        return say("{}; {}", anchors, rest)
    if others.size:
        return say("{}; one ball covers any sample of other points", anchors)
    return say("no sample is dead: {}", anchors)


@_explained.register
def _anchored(rule: Anchored, collection: Collection) -> Explanation:
    anchors = _anchors(rule.anchors, collection.domain)
    if rule.property == "closure_dimension":
        return _few_others(anchors, rule.others)
    if rule.forced:
        sets = formulas(" or all of ", (points(each, collection.domain) for each in rule.forced))
        return say(
            "{}; a cover without such a point has all of {}, so the set whose start is revealed "
            "furthest ends up inside the target",
            anchors,
            sets,
        )
    when = {
        "uniformly_generatable": "every sample with a large covering number",
        "non_uniformly_generatable": "a sample that is large enough for its language",
        "generatable": "every cover of a language",
    }
    return say("{}; {} has such a point", anchors, when[rule.property])


@_explained.register
def _names(rule: Names, collection: Collection) -> Explanation:
    if collection.is_finite:
        return say("there are finitely many languages")
    if not rule.radii:
        sets = " and finite sets" if "sets" in collection.features else ""
        sorts = "words, integers" if "words" in collection.features else "integers"
        return say("the parameters are {}{}", sorts if sets else sorts.replace(",", " and"), sets)
    families = [(collection.family(name), radius) for name, radius in rule.radii.items()]
    if rule.property == "countable":
        words = "${}$ depends on its other sets only within radius ${}$, where " + _SIZE
        return stacked(say(words, generic_name(f), _radius(radius)) for f, radius in families)
    words = (
        "each language of ${}$ that contains a point within radius $r$ is ${}$ for some arguments "
        "within radius ${}$"
    )
    return stacked(say(words, f.name, generic_name(f), _radius(r, "r")) for f, r in families)


@_explained.register
def _injects(rule: Injects, collection: Collection) -> Explanation:
    return say(
        "${}$ is a different language for each $X$ that splits ${}$ into two infinite parts",
        format_language(rule.language, collection.domain),
        points(rule.pool, collection.domain),
    )


@_explained.register
def _no_tower(rule: NoTower, collection: Collection) -> Explanation:
    used = [gap.radius for gap in rule.gaps]
    widest = Radius(
        max((r.slope for r in used), default=0), max((r.offset for r in used), default=0)
    )
    if rule.property == "mind_change_bound":
        return _no_more_changes(rule, widest, collection)
    return say(
        "at most {}: a tower of {} needs enough parameters at each depth, and there is no chain {} "
        "in which each step keeps the larger language's points within radius ${}$, where " + _SIZE,
        rule.height,
        rule.height + 1,
        formulas(", ", (" ⊋ ".join(gap.path) for gap in rule.gaps)),
        _radius(widest),
    )


def _no_more_changes(rule: NoTower, radius: Radius, collection: Collection) -> Explanation:
    if collection.is_finite:
        words = "at most {}: no chain of proper inclusions has {} languages"
        return say(words, rule.height - 1, rule.height + 1)
    return say(
        "at most {}: there are no {} languages of which each differs from the one before, but has "
        "its points within radius ${}$, where " + _SIZE,
        rule.height - 1,
        rule.height + 1,
        _radius(radius),
    )


@_explained.register
def _endless_tower(rule: EndlessTower, collection: Collection) -> Explanation:
    return say(
        "let $X$ be all but finitely many points of ${}$; every finite sample of ${}$ has a decoy "
        "of the same form, with one far point less in $X$",
        points(rule.pool, collection.domain),
        format_language(rule.language, collection.domain),
    )


@_explained.register
def _ladder(rule: Ladder, collection: Collection) -> Explanation:
    def at(index: Term) -> tuple[str, str]:
        language = rule.language.substitute({"i": index})
        point = [x.substitute({"i": index}) for x in rule.point]
        return format_tuple(point), format_language(language, collection.domain)

    order = (LATER, INDEX) if rule.backwards else (INDEX, LATER)
    (point, language), (later_point, later) = map(at, order)
    is_limited = "t" in rule.language.free.union(*[x.free for x in rule.point])
    after = format_term(rule.after)
    indices = f"0 <= i <= t$ and ${after} < j <= t" if is_limited else f"i >= 0$ and $j > {after}"
    step = say(
        f"for all ${indices}$, the point ${{}}$ is in ${{}}$ but not in ${{}}$",
        point,
        later,
        language,
    )
    if rule.property == "finite_elasticity":
        return step
    if rule.property == "littlestone_dimension":
        return say("{}, and ${}$ is in neither; a tree bisects such thresholds", step, later_point)
    if rule.is_endless():
        words = "{}; every finite sample of ${}$ lies in ${}$ for all large $j$"
        return say(words, step, language, later)
    return say("{}, and ${} ⊆ {}$; so there are chains of every length", step, language, later)


@_explained.register
def _no_ladder(rule: NoLadder, collection: Collection) -> Explanation:
    if not rule.terms:
        return say("each language occurs in such a sequence at most once")
    names = coordinates(collection.domain.arity)

    def line(family: Family, terms: Sequence[Term]) -> Explanation:
        own = [name for name in family.generic().variables if name not in names]
        shown = renaming([f"p_{name}" for name in own], own)
        listed = formulas(", ", (format_term(term.substitute(shown)) for term in terms))
        sets = f", and whose sets agree within radius {rule.radius.offset}" * family.has_sets
        return say(
            "${}$ has no two in which this is so of {}{}", generic_name(family), listed, sets
        )

    lead = say(
        "an endless sequence has two steps, each a language that lacks a point ${}$, between which "
        "any given terms stay the same or move out beyond ${}$, where $size$ bounds the first step",
        format_tuple(variables(names)),
        _radius(rule.radius),
    )
    return stacked([lead, *(line(collection.family(n), terms) for n, terms in rule.terms.items())])


@_explained.register
def _finite_union(rule: FiniteUnion, collection: Collection) -> Explanation:
    small = [say("the family ${}$ has eventually unbounded closure", f) for f in rule.families]
    cores = formulas(" or ", (points(core, collection.domain) for core in rule.cores))
    others = say("each {}language contains {}", "other " if small else "", cores)
    return joined("; ", [*small, *([others] if cores else [])])


@_explained.register
def _increasing_union(rule: IncreasingUnion, collection: Collection) -> Explanation:
    domain = collection.domain
    lines = [
        say(
            "among the languages with integers and finite sets within $size$, one that shares a "
            "point ${}$ beyond radius ${}$ with ${}$ has all points that far of ${}$",
            format_tuple(far_point(domain.arity)),
            _radius(rule.radius),
            generic_name(collection.family(name)),
            spoken(core, collection.family(name), domain),
        )
        for name, core in rule.cores.items()
    ]
    noisy = rule.property == "non_uniform_with_noise"
    kind = "noisy dimension" if noisy else "dimension (Metric, Theorem A.2)"
    return stacked([*lines, say("so each bound gives a class of finite {}", kind)])


_explained.register(RankedWitnesses, ranked_witnesses)


@_explained.register
def _dodge(rule: Dodge, collection: Collection) -> Explanation:
    named, lemma = _listing(rule.languages, collection.domain), 1 + (rule.property == "generatable")
    goal = say("what {} have in common", named) if len(set(rule.languages)) > 1 else named
    if rule.property == "generatable_with_feedback":
        words = "$X$ can be chosen inside ${}$ so that {} has none of countably many infinite sets"
        return say(words, points(rule.pool, collection.domain), goal)
    if rule.property == "non_uniform_with_noise":
        return say(
            "an adversary shows one point that each of many indices in ${}$ brings to {}; any one "
            "of them may be noise, so only finitely many points are safe",
            points(rule.pool, collection.domain),
            goal,
        )
    if not any(member.unknown_sets for member in rule.languages):
        how = say("; after finitely many points nothing in that set is novel")
    else:
        pool = points(rule.pool, collection.domain)
        how = say(
            " while it chooses $X$ inside ${}$, always against the generator's last output", pool
        )
    return say("an adversary enumerates {}{} (Metric, Lemma C.{})", goal, how, lemma)


@_explained.register
def _lure(rule: Lure, collection: Collection) -> Explanation:
    domain, discrete = collection.domain, collection.space is None
    if rule.property == "separation_width":
        return say(
            "as $t$ grows, ${}$ has ever more of ${}$, but little of its part ${}$; witnesses of "
            "bounded size would let some $X$ make both active, with a finite intersection",
            format_language(rule.decoy, domain),
            format_language(rule.limit, domain),
            points(rule.base, domain),
        )
    trail = say(" (and far points of ${}$ that were not output)", points(rule.base, domain))
    only = say(", by points of ${}$ alone", points(rule.pool, domain)) if rule.pool else ""
    return say(
        "an adversary {} the decoy ${}${}, where $X$ is what it has revealed of ${}${}, until the "
        "generator outputs a new point of that set; it withholds the point for good and moves on "
        "to a larger $t${}. In the limit it has {} ${}$ (Metric, Lemma C.3)",
        "enumerates" if discrete else "covers",
        format_language(rule.decoy, domain),
        only,
        points(rule.room, domain),
        trail if rule.trailing else "",
        "" if rule.when == TRUE else say(" with ${}$", format_formula(rule.when)),
        "enumerated" if discrete else "covered",
        format_language(rule.limit, domain),
    )


@_explained.register
def _withhold(rule: Withhold, collection: Collection) -> Explanation:
    return say(
        "an adversary reveals a set $X$ of points of ${}$, all but the generator's outputs; it "
        "reveals each output's neighbours, so $X$ covers {}",
        points(rule.pool, collection.domain),
        _listing(rule.languages, collection.domain),
    )
