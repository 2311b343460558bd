"""The automaton of a formula. Connectives and quantifiers keep a relation automatic."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product
from math import inf, prod

from collections_lib.logic.formulas import (
    And,
    Compare,
    Formula,
    Or,
    Predicate,
    Quantified,
    all_of,
    any_of,
    conjuncts,
    exists,
    ge,
    rename,
    terms_of,
)
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import Count
from collections_lib.logic.terms import (
    Piece,
    Repeat,
    Term,
    Word,
    constant,
    pieces_of,
    sorted_variables,
    variable,
    variables,
    word_of,
)
from collections_lib.regex import Alternation, parse_regex
from verifier.kernel.budget import Inconclusive, NotAutomatic, is_spent
from verifier.kernel.theories.words.automata import EVERYTHING, Automaton, track_sizes
from verifier.kernel.theories.words.flattening import (
    by_sign,
    connected,
    flag_values,
    flat,
    is_equation,
    is_fixed,
    naturals,
    unsigned,
)
from verifier.kernel.theories.words.regular import in_order
from verifier.kernel.theories.words.relations import (
    Y,
    comparison,
    dictionary_order,
    joined,
    listing_order,
    matching,
    spelled_once,
)

_FEW_SYMBOLS = 4_000  # a product over so few is cheaper than a projection
_MAX_HEADS = 64
_NOT_IN_STEP = "no automaton reads this concatenation in step with its parts"
_Z = variable("#z", "word")


class Compiler:
    """It remembers the automata of the parts that it has met."""

    def __init__(self, alphabet: str) -> None:
        self.alphabet = alphabet
        self._known: dict[Hashable, Automaton | Inconclusive] = {}

    def automaton(self, formula: Formula) -> Automaton:
        """It has no tracks but for free variables. Raises `NotAutomatic`, or `Inconclusive`."""
        return self._once(formula, partial(self._built, formula))

    def _once(self, key: Hashable, build: Callable[[], Automaton]) -> Automaton:
        if key not in self._known:
            try:
                self._known[key] = build()
            except Inconclusive as error:
                if is_spent():
                    raise
                self._known[key] = error  # it would fail again
        if isinstance(found := self._known[key], Inconclusive):
            raise found.with_traceback(None)
        return found

    def _built(self, formula: Formula) -> Automaton:
        match formula:
            case And() if signed := naturals(formula.free, formula):
                new = unsigned(signed, formula)
                back = dict(zip(variables(new), variables(signed), strict=True))
                found = self.automaton(rename(formula, signed, new))
                found = found.on(*[back.get(each, each) for each in found.tracks])
                return _conjunction(
                    [found, *(self.automaton(ge(each, 0)) for each in back.values())]
                )
            case And():
                return _conjunction(self._factors(formula.items))
            case (
                Or()
                | Predicate(truth=False)
                | Count(truth=False)
                | Quantified(kind="forall" | "finite")
            ):
                return ~self.automaton(~formula)
            case Quantified(kind="exists"):
                return self._exists(formula.names, formula.body)
            case Quantified():
                point = sorted_variables(formula.names, formula.body.words())
                return self._many(point, formula.body, inf)
            case Count():
                return self._many(formula.points.point, formula.points.formula, formula.least)
            case Compare():
                cases = by_sign(formula)
                return (
                    comparison(formula, self.alphabet) if cases is None else self.automaton(cases)
                )
            case Predicate(kind="regex" | "same" | "prefix" | "lex" | "before"):
                return self._atom(formula)
        raise NotAutomatic("an automaton cannot test for primes, or read an unknown set")

    def _many(self, point: Sequence[Term], body: Formula, least: float) -> Automaton:
        return self.automaton(body).many(spelled_once(point, self.alphabet), least)

    def _atom(self, atom: Predicate) -> Automaton:
        if (found := _as_pattern(atom)) is not None:
            return self._matching((found[1],)).on(found[0])
        if flat(atom, [], set(atom.free)) != [atom]:
            return self._exists((), atom)
        if atom.kind == "same":
            return self._equation(atom, {})
        if atom.kind == "lex":
            return dictionary_order(self.alphabet).on(*atom.arguments)
        return listing_order(self.alphabet, backwards=bool(atom.name)).on(*atom.arguments)

    def _matching(self, patterns: tuple[str, ...]) -> Automaton:
        regex = Alternation(tuple(parse_regex(each, self.alphabet) for each in patterns))
        return self._once(patterns, partial(matching, regex, self.alphabet))

    def _factors(self, items: Iterable[Formula]) -> Iterator[Automaton]:
        """Those with few variables first. A list of words that is ruled out is one regex."""
        barred, others = defaultdict[Term, list[str]](list), []
        for item in items:
            if isinstance(item, Predicate) and (found := _as_pattern(~item)) is not None:
                barred[found[0]].append(found[1])
            else:
                others.append(item)
        yield from (~self._matching(tuple(each)).on(word) for word, each in barred.items())
        yield from map(self.automaton, sorted(others, key=lambda each: len(each.free)))

    def _exists(self, bound: Sequence[str], body: Formula) -> Automaton:
        if isinstance(body, Or):
            return self.automaton(any_of(exists(bound, each) for each in body.items))
        for name in bound:
            if (values := flag_values(name, body)) is not None:
                cases = (body.substitute({name: constant(each)}) for each in values)
                return self.automaton(any_of(exists(bound, each) for each in cases))
        if signed := naturals(bound, body):
            new = unsigned(signed, body)
            return self._exists(
                [*(n for n in bound if n not in signed), *new], rename(body, signed, new)
            )
        names, taken = list(bound), {*bound, *body.free}
        items = [part for each in conjuncts(body) for part in flat(each, names, taken)]
        # Solving for the count of a repeated word turns |x| == 2*n into a remainder.
        stated = (each for each in conjuncts(body) if isinstance(each, Predicate) and each.truth)
        words = (word for each in stated for word in each.arguments if word.sort == "word")
        counts = {name for each in words for name in each.free - each.words()}
        for name in filter(counts.__contains__, names):
            about = all_of(each for each in items if name in each.free)
            items = [*(i for i in items if name not in i.free), Region((name,), about).inhabited()]
        factors, used = [], set[Formula]()
        for equation in filter(is_equation, items):
            if equation not in used and (own := self._own_pieces(equation, items, names)):
                factors.append(self._equation(equation, own))
                used.update([equation], connected((i for i in items if i != equation), own, names))
        for each in self._factors(each for each in items if each not in used):
            if each.is_empty:
                return ~EVERYTHING
            factors.append(each)
        return _eliminated(factors, set(names))

    def _own_pieces(
        self, equation: Formula, items: Sequence[Formula], names: Sequence[str]
    ) -> dict[str, Automaton]:
        """The bound pieces of a concatenation that range over a fixed set, whatever the rest is."""
        sides = [pieces_of(each) for each in terms_of(equation)]
        pieces = [each for side in sides for each in side if isinstance(each, str)]
        found = {}
        for name in (each for side in sides if len(side) > 1 for each in side if each in names):
            assert isinstance(name, str)
            about = all_of(connected((i for i in items if i != equation), [name], names))
            others = sorted(about.free - {name})
            if pieces.count(name) == 1 and all(n in names and n not in pieces for n in others):
                found[name] = self.automaton(exists(others, about))
        return found

    def _equation(self, equation: Formula, own: Mapping[str, Automaton]) -> Automaton:
        left, right = sorted(terms_of(equation), key=lambda word: not word.parts)
        if left.parts:
            return self._spelled(left, pieces_of(right), own)
        one, other = (self._spelled(_Z, pieces_of(each), own) for each in (left, right))
        return (one & other).some([_Z])

    def _spelled(
        self, word: Term, pieces: Sequence[Piece], own: Mapping[str, Automaton]
    ) -> Automaton:
        """The word is a few fixed letters, at most one free word, and then a regular set's word."""
        rest, tail = list(pieces), None
        while rest and (is_fixed(rest[-1]) or rest[-1] in own):
            last = rest.pop()
            words = (
                own[last] if isinstance(last, str) else self._matching((re.escape(last.letters),))
            )
            if tail is not None:
                words = (joined("", tail, self.alphabet) & words.on(*[Y] * len(words.tracks))).some(
                    [Y]
                )
            tail = words
        tail = self._matching(("",)) if tail is None else tail
        if not rest:
            return tail.on(*[word] * len(tail.tracks))
        core, heads = (
            word_of([rest.pop()]),
            list(islice(product(*[self._few(p, own) for p in rest]), _MAX_HEADS + 1)),
        )
        if len(heads) > _MAX_HEADS:
            raise NotAutomatic(_NOT_IN_STEP)
        return ~_conjunction(
            ~joined("".join(each), tail, self.alphabet).on(word, core) for each in heads
        )

    def _few(self, piece: Piece, own: Mapping[str, Automaton]) -> list[str]:
        """Every word that a leading piece can be."""
        if isinstance(piece, Repeat):
            return [piece.letters]
        found = (
            list(islice(in_order(own[piece], self.alphabet), _MAX_HEADS + 1))
            if piece in own
            else None
        )
        if found is None or len(found) > _MAX_HEADS:
            raise NotAutomatic(_NOT_IN_STEP)
        return found


