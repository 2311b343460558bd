"""Reading terms."""

import unicodedata

from collections_lib.lim.built_ins import FUNCTIONS, absolute, exact_quotient, read_function
from collections_lib.lim.functions import applied
from collections_lib.lim.scope import Scope
from collections_lib.lim.set_forms import is_set
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.lim.words import is_word, read_word
from collections_lib.limits import MAX_DIGITS
from collections_lib.logic.formulas import TRUE, ge, lt
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, constant, length, linear

_TOO_LARGE = f"a number here has more than the limit of {MAX_DIGITS:,} digits"
_LIMIT = 10**MAX_DIGITS
DIVISIONS = ("//", "%", "mod")


def read_term(node: Node, scope: Scope) -> Term:
    try:
        return _limited(_term(node, scope))
    except OverflowError:
        raise scope.error(node, _TOO_LARGE) from None


def read_constant(node: Node, scope: Scope) -> int:
    term = read_term(node, scope)
    if term.parts:
        raise scope.error(node, "expected a constant here")
    return term.const


def read_exponent(power: Node, scope: Scope) -> Term:
    if power.data == "superscript":
        return _integer(power.children[1])
    _refuse_juxtaposed(power.children[1], "^", scope)
    return read_term(power.children[1], scope)


def read_point(node: Node, scope: Scope) -> tuple[Term, ...]:
    inner = unbracketed(node)
    if (point := scope.own_point(inner)) is not None:
        return point
    if is_word(inner, scope):
        return (read_word(inner, scope, read_term),)
    parts = inner.children if inner.data == "tuple" else [inner]
    return tuple(read_term(part, scope) for part in parts)


def ends_in_mod(node: Node) -> bool:
    """Whether the term is `... mod m` without brackets around it."""
    return node.data == "product" and text_of(node.children[-2]) == "mod"


def is_no_remainder(value: Term, modulus: Term) -> bool:
    """Whether the value is negative or at least the modulus, whatever the variables are."""
    if not modulus.parts and modulus.const < 1:
        return False  # the fault is then the modulus
    return TRUE in (lt(value, 0), ge(value, modulus))


def is_negated(value: Term) -> bool:
    """Whether the value is like `-i`, which is no remainder if its variables are positive."""
    return bool(value.parts) and value.const <= 0 and all(factor < 0 for _, factor in value.parts)


def _limited(term: Term) -> Term:
    if any(abs(number) >= _LIMIT for number in (term.const, *[f for _, f in term.parts])):
        raise OverflowError
    return term


def _integer(token: object) -> Term:
    digits = str(token)
    if len(digits) > MAX_DIGITS:
        raise OverflowError
    return constant(int(unicodedata.normalize("NFKC", digits)))


def _term(node: Node, scope: Scope) -> Term:
    children = node.children
    match node.data:
        case "integer":
            return _integer(children[0])
        case "name":
            value = scope.look_up(node)
            if not isinstance(value, Term) or value.sort == "word":
                what = "word" if isinstance(value, Term) else "set"
                raise scope.error(node, f"'{text_of(node)}' is a {what}, but a number is expected")
            return value
        case "brackets":
            return read_term(children[0], scope)
        case "signed":
            return read_term(children[1], scope) * _sign(children[0])
        case "sum":
            return _sum(children, scope)
        case "product" if any(text_of(each) == "/" for each in children[1::2]):
            return exact_quotient(node, scope, read_term)
        case "product":
            product = read_term(children[0], scope)
            for operator, operand in zip(children[1::2], children[2::2], strict=True):
                product = _limited(_step(product, operator, operand, scope))
                scope.limit_depth(operator, product)
            return product
        case "juxtaposed":
            return _integer(children[0]) * read_term(children[1], scope)
        case "raised":
            exponent = read_exponent(node, scope)
            scope.require(children[1], ge(exponent, 0), "this exponent can be negative")
            return read_term(children[0], scope) ** exponent
        case "superscript":
            return read_term(children[0], scope) ** read_exponent(node, scope)
        case "size" if is_word(children[0], scope) and not is_set(children[0], scope):
            return length(read_word(children[0], scope, read_term))
        case "word":
            raise scope.error(node, "this is a word, but a number is expected")
        case "size" if not is_set(children[0], scope):
            return absolute(node, read_term(children[0], scope), scope)
        case "call" if getattr(children[0].children[0], "type", "") == "SIGN":  # `⌊t⌋`
            return read_function(node, scope, read_term)
        case "call" if text_of(children[0]) in scope.functions:
            return applied(node, scope, read_term, _number_or_set)
        case "call" if (
            text_of(children[0]) in FUNCTIONS and text_of(children[0]) not in scope.names
        ):
            return read_function(node, scope, read_term)
        case "size":
            raise scope.error(node, "a size can only be compared with a constant, as in |S| <= 3")
        case "decimal":
            raise scope.error(node, "a term is an integer; decimals are for scales only")
        case "call":
            name = text_of(children[0])
            is_number = isinstance(scope.names.get(name), Term)
            known = f"there are {', '.join(FUNCTIONS)}, and those that a 'let' defines"
            advice = f"for a product write {name}*(...)" if is_number else known
            raise scope.error(node, f"'{name}' is not a function; {advice}")
    raise scope.error(node, "expected a number or an arithmetic term here")


def _number_or_set(node: Node, scope: Scope) -> Term | Region:
    named = scope.names.get(text_of(node)) if node.data == "name" else None
    return read_term(node, scope) if named is None else named


def _sign(node: Node) -> int:
    return 1 if text_of(node) == "+" else -1


def _sum(children: list[Node], scope: Scope) -> Term:
    terms = [read_term(children[0], scope)]
    for sign, operand in zip(children[1::2], children[2::2], strict=True):
        if ends_in_mod(operand):
            message = "'a + b mod m' can be read two ways; add brackets: (a + b) mod m"
            raise scope.error(operand, f"{message} or a + (b mod m)")
        terms.append(read_term(operand, scope) * _sign(sign))
    return linear([part for term in terms for part in term.parts], sum(t.const for t in terms))


def _step(left: Term, operator: Node, operand: Node, scope: Scope) -> Term:
    symbol = text_of(operator)
    right = read_term(operand, scope)
    if symbol not in DIVISIONS:
        return left * right
    _refuse_juxtaposed(operand, f" {symbol} ", scope)
    problem = "can be zero or negative" if right.parts else f"is {right.const or 'zero'}"
    scope.require(operand, ge(right, 1), f"this divisor {problem}; a divisor must be positive")
    return left // right if symbol == "//" else left % right


def _refuse_juxtaposed(node: Node, symbol: str, scope: Scope) -> None:
    while node.data == "signed":
        node = node.children[1]
    if node.data == "juxtaposed":
        readings = f"a{symbol}(2*n) or (a{symbol}2)*n"
        raise scope.error(node, f"'a{symbol}2n' can be read two ways; add brackets: {readings}")
