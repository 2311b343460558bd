"""What a table shows: tell-tales, the largest dead sample, and how they change as it grows."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from collections_lib.domains import Point
from verifier.kernel.intersections import largest_intersection, largest_noisy_sample, meet
from verifier.truncation.hitting import smallest_hitting_set
from verifier.truncation.order import Order
from verifier.truncation.table import Table

_STEPS = 100_000
_MAX_STORED_BITS = 10**9


class TellTale(Struct, frozen=True):
    points: tuple[Point, ...]
    smallest: bool  # false if the search for a smaller one was cut short
    reach: int  # no tell-tale lies within fewer of the domain's first points


class Entry(Struct, frozen=True):
    """One language. If it agrees with an earlier one on the points, it gets that one's results."""

    name: str
    same_as: str | None
    size: int
    looks_finite: bool
    covers: tuple[str, ...]  # the largest languages properly inside it
    tell_tale: TellTale
    weak_tell_tale: TellTale


class DeadSample(Struct, frozen=True):
    """The intersection of `languages`, which looks finite. Both are empty if there is none."""

    points: tuple[Point, ...]
    languages: tuple[str, ...]
    largest: bool  # false if the search for a larger one was cut short


class Stage(Struct, frozen=True):
    """A smaller table in brief. It has the tell-tales of the first stage's distinct languages."""

    languages: int
    points: int
    distinct: int
    tell_tales: dict[str, TellTale]
    weak_tell_tales: dict[str, TellTale]
    dead_sample: DeadSample


def reach(gaps: Sequence[int]) -> int:
    return max(((gap & -gap).bit_length() for gap in gaps), default=0)


def entries(table: Table, first: int | None = None) -> list[Entry]:
    """For all the languages, or for the `first` of them against all."""
    order, found = Order(table), {}
    count = len(table.rows[:first])
    for number, alike in enumerate(order.classes):
        if alike[0] >= count:
            continue
        below = sorted(order.classes[other][0] for other in order.covered[number])
        covers = tuple(table.names[index] for index in below)
        gaps, weak_gaps = order.gaps(number, weak=False), order.gaps(number, weak=True)
        strong = _tell_tale(table, gaps)
        weak = strong if weak_gaps == gaps else _tell_tale(table, weak_gaps)
        for index in alike:
            found[index] = Entry(
                table.names[index],
                None if index == alike[0] else table.names[alike[0]],
                order.sets[number].bit_count(),
                not table.rows[index] >> len(table.points),
                covers,
                strong,
                weak,
            )
    return [found[index] for index in range(count)]


def _tell_tale(table: Table, gaps: Sequence[int]) -> TellTale:
    hitting = smallest_hitting_set(gaps)
    return TellTale(table.listed(hitting.points), hitting.smallest, reach(gaps))


def dead_sample(table: Table, steps: int = _STEPS, *, noisy: bool = False) -> DeadSample:
    """With `noisy`, the sample has one more point for each language, which it alone misses."""
    search = largest_noisy_sample if noisy else largest_intersection
    window, steps = table.window, min(steps, _MAX_STORED_BITS // (2 * len(table.points)))
    found = search(table.rows, table.horizon, lambda row: (row & window).bit_count(), steps)
    chosen = sorted(found.chosen)
    points = table.listed(meet([table.rows[index] for index in chosen])) if chosen else ()
    return DeadSample(points, tuple(table.names[index] for index in chosen), found.complete)


def growth(table: Table, known: Sequence[Entry], dead: DeadSample) -> list[Stage]:
    """A quarter of both bounds, half of both, half of each alone, and the table itself."""
    n, m = len(table.rows), len(table.points)
    shares = ((4, 4), (2, 2), (2, 1), (1, 2), (1, 1))
    bounds = sorted({(-(-n // a), -(-m // b)) for a, b in shares})
    parts = [table.cut(languages, points) for languages, points in bounds]
    watched = [first for first, *_ in parts[0].classes().values()]
    stages = []
    for part in parts:
        whole = part is parts[-1]
        found = known if whole else entries(part, watched[-1] + 1)
        stages.append(
            Stage(
                len(part.rows),
                len(part.points),
                len(part.classes()),
                {table.names[index]: found[index].tell_tale for index in watched},
                {table.names[index]: found[index].weak_tell_tale for index in watched},
                dead if whole else dead_sample(part),
            )
        )
    return stages
