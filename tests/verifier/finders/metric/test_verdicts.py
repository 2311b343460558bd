from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from helpers import accepts, by, collection, decide, value
from msgspec.structs import replace

from collections_lib.lim.fragments import Fragments
from collections_lib.logic.terms import constant
from telltale import covering_number
from verifier.constructions import anchors_of, construction
from verifier.finders.metric.separated import sweep
from verifier.inquiry import Inquiry
from verifier.kernel.proof import View
from verifier.kernel.rules.anchors import Anchored
from verifier.kernel.rules.diagonals import Dodge, Lure, Withhold
from verifier.kernel.rules.moves import Move, Moves
from verifier.kernel.rules.samples import DeadIntersection, LargeSamples
from verifier.kernel.theorems import transfers
from verifier.kernel.theories.integers.blocks import Run
from verifier.languages.language import Language

UNIFORM, NON_UNIFORM, LIMIT = "uniformly_generatable", "non_uniformly_generatable", "generatable"


def at(source, scales, centres=None):
    found = collection(source)
    found = found.at(Fragments.of(found).scales(scales))
    return found.centred(centres) if centres else found


@pytest.mark.parametrize(
    "name", ["co_singletons", "hundred_core", "evens_and_odds", "segments_and_n", "union_fine"]
)
def test_the_discrete_metric_agrees_with_the_discrete_engine(name):
    plain = collection(name).discrete()
    metric = Inquiry(collection(f"{plain.text} space discrete scales 3/4, 1/2"))
    discrete = Inquiry(plain)
    assert metric.value("uus") is discrete.value("infinite_languages")
    for question in ("closure_dimension", UNIFORM, NON_UNIFORM, LIMIT):
        found, truth = metric.verdict(question), discrete.verdict(question)
        assert truth.status != "unknown" and (found.status, found.value) == (
            truth.status,
            truth.value,
        )
    assert metric.verdict("angluin").status == "not_applicable"


def test_strings_have_the_discrete_metric():
    text = (
        'domain strings over "ab" space discrete language A = regex "a*|b" language B = regex "b*"'
    )
    assert value(at(text, "1/2, 1/2"), "closure_dimension") == 2
    assert value(at(text, "1, 1/2"), "uus") is False
    assert decide(at(text, "1, 1/2"), "closure_dimension").status == "unknown"


@pytest.mark.parametrize("seed", range(2))
def test_the_dimension_on_the_line_agrees_with_brute_force(seed):
    random = Random(seed)
    heads = [set(random.sample(range(24), 17)) for _ in range(3)]
    radius, centres = Fraction(random.randrange(1, 6), 2), random.choice(["ambient", "internal"])
    text = f"domain N space R scales {radius}, 9 centres {centres} " + " ".join(
        f"language L{i} = {head} union {{ x : x > 40 and x % 3 == {i} }}"
        for i, head in enumerate(heads)
    )
    truth = max(
        covering_number(subset, radius, centres=centres).value
        for one, other in combinations(heads, 2)
        for size in range(len(one & other) + 1 if centres == "internal" else 1)
        for subset in combinations(one & other, len(one & other) - size)
    )
    assert value(text, "closure_dimension") == truth


def test_sweeping_runs_agrees_with_sweeping_points():
    random = Random(0)
    for _ in range(300):
        runs = [
            Run(random.randrange(60), random.randrange(1, 5), random.randrange(1, 40))
            for _ in "abc"
        ]
        gap, chosen = random.randrange(1, 9), []
        for x in sorted({x for run in runs for x in run.values()}):
            chosen += [x] if not chosen or x >= chosen[-1] + gap else []
        assert sorted(x for run in sweep(runs, gap) for x in run.values()) == chosen


OVERLAP = "domain Z space R scales 1, 1 language Up = {0..} language Down = { x : x <= %s }"
CORNERS = """domain Z^2 space R^2: norm = max scales 1, 1 centres %s
language A = { (x, y) : x >= 0 and y >= 0 } language B = { (x, y) : x <= 5 and y <= 3 }"""


