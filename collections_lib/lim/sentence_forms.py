"""The forms that the grammar accepts anywhere, but that only a sentence may have."""

from typing import Any

from lark import Tree

INCLUSIONS = ("subset", "⊆")
PROPER_INCLUSIONS = ("proper", "⊊")
_FORMS = {
    "whole_domain": "'domain' as a set",
    "language_range": "a quantifier over languages",
    "sample_range": "a quantifier over sets",
}


def only_in_sentences(form: str) -> str:
    return f"{form} can only stand in a 'property' or a 'claim'"


def without_range(name: object) -> str:
    return f"say what '{name}' ranges over, as in: {name} in N"


def misplaced_form(tree: Tree[Any]) -> tuple[Tree[Any], str] | None:
    """The first such form outside a sentence, and what to say about it."""
    stack = [tree]
    while stack:
        node = stack.pop()
        if node.data in _FORMS:
            return node, only_in_sentences(_FORMS[node.data])
        if node.data == "unsorted":
            name = next(node.find_data("name"))
            return name, without_range(name.children[0])
        if node.data != "sentence":
            stack += [child for child in reversed(node.children) if isinstance(child, Tree)]
    return None
