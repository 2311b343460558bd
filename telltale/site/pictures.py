"""What a collection's first languages look like: their points, and their inclusions."""

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.domains import Point, to_coordinates
from telltale.site.layout import Diagram, layered
from verifier.truncation.order import inclusion_order
from verifier.truncation.table import Table
from verifier.workers import Stopped, worker

LANGUAGES, COMPARED_POINTS = 12, 200
_SHOWN_POINTS, _SHOWN_WORDS = 33, 31
_SHOWN_IN_PLANE = 81  # a full square in N², N+² and Z² alike
_LONGEST_NAME = 28
_SECONDS = 6


class Pictures(Struct, frozen=True):
    points: list[Point] = []
    rows: dict[str, list[bool]] = {}
    plane: bool = False  # the points fill a square, row by row from the top
    inclusions: Diagram | None = None
    stopped: str | None = None


def pictures(collection: Collection) -> Pictures:
    try:
        with worker() as process:
            table: Table = process.call(_table, collection, seconds=_SECONDS)
    except Stopped as error:
        return Pictures(stopped=str(error))
    if not table.names:
        return Pictures(stopped=table.stopped)
    domain = collection.domain
    if domain.base == "strings":
        points = list(table.points[: min(_SHOWN_WORDS, 12 * len(domain.alphabet))])
    elif domain.arity == 2:
        square = map(to_coordinates, table.points[:_SHOWN_IN_PLANE])
        points = [*sorted(square, key=lambda point: (-point[1], point[0]))]
    else:
        points = sorted(table.points[:_SHOWN_POINTS], key=to_coordinates)
    columns = [table.points.index(point) for point in points]
    rows = dict(zip(table.names, table.matrix()[:, columns].tolist(), strict=True))
    return Pictures(points, rows, domain.arity == 2, _inclusions(table), table.stopped)


def _table(collection: Collection) -> Table:
    from verifier.kernel.solver import time_limit
    from verifier.truncation.tabulation import tabulate

    with time_limit(_SECONDS / 2):
        return tabulate(collection, LANGUAGES, COMPARED_POINTS)


def _inclusions(table: Table) -> Diagram:
    graph = inclusion_order(table)
    names = list(graph)
    nodes = [[_short(each) for each in graph.nodes[name]["alike"]] for name in names]
    return layered(nodes, {(names.index(b), names.index(a)): "" for a, b in graph.edges})


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
