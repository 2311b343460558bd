"""Sets with products, powers and primes, against brute force."""

import random
from math import inf, isqrt

import pytest
from helpers import collection

from collections_lib.domains import order_key
from collections_lib.logic.terms import constant, variables
from verifier.kernel.budget import Inconclusive
from verifier.languages.language import Language
from verifier.oracles import Oracles
from verifier.solvers.nonlinear.intervals import bounds, by_sign


def language(text, domain="N"):
    read = collection(f"domain {domain} language L = {text}")
    return Language(read.families[0].region, read.domain)


PRIMES = [n for n in range(2, 300) if all(n % d for d in range(2, n))]
PRIME_POWERS = {p**n for p in PRIMES for n in range(1, 9)}
SMALL = range(-30, 30)


@pytest.mark.parametrize(
    ("domain", "text", "points"),
    [
        ("N", "{ k*k for k in N } union {0..5}", {k * k for k in range(50)} | {*range(6)}),
        ("N", "{ 2^n for n in N }", {2**n for n in range(50)}),
        ("N", "{ x : prime(x) }", PRIMES),
        ("N", "{ p^2 for p in N where prime(p) }", {p * p for p in PRIMES}),
        ("N", "N \\ { k*k for k in N }", {x for x in range(99) if isqrt(x) ** 2 != x}),
        ("N", "{ 2^a*3^b for a, b in N }", {2**a * 3**b for a in range(20) for b in range(20)}),
        ("N", "{ q^n for q in N, n in N+ where prime(q) }", PRIME_POWERS),
        ("N", "N \\ { q^n for q, n in N where prime(q) }", {0, *range(2, 99)} - PRIME_POWERS),
        ("Z", "{ b^n for b in Z, n in {2..} }", {b**n for b in SMALL for n in range(2, 20)}),
        ("N", "{ 0^n for n in N+ }", {0}),
        ("Z", "{ n^3 for n in Z }", {n**3 for n in range(-50, 50)}),
        ("Z", "{ n*n - 5*n for n in Z }", {n * n - 5 * n for n in range(-50, 50)}),
        ("Z", "{ (-2)^n for n in N }", {(-2) ** n for n in range(50)}),
        ("Z", "{ (-1)^n for n in N }", {1, -1}),
        ("Z^2", "{ (n, n*n) for n in Z }", {(n, n * n) for n in range(-50, 50)}),
        ("N+", "{ x : 360 % x == 0 }", {x for x in range(1, 361) if 360 % x == 0}),
    ],
)
def test_the_first_points(domain, text, points):
    assert language(text, domain).first(25) == sorted(points, key=order_key)[:25]


def test_membership_of_huge_numbers():
    squares, powers = language("{ k*k for k in N }"), language("{ 3^k for k in N }")
    assert 10**100 in squares
    assert 10**100 + 1 not in squares
    assert 3**900 in powers
    assert 3**900 - 1 not in powers
    assert 2**31_000 in language("{ 2^k for k in N }")
    assert 2**101 not in language("{ (-2)^k for k in N }")


def test_inclusion_and_size():
    squares = language("{ k*k for k in N }")
    assert language("{ k^4 for k in N }") < squares
    assert squares.size() == "inf"
    assert (language("{ k*k for k in N } union {0..9}") - squares).size() == 6
    assert not squares & language("{ k*k + 1 for k in N+ }")
    assert language("{ x : prime(x) and x % 2 == 0 }") == {2}
    assert language("{ x : 360 % (x + 1) == 0 }").size() == 24


def test_what_is_not_known_is_not_answered():
    with pytest.raises(Inconclusive):
        language("{ x : prime(x) and prime(x + 2) }").is_finite()
    with pytest.raises(Inconclusive):
        assert 2**127 - 1 in language("{ x : prime(x) }")
    with pytest.raises(Inconclusive, match="digits"):
        Oracles(collection("domain N language L = {2^k..} for k in {50000..}")).closure([])


def test_intervals_contain_every_value():
    rng = random.Random(2)
    a, b = variables("ab")
    terms = [a * b, a * a, a**3, a**b, a // b, a % b, a % 3, (a - b) // 2, constant(2) ** a - b]
    for term in terms * 150:
        values = {name: rng.randint(-6, 6) for name in "ab"}
        box = {
            name: (x - rng.choice([0, 0, 2, inf]), x + rng.choice([0, 0, 3, inf]))
            for name, x in values.items()
        }
        low, high = bounds(term, box)
        assert low <= term.value(values) <= high, (term, box)
        powers = [each for each in term.operations() if each.operator == "^"]
        cases = [bounds(term, case) for case in by_sign(powers, box)]
        assert not cases or any(a <= term.value(values) <= b for a, b in cases), (term, box)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "sample", "first"),
    [
        ("multiples", [35, 77, 1001], [7, 14, 21]),
        ("multiples", [0], None),
        ("progressions", [3], [3]),
        ("progressions", [3, 9], [3, 9, 15]),
        ("prime_powers", [8], [2, 4, 8]),
        ("prime_powers", [4, 9], None),
    ],
)
def test_closures(entry, sample, first):
    closed = Oracles(collection(entry)).closure(sample)
    assert (None if closed is None else closed.first(3)) == first
