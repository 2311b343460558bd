"""What a stated witness must meet, and what to say if it does not."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from msgspec import Struct

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import FALSE, TRUE, Formula, any_of, exists, ge, truth
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.terms import fresh, variable, variables
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.closures import (
    between,
    closure,
    containing,
    falls_short,
    increasing,
    is_decoy,
    some_language,
)
from verifier.kernel.rules.ranks import Part, RankedWitnesses, Witnessed
from verifier.languages.language import Language
from verifier.oracles import answers
from verifier.witnesses.covering import beyond_size
from verifier.witnesses.reading import (
    Core,
    DeadSample,
    Decoys,
    FiniteLanguage,
    ForFamily,
    InClosure,
    NoCore,
    Stated,
    TellTale,
    ranked_parts,
)
from verifier.witnesses.sizes import small_sample, too_few

SHOWN = 6  # points of a set
_T = variable("t")


class Requirement(Struct, frozen=True):
    """It is met if nothing makes `fails` true.

    In `message`, `{0}`, `{1}` and so on stand for `shown` at a counterexample's values, and
    `{points}` for "points" or "words".
    """

    name: str
    fails: Formula
    message: str = ""
    shown: tuple[Member | Region, ...] = ()
    # What a counterexample must make true, where `fails` may hold of a right witness too.
    surely_fails: Formula | None = None
    # A way to refute it by computing, which gives its own message.
    computed: Callable[[], str | None] | None = None


Requirements = Iterator[Requirement]


def requirements(collection: Collection, witness: Stated) -> Requirements:
    content = witness.content
    languages = [family.generic("p_") for family in witness.families]
    match content:
        case Decoys():
            yield from _decoys(content)
        case FiniteLanguage(language):
            yield _exists("language", language)
            endless = language.region.infinite()
            yield Requirement("the language is finite", endless, "{0} is infinite", (language,))
        case NoCore(language):
            yield from _no_core(collection, language)
        case DeadSample():
            yield from _dead(collection, content)
        case InClosure():
            for language in languages:
                yield from _in_closure(collection, content, language)
        case TellTale():
            yield from _tell_tale(collection, content, *languages)
        case Core():
            yield from _core(collection, content, *languages)
        case Part():
            yield from _ranked(collection, content)
        case _:
            yield from _infinite_subset(content, *languages)


def _rivals(collection: Collection) -> list[Member]:
    return [family.generic("q_") for family in collection.families]


def _exists(role: str, language: Member, given: Formula = TRUE) -> Requirement:
    name, message = f"the {role} is in the collection", "{0} is not in the collection"
    return Requirement(name, given & ~language.admissible, message, (language,))


def _inside(name: str, points: Region, language: Member, given: Formula = TRUE) -> Requirement:
    stray = points - language.region
    fails = language.admissible & given & stray.inhabited()
    return Requirement(name, fails, "{0} lacks the stated {points} {1}", (language, stray))


def _infinite(noun: str, points: Region, language: Member, given: Formula = TRUE) -> Requirement:
    return Requirement(
        f"the {noun} of {language.family.name} is infinite",
        language.admissible & given & ~points.infinite(),
        f"for {{0}} the {noun} is finite: {{1}}",
        (language, points),
    )


def _sample(points: Region, language: Member, given: Formula = TRUE) -> Requirements:
    name = language.family.name
    yield _inside(f"the stated points lie in {name}", points, language, given)
    yield Requirement(
        f"the sample of {name} is finite",
        language.admissible & given & (points & language.region).infinite(),
        "for {0} the sample is infinite: {1}",
        (language, points),
    )


def _infinite_subset(content: ForFamily, language: Member) -> Requirements:
    points = content.at(language)
    yield _infinite("set", points, language)
    yield _inside(f"the set of {language.family.name} lies inside it", points, language)


def _tell_tale(collection: Collection, content: TellTale, language: Member) -> Requirements:
    sample, whole = content.at(language), language.region
    yield from _sample(sample, language)
    for other in _rivals(collection):
        decoy = is_decoy(other.region, whole, sample & whole, weak=content.weak)
        # A solver might fail to see that a single language is no decoy for itself.
        yield Requirement(
            f"no {other.family.name} is a decoy for {language.family.name}",
            truth(other != language) & language.admissible & other.admissible & decoy,
            "for {0} the set is {2}, which {1} contains; {1} lies inside {0} and misses {3}",
            (language, other, sample, whole - other.region),
        )


def _core(collection: Collection, content: Core, language: Member) -> Requirements:
    sample, whole = content.sample.at(language), language.region
    core = content.at(language) & whole
    yield from _sample(sample, language)
    yield _infinite("core", core, language)
    for other in _rivals(collection):
        inside = other.admissible & between(sample & whole, other.region, whole)
        yield Requirement(
            f"each {other.family.name} inside {language.family.name} contains its core",
            language.admissible & inside & ~core.inside(other.region),
            "{1} lies between the sample {2} and {0}, but lacks the core's {points} {3}",
            (language, other, sample, core - other.region),
        )


def _ranked(collection: Collection, part: Part) -> Requirements:
    """A line answers for its core in every piece. A family's last line answers for covering it."""
    parts = ranked_parts(collection, collection.families)
    rule = RankedWitnesses("generatable", parts)
    own = rule.witnessed(collection, part)
    language, core = own.member, collection.domain.cut(part.core)
    assert part.sample is not None
    yield from _sample(part.sample, language, own.where)
    yield _infinite("core", core, language, own.where)
    yield _inside(f"the core lies in {part.family}", core, language, own.where)
    for other in (rule.witnessed(collection, each, own.names) for each in parts):
        rival = other.member
        yield Requirement(
            f"each rival {rival.family.name} has the core",
            own.given & other.given & own.is_rivalled_by(other) & (core - rival.region).inhabited(),
            "{0} and {1} contain each other's witnesses, {2} and {3}; the second ranks no lower, "
            "but lacks the core's {points} {4}",
            (language, rival, own.sample, other.sample, core - rival.region),
        )
    for family in collection.families:
        pieces = [each for each in parts if each.family == family.name]
        if part == (pieces or parts)[-1]:
            yield _covered(collection, rule.witnessed(collection, Part(family.name, core)), pieces)


