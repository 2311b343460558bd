"""Reading formulas, sets and binders, which contain one another."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import cast

from lark import Tree
from msgspec import Struct

from collections_lib.collection import Parameter, Size
from collections_lib.domains import Domain
from collections_lib.errors import suggestion
from collections_lib.lim.arithmetic import ends_in_mod, read_point, read_term
from collections_lib.lim.builders import plain_names, ranges_and_conditions, spread_ranges
from collections_lib.lim.literals import interval, read_domain, read_listing, wrong_arity
from collections_lib.lim.scope import Scope
from collections_lib.lim.sentence_forms import only_in_sentences
from collections_lib.lim.syntax import Node, text_of, unbracketed
from collections_lib.lim.word_sets import read_words
from collections_lib.lim.words import read_word, wrong_sort
from collections_lib.limits import MAX_COORDINATES, MAX_PARAMETERS
from collections_lib.logic import formulas as f
from collections_lib.logic.formulas import FALSE, TRUE, Formula, all_of, any_of
from collections_lib.logic.regions import Region, intersection, region, union
from collections_lib.logic.terms import NO_VARIABLES, Sort, Term, variables

RELATIONS: dict[str, Callable[[Term, Term], Formula]] = {
    **dict.fromkeys(("=", "=="), f.eq),
    **dict.fromkeys(("!=", "≠"), f.ne),
    **dict.fromkeys(("<=", "≤", "⩽"), f.le),
    **dict.fromkeys((">=", "≥", "⩾"), f.ge),
    "<": f.lt,
    ">": f.gt,
}
# `{}` fits any number of coordinates.
_EMPTY = Region((), FALSE)


class Binding(Struct, frozen=True):
    """What `for ... where ...` introduces."""

    scope: Scope
    parameters: tuple[Parameter, ...]
    guard: Formula

    @property
    def names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]


def read_formula(node: Node, scope: Scope) -> Formula:
    if (own := scope.own_formula(node)) is not None:
        return own
    children = node.children
    match node.data:
        case "true" | "false":
            return f.truth(node.data == "true")
        case "brackets":
            return read_formula(children[0], scope)
        case "negated":
            return ~read_formula(children[0], scope)
        case "conjunction":
            return all_of(_guarded(children, scope, lambda sibling: sibling))
        case "disjunction":
            return any_of(_guarded(children, scope, lambda sibling: ~sibling))
        case "implies":
            premise = read_formula(children[0], scope)
            with scope.assuming(premise):
                return premise.implies(read_formula(children[1], scope))
        case "exists" | "forall":
            binding = _ranges(children[0].children, None, scope)
            with scope.assuming(binding.guard):
                body = read_formula(children[1], binding.scope)
            if node.data == "exists":
                return Region(tuple(binding.names), binding.guard & body).inhabited()
            return ~Region(tuple(binding.names), binding.guard & ~body).inhabited()
        case "comparison":
            links = zip(children[::2], children[1::2], children[2::2], strict=False)
            return all_of([_comparison(*link, scope) for link in links])
        case "member" | "non_member":
            point = read_point(children[0], scope)
            values = read_range(children[1], scope, len(point))
            if values.formula != FALSE:
                _require_sort(children[0], point[0], values.sort, scope)
            member = values.contains(point)
            return member if node.data == "member" else ~member
        case "call" if text_of(children[0]) == "prime":
            if len(children) != 2 or children[1] is None:
                raise scope.error(node, "prime takes one argument")
            return f.predicate("prime", "prime", [read_term(children[1], scope)])
        case "call" if text_of(children[0]) in ("prefix", "lex"):
            kind = cast(f.PredicateKind, text_of(children[0]))
            if len(children) != 3:
                raise scope.error(node, f"{kind} takes two words")
            return f.predicate(kind, "", [read_word(w, scope, read_term) for w in children[1:]])
        case "call" if text_of(children[0]) == "consistent":
            raise scope.error(node, only_in_sentences("consistent(...)"))
        case "call":
            name = text_of(children[0])
            raise scope.error(
                node, f"unknown predicate '{name}'{suggestion(name, ['prime', 'prefix', 'lex'])}"
            )
        case "name":
            scope.look_up(node)
    raise scope.error(node, "expected a formula here, such as x >= 0")


def read_set(node: Node, scope: Scope, like: Sequence[Term] = ()) -> Region:
    """If a point is given, the set must be one of such points."""
    found = _set(node, scope)
    if found == _EMPTY:
        return region(len(like), NO_VARIABLES, lambda _: FALSE, like[0].sort) if like else found
    if like and found.arity != len(like):
        raise scope.error(node, wrong_arity(found.arity, len(like)))
    if like and found.sort != like[0].sort:
        raise scope.error(node, wrong_sort(like[0].sort))
    scope.limit_size(node, found.formula)
    return found


def read_range(node: Node, scope: Scope, arity: int) -> Region:
    """A set with so many coordinates, of either sort; `{}` has the domain's."""
    if (found := read_set(node, scope)) == _EMPTY:
        sort = scope.domain.sort if arity == 1 else "integer"
        return region(arity, NO_VARIABLES, lambda _: FALSE, sort)
    if found.arity != arity:
        raise scope.error(node, wrong_arity(found.arity, arity))
    return found


