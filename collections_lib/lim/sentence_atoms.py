"""Reading the atoms of a sentence. Each reader gives None for what is no form of a sentence."""

from lark import Tree

from collections_lib.errors import suggestion
from collections_lib.lim.arithmetic import read_constant
from collections_lib.lim.expressions import RELATIONS, read_formula, read_set
from collections_lib.lim.quantifiers import read_any_set
from collections_lib.lim.sentence_forms import INCLUSIONS, PROPER_INCLUSIONS
from collections_lib.lim.sentence_scope import SentenceScope
from collections_lib.lim.sentence_sets import is_set, read_argument
from collections_lib.lim.syntax import Node, text_of, unbracketed
from collections_lib.lim.word_sets import is_one_word
from collections_lib.limits import MAX_COUNT
from collections_lib.logic.formulas import FALSE, TRUE, Formula, all_of, ne
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import at_least, named_property, some
from collections_lib.logic.terms import ZERO, constant

_EQUALITIES = ("=", "==", "!=", "≠")


def read_atom(node: Node, scope: SentenceScope) -> Formula | None:
    children = node.children
    match node.data:
        case "name":
            return _property(node, scope)
        case "sized":
            if children[0] not in ("finite", "infinite"):
                raise scope.error(
                    node, f"'{children[0]}' is no predicate; compare the set with {{}}"
                )
            infinite = read_any_set(children[1], scope).infinite()
            return infinite if children[0] == "infinite" else ~infinite
        case "call" if text_of(children[0]) == "consistent":
            sample, name = read_argument(node, scope), scope.made_up_quantifier("V")
            return some("language", name, sample.inside(sample.unknown(name)))
        case "comparison" if len(children) > 3:
            links = (children[index : index + 3] for index in range(0, len(children) - 1, 2))
            return all_of([read_formula(Tree("comparison", link), scope) for link in links])
        case "comparison":
            return _comparison(children[0], children[1], children[2], scope)
        case "member" | "non_member" if is_set(children[0], scope):
            raise scope.error(node, "a set is not a point; between sets write 'subset'")
    return None


def _property(node: Node, scope: SentenceScope) -> Formula:
    name, numeric = text_of(node), scope.vocabulary.numeric
    if name not in numeric:
        if name in scope.names or name in scope.points or name in scope.languages:
            raise scope.error(node, f"'{name}' is not true or false; expected a sentence here")
        raise scope.error(node, f"unknown property '{name}'{suggestion(name, numeric)}")
    if numeric[name]:
        raise scope.error(node, f"'{name}' is a number; a sentence can name a Boolean property")
    scope.mentions.append(node)
    return named_property(name)


def _comparison(left: Node, relation: Node, right: Node, scope: SentenceScope) -> Formula | None:
    symbol, sides = text_of(relation), (unbracketed(left), unbracketed(right))
    if symbol in INCLUSIONS + PROPER_INCLUSIONS:
        small, large = _two_sets(left, right, scope)
        inside = small.inside(large)
        return inside if symbol in INCLUSIONS else inside & (large - small).inhabited()
    if any(side.data == "size" and not is_one_word(side.children[0], scope) for side in sides):
        return _count(sides[0], symbol, sides[1], scope)
    if any(is_set(side, scope) for side in sides):
        if symbol not in _EQUALITIES:
            raise scope.error(relation, "sets are compared with subset, proper subset, == and !=")
        equal = Region.equals(*_two_sets(left, right, scope))
    else:
        return None
    return ~equal if RELATIONS[symbol] is ne else equal


def _two_sets(left: Node, right: Node, scope: SentenceScope) -> tuple[Region, Region]:
    if (first := read_set(left, scope)).arity:
        return first, read_set(right, scope, first.point)
    second = read_any_set(right, scope)
    return read_set(left, scope, second.point), second


def _count(left: Node, symbol: str, right: Node, scope: SentenceScope) -> Formula:
    if mirrored := left.data != "size":
        left, right = right, left
    points = read_any_set(left.children[0], scope)
    is_inf = right.data == "name" and text_of(right) == "inf" and "inf" not in scope.names
    if is_inf or right.data == "infinity":
        raise scope.error(right, "write finite(S) or infinite(S)")
    if right.data == "size":
        raise scope.error(right, "a size can only be compared with a constant")
    if (bound := read_constant(right, scope)) > MAX_COUNT:
        raise scope.error(right, f"a size is compared with at most the limit of {MAX_COUNT}")
    reaches, passes = at_least(points, bound), at_least(points, bound + 1)
    # Whether the comparison holds for a size below, at and above the bound.
    signs = map(constant, (1, 0, -1) if mirrored else (-1, 0, 1))
    below, at, above = (RELATIONS[symbol](sign, ZERO) == TRUE for sign in signs)
    if at:
        return (TRUE if below else reaches) & (TRUE if above else ~passes)
    return (~reaches if below else FALSE) | (passes if above else FALSE)
