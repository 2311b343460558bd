"""Terms, formulas, sets and sentences as Lean text with the same meaning, for a person to read.

A number is an `Int`, a point with several coordinates is a tuple, a set is a predicate, and a
sample is a list. The text uses the names of the library's `Definitions.lean`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.lim.printing import comparison_sides
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Compare,
    Formula,
    Or,
    Predicate,
    Quantified,
    any_of,
    conjuncts,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import Binder, Count, Supremum
from collections_lib.logic.terms import Atom, Term, Word
from collections_lib.properties import DEFINED

ANY_POINT = "α"
_RELATIONS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "<": "<", ">": ">"}
# How tightly a text binds. A quantifier or an arrow reaches as far to the right as it can.
_OPEN, _OR, _AND, _ATOM = range(4)
_Text = tuple[str, int]


class Untranslatable(Exception):
    """The message says what Lean's side has no counterpart for."""


def lean_name(name: str) -> str:
    """Of a built-in property: `WeakAngluin`, or for a number `closureDimension`."""
    joined = name.title().replace("_", "")
    return joined[0].lower() + joined[1:] if DEFINED[name].numeric else joined


# No bound name may hide one of these.
_LIBRARY_NAMES = frozenset(
    {"Int", "List", "Prop", "True", "False", ANY_POINT, "Language", "Collection"}
    | {"Finite", "Infinite", "AtMost", "Prime", "supSize", *map(lean_name, DEFINED)}
)


def point_type(arity: int) -> str:
    return " × ".join(["Int"] * arity)


def bracketed(text: str) -> str:
    """As an argument of a function."""
    return text if re.fullmatch(r"[\w'«»]+", text) else f"({text})"


