"""Noise, omissions, feedback and no sample, for uncountable collections: both sides' players."""

import json

import pytest
from helpers import cli, collection

import telltale
from telltale import InputError
from verifier.kernel.proof import Rejected

NEG = "{x : x < 0}"
MARKERS = (
    "domain Z language Marked = {0, 1} union {j..} union A for j in N, any A subset Z "
    f"language Unmarked = {NEG} union A for any A subset Z \\ {{0, 1}}"
)
RAYS_AND_CONE = (
    f"domain Z language Ray = {{j..}} for j in N language Cone = {NEG} union A for any A subset Z"
)
COLUMNS = "domain N^2 language L = {(x, y) : x in S} for nonempty S subset N"
SELECTORS = (
    "domain N^2 language L = {(n, b) : (n in S and b == 1) or (n not in S and b == 0)} "
    "for any S subset N"
)
TAILS = "domain Z language L = {i..} union A for i in N, any A subset Z"
CONE = f"domain Z language L = {NEG} union A for any A subset N"
BOTH_WAYS = (
    "domain Z language Down = {..j} for j in N "
    "language Up = (2N inter {i..}) union A for i in N, any A subset 2N + 1"
)
ROW = (
    "domain N^2 language L = {i} × N for i in N "
    "language R = N × {0} union A for any A subset N × {0, 1}"
)


def upwards(seen):
    return max(seen) + 1


def latest_column(seen):
    return seen[-1][0], seen[-1][1] + 1


def replayed(source, generator, notion, **options):
    """The trace, which verifies, and its true target."""
    loaded = collection(source)
    trace = telltale.replay(loaded, generator, notion, **{"phases": 4, "patience": 40, **options})
    telltale.games.verify_trace(json.loads(json.dumps(trace.to_json())))
    return trace, trace.target and telltale.Oracles(loaded).language(trace.target)


def outputs(trace, generator):
    return [generator(list(trace.enumeration[: each.fooled_at])) for each in trace.phases]