def _covered(collection: Collection, whole: Witnessed, pieces: list[Part]) -> Requirement:
    pairs = [(each, beyond_size(collection, each)) for each in pieces]
    covered = any_of(exists(each.integers, each.where) for pair in pairs for each in pair)
    widened = any_of(easier.where & ~own.where for own, easier in pairs if easier != own)
    return Requirement(
        f"each {whole.part.family} is in a piece",
        whole.measured & (~covered | widened),
        "no piece covers {0}",
        (whole.member,),
        whole.measured & ~any_of(exists(each.integers, each.where) for each in pieces),
    )


def _decoys(content: Decoys) -> Requirements:
    target, decoy, where = content.target, content.decoy, content.where
    yield _exists("target", target)
    yield _exists("decoy", decoy, where)
    yield Requirement(
        "the decoy lies inside the target",
        where & ~decoy.region.inside(target.region),
        "{0} has {points} outside {1}: {2}",
        (decoy, target, decoy.region - target.region),
    )
    yield Requirement(
        "the decoy falls short",
        where & ~falls_short(decoy.region, target.region, weak=content.weak),
        "of {1}, {0} misses only {2}",
        (decoy, target, target.region - decoy.region),
    )
    radius = variable(fresh(["radius"], content.names)[0])
    sample = target.region & target.region.ball(radius)
    yield Requirement(
        "a decoy contains the sample",
        ge(radius, 0) & ~exists(content.names, where & sample.inside(decoy.region)),
        "none of the decoys contains the {points} {1} of {0}",
        (target, sample),
    )


def _no_core(collection: Collection, target: Member) -> Requirements:
    whole = target.region
    yield _exists("target", target)
    given, sample = ge(_T, 0), whole & whole.ball(_T)

    def endless(outer: bool) -> Formula:
        core = closure(collection, lambda M: between(sample, M, whole), _T.free, outer=outer)
        return given & (whole & core).infinite()

    message = "the languages between {1} and {0} share infinitely many {points}"
    yield Requirement(
        "each core is finite", endless(True), message, (target, sample), endless(False)
    )


def _dead(collection: Collection, content: DeadSample) -> Requirements:
    sample, given = content.points, ge(_T, 0) if content.growing else TRUE

    def lost(sufficient: bool) -> Formula:
        return given & ~some_language(collection, sample.inside, _T.free, sufficient=sufficient)

    def endless(outer: bool) -> Formula:
        return given & closure(collection, sample.inside, _T.free, outer=outer).infinite()

    name = "a language contains the sample"
    yield Requirement(name, lost(True), "no language contains {0}", (sample,), lost(False))
    yield Requirement(
        "the closure is finite",
        endless(True),
        "{0} has an infinite closure",
        (sample,),
        endless(False),
        None if content.growing else partial(_infinite_closure, collection, sample),
    )
    if content.growing:
        yield Requirement(
            "sample number t has at least t points",
            too_few(sample, collection.domain),
            surely_fails=FALSE,
            computed=partial(small_sample, collection.domain, sample),
        )


def _infinite_closure(collection: Collection, points: Region) -> str | None:
    """The sample's closure in words, if the oracle finds it and it is infinite."""
    sample = Language(collection.domain.cut(points), collection.domain)
    with suppress(Inconclusive):
        closed = answers.closure(collection, sample) if sample.is_finite() else sample
        if closed is not None and not closed.is_finite():
            return f"{sample.preview(SHOWN)} has an infinite closure: {closed.preview(SHOWN)}"
    return None


def _in_closure(collection: Collection, content: InClosure, language: Member) -> Requirements:
    arity, name = collection.domain.arity, language.family.name
    values = variables(
        (f"s{index}" for index in range(content.where.arity)), collection.domain.sort
    )
    points = [values[start : start + arity] for start in range(0, len(values), arity)]
    sample, consistent = listed(arity, points), containing(points)
    part = content.at(language, values) & language.region
    given = language.admissible & increasing(points) & consistent(language.region)
    yield Requirement(
        "the 'for' part covers every sample",
        given & ~content.covers(language, values),
        "the 'for' part leaves out the sample {1} of {0}",
        (language, sample),
    )
    yield Requirement(
        f"the set for {name} is infinite",
        given & ~part.infinite(),
        "for the sample {1}, {0} has only {2} in the set",
        (language, sample, part),
    )
    for other in _rivals(collection):
        yield Requirement(
            f"each consistent {other.family.name} contains the set for {name}",
            given & other.admissible & consistent(other.region) & ~part.inside(other.region),
            "{1} contains the sample {2} of {0}, but lacks {3}",
            (language, other, sample, part - other.region),
        )
