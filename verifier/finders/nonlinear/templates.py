"""The forms that witnesses usually take, built from a collection's own formulas."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise, product
from math import prod

from msgspec import Struct

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Or,
    Predicate,
    Quantified,
    all_of,
    conjuncts,
    eq,
    exists,
    forall,
    ge,
    ne,
    same,
    solve_for,
    subformulas,
)
from collections_lib.logic.regions import (
    Region,
    coordinates,
    intersection,
    region,
    set_atoms,
    union,
)
from collections_lib.logic.terms import (
    NO_VARIABLES,
    ZERO,
    Term,
    constant,
    fresh,
    variable,
    variables,
)
from verifier.finders.nonlinear.previews import preview, small_members
from verifier.kernel.proof import Rule
from verifier.kernel.rules.counting import UNBOUNDED
from verifier.kernel.smt.solver import Model
from verifier.languages.members import family_members
from verifier.solvers.nonlinear.candidates import Shape, edges, shapes, simplest_first
from verifier.solvers.nonlinear.relevant_lemmas import powers
from verifier.solvers.nonlinear.solutions import seems_true
from verifier.solvers.prove import proves
from verifier.solvers.sets import Values
from verifier.solvers.tentative import tentatively

Template = tuple[Term, ...]

_PER_SHAPE = 12
_MAX_TUPLES = 700
_MAX_MODULUS = 4
_STARTS = 2
_MAX_SPEEDS = 27
_TIMES = 8
_PROOFS = 3
_CLASS_POINTS = 12  # of a residue class, looked at before a proof is tried


def generators(points: Region) -> list[Shape]:
    return shapes(points.names, points.formula)


def landmarks(member: Member) -> list[Template]:
    """Points in the member's variables that are likely to be in its language, and to matter."""
    own = variables(member.variables)
    found: list[list[Template]] = []
    for shape in generators(member.region):
        starts = [*edges(shape), constant(0)]
        pool = [*starts, *(t + 1 for t in starts), *own, *(t + 2 for t in starts), constant(-1)]
        pool += [t + step for t in own for step in (1, -1)]
        values = simplest_first(list(dict.fromkeys(pool)), len(shape.unknowns))
        found.append([shape.at(each) for each in islice(values, _PER_SHAPE)])
    ranked = sorted(chain.from_iterable(map(enumerate, found)), key=lambda pair: pair[0])
    return list(dict.fromkeys(point for _, point in ranked))


def sequences(collection: Collection, index: Term) -> list[Template]:
    """Points, in `index` alone, along which the collection's languages run."""
    found = []
    for family in collection.families:
        for value in (1, 2):
            generic = family.generic()
            points = generic.region.substitute(dict.fromkeys(generic.variables, constant(value)))
            for shape in generators(points):
                steps = (index, index + 1) if shape.unknowns else ()
                found += [shape.at([step] * len(shape.unknowns)) for step in steps]
    return list(dict.fromkeys(found))


def moving_arguments(
    collection: Collection, count: int, fixed: Iterable[int]
) -> Iterator[Template]:
    """Tuples of so many terms in t."""
    t = variable("t")
    along = [x for index in (t, -t) for point in sequences(collection, index) for x in point]
    pool = [t, *map(constant, (*fixed, 1, 0)), t + 1, -t, t + 2, -t - 1, constant(2), t * 2 + 2]
    pool += [*along, *(-x for x in along), t * 2 + 1, t * -2, t * t]
    return islice(simplest_first(list(dict.fromkeys(pool)), count), _MAX_TUPLES)


def moving_members(family: Family) -> Iterator[Member]:
    """Members in t ≥ 0: some of a first member's integers move outwards, and the others stay."""
    t = variable("t")
    for first in () if family.has_sets else small_members(family)[:_STARTS]:
        for speeds in islice(simplest_first((0, 1, -1), len(first.arguments)), 1, _MAX_SPEEDS):
            pairs = zip(first.arguments, speeds, strict=True)
            member = family.at([t * speed + x for x, speed in pairs if isinstance(x, Term)])
            if all(seems_true(member.admissible, Model(t=time)) for time in range(_TIMES)):
                yield member


def first_proved(collection: Collection, guesses: Iterable[Rule], effort: int) -> list[Rule]:
    """At most one, among the first few guesses."""
    with tentatively(OverflowError, effort=effort):
        for rule in islice(guesses, _PROOFS):
            if proves(rule.needs(collection)):
                return [rule]
    return []


def infinite_parts(
    collection: Collection, members: Sequence[Member], points: Sequence[Template], noisy: bool
) -> Iterator[Region]:
    """Sets that members containing the points, or if `noisy` most of them, may all share."""
    domain = collection.domain
    taken = NO_VARIABLES.union(*[m.free for m in members], *[x.free for x in chain(*points)])
    (name,) = fresh(["n"], taken)
    n, taken = variable(name), taken | {name}

    def run(ray: Template, condition: Formula = TRUE) -> Region:
        return region(
            len(ray), taken, lambda x: exists([name], ge(n, 0) & condition & same(x, ray))
        )

    yield from (shared_part(member) for member in members if member.family.has_sets)
    yield domain.region
    yield from map(run, dict.fromkeys(_rays(collection, members, points, n)))
    if noisy and domain.arity == 1 and len(numbers := [x for (x,) in points]) > 1:
        # The multiples of the points' product. At most one is 0; without signs, that is the first.
        yield from (run((prod(each, start=n + 1),)) for each in (numbers, numbers[1:]))
        cases = [(numbers, all_of(ne(x, 0) for x in numbers))]
        cases += [([y for y in numbers if y != x], eq(x, 0)) for x in numbers]
        yield union([run((prod(factors, start=n + 1),), given) for factors, given in cases])
    for each in (family.region for family in collection.families):
        unions = (part for part in subformulas(each.formula) if isinstance(part, Or))
        choices = {item for part in unions for item in part.items}
        for part in subformulas(each.formula):
            closed = part.free <= {*each.names} and not set_atoms(part)
            if closed and (isinstance(part, Predicate | Quantified) or part in choices):
                yield Region(each.names, part)
    for first, *_ in points[-1:]:
        yield region(domain.arity, taken, partial(_reaches, first))
        yield from (run(ray, _reaches(first, ray)) for ray in sequences(collection, n))


