"""The VC dimension and the Littlestone dimension.

A window gives a lower bound. An upper bound names patterns that cannot all occur on one point
more; where they can, the solver's points raise the lower bound.
"""

from collections.abc import Iterator, Sequence

from collections_lib.collection import Collection
from collections_lib.logic.formulas import Formula, terms_of
from verifier.finders.asking import Asker
from verifier.finders.shattering.cells import by_cells, written_out
from verifier.finders.shattering.patterns import Search, solved
from verifier.finders.shattering.window import is_arithmetic, near_origin
from verifier.finders.shattering.witnesses import at_points, largest_in
from verifier.kernel.definitions.shattering import (
    LITTLESTONE,
    MAX_SIZE,
    VC,
    Absent,
    Pattern,
    every_pattern,
)
from verifier.kernel.proof import Fact, Rule
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.theorems.shattering import FEW_LANGUAGES
from verifier.solvers.prove import is_refuted
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided

_MAX_REFUTED = 7
_DEEP = 3  # a deeper tree is ruled out sooner by cells, where there are any
# Beyond linear arithmetic the dimension is often infinite, so the search is kept short.
_MAX_REFUTED_OTHERWISE = 4
_MAX_PRODUCTS = 8
_EFFORT = 1_000_000


def by_patterns(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection = inquiry.collection
    is_linear = not collection.features and all(map(is_arithmetic, collection.families))
    most = _MAX_REFUTED if is_linear else _MAX_REFUTED_OTHERWISE
    found = largest_in(near_origin(collection), name, MAX_SIZE if collection.is_finite else most)
    yield from found.rules
    if collection.is_finite:
        few = max(len(collection.families).bit_length() - 1, 0)
        yield ByTheorem(FEW_LANGUAGES.name, Fact(name, few, relation="<="))
        yield from by_cells(collection, VC if name == VC else LITTLESTONE, found.size)
    elif is_linear and found.size >= _DEEP and name == LITTLESTONE:
        yield from written_out(inquiry, name)
    for size in range(found.size + 1, most + 1):
        rare = found.rare if size == found.size + 1 else []
        if is_linear:
            search = Search(collection, name, size, rare)
            if (points := search.run()) is None:
                bound = _bound(name, size, search.absent)
                yield Guess(bound) if search.is_doubtful else bound
        else:
            points = None
            yield from _by_prover(collection, name, size, rare)
        points = points or solved(collection, name, size)
        if points is None or (larger := at_points(collection, name, size, points)) is None:
            raise Undecided(f"a dimension of {size} was neither shown nor ruled out")
        yield larger
    raise Undecided(f"a dimension of more than {most} is not searched for here")


def _bound(name: str, size: int, absent: Absent) -> ByDefinition:
    return ByDefinition(name, size - 1, relation="<=", absent=absent)


def _by_prover(
    collection: Collection, name: str, size: int, rare: Sequence[Pattern]
) -> Iterator[Rule]:
    for patterns in filter(None, [rare, every_pattern(size)]):
        rule, shown = _bound(name, size, Absent(tuple(patterns))), False
        with tentatively(OverflowError, effort=_EFFORT):
            failures = (n.counterexample for n in rule.needs(collection) if not isinstance(n, Fact))
            shown = all(
                _is_small(each) and is_refuted(each, collection.domain) for each in failures
            )
        yield from [rule] if shown else []


def _is_small(failure: Formula) -> bool:
    """The prover pairs up products, which takes long where there are many."""
    operations = {each for term in terms_of(failure) for each in term.operations()}
    return sum(each.is_nonlinear for each in operations) <= _MAX_PRODUCTS
