"""Examples 4.8 and 4.11 at any parameters, and what infinitely many lengths or languages need."""

from fractions import Fraction

import pytest
from helpers import accepts, by, collection, decide, value
from metric_examples import at

from collections_lib.catalogue import entries
from collections_lib.lengths import Length
from collections_lib.lim.reader import read_file
from verifier.inquiry import Inquiry
from verifier.kernel.theorems import transfers
from verifier.scales.phases import Survey
from verifier.verdict import Verdict

UNIFORM, NON_UNIFORM, LIMIT = "uniformly_generatable", "non_uniformly_generatable", "generatable"
TAILS = """domain N^2
space l2: (0, k) -> 1/sqrt(2) * e(k), (1, k) -> 2 * e(k)
scales 1/2, 1
language L = { (row, k) : row == 0 or (row == 1 and k >= i) } for i in N
"""
STACKED = """domain N^2
space l2: (n, k) -> (1 - 2^-n) * e(k) where n >= 1
scales 1/4, 1/4
"""
PILE, FLAT = "language L = { (n, 0) for n in N+ }", "language L = { (n, n) for n in N+ }"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "first", "second", "adversary", "generator"),
    [
        ("metric_example_4_8", 2, 7, 2, 1),
        ("metric_example_4_8_powers", 2, 7, 1.9, 6.9),
        ("metric_example_4_8_powers", 7, 2, 1, 2),
    ],
)
def test_example_4_8_with_unequal_thresholds(entry, first, second, adversary, generator):
    example = read_file(entries()[entry], {"r": 7, "eps": first, "eps'": second})
    found = value(at(example, f"{adversary}, {generator}"), LIMIT)
    assert found is (adversary < first and generator < second)


@pytest.mark.parametrize(("adversary", "generator"), [(0.08, 0.1), (0.63, 0.08)])
def test_example_4_11_beyond_its_third_length(adversary, generator):
    """A point gives its line away, and that lasts if its length is at least the generator's scale.
    The longest points must be revealed unless a length that does not last covers them.
    """
    lengths = [2**0.5 / 2**m for m in range(1, 9)]
    spent = max(c for c in lengths if c < generator)
    inquiry = Inquiry(at("metric_example_4_11", f"{adversary}, {generator}"))
    assert inquiry.value(NON_UNIFORM) is (spent <= adversary)
    assert inquiry.value(LIMIT) is (lengths[0] - spent > adversary)


def test_points_on_one_axis_count_once():
    assert [value(STACKED + language, "uus") for language in (PILE, FLAT)] == [False, True]


def test_lengths_that_are_not_told_apart_leave_it_unknown():
    verdict = decide("domain N space l2: n -> n * e(0) scales 1, 1 language L = N", "uus")
    assert verdict.status == "unknown"


def test_a_diagram_claims_nothing_where_the_answer_changes_inside_a_cell():
    """With internal centres, points of length 1 have a finite cover from just above 1 on."""
    source = collection(
        "domain N^2 space l2: (0, k) -> e(0, k), (1, k) -> 2^-k/4 * e(1, k) centres internal "
        "language L = { (row, k) : row <= 1 }"
    )

    def ask(question):
        name, view = question
        return Inquiry(source, view).verdict(name) if name == "uus" else Verdict(name, "unknown")

    phases = Survey(source, None, ask).phases()

    def uus(scale):
        x = Length.of(Fraction(scale))
        (phase,) = (p for p in phases if x in p.adversary and x in p.generator)
        return phase.values["uus"]

    assert [uus(scale) for scale in ("0.99", "1", "1.0001", "1.1")] == [True, None, None, False]


def sized(name, core):
    return by("Anchored", property=name, anchors=[{"points": "N^2", "core": core}])


def dead(language, size="inf"):
    return by("DeadIntersection", languages=[language], size=size)


BEYOND = "{ (x, y) : x == 1 and y >= size }"
SEGMENTS = """language L = { (0, k) for k in {0..i} } union { (1, 2*k + j) for k in {i..} }
    for i in N, j in {0, 1}"""
PILED = f"domain N^2 space l2: (0, k) -> (%s) * e(%s), (1, k) -> 9 * e(k) scales 1/2, 1 {SEGMENTS}"
SAME = by("ByTheorem", theorem=transfers.SAME_GAME.name, fact={"property": UNIFORM, "value": False})
GROWING = by("DeadIntersection", languages=["L(t, 0)", "L(t, 1)"], size="inf")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ((TAILS, sized(NON_UNIFORM, BEYOND)), (TAILS, sized(UNIFORM, BEYOND))),
        ((TAILS, sized(LIMIT, BEYOND)), (TAILS, sized(LIMIT, BEYOND.replace("y >=", "2*y >=")))),
        ((TAILS, dead("L(s)")), (TAILS, dead("L(s % 5)"))),
        ((TAILS, dead("L(s)", 1)), (TAILS, dead("L(s - 1)", 1))),
        ((PILED % ("1 + 2^-k", "k"), SAME), (PILED % ("1/2 + 2^-k", "k"), SAME)),
        ((PILED % ("2 + 2^-k", "k"), SAME), (PILED % ("2 + 2^-k", "0"), SAME)),
        ((PILED % ("1 + 2^-k", "k"), GROWING), (PILED % ("1 + 2^-k", "0"), GROWING)),
    ],
)
def test_near_misses(right, wrong):
    assert accepts(*right) and not accepts(*wrong)
