"""Terms. Each has a sort, and using it at the other one raises `IllSorted`.

An integer term is kept as a constant plus a sum of multiples of variables and operations.
A word is kept as a row of variables and repeated words. Every operation is total: a divisor that is
not positive, or a negative exponent, gives 0, and a negative count gives the empty word.
A file must prove that it never meets these cases, so the choice is not visible to users.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from math import gcd
from typing import ClassVar, Literal, NoReturn

from msgspec import Struct

from collections_lib.errors import TooLarge
from collections_lib.limits import MAX_DIGITS, MAX_LETTERS

Sort = Literal["integer", "word"]
Operator = Literal["//", "%", "*", "^", "length"]
_MAX_BITS = MAX_DIGITS * 10 // 3


class IllSorted(TypeError):
    """The reader refuses such texts with their place, so this is a fault or a forged witness."""

    def __init__(self, *_: object) -> None:
        super().__init__("a word stands where a number belongs, or a number where a word does")


class Operation(Struct, frozen=True, cache_hash=True):
    operator: Operator
    left: Term
    right: Term
    key: str  # orders the parts of a term; the tilde puts operations after variables

    def __str__(self) -> str:
        return self.key

    @property
    def is_nonlinear(self) -> bool:
        return self.operator in ("*", "^") or bool(self.right.parts)


Atom = str | Operation


class Term(Struct, frozen=True, cache_hash=True):
    """Build terms with `variable`, `constant` and Python's arithmetic operators."""

    sort: ClassVar[Sort] = "integer"

    parts: tuple[tuple[Atom, int], ...]
    const: int
    free: frozenset[str]

    def __add__(self, other: Term | int) -> Term:
        if isinstance(other, int):
            return Term(self.parts, self.const + other, self.free)
        if not other.parts:
            return Term(self.parts, self.const + other.const, self.free)
        return linear((*self.parts, *other.parts), self.const + other.const)

    __radd__ = __add__

    def __neg__(self) -> Term:
        return self * -1

    def __sub__(self, other: Term | int) -> Term:
        return self + -other

    def __rsub__(self, other: int) -> Term:
        return -self + other

    def __mul__(self, other: Term | int) -> Term:
        if isinstance(other, int):
            if other == 0:
                return ZERO
            parts = tuple([(atom, factor * other) for atom, factor in self.parts])
            return Term(parts, self.const * other, self.free)
        if not other.parts:
            return self * other.const
        if not self.parts:
            return other * self.const
        return _operation("*", *sorted((self, other), key=_key))

    __rmul__ = __mul__

    def __floordiv__(self, other: Term | int) -> Term:
        divisor = as_term(other)
        return _operation("//", self, divisor) if divisor.parts else _floor(self, divisor.const)

    def __mod__(self, other: Term | int) -> Term:
        divisor = as_term(other)
        return _operation("%", self, divisor) if divisor.parts else _mod(self, divisor.const)

    def __pow__(self, other: Term | int) -> Term:
        exponent = as_term(other)
        if not exponent.parts and not self.parts:
            return constant(power(self.const, exponent.const))
        if exponent in (ZERO, ONE):
            return self if exponent.const else ONE
        return _operation("^", self, exponent)

    def coefficient(self, atom: Atom) -> int:
        return next((factor for part, factor in self.parts if part == atom), 0)

    def operations(self) -> Iterator[Operation]:
        """Every operation in the term, nested ones too."""
        for atom, _ in self.parts:
            if not isinstance(atom, str):
                yield atom
                yield from atom.left.operations()
                yield from atom.right.operations()

    def words(self) -> frozenset[str]:
        """The variables that stand for words."""
        found = NO_VARIABLES
        for atom, _ in self.parts:
            if not isinstance(atom, str):
                found = found.union(atom.left.words(), atom.right.words())
        return found

    @property
    def has_words(self) -> bool:
        return self.sort == "word" or any(op.operator == "length" for op in self.operations())

    @property
    def depth(self) -> int:
        """How deeply operations are nested."""
        operations = [atom for atom, _ in self.parts if not isinstance(atom, str)]
        return max((1 + max(op.left.depth, op.right.depth) for op in operations), default=0)

    def hides(self, name: str) -> bool:
        """Whether the variable occurs inside an operation."""
        return any(
            not isinstance(atom, str) and (name in atom.left.free or name in atom.right.free)
            for atom, _ in self.parts
        )

    @property
    def is_linear(self) -> bool:
        return all(op.operator in ("//", "%") and not op.right.parts for op in self.operations())

    def substitute(self, values: Mapping[str, Term]) -> Term:
        if self.free.isdisjoint(values):
            return self
        parts: list[tuple[Atom, int]] = []
        const = self.const
        for atom, factor in self.parts:
            if not isinstance(atom, str):
                new = apply(
                    atom.operator, atom.left.substitute(values), atom.right.substitute(values)
                )
            elif atom in values:
                if (new := values[atom]).sort != "integer":
                    raise IllSorted
            else:
                parts.append((atom, factor))
                continue
            parts += [(part, factor * inner) for part, inner in new.parts]
            const += factor * new.const
        return linear(parts, const)

    def value(self, values: Mapping[str, int]) -> int:
        total = self.const
        for atom, factor in self.parts:
            if isinstance(atom, str):
                total += factor * values[atom]
            else:
                total += factor * _calculate(
                    atom.operator, atom.left.value(values), atom.right.value(values)
                )
        return total


