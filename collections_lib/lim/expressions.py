"""Reading formulas, sets and binders, which contain one another."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import cast

from lark import Tree
from msgspec import Struct

from collections_lib.collection import Parameter, Written
from collections_lib.domains import Domain
from collections_lib.errors import suggestion
from collections_lib.lim.arithmetic import ends_in_mod, read_point, read_term
from collections_lib.lim.builders import plain_names, ranges_and_conditions, spread_ranges
from collections_lib.lim.built_ins import FUNCTIONS
from collections_lib.lim.cases import by_cases
from collections_lib.lim.functions import applied
from collections_lib.lim.literals import (
    read_domain,
    read_interval,
    read_listing,
    wrong_arity,
)
from collections_lib.lim.scope import Scope
from collections_lib.lim.sentence_forms import only_in_sentences
from collections_lib.lim.set_arithmetic import ARITHMETIC, read_arithmetic
from collections_lib.lim.set_comparisons import (
    RELATIONS,
    any_set,
    read_finiteness,
    read_set_comparison,
)
from collections_lib.lim.set_forms import INTERVALS, NATURALS, is_set
from collections_lib.lim.set_parameters import read_set_parameter, size_conditions
from collections_lib.lim.trees import Node, all_of_nodes, text_of, unbracketed
from collections_lib.lim.word_sets import read_words
from collections_lib.lim.words import read_word, wrong_sort
from collections_lib.limits import MAX_COORDINATES, MAX_PARAMETERS
from collections_lib.logic import formulas as f
from collections_lib.logic.formulas import FALSE, TRUE, Formula, all_of, any_of
from collections_lib.logic.regions import Region, intersection, region, union
from collections_lib.logic.terms import NO_VARIABLES, Sort, Term, fresh, variable, variables

_IMPLIED = ("bounded_below", "bounded_above")
# `{}` fits any number of coordinates.
_EMPTY = Region((), FALSE)


class Binding(Struct, frozen=True):
    """What `for ... where ...` introduces."""

    scope: Scope
    parameters: tuple[Parameter, ...]
    guard: Formula
    written: tuple[Written, ...] = ()

    @property
    def names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]


def read_formula(node: Node, scope: Scope) -> Formula:
    return by_cases(node, scope, partial(_formula, node), read_set)


def _formula(node: Node, scope: Scope) -> Formula:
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
        case "iff":
            # Each side is read for each sign, so that no two quantifiers have one name.
            scope.read_again(node)
            a, b, c, d = (read_formula(side, scope) for side in children * 2)
            return a.implies(b) & d.implies(c)
        case "divides":
            return _divides(read_term(children[0], scope), read_term(children[1], scope), scope)
        case "sized":
            return read_finiteness(node, scope, read_set)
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
        case "member" | "non_member" if is_set(children[0], scope):
            raise scope.error(node, "a set is not a point; between sets write 'subset'")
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
    found = by_cases(node, scope, partial(_set, node), read_set)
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


def read_binders(node: Node | None, scope: Scope, language: Node | None = None) -> Binding:
    """Only a `language` statement's binders may take sets."""
    if node is None:
        return Binding(scope, (), TRUE)
    return _ranges(node.children[0].children, node.children[1], scope, language)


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


def _divides(divisor: Term, multiple: Term, scope: Scope) -> Formula:
    if scope.knows(f.ge(divisor, 1)):
        return f.eq(multiple % divisor, 0)
    names = fresh(["k"], scope.taken)
    return f.exists(names, f.eq(multiple, divisor * variable(names[0])))


def _comparison(left: Node, relation: Node, right: Node, scope: Scope) -> Formula:
    if (of_sets := read_set_comparison((left, relation, right), scope, read_set)) is not None:
        return of_sets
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
    binders: Sequence[Node], where: Node | None, scope: Scope, language: Node | None = None
) -> Binding:
    parameters: list[Parameter] = []
    written: set[str] = set()
    signature: list[Written] = []
    has_sets = any(binder.data == "subset" for binder in binders)
    conditions = size_conditions(where) if has_sets else [] if where is None else [where]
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
            if language is None:
                raise scope.error(binder, "only a language can take a set as a parameter")
            _, name, within = binder.children
            with scope.assuming(guard):
                bound = read_set(within, before)
            bound = scope.domain.region.where(FALSE) if bound == _EMPTY else bound
            declare(name)
            read = read_set_parameter(binder, bound, conditions, language, inner)
            signature.append(read.written)
            parameters += read.parameters
            guard, inner = guard & read.guard, read.scope
            continue
        for pattern in binder.children[:-1]:
            parts = pattern.children if pattern.data in ("names", "tuple") else [pattern]
            _refuse_unclear_range(parts[0], binder.children[-1], before)
            with scope.assuming(guard):
                values = read_range(binder.children[-1], before, len(parts))
            inner, names = inner.bind(map(declare, parts), values.sort)
            parameters += (Parameter(name, sort=values.sort) for name in names)
            signature += (Written(name, variable(name, values.sort), (name,)) for name in names)
            guard &= values.contains(variables(names, values.sort))
            inner = inner.knowing(guard)
    if (where := all_of_nodes(conditions)) is not None:
        end = len(scope.conditions)
        with scope.assuming(guard):
            condition = read_formula(where, inner)
        if len(scope.conditions) == end:
            scope.grant(condition, start)
        guard &= condition
    return Binding(inner.knowing(guard), tuple(parameters), guard, tuple(signature))


