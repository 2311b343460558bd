"""The constructions that the games play, at a collection's own scales.

A verdict that was carried over from other scales, or from the discrete setting, has none itself.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar, cast

from msgspec.structs import astuple, replace

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain, Point, to_coordinates
from collections_lib.logic.formulas import eq
from collections_lib.logic.regions import Region, coordinates
from collections_lib.logic.terms import Term, constant, variable
from verifier.finders.generation.ranks import ranked
from verifier.finders.generation.sample_free import sample_free
from verifier.finders.metric.anchors import find_anchors
from verifier.finders.metric.attempts import is_searchable, valid
from verifier.finders.metric.dodging import dodging
from verifier.finders.metric.forcing import withheld_outputs
from verifier.finders.metric.intersections import growing
from verifier.finders.metric.rows import hidden_rows
from verifier.finders.nonlinear.set_parameters import free_points
from verifier.inquiry import Inquiry
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.witnesses import SIZE, Languages, Radius, Witness, of_size
from verifier.kernel.proof import Rule, View
from verifier.kernel.rules.anchors import anchor_points
from verifier.kernel.rules.deduction import ByDefinition
from verifier.kernel.rules.diagonals import Dodge, Lure, Withhold
from verifier.kernel.rules.ranks import RankedWitnesses, Served
from verifier.kernel.rules.samples import DeadIntersection
from verifier.kernel.rules.unions import IncreasingUnion, far_point
from verifier.languages.arguments import is_true
from verifier.languages.language import Language
from verifier.oracles.quantifiers import includes
from verifier.solvers.sets import Values, solutions
from verifier.solvers.simplification import tidy_member
from verifier.verdict import Guess, Undecided

T = TypeVar("T")
R = TypeVar("R", bound=Rule)
_MAX_STRIPE = 12


def construction(inquiry: Inquiry, name: str, kind: type[R]) -> R | None:
    """A rule of this kind that refutes or bounds the property, and that the kernel accepts."""
    verdict, collection = inquiry.verdict(name), inquiry.collection
    for each in verdict.chain():
        same = each.view.with_every_family == inquiry.view.with_every_family
        if same and isinstance(each.rule, kind):
            return in_families(each.rule, each.view, inquiry.root)
    refuted = verdict.value is False or verdict.value == "inf"
    # The finder turns to the other two adversaries only after dodging has failed.
    hopeless = kind is Dodge and isinstance(verdict.rule, Lure | Withhold)
    if collection.space is None or not is_searchable(collection) or hopeless or not refuted:
        return None
    rules = valid(collection, _candidates(collection, name, kind))
    return next((r for r in rules if isinstance(r, kind) and inquiry.attempt(r) is not None), None)


def enlarged_construction(inquiry: Inquiry, name: str, kind: type[R]) -> tuple[R, View] | None:
    """One that refutes a property about noise or omissions, and the view that it is about."""
    for each in inquiry.verdict(name).chain():
        view = View(noise=each.view.noise, omissions=each.view.omissions)
        if each.view.with_every_family == view and isinstance(each.rule, kind):
            return in_families(each.rule, each.view, view.of(inquiry.root)), view
    return None


def nearly_disjoint(inquiry: Inquiry) -> list[Member]:
    """Finitely many languages with a finite intersection, or none if none are found."""
    verdict = inquiry.verdict("sample_free")
    if verdict.value is not False:
        return []
    own = construction(inquiry, "sample_free", ByDefinition)
    for rule in chain([own], _searched(inquiry)):
        if isinstance(rule, ByDefinition) and rule.property == "sample_free":
            return [member for each in rule.witness.languages for member in each.members]
    if (dodge := construction(inquiry, "sample_free", Dodge)) is None:
        return []
    # Opposite choices of X share only the fixed points.
    pool = dodge.pool
    for half in stripes(pool):
        members = [*dodge.members(half), *dodge.members(pool - half)]
        if all(is_true(each.admissible) for each in members):
            return [tidy_member(each, inquiry.collection.domain) for each in members]
    return []


def _searched(inquiry: Inquiry) -> Iterator[Rule]:
    with suppress(Undecided, Inconclusive):
        for found in sample_free(inquiry, "sample_free"):
            rule = found.rule if isinstance(found, Guess) else found
            if isinstance(rule, ByDefinition) and inquiry.attempt(rule) is not None:
                yield rule


def stripes(points: Region) -> Iterator[Region]:
    """Parts that are likely to cut an infinite set in two."""
    for width in range(1, _MAX_STRIPE):
        for name in (names := coordinates(points.arity)):
            yield points & Region(names, eq(variable(name) // width % 2, 0))


def in_families(value: T, view: View, root: Collection) -> T:
    """A refutation, or a part of one, with the languages of pieces named as the file names them."""
    pieces = {each.name: each for each in view.pieces}

    def named(part: Any) -> Any:
        match part:
            case Member():
                piece = pieces[part.family.name]
                family = root.family(piece.family)
                own = zip(part.family.parameters, part.arguments, strict=True)
                given = {parameter.name: argument for parameter, argument in own}
                numbers, sets = piece.values(family)
                fixed = family.generic().substitute(numbers, sets)
                return fixed.substitute(
                    {name: each for name, each in given.items() if isinstance(each, Term)},
                    {name: each for name, each in given.items() if isinstance(each, Region)},
                )
            case Languages():
                families = tuple(dict.fromkeys(pieces[name].family for name in part.families))
                return replace(part, members=named(part.members), families=families)
            case Rule() | Witness():
                return type(part)(*map(named, astuple(part)))
            case tuple():
                return tuple(map(named, part))
        return part

    return cast(T, named(value)) if pieces else value


def _candidates(collection: Collection, name: str, kind: type[Rule]) -> Iterable[Rule]:
    if name == "generatable":
        if kind is Dodge:
            return dodging(collection, "generatable")
        if kind is Lure:
            return hidden_rows(collection)
        return withheld_outputs(collection) if kind is Withhold else ()
    if kind is DeadIntersection and name != "non_uniformly_generatable":
        return growing(collection)
    return dodging(collection, "non_uniformly_generatable") if kind is Dodge else ()


def anchors_of(inquiry: Inquiry) -> Region:
    """Points that each give away a part of the target which no sample exhausts."""
    collection = inquiry.collection
    return anchor_points(collection, find_anchors(collection) if is_searchable(collection) else ())


def pool_of(family: Family, domain: Domain) -> Language | None:
    """The points that the family's one set may add to any of its rows (Metric, Lemma C.3)."""
    points = free_points(family, domain)
    return None if points is None else Language(points, domain)


