"""Drawing a directed acyclic graph in layers, with its edges running down."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

import networkx as nx
from msgspec import Struct

# In pixels, for the monospaced text that the style sheet sets in diagrams.
_CHARACTER, _LINE, _PADDING, _GAP, _RISE, _ARROWHEAD = 7.3, 16, 8, 14, 14, 7
_RISE_PER_BOX = 3
_SWEEPS = 24


class Box(Struct):
    """A node, or a point that an edge passes through, with the edge's label if it has text."""

    lines: Sequence[str]
    x: float = 0  # of the centre
    top: float = 0

    @property
    def width(self) -> float:
        return _CHARACTER * max(map(len, self.lines)) + 2 * _PADDING if self.lines else 0

    @property
    def height(self) -> float:
        return _LINE * len(self.lines) + _PADDING if self.lines else 0


class Edge(Struct, frozen=True):
    path: str  # in SVG's notation
    label: Box | None


class Diagram(Struct, frozen=True):
    width: float
    height: float
    boxes: list[Box]
    edges: list[Edge]


def layered(nodes: Sequence[Sequence[str]], edges: Mapping[tuple[int, int], str]) -> Diagram:
    """Nodes are lines of text. Edges join their positions, and have a label that may be empty."""
    boxes = [Box(lines) for lines in nodes]
    spacing = 2 if any(edges.values()) else 1  # labels get layers of their own
    depth = {node: spacing * layer for node, layer in _depths(len(nodes), list(edges)).items()}
    routes = []
    for (upper, lower), label in edges.items():
        route = [upper]
        for layer in range(depth[upper] + 1, depth[lower]):
            depth[len(boxes)] = layer
            route.append(len(boxes))
            boxes.append(Box([label] if label and layer == depth[upper] + 1 else []))
        routes.append([*route, lower])
    layers = [[n for n in sorted(depth) if depth[n] == d] for d in range(max(depth.values()) + 1)]
    links = [link for route in routes for link in pairwise(route)]
    _place(boxes, _untangled(layers, links), links)
    bands, top = [], 1.0
    for layer_nodes in layers:
        height = max(boxes[node].height for node in layer_nodes)
        bands.append((top, top + height))
        for node in layer_nodes:
            boxes[node].top = top + (height - boxes[node].height) / 2
        top += height + _RISE + _RISE_PER_BOX * max(map(len, layers))
    drawn = [
        Edge(
            _path([boxes[node] for node in route], [bands[depth[node]] for node in route]),
            boxes[route[1]] if label else None,
        )
        for route, label in zip(routes, edges.values(), strict=True)
    ]
    width = max(box.x + box.width / 2 for box in boxes) + 2
    return Diagram(width, bands[-1][1] + 2, boxes[: len(nodes)], drawn)


def _depths(count: int, edges: list[tuple[int, int]]) -> dict[int, int]:
    graph: nx.DiGraph[int] = nx.DiGraph(edges)
    graph.add_nodes_from(range(count))
    depth = {n: d for d, layer in enumerate(nx.topological_generations(graph)) for n in layer}
    # A node with more edges out than in sinks as far as it can, which shortens the edges.
    for node in sorted(depth, key=lambda each: -depth[each]):
        if graph.out_degree(node) > graph.in_degree(node):
            depth[node] = min(depth[below] for below in graph.successors(node)) - 1
    return depth


def _untangled(layers: list[list[int]], links: list[tuple[int, int]]) -> list[list[int]]:
    """Sweep down and up, sorting by the neighbours' mean position; keep the fewest crossings."""
    graph: nx.Graph[int] = nx.Graph(links)
    place = {node: (d, float(i)) for d, layer in enumerate(layers) for i, node in enumerate(layer)}

    def crossings() -> int:
        spans = [(place[a], place[b]) for a, b in links]
        return sum(a[0] == c[0] and a < c and b > d for a, b in spans for c, d in spans)

    def pull(node: int, side: int) -> float:
        depth, position = place[node]
        near = [place[n][1] for n in graph.adj.get(node, ()) if place[n][0] == depth + side]
        return fmean(near or [position])

    best = (crossings(), layers)
    for sweep in range(_SWEEPS):
        side = 1 if sweep % 2 else -1
        layers = list(layers)
        for depth in range(len(layers))[::-side]:
            # Ties are broken one way and then the other, which gets out of most dead ends.
            start = layers[depth][:: -1 if sweep % 4 > 1 else 1]
            layers[depth] = [
                n for _, _, n in sorted((pull(n, side), i, n) for i, n in enumerate(start))
            ]
            place |= {node: (depth, float(i)) for i, node in enumerate(layers[depth])}
        best = min(best, (crossings(), layers), key=lambda each: each[0])
    return best[1]


def _place(boxes: list[Box], layers: list[list[int]], links: list[tuple[int, int]]) -> None:
    """Move each box towards its neighbours, as far as the order and the widths allow."""
    graph: nx.Graph[int] = nx.Graph(links)
    for layer in layers * _SWEEPS:
        wanted = [fmean([boxes[n].x for n in graph.adj.get(node, ())] or [0]) for node in layer]
        offsets = [0.0]
        for left, right in pairwise(layer):
            offsets.append(offsets[-1] + (boxes[left].width + boxes[right].width) / 2 + _GAP)
        # Least squares under the order: neighbours that would overlap move as one block.
        blocks: list[list[float]] = []
        for x, offset in zip(wanted, offsets, strict=True):
            blocks.append([x - offset])
            while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
                blocks[-2:] = [blocks[-2] + blocks[-1]]
        shifts = [fmean(block) for block in blocks for _ in block]
        for node, shift, offset in zip(layer, shifts, offsets, strict=True):
            boxes[node].x = shift + offset
    margin = min(box.x - box.width / 2 for box in boxes) - 2
    for box in boxes:
        box.x = round(box.x - margin, 1)


def _path(stops: list[Box], bands: list[tuple[float, float]]) -> str:
    """Straight down through each layer, and curved between them."""

    def toward(box: Box, other: Box) -> float:
        return box.x + max(-0.4 * box.width, min(0.4 * box.width, (other.x - box.x) / 3))

    xs = [toward(stops[0], stops[1]), *(b.x for b in stops[1:-1]), toward(stops[-1], stops[-2])]
    path = f"M{xs[0]:.0f} {stops[0].top + stops[0].height:.0f}"
    for (x, (_, y)), (next_x, (next_y, _)) in pairwise(zip(xs, bands, strict=True)):
        end = next_y - _ARROWHEAD
        middle = f"{(y + end) / 2:.0f}"
        path += f"V{y:.0f}C{x:.0f} {middle} {next_x:.0f} {middle} {next_x:.0f} {end:.0f}"
    return f"{path}V{stops[-1].top:.0f}"
