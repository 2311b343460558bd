"""Reading `abs`, `min`, `max`, `floor` and `ceil`, and the fractions that are rounded."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product

from collections_lib.lim.cases import extremum, holds
from collections_lib.lim.scope import Scope
from collections_lib.lim.set_forms import is_set
from collections_lib.lim.trees import Node, made, text_of, unbracketed
from collections_lib.limits import MAX_DIGITS
from collections_lib.logic.formulas import ge
from collections_lib.logic.terms import ONE, Term, constant

FUNCTIONS = ("abs", "min", "max", "floor", "ceil")
_MAX_RESIDUES = 4096
ReadTerm = Callable[[Node, Scope], Term]


def absolute(node: Node, term: Term, scope: Scope) -> Term:
    return -term if scope.knows(ge(0, term)) or not holds(node, ge(term, 0), scope) else term


def read_function(call: Node, scope: Scope, read_term: ReadTerm) -> Term:
    name, arguments = text_of(call.children[0]), list(filter(None, call.children[1:]))
    if name in ("min", "max") and arguments:
        return _extreme(call, arguments, 1 if name == "max" else -1, scope, read_term)
    if len(arguments) != 1:
        raise scope.error(call, f"{name} takes {'numbers' if not arguments else 'one number'}")
    if name == "abs":
        return absolute(call, read_term(arguments[0], scope), scope)
    above, below = _fraction(arguments[0], scope, read_term)
    return above // below if name == "floor" else (above + below - 1) // below


def _extreme(call: Node, items: list[Node], sign: int, scope: Scope, read_term: ReadTerm) -> Term:
    if len(items) == 1:
        only = unbracketed(items[0])
        if only.data != "listing" or any(each.data == "ellipsis" for each in only.children):
            if not is_set(only, scope):
                read_term(only, scope)
                raise scope.error(call, "this takes a set, or at least two numbers")
            return extremum(call, scope)
        items = only.children
    best, *others = (read_term(each, scope) * sign for each in items)
    for other in others:
        if scope.knows(ge(other, best)) or not holds(call, ge(best, other), scope):
            best = other
    return best * sign


def exact_quotient(node: Node, scope: Scope, read_term: ReadTerm) -> Term:
    """`n*(n + 1)/2`, which is an integer for every n, as its residues show."""
    above, below = _fraction(node, scope, read_term)
    names, divisor = sorted(above.free), below.const
    is_polynomial = all(
        each.operator == "*"
        or (each.operator == "^" and 0 < each.right.const < 9 and not each.right.parts)
        for each in above.operations()
    )
    if is_polynomial and not below.parts and divisor ** len(names) <= _MAX_RESIDUES:
        scope.spend(divisor ** len(names), node)
        residues = product(*[range(divisor) for _ in names])
        if all(above.value(dict(zip(names, r, strict=True))) % divisor == 0 for r in residues):
            return above // divisor
    slash = next(each for each in node.children[1::2] if text_of(each) == "/")
    raise scope.error(slash, "terms are integers; write // to divide and round down, or ceil(...)")


def _fraction(node: Node, scope: Scope, read_term: ReadTerm) -> tuple[Term, Term]:
    """A numerator, and a denominator that must be positive."""
    node = unbracketed(node)
    parts = node.children
    if node.data == "decimal" and len(text_of(node)) < MAX_DIGITS:
        exact = Fraction(text_of(node))
        return constant(exact.numerator), constant(exact.denominator)
    if node.data == "signed":
        above, below = _fraction(parts[1], scope, read_term)
        return (above if text_of(parts[0]) == "+" else -above), below
    if node.data == "juxtaposed":
        above, below = _fraction(parts[1], scope, read_term)
        return above * read_term(made(node, "integer", parts[0]), scope), below
    symbols = list(map(text_of, parts[1::2])) if node.data in ("sum", "product") else []
    if "/" in symbols and not {"//", "%", "mod"}.isdisjoint(symbols):
        raise scope.error(node, "add brackets to say what is divided first")
    if not symbols or not {"//", "%", "mod"}.isdisjoint(symbols) or not _has_fraction(node):
        return read_term(node, scope), ONE
    above, below = _fraction(parts[0], scope, read_term)
    for index, (symbol, operand) in enumerate(zip(symbols, parts[2::2], strict=True)):
        a, b = _fraction(operand, scope, read_term)
        if node.data == "sum":
            a = a if symbol == "+" else -a
            above, below = (above + a, b) if below == b else (above * b + a * below, below * b)
        elif symbol == "/":
            if operand.data == "juxtaposed" or symbols[index + 1 : index + 2] not in ([], ["/"]):
                message = "'a/b*c' can be read two ways; add brackets: a/(b*c) or (a/b)*c"
                raise scope.error(operand, message)
            scope.require(operand, ge(a, 1), "this divisor can be zero or negative")
            above, below = above * b, below * a
        else:
            above, below = above * a, below * b
        for term in (above, below):
            scope.limit_depth(operand, term)
            if (
                max(map(abs, [term.const, *(n for _, n in term.parts)])).bit_length()
                > 3 * MAX_DIGITS
            ):
                raise OverflowError
    return above, below


def _has_fraction(node: Node) -> bool:
    slashes = (text_of(each) == "/" for each in node.find_data("product_operator"))
    return any(slashes) or any(node.find_data("decimal"))
