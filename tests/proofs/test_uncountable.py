"""The adversaries and generators that go with the rules for uncountable collections."""

import json

import pytest
from helpers import cli, collection

import telltale
from telltale import InputError

RAYS = "domain Z language L = {i..} union A for i in Z, any A subset Z"
MIXED = RAYS + " language Even = {2*i..} for i in Z"
ROWS = (
    "domain N^2 language A = {(x, y) : y == i} union S for i in N, any S subset {(x, y) : x > i} "
    "language B = {(x, y) : x == y} union S for any S subset {(x, y) : x <= 1}"
)
# Only the first member's row has no point that tells it from the others.
FIRST_ROW = (
    "domain N^2 language A = {(x, y) : y == i and (x > 0 or i > 0)} union S "
    "for i in N, any S subset {(x, y) : x > 0 or i == 0}"
)
MERGED = (
    "domain Z language L = {x : (k == 0 and (x < 0 or x in A)) "
    "or (k == 1 and (-i <= x < 0 or (x > 0 and x not in F)))} "
    "for k in {0, 1}, i in N, any A subset {1..}, finite F subset {1..}"
)


def successor(seen):
    return max(seen) + 1


def further_up(seen):
    x, _ = seen[-1]
    return x, max(y for _, y in seen) + 1


def next_column(seen):
    return max(x for x, _ in seen) + 2, len(seen) % 2


@pytest.mark.parametrize(
    ("entry", "generator", "construction"),
    [
        ("all_infinite_sets", successor, "dodging"),
        ("selectors", next_column, "dodging"),
        ("bad_union", successor, "luring"),
        (MERGED, successor, "luring"),
        ("mirror_holes", successor, "luring"),
        ("countably_many_cones", further_up, "luring"),
    ],
)
def test_each_phase_ends_with_an_output_outside_the_target(entry, generator, construction):
    trace = telltale.replay(collection(entry), generator, notion="generation", phases=4)
    assert (trace.outcome, trace.attack.construction) == ("fooled", construction)
    target = telltale.Oracles(collection(entry)).language(trace.target)
    assert all(point in target for point in trace.enumeration)
    assert len(trace.phases) == 4
    for phase in trace.phases:
        seen = list(trace.enumeration[: phase.fooled_at])
        assert generator(seen) not in target or generator(seen) in seen


def test_a_generator_that_never_leaves_the_spine_fails_on_a_decoy():
    trace = telltale.replay(
        collection("bad_union"), lambda seen: min(*seen, 0) - 1, notion="generation", patience=20
    )
    assert trace.outcome == "stuck"
    assert trace.target.startswith("Rest(")


def test_a_generator_in_the_limit_is_fooled_only_non_uniformly():
    cones = collection("two_cones")
    assert telltale.replay(cones, "finite_union", notion="generation").outcome == "no_attack"
    trace = telltale.replay(cones, "finite_union", notion="non_uniform_generation", phases=6)
    assert trace.outcome == "fooled"
    assert trace.notions["non_uniform_generation"].failed_rounds >= 3


def test_a_trace_is_verified_and_a_wrong_plan_is_not(tmp_path):
    trace = telltale.replay(collection("bad_union"), successor, notion="generation", phases=3)
    document, path = trace.to_json(), tmp_path / "trace.json"
    path.write_text(json.dumps(document))
    assert cli("verify", path).code == 0
    plan = document["attack"]["plan"]
    plan["rule"] = plan["rule"].replace('"Cone({ x : x in X })"', '"Cone({})"')
    path.write_text(json.dumps(document))
    assert cli("verify", path).code == 1


@pytest.mark.parametrize(
    ("source", "generator", "target"),
    [
        ("two_cones", "finite_union", "Down({1..9})"),
        ("two_cones", "finite_union", "Up({x : x < 0 and x != -7})"),
        ("cone_and_half_line", "finite_union", "Up"),
        (ROWS, "finite_union", "A(2, {(x, y) : x == y and x > 2})"),
        (ROWS, "finite_union", "B({(0, 1), (1, 2)})"),
        (FIRST_ROW, "finite_union", "A(1, {(2, 0), (3, 0)})"),
        (RAYS, "increasing_union", "L(3, {x : x < 0 and x % 2 == 0})"),
        (MIXED, "increasing_union", "Even(2)"),
        ("cofinite", "increasing_union", "L({1, 2})"),
        ("unions_of_columns", "increasing_union", "L({x : x % 2 == 1})"),
        ("markers", "markers", "Marked(5, {-3, -4})"),
        ("markers", "markers", "Plain({3..9})"),
    ],
)
def test_the_built_in_generators_succeed(source, generator, target):
    notions = ["generation", "infinite_coverage"]
    trace = telltale.play(collection(source), generator, target=target, rounds=90, notions=notions)
    assert all(trace.notions[name].held_from <= 60 for name in notions)


@pytest.mark.parametrize("generator", ["finite_union", "increasing_union", "markers"])
def test_a_generator_refuses_a_collection_without_its_proof(generator):
    with pytest.raises(InputError, match=r"it needs (a proof|ranked witnesses)"):
        telltale.play(collection("bad_union"), generator, target="Cone({})", rounds=3)
