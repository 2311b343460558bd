"""Terms that satisfy a formula in a model, and are likely to do so in other models too.

A word that an equation determines is cut out of the pieces of the other side. Any other is taken
from a few short, pumped and given words.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    Formula,
    Junction,
    Or,
    all_of,
    conjuncts,
    eq,
    solve_for,
    terms_of,
    truth,
)
from collections_lib.logic.terms import (
    NO_VARIABLES,
    ONE,
    ZERO,
    Piece,
    Repeat,
    Term,
    concatenation,
    constant,
    length,
    pieces_of,
    repeated,
    sorted_variables,
    variable,
    word_of,
)
from verifier.kernel.budget import spend
from verifier.kernel.theories.words.flattening import is_equation, is_fixed
from verifier.solvers.memory import remembered
from verifier.solvers.patterns.evaluation import (
    Evaluator,
    Known,
    as_terms,
    in_order,
    number,
    opened,
    own_range,
    sides,
    spelling,
)
from verifier.solvers.words import Inputs

_MAX_SPELLINGS = 6
_MAX_CUTS = 24
_MAX_SPLIT = 40  # letters of a fixed word that are told apart
_SHORT = 7

Terms = dict[str, Term]
Tokens = tuple[Piece, ...]
Pool = Callable[[Term, Sequence[Formula]], list[Term]]


def short_words(name: str, items: Iterable[Formula], domain: Domain) -> list[Term]:
    """The first that the conjuncts about this variable alone allow."""
    words = in_order(own_range(name, items, {}), domain.alphabet)
    return list(map(repeated, islice(words, _SHORT)))


def pumped_words(name: str, items: Iterable[Formula], domain: Domain, times: Term) -> list[Term]:
    """Words that those conjuncts allow, and that grow with `times`."""
    own, holds = own_range(name, items, {}), Evaluator(domain).holds
    letters = [x for x in sorted(domain.alphabet) if all(holds(own, {name: x * n}) for n in (6, 7))]
    runs: list[Term] = [repeated(each, times) for each in letters[:3]]
    return runs or [word.substitute({"#": times}) for word in _loops(own, name, domain)]


@remembered
def _loops(own: Formula, name: str, domain: Domain) -> list[Term]:
    inputs = Inputs(own, domain)
    found = (inputs.pumped(*lasso, variable("#"))[name] for lasso in inputs.lassos()[:3])
    return list(dict.fromkeys(found))


def far_terms(
    x: Term, items: Sequence[Formula], given: Sequence[Term], large: Term, domain: Domain
) -> list[Term]:
    """Values for the variable that grow with `large`, alone or beside a given word."""
    if x.sort != "word":
        return [large, large * 2, -large]
    runs = pumped_words(min(x.free), items, domain, large)
    beside = [*(each for each in given if each.sort == "word"), *_letters(domain)]
    pairs = (pair for word in beside for run in runs for pair in ((word, run), (run, word)))
    copies = ([run] * n for run in runs[:1] for n in (2, 3))
    odd = ([run, run, letter] for run in runs[:1] for letter in _letters(domain)[:1])
    joined = chain(islice(pairs, 1), copies, odd, pairs)
    return [
        *runs[:1],
        *map(concatenation, islice(joined, 2)),
        *runs[1:],
        *map(concatenation, joined),
    ]


def near_terms(
    x: Term, items: Sequence[Formula], given: Sequence[Term], domain: Domain
) -> list[Term]:
    """Small values for the variable, and those next to a given one."""
    words, numbers = ([t for t in given if t.sort == sort] for sort in ("word", "integer"))
    if x.sort != "word":
        sizes = [*numbers, *map(length, words)]
        return [*sizes, *map(constant, range(3)), *(each + 1 for each in sizes)]
    longer = (concatenation([word, letter]) for word in words for letter in _letters(domain))
    runs = (repeated(min(domain.alphabet), each) for each in numbers)
    return [*short_words(min(x.free), items, domain), *words, *longer, *runs]


def _letters(domain: Domain) -> list[Term]:
    return [repeated(each) for each in sorted(domain.alphabet)[:2]]


class Candidates:
    """`equations` are those that the model relies on; they show what its words are made of."""

    def __init__(self, known: Known, equations: Iterable[Formula], domain: Domain) -> None:
        self._known, self._domain = known, domain
        self._evaluator = Evaluator(domain, hasty=True)
        self._rewritings = [(_tokens(a), _tokens(b)) for _, a, b in sides(equations) if a.free]

    def satisfying(
        self, goal: Formula, wanted: Sequence[Term], *, beyond: str | None = None
    ) -> Iterator[Sequence[Term]]:
        """Terms for the wanted variables, whose names are new. They may have to pass a size."""
        known = self._known
        given = sorted_variables(sorted(goal.free.intersection(known)), goal.words())
        sizes = (length(x) if x.sort == "word" else x for x in given)
        large = (
            sum((x for x in sizes if number(x, known) >= 0), ONE)
            if beyond is None
            else variable(beyond) + 1
        )
        compared = (t.free for t in terms_of(goal) if t.sort != "word")
        is_bounded = any(
            not each.isdisjoint(known) and not each.issubset(known) for each in compared
        )

        def pool(x: Term, items: Sequence[Formula]) -> list[Term]:
            near = near_terms(x, items, given, self._domain)
            far = far_terms(x, items, given, large if large.parts else large + 3, self._domain)
            return list(dict.fromkeys([*far, *near] if is_bounded else [*near, *far]))

        found = self._solved([goal], wanted, pool)
        return (each for each in found if beyond is None or any(beyond in x.free for x in each))

    def _solved(
        self, items: Sequence[Formula], wanted: Sequence[Term], pool: Pool
    ) -> Iterator[Sequence[Term]]:
        spend(800)
        unset = NO_VARIABLES.union(*[each.free for each in wanted]).difference(self._known)
        whole = self._reduced(all_of(items))
        whole = self._reduced(all_of(opened([whole], [*self._known, *unset])))
        if whole == TRUE:
            words = NO_VARIABLES.union(*[each.words() for each in wanted])
            defaults = as_terms({name: "" if name in words else 0 for name in unset})
            yield [each.substitute(defaults) for each in wanted]
        elif whole != FALSE:
            for step, rest in self._steps(whole, pool):
                now = [each.substitute(step) for each in wanted]
                yield from self._solved([rest.substitute(step)], now, pool)

    def _steps(self, whole: Formula, pool: Pool) -> Iterator[tuple[Terms, Formula]]:
        """Terms for some variables, and what is then left to satisfy."""
        items, names = conjuncts(whole), sorted(whole.free.difference(self._known))
        for name in names:
            if (solved := solve_for(name, items)) is not None:
                yield {name: solved[1]}, whole
                return
        for _, word, pattern in sides(items):
            if word.free.issubset(self._known):
                cuts = (self._cuts(_tokens(pattern), s, {}) for s in self._spellings(_tokens(word)))
                best = sorted(
                    (c for each in cuts for c in islice(each, _MAX_CUTS)), key=lambda c: c[0]
                )
                yield from (
                    (dict(c), whole) for c in dict.fromkeys(tuple(c[1].items()) for c in best)
                )
                return
        for choice in items:
            if isinstance(choice, Or) and any(map(is_equation, opened(choice.items, ()))):
                rest = all_of(each for each in items if each is not choice)
                yield from (({}, branch & rest) for branch in choice.items)
                return
        # One side of an equation is filled in, and then the other is matched.
        unknown = (sorted(side.free.intersection(names)) for _, side, _ in sides(items))
        name = min(unknown, key=len, default=names)[0]
        (x,) = sorted_variables([name], whole.words())
        yield from (({name: each}, whole) for each in pool(x, items))

    def _reduced(self, formula: Formula) -> Formula:
        """With a truth value for each part without unknowns; true where that is in doubt."""
        if formula.free.issubset(self._known):
            return truth(self._evaluator.may_hold(formula, self._known))
        if isinstance(formula, Junction):
            return formula.join(map(self._reduced, formula.items))
        return formula

    def _spellings(self, tokens: Tokens) -> list[Tokens]:
        """The word, and the same with one side of an equation in place of the other."""
        found = [tokens]
        for old in found:
            for side, other in self._rewritings:
                if len(side) == 1 and side[0] not in other:
                    new = tuple(t for each in old for t in (other if each == side[0] else [each]))
                else:
                    new = other if old == side else old
                if new not in found and len(found) < _MAX_SPELLINGS:
                    found.append(new)
        return found

    def _cuts(self, pattern: Tokens, tokens: Tokens, chosen: Terms) -> Iterator[tuple[int, Terms]]:
        """Values that cut the tokens as the pattern does, and how many parts merely agree."""
        spend(30)
        if not pattern:
            yield from () if spelling(tokens, self._known) else [(len(tokens), chosen)]
            return
        first = word_of(pattern[:1]).substitute(chosen)
        is_set = first.free.issubset(self._known)
        wanted = spelling(pieces_of(first), self._known) if is_set else ""
        for end in range(len(tokens) + 1):
            part, step = tokens[:end], None
            if is_set:
                if not wanted.startswith(letters := spelling(part, self._known)):
                    return
                step = Terms() if letters == wanted else None
            else:
                step = self._spelled_by(pieces_of(first)[0], part)
            if step is not None:
                doubt = is_set and part != _tokens(first)
                later = self._cuts(pattern[1:], tokens[end:], chosen | step)
                yield from ((doubt + more, terms) for more, terms in later)

    def _spelled_by(self, piece: Piece, part: Tokens) -> Terms | None:
        """A value for the piece's unknown with which it may be this part."""
        if isinstance(piece, str):
            return {piece: word_of(part)}
        if spelling(part, self._known).replace(piece.letters, ""):
            return None
        runs = [each for each in part if isinstance(each, Repeat) and each.letters == piece.letters]
        times = sum((each.times for each in runs), ZERO)
        times = times if len(runs) == len(part) else length(word_of(part)) // len(piece.letters)
        name, *others = sorted(piece.times.free.difference(self._known))
        solved = None if others else solve_for(name, [eq(piece.times, times)])
        return None if solved is None else {name: solved[1]}


def _tokens(word: Term) -> Tokens:
    """Its pieces, with a fixed word as its letters."""

    def split(piece: Piece) -> Iterable[Piece]:
        if isinstance(piece, Repeat) and is_fixed(piece) and len(piece.letters) <= _MAX_SPLIT:
            return (Repeat(letter, ONE) for letter in piece.letters)
        return [piece]

    return tuple(each for piece in pieces_of(word) for each in split(piece))
