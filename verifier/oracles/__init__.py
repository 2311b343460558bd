"""The oracles that the papers' algorithms use, answered exactly."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from collections_lib.collection import Collection
from collections_lib.domains import Point
from collections_lib.errors import InputError
from collections_lib.logic.regions import Region
from verifier.inquiry import Inquiry
from verifier.kernel.budget import Inconclusive
from verifier.languages.language import Language
from verifier.languages.members import language_of, member_named, members
from verifier.oracles import answers
from verifier.oracles.proved import tell_tale_in
from verifier.verdict import Ledger

Named = Language | str
Sample = Language | Iterable[Point]


@lru_cache(maxsize=8)
def _ledger(collection: Collection) -> Ledger:
    return {}


def _inquiry(collection: Collection) -> Inquiry:
    """Runs on one collection share the checker's answers, but not its failures to find one."""
    ledger = _ledger(collection)
    for question in [question for question in ledger if ledger[question].status == "unknown"]:
        del ledger[question]
    return Inquiry(collection, ledger=ledger, for_games=True)


@lru_cache(maxsize=1024)
def _remembered(
    oracle: Callable[..., Language | None], collection: Collection, points: Region, *rest: bool
) -> Language | None:
    return oracle(collection, Language(points, collection.domain), *rest)


class Oracles:
    """Languages are given as `Language` values or by name, such as `"L(3)"`.

    Where no exact answer can be found, an oracle raises `Inconclusive`. `calls` counts the
    questions by kind.
    """

    def __init__(self, collection: Collection) -> None:
        self.collection, self.domain = collection, collection.domain
        self.calls: Counter[str] = Counter()
        self._inquiry = _inquiry(collection)
        self._discrete = collection if collection.space is None else collection.discrete()
        self._named = lru_cache(maxsize=4096)(self._read)

    @property
    def inquiry(self) -> Inquiry:
        return self._inquiry

    @property
    def discrete(self) -> Collection:
        return self._discrete

    def _read(self, name: str, typed: bool) -> Language:
        return language_of(member_named(self.collection, name, typed=typed), self.domain)

    def named(self, name: str, *, typed: bool = True) -> Language:
        """A name that a user has `typed` is refused if it can be read two ways."""
        return self._named(name, typed)

    def language(self, name: Named) -> Language:
        if not isinstance(name, Language):
            return self.named(name)
        if name.domain != self.domain:
            raise InputError(f"the domains {self.domain} and {name.domain} differ")
        return name

    def languages(self) -> Iterator[Language]:
        """In the canonical order."""
        return (language_of(member, self.domain) for member in members(self.collection))

    def membership(self, point: Point, language: Named) -> bool:
        self.calls["membership"] += 1
        return point in self.language(language)

    def consistent(self, sample: Sample, language: Named) -> bool:
        """Whether the language contains the sample; this counts as a question for each point."""
        points = self._sample(sample)
        self.calls["membership"] += points.added.bit_count()
        return points <= self.language(language)

    def subset(self, smaller: Named, larger: Named) -> bool:
        self.calls["subset"] += 1
        return self.language(smaller) <= self.language(larger)

    def finite_difference(self, larger: Named, smaller: Named) -> bool:
        self.calls["finite_difference"] += 1
        return (self.language(larger) - self.language(smaller)).is_finite()

    def tell_tale(self, language: Named, *, weak: bool = False) -> Language | None:
        """A tell-tale (Breadth, Definition 2) or a weak one (Definition 9); None if it has none."""
        self.calls["weak_tell_tale" if weak else "tell_tale"] += 1
        try:
            return _remembered(
                answers.tell_tale, self.discrete, self.language(language).region, weak
            )
        except Inconclusive:
            if (found := self._proved_tell_tale(self.language(language), weak)) is None:
                raise
            return found

    def version_space(self, sample: Sample) -> Iterator[Language]:
        """The languages that contain the sample, in the canonical order; it may be endless."""
        self.calls["version_space"] += 1
        return answers.version_space(self.discrete, self._sample(sample))

    def closure(self, sample: Sample) -> Language | None:
        """The intersection of the version space, or None if that is empty."""
        self.calls["closure"] += 1
        return answers.closure(self.discrete, self._sample(sample))

    def between(self, low: Sample, high: Named) -> Language | None:
        """A language M of the collection with low ⊆ M ⊆ high, if there is one."""
        self.calls["between"] += 1
        return answers.between(self.discrete, self._sample(low), self.language(high))

    def core(self, language: Named, sample: Sample) -> Language:
        """The intersection of the language with all M such that sample ⊆ M ⊆ language."""
        self.calls["core"] += 1
        return answers.core(self.discrete, self.language(language), self._sample(sample))

    def core_sample(self, language: Named) -> Language | None:
        """A finite part of the language whose core is infinite; None if there is none."""
        self.calls["core_sample"] += 1
        return _remembered(answers.core_sample, self.discrete, self.language(language).region)

    def _sample(self, sample: Sample) -> Language:
        if isinstance(sample, Language):
            return self.language(sample)
        return Language.of_points(sample, self.domain)

    def _proved_tell_tale(self, language: Language, weak: bool) -> Language | None:
        """The tell-tale that the checker's proof of the condition gives this member."""
        if language.name is None or self.collection.space is not None:
            return None
        verdict = self.inquiry.verdict("weak_angluin" if weak else "angluin")
        return tell_tale_in(verdict, self.collection, member_named(self.collection, language.name))
