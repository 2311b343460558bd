"""The generators behind the rules `FiniteUnion`, `IncreasingUnion` and `RankedWitnesses`.

A strategy gives a set. Without a metric that set is infinite, and is the support; in a metric space
the output is its first novel point. A strategy looks at the whole sample, so that one can hand over
to another in the middle of a run.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from collections_lib.domains import Point
from collections_lib.properties import BOTH
from proofs.balls import size_of
from proofs.game import Refusal
from proofs.generators.built_in import BuiltIn, finite_dimension
from proofs.generators.novel import lasting_closure
from proofs.generators.schedule import Allowance, Checkpoints
from proofs.generators.seen import Seen, stepping
from verifier.constructions import far_core, ranked_witnesses
from verifier.inquiry import Inquiry
from verifier.kernel.budget import effort_limit
from verifier.kernel.proof import DISCRETE, Rule, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.rules.ranks import RankedWitnesses, Served
from verifier.kernel.rules.unions import FiniteUnion, IncreasingUnion
from verifier.kernel.theorems.subcollections import SAME_LANGUAGES, SUBCOLLECTION
from verifier.languages import Language, near
from verifier.oracles import Oracles
from verifier.oracles.ranks import first_description, least_active, still_meets

Strategy = Callable[[], Language | None]
AnyRule = TypeVar("AnyRule", bound=Rule)
_STRIDE = 100
_STABLE_EFFORT = 15_000_000  # a search that fails may otherwise outlast the first round
_CARRYING = (SAME_LANGUAGES.name, SUBCOLLECTION.name)


def where_proved(inquiry: Inquiry, name: str) -> Inquiry:
    """A proof may be about the same languages in pieces, or about more; its generator serves."""
    verdict = inquiry.verdict(name)
    carried = isinstance(verdict.rule, ByTheorem) and verdict.rule.theorem in _CARRYING
    if carried and verdict.value is True:
        return where_proved(inquiry.at(verdict.premises[-1].view), name)
    return inquiry


def _rule(inquiry: Inquiry, name: str, kind: type[AnyRule]) -> AnyRule:
    verdict = inquiry.verdict(name)
    if not isinstance(verdict.rule, kind):
        other = " by another argument" if verdict.value is True else ""
        raise Refusal(f"it needs a proof by the rule {kind.__name__}, but {verdict}{other}")
    return verdict.rule


class _Class:
    """One class of a union: its list z_1, z_2, ..., and how long a start is covered.

    With its `oracles` it can also be dropped, or get a new list, as a metric may require.
    """

    def __init__(self, core: Language, seen: Seen, oracles: Oracles | None = None) -> None:
        self._core, self._seen, self._oracles, self._covered = core, seen, oracles, 0
        self._points = iter(core)
        self._next, self._fits = next(self._points), core

    def progress(self) -> int:
        """In l2 one ball may cover the whole list, so the count rises only so much a round."""
        for _ in range(_STRIDE):
            if self._next not in self._seen.cover:
                break
            self._covered, self._next = self._covered + 1, next(self._points)
        return self._covered

    def is_consistent(self) -> bool:
        sample = self._seen.sample
        if self._oracles is not None and not sample <= self._fits:
            everything = Language(sample.domain.region, sample.domain)
            if (fits := self._oracles.between(sample, everything)) is None:
                return False
            self._fits = fits
        return True

    def core(self) -> Language:
        """In l2 a later point can exhaust the list; the closure of the whole sample cannot be."""
        if self._oracles is not None and not self._seen.is_alive(self._core):
            self._core = self._oracles.closure(self._seen.sample) or self._core
        return self._core


def _race(parts: Mapping[Inquiry, int], cores: Sequence[Language], seen: Seen) -> Strategy:
    """Theorems A.3 and 3.5. A part's closure is kept once it is infinite, as it is past the part's
    dimension; it lies in the target if the part has that. An enumeration covers ever more of a set
    only if the target has it; a mere cover may do so anyway, and then this generator can fail.
    """
    classes = [_Class(core, seen) for core in cores]
    is_metric = seen.context.collection.space is not None
    waiting = dict(parts)

    def strategy() -> Language | None:
        for part in [part for part in waiting if seen.has_passed(waiting[part])]:
            oracles, size = Oracles(part.collection), waiting.pop(part)
            if (core := oracles.closure(seen.sample)) is not None and core.is_finite():
                waiting[part] = 2 * size + 1
            elif core is not None:
                classes.append(_Class(core, seen, oracles if is_metric else None))
        classes.sort(key=lambda each: -each.progress())
        while len(classes) > 1 and not classes[0].is_consistent():
            del classes[0]
        return classes[0].core() if classes else None

    return strategy


def finite_union(inquiry: Inquiry, seen: Seen) -> Strategy:
    """In a metric space the parts are the families, or else those of the discrete proof."""
    proving, domain = inquiry, inquiry.collection.domain
    if inquiry.collection.space is not None:
        families = [inquiry.about(View((each.name,))) for each in inquiry.collection.families]
        proving = inquiry.about(DISCRETE)
        finite = all(isinstance(each.value("closure_dimension"), int) for each in families)
        if finite or not seen.geometry.is_proper:
            return _race({each: finite_dimension(each) for each in families}, [], seen)
    proving = where_proved(proving, "finite_union")
    rule, view = _rule(proving, "finite_union", FiniteUnion), replace(proving.view, discrete=False)
    parts = {inquiry.at(view).about(View((name,))): 0 for name in rule.families}
    return _race(parts, [Language(domain.cut(core), domain) for core in rule.cores], seen)


def _first_languages(languages: Iterator[Language], seen: Seen) -> Strategy:
    """H_n is the first n languages. With t points it uses the largest n ≤ t whose closure is alive.

    Once the sample is not dead in the first H_n with the target, n is at least that large.
    """
    consistent: list[Language] = []
    meets: list[tuple[int, Language]] = []  # how many of them give each new intersection
    listed, used, blocked = 0, 0, False

    def strategy() -> Language | None:
        nonlocal listed, used, blocked
        new, listed = set(seen.points[listed:]), len(seen.points)
        if gone := [i for i, each in enumerate(consistent) if not all(x in each for x in new)]:
            consistent[:] = [each for each in consistent if seen.sample <= each]
            meets[:] = [each for each in meets if each[0] <= gone[0]]
            blocked, used = blocked and gone[0] > used, min(used, gone[0])
        consistent.extend(each for each in islice(languages, len(new)) if seen.sample <= each)
        for language in () if blocked else consistent[used:]:
            used += 1
            if not (meets and meets[-1][1] <= language):
                meets.append((used, meets[-1][1] & language if meets else language))
                if not seen.is_alive(meets[-1][1]):
                    break
        while meets and not seen.is_alive(meets[-1][1]):
            used, blocked = meets.pop()[0] - 1, True
        return meets[-1][1] if meets else None

    return strategy


def increasing_union(inquiry: Inquiry, seen: Seen) -> Strategy:
    """Theorem A.2 and Lemma B.5. Uncountably many languages need the checker's classes."""
    collection = inquiry.collection
    if inquiry.value("countable") is True:
        return _first_languages(Oracles(collection).languages(), seen)
    if collection.space is None:
        if isinstance(inquiry.value("closure_dimension"), int):
            return _race({inquiry: finite_dimension(inquiry)}, [], seen)
        return _by_size(where_proved(inquiry, "non_uniformly_generatable"), seen)
    verdict = inquiry.verdict("non_uniformly_generatable")
    if verdict.value is not True:
        raise Refusal(f"it needs an increasing union of classes of finite dimension, but {verdict}")
    if any(each.property == verdict.property and each.view.discrete for each in verdict.chain()):
        return increasing_union(inquiry.about(DISCRETE), seen)
    return lasting_closure(seen)  # the proof is by anchors, or by a finite dimension


