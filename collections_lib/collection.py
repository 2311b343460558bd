"""Collections, their families, and the members of a family."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.domains import Domain
from collections_lib.errors import InputError, Location, suggestion
from collections_lib.logic.formulas import (
    Formula,
    Predicate,
    all_of,
    subformulas,
    terms_of,
)
from collections_lib.logic.regions import Region, replace_sets, set_atoms, unknown_set
from collections_lib.logic.sentences import Definition
from collections_lib.logic.terms import (
    NO_VARIABLES,
    Sort,
    Term,
    as_term,
    fresh,
    renaming,
    sorted_variables,
    variable,
)
from collections_lib.properties import PROPERTIES, Setting
from collections_lib.spaces import Centres, Norm, Normed, Scales, Space
from collections_lib.values import Value, format_value, magnitude, same_value

Argument = Term | Region
Size = Literal["finite", "infinite", "nonempty", "any"]
# What takes a family, or a collection, beyond linear integer arithmetic.
Feature = Literal["nonlinear", "sets", "words", "metric"]


ENDS = ("max", "min")
Comparison = Literal["=", "!=", "<", "<=", ">", ">="]
_COMPARISONS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


class Parameter(Struct, frozen=True):
    """An integer or a word, or a set of the given size that lies `within` a region."""

    name: str
    size: Size | None = None
    within: Region | None = None
    sort: Sort = "integer"  # of one that is no set

    def admits(self, value: Region, within: Region) -> Formula:
        inside = value.inside(within)
        if self.size in ("finite", "infinite"):
            return inside & (value.infinite() if self.size == "infinite" else ~value.infinite())
        return inside & value.inhabited() if self.size == "nonempty" else inside


class Written(Struct, frozen=True):
    """A parameter as the file has it, with its value in terms of those that it was read into.

    `points` are the coordinates of rising points, with the last one repeated; `points or none`
    has a 0 or 1 before them. `max` and `min` have that point, and then the set of the others.
    If the set is cofinite, the parameters give what it lacks of `whole`.
    """

    name: str
    value: Argument
    parameters: tuple[str, ...]
    form: Literal["itself", "points", "points or none", "max", "min"] = "itself"
    whole: Region | None = None


def with_arguments(points: Region, values: Mapping[str, Argument]) -> Region:
    """Numbers go in first: the sets' own variables must not be taken for parameters."""
    numbers = {name: value for name, value in values.items() if isinstance(value, Term)}
    sets = {name: value for name, value in values.items() if isinstance(value, Region)}
    return points.substitute(numbers).with_sets(sets)


class Member(Struct, frozen=True):
    """A family at some arguments, which may contain variables and unknown sets."""

    family: Family
    arguments: tuple[Argument, ...]
    admissible: Formula  # the arguments are in the family's range
    region: Region

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables in the arguments, in order."""
        return tuple(dict.fromkeys(name for each in self.arguments for name in sorted(each.free)))

    @property
    def free(self) -> frozenset[str]:
        return frozenset(self.variables)

    @property
    def terms(self) -> tuple[Term, ...]:
        """The variables, each with its sort."""
        return sorted_variables(self.variables, self.words())

    def words(self) -> frozenset[str]:
        return NO_VARIABLES.union(*[each.words() for each in self.arguments])

    @property
    def unknown_sets(self) -> tuple[str, ...]:
        atoms = (atom for each in self.set_arguments() for atom in set_atoms(each.formula))
        return tuple(dict.fromkeys(atom.name for atom in atoms))

    @property
    def named(self) -> dict[str, Argument]:
        return {p.name: a for p, a in zip(self.family.parameters, self.arguments, strict=True)}

    def set_arguments(self, *sizes: str) -> list[Region]:
        """Those for parameters of these sizes, or all of them."""
        pairs = zip(self.family.parameters, self.arguments, strict=True)
        return [a for p, a in pairs if isinstance(a, Region) and (not sizes or p.size in sizes)]

    def substitute(
        self, numbers: Mapping[str, Term], sets: Mapping[str, Region] | None = None
    ) -> Member:
        """The variables get their values first, so the sets' own variables are left alone."""
        given = [each.substitute(numbers) for each in self.arguments]
        return self.family.at(
            [a.with_sets(sets or {}) if isinstance(a, Region) else a for a in given]
        )

    def renamed(self, names: Mapping[str, str]) -> Member:
        atoms = (atom for each in self.set_arguments() for atom in set_atoms(each.formula))
        sets = {
            a.name: unknown_set(names.get(a.name, a.name), len(a.arguments), a.arguments[0].sort)
            for a in atoms
        }
        return self.substitute(renaming(names, names.values()), sets)


