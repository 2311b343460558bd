"""Relatives of the catalogue's uncountable collections: blocks, products, trails, enclosures."""

import pytest
from helpers import accepts, by, collection, value, values

import telltale
from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.regions import replace_sets, unknown_set
from verifier.finders.generation.spelling import spelled
from verifier.kernel.theories.sets.elimination import flattened, without_sets
from verifier.solvers.linear.instantiation import find_model

READ = Fragments(Domain("Z"), {name: unknown_set(name, 1) for name in "AB"})
SIGNS = "domain Z let P = {x : x > 0} let M = {x : x < 0} "
TRAILS = SIGNS + (
    "language L = M union I for infinite I subset P "
    "language R = (P \\ F) union I for finite F subset P, infinite I subset M"
)
COLUMN = "domain N^2 language L = {(x, y) : x == i} union A for i in N, any A subset "
LAST_COLUMN = COLUMN + "{(x, y) : x < i}"
WITH_HOLES = LAST_COLUMN.replace("x == i}", "x == i and y not in F}") + ", finite F subset N"
RECTANGLES = "domain N^2 language L = {(x, y) : x in A and y in B} for "
STABLE = "stable_infinite_coverage"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "domain N language L = {x : exists n in I: 10n <= x < 10n + 10} "
            "for infinite I subset N",
            {"countable": False, "closure_dimension": "inf", "generatable": False},
        ),
        (
            "domain N language L = {3n + r for n in I, r in {0, 1}} for infinite I subset N",
            {"infinite_languages": True, "generatable": False},
        ),
        (
            "domain N language L = {3n + r for n in N, r in R} for nonempty R subset {0..2}",
            {"infinite_languages": True, "angluin": True},
        ),
        (
            "domain N language L = {x : x % 5 in R and x >= n} "
            "for nonempty R subset {0..4}, n in N",
            {"angluin": True, "closure_dimension": 0},
        ),
        (
            "domain N language L = {x : x % 14 == r} union A for r in {0..13}, any A subset N",
            {"finite_union": True},
        ),
        (RECTANGLES + "nonempty A subset N, infinite B subset N", {"infinite_languages": True}),
        (RECTANGLES + "any A subset N, infinite B subset N", {"infinite_languages": False}),
        (TRAILS, {"generatable": False}),
        (LAST_COLUMN, {"generatable": True, "non_uniformly_generatable": False, STABLE: True}),
        (WITH_HOLES, {"generatable": True, "infinite_coverage": True}),
    ],
)
def test_verdicts_worked_out_by_hand(text, expected):
    assert values(text, expected) == expected


def test_a_key_that_decides_no_point_is_no_input_error():
    read = collection(RECTANGLES + "infinite A subset N, infinite B subset N")
    member, everything = read.families[0].generic("p_"), read.domain.region
    named = spelled(read.domain, member, {}, everything - everything, everything)
    assert not any(argument.free for argument in named.arguments)


@pytest.mark.parametrize(
    "condition",
    [
        "3k <= x < 3k + 3",
        "3k - 4 <= x <= 3k + 4",
        "x + 1 <= 4k <= x + 2",
        "x + 1 <= 4k <= x",
        "-2k <= x <= 5 - 2k",
        "(x == 2k or x == 3k + 1 and k > 0)",
    ],
)
def test_writing_a_quantifier_out_keeps_the_set(condition):
    formula = READ.region(f"{{ x : exists k in A: {condition} }}").formula
    cases = flattened(formula, formula & ~formula)
    for text in ("{2}", "{-3, 0, 7}", "{x : x % 2 == 1}"):
        old, new = (replace_sets(each, {"A": READ.region(text)}) for each in (formula, cases))
        assert find_model((old & ~new) | (new & ~old)) is None


@pytest.mark.parametrize(("first", "possible"), [("A", False), ("B \\ A", True)])
def test_a_section_is_taken_only_at_a_point_of_the_factor(first, possible):
    product = Fragments(Domain("Z", 2), {name: unknown_set(name, 1) for name in "AB"}).region(
        "{(x, y) : x in A and y in B}"
    )
    sentence = READ.region(first).inhabited() & READ.region("B").infinite() & ~product.infinite()
    assert (find_model(without_sets(sentence)) is not None) == possible


MISSING, TRAILED = "{x in {1..t} : x not in X}", "{x : x < 0 and (x >= -t or x in X)}"
TRAIL = by(
    "Lure",
    base="{x : x < 0}",
    room="{x : x > 0}",
    limit="L({x : x in X})",
    radius="t",
    decoy=f"R({MISSING}, {TRAILED})",
    trailing=True,
)


@pytest.mark.parametrize(
    ("source", "rule", "accepted"),
    [
        (TRAILS, TRAIL, True),
        (TRAILS, TRAIL | {"trailing": False}, False),
        (TRAILS, TRAIL | {"decoy": f"R({MISSING}, {{x : x < 0}})"}, False),
        (TRAILS.replace("(P \\ F)", "(P \\ F) union {x in M : x % 2 == 0}"), TRAIL, False),
        (
            TRAILS.replace("(P \\ F)", "({1..i} \\ F)") + ", i in N",
            TRAIL | {"decoy": f"R({MISSING}, {TRAILED}, t)"},
            False,
        ),
    ],
)
def test_rules_and_their_near_misses(source, rule, accepted):
    assert accepts(source, rule) == accepted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "target", "notion"),
    [
        (LAST_COLUMN, "L(2, {(x, y) : x == 0 and y >= 0})", STABLE),
        (WITH_HOLES, "L(1, {(x, y) : x == 0 and y >= 0}, {0, 1})", "infinite_coverage"),
    ],
)
def test_the_generator_settles_on_a_core(source, target, notion):
    notions = ["generation", notion]
    trace = telltale.play(
        collection(source), "enclosures", target=target, rounds=60, notions=notions
    )
    assert all(trace.notions[name].held_from <= 40 for name in notions)


def test_the_trail_fools_a_generator_in_the_room():
    def successor(seen):
        return max(*seen, 0) + 1

    trace = telltale.replay(collection(TRAILS), successor, notion="generation", phases=3)
    target = telltale.Oracles(collection(TRAILS)).language(trace.target)
    assert trace.outcome == "fooled"
    assert all(point in target for point in trace.enumeration)
    assert all(successor(trace.enumeration[: p.fooled_at]) not in target for p in trace.phases)


def test_the_trail_avoids_a_generator_in_the_base():
    def predecessor(seen):
        return min(*seen, 0) - 1

    trace = telltale.replay(collection(TRAILS), predecessor, notion="generation", patience=12)
    target = telltale.Oracles(collection(TRAILS)).language(trace.target)
    assert (trace.outcome, trace.target[:2]) == ("stuck", "R(")
    assert all(point in target for point in trace.enumeration)
    assert all(predecessor(trace.enumeration[:n]) not in target for n in range(1, 13))


@pytest.mark.parametrize("points", ["{x : prime(x)}", "{n*n for n in N}"])
def test_finitely_many_holes_in_a_set_that_is_not_linear(points):
    text = f"domain N language L = {points} \\ F for finite F subset N"
    assert (value(text, "angluin"), value(text, "closure_dimension")) == (False, "inf")


def test_the_infinite_subsets_of_the_squares_are_uncountable():
    assert (
        value("domain N language L = I for infinite I subset {n*n for n in N}", "countable")
        is False
    )
