"""`Language.density`, against counting."""

import random
from fractions import Fraction
from math import prod

import pytest
from helpers import seeds
from random_formulas import sample

import telltale
from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.regions import Region
from verifier.kernel.budget import Inconclusive
from verifier.kernel.theories.integers import densities
from verifier.kernel.theories.integers.periods import period

BIG, PRIMES = 10**9 + 7, [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47]
Z = Domain("Z")
SQUARES = "{ n*n for n in N }"


def density(points, within=None, domain="N"):
    whole = within and telltale.language(within, domain)
    return telltale.language(points, domain).density(whole)


@pytest.mark.parametrize(
    ("points", "within", "domain", "expected"),
    [
        ("2N", None, "N", "1/2"),
        ("2N", None, "Z", "1/4"),
        ("2N", "3N", "N", "1/2"),
        ("6N union {1, 5}", "2N \\ {0..99}", "N", "1/3"),
        ("N", "N union 2Z", "Z", "2/3"),
        ("{1..10^30}", None, "N", 0),
        ("{ 6*i + 10*j for i, j in N }", None, "N", "1/2"),
        ("{ x : x // 7 % 3 == 0 }", None, "Z", "1/3"),
        (f"{{ x : x % {BIG} == 5 }}", None, "N", Fraction(1, BIG)),
        (f"{{ x : x % {2 * BIG} == 0 }}", f"{{ x : x % {2 * BIG + 4} == 0 }}", "N", f"1/{BIG}"),
        ("{ x : x % 10^12 < 10^11 and x % 6 != 0 }", None, "N", "1/12"),
        (f"{{ x : x // {BIG} % 2 == 0 }}", "2N", "N", Fraction(BIG + 1, 2 * BIG)),
        (
            f"{{ x : {' or '.join(f'x % {p} == 0' for p in PRIMES)} }}",
            None,
            "N",
            1 - prod(Fraction(p - 1, p) for p in PRIMES),
        ),
        (SQUARES, None, "N", 0),
        (f"3N \\ {SQUARES}", None, "N", "1/3"),
        ("{ x : not prime(x) }", "2N + 1", "N", 1),
        ("{ 2^i * 3^j for i, j in N }", None, "N", 0),
        ("{ n*(n + 1) // 2 for n in N }", None, "N", 0),
        ("{ n*(n + 1) - n*n for n in N }", None, "N", 1),
        ("{ i*j for i, j in N }", None, "N", 1),
        pytest.param(
            "{ i*i - j*j for i, j in N }", None, "N", Inconclusive, marks=pytest.mark.slow
        ),
        ("{5..}", SQUARES, "N", 1),
        ("2N", SQUARES, "N", Inconclusive),
        (f"{{ x : x % {BIG} < x % {BIG + 2} }}", None, "N", Inconclusive),
        ("2N", "{1..5}", "N", InputError),
        ("{ (x, y) : x == 0 }", None, "N^2", InputError),
        ('regex "a*"', None, 'strings over "ab"', InputError),
    ],
)
def test_known_densities(points, within, domain, expected):
    if isinstance(expected, type):
        with pytest.raises(expected):
            density(points, within, domain)
    else:
        found = density(points, within, domain)
        assert (type(found), found) == (Fraction, Fraction(expected))


def test_a_python_set_is_finite_and_another_domain_is_refused():
    evens = telltale.language("2N")
    with pytest.raises(InputError, match="finite"):
        evens.density(within={1, 2, -3})
    with pytest.raises(InputError, match="differ"):
        evens.density(within=telltale.language("Z", "Z"))
    assert (evens - {0} | {1}).density() == Fraction(1, 2)


@pytest.mark.parametrize("short", [2, 64])
def test_random_sets_against_counting(short, monkeypatch):
    monkeypatch.setattr(densities, "_SHORT", short)
    for seed in seeds(30):
        rng = random.Random(seed)
        a, b = (f"({rng.randint(-3, 3)}*x + 1) % {rng.randint(2, 40)}" for _ in "ab")
        wave = rng.choice([f"{a} < {b}", f"{a} == 1 or {b} != 0", f"x // 5 % 4 + {a} > 9"])
        text, contains = sample(seed, "x")
        formula = Fragments(Z).over(["x"]).formula(f"({text}) and ({wave})")
        points = telltale.Language(Region(("x",), formula), Z)
        if (length := period([points.region.formula], "x")) < 3000:
            waves = eval(f"lambda x: {wave}")
            far = [x + end for x in range(length) for end in (10**6, -(10**6))]
            count = sum(contains(x) and waves(x) for x in far)
            assert points.density() == Fraction(count, len(far)), (text, wave)