@pytest.mark.parametrize(
    ("source", "dimension"),
    [
        (OVERLAP % "3 * 10^30 - 1", 10**30),
        (CORNERS % "internal", 6),
        (CORNERS % "ambient", 4),
        (CORNERS.replace("max", "l2") % "ambient", 6),
        (CORNERS.replace("max", "l1") % "internal", 12),
        (
            "domain N^2 space R^2: norm = max scales 1, 1 centres internal"
            " language A = { (x, y) : x == i and y <= 4 or x == i + 1 } for i in N",
            3,
        ),
        (
            "domain Z^2 space l2: (0, k) -> 2 * e(k), (1, k) -> 3 * e(k) centres internal"
            " scales 1, 1 let Rows = { (r, k) : 0 <= r <= 1 }"
            " language Up = Rows inter { (r, k) : k >= 0 }"
            " language Down = Rows inter { (r, k) : k <= 4 }",
            5,
        ),
        (
            "domain N space R scales 1, 1 language B = {0..9} union { x : x % 3 == 1 }"
            " language A = { x : x % 3 == 0 } union F for any F subset {0..9}",
            4,
        ),
    ],
)
def test_exact_dimensions(source, dimension):
    assert value(source, "closure_dimension") == dimension


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "scales", "question", "answer"),
    [
        ("metric_example_4_8", "0.99, 0.99", LIMIT, True),
        ("metric_example_4_8", "1, 0.01", LIMIT, False),
        ("metric_example_4_8", "0.01, 1", LIMIT, False),
        ("metric_example_4_8", "2, 0.01", NON_UNIFORM, False),
        ("metric_example_4_11", "0.6, 0.6", UNIFORM, True),
        ("metric_example_4_11", "1, 1", "uus", False),
        ("metric_example_4_11_weighted", "0.6, 0.6", NON_UNIFORM, False),
        ("metric_example_b_3", "0.7, 1", NON_UNIFORM, False),
        ("metric_example_b_3", "1, 1", UNIFORM, True),
        ("metric_example_b_3", "1, 1", LIMIT, True),
    ],
)
def test_the_examples_with_internal_centres(name, scales, question, answer):
    """The catalogue's own expectations are for ambient ones."""
    assert value(at(name, scales, "internal"), question) is answer


def test_example_b_3_depends_on_the_convention():
    assert value(at("metric_example_b_3", "1/sqrt(2), 1", "ambient"), NON_UNIFORM) is True
    assert value(at("metric_example_b_3", "0.99, 1", "internal"), NON_UNIFORM) is False


def test_example_b_3_as_printed_is_not_uus():
    printed = collection("metric_example_b_3").text.replace("2 * e(k)", "1/sqrt(2) * e(k)")
    printed = printed.replace("(1, k) -> 1/sqrt(2) * e(k)", "(1, k) -> 1/sqrt(2) * e(k, 0)")
    assert value(printed, "uus") is False


def test_theorem_3_1_fails_with_ambient_centres():
    assert value("absent_centre", UNIFORM) is True
    assert value("absent_centre", "printed_dimension") == "inf"
    assert "Definition 3.1 gives inf" in decide("absent_centre", "closure_dimension").argument


def test_corollary_3_2_fails_with_internal_centres():
    assert covering_number([(2, 0), *((0, k) for k in range(9))], 1, collection("late_centre")) == 1
    assert value("late_centre", NON_UNIFORM) is False
    assert value(at("late_centre", "1, 1", "ambient"), UNIFORM) is True


def test_theorem_3_5_fails_on_the_line():
    for family in ("One", "Two"):
        assert value(collection("union_coarse").on([family]), "closure_dimension") == 0
    assert value("union_coarse", LIMIT) is False


def test_uniform_does_not_give_the_limit_in_l2():
    assert value("uniform_not_in_the_limit", UNIFORM) is True
    assert value("uniform_not_in_the_limit", LIMIT) is False


