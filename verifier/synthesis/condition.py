"""Conditions such as `weak_angluin and not angluin and closure_dimension == 2`.

A condition becomes a formula with two variables for each property: its value, and whether that
value is proved. Negations are pushed inwards first, so that every comparison needs its proofs.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.domains import Domain
from collections_lib.lim.definitions import as_property
from collections_lib.lim.expectations import read_property, read_value
from collections_lib.lim.reader import read_text
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Node, Source, text_of, unbracketed
from collections_lib.limits import MAX_SHARE_DIGITS
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import Formula, all_of, any_of, eq, ge, le, lt, ne, truth
from collections_lib.logic.terms import Term, constant, variable
from collections_lib.properties import PROPERTIES, Property
from collections_lib.values import Value

# The proved values of some properties. None: it was asked, and is unknown or not applicable.
Profile = Mapping[str, Value | None]
Own = Sequence[Property]

# The values beyond the integers are negative, in their own order.
_BEYOND: dict[Value, int] = {"omega": -3, "omega+1": -2, "inf": -1}
# Any two fractions that can be written are over two such steps apart, so a step lies between them.
_STEPS = 2 * 10 ** (2 * MAX_SHARE_DIGITS)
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
        values = {
            each.name: encode(profile.get(each.name) or 0, each.name) for each in self.properties
        }
        flags = {_flag(name): int(profile.get(name) is not None) for name in self.names}
        return holds(self.formula, values | flags)


def encode(value: Value, name: str) -> int:
    """A value of the named property, as an integer that `less` orders."""
    if value in _BEYOND:
        return _BEYOND[value]
    return floor(Fraction(value) * _STEPS) if is_share(name) else int(value)


def is_share(name: str) -> bool:
    return name in PROPERTIES and PROPERTIES[name].scale == "share"


def has_value(name: str, value: Value) -> Formula:
    return eq(variable(name), encode(value, name))


def proved(name: str) -> Formula:
    return eq(variable(_flag(name)), 1)


def less(left: Term, right: Term) -> Formula:
    return (ge(left, 0) & lt(right, 0)) | (lt(left, right) & (ge(left, 0) | lt(right, 0)))


def _flag(name: str) -> str:
    return f"{name}.proved"


def in_range(known: Property) -> Formula:
    name, value = known.name, variable(known.name)
    if not known.numeric or known.scale == "share":
        return ge(value, 0) & le(value, encode(1, name))
    beyond = ("inf",) if known.scale == "count" else ("omega", "omega+1")
    return any_of([ge(value, 0), *(has_value(name, each) for each in beyond)])


def read_condition(text: str, library: Collection | None = None) -> Condition:
    """It may name the properties that `library` has from the files that it uses."""
    own = [] if library is None else list(map(as_property, library.own_properties))
    source = Source(text, "<condition>")
    tree = source.tree("expr")
    scope = Scope(source, Domain("Z"), {}, frozenset(), [])
    formula = _formula(tree, scope, own, True)
    plain = " ".join(text.split())
    named = [each for each in own if _flag(each.name) in formula.free]
    properties = (
        *(each for each in PROPERTIES.values() if _flag(each.name) in formula.free),
        *named,
    )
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
        case "name" | "call":
            named = read_property(node, scope, own).within("discrete")
            if named.numeric:
                example = f"{named.name} == {1 if named.scale == 'share' else 2}"
                raise scope.error(node, f"{named.name} is a number; compare it, as in {example}")
            return proved(named.name) & has_value(named.name, positive)
    raise scope.error(node, "expected a property, or a comparison such as closure_dimension == 2")


def _comparison(
    left: Node, right: Node, sign: Node, scope: Scope, own: Own, positive: bool
) -> Formula:
    sides = [unbracketed(left), unbracketed(right)]
    named = [_property(side, scope, own) for side in sides]
    relation = _SPELLINGS.get(text_of(sign), text_of(sign))
    numeric, also_numeric = (
        each.numeric if each else side.data not in ("true", "false")
        for side, each in zip(sides, named, strict=True)
    )
    if numeric != also_numeric:
        raise scope.error(sign, "this compares a number with a truth value")
    if not numeric and relation not in ("==", "!="):
        raise scope.error(sign, f"truth values cannot be compared with '{relation}'")
    properties = [each for each in named if each is not None]
    if len({each.scale == "share" for each in properties}) > 1:
        raise scope.error(sign, "this compares a fraction with a count")
    like = properties[0] if properties else Property("a constant", "", "", numeric=numeric)
    a, b = (
        variable(each.name) if each else _constant(side, like, scope)
        for side, each in zip(sides, named, strict=True)
    )
    meanings = {"==": eq(a, b), "<": less(a, b), ">": less(b, a)}
    meanings |= {"!=": ne(a, b), ">=": ~less(a, b), "<=": ~less(b, a)}
    known = all_of(proved(each.name) for each in properties)
    return known & (meanings[relation] if positive else ~meanings[relation])


def _property(node: Node, scope: Scope, own: Own) -> Property | None:
    """None for a constant."""
    taken = {each.name for each in own}
    words = {text_of(each) for each in node.find_data("name")}
    if words <= {"inf", "omega", "ω"} - taken:
        return None
    if node.data not in ("name", "call"):
        raise scope.error(node, "expected a property, a number or inf")
    return read_property(node, scope, own).within("discrete")


def _constant(node: Node, like: Property, scope: Scope) -> Term:
    return constant(encode(read_value(node, like, scope), like.name))
