"""How a family uses its point: what each parameter stands for, and which terms give points."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations, product
from typing import Literal

from msgspec import Struct

from collections_lib.collection import Family
from collections_lib.logic.formulas import (
    TRUE,
    Compare,
    Formula,
    Junction,
    Predicate,
    Quantified,
    all_of,
    any_of,
    conjuncts,
    eq,
    exists,
    ge,
    is_linear,
    lt,
    ne,
    rename,
    solve_for,
)
from collections_lib.logic.regions import set_atoms
from collections_lib.logic.terms import Operation, Term, constant, fresh, variable, variables
from verifier.kernel.theorems.recoding import counted, in_any_order
from verifier.kernel.theories.integers.lemmas import prime
from verifier.solvers.linear.instantiation import find_model

# A parameter is a point, or a prime that picks a row of points, or a set of either.
Role = Literal["point", "prime"]
POINT = "the point"  # no file has this name
X, Y = variables("xy")


class NoCoding(Exception):
    """The points matter in some way that a stand-in cannot imitate, such as by their order."""


class Image(Struct, frozen=True):
    """For some values of the `bound` variables the condition holds, and the point is the term."""

    bound: tuple[str, ...]
    condition: Formula
    term: Term


class Pattern(Struct, frozen=True):
    """A term in x, or in x and y, that is likely to be one to one."""

    term: Term
    prime: bool  # x is a prime; otherwise it is any natural number. An exponent y is positive.

    @property
    def is_plane(self) -> bool:
        return "y" in self.term.free


def leaves(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Junction):
        for item in formula.items:
            yield from leaves(item)
    else:
        yield formula if _is_positive(formula) else ~formula


def map_leaves(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """`change` gets each leaf as `leaves` does, without its negation."""
    if isinstance(formula, Junction):
        return formula.join([map_leaves(item, change) for item in formula.items])
    return change(formula) if _is_positive(formula) else ~change(~formula)


def _is_positive(leaf: Formula) -> bool:
    if isinstance(leaf, Compare):
        return leaf.relation != "!="
    if isinstance(leaf, Predicate):
        return leaf.truth
    return isinstance(leaf, Quantified) and leaf.kind in ("exists", "infinite")


def as_test(leaf: Formula, names: Container[str]) -> Formula | None:
    """The leaf as a formula in x, if it depends on nothing but one of these variables."""
    if len(leaf.free) != 1 or set_atoms(leaf) or min(leaf.free) not in names:
        return None
    return leaf.substitute({min(leaf.free): X})


class Uses:
    def __init__(self, family: Family) -> None:
        self.family = family
        point = [variable(POINT)]
        self.language = map_leaves(family.region.contains(point), _zeroth_power_apart)
        ranges = {p.name: p.within for p in family.parameters if p.within and p.within.arity == 1}
        self.ranges = {name: within.contains(point) for name, within in ranges.items()}
        self.roles: dict[str, Role] = dict.fromkeys(_primes_in(family.guard), "prime")
        for atom in set_atoms(self.language):
            if atom.arguments == tuple(point):
                self.roles.setdefault(atom.name, "point")
            elif POINT in _primes_in(self.ranges.get(atom.name, TRUE)):
                self.roles[atom.name] = "prime"
        # A set in whose range a coded one lies is coded in the same way.
        for name, within in reversed(self.ranges.items()):
            for atom in set_atoms(within) if name in self.roles else ():
                self.roles.setdefault(atom.name, self.roles[name])
        # Such as `where Primes subset A`: each says how many points satisfy a formula.
        self.counts = {
            each: rename(counted(each).formula, each.names, [POINT])
            for each in conjuncts(family.guard)
            if isinstance(each, Quantified) and len(each.names) == 1
            if any(self.roles.get(atom.name) == "point" for atom in set_atoms(each))
        }
        for leaf, parameter in product(leaves(self.language), family.parameters):
            if leaf == eq(point[0], variable(parameter.name)):
                self.roles.setdefault(parameter.name, "point")
        # A set of a few points is read as points in increasing order, which codes do not keep.
        self.unordered = _ordered_groups(family.guard, self.having("point"))
        for names in self.unordered:
            family = in_any_order(family, names)
        self.guard = all_of(each for each in conjuncts(family.guard) if each not in self.counts)
        for names in self.unordered:
            self.guard = map_leaves(self.guard, partial(_by_first_occurrence, names))

    def having(self, role: Role) -> list[str]:
        return [name for name, each in self.roles.items() if each == role]

    def about(self, role: Role) -> Iterator[Formula]:
        """The leaves of the ranges of the sets with this role."""
        for name in self.having(role):
            yield from leaves(self.ranges.get(name, TRUE))

    def about_points(self) -> list[Formula]:
        formulas = (self.language, self.guard, *self.counts.values())
        return [*(leaf for each in formulas for leaf in leaves(each)), *self.about("point")]

    def image(self, leaf: Formula) -> Image | None:
        """None unless the leaf gives the point as a term that a parameter has a say in."""
        if POINT not in leaf.free or as_test(leaf, [POINT]) is not None:
            return None
        if isinstance(leaf, Predicate) and leaf.arguments == (variable(POINT),):
            if self.roles.get(leaf.name) == "point":
                return None
            (name,) = fresh(["p"], [p.name for p in self.family.parameters])
            return Image((name,), rename(leaf, [POINT], [name]), variable(name))
        image = _as_image(leaf)
        return None if image.term in variables(self.having("point")) else image

    def primes(self, image: Image) -> set[str]:
        """The variables that stand for primes."""
        known = self.having("prime")
        keys = (a for a in conjuncts(image.condition) if isinstance(a, Predicate) and a.truth)
        chosen = [name for atom in keys if atom.name in known for name in atom.free]
        return {*known, *chosen, *_primes_in(image.condition)}

    def pattern(self, image: Image) -> Pattern:
        """The most general term of which the image's is an instance."""
        if (power := _power_in(image.term)) is not None:
            base = power.left
            general = X**Y if base.parts else base**X
            return Pattern(_with_power(image.term, power, general), bool(base.parts))
        if len(image.term.free) != 1:
            raise NoCoding
        (name,) = image.term.free
        return Pattern(image.term.substitute({name: X}), name in self.primes(image))


