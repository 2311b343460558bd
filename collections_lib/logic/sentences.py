"""Sentences about a collection: formulas that may also quantify over its languages and samples.

A language or a sample is an unknown set, named by its quantifier. No two quantifiers of one
sentence share a name unless they are copies of each other, so a witness can refer to them by name.
"""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.errors import Location
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    Junction,
    Predicate,
    Quantified,
    all_of,
    conjuncts,
    has_words,
    predicate,
    quantify,
    rename,
    truth,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import NO_VARIABLES, Sort, Term, fresh, renaming

Over = Literal["language", "sample"] | Sort


class Binder(Formula, frozen=True):
    """For some or for every language of the collection, finite set, integer or word.

    A sample lies `within` a set that has no binder, and has at `most` so many points.
    """

    kind: Literal["exists", "forall"]
    sort: Over
    name: str
    body: Formula
    within: Region | None = None
    most: int | None = None

    @property
    def binds_set(self) -> bool:
        return self.sort in ("language", "sample")

    def __invert__(self) -> Formula:
        return replace(self, kind="forall" if self.kind == "exists" else "exists", body=~self.body)

    def substitute(self, values: Mapping[str, Term]) -> Formula:
        used = {name: values[name] for name in self.free if name in values}
        if not used:
            return self
        name, body = self.name, self.body
        if not self.binds_set:
            (name,) = fresh([name], self.free.union(*[term.free for term in used.values()]))
            body = rename(body, [self.name], [name])
        within = None if self.within is None else self.within.substitute(used)
        return _binder(self.kind, self.sort, name, body.substitute(used), within, self.most)

    def words(self) -> frozenset[str]:
        ranged = NO_VARIABLES if self.within is None else self.within.inhabited().words()
        return (self.body.words() | ranged) & self.free


class Count(Formula, frozen=True):
    """The set has at least `least` points or, if not `truth`, fewer."""

    points: Region
    least: int
    truth: bool = True

    def __invert__(self) -> Formula:
        return replace(self, truth=not self.truth)

    def substitute(self, values: Mapping[str, Term]) -> Formula:
        points = self.points.substitute(values)
        return Count(points.free, points, self.least, self.truth)

    def words(self) -> frozenset[str]:
        return self.points.formula.words() & self.free

    @property
    def is_about_words(self) -> bool:
        return self.points.sort == "word" or has_words(self.points.formula)


class Supremum(Struct, frozen=True):
    """`sup |T|` over the finite T `within` a set that satisfy `body`; 0 if there is none."""

    name: str
    within: Region
    body: Formula


class Definition(Struct, frozen=True):
    """A file's own `property`, or a `claim`, whose name is such as `claim 1`."""

    name: str
    text: str  # as it was written
    sentence: Formula | Supremum
    location: Location
    made_up: frozenset[str]  # the quantifiers that `closure` and `consistent` stand for

    @property
    def is_claim(self) -> bool:
        return self.name.startswith("claim ")


def at_least(points: Region, least: int) -> Formula:
    return Count(points.free, points, least) if least > 0 else TRUE


def named_property(name: str) -> Formula:
    """The collection has the Boolean property."""
    return predicate("property", name, ())


def some(sort: Over, name: str, body: Formula, within: Region | None = None) -> Formula:
    """A conjunct `|T| <= k` becomes part of a sample's quantifier, which then names k points."""
    for item in conjuncts(body) if within is not None else ():
        if isinstance(item, Count) and not item.truth and _is_named(item.points, name):
            rest = all_of(each for each in conjuncts(body) if each is not item)
            return _binder("exists", sort, name, rest, within, item.least - 1)
    return _binder("exists", sort, name, body, within, None)


def every(sort: Over, name: str, body: Formula, within: Region | None = None) -> Formula:
    return ~some(sort, name, ~body, within)


def parts(sentence: Formula, positive: bool = True) -> Iterator[tuple[Formula, bool]]:
    """Each part, and whether the sentence can only become truer if that part does.

    The range of a sample is listed with both signs.
    """
    yield sentence, positive
    if isinstance(sentence, Junction):
        for item in sentence.items:
            yield from parts(item, positive)
    elif isinstance(sentence, Quantified):
        yield from parts(sentence.body, positive != (sentence.kind == "finite"))
    elif isinstance(sentence, Count):
        yield from parts(sentence.points.formula, positive == sentence.truth)
    elif isinstance(sentence, Binder):
        yield from parts(sentence.body, positive)
        for sign in (True, False) if sentence.within is not None else ():
            assert sentence.within is not None
            yield from parts(sentence.within.formula, sign)


