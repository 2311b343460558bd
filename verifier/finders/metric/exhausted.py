"""Dodging in l2, by the keys of a set parameter whose points a finite sample exhausts.

Rivals may share such a key, since it tells the generator nothing. They must split the others.
"""

from collections.abc import Callable, Iterator
from functools import cache

from collections_lib.collection import Collection, Family, Member, Parameter
from collections_lib.logic.formulas import Formula, ge, le
from collections_lib.logic.regions import Region, listed, set_atoms, unknown_set
from collections_lib.logic.terms import Term, variable
from collections_lib.spaces import Sequences
from verifier.finders.members import build
from verifier.finders.metric.languages import (
    Index,
    Integers,
    Plan,
    brought_by,
    by_key,
    has_sections,
    least,
    starts,
)
from verifier.kernel.theories.metric import Geometry, all_points
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.sets import simplest_model
from verifier.solvers.simplification import shortened


class ExhaustedKeys:
    """Those of a family at these integers."""

    def __init__(self, collection: Collection, family: Family, integers: Integers) -> None:
        self.geometry, self.family, self.integers = Geometry(collection), family, integers
        self.domain, self._opening = collection.domain, cache(self._find_opening)
        self.sets = {p.name: p for p in family.parameters if p.size not in (None, "finite")}
        useful = self.geometry.useful(all_points(collection))
        self.keys = {
            name: self._where(name, lambda gain: ~(gain & useful).infinite()) for name in self.sets
        }

    def _where(self, name: str, test: Callable[[Region], Formula]) -> Region:
        """The keys whose points pass the test."""
        within = self.sets[name].within
        assert within is not None
        names, gain = brought_by(self.family, self.integers, self.sets[name])
        passes = Region(names, eliminate(test(gain)))
        return shortened(within.substitute(self.integers) & passes, self.domain)

    def _bringing(self, name: str, points: Region) -> Region:
        return self.keys[name] & self._where(name, lambda gain: (gain & points).inhabited())

    def _find_opening(self, name: str) -> Region:
        """A key for each row that they meet. Its points do the exhausting."""
        found: dict[tuple[int, ...], None] = {}
        for row in self.geometry.rows(self.geometry.scales.generator):
            keys = self._bringing(name, row.points)
            if (model := simplest_model(keys.formula, keys.names)) is not None:
                found[tuple(model[each] for each in keys.names)] = None
        return listed(self.keys[name].arity, found)

    def _rivals(self, change: Callable[[str, Region], Region]) -> list[Member]:
        """`change` is given a set's name, and as little as the set may have on that side."""

        def rival(side: int) -> Member:
            def choose(parameter: Parameter, within: Region) -> Region:
                little = least(self.family, side)(parameter, within)
                return change(parameter.name, little) if parameter.name in self.sets else little

            return build(self.family, self.integers, choose)

        return [rival(0), rival(1)]

    def near(self, radius: Term) -> list[Member]:
        """Rivals that share the openings, and the exhausted keys within the radius."""

        def change(name: str, little: Region) -> Region:
            return little | self._opening(name) | (self.keys[name] & little.ball(radius))

        return self._rivals(change)

    def passing_thresholds(self) -> Iterator[Plan]:
        """Besides the openings, the rivals share X: exhausted keys that bring points that count."""
        for key, names in by_key(self.family, self.integers).items():
            for follower in names:
                pool = self._bringing(follower, self.geometry.counted) - self._opening(follower)
                if find_model(pool.infinite()) is not None:
                    yield self._sharing(follower), key, shortened(pool, self.domain)

    def _sharing(self, follower: str) -> list[Member]:
        def change(name: str, little: Region) -> Region:
            chosen = unknown_set("X", little.arity)
            return (little | chosen if name == follower else little) | self._opening(name)

        return self._rivals(change)

    def covering(self) -> Iterator[Plan]:
        """An index is a pair of neighbouring keys. If it is in X the rivals share its exhausted
        keys, whose points must cover those of the keys that they split.
        """
        for key, names in by_key(self.family, self.integers).items():
            sections = any(has_sections(self.family, self.sets[name]) for name in names)
            if sections or len(key) == 1:
                pool = Region(("k",), ge(variable("k"), 1))
                yield self._pairing(names), _index(key), pool

    def _pairing(self, names: list[str]) -> list[Member]:
        def change(name: str, little: Region) -> Region:
            if name not in names:
                return little
            (index,) = _index(little.point)
            chosen = unknown_set("X", 1).contains([index]) | le(index, 0)
            return shortened(little | self.keys[name], self.domain) & little.where(chosen)

        return self._rivals(change)


def exhausted_keys(collection: Collection) -> Iterator[ExhaustedKeys]:
    """For the first members of each family with sets, if their ranges are fixed."""
    in_l2 = isinstance(collection.space, Sequences)
    for family, integers in starts(collection.families) if in_l2 else ():
        ranges = [p.within.formula for p in family.parameters if p.within is not None]
        if ranges and not any(map(set_atoms, ranges)):
            yield ExhaustedKeys(collection, family, integers)


def _index(key: Index) -> Index:
    return (key[-1] // 2,)