def far_core(
    collection: Collection, rule: IncreasingUnion, size: int, point: Point, sample: Language
) -> Language | None:
    """The core of a member of this size that has the sample, for the sample's far point."""
    domain = collection.domain
    far = zip(far_point(domain.arity), to_coordinates(point), strict=True)
    known = Values({name: constant(x) for term, x in far for name in term.free})
    for family in (each for each in collection.families if each.name in rule.cores):
        other = family.generic("p_")
        fits = other.admissible & of_size(other) & eq(SIZE, size)
        fits &= includes(other.region, sample.region)
        for values in solutions(fits, [*other.variables, *SIZE.free]):
            core = known.region(rule.cores[family.name])
            sets = zip(other.unknown_sets, values.completed(other).set_arguments(), strict=True)
            return Language(domain.cut(Values(values.numbers, dict(sets)).region(core)), domain)
    return None


def ranked_witnesses(inquiry: Inquiry, name: Served) -> RankedWitnesses | None:
    """The verdict's own or, if it has another reason, some that are found for the game.

    The smaller the radius, the sooner a sample has the target's witness.
    """
    own = inquiry.verdict(name).rule
    for rule in [own] if isinstance(own, RankedWitnesses) else ranked(inquiry.collection, name):
        offsets = (n for n in (0, 1, 2, 4) if n < rule.radius.offset)
        for each in (*(replace(rule, radius=Radius(1, n)) for n in offsets), rule):
            if inquiry.attempt(each) is not None:
                return each
    return None
