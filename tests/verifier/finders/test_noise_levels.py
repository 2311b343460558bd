"""The noisy closure dimension at each level: known values, near misses, and the definition."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import brute_force
import pytest
from helpers import accepts, by, collection, seeds, values
from random_collections import Family, few_exceptions
from written_rules import NEXT, fact, far, theorem

from verifier.inquiry import Inquiry
from verifier.kernel.proof import View
from verifier.kernel.theorems.levels import OTHER_LEVELS, SAME_LEVEL

ODD_ONE = "domain N language O = 2N + 1 language L = 2N union {a} for a in N"
FIFTHS = "domain N language L = {x : x % 5 != a} for a in {0..4} language M = {0..20} union 5N"
PLAIN, FIRST = "closure_dimension", "noisy_closure_dimension"


def at(level):
    return f"{FIRST}({level})"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("evens_and_odds", {0: 0, 1: 2, 3: 6, 100: 200}),
        ("short_overlap", {0: 7, 50: 107}),
        ("thresholds", {2: 2, 100: 100}),
        ("evens_and_one_more", {5: 0}),
        ("all_columns_but_one", {0: 0, 1: "inf", 2: "inf"}),
        (ODD_ONE, {0: 1, 1: 3, 2: 5, 100: 201}),
        (FIFTHS, {3: 22, 6: 30, 100: 500}),
        pytest.param("noise_overtakes", {1: 5, 2: 6, 3: 9, 20: 60}, marks=pytest.mark.slow),
        ("domain Z^2 language L = {(x, y) : x == a or y == 0 and 0 <= x <= 2} for a in Z", {2: 7}),
    ],
)
def test_known_values(text, expected):
    assert list(values(text, map(at, expected)).values()) == list(expected.values())


def sloped(size, level, gentle, count, *played, steep=()):
    slopes = {"level": level, "gentle": gentle, "strays": {"count": count}, "steep": steep}
    return by("Moves", size=size, moves=played, slopes=slopes)


def convex(level, relation, size, *premises):
    return theorem(OTHER_LEVELS.name, fact(at(level), size, relation), *premises)


KNOWN = fact(PLAIN, 1), fact(FIRST, 3)
ENDS = far("2*R + 2"), far("2*R + 3")
PLANE = "domain N^2 language L = {(x, y) : x != a or y > 0} for a in N"
COLUMNS = "all_columns_but_one"


@pytest.mark.parametrize(
    ("text", "rule", "accepted"),
    [
        (ODD_ONE, convex(3, ">=", 7, *KNOWN), True),
        (ODD_ONE, convex(3, ">=", 8, *KNOWN), False),
        (ODD_ONE, convex(3, ">=", 9, fact(PLAIN, 0), KNOWN[1]), False),
        (ODD_ONE, convex(3, ">=", 9, fact(PLAIN, 0, ">="), KNOWN[1]), False),
        (ODD_ONE, convex(3, ">=", 9, fact(PLAIN, 0, on=["O"]), KNOWN[1]), False),
        (ODD_ONE, convex(3, "<=", 9, *KNOWN), True),
        (ODD_ONE, convex(3, "<=", 6, *KNOWN), False),
        (ODD_ONE, convex(3, "=", 9, *KNOWN), False),
        (COLUMNS, convex(1, "<=", 0, fact(PLAIN, 0)), False),
        ("evens_and_one_more", convex(2, ">=", 1, fact(FIRST, 0)), False),
        (ODD_ONE, theorem(SAME_LEVEL.name, fact(at(1), 3), KNOWN[1]), True),
        (ODD_ONE, theorem(SAME_LEVEL.name, fact(at(2), 3), KNOWN[1]), False),
        (ODD_ONE, theorem(SAME_LEVEL.name, fact(at(1), 2), fact(FIRST, 2, ">=")), False),
        (ODD_ONE, theorem(SAME_LEVEL.name, fact("list_size", 3), KNOWN[1]), False),
        (ODD_ONE, sloped(5, 2, 2, 2, *ENDS), True),
        (ODD_ONE, sloped(4, 2, 2, 2, *ENDS), False),
        (ODD_ONE, sloped(4, 2, 1, 2, *ENDS), False),
        (ODD_ONE, sloped(4, 2, 1, 2, *ENDS, steep=[[NEXT, *ENDS]]), False),
        (ODD_ONE, sloped(3, 1, 2, 2, *ENDS), True),
        (ODD_ONE, sloped(1, 0, 2, 2, *ENDS), False),
        # Its two languages share nothing, so no point of a sample may be named.
        ("evens_and_odds", sloped(3, 2, 1, 2, NEXT, *ENDS), False),
        # Off the line, only one stray point may be named for each language.
        (PLANE, sloped(0, 1, 0, 2), False),
        ("co_singletons", sloped(0, 1, 0, 2), False),
    ],
)
def test_near_misses(text, rule, accepted):
    assert accepts(text, rule) == accepted


def by_the_definition(sets, level):
    """For each few languages with a finite intersection: the most points of which each misses at
    most `level`, by trying how many to take from each cell.
    """
    best = 0
    for chosen in (each for k in range(1, 5) for each in combinations(sets, k)):
        if brute_force.is_infinite(frozenset.intersection(*chosen)):
            continue
        points = range(-brute_force.FAR * (min(map(min, sets)) < 0), brute_force.FAR)
        taken = {(0,) * len(chosen): 0}
        for lacks, size in Counter(tuple(x not in s for s in chosen) for x in points).items():
            for missed, total in list(taken.items()):
                for count in range(1, min(size, level) + 1) if any(lacks) else [size]:
                    more = tuple(m + count * out for m, out in zip(missed, lacks, strict=True))
                    if max(more) <= level:
                        taken[more] = max(taken.get(more, 0), total + count)
        best = max(best, *taken.values())
    return best


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(6))
def test_few_languages_against_the_definition(seed):
    """No parameter of a family is free to vary much, so its languages can be listed."""
    spec = few_exceptions(seed)
    bounded = [
        Family(f.name, f.formula.replace("b", "a"), ("a",) * bool(f.parameters), "0 <= a <= 2")
        for f in spec.families[:2]
    ]
    spec = replace(spec, families=tuple(bounded))
    sets = list(brute_force.languages(spec))
    found = values(spec.text(), map(at, (1, 2, 3)))
    assert list(found.values()) == [by_the_definition(sets, level) for level in (1, 2, 3)]


@pytest.mark.slow
@pytest.mark.parametrize("text", [ODD_ONE, "four_half_lines", "thresholds"])
def test_against_the_enlarged_collection(text):
    inquiry = Inquiry(collection(text))
    assert inquiry.value(at(2)) == inquiry.about(View(noise=2)).value(PLAIN) is not None
