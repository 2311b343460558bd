"""Formulas as SMT-LIB 2 text. Every query and every exported obligation is written here.

`prime`, regexes and large or variable powers become uninterpreted symbols. That can only add
models, so `unsat` stays right, and a model of such a formula is only a hint.
"""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote

from collections_lib.logic.formulas import And, Compare, Formula, Junction, Predicate, Quantified
from collections_lib.logic.terms import Atom, IllSorted, Term

_MAX_EXPANDED_POWER = 16


@lru_cache(maxsize=4096)
def symbol(name: str) -> str:
    """Percent-encoding leaves no character of a user's name that means anything to a solver."""
    return f"v.{quote(name, safe='')}"


def set_symbol(kind: str, name: str, arity: int) -> str:
    return f"{kind}{arity}.{quote(name, safe='')}"


class Script:
    """Writes assertions, and declares each symbol before its first use."""

    def __init__(self) -> None:
        self.variables: dict[str, None] = {}
        self._functions: dict[str, None] = {}
        self._pending: list[str] = []

    def assertion(self, formula: Formula) -> str:
        text = self.text(formula)
        return f"{self.declarations()}(assert {text})\n"

    def text(self, formula: Formula) -> str:
        """It may be used after the next `declarations`."""
        text = self._formula(formula)
        self._pending = [self.declarations(self._integers(formula))]
        return text

    def _integers(self, formula: Formula) -> frozenset[str]:
        return formula.free

    def declarations(self, names: Iterable[str] = ()) -> str:
        new = sorted(name for name in names if name not in self.variables)
        self.variables.update(dict.fromkeys(new))
        pending, self._pending = self._pending, []
        return "".join([*pending, *(f"(declare-const {symbol(name)} Int)\n" for name in new)])

    def _call(self, function: str, sort: str, arguments: Iterable[Term]) -> str:
        texts = [self.term(argument) for argument in arguments]
        if function not in self._functions:
            self._functions[function] = None
            self._pending.append(f"(declare-fun {function} ({'Int ' * len(texts)}) {sort})\n")
        return f"({function} {' '.join(texts)})"

    def term(self, term: Term) -> str:
        pieces = self._summands(term)
        return _sum([*pieces, _number(term.const)] if term.const or not pieces else pieces)

    def _summands(self, term: Term) -> list[str]:
        if term.sort != "integer":
            raise IllSorted
        return [
            self._atom(atom) if factor == 1 else f"(* {_number(factor)} {self._atom(atom)})"
            for atom, factor in term.parts
        ]

    def _atom(self, atom: Atom) -> str:
        if isinstance(atom, str):
            return symbol(atom)
        left, right = self.term(atom.left), self.term(atom.right)
        if atom.operator == "*":
            return f"(* {left} {right})"
        if atom.operator == "^":
            if not atom.right.parts and 2 <= atom.right.const <= _MAX_EXPANDED_POWER:
                return f"(* {' '.join([left] * atom.right.const)})"
            return self._call("power", "Int", (atom.left, atom.right))
        # For a positive divisor SMT-LIB rounds as Python does.
        text = f"({'div' if atom.operator == '//' else 'mod'} {left} {right})"
        return f"(ite (> {right} 0) {text} 0)" if atom.right.parts else text

    def comparison(self, atom: Compare) -> str:
        sides = f"{_sum(self._summands(atom.term))} {_number(-atom.term.const)}"
        if atom.relation == "!=":
            return f"(not (= {sides}))"
        return f"(>= {sides})" if atom.relation == ">=" else f"(= {sides})"

    def _formula(self, formula: Formula) -> str:
        if isinstance(formula, Compare):
            return (type(self) is Script and _if_linear(formula)) or self.comparison(formula)
        if isinstance(formula, Junction):
            connective, empty = ("and", "true") if isinstance(formula, And) else ("or", "false")
            items = " ".join([self._formula(item) for item in formula.items])
            return f"({connective} {items})" if items else empty
        if isinstance(formula, Predicate):
            function = set_symbol(formula.kind, formula.name, len(formula.arguments))
            text = self._call(function, "Bool", formula.arguments)
            return text if formula.truth else f"(not {text})"
        assert isinstance(formula, Quantified)
        if formula.kind in ("infinite", "finite"):
            return self._formula(formula.spelled_out())
        bound = " ".join(f"({symbol(name)} Int)" for name in formula.names)
        return f"({formula.kind} ({bound}) {self._formula(formula.body)})"


@lru_cache(maxsize=1 << 12)
def _if_linear(atom: Compare) -> str:
    """Such an atom has no symbol to declare but its variables, so its text can be kept."""
    return Script().comparison(atom) if atom.term.is_linear else ""


def standalone(formulas: Iterable[Formula], script: Script | None = None) -> str:
    """A complete script, to which a solver should answer `unsat`."""
    script = script or Script()
    return f"(set-logic ALL)\n{''.join(map(script.assertion, formulas))}(check-sat)\n"


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _sum(pieces: list[str]) -> str:
    return pieces[0] if len(pieces) == 1 else f"(+ {' '.join(pieces)})"
