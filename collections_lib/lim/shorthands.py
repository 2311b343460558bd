"""Rewriting the notations that only abbreviate others, so that no reader meets them.

A congruence becomes a remainder, `⌊t⌋` becomes `floor(t)`, and a list after `for` becomes
ranges and a `where`. A new node has the place of the text that it stands for.
"""

from collections.abc import Callable

from lark import Token

from collections_lib.lim.binder_lists import BinderLists, sized
from collections_lib.lim.builders import plain_names, ranges_and_conditions
from collections_lib.lim.trees import Node, Text, compared, made, operand, text_of, unbracketed


def expand(tree: Node, source: Text) -> None:
    """In place, inner nodes first."""
    statements = tree.children if tree.data == "file" else []
    declared = {text_of(s.children[0]) for s in statements if s.data in ("const", "let")}
    lists = BinderLists(source, declared)
    halves: set[int] = set()
    for node in tree.iter_subtrees():
        if node.data == "bounded_base":
            halves.add(id(node))
        elif halves and node.data in ("sum", "product", "raised"):
            _refuse_open_bound(node, halves, source)
        rewrite = _REWRITINGS.get(node.data)
        if rewrite is not None and (new := rewrite(node, source)) is not None:
            node.data, node.children = new.data, new.children
        lists.arrange(node)


def _refuse_open_bound(node: Node, halves: set[int], source: Text) -> None:
    for left, operator in zip(node.children[::2], node.children[1::2], strict=False):
        if id(left) in halves and (node.data != "product" or text_of(operator) != "×"):
            readings = "Z≥(2*k) or (Z≥2)*k"
            raise source.error(left, f"this can be read two ways; add brackets, as in {readings}")


def _congruence(node: Node, source: Text) -> Node:
    left, relation, right, modulus = node.children
    if text_of(relation) not in ("≡", "=", "==", "≢", "≠", "!="):
        raise source.error(relation, "a congruence is written x ≡ r (mod m)")
    minus = made(relation, "sign", Token("MINUS", "-"))
    difference = made(node, "sum", operand(left), minus, operand(right))
    percent = made(modulus, "product_operator", Token("PERCENT", "%"))
    remainder = made(node, "product", operand(difference), percent, operand(modulus))
    zero = made(node, "integer", Token("INTEGER", "0"))
    return compared(remainder, "==" if text_of(relation) in ("≡", "=", "==") else "!=", zero)


def _comparison(node: Node, source: Text) -> Node | None:
    for relation in node.children[1::2]:
        if text_of(relation) in ("≡", "≢"):
            raise source.error(relation, "a congruence needs its modulus: x ≡ r (mod m)")
        if text_of(relation) == "⊇":
            if len(node.children) > 3:
                raise source.error(relation, "write a chain of sets with ⊆")
            return compared(node.children[2], "⊆", node.children[0])
    return None


def _arrows(node: Node, source: Text) -> None:
    right = node.children[1]
    if right.data in ("implies", "iff") and "iff" in (node.data, right.data):
        first, second = ("<->" if each.data == "iff" else "->" for each in (node, right))
        readings = f"(a {first} b) {second} c or a {first} (b {second} c)"
        raise source.error(right, f"this can be read two ways; add brackets: {readings}")


def _function(name: str) -> Callable[[Node, Text], Node]:
    """A sign for a built-in function, which a `let` of that name does not change."""
    return lambda node, _: made(
        node, "call", made(node, "name", Token("SIGN", name)), *node.children
    )


def _big_union(node: Node, source: Text) -> Node:
    """An image in which each value of the binders gives a set of points."""
    ranges, body = node.children
    return made(node, "image", made(body, "points_of", body), made(ranges, "binders", ranges, None))


def _extremum(node: Node, source: Text) -> Node:
    return made(node, "call", made(node, "name", node.children[0]), node.children[1])


def _signed_base(node: Node, source: Text) -> Node:
    if text_of(node)[-1] in "+⁺₊":
        return made(node, "positives")
    return made(node, "interval", None, _shifted(node, None, "-"))


def _bounded_base(node: Node, source: Text) -> Node:
    """`Z≤0` and `N>k`."""
    base, symbol, (sign, bound) = text_of(node)[0], text_of(node)[1:], node.children[1:]
    bound = bound if sign is None else made(bound, "signed", sign, bound)
    above = symbol[0] in "≥>"
    end = _shifted(bound, bound, "+" if above else "-") if symbol in ("<", ">") else bound
    half = made(node, "interval", *((end, None) if above else (None, end)))
    whole = half if base in "Zℤ" else made(node, "intersection", made(node, "naturals"), half)
    return made(node, "brackets", whole)


def _shifted(place: Node, node: Node | None, sign: str) -> Node:
    """One more or less than the term, or than nothing."""
    step = made(place, "sign", Token("SIGN", sign)), made(place, "integer", Token("INTEGER", "1"))
    return (
        made(place, "signed", *step) if node is None else made(place, "sum", operand(node), *step)
    )


def _with_parameters(node: Node, source: Text) -> Node:
    """It stays a name, with the parameters as further children."""
    name, *parameters = node.children
    return made(node, "name", *name.children, *parameters)


def _listing(node: Node, source: Text) -> Node | None:
    """`{a + i, i in N}`."""
    head, *body = node.children
    if body and body[0].data == "member" and plain_names(head) is None:
        return made(node, "builder", head, *body)
    return None


def _builder(node: Node, source: Text) -> Node | None:
    """`{ 2*n : n >= 1 }`."""
    head, *body = node.children
    is_term = unbracketed(head).data != "member" and plain_names(unbracketed(head)) is None
    if is_term and body[0].data == "comparison" and not ranges_and_conditions(body)[0]:
        items = [made(each, "item", each, None) for each in body]
        return made(
            node, "image", head, made(body[0], "binders", made(node, "ranges", *items), None)
        )
    return None


_REWRITINGS: dict[str, Callable[[Node, Text], Node | None]] = {
    "congruence": _congruence,
    "comparison": _comparison,
    "implies": _arrows,
    "iff": _arrows,
    "floor": _function("floor"),
    "ceiling": _function("ceil"),
    "extremum": _extremum,
    "big_union": _big_union,
    "said_size": lambda node, source: sized(node.children[0], str(node.children[1]), source),
    "signed_base": _signed_base,
    "bounded_base": _bounded_base,
    "up_to": lambda node, _: made(node, "interval", None, *node.children),
    "is_defined": lambda node, _: made(node, "relation", Token("SIGN", "=")),
    "with_parameters": _with_parameters,
    "listing": _listing,
    "builder": _builder,
    "indivisible": lambda node, _: made(node, "negated", made(node, "divides", *node.children)),
}
