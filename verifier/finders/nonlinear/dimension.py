"""The dimensions: the fewest points whose closure is always infinite, and large samples."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product

from collections_lib.collection import Collection, Member
from collections_lib.logic.formulas import conjuncts
from collections_lib.logic.regions import listed
from collections_lib.logic.sentences import Binder, parts
from collections_lib.logic.terms import constant, variable
from verifier.finders.asking import Asker
from verifier.finders.nonlinear.examples import evaluation
from verifier.finders.nonlinear.previews import Coordinates, at_time, preview, small_members
from verifier.finders.nonlinear.sentences import infinite_subset
from verifier.finders.nonlinear.templates import (
    Template,
    first_proved,
    generators,
    moving_arguments,
    moving_members,
    sequences,
)
from verifier.finders.sentences import goals_of, stated_outcomes
from verifier.kernel.definitions import statement, supremum
from verifier.kernel.definitions.reduction import Reduction
from verifier.kernel.definitions.witnesses import Languages, Witness
from verifier.kernel.proof import Fact, Rule
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.smt.solver import Model
from verifier.kernel.theorems.clauses import Claim, Theorem
from verifier.kernel.theorems.closures import COMMON
from verifier.kernel.theories.integers.blocks import Run
from verifier.solvers.nonlinear.candidates import edges
from verifier.solvers.nonlinear.solutions import seems_true
from verifier.solvers.tentative import tentatively
from verifier.verdict import Undecided

_EFFORT = 4_000_000  # for all the upper bounds
_SAMPLE_EFFORT = 2_000_000  # for each kind of sample
_MAX_SIZE = 3
_LANGUAGES = 8
_SHOWN = 5
_LATE = 12  # points of a language, after which a finite intersection seems to have ended


def closure_dimension(inquiry: Asker, name: str) -> Iterator[Rule]:
    collection = inquiry.collection
    has_sets = "sets" in collection.features
    if not has_sets:
        yield from first_proved(collection, _shared_runs(collection, name), _SAMPLE_EFFORT)
    # Beside sets, larger dimensions are left to the search among the linear members. And where no
    # language is proved infinite, a part of one will hardly be.
    is_hard = has_sets or inquiry.value("infinite_languages") is None
    if upper := _least_bound(inquiry, name, range(1 if is_hard else _MAX_SIZE + 1)):
        yield upper
        samples = _samples(collection, name, int(upper.value))
        yield from first_proved(collection, samples, _SAMPLE_EFFORT)
    elif not has_sets:
        yield from first_proved(collection, _growing_samples(collection, name), _SAMPLE_EFFORT)
    raise Undecided("no guess was proved: neither bounds that meet nor growing samples")


def noisy_closure_dimension(inquiry: Asker, name: str) -> Iterator[Rule]:
    """Upper bounds are costly here, so only that which meets the largest sample found is tried."""
    collection, plain = inquiry.collection, inquiry.value("closure_dimension")
    if "sets" in collection.features or not isinstance(plain, int):
        return
    if (has_core := inquiry.value("common_core")) is not None:
        if has_core:
            return
        no_core = Theorem((~COMMON,), ~Claim(name, 0), "")
        yield ByTheorem(str(no_core), Fact(name, 1, relation=">="), (Fact("common_core", False),))
    size = max(plain, 1)
    while size <= _MAX_SIZE and (
        larger := first_proved(
            collection, _samples(collection, name, size + 1), _SAMPLE_EFFORT // 2
        )
    ):
        yield from larger
        size += 1
    yield from filter(None, [_least_bound(inquiry, name, [size])])
    raise Undecided("no guess was proved that meets the largest sample found")


def _least_bound(inquiry: Asker, name: str, sizes: Iterable[int]) -> ByDefinition | None:
    with tentatively(effort=_EFFORT):
        return next(filter(None, (_at_most(inquiry, name, size) for size in sizes)), None)
    return None


def _at_most(inquiry: Asker, name: str, size: int) -> ByDefinition | None:
    def reduce_by(on: Collection, witness: Witness, negated: bool = False, /) -> Reduction:
        return ByDefinition(name, size, witness, "<=").reduction(on)

    collection, witness = inquiry.collection, Witness()
    sentence, _ = statement(collection, Fact(name, size, relation="<="))
    goals = goals_of(collection, sentence, reduce_by, witness)
    stated = stated_outcomes(inquiry.root, goals)
    for goal in goals:
        if (found := stated[goal].witness if goal in stated else infinite_subset(goal)) is None:
            return None
        witness += found
    return ByDefinition(name, size, witness, "<=")


def _seems_to_count(collection: Collection, name: str, sample: Sequence[Coordinates]) -> bool:
    largest, domain = supremum(collection, name), collection.domain
    sets = {largest.name: preview(listed(domain.arity, sample))}
    return evaluation(collection).holds(largest.body, sets, Model())


def _lying_in(collection: Collection, name: str, member: Member) -> Witness:
    """The member, as the language that the definition says contains the sample."""
    items = conjuncts(supremum(collection, name).body)
    names = (each.name for each in items if isinstance(each, Binder) and each.kind == "exists")
    return Witness(languages=tuple(Languages(each, members=(member,)) for each in names))


def _samples(collection: Collection, name: str, size: int) -> Iterator[Rule]:
    members = chain.from_iterable(small_members(f)[:_LANGUAGES] for f in collection.families)
    first = {member: list(preview(member.region).points(size + 2)) for member in members}
    stray = int(name == "noisy_closure_dimension")
    others = dict.fromkeys(chain.from_iterable(points[:2] for points in first.values()))
    samples = {
        tuple(sorted({*own, *noise})): member
        for member, points in first.items()
        for own, noise in product(combinations(points, size - stray), combinations(others, stray))
    }
    for sample, member in samples.items():
        if len(sample) == size and _seems_to_count(collection, name, sample):
            blocks = tuple(tuple(Run(x, 1, 1) for x in point) for point in sample)
            yield LargeSamples(name, blocks, witness=_lying_in(collection, name, member))


def _growing_samples(collection: Collection, name: str) -> Iterator[Rule]:
    index = variable("i")
    for point in dict.fromkeys([*sequences(collection, index), *sequences(collection, -index - 1)]):
        run = [tuple(x.value({"i": i}) for x in point) for i in range(_SHOWN)]
        if len(set(run)) < len(run) or not _seems_to_count(collection, name, run[:3]):
            continue
        for family in collection.families:
            count = len(family.parameters)
            still = [[constant(x)] * count for x in (0, 1)]
            for member in map(family.at, chain(still, moving_arguments(collection, count, ()))):
                holds = [member.admissible & member.region.contains(x) for x in run]
                if all(seems_true(f, Model(t=t)) for t in range(len(run)) for f in holds[: t + 1]):
                    witness = _lying_in(collection, name, member)
                    yield LargeSamples(name, point=point, witness=witness)
                    break
            if count and next(moving_members(family), None) is None:
                # No term gives a prime above t, so the solver is left to find the language.
                late = (preview(member.region) for member in small_members(family)[-1:])
                if any(all(map(each.contains, run)) for each in late):
                    yield LargeSamples(name, point=point)


def _shared_runs(collection: Collection, name: str) -> Iterator[Rule]:
    """Two members in t that share finitely many points, among them a run of t + 1 from an edge."""
    moving = [member for family in collection.families for member in moving_members(family)]
    parted = (part for part, _ in parts(supremum(collection, name).body))
    names = dict.fromkeys(p.name for p in parted if isinstance(p, Binder) and p.sort == "language")
    for member in moving:
        for point in _runs(member):
            rivals = [*moving, *(each.substitute({"t": variable("t") + 1}) for each in moving)]
            for rival in rivals if _seems_to_have(member, point) else ():
                if _seems_to_have(rival, point) and _seem_to_part(member, rival):
                    pair = tuple(dict.fromkeys((member, rival)))
                    witness = Witness(languages=tuple(Languages(n, members=pair) for n in names))
                    yield LargeSamples(name, point=point, witness=witness)


def _runs(member: Member) -> Iterator[Template]:
    i = variable("i")
    for shape in generators(member.region):
        for edge in dict.fromkeys(edges(shape)) if len(shape.unknowns) == 1 else ():
            yield from (shape.at([edge + i]), shape.at([edge - i]))


def _seems_to_have(member: Member, point: Template) -> bool:
    holds = member.admissible & member.region.contains(point)
    return all(seems_true(holds, Model(t=t, i=i)) for t in range(_SHOWN) for i in range(t + 1))


def _seem_to_part(member: Member, rival: Member) -> bool:
    one, other = (preview(at_time(each, 1).region) for each in (member, rival))
    return not any(map(other.contains, islice(one.points(), _LATE, None)))
