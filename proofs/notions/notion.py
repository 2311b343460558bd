"""What a notion of success is."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from collections_lib.properties import Setting
from proofs.game import Moment
from proofs.trace import Kind
from verifier.languages import Language

Criterion = Literal["uniqueness", "finite_non_uniqueness", "neither", "unknown"]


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
    needs_candidate: bool = False
