"""Sets of words that are linear in the exponents of a few shapes, and regular elsewhere."""

from collections.abc import Iterator, Sequence
from heapq import merge

from collections_lib.domains import Domain, Point, order_key
from collections_lib.logic.formulas import Formula, eq, ge, is_linear, same
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Repeat, variables
from verifier.kernel.budget import NotAutomatic
from verifier.kernel.smt.solver import Solver
from verifier.kernel.theories.words import compiler
from verifier.kernel.theories.words.blocks import size_of
from verifier.kernel.theories.words.flattening import is_fixed
from verifier.kernel.theories.words.shapes import blocks_of, has_shape
from verifier.languages.linear import LinearPoints
from verifier.languages.words import Words
from verifier.solvers.bounded import Rows, as_arithmetic, beyond_shapes, rows_of
from verifier.solvers.linear.optimum import minimum


class BoundedWords:
    """Raises `NotAutomatic` for a set of another kind."""

    def __init__(self, points: Region, domain: Domain) -> None:
        alphabet, (name,), (x,) = domain.alphabet, points.names, points.point

        def is_regular(part: Formula) -> bool:
            try:
                compiler(alphabet).automaton(part)
            except NotAutomatic:
                return False
            return True

        shapes, rest = beyond_shapes(name, points.formula, alphabet, is_regular)
        self._shaped = [_Shaped(each, points, alphabet) for each in rows_of(shapes, alphabet)]
        self._rest = Words(points.where(rest & ~has_shape(x, shapes)), domain)
        self._parts: list[_Shaped | Words] = [*self._shaped, self._rest]

    def contains(self, point: Point) -> bool:
        return any(each.contains(point) for each in self._parts)

    def is_empty(self) -> bool:
        return all(each.is_empty() for each in self._parts)

    def is_finite(self) -> bool:
        return all(each.is_finite() for each in self._parts)

    def size(self) -> int:
        return sum(each.size() for each in self._parts)

    def points(self) -> Iterator[Point]:
        return iter(merge(*[each.points() for each in self._parts], key=order_key))


class _Shaped(LinearPoints):
    """The words of one shape. They are as many as their rows of exponents."""

    def __init__(self, rows: Rows, points: Region, alphabet: str) -> None:
        formula = as_arithmetic(rows.condition & points.contains([rows.word]), alphabet)
        if not is_linear(formula):
            raise NotAutomatic("the exponents are not linear")
        self._word, self._blocks = rows.word, blocks_of(rows.word)
        super().__init__(Region(rows.keys, formula), Domain("N", len(rows.keys)))

    def contains(self, point: Point) -> bool:
        parses = _exponents(str(point), self._blocks)
        return any(LinearPoints.contains(self, each) for each in parses)

    def is_finite(self) -> bool:
        return not self._names or super().is_finite()

    def size(self) -> int:
        return super().size() if self._names else int(not self.is_empty())

    def points(self) -> Iterator[Point]:
        size, shortest = size_of(self._blocks), 0
        while words := self._next_words(ge(size, shortest)):
            yield from words
            shortest = len(words[0]) + 1

    def _next_words(self, long_enough: Formula) -> list[str]:
        """Those of the least length."""
        size, words = size_of(self._blocks), []
        with Solver(self._formula, long_enough) as solver:
            if (model := solver.model()) is not None:
                model = minimum(solver, size, model)
                solver.add(eq(size, size.value(model)))
            while model is not None:
                words.append("".join(b.letters * b.times.value(model) for b in self._blocks))
                solver.add(~same(variables(self._names), [model[name] for name in self._names]))
                model = solver.model()
        return sorted(words)


def _exponents(word: str, blocks: Sequence[Repeat], start: int = 0) -> Iterator[tuple[int, ...]]:
    """Each way to read the word from `start` on as these blocks."""
    if not blocks:
        yield from [()] if start == len(word) else []
        return
    letters, count = blocks[0].letters, 0
    if is_fixed(blocks[0]):
        if word.startswith(letters, start):
            yield from _exponents(word, blocks[1:], start + len(letters))
        return
    while True:
        yield from ((count, *rest) for rest in _exponents(word, blocks[1:], start))
        if not word.startswith(letters, start):
            return
        start, count = start + len(letters), count + 1