class Repeat(Struct, frozen=True, cache_hash=True):
    """A fixed word, so many times. With a constant count it is written out, and `times` is 1."""

    letters: str
    times: Term


Piece = str | Repeat


class Word(Term, frozen=True):
    """Build words with `variable`, `repeated` and `concatenation`. They have no arithmetic."""

    sort: ClassVar[Sort] = "word"
    pieces: tuple[Piece, ...]

    def _refuse(self, other: object) -> NoReturn:
        raise IllSorted

    # Python asks a subclass first, so the reflected ones also stop `number + word`.
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __pow__ = __rpow__ = _refuse

    def value(self, values: Mapping[str, int]) -> int:
        raise IllSorted

    @property
    def letters(self) -> str | None:
        """The word itself, if it has no variable."""
        return None if self.free else "".join(each.letters for each in self._repeats())

    def _repeats(self) -> list[Repeat]:
        return [each for each in self.pieces if isinstance(each, Repeat)]

    def operations(self) -> Iterator[Operation]:
        return (op for each in self._repeats() for op in each.times.operations())

    def words(self) -> frozenset[str]:
        own = frozenset(each for each in self.pieces if isinstance(each, str))
        return own.union(*[each.times.words() for each in self._repeats()])

    def hides(self, name: str) -> bool:
        return any(name in each.times.free for each in self._repeats())

    def substitute(self, values: Mapping[str, Term]) -> Term:
        def replaced(piece: Piece) -> Term:
            if isinstance(piece, Repeat):
                return repeated(piece.letters, piece.times.substitute(values))
            new = values.get(piece, word_of([piece]))
            return word_of(new.free) if isinstance(new, _NewName) else new

        return self if self.free.isdisjoint(values) else concatenation(map(replaced, self.pieces))


class _NewName(Term, frozen=True):
    """What a variable of either sort is renamed to."""


NO_VARIABLES: frozenset[str] = frozenset()
ZERO = Term((), 0, NO_VARIABLES)
ONE = Term((), 1, NO_VARIABLES)


def constant(value: int) -> Term:
    return Term((), value, NO_VARIABLES)


def word_of(pieces: Iterable[Piece]) -> Word:
    kept: list[Piece] = []
    for piece in pieces:
        last = kept[-1] if kept else ""
        if (
            isinstance(piece, Repeat)
            and isinstance(last, Repeat)
            and piece.times == last.times == ONE
        ):
            kept[-1] = Repeat(last.letters + piece.letters, ONE)
        else:
            kept.append(piece)
    free = NO_VARIABLES.union(*[[p] if isinstance(p, str) else p.times.free for p in kept])
    alone = ((kept[0], 1),) if len(kept) == 1 and isinstance(kept[0], str) else ()
    return Word(alone, 0, free, tuple(kept))


def pieces_of(word: Term) -> tuple[Piece, ...]:
    if not isinstance(word, Word):
        raise IllSorted
    return word.pieces


def concatenation(words: Iterable[Term]) -> Word:
    return word_of(piece for word in words for piece in pieces_of(word))


def repeated(letters: str, times: Term | int = 1) -> Word:
    count = as_term(times)
    if count.sort != "integer":
        raise IllSorted
    if not count.parts:
        if count.const > 1 and len(letters) * count.const > MAX_LETTERS:
            raise TooLarge(f"a word has more than the limit of {MAX_LETTERS:,} letters")
        letters, count = letters and letters * max(count.const, 0), ONE
    return word_of([Repeat(letters, count)] if letters else [])


def length(word: Term) -> Term:
    def of(piece: Piece) -> Term:
        if isinstance(piece, Repeat) and piece.times == ONE:
            return constant(len(piece.letters))
        return _operation("length", word_of([piece]), ZERO)

    return sum(map(of, pieces_of(word)), ZERO)


def variable(name: str, sort: Sort = "integer") -> Term:
    return word_of([name]) if sort == "word" else Term(((name, 1),), 0, frozenset((name,)))


