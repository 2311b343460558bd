"""Games on families of words, and on membership functions."""

import json
from math import isqrt

import pytest
from helpers import cli, cli_json

import telltale
from collections_lib.errors import InputError
from telltale.games import verify_trace
from verifier.kernel.budget import Inconclusive

SQUARES = telltale.from_membership(lambda i, x: isqrt(x) ** 2 == x and x >= i * i)


def verified(trace):
    assert verify_trace(json.loads(json.dumps(trace.to_json())))
    return trace


@pytest.mark.parametrize(
    ("generator", "notion", "start"),
    [
        # P("ab") is the fifth language, and "ab" its first word.
        ("angluin", "identification", 6),
        ("critical", "unambiguous", 5),
        ("core", "infinite_coverage", 5),
        ("closure", "exact_breadth", 1),
        ("erm_search", "generation", 1),
    ],
)
def test_a_prefix_is_learned(generator, notion, start):
    trace = telltale.play("word_prefixes", generator, 'P("ab")', 10, notions=notion)
    assert verified(trace).notions[notion].held_from == start


@pytest.mark.parametrize(("missing", "status"), [({"bbbb"}, "failed"), (set(), "held")])
def test_a_rival_beyond_the_first_languages_makes_a_support_ambiguous(missing, status):
    support = telltale.language("words", 'strings over "ab"') - missing
    trace = telltale.play("word_co_singletons", lambda _: support, "All", 2, notions="unambiguous")
    assert trace.notions["unambiguous"].status == status


@pytest.mark.parametrize(
    ("entry", "notion", "construction"),
    [
        ("word_co_singletons", "exact_breadth", "decoys"),
        ("word_superfinite", "approximate_breadth", "decoys"),
        ("word_co_singletons", "stable_infinite_coverage", "holes"),
        ("word_cofinite", "uniform_generation", "dead_sample"),
    ],
)
def test_the_adversaries_fool_a_generator(entry, notion, construction):
    trace = verified(telltale.replay(entry, "critical", notion, 4))
    assert (trace.outcome, trace.attack.construction) == ("fooled", construction)


def test_the_phases_do_not_double_with_the_length_of_the_words():
    trace = telltale.replay("word_co_singletons", "critical", "exact_breadth", 12)
    assert trace.outcome == "fooled" and len(trace.enumeration) < 50


def test_a_membership_function_is_judged_on_a_window():
    trace = telltale.play(SQUARES, "critical", "L(3)", 20)
    assert trace.enumeration == tuple(n * n for n in range(3, 23))
    breadth = trace.notions["exact_breadth"]
    assert (breadth.held_from, breadth.on_window) == (4, True)
    assert trace.notions["approximate_breadth"].status == "refused"
    assert "judged on a window" in repr(trace)
    with pytest.raises(Inconclusive, match="membership function"):
        verify_trace(trace)


@pytest.mark.parametrize(("far", "status"), [(10**12, "held"), (10**12 + 1, "failed")])
def test_an_output_beyond_the_window_is_put_to_the_function(far, status):
    for output in (far, {far}):
        trace = telltale.play(SQUARES, lambda _, output=output: output, "L(0)", 3)
        assert trace.notions["generation"].status == status


def test_an_oracle_that_needs_a_description_has_no_answer():
    trace = telltale.play(SQUARES, "angluin", "L(0)", 3)
    assert trace.outcome == "unfinished" and "only a membership function" in trace.reason


@pytest.mark.parametrize(
    ("function", "target", "message"),
    [
        (lambda i, x: x > i, "L(7)", "no language is called L"),
        (lambda i, x: None, "L(1)", "not True or False"),
        (lambda i, x: 1 // x > i, "L(1)", "ZeroDivisionError"),
    ],
)
def test_a_bad_function_or_target_is_bad_input(function, target, message):
    with pytest.raises(InputError, match=message):
        telltale.play(telltale.from_membership(function, indices=3), "critical", target)


def test_the_command_takes_a_membership_function(tmp_path):
    (tmp_path / "own.py").write_text(
        "import telltale\n"
        "P = telltale.from_membership(\n"
        "    lambda w, x: x == x[::-1] and x.startswith(w), 'strings over \"ab\"', ['', 'ab'])\n"
    )
    play = [f"{tmp_path}/own.py:P", "--generator", "finite_identifier", "--target", 'L("ab")']
    code, trace = cli_json("play", *play, "--rounds", 9, "--expect", "identification")
    assert (code, trace["enumeration"][:2]) == (0, ["aba", "abba"])
    assert trace["window_size"] >= 218 and trace["notions"]["identification"]["on_window"]
    assert cli("rates", *play).code == 2
