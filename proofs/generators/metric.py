"""The Metric paper's generators. Each outputs one novel point, or abstains.

Lemmas B.2 and B.5 may play anything until the covering number passes a threshold, after which
some closure has a novel point. So here they look for that point at once, and need no threshold.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from collections_lib.domains import Point
from collections_lib.properties import Setting
from proofs.balls import Balls, covering_number, geometry_of
from proofs.context import Context
from proofs.erm import Search, maximizer
from proofs.game import Refusal, Step
from proofs.generators import BuiltIn, unions
from verifier.inquiry import Inquiry
from verifier.kernel.proof import View
from verifier.kernel.rules.metric_transfer import DISCRETE
from verifier.kernel.rules.set_generation import FiniteUnion
from verifier.languages import Language
from verifier.oracles import Oracles

_STRIDE = 100

# From the context and the generator's balls, both kept up to date, to a function of the new point.
Recipe = Callable[[Context, Balls], Step]


def _player(recipe: Recipe, context: Context) -> Step:
    geometry = geometry_of(context.collection)
    gate = context.inquiry.verdict("uus" if context.collection.space else "infinite_languages")
    if gate.value is False:
        raise Refusal(f"generation is not defined, since {gate}: {gate.argument}")
    balls = Balls(geometry, geometry.scales.generator)
    answer = recipe(context, balls)

    def step(point: Point) -> object:
        balls.add(point)
        return answer(point)

    return step


class _Closure:
    """The closure of an earlier sample lies in the present one, so it serves until it is spent."""

    def __init__(self, oracles: Oracles, balls: Balls) -> None:
        self._oracles, self._balls = oracles, balls
        self._points: Language | None = Language.of_points((), oracles.domain)

    def of(self, sample: Language) -> Language | None:
        spent = self._points is not None and self._balls.first_outside(self._points) is None
        if spent and self._points is not None and not sample <= self._points:
            self._points = self._oracles.closure(sample)
        return self._points

    def novel(self, sample: Language) -> Point | None:
        points = self.of(sample)
        return None if points is None else self._balls.first_outside(points)


def closure(context: Context, balls: Balls) -> Step:
    """Lemma B.2. It is never wrong, and it abstains only on a dead sample."""
    closed = _Closure(context.oracles, balls)
    return lambda _: closed.novel(context.sample)


def max_min(context: Context, balls: Balls) -> Step:
    closed = _Closure(context.oracles, balls)

    def step(_: Point) -> Point | None:
        points = closed.of(context.sample)
        return None if points is None else maximizer(context.oracles, points, balls)

    return step


class _Threshold:
    """Whether N(ε; sample) has ever exceeded a dimension."""

    def __init__(self, context: Context, dimension: int) -> None:
        self._geometry, self._dimension = geometry_of(context.collection), dimension
        self._points: list[Point] = []
        self._wait = dimension + 1  # a point adds at most one ball

    def passed(self, point: Point) -> bool:
        if self._wait > 0:
            self._points.append(point)
            self._wait -= 1
            if not self._wait:
                self._wait = self._dimension + 1 - covering_number(self._geometry, self._points)
        return self._wait <= 0


def _dimension(inquiry: Inquiry) -> int:
    verdict = inquiry.verdict("closure_dimension")
    if not isinstance(verdict.value, int):
        raise Refusal(f"it needs a finite dimension, but {verdict}")
    return verdict.value


def erm_search(context: Context, balls: Balls) -> Step:
    """Algorithm 1. On a dead sample the search would not end, so this one does wait."""
    threshold, search = _Threshold(context, _dimension(context.inquiry)), Search(context.oracles)
    return lambda point: search(context.sample, balls) if threshold.passed(point) else None


def _first_languages(context: Context, balls: Balls, languages: Iterator[Language]) -> Step:
    """H_n is the first n languages. Round t uses the largest n ≤ t whose closure has a novel point.

    Once the sample is not dead in the first H_n with the target, n is at least that large.
    """
    consistent: list[Language] = []
    meets: list[tuple[int, Language]] = []  # how many of them give each new intersection
    used, blocked = 0, False

    def step(point: Point) -> Point | None:
        nonlocal used, blocked
        if gone := [index for index, each in enumerate(consistent) if point not in each]:
            consistent[:] = [each for each in consistent if point in each]
            meets[:] = [each for each in meets if each[0] <= gone[0]]
            blocked, used = blocked and gone[0] > used, min(used, gone[0])
        consistent.extend(each for each in islice(languages, 1) if context.sample <= each)
        for language in () if blocked else consistent[used:]:
            used += 1
            if not (meets and meets[-1][1] <= language):
                meets.append((used, meets[-1][1] & language if meets else language))
                if balls.first_outside(meets[-1][1]) is None:
                    break
        while meets:
            if (novel := balls.first_outside(meets[-1][1])) is not None:
                return novel
            used, blocked = meets.pop()[0] - 1, True
        return None

    return step


def increasing_union(context: Context, balls: Balls) -> Step:
    """Lemma B.5. For an uncountable collection the classes come from the checker's proof."""
    inquiry = context.inquiry
    if inquiry.value("countable") is True:
        return _first_languages(context, balls, context.oracles.languages())
    verdict = inquiry.verdict("non_uniformly_generatable")
    if verdict.value is not True:
        raise Refusal(f"it needs an increasing union of classes of finite dimension, but {verdict}")
    if not any(
        each.property == verdict.property and each.view.discrete for each in verdict.chain()
    ):
        return closure(context, balls)  # the proof is by anchors, or by a finite dimension
    strategy, points = unions.increasing_union(inquiry.about(DISCRETE)), dict[Point, None]()

    def step(point: Point) -> Point | None:
        points[point] = None
        support = strategy(list(points), context.sample)
        return None if support is None else balls.first_outside(support)

    return step