def read_binders(node: Node | None, scope: Scope, *, sets: bool = False) -> Binding:
    if node is None:
        return Binding(scope, (), TRUE)
    return _ranges(node.children[0].children, node.children[1], scope, sets=sets)


def _guarded(
    nodes: Sequence[Node], scope: Scope, assumed: Callable[[Formula], Formula]
) -> list[Formula]:
    """Read operands. A divisor may rely on earlier operands, and on those without divisors."""
    marks, read = [len(scope.conditions)], []
    for node in nodes:
        read.append(read_formula(node, scope))
        marks.append(len(scope.conditions))
    spans = list(pairwise(marks))
    for index, (start, end) in enumerate(spans):
        if start < end:
            safe = [read[i] for i, (a, b) in enumerate(spans) if i < index or a == b]
            scope.grant(all_of(map(assumed, safe)), start, end)
    return read


def _comparison(left: Node, relation: Node, right: Node, scope: Scope) -> Formula:
    compare = RELATIONS[text_of(relation)]
    a, b = read_point(left, scope), read_point(right, scope)
    if compare in (f.eq, f.ne) and ends_in_mod(right) and not ends_in_mod(left) and a[0].parts:
        message = "'a = b mod m' can be read two ways; add brackets: a = (b mod m)"
        raise scope.error(right, f"{message}, or (a - b) mod m = 0 for a congruence")
    if len(a) != len(b):
        raise scope.error(right, wrong_arity(len(b), len(a)))
    _require_sort(right, b[0], a[0].sort, scope)
    if len(a) == 1 and a[0].sort == "integer":
        return compare(a[0], b[0])
    if compare not in (f.eq, f.ne):
        if a[0].sort == "word":
            advice = "write lex(u, v) for the dictionary, prefix(u, v), or |u| <= |v|"
            raise scope.error(relation, f"words have several orders; {advice}")
        raise scope.error(relation, "tuples can only be compared with == and !=")
    return f.same(a, b) if compare is f.eq else ~f.same(a, b)


def _require_sort(node: Node, term: Term, sort: Sort, scope: Scope) -> None:
    if term.sort == "word" != sort:
        text = scope.source.excerpt(node)
        raise scope.error(node, f"'{text}' is a word, but a number is expected")
    if term.sort != sort:
        raise scope.error(node, "expected a word here: these points are words, not numbers")


def _ranges(
    binders: Sequence[Node], where: Node | None, scope: Scope, *, sets: bool = False
) -> Binding:
    parameters: list[Parameter] = []
    written: set[str] = set()
    guard = TRUE
    start = len(scope.conditions)
    inner = scope

    def declare(name: Node) -> str:
        if text_of(name) in written:
            raise scope.error(name, f"'{text_of(name)}' is bound twice")
        if len(written) == MAX_PARAMETERS:
            raise scope.error(name, f"more than the limit of {MAX_PARAMETERS} variables")
        written.add(text_of(name))
        return text_of(name)

    for binder in binders:
        before = inner
        if binder.data == "subset":
            if not sets:
                raise scope.error(binder, "only a language can take a set as a parameter")
            size, name, within = binder.children
            with scope.assuming(guard):
                bound = read_set(within, before)
            bound = scope.domain.region.where(FALSE) if bound == _EMPTY else bound
            parameters.append(Parameter(declare(name), cast(Size, str(size)), bound))
            inner = inner.define({text_of(name): bound.unknown(text_of(name))})
            continue
        for pattern in binder.children[:-1]:
            parts = pattern.children if pattern.data in ("names", "tuple") else [pattern]
            with scope.assuming(guard):
                values = read_range(binder.children[-1], before, len(parts))
            inner, names = inner.bind(map(declare, parts), values.sort)
            parameters += (Parameter(name, sort=values.sort) for name in names)
            guard &= values.contains(variables(names, values.sort))
    if where is not None:
        end = len(scope.conditions)
        with scope.assuming(guard):
            condition = read_formula(where, inner)
        if len(scope.conditions) == end:
            scope.grant(condition, start)
        guard &= condition
    return Binding(inner, tuple(parameters), guard)


