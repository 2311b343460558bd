from fractions import Fraction

import pytest
from helpers import cli, cli_json, collection, value

import telltale
from collections_lib.lengths import Length
from collections_lib.spaces import Normed
from verifier.inquiry import Inquiry
from verifier.kernel.theorems.transfers import GAMES
from verifier.scales.phases import Survey
from verifier.scales.thresholds import between, thresholds
from verifier.verdict import Verdict


def table(source, limit=None):
    source, ledger = collection(source), {}

    def ask(question):
        verdict = Inquiry(source, question[1], ledger).verdict(question[0])
        assert verdict.confirmed or verdict.status == "unknown"
        return verdict

    phases = Survey(source, limit and Length.of(limit), ask).phases()
    return [(str(phase.adversary), str(phase.generator), phase.name) for phase in phases]


@pytest.mark.slow
def test_example_4_9_with_ambient_centres():
    """The table for internal ones is an example in the guide, and is checked with it."""
    assert table(collection("metric_example_4_9").centred("ambient"), 5) == [
        ("(0, sqrt(2))", "(0, 1)", "in the limit"),
        ("[sqrt(2), sqrt(9/2))", "(0, 1)", "non-uniformly"),
        ("[sqrt(9/2), 5)", "(0, 1)", "uniformly"),
        ("(0, 5)", "[1, 5)", "not generatable"),
    ]


@pytest.mark.slow
def test_example_4_5():
    assert table("metric_example_4_5") == [
        ("(0, 1)", "(0, inf)", "in the limit"),
        ("[1, inf)", "(0, inf)", "not generatable"),
    ]


def test_an_unknown_region_is_marked():
    source = collection("uniform_not_in_the_limit")

    def ask(question):
        if question[0] == "generatable":
            return Verdict("generatable", "unknown", reason="out of time")
        return Inquiry(source, question[1]).verdict(question[0])

    (phase,) = Survey(source, Length.of(1), ask).phases()
    assert phase.name == "uniformly; unknown: in the limit"
    assert phase.values["generatable"] is None


def test_the_diagram_agrees_with_check_inside_its_cells():
    source = collection("uniform_not_in_the_limit")
    diagram = telltale.scales(source)
    assert diagram.at(1, 1.5).name == "uniformly, yet not in the limit"
    assert diagram.at(2, 0.1).name == "not UUS"
    for x, y in [(0.3, 0.3), (0.999, 1.42), (1.2, 1.41), (1.99, 1.99)]:
        there = telltale.parse(source.text.replace("scales 1, 3/2", f"scales {x}, {y}"))
        assert [diagram.at(x, y).values[g] for g in GAMES] == [value(there, g) for g in GAMES]


def test_thresholds_are_the_distances():
    assert [*map(str, thresholds(Normed(2), Length.of(3)))] == [
        *("0", "1", "sqrt(2)", "2", "sqrt(5)", "sqrt(8)", "3")
    ]
    found = thresholds(collection("metric_example_b_3").space, None)
    assert [*map(str, found)] == [
        *("0", "sqrt(1/2)", "1", "2 - sqrt(1/2)", "2", "sqrt(9/2)", "sqrt(8)")
    ]
    assert between(found[3], found[4]) == Length.of(Fraction(3, 2))


def test_the_command_writes_a_plot_and_a_certificate(tmp_path):
    plot, proofs = tmp_path / "plot.svg", tmp_path / "proofs.json"
    code, document = cli_json("scales", "overlap_one", "--plot", plot, "--certificate", proofs)
    everywhere = {"from": "0", "below": "inf"}
    assert code == 0 and document["phases"] == [
        {"adversary": everywhere, "generator": everywhere, "phase": "uniformly", "uus": True}
        | dict.fromkeys(GAMES, True)
    ]
    assert "<svg" in plot.read_text()
    assert cli("verify", proofs).code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["co_singletons"], "needs a 'space' statement"),
        (["overlap_one", "--up-to", "0"], "must be positive"),
        (["overlap_one", "--up-to", "10^9"], "over 200 thresholds"),
        (["overlap_one", "--centres", "middle"], "'ambient' or 'internal'"),
        (["overlap_one", "--plot", "plot.txt"], "ends with .png"),
    ],
)
def test_bad_input(arguments, message):
    ran = cli("scales", *arguments)
    assert ran.code == 2 and message in ran.err
