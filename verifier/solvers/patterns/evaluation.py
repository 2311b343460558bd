"""The truth of a formula about words at given values.

The bound words of an equation with a known side are factors of that side, so they can be tried.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, permutations

from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    And,
    Compare,
    Formula,
    Junction,
    Or,
    Predicate,
    Quantified,
    all_of,
    conjuncts,
    eq,
    exists,
    has_words,
    is_linear,
    le,
    predicate,
    rename,
    solve_for,
    subformulas,
    terms_of,
)
from collections_lib.logic.regions import set_atoms
from collections_lib.logic.terms import (
    Piece,
    Term,
    apply,
    constant,
    fresh,
    pieces_of,
    repeated,
    variables,
)
from verifier.kernel.budget import Inconclusive, spend
from verifier.kernel.theories.words import compiler, regular, without_words
from verifier.kernel.theories.words.flattening import is_equation
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.memory import remembered
from verifier.solvers.tentative import tentatively
from verifier.solvers.words import recognizer

Known = Mapping[str, int | str]
_MAX_TRIED = 600  # values for a word that no equation limits
_BOXES = 20_000


def spelling(pieces: Iterable[Piece], known: Known) -> str:
    return "".join(
        str(known[p]) if isinstance(p, str) else p.letters * number(p.times, known) for p in pieces
    )


def number(term: Term, known: Known) -> int:
    total = term.const
    for atom, factor in term.parts:
        if isinstance(atom, str):
            total += factor * int(known[atom])
        elif atom.operator == "length":
            total += factor * len(spelling(pieces_of(atom.left), known))
        else:
            sides = (constant(number(each, known)) for each in (atom.left, atom.right))
            total += factor * apply(atom.operator, *sides).const
    return total


def as_terms(known: Known) -> dict[str, Term]:
    return {n: repeated(v) if isinstance(v, str) else constant(v) for n, v in known.items()}


def opened(items: Iterable[Formula], taken: Iterable[str]) -> list[Formula]:
    """The conjuncts, with new free variables in place of their leading existential quantifiers."""
    used, found, waiting = set(taken), list[Formula](), list(items)
    used.update(*[each.free for each in waiting])
    while waiting:
        item = waiting.pop(0)
        if isinstance(item, And):
            waiting += item.items
        elif isinstance(item, Quantified) and item.kind == "exists":
            used.update(names := fresh(item.names, used))
            waiting.append(rename(item.body, item.names, names))
        else:
            found.append(item)
    return found


def sides(items: Iterable[Formula]) -> Iterator[tuple[Formula, Term, Term]]:
    """Each equation between words, with its sides in both orders."""
    return ((i, a, b) for i in filter(is_equation, items) for a, b in permutations(terms_of(i)))


def is_plain(formula: Formula) -> bool:
    """It has only regexes, fixed words and one length, so its automaton is soon built."""
    terms = terms_of(formula)
    is_simple = all(t.parts or not t.free for t in terms)
    operations = (op for t in terms for op in t.operations())
    return (
        is_simple
        and not any(op.is_nonlinear for op in operations)
        and all(
            isinstance(p, Compare | Junction) or getattr(p, "kind", "") in ("regex", "same", "lex")
            for p in subformulas(formula)
        )
    )


def own_range(name: str, items: Iterable[Formula], known: Known) -> Formula:
    """Those of the conjuncts that speak plainly of this word alone."""
    about = all_of(i for i in items if i.free.difference(known) == {name})
    given = about.substitute(as_terms({each: known[each] for each in about.free - {name}}))
    return all_of(filter(is_plain, conjuncts(given)))


def in_order(formula: Formula, alphabet: str) -> Iterator[str]:
    return regular.in_order(compiler(alphabet).automaton(formula), alphabet)


class Evaluator:
    """Every answer is exact. Where there is none, a method raises `Inconclusive`.

    The formulas have no prefixes or counts; see `as_equations`. A `hasty` one gives up early.
    """

    def __init__(self, domain: Domain, *, hasty: bool = False) -> None:
        self._domain, self._hasty = domain, hasty

    def holds(self, formula: Formula, known: Known) -> bool:
        spend(15)
        match formula:
            case Compare():
                found = number(formula.term, known)
                return {">=": found >= 0, "==": found == 0, "!=": found != 0}[formula.relation]
            case And():
                return not self._some(formula.items, known, value=False)
            case Or():
                return self._some(formula.items, known, value=True)
            case Predicate(kind="regex"):
                matches = _matcher(formula.name, self._domain.alphabet)
                return matches(spelling(pieces_of(formula.arguments[0]), known)) == formula.truth
            case Predicate(kind="same" | "lex" | "before"):
                one, other = (spelling(pieces_of(each), known) for each in formula.arguments)
                earlier = (len(one), one) < (len(other), other)
                relations = {"same": one == other, "lex": one <= other, "before": earlier}
                return relations[formula.kind] == formula.truth
            case Quantified(kind="exists"):
                own = {name: known[name] for name in formula.free}
                return next(self.solutions([formula.body], own), None) is not None
            case Quantified(kind="forall"):
                return not self.holds(~formula, known)
        return self._decided(formula, known)

    def may_hold(self, formula: Formula, known: Known) -> bool:
        with tentatively():
            return self.holds(formula, known)
        return True

    def _some(self, items: Iterable[Formula], known: Known, *, value: bool) -> bool:
        """One item with this value is enough, even if another's is in doubt."""
        problem = None
        for item in items:
            try:
                if self.holds(item, known) == value:
                    return True
            except Inconclusive as error:
                problem = error
        if problem is not None:
            raise problem
        return False

    def solutions(self, items: Sequence[Formula], known: Known) -> Iterator[Known]:
        """At least one if the conjunction has any. A variable may be left without a value."""
        spend(80)
        if self._some((i for i in items if i.free.issubset(known)), known, value=False):
            return
        items = opened((i for i in items if not i.free.issubset(known)), known)
        if any(each.free.issubset(known) for each in items):
            yield from self.solutions(items, known)
        elif not items:
            yield known
        elif found := [each for each in sides(items) if each[1].free.issubset(known)]:
            equation, word, pattern = found[0]
            rest = [each for each in items if each is not equation]
            for more, counts in _matches(
                pieces_of(pattern), spelling(pieces_of(word), known), known
            ):
                yield from self.solutions([*rest, *counts], more)
        elif choices := [each for each in items if isinstance(each, Or) and has_words(each)]:
            rest = [each for each in items if each is not choices[0]]
            for branch in choices[0].items:
                yield from self.solutions([*rest, branch], known)
        else:
            yield from self._unlimited(items, known)

    def _unlimited(self, items: Sequence[Formula], known: Known) -> Iterator[Known]:
        whole, alphabet = all_of(items), self._domain.alphabet
        names = sorted(whole.free.difference(known))
        for name in (each for each in names if each not in whole.words()):
            equations = (i for i in items if i.free.difference(known) == {name})
            if (solved := solve_for(name, equations)) is not None:
                yield from self.solutions(items, {**known, name: number(solved[1], known)})
                return
        spend(1_500)
        most = 16 if self._hasty else _MAX_TRIED
        ranges = {
            name: list(islice(in_order(own_range(name, items, known), alphabet), most + 1))
            for name in names
            if name in whole.words()
        }
        for name, words in sorted(ranges.items(), key=lambda pair: len(pair[1]))[:1]:
            for word in words if len(words) <= most else words[:4]:
                yield from self.solutions(items, {**known, name: word})
            if len(words) <= most:
                return
        if self._decided(exists(names, whole), known):
            yield known

    def _decided(self, formula: Formula, known: Known) -> bool:
        closed = formula.substitute(as_terms({name: known[name] for name in formula.free}))
        if set_atoms(closed) or (self._hasty and has_words(closed)):
            raise Inconclusive("cannot try all the values of a variable")
        if is_linear(plain := without_words(closed, self._domain)):
            return find_model(plain) is not None
        from verifier.solvers.nonlinear.solutions import Bisection

        if (answer := Bisection(_BOXES).truth(plain, {})) is None:
            raise Inconclusive("products, powers and primes are not decided here")
        return answer


