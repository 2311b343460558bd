"""A point is *free* if a set parameter decides whether it is in. Often these are all shattered."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from collections_lib.collection import Collection, Family, Member, Parameter
from collections_lib.limits import MAX_COUNT
from collections_lib.logic.formulas import eq, exists, ge, gt, le, same
from collections_lib.logic.regions import Region, set_atoms
from collections_lib.logic.terms import Term
from verifier.finders.asking import Asker
from verifier.finders.members import build, nothing, whole
from verifier.kernel.definitions.shattering import LITTLESTONE, VC
from verifier.kernel.definitions.witnesses import Languages, Witness
from verifier.kernel.proof import Fact, Rule
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.rules.samples import INDEX, LargeSamples, T
from verifier.kernel.theorems.shattering import FEW_DISPUTED, SET_GIVES_TREE, disputed
from verifier.languages.language import Language
from verifier.languages.members import family_members
from verifier.solvers.linear.counting import split
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.rays import find_ray
from verifier.solvers.prove import proves
from verifier.solvers.sets import possible
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess

_EFFORT = 1_000_000


def by_free_points(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection = inquiry.collection
    if name == LITTLESTONE:
        for fact in inquiry.verdict(VC).facts():
            if fact.relation != "<=" and type(fact.value) is int:
                yield ByTheorem(SET_GIVES_TREE.name, Fact(name, fact.value, relation=">="))
        if inquiry.value(VC) == "inf":
            return
    for family in (each for each in collection.families if each.has_sets and name == VC):
        found = None
        with tentatively(OverflowError, effort=_EFFORT):
            rules = chain(_along_ray(family), _at_first_arguments(collection, family))
            found = next((r for r in rules if proves(r.needs(collection), collection.domain)), None)
        yield from [Guess(found)] if found else []
    yield from _few_disputed(collection, name)


def _few_disputed(collection: Collection, name: str) -> list[Guess]:
    with tentatively(OverflowError, effort=_EFFORT):
        size = Language(disputed(collection), collection.domain).size()
        if size != "inf" and size <= MAX_COUNT:
            return [Guess(ByTheorem(FEW_DISPUTED.name, Fact(name, size, relation="<=")))]
    return []


def _free(family: Family, numbers: Mapping[str, Term]) -> Iterator[Region]:
    """For each set: where it matters whether that is empty or full, while the others are empty."""

    def filled(chosen: Parameter | None) -> Region:
        return build(family, numbers, lambda p, x: whole(x) if p == chosen else nothing(x)).region

    for each in family.parameters:
        if each.within is not None:
            yield (filled(each) - filled(None)) | (filled(None) - filled(each))


def _numbers(member: Member) -> dict[str, Term]:
    return {name: value for name, value in member.named.items() if isinstance(value, Term)}


def _with_any_sets(family: Family, numbers: Mapping[str, Term]) -> Member:
    return build(family, numbers, lambda p, within: within.unknown(f"p_{p.name}"))


def _by(member: Member) -> Witness:
    return Witness(languages=(Languages("L", members=(member,)),))


def _along_ray(family: Family) -> Iterator[LargeSamples]:
    """The first t + 1 points of a ray, with the integers where the ray has them at its last."""
    if family.region.sort == "word" or "nonlinear" in family.features:
        return
    generic = family.generic("p_")
    for free in _free(family, _numbers(generic)):
        goal = eliminate(free.formula & possible(generic.admissible))
        names = [*free.names, *generic.variables]
        rays = (find_ray(goal, free.names), find_ray(goal, names, free.names[0]))
        for ray in filter(None, rays):
            point = tuple(ray.term(x, INDEX) for x in free.names)
            numbers = {name: ray.term(f"p_{name}", T) for name in _numbers(generic)}
            member = _with_any_sets(family, numbers)
            for each in (member, *_spelled_out(member, numbers, point)):
                yield LargeSamples(VC, point=point, witness=_by(each))


def _spelled_out(
    member: Member, numbers: Mapping[str, Term], point: Sequence[Term]
) -> Iterator[Member]:
    """The set has what the family looks up for the points of U, or for the others; and more beyond.

    The kernel calls that subset of the sample `U_points`.
    """
    wanted = member.region.unknown("U_points").contains(point)
    atoms = set_atoms(member.region.contains(point))
    if not atoms or not all(each.free <= {"i", "t"} for each in atoms[0].arguments):
        return
    atom = atoms[0]
    shown = ge(INDEX, 0) & le(INDEX, T) & (wanted if atom.truth else ~wanted)

    def choose(parameter: Parameter, within: Region) -> Region:
        if f"p_{parameter.name}" != atom.name:
            return nothing(within)
        chosen = shown | (gt(INDEX, T) if parameter.size == "infinite" else eq(INDEX, T + 1))
        return within & within.like(
            frozenset("it"), lambda x: exists(["i"], same(x, atom.arguments) & chosen)
        )

    yield build(member.family, numbers, choose)


def _at_first_arguments(collection: Collection, family: Family) -> Iterator[LargeSamples]:
    """All the free points: those of words within a growing length, or else finitely many."""
    first = islice(family_members(family, collection.domain), 1)
    for numbers in map(_numbers, first):
        witness = _by(_with_any_sets(family, numbers))
        for free in _free(family, numbers):
            size = Language(free, collection.domain).size()
            if free.sort == "word":
                words = free & free.ball(T) if size == "inf" else free
                yield LargeSamples(VC, witness=witness, words=words, size=size)
            elif size not in (0, "inf"):
                yield LargeSamples(VC, split(free), witness=witness)
