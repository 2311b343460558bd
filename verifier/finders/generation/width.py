"""Bounds on the separation width of a collection that is generatable, but has no common core."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations_with_replacement, islice, pairwise, product

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.domains import to_coordinates
from collections_lib.logic.formulas import Formula, all_of
from collections_lib.logic.regions import Region, as_points, listed, precedes
from collections_lib.logic.terms import Term, constant, variables
from verifier.finders.asking import Asker
from verifier.finders.generation.cores import by_remainders, ends, never, own_core
from verifier.finders.generation.lures import luring
from verifier.finders.members import in_every_member, radii
from verifier.kernel.budget import effort_limit
from verifier.kernel.proof import Rule
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.rules.ranks import Part, RankedWitnesses, beyond_reach
from verifier.kernel.theorems import clauses_for
from verifier.languages import Language
from verifier.solvers.linear.elimination import eliminate
from verifier.verdict import Guess, Undecided

_MAX_PARTS = 12
_MAX_POINTS = 3
_EFFORT = 6_000_000  # for each size past one
_NAME = "separation_width"


def separation_width(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    yield from _by_theorems(inquiry)
    if inquiry.value("generatable") is False or "nonlinear" in inquiry.collection.features:
        return
    yield from small_witnesses(inquiry.collection, 1)
    yield from map(Guess, luring(inquiry.collection, "separation_width"))
    for most in range(2, _MAX_POINTS + 1):
        with effort_limit(_EFFORT):
            found = list(small_witnesses(inquiry.collection, most))
        yield from found
        if found:
            break
    raise Undecided("no witnesses of one point were found, and no proof that they grow without end")


def _by_theorems(inquiry: Asker) -> Iterator[Rule]:
    for text, clause in clauses_for(_NAME, "discrete").items():
        known = [fact for claim in clause.premises for fact in inquiry.verdict(claim.name).facts()]
        met = all(any(map(claim.follows_from, known)) for claim in clause.premises)
        if met and not clause.conclusion.holds and (bound := clause.conclusion.fact) is not None:
            yield ByTheorem(text, bound, tuple(known))


def _options(collection: Collection, part: Part, most: int) -> Iterator[Part]:
    """A far point of one end of the core, which is then the core; with further far points, or with
    near ones that the whole family has.
    """
    domain, found = collection.domain, ends(collection, part)
    shared = in_every_member(collection, collection.family(part.family))
    near = shared & shared.ball(constant(next(radii(collection.families)).offset))
    markers = [to_coordinates(x) for x in islice(Language(near, domain), _MAX_POINTS)]
    further: list[Region | Sequence[int]] = [*found, *markers]
    for core, others in product(found, combinations_with_replacement(further, most - 1)):
        sets = [each for each in others if isinstance(each, Region)]
        yield _showing(part, [core, *sets], [x for x in others if not isinstance(x, Region)])


def _showing(part: Part, sets: Sequence[Region], markers: Sequence[Sequence[int]]) -> Part:
    """Two far points are neighbours if they can be: they then differ in every remainder."""
    core = sets[0]
    names = [f"v{index + 1}" for index in range(len(sets) * core.arity)]
    points = as_points(variables(names), core.arity)
    far = all_of(beyond_reach(s).contains(x) for s, x in zip(sets, points, strict=True))
    for (a, one), (b, other) in pairwise(zip(points, sets, strict=True)):
        if one == other:
            between = one.like(one.free.union(names), partial(_is_between, a, b))
            far &= precedes(a, b) & eliminate(~(one & between).inhabited())
    sample = listed(core.arity, [*points, *markers])
    integers = (*part.integers, *names)
    return replace(part, core=core, sample=sample, integers=integers, where=part.where & far)


def _is_between(low: Sequence[Term], high: Sequence[Term], x: Sequence[Term]) -> Formula:
    return precedes(low, x) & precedes(x, high)


def small_witnesses(collection: Collection, most: int) -> Iterator[Guess]:
    """One option for each part, such that every two of them go together."""
    own = [own_core(collection, family) for family in collection.families]
    parts = [each for part in filter(None, own) for each in by_remainders(collection, part)]
    if None in own or len(parts) > _MAX_PARTS:
        return
    blank = RankedWitnesses("separation_width", (), next(radii(collection.families)))
    choices = [list(_options(collection, part, most)) for part in parts]

    @cache
    def serves(part: Part, rival: Part) -> bool:
        rule = replace(blank, parts=(rival,))
        return never(each for _, each in rule.lacking(collection, rule.witnessed(collection, part)))

    def completed(chosen: tuple[Part, ...]) -> Iterator[tuple[Part, ...]]:
        if len(chosen) == len(choices):
            yield chosen
            return
        for part in choices[len(chosen)]:
            if all(serves(part, other) and serves(other, part) for other in (part, *chosen)):
                yield from completed((*chosen, part))

    yield from (Guess(replace(blank, parts=each)) for each in islice(completed(()), 1))
