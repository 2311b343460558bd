"""The names in force at a place in a sentence."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.collection import Family
from collections_lib.errors import suggestion
from collections_lib.lim.scope import Scope
from collections_lib.lim.trees import Node, text_of
from collections_lib.logic.formulas import Formula
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import at_least
from collections_lib.logic.terms import Sort, Term, fresh, variable, variables


class Vocabulary(Struct, frozen=True):
    """What a sentence may name, besides constants and `let` sets."""

    numeric: Mapping[str, bool]  # every property, and whether it is a number
    families: Mapping[str, Family] = {}  # only a claim has any


class SentenceScope(Scope, frozen=True, kw_only=True):
    vocabulary: Vocabulary
    written: frozenset[str]  # every name in the sentence's text
    quantified: set[str]  # the names of its quantifiers so far
    made_up: set[str]  # those of them that the text does not have
    mentions: list[Node]  # the properties that it names
    points: Mapping[str, tuple[Term, ...]] = {}  # the names of whole tuples
    in_set: bool = False

    def look_up(self, node: Node) -> Term | Region:
        name = text_of(node)
        if name in self.points:
            raise self.error(node, self._misused_point(name))
        if name in self.names:
            return self.names[name]
        if name in self.vocabulary.families:
            raise self.error(node, f"'{name}' is a language, but a number is expected")
        if name in self.languages:
            message = f"a property cannot mention the file's language '{name}'; a claim can"
            raise self.error(node, message)
        if name in self.vocabulary.numeric:
            raise self.error(node, f"'{name}' is a property, but a number or a set is expected")
        hint = suggestion(name, [*self.names, *self.points, *self.vocabulary.families])
        raise self.error(node, f"unknown name '{name}'{hint or '; no quantifier binds it'}")

    def at_least(self, points: Region, least: int) -> Formula:
        return at_least(points, least)

    def infinite(self, node: Node, points: Region) -> Formula:
        return points.infinite()

    def own_point(self, node: Node) -> tuple[Term, ...] | None:
        return self.points.get(text_of(node)) if node.data == "name" else None

    def define(self, values: Mapping[str, Term | Region]) -> Self:
        points = {name: point for name, point in self.points.items() if name not in values}
        return replace(super().define(values), points=points)

    def made_up_quantifier(self, stem: str) -> str:
        name = self._new_quantifier(stem, users=False)
        self.made_up.add(name)
        return name

    def _new_quantifier(self, stem: str, *, users: bool) -> str:
        """A name that no other quantifier has. Names in the text are kept for their users."""
        reserved = self.written - {stem} if users else self.written
        (name,) = fresh([stem], self.quantified | reserved | self.taken)
        self.quantified.add(name)
        return name

    def with_set(self, node: Node, within: Region) -> tuple[Self, str]:
        name = self._new_quantifier(self._unused(node), users=True)
        return self.define({text_of(node): within.unknown(name)}), name

    def with_point(self, node: Node, arity: int, sort: Sort) -> tuple[Self, tuple[str, ...]]:
        """One variable for each coordinate."""
        written = self._unused(node)
        stems = [written] if arity == 1 else [f"{written}_{i + 1}" for i in range(arity)]
        if self.in_set:
            names = fresh(stems, self.taken)
        else:
            names = tuple(self._new_quantifier(stem, users=arity == 1) for stem in stems)
        if arity == 1:
            return self.define({written: variable(names[0], sort)}), names
        points = {**self.points, written: variables(names)}
        return replace(self, points=points, taken=self.taken.union(names)), names

    def _unused(self, node: Node) -> str:
        name = text_of(node)
        if name in self.names or name in self.points or name in self.vocabulary.families:
            raise self.error(node, f"'{name}' already has a meaning here; choose another name")
        return name

    def _misused_point(self, name: str) -> str:
        return (
            f"'{name}' is a point with {len(self.points[name])} coordinates, which cannot stand "
            f"here; name its coordinates, as in (a, b) in S, or bind a number: {name} in N"
        )
