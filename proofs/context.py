"""What a player may know."""

from collections.abc import Callable
from functools import cached_property
from random import Random

from collections_lib.collection import Collection
from collections_lib.domains import Point
from collections_lib.errors import InputError
from proofs.trace import Feedback, Rules, level
from verifier.inquiry import Inquiry
from verifier.languages.language import Language
from verifier.languages.variants import Variants
from verifier.oracles import Oracles


def _lacking(name: str, what: str) -> Callable[[Point], bool]:
    def refuse(point: Point) -> bool:
        raise InputError(f"context.{name} needs a game with {what}")

    return refuse


class Context:
    """The collection, its oracles and scales, a seeded random source, and the sample so far.

    A generator is also told which game it plays, but not which points are stray or omitted.
    """

    def __init__(
        self, collection: Collection, seed: int | str = 0, oracles: Oracles | None = None
    ) -> None:
        self.collection, self.domain, self.scales = collection, collection.domain, collection.scales
        self.oracles = oracles or Oracles(collection)
        self.random = Random(seed)
        self.sample = Language.of_points((), self.domain)
        self.variants = Variants(collection)
        self.noise: int | None = 0  # at most so many points are stray; None if nothing bounds them
        self.omissions = 0
        self.pairs = False
        self.feedback: Feedback | None = None
        self.answers: dict[Point, bool] = {}  # whether each is in the target; the latest is last
        self.ask: Callable[[Point], bool] = _lacking("ask", "membership feedback")
        self.in_candidate: Callable[[Point], bool] = _lacking("in_candidate", "a candidate")

    def tell(self, rules: Rules) -> None:
        """Which game this is."""
        self.noise = None if isinstance(rules.noise, str) else level(rules.noise)
        self.omissions, self.pairs = level(rules.omissions), rules.pairs
        self.feedback = rules.feedback

    def language(self, name: str) -> Language:
        """By a name that a run holds. What users type goes to `oracles.language` first."""
        return self.oracles.named(name, typed=False)

    @cached_property
    def inquiry(self) -> Inquiry:
        """The checker's verdicts about the collection."""
        return self.oracles.inquiry
