"""The inclusions among a table's languages, on its points."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from verifier.solvers.covers import as_mask
from verifier.truncation.table import Table, column, packed

if TYPE_CHECKING:
    import networkx as nx


class Order:
    """Languages that agree on the points form a class, for which the first one stands.

    Classes are numbered by size, so a proper subset has a smaller number.
    """

    def __init__(self, table: Table) -> None:
        import numpy as np

        alike = table.classes()
        self.sets = sorted(alike, key=int.bit_count)
        self.classes = [alike[points] for points in self.sets]  # positions in the table
        self.covered: list[list[int]] = []  # the largest proper subsets of each class
        self._below: list[int] = []  # all its proper subsets, a bit for each class
        self._far = [table.rows[first] >> len(table.points) for first, *_ in self.classes]
        self._far_alike: dict[int, int] = {}
        self._bytes = packed(self.sets, len(table.points))
        self._columns: dict[int, int] = {}
        # A set lies only in sets that have its last point. The empty set has none, and is class 0.
        last = np.array([max(points.bit_length() - 1, 0) for points in self.sets], np.intp)
        smaller, byte, bit = 0, last // 8, 1 << last % 8
        for number, points in enumerate(self.sets):
            if points.bit_count() > self.sets[smaller].bit_count():
                smaller = number
            possible = as_mask(self._bytes[number, byte] & bit > 0) | 1
            self._place(points, possible & (1 << smaller) - 1)
            far = self._far[number]
            self._far_alike[far] = self._far_alike.get(far, 0) | 1 << number

    def _place(self, points: int, candidates: int) -> None:
        """Each test settles many candidates: all below a subset, or all with a stray point."""
        covered, below, outside = [], 0, ~points
        while candidates:
            other = candidates.bit_length() - 1
            if stray := self.sets[other] & outside:
                first, last = (stray & -stray).bit_length() - 1, stray.bit_length() - 1
                candidates &= ~(self._having(first) | self._having(last))
            else:
                covered.append(other)
                below |= self._below[other] | 1 << other
                candidates &= ~below
        self.covered.append(covered)
        self._below.append(below)

    def _having(self, position: int) -> int:
        if position not in self._columns:
            self._columns[position] = column(self._bytes, position)
        return self._columns[position]

    def gaps(self, number: int, *, weak: bool) -> list[int]:
        """L minus M, for the largest decoys M of the class L. A tell-tale must meet each."""
        decoys = self._far_short(number) if weak else self.covered[number]
        return [self.sets[number] ^ self.sets[other] for other in decoys]

    def _far_short(self, number: int) -> Iterator[int]:
        """The largest proper subsets that also miss a point of the horizon."""
        candidates = self._below[number]
        while candidates:
            other = candidates.bit_length() - 1
            if self._far[number] & ~self._far[other]:
                yield other
                candidates &= ~(self._below[other] | 1 << other)
            else:
                candidates &= ~self._far_alike[self._far[other]]


def inclusion_order(table: Table) -> nx.DiGraph[str]:
    """The Hasse diagram: an edge leads from a language to one just above it.

    A node's `alike` lists the languages that agree with it on the points, itself first.
    """
    import networkx as nx

    order = Order(table)
    names = [table.names[first] for first, *_ in order.classes]
    graph: nx.DiGraph[str] = nx.DiGraph()
    for alike in sorted(order.classes):
        graph.add_node(table.names[alike[0]], alike=[table.names[index] for index in alike])
    for name, covered in zip(names, order.covered, strict=True):
        graph.add_edges_from((names[other], name) for other in covered)
    return graph
