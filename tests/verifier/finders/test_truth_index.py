"""The truth index: known values, near misses, and counting in windows."""

import json
from fractions import Fraction
from itertools import product

import pytest
from helpers import accepts, cli, cli_json, collection, decide, seeds, value
from random_collections import towers
from written_rules import fact, share_bound, theorem

from verifier.kernel.checker import Reading
from verifier.kernel.proof import Fact, Rejected

TRUTH, ALL = "truth_index", "domain N language All = N "
THIN = ALL + "language L = {0..n} union 2N for n in N"
MULTIPLES = ALL + "language L = {0..n} union {n*k for k in N} for n in N where n >= 1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (THIN, "1/2"),
        (THIN + " language K = {0..n} union 3N for n in N", "1/3"),
        (THIN + " language Rare = 9N", "1/2"),
        (ALL + "language L = {0..n} union {x : (x + a) % 3 != 0} for n, a in N", "2/3"),
        (ALL + "language L = {0..n} union {x : x % 1000003 == 0} for n in N", "1/1000003"),
        (ALL + "language L = F union {x : x % 3 != 0} for finite F subset N", "2/3"),
        (
            "domain Z language Top = N union 2Z language L = N union (2Z inter {-n..}) for n in N",
            "2/3",
        ),
        (MULTIPLES, 0),
        ("squares_tower", 0),
        ("cofinite", 1),
    ],
)
def test_known_values(text, expected):
    assert value(text, TRUTH) == expected


def test_the_witness_has_the_target_the_tower_and_its_density():
    said = decide("rays_and_z", TRUTH).argument
    assert "Ray(-t) lies in the target All" in said
    assert "density there is at most 1/2" in said


TOWER = {"L": "All", "M": "L(t)"}


@pytest.mark.parametrize(
    ("text", "rule", "accepted"),
    [
        (THIN, share_bound("<=", "1/2", "N", "2N", **TOWER), True),
        (THIN, share_bound("<=", "2/3", "N", "2N", **TOWER), True),
        (THIN, share_bound("<=", "1/3", "N", "2N", **TOWER), False),
        (THIN, share_bound("<=", "1/4", "N", "4N", **TOWER), False),
        (THIN, share_bound("<=", "1/4", "Z", "2N", **TOWER), False),
        (THIN, share_bound("<=", "2/4", "N", "2N", **TOWER), False),
        (THIN, share_bound("<=", 0, "N", None, **TOWER), False),
        (THIN, share_bound("<=", 0, "N", "{x : x <= t}", **TOWER), False),
        (THIN, share_bound("<=", 0, "N", "{x : x in M}", **TOWER), False),
        (THIN, share_bound("<=", 0, "N", "{i*j for i, j in N}", **TOWER), False),
        (THIN, share_bound("<=", 0, "{}", "{}", **TOWER), False),
        (THIN, share_bound("<=", "1/2", "N", "2N", L="All", M="L(5)"), False),
        (THIN, share_bound("=", "1/2", "N", "2N", **TOWER), False),
        (THIN, share_bound(">=", "1/2", "N", "2N"), True),
        (THIN, share_bound(">=", "2/3", "N", "2N"), False),
        (THIN, share_bound(">=", 1, "2N", "2N"), False),
        (THIN, share_bound(">=", 1, "N", "N"), False),
        (THIN, share_bound(">=", "inf", "N", "2N"), False),
        (THIN, share_bound(">=", True, "N", "N"), False),
        (ALL, share_bound(">=", 2, "2N", "N"), False),
        (ALL + "language One = {1}", share_bound(">=", "1/2", "N", "2N"), False),
        ("domain N^2 language All = N^2", share_bound(">=", 0, "N", "N"), False),
    ],
)
def test_near_misses(text, rule, accepted):
    assert accepts(text, rule) == accepted


def test_a_number_cannot_be_disguised_as_a_fraction():
    """Or the dimension 0, written 0/1, would count as other than 0."""
    step = theorem("the bounds meet", fact("closure_dimension", "0/1"))
    with pytest.raises(Rejected, match="lowest terms"):
        Reading(collection(ALL), Fact("closure_dimension", "0/1"), step)


@pytest.mark.slow
def test_a_certificate_verifies_and_a_forged_one_does_not(tmp_path):
    source, proof = tmp_path / "thin.lim", tmp_path / "proof.json"
    source.write_text(f"{THIN} expect truth_index = 0.5 expect truth_index < 1")
    assert cli("check", source, "--only", TRUTH, "--certificate", proof).code == 0
    honest = json.dumps(json.loads(proof.read_text()))
    assert cli_json("verify", proof)[0] == 0
    for forged in ("1/3", "2/3", "2/4"):
        proof.write_text(honest.replace('"1/2"', f'"{forged}"'))
        assert cli("verify", proof).code == 1


@pytest.mark.parametrize(
    ("line", "lower", "upper", "holds"),
    [
        ("< 1", None, "1/2", True),
        ("<= 1", None, None, True),
        (">= 1/2", None, "1/2", None),
        (">= 1/2", "2/3", None, True),
        (">= 1/2", None, "1/3", False),
        ("> 0.5", None, "1/2", False),
        ("= 0.5", "1/3", "2/3", None),
        ("= 2/4", "1/2", "1/2", True),
        ("!= 1/2", "9/10", None, True),
        ("> 0", None, "1/10", None),
    ],
)
def test_expectations_are_judged_from_bounds(line, lower, upper, holds):
    (expectation,) = collection(f"{ALL} expect truth_index {line}").expectations
    assert expectation.holds(lower, upper) is holds


def by_counting(spec):
    """Small arguments give the targets. A window past the large ones has whole periods."""
    near, far = range(-30, 31), [x for start in (600, -660) for x in range(start, start + 60)]
    small = range(-6 * (spec.base == "Z"), 7)
    window = [x for x in (*range(-130, 130), *far) if x >= 0 or spec.base == "Z"]

    def members(values):
        for f in spec.families:
            contains = eval(f"lambda x, {', '.join(f.parameters)}: {f.formula}")
            for arguments in product(values, repeat=len(f.parameters)):
                yield frozenset(x for x in window if contains(x, *arguments))

    rivals = set(members([*small, *range(40, 46)]))
    return min(
        Fraction(len(rival.intersection(far)), len(target.intersection(far)))
        for target in set(members(small))
        for rival in rivals
        if target.intersection(near) <= rival <= target
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(10))
def test_random_towers_against_counting(seed):
    spec = towers(seed)
    if (found := value(spec.text(), TRUTH)) is None:
        assert value(spec.text(), "infinite_languages") is False
    else:
        assert Fraction(found) == by_counting(spec)
