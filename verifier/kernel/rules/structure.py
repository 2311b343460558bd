"""Rules for `infinite_languages` and `countable`."""

from collections.abc import Iterator

from collections_lib.collection import Collection
from collections_lib.lim.fragments import Fragments
from collections_lib.properties import Value
from verifier.kernel.proof import Fact, Obligation, Rule, require, require_integers


class InfiniteLanguages(Rule, frozen=True):
    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "infinite_languages", True

    def needs(self, collection: Collection) -> Iterator[Obligation]:
        require_integers(collection)
        for family in collection.families:
            language = family.generic("p_")
            finite = language.admissible & ~language.region.infinite()
            yield Obligation(f"every {family.name} is infinite", finite)


class FiniteLanguage(Rule, frozen=True):
    language: str

    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "infinite_languages", False

    def needs(self, collection: Collection) -> Iterator[Obligation]:
        require_integers(collection)
        language = Fragments.of(collection).member(self.language, collection)
        yield Obligation("the language is in the collection", ~language.admissible)
        yield Obligation("the language is finite", language.region.infinite())


class CountableParameters(Rule, frozen=True):
    """There are countably many tuples of integers and finite sets."""

    def conclusion(self, collection: Collection) -> tuple[str, Value]:
        return "countable", True

    def needs(self, collection: Collection) -> Iterator[Fact]:
        sizes = {p.size for family in collection.families for p in family.parameters}
        require(sizes <= {None, "finite"}, "a parameter ranges over infinite sets")
        yield from ()
