"""Terms, formulas, sets and sentences as Lean text with the same meaning, for a person to read.

A number is an `Int`, a point with several coordinates is a tuple, a set is a predicate, and a
sample is a list. The text uses the names of the library's `Definitions.lean`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.logic.formulas import TRUE, Formula, Predicate
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import Supremum
from collections_lib.logic.terms import Operation, Term, Word
from collections_lib.properties import DEFINED
from telltale.render.lean.shapes import (
    Applied,
    Comparison,
    Conjunction,
    Disjunction,
    Expression,
    Implication,
    Minus,
    Not,
    OverPoints,
    OverSets,
    Shape,
    Size,
    condition,
    shaped,
    spelled,
)

ANY_POINT = "α"
_RELATIONS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "<": "<", ">": ">"}
_QUANTIFIERS = {"forall": "∀", "exists": "∃"}
# How tightly a text binds. A quantifier or an arrow reaches as far to the right as it can.
_OPEN, _OR, _AND, _ATOM = range(4)
_Text = tuple[str, int]
_VIEW = re.compile("C[0-9]+")  # a collection, and the namespace of its families
# No keyword or constructor is a single letter, or has a digit or a prime.
_PLAIN = re.compile(r"[A-Za-z]|[A-Za-z][A-Za-z_]*[0-9'][\w']*", re.ASCII)


class Untranslatable(Exception):
    """The message says what Lean's side has no counterpart for."""


def lean_name(name: str) -> str:
    """Of a built-in property: `WeakAngluin`, or for a number `closureDimension`."""
    joined = re.sub("[_()]", "", name.title())
    return joined[0].lower() + joined[1:] if DEFINED[name].numeric else joined


# No bound name may hide one of these.
_LIBRARY_NAMES = frozenset(
    {"Int", "List", "Prop", "True", "False", ANY_POINT, "Language", "Collection"}
    | {"_root_", "Number", "Family", "Property", "Finite", "Infinite", "AtMost", "Prime"}
    | {"supSize", *map(lean_name, DEFINED)}
)


def point_type(arity: int) -> str:
    return " × ".join(["Int"] * arity)


def bracketed(text: str) -> str:
    """As an argument of a function."""
    return text if re.fullmatch(r"[\w'«»]+", text) else f"({text})"


def projections(text: str, count: int) -> list[str]:
    """The coordinates of a tuple, or the parts of a conjunction."""
    return [text + ".2" * i + ".1" * (i < count - 1) for i in range(count)]