def variables(names: Iterable[str], sort: Sort = "integer") -> tuple[Term, ...]:
    return tuple([variable(name, sort) for name in names])


def sorted_variables(names: Iterable[str], words: Container[str]) -> tuple[Term, ...]:
    """Words for the names among `words`, and integers for the others."""
    return tuple([variable(name, "word" if name in words else "integer") for name in names])


def names_of(variables: Iterable[Term]) -> tuple[str, ...]:
    return tuple([name for each in variables for name in each.free])


def renaming(old: Iterable[str], new: Iterable[str]) -> dict[str, Term]:
    """For `substitute`. Each variable keeps its sort."""
    pairs = zip(old, new, strict=True)
    return {a: _NewName(((b, 1),), 0, frozenset((b,))) for a, b in pairs if a != b}


def as_term(value: Term | int) -> Term:
    return constant(value) if isinstance(value, int) else value


def constants(values: Mapping[str, int]) -> dict[str, Term]:
    return {name: constant(value) for name, value in values.items()}


def fresh(stems: Iterable[str], taken: Container[str]) -> tuple[str, ...]:
    """A distinct name for each stem, outside `taken`; the stem itself where that is free."""
    names: list[str] = []
    for stem in stems:
        name, number = stem, 1
        while name in taken or name in names:
            number += 1
            name = f"{stem}_{number}"
        names.append(name)
    return tuple(names)


def linear(parts: Iterable[tuple[Atom, int]], const: int = 0) -> Term:
    factors: dict[Atom, int] = {}
    for atom, factor in parts:
        factors[atom] = factors.get(atom, 0) + factor
    kept = [part for part in factors.items() if part[1]]
    if len(kept) > 1:
        kept.sort(key=lambda part: str(part[0]))
    free: set[str] = set()
    for atom, _ in kept:
        if isinstance(atom, str):
            free.add(atom)
        else:
            free.update(atom.left.free, atom.right.free)
    return Term(tuple(kept), const, frozenset(free))


def apply(operator: Operator, left: Term, right: Term) -> Term:
    match operator:
        case "//":
            return left // right
        case "%":
            return left % right
        case "*":
            return left * right
        case "^":
            return left**right
        case "length":
            return length(left)


def power(base: int, exponent: int) -> int:
    """Raises `TooLarge`, before doing the work, for a result far past the digit limit."""
    if exponent < 0:
        return 0
    if (abs(base).bit_length() - 1) * exponent > _MAX_BITS:
        raise TooLarge(f"a number has more than the limit of {MAX_DIGITS:,} digits")
    return int(base**exponent)


def _calculate(operator: Operator, left: int, right: int) -> int:
    match operator:
        case "//":
            return left // right if right > 0 else 0
        case "%":
            return left % right if right > 0 else 0
        case "*":
            return left * right
        case "^":
            return power(left, right)
        case "length":
            raise IllSorted


def _key(term: Term) -> str:
    if isinstance(term, Word):
        return " ".join(
            p if isinstance(p, str) else f"{p.letters!r}^({_key(p.times)})" for p in term.pieces
        )
    return "".join([f"{atom}:{factor}," for atom, factor in term.parts]) + str(term.const)


def _operation(operator: Operator, left: Term, right: Term) -> Term:
    key = f"~{operator}({_key(left)};{_key(right)})"
    return Term(((Operation(operator, left, right, key), 1),), 0, left.free | right.free)


def _floor(term: Term, divisor: int) -> Term:
    if divisor <= 0:
        return ZERO
    # Multiples of the divisor leave the floor, and a common factor cancels.
    whole = [(atom, factor // divisor) for atom, factor in term.parts if factor % divisor == 0]
    rest = [(atom, factor) for atom, factor in term.parts if factor % divisor]
    outside = linear(whole, term.const // divisor)
    if not rest:
        return outside
    common = gcd(divisor, *[factor for _, factor in rest])
    inside = linear([(a, f // common) for a, f in rest], term.const % divisor // common)
    return outside + _operation("//", inside, constant(divisor // common))


def _mod(term: Term, modulus: int) -> Term:
    if modulus <= 0:
        return ZERO
    for atom, factor in term.parts:
        # A remainder differs from its argument by a multiple of its own modulus.
        if isinstance(atom, str) or atom.operator != "%" or atom.right.parts:
            continue
        if atom.right.const % modulus == 0:
            return _mod(term + (atom.left - linear([(atom, 1)])) * factor, modulus)
    half = (modulus - 1) // 2
    parts = [(atom, (factor + half) % modulus - half) for atom, factor in term.parts]
    inside = linear(parts, term.const % modulus)
    return _operation("%", inside, constant(modulus)) if inside.parts else inside
