"""Telling apart the ways in which mathematicians write `{ ... : ... }`."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from lark import Tree

from collections_lib.lim.trees import Node, text_of, unbracketed

BELOW, ABOVE = ("<", "<=", "≤", "⩽"), (">", ">=", "≥", "⩾")
SHARED_BOUNDS = (
    "as in 1 <= i, j <= 5, these bounds can be read two ways; give each name both bounds, "
    "or write 'and' for the comma"
)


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


def shared_bounds(items: Sequence[Node], constants: Container[str]) -> Iterator[Node]:
    """The start of each `1 <= i, j <= 5`, by which a paper bounds both names on both sides."""

    def is_subject(node: Node) -> bool:
        return node.data == "size" or (node.data == "name" and text_of(node) not in constants)

    for first, last in pairwise(each for each in items if each.data != "name"):
        if (first.data, last.data, len(first.children)) != ("comparison", "comparison", 3):
            continue
        (bound, sign, one), (other, next_sign, *_) = first.children, last.children
        is_chain = any({text_of(sign), text_of(next_sign)} <= {*way} for way in (BELOW, ABOVE))
        is_pair = is_subject(one) and other.data == one.data and is_subject(other)
        is_apart = {*one.find_data("name")}.isdisjoint(last.find_data("name"))
        if is_chain and is_pair and is_apart and not is_subject(bound):
            yield first


def conjoined(items: Sequence[Node]) -> list[Node]:
    return [
        part
        for item in map(unbracketed, items)
        for part in (conjoined(item.children) if item.data == "conjunction" else [item])
    ]
