"""Telling a set from a term by how it is written."""

from collections_lib.lim.scope import Scope
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.logic.regions import Region

NATURALS = ("N_0", "N₀")  # unless the file gives these names a meaning
INTERVALS = ("interval", "closed", "left_open", "right_open")
_SETS = (
    *("naturals", "positives", "integers", "whole_domain", "empty", "listing", *INTERVALS),
    *("builder", "image", "regex", "all_words", "set", "intersection"),
)


def is_set(node: Node, scope: Scope) -> bool:
    node = unbracketed(node)
    match node.data:
        case "name" if text_of(node) in scope.names:
            return isinstance(scope.names[text_of(node)], Region)
        case "name" if scope.own_point(node) is None:
            is_words = text_of(node) in ("words", "Σ") and scope.domain.sort == "word"
            return is_words or text_of(node) in (*scope.languages, *NATURALS)
        case "call" if (function := scope.functions.get(text_of(node.children[0]))) is not None:
            return function.is_set
        case "call":
            return text_of(node.children[0]) in ("closure", *scope.languages)
        case "raised" | "superscript":
            return is_set(node.children[0], scope)
        case "signed" | "juxtaposed":
            return is_set(node.children[1], scope)
        case "sum" | "product":
            return any(is_set(each, scope) for each in node.children[::2])
        case "tuple":
            return any(infinity(each, scope) for each in node.children)
    return node.data in _SETS


def infinity(node: Node, scope: Scope) -> int:
    """1 for `∞` or `inf`, -1 for their negatives, and 0 for anything else."""
    node = unbracketed(node)
    if node.data == "signed":
        return infinity(node.children[1], scope) * (1 if text_of(node.children[0]) == "+" else -1)
    is_inf = node.data == "name" and text_of(node) == "inf" and "inf" not in scope.names
    return int(is_inf or node.data == "infinity")
