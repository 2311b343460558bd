"""What a player may know."""

from functools import cached_property
from random import Random

from collections_lib.collection import Collection
from verifier.inquiry import Inquiry
from verifier.languages.language import Language
from verifier.languages.variants import Variants
from verifier.oracles import Oracles


class Context:
    """The collection, its oracles and scales, a seeded random source, and the sample so far."""

    def __init__(
        self, collection: Collection, seed: int | str = 0, oracles: Oracles | None = None
    ) -> None:
        self.collection, self.domain, self.scales = collection, collection.domain, collection.scales
        self.oracles = oracles or Oracles(collection)
        self.random = Random(seed)
        self.sample = Language.of_points((), self.domain)
        self.variants = Variants(collection)

    def language(self, name: str) -> Language:
        """By a name that a run holds. What users type goes to `oracles.language` first."""
        return self.oracles.named(name, typed=False)

    @cached_property
    def inquiry(self) -> Inquiry:
        """The checker's verdicts about the collection."""
        return self.oracles.inquiry
