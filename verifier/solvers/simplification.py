"""Shorter formulas for the same sets, so that witnesses read well."""

from collections_lib.collection import Member
from collections_lib.domains import Domain
from collections_lib.lim.printing import format_region
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    Formula,
    all_of,
    conjuncts,
    eq,
    ge,
    has_words,
    is_linear,
)
from collections_lib.logic.regions import Region, listed, region
from collections_lib.logic.terms import Term
from verifier.kernel.smt.solver import Solver
from verifier.solvers.linear.elimination import eliminate, simplified
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.pruning import prune
from verifier.solvers.tentative import tentatively


def tidy(points: Region, domain: Domain, context: Formula = TRUE) -> Region:
    """The same set wherever the context holds, in the usual coordinates.

    A set of integers that is not linear is left alone.
    """
    if points.sort == "word":
        from verifier.solvers.words import tidy_words  # files of integers do not wait for it

        return tidy_words(points, domain, context)
    if has_words(points.formula) and not points.words():  # as in a set of lengths
        from verifier.solvers.bounded import as_arithmetic

        with tentatively():
            points = points.where(as_arithmetic(points.formula, domain.alphabet))
    if not is_linear(points.formula) or has_words(context):
        return points
    domain = Domain("Z") if domain.sort == "word" else domain
    if find_model(context & points.inhabited()) is None:
        return listed(points.arity, [])
    base = Domain(domain.base, points.arity).region
    inside = find_model(context & (points - base).inhabited()) is None

    def short(x: tuple[Term, ...]) -> Formula:
        known = base.contains(x) if inside else TRUE
        return known & simplified(points.contains(x), eliminate(context) & known)

    return region(points.arity, points.free | context.free, short)


def tidy_member(member: Member, domain: Domain, context: Formula = TRUE) -> Member:
    arguments = member.arguments
    return member.family.at(
        [tidy(a, domain, context) if isinstance(a, Region) else a for a in arguments]
    )


def pruned(formula: Formula, context: Formula = TRUE) -> Formula:
    """Agrees with the formula wherever the context holds, without the parts that cannot matter.

    This needs Z3 alone. isl does better, but blows up on remainders.
    """
    with Solver(eliminate(context)) as solver:
        return prune(eliminate(formula), TRUE, solver.is_satisfiable, _with_equations)


def _with_equations(formula: Formula) -> Formula:
    """`x == a` for `x <= a and x >= a`."""
    items = conjuncts(formula)
    bounds = {item.term for item in items if isinstance(item, Compare) and item.relation == ">="}
    tight = {ge(term, 0): eq(term, 0) for term in bounds if -term in bounds}
    return all_of(tight.get(item, item) for item in items)


def shortened(points: Region, domain: Domain, context: Formula = TRUE) -> Region:
    """Like `tidy`, by pruning."""
    if not is_linear(points.formula):
        return points
    base = Domain(domain.base, points.arity).region

    def short(x: tuple[Term, ...]) -> Formula:
        inside, known = points.contains(x), base.contains(x)
        if pruned(inside & ~known, context) != FALSE:
            return pruned(inside, context)
        return all_of([known, pruned(inside, context & known)])

    shorter = region(points.arity, points.free | context.free, short)
    return min(shorter, points, key=lambda each: len(format_region(each, domain)))
