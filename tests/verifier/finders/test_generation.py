"""Generation and its variants with set parameters, against the papers and against each other."""

import pytest
import uncountable
from helpers import collection, value

from verifier.inquiry import Inquiry

NEG, POS = "{x : x < 0}", "{x : x > 0}"
CONE = f"domain Z language L = {NEG} union A for any A subset {POS} "
TWO_CONES = CONE + f"language R = {POS} union A for any A subset {NEG}"
RAYS_AND_CONE = (
    f"domain Z language R = {{j..}} for j in N language L = {NEG} union A for any A subset Z"
)
COLUMNS = "domain N^2 language L = {(x, y) : x in S} for nonempty S subset N"
SELECTORS = """domain N^2
    language L = {(n, b) : (n in S and b == 1) or (n not in S and b == 0)} for any S subset N"""
TRIANGLES = """domain N^2
    language L = {(x, y) : x == i or x + y <= i} union A for i in N, any A subset N^2"""
# The evens may have to follow either cone, so no one end of them serves.
BETWEEN_CONES = """domain Z
    language Up = {x : x > 0} union A for any A subset {x : x < 0 and x % 2 == 0}
    language Down = {x : x < 0} union A for any A subset {x : x > 0 and x % 2 == 0}
    language Even = ({x : x % 2 == 0} \\ F) union G for finite F subset Z, finite G subset Z"""


def markers(n):
    """Bai, Panigrahi and Zhang's collection, which tolerates n stray or omitted points."""
    return f"""domain Z language M = {{0..{n}}} union {{j..}} union A for j in N, any A subset Z
        language U = {NEG} union A for any A subset Z \\ {{0..{n}}}"""


@pytest.mark.parametrize("kind", ["noise", "omissions"])
@pytest.mark.parametrize("n", [0, pytest.param(2, marks=pytest.mark.slow)])
def test_the_levels_do_not_collapse(kind, n):
    inquiry = Inquiry(collection(markers(n)))
    found = [inquiry.value(f"generatable_with_{kind}({level})") for level in (n, n + 1)]
    assert found == [True, False]


@pytest.mark.parametrize(
    ("source", "name", "expected"),
    [
        (RAYS_AND_CONE, "generatable_with_noise(2)", True),
        (RAYS_AND_CONE, "generatable_with_finite_noise", False),
        (RAYS_AND_CONE, "separation_width", 1),
        (CONE, "separation_width", 0),
        (TWO_CONES, "separation_width", "omega"),
        (TWO_CONES.replace("any", "infinite"), "separation_width", "omega"),
        (TWO_CONES, "stable_infinite_coverage", False),
        (TWO_CONES, "generatable_with_omissions(1)", True),
        (TWO_CONES.replace("any", "infinite"), "sample_free", False),
        (TRIANGLES, "generatable", True),
        (SELECTORS, "separation_width", "omega+1"),
        (SELECTORS, "generatable_with_feedback", False),
        (markers(0).replace("{0..0} union", ""), "generatable_with_feedback", True),
        (COLUMNS, "separation_width", 1),
        (COLUMNS, "non_uniform_with_noise", False),
        (COLUMNS, "generatable_with_finite_noise", True),
        ("domain Z language L = {i..} union A for i in Z, any A subset Z", "sample_free", True),
        ("domain N language L = N \\ F for finite F subset N", "sample_free", True),
        ("domain N language L = {x : x % 5 != i} for i in {0..4}", "sample_free", False),
        ("domain N^2 language L = {(x, y) : x != i} for i in N", "sample_free", True),
        ("domain N^2 language L = {(x, y) : i < y - x < x - i} for i in N", "sample_free", True),
        ("domain N^2 language L = {(x, y) : x != i and x < 12} for i in N", "sample_free", False),
        ('domain strings over "ab" language L = words \\ {w} for w in words', "sample_free", True),
        ('domain strings over "ab" language L = w * words for w in words', "sample_free", False),
        (BETWEEN_CONES, "generatable", True),
    ],
)
def test_known_values(source, name, expected):
    assert value(source, name) == expected


@pytest.mark.slow
def test_a_width_that_is_not_settled_has_bounds_around_the_true_one():
    """With three marked points on each side the width is 2 (Li, Han, Jiang, Gao)."""
    source = f"""domain Z
        language L = {NEG} union ({{1..3}} \\ {{i}}) union A for i in {{1..3}}, any A subset {{4..}}
        language R = {POS} union ({{-3..-1}} \\ {{-i}}) union A
            for i in {{1..3}}, any A subset {{x : x < -3}}"""
    verdict = Inquiry(collection(source)).verdict("separation_width")
    assert (verdict.value, verdict.bound(">=")) == (None, 1)
    assert verdict.bound("<=") in (2, 3, "omega")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_collection_has_both_a_generator_and_an_adversary(seed):
    read = collection(uncountable.collection(seed))
    assert uncountable.both_sides(read, "generatable") in ({True}, {False})
