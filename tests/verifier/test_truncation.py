"""Truncations against brute force, on tables that are drawn at random or read from formulas."""

import random
from itertools import combinations, count

import networkx as nx
import pytest
from helpers import cli, cli_json, collection

import telltale
from collections_lib.errors import InputError
from collections_lib.properties import PROPERTIES
from verifier.kernel.intersections import largest_intersection
from verifier.truncation import evidence, hitting
from verifier.truncation.analysis import dead_sample, entries
from verifier.truncation.order import inclusion_order
from verifier.truncation.table import Table
from verifier.truncation.tabulation import tabulate


def subsets(points):
    return (set(c) for size in range(len(points) + 1) for c in combinations(sorted(points), size))


def mask(points):
    return sum(1 << point for point in points)


def random_table(seed):
    """The table, its languages on the points, and the same with the horizon."""
    rng = random.Random(seed)
    size, density = rng.randint(1, 7), rng.choice([0.4, 0.7, 0.85])
    whole = [
        {x for x in range(2 * size) if rng.random() < density} for _ in range(rng.randint(1, 14))
    ]
    names = tuple(f"L{index}" for index in range(len(whole)))
    table = Table(names, tuple(range(size)), tuple(map(mask, whole)))
    return table, [language & set(range(size)) for language in whole], whole


@pytest.mark.parametrize("seed", range(100))
def test_tell_tales_are_smallest(seed):
    table, near, whole = random_table(seed)
    far = {frozenset(n): w - n for n, w in reversed(list(zip(near, whole, strict=True)))}
    for language, entry in zip(near, entries(table), strict=True):
        decoys = [other for other in near if other < language]
        weak = [other for other in decoys if far[frozenset(language)] - far[frozenset(other)]]
        for found, rivals in ((entry.tell_tale, decoys), (entry.weak_tell_tale, weak)):
            good = [t for t in subsets(language) if not any(t <= other for other in rivals)]
            assert set(found.points) in good
            assert found.smallest and len(found.points) == len(good[0])
            assert found.reach == min(max(t, default=-1) + 1 for t in good)


@pytest.mark.parametrize("seed", range(50))
def test_the_order_is_the_transitive_reduction_of_inclusion(seed):
    table, near, _ = random_table(seed)
    first = {table.names[near.index(language)]: language for language in near}
    edges = [(a, b) for a in first for b in first if first[a] < first[b]]
    graph = inclusion_order(table)
    assert list(graph) == list(first)
    assert set(graph.edges) == set(nx.transitive_reduction(nx.DiGraph(edges)).edges)
    assert sorted(n for _, alike in graph.nodes("alike") for n in alike) == sorted(table.names)


@pytest.mark.parametrize("seed", range(100))
def test_the_dead_sample_is_largest(seed):
    table, _, whole = random_table(seed)
    dead = [set()]
    for sample in subsets(table.points):
        space = [language for language in whole if sample <= language]
        closure = table.closure(sample)
        assert len(closure.version_space) == len(space)
        if space:
            common = set.intersection(*space)
            assert set(closure.points) == common & set(table.points)
            assert closure.looks_finite == (common <= set(table.points))
            dead += [sample] * closure.looks_finite
    found = dead_sample(table)
    assert found.largest and set(found.points) in dead and len(found.points) == len(dead[-1])


def test_a_search_that_is_cut_short_says_so():
    rows = [2**12 - 1 - 2**hole for hole in range(12)]
    far, weight = mask(range(6, 12)), lambda row: (row & 63).bit_count()
    assert not largest_intersection(rows, far, weight, steps=2).complete
    assert largest_intersection(rows, far, weight, steps=100).size == 6


@pytest.mark.parametrize("effort", [1, 1_000_000], ids=["branching", "z3"])
def test_hitting_sets_that_reductions_do_not_settle(effort, monkeypatch):
    monkeypatch.setattr(hitting, "_EFFORT", effort)
    for seed in range(25):
        rng = random.Random(seed)
        sets = [set(rng.sample(range(11), rng.randint(2, 4))) for _ in range(22)]
        least = next(t for t in subsets(range(11)) if all(t & each for each in sets))
        found = hitting.smallest_hitting_set(map(mask, sets))
        assert found.smallest and found.points.bit_count() == len(least)
        assert all(found.points & mask(each) for each in sets)


def test_an_unsettled_hitting_set_is_not_called_smallest(monkeypatch):
    monkeypatch.setattr(hitting, "_EFFORT", 1)
    monkeypatch.setattr(hitting, "_STEPS", 1)
    pairs = list(map(mask, combinations(range(8), 2)))
    found = hitting.smallest_hitting_set(pairs)
    assert not found.smallest and all(found.points & pair for pair in pairs)


