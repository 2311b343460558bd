"""Stated witnesses as values for the quantifiers of the built-in sentences.

Nothing that a file states is believed: the kernel checks each afresh, for the families in view.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from msgspec.structs import replace

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain, to_coordinates
from collections_lib.logic.formulas import is_linear, rename
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import fresh, repeated, variable, variables
from verifier.finders.asking import Asker
from verifier.finders.sentences.goals import Goal, members_of
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions import statement
from verifier.kernel.definitions.reduction import Scene
from verifier.kernel.definitions.witnesses import Languages, Sample, Subsets, Witness
from verifier.kernel.proof import Fact, Rejected, Rule
from verifier.kernel.rules.deduction import ByDefinition
from verifier.kernel.rules.ranks import RankedWitnesses, Served
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.theories.integers.blocks import Block, Run
from verifier.languages.language import Language
from verifier.solvers.linear.counting import split
from verifier.solvers.prove import proves
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess
from verifier.witnesses.covering import beyond_size
from verifier.witnesses.reading import (
    Content,
    Core,
    DeadSample,
    Decoys,
    FiniteLanguage,
    InClosure,
    InfiniteSubset,
    NoCore,
    TellTale,
    ranked_parts,
    stated,
)
from verifier.witnesses.sizes import numbered_points

_CHOICES = 16  # of one witness for each family, where some have several
_LISTED = 64  # a sample helps only if it has fewer points than a closure names
_DIMENSION = "closure_dimension"
# What the built-in sentences call the language, its sample, that sample's radius, and the rival.
_LANGUAGE, _SAMPLE, _RADIUS, _RIVAL = "L", "T", "t", "M"


def findings(inquiry: Asker, name: str) -> Iterator[Guess]:
    """The rules that the file's witnesses make up by themselves, and that have a proof."""
    collection = inquiry.collection
    for rule in _rules(inquiry.root, collection, name):
        with tentatively(OverflowError, Rejected):
            if proves(rule.needs(collection), collection.domain):
                yield Guess(rule)


def ranked(inquiry: Asker, name: Served) -> Iterator[Guess]:
    """The `ranked` lines together. For the width, each sample must list its points."""
    collection = inquiry.collection
    parts = ranked_parts(inquiry.root, collection.families)
    if {part.family for part in parts} == {family.name for family in collection.families}:
        easier = tuple(beyond_size(collection, part) for part in parts)
        for each in dict.fromkeys([parts, easier, tuple(dict.fromkeys(parts + easier))]):
            yield Guess(RankedWitnesses(name, each))


def stated_for(root: Collection, goal: Goal) -> Iterator[Witness]:
    """What the root's file states for the family of this case. It may be wrong."""
    collection, scene = goal.collection, goal.scene
    if collection.space is not None:
        return
    for language in members_of(scene.universals)[:1]:
        for content in _contents(root, language.family):
            # The sentence for a bound starts with the coordinates of one point more.
            size = len(_coordinates(scene)) // collection.domain.arity - 1
            facts = (_fact(name, size) for name in _properties(content) if _fits(content, scene))
            if any(statement(collection, fact)[0] == goal.sentence for fact in facts):
                yield _values(content, scene, scene.families)


def _rules(root: Collection, collection: Collection, name: str) -> Iterator[Rule]:
    if collection.domain != root.domain:  # a stand-in, whose points are codes
        return
    for witness in stated(root):
        if all(family in collection.families for family in witness.families):
            with suppress(Inconclusive, OverflowError):
                yield from _by_example(collection, name, witness.content)
    choices = [_about(root, family, name) for family in collection.families]
    for chosen in islice(product(*choices), _CHOICES):
        by_family = {f.name: each for f, each in zip(collection.families, chosen, strict=True)}
        yield _for_all(collection, name, by_family)


def _properties(content: Content) -> tuple[str, ...]:
    """Those that it helps to show, family by family. A weak tell-tale may be a strong one too."""
    match content:
        case TellTale():
            return "angluin", "weak_angluin"
        case InfiniteSubset():
            return ("infinite_languages",)
        case Core():
            return ("core_condition",)
        case InClosure():
            return (_DIMENSION,)
    return ()


def _contents(root: Collection, family: Family) -> list[Content]:
    return [each.content for each in stated(root) if family in each.families]


def _about(root: Collection, family: Family, name: str) -> list[Content]:
    return [each for each in _contents(root, family) if name in _properties(each)]


