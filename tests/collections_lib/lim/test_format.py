"""The `.lim` format: what means the same, and what is refused and where."""

import re
from functools import cache

import pytest
from helpers import cli, cli_json
from hypothesis import given, settings
from hypothesis import strategies as st

from collections_lib.catalogue import entries
from collections_lib.errors import InputError
from collections_lib.lim.bracketing import bracketed
from collections_lib.lim.reader import read_file, read_text
from telltale import language
from verifier.validation import validate

SAME = [
    ("ℕ ∖ {3} ∪ ℤ ∩ {−2}", "(N \\ {3}) union (Z inter {-2})"),
    ("{ x | x ≥ 2 ∧ ¬ x ≠ 5 ∨ x ≤ −9 }", "{5} union { x : x < -8 }"),
    ("{ x ∈ ℕ : x ∉ {1, …, 4} }", "{0} union {5..}"),
    ("{ 2*n : n in N }", "{ x : x >= 0 and x % 2 == 0 }"),
    ("{ 2n + 1 : n ∈ ℕ, n > 1 }", "{ 2*n + 1 for n in N where n > 1 }"),
    ("{ i + j : i, j in {0, 10} }", "{0, 10, 20}"),
    ("{1, 2, ..., 100}", "{1..100}"),
    ("{5..1} union ∅", "{}"),
    ("{ x : x mod 3 = 0 }", "{ 3*k for k in Z }"),
    ("{ 2**3^2, -2^2, 2², 1_000 }", "{512, -4, 4, 1000}"),
    ("{ -7 // 2, -7 % 2, 7 - 2 - 1, 2*3 % 4 }", "{-4, 1, 4, 2}"),
    ("{ x : ∀ k ∈ {2..3}: x mod 2 = 0 → x ≠ k }", "Z \\ {2}"),
    ("{ x : False -> False -> False }", "Z"),
    ("{ x : x > 9 or exists k in N: k == x and k < 2 or x == -5 }", "{0, 1, -5} union {10..}"),
    ("N \\ {1} union {1} \\ {2}", "N \\ {2}"),
    ("N+", "{1..}"),
    ("{ j for i in {1..2}, j in {i..2*i} }", "{1..4}"),
    ("{\tx\u00a0:\u00a0True }", "Z"),
]


@pytest.mark.parametrize(("pasted", "plain"), SAME)
def test_pasted_mathematics_means_the_plain_form(pasted, plain):
    assert language(pasted, "Z") == language(plain, "Z")
    shown = bracketed(f"let S = {pasted}")[0].removeprefix("let S = ")
    assert language(shown, "Z") == language(plain, "Z")


def test_variables_range_over_the_base_and_languages_are_cut():
    assert language("{ x : x < 3 }", "N+") == {1, 2}
    assert language("{ n - 2 for n in {0..3} }", "N") == {0, 1}
    assert language("{ (x, y) : x + y == 1 }", "N^2") == {(0, 1), (1, 0)}


def test_only_keywords_are_reserved():
    text = "domain N let R = N language witness = R \\ {inf, prime} for inf, prime in R"
    assert [p.name for p in read_text(text).family("witness").parameters] == ["inf", "prime"]


REFUSED = [
    ("language L = {1, 2", "2:19", "expected '}'"),
    ("langauge L = N", "2:1", "did you mean 'language'"),
    ("language L(i) = N", "2:12", "i in N"),
    ("language L = \x1b[1mN", "2:14", "colour codes"),
    ("language L = N ; ", "2:16", "no separator"),
    ("let Evens = N language L = Even", "2:28", "did you mean 'Evens'"),
    ("language L = N \\ {i}", "2:19", "unknown name 'i'"),
    ("language A = N language B = A", "2:29", "is a language"),
    ("language A = N language A = N", "2:25", "defined twice"),
    ("language L = {i} for i in N, i in N", "2:30", "bound twice"),
    ("language L = {(1, 2)}", "2:14", "wrong arity"),
    ("language L = { x : x in N^2 }", "2:25", "wrong arity"),
    ("language L = { x : x % 0 == 1 }", "2:24", "divisor is zero"),
    ("language L = { x : x // -2 == 1 }", "2:25", "must be positive"),
    ("language L = { x : x % d == 0 } for d in N", "2:24", "can be zero"),
    ("language L = { 2^n for n in Z }", "2:18", "can be negative"),
    ("language L = { x : x mod 2n = 0 } for n in N+", "2:26", "brackets"),
    ("language L = { 2^2n for n in N }", "2:18", "brackets"),
    ("language L = { x : x + 1 mod 3 = 0 }", "2:24", "brackets"),
    ("language L = { x : x = 1 mod 3 }", "2:24", "congruence"),
    ("language L = {0, 2, ..., 10}", "2:21", "steps of 1"),
    ("language L = {10, ..., 1}", "2:14", "smaller end first"),
    ("language L = N \\ {-1, ..., -i} for i in N", "2:18", "smaller end first"),
    ("language L = { x : x / 2 > 1 }", "2:22", "write //"),
    ("let S = { (n, i) : n in N } language L = {1.5}", "2:43", "integer"),
    ("language L = N - {1}", "2:16", "between sets"),
    ("language L = {10^10^10}", "2:15", "digits"),
    (f"language L = {'(' * 200}N{')' * 200}", "2:", "nested deeper"),
    (f"language L = {{ x : x{' // a' * 99} > 0 }} for a in N+", "2:", "32 operations"),
    ("let S = N^9 language L = N", "2:9", "coordinates"),
    ("language L = N expect anglin = true", "2:23", "did you mean 'angluin'"),
    ("language L = N expect angluin = 1", "2:33", "true or false"),
    ("language L = N expect closure_dimension = true", "2:43", "number or inf"),
    ("language L = N expect angluin = true on M", "2:41", "unknown language"),
    ("language L = N domain Z", "2:16", "one 'domain'"),
    ("# nothing", "1:1", "no language"),
    ("language L = {i} for i in N where i < 0", "2:1", "no language"),
]


