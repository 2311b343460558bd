"""Reading sets of words."""

import re

from collections_lib.formulas import any_of, predicate
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Node, unquote
from collections_lib.regions import Region, region


def read_words(node: Node, scope: Scope) -> Region | None:
    """`regex "..."` or `{"ab", "c"}`; None for any other kind of set."""
    if node.data == "regex":
        patterns = [unquote(node.children[0])]
        try:
            re.compile(patterns[0])
        except re.error as error:
            raise scope.error(node, f"bad regex: {error.msg}") from None
    elif node.data == "listing" and all(child.data == "word" for child in node.children):
        patterns = [re.escape(unquote(child.children[0])) for child in node.children]
    else:
        return None
    return region(1, scope.taken, lambda x: any_of(predicate("regex", p, x) for p in patterns))
