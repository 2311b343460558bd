"""Herbrand expansion: a sentence becomes quantifier-free formulas that it implies.

An existential quantifier becomes new constants. A universal one becomes a flag, and each
instance says that the flag implies the body at some terms. Every model of the sentence extends
to a model of these formulas, whatever the terms, provided that they mention only constants
that already exist. So if the formulas are unsatisfiable, the sentence is false.
"""

from collections.abc import Sequence
from operator import is_

from msgspec import Struct

from collections_lib.logic.formulas import (
    Formula,
    Junction,
    Quantified,
    exists,
    ge,
    has_quantifiers,
    rename,
    within,
)
from collections_lib.logic.terms import Term, fresh, sorted_variables, variable
from verifier.kernel.proof import require
from verifier.kernel.theories.integers.lemmas import lemma


class Universal(Struct, frozen=True):
    """The flag implies `body` for all values of `names`, which follows from `origin`."""

    flag: str
    names: tuple[str, ...]
    body: Formula
    origin: Quantified
    size: str | None = None  # at least the absolute value of each free variable of `origin`

    @property
    def active(self) -> Formula:
        return ge(variable(self.flag), 1)


class Expansion:
    def __init__(self, sentence: Formula) -> None:
        """The sentence's free variables are read as existential."""
        self.constants = set(sentence.free)
        self.words = set(sentence.words())  # those of the constants that stand for words
        self.universals: list[Universal] = []
        self.points: list[tuple[str, ...]] = []  # the constants of each existential quantifier
        self.root = self._open(sentence) if has_quantifiers(sentence) else sentence

    def instance(self, index: int | str, terms: Sequence[Term]) -> Formula:
        """Of a universal quantifier, or of a lemma, which is true whatever the terms."""
        require(all(term.free <= self.constants for term in terms), "a hint uses an unknown name")
        if isinstance(index, str):
            return self._open(lemma(index, terms))
        require(0 <= index < len(self.universals), f"there is no quantifier number {index}")
        universal = self.universals[index]
        require(len(terms) == len(universal.names), f"the terms do not fit quantifier {index}")
        body = universal.body.substitute(dict(zip(universal.names, terms, strict=True)))
        return universal.active.implies(self._open(body))

    def _declare(self, stems: Sequence[str]) -> tuple[str, ...]:
        names = fresh([f"{stem}_{len(self.constants)}" for stem in stems], self.constants)
        self.constants.update(names)
        return names

    def _open(self, formula: Formula) -> Formula:
        if isinstance(formula, Junction):
            items = [self._open(item) for item in formula.items]
            return formula if all(map(is_, items, formula.items)) else formula.join(items)
        if not isinstance(formula, Quantified):
            return formula
        if formula.kind == "exists":
            names = self._declare(["e"] * len(formula.names))
            self.points.append(names)
            body = rename(formula.body, formula.names, names)
            self.words.update(body.words())
            return self._open(body)
        if formula.kind == "forall":
            return self._universal(formula.names, formula.body, formula)
        # Any larger number serves as well, so the size may be taken above the parameters.
        (size,) = self._declare(["size"])
        parameters = sorted_variables(sorted(formula.free), formula.words())
        large = ge(variable(size), 0) & within(parameters, variable(size))
        inner = formula.avoiding(frozenset([size]))
        point = sorted_variables(inner.names, inner.body.words())
        if formula.kind == "finite":
            bounded = inner.body.implies(within(point, variable(size)))
            return large & self._universal(inner.names, bounded, formula, size)
        (radius,) = fresh(["r"], inner.free.union(inner.names))
        beyond = exists(inner.names, inner.body & ~within(point, variable(radius)))
        return large & self._universal((radius,), beyond, formula, size)

    def _universal(
        self, names: tuple[str, ...], body: Formula, origin: Quantified, size: str | None = None
    ) -> Formula:
        (flag,) = self._declare(["flag"])
        self.universals.append(Universal(flag, names, body, origin, size))
        return self.universals[-1].active
