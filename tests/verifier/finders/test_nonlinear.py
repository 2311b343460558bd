"""Guessed witnesses. The right values were worked out on paper."""

import pytest
from helpers import collection, decide, value, values

NAMES = ("infinite_languages", "angluin", "weak_angluin", "closure_dimension")
TOWER = "domain N language All = N language L = {{ x : x <= n or {} }} for n in N"
HOLES = "domain N let S = {} language All = S language L = S \\ {{i}} for i in S"
TELL_TALES, DECOYS = (True, True, True), (True, False, False)

# The catalogue's own entries are checked with its stored verdicts.
CASES = {
    "domain Z language L = { k*n for n in Z } for k in N+": (*TELL_TALES, 1),
    "domain N language L = { k*n for n in N } for k in N": (False, True, True, 1),
    "domain N language R = { x : x % m == r } for m in N+, r in {0..m - 1}": (*TELL_TALES, 1),
    "domain Z language R = { x : (x - r) % m == 0 } for m in N+, r in {0..m - 1}": (*TELL_TALES, 1),
    "domain Z language P = { b - (e + 1)*j for j in N } for e in N, b in Z": (*TELL_TALES, 1),
    "domain N language L = { b^n for n in N+ } for b in {2..}": (*TELL_TALES, 0),
    "domain N language L = { n*n for n in {k..} } for k in N": (*TELL_TALES, 0),
    "domain N^2 language L = { (n, k*n) for n in N } for k in N": (*TELL_TALES, 1),
    "domain N language L = { k*n for n in N } union {0..m} for k in N+, m in N": (*DECOYS, "inf"),
    TOWER.format("exists k in N: x == 3^k"): (*DECOYS, 0),
    TOWER.format("prime(x)"): (*DECOYS, 0),
    HOLES.format("{ x : prime(x) }"): (True, False, True, "inf"),
}


@pytest.mark.slow
@pytest.mark.parametrize("source", CASES)
def test_decided_with_a_proof_that_checks_again(source):
    assert tuple(values(source, NAMES).values()) == CASES[source]


def test_the_core_condition():
    assert value("squares_tower", "core_condition") is True
    assert value(HOLES.format("{ x : prime(x) }"), "core_condition") is False


def test_a_tower_that_ends_far_away_fools_no_proof():
    # Every small member suggests that N has no tell-tale, but {1000001} is one.
    source = TOWER.format("exists k in N: x == k*k") + " where n <= 1000000"
    assert value(source, "angluin") is not False


def test_the_twin_prime_conjecture_stays_open():
    verdict = decide("domain N language L = { x : prime(x) and prime(x + 2) }", NAMES[0])
    assert verdict.status == "unknown"
    assert "the case L" in verdict.reason


def test_what_nothing_was_written_for():
    assert value("multiples", "finite_thickness") is True
    assert value("progressions", "finite_thickness") is False
    assert value("squares_tower", "common_core") is True
    assert value("multiples", "common_core") is False
    assert value("progressions", "characteristic_sets") is True
    assert value("squares_tower", "characteristic_sets") is False
    assert value("prime_powers", "finitely_identifiable") is True
    assert value("multiples", "finitely_identifiable") is False


@pytest.mark.parametrize(
    ("source", "truth"), [("progressions", True), ("two_way_progressions", False)]
)
def test_a_files_own_copy_of_a_property_gets_the_same_guesses(source, truth):
    own = (
        "property mine = forall language A: exists finite S subset A: forall language B: "
        "S subset B -> not B proper subset A"
    )
    assert value(f"{collection(source).text}\n{own}", "mine") is truth


def test_linear_cases_beside_nonlinear_ones_get_the_linear_methods():
    # No guess reaches the point that tells the last two languages apart.
    linear = "language A = { x : x < 0 } language B = { x : x < 0 } \\ {-1000003}"
    assert value(f"domain Z language L = {{ k*n for n in N+ }} for k in N+ {linear}", "angluin")
