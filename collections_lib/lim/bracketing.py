"""A `.lim` text as it was read: one statement a line, in plain notation, fully bracketed."""

import unicodedata
from collections.abc import Iterable, Sequence

from collections_lib.lim.syntax import Source, quote, unquote
from collections_lib.lim.trees import Node, text_of

_PLAIN = {
    "∪": "union",
    "∖": "\\",
    "mod": "%",
    "=": "==",
    "≠": "!=",
    "−": "-",
    "–": "-",
    "≤": "<=",
    "⩽": "<=",
    "≥": ">=",
    "⩾": ">=",
    "⊆": "subset",
    "⊊": "proper subset",
    "proper": "proper subset",
    "·": "*",
    "⋅": "*",
}
_CONSTANTS = {
    "naturals": "N",
    "positives": "N+",
    **dict.fromkeys(("integers", "bounded_below", "bounded_above"), "Z"),
    "infinity": "inf",
    "empty": "{}",
    "true": "true",
    "false": "false",
    "ellipsis": "...",
    "whole_domain": "domain",
}
# Each child is put into its place, or into nothing where it is absent.
_TEMPLATES = {
    "title": ("title {}",),
    "source": ("source {}",),
    "domain": ("domain {}",),
    "alphabet": ("domain strings over {}",),
    "const": ("const {}", " = {}"),
    "let": ("let {}", " = {}"),
    "language": ("language {}", " = {}", " {}"),
    "expect": ("expect {}", " {}", " {}", " on {}", " at {}"),
    "witness": ("witness {}", " {}", " = {}", " {}"),
    "space": ("space {}", ": {}"),
    "detail": ("{}", " where {}"),
    "scales": ("scales {}", ", {}"),
    "centres": ("centres {}",),
    "property": ("property {}", " = {}"),
    "claim": ("claim {}",),
    "use": ("use {}",),
    "supremum": ("sup |{}|", " for {}", " where {}"),
    "language_range": ("language {}",),
    "sample_range": ("{}", " {}"),
    "sized": ("{}", "({})"),
    "size": ("|{}|",),
    "binders": ("for {}", " where {}"),
    "subset": ("{}", " {}", " subset {}"),
    "implies": ("({}", " -> {})"),
    "iff": ("({}", " <-> {})"),
    "divides": ("({}", " | {})"),
    "closed": ("{{{}", "..{}}}"),
    "right_open": ("[{}", ", {})"),
    "left_open": ("({}", ", {}]"),
    "negated": ("(not {})",),
    "exists": ("(exists {}", ": {})"),
    "forall": ("(forall {}", ": {})"),
    "signed": ("({}", "{})"),
    "juxtaposed": ("({}", " * {})"),
    "raised": ("({}", "^{})"),
    "superscript": ("({}", "^{})"),
    "regex": ("regex {}",),
    "all_words": ("Σ* ",),
    "image": ("{{ {}", " {} }}"),
    **dict.fromkeys(("brackets", "integer", "decimal", "word", "sentence"), ("{}",)),
}
_JOINERS = {"disjunction": "or", "conjunction": "and", "intersection": "inter"}


def bracketed(text: str) -> list[str]:
    return [_show(statement) for statement in Source(text, "<text>").tree("file").children]


def plain_symbol(operator: Node) -> str:
    return _PLAIN.get(text_of(operator), text_of(operator))


def _filled(kind: str, children: Sequence[Node | str | None]) -> str:
    pairs = zip(_TEMPLATES[kind], children, strict=True)
    return "".join(part.format(_show(child)) for part, child in pairs if child is not None)


def _list(nodes: Iterable[Node | None]) -> str:
    return ", ".join(_show(node) for node in nodes if node is not None)


def _show(node: Node | str) -> str:
    if isinstance(node, str):
        return quote(unquote(node)) if node[0] in '"“' else unicodedata.normalize("NFKC", node)
    kind, children = str(node.data), node.children
    if kind in _CONSTANTS:
        return _CONSTANTS[kind]
    if kind == "image" and children[0].data == "points_of":
        return f"(⋃({_list(children[1].children)}) {_list(children[0].children)})"
    if kind == "binders" and not children[0].children:
        return f"where {_show(children[1])}"
    if kind in _TEMPLATES and kind != "expect":
        return _filled(kind, children)
    if kind in _JOINERS:
        return f"({f' {_JOINERS[kind]} '.join(map(_show, children))})"
    match kind:
        case "name":
            return text_of(node) + (f"({_list(children[1:])})" if children[1:] else "")
        case "expect":
            relation = plain_symbol(children[1]).replace("==", "=")
            return _filled(kind, [children[0], relation, *children[2:]])
        case "relation" | "sign" | "set_operator" | "product_operator":
            return plain_symbol(node)
        case "product" if _has_pairs(children[1::2]):
            factors = " ".join(map(_show, children))  # `×` between sets is looser than `*`
            return f"({factors})"
        case "set" | "sum" | "product":
            first, *rest = map(_show, children)
            steps = [f" {a} {b})" for a, b in zip(rest[::2], rest[1::2], strict=True)]
            return "(" * len(steps) + first + "".join(steps)
        case "comparison":
            return f"({' '.join(map(_show, children))})"
        case "member" | "non_member":
            return f"({_membership(node)})"
        case "range":
            return f"{_list(children[:-1])} in {_show(children[-1])}"
        case "tuple" | "names":
            return f"({_list(children)})"
        case "listing":
            return f"{{{_list(children)}}}"
        case "interval":
            return f"{{{_list(children[:1])}..{_list(children[1:])}}}"
        case "builder":
            return f"{{ {_show(children[0])} : {_list(children[1:])} }}"
        case "call":
            return f"{_show(children[0])}({_list(children[1:])})"
        case "on" | "at" | "ranges" | "unsorted" | "details":
            return _list(children)
    return " ".join([kind, *(_show(child) for child in children if child is not None)])


def _has_pairs(operators: Sequence[Node]) -> bool:
    return set(map(plain_symbol, operators)) == {"×", "*"}


def _membership(node: Node) -> str:
    relation = " in " if node.data == "member" else " not in "
    return relation.join(map(_show, node.children))
