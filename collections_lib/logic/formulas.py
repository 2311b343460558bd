"""Solver-independent formulas in negation normal form.

Build them with the functions here and with `&`, `|` and `~`. The constructors simplify, and
each simplification is an equivalence. A bound variable has the sort of its occurrences.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import gcd
from typing import Literal, cast

from msgspec import Struct

from collections_lib.logic.terms import (
    NO_VARIABLES,
    IllSorted,
    Operation,
    Sort,
    Term,
    Word,
    as_term,
    fresh,
    length,
    linear,
    renaming,
    sorted_variables,
    variable,
    variables,
)

Quantifier = Literal["exists", "forall", "infinite", "finite"]
PredicateKind = Literal[
    "prime", "member", "property", "given", "regex", "same", "prefix", "lex", "before"
]
_SORTS: dict[PredicateKind, Sort] = {
    "prime": "integer",
    "regex": "word",
    "same": "word",
    "prefix": "word",
    "lex": "word",
    "before": "word",
}
# What the relations between two words mean.
_RELATIONS: dict[str, Callable[[str, str], bool]] = {
    "same": str.__eq__,
    "prefix": lambda start, word: word.startswith(start),
    "lex": str.__le__,
}
_FEW_REMAINDERS = 12
# The searches meet the same parts again and again. These results depend on their arguments alone.
_recalled = lru_cache(maxsize=1 << 12)


class Formula(Struct, frozen=True, cache_hash=True):
    free: frozenset[str]

    def __and__(self, other: Formula) -> Formula:
        return all_of((self, other))

    def __or__(self, other: Formula) -> Formula:
        return any_of((self, other))

    def __invert__(self) -> Formula:
        raise NotImplementedError

    def __bool__(self) -> bool:
        raise TypeError("a formula has no truth value; compare it with TRUE or FALSE")

    def implies(self, other: Formula) -> Formula:
        return ~self | other

    def substitute(self, values: Mapping[str, Term]) -> Formula:
        """Replace free variables, all at once and without capture."""
        raise NotImplementedError

    def words(self) -> frozenset[str]:
        """The free variables that stand for words."""
        return NO_VARIABLES

    @property
    def is_about_words(self) -> bool:
        """Only for an atom; see `has_words`."""
        return False


class Compare(Formula, frozen=True):
    """`term >= 0`, `term == 0` or `term != 0`."""

    relation: Literal[">=", "==", "!="]
    term: Term

    def __invert__(self) -> Formula:
        if self.relation == ">=":
            return _negative(self.term)
        return Compare(self.free, "!=" if self.relation == "==" else "==", self.term)

    def substitute(self, values: Mapping[str, Term]) -> Formula:
        if self.free.isdisjoint(values):
            return self
        return _substituted(self, *[(name, values[name]) for name in self.free if name in values])

    def words(self) -> frozenset[str]:
        return self.term.words()

    @property
    def is_about_words(self) -> bool:
        return self.term.has_words


class Predicate(Formula, frozen=True):
    """Primality, membership in the unknown set `name`, matching the regex `name`, or a relation
    between two words. `lex` is ≤ in the dictionary. `before` is < in the order of listing, by
    length and then by letters, which an automaton can read from either side.

    In a sentence, `property` says that the collection has the property `name`. A `given` set is
    one that is held fixed while unknown sets are eliminated.
    """

    kind: PredicateKind
    name: str
    arguments: tuple[Term, ...]
    truth: bool

    def __invert__(self) -> Formula:
        return Predicate(self.free, self.kind, self.name, self.arguments, not self.truth)

    def substitute(self, values: Mapping[str, Term]) -> Formula:
        new = predicate(self.kind, self.name, [term.substitute(values) for term in self.arguments])
        return new if self.truth else ~new

    def words(self) -> frozenset[str]:
        return NO_VARIABLES.union(*[term.words() for term in self.arguments])

    @property
    def is_about_words(self) -> bool:
        return any(term.has_words for term in self.arguments)


class Junction(Formula, frozen=True):
    items: tuple[Formula, ...]

    def join(self, items: Iterable[Formula]) -> Formula:
        """The same connective over other items."""
        return all_of(items) if isinstance(self, And) else any_of(items)

    def substitute(self, values: Mapping[str, Term]) -> Formula:
        if self.free.isdisjoint(values):
            return self
        return self.join(item.substitute(values) for item in self.items)

    def words(self) -> frozenset[str]:
        return NO_VARIABLES.union(*[item.words() for item in self.items])


class And(Junction, frozen=True):
    def __invert__(self) -> Formula:
        return Or(self.free, tuple([~item for item in self.items]))


class Or(Junction, frozen=True):
    def __invert__(self) -> Formula:
        return And(self.free, tuple([~item for item in self.items]))


class Quantified(Formula, frozen=True):
    """Some, all, infinitely many or finitely many tuples satisfy the body."""

    kind: Quantifier
    names: tuple[str, ...]
    body: Formula

    def __invert__(self) -> Formula:
        body = ~self.body if self.kind in ("exists", "forall") else self.body
        return Quantified(self.free, _DUAL[self.kind], self.names, body)

    def substitute(self, values: Mapping[str, Term]) -> Formula:
        used = {name: values[name] for name in self.free if name in values}
        if not used:
            return self
        inner = self.avoiding(NO_VARIABLES.union(*[term.free for term in used.values()]))
        return quantify(self.kind, inner.names, inner.body.substitute(used))

    def words(self) -> frozenset[str]:
        return self.body.words().difference(self.names)

    def spelled_out(self) -> Formula:
        """With `exists` and `forall` only: a set is infinite when it leaves every ball."""
        if self.kind in ("exists", "forall"):
            return self
        (radius,) = fresh(["r"], self.free.union(self.names))
        far = self.body & ~within(sorted_variables(self.names, self.body.words()), variable(radius))
        unbounded = forall([radius], exists(self.names, far))
        return unbounded if self.kind == "infinite" else ~unbounded

    def avoiding(self, taken: frozenset[str]) -> Quantified:
        """The same formula, with bound names outside `taken`."""
        if taken.isdisjoint(self.names):
            return self
        names = fresh(self.names, taken | self.free)
        return Quantified(self.free, self.kind, names, rename(self.body, self.names, names))


_DUAL: dict[Quantifier, Quantifier] = {
    "exists": "forall",
    "forall": "exists",
    "infinite": "finite",
    "finite": "infinite",
}
TRUE: Formula = And(NO_VARIABLES, ())
FALSE: Formula = Or(NO_VARIABLES, ())


def truth(value: bool) -> Formula:
    return TRUE if value else FALSE


def ge(left: Term | int, right: Term | int) -> Formula:
    return _non_negative(as_term(left) - right)


def le(left: Term | int, right: Term | int) -> Formula:
    return ge(right, left)


def gt(left: Term | int, right: Term | int) -> Formula:
    return ge(left, right + 1)


def lt(left: Term | int, right: Term | int) -> Formula:
    return ge(right, left + 1)


def eq(left: Term | int, right: Term | int) -> Formula:
    if isinstance(left, Word) and isinstance(right, Word):
        return predicate("same", "", (left, right))
    return _zero(as_term(left) - right)


def ne(left: Term | int, right: Term | int) -> Formula:
    return ~eq(left, right)


def same(left: Sequence[Term | int], right: Sequence[Term | int]) -> Formula:
    return all_of(eq(a, b) for a, b in zip(left, right, strict=True))


def within(point: Iterable[Term], radius: Term | int) -> Formula:
    """No coordinate is larger in absolute value than the radius, and no word is longer."""
    return all_of(
        le(length(x), radius) if x.sort == "word" else le(-radius, x) & le(x, radius) for x in point
    )


def predicate(kind: PredicateKind, name: str, arguments: Sequence[Term]) -> Formula:
    if kind in _SORTS and any(term.sort != _SORTS[kind] for term in arguments):
        raise IllSorted
    if kind in _RELATIONS:
        first, second = (cast(Word, each).letters for each in arguments)
        if arguments[0] == arguments[1] or (first is not None and second is not None):
            return truth(_RELATIONS[kind](first or "", second or ""))
    free = NO_VARIABLES.union(*[term.free for term in arguments])
    return Predicate(free, kind, name, tuple(arguments), True)


def all_of(items: Iterable[Formula]) -> Formula:
    return _junction(And, FALSE, items)


def any_of(items: Iterable[Formula]) -> Formula:
    return _junction(Or, TRUE, items)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.items if isinstance(formula, And) else (formula,)


def disjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.items if isinstance(formula, Or) else (formula,)


def exists(names: Iterable[str], body: Formula) -> Formula:
    """A variable that an equation determines is replaced by its value."""
    bound = tuple(name for name in names if name in body.free)
    if not bound:
        return body
    items = conjuncts(body)
    for name in bound:
        others = [other for other in bound if other != name]
        if (solved := solve_for(name, items)) is not None:
            equation, value, integral = solved
            rest = all_of(item for item in items if item is not equation)
            return exists(others, integral & rest.substitute({name: value}))
    outside = [item for item in items if item.free.isdisjoint(bound)]
    inside = all_of(item for item in items if not item.free.isdisjoint(bound))
    return all_of([*outside, Quantified(inside.free.difference(bound), "exists", bound, inside)])


def forall(names: Iterable[str], body: Formula) -> Formula:
    return ~exists(names, ~body)


def infinitely_many(names: Iterable[str], body: Formula) -> Formula:
    bound = tuple(names)
    if body == FALSE or not bound:
        return FALSE
    return Quantified(body.free.difference(bound), "infinite", bound, body)


def folded(formula: Formula) -> Formula:
    """Infinitely many, if the formula says that there is a point beyond each radius."""
    match formula:
        case Quantified(kind="forall", names=(radius,), body=Quantified(kind="exists") as some):
            far = ~within(variables(some.names), variable(radius))
            rest = all_of(item for item in conjuncts(some.body) if item != far)
            if far in conjuncts(some.body) and radius not in rest.free and not rest.words():
                return infinitely_many(some.names, rest)
    return formula


def quantify(kind: Quantifier, names: Iterable[str], body: Formula) -> Formula:
    match kind:
        case "exists":
            return exists(names, body)
        case "forall":
            return forall(names, body)
        case "infinite":
            return infinitely_many(names, body)
        case "finite":
            return ~infinitely_many(names, body)


def rename(formula: Formula, old: Iterable[str], new: Iterable[str]) -> Formula:
    return formula.substitute(renaming(old, new))


def subformulas(formula: Formula) -> Iterator[Formula]:
    stack = [formula]
    while stack:
        yield (top := stack.pop())
        if isinstance(top, Junction):
            stack += reversed(top.items)
        elif isinstance(top, Quantified):
            stack.append(top.body)


@_recalled
def terms_of(formula: Formula) -> tuple[Term, ...]:
    found: list[Term] = []
    for part in subformulas(formula):
        if isinstance(part, Compare):
            found.append(part.term)
        elif isinstance(part, Predicate):
            found += part.arguments
    return tuple(found)


@_recalled
def has_words(formula: Formula) -> bool:
    return any(part.is_about_words for part in subformulas(formula))


@_recalled
def is_linear(formula: Formula) -> bool:
    """Whether the formula belongs to Presburger arithmetic."""
    return not any(
        not part.term.is_linear
        if isinstance(part, Compare)
        else isinstance(part, Predicate) or part.is_about_words
        for part in subformulas(formula)
    )


@_recalled
def has_quantifiers(formula: Formula) -> bool:
    return any(isinstance(part, Quantified) for part in subformulas(formula))


def is_plainly_linear(formula: Formula) -> bool:
    """Linear and without quantifiers."""
    return not has_quantifiers(formula) and is_linear(formula)


def map_atoms(
    formula: Formula, change: Callable[[Formula], Formula], adds: frozenset[str] = NO_VARIABLES
) -> Formula:
    """Rewrite each comparison and predicate. `adds` names the variables that this brings in."""
    if isinstance(formula, Junction):
        return formula.join(map_atoms(item, change, adds) for item in formula.items)
    if isinstance(formula, Quantified):
        inner = formula.avoiding(adds)
        return quantify(inner.kind, inner.names, map_atoms(inner.body, change, adds))
    return change(formula)


def _junction(kind: type[Junction], absorbing: Formula, items: Iterable[Formula]) -> Formula:
    kept: dict[Formula, None] = {}
    for item in items:
        if isinstance(item, kind):
            kept.update(dict.fromkeys(item.items))
        elif item == absorbing:
            return absorbing
        else:
            kept[item] = None
    if len(kept) == 1:
        return next(iter(kept))
    return kind(NO_VARIABLES.union(*[item.free for item in kept]), tuple(kept))


def solve_for(name: str, items: Iterable[Formula]) -> tuple[Formula, Term, Formula] | None:
    """An equation that determines the variable, its value, and when that is an integer."""
    for item in items:
        if isinstance(item, Compare) and item.relation == "==" and not item.term.hides(name):
            factor = item.term.coefficient(name)
            if factor:
                rest = (item.term - variable(name) * factor) * (-1 if factor > 0 else 1)
                return item, rest // abs(factor), eq(rest % abs(factor), 0)
        elif isinstance(item, Predicate) and item.kind == "same" and item.truth:
            others = [each for each in item.arguments if name not in each.free]
            if len(others) == 1 and variable(name, "word") in item.arguments:
                return item, others[0], TRUE
    return None


def _lone_floor(term: Term) -> tuple[Operation, int] | None:
    """The term's only operation and its factor, if that is ± a floor by a constant."""
    found = [(atom, factor) for atom, factor in term.parts if not isinstance(atom, str)]
    if len(found) == 1:
        operation, factor = found[0]
        if operation.operator == "//" and not operation.right.parts and abs(factor) == 1:
            return operation, factor
    return None


