"""The dimensions and the further properties against tables that Python's own `eval` fills.

Constants are small, so beyond NEAR nothing new happens: a closure of near points is infinite
exactly when it reaches FAR, provided that the parameters range well past that.
"""

import random
from functools import reduce
from itertools import combinations, product
from operator import and_

import pytest
from helpers import collection, seeds, value

NEAR, FAR, WIDTH, PARAMETERS = 10, 20, 32, 40
EVERYTHING = (1 << WIDTH) - 1


def random_families(seed):
    rng = random.Random(seed)

    def family():
        names = rng.choice(["a", "a", "a", "ab", ""])

        def term():
            return f"{rng.choice(names)} + {rng.randrange(3)}" if names else rng.randrange(5)

        modulus = rng.choice([2, 2, 3])
        periodic = f"x % {modulus} {rng.choice(['==', '!='])} {rng.randrange(modulus)}"
        base = rng.choice([periodic, periodic, f"x >= {term()}", f"{periodic} and x >= {term()}"])
        extra = rng.choice([f"x == {term()}", f"x < {rng.randrange(4)}", f"x == {term()}", "x < 0"])
        cut = rng.choice(["x >= 0"] * 4 + [f"x != {term()}", f"x <= {term()}"])
        return names, f"({base} or {extra}) and {cut}"

    return [family() for _ in range(rng.randint(1, 3))]


def source(families):
    lines = [
        f"language L{index} = {{ x : {test} }}" + (f" for {', '.join(names)} in N" if names else "")
        for index, (names, test) in enumerate(families)
    ]
    return "\n".join(["domain N", *lines])


def table(families, parameters=PARAMETERS, width=WIDTH):
    rows = set()
    for names, test in families:
        row = eval(f"lambda {', '.join(names)}: sum(1 << x for x in range({width}) if {test})")
        rows |= {row(*each) for each in product(range(parameters), repeat=len(names))}
    return rows


def is_infinite(rows):
    return reduce(and_, rows, EVERYTHING) >> FAR != 0


def largest_dead(rows, noise, sample=0, first=0):
    """The size of the largest dead sample of near points. Subsets of dead samples are dead."""
    best = sample.bit_count()
    for x in range(first, NEAR):
        larger = sample | 1 << x
        consistent = [row for row in rows if (larger & ~row).bit_count() <= noise]
        if consistent and not is_infinite(consistent):
            best = max(best, largest_dead(consistent, noise, larger, x + 1))
    return best


@pytest.mark.parametrize("seed", seeds(9))
def test_random_collections(seed):
    families = random_families(seed)
    read, rows = collection(source(families)), table(families)

    for noise, name in enumerate(["closure_dimension", "noisy_closure_dimension"]):
        found, seen = value(read, name), largest_dead(rows, noise)
        if found == "inf":
            assert seen >= 3
        elif found <= 3:
            assert seen == found
        else:
            assert 3 <= seen <= found

    assert value(read, "common_core") is is_infinite(rows)

    few, many = (table(families, size, 2 * PARAMETERS) for size in (20, 30))
    crowded = any(row & (1 << NEAR) - 1 for row in many - few)
    assert value(read, "finite_thickness") is not crowded

    samples = [row & (1 << FAR - 4) - 1 for row in table(families, 5)]
    lively = all(is_infinite([row for row in rows if not each & ~row]) for each in samples)
    assert value(read, "eventually_unbounded_closure") is lively


@pytest.mark.parametrize("seed", seeds(2))
def test_boxes_and_columns_in_the_plane(seed):
    """With finitely many languages, the dead samples are the subsets of finite intersections."""
    rng = random.Random(seed)
    box = list(product(range(4), repeat=2))
    languages = [
        (set(rng.sample(box, rng.randint(8, 14))), set(rng.sample(range(5, 8), rng.randint(1, 2))))
        for _ in range(4)
    ]
    lines = [
        f"language L{index} = {points} union {{ (x, y) : x in {columns} }}"
        for index, (points, columns) in enumerate(languages)
    ]
    finite = [
        set.intersection(*[points for points, _ in chosen])
        for count in range(1, 5)
        for chosen in combinations(languages, count)
        if not set.intersection(*[columns for _, columns in chosen])
    ]
    expected = max(map(len, finite), default=0)
    assert value("\n".join(["domain N^2", *lines]), "closure_dimension") == expected
