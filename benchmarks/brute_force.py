"""The definitions, on a collection of few languages over N or Z, with Python sets."""

from itertools import combinations, product

NEAR, FAR = 40, 100  # past NEAR, these languages are periodic


def languages(spec):
    points = range(-FAR * (spec.base == "Z"), FAR)
    found = set()
    for family in spec.families:
        contains = eval(f"lambda x, {', '.join(family.parameters)}: {family.formula}")
        for values in product(range(3), repeat=len(family.parameters)):
            found.add(frozenset(x for x in points if contains(x, *values)))
    return found


def is_infinite(points):
    return any(abs(x) > NEAR for x in points)


def closure_dimension(sets):
    closures = set(sets)
    while new := {a & b for a, b in combinations(closures, 2)} - closures:
        closures |= new
    return max((len(each) for each in closures if not is_infinite(each)), default=0)


def mind_change_bound(sets):
    """Among finitely many, a round keeps the languages that lie properly inside another."""
    left = {each for each in sets if any(each < other for other in sets)}
    return 1 + mind_change_bound(left) if left else 0


def games(sets, base):
    """The later papers' games, each straight from its rules; None where it is not defined."""
    domain = frozenset(range(-FAR * (base == "Z"), FAR))
    common = frozenset.intersection(*sets)
    closures = (
        frozenset.intersection(*(s for s in sets if x in s)) for x in frozenset.union(*sets)
    )
    generation = {
        "sample_free": is_infinite(common),
        "separation_width": int(not is_infinite(common)),
        "memoryless_generatable": all(map(is_infinite, closures)),
    }
    shared = (_have_common_pairs(a, b, domain) for a, b in combinations(sets, 2))
    return {
        **(generation if all(map(is_infinite, sets)) else dict.fromkeys(generation)),
        "contrastive_identifiable": not any(shared)
        if sets.isdisjoint({frozenset(), domain})
        else None,
        "finitely_identifiable": not any(a < b for a, b in product(sets, repeat=2)),
    }


def _have_common_pairs(one, other, domain):
    """Whether one listing of pairs, each with a point in and a point out, serves both."""
    kinds = {(x in one, x in other) for x in domain}
    return all((not a, not b) in kinds for a, b in kinds if a or b)