def keys_in(pattern: Pattern, term: Term) -> tuple[Term, ...] | None:
    """Values of x, and of y, at which the pattern is the term."""
    operands = [(op.left, op.right) for op in term.operations() if op.operator == "^"]
    names = variables(sorted(term.free))
    if pattern.is_plane:
        options = [*operands, *((name, constant(1)) for name in names)]
        return next((k for k in options if _at(pattern, k) == term), None)
    singles = [(each,) for each in (*names, *(exponent for _, exponent in operands))]
    return next((k for k in singles if _at(pattern, k) == term), None)


def _at(pattern: Pattern, keys: Sequence[Term]) -> Term:
    return pattern.term.substitute(dict(zip("xy", keys, strict=False)))


def _ordered_groups(guard: Formula, points: Sequence[str]) -> list[tuple[str, ...]]:
    """The groups of these parameters that the guard compares with each other by size."""
    groups: list[frozenset[str]] = []
    for leaf in leaves(guard):
        is_order = isinstance(leaf, Compare) and leaf.relation == ">="
        if is_order and len(leaf.free) == 2 and leaf.free <= set(points):
            joined = leaf.free.union(*[each for each in groups if each & leaf.free])
            groups = [*(each for each in groups if not each & leaf.free), joined]
    return [tuple(sorted(each)) for each in groups]


def _by_first_occurrence(names: Sequence[str], leaf: Formula) -> Formula:
    """If any order of the values serves, take that in which they first occur among the names."""
    values = variables(names)
    for a, b in permutations(values, 2):
        if leaf in (lt(a, b), ge(a, b)):
            earlier = any_of(
                eq(a, value) & all_of(ne(b, other) for other in values[: index + 1])
                for index, value in enumerate(values)
            )
            return earlier if leaf == lt(a, b) else ~earlier
    return leaf


def _primes_in(formula: Formula) -> list[str]:
    """The variables that it says are primes."""
    stated = conjuncts(formula)
    return [name for name in sorted(formula.free) if prime(variable(name)) in stated]


def _as_image(leaf: Formula) -> Image:
    bound, body = (leaf.names, leaf.body) if isinstance(leaf, Quantified) else ((), leaf)
    if (solved := solve_for(POINT, conjuncts(body))) is None:
        raise NoCoding
    equation, term, integral = solved
    rest = all_of(item for item in conjuncts(body) if item is not equation)
    return Image(bound, integral & rest.substitute({POINT: term}), term)


def _power_in(term: Term) -> Operation | None:
    """The one part whose exponent varies."""
    match term.parts:
        case ((Operation(operator="^") as power, _),) if power.right.parts:
            return power
    return None


def _with_power(term: Term, power: Operation, value: Term) -> Term:
    return value * term.coefficient(power) + term.const


def _zeroth_power_apart(leaf: Formula) -> Formula:
    """All bases share that power, so a coding is one to one only without it."""
    if POINT not in leaf.free or (leaf.free == {POINT} and not set_atoms(leaf)):
        return leaf
    with suppress(NoCoding):
        image = _as_image(leaf)
        if (power := _power_in(image.term)) is not None and power.left.parts:
            point, own = variable(POINT), [c for c in conjuncts(image.condition) if is_linear(c)]
            if find_model(all_of(own) & eq(power.right, 0)) is not None:
                zeroth = exists(image.bound, image.condition & eq(power.right, 0))
                others = image.condition & ge(power.right, 1) & eq(point, image.term)
                shared = eq(point, _with_power(image.term, power, constant(1)))
                return (shared & zeroth) | exists(image.bound, others)
    return leaf