class _Class:
    """A uniformly generatable part: its list z_1, z_2, ..., and how long a start is covered."""

    def __init__(self, core: Language, oracles: Oracles | None = None) -> None:
        self._core, self._oracles, self._covered = core, oracles, 0
        self._points = iter(core)
        self._next, self._fits = next(self._points), core

    def progress(self, cover: Balls) -> int:
        """In l2 one ball may cover the whole list, so the count rises only so much a round."""
        for _ in range(_STRIDE):
            if self._next not in cover:
                break
            self._covered, self._next = self._covered + 1, next(self._points)
        return self._covered

    def is_consistent(self, sample: Language) -> bool:
        if self._oracles is not None and not sample <= self._fits:
            everything = Language(sample.domain.region, sample.domain)
            if (fits := self._oracles.between(sample, everything)) is None:
                return False
            self._fits = fits
        return True

    def novel(self, sample: Language, balls: Balls) -> Point | None:
        """In l2 a later point can exhaust the list; the closure of the whole sample cannot be."""
        if self._oracles is not None and balls.first_outside(self._core) is None:
            self._core = self._oracles.closure(sample) or self._core
        return balls.first_outside(self._core)


def _parts(context: Context) -> tuple[list[Inquiry], list[_Class]]:
    """The families, or else the classes and cores of the discrete proof."""
    inquiry, domain = context.inquiry, context.domain
    families = [inquiry.about(View((family.name,))) for family in context.collection.families]
    if not all(isinstance(each.value("closure_dimension"), int) for each in families):
        plain = inquiry.about(DISCRETE)
        step = plain.verdict("finite_union").step
        if geometry_of(context.collection).is_proper and step and isinstance(step.by, FiniteUnion):
            cores = [_Class(Language(core, domain)) for core in step.by.regions(plain.collection)]
            return [inquiry.about(View((name,))) for name in step.by.dimensions], cores
    return families, []


def finite_union(context: Context, balls: Balls) -> Step:
    """Theorem 3.5's. It can fail if a point near the sample need not be in the target."""
    geometry, (waiting, classes) = geometry_of(context.collection), _parts(context)
    threshold = _Threshold(context, max(map(_dimension, waiting), default=0))
    cover = Balls(geometry, geometry.scales.adversary)

    def step(point: Point) -> Point | None:
        cover.add(point)
        if not threshold.passed(point):
            return None
        while waiting:
            oracles = Oracles(waiting.pop(0).collection)
            if (core := oracles.closure(context.sample)) is not None:
                classes.append(_Class(core, oracles))
        classes.sort(key=lambda each: -each.progress(cover))
        while len(classes) > 1 and not classes[0].is_consistent(context.sample):
            del classes[0]
        return classes[0].novel(context.sample, balls) if classes else None

    return step


_METRIC: tuple[Setting, ...] = ("metric",)
_BOTH: tuple[Setting, ...] = ("discrete", "metric")
GENERATORS = tuple(
    BuiltIn(recipe.__name__, f"{summary} (Metric, {source})", partial(_player, recipe), settings)
    for recipe, summary, source, settings in (
        (closure, "a novel point of the closure", "Lemma B.2", _METRIC),
        (max_min, "the max-min oracle's point", "Appendix E", _BOTH),
        (erm_search, "the first novel point that ERM forces", "Algorithm 1", _BOTH),
        (increasing_union, "from the closure in a growing class", "Lemma B.5", _METRIC),
        (finite_union, "from the closure that is covered furthest", "Theorem 3.5", _METRIC),
    )
)