SHIFTED = """domain Z space R scales 3, 7 let Free = { x : x % 17 == 15 or x % 17 == 2 }
language P = { x : x % 17 == 16 } union S for any S subset Free
language Q = { x : x % 17 == 1 } union T for any T subset Free"""
COLUMNS = """domain N^2 space R^2: norm = %s let Free = { (x, y) : x %% 9 == 0 }
language L = { (9*p + 1, y + 1) for y in N } union { (9*p, y) for y in N } union B
for p in N, any B subset Free"""
LATE_POINT = """domain N^2 space R^2
language L = { (x, y) : x == 10*p or (p > 2 and x == 10 and y == 4) } union B
for p in N, any B subset { (x, y) : x % 10 == 0 and y % 2 == 0 }"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "scales", "answer"),
    [
        (SHIFTED, "3, 7", False),
        (SHIFTED, "0.9, 7", True),
        (COLUMNS % "max", "0.99, 40", True),
        (COLUMNS % "l2", "500, 1", False),
        (LATE_POINT, "1, 1/2", False),
    ],
)
def test_relatives_of_the_examples(source, scales, answer):
    assert value(at(source, scales), LIMIT) is answer


def test_an_answer_carries_to_other_scales():
    inquiry = Inquiry(collection("metric_example_4_8"))
    assert inquiry.about(View(at="1/2, 2/3")).value(LIMIT) is True
    assert "Theorems 4.6" in inquiry.about(View(at="1/4, 1/3")).verdict(LIMIT).argument


X = "{ (x, y) : (x, y) in X }"


def theorem(schema, name, answer, **source):
    fact = {"property": name, "value": answer}
    return by("ByTheorem", theorem=schema.name, fact=fact, source=source)


def covered(language):
    witness = {"languages": [{"of": "L", "members": [language]}]}
    return by("ByDefinition", property="uus", value=False, witness=witness)


def anchored(name, *anchors):
    return by("Anchored", property=name, anchors=anchors)


def dodge(name, languages, index, pool="N"):
    return by("Dodge", property=name, languages=languages, pool=pool, keys=[[index]])


def rows(decoy, limit=f"L(0, {X})", pool="{ (x, y) : x % 10 == 0 and y % 2 == 0 }"):
    base = "{ (x, y) : x == 0 }"
    return by("Lure", base=base, room="N^2", limit=limit, radius="t", decoy=decoy, pool=pool)


B_3, ABSENT, HIDDEN = "metric_example_b_3", "absent_centre", "uniform_not_in_the_limit"
FAR = {"points": "{ (x, y) : x == 1 }", "core": "{ (x, y) : x == 1 and y % 2 == b % 2 }"}
NEAR = {"points": "{ (x, y) : x == 0 }", "core": "{ (x, y) : x == 0 }"}
RIVALS = ("Even", "Odd")
PICKED = "{ x : (x % 10 == 0 and x // 10 in X) or (x % 10 == 3 and x // 10 not in X) }"
COARSE = (f"One({PICKED})", f"Two({PICKED})")
PAST = "{ (x, y) : (x, y) in X or (x == 0 and y % 2 == 0 and y <= t) }"
PLANE = "metric_example_4_5"
UUS = by("ByDefinition", property="uus", value=True)
COMPARABLE = theorem(transfers.COMPARABLE_SCALES, "comparable_scales", True)
GROWING = by("DeadIntersection", languages=RIVALS, size="inf")


@pytest.mark.parametrize(
    ("rule", "source", "right", "wrong"),
    [
        (UUS, B_3, "1.99, 1", "2, 1"),
        (covered("Even"), B_3, "1, 2", "1, 1.99"),
        (covered("L"), "domain N space discrete language L = N", "1, 1/2", "0.9, 0.9"),
        (
            theorem(transfers.UUS_WHEN_INFINITE, "uus", True),
            "domain N space discrete language L = N",
            "0.9, 0.9",
            "1/2, 1",
        ),
        (COMPARABLE, "late_centre", "2, 1", "1.9, 1"),
        (COMPARABLE, B_3, "1, 1", "0.9, 1"),
        (theorem(transfers.GROWING_COVERS[0], "covers_grow", True), HIDDEN, "0.99, 1", "1, 1"),
        (theorem(transfers.SAME_GAME, UNIFORM, True), B_3, "1/2, 0.99", "1/2, 1"),
        (theorem(transfers.SAME_GAME, LIMIT, True), "union_fine", "0.9, 0.9", "2, 0.9"),
        (theorem(transfers.COVER_IS_ENUMERATION, LIMIT, True), "union_fine", "0.9, 9", "2, 9"),
        (
            theorem(transfers.SAME_DIMENSION, "closure_dimension", 10),
            OVERLAP % 9,
            "0.49, 1",
            "1/2, 1",
        ),
        (theorem(transfers.SAME_DIMENSION, "closure_dimension", 0), B_3, "1/2, 0.99", "1/2, 1"),
        (theorem(transfers.OTHER_SCALES, UNIFORM, True, at="0.8, 1"), B_3, "0.9, 1", "0.7, 1"),
        (theorem(transfers.OTHER_SCALES, LIMIT, True, at="0.9, 3/2"), HIDDEN, "0.8, 3/2", "1, 3/2"),
        (theorem(transfers.OTHER_SCALES, LIMIT, False, at="1, 3/2"), HIDDEN, "1, 1.6", "1, 1"),
        (theorem(transfers.OTHER_SCALES, "uus", True, at="1, 1"), B_3, "1/2, 1", "2, 1"),
        (
            theorem(transfers.OTHER_NORM, LIMIT, True, norm="l1", at="0.9, 1"),
            PLANE,
            "0.6, 1/2",
            "0.7, 1/2",
        ),
        (
            theorem(transfers.OTHER_NORM, LIMIT, False, norm="max", at="1, 1"),
            PLANE,
            "sqrt(2), sqrt(2)",
            "1.4, 2",
        ),
        (anchored(UNIFORM, FAR), B_3, "1/sqrt(2), 1", "0.7, 1"),
        (anchored(NON_UNIFORM, FAR), B_3, "1/sqrt(2), 1", "0.7, 1"),
        (anchored(LIMIT, FAR), HIDDEN, "0.99, 3/2", "1, 3/2"),
        (anchored(UNIFORM, FAR, NEAR), ABSENT, "1/2, 1.41", "1/2, sqrt(2)"),
        (by("DeadIntersection", languages=RIVALS, size=1), B_3, "1, 1", "1, 0.99"),
        (
            by("Anchored", property="closure_dimension", anchors=[FAR], others={"size": 1}),
            B_3,
            "1, 1",
            "0.7, 1",
        ),
        (GROWING, B_3, "0.7, 1", "0.7, 0.99"),
        (GROWING, B_3, "0.7, 1", "0.71, 1"),
        (dodge(NON_UNIFORM, RIVALS, "x"), B_3, "0.7, 1", "0.71, 1"),
        (dodge(LIMIT, RIVALS, "x"), HIDDEN, "1, 3/2", "1, 1.4"),
        (dodge(LIMIT, RIVALS, "y"), HIDDEN, "1, 3/2", "0.99, 3/2"),
        (dodge(LIMIT, COARSE, "x // 10"), "union_coarse", "2, 1/2", "1.99, 1/2"),
        (rows(f"L(t + 1, {PAST})"), PLANE, "1, 1/2", "0.99, 1/2"),
    ],
)
def test_a_rule_holds_on_one_side_of_its_threshold(rule, source, right, wrong):
    assert accepts(at(source, right), rule)
    assert not accepts(at(source, wrong), rule)


@pytest.mark.parametrize(
    ("rule", "source"),
    [
        (anchored(LIMIT, FAR | {"core": FAR["points"]}), B_3),
        (by("Anchored", property="closure_dimension", anchors=[FAR], others={"size": 0}), HIDDEN),
        (dodge(LIMIT, COARSE[:1], "x // 10"), "union_coarse"),
        (dodge(LIMIT, COARSE, "(x + 7) // 10"), "union_coarse"),
        (dodge(LIMIT, COARSE, "x // 10", "{0..9}"), "union_coarse"),
        (dodge(LIMIT, (), "x"), "union_coarse"),
        (rows(f"L(0, {PAST})"), at(PLANE, "1, 1")),
        (rows("L(t + 1, {})", limit="L(0, {})"), at(PLANE, "1, 1")),
        (rows(f"L(t + 1, {X})"), at(PLANE, "1, 1")),
        (rows(f"L(t + 1, {PAST})", pool="N^2"), at(PLANE, "1/2, 1")),
        (UUS, "co_singletons"),
        (theorem(transfers.OTHER_NORM, LIMIT, True, norm="l1", at="1, 1"), B_3),
    ],
)
def test_near_misses_are_rejected(rule, source):
    assert not accepts(source, rule)


def test_a_finite_parameter_is_not_one_with_a_finite_cover():
    source = """domain N^2 space l2: (0, k) -> e(k), (1, k) -> 3 * e(k) scales 1, 1
        language L = { (r, k) : r == 1 and (0, k) not in F }
            for finite F subset { (r, k) : r == 0 }"""
    assert not accepts(source, covered("L({ (r, k) : r == 0 })"))
    assert value(source, "uus") is True


def bounds(source):
    """The rules for the dimension's upper bound and for its lower one."""
    return [each.rule for each in decide(source, "closure_dimension").premises]


