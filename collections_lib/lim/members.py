"""Reading a family's name with its arguments."""

from collections.abc import Callable

from msgspec.structs import replace

from collections_lib.collection import (
    ENDS,
    Argument,
    Family,
    Member,
    Parameter,
    Written,
    with_arguments,
)
from collections_lib.lim.arithmetic import read_point, read_term
from collections_lib.lim.cases import holds
from collections_lib.lim.expressions import read_set
from collections_lib.lim.printing import format_region
from collections_lib.lim.scope import Scope
from collections_lib.lim.signatures import FILLERS
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.logic.formulas import FALSE
from collections_lib.logic.regions import Region, listed, listed_points, precedes
from collections_lib.logic.terms import Term, constant


def read_member(node: Node, family: Family, scope: Scope) -> Member:
    """Such as `All` or `L(t + 1, {1, 2})`. The caller must check `admissible`."""
    arguments = node.children[1:] if node.data == "call" else []
    written = [argument for argument in arguments if argument is not None]
    parameters, signature = {each.name: each for each in family.parameters}, family.signature
    if len(written) == len(parameters) != len(signature):
        # A proof names the parameters themselves where it cannot say which point is which.
        signature = replace(family, written=()).signature
    if len(written) != len(signature):
        wanted = ", ".join(each.name for each in signature)
        raise scope.error(node, f"wrong arity: {family.name} takes ({wanted})")
    values: dict[str, Argument] = {}
    # In the order of the binders, since a range may depend on earlier arguments.
    pairs = sorted(
        zip(signature, written, strict=True),
        key=lambda pair: [*parameters].index(pair[0].parameters[0]),
    )
    for each, argument in pairs:
        if each.form == "itself" and each.whole is None:
            values[each.name] = _argument(argument, parameters[each.name], scope)
            continue
        if each.whole is not None:
            each = replace(each, whole=with_arguments(each.whole, values))
        found = _set_arguments(argument, each, family, scope)
        values.update(zip(each.parameters, found, strict=True))
    return family.at([values[name] for name in parameters])


def _argument(node: Node, parameter: Parameter, scope: Scope) -> Argument:
    if parameter.within is not None:
        return read_set(node, scope, parameter.within.point)
    if parameter.sort == "integer":
        return read_term(node, scope)
    if (point := read_point(node, scope))[0].sort != "word":
        raise scope.error(node, f"'{parameter.name}' is a word, not a number")
    return point[0]


def _set_arguments(node: Node, written: Written, family: Family, scope: Scope) -> list[Argument]:
    """The values of the parameters that a set was read into."""
    assert isinstance(written.value, Region)
    like = written.value.point

    def read(part: Node) -> Region:
        found, part = read_set(part, scope, like), unbracketed(part)
        if written.form != "itself" and found.sort == "word" and part.data == "listing":
            # Elsewhere a list of fixed words is read as regexes.
            return listed(1, [read_point(each, scope) for each in part.children])
        return found

    whole = written.whole
    points = read(node) if whole is None else _lacking(unbracketed(node), whole, scope, read)
    if written.form == "itself":
        return [points]
    listing = _rising(node, points, scope)
    flags: list[Argument] = [constant(int(bool(listing)))] * (written.form == "points or none")
    room = (len(written.parameters) - len(flags)) // points.arity
    if not (listing or flags) or (len(listing) > room and written.form not in ENDS):
        raise scope.error(
            node, f"this set has too {'many' if listing else 'few'} points for {family.name}"
        )
    if written.form in ENDS:
        end = listing.pop(-1 if written.form == "max" else 0)
        return [*end, listed(1, listing)]
    listing = listing or [(FILLERS[written.value.sort],) * points.arity]
    return [*flags, *(x for point in (listing + listing[-1:] * room)[:room] for x in point)]


def _lacking(node: Node, whole: Region, scope: Scope, read: Callable[[Node], Region]) -> Region:
    """Points outside the whole are kept, so that such an argument is out of range."""

    def is_whole(part: Node) -> bool:
        texts = (
            scope.source.excerpt(part),
            format_region(read_set(part, scope, whole.point), scope.domain),
        )
        return format_region(whole, scope.domain) in texts

    if is_whole(node):
        return whole.where(FALSE)
    first, *rest = node.children if node.data == "set" else [node]
    if len(rest) == 2 and text_of(rest[0]) in ("\\", "∖") and is_whole(unbracketed(first)):
        return read(rest[1])
    points = read(node)
    return (whole - points) | (points - whole)


def _rising(node: Node, points: Region, scope: Scope) -> list[tuple[Term, ...]]:
    if (found := listed_points(points)) is None:
        raise scope.error(node, "list the points of this set, as in {1, 2} or N \\ {1, 2}")
    rising: list[tuple[Term, ...]] = []
    for point in found:
        index = sum(holds(node, precedes(each, point), scope) for each in rising)
        if index == len(rising) or holds(node, precedes(point, rising[index]), scope):
            rising.insert(index, point)
    return rising