def _by_size(inquiry: Inquiry, seen: Seen) -> Strategy:
    """The size that it allows for doubles whenever the sample leaves its ball."""
    collection = inquiry.collection
    rule = _rule(inquiry, "non_uniformly_generatable", IncreasingUnion)
    countable = [each.name for each in collection.families if each.name not in rule.cores]
    languages = Oracles(collection.on(countable)).languages() if countable else iter(())
    rest = _first_languages(languages, seen)
    size, core = 0, None

    def strategy() -> Language | None:
        nonlocal size, core
        farthest = max(seen.points, key=size_of)
        while size_of(farthest) > (radius := rule.radius.slope * size + rule.radius.offset):
            found = far_core(collection, rule, size, farthest, seen.sample)
            core, size = None if found is None else found - near(found, radius), 2 * size + 1
        return rest() if core is None else core

    return strategy


def _paced(seen: Seen, choose: Callable[[Language], Language | None]) -> Strategy:
    """For a choice that is right for each long enough start of the sample."""
    allowance, checkpoints, support = Allowance(), Checkpoints(), None

    def strategy() -> Language | None:
        nonlocal support
        if allowance.affords(len(seen.points)) and checkpoints.is_due(len(seen.points)):
            with allowance.asking(len(seen.points)) as count:
                support = choose(Language.of_points(seen.points[:count], seen.context.domain))
        return support

    return strategy