def _fact(name: str, size: int) -> Fact:
    return Fact(name, size, relation="<=") if name == _DIMENSION else Fact(name, True)


def _coordinates(scene: Scene) -> list[str]:
    return [name for name, values in scene.universals if values.names == (name,)]


def _fits(content: Content, scene: Scene) -> bool:
    return not isinstance(content, InClosure) or content.where.arity <= len(_coordinates(scene))


def _for_all(collection: Collection, name: str, by_family: dict[str, Content]) -> ByDefinition:
    named = (each.where.arity for each in by_family.values() if isinstance(each, InClosure))
    fact = _fact(name, max(named, default=0) // collection.domain.arity - 1)
    rule = ByDefinition(name, fact.value, relation=fact.relation)
    scenes = {case.scene.families[:1]: case.scene for case in rule.reduction(collection).cases()}
    parts = (_values(by_family[case[0]], scene, case) for case, scene in scenes.items() if case)
    return replace(rule, witness=sum(parts, Witness()))


def _values(content: Content, scene: Scene, case: tuple[str, ...]) -> Witness:
    """For the scene's first language."""
    language = members_of(scene.universals)[0]

    def sample(points: Region) -> Witness:
        return Witness(samples=(Sample(_SAMPLE, case, points),))

    def subset(points: Region) -> Witness:
        return Witness(subsets=(Subsets(case, (points,)),))

    name = next(name for name, values in scene.universals if values.member is not None)
    # The nonlinear prover finds its instances more often if the stated set comes first.
    whole = language.region.unknown(name)
    match content:
        case TellTale():
            return sample(content.at(language))
        case InfiniteSubset():
            return subset(content.at(language))
        case Core():
            return sample(content.sample.at(language)) + subset(content.at(language) & whole)
        case InClosure():
            return subset(content.at(language, variables(_coordinates(scene), whole.sort)) & whole)
    return Witness()


def _by_example(collection: Collection, name: str, content: Content) -> Iterator[Rule]:
    match content, name:
        case (FiniteLanguage(language), "infinite_languages") | (
            NoCore(language),
            "core_condition",
        ):
            yield _against(name, language)
        case (Decoys() as decoys, "angluin") | (Decoys(weak=True) as decoys, "weak_angluin"):
            yield from (
                _against(name, decoys.target, each) for each in _rivals(decoys, collection.domain)
            )
        case DeadSample(points, growing), "closure_dimension" if collection.domain.sort == "word":
            if size := "inf" if growing else Language(points, collection.domain).size():
                yield LargeSamples(name, words=collection.domain.cut(points), size=size)
        case DeadSample(points, growing=True), "closure_dimension":
            if (numbered := numbered_points(points)) is not None:
                yield LargeSamples(name, point=numbered.point, superset=points)
        case DeadSample(points), "closure_dimension":
            if blocks := _blocks(collection, points):
                yield LargeSamples(name, blocks)


def _against(name: str, language: Member, *others: Languages) -> ByDefinition:
    chosen = Languages(_LANGUAGE, members=(language,)), *others
    return ByDefinition(name, False, Witness(languages=chosen))


def _rivals(content: Decoys, domain: Domain) -> Iterator[Languages]:
    """First numbered by the radius of the sample, which is how `replay` can use them."""
    t, names = variable(_RADIUS), content.names
    indices = [t, t + 1, -t - 1, t * 2 + 2]
    if names[0] in content.decoy.words() | content.where.words():
        indices = [repeated(letter, t + 1) for letter in sorted(domain.alphabet)]
    for index in indices if len(names) == 1 else ():
        yield Languages(_RIVAL, members=(content.decoy.substitute({names[0]: index}),))
    own = fresh(names, {_LANGUAGE, _SAMPLE, _RADIUS, _RIVAL})
    decoy = content.decoy.renamed(dict(zip(names, own, strict=True)))
    yield Languages(_RIVAL, members=(decoy,), where=rename(content.where, names, own))


def _blocks(collection: Collection, points: Region) -> tuple[Block, ...]:
    """None of them, if the sample is too large to write down."""
    sample = Language(collection.domain.cut(points), collection.domain)
    if is_linear(points.formula):
        return split(sample.region) if sample.is_finite() else ()
    first = sample.first(_LISTED)
    blocks = (tuple(Run(x, 1, 1) for x in to_coordinates(point)) for point in first)
    return tuple(blocks) if len(first) < _LISTED else ()
