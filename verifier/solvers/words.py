"""Values for formulas about words, read off their automata."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

import numpy as np

from collections_lib.domains import Domain
from collections_lib.logic.formulas import FALSE, TRUE, Formula, ge
from collections_lib.logic.regions import Region, listed, set_atoms
from collections_lib.logic.terms import (
    ZERO,
    Term,
    concatenation,
    constant,
    names_of,
    repeated,
    sorted_variables,
    variable,
)
from verifier.kernel.theories.words import either_way, regular, without_words
from verifier.kernel.theories.words.automata import EVERYTHING, Automaton
from verifier.kernel.theories.words.flattening import backwards, flag_values
from verifier.kernel.theories.words.relations import letter_columns, spelled_once, symbols_of
from verifier.solvers.bounded import is_automatic, least_values
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.pruning import prune

Terms = dict[str, Term]
Path = list[tuple[int, ...]]  # for each step, a symbol of each track
_MAX_LISTED = 8
_MAX_LOOPS = 60


def is_possible(formula: Formula, domain: Domain) -> bool:
    """False only if no values and sets make the formula true."""
    return find_model(without_words(formula, domain)) is not None


def recognizer(words: Automaton, alphabet: str) -> Callable[[str], bool]:
    """Of an automaton with one track, or none."""
    rows, columns = words.rows, letter_columns(words, alphabet)

    def accepts(word: str) -> bool:
        state = 0
        for letter in word:
            state = rows[state][columns[letter]]
        return words.accepting[state]

    return accepts


def first_values(formula: Formula, domain: Domain) -> Iterator[Terms]:
    """Shortest values that satisfy a formula without sets; one for each setting of its flags."""
    for flags, rest in _settings(formula, domain):
        if not is_automatic(rest, domain.alphabet):
            yield from (flags | each for each in least_values(rest, domain.alphabet))
        elif (path := (found := Inputs(rest, domain)).path(0)) is not None:
            yield flags | found.values(path)


def values_along(formula: Formula, t: str, domain: Domain) -> Iterator[Terms]:
    """Terms in a new t ≥ 0 that satisfy the formula while its own t is at least as large."""
    late = variable(t)
    for flags, rest in _settings(formula, domain, keep=t):
        if rest == FALSE:
            continue
        found = Inputs(rest & ge(late, 0), domain)
        for before, loop, after in islice(found.lassos(late), 1):
            ahead, step = len(before) + sum(each[found.axis(late)] > 0 for each in after), len(loop)
            rounds = (late + max(step - 1 - ahead, 0)) // step
            # Fewer rounds read better, if the words can spare them.
            for spared in range(ahead // step, -1, -1):
                values = found.pumped(before, loop, after, rounds - spared)
                fits = ge(values[t], late) & rest.substitute(values)
                if not spared or not is_possible(ge(late, 0) & ~fits, domain):
                    yield flags | values
                    break


def _settings(formula: Formula, domain: Domain, keep: str = "") -> Iterator[tuple[Terms, Formula]]:
    """A flag costs less as two cases than as a track."""
    for name in sorted(formula.free - {keep}):
        if (values := flag_values(name, formula)) is not None:
            for value in map(constant, sorted(values, key=abs)):
                if is_possible(case := formula.substitute({name: value}), domain):
                    inner = _settings(case, domain, keep)
                    yield from (({name: value} | flags, rest) for flags, rest in inner)
            return
    yield {}, formula


class Inputs:
    """The inputs that a formula's automaton accepts, each of which spells its values plainly."""

    def __init__(self, formula: Formula, domain: Domain) -> None:
        automaton, self._is_backwards = either_way(formula, domain.alphabet)
        self.tracks = sorted_variables(sorted(formula.free), formula.words())
        whole = EVERYTHING
        for track in self.tracks:
            whole &= spelled_once([track], domain.alphabet)
        self._automaton: Automaton = whole & automaton
        self._symbols = [symbols_of(each, domain.alphabet) for each in self.tracks]
        self._steps = self._first_symbols(None)

    def axis(self, track: Term) -> int:
        return self.tracks.index(track)

    def _first_symbols(self, growing: Term | None) -> dict[int, tuple[int, ...]]:
        """For each column, its first symbol; if given, among those that make an integer grow."""
        columns = self._automaton.columns
        if growing is not None:
            columns = np.where(
                np.indices(columns.shape, sparse=True)[self.axis(growing)] == 1, columns, -1
            )
        found, places = np.unique(columns, return_index=True)
        pairs = sorted(zip(places.tolist(), found.tolist(), strict=True))
        return {c: tuple(map(int, np.unravel_index(i, columns.shape))) for i, c in pairs if c >= 0}

    def _paths(
        self, start: int, steps: Mapping[int, tuple[int, ...]]
    ) -> Iterator[tuple[int, Path]]:
        """A shortest path of at least one step to each state."""
        queue, seen = [(start, Path())], set[int]()
        for state, path in queue:
            for column, symbol in steps.items():
                if (target := self._automaton.rows[state][column]) not in seen:
                    seen.add(target)
                    queue.append((target, [*path, symbol]))
                    yield queue[-1]

    def path(self, start: int) -> Path | None:
        """A shortest one to acceptance."""
        accepting = self._automaton.accepting
        paths = (path for state, path in self._paths(start, self._steps) if accepting[state])
        return [] if accepting[start] else next(paths, None)

    def lassos(self, growing: Term | None = None) -> list[tuple[Path, Path, Path]]:
        """Accepted paths with a loop, the shortest loops first. An integer may be asked to grow."""
        steps = {c: each for c, each in self._first_symbols(growing).items() if any(each)}
        found = []
        for state, before in self._paths(0, steps):
            loop = next((path for end, path in self._paths(state, steps) if end == state), None)
            if loop is not None and (after := self.path(state)) is not None:
                found.append((before, loop, after))
            if len(found) == _MAX_LOOPS:
                break
        return sorted(found, key=lambda lasso: len(lasso[1]))

    def values(self, path: Path) -> Terms:
        return self.pumped(path, [], [], ZERO)

    def pumped(self, before: Path, loop: Path, after: Path, rounds: Term) -> Terms:
        """The values on the path that runs through the loop so many times."""
        found = {}
        for axis, (name, symbols) in enumerate(
            zip(names_of(self.tracks), self._symbols, strict=True)
        ):
            parts = [[symbols[step[axis]] for step in part] for part in (before, loop, after)]
            if self.tracks[axis].sort == "word":
                word = _with_run(*("".join(map(str, part)) for part in parts), rounds=rounds)
                found[name] = backwards(word) if self._is_backwards else word
            else:
                start, step, end = (sum(map(int, part)) for part in parts)
                found[name] = rounds * step + start + end
        return found

    def unfinished(self, before: Path, loop: Path, rounds: Term) -> Terms:
        """The same, with each variable that the loop still reads standing for its own rest."""
        found = self.pumped(before, loop, [], rounds)
        for name, rest in zip(names_of(self.tracks), self.tracks, strict=True):
            if (start := found[name]).free and rest.sort == "word":
                found[name] = concatenation([rest, start] if self._is_backwards else [start, rest])
            elif start.free:
                found[name] = start + rest
        return found


