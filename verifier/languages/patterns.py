"""Sets of words that need not be regular, such as { x * "a" * x for x in words }."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from itertools import count, groupby, islice

from collections_lib.domains import Domain, Point
from collections_lib.logic.formulas import Formula, Or, eq, gt, solve_for, subformulas
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Piece, length, pieces_of, repeated, word_of
from verifier.kernel.budget import Inconclusive, NotAutomatic, spend
from verifier.kernel.theories.words.equations import as_equations
from verifier.kernel.theories.words.flattening import is_equation, is_fixed
from verifier.solvers.patterns.evaluation import Evaluator, in_order, opened, own_range, sides
from verifier.solvers.patterns.prover import attempt, solution
from verifier.solvers.tentative import tentatively

_FEW = 8  # words of one length, which are tried without a pattern
_LENGTHS = 3  # without a word, before the solver is asked whether any is left
_EFFORT = 2_000_000  # for the next word
_FIRST_EFFORT = 50_000
_MAX_COUNTED = 100_000


class Patterns:
    def __init__(self, points: Region, domain: Domain) -> None:
        self._region, self._domain = points.where(as_equations(points.formula)), domain
        self._evaluator = Evaluator(domain)

    def contains(self, point: Point) -> bool:
        try:
            return self._evaluator.holds(self._region.formula, {self._region.names[0]: str(point)})
        except NotAutomatic:
            return solution(self._region.contains([repeated(str(point))]), self._domain) is not None

    def is_empty(self) -> bool:
        with tentatively(effort=_FIRST_EFFORT):
            return next(self.points(), None) is None
        return solution(self._region.formula, self._domain) is None

    def is_finite(self) -> bool:
        for answer in (False, True):
            other = self._region.infinite() if answer else ~self._region.infinite()
            if isinstance(attempt(other, self._domain), tuple):
                return answer
        raise Inconclusive("cannot tell whether a set of concatenations is finite")

    def size(self) -> int:
        size = sum(1 for _ in islice(self.points(), _MAX_COUNTED + 1))
        if size > _MAX_COUNTED:
            raise Inconclusive(f"a set of concatenations has more than {_MAX_COUNTED:,} words")
        return size

    def points(self) -> Iterator[Point]:
        words = self._in_order()
        while True:
            word = None
            with tentatively(effort=_EFFORT):
                if (word := next(words, None)) is None:
                    return
            if word is None:
                raise Inconclusive("cannot tell whether a set of concatenations has another word")
            yield word

    def _in_order(self) -> Iterator[str]:
        (x,), (name,) = self._region.point, self._region.names
        branches = list(_branches([self._region.formula], name))
        asked = _LENGTHS
        for size in count():
            likely = merge(*[self._likely(each, name, size) for each in branches])
            for word, _ in groupby(likely):
                if self.contains(word):
                    asked = max(asked, size + _LENGTHS)
                    yield word
            if size == asked:
                asked = 2 * size
                if isinstance(
                    attempt(self._region.formula & gt(length(x), size), self._domain), tuple
                ):
                    return

    def _likely(self, items: Sequence[Formula], name: str, size: int) -> Iterator[str]:
        """In order, words of this length among which are all that meet the conjuncts."""
        patterns = [
            pieces_of(b) for _, a, b in sides(items) if a == word_of([name]) and name not in b.free
        ]
        if not patterns or next(islice(self._own(items, name, size), _FEW, None), None) is None:
            return self._own(items, name, size)
        pattern = min(patterns, key=lambda each: len(set(each)) / (len(each) or 1))
        return merge(
            *[
                self._filled(items, pattern, each, {})
                for each in self._lengths(items, pattern, size)
            ]
        )

    def _own(self, items: Sequence[Formula], name: str, size: int) -> Iterator[str]:
        sized = own_range(name, items, {}) & eq(length(word_of([name])), size)
        return in_order(sized, self._domain.alphabet)

    def _lengths(
        self, items: Sequence[Formula], pattern: Sequence[Piece], size: int
    ) -> Iterator[dict[Piece, int]]:
        """Each way to share so many letters among the pieces."""
        spend(10)
        if not pattern:
            yield from () if size else [{}]
            return
        first, rest = pattern[0], [each for each in pattern if each != pattern[0]]
        copies, step = len(pattern) - len(rest), 1 if isinstance(first, str) else len(first.letters)
        for own in [step] if is_fixed(first) else range(0, size // copies + 1, step):
            fits = own * copies == size or (rest and own * copies < size)
            if fits and (not isinstance(first, str) or [*islice(self._own(items, first, own), 1)]):
                later = self._lengths(items, rest, size - own * copies)
                yield from ({first: own} | each for each in later)

    def _filled(
        self,
        items: Sequence[Formula],
        pattern: Sequence[Piece],
        sizes: Mapping[Piece, int],
        known: Mapping[str, str],
    ) -> Iterator[str]:
        """With the lengths fixed, the first variable to differ decides the order."""
        spend(10)
        name = next((each for each in pattern if isinstance(each, str) and each not in known), None)
        if name is None:
            yield "".join(
                known[p] if isinstance(p, str) else p.letters * (sizes[p] // len(p.letters))
                for p in pattern
            )
            return
        for word in self._own(items, name, sizes[name]):
            yield from self._filled(items, pattern, sizes, {**known, name: word})


def _branches(items: Sequence[Formula], name: str) -> Iterator[list[Formula]]:
    """Conjunctions whose union is the set. A union is split only to find a pattern for the word."""
    items = opened(items, [name])
    choices = (i for i in items if isinstance(i, Or) and name in i.free)
    choice = next((i for i in choices if any(map(is_equation, subformulas(i)))), None)
    if choice is None or solve_for(name, items) is not None:
        yield items
        return
    for branch in choice.items:
        yield from _branches([branch, *(each for each in items if each is not choice)], name)
