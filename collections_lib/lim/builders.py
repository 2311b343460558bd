"""Telling apart the ways in which mathematicians write `{ ... : ... }`."""

from collections.abc import Sequence

from lark import Tree

from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Node, text_of, unbracketed
from collections_lib.terms import Term


def plain_names(node: Node) -> list[str] | None:
    """The names in `x` or `(x, y)`, if they are distinct and nothing else stands there."""
    parts = node.children if node.data == "tuple" else [node]
    names = [text_of(part) for part in parts if part.data == "name"]
    return names if len(set(names)) == len(parts) else None


def refuse_captured_parameter(head: Node, scope: Scope) -> None:
    """In `{ (n, i) : n >= i } for i in N`, `i` may be the parameter or a new variable."""
    for part in head.children:
        name = text_of(part)
        if isinstance(scope.names.get(name), Term):
            message = f"'{name}' is already bound, so this set can be read two ways; rename it here"
            raise scope.error(part, f"{message}, or write {{ (...) for n in ... }}")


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