@pytest.mark.parametrize(
    "formula",
    [
        "(x - i) % 7 < 3 or x // 4 == i",
        "x < 10**40 + i and x != 2**64 + i and x > -(2**63) - i",
        "(x * 2**62 + i) % 11 < 5",
        "(x * 2**60 + i) // 3 > 2**61",
        "(x - i) % 10**30 > 10**29",
        "(x + i) // 10**25 == -1",
        "x * x * x * 2**55 > i * 2**63",
        "(x**20 + i) % 13 < 6",
        "2**(x * x) % 7 == i % 7",
        "(100 + i) // (x * x + 1) % 2 == 0",
    ],
)
def test_entries_are_exact(formula):
    table = tabulate(collection(f"domain Z language L = {{ x : {formula} }} for i in N"), 6, 25)
    truth = [[eval(formula, {"i": i, "x": x}) for x in table.points] for i in range(6)]
    assert table.matrix().tolist() == truth


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("domain N language L = { 3*a + 5*b for a, b in N }", [[0, 3, 5, 6, 8, 9]]),
        (
            "domain N language L = { k*k for k in N } union { x : prime(x) }",
            [[0, 1, 2, 3, 4, 5, 7, 9]],
        ),
        ("domain N language L = {7..} union F for finite F subset {1}", [[7, 8, 9], [1, 7, 8, 9]]),
        ("domain N^2 language L = { (k*k, k) for k in N }", [[(0, 0), (1, 1)]]),
        ("domain Z language L = { -(2^n) for n in N }", [[-1, -2, -4]]),
        ("domain N^2 language L = { (x, y) : x > y }", [[(1, 0), (2, 0), (2, 1)]]),
        ('domain strings over "ba" language L = regex "a*"', [["", "a", "aa", "aaa"]]),
        ("domain Z space R scales 1, 1 language L = {4..}", [[4, 5]]),
    ],
)
def test_every_kind_of_collection(text, rows):
    table = tabulate(collection(text), 5, 10)
    assert [list(table.listed(row)) for row in table.rows] == rows and table.stopped is None


def test_a_table_ends_before_a_language_that_it_cannot_evaluate():
    text = "domain N language A = N language B = { x : 10^(100000*x) % 7 == 1 }"
    table = tabulate(collection(text), 5, 10)
    assert table.names == ("A",) and "cannot evaluate B" in table.stopped


def test_a_table_ends_before_a_language_with_too_large_a_number():
    table = tabulate(collection("domain N language L = {2^k..} for k in {3, 50000}"), 4, 4)
    assert table.names == ("L(3)",)
    assert "digits" in table.stopped


def test_evidence_covers_the_usual_properties_and_states_its_bounds():
    found = evidence(collection("co_singletons"), list(PROPERTIES), seconds=60)
    assert found.keys() >= {name for name, each in PROPERTIES.items() if each.by_default}
    assert all(text.startswith("bounded") and "first" in text for text in found.values())
    assert "All needs the first 24, 48, 96 points" in found["angluin"]
    assert "none keeps moving" in found["weak_angluin"]
    assert "6, 12, 24 points, and keeps growing" in found["closure_dimension"]


def test_languages_that_only_look_alike_are_no_evidence_against_tell_tales():
    found = evidence(collection("all_columns_but_one"), ["angluin"], seconds=60)
    assert "none keeps moving" in found["angluin"]


def test_the_command():
    code, found = cli_json("truncate", "co_singletons", "--languages", 20, "--points", 8)
    assert code == 0 and found["bounded"] and found["bounds"] == {"languages": 20, "points": 8}
    everything = found["languages"][0]
    assert everything["tell_tale"]["points"] == found["dead_sample"]["points"] == list(range(8))
    assert everything["weak_tell_tale"]["points"] == []
    assert [stage["tell_tales"]["All"]["reach"] for stage in found["growth"]] == [2, 4, 8, 4, 8]
    ran = cli("truncate", "rays_and_z", "--sample", "2, 5")
    assert "proves nothing" in ran.out and "{2, 5}   {2, 3, 4," in ran.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--languages", 0], "from 1 to"),
        (["--points", 10**9], "from 1 to"),
        (["--languages", 20_000, "--points", 100_000], "times"),
        (["--timeout", 0], "timeout"),
        (["--sample", "{99}"], "not among the first 16"),
        (["--sample", "{-1}"], "not among the first 16"),
        (["--sample", "{0..}"], "more than"),
        (["--sample", "{1,"], "ends too early"),
    ],
)
def test_bad_input(arguments, message):
    ran = cli("truncate", "co_singletons", *arguments)
    assert ran.code == 2 and message in ran.err and not ran.out


def test_a_membership_function_gets_the_same_truncation_as_a_file():
    rays = telltale.from_membership(lambda i, x: x >= i, indices=(i for i in count()))
    written = telltale.truncate(telltale.parse("domain N language L = {i..} for i in N"), 9, 6)
    assert telltale.truncate(rays, 9, 6) == written == telltale.truncate(rays, 9, 6)


def test_a_membership_function_proves_nothing():
    result = telltale.check(telltale.from_membership(lambda i, x: x != i - 1))
    assert {verdict.status for verdict in result.values()} == {"unknown"}
    assert all(verdict.evidence for verdict in result.values())
    assert "as if L(0) had none" in result["angluin"].evidence
    assert result.proof().steps == ()


def test_membership_over_words_and_tuples():
    domain, pairs = 'strings over "ab"', [("a", "b")]
    words = telltale.from_membership(lambda pair, w: w.startswith(pair), domain, pairs)
    assert telltale.truncate(words, 5, 3).table.matrix().tolist() == [[False, True, True]]
    below = telltale.from_membership(lambda i, p: p[1] < i, "N^2", indices=2)
    assert telltale.truncate(below, 5, 4)["L(1)"].tell_tale.points == ((0, 0),)


def test_a_faulty_membership_function():
    with pytest.raises(InputError, match=r"whether 0 is in L\(0\), the function gave None"):
        telltale.truncate(telltale.from_membership(lambda i, x: None))
    with pytest.raises(ZeroDivisionError) as caught:
        telltale.truncate(telltale.from_membership(lambda i, x: x % i == 0))
    assert "whether 0 is in L(0)" in caught.value.__notes__[0]
    with pytest.raises(InputError, match="no language"):
        telltale.from_membership(lambda i, x: True, indices=0)


def test_sizes_that_neither_grow_nor_stay_are_not_shown_as_a_series():
    (text,) = evidence(collection("multiples"), ["noisy_closure_dimension"], seconds=60).values()
    assert "no trend shows" in text
    assert "at least" not in text
