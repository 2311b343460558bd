"""`closure_dimension`, by the linear search on the families' envelopes.

Where membership is pointwise, or whole blocks are switched on, the envelopes have the same
closures as the members. Otherwise they give an upper bound, and samples to try.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from collections_lib.collection import Collection, Family
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_formula, format_tuple
from collections_lib.terms import variable
from verifier.arithmetic.elimination import simplified
from verifier.inquiry import Inquiry
from verifier.kernel import blocks
from verifier.kernel.rules.dimension import GrowingSamples, LargestSample
from verifier.kernel.rules.set_dimension import (
    Envelope,
    GrowingSamplesWithSets,
    LargestSampleWithSets,
    Missing,
)
from verifier.properties.linear.dimension import closure_dimension as linear_dimension
from verifier.properties.sets.envelopes import possible, reached
from verifier.properties.sets.examples import PATIENCE, linear_slices
from verifier.properties.sets.wording import written
from verifier.verdict import Finding, Undecided

# Neighbours may exclude each other, so a progression is also tried with longer steps.
_STRIDES = (1, 2, 3, 12)


def _envelope(collection: Collection, family: Family) -> Envelope:
    missing = Missing(collection, family)
    guard = simplified(possible(missing.holds))
    points = reached(missing.member.region, missing.holds)
    return Envelope(format_formula(guard), written(points, collection.domain, guard))


def closure_dimension(inquiry: Inquiry) -> Iterator[Finding]:
    collection = inquiry.collection
    slices = tuple(linear_slices(collection))
    envelopes, families = {}, []
    for family in (each.of(collection) for each in slices):
        if family.has_sets:
            envelopes[family.name] = _envelope(collection, family)
            missing = Missing(collection, family)
            families.append(envelopes[family.name].family(collection, missing))
        else:
            families.append(family)
    if not families:
        raise Undecided("no part of the collection is linear")
    whole = [each.family for each in slices if not each.fixed] == [
        f.name for f in collection.families
    ]
    for found in linear_dimension(Inquiry(replace(collection, families=tuple(families)))):
        if isinstance(found.rule, GrowingSamples):
            point = Fragments(collection.domain).over(["t", "i"]).point(found.rule.point)
            for stride in _STRIDES:
                longer = {name: variable(name) * stride for name in "ti"}
                text = format_tuple([x.substitute(longer) for x in point])
                witness = (
                    f"for every t, the sample {{ {text} for i in {{0..t}} }} has a finite closure"
                )
                yield Finding(GrowingSamplesWithSets(text, slices), witness, PATIENCE)
        elif isinstance(found.rule, LargestSample) and whole:
            rule = LargestSampleWithSets(found.rule.sample, envelopes, found.rule.moves)
            yield Finding(rule, found.witness, PATIENCE)
            bound = f"the dimension is at most {blocks.size(rule.sample)}"
            raise Undecided("no sample was found that meets the upper bound", bound)
    raise Undecided("neither a bound nor ever larger samples with finite closures were found")


METHODS = {"closure_dimension": closure_dimension}
