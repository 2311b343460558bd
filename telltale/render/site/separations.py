"""For each implication, a collection that shows that it does not reverse."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from loky import cpu_count
from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.values import Value
from telltale.api.checking import check
from telltale.api.loading import catalogue, expected
from telltale.api.results import Result
from telltale.api.search import complexity
from verifier.consequences import implied_values
from verifier.synthesis.implications import Arrow, Equivalents, implication_map

_MOST_WORKERS = 3  # a few examples about noise take most of the time


class Example(Struct, frozen=True):
    name: str
    result: Result
    properties: tuple[str, str]  # the one that holds, and the one that fails
    reported: bool  # it has a page; otherwise it comes from the catalogue


def separations(
    reported: dict[str, Result], timeout: float
) -> tuple[list[Equivalents], list[tuple[Arrow, Example | None]]]:
    """The map. Examples come from the report where it has one, and every one is proved."""
    classes, arrows = implication_map()
    own = sorted(reported.items(), key=lambda item: complexity(item[1].collection))
    found = {arrow: next(_examples(arrow, own, reported=True), None) for arrow in arrows}
    entries = dict(sorted(catalogue().items(), key=lambda item: complexity(item[1])))
    # The expect lines only say which entries are worth checking.
    untried = {arrow: _candidates(arrow, entries) for arrow in arrows if found[arrow] is None}
    while untried:
        asked: dict[str, set[str]] = defaultdict(set)
        for arrow, candidates in list(untried.items()):
            if (candidate := next(candidates, None)) is None:
                del untried[arrow]
            else:
                asked[candidate[0]].update(candidate[1])
        checked = _all_checked(asked, entries, timeout)
        found |= {a: next(_examples(a, checked, reported=False), None) for a in untried}
        untried = {arrow: left for arrow, left in untried.items() if found[arrow] is None}
    return classes, list(found.items())


def _examples(
    arrow: Arrow, results: Sequence[tuple[str, Result]], *, reported: bool
) -> Iterator[Example]:
    for name, result in results:
        if (properties := _shown_by(arrow, result)) is not None:
            yield Example(name, result, properties, reported)


def _candidates(
    arrow: Arrow, entries: Mapping[str, Collection]
) -> Iterator[tuple[str, tuple[str, str]]]:
    for name, entry in entries.items():
        if entry.setting == "discrete" and (wanted := arrow.separation(_likely(entry))):
            yield name, wanted


def _all_checked(
    asked: Mapping[str, set[str]], entries: Mapping[str, Collection], timeout: float
) -> list[tuple[str, Result]]:
    threads = ThreadPoolExecutor(min(cpu_count(), _MOST_WORKERS))
    try:
        results = threads.map(lambda n: _checked(entries[n], frozenset(asked[n]), timeout), asked)
        return list(zip(asked, results, strict=True))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


@lru_cache(maxsize=256)
def _checked(entry: Collection, names: frozenset[str], timeout: float) -> Result:
    """A program that writes several reports proves the catalogue's examples once."""
    bare = entry.on(family.name for family in entry.families)
    return check(bare, ["infinite_languages", *names], timeout)


@lru_cache(maxsize=1024)
def _likely(entry: Collection) -> dict[str, Value]:
    usual: dict[str, Value] = {"infinite_languages": True}
    usual |= {} if "sets" in entry.features else {"countable": True}
    return implied_values(usual | expected(entry))


def _shown_by(arrow: Arrow, result: Result) -> tuple[str, str] | None:
    values = {name: verdict.value for name, verdict in result.items() if verdict.confirmed}
    return arrow.separation(values) if result.collection.setting == "discrete" else None
