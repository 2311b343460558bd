"""A noisy dimension of a linear collection: the largest D + kn over the minimal choices.

Each k is searched in turn, with named stray points for each of the k languages.
"""

from itertools import chain

from collections_lib.logic.formulas import Formula, all_of, any_of
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import constant, variable
from verifier.finders.dimension.closures import Closures
from verifier.finders.dimension.far_points import FarPoints
from verifier.finders.dimension.largest import LargestSearch
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.closures import Consistent, containing
from verifier.kernel.proof import Rule
from verifier.kernel.rules.moves import DeadSample, Move, Moves, Slopes, Strays
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.smt.solver import Model, Solver
from verifier.kernel.theorems.levels import dimension_at
from verifier.kernel.theories.integers import blocks
from verifier.kernel.theories.integers.blocks import Block, Run

# Past this level no point is named for each unit of noise, so only an upper bound comes out.
MAX_STRAYS = 4
# The search need not stop: with several coordinates, or if level 1 has no finite dimension.
_MAX_FAR, _MAX_LANGUAGES = 120, 6

Groups = list[list[Block]]  # for each chosen language, its stray points


def by_choices(closures: Closures, level: int, base: int, slope: int = 0) -> list[Rule]:
    """A sample, if one is larger than `slope` gives, and then the upper bound.

    `base` is the dimension at level 1, or for that level the one without noise.
    """
    rise, k = max(level - 1, 1), slope + 1
    size, rules, searched = base + rise * slope, list[Rule](), dict[int, tuple[Move, ...]]()
    # A language's finite parts seldom have more points far apart than it has parameters.
    widest = max(len(family.parameters) for family in closures.collection.families)
    is_finite = level > 1 or closures.arity == 1
    strays = Strays(min(max(widest + 1, level), MAX_STRAYS) if is_finite else 1, 2 * closures.const)
    while True:
        moves, groups = _any_choice(closures, k, strays)
        if not groups:
            gentle = min((size - base) // rise, k - 1)
            steep = tuple(each for count, each in searched.items() if count > gentle)
            return [*rules, Moves(size, moves, slopes=Slopes(level, gentle, strays, steep))]
        if k > _MAX_LANGUAGES and not is_finite:
            raise Inconclusive("there may be ever larger choices of languages")
        with _ChoiceSearch(closures, k, strays) as search:
            search.ceiling = base - k * (level - rise)  # the base shows this
            if search.ceiling > (enough := max(size - k * level, 0)) and search.improve(enough):
                search.finish()
        searched[k] = tuple(search.moves)
        if (larger := blocks.size(search.best) + k * level) > size:
            own = chain.from_iterable(each[:level] for each in search.groups or groups)
            size, sample = larger, LargeSamples(dimension_at(level), (*search.best, *own))
            rules = [sample] if strays.count >= level else []
        k += 1


def _any_choice(
    closures: Closures, languages: int, strays: Strays
) -> tuple[tuple[Move, ...], Groups]:
    """The moves that rule out a minimal choice of so many languages; or else the stray points of
    one that seems to be such a choice.
    """
    sample, moves = DeadSample(closures.collection, constant(-1)), list[Move]()
    far = FarPoints(closures, sample)
    with Solver(sample.choose(languages, strays)) as solver:
        while (model := solver.model()) is not None:
            if not closures.is_infinite(closed := closures.of(_keeps_strays(sample, model))):
                return (), _strays(sample, model)
            if len(moves) > _MAX_FAR and closures.arity > 1:
                raise Inconclusive("with several coordinates the search need not stop, and did not")
            moves.append(Move(far=far.choose(closed, model)))
            solver.add(sample.follow(moves[-1]))
    return tuple(moves), []


class _ChoiceSearch(LargestSearch):
    """For the most points that a minimal choice of so many languages shares."""

    def __init__(self, closures: Closures, languages: int, strays: Strays) -> None:
        sample = DeadSample(closures.collection, variable("size"))
        chosen = sample.choose(languages, strays)
        super().__init__(closures, sample)
        self._solver.add(chosen)
        self.groups: Groups = []  # the stray points that go with the best

    def _closure(self, consistent: Consistent, model: Model) -> Region:
        keeps = _keeps_strays(self._sample, model)
        return self.closures.of(lambda language: consistent(language) & keeps(language))

    def _examine(self, closed: Region, model: Model) -> bool:
        before, is_dead = self.best, super()._examine(closed, model)
        if self.best != before:
            self.groups = _strays(self._sample, model)
        return is_dead


def _keeps_strays(sample: DeadSample, model: Model) -> Consistent:
    """The language has the model's stray points, but perhaps for those of one chosen language."""
    groups = [[[x.value(model) for x in point] for point in each] for each in sample.strays]

    def keeps(language: Region) -> Formula:
        has = [containing(each)(language) for each in groups]
        return any_of(all_of(has[:k] + has[k + 1 :]) for k in range(len(has)))

    return keeps


def _strays(sample: DeadSample, model: Model) -> Groups:
    return [[tuple(Run(x.value(model), 1, 1) for x in p) for p in each] for each in sample.strays]
