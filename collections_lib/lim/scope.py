"""The names in force at a place in a `.lim` text, and what that place must prove."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from collections_lib.collection import SideCondition
from collections_lib.domains import Domain
from collections_lib.errors import InputError, Location, suggestion
from collections_lib.lim.sentence_forms import only_in_sentences
from collections_lib.lim.syntax import Source, span
from collections_lib.lim.trees import Node, text_of
from collections_lib.limits import MAX_FORMULA_SIZE, MAX_NESTING, MAX_READ_AGAIN, MAX_TERM_DEPTH
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    Formula,
    Junction,
    Quantified,
    all_of,
    conjuncts,
    exists,
    ge,
)
from collections_lib.logic.regions import Region, as_points, precedes
from collections_lib.logic.sentences import Binder, Count
from collections_lib.logic.terms import Sort, Term, fresh, variables


class UnknownName(InputError):
    pass


class Function(Struct, frozen=True):
    """A `let` with parameters, and the scope before it."""

    parameters: tuple[str, ...]
    body: Node
    is_set: bool
    scope: Scope


class Scope(Struct, frozen=True):
    source: Source
    domain: Domain
    names: Mapping[str, Term | Region]
    taken: frozenset[str]  # every variable in force, shadowed ones too
    conditions: list[SideCondition]
    languages: frozenset[str] = frozenset()
    functions: Mapping[str, Function] = {}
    known: tuple[Formula, ...] = ()  # what holds wherever this place matters
    extrema: Mapping[Hashable, Term] = {}  # what stands for each `max(S)` and `min(S)`
    work: list[int] = field(default_factory=lambda: [0])  # characters that were read again

    def trial(self) -> Scope:
        """The same names. What is read in it adds no side condition to this scope."""
        return replace(self, conditions=[])

    def error(self, node: Node, message: str) -> InputError:
        return self.source.error(node, message)

    def locate(self, node: Node) -> Location:
        return self.source.locate(node)

    def knows(self, condition: Formula) -> bool:
        """Whether it plainly follows from what is known: `i >= 0` does from `i >= 1`."""
        if isinstance(condition, Compare) and condition.relation == ">=":
            bounds = (k.term for k in self.known if isinstance(k, Compare) and k.relation == ">=")
            return any(ge(condition.term, bound) == TRUE for bound in bounds)
        return condition == TRUE or condition in self.known

    def knowing(self, formula: Formula) -> Self:
        return replace(self, known=tuple(dict.fromkeys((*self.known, *conjuncts(formula)))))

    def read_again(self, node: Node, place: Node | None = None) -> None:
        start, end = span(node)
        self.spend(end - start, place or node)

    def spend(self, characters: int, place: Node) -> None:
        """Count work that a short text causes, as the characters that it stands for."""
        self.work[0] += characters
        if self.work[0] > MAX_READ_AGAIN:
            message = f"written out, cases, sizes and 'let' uses pass {MAX_READ_AGAIN:,} characters"
            raise self.error(place, message)

    def at_least(self, points: Region, least: int) -> Formula:
        """The set has so many points: some that rise."""
        names = fresh(["p"] * (max(least, 0) * points.arity), self.taken | points.free)
        chosen = as_points(variables(names, points.sort), points.arity)
        apart = [precedes(*pair) for pair in pairwise(chosen)]
        return exists(names, all_of([*map(points.contains, chosen), *apart]))

    def infinite(self, node: Node, points: Region) -> Formula:
        if points.sort == "word":
            raise self.error(node, only_in_sentences("the finiteness of a set of words"))
        found = points.infinite()
        return found.spelled_out() if isinstance(found, Quantified) else found

    def look_up(self, node: Node) -> Term | Region:
        name = text_of(node)
        if name in self.names:
            return self.names[name]
        if name in self.languages:
            raise self.error(node, f"'{name}' is a language; to reuse a set, name it with 'let'")
        if name in self.functions:
            wanted = ", ".join(self.functions[name].parameters)
            raise self.error(node, f"'{name}' needs its arguments: {name}({wanted})")
        if len(name) > 1 and all(x in self.names or x in "NZ" for x in name):
            raise self.error(node, f"unknown name '{name}'; for a product write {'*'.join(name)}")
        hint = suggestion(name, self.names) or "; it is not bound by 'for', 'let' or 'const'"
        raise UnknownName(f"unknown name '{name}'{hint}", self.locate(node))

    def own_formula(self, node: Node) -> Formula | None:
        """This and the next two read the forms that only a sentence has, and only in one."""
        return None

    def own_set(self, node: Node) -> Region | None:
        return None

    def own_point(self, node: Node) -> tuple[Term, ...] | None:
        return None

    def define(self, values: Mapping[str, Term | Region]) -> Self:
        taken = self.taken.union(*[value.free for value in values.values()])
        return replace(self, names={**self.names, **values}, taken=taken)

    def bind(self, written: Iterable[str], sort: Sort = "integer") -> tuple[Scope, tuple[str, ...]]:
        """New variables for these names; one that shadows another is renamed."""
        stems = tuple(written)
        names = fresh(stems, self.taken)
        return self.define(dict(zip(stems, variables(names, sort), strict=True))), names

    def require(self, node: Node, condition: Formula, message: str) -> None:
        """The condition must hold wherever the node is used; a solver checks that later."""
        if condition == FALSE:
            raise self.error(node, message)
        if condition != TRUE:
            self.conditions.append(SideCondition(~condition, message, self.source.locate(node)))

    def grant(self, assumption: Formula, start: int, end: int | None = None) -> None:
        """Let the side conditions in this range rely on the assumption."""
        self.conditions[start:end] = [
            SideCondition(each.violated & assumption, each.message, each.location)
            for each in self.conditions[start:end]
        ]

    @contextmanager
    def assuming(self, assumption: Formula) -> Iterator[None]:
        start = len(self.conditions)
        yield
        self.grant(assumption, start)

    def limit_depth(self, node: Node, term: Term) -> None:
        if term.depth > MAX_TERM_DEPTH:
            message = f"more than the limit of {MAX_TERM_DEPTH} operations apply to one another"
            raise self.error(node, message)

    def limit_size(self, node: Node, formula: Formula) -> None:
        """Names are written out by now, so a short text can have a huge or a deep formula."""
        size, level = 0, [formula]
        for _ in range(MAX_NESTING):
            for term in (part.term for part in level if isinstance(part, Compare)):
                self.limit_depth(node, term)
                size += sum(1 for _ in term.operations())
            if (size := size + len(level)) > MAX_FORMULA_SIZE:
                raise self.error(node, f"written out, this has over {MAX_FORMULA_SIZE:,} parts")
            if not (level := [child for part in level for child in _children(part)]):
                return
        raise self.error(node, f"written out, this is nested deeper than {MAX_NESTING} levels")


def _children(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Binder) and formula.within is not None:
        return (formula.body, formula.within.formula)
    if isinstance(formula, Quantified | Binder):
        return (formula.body,)
    if isinstance(formula, Count):
        return (formula.points.formula,)
    return formula.items if isinstance(formula, Junction) else ()