def _refuse_unclear_range(name: Node, values: Node, scope: Scope) -> None:
    """Of a name that has only bounds, as in `for i >= 1`."""
    text = text_of(name)
    if values.data in _IMPLIED and text in scope.names:
        readings = f"put it after 'where', or, for a new variable, write {text} in Z"
        raise scope.error(name, f"'{text}' is in use, so this can be read two ways; {readings}")


def _set(node: Node, scope: Scope) -> Region:
    if (own := scope.own_set(node) or read_words(node, scope, read_set)) is not None:
        return own
    children = node.children
    match node.data:
        case "empty":
            return _EMPTY
        case "brackets":
            return _set(children[0], scope)
        case "name" if text_of(node) in {*NATURALS} - {*scope.names, *scope.languages}:
            return Domain("N").region
        case "bounded_above" if scope.domain.base != "Z" or scope.domain.factors:
            message = "with no lower bound this can be read two ways; add a range: in N, or in Z"
            raise scope.error(node, message)
        case "bounded_below" | "bounded_above":
            return Domain("Z").region
        case "call" if text_of(children[0]) in scope.functions:
            return applied(node, scope, read_set, _argument)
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
        case "naturals" | "positives" | "integers":
            return read_domain(node, scope).region
        case kind if kind in ARITHMETIC and is_set(node, scope):
            return read_arithmetic(node, scope, read_set)
        case "listing":
            return read_listing(node, scope)
        case kind if kind in INTERVALS or (kind == "tuple" and len(children) == 2):
            return read_interval(node, scope)
        case "builder":
            return _builder(children[0], children[1:], scope)
        case "image":
            return _image(children[0], read_binders(children[1], scope))
        case "call" if text_of(children[0]) == "closure":
            raise scope.error(node, only_in_sentences("closure(...)"))
        case "call" if text_of(children[0]) not in FUNCTIONS:
            scope.look_up(children[0])
    raise scope.error(node, "expected a set here, such as N, {1, 2} or { x : x >= 0 }")


def _argument(node: Node, scope: Scope) -> Term | Region:
    if is_set(node, scope):
        return any_set(node, scope, read_set)
    if len(point := read_point(node, scope)) > 1:
        raise scope.error(node, "an argument is a number, a word or a set")
    return point[0]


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
    def one_point(scope: Scope) -> Region:
        if head.data == "points_of":
            found = read_set(head.children[0], scope)
            return found.like(scope.taken, found.contains)
        point = read_point(head, scope)
        return region(len(point), scope.taken, lambda x: f.same(x, point), point[0].sort)

    with binding.scope.assuming(binding.guard):
        value = by_cases(head, binding.scope, one_point, read_set)
    # An equation in a case of its own lets `exists` drop the quantifier there.
    cases = (f.exists(binding.names, binding.guard & each) for each in f.disjuncts(value.formula))
    return value.where(any_of(cases))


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
        items = _guarded(spread_ranges(body), inner.knowing(guard), lambda sibling: sibling)
    return Region(names, guard & all_of(items), values.sort)


def tuples_of_the_domain(node: Node, arity: int, scope: Scope) -> Region:
    if arity > 1 and scope.domain.sort == "word":
        raise scope.error(node, "the points here are words, not tuples")
    if (tuples := scope.domain.tuples_of(arity)) is None:
        raise scope.error(
            node, f"in {scope.domain} this can be read two ways; add 'in N' or 'in Z'"
        )
    return tuples.region


def _ranges_among(body: Sequence[Node], scope: Scope) -> Binding:
    binders, conditions = ranges_and_conditions(body)
    if not binders:
        raise scope.error(body[0], "say what the variables range over, as in { 2*n : n in N }")
    return _ranges(binders, Tree("conjunction", conditions), scope)
