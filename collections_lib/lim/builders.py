"""Telling apart the ways in which mathematicians write `{ ... : ... }`."""

from collections.abc import Sequence

from lark import Tree

from collections_lib.lim.trees import Node, text_of, unbracketed


def plain_names(node: Node) -> list[str] | None:
    """The names in `x` or `(x, y)`, if they are distinct and nothing else stands there."""
    parts = node.children if node.data == "tuple" else [node]
    names = [text_of(part) for part in parts if part.data == "name"]
    return names if len(set(names)) == len(parts) else None


def ranges_and_conditions(body: Sequence[Node]) -> tuple[list[Node], list[Node]]:
    """In `{ 2*n : n in N, n > 3 }`, the first `n in ...` binds `n`; the rest are conditions."""
    ranges: list[Node] = []
    conditions: list[Node] = []
    bound: set[str] = set()
    for item in conjoined(spread_ranges(body)):
        names = plain_names(item.children[0]) if item.data == "member" else None
        if names is not None and bound.isdisjoint(names):
            ranges.append(Tree("range", item.children, item.meta))
            bound.update(names)
        else:
            conditions.append(item)
    return ranges, conditions


def spread_ranges(items: Sequence[Node]) -> list[Node]:
    """`i, j in S` as `i in S, j in S`."""
    spread = list(items)
    for index in reversed(range(len(spread) - 1)):
        following = conjoined(spread[index + 1 : index + 2])[0]
        if spread[index].data == "name" and following.data == "member":
            parts = [spread[index], following.children[1]]
            spread[index] = Tree("member", parts, spread[index].meta)
    return spread


def conjoined(items: Sequence[Node]) -> list[Node]:
    return [
        part
        for item in map(unbracketed, items)
        for part in (conjoined(item.children) if item.data == "conjunction" else [item])
    ]
