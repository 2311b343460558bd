"""The automata of the atoms: regexes, concatenation, the dictionary order, and comparisons."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from math import lcm

from collections_lib.logic.formulas import Compare
from collections_lib.logic.terms import Atom, Operation, Term, linear, variable, variables
from collections_lib.regex import Alternation, Concatenation, Letters, Regex, Repetition
from verifier.kernel.budget import NotAutomatic
from verifier.kernel.theories.words.automata import Automaton, limit, relation

X, Y = variables(["#x", "#y"], "word")
SIGNS = (0, 1, -1)
UNSIGNED = "+"  # starts the name of an integer whose track is read without its sign


def symbols_of(track: Term, alphabet: str) -> Sequence[str | int]:
    return ("", *sorted(alphabet)) if track.sort == "word" else SIGNS


def spelled_once(tracks: Sequence[Term], alphabet: str) -> Automaton:
    symbols = {each: symbols_of(each, alphabet) for each in tracks}
    return relation(symbols, (), lambda state, _: state, lambda _: True, strict=True)


def letter_columns(words: Automaton, alphabet: str) -> dict[str, int]:
    """Of an automaton with one track, or none."""
    letters = sorted(alphabet)
    columns = words.columns[1:].tolist() if words.tracks else [0] * len(letters)
    return dict(zip(letters, columns, strict=True))


def joined(head: str, tail: Automaton, alphabet: str) -> Automaton:
    """X is `head`, then Y, then a word that `tail` accepts. A state has the letters that X owes."""
    limit(len(alphabet) ** min(len(head), 64), 0)
    column = letter_columns(tail, alphabet)

    def step(state: tuple[str, int], read: tuple[str, ...]) -> tuple[str, int] | None:
        x, y = read
        if owed := state[0] + y:
            return (owed[1:], 0) if x == owed[0] else None
        return "", tail.rows[state[1]][column[x]]

    symbols = dict.fromkeys((X, Y), symbols_of(X, alphabet))
    return relation(
        symbols,
        (head, 0),
        step,
        lambda s: not s[0] and tail.accepting[s[1]],
        lambda s: len(s[0]) // 8,
    )


@lru_cache(maxsize=16)
def dictionary_order(alphabet: str) -> Automaton:
    """X is Y or comes before it. The first difference decides, and an end comes before a letter."""
    symbols = dict.fromkeys((X, Y), symbols_of(X, alphabet))
    return relation(symbols, 0, lambda s, r: s or (r[0] > r[1]) - (r[0] < r[1]), lambda s: s <= 0)


@lru_cache(maxsize=16)
def listing_order(alphabet: str, *, backwards: bool) -> Automaton:
    """X is shorter than Y, or else smaller at their first difference; backwards, at the last."""

    def step(state: int, read: tuple[str, ...]) -> int:
        x, y = read
        return len(x) - len(y) or (0 if backwards else state) or (x > y) - (x < y) or state

    return relation(dict.fromkeys((X, Y), symbols_of(X, alphabet)), 0, step, lambda s: s < 0)


def comparison(atom: Compare, alphabet: str) -> Automaton:
    """A state has the sum so far, and the remainders.

    A sum that has left the reach of the constants is kept at its edge if the tracks that still run
    can only carry it further. If they could bring it back, no finite memory is enough.
    """
    floors = {a: c for a, c in atom.term.parts if isinstance(a, Operation) and a.operator == "//"}
    scale = lcm(*[each.right.const or 1 for each in floors])
    term = (atom.term - linear(floors.items())) * scale
    for floor, factor in floors.items():
        if floor.is_nonlinear:
            raise NotAutomatic("an automaton cannot divide by a variable")
        term += (floor.left - floor.left % floor.right) * (factor * scale // floor.right.const)
    remainders = {a: c for a, c in term.parts if isinstance(a, Operation) and a.operator == "%"}
    remainders = {a: c for a, c in remainders.items() if not a.is_nonlinear}
    forms = [
        _counters(each)
        for each in (term - linear(remainders.items()), *(r.left for r in remainders))
    ]
    tracks = list(dict.fromkeys(track for form in forms for track in form))
    summed, *inner = ([form.get(track, 0) for track in tracks] for form in forms)
    moduli = [each.right.const for each in remainders]
    reach = abs(term.const) + sum(abs(c) * a.right.const for a, c in remainders.items()) + 1
    limit(reach, 0)

    def step(state: tuple[int, ...], read: tuple[int, ...]) -> tuple[int, ...]:
        moves = list(map(int.__mul__, summed, read))
        total = state[0] + sum(moves)
        if abs(total) > reach and any(move * total < 0 for move in moves):
            raise NotAutomatic("an automaton can compare only two lengths, which grow at one rate")
        steps = (sum(map(int.__mul__, each, read)) for each in inner)
        rests = ((a + b) % m for a, b, m in zip(state[1:], steps, moduli, strict=True))
        return max(-reach, min(total, reach)), *rests

    def accepts(state: tuple[int, ...]) -> bool:
        value = state[0] + term.const + sum(map(int.__mul__, remainders.values(), state[1:]))
        return value >= 0 if atom.relation == ">=" else (value == 0) == (atom.relation == "==")

    symbols = {x: (0, *[1] * len(alphabet)) if x.sort == "word" else SIGNS for x in tracks}
    symbols |= {x: (0, 1, 1) for x in tracks if x.sort != "word" and min(x.free)[0] == UNSIGNED}
    start = (0, *(each.left.const % each.right.const for each in remainders))
    return relation(symbols, start, step, accepts)


def _counters(term: Term) -> Mapping[Term, int]:
    """The factor of each integer, and of each word's length."""

    def track(atom: Atom) -> Term:
        if isinstance(atom, str):
            return variable(atom)
        if atom.operator != "length" or not atom.left.parts:
            raise NotAutomatic("an automaton cannot multiply, or divide twice")
        return atom.left

    return {track(atom): factor for atom, factor in term.parts}


def matching(regex: Regex, alphabet: str) -> Automaton:
    """Of X. Thompson's construction, built from the end backwards; then the subset construction."""
    # A node reads one of its letters, or with None reads nothing. Node 0 accepts.
    nodes: list[tuple[str | None, list[int]]] = [("", [])]

    def node(letters: str | None, onward: list[int]) -> int:
        nodes.append((letters, onward))
        return len(nodes) - 1

    def before(regex: Regex, end: int) -> int:
        if isinstance(regex, Letters):
            return node(regex.letters, [end])
        if isinstance(regex, Alternation):
            return node(None, [before(part, end) for part in regex.parts])
        if isinstance(regex, Concatenation):
            return reduce(lambda rest, part: before(part, rest), reversed(regex.parts), end)
        assert isinstance(regex, Repetition)
        start = end
        if regex.most is None:
            start = node(None, [end])
            nodes[start][1].append(before(regex.body, start))
        for _ in range(regex.least, regex.most or 0):
            start = node(None, [end, before(regex.body, start)])
        for _ in range(regex.least):
            start = before(regex.body, start)
        return start

    def closed(starts: list[int]) -> frozenset[int]:
        reached = set(starts)
        while starts:
            letters, onward = nodes[starts.pop()]
            if letters is None:
                starts += [each for each in onward if each not in reached]
                reached.update(onward)
        return frozenset(reached)

    def step(state: frozenset[int], read: tuple[str, ...]) -> frozenset[int]:
        return closed([nodes[each][1][0] for each in state if read[0] in (nodes[each][0] or "")])

    start = closed([before(regex, 0)])
    return relation({X: symbols_of(X, alphabet)}, start, step, lambda state: 0 in state, len)
