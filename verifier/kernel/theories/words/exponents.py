"""Formulas about bounded languages, such as aⁿbⁿ, as equivalent formulas about the exponents.

A quantified word that must have one of a few shapes becomes the exponents of each in turn. A word
has only finitely many rows of exponents, so "infinitely many" keeps its meaning too.
"""

from collections.abc import Iterator
from itertools import pairwise

from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Compare,
    Formula,
    Or,
    Predicate,
    Quantified,
    all_of,
    any_of,
    eq,
    exists,
    ge,
    has_words,
    lt,
    ne,
    predicate,
    quantify,
    subformulas,
)
from collections_lib.logic.regions import Region, set_atoms
from collections_lib.logic.sentences import Count
from collections_lib.logic.terms import (
    Term,
    Word,
    fresh,
    length,
    pieces_of,
    variable,
    variables,
    word_of,
)
from verifier.kernel.budget import spend
from verifier.kernel.theories.words.blocks import arithmetic
from verifier.kernel.theories.words.flattening import by_sign, is_fixed
from verifier.kernel.theories.words.relations import X, Y
from verifier.kernel.theories.words.shapes import (
    Shapes,
    blocks_of,
    fewest,
    has_shape,
    instance,
    regular_shapes,
    shape_of,
    shapes_for,
)

Known = frozenset[Formula]  # comparisons that hold where a part stands
_MAX_COUNT = 6


def in_exponents(formula: Formula, alphabet: str) -> Formula | None:
    """An equivalent formula without words, if one is found. No word may be free."""
    found = confined(formula, alphabet)
    if has_words(found) and (shapes := typical_shapes(found, alphabet)) is not None:
        found = _Translation(alphabet, shapes).of(found, Known())
    return None if has_words(found) else found


def confined(formula: Formula, alphabet: str) -> Formula:
    """An equivalent formula, in which the only words left are free or have no shapes."""
    return _Translation(alphabet, None).of(formula, Known())


def naturals(names: tuple[str, ...]) -> Formula:
    return all_of(ge(each, 0) for each in variables(names))


def typical_shapes(formula: Formula, alphabet: str) -> Shapes:
    """Shapes among which each quantifier finds a word if it finds one at all.

    Let the variables only be measured, matched, and equated with each other or with rows of blocks.
    Take two words that fit none of those rows, have one length and match the same regexes. Swapping
    them changes no atom. So of each such class, as many words serve as there are variables at once.
    """
    rows, patterns, are_equated = list[Word](), dict[str, None](), False
    for part in subformulas(formula):
        if isinstance(part, Count):
            return None
        if isinstance(part, Predicate) and part.is_about_words:
            others = [each for each in part.arguments if not each.parts]
            if part.kind not in ("regex", "same") or not all(map(_is_row, others)):
                return None
            rows += map(shape_of, others)
            patterns |= {part.name: None} if part.kind == "regex" else {}
            are_equated |= part.kind == "same" and not others
    needed = max(len(each.words()) for each in subformulas(formula)) if are_equated else 1
    tests = [[predicate("regex", each, [word]) for word in (X, Y)] for each in patterns]
    alike = all_of((x & y) | (~x & ~y) for x, y in tests) & eq(length(X), length(Y))
    earlier = alike & ~has_shape(Y, rows) & predicate("lex", "", (Y, X)) & ne(X, Y)
    first = Count(X.free, Region(tuple(Y.free), earlier, "word"), needed, truth=False)
    found = regular_shapes(~has_shape(X, rows) & first, alphabet)
    return None if found is None else fewest([*dict.fromkeys(rows), *found], alphabet)


def _is_row(word: Term) -> bool:
    return len(blocks_of(word)) == len(pieces_of(word))


def _follows(atom: Formula, known: Known) -> bool:
    """It is known, or says of a sum of natural numbers that it is one."""
    if atom == TRUE or atom in known:
        return True
    if not isinstance(atom, Compare) or atom.relation != ">=" or atom.term.const < 0:
        return False
    parts = atom.term.parts
    return all(isinstance(x, str) and c > 0 and ge(variable(x), 0) in known for x, c in parts)


class _Translation:
    def __init__(self, alphabet: str, typical: Shapes) -> None:
        self._alphabet, self._typical = alphabet, typical

    def of(self, formula: Formula, known: Known) -> Formula:
        spend(10)
        match formula:
            case And():
                return all_of(self._in_turn(formula, known))
            case Or():
                return any_of(self.of(item, known) for item in formula.items)
            case Compare():
                if _follows(formula, known) or _follows(~formula, known):
                    return TRUE if _follows(formula, known) else FALSE
                cases = by_sign(formula)
                return formula if cases is None else self.of(cases, known)
            case Predicate(truth=False) | Count(truth=False) | Quantified(kind="forall" | "finite"):
                return ~self.of(~formula, known)
            case Quantified():
                return self._quantified(formula, known)
            case Count() if formula.points.sort == "word" and formula.least <= _MAX_COUNT:
                names = fresh(["x"] * formula.least, formula.free)
                words = variables(names, "word")
                falling = all_of(~predicate("lex", "", pair) for pair in pairwise(words))
                inside = all_of(formula.points.contains([each]) for each in words)
                return self.of(exists(names, inside & falling), known)
            case Predicate(kind="regex" | "same" | "prefix" | "lex" | "before"):
                return self._atom(formula, known)
        return formula

    def _in_turn(self, formula: And, known: Known) -> Iterator[Formula]:
        """Each conjunct may rely on those before it."""
        for item in sorted(formula.items, key=lambda e: not isinstance(e, Compare) or has_words(e)):
            yield (found := self.of(item, known))
            known |= {item} if isinstance(item, Compare) else set()
            if found == FALSE:
                return

    def _quantified(self, formula: Quantified, known: Known) -> Formula:
        kind, names, body = formula.kind, formula.names, formula.body
        words = sorted(body.words().intersection(names))
        if words and isinstance(body, Or):
            return any_of(self.of(quantify(kind, names, each), known) for each in body.items)
        # Beside typical words no other may be chosen: an inner variable could not equal it.
        own = ((name, self._typical or shapes_for(name, body, self._alphabet)) for name in words)
        name, shapes = next((each for each in own if each[1] is not None), ("", None))
        if shapes is None:
            kept = Known(each for each in known if each.free.isdisjoint(names))
            body = self.of(body, kept)
            if kind == "exists" and not words and set_atoms(body):
                return Region(names, body).inhabited()  # by cases, which may solve for a key
            return quantify(kind, names, body)
        cases, others = [], [each for each in names if each != name]
        for shape in shapes:
            word, counts = instance(shape, "n", body.free.union(names))
            case = naturals(counts) & body.substitute({name: word})
            cases.append(self.of(quantify(kind, [*others, *counts], case), known))
        return any_of(cases)

    def _atom(self, atom: Predicate, known: Known) -> Formula:
        if not all(map(_is_row, atom.arguments)):
            return atom
        for block in (each for word in atom.arguments for each in blocks_of(word)):
            if not is_fixed(block) and not _follows(natural := ge(block.times, 0), known):
                rest = [word_of(b for b in blocks_of(w) if b != block) for w in atom.arguments]
                empty = lt(block.times, 0) & predicate(atom.kind, atom.name, rest)
                return self.of((natural & atom) | empty, known)
        return self.of(arithmetic(atom, self._alphabet), known)
