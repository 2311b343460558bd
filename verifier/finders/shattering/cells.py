"""Single languages: one point of each cell of their Venn diagram makes the window complete."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from collections_lib.collection import Collection
from collections_lib.domains import Point, from_coordinates
from collections_lib.logic.evaluation import holds
from verifier.finders.asking import Asker
from verifier.finders.pieces import member_by_member
from verifier.finders.shattering.window import window_at
from verifier.finders.shattering.witnesses import in_window
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.shattering import Dimension
from verifier.kernel.proof import Fact, Rule
from verifier.kernel.rules.cells import (
    Cells,
    Signature,
    cell_table,
    flags,
    marks,
    matches,
    signatures_of_words,
)
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.smt.solver import Solver
from verifier.kernel.theorems.subcollections import SAME_LANGUAGES
from verifier.languages.language import Language
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.prove import has_patterns
from verifier.solvers.tentative import tentatively
from verifier.truncation.evaluation import Evaluator

_MAX_MEMBERS = 128
_MAX_CELLS = 2_000
_FIRST_POINTS = 4_096
_EFFORT = 12_000_000


def by_cells(collection: Collection, name: Dimension, known: int) -> Iterator[Rule]:
    """The dimension is `known` to be at least so large."""
    if "nonlinear" in collection.features or has_patterns(collection):
        return
    points, signatures = dict[Signature, Point](), None
    with tentatively(effort=_EFFORT):
        if "words" in collection.features:
            signatures = signatures_of_words(collection)
        else:
            signatures = list(points := _one_of_each_cell(collection))
    if signatures is None:
        return
    table, size, chosen = cell_table(signatures, len(collection.families)), known, None
    while (larger := table.find(name, size + 1)) is not None:
        size, chosen = size + 1, larger
    if chosen is not None:
        cells = [signatures[k] for k in chosen.values()]
        window = window_at(
            collection, [points[c] if points else _word_in(collection, c) for c in cells]
        )
        yield in_window(window, name, size, {each: k for k, each in enumerate(chosen)})
    yield Cells(size, dimension=name, signatures=tuple(points))


def written_out(inquiry: Asker, name: str) -> Iterator[Rule]:
    """An upper bound for families with few members, from these as single languages."""
    view = member_by_member(inquiry, _MAX_MEMBERS)
    if view is not None and type(value := inquiry.about(view).value(name)) is int:
        yield ByTheorem(SAME_LANGUAGES.name, Fact(name, value, relation="<="), source=view)


@lru_cache(maxsize=2)
def _one_of_each_cell(collection: Collection) -> dict[Signature, Point]:
    domain, families = collection.domain, collection.families
    first = list(islice(domain, _FIRST_POINTS))
    evaluator, cells = Evaluator(first, domain), dict[Signature, Point]()
    rows = (f"{evaluator.mask(each.region):0{len(first)}b}"[::-1] for each in families)
    for point, digits in zip(first, zip(*rows, strict=True), strict=True):
        cells.setdefault("".join(digits), point)
    inside = [eliminate(each.region.contains(domain.region.point)) for each in families]
    marked = flags(len(families))
    with Solver(eliminate(marks(collection))) as solver:
        solver.add(*(~matches(signature, marked) for signature in islice(cells, _MAX_CELLS)))
        while len(cells) < _MAX_CELLS:
            if (model := solver.model()) is None:
                return cells
            signature = "".join("01"[holds(each, model)] for each in inside)
            cells[signature] = from_coordinates([model[name] for name in domain.region.names])
            solver.add(~matches(signature, marked))
    raise Inconclusive("the languages have too many cells")


def _word_in(collection: Collection, signature: Signature) -> Point:
    words = collection.domain.region
    inside = [each.region.contains(words.point) for each in collection.families]
    return next(iter(Language(words.where(matches(signature, inside)), collection.domain)))
