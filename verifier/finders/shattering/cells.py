"""Single languages: one point of each cell of their Venn diagram makes the window complete."""

from collections.abc import Iterator
from itertools import count

from collections_lib.collection import Collection
from collections_lib.domains import Point, from_coordinates
from collections_lib.logic.evaluation import holds
from collections_lib.logic.regions import coordinates
from collections_lib.logic.terms import variables
from verifier.finders.shattering.window import Window, near_origin, window_at
from verifier.finders.shattering.witnesses import in_window
from verifier.kernel.definitions.shattering import Dimension
from verifier.kernel.proof import Rule
from verifier.kernel.rules.cells import (
    SEARCH_STEPS,
    Cells,
    Signature,
    flags,
    marks,
    matches,
    signatures_of_words,
)
from verifier.kernel.shattering import Shattering
from verifier.kernel.smt.solver import Solver
from verifier.languages.language import Language
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.prove import has_patterns
from verifier.solvers.tentative import tentatively

_MAX_CELLS = 2_000
_MAX_WORDS = 300
_EFFORT = 12_000_000


def by_cells(collection: Collection, name: Dimension, known: int) -> Iterator[Rule]:
    """The dimension is `known` to be at least so large."""
    if "nonlinear" in collection.features or has_patterns(collection):
        return
    cells, is_of_words = None, "words" in collection.features
    with tentatively(effort=_EFFORT):
        cells = _of_words(collection) if is_of_words else _of_integers(collection)
    if cells is None:
        return
    window = window_at(collection, list(cells.values()))
    table = Shattering(window.columns, len(window.languages), SEARCH_STEPS)
    for size in count(known):
        if (larger := table.find(name, size + 1)) is None:
            yield Cells(size, dimension=name, signatures=() if is_of_words else tuple(cells))
            return
        yield in_window(window, name, size + 1, larger)


def _seen(collection: Collection, window: Window) -> dict[Signature, Point]:
    languages = [Language(each.region, collection.domain) for each in collection.families]
    signed = (("".join("01"[x in each] for each in languages), x) for x in reversed(window.points))
    return dict(reversed(dict(signed).items()))


def _of_integers(collection: Collection) -> dict[Signature, Point] | None:
    names, cells = coordinates(collection.domain.arity), _seen(collection, near_origin(collection))
    inside = [eliminate(each.region.contains(variables(names))) for each in collection.families]
    marked = flags(len(inside))
    with Solver(eliminate(marks(collection))) as solver:
        solver.add(*(~matches(signature, marked) for signature in cells))
        while (model := solver.model()) is not None and len(cells) < _MAX_CELLS:
            signature = "".join("01"[holds(each, model)] for each in inside)
            cells[signature] = from_coordinates([model[name] for name in names])
            solver.add(~matches(signature, marked))
    return cells if model is None else None


def _of_words(collection: Collection) -> dict[Signature, Point] | None:
    cells, domain = _seen(collection, near_origin(collection)), collection.domain
    others = [each for each in signatures_of_words(collection) if each not in cells]
    if len(others) > _MAX_WORDS:
        return None
    inside = [each.region.contains(domain.region.point) for each in collection.families]
    for signature in others:
        (cells[signature],) = Language(
            domain.region.where(matches(signature, inside)), domain
        ).first(1)
    return cells