@pytest.mark.parametrize("centres", ["ambient", "internal"])
def test_a_finite_set_needs_both_bounds(centres):
    source = collection(CORNERS.replace("max", "l2") % centres)
    upper, lower = bounds(source)
    assert isinstance(upper, Anchored) and isinstance(lower, DeadIntersection)
    few = upper.others
    for rule in (
        replace(upper, others=replace(few, size=few.size - 1, centres=few.centres[1:])),
        replace(upper, others=replace(few, points=few.points[1:])),
        replace(lower, size=len(few.points), apart=few.points),
        replace(lower, size=lower.size + 1, apart=(*lower.apart, (20, 20))),
        replace(lower, languages=(source.family("A").at([]),)),
    ):
        assert not accepts(source, rule)


def test_a_separated_sample_must_be_separated_and_largest():
    source = OVERLAP % 9
    upper, lower = bounds(source)
    assert (upper.size, upper.side) == (4, 3) and accepts(source, lower)
    assert not accepts(source, LargeSamples("closure_dimension", ((Run(0, 2, 5),),)))
    boxes = (*upper.moves, Move(cover=(((constant(0), 4, constant(3)),),)))
    for side in (3, 4):
        assert not accepts(source, Moves(3, boxes, side=side))
    triangle = "domain Z^2 space R^2 scales 1, 1 language A = Z^2"
    assert not accepts(triangle, Moves(0, (Move(), Move())))


