"""The metric adversaries. Each claimed mistake is judged again here, from distances alone."""

import json

import pytest
from helpers import cli, collection
from metric_examples import OVERLAP, UNION, at
from stored_files import stored

from proofs.embedding import embedding
from proofs.recording import supports
from telltale import language, replay
from telltale.games import verify_trace
from verifier.kernel.proof import Rejected
from verifier.oracles import Oracles
from verifier.solvers.geometry.finite import cover

COARSE = at(UNION, "2, 1/2")


def mistakes(loaded, trace, target=None):
    """For each phase, whether its last output is wrong or not novel."""
    assert trace.outcome == "fooled" and verify_trace(trace)
    target = Oracles(loaded).language(target or trace.target)
    assert all(point in target for point in trace.enumeration)
    outputs = list(supports(trace.outputs, loaded.domain))

    def is_good(point, seen):
        near = (loaded.space.near(point, x, loaded.scales.generator) for x in seen)
        return point in target and not any(near)

    return [
        not any(is_good(x, trace.enumeration[:t]) for x in outputs[t - 1].first(1))
        for t in (phase.fooled_at for phase in trace.phases)
    ]


def next_block(offset):
    return lambda seen: max(seen) // 10 * 10 + 10 + offset


@pytest.mark.slow
@pytest.mark.parametrize(
    "generator", ["finite_union", "max_min", *map(next_block, (0, 2, 3)), lambda seen: None]
)
def test_theorem_3_5_is_refuted(generator):
    trace = replay(COARSE, generator, "generation", 6)
    wrong = [mistakes(COARSE, trace, name + trace.target[3:]) for name in ("One", "Two")]
    assert len(wrong[0]) == 6 and all(map(any, zip(*wrong, strict=True)))
    # One of 10n and 10n + 3 comes for each n, and either covers 10n + 1 and 10n + 2.
    blocks = [x // 10 for x in trace.enumeration if x % 10 in (0, 3)]
    assert len(set(blocks)) == len(trace.enumeration) and set(range(12)) <= set(blocks)


def test_a_generator_may_output_a_support():
    trace = replay(COARSE, lambda seen: language("{ x : x % 10 == 3 }", "N"), "generation", 4)
    assert verify_trace(trace) and trace.outcome == "fooled"
    assert trace.notions["generation"].status == "failed"


def test_no_adversary_attacks_what_is_generatable():
    trace = replay(at(UNION, "1/2, 1/2"), "finite_union", "generation", 3)
    assert trace.outcome == "no_attack" and "generatable = true" in trace.reason
    trace = replay(at(OVERLAP + "space R", "1, 7"), "closure", "uniform_generation", 3)
    assert trace.outcome == "no_attack"


def test_lemma_c_2_on_example_4_9():
    loaded = at("metric_example_4_9", "1/10, 1")
    trace = replay(loaded, lambda seen: (0, max(k for _, k, _ in seen) + 1, 0), "generation", 5)
    assert mistakes(loaded, trace) == [True] * 5
    # At this scale the points that are never novel must come too.
    assert sum(point[0] == 3 for point in set(trace.enumeration)) >= 4


def test_lemma_c_1_on_example_b_3():
    loaded = collection("metric_example_b_3")
    trace = replay(loaded, "increasing_union", "non_uniform_generation", 8)
    assert mistakes(loaded, trace) == [True] * 8
    assert cover(loaded.space, trace.enumeration, loaded.scales.adversary).value >= 4


@pytest.mark.parametrize(
    "loaded",
    [
        COARSE,
        COARSE.centred("internal"),
        collection("metric_example_b_3"),
        embedding(collection("growing_blocks"), "1, 2"),
    ],
)
def test_lemma_b_1_passes_the_threshold_and_then_forces_a_mistake(loaded):
    trace = replay(loaded, "max_min", "uniform_generation", 7)
    assert trace.attack.construction == "dead_sample" and mistakes(loaded, trace) == [True]
    assert cover(loaded.space, trace.enumeration, loaded.scales.adversary).value >= 7


def test_lemma_b_1_is_the_same_without_a_metric():
    plain = collection("growing_blocks")
    one, other = (
        replay(each, "max_min", "uniform_generation", 5)
        for each in (plain, embedding(plain, "1/2, 1/2", "discrete"))
    )
    assert one.outcome == "fooled" and verify_trace(one)
    assert (one.enumeration, one.phases, one.target) == (
        other.enumeration,
        other.phases,
        other.target,
    )


def up_the_column(seen):
    return seen[-1][0], max(y for _, y in seen) + 3 | 1


def next_power(seen):
    """Right for the prime of the last point, if that is p^n or p^n - 1."""
    odd = seen[-1] | 1
    prime = next(d for d in range(3, odd + 3) if odd % d == 0)
    return next(prime**n for n in range(1, 999) if prime**n > max(seen) + 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "generator"),
    [("metric_example_4_5", up_the_column), ("metric_example_4_5_primes", next_power)],
)
def test_lemma_c_3_on_example_4_5(name, generator):
    loaded = at(name, "1, 1")
    trace = replay(loaded, generator, "generation", 5)
    assert trace.attack.construction == "hidden_rows" and mistakes(loaded, trace) == [True] * 5
    assert ("has not proved" in trace.reason) == ("primes" in name)
    assert any("checker proves" in fact for fact in verify_trace(trace)) == ("primes" not in name)
    idle = replay(loaded, lambda seen: None, "generation", 5, patience=5)
    assert idle.outcome == "stuck" and verify_trace(idle)


def test_example_4_5_with_primes_has_no_attack_below_scale_one():
    assert replay("metric_example_4_5_primes", next_power, "generation").outcome == "no_attack"


@pytest.mark.slow
@pytest.mark.parametrize(("where", "step"), [("R", 3), ("l2", 1)])
def test_theorem_3_6(where, step):
    loaded = embedding(collection("bad_union"), "1, 1", where)
    trace = replay(loaded, lambda seen: max(seen) + step, "generation", 3, construction="embedded")
    assert mistakes(loaded, trace) == [True] * 3


def test_the_embedded_adversary_plays_the_discrete_game():
    plain = collection("bad_union")
    one, other = (
        replay(each, lambda seen: max(seen) + 1, "generation", 4)
        for each in (plain, embedding(plain, "1, 1", "l2"))
    )
    assert (one.enumeration, one.phases, one.target) == (
        other.enumeration,
        other.phases,
        other.target,
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("scales 2, 1/2", "scales 1, 1/2"),  # the sequence is then no cover
        ("x // 10", "x // 20"),
        ('"fooled_at": ', '"fooled_at": 9'),
        ('\\"generatable\\"', '\\"non_uniformly_generatable\\"'),
    ],
)
@pytest.mark.parametrize("format", [1, 2])
def test_a_changed_trace_is_rejected(old, new, format):
    if format == 1:
        text = json.dumps(stored("replay-1-metric-dodging"))
    else:
        text = json.dumps(replay(COARSE, "finite_union", "generation", 3).to_json())
    assert old in text
    with pytest.raises(Rejected):
        verify_trace(json.loads(text.replace(old, new)))


def test_the_command_line_writes_a_trace_that_verify_accepts(tmp_path):
    options = ["--generator", "increasing_union", "--notion", "uniform_generation", "--json"]
    ran = cli("replay", "metric_example_b_3", *options)
    (tmp_path / "trace.json").write_text(ran.out)
    assert (ran.code, json.loads(ran.out)["outcome"]) == (0, "fooled")
    assert cli("verify", tmp_path / "trace.json").code == 0
