"""A set or a family in the few forms that all notation is read into."""

from collections.abc import Iterator

from collections_lib.collection import Collection, Family
from collections_lib.domains import Domain
from collections_lib.lim.expressions import read_set
from collections_lib.lim.functions import with_lets
from collections_lib.lim.printing import format_formula, format_language, format_region
from collections_lib.lim.reader import opening_scope
from collections_lib.lim.scope import Scope
from collections_lib.lim.set_forms import is_set
from collections_lib.lim.syntax import Source
from collections_lib.lim.trees import Node, text_of
from collections_lib.logic.formulas import TRUE
from collections_lib.logic.regions import Region

_DERIVED = ("size", "sized", "divides", "iff", "left_open", "right_open")
_OF_SETS = ("sum", "product", "signed", "juxtaposed", "tuple")


def readings(collection: Collection) -> Iterator[str]:
    """Of each `let` and `language` whose meaning brackets alone do not show."""
    source, domain = Source(collection.text, collection.file), collection.domain
    statements = source.tree("file").children
    scope = with_lets(statements, opening_scope(source, statements), read_set)
    for statement in (each for each in statements if each.data in ("let", "language")):
        name = text_of(statement.children[0])
        if statement.data == "language":
            family = collection.family(name)
            inner = scope.define({each.name: each.value for each in family.signature})
            if family.written or _is_derived(statement, inner):
                head = format_language(family.generic(), domain)
                yield f"{head} = {format_family(family, family.region, domain)}"
        elif isinstance(value := scope.names.get(name), Region) and _is_derived(statement, scope):
            yield f"{name} = {format_region(value, domain)}"


def format_family(family: Family, points: Region, domain: Domain) -> str:
    """What follows the equals sign, if the family's languages were these points."""
    taken = frozenset(each.name for each in family.parameters)
    binders = ", ".join(
        f"{each.name} in {'Z' if each.sort == 'integer' else 'Σ*'}"
        if each.within is None
        else f"{each.size} {each.name} subset {format_region(each.within, domain, taken)}"
        for each in family.parameters
    )
    guard = "" if family.guard == TRUE else f" where {format_formula(family.guard, (), taken)}"
    return format_region(points, domain, taken) + (f" for {binders}{guard}" if binders else "")


def _is_derived(statement: Node, scope: Scope) -> bool:
    return any(
        node.data in _DERIVED
        or (node.data == "call" and text_of(node.children[0]) != "prime")
        or (node.data in _OF_SETS and is_set(node, scope))
        for node in statement.iter_subtrees()
    )
