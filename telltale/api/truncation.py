"""Finite views of a collection, and collections that have nothing else."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from msgspec.structs import replace

from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.lim.fragments import domain_named
from collections_lib.membership import Membership
from telltale.api.checking import check_timeout, validated
from telltale.api.loading import Target, load
from verifier.truncation.report import Truncation, truncation
from verifier.workers import in_worker, worker

LANGUAGES, POINTS, TIMEOUT = 48, 16, 300.0
MAX_LANGUAGES, MAX_POINTS, MAX_ENTRIES = 20_000, 100_000, 200_000_000


def truncate(
    target: Target | Membership,
    languages: int = LANGUAGES,
    points: int = POINTS,
    timeout: float = TIMEOUT,
) -> Truncation:
    """Tell-tales, inclusions and closures among the first languages, on the first points.

    Raises `Inconclusive` if no language can be evaluated, or if `timeout` seconds do not suffice.
    """
    for name, value, limit in (
        ("number of languages", languages, MAX_LANGUAGES),
        ("number of points", points, MAX_POINTS),
        ("number of languages times that of points", languages * points, MAX_ENTRIES),
    ):
        if not isinstance(value, int) or not 1 <= value <= limit:
            raise InputError(f"the {name} must be a whole number from 1 to {limit:,}")
    check_timeout(timeout)
    if isinstance(target, Membership):
        return truncation(target, languages, points, timeout)
    collection = load(target)
    with worker() as process:
        warnings = validated(collection, process)
    found: Truncation = in_worker(
        truncation, collection, languages, points, timeout, seconds=timeout
    )
    return replace(found, warnings=warnings + found.warnings)


def from_membership(
    contains: Callable[[Any, Any], object],
    domain: str | Domain = "N",
    indices: int | Iterable[object] | None = None,
    title: str | None = None,
) -> Membership:
    """The languages `{ x : contains(i, x) }`, for `truncate`, `check` and `play`.

    `indices` gives the values of `i` in order, or their number; by default 0, 1, 2, ...
    """
    if not callable(contains):
        raise InputError("expected a function of an index and a point, such as lambda i, x: x != i")
    listed = count() if indices is None else range(indices) if isinstance(indices, int) else indices
    within = domain_named(domain) if isinstance(domain, str) else domain
    collection = Membership(contains, listed, within, title)
    if all(False for _ in collection.indices()):
        raise InputError("the collection has no language: there are no indices")
    return collection
