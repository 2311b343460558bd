"""Which argument to try for each kind of generation."""

from collections.abc import Callable, Iterator

from verifier.finders.asking import Asker
from verifier.finders.generation.diagonals import dodging
from verifier.finders.generation.lures import luring
from verifier.finders.generation.ranks import ranked
from verifier.finders.generation.unions import has_few_cores, increasing_union
from verifier.kernel.proof import Rule
from verifier.verdict import Guess, Undecided


def game(inquiry: Asker, name: str) -> Iterator[Guess]:
    if not _holds(inquiry, "countable"):
        yield from map(Guess, _SEARCHES[name](inquiry))


def _holds(inquiry: Asker, *premises: str) -> bool:
    return any(inquiry.value(name) is True for name in premises)


def _non_uniform(inquiry: Asker) -> Iterator[Rule]:
    if not _holds(inquiry, "uniformly_generatable"):
        yield from increasing_union(inquiry, "non_uniformly_generatable")
        yield from dodging(inquiry.collection, "non_uniformly_generatable")
        raise Undecided("neither an increasing union of simple classes nor an adversary was found")


def _in_the_limit(inquiry: Asker) -> Iterator[Rule]:
    """Of the arguments that are quick to find, those that are quick to read come first."""
    collection = inquiry.collection
    yield from dodging(collection, "generatable")
    if has_few_cores(collection) and _holds(inquiry, "finite_union"):
        return
    yield from ranked(collection, "generatable", thorough=False)
    yield from luring(collection)
    yield from ranked(collection, "generatable")
    raise Undecided("neither ranked witnesses nor a diagonal adversary was found")


def _stable_coverage(inquiry: Asker) -> Iterator[Rule]:
    if _holds(inquiry, "uniformly_generatable") or inquiry.value("generatable") is False:
        return
    yield from ranked(inquiry.collection, "stable_infinite_coverage", thorough=False)
    if inquiry.value("core_condition") is not False:
        yield from ranked(inquiry.collection, "stable_infinite_coverage")
        raise Undecided("no theorem decides it for this uncountable collection")


def _with_feedback(inquiry: Asker) -> Iterator[Rule]:
    yield from ranked(inquiry.collection, "generatable_with_feedback")
    yield from dodging(inquiry.collection, "generatable_with_feedback")
    raise Undecided("neither countably many cores nor a diagonal adversary was found")


def _non_uniform_with_noise(inquiry: Asker) -> Iterator[Rule]:
    yield from increasing_union(inquiry, "non_uniform_with_noise")
    yield from dodging(inquiry.collection, "non_uniform_with_noise")
    if not _holds(inquiry, "sample_free"):
        raise Undecided("neither an increasing union of simple classes nor an adversary was found")


def unbounded_closure(inquiry: Asker, name: str) -> Iterator[Guess]:
    yield from map(Guess, ranked(inquiry.collection, "eventually_unbounded_closure"))


_SEARCHES: dict[str, Callable[[Asker], Iterator[Rule]]] = {
    "non_uniformly_generatable": _non_uniform,
    "generatable": _in_the_limit,
    "stable_infinite_coverage": _stable_coverage,
    "generatable_with_feedback": _with_feedback,
    "non_uniform_with_noise": _non_uniform_with_noise,
}
