"""Decisions on linear collections, against other procedures and rewritings."""

from contextlib import suppress
from itertools import product

import brute_force
import pytest
import random_collections
import rewritings
import textbook
from helpers import collection, decide, seeds, value, values

from collections_lib.logic.terms import constant
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.languages.members import language_of
from verifier.solvers.linear.elimination import metered
from verifier.solvers.memory import start_afresh

STRUCTURE = ["infinite_languages", "angluin", "weak_angluin", "closure_dimension"]


@pytest.mark.slow
def test_the_conditions_agree_with_the_textbook_sentence():
    compared = []
    for seed, weak in product(range(40), (False, True)):
        # These are simple enough for isl to finish the whole sentence, most of the time.
        spec = random_collections.linear(seed, plane=0.1, families=(1, 2), steps=(1, 1), modulus=3)
        generated = collection(spec.text())
        own = value(generated, "weak_angluin" if weak else "angluin")
        assert own is not None
        with suppress(Inconclusive), effort_limit(300_000), metered():
            assert own != textbook.by_isl(textbook.fails(generated, weak)), generated.text
            compared.append(own)
    assert compared.count(True) > 30 and compared.count(False) > 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "name", "expected"),
    [
        (31060, "list_size", 3),  # Z3 does not find this tower's start and directions together
        (40040, "noisy_closure_dimension", 2),  # far points on the lines of the later strays
        (41187, "eventually_unbounded_closure", True),  # a ray at an edge, in one residue class
    ],
)
def test_searches_with_many_remainders_end(seed, name, expected):
    start_afresh()
    with effort_limit(16_000_000):
        assert value(random_collections.linear(seed).text(), name) == expected


@pytest.mark.parametrize("seed", seeds(9))
def test_few_languages_agree_with_brute_force(seed):
    spec = random_collections.finite(seed)
    sets = brute_force.languages(spec)
    assert value(spec.text(), "infinite_languages") == all(map(brute_force.is_infinite, sets))
    assert value(spec.text(), "closure_dimension") == brute_force.closure_dimension(sets)
    assert value(spec.text(), "angluin") is True


@pytest.mark.parametrize("seed", seeds(4, first=100))
def test_rewriting_changes_no_answer(seed):
    spec = random_collections.small(seed)
    _, other = rewritings.rewritten(spec, seed)
    names = [*STRUCTURE, "stable_infinite_coverage"]
    assert values(spec.text(), names) == values(other.text(), names)


@pytest.mark.parametrize("name", ["co_singletons", "rays_and_z", "thin_tower", "cones"])
def test_the_printed_decoys_are_decoys(name):
    examined = collection(name)
    witness = decide(examined, "angluin").rule.witness
    members = {each.of: each.members for each in witness.languages}
    (target,) = (language_of(member, examined.domain) for member in members["L"])
    for t in (0, 1, 7):
        at_t = (member.substitute({"t": constant(t)}) for member in members["M"])
        (decoy,) = (language_of(member, examined.domain) for member in at_t)
        box = product(range(-t, t + 1), repeat=examined.domain.arity)
        assert decoy < target
        assert all(p in decoy for p in (q if len(q) > 1 else q[0] for q in box) if p in target)


def test_tell_tales_are_a_few_points_where_that_is_possible():
    assert "tell-tale of Ray(a): its points among {a}" in decide("thresholds", "angluin").witness


@pytest.mark.parametrize(
    ("families", "expected"),
    [("All, Even", True), ("All, Odd", True), ("Even, Odd", True), ("All, Even, Odd", False)],
)
def test_the_core_condition_does_not_split_into_pairs(families, expected):
    part = collection("even_and_odd_holes").on(families.split(", "))
    assert value(part, "stable_infinite_coverage") is expected


def test_a_core_that_depends_on_the_parameter():
    text = """domain Z
        language Class = { x : (x + a) % 2 == 0 } for a in Z
        language Holed = { x : (x + a) % 2 == 0 and x != a + 4*i } for a in {0, 1}, i in Z
        language Down = { x : x <= n } for n in N"""
    assert [value(text, name) for name in ("angluin", "core_condition")] == [False, True]


def test_generation_is_not_defined_with_a_finite_language():
    assert decide("segments_and_n", "generatable").status == "not_applicable"
    assert value("segments_and_n", "identifiable") is False


def test_many_single_languages():
    text = "domain N " + " ".join(f"language L{n} = {{{n}..}}" for n in range(60))
    assert [value(text, name) for name in STRUCTURE] == [True, True, True, 0]
    assert value(f"{text} language Holed = N \\ {{i}} for i in N", "angluin") is False


@pytest.mark.parametrize("points", ["x % 1009 == r", "r % 1009 == x % 1009"])
def test_residue_classes_of_a_large_modulus(points):
    text = f"domain N language L = {{ x : {points} }} for r in {{0..1008}}"
    assert [value(text, name) for name in STRUCTURE] == [True, True, True, 0]


def test_a_quantifier_over_alternatives():
    text = "domain N language L = { x : exists k in N: x == 2*k + a or x == 3*k + b } for a, b in N"
    assert value(text, "angluin") is True


@pytest.mark.slow
def test_a_core_in_the_plane_need_not_dodge_the_holes_one_column_at_a_time():
    """A language that lies inside another and has its ball keeps the ball's columns."""
    text = (
        "domain Z^2 language Top = { (x, y) : x % 3 == 1 } language A = "
        "{ (x, y) : x % 3 == 1 and x // 2 != b and not (a < x < a + 9) } for a, b in Z"
    )
    assert value(text, "core_condition") is True


@pytest.mark.slow
def test_a_closure_in_the_plane_keeps_a_column_at_the_rim_of_the_ball():
    """Far up such a column, each has the points with x % 5 == 0 and (x + y) % 4 == 1."""
    text = (
        "domain Z^2 language Top = { (x, y) : x % 5 == 0 } "
        "language A = { (x, y) : y >= b and (y < a or (x + y) % 4 == 1) } for a, b in Z "
        "language B = { (x, y) : x >= 2a or a <= y <= a + c } for a, c in Z "
        "language C = { (x, y) : not (c < x < a) } for a, c in Z"
    )
    assert value(text, "eventually_unbounded_closure") is True