def _with_run(*parts: str, rounds: Term) -> Term:
    """The run takes in the copies of itself that stand beside it."""
    before, loop, after = parts
    while loop and before.endswith(loop):
        before, rounds = before.removesuffix(loop), rounds + 1
    while loop and after.startswith(loop):
        after, rounds = after.removeprefix(loop), rounds + 1
    return concatenation([repeated(before), repeated(loop, rounds), repeated(after)])


def tidy_words(points: Region, domain: Domain, context: Formula = TRUE) -> Region:
    """The same set wherever the context holds: a short list if it can be, or else pruned."""
    if set_atoms(points.formula):
        return points
    if not points.free and is_automatic(points.formula, domain.alphabet):
        for formula, keep in ((points.formula, Region.__and__), (~points.formula, Region.__sub__)):
            automaton, is_backwards = either_way(formula, domain.alphabet)
            first = list(islice(regular.in_order(automaton, domain.alphabet), _MAX_LISTED + 1))
            if len(first) <= _MAX_LISTED:
                words = [[repeated(each[::-1] if is_backwards else each)] for each in first]
                return keep(domain.region, listed(1, words) if words else points.where(FALSE))

    def meet(one: Formula, other: Formula) -> bool:
        return is_possible(one & other, domain)

    return points.like(
        points.free | context.free, lambda x: prune(points.contains(x), context, meet)
    )