def congruent_to(start: Term) -> Region:
    """The numbers from `start` on that it reaches in steps of each length up to its size."""
    (name,) = fresh(["d"], start.free)
    d = variable(name)
    short = ge(d, 1) & (ge(start, d) | ge(-start, d))

    def contains(x: Template) -> Formula:
        return ge(x[0], start) & forall([name], short.implies(eq((x[0] - start) % d, 0)))

    return region(1, start.free | {name}, contains)


def _reaches(start: Term, point: Template) -> Formula:
    return ge(point[0], start)


def _rays(
    collection: Collection, members: Sequence[Member], points: Sequence[Template], n: Term
) -> Iterator[Template]:
    along = sequences(collection, n)
    for a, b in pairwise(points):
        yield tuple(y + (y - x) * n for x, y in zip(a, b, strict=True))
        yield tuple(x - (y - x) * n for x, y in zip(a, b, strict=True))
    yield from along
    for member, point in product(members, points[-1:]):
        yield from _starting_at(member, point, n)
    for point in (*points[-1:], *points[:1]):
        for step in (n + 1, *(first for first, *_ in along)):
            yield tuple(x * step for x in point)
        for run in along:
            yield tuple(
                x + y - y.substitute(dict.fromkeys(n.free, ZERO))
                for x, y in zip(point, run, strict=True)
            )
        if any(powers(member.region.formula) for member in members):
            yield tuple(x ** (n + 1) for x in point)
    for shape in (shape for member in members for shape in generators(member.region)):
        if shape.unknowns:
            yield shape.at([n] * len(shape.unknowns))
    yield (n * 4 + 6,) * collection.domain.arity  # no power, and no prime


def _starting_at(member: Member, point: Template, n: Term) -> Iterator[Template]:
    """The run of the member whose first point this is."""
    for shape in generators(member.region):
        start = max((edge.const for edge in edges(shape) if not edge.parts), default=0)
        first = shape.at([constant(start)] * len(shape.unknowns))
        run = shape.at([n + start] * len(shape.unknowns))
        for name in member.variables if shape.unknowns else ():
            if (solved := solve_for(name, conjuncts(same(first, point)))) is not None:
                yield tuple(x.substitute({name: solved[1]}) for x in run)


def shared_part(member: Member) -> Region:
    """What a generic member has whether each of its sets is everything or nothing."""
    ranges = dict(zip(member.unknown_sets, member.set_arguments(), strict=True))
    ends = ([Region(each.names, on) for on in (FALSE, TRUE)] for each in ranges.values())
    choices = (dict(zip(ranges, sets, strict=True)) for sets in product(*ends))
    return intersection([member.region.with_sets(sets) for sets in choices])


class OptionalPoints(Struct, frozen=True):
    """Points that the member seems to have only if its set at `index` has them."""

    member: Member
    index: int
    points: Region

    def at(self, chosen: Region) -> Member:
        arguments = list(self.member.arguments)
        arguments[self.index] = chosen
        return self.member.family.at(arguments)


def optional_points(family: Family, domain: Domain) -> Iterator[OptionalPoints]:
    """For the first member of a family such as `Primes union A`: residue classes."""
    indices = [index for index, p in enumerate(family.parameters) if p.size in UNBOUNDED]
    for index in indices:
        within = family.parameters[index].within
        if within is None or within.arity != domain.arity:
            continue
        for member in islice(family_members(family), 1):
            values = arguments_of(family.generic(), member)
            shared = preview(values.region(shared_part(family.generic())))
            classes = (
                domain.cut(values.region(within)) & c for c in _residue_classes(domain.arity)
            )
            first = ((each, list(preview(each).points(_CLASS_POINTS))) for each in classes)
            free = (
                OptionalPoints(member, index, each)
                for each, points in first
                if len(points) == _CLASS_POINTS and not any(map(shared.contains, points))
            )
            yield from islice(free, 2)


def arguments_of(generic: Member, member: Member) -> Values:
    """The values that turn a generic member into this one of its family."""
    numbers = [each for each in member.arguments if isinstance(each, Term)]
    return Values(
        dict(zip(generic.variables, numbers, strict=True)),
        dict(zip(generic.unknown_sets, member.set_arguments(), strict=True)),
    )


def _residue_classes(arity: int) -> Iterator[Region]:
    names = coordinates(arity)
    x = variable(names[0])
    for modulus in range(1, _MAX_MODULUS + 1):
        for residue in range(modulus):
            yield Region(
                names, eq(x % modulus, residue) & (ge(x, modulus) if modulus > 1 else TRUE)
            )
