"""The generators for noise, omissions and no sample, where the languages cannot be listed.

Each follows whichever argument proves its game's verdict.
"""

from collections.abc import Callable, Iterator, Sequence
from math import isqrt

from collections_lib.domains import Point
from proofs.balls import size_of
from proofs.context import Context
from proofs.game import Refusal
from proofs.generators.schedule import Checkpoints
from proofs.generators.seen import Seen
from proofs.generators.unions import (
    Strategy,
    in_the_limit,
    increasing_union,
    where_proved,
    witnesses,
)
from verifier.constructions import far_core
from verifier.inquiry import Inquiry
from verifier.kernel.proof import View
from verifier.kernel.rules.unions import IncreasingUnion
from verifier.languages import Language, near
from verifier.oracles import Oracles
from verifier.oracles.ranks import core_of_reach

Listing = Callable[[Iterator[Language], Seen], Strategy]


def is_listed(context: Context) -> bool:
    """Whether the canonical order reaches every language."""
    return "sets" not in context.collection.features or context.inquiry.value("countable") is True


def contaminated(seen: Seen, listing: Listing) -> Strategy:
    """With a threshold if there is one. `listing` serves the countable families under any noise."""
    context, inquiry = seen.context, seen.context.inquiry
    if context.noise != 0:
        proving = where_proved(inquiry, "non_uniform_with_noise")
        if isinstance(rule := proving.verdict("non_uniform_with_noise").rule, IncreasingUnion):
            return _by_groups(proving, rule, seen, listing)
        if inquiry.value("sample_free") is True:
            cores = rising_cores(inquiry)
            return _at_checkpoints(seen, lambda: cores(len(seen.points)))
    if inquiry.value("non_uniformly_generatable") is True:
        return increasing_union(inquiry, seen) if context.noise == 0 else _later_half(inquiry, seen)
    # The listing is an exact one of a language with points added and removed.
    finite = View(noise="finite", omissions=context.omissions)
    if context.noise is None:
        return in_the_limit(inquiry.about(finite), seen)
    known = inquiry.about(View(noise=context.noise, omissions=context.omissions))
    if known.value("generatable") is None and inquiry.about(finite).value("generatable"):
        return in_the_limit(inquiry.about(finite), seen)
    return in_the_limit(known, seen)


def _at_checkpoints(seen: Seen, choose: Strategy) -> Strategy:
    """For a choice that stays right once the sample is large."""
    checkpoints, support = Checkpoints(), None

    def strategy() -> Language | None:
        nonlocal support
        if checkpoints.is_due(len(seen.points)):
            support = choose()
        return support

    return strategy


def _later_half(inquiry: Inquiry, seen: Seen) -> Strategy:
    """In the end that half is free of noise, and past the target's threshold."""
    return _at_checkpoints(seen, lambda: increasing_union(inquiry, seen.later_half())())


def _by_groups(inquiry: Inquiry, rule: IncreasingUnion, seen: Seen, listing: Listing) -> Strategy:
    """Split the sample's farther half into groups, whose number and length both grow.

    Once these exceed the noise, each group has a far point of the target, so a member that contains
    one has a core inside the target. And some group has no noise: if no member with a core contains
    any, the target is in a countable family.
    """
    collection, radius = inquiry.collection, rule.radius
    countable = [each.name for each in collection.families if each.name not in rule.cores]
    rest = listing(Oracles(collection.on(countable)).languages() if countable else iter(()), seen)

    def core(group: Sequence[Point], size: int) -> Language | None:
        sample = Language.of_points(group, collection.domain)
        found = far_core(collection, rule, size, group[0], sample)
        return None if found is None else found - near(found, radius.slope * size + radius.offset)

    def choose() -> Language | None:
        far = sorted(seen.points, key=size_of)[len(seen.points) // 2 :]
        size, width = (size_of(far[0]) - radius.offset - 1) // max(radius.slope, 1), isqrt(len(far))
        groups = (far[i * width : (i + 1) * width] for i in range(width if size >= 0 else 0))
        return next(filter(None, (core(group, size) for group in groups)), None) or rest()

    return _at_checkpoints(seen, choose)


def rising_cores(inquiry: Inquiry) -> Callable[[int], Language]:
    """For each number an infinite set. Each language contains all of them from some number on."""
    if inquiry.value("common_core") is True and (common := Oracles(inquiry.collection).closure(())):
        return lambda _: common
    inquiry, rule = witnesses(inquiry, "sample_free")

    def core(reach: int) -> Language:
        if (found := core_of_reach(inquiry.collection, rule, reach)) is None:
            raise Refusal(f"no core of the reach {reach} could be written down")
        return found

    return core
