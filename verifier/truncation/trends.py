"""The evidence beside `unknown`: one quantity a property, on three truncations of doubling size."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise

from collections_lib.collection import Collection
from collections_lib.lim.printing import format_point
from verifier.kernel.budget import time_limit
from verifier.kernel.intersections import meet
from verifier.truncation.analysis import dead_sample, reach
from verifier.truncation.order import Order
from verifier.truncation.source import Source
from verifier.truncation.table import Table
from verifier.truncation.tabulation import tabulate

_LANGUAGES, _POINTS = 192, 96
_WATCHED = 12  # a trend shows only in the first languages and points, which every stage has
_STEPS, _QUERIES = 5_000, 4_000
# A closure looks finite only if there are languages to empty the horizon, so it gets few points.
_FEW_POINTS = 24


def trends(source: Source, names: Sequence[str], seconds: float) -> dict[str, str]:
    names = [name for name in names if name in _OBSERVED]
    if not names:
        return {}
    with time_limit(seconds):
        table = tabulate(source, _LANGUAGES, _POINTS, _QUERIES)
    if not table.rows:
        why = table.stopped or "there is no language"
        return dict.fromkeys(names, f"no truncation was examined: {why}")
    metric = isinstance(source, Collection) and source.space is not None
    caveat = "bounded evidence" + (", without the metric" if metric else "")
    early = f" (no more languages were read: {table.stopped})" if table.stopped else ""
    observe = cache(lambda observation: f"{caveat}: {observation(table)}{early}")
    return {name: observe(_OBSERVED[name]) for name in names}


def _stages(table: Table, points: int = _POINTS) -> list[Table]:
    """A collection that is all in the table is all in every stage."""
    whole = len(table.rows) < _LANGUAGES and table.stopped is None
    return [table.cut(-(-len(table.rows) // (1 if whole else k)), points // k) for k in (4, 2, 1)]


def _bounds(stages: Sequence[Table]) -> str:
    languages, points = dict.fromkeys(len(s.rows) for s in stages), [len(s.points) for s in stages]
    return f"with the first {_series(languages)} languages and {_series(points)} points"


def _series(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def _grows(values: Sequence[int]) -> bool:
    return all(a < b for a, b in pairwise(values))


def _reaches(table: Table, watched: Sequence[int], weak: bool) -> list[int]:
    order = Order(table)
    numbers = {index: number for number, alike in enumerate(order.classes) for index in alike}
    return [reach(order.gaps(numbers[index], weak=weak)) for index in watched]


def _tell_tales(table: Table, weak: bool = False) -> str:
    stages, noun = _stages(table), "weak tell-tale" if weak else "tell-tale"
    watched = [first for first, *_ in stages[0].classes().values()][:_WATCHED]
    reaches = [_reaches(stage, watched, weak) for stage in stages]
    for index, *needed in zip(watched, *reaches, strict=True):
        if _grows(needed):
            name = table.names[index]
            moving = f"a {noun} of {name} needs the first {_series(needed)} points"
            return f"{_bounds(stages)}, {moving}, as if {name} had none"
    largest = f"the first {_series(map(max, reaches))} points"
    found = f"the first {len(watched)} distinct languages have {noun}s within {largest}"
    return f"{_bounds(stages)}, {found}, and none keeps moving outwards"


def _weak_tell_tales(table: Table) -> str:
    return _tell_tales(table, weak=True)


def _dead_samples(table: Table, noisy: bool = False) -> str:
    stages = _stages(table, _FEW_POINTS)
    found = [dead_sample(stage, _STEPS, noisy=noisy) for stage in stages]
    sizes = [len(each.points) + (len(each.languages) if noisy else 0) for each in found]
    sample = f"sample whose {'noisy closure' if noisy else 'closure'} looks finite"
    return f"{_bounds(stages)}, {_largest(sample, sizes, all(each.largest for each in found))}"


def _largest(noun: str, sizes: Sequence[int], exact: bool) -> str:
    """A series is shown only if it is a trend: it grows throughout, or it is constant."""
    if _grows(sizes):
        least = "" if exact else "at least "
        return f"the largest {noun} has {least}{_series(sizes)} points, and keeps growing"
    if exact and len(set(sizes)) == 1:
        return f"the largest {noun} has {_series(sizes)} points"
    return f"no trend shows in the size of the largest {noun} (the most found is {max(sizes)})"


def _sufficient_dimension(table: Table) -> str:
    return f"{_dead_samples(table)} (a bound on that size would suffice, and is not needed)"


def _noisy_dead_samples(table: Table) -> str:
    return _dead_samples(table, noisy=True)


def _finite_languages(table: Table) -> str:
    first, following = f"the first {_POINTS} points", f"the next {_POINTS}"
    for name, row in zip(table.names[:_WATCHED], table.rows, strict=False):
        if not row & table.horizon:
            return f"{name} has {row.bit_count()} of {first}, and none of {following}"
    count = len(table.rows[:_WATCHED])
    return f"after {first}, each of the first {count} languages has one of {following}"


def _distinct(table: Table) -> str:
    stages = _stages(table)
    counts = _series(len(set(stage.rows)) for stage in stages)
    return f"{_bounds(stages)}, {counts} languages differ; no truncation can show more than that"


def _thickness(table: Table) -> str:
    stages = _stages(table)
    counts = [
        [sum(row >> position & 1 for row in set(stage.rows)) for stage in stages]
        for position in range(_WATCHED)
    ]
    thickest = max(counts, key=lambda series: (series[-1] - series[-2], series[-1]))
    point = format_point(table.points[counts.index(thickest)])
    return f"{_bounds(stages)}, the point {point} lies in {_series(thickest)} distinct languages"


def _common_core(table: Table) -> str:
    stages = _stages(table, _FEW_POINTS)
    sizes = _series((meet(stage.rows) & stage.window).bit_count() for stage in stages)
    return f"{_bounds(stages)}, all languages share {sizes} points"


def _closures(table: Table, inside: bool = False) -> str:
    """Whether each language's first points have a closure, or a core, that looks infinite."""
    part = table.cut(len(table.rows), _FEW_POINTS)
    noun, window = "core" if inside else "closure", part.window
    for name, row in zip(part.names[:_WATCHED], part.rows, strict=False):
        sample = row & window
        rivals = [m for m in part.rows if m & sample == sample and not (inside and m & ~row)]
        if not meet(rivals) & part.horizon:
            return f"{_bounds([part])}, the {noun} of all these points of {name} looks finite"
    first = f"each of the first {len(part.rows[:_WATCHED])} languages"
    return f"{_bounds([part])}, {first} has a sample whose {noun} looks infinite"


