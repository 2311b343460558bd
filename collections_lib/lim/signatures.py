"""A member's arguments as its file has them: `L({1, 2})`, though the set was read as two points."""

from collections.abc import Iterator
from itertools import pairwise

from collections_lib.collection import ENDS, Argument, Member, Written, with_arguments
from collections_lib.logic.formulas import FALSE, TRUE
from collections_lib.logic.regions import Region, as_points, listed, listed_points, precedes
from collections_lib.logic.terms import ONE, ZERO, Term, repeated

FILLERS = {"integer": ZERO, "word": repeated("")}  # the points' parameters, for the empty set


def written_arguments(member: Member) -> Iterator[tuple[Region | None, Argument]]:
    """Each argument or, after a whole set, what the argument lacks of it."""
    if not member.family.written:
        yield from ((None, each) for each in member.arguments)
        return
    named = member.named
    for each in member.family.signature:
        whole = None if each.whole is None else with_arguments(each.whole, named)
        if each.form == "itself":
            yield whole, named[each.parameters[0]]
        elif (points := _points(each, member)) is not None:
            assert isinstance(each.value, Region)
            yield whole, listed(each.value.arity, points) if points else each.value.where(FALSE)
        else:
            assert isinstance(each.value, Region)
            yield None, with_arguments(each.value, named)


def is_named_as_written(member: Member) -> bool:
    """Whether the written sets give the arguments back."""
    written = member.family.signature if member.family.written else ()
    listings = (each for each in written if each.form != "itself")
    return all(_points(each, member) is not None for each in listings)


def _points(written: Written, member: Member) -> list[tuple[Term, ...]] | None:
    """In rising order, if the arguments are plainly those that these points are read as."""
    assert isinstance(written.value, Region)
    values = [member.named[name] for name in written.parameters]
    numbers = [each for each in values if isinstance(each, Term)]
    if written.form == "points or none" and (flag := numbers.pop(0)) != ONE:
        return [] if flag == ZERO and {*numbers} == {FILLERS[written.value.sort]} else None
    points = as_points(numbers, written.value.arity)
    if written.form in ENDS:
        assert isinstance(values[1], Region)
        if (rest := listed_points(values[1])) is None:
            return None
        rest.sort(key=lambda point: point[0].const)
        points = rest + points if written.form == "max" else points + rest
    while written.form not in ENDS and points[1:] and points[-1] == points[-2]:
        points.pop()
    return points if all(precedes(*pair) == TRUE for pair in pairwise(points)) else None