@lru_cache(maxsize=4096)
def has_binders(sentence: Formula) -> bool:
    return any(isinstance(part, Binder) for part, _ in parts(sentence))


@lru_cache(maxsize=256)
def binder_names(sentence: Formula) -> frozenset[str]:
    return frozenset(part.name for part, _ in parts(sentence) if isinstance(part, Binder))


def signs(sentence: Formula, name: str) -> set[bool]:
    """True where a larger set of this name helps the sentence, false where a smaller one does."""
    return {
        part.truth == positive
        for part, positive in parts(sentence)
        if isinstance(part, Predicate) and part.kind == "member" and part.name == name
    }


def emptied(part: Formula, name: str, sign: bool) -> Formula:
    """With the empty set for this one where it has the sign; see `signs`. Ranges are left alone."""
    match part:
        case Predicate(kind="member") if part.name == name and part.truth == sign:
            return truth(not part.truth)
        case Junction():
            return part.join(emptied(item, name, sign) for item in part.items)
        case Quantified():
            body = emptied(part.body, name, sign != (part.kind == "finite"))
            return quantify(part.kind, part.names, body)
        case Count():
            points = part.points.where(emptied(part.points.formula, name, sign == part.truth))
            return Count(points.free, points, part.least, part.truth)
        case Binder() if part.name != name:
            body = emptied(part.body, name, sign)
            return _binder(part.kind, part.sort, part.name, body, part.within, part.most)
    return part


def with_set(part: Formula, name: str, points: Region) -> Formula:
    """With these points for the set of this name. No binder may have one of their variables' names,
    or the set in its range.
    """
    match part:
        case Predicate(kind="member") if part.name == name:
            return (
                points.contains(part.arguments) if part.truth else ~points.contains(part.arguments)
            )
        case Junction():
            return part.join(with_set(item, name, points) for item in part.items)
        case Quantified():
            inner = part.avoiding(points.free)
            return quantify(part.kind, inner.names, with_set(inner.body, name, points))
        case Count():
            old = part.points
            new = old.like(
                old.free | points.free, lambda x: with_set(old.contains(x), name, points)
            )
            return Count(new.free, new, part.least, part.truth)
        case Binder() if part.name != name:
            body = with_set(part.body, name, points)
            return _binder(part.kind, part.sort, part.name, body, part.within, part.most)
    return part


def relaxed(part: Formula, names: Container[str]) -> Formula:
    """Each sample of these names that stands at the front is empty where more points would not
    help its chooser. That favours the chooser, and leaves a sentence that is monotone in it.
    """
    if isinstance(part, Junction):
        return part.join(relaxed(item, names) for item in part.items)
    if not isinstance(part, Binder):
        return part
    body = relaxed(part.body, names)
    if part.sort == "sample" and part.name in names:
        body = emptied(body, part.name, part.kind == "forall")
    return _binder(part.kind, part.sort, part.name, body, part.within, part.most)


def mentioned_properties(sentence: Formula) -> list[str]:
    found = (part for part, _ in parts(sentence) if isinstance(part, Predicate))
    return list(dict.fromkeys(part.name for part in found if part.kind == "property"))


def shape(part: Formula, names: tuple[str, ...] = ()) -> Hashable:
    """Equal for two parts that differ only in their bound names, and in the order of operands.

    `names` are those that are bound around the part.
    """
    depth = {name: f"#{index}" for index, name in enumerate(names)}
    numbers = renaming(depth, depth.values())
    match part:
        case Junction():
            return type(part), frozenset(shape(item, names) for item in part.items)
        case Quantified():
            return part.kind, len(part.names), shape(part.body, names + part.names)
        case Count():
            inner = shape(part.points.formula, names + part.points.names)
            return part.least, part.truth, part.points.arity, inner
        case Binder():
            within = part.within and shape(at_least(part.within, 1), names)
            return part.kind, part.sort, part.most, within, shape(part.body, (*names, part.name))
        case Predicate(kind="member"):
            return replace(part, name=depth.get(part.name, part.name)).substitute(numbers)
    return part.substitute(numbers)


def _is_named(points: Region, name: str) -> bool:
    return points.formula == points.unknown(name).contains(points.point)


def _binder(
    kind: Literal["exists", "forall"],
    sort: Over,
    name: str,
    body: Formula,
    within: Region | None,
    most: int | None,
) -> Binder:
    free = body.free if sort in ("language", "sample") else body.free - {name}
    ranged = NO_VARIABLES if within is None else within.free
    return Binder(free | ranged, kind, sort, name, body, within, most)