@pytest.mark.parametrize(
    ("source", "generator", "target", "game"),
    [
        pytest.param(
            RAYS_AND_CONE, "tolerant", "Ray(7)", {"noise": "{-1, -2}"}, marks=pytest.mark.slow
        ),
        (COLUMNS, "tolerant", "L({3, 5})", {"noise": "{(0, 0), (4, 1)}"}),
        (COLUMNS, "tolerant", "L({3, 5})", {"omissions": 2}),
        (TAILS, "tolerant", "L(9, {-5..-1})", {"noise": 2}),
        (BOTH_WAYS, "tolerant", "Down(2)", {"noise": "{30, 32, 34}"}),
        (BOTH_WAYS, "tolerant", "Up(3, {5, 9})", {"noise": "{-30, -31}"}),
        pytest.param(
            ROW, "tolerant", "L(2)", {"noise": "{(7, 0), (9, 1)}"}, marks=pytest.mark.slow
        ),
        (CONE, "tolerant", "L(2N)", {"noise": 1, "omissions": 1}),
        (CONE, "sample_free", "L(2N)", {}),
        (TAILS, "sample_free", "L(9, {-5..-1})", {}),
        ("bad_union", "feedback", "Cone({1..9})", {"feedback": "mistakes"}),
        ("bad_union", "feedback", "Rest(3, {4, 8})", {"feedback": "membership", "noise": 1}),
        pytest.param(
            MARKERS, "tolerant", "Unmarked({2..20})", {"noise": "{0}"}, marks=pytest.mark.slow
        ),
        pytest.param(
            MARKERS,
            "tolerant",
            "Marked(5, {-20..-1})",
            {"omissions": "{0}"},
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_games_generator_follows_the_proof(source, generator, target, game):
    notion = "sample_free_generation" if generator == "sample_free" else "generation"
    trace = telltale.play(collection(source), generator, target, 60, notions=notion, **game)
    assert trace.notions[notion].held_from <= 40


@pytest.mark.parametrize(
    ("generator", "game"),
    [("tolerant", {"noise": 1}), ("sample_free", {}), ("feedback", {"feedback": "mistakes"})],
)
def test_it_refuses_a_game_that_cannot_be_won(generator, game):
    with pytest.raises(InputError, match=r"it needs .* = false"):
        telltale.play(collection(SELECTORS), generator, "L({})", 3, **game)


@pytest.mark.parametrize(
    ("source", "notion", "noise"),
    [
        (RAYS_AND_CONE, "generatable_with_finite_noise", 1000),
        pytest.param(MARKERS, "generatable_with_noise(2)", 2, marks=pytest.mark.slow),
    ],
)
def test_a_noisy_lure_is_judged_on_the_true_target(source, notion, noise):
    trace, target = replayed(source, upwards, notion)
    assert trace.outcome == "fooled"
    assert not any(point in target for point in outputs(trace, upwards))
    assert set(trace.strays) == {point for point in trace.enumeration if point not in target}
    assert len(trace.strays) <= noise


def test_a_phase_names_the_points_that_its_decoy_lacks():
    read = collection(RAYS_AND_CONE)
    trace = telltale.replay(read, upwards, notion="generatable_with_finite_noise", phases=2)
    last = trace.phases[-1]
    start = int(last.decoy.removeprefix("Ray(").removesuffix(")"))
    below = {point for point in trace.enumeration if point < start}
    assert below
    assert set(map(int, last.details["noise"].strip("{}").split(","))) == below


def test_a_noisy_game_without_an_attack_gives_the_verdict():
    trace = telltale.replay("evens_and_odds", upwards, notion="generatable_with_noise(1)")
    assert trace.outcome == "no_attack"
    assert "generatable_with_noise(1) = true" in trace.reason


def test_a_generator_that_stays_below_fails_on_a_true_decoy():
    def downwards(seen):
        return min(*seen, 0) - 1

    trace, target = replayed(RAYS_AND_CONE, downwards, "generation", noise="finite")
    assert (trace.outcome, trace.target[:4]) == ("stuck", "Ray(")
    assert downwards(trace.enumeration) not in target
    document = trace.to_json()
    document["rules"]["noise"] = 1
    with pytest.raises(Rejected):
        telltale.games.verify_trace(document)


@pytest.mark.slow
@pytest.mark.parametrize("generator", [upwards, lambda seen: 0, lambda seen: 1])
def test_under_omissions_each_mistake_is_real(generator):
    trace, target = replayed(MARKERS, generator, "generatable_with_omissions(2)")
    assert all(point in target for point in trace.enumeration)
    assert len(trace.omitted) <= 2
    assert all(point in target and point not in trace.enumeration for point in trace.omitted)
    if trace.outcome == "fooled":
        assert not any(point in target for point in outputs(trace, generator))
    else:
        last = generator(list(trace.enumeration))
        assert trace.outcome == "stuck"
        assert last not in target or last in trace.enumeration


def correcting(seen, context):
    """After a wrong guess at a column, it names the column's other point."""
    given = ((n, 1 - b) for (n, b), right in context.answers.items() if not right)
    return next((point for point in given if point not in seen), (max(seen)[0] + 9, 0))


def asking(seen, context):
    far = max(seen)[0] + 1
    side = int(context.ask((far, 1)))
    return context.oracles.language("L(N)" if side else "L({})") - set(seen)


def test_feedback_is_true_of_the_target_and_does_not_help():
    trace, target = replayed(SELECTORS, correcting, "generatable_with_feedback")
    assert trace.outcome == "fooled"
    assert all((each.asked in target) == each.answer for each in trace.outputs)
    assert not any(trace.outputs[each.fooled_at - 1].answer for each in trace.phases)
    assert any(each.answer for each in trace.outputs)
    document = trace.to_json()
    document["outputs"][0]["answer"] = not document["outputs"][0]["answer"]
    with pytest.raises(Rejected, match="feedback"):
        telltale.games.verify_trace(document)


def test_questions_help_only_with_single_points():
    trace, target = replayed(SELECTORS, asking, "generatable_with_feedback", feedback="membership")
    assert (trace.outcome, trace.attack.notion) == ("fooled", "infinite_coverage")
    assert all((each.asked in target) == each.answer for each in trace.outputs)
    assert (
        replayed(SELECTORS, asking, "generation", feedback="membership")[0].outcome == "no_attack"
    )


@pytest.mark.parametrize(
    "generator", [latest_column, lambda seen: (0, 5), lambda seen: (max(min(seen)[0] - 1, 0), 5)]
)
def test_each_threshold_is_refuted_with_one_stray_point(generator):
    trace, target = replayed(COLUMNS, generator, "non_uniform_with_noise")
    kept = [each for each in trace.phases if each.fooled_at]
    samples = [list(trace.enumeration[each.start - 1 : each.end]) for each in kept]
    assert (trace.outcome, len({len(each) for each in samples})) == ("fooled", 4)
    for sample in samples:
        assert sum(point not in target for point in sample) <= 1
        assert generator(sample) not in target


@pytest.mark.parametrize(
    ("source", "term"),
    [
        ("evens_and_odds", lambda n: 3 * n),
        (RAYS_AND_CONE, lambda n: -n),
        (COLUMNS, lambda n: (1, n)),
    ],
)
def test_no_sequence_serves_all_targets(source, term):
    trace, target = replayed(source, lambda seen: term(len(seen)), "sample_free", phases=6)
    assert (trace.outcome, len(set(trace.enumeration))) == ("fooled", 1)
    assert sum(term(n) not in target for n in range(1, len(trace.enumeration) + 1)) >= 3


def test_a_game_that_can_be_won_has_no_attack():
    assert replayed(RAYS_AND_CONE, upwards, "generation", noise=1)[0].outcome == "no_attack"
    assert replayed(CONE, upwards, "sample_free")[0].outcome == "no_attack"
    assert replayed("bad_union", upwards, "generatable_with_feedback")[0].outcome == "no_attack"


@pytest.mark.parametrize("noise", ["{3}", "replay"])
def test_replay_chooses_its_own_noise(noise):
    with pytest.raises(InputError, match="replay chooses"):
        telltale.replay(collection(CONE), upwards, "generation", noise=noise)
    with pytest.raises(InputError, match="only replay"):
        telltale.play(collection(CONE), upwards, "L({})", noise="finite")


@pytest.mark.slow
def test_the_command_says_what_the_noise_is(tmp_path):
    (tmp_path / "c.lim").write_text(RAYS_AND_CONE)
    (tmp_path / "g.py").write_text("def down(seen):\n    return min(*seen, 0) - 1\n")
    game = ["--notion", "generation", "--noise", "finite", "--patience", "9"]
    trace, generator = tmp_path / "t.json", f"{tmp_path / 'g.py'}:down"
    result = cli("replay", tmp_path / "c.lim", "--generator", generator, *game, "--trace", trace)
    assert "Noise (any finite amount): " in result.out
    assert cli("verify", trace).code == 0
