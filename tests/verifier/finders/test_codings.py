"""Powers and primes beside set parameters, against answers derived by hand."""

import pytest
from helpers import collection, decide, values

from verifier.finders.recoding.stand_in import linear_stand_in
from verifier.finders.recoding.uses import NoCoding
from verifier.kernel.rules.unions import FiniteUnion
from verifier.oracles import Oracles

SETS = """
let Primes = { p : prime(p) }
let Squares = { n^2 for n in N }
let Twos = { 2^n for n in N }
"""
KNOWN = [
    # Every language has the squares, and the rest is arbitrary.
    ("Squares union A for any A subset N", {"countable": False, "closure_dimension": 0}),
    # A language has cofinite sublanguages with any sample, and no others.
    ("Twos \\ F for finite F subset N", {"angluin": False, "weak_angluin": True}),
    # F is a tell-tale.
    ("Primes union F for finite F subset N", {"identifiable": True}),
    # The adversary skips each output.
    ("A for infinite A subset Primes", {"generatable": False}),
    ("{ 2^k for k in A } for infinite A subset N", {"generatable": False}),
    # One point gives away its prime's row.
    (
        "{ p^n for p in P, n in N+ } for nonempty P subset Primes",
        {"countable": False, "uniformly_generatable": True, "common_core": False},
    ),
    # Any finite set is what two languages share.
    (
        "{ p^n for p in P, n in N+ } union A for infinite P subset Primes, any A subset N",
        {"closure_dimension": "inf"},
    ),
    (
        "{ p^n for n in N+ } \\ F for p in Primes, finite F subset N",
        {"angluin": False, "non_uniformly_generatable": True},
    ),
    # Two primes have no power in common.
    (
        "{ p^n for n in N+ } union A for p in Primes, any A subset Twos where p >= 3",
        {"common_core": False},
    ),
    # The point 1 is in every language, and p^2 with F is a tell-tale.
    (
        "{ p^n for n in N } union F for p in Primes, finite F subset Primes",
        {"angluin": True, "finite_thickness": False},
    ),
    # The squares themselves are a member, for an i that is no square.
    ("(Squares \\ {i}) union F for i in N, finite F subset N \\ Squares", {"angluin": False}),
    ("{ n^2 for n in {k..} } union F for k in N, finite F subset N", {"weak_angluin": True}),
    # Already for n = 0 the other points are arbitrary.
    ("Squares union {0..n} union A for n in N, any A subset N", {"countable": False}),
    # Two rows share nothing but F. The rows for small i are searched as families of one name.
    (
        "{ 2^i * (2*j + 1) for j in N } union F for i in N, finite F subset N+",
        {"closure_dimension": "inf"},
    ),
    # The primes are the closure of the empty sample.
    ("A for A subset N where Primes subset A", {"closure_dimension": 0, "countable": False}),
    # Some language lacks any given point.
    (
        "(Primes union A) \\ F for F subset N, finite A subset N where |F| <= 2",
        {"common_core": False},
    ),
    # Two classes with a core each, which have nothing in common.
    (
        "Squares union A for any A subset N language M = (N \\ Squares) union A for any A subset N",
        {"non_uniformly_generatable": False},
    ),
    (
        "Primes union A for any A subset Squares language M = Squares \\ F for finite F subset N",
        {"common_core": False},
    ),
]


@pytest.mark.parametrize(("languages", "expected"), KNOWN)
def test_known_values(languages, expected):
    assert values(f"domain N {SETS} language L = {languages}", expected) == expected


def test_negative_points():
    text = "language L = { -(p^n) for n in N+ } union A for p in Primes, any A subset Primes"
    assert decide(f"domain Z {SETS} {text}", "common_core").value is False


def test_the_explanation_shows_the_stand_in():
    verdict = decide(f"domain N {SETS} language L = A for infinite A subset Primes", "countable")
    assert "for infinite A subset N" in verdict.argument and "prime(x)" in verdict.argument
    assert "countable = false for the stand-in" in verdict.witness


def test_the_explanation_gives_the_stand_ins_domain_and_the_range_of_each_key():
    text = "language L = { p^n for n in N } union A for p in Primes, any A subset Primes"
    argument = decide(f"domain N {SETS} {text}", "common_core").argument
    assert "the stand-in domain N^2;" in argument and "(x, y) for y >= 1, ranking" in argument


def test_an_order_between_cells_has_no_stand_in():
    text = f"domain N {SETS} language L = Squares union {{i..}} union A for i in N, any A subset N"
    with pytest.raises(NoCoding):
        linear_stand_in(collection(text))


def test_games_get_witnesses_about_their_own_points():
    source = collection(f"domain N {SETS} language L = Primes union A for any A subset N")
    assert isinstance(Oracles(source).inquiry.verdict("finite_union").rule, FiniteUnion)