def _set(node: Node, scope: Scope) -> Region:
    if (own := scope.own_set(node) or read_words(node, scope, read_set)) is not None:
        return own
    children = node.children
    match node.data:
        case "empty":
            return _EMPTY
        case "brackets":
            return _set(children[0], scope)
        case "name":
            value = scope.look_up(node)
            if not isinstance(value, Region):
                name = text_of(node)
                what = "word" if value.sort == "word" else "number"
                raise scope.error(node, f"'{name}' is a {what}; the set with it is {{{name}}}")
            return value
        case "intersection":
            return intersection(_alike(children, scope))
        case "set":
            return _unions_and_differences(children, scope)
        case "sum":
            raise scope.error(children[1], "between sets write 'union' or '\\'")
        case "naturals" | "positives" | "integers" | "raised" | "superscript":
            return read_domain(node, scope).region
        case "listing":
            return read_listing(node, scope)
        case "interval":
            low, high = (None if end is None else read_term(end, scope) for end in children)
            return interval(low, high, scope)
        case "builder":
            return _builder(children[0], children[1:], scope)
        case "image":
            return _image(children[0], read_binders(children[1], scope))
        case "call" if text_of(children[0]) == "closure":
            raise scope.error(node, only_in_sentences("closure(...)"))
    raise scope.error(node, "expected a set here, such as N, {1, 2} or { x : x >= 0 }")


def _alike(nodes: Sequence[Node], scope: Scope) -> list[Region]:
    """Sets that must agree in their sort, and in their number of coordinates."""
    sets: list[Region] = []
    for node in nodes:
        sets.append(read_set(node, scope, sets[-1].point if sets else ()))
    return [sets[-1].where(FALSE) if each == _EMPTY else each for each in sets]


def _unions_and_differences(children: Sequence[Node], scope: Scope) -> Region:
    first, *others = _alike(children[::2], scope)
    # Runs of one operator are joined at once, which keeps long chains linear in time.
    kept, removed = [first], list[Region]()
    for operator, operand in zip(children[1::2], others, strict=True):
        if text_of(operator) not in ("union", "∪"):
            removed.append(operand)
        elif removed:
            kept, removed = [union(kept) - union(removed), operand], []
        else:
            kept.append(operand)
    return union(kept) - union(removed) if removed else union(kept)


def _image(head: Node, binding: Binding) -> Region:
    with binding.scope.assuming(binding.guard):
        point = read_point(head, binding.scope)
    return region(
        len(point),
        binding.scope.taken,
        lambda x: f.exists(binding.names, binding.guard & f.same(x, point)),
        point[0].sort,
    )


def _builder(head: Node, body: Sequence[Node], scope: Scope) -> Region:
    """`{ x : ... }`, `{ x in S : ... }` or `{ 2*n : n in S }`."""
    head = unbracketed(head)
    ranged = head.data == "member"
    written = plain_names(head.children[0] if ranged else head)
    if written is None:
        return _image(head, _ranges_among(body, scope))
    if len(written) > MAX_COORDINATES:
        raise scope.error(head, f"a point has from 1 to {MAX_COORDINATES} coordinates")
    values = read_range(head.children[1], scope, len(written)) if ranged else None
    values = values or tuples_of_the_domain(head, len(written), scope)
    inner, names = scope.bind(written, values.sort)
    guard = values.contains(variables(names, values.sort))
    with scope.assuming(guard):
        items = _guarded(spread_ranges(body), inner, lambda sibling: sibling)
    return Region(names, guard & all_of(items), values.sort)


def tuples_of_the_domain(node: Node, arity: int, scope: Scope) -> Region:
    if arity > 1 and scope.domain.sort == "word":
        raise scope.error(node, "the points here are words, not tuples")
    return Domain(scope.domain.base, arity).region


def _ranges_among(body: Sequence[Node], scope: Scope) -> Binding:
    binders, conditions = ranges_and_conditions(body)
    if not binders:
        raise scope.error(body[0], "say what the variables range over, as in { 2*n : n in N }")
    return _ranges(binders, Tree("conjunction", conditions), scope)