def word_name(word: Word) -> str:
    """The library's definitions have words for points, and these are variables."""
    match word.pieces:
        case (str(name),):
            return name
    raise Untranslatable("it speaks of the letters of a word")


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
        while new in taken or _VIEW.fullmatch(new) or not new.strip("_"):
            new += "'"
        return new if _PLAIN.fullmatch(new) else f"«{new}»"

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
            return self.variables[word_name(term)]
        return self.expression(spelled(term))

    def expression(self, value: Expression) -> str:
        match value:
            case int():
                return str(value)
            case str():
                return self.variables[value]
            case Minus():
                return f"-{bracketed(self.expression(value.of))}"
            case Operation():
                return self._operation(value)
        left, right = self.expression(value.left), self.expression(value.right)
        if value.operator not in "+-":
            return f"{bracketed(left)} {value.operator} {bracketed(right)}"
        is_sum = isinstance(value.right, Applied) and value.right.operator in "+-"
        return f"{left} {value.operator} {bracketed(right) if is_sum else right}"

    def tuple_of(self, terms: Sequence[Term]) -> str:
        """A point, as an argument of a function."""
        return bracketed(", ".join(map(self.term, terms)))

    def formula(self, formula: Formula, subjects: Sequence[str] = ()) -> str:
        """A `Prop`. A comparison has the `subjects` on its left."""
        return self._text(shaped(formula, subjects))[0]

    def conjunct(self, formula: Formula, subjects: Sequence[str] = ()) -> str:
        """The same, as the left side of `∧`."""
        return _within(self._text(shaped(formula, subjects)), _ATOM)

    def region(self, points: Region) -> str:
        """A predicate on points."""
        # In a tuple's pattern, even a quoted name such as `none` would be read as a constructor.
        words = {name for name in points.names if points.arity > 1 and not _PLAIN.fullmatch(name)}
        inner = replace(self, reserved=self.reserved | words).with_variables(points.names)
        pattern = bracketed(", ".join(inner.variables[name] for name in points.names))
        body = inner.formula(points.formula, points.names)
        return f"fun ({pattern} : {self.type_of(points)}) => {body}"

    def supremum(self, largest: Supremum) -> str:
        """A `Number`."""
        inner = self.with_set(largest.name, is_sample=True)
        bound = f"{inner.sets[largest.name]} : List {bracketed(self.type_of(largest.within))}"
        return f"supSize fun {bound} => {inner._text(condition(largest))[0]}"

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

    def _operation(self, atom: Operation) -> str:
        """Lean's `/` and `%` are Python's for a positive divisor. Ours give 0 for any other."""
        if atom.operator == "length":
            raise Untranslatable("it speaks of the length of a word")
        left, right = bracketed(self.term(atom.left)), bracketed(self.term(atom.right))
        if atom.operator == "*":
            return f"{left} * {right}"
        if atom.operator != "^":
            return f"(if 0 < {right} then {left} {atom.operator[0]} {right} else 0 : Int)"
        if not atom.right.parts and atom.right.const > 0:
            return f"{left} ^ {right}"
        return f"(if 0 ≤ {right} then {left} ^ Int.toNat {right} else 0 : Int)"

    def _text(self, part: Shape) -> _Text:
        match part:
            case Comparison():
                left, right = self.expression(part.left), self.expression(part.right)
                return f"{left} {_RELATIONS[part.relation]} {right}", _ATOM
            case Predicate():
                return self._predicate(part), _ATOM
            case Not():
                return f"¬ {_within(self._text(part.body), _ATOM)}", _ATOM
            case Conjunction():
                return _conjunction([self._text(item) for item in part.items])
            case Disjunction():
                items = (_within(self._text(item), _AND) for item in part.items)
                return (" ∨ ".join(items), _OR) if part.items else ("False", _ATOM)
            case Implication():
                return _implication([self._text(part.premise)], self._text(part.conclusion))
            case Size():
                name = f"AtMost {part.most}" if isinstance(part.most, int) else part.most.title()
                return f"{name} ({self.region(part.points)})", _ATOM
            case OverPoints():
                return self._over_points(part)
        return self._over_sets(part)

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

    def _over_points(self, part: OverPoints) -> _Text:
        inner = self.with_variables(part.names)
        sorts = {inner.variables[name]: self._sort(name in part.words) for name in part.names}
        bound = " ".join(f"({name} : {sort})" for name, sort in sorts.items())
        if len(kinds := set(sorts.values())) == 1:
            bound = f"{' '.join(sorts)} : {kinds.pop()}"
        return f"{_QUANTIFIERS[part.kind]} {bound}, {inner._text(part.body)[0]}", _OPEN

    def _over_sets(self, part: OverSets) -> _Text:
        binder = part.binder
        inner = self.with_set(binder.name, is_sample=binder.within is not None)
        bound = name = inner.sets[binder.name]
        if binder.within is None:
            guards = [(f"{self.collection} {name}", _ATOM)]
        else:
            bound = f"{name} : List {bracketed(self.type_of(binder.within))}"
            guards = [] if binder.within.formula == TRUE else [inner._inside(name, binder.within)]
            guards += [] if binder.most is None else [(f"{name}.length ≤ {binder.most}", _ATOM)]
        if binder.kind == "forall":
            return f"∀ {bound}, {_implication(guards, inner._text(part.body))[0]}", _OPEN
        items = part.body.items if isinstance(part.body, Conjunction) else ()
        return (
            f"∃ {bound}, {_conjunction([*guards, *map(inner._text, items or [part.body])])[0]}",
            _OPEN,
        )

    def _inside(self, sample: str, within: Region) -> _Text:
        inner = self.with_variables(within.names[:1])
        point = inner.variables[within.names[0]]
        coordinates = dict(zip(within.names, projections(point, within.arity), strict=True))
        inner = replace(inner, variables={**inner.variables, **coordinates})
        inner = replace(inner, reserved=inner.reserved | {point})
        body = inner.formula(within.formula, within.names)
        return f"∀ {point} : {self.type_of(within)}, {point} ∈ {sample} → {body}", _OPEN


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
