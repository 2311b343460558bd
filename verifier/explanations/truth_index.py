"""A bound on the truth index, in words."""

from collections_lib.collection import Collection
from collections_lib.domains import Domain
from verifier.explanations.values import Wording, one_of, points
from verifier.kernel.rules.deduction import ByDefinition
from verifier.prose import Explanation, joined, say, stacked


def truth_bound(rule: ByDefinition, collection: Collection) -> Explanation:
    domain = collection.domain
    if rule.relation == "<=":
        return _tower(rule, domain)
    cases = [
        say(
            "${}$ where $L$ lies in ${}$ (density ${}$)",
            points(each.part, domain),
            points(each.whole, domain),
            each.ratio,
        )
        for each in rule.shares
        if each.part is not None
    ]
    words = (
        "at least {}: each target $L$ has a finite sample $T$ such that, up to finitely many "
        "points, a language between the two has all of {}"
    )
    opening = say(words, rule.value, joined(", or ", [say("$L$"), *cases]))
    return stacked([opening, Wording(rule, collection).lines()])


def _tower(rule: ByDefinition, domain: Domain) -> Explanation:
    named = {each.of: one_of(each, domain) for each in rule.witness.languages}
    (share,) = rule.shares
    if share.part is None:
        thin = say("its far points are at least $t$ apart, so its density there tends to 0")
    else:
        words = "but for finitely many points it lies in ${}$, so its density there is at most ${}$"
        thin = say(words, points(share.part, domain), share.ratio)
    return say(
        "at most {}: for every $t$, ${}$ lies in the target ${}$ and has its points within radius "
        "$t$; {}",
        rule.value,
        named.get("M", "M"),
        named.get("L", "L"),
        thin,
    )
