"""What a set on the line looks like far from the origin."""

from collections_lib.logic.formulas import Formula, Junction, ge, is_linear, lt
from collections_lib.logic.regions import Region
from verifier.kernel.theories.integers.densities import at_end
from verifier.solvers.linear.elimination import eliminate


def far_out(points: Region) -> Region:
    """It differs from the set in finitely many points, and its linear parts are periodic on each
    side of the origin. A parameter is held fixed.
    """
    (x,), plain = points.point, points.where(_plain(points.formula))
    right, left = (at_end(plain, sign) for sign in (1, -1))
    return points.where(right if right == left else (ge(x, 0) & right) | (lt(x, 0) & left))


def _plain(formula: Formula) -> Formula:
    if isinstance(formula, Junction):
        return formula.join(map(_plain, formula.items))
    return eliminate(formula) if is_linear(formula) else formula
