"""Reading sets of words."""

import re
from typing import cast

from lark import Token

from collections_lib.errors import InputError
from collections_lib.formulas import Compare, any_of, predicate, subformulas
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Node, unquote
from collections_lib.regex import RegexError, parse_regex
from collections_lib.regions import Region, region


def read_words(node: Node, scope: Scope) -> Region | None:
    """`regex "..."` or `{"ab", "c"}`; None for any other kind of set."""
    if node.data == "regex":
        patterns = [_pattern(cast(Token, node.children[0]), scope)]
    elif node.data == "listing" and all(child.data == "word" for child in node.children):
        patterns = [_literal(child, scope) for child in node.children]
    else:
        return None
    return region(1, scope.taken, lambda x: any_of(predicate("regex", p, x) for p in patterns))


def refuse_numbers(points: Region, node: Node, scope: Scope) -> None:
    """Binders may range over integers, but a language over strings may not list any."""
    for part in subformulas(points.formula) if scope.domain.base == "strings" else ():
        if isinstance(part, Compare) and part.free == set(points.names):
            message = 'the points here are words, not numbers; write {"ab"} or regex "a*"'
            raise scope.error(node, message)


def _pattern(token: Token, scope: Scope) -> str:
    pattern = unquote(token)
    try:
        parse_regex(pattern, scope.domain.alphabet)
    except RegexError as error:
        # Between straight quotes, a quote takes two columns.
        quotes = pattern.count('"', 0, error.offset) if token.startswith('"') else 0
        start = scope.source.locate(token)
        where = scope.source.location(start.line, start.column + 1 + error.offset + quotes)
        raise InputError(f"bad regex: {error.message}", where) from None
    return pattern


def _literal(word: Node, scope: Scope) -> str:
    pattern = re.escape(unquote(word.children[0]))
    try:
        parse_regex(pattern, scope.domain.alphabet)
    except RegexError as error:
        raise scope.error(word, f"bad word: {error.message}") from None
    return pattern