class Scope(Struct, frozen=True):
    """What our names are called in Lean. Each free name must first be bound, by a `with_` method.

    Numbers and sets have separate names here and share them there, so a name may be changed.
    Where the points are of `ANY_POINT`, words stand for them, and can only be compared.
    """

    point: str  # the type of the collection's points
    collection: str = "C"
    properties: Mapping[str, str] = {}  # a file's own, each with the name of its definition
    reserved: frozenset[str] = frozenset()  # other Lean names that must stay visible
    variables: Mapping[str, str] = {}
    sets: Mapping[str, str] = {}
    samples: frozenset[str] = frozenset()  # the sets that are lists

    def new_name(self, name: str) -> str:
        """A Lean identifier like the name, which hides no other."""
        used = [self.collection, *self.reserved, *self.properties.values()]
        used += [*self.variables.values(), *self.sets.values()]
        taken = _LIBRARY_NAMES.union(each.strip("«»") for each in used)
        new = re.sub(r"[^\w']", "_", name)
        while new in taken or not new.strip("_"):
            new += "'"
        # No keyword is a single letter, or has a digit or a prime.
        is_plain = re.fullmatch(r"[A-Za-z]|[A-Za-z][A-Za-z_]*[0-9'][\w']*", new, re.ASCII)
        return new if is_plain else f"«{new}»"

    def with_variables(self, names: Iterable[str]) -> Scope:
        scope = self
        for name in names:
            scope = replace(scope, variables={**scope.variables, name: scope.new_name(name)})
        return scope

    def with_set(self, name: str, *, is_sample: bool = False) -> Scope:
        samples = self.samples | {name} if is_sample else self.samples - {name}
        return replace(self, sets={**self.sets, name: self.new_name(name)}, samples=samples)

    def term(self, term: Term) -> str:
        if isinstance(term, Word):
            self._require_any_point()
            match term.pieces:
                case (str(name),):
                    return self.variables[name]
            raise Untranslatable("it speaks of the letters of a word")
        pieces = [(factor, self._multiple(atom, abs(factor))) for atom, factor in term.parts]
        if term.const or not pieces:
            pieces.append((term.const, str(abs(term.const))))
        (sign, text), *rest = sorted(pieces, key=lambda piece: piece[0] < 0)
        first = f"-{bracketed(text)}" if sign < 0 else text
        return first + "".join(f" {'-' if factor < 0 else '+'} {each}" for factor, each in rest)

    def tuple_of(self, terms: Sequence[Term]) -> str:
        """A point, as an argument of a function."""
        return bracketed(", ".join(map(self.term, terms)))

    def formula(self, formula: Formula, subjects: Sequence[str] = ()) -> str:
        """A `Prop`. A comparison has the `subjects` on its left."""
        return self._formula(formula, subjects)[0]

    def region(self, points: Region) -> str:
        """A predicate on points."""
        inner = self.with_variables(points.names)
        pattern = bracketed(", ".join(inner.variables[name] for name in points.names))
        body = inner.formula(points.formula, points.names)
        return f"fun ({pattern} : {self.type_of(points)}) => {body}"

    def supremum(self, largest: Supremum) -> str:
        """A `Number`."""
        inner = self.with_set(largest.name, is_sample=True)
        items = [*inner._range(largest.name, largest.within), *inner._conjuncts(largest.body, ())]
        bound = f"{inner.sets[largest.name]} : List {bracketed(self.type_of(largest.within))}"
        return f"supSize fun {bound} => {_conjunction(items)[0]}"

    def sentence(self, sentence: Formula | Supremum) -> str:
        return self.supremum(sentence) if isinstance(sentence, Supremum) else self.formula(sentence)

    def type_of(self, points: Region) -> str:
        return " × ".join([self._sort(points.sort == "word")] * points.arity)

    def _sort(self, is_word: bool) -> str:
        if is_word:
            self._require_any_point()
        return ANY_POINT if is_word else "Int"

    def _require_any_point(self) -> None:
        if self.point != ANY_POINT:
            raise Untranslatable("it speaks of words")

    def _multiple(self, atom: Atom, factor: int) -> str:
        text = self._atom(atom)
        return text if factor == 1 else f"{factor} * {bracketed(text)}"

    def _atom(self, atom: Atom) -> str:
        """Lean's `/` and `%` are Python's for a positive divisor. Ours give 0 for any other."""
        if isinstance(atom, str):
            return self.variables[atom]
        if atom.operator == "length":
            raise Untranslatable("it speaks of the length of a word")
        left, right = bracketed(self.term(atom.left)), bracketed(self.term(atom.right))
        if atom.operator == "*":
            return f"{left} * {right}"
        is_positive = not atom.right.parts and atom.right.const > 0
        if atom.operator == "^":
            guarded = f"(if 0 ≤ {right} then {left} ^ Int.toNat {right} else 0 : Int)"
            return f"{left} ^ {right}" if is_positive else guarded
        text = f"{left} {atom.operator[0]} {right}"
        return text if is_positive else f"(if 0 < {right} then {text} else 0 : Int)"

    def _formula(self, part: Formula, subjects: Sequence[str]) -> _Text:
        match part:
            case Compare():
                left, relation, right = comparison_sides(part, subjects)
                return f"{self.term(left)} {_RELATIONS[relation]} {self.term(right)}", _ATOM
            case Predicate():
                return self._predicate(part), _ATOM
            case And():
                return _conjunction(self._conjuncts(part, subjects))
            case Or():
                return self._disjunction(part, subjects)
            case Count():
                text = f"AtMost {part.least - 1} ({self.region(part.points)})"
                return f"¬ {text}" if part.truth else text, _ATOM
            case Quantified():
                return self._quantified(part)
        assert isinstance(part, Binder)
        return self._binder(part)

    def _conjuncts(self, part: Formula, subjects: Sequence[str]) -> list[_Text]:
        return [self._formula(item, subjects) for item in conjuncts(part)]

    def _universal(self, body: Formula, subjects: Sequence[str]) -> _Text:
        """Under `∀`, the leading comparisons are the range: `x ≥ 0 → ...`."""
        if not isinstance(body, Or):
            return self._formula(body, subjects)
        guards = list(takewhile(lambda item: isinstance(item, Compare), body.items[:-1]))
        premises = [self._formula(~each, subjects) for each in guards]
        return _implication(premises, self._formula(any_of(body.items[len(guards) :]), subjects))

    def _disjunction(self, part: Or, subjects: Sequence[str]) -> _Text:
        """The items that read as denials become the premises of an implication."""
        if part == FALSE:
            return "False", _ATOM
        denials = [item for item in part.items if _is_denial(item)]
        denials = denials[:-1] if len(denials) == len(part.items) else denials
        rest = [self._formula(item, subjects) for item in part.items if item not in denials]
        conclusion = (" ∨ ".join(_within(each, _AND) for each in rest), _OR)
        premises = [text for item in denials for text in self._conjuncts(~item, subjects)]
        return _implication(premises, conclusion if rest[1:] else rest[0])

    def _predicate(self, part: Predicate) -> str:
        if part.kind == "same":
            return (" = " if part.truth else " ≠ ").join(map(self.term, part.arguments))
        if part.kind == "property":
            text = f"{self.properties.get(part.name) or lean_name(part.name)} {self.collection}"
        elif part.kind == "prime":
            text = f"Prime {self.tuple_of(part.arguments)}"
        elif part.kind not in ("member", "given"):
            raise Untranslatable("it speaks of the letters of a word")
        elif part.name in self.samples:
            sign = "∈" if part.truth else "∉"
            return f"{self.tuple_of(part.arguments)} {sign} {self.sets[part.name]}"
        else:
            text = f"{self.sets[part.name]} {self.tuple_of(part.arguments)}"
        return text if part.truth else f"¬ {text}"

    def _quantified(self, part: Quantified) -> _Text:
        words = part.body.words().intersection(part.names)
        if part.kind in ("finite", "infinite"):
            points = Region(part.names, part.body, "word" if words else "integer")
            return f"{part.kind.title()} ({self.region(points)})", _ATOM
        inner = self.with_variables(part.names)
        sorts = {inner.variables[name]: self._sort(name in words) for name in part.names}
        bound = " ".join(f"({name} : {sort})" for name, sort in sorts.items())
        if len(kinds := set(sorts.values())) == 1:
            bound = f"{' '.join(sorts)} : {kinds.pop()}"
        if part.kind == "forall":
            return f"∀ {bound}, {inner._universal(part.body, part.names)[0]}", _OPEN
        return f"∃ {bound}, {inner.formula(part.body, part.names)}", _OPEN

    def _binder(self, part: Binder) -> _Text:
        guards: list[_Text] = []
        if part.sort == "language":
            inner = self.with_set(part.name)
            bound = inner.sets[part.name]
            guards.append((f"{self.collection} {bound}", _ATOM))
        elif part.sort == "sample":
            assert part.within is not None
            inner = self.with_set(part.name, is_sample=True)
            bound = f"{inner.sets[part.name]} : List {bracketed(self.type_of(part.within))}"
            guards += inner._range(part.name, part.within)
            if part.most is not None:
                guards.append((f"{inner.sets[part.name]}.length ≤ {part.most}", _ATOM))
        else:
            inner = self.with_variables([part.name])
            bound = f"{inner.variables[part.name]} : {self._sort(part.sort == 'word')}"
        if part.kind == "forall":
            return f"∀ {bound}, {_implication(guards, inner._universal(part.body, ()))[0]}", _OPEN
        return f"∃ {bound}, {_conjunction(guards + inner._conjuncts(part.body, ()))[0]}", _OPEN

    def _range(self, sample: str, within: Region) -> list[_Text]:
        if within.formula == TRUE:
            return []
        return [self._formula(within.unknown(sample).inside(within), ())]


def _is_denial(part: Formula) -> bool:
    """Such as `x ∉ L`, or `∃ x, x ∈ T ∧ x ∉ L`, which denies that T ⊆ L."""
    match part:
        case Predicate():
            return not part.truth
        case Quantified(kind="exists"):
            return any(map(_is_denial, conjuncts(part.body)))
        case Count():
            return part.truth
    return False


def _within(text: _Text, level: int) -> str:
    return text[0] if text[1] >= level else f"({text[0]})"


def _conjunction(items: Sequence[_Text]) -> _Text:
    if len(items) < 2:
        return items[0] if items else ("True", _ATOM)
    *first, last = items
    end = last[0] if last[0][0] in "∀∃" and last[1] == _OPEN else _within(last, _ATOM)
    level = _OPEN if end[0] in "∀∃" else _AND
    return " ∧ ".join([*(_within(each, _ATOM) for each in first), end]), level


def _implication(premises: Sequence[_Text], conclusion: _Text) -> _Text:
    if not premises:
        return conclusion
    return " → ".join([*(_within(each, _OR) for each in premises), conclusion[0]]), _OPEN
