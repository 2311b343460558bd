"""Conditions such as `weak_angluin and not angluin and closure_dimension == 2`.

A condition becomes a formula with two variables for each property: its value, and whether that
value is proved. Negations are pushed inwards first, so that every comparison needs its proofs.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.domains import Domain
from collections_lib.lim.arithmetic import read_constant
from collections_lib.lim.definitions import as_property
from collections_lib.lim.reader import read_text
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Node, Source, text_of, unbracketed
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import TRUE, Formula, all_of, any_of, eq, ge, le, lt, ne, truth
from collections_lib.logic.terms import Term, constant, variable
from collections_lib.properties import PROPERTIES, Property, property_named
from collections_lib.values import Value

# The proved values of some properties. None: it was asked, and is unknown or not applicable.
Profile = Mapping[str, Value | None]
Own = Sequence[Property]

INFINITY = -1
_SPELLINGS = {"=": "==", "≠": "!=", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">="}


class Condition(Struct, frozen=True, cache_hash=True):
    text: str
    formula: Formula
    properties: tuple[Property, ...]  # those that it names, in the order of the table
    uses: str = ""  # the statements that bring a user's own properties
    used: tuple[tuple[str, str], ...] = ()  # the texts that they read

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.properties)

    @property
    def numbers(self) -> set[str]:
        return {each.name for each in self.properties if each.numeric}

    def collection(self, text: str) -> Collection:
        """A candidate, with the user's properties."""
        return read_text(self.uses + text, used=dict(self.used))

    def is_met(self, profile: Profile) -> bool:
        values = {name: encode(profile.get(name) or 0) for name in self.names}
        flags = {_flag(name): int(profile.get(name) is not None) for name in self.names}
        return holds(self.formula, values | flags)


def encode(value: Value) -> int:
    return INFINITY if isinstance(value, str) else int(value)


def proved(name: str) -> Formula:
    return eq(variable(_flag(name)), 1)


def less(left: Term, right: Term) -> Formula:
    return ne(left, INFINITY) & (eq(right, INFINITY) | lt(left, right))


def _flag(name: str) -> str:
    return f"{name}.proved"


def in_range(known: Property) -> Formula:
    value = variable(known.name)
    return ge(value, INFINITY) if known.numeric else ge(value, 0) & le(value, 1)


def read_condition(text: str, library: Collection | None = None) -> Condition:
    """It may name the properties that `library` has from the files that it uses."""
    own = [] if library is None else list(map(as_property, library.own_properties))
    source = Source(text, "<condition>")
    tree = source.tree("expr")
    formula = _formula(tree, Scope(source, Domain("Z"), {}, frozenset(), []), own, True)
    words = {text_of(node) for node in tree.find_data("name")}
    written = {PROPERTIES[word].within("discrete").name for word in words & PROPERTIES.keys()}
    plain = " ".join(text.split())
    named = [each for each in own if each.name in words]
    properties = (*(each for each in PROPERTIES.values() if each.name in written), *named)
    if library is None or not named:
        return Condition(plain, formula, properties)
    uses = "".join(f"{each.text}\n" for each in library.statements if each.kind == "use")
    return Condition(
        plain, all_of([formula, *map(in_range, named)]), properties, uses, library.used
    )


def _formula(node: Node, scope: Scope, own: Own, positive: bool) -> Formula:
    node = unbracketed(node)
    both, either = (all_of, any_of) if positive else (any_of, all_of)
    match node.data:
        case "conjunction" | "disjunction":
            join = both if node.data == "conjunction" else either
            return join([_formula(child, scope, own, positive) for child in node.children])
        case "negated":
            return _formula(node.children[0], scope, own, not positive)
        case "implies":
            left, right = node.children
            return either(
                [_formula(left, scope, own, not positive), _formula(right, scope, own, positive)]
            )
        case "comparison":
            sides = pairwise(node.children[::2])
            links = zip(sides, node.children[1::2], strict=True)
            return both([_comparison(*pair, sign, scope, own, positive) for pair, sign in links])
        case "true" | "false":
            return truth((node.data == "true") == positive)
        case "name":
            value, numeric, known = _operand(node, scope, own)
            if numeric:
                example = f"{text_of(node)} == 2"
                raise scope.error(node, f"{text_of(node)} is a number; compare it, as in {example}")
            return known & eq(value, int(positive))
    raise scope.error(node, "expected a property, or a comparison such as closure_dimension == 2")


def _comparison(
    left: Node, right: Node, sign: Node, scope: Scope, own: Own, positive: bool
) -> Formula:
    (a, numeric, a_known), (b, also_numeric, b_known) = (
        _operand(left, scope, own),
        _operand(right, scope, own),
    )
    relation = _SPELLINGS.get(text_of(sign), text_of(sign))
    if numeric != also_numeric:
        raise scope.error(sign, "this compares a number with a truth value")
    if not numeric and relation not in ("==", "!="):
        raise scope.error(sign, f"truth values cannot be compared with '{relation}'")
    meanings = {"==": eq(a, b), "<": less(a, b), ">": less(b, a)}
    meanings |= {"!=": ne(a, b), ">=": ~less(a, b), "<=": ~less(b, a)}
    return a_known & b_known & (meanings[relation] if positive else ~meanings[relation])


def _operand(node: Node, scope: Scope, own: Own) -> tuple[Term, bool, Formula]:
    """Its value, whether that is a number, and when it is known."""
    node = unbracketed(node)
    if node.data in ("true", "false"):
        return constant(int(node.data == "true")), False, TRUE
    if node.data == "infinity" or (node.data == "name" and text_of(node) == "inf"):
        return constant(INFINITY), True, TRUE
    if node.data == "name":
        named = property_named(text_of(node), scope.source.locate(node), own).within("discrete")
        return variable(named.name), named.numeric, proved(named.name)
    if any(node.find_data("name")):
        raise scope.error(node, "expected a property, a number or inf")
    if (number := read_constant(node, scope)) < 0:
        raise scope.error(node, "no property has a negative value")
    return constant(number), True, TRUE