@remembered
def _matcher(regex: str, alphabet: str) -> Callable[[str], bool]:
    words = compiler(alphabet).automaton(predicate("regex", regex, variables("x", "word")))
    return recognizer(words, alphabet)


def _matches(
    pieces: Sequence[Piece], word: str, known: Known
) -> Iterator[tuple[Known, tuple[Formula, ...]]]:
    """Values with which the pieces spell the word, and what they ask of the counts."""

    def is_known(piece: Piece) -> bool:
        return piece in known if isinstance(piece, str) else piece.times.free.issubset(known)

    spend(6)
    if not pieces:
        yield from () if word else [(known, ())]
        return
    first, rest = pieces[0], pieces[1:]
    if is_known(first):
        if word.startswith(start := spelling([first], known)):
            yield from _matches(rest, word[len(start) :], known)
    elif isinstance(first, str):
        settled, copies = list(filter(is_known, rest)), pieces.count(first)
        most = (len(word) - len(spelling(settled, known))) // copies
        for size in range(max(most, 0) if len(settled) + copies == len(pieces) else 0, most + 1):
            yield from _matches(rest, word[size:], {**known, first: word[:size]})
    else:
        times, step = 0, len(first.letters)
        while not times or word.startswith(first.letters, (times - 1) * step):
            count = eq(first.times, times) if times else le(first.times, 0)
            yield from ((k, (count, *c)) for k, c in _matches(rest, word[times * step :], known))
            times += 1
