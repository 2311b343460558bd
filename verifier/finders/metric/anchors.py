"""Finding the anchors: the points whose own closure cannot be exhausted.

The work is done one part of the space at a time, which keeps formulas and witnesses short.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from collections_lib.collection import Collection, Family, Member
from collections_lib.logic.formulas import TRUE, Formula, any_of, conjuncts, exists, solve_for
from collections_lib.logic.regions import Region, coordinates, listed, union
from collections_lib.logic.terms import Term, variable, variables
from collections_lib.spaces import Sequences
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.definitions.witnesses import SIZE, of_size
from verifier.kernel.rules.anchors import Anchors, anchor_names
from verifier.kernel.theories.metric import Geometry
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.sets import possible, reached
from verifier.solvers.simplification import pruned, shortened

_EFFORT = 4_000_000


@lru_cache(maxsize=64)
def find_anchors(collection: Collection, sized: bool = False) -> tuple[Anchors, ...]:
    """As many as are found within the allowance; any of them are sound. If `sized`, a closure
    is taken among the members of at most a given size.
    """
    found = []
    with suppress(Inconclusive), effort_limit(_EFFORT):
        for anchors in _anchors(collection, sized):
            found.append(anchors)
    return tuple(found)


def _anchors(collection: Collection, sized: bool) -> Iterator[Anchors]:
    domain, geometry, space = collection.domain, Geometry(collection), collection.space
    parts: tuple[Region, ...] = (domain.region,)
    if isinstance(space, Sequences):
        parts = tuple(part.points for part in space.parts)
    names = anchor_names(domain.arity)
    for part in parts:
        anchor = generic_point(part, names)
        core = _closure(collection.families, parts, anchor, sized)
        seen, exhausted = [], []
        for family in collection.families:
            integers = (*family.generic("p_").variables, *SIZE.free)
            given, others = _beside(family, parts, anchor, sized)
            spent = given & eliminate(~geometry.lasting(core, others))
            seen.append(_for_some(integers, given))
            exhausted.append(_for_some(integers, spent))
        lasting = part.contains(variables(names)) & any_of(seen) & ~any_of(exhausted)
        if find_model(lasting) is not None:
            yield Anchors(
                shortened(Region(names, lasting), domain), shortened(core, domain, lasting)
            )


@lru_cache(maxsize=256)
def _beside(
    family: Family, parts: tuple[Region, ...], anchor: tuple[Term, ...], sized: bool
) -> tuple[Formula, Region]:
    """When a member can have the anchor, and what else may then be seen."""
    language = family.generic("p_")
    given = _having(language, anchor, sized)
    return possible(given), union([reached(language.region & part, given) for part in parts])


@lru_cache(maxsize=256)
def _closure(
    families: tuple[Family, ...], parts: tuple[Region, ...], anchor: tuple[Term, ...], sized: bool
) -> Region:
    """The anchor's closure, in the parts where that can be infinite."""
    names = coordinates(len(anchor))
    members = [family.generic("p_") for family in families]
    seen = [_having(member, anchor, sized) for member in members]
    consistent = any_of(_for_some(m.variables, s) for m, s in zip(members, seen, strict=True))
    found = [listed(len(names), [])]
    for part in parts:
        point = generic_point(part, names)
        missed = any_of(
            _for_some(member.variables, given & ~member.region.contains(point))
            for member, given in zip(members, seen, strict=True)
        )
        placed = part.contains(variables(names))
        inside = Region(names, placed & pruned(~missed, placed & consistent))
        if find_model(consistent & inside.infinite()) is not None:
            found.append(inside)
    return union(found)


def _having(member: Member, anchor: Sequence[Term], sized: bool) -> Formula:
    return member.admissible & member.region.contains(anchor) & (of_size(member) if sized else TRUE)


def _for_some(integers: Sequence[str], sentence: Formula) -> Formula:
    return eliminate(exists(integers, possible(sentence)))


def generic_point(part: Region, names: Sequence[str]) -> tuple[Term, ...]:
    """Variables, but for the coordinates that the part fixes."""
    items = conjuncts(part.contains(variables(names)))
    solved = {name: solve_for(name, [i for i in items if i.free == {name}]) for name in names}
    return tuple(variable(name) if found is None else found[1] for name, found in solved.items())