class Family(Struct, frozen=True, cache_hash=True):
    """One `language` statement. A single language is a family without parameters."""

    name: str
    parameters: tuple[Parameter, ...]
    guard: Formula  # the ranges of the integer parameters, and the `where` condition
    region: Region  # already cut to the domain
    location: Location
    written: tuple[Written, ...] = ()

    @property
    def signature(self) -> tuple[Written, ...]:
        """What a member's name lists. A parameter that was added later stands for itself."""
        own = self.generic().named
        kept = [each for each in self.written if own.keys() >= {*each.parameters}]
        covered = {name for each in kept for name in each.parameters}
        return (*kept, *(Written(name, own[name], (name,)) for name in own if name not in covered))

    @property
    def has_sets(self) -> bool:
        return any(parameter.within is not None for parameter in self.parameters)

    @property
    def features(self) -> frozenset[Feature]:
        return _features(self)

    def at(self, arguments: Sequence[Argument | int]) -> Member:
        values = tuple(a if isinstance(a, Region) else as_term(a) for a in arguments)
        named = list(zip(self.parameters, values, strict=True))
        numbers = {p.name: value for p, value in named if isinstance(value, Term)}
        sets = {p.name: value for p, value in named if isinstance(value, Region)}
        # Numbers go in first: the sets' own variables must not be taken for parameters.
        ranges = [
            p.admits(sets[p.name], p.within.substitute(numbers).with_sets(sets))
            for p in self.parameters
            if p.within is not None
        ]
        guard = replace_sets(self.guard.substitute(numbers), sets)
        language = self.region.substitute(numbers).with_sets(sets)
        return Member(self, values, all_of([guard, *ranges]), language)

    def generic(self, prefix: str = "") -> Member:
        """An arbitrary member. Its variables and sets are named `prefix` + parameter.

        Two members are independent when neither prefix starts the other, as with `p_` and `q_`.
        """
        return _generic(self, tuple(prefix + parameter.name for parameter in self.parameters))

    def fresh_member(self, taken: Container[str], prefix: str = "") -> Member:
        """An arbitrary member, whose variables and sets have names outside `taken`."""
        return _generic(self, fresh([prefix + each.name for each in self.parameters], taken))


@lru_cache(maxsize=4096)
def _generic(family: Family, names: tuple[str, ...]) -> Member:
    pairs = zip(family.parameters, names, strict=True)
    return family.at(
        [variable(n, p.sort) if p.within is None else p.within.unknown(n) for p, n in pairs]
    )


@lru_cache(maxsize=4096)
def _features(family: Family) -> frozenset[Feature]:
    member = family.generic()
    whole = member.admissible & member.region.formula
    kinds = {part.kind for part in subformulas(whole) if isinstance(part, Predicate)}
    found: dict[Feature, bool] = {
        "nonlinear": "prime" in kinds
        or any(op.is_nonlinear for t in terms_of(whole) for op in t.operations()),
        "sets": family.has_sets,
    }
    return frozenset(feature for feature, present in found.items() if present)


class Expectation(Struct, frozen=True):
    property: str
    value: Value
    on: tuple[str, ...]
    at: Scales | None
    location: Location
    relation: Comparison = "="

    def __str__(self) -> str:
        return f"{self.property} {self.relation} {format_value(self.value)}"

    def holds(self, lower: Value | None, upper: Value | None) -> bool | None:
        """Of all values between these proved bounds, of none, or else None."""
        if isinstance(self.value, bool):
            return None if lower is None else same_value(lower, self.value)
        greatest = PROPERTIES[self.property].greatest if self.property in PROPERTIES else "inf"
        ends = (lower or 0, greatest if upper is None else upper)
        low, high, value = map(magnitude, (*ends, self.value))
        compare = _COMPARISONS[self.relation]
        truths = {compare(each, value) for each in (low, high, min(max(value, low), high))}
        return truths.pop() if len(truths) == 1 else None


class Conjecture(Struct, frozen=True):
    """A `witness` statement. Its parts stay text until a proof rule reads them."""

    kind: str
    subject: str | None
    body: str
    binders: str | None
    location: Location


class SideCondition(Struct, frozen=True):
    """The file is well formed only if `violated` has no solution."""

    violated: Formula
    message: str
    location: Location


class Statement(Struct, frozen=True):
    kind: str
    name: str | None
    text: str