@pytest.mark.parametrize(
    ("name", "asked", "scales", "question", "kind"),
    [
        (HIDDEN, "1, 3/2", "1, 1.6", LIMIT, Dodge),
        (B_3, "0.7, 1", "0.6, 1", NON_UNIFORM, Dodge),
        (B_3, "0.7, 1", "0.6, 1", UNIFORM, DeadIntersection),
        (PLANE, "1, 1/2", "1, 1", LIMIT, Lure),
    ],
)
def test_a_construction_is_for_its_own_scales(name, asked, scales, question, kind):
    whole = Inquiry(collection(name))
    assert whole.about(View(at=asked)).value(question) is False
    inquiry = whole.about(View(at=scales))
    assert inquiry.verdict(question).rule.theorem == transfers.OTHER_SCALES.name
    rule = construction(inquiry, question, kind)
    assert isinstance(rule, kind) and accepts(at(name, scales), rule)


def test_a_construction_is_the_verdicts_own_or_none():
    inquiry = Inquiry(collection(HIDDEN))
    assert construction(inquiry, LIMIT, Dodge) is inquiry.verdict(LIMIT).rule
    assert construction(inquiry, LIMIT, Withhold) is None
    assert construction(inquiry, NON_UNIFORM, Dodge) is None


def test_the_anchors_are_the_points_that_give_a_language_away():
    source = at(B_3, "1, 1")
    anchors = Language(anchors_of(Inquiry(source)), source.domain)
    assert (1, 4) in anchors and (0, 4) not in anchors
    primes = collection("metric_example_4_5_primes")
    assert Language(anchors_of(Inquiry(primes)), primes.domain).first(1) == []


def test_a_property_of_the_file_ignores_the_metric():
    source = f"{OVERLAP % 9} property meets = forall language L: 3 in L"
    assert value(source, "meets") is True
    assert decide(source, "meets").rule.theorem == transfers.NO_METRIC.name


@pytest.mark.parametrize("question", ["uus", "closure_dimension"])
def test_a_space_without_scales_says_so(question):
    assert "no scales are given" in decide("domain N space R language L = N", question).reason
