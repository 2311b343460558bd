"""Notions of success. Each module of this package lists some in a tuple `NOTIONS`."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from collections_lib.properties import PROPERTIES, Setting
from proofs.game import Moment
from proofs.plugins import discovered, named
from proofs.trace import Kind
from verifier.languages import Language

Criterion = Literal["uniqueness", "finite_non_uniqueness", "neither", "unknown"]
STABLE = "stable_"
_OF_PROPERTY = {
    "generatable": "generation",
    "identifiable": "identification",
    "uniformly_generatable": "uniform_generation",
    "non_uniformly_generatable": "non_uniform_generation",
}


def distinct_points(moment: Moment) -> int:
    return int(moment.sample.size())


class Notion(Struct, frozen=True):
    """`holds(moment, target)` says whether the generator succeeds at one round."""

    name: str
    holds: Callable[[Moment, Language], bool]
    meaning: str = ""
    criterion: Criterion = "unknown"  # Breadth, Definitions 15 and 17
    kinds: tuple[Kind, ...] = ("language",)  # the outputs that can show it
    needs_guess: bool = False
    # Says what went wrong at a round at which it fails.
    explain: Callable[[Moment, Language], str | None] | None = None
    # Says why a final stretch of rounds, at each of which it holds, is not enough.
    objection: Callable[[Sequence[Moment], Language], str | None] | None = None
    measure: Callable[[Moment], int] = distinct_points
    settings: tuple[Setting, ...] = ("discrete",)
    by_default: bool = True  # `play` scores it without being asked
    unstable: "Notion | None" = None  # of a stable notion, the same without stability


def notions(setting: Setting) -> dict[str, Notion]:
    return discovered(__name__, "NOTIONS", setting)


def notion_named(name: str, setting: Setting) -> Notion:
    return named("notion", _OF_PROPERTY.get(name, name), notions(setting))


def is_built_in_name(name: str, setting: Setting) -> bool:
    return _OF_PROPERTY.get(name, name) in notions(setting)


def is_custom(notion: Notion, setting: Setting) -> bool:
    return notions(setting).get(notion.name) is not notion


def property_of(notion: Notion) -> str | None:
    """The property which says that some generator meets the notion in the limit."""
    name = {value: key for key, value in _OF_PROPERTY.items()}.get(notion.name, notion.name)
    return name if name in PROPERTIES else None
