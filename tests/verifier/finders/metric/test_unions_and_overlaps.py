"""Variations on the union that refutes Theorem 3.5, and on overlaps in the plane."""

import pytest
from helpers import accepts, collection, decide, value
from msgspec.structs import replace

from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from telltale import covering_number, play, replay
from telltale.games import verify_trace
from verifier.inquiry import Inquiry
from verifier.kernel.rules.diagonals import Withhold
from verifier.scales.phases import Survey


def union(scales, one, two, free, domain="N"):
    point, space = ("(x, y)", "R^2") if "^" in domain else ("x", "R")
    optional = f"B for any B subset {{ {point} : {free} }}"
    return f"""domain {domain} space {space} scales {scales}
        language One = {{ {point} : {one} }} union {optional}
        language Two = {{ {point} : {two} }} union {optional}"""


def tens(scales, domain="N", where="true"):
    parts = ("x % 10 == 1", "x % 10 == 2", "(x % 10 == 0 or x % 10 == 3)")
    return union(scales, *(f"{part} and {where}" for part in parts), domain)


def points(text):
    return Fragments(Domain("N")).region(text)


def phases(source):
    inquiry = Inquiry(source)
    survey = Survey(source, None, lambda asked: inquiry.about(asked[1]).verdict(asked[0]))
    return survey.phases()


INDEXED = """domain N space R scales 2, 1/2
    language One = { 10*n + 1 for n in N } union { 10*n for n in A } union { 10*n + 3 for n in B }
        for any A subset N, any B subset N
    language Two = { 10*n + 2 for n in N } union { 10*n for n in A } union { 10*n + 3 for n in B }
        for any A subset N, any B subset N"""
