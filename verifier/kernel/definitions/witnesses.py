"""Values for the existential quantifiers of a sentence.

A value is for the quantifier named `of`. Its `case` lists families for the first of the universal
languages that stand before it, and the value with the longest case that fits is used. It may
mention those languages, their parameters, and the other universal variables before it.
"""

from __future__ import annotations

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from collections_lib.collection import Member
from collections_lib.logic.formulas import Formula, all_of, ge, within
from collections_lib.logic.regions import Region, ball, set_atoms
from collections_lib.logic.terms import Sort, Term, variable
from verifier.kernel.proof import require

# The variable that stands for the size of a language, where no sentence gives it a name.
SIZE = variable("size")
# The case of a single language that is treated as an arbitrary set; see `Witness.singles`.
ANY_SINGLE = "*"


class Radius(Struct, frozen=True):
    """`slope` times a size, plus `offset`."""

    slope: int
    offset: int

    def ball(self, arity: int, size: Term = SIZE, sort: Sort = "integer") -> Region:
        return ball(arity, size * self.slope + self.offset, sort)


class Progression(Struct, frozen=True):
    """The points `start` + n * `step` for n ≥ 0."""

    start: tuple[Term, ...]
    step: tuple[int, ...]

    def point(self, n: Term, arity: int) -> list[Term]:
        shaped = len(self.start) == len(self.step) == arity and any(self.step)
        require(shaped, "a progression is malformed")
        return [x + n * d for x, d in zip(self.start, self.step, strict=True)]


class Choice(Struct, frozen=True):
    of: str
    case: tuple[str, ...] = ()


class Sample(Choice, frozen=True):
    """The points of the quantifier's range that lie in `points` or within `radius`.

    The radius is taken of the size: the largest absolute value or length among the variables
    and the finite sets that stand before the quantifier.
    """

    points: Region | None = None
    radius: Radius | None = None


class Languages(Choice, frozen=True):
    """One of the `members`, or any member of the `families`.

    A name in a member that is not yet bound takes any value. With `where`, there is one member,
    and every value that meets that condition does all that is asked, but for fitting a sample.
    """

    members: tuple[Member, ...] = ()
    families: tuple[str, ...] = ()
    where: Formula | None = None


class Integers(Choice, frozen=True):
    """One of the `values`."""

    values: tuple[Term, ...] = ()


class Subsets(Struct, frozen=True):
    """For a set that is to be infinite: one of these is, and lies inside it."""

    case: tuple[str, ...] = ()
    sets: tuple[Region, ...] = ()
    progressions: tuple[Progression, ...] = ()


class Witness(Struct, frozen=True):
    """A quantifier without a value is left to the solver, but a sample that can only help by
    growing is then empty, unless it is `unopened`.

    For a universal language named in `singles`, the languages without parameters are one case.
    A universal sample that is `relaxed` is taken to be empty wherever that makes the claim harder.
    `premises` has the values of the properties that the sentence mentions.
    """

    samples: tuple[Sample, ...] = ()
    languages: tuple[Languages, ...] = ()
    integers: tuple[Integers, ...] = ()
    subsets: tuple[Subsets, ...] = ()
    singles: tuple[str, ...] = ()
    premises: tuple[tuple[str, bool], ...] = ()
    unopened: tuple[str, ...] = ()
    relaxed: tuple[str, ...] = ()

    def __add__(self, other: Witness) -> Witness:
        pairs = zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)
        return Witness(*(mine + theirs for mine, theirs in pairs))


def bounded_by(size: Term, values: Iterable[Term], finite: Iterable[Region]) -> Formula:
    """The size bounds each value and each point of the sets, as all large numbers are."""
    small = [each.inside(each.ball(size)) for each in finite]
    return all_of([ge(size, 0), within(values, size), *small])


def of_size(member: Member) -> Formula:
    return bounded_by(SIZE, member.terms, member.set_arguments("finite"))


def require_scope(
    names: Iterable[str], *values: Term | Formula | Region | Member, sets: Iterable[str] = ()
) -> None:
    """The values mention no other variables, and no other unknown sets.

    A set with a variable's name would not be renamed with it, and could be another language's.
    """
    stray = {name for value in values for name in value.free}.difference(names)
    stray |= {name for value in values for name in _unknown_sets(value)}.difference(sets)
    require(not stray, f"the witness may not depend on {', '.join(sorted(stray))}")


def unknowns(value: Term | Formula | Region | Member) -> frozenset[str]:
    return value.free.union(_unknown_sets(value))


def _unknown_sets(value: Term | Formula | Region | Member) -> Iterable[str]:
    if isinstance(value, Member):
        return value.unknown_sets
    if isinstance(value, Term):
        return ()
    return [atom.name for atom in set_atoms(value.formula if isinstance(value, Region) else value)]
