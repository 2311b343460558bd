"""Finite sets of points as formulas, and the single points that a formula names."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from collections_lib.domains import Domain, Point, order_key, to_coordinates
from collections_lib.lim.printing import word_named
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import (
    FALSE,
    And,
    Compare,
    Formula,
    Predicate,
    any_of,
    disjuncts,
    eq,
    ge,
    is_plainly_linear,
    le,
    map_atoms,
    truth,
)
from collections_lib.logic.regions import Region, listed, region
from collections_lib.logic.terms import NO_VARIABLES, Term, constant, repeated

# Fewer points than this read better one by one than as intervals.
_FEW = 12


def terms_of_point(point: Point) -> tuple[Term, ...]:
    return (
        (repeated(point),)
        if isinstance(point, str)
        else tuple(map(constant, to_coordinates(point)))
    )


def listing(points: Sequence[Point], domain: Domain) -> Region:
    """One by one, in this order."""
    return (
        listed(domain.arity, map(terms_of_point, points)) if points else domain.region.where(FALSE)
    )


def region_of(points: Iterable[Point], domain: Domain) -> Region:
    given = sorted(points, key=order_key)
    if domain.sort == "word" or domain.arity > 1 or len(given) < _FEW:
        return listing(given, domain)
    values = sorted(to_coordinates(point)[0] for point in given)
    groups = groupby(enumerate(values), key=lambda pair: pair[1] - pair[0])
    runs = [[value for _, value in group] for _, group in groups]
    return region(1, NO_VARIABLES, lambda x: any_of(_interval(x[0], r[0], r[-1]) for r in runs))


def _interval(x: Term, low: int, high: int) -> Formula:
    return eq(x, low) if low == high else ge(x, low) & le(x, high)


def without_exceptions(points: Region) -> tuple[Region, list[Point], list[Point]]:
    """A set that agrees with this one but on the points it names; those in it; those not.

    All of N \\ {0}, N \\ {1}, ... then share the base N, and compare without a solver.
    """
    formula = points.formula
    if points.sort == "word":
        return _without_words_named(points)
    if points.arity > 1 or not is_plainly_linear(formula):
        return points, [], []
    (name,) = points.names
    named: dict[int, bool] = {}

    def generic(atom: Formula) -> Formula:
        assert isinstance(atom, Compare)
        if atom.relation == ">=" or atom.term.parts != ((name, 1),):
            return atom
        named[-atom.term.const] = holds(formula, {name: -atom.term.const})
        return truth(atom.relation == "!=")

    base = points.where(map_atoms(formula, generic))
    changed = [x for x, inside in named.items() if inside != holds(base.formula, {name: x})]
    return base, [x for x in changed if named[x]], [x for x in changed if not named[x]]


def _without_words_named(points: Region) -> tuple[Region, list[Point], list[Point]]:
    """Only a list that is joined to the rest, or taken from it, is split off."""
    formula = points.formula
    is_union = not isinstance(formula, And) and not (
        isinstance(formula, Predicate) and not formula.truth
    )
    named: dict[Point, None] = {}
    rest = []
    for item in disjuncts(formula if is_union else ~formula):
        if (word := word_named(item, *points.point)) is not None and word.letters is not None:
            named[word.letters] = None
        else:
            rest.append(item)
    if is_union:
        return points.where(any_of(rest)), list(named), []
    return points.where(~any_of(rest)), [], list(named)