COARSE = {
    "a first block without 0": tens("2, 1/2", "N+"),
    "a line in the plane": tens("2, 1/2", "N^2", "y == 0"),
    "many lines": tens("2, 1/2", "N^2", "y % 5 == 0"),
    "sets of indices": INDEXED,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", COARSE)
def test_either_of_two_points_covers_both_families(name):
    assert value(COARSE[name], "generatable") is False


def test_the_adversary_runs_where_the_first_block_is_irregular():
    source = collection(COARSE["a first block without 0"])
    trace = replay(source, "finite_union", "generation", phases=3)
    assert trace.outcome == "fooled"
    verify_trace(trace)


def test_the_dimension_of_a_union_in_the_plane():
    assert value(COARSE["a line in the plane"], "closure_dimension") == "inf"
    assert value(COARSE["a line in the plane"], "uniformly_generatable") is False


def test_the_union_is_generatable_exactly_below_scale_two():
    source = collection("union_coarse")
    assert [(str(p.adversary), str(p.generator), p.name) for p in phases(source)] == [
        ("(0, 2)", "(0, inf)", "in the limit"),
        ("[2, inf)", "(0, inf)", "not generatable"),
    ]


def test_each_value_of_an_integer_parameter_forces_its_own_set():
    source = """domain N space R scales 1, 1/2
        language L = { x : x % 10 == j } union B
            for j in {1, 2}, any B subset { x : x % 10 == 0 or x % 10 == 3 }"""
    assert value(source, "generatable") is True


def test_forced_points_near_misses():
    source = tens("1.99, 5")
    rule = decide(source, "generatable").rule
    assert len(rule.forced) == 2 and accepts(source, rule)
    assert not accepts(tens("2, 5"), rule)
    assert not accepts(source, replace(rule, anchors=()))
    optional = points("{ x : x % 10 == 0 or x % 10 == 3 }")
    for sets in ((), rule.forced[:1], (points("{0}"), points("{3}")), (optional,)):
        assert not accepts(source, replace(rule, forced=sets))


def test_an_optional_point_forces_nothing():
    source = "domain N space R scales 1, 1/2 language L = { x : x % 10 == 1 } union B "
    rule = decide(tens("1, 1/2"), "generatable").rule
    source += "for any B subset { x : x % 10 == 0 or x % 10 == 2 or x % 10 == 5 }"
    assert not accepts(source, replace(rule, forced=(points("{ x : x % 10 == 5 }"),)))


def overlap(width, height, radius):
    return f"""domain Z^2 space R^2 scales {radius}, 1/4
        language Up = {{ (x, y) : x >= 0 and y >= 0 }}
        language Down = {{ (x, y) : x < {width} and y < {height} }}"""


def test_a_cover_that_is_larger_than_every_packing():
    # A unit disc holds two corners of a 3 by 3 grid only with the point between them.
    source = overlap(3, 3, 1)
    assert value(source, "closure_dimension") == 3
    upper, lower = (each.rule for each in decide(source, "closure_dimension").premises)
    assert len(lower.apart) == 2
    assert not accepts(source, replace(lower, size=4))
    fewer = replace(upper.others, size=2, centres=upper.others.centres[:2])
    assert not accepts(source, replace(upper, others=fewer))
    assert not accepts(source, replace(lower, size=4, points=(*lower.points, (9, 9))))


@pytest.mark.parametrize(("radius", "balls"), [("sqrt(5/4)", 2), ("sqrt(24/16)", 2), ("5/4", 1)])
def test_three_points_that_no_ball_holds_though_it_holds_any_two(radius, balls):
    points = [(0, 0), (2, 0), (1, 2)]  # their circumradius is 5/4
    source = f"""domain Z^2 space R^2 scales {radius}, 1
        let Both = {{(0, 0), (2, 0), (1, 2)}}
        language Up = Both union {{ (x, y) : y > 9 }}
        language Down = Both union {{ (x, y) : y < -9 }}"""
    assert value(source, "closure_dimension") == covering_number(points, radius).value == balls


def test_a_space_of_one_point_has_a_diagram():
    source = collection("domain N space l2: 0 -> 0 language Origin = {0}")
    assert [phase.name for phase in phases(source)] == ["not UUS"]


def test_a_large_scale_in_the_file_does_not_stop_the_diagram():
    source = collection("domain Z space R scales 1000, 1 language Up = { x : x >= 0 }")
    assert [phase.name for phase in phases(source)] == ["uniformly"]


def test_the_discrete_metric_takes_lists_as_points():
    assert covering_number([[0, 0], [1, 1], (0, 0)], 0.5, "discrete").value == 2


def between_evens(scales):
    return union(scales, "x % 4 == 1", "x % 4 == 3", "x % 2 == 0")


def test_neighbours_stand_in_for_a_withheld_output():
    source = between_evens("1, 1/2")
    rule = decide(source, "generatable").rule
    assert isinstance(rule, Withhold) and accepts(source, rule)
    assert value(between_evens("0.99, 1/2"), "generatable") is True
    assert not accepts(between_evens("0.99, 1/2"), rule)
    assert not accepts(source, replace(rule, languages=rule.languages[:1]))
    for pool in ("{ x : x % 4 == 2 }", "N", "{0..99}"):
        assert not accepts(source, replace(rule, pool=points(pool)))


@pytest.mark.parametrize("generator", ["finite_union", lambda seen: max(seen) + 4])
def test_the_withholding_adversary_leaves_no_two_neighbours_out(generator):
    trace = replay(collection(between_evens("1, 1/2")), generator, "generation", phases=4)
    assert (trace.attack.construction, trace.outcome) == ("withholding", "fooled")
    verify_trace(trace)
    seen = set(trace.enumeration)
    assert all({x - 1, x + 1} & seen for x in range(1, max(seen) - 4, 2))


def test_a_point_is_scored_against_a_large_euclidean_ball():
    source = collection("domain N^2 space R^2 scales 1, 500 language All = N^2")
    for output, held in (((300, 400), False), ((301, 400), True)):
        trace = play(source, lambda seen, output=output: output, target="All", rounds=1)
        assert (trace.notions["generation"].held_from == 1) is held
