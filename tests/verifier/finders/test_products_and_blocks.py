"""Collections as papers code them. The right values were worked out on paper."""

import pytest
from helpers import values

PRIME_POWERS = "domain N language L = {{ p^n for n in {} }} for p in N where prime(p)"
BLOCKS = """domain Z
language E = {0} union {{ -2*n for n in N+ }} for d in {1}
language O = {0} union {{ 1 - 2*n for n in N+ }} for d in {1}"""
TRIANGULAR = "{ d*(d-1)//2 + 1 .. d*(d+1)//2 }"
PATTERNS = "domain N+ language P = { c + p*x for x in N+ } for c in N, p in N+"

CASES = {
    BLOCKS.format(TRIANGULAR, "N+"): {
        "closure_dimension": "inf",
        "angluin": True,
        "finite_thickness": False,
    },
    BLOCKS.format("{ 2^d .. 2^(d+1) - 1 }", "N"): {"closure_dimension": "inf"},
    PATTERNS: {"finite_thickness": True, "closure_dimension": 0},
    PRIME_POWERS.format("N"): {"finite_thickness": False},
    "domain N+ language L = { x : x % p == 0 } for p in N+ where prime(p)": {
        "finite_thickness": True,
        "common_core": False,
    },
    "domain N language L = { n*n for n in {k..} } for k in N": {"noisy_closure_dimension": 1},
    "domain N language L = { a*i + b*j for i, j in N } for a, b in N+": {"closure_dimension": 1},
    "domain N language L = { q^n for q in N, n in N+ where prime(q) } union {0..k} for k in N": {
        "common_core": True
    },
    "domain N language L = N \\ { p^n for n in N+ } for p in N where prime(p)": {
        "common_core": True
    },
    "domain N language All = N language L = (N \\ { 2^n for n in N }) union {0..k} for k in N": {
        "weak_angluin": False,
        "list_size": 2,
    },
}


@pytest.mark.parametrize("source", CASES)
def test_decided_with_a_proof_that_checks_again(source):
    assert values(source, CASES[source]) == CASES[source]


def test_blocks_that_stop_growing_far_away_fool_no_proof():
    source = BLOCKS.format(TRIANGULAR, "{1..1000}")
    found = values(source, ["finite_thickness"])
    assert found["finite_thickness"] is True
