"""Deterministic automata that read several words and integers in step, a track for each.

On a track, symbol 0 ends the value, and what follows it is ignored. A word's other symbols are its
letters. An integer has as many symbols as its absolute value, and the first tells its sign. So
every input stands for some values, and a complement only swaps the accepting states.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from math import inf, prod
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from collections_lib.logic.terms import Term
from verifier.kernel.budget import Inconclusive, spend

MAX_STATES = 100_000
MAX_SYMBOLS = 2_000_000  # of all tracks together
_MAX_WORK = 10_000_000  # transitions, each counted by the size of the state that it leaves
_MERGING_WORK = 3_000_000
_ROUNDS = 30

State = TypeVar("State", bound=Hashable)
Row = tuple[int, ...]


class Automaton(Struct, frozen=True, eq=False):
    """State 0 is the start, and every state can be reached. Symbols that act alike share a column."""

    tracks: tuple[Term, ...]
    columns: NDArray[np.intp]  # with an axis for each track
    rows: Sequence[Row]
    accepting: Sequence[bool]

    def __invert__(self) -> Automaton:
        return replace(self, accepting=[not each for each in self.accepting])

    def __and__(self, other: Automaton) -> Automaton:
        """A variable may have several tracks in the operands; it has one in the result."""
        sizes = {
            x: n for a in (self, other) for x, n in zip(a.tracks, a.columns.shape, strict=True)
        }
        if prod(sizes.values()) > MAX_SYMBOLS:
            raise Inconclusive(
                f"an automaton is too large: it would read {len(sizes)} values at once"
            )
        shape = tuple(sizes.values())
        grid = dict(zip(sizes, np.indices(shape, sparse=True), strict=True))
        mine, theirs = (a.columns[tuple(grid[x] for x in a.tracks)] for a in (self, other))
        width = len(other.rows[0])
        pairs, columns = np.unique(mine * width + theirs, return_inverse=True)
        left, right = (each.tolist() for each in np.divmod(pairs, width))
        first, second = _picked(self.rows, left), _picked(other.rows, right)
        states, rows = explored(
            (0, 0), lambda pair: zip(first(pair[0]), second(pair[1]), strict=True)
        )
        accepting = [self.accepting[p] and other.accepting[q] for p, q in states]
        return minimal(Automaton(tuple(sizes), columns.reshape(shape), rows, accepting))

    @property
    def is_empty(self) -> bool:
        return not any(self.accepting)

    def on(self, *tracks: Term) -> Automaton:
        """The same relation, between other variables."""
        renamed = replace(self, tracks=tracks)
        return renamed if len(set(tracks)) == len(tracks) else renamed & EVERYTHING

    def some(self, tracks: Iterable[Term]) -> Automaton:
        """Some values on these tracks are accepted."""
        rest, columns, groups = self._without(tracks)
        ending = _reaching(self, groups[columns.flat[0]])
        return self._subsets(rest, columns, groups, ending)

    def many(self, bound: Automaton, least: float) -> Automaton:
        """At least so many values are accepted on the tracks of `bound`, which spells each once."""
        whole = self & bound
        rest, columns, groups = whole._without(bound.tracks)
        # The other tracks have ended, and these go on.
        counts = path_counts(whole, groups[columns.flat[0]] - Counter([int(whole.columns.flat[0])]))
        if least == inf:
            return whole._subsets(rest, columns, groups, {s for s in counts if counts[s] == inf})
        live = _reaching(whole, range(len(whole.rows[0])))

        def step(state: frozenset[tuple[int, int]], group: Counter[int]) -> Hashable:
            ways = Counter[int]()
            for source, number in state:
                for column, symbols in group.items():
                    ways[whole.rows[source][column]] += number * symbols
            return frozenset((s, min(number, least)) for s, number in ways.items() if s in live)

        start: Any = frozenset([(0, 1)])
        states, rows = explored(start, lambda s: [step(s, g) for g in groups], lambda s: 9 * len(s))
        accepting = [sum(n * counts.get(s, 0) for s, n in each) >= least for each in states]
        return minimal(Automaton(rest, columns, rows, accepting))

    def _without(
        self, tracks: Iterable[Term]
    ) -> tuple[tuple[Term, ...], NDArray[np.intp], list[Counter[int]]]:
        """The other tracks, their columns, and the old columns that each of these stands for."""
        gone = [self.tracks.index(x) for x in tracks if x in self.tracks]
        kept = [axis for axis in range(len(self.tracks)) if axis not in gone]
        shape = [self.columns.shape[axis] for axis in kept]
        table = np.sort(self.columns.transpose([*kept, *gone]).reshape(prod(shape), -1))
        groups, columns = _numbered(map(tuple, table.tolist()))
        rest = tuple(self.tracks[axis] for axis in kept)
        return rest, np.array(columns).reshape(shape), list(map(Counter, groups))

    def _subsets(
        self,
        tracks: tuple[Term, ...],
        columns: NDArray[np.intp],
        groups: Sequence[Counter[int]],
        ending: set[int],
    ) -> Automaton:
        live = _reaching(self, range(len(self.rows[0])))
        sinks = [s for s in ending if set(self.rows[s]) == {s}]
        sure, empty = frozenset(sinks[:1]), frozenset[int]()

        @cache
        def onward(state: int) -> list[frozenset[int]]:
            row = self.rows[state]
            return [frozenset(live.intersection(map(row.__getitem__, each))) for each in groups]

        def successors(states: frozenset[int]) -> Iterable[frozenset[int]]:
            found = map(empty.union, [empty] * len(groups), *map(onward, states))
            return [each if sure.isdisjoint(each) else sure for each in found] if sure else found

        states, rows = explored(frozenset([0]), successors, lambda each: len(each) // 2)
        return minimal(Automaton(tracks, columns, rows, [not ending.isdisjoint(s) for s in states]))


EVERYTHING = Automaton((), np.zeros((), np.intp), [(0,)], [True])


def relation(
    symbols: Mapping[Term, Sequence[Any]],
    start: State,
    step: Callable[[State, tuple[Any, ...]], State | None],
    accepts: Callable[[State], bool],
    weight: Callable[[State], int] = lambda state: 0,
    *,
    strict: bool = False,
) -> Automaton:
    """From a machine that reads what `symbols` says of each symbol: a letter or "", or 1, -1 or 0.

    It sees a track that has ended as "" or 0, and an integer's sign at each of its symbols. A
    step to None rejects. If `strict`, so does any input that it would not see as it is.
    """
    numbered = [_numbered(each) for each in symbols.values()]
    shape = [len(values) for values, _ in numbered]
    inputs = [
        tuple(n[0][i] for n, i in zip(numbered, at, strict=True)) for at in np.ndindex(*shape)
    ]

    @cache
    def seen(before: tuple[Any, ...] | None) -> list[tuple[Any, ...]]:
        if before is None:
            return inputs
        return [tuple(map(_as_seen, each, before)) for each in inputs]

    def successors(state: Any) -> Iterable[Any]:
        for given, read in zip(inputs, seen(state and state[0]), strict=True):
            is_dead = state is None or (strict and read != given)
            inner = None if is_dead else step(state[1], read) if any(read) else state[1]
            yield None if inner is None else (tuple(map(_phase, read)), inner)

    first: Any = (None, start)
    states, rows = explored(first, successors, lambda s: 9 + (weight(s[1]) if s else 0))
    columns = np.arange(len(inputs)).reshape(shape)[np.ix_(*[places for _, places in numbered])]
    accepting = [each is not None and accepts(each[1]) for each in states]
    return minimal(Automaton(tuple(symbols), np.asarray(columns), rows, accepting))


def _as_seen(symbol: str | int, phase: int) -> str | int:
    return symbol * phase if isinstance(symbol, str) else abs(symbol) * phase


def _phase(symbol: str | int) -> int:
    """0 once the track has ended; otherwise 1, or the sign."""
    return len(symbol) if isinstance(symbol, str) else symbol


def explored(
    start: State,
    successors: Callable[[State], Iterable[State]],
    weight: Callable[[State], int] = lambda state: 0,
) -> tuple[list[State], list[Row]]:
    """The states that can be reached, and the numbers of each one's successors."""
    numbers = defaultdict[State, int](None, {start: 0})
    numbers.default_factory = numbers.__len__
    states, rows, work = [start], [], 0
    for state in states:
        targets = list(successors(state))
        rows.append(row := tuple(map(numbers.__getitem__, targets)))
        if len(numbers) > len(states):
            for target, number in zip(targets, row, strict=True):
                states += [target] if number == len(states) else []
        work += (cost := len(row) * (1 + weight(state)))
        spend(10 + cost // 4)
        if len(states) > MAX_STATES or work > _MAX_WORK:
            raise Inconclusive(
                f"an automaton is too large: it was given up at {len(states):,} states"
            )
    return states, rows


def minimal(automaton: Automaton) -> Automaton:
    """By Moore's refinement. A long chain of states, for which that is slow, is left as it is."""
    table = list(zip(*automaton.rows, strict=True))
    kinds, blocks = _numbered(automaton.accepting)
    count = len(kinds)
    for _ in range(max(_ROUNDS, _MERGING_WORK // (len(table) * len(blocks)))):
        spend(len(table) * len(blocks) // 8)
        table_now = [list(map(blocks.__getitem__, column)) for column in table]
        signatures, finer = _numbered(zip(blocks, *table_now, strict=True))
        if len(signatures) == count:
            accepting = dict(zip(blocks, automaton.accepting, strict=True))
            merged, places = _numbered(zip(*[each[1:] for each in signatures], strict=True))
            columns = np.asarray(np.array(places)[automaton.columns])
            rows = list(zip(*merged, strict=True))
            return Automaton(automaton.tracks, columns, rows, list(accepting.values()))
        blocks, count = finer, len(signatures)
    return automaton


def path_counts(automaton: Automaton, columns: Counter[int]) -> dict[int, float]:
    """For each state that accepts inputs of these symbols, how many. The counts that this order
    never completes lie before a cycle.
    """
    live = _reaching(automaton, columns)
    sources = defaultdict[int, list[tuple[int, int]]](list)
    waiting = Counter[int]()
    for state in live:
        for column, symbols in columns.items():
            if (target := automaton.rows[state][column]) in live:
                sources[target].append((state, symbols))
                waiting[state] += 1
    counts: dict[int, float] = {state: int(automaton.accepting[state]) for state in live}
    ready = [state for state in live if not waiting[state]]
    for target in ready:
        for state, symbols in sources[target]:
            counts[state] += counts[target] * symbols
            waiting[state] -= 1
            ready += [] if waiting[state] else [state]
    return {state: inf if waiting[state] else counts[state] for state in live}


def _reaching(automaton: Automaton, columns: Iterable[int]) -> set[int]:
    """The states from which these columns lead to acceptance."""
    sources, used = defaultdict[int, list[int]](list), list(columns)
    for state, row in enumerate(automaton.rows):
        for target in set(map(row.__getitem__, used)):
            sources[target].append(state)
    queue = [state for state, accepts in enumerate(automaton.accepting) if accepts]
    found = set(queue)
    for state in queue:
        queue += (new := [each for each in sources[state] if each not in found])
        found.update(new)
    return found


def _picked(rows: Sequence[Row], columns: Sequence[int]) -> Callable[[int], list[int]]:
    return cache(lambda state: list(map(rows[state].__getitem__, columns)))


def _numbered(items: Iterable[State]) -> tuple[list[State], list[int]]:
    """The distinct items in the order in which they first occur, and each item's place there."""
    numbers = defaultdict[State, int]()
    numbers.default_factory = numbers.__len__
    places = list(map(numbers.__getitem__, items))
    return list(numbers), places
