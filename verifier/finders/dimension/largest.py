"""The search for the largest dead sample, and for the moves that show no larger one exists."""

from collections.abc import Sequence
from typing import Self

from collections_lib.logic.formulas import all_of, eq, same, within
from collections_lib.logic.regions import Region, region
from collections_lib.logic.terms import Term, constant, constants, variable, variables
from verifier.finders.dimension.closures import Closures
from verifier.finders.dimension.far_points import FarPoints
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.closures import Consistent, containing
from verifier.kernel.rules.moves import DeadSample, Move, SymbolicRun
from verifier.kernel.smt.solver import Model, Solver
from verifier.kernel.theories.integers import blocks
from verifier.kernel.theories.integers.blocks import Block, Run
from verifier.solvers.linear.counting import split
from verifier.solvers.linear.selection import Side, select
from verifier.solvers.samples import contains_blocks

_MAX_LISTED = 24
# With several coordinates the search need not stop.
_MAX_ROUNDS = 120


class LargestSearch:
    # Up to this size a sample is named point by point; a larger one is counted by covers.
    max_named = 7

    def __init__(self, closures: Closures, sample: DeadSample | None = None) -> None:
        self.closures = closures
        self.best: tuple[Block, ...] = ()
        self.ceiling: int | None = None
        self.moves: list[Move] = [Move()]
        self._sample = sample or DeadSample(closures.collection, variable("size"))
        self._solver = Solver(self._sample.follow(Move()))
        self._far = FarPoints(closures, self._sample)
        self._rounds = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self._solver.__exit__(kind, *details)

    def finish(self) -> None:
        """Small steps come first; when they keep succeeding, the size is doubled, then bisected."""
        streak = 0
        while (size := blocks.size(self.best)) != self.ceiling:
            streak += size > self.max_named
            stride = (
                0 if streak < 4 else size if self.ceiling is None else (self.ceiling - size) // 2
            )
            if not self.improve(size + stride):
                self.ceiling, streak = size + stride, 0

    def improve(self, size: int = 0) -> bool:
        """Find a dead sample with more than `size` points, or the moves that rule one out."""
        sample = self._sample
        while blocks.size(self.best) <= size:
            self._rounds += 1
            if self.closures.arity > 1 and self._rounds > _MAX_ROUNDS:
                raise Inconclusive("with several coordinates the search need not stop, and did not")
            model = self._solver.model(eq(sample.size, size))
            if model is None:
                return False
            named = {tuple(x.value(model) for x in point): None for point in sample.points}
            if self._examine(self._closure(containing(named), model), model):
                self._count(model, size)
        return True

    def _closure(self, consistent: Consistent, model: Model) -> Region:
        return self.closures.of(consistent)

    def _examine(self, closed: Region, model: Model) -> bool:
        """Whether the closure is finite. Either way, what it teaches is kept."""
        if self.closures.is_infinite(closed):
            self._make(Move(far=self._far.choose(closed, model)))
            return False
        self.best = max(self.best, self._counted(closed), key=blocks.size)
        return True

    def _counted(self, points: Region) -> tuple[Block, ...]:
        """Listing a few points is far cheaper than splitting."""
        found: list[tuple[int, ...]] = []
        with Solver(points.formula) as solver:
            while len(found) <= (self.max_named if points.arity == 1 else _MAX_LISTED):
                # At first one point is enough: it shows that the dimension is positive.
                if (found and not self.best) or (model := solver.model()) is None:
                    return tuple(tuple(Run(x, 1, 1) for x in point) for point in sorted(found))
                found.append(tuple(model[name] for name in points.names))
                solver.add(~same(variables(points.names), found[-1]))
        return split(points)

    def _count(self, model: Model, size: int) -> None:
        """The named points are dead, but the model has yet to show more than `size` of them."""
        sample = self._sample
        if blocks.size(self.best) > size:
            return
        if size <= self.max_named and len(sample.ordered) <= size:
            while len(sample.ordered) <= size:
                self._make(Move())
            return
        room = self._room(model)
        fixed = room.substitute(constants({name: model[name] for name in room.free}))
        found = split(fixed)
        if (cover := self._cover(found, room, model, size)) is None:
            self._examine(self._closure(lambda M: contains_blocks(M, found), model), model)
            return
        self._make(Move(cover=tuple(map(tuple, cover))))

    def _make(self, move: Move) -> None:
        self.moves.append(move)
        self._solver.add(self._sample.follow(move))

    def _cover(
        self, found: Sequence[Block], room: Region, model: Model, size: int
    ) -> list[Sequence[SymbolicRun]] | None:
        """None if the room holds more than `size` points."""
        return None if blocks.size(found) > size else [generalized(b, room, model) for b in found]

    def _room(self, model: Model) -> Region:
        """Where the sample can lie: in the ball, and in each language that the model chose."""
        sample, domain = self._sample, self.closures.collection.domain
        choices = [(avoider, avoider.choice.value(model)) for avoider in sample.avoiders]
        languages = [avoider.members[choice].region for avoider, choice in choices if choice >= 0]
        return region(
            domain.arity,
            frozenset(sample.names),
            lambda x: (
                within(x, sample.radius)
                & all_of(language.contains(x) for language in [domain.region, *languages])
            ),
        )


def generalized(block: Block, room: Region, model: Model) -> Sequence[SymbolicRun]:
    """The block with its ends as terms, so that the cover serves other models too."""

    def end(index: int, value: int, side: Side) -> Term:
        at = Model(model | {name: run.start for name, run in zip(room.names, block, strict=True)})
        at[room.names[index]] = value
        term = select(room.formula, room.names, at, side)[index]
        # Where several runs interleave, the term is the end of the outermost.
        offset = value - term.value(model)
        return term + offset if abs(offset) < block[index].step else constant(value)

    def general(index: int, run: Run) -> SymbolicRun:
        start = end(index, run.start, "low")
        if len(block) > 1:  # a product of variable lengths would not be linear
            return start, run.step, constant(run.length)
        last = end(index, run.values()[-1], "high")
        return start, run.step, (last - start) // run.step + 1

    return [general(index, run) for index, run in enumerate(block)]
