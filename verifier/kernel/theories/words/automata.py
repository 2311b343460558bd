"""Deterministic automata that read several words and integers in step, a track for each.

On a track, symbol 0 ends the value, and what follows it is ignored. A word's other symbols are its
letters. An integer has as many symbols as its absolute value, and the first tells its sign. So
every input stands for some values, and a complement only swaps the accepting states.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice, product
from math import inf, prod
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from collections_lib.logic.terms import Term
from verifier.kernel.budget import Inconclusive, spend

MAX_STATES = 100_000
MAX_SYMBOLS = 2_000_000  # of all tracks together
MAX_TRANSITIONS = 40_000_000
_MAX_WORK = 10_000_000  # steps in Python, each counted by the size of the state that it leaves
_MERGING_WORK = 2_000_000  # states, in all rounds together
_ROUNDS = 30
_BATCH = 4_000_000  # bytes

State = TypeVar("State", bound=Hashable)
Row = tuple[int, ...]
Array = NDArray[Any]


class Automaton:
    """State 0 is the start, and every state can be reached.

    Symbols that act alike share a column of the table. `columns` has an axis for each track.
    """

    def __init__(
        self, tracks: tuple[Term, ...], columns: ArrayLike, table: ArrayLike, accepting: ArrayLike
    ) -> None:
        self.tracks, self.columns = tracks, np.asarray(columns, np.intp)
        self.table, self.final = np.asarray(table, np.int32), np.asarray(accepting, bool)

    @cached_property
    def rows(self) -> list[list[int]]:
        return cast(list[list[int]], self.table.tolist())

    @cached_property
    def accepting(self) -> list[bool]:
        return cast(list[bool], self.final.tolist())

    @property
    def is_empty(self) -> bool:
        return not self.final.any()

    @cached_property
    def _sinks(self) -> Array:
        return cast(Array, (self.table == np.arange(len(self.table))[:, None]).all(axis=1))

    def __invert__(self) -> Automaton:
        return Automaton(self.tracks, self.columns, self.table, ~self.final)

    def __and__(self, other: Automaton) -> Automaton:
        """A variable may have several tracks in the operands; it has one in the result."""
        sizes = track_sizes([self, other])
        if prod(shape := tuple(sizes.values())) > MAX_SYMBOLS:
            raise Inconclusive(
                f"an automaton is too large: it would read {len(shape)} values at once"
            )
        spend(prod(shape) // 4)
        grid = dict(zip(sizes, np.indices(shape, sparse=True), strict=True))
        mine, theirs = (a.columns[tuple(grid[x] for x in a.tracks)] for a in (self, other))
        count, width = other.table.shape
        pairs, columns = np.unique(mine * width + theirs, return_inverse=True)
        left, right = np.divmod(pairs, width)
        # A pair of states is one number. All pairs with a state that rejects for ever are `lost`.
        lost = len(self.table) * count
        first, second = (
            np.where(a._sinks & ~a.final, lost, np.arange(len(a.table)) * factor)
            for a, factor in ((self, count), (other, 1))
        )
        order, seen, new, layers = [0], {0, lost}, [0], list[Array]()
        while new:
            limit(len(order), len(order) * len(pairs))
            p, q = np.divmod(new, count)
            codes = first[self.table[p]][:, left] + second[other.table[q]][:, right]
            layers.append(np.minimum(codes, lost))
            spend(100 + codes.size // 8)
            order += (new := sorted(set(np.unique(layers[-1]).tolist()) - seen))
            seen.update(new)
        p, q = np.divmod(order, count)
        states, accepting = (
            np.array([*order, lost]),
            np.append(self.final[p] & other.final[q], False),
        )
        by_code = np.argsort(states)
        codes = np.concatenate([*layers, np.full((1, len(pairs)), lost)])
        table = by_code[np.searchsorted(states[by_code], codes)]
        kept = len(order) + bool((codes[:-1] == lost).any())
        return minimal(
            Automaton(tuple(sizes), columns.reshape(shape), table[:kept], accepting[:kept])
        )

    def on(self, *tracks: Term) -> Automaton:
        """The same relation, between other variables."""
        renamed = Automaton(tracks, self.columns, self.table, self.final)
        return renamed if len(set(tracks)) == len(tracks) else renamed & EVERYTHING

    def some(self, tracks: Iterable[Term]) -> Automaton:
        """Some values on these tracks are accepted."""
        rest, columns, groups = self._without(tracks)
        ending = _reaching(self, groups[columns.flat[0]].tolist())
        return self._subsets(rest, columns, groups, ending)

    def many(self, bound: Automaton, least: float) -> Automaton:
        """At least so many values are accepted on the tracks of `bound`, which spells each once."""
        whole = self & bound
        rest, columns, groups = whole._without(bound.tracks)
        # The other tracks have ended, and these go on.
        going = Counter(groups[columns.flat[0]].tolist()) - Counter([int(whole.columns.flat[0])])
        counts = path_counts(whole, going)
        if least == inf:
            return whole._subsets(rest, columns, groups, {s for s in counts if counts[s] == inf})
        lost = (whole._sinks & ~whole.final).tolist()

        def successors(state: frozenset[tuple[int, float]]) -> Iterator[Any]:
            spend(groups.size * len(state))
            for group in groups.tolist():
                ways = defaultdict[int, float](int)
                for (source, number), column in product(state, group):
                    ways[whole.rows[source][column]] += number
                yield frozenset((s, min(n, least)) for s, n in ways.items() if not lost[s])

        start: Any = frozenset([(0, 1)])
        states, rows = explored(start, successors, lambda each: 9 * len(each))
        accepting = [sum(n * counts.get(s, 0) for s, n in each) >= least for each in states]
        return minimal(Automaton(rest, columns, rows, accepting))

    def _without(self, tracks: Iterable[Term]) -> tuple[tuple[Term, ...], Array, Array]:
        """The other tracks, their columns, and the old columns that each of these stands for."""
        spend(self.columns.size // 4)
        gone = [self.tracks.index(x) for x in tracks if x in self.tracks]
        kept = [axis for axis in range(len(self.tracks)) if axis not in gone]
        shape = [self.columns.shape[axis] for axis in kept]
        groups, columns = _distinct(
            np.sort(self.columns.transpose([*kept, *gone]).reshape(prod(shape), -1))
        )
        return tuple(self.tracks[axis] for axis in kept), columns.reshape(shape), groups

    def _subsets(
        self, tracks: tuple[Term, ...], columns: Array, groups: Array, ending: set[int]
    ) -> Automaton:
        """A set of states is a row of bits, and a whole layer of sets is followed at once.

        States that reject for ever are left out, and one that accepts for ever stands alone.
        """
        count, sinks = len(self.table), set(np.flatnonzero(self._sinks).tolist())
        size = -(-count // 64) * 8

        def packed(states: Iterable[int]) -> Array:
            return np.frombuffer(sum(1 << each for each in states).to_bytes(size, "little"), "<u8")

        kept, sure, final = (
            ~packed(sinks - ending),
            packed(islice(sinks & ending, 1)),
            packed(ending),
        )

        @cache
        def onward(state: int) -> Array:
            targets = self.table[state][groups]
            bits = np.zeros((len(groups), size // 8), "<u8")
            where = (np.arange(len(groups))[:, None], targets // 64)
            np.bitwise_or.at(bits, where, np.uint64(1) << (targets % 64).astype("<u8"))
            return cast(Array, bits & kept)

        numbers = defaultdict[bytes, int](None, {packed([0]).tobytes(): 0})
        numbers.default_factory = numbers.__len__
        table, accepting, sets = list[int](), list[bool](), list(numbers)
        while batch := sets[len(accepting) :][: 1 + _BATCH // (size * len(groups))]:
            limit(len(sets), (len(sets) + onward.cache_info().currsize) * len(groups) * size // 128)
            layer = np.frombuffer(b"".join(batch), "<u8").reshape(len(batch), -1)
            accepting += (layer & final).any(axis=1).tolist()
            members = np.unpackbits(layer.view(np.uint8), axis=1, bitorder="little").T
            found = np.zeros((len(batch), len(groups), size // 8), "<u8")
            for state in np.flatnonzero(members.any(axis=1)).tolist():
                found[members[state].nonzero()] |= onward(state)
            found[(found & sure).any(axis=2)] = sure
            table += map(numbers.__getitem__, found.view(f"V{size}").ravel().tolist())
            sets += reversed(list(islice(reversed(numbers), len(numbers) - len(sets))))
            spend(200 + found.size // 24 + len(batch) * len(groups) // 2)
        return minimal(Automaton(tracks, columns, np.reshape(table, (len(sets), -1)), accepting))


EVERYTHING = Automaton((), 0, [[0]], [True])


def track_sizes(automata: Iterable[Automaton]) -> dict[Term, int]:
    return {x: n for each in automata for x, n in zip(each.tracks, each.columns.shape, strict=True)}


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
        spend(20 + cost // 2)
        limit(len(states), work * (MAX_TRANSITIONS // _MAX_WORK))
    return states, rows


def limit(states: int, transitions: int) -> None:
    if states > MAX_STATES or transitions > MAX_TRANSITIONS:
        raise Inconclusive(
            f"an automaton is too large: the limits are {MAX_STATES:,} states and "
            f"{MAX_TRANSITIONS:,} transitions"
        )


def minimal(automaton: Automaton) -> Automaton:
    """By Moore's refinement. A long chain of states, for which that is slow, is left as it is."""
    table, final = automaton.table, automaton.final
    kinds, blocks = _distinct(final[:, None])
    for _ in range(max(_ROUNDS, _MERGING_WORK // len(table))):
        spend(80 + len(table) + table.size // 32)
        small = blocks.astype(np.min_scalar_type(len(kinds)))
        signatures, finer = _distinct(np.column_stack([small, small[table]]))
        if len(signatures) == len(kinds):
            merged, places = _distinct(signatures[:, 1:].T)
            accepting = np.bincount(blocks, final) > 0
            return Automaton(automaton.tracks, places[automaton.columns], merged.T, accepting)
        kinds, blocks = signatures, finer
    return automaton


def path_counts(automaton: Automaton, columns: Counter[int]) -> dict[int, float]:
    """For each state that accepts inputs of these symbols, how many. The counts that this order
    never completes lie before a cycle.
    """
    live, rows = _reaching(automaton, columns), automaton.table[:, list(columns)].tolist()
    sources = defaultdict[int, list[tuple[int, int]]](list)
    waiting = Counter[int]()
    for state in live:
        for target, symbols in zip(rows[state], columns.values(), strict=True):
            if target in live:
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
    sources = defaultdict[int, list[int]](list)
    for state, row in enumerate(automaton.table[:, list(set(columns))].tolist()):
        for target in set(row):
            sources[target].append(state)
    queue = [state for state, accepts in enumerate(automaton.accepting) if accepts]
    found = set(queue)
    for state in queue:
        queue += (new := [each for each in sources[state] if each not in found])
        found.update(new)
    return found


def _distinct(matrix: Array) -> tuple[Array, Array]:
    """`_numbered` for its rows. Hashing their bytes is quicker than NumPy's sort."""
    whole = np.ascontiguousarray(matrix)
    rows, places = _numbered(whole.view(f"V{whole[0].nbytes}").ravel().tolist())
    return np.frombuffer(b"".join(rows), whole.dtype).reshape(len(rows), -1), np.array(places)


def _numbered(items: Iterable[State]) -> tuple[list[State], list[int]]:
    """The distinct items in the order in which they first occur, and each item's place there."""
    numbers = defaultdict[State, int]()
    numbers.default_factory = numbers.__len__
    places = list(map(numbers.__getitem__, items))
    return list(numbers), places