def _sufficient_closures(table: Table) -> str:
    return f"{_closures(table)} (infinite closures suffice for generation, and are not needed)"


def _cores(table: Table) -> str:
    return _closures(table, inside=True)


_OBSERVATIONS: dict[Callable[[Table], str], tuple[str, ...]] = {
    _finite_languages: ("infinite_languages", "uus"),
    _distinct: ("countable",),
    _tell_tales: (
        *("angluin", "identifiable", "list_size", "exact_breadth", "unambiguous"),
        *("stable_exact_breadth", "stable_unambiguous", "stable_approximate_breadth"),
        *("stable_strictly_exhaustive", "hallucination_detectable"),
    ),
    _weak_tell_tales: (
        *("weak_angluin", "approximate_breadth", "exhaustive", "strictly_exhaustive"),
        "stable_exhaustive",
    ),
    _dead_samples: (
        *("closure_dimension", "noisy_closure_dimension(0)"),
        *("uniformly_generatable", "memoryless_generatable"),
    ),
    _sufficient_dimension: ("non_uniformly_generatable",),
    _noisy_dead_samples: (
        *("noisy_closure_dimension", "noisy_closure_dimension(1)"),
        "uniform_with_noise",
    ),
    _thickness: ("finite_thickness",),
    _common_core: ("common_core",),
    _cores: ("stable_infinite_coverage",),
    _closures: ("eventually_unbounded_closure",),
    _sufficient_closures: ("generatable", "infinite_coverage"),
}
# The other properties get no evidence.
_OBSERVED = {name: each for each, names in _OBSERVATIONS.items() for name in names}
