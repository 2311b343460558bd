"""Filling in a table, from formulas or from a membership function."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf

import numpy as np

from collections_lib.collection import Collection
from collections_lib.domains import Point
from collections_lib.lim.printing import format_member
from collections_lib.membership import Membership, name_of
from verifier.kernel.budget import Inconclusive, time_left
from verifier.languages.members import members
from verifier.solvers.covers import as_mask
from verifier.truncation.evaluation import Evaluator
from verifier.truncation.source import Source
from verifier.truncation.table import Table


def tabulate(source: Source, languages: int, points: int, queries: float = inf) -> Table:
    """Every entry is exact. The table ends before a language that cannot be evaluated in time.

    `queries` limits the entries that formulas leave to a search, the same way on every run.
    """
    columns = list(islice(source.domain, 2 * points))
    rows = (
        _called(source, columns)
        if isinstance(source, Membership)
        else _read(source, columns, queries)
    )
    found: list[tuple[str, int]] = []
    stopped = None
    try:
        for row in islice(rows, languages):
            found.append(row)
            if time_left() <= 0 and len(found) < languages:
                raise Inconclusive("out of time")
    except (Inconclusive, OverflowError) as error:
        stopped = str(error)
    names = tuple(name for name, _ in found)
    return Table(names, tuple(columns[:points]), tuple(row for _, row in found), stopped)


def _read(
    collection: Collection, points: Sequence[Point], queries: float
) -> Iterator[tuple[str, int]]:
    evaluator = Evaluator(points, collection.domain)
    for member in members(collection):
        if evaluator.queries > queries:
            raise Inconclusive("the languages are slow to evaluate")
        name = format_member(member, collection.domain)
        try:
            yield name, evaluator.mask(member.region)
        except (Inconclusive, OverflowError) as error:
            raise Inconclusive(f"cannot evaluate {name}: {error}") from None


def _called(source: Membership, points: Sequence[Point]) -> Iterator[tuple[str, int]]:
    for index in source.indices():
        yield name_of(index), as_mask(np.array([_answer(source, index, x) for x in points]))


def _answer(source: Membership, index: object, point: Point) -> bool:
    if time_left() <= 0:
        raise Inconclusive("out of time")
    return source.has(index, point)