@pytest.mark.parametrize(("text", "place", "message"), REFUSED, ids=range(len(REFUSED)))
def test_bad_input_names_the_place_and_the_cause(text, place, message):
    with pytest.raises(InputError) as caught:
        validate(read_text(f"domain N\n{text}", "bad.lim"))
    assert str(caught.value).startswith(f"bad.lim:{place}")
    assert message in caught.value.message


@pytest.mark.parametrize("row", ["(n, i) : n in N", "(n, i) : n >= i", "(n, i) in N^2 : n > i"])
def test_a_parameter_in_the_head_of_a_set_is_ambiguous(row):
    with pytest.raises(InputError, match="two ways"):
        read_text(f"domain N^2 language Row = {{ {row} }} for i in N")


@pytest.mark.parametrize("pattern", ["a⁺", "a·b", "a∣b", "(a,b)*", "a*&b*"])
def test_mathematics_in_a_regex_is_not_read_as_letters(pattern):
    with pytest.raises(InputError, match="not in the alphabet"):
        read_text(f'domain strings over "ab" language L = regex "{pattern}"')


@pytest.mark.parametrize("alphabet", ["a-z", "a,b", "a, b", "0-9a-f"])
def test_an_alphabet_is_not_a_range_or_a_list(alphabet):
    with pytest.raises(InputError, match="alphabet"):
        read_text(f'domain strings over "{alphabet}" language L = regex ".*"')


@pytest.mark.parametrize(
    "text",
    [
        "{ x : x % d == 0 } for d in N where d >= 1",
        "{ 2^n for n in A } for infinite A subset N",
        "{ x : d > 0 and x % d == 0 } for d in N",
        "{ x : d == 0 or x % d == 0 } for d in N",
        "{ x : d > 0 -> x // d == 1 } for d in Z",
        "{ x : exists k in {1..d}: x % k == 1 } for d in N",
    ],
)
def test_a_divisor_may_rely_on_its_context(text):
    assert validate(read_text(f"domain N language L = {text}")) == []


def test_an_empty_family_is_pointed_out():
    text = "domain N language A = N\nlanguage B = {i} for i in N where 2*i == 7"
    assert validate(read_text(text, "f")) == ["f:2:1: the family B has no members"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("2*x in S or 3*x + 1 not in S", "parts"),
        ("x // 2 + x // 3 in S", "parts"),
        ("(x + 1 in S or x == 0) and x != 1", "nested deeper"),
    ],
)
def test_definitions_that_grow_are_refused_before_they_explode(step, message):
    lets = [f"let S{n + 1} = {{ x : {step.replace('S', f'S{n}')} }}" for n in range(200)]
    with pytest.raises(InputError, match=message):
        read_text(f"domain Z let S0 = {{0..}} {' '.join(lets)} language L = S200")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    clean = entries()["co_singletons"]
    saved = tmp_path / "saved.lim"
    saved.write_bytes(b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", b"\r\n"))
    assert read_file(saved).text == read_file(clean).text
    saved.write_bytes("domain N\n# café".encode("cp1252"))
    with pytest.raises(InputError, match=r"saved.lim:2:6: the file is not UTF-8"):
        read_file(saved)


def test_an_overridden_constant_is_in_the_text():
    collection = read_text("const k = 1 + 2 const m = 2k domain N language L = {m}", "f", {"k": 5})
    assert read_text(collection.text).families[0].region == language("{10}").region


def test_show_brackets_everything_and_lists_the_first_languages():
    code, shown = cli_json("show", "far_holes", "--languages", 2, "--points", 3)
    assert code == 0
    assert "language L = (N \\ {i}) for i in N where (i >= (10^12))" in shown["statements"]
    assert [each["name"] for each in shown["languages"]] == ["All", "L(1000000000000)"]
    assert "All              = {0, 1, 2, ...}" in cli("show", "far_holes", "--points", 3).out


@pytest.mark.parametrize("name", entries())
def test_what_show_prints_reads_back_as_the_same_collection(name):
    original = read_file(entries()[name])
    again = read_text("\n".join(bracketed(original.text)))
    assert [(f.guard, f.region) for f in again.families] == [
        (f.guard, f.region) for f in original.families
    ]
    assert (again.space, again.scales, again.title) == (
        original.space,
        original.scales,
        original.title,
    )


PIECES = [
    *re.findall(r"\S+", "domain N Z N+ ^ 2 language let const L S = { } ( ) , : .. ... for in"),
    *re.findall(r"\S+", 'where x i 0 -1 2x 1.5 "a" union \\ inter not and -> exists == < % //'),
    *re.findall(r"\S+", "mod * + finite subset regex prime expect angluin true inf on at space"),
    *re.findall(r"\S+", "R scales centres witness strings over title ∅ ² / | #"),
]
EDITS = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 2), st.sampled_from(PIECES)))


@cache
def spaced(name):
    return " ".join(bracketed(entries()[name].read_text(encoding="utf-8")))


@settings(max_examples=400)
@given(st.sampled_from(list(entries())), EDITS, st.text(max_size=2))
def test_only_clear_errors_come_out_of_the_parser(name, edits, noise):
    words = spaced(name).split(" ")
    for place, removed, piece in edits[:3]:
        words[place % len(words) : place % len(words) + removed] = [piece]
    try:
        assert read_text(" ".join(words) + noise).families
    except InputError as error:
        assert error.location is not None
        assert "^" in str(error)
