"""The oracles that the papers' algorithms use, answered exactly."""

from collections import Counter
from collections.abc import Iterable, Iterator

from collections_lib.collection import Collection
from collections_lib.domains import Point, to_coordinates
from verifier.arithmetic.elimination import without_quantifiers
from verifier.arithmetic.instantiation import find_model
from verifier.inquiry import Inquiry
from verifier.kernel import definitions
from verifier.kernel.solver import Inconclusive
from verifier.languages import Language
from verifier.members import language_of, member_named, members

Named = Language | str


class Oracles:
    """Languages are given as `Language` values or by name, such as `"L(3)"`."""

    def __init__(self, collection: Collection) -> None:
        self.collection, self.domain = collection, collection.domain
        self.calls: Counter[str] = Counter()
        self.inquiry = Inquiry(collection)

    def language(self, name: Named) -> Language:
        if isinstance(name, Language):
            return name
        return language_of(member_named(self.collection, name), self.domain)

    def languages(self) -> Iterator[Language]:
        """In the canonical order."""
        return (language_of(member, self.domain) for member in members(self.collection))

    def membership(self, point: Point, language: Named) -> bool:
        self.calls["membership"] += 1
        return point in self.language(language)

    def subset(self, smaller: Named, larger: Named) -> bool:
        self.calls["subset"] += 1
        return self.language(smaller) <= self.language(larger)

    def finite_difference(self, larger: Named, smaller: Named) -> bool:
        self.calls["finite_difference"] += 1
        return (self.language(larger) - self.language(smaller)).is_finite()

    def closure(self, sample: Iterable[Point]) -> Language | None:
        """The intersection of the version space, or None if that is empty."""
        self.calls["closure"] += 1
        self._require_linear()
        consistent = definitions.containing(map(to_coordinates, sample))
        if find_model(definitions.some_language(self.collection, consistent, frozenset())) is None:
            return None
        closed = definitions.closure(self.collection, consistent, frozenset())
        return Language(without_quantifiers(closed), self.domain)

    def _require_linear(self) -> None:
        if self.collection.discrete().kind != "linear":
            raise Inconclusive("this oracle needs a linear collection")