class Collection(Struct, frozen=True, cache_hash=True):
    file: str
    domain: Domain
    families: tuple[Family, ...]
    statements: tuple[Statement, ...]
    text: str  # parses to this same collection
    definitions: tuple[tuple[str, Argument], ...] = ()
    title: str | None = None
    source: str | None = None
    expectations: tuple[Expectation, ...] = ()
    conjectures: tuple[Conjecture, ...] = ()
    side_conditions: tuple[SideCondition, ...] = ()
    space: Space | None = None
    scales: Scales | None = None
    own_properties: tuple[Definition, ...] = ()  # those of used files, its own, then its claims
    used: tuple[tuple[str, str], ...] = ()  # each used file's path from this one, and its text

    def __repr__(self) -> str:
        return f"<Collection {', '.join(f.name for f in self.families)} over {self.domain}>"

    def _repr_markdown_(self) -> str:
        return "".join(f"    {line}\n" for line in self.text.splitlines())

    @property
    def features(self) -> frozenset[Feature]:
        """Those of its families, and of its domain and space. A linear collection has none."""
        own: dict[Feature, bool] = {
            "words": self.domain.base == "strings",
            "metric": self.space is not None,
        }
        present = frozenset(feature for feature in own if own[feature])
        return present.union(*[family.features for family in self.families])

    @property
    def is_finite(self) -> bool:
        """Whether it lists its languages one by one."""
        return not any(family.parameters for family in self.families)

    @property
    def setting(self) -> Setting:
        return "discrete" if self.space is None else "metric"

    def family(self, name: str) -> Family:
        for family in self.families:
            if family.name == name:
                return family
        known = [family.name for family in self.families]
        raise InputError(f"unknown language '{name}'{suggestion(name, known)}")

    def to_lim(self) -> str:
        return self.text

    def on(self, names: Iterable[str] | str) -> Collection:
        """These families alone, in the file's order, without expectations or witnesses."""
        kept = {self.family(name).name for name in ([names] if isinstance(names, str) else names)}
        if not kept:
            raise InputError("a collection needs at least one language")
        statements = (s for s in self.statements if s.kind != "witness")
        return replace(
            self._written(s for s in statements if s.kind != "language" or s.name in kept),
            conjectures=(),
            families=tuple(family for family in self.families if family.name in kept),
        )

    def at(self, scales: Scales) -> Collection:
        """The same languages at other scales, without expectations."""
        if self.space is None:
            raise InputError(f"{self.file}: scales need a 'space' statement")
        return replace(self._restated("scales", f"scales {scales}"), scales=scales)

    def rescaled(self, scales: Scales) -> Collection:
        """As if the file's `scales` statement were changed: expectations and claims are kept."""
        moved = self.at(scales)
        claims = tuple(statement for statement in self.statements if statement.kind == "claim")
        return replace(
            moved,
            statements=moved.statements + claims,
            text=moved.text + _text(claims),
            expectations=self.expectations,
            own_properties=self.own_properties,
        )

    def normed(self, norm: Norm) -> Collection:
        """The same languages under another norm, without expectations."""
        if not isinstance(self.space, Normed):
            raise InputError(f"{self.file}: a norm needs the space R^k")
        text = f"space R^{self.space.dimension}: norm = {norm}"
        return replace(self._restated("space", text), space=replace(self.space, norm=norm))

    def centred(self, centres: Centres) -> Collection:
        """The same languages with the other convention for covers, without expectations."""
        if self.space is None:
            raise InputError(f"{self.file}: centres need a 'space' statement")
        written = self._restated("centres", f"centres {centres}")
        return replace(written, space=replace(self.space, centres=centres))

    def discrete(self) -> Collection:
        """The same languages with no metric, without expectations."""
        kept = (s for s in self.statements if s.kind not in ("space", "scales", "centres"))
        return replace(self._written(kept), space=None, scales=None)

    def _restated(self, kind: str, text: str) -> Collection:
        others = [statement for statement in self.statements if statement.kind != kind]
        return self._written([*others, Statement(kind, None, text)])

    def _written(self, statements: Iterable[Statement]) -> Collection:
        """Claims go with the expectations: they speak of the collection as it was."""
        kept = tuple(each for each in statements if each.kind not in ("expect", "claim"))
        own = tuple(each for each in self.own_properties if not each.is_claim)
        return replace(self, statements=kept, text=_text(kept), expectations=(), own_properties=own)


def _text(statements: Iterable[Statement]) -> str:
    return "".join(f"{statement.text}\n" for statement in statements)