def _divided(term: Term, divisor: int) -> Term:
    parts = tuple([(atom, factor // divisor) for atom, factor in term.parts])
    return Term(parts, term.const // divisor, term.free)


@_recalled
def _substituted(atom: Compare, *values: tuple[str, Term]) -> Formula:
    term = atom.term.substitute(dict(values))
    if atom.relation == ">=":
        return _non_negative(term)
    return _zero(term) if atom.relation == "==" else ~_zero(term)


@_recalled
def _negative(term: Term) -> Formula:
    return Compare(term.free, ">=", -term - 1)


def _non_negative(term: Term) -> Formula:
    if not term.parts:
        return truth(term.const >= 0)
    if (common := gcd(*[factor for _, factor in term.parts])) > 1:
        term = _divided(term, common)
    if (found := _lone_floor(term)) is not None:
        # t // d + r >= 0 exactly when t + d*r >= 0, and -(t // d) = (d - 1 - t) // d.
        floor, sign = found
        divisor = floor.right.const
        rest = term - linear([(floor, sign)])
        return _non_negative(
            (floor.left if sign > 0 else divisor - 1 - floor.left) + rest * divisor
        )
    return Compare(term.free, ">=", term)


def _zero(term: Term) -> Formula:
    if not term.parts:
        return truth(term.const == 0)
    common = gcd(*[factor for _, factor in term.parts]) * (1 if term.parts[0][1] > 0 else -1)
    if term.const % common:
        return FALSE
    if common != 1:
        term = _divided(term, common)
    first = term.parts[0][0]
    if len(term.parts) == 1 and isinstance(first, Operation) and not first.right.parts:
        if first.operator == "%":
            return _congruence(first.left, first.right.const, -term.const)
        if first.operator == "//":
            return _non_negative(term) & _non_negative(-term)
    for atom, sign in reversed(term.parts):
        if isinstance(atom, Operation) and atom.operator == "%" and abs(sign) == 1:
            modulus = atom.right.const
            if not atom.right.parts and modulus > _FEW_REMAINDERS:
                # As a congruence, this is solved for a variable without trying each remainder.
                value = linear([(atom, 1)]) - term * sign
                return ge(value, 0) & lt(value, modulus) & eq((atom.left - value) % modulus, 0)
    return Compare(term.free, "==", term)


def _congruence(term: Term, modulus: int, remainder: int) -> Formula:
    """`term % modulus == remainder`, in a form that equal remainders are likely to share."""
    if not 0 <= remainder < modulus:
        return FALSE
    remainder -= term.const
    common = gcd(modulus, *[factor for _, factor in term.parts])
    if remainder % common:
        return FALSE
    modulus //= common
    term = _divided(term - term.const, common)
    lead = term.parts[0][1]
    unit = pow(lead, -1, modulus) if gcd(lead, modulus) == 1 else 1
    result = term * unit % modulus - remainder // common * unit % modulus
    return Compare(result.free, "==", result) if result.parts else truth(result.const == 0)
