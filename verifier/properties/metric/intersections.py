"""Finding languages whose intersection has a finite cover: dead samples, and growing ones."""

from collections.abc import Iterator
from itertools import product

from collections_lib.collection import Collection, Parameter
from collections_lib.regions import Region, ball
from collections_lib.terms import Term, variable
from verifier.properties.metric.languages import (
    Choose,
    build,
    least,
    moving_integers,
    rivals,
    spelled,
)

T = variable("t")
_MAX_MOVES = 4


def sharing(collection: Collection, radius: Term) -> Iterator[tuple[str, ...]]:
    """Rivals in which one set parameter, or none, also has its points within the radius."""
    for group in rivals(collection.families):
        for name in [*(p.name for p in group[0][0].parameters if p.within is not None), None]:
            members = [
                build(*each, _with_ball(side, name, radius)) for side, each in enumerate(group)
            ]
            yield tuple(dict.fromkeys(spelled(m, collection.domain) for m in members))


def growing(collection: Collection) -> Iterator[tuple[str, ...]]:
    """Candidates in t: a set grows, or integer parameters move."""
    yield from sharing(collection, T)
    moving = [
        spelled(build(family, integers, least(side)), collection.domain)
        for family in collection.families
        for side, time in enumerate((T, T + 1))
        for integers in list(moving_integers(family, time))[:_MAX_MOVES]
    ]
    fixed = dict.fromkeys(text for texts in sharing(collection, T) for text in texts)
    yield from dict.fromkeys(
        (one, other) for one, other in product(moving, [*moving, *fixed]) if one != other
    )


def _with_ball(side: int, name: str | None, radius: Term) -> Choose:
    def choose(parameter: Parameter, within: Region) -> Region:
        little = least(side)(parameter, within)
        return little | (within & ball(within.arity, radius)) if parameter.name == name else little

    return choose
