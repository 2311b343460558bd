"""Some points and some languages of a collection, as a table of bits.

What is shattered there is shattered in the collection. That nothing larger is proves nothing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain, Point, order_key, to_coordinates
from collections_lib.logic.formulas import FALSE, Compare, Junction, is_linear, subformulas
from collections_lib.logic.regions import Region
from verifier.kernel.budget import spend
from verifier.kernel.definitions.shattering import Pattern, every_pattern
from verifier.languages.members import family_members
from verifier.solvers.covers import as_mask
from verifier.solvers.tentative import tentatively
from verifier.truncation.evaluation import Evaluator

_POINTS = 64
_POINTS_OF_TUPLES = 320
_ARGUMENTS = (1, 200, 4_000, 16_000)  # for so many parameters, or more
_ARGUMENTS_OF_PRODUCTS = 1_000
_LISTED = 96
_MAX_QUERIES = 3_000
_LISTING_EFFORT = 1_000_000
_ROUNDS = 160
_ROUNDS_PER_START = 20

Rows = NDArray[np.bool_]


class Window(Struct, frozen=True):
    """A column for each point, with a bit for each language. No two languages look the same."""

    domain: Domain
    points: Sequence[Point]
    columns: Sequence[int]
    languages: Sequence[tuple[Family, Sequence[int]] | Member]

    def parts(self, chosen: Sequence[int]) -> list[int]:
        """For each pattern on these points, the languages that fit it."""
        parts = [(1 << len(self.languages)) - 1]
        for column in (self.columns[k] for k in chosen):
            parts = [half for part in parts for half in (part & ~column, part & column)]
        return parts

    def member(self, pattern: Pattern, chosen: Sequence[int]) -> Member:
        """The first language that fits."""
        part = -1
        for digit, k in zip(pattern, chosen, strict=True):
            part &= self.columns[k] if digit == "1" else ~self.columns[k]
        found = self.languages[(part & -part).bit_length() - 1]
        return found if isinstance(found, Member) else found[0].at(found[1])


def is_arithmetic(family: Family) -> bool:
    """Its formulas only compare terms in integers."""
    whole = family.guard & family.region.formula
    is_plain = all(isinstance(part, Compare | Junction) for part in subformulas(whole))
    return is_plain and not family.has_sets and family.region.sort == "integer"


@lru_cache(maxsize=2)
def near_origin(collection: Collection) -> Window:
    domain = collection.domain
    if domain.arity == 1:
        return window_at(collection, list(islice(domain, _POINTS)))
    # Points in general position need more room than a full square of this many has.
    first = list(islice(domain, 4 * _POINTS_OF_TUPLES))
    spread = Random(0).sample(range(_POINTS, len(first)), _POINTS_OF_TUPLES - _POINTS)
    return window_at(collection, [*first[:_POINTS], *(first[k] for k in sorted(spread))])


def window_at(collection: Collection, points: Sequence[Point]) -> Window:
    evaluator = Evaluator(points, collection.domain)
    found: dict[bytes, tuple[Family, Sequence[int]] | Member] = {}
    for family in sorted(collection.families, key=lambda each: len(each.parameters)):
        on_grid = family.parameters and is_arithmetic(family)
        before = len(found)
        for arguments, row in _on_grid(family, points) if on_grid else ():
            found.setdefault(row, (family, arguments))
        with tentatively(OverflowError, effort=_LISTING_EFFORT):
            for member in islice(family_members(family, collection.domain), _LISTED):
                if (on_grid and len(found) > before) or evaluator.queries > _MAX_QUERIES:
                    break
                found.setdefault(_packed(evaluator.mask(member.region), len(points)), member)
    columns = [as_mask(column) for column in _unpacked(list(found), len(points)).T]
    return Window(collection.domain, points, columns, list(found.values()))


def _packed(mask: int, width: int) -> bytes:
    return mask.to_bytes((width + 7) // 8, "little")


def _unpacked(rows: Sequence[bytes], width: int) -> Rows:
    packed = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), (width + 7) // 8)
    return np.unpackbits(packed, axis=1, count=width, bitorder="little").astype(np.bool_)


@lru_cache(maxsize=8)
def _grid(space: Domain, count: int) -> tuple[list[Point], Evaluator]:
    arguments = list(islice(space, count))
    return arguments, Evaluator(arguments, space)


def _on_grid(family: Family, points: Sequence[Point]) -> Iterator[tuple[Sequence[int], bytes]]:
    """Each point is tested against all small arguments at once."""
    member = family.generic("p_")
    names, count = member.variables, _ARGUMENTS[min(len(member.variables), len(_ARGUMENTS) - 1)]
    if not is_linear(member.admissible & member.region.formula):
        count = min(count, _ARGUMENTS_OF_PRODUCTS)
    negative = [[-(k == j) for k in range(len(names))] for j in range(len(names))]
    signed = any(family.at(each).admissible != FALSE for each in negative)
    arguments, evaluator = _grid(Domain("Z" if signed else "N", len(names)), count)
    formulas = [member.admissible, *(member.region.contains(to_coordinates(x)) for x in points)]
    masks = [_packed(evaluator.mask(Region(names, each)), count) for each in formulas]
    spend(count * len(points) // 100)
    admissible, *inside = _unpacked(masks, count)
    rows = np.ascontiguousarray(np.packbits(np.array(inside), axis=0, bitorder="little").T)
    for k in np.flatnonzero(admissible).tolist():
        yield to_coordinates(arguments[k]), rows[k].tobytes()


def climb(window: Window, size: int) -> list[list[int]]:
    """Sets of points, each with one point of the last swapped for the one that adds most patterns.

    The list ends early with a set that is shattered.
    """
    columns = {column: k for k, column in reversed(list(enumerate(window.columns)))}
    random, tried, chosen = Random(0), list[list[int]](), list[int]()
    candidates = sorted(columns.values())
    if len(candidates) < size or len(window.languages) < 1 << size:
        return []
    for round_ in range(_ROUNDS):
        if round_ % _ROUNDS_PER_START == 0:
            chosen = random.sample(candidates[: 4 * size << round_ // _ROUNDS_PER_START], size)
        kept = random.sample(chosen, size - 1)
        parts = sorted(filter(None, window.parts(kept)), key=int.bit_count)
        # Ties go to early points at first, so that a witness has small numbers.
        order = random.sample(candidates, len(candidates)) if round_ >= size else candidates
        best, missed = _best_split(window, parts, order)
        tried.append(chosen := [*kept, best])
        if not missed and len(parts) == 1 << size - 1:
            break
    return tried


def _best_split(window: Window, parts: Sequence[int], order: Sequence[int]) -> tuple[int, int]:
    """The first point that splits most parts, and how many it leaves whole."""
    best, fewest = order[0], len(parts) + 1
    spend(4 * len(order))
    for k in order:
        column, missed = window.columns[k], 0
        for part in parts:
            if (part & column) in (0, part) and (missed := missed + 1) == fewest:
                break
        else:
            best, fewest = k, missed
            if not missed:
                break
    return best, fewest


def rare_patterns(window: Window, tried: Sequence[Sequence[int]]) -> list[Pattern]:
    """A few patterns, of which each of these sets lacks one when its points are in order."""
    lacking = []
    for chosen in {tuple(sorted(each, key=lambda k: place(window.points[k]))) for each in tried}:
        parts = zip(every_pattern(len(chosen)), window.parts(chosen), strict=True)
        lacking.append({pattern for pattern, part in parts if not part})
    found: list[Pattern] = []
    while counts := Counter(pattern for each in lacking for pattern in each):
        found.append(max(sorted(counts), key=counts.__getitem__))
        lacking = [each for each in lacking if found[-1] not in each]
    return found


def place(point: Point) -> tuple[int, ...]:
    """The order in which the patterns of a set are read."""
    return order_key(point) if isinstance(point, str) else to_coordinates(point)
