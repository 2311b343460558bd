"""Rewritings that bring a formula closer to what an automaton can read. Each is an equivalence."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from collections_lib.logic.formulas import (
    Compare,
    Formula,
    Junction,
    Predicate,
    Quantified,
    all_of,
    conjuncts,
    eq,
    exists,
    ge,
    lt,
    map_atoms,
    ne,
    predicate,
    rename,
    subformulas,
    terms_of,
)
from collections_lib.logic.sentences import Count
from collections_lib.logic.terms import (
    ONE,
    ZERO,
    Operation,
    Piece,
    Repeat,
    Term,
    apply,
    concatenation,
    constant,
    fresh,
    length,
    linear,
    pieces_of,
    word_of,
)
from collections_lib.regex import parse_regex, reversal, to_pattern
from verifier.kernel.budget import NotAutomatic
from verifier.kernel.theories.words.relations import UNSIGNED


def is_fixed(piece: Piece) -> bool:
    return isinstance(piece, Repeat) and piece.times == ONE


def is_equation(formula: Formula) -> bool:
    return isinstance(formula, Predicate) and formula.kind == "same" and formula.truth


def _takes_words(atom: Predicate) -> bool:
    """Unlike `prime(|x|)`, which only measures one."""
    return any(each.sort == "word" for each in atom.arguments)


def flat(item: Formula, names: list[str], taken: set[str]) -> list[Formula]:
    """Conjuncts for one that stands under `exists names`, with new variables added to these.

    In them a regex or an order speaks of variables, and an equation of variables and fixed words.
    """

    def new(*stems: str) -> tuple[str, ...]:
        names.extend(chosen := fresh(stems, taken))
        taken.update(chosen)
        return chosen

    if isinstance(item, Quantified) and item.kind == "exists":
        equations = filter(is_equation, conjuncts(item.body))
        if any(
            len(pieces_of(w)) > 1 and not w.free.isdisjoint(names)
            for w in terms_of(all_of(equations))
        ):
            body = rename(item.body, item.names, new(*item.names))
            return [part for each in conjuncts(body) for part in flat(each, names, taken)]
    if not isinstance(item, Predicate) or not item.truth or not _takes_words(item):
        return [item]
    if item.kind == "prefix":
        start, word = item.arguments
        return flat(eq(word, concatenation([start, word_of(new("rest"))])), names, taken)
    definitions: list[Formula] = []

    def piece(old: Piece) -> Piece:
        if isinstance(old, str) or is_fixed(old):
            return old
        word = word_of(chosen := new("run"))
        size, count = length(word), old.times
        definitions.append(predicate("regex", f"({re.escape(old.letters)})*", [word]))
        definitions.append(
            (ge(count, 0) & eq(size, count * len(old.letters))) | (lt(count, 0) & eq(size, 0))
        )
        return chosen[0]

    def argument(old: Term) -> Term:
        if item.kind == "same":
            return word_of(map(piece, pieces_of(old)))
        if not old.parts:
            definitions.extend(flat(eq(word := word_of(new("word")), old), names, taken))
        return old if old.parts else word

    return [predicate(item.kind, item.name, list(map(argument, item.arguments))), *definitions]


def by_sign(atom: Compare) -> Formula | None:
    """If it has the length of a repeated word: by cases on the sign of the count."""
    lengths = (op for op in atom.term.operations() if op.operator == "length" and not op.left.parts)
    if (old := next(lengths, None)) is None:
        return None
    (piece,) = pieces_of(old.left)
    assert isinstance(piece, Repeat)

    def changed(term: Term, new: Term) -> Term:
        def part(atom: str | Operation) -> Term:
            if isinstance(atom, str) or atom.operator == "length":
                return new if atom == old else linear([(atom, 1)])
            return apply(atom.operator, changed(atom.left, new), changed(atom.right, new))

        return sum((part(each) * factor for each, factor in term.parts), constant(term.const))

    compare = {">=": ge, "==": eq, "!=": ne}[atom.relation]
    some, none = (
        compare(changed(atom.term, each), 0) for each in (piece.times * len(piece.letters), ZERO)
    )
    return (ge(piece.times, 0) & some) | (lt(piece.times, 0) & none)


def flag_values(name: str, formula: Formula) -> tuple[int, int] | None:
    """If the formula only asks whether the variable reaches one constant: a value on each side."""
    found = {
        part
        for part in subformulas(formula)
        if name in part.free and not isinstance(part, Junction | Quantified)
    }
    match list(found):
        case [Compare(relation=">=", term=Term(parts=((str(), sign),), const=const)) as atom, *_]:
            return (-sign * const, -sign * (const + 1)) if found <= {atom, ~atom} else None
    return None


def naturals(names: Iterable[str], formula: Formula) -> list[str]:
    """Those that a conjunct keeps from being negative. Their signs would double the states."""
    items = [each for each in conjuncts(formula) if isinstance(each, Compare)]
    bounded = {each.term.parts for each in items if each.relation == ">=" and each.term.const <= 0}
    return sorted(n for n in names if ((n, 1),) in bounded and not n.startswith(UNSIGNED))


def unsigned(names: Iterable[str], formula: Formula) -> tuple[str, ...]:
    return fresh([UNSIGNED + name for name in names], formula.free)


def connected(
    items: Iterable[Formula], start: Iterable[str], through: Sequence[str]
) -> list[Formula]:
    """The items that share a variable with the start, directly or through the given variables."""
    reached, found, left = set(start), list[Formula](), list(items)
    while new := [each for each in left if not reached.isdisjoint(each.free)]:
        found, left = found + new, [each for each in left if reached.isdisjoint(each.free)]
        reached.update(name for each in new for name in each.free.intersection(through))
    return found


def mirrored(formula: Formula, alphabet: str) -> Formula:
    """It holds of the reversed words. A `before` with a name compares two words' reversals."""

    def change(atom: Formula) -> Formula:
        if isinstance(atom, Count):
            return replace(atom, points=atom.points.where(mirrored(atom.points.formula, alphabet)))
        if not isinstance(atom, Predicate) or not _takes_words(atom):
            return atom
        if atom.kind in ("member", "given", "prime"):
            raise NotAutomatic("an automaton cannot test for primes, or read an unknown set")
        words = list(map(backwards, atom.arguments))
        if atom.kind == "prefix":
            rest = fresh(["rest"], atom.free)
            new = exists(rest, eq(words[1], concatenation([word_of(rest), words[0]])))
        elif atom.kind == "regex":
            pattern = to_pattern(reversal(parse_regex(atom.name, alphabet)), alphabet)
            new = predicate("regex", pattern, words)
        elif atom.kind in ("same", "before"):
            new = predicate(atom.kind, "backwards" * (atom.kind == "before"), words)
        else:
            raise NotAutomatic("an automaton reads the dictionary order from the left")
        return new if atom.truth else ~new

    return map_atoms(formula, change)


def backwards(word: Term) -> Term:
    """The reversed word, if each variable stands for its reversal."""
    pieces = reversed(pieces_of(word))
    return word_of(p if isinstance(p, str) else Repeat(p.letters[::-1], p.times) for p in pieces)