def ranked(inquiry: Inquiry, seen: Seen) -> Strategy:
    """Once the target is active, the far points of a least active member's core lie in it for good.
    So it is enough to ask again whenever the sample has grown by a share.
    """
    inquiry, rule = witnesses(inquiry, "generatable")
    core = None

    def choose(sample: Language) -> Language | None:
        nonlocal core
        if (chosen := least_active(inquiry.collection, rule, sample)) is not None:
            core = chosen.core(inquiry.collection.domain)
            core -= near(core, max(map(size_of, sample)))
        return core

    return _paced(seen, choose)


def in_the_limit(inquiry: Inquiry, seen: Seen) -> Strategy:
    """The strategy for whichever argument proves `generatable`."""
    inquiry = where_proved(inquiry, "generatable")
    verdict = inquiry.verdict("generatable")
    if verdict.value is not True:
        raise Refusal(f"it needs a proof of generation, but {verdict}")
    premises = {each.property for each in verdict.premises}
    if "finite_union" in premises:
        return finite_union(inquiry, seen)
    return (ranked if isinstance(verdict.rule, RankedWitnesses) else increasing_union)(
        inquiry, seen
    )


def enclosures(inquiry: Inquiry, seen: Seen) -> Strategy:
    """A description is kept until the sample is seen to break it."""
    with effort_limit(_STABLE_EFFORT):
        is_stable = inquiry.value("stable_infinite_coverage") is True
    if not is_stable:
        return in_the_limit(inquiry, seen)
    inquiry, rule = witnesses(inquiry, "stable_infinite_coverage")
    collection, chosen, core = inquiry.collection, None, None

    def choose(sample: Language) -> Language | None:
        nonlocal chosen, core
        if chosen is None or not still_meets(collection, rule, chosen, sample):
            chosen = first_description(collection, rule, sample)
            core = None if chosen is None else chosen.core(collection.domain)
        return core

    return _paced(seen, choose)


def witnesses(inquiry: Inquiry, name: Served) -> tuple[Inquiry, RankedWitnesses]:
    inquiry = where_proved(inquiry, name)
    verdict = inquiry.verdict(name)
    if verdict.value is not True or (rule := ranked_witnesses(inquiry, name)) is None:
        other = " by another argument" if verdict.value is True else ""
        raise Refusal(f"it needs ranked witnesses, but {verdict}{other}")
    return inquiry, rule


def _outputs(
    choose: Callable[[Inquiry, Seen], Strategy], seen: Seen
) -> Callable[[], Language | Point | None]:
    strategy = choose(seen.context.inquiry, seen)
    if seen.context.collection.space is not None:
        return lambda: seen.novel(strategy())
    if choose is enclosures:  # a stable support keeps the points that are seen
        return strategy
    return lambda: None if (support := strategy()) is None else support - seen.sample


GENERATORS = (
    BuiltIn(
        "finite_union",
        "the closure whose start the sample covers furthest (Metric, Theorems A.3 and 3.5)",
        partial(stepping, partial(_outputs, finite_union)),
        BOTH,
    ),
    BuiltIn(
        "increasing_union",
        "non-uniform generation, from growing classes (Metric, Theorem A.2 and Lemma B.5)",
        partial(stepping, partial(_outputs, increasing_union)),
        BOTH,
    ),
    *(
        BuiltIn(
            name,
            "the core of a language of least rank whose witness the sample has",
            partial(stepping, partial(_outputs, ranked)),
        )
        for name in ("ranked", "markers")
    ),
    BuiltIn(
        "enclosures",
        "the core of the first description that the sample meets; stable where that is possible",
        partial(stepping, partial(_outputs, enclosures)),
    ),
)
