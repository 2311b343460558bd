"""Words and integers are kept apart, from the text to the kernel."""

import operator
import pickle

import pytest
from helpers import cli

import telltale
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.migration import from_format_1
from collections_lib.lim.printing import format_region
from collections_lib.logic.formulas import TRUE, eq, exists, ge, predicate, rename
from collections_lib.logic.regions import ball, listed, unknown_set
from collections_lib.logic.terms import IllSorted, constant, variable

W, V, N = variable("w", "word"), variable("v", "word"), variable("n")
MATCHES = predicate("regex", "a*", [W])
STRINGS = 'domain strings over "ab"\nlanguage A = regex "a*"\n'


@pytest.mark.parametrize("other", [N, V, 2])
@pytest.mark.parametrize("name", ["add", "sub", "mul", "floordiv", "mod", "pow"])
def test_a_word_has_no_arithmetic(name, other):
    for pair in ((W, other), (other, W)):
        with pytest.raises(IllSorted):
            getattr(operator, name)(*pair)


@pytest.mark.parametrize(
    "mix",
    [
        lambda: eq(W, N),
        lambda: eq(0, W),
        lambda: ge(W, V),
        lambda: predicate("prime", "prime", [W]),
        lambda: predicate("regex", "a", [N]),
        lambda: MATCHES.substitute({"w": N}),
        lambda: MATCHES.substitute({"w": constant(0)}),
        lambda: ge(N, 0).substitute({"n": W}),
        lambda: ball(1, N).contains([W]),
        lambda: unknown_set("X", 1, "word") & ball(1, N),
        lambda: unknown_set("X", 1) - listed(1, [[W]]),
    ],
)
def test_sorts_do_not_mix(mix):
    with pytest.raises(IllSorted):
        mix()


def test_a_sort_survives_renaming_and_travel():
    both = pickle.loads(pickle.dumps(rename(MATCHES & ge(N, 0), "wn", "nw")))
    assert both == predicate("regex", "a*", [variable("n", "word")]) & ge(variable("w"), 0)
    assert (both.words(), exists("n", both).words()) == ({"n"}, set())
    assert variable("w") != W


def test_an_equation_gives_a_word_its_value():
    assert exists("v", eq(V, W) & rename(MATCHES, "w", "v")) == MATCHES
    assert eq(W, W) == TRUE


@pytest.mark.parametrize(
    ("line", "column", "cause"),
    [
        ("language L = Z", 14, "words, not numbers"),
        ("language L = { n for n in Z }", 14, "words, not numbers"),
        ("let S = Z language L = S", 24, "words, not numbers"),
        ("language L = { x : x >= i } for i in N", 25, "words, not numbers"),
        ("language L = { x : x mod 2 == 0 }", 20, "'x' is a word"),
        ("language L = { x : exists n in N: n != x }", 40, "'x' is a word"),
        ('language L = { x : exists y in regex "a": x < y }', 45, "words have several orders"),
        ("language L = { (x, y) : true }", 16, "not tuples"),
        ("language L = F for finite F subset N", 14, "words, not numbers"),
        ('language L = {w, i} for w in regex "a*", i in N', 18, "words, not numbers"),
        ('claim "c" in A', 7, "'c' is not in the alphabet"),
        ('claim "a" == "a*"', 14, "'*' is not in the alphabet"),
        ('claim exists x in A: {x, "A"} subset A', 26, "'A' is not in the alphabet"),
        ('claim "a" in N', 7, "is a word, but a number"),
    ],
)
def test_a_text_that_mixes_them_is_refused(line, column, cause):
    with pytest.raises(InputError) as raised:
        telltale.parse(STRINGS + line)
    assert (raised.value.location.line, raised.value.location.column) == (3, column)
    assert cause in raised.value.message


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ('{ w for w in regex "(ab)*" }', 'regex "(ab)*"'),
        ("{ x : forall n in Z: n*n != 2 }", "{ x : forall n in Z: n*n != 2 }"),
        (
            '{ x : exists y in regex "b": x != y }',
            '{ x : exists y in Σ*: y in regex "b" and x != y }',
        ),
    ],
)
def test_any_set_of_words_is_printed_so_that_it_reads_back(text, printed):
    fragments = Fragments(telltale.parse(STRINGS).domain)
    assert format_region(fragments.region(text), fragments.domain) == printed
    assert fragments.region(printed).sort == "word"


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("forall n in N: exists m in N: m > n and infinite(A)", True),
        ("exists n in N: 2*n == 7 or finite(A)", False),
        ('|{1, 2, 3}| == 3 and "aa" in A', True),
        ('forall x in A: x != "ab"', True),
        ('exists x in A: x == "ab"', False),
    ],
)
def test_each_quantifier_goes_to_the_theory_of_its_sort(sentence, value):
    result = telltale.check(telltale.parse(f"{STRINGS}claim {sentence}"), "claim 1")
    assert result["claim 1"].value is value
    ((_, facts),) = telltale.verify(result.certificate())
    assert f"claim 1 = {str(value).lower()}" in map(str, facts)


@pytest.mark.parametrize(
    "family",
    [
        "{ w : true }",
        "{ w : 1 not in {} }",
        'regex "a*" for w in regex "b+"',
        'regex "a*" union {w} for w in {"b", "bb"} witness tell_tale L = {w}',
        '{ w : w != u and w != v } for u, v in regex "a*" where u != v',
        'regex "a*" union F for finite F subset regex "b+"',
        'regex "a*" \\ F for infinite F subset regex "a*"',
        'regex "a*" union F for any F subset {}',
        '{ w : w in regex "a*" and i > 2 } for i in N',
    ],
)
def test_every_well_sorted_family_is_checked_and_shown(family, tmp_path):
    path = tmp_path / "words.lim"
    path.write_text(f"{STRINGS}language L = {family}")
    assert not telltale.check(path, all=True).faults
    assert cli("show", path).code == 0
    assert "internal fault" not in cli("truncate", path).err


def test_a_game_on_all_words_verifies(tmp_path):
    path, trace = tmp_path / "all.lim", tmp_path / "trace.json"
    path.write_text('domain strings over "ab" language L = { w : true }')
    cli("play", path, "--generator", "critical", "--target", "L", "--rounds", 4, "--trace", trace)
    assert cli("verify", trace).code == 0


@pytest.mark.parametrize(
    "line",
    [
        "language L = WORDS for i in Z",
        "language L = WORDS \\ {w} for w in WORDS, i in Z where i > 2",
        "let S = WORDS let T = Z language L = { x in S : exists n in T: n > 0 }",
        "language L = { x in WORDS : x in WORDS and 3 in { x in Z : x > 0 } }",
        "language L = {w} for w in WORDS language M = {} for w in Z",
        "language L = F for finite F subset WORDS",
        "witness tell_tale A = WORDS inter {}",
    ],
)
def test_format_1_had_the_integers_for_all_words(line):
    migrated = from_format_1(STRINGS + line.replace("WORDS", "Z"))
    assert migrated == STRINGS + line.replace("WORDS", '(regex ".*")')
    assert from_format_1(migrated) == migrated