def _as_pattern(atom: Formula) -> tuple[Term, str] | None:
    """If it says that a variable matches a regex, or is a fixed word."""
    if isinstance(atom, Predicate) and atom.truth and atom.kind in ("regex", "same"):
        word, *other = sorted(atom.arguments, key=lambda each: not each.parts)
        letters = other[0].letters if other and isinstance(other[0], Word) else None
        if word.parts and (atom.kind == "regex" or letters is not None):
            return word, atom.name if letters is None else re.escape(letters)
    return None


def _conjunction(factors: Iterable[Automaton]) -> Automaton:
    found = EVERYTHING
    for each in factors:
        if (found := each if found is EVERYTHING else found & each).is_empty:
            return ~EVERYTHING
    return found


def _eliminated(factors: list[Automaton], names: set[str]) -> Automaton:
    """The conjunction without the named tracks. Each goes as soon as its factors are joined."""

    while bound := [x for x in track_sizes(factors) if x.free <= names]:
        if (
            len(bound) == len(track_sizes(factors))
            and prod(track_sizes(factors).values()) <= _FEW_SYMBOLS
        ):
            return ~EVERYTHING if _conjunction(factors).is_empty else EVERYTHING
        groups = ([each for each in factors if x in each.tracks] for x in bound)
        group = min(groups, key=lambda each: prod(track_sizes(each).values()))
        factors = [each for each in factors if each not in group]
        factors.append(_conjunction(group).some(x for x in bound if x not in track_sizes(factors)))
    return _conjunction(factors)
