"""Texts that can be read two ways: refused today, and kept as they were read in format 1."""

import random
import re

import pytest
from helpers import cli, cli_json

import telltale
from collections_lib.catalogue import entries
from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.migration import from_format_1
from collections_lib.lim.printing import format_region
from collections_lib.lim.reader import read_text
from proofs.embedding import embedding
from verifier.validation import validate

# The text, parts of its refusal, a language, and that language's first points in release 0.1.0.
AMBIGUOUS = [
    (
        'domain strings over "{0,1}" language L = regex "."',
        ['"01"', '"01{,}"'],
        "L",
        [",", "0", "1", "{", "}"],
    ),
    (
        'domain strings over "{a, b}" language L = regex "."',
        ['"ab"'],
        "L",
        [" ", ",", "a", "b", "{"],
    ),
    ('domain strings over "{ab}" language L = regex "."', ['"ab{}"'], "L", ["a", "b", "{", "}"]),
    ('domain strings over "[01]" language L = regex "."', ['"01[]"'], "L", ["0", "1", "[", "]"]),
    ('domain strings over "a b" language L = regex "."', ['"ab "'], "L", [" ", "a", "b"]),
    ('domain strings over "0|1" language L = regex "."', ['"01|"'], "L", ["0", "1", "|"]),
    ('domain strings over "0;1" language L = regex "."', ['"01;"'], "L", ["0", "1", ";"]),
    ('domain strings over "a–z" language L = regex "."', ['"abc"'], "L", ["a", "z", "–"]),
    (
        'domain strings over "ab,cd" language L = regex "."',
        ['"abcd"'],
        "L",
        [",", "a", "b", "c", "d"],
    ),
    (
        'domain strings over "{+,-}" language L = regex "."',
        ['"+,-}{"'],
        "L",
        ["+", ",", "-", "{", "}"],
    ),
    (
        'domain strings over "Σ={0,1}" language L = regex "."',
        ["letters alone"],
        "L",
        [",", "0", "1", "=", "{"],
    ),
    (
        'domain strings over "ab" language L = regex "(0+1)*"',
        ["'0' is not in the alphabet"],
        "L",
        [""],
    ),
    (
        'domain strings over "ab" language L = regex "(ab+ba)*"',
        ["(ab|ba)*", "a{1,}b"],
        "L",
        ["", "abba", "abbba", "abbbba", "abbbbba"],
    ),
    (
        'domain strings over "ab" language L = regex "(a+b)+"',
        ["(a+)b"],
        "L",
        ["ab", "aab", "aaab", "abab", "aaaab"],
    ),
    (
        'domain strings over "ab" language L = regex "a+()"',
        ["two ways"],
        "L",
        ["a", "aa", "aaa", "aaaa", "aaaaa"],
    ),
    (
        'domain strings over "ab " language L = regex "a+ b"',
        ["two ways"],
        "L",
        ["a b", "aa b", "aaa b", "aaaa b", "aaaaa b"],
    ),
    ('domain strings over "ab" language L = regex "aUb|b"', ["[^ab]"], "L", ["b"]),
    ('domain strings over "ab" language L = regex "[01]*"', ["'0' is not"], "L", [""]),
    ('domain strings over "ab" language L = regex "[aB]b"', ["[a]"], "L", ["ab"]),
    (
        'domain strings over "ab" language L = regex "[^A-Z]"',
        ["A-Z is not", "[ab]"],
        "L",
        ["a", "b"],
    ),
    ('domain strings over "ab" language L = regex "a\\*|b"', ["'*' is not"], "L", ["b"]),
    ('domain strings over "^-\\"" language L = regex "\\"|c|-"', ["'c' is not"], "L", ['"', "-"]),
    (
        'domain strings over "ab" language L = {"ab", "01", "a*"}',
        ["'0' is not in the alphabet"],
        "L",
        ["ab"],
    ),
    ('domain strings over "ab" language L = {"c"}', ["leave the word out"], "L", []),
    (
        "domain N language L = { x : x mod 2*k = 0 } for k in N+",
        ["x mod (2*k) or (x mod 2)*k"],
        "L(3)",
        [0, 2, 4, 6, 8],
    ),
    (
        "domain N language L = { x : x % 2 * k = 0 } for k in N+",
        ["x % (2 * k) or (x % 2) * k"],
        "L(3)",
        [0, 2, 4, 6, 8],
    ),
    (
        "domain N language L = { x : x // 2·k = 3 } for k in N+",
        ["x // (2·k) or (x // 2)·k"],
        "L(3)",
        [2, 3],
    ),
    ("domain N language L = { x : x mod 2 * 3 = 0 }", ["x mod (2 * 3)"], "L", [0, 2, 4, 6, 8]),
    (
        "domain N language L = { x : x mod k + 1 = 1 } for k in N+",
        ["x mod (k + 1) or (x mod k) + 1"],
        "L(3)",
        [0, 3, 6, 9, 12],
    ),
    (
        "domain N language L = { x : x % k+1 = 1 } for k in N+",
        ["x % (k+1)"],
        "L(3)",
        [0, 3, 6, 9, 12],
    ),
    (
        "domain N language L = { x : x mod k // 2 = 0 } for k in N+",
        ["x mod (k // 2)"],
        "L(3)",
        [0, 1, 3, 4, 6],
    ),
    (
        "domain N language L = { x : 3*x // 2*k % 5*k = 0 } for k in N+",
        ["3*x // (2*k)"],
        "L(3)",
        [0, 7, 10, 17, 20],
    ),
    ("domain N language L = { x : x + 1 % 3 = 2 }", ["(x + 1) % 3 or x + (1 % 3)"], "L", [1]),
    ("domain N language L = { x : x == 1 % 3 }", ["(x - 1) mod 3 == 0 or x == (1 % 3)"], "L", [1]),
    ("domain N language L = { x : x mod 3 = -1 }", ["(x - (-1)) mod 3 = 0", "false"], "L", []),
    (
        "domain N language L = { x : 3 != (x % 3) }",
        ["(x - 3) mod 3 != 0", "true"],
        "L",
        [0, 1, 2, 3, 4],
    ),
    ("domain N language L = { x : x mod k = k } for k in N+", ["(x - k) mod k = 0"], "L(3)", []),
    ("domain N language L = { x : x mod 5 in {-1, 1, 7} }", ["never -1"], "L", [1, 6, 11, 16, 21]),
    ("domain N language L = { x : x mod 5 not in {-1..1} }", ["never -1"], "L", [2, 3, 4, 7, 8]),
    ("domain N language L = { x : x mod 3 > 2 or x = 7 }", ["write false"], "L", [7]),
    ("domain N language L = { x : 0 > x mod 3 }", ["write false"], "L", []),
    ("const m = 3 domain N language L = { x : x % m == m }", ["never m"], "L", []),
    ("const r = -1 domain N language L = { x : x % 3 == r }", ["never r"], "L", []),
    ("domain N language L = { x : x mod 3 = -i } for i in N", ["(x - (-i)) mod 3"], "L(1)", []),
    ("domain N language L = { x : x + 1 % k = 2 } for k in N+", ["(x + 1) % k"], "L(3)", [1]),
    ("domain N language L = { x : x == 1 % k } for k in N+", ["(x - 1) mod k"], "L(3)", [1]),
    ("domain N language L = { x : x-i % 3 = 0 } for i in N", ["(x-i) % 3"], "L(4)", [1]),
    ("domain N language L = { x : x+2*i % 3 = 2 } for i in N", ["(x+2*i) % 3"], "L(2)", [1]),
    ("domain N language L = { x : x+1 // 2 = 3 }", ["(x+1) // 2"], "L", [3]),
    ('domain strings over "0\uff0c1" language L = regex "."', ['"01"'], "L", ["0", "1", "\uff0c"]),
    ('domain strings over "( )" language L = regex "."', ['" )("'], "L", [" ", "(", ")"]),
    ("domain N language L = N \\ {1,000}", ["1000 or 1_000", "1, 0"], "L", [2, 3, 4, 5, 6]),
    ("domain N language L = {1,000,500}", ["1000"], "L", [0, 1, 500]),
    ("domain N language L = {12, 050}", ["12050", "12, 50"], "L", [12, 50]),
    ("domain N language L = {1,500, 2,500}", ["1500", "1, 500"], "L", [1, 2, 500]),
    ("domain N^2 language L = {(1,000)}", ["1000"], "L", [(1, 0)]),
    ("domain N language L = {i, ..., 0} for i in N", ["{0..i}", "{i..0}"], "L(3)", []),
    ("domain N language L = {i, …, 1} union {9} for i in N", ["{1..i}", "{i..1}"], "L(3)", [9]),
    ("domain N language L = {i^2, ..., i} for i in N", ["{i..i^2}"], "L(3)", []),
    ("domain Z language L = {0, ..., i} for i in Z where i < 0", ["{i..0}", "{0..i}"], "L(-3)", []),
    ("domain N language L = {j, ..., i} for i in N, j in {i + 2}", ["{i..j}"], "L(1, 3)", []),
    (
        "domain N language L = { x : exists k in N: x = 2*k } for k in N",
        ["'k' is already a parameter", "k_2"],
        "L(3)",
        [0, 2, 4, 6, 8],
    ),
    (
        "domain N language L = { x : forall x in {1..2}: exists x in {0..x}: x = 2 }",
        ["variable"],
        "L",
        [],
    ),
    (
        "domain N language L = { x : exists k, k_2 in {k}: x = k + k_2 } for k in N",
        ["k_3"],
        "L(3)",
        [6],
    ),
    (
        "domain N language L = { 2*k : k in N } for k in N where k > 0",
        ["parameter"],
        "L(3)",
        [0, 2, 4, 6, 8],
    ),
    (
        "domain N language L = { n*k : n in N, k in N } \\ {k} for k in N",
        ["parameter"],
        "L(3)",
        [0, 1, 2, 4, 5],
    ),
    (
        "const k = 3 domain N language L = {k} for k in N expect closure_dimension = k",
        ["constant"],
        "L(4)",
        [4],
    ),
    ("let F = {7} domain N language L = F for finite F subset N", ["already a set"], "L({1})", [1]),
]
each_ambiguous = pytest.mark.parametrize(
    ("text", "advice", "name", "points"), AMBIGUOUS, ids=[row[0] for row in AMBIGUOUS]
)


def first_points(text, name="L"):
    return telltale.oracles(read_text(text)).language(name).first(5)


@each_ambiguous
def test_the_refusal_names_the_cause_and_the_spellings(text, advice, name, points):
    with pytest.raises(InputError) as caught:
        validate(read_text(text))
    assert caught.value.location is not None
    assert [part for part in advice if part not in caught.value.message] == []


@each_ambiguous
def test_a_format_1_text_keeps_its_meaning(text, advice, name, points):
    migrated = from_format_1(text)
    assert first_points(migrated, name) == points
    assert from_format_1(migrated) == migrated


PLAIN = [
    ('strings over "ab"', 'regex "a+|(ab)+"', ["a", "aa", "ab", "aaa", "aaaa"]),
    ('strings over "ab"', 'regex "(a+)b" inter regex "a{1,}b?" \\ regex "aaa.*"', ["ab", "aab"]),
    ('strings over "ab"', 'regex "[a-z][a,b]"', ["aa", "ab", "ba", "bb"]),
    ('strings over "a+"', 'regex "a\\+a"', ["a+a"]),
    ('strings over "()[]"', '{"()", "[]"}', ["()", "[]"]),
    ('strings over "0#1"', 'regex "0#1"', ["0#1"]),
    ('strings over "01{,}"', 'regex "."', [",", "0", "1", "{", "}"]),
    ("N", "{1,2,3} union {1,100} union {100,200}", [1, 2, 3, 100, 200]),
    ("N", "{1, 100, 1_000}", [1, 100, 1000]),
    ("N", "{ x : x // 2 * 2 = x and x % 100 // 10 = 1 }", [10, 12, 14, 16, 18]),
    ("N", "{ x : 2*x mod 3 = 1 and x mod 2 + 1 = 1 }", [2, 8, 14, 20, 26]),
    ("N", "{ x : 0 <= x mod 3 < 3 and x mod 3 >= 2 }", [2, 5, 8, 11, 14]),
    ("N", "{ x : exists k in {3}: x // k * k = x and x - x % 2 = x }", [0, 6, 12, 18, 24]),
    ("N+", "{ x : 0 == 12 % x and 12 % x == 0 }", [1, 2, 3, 4, 6]),
    ("N", "{ n*(n+1)//2 + 1 for n in {0..3} }", [1, 2, 4, 7]),
    ("N", "{ x : x > 7 } inter { x : x < 9 } union { n for n in { n : n < 1 } }", [0, 8]),
    ("N", "{ x : exists n in {0..3}: x in {1, ..., n} union {2, ..., n - 1} }", [1, 2, 3]),
    ("N", "{ x : exists n in {1..2}: x in {n, ..., 2*n} }", [1, 2, 3, 4]),
    ("N", "{ x : exists n in {0..2}: x in {n, n + 1, ..., 0} union {n..0} }", [0]),
]


@pytest.mark.parametrize(("domain", "written", "points"), PLAIN)
def test_what_has_one_reading_is_left_alone(domain, written, points):
    text = f"domain {domain}\r\nlanguage L = {written}  # {{1,000}}\r\n"
    assert first_points(text) == points
    assert from_format_1(text) == text


@pytest.mark.parametrize(("k", "r"), [(1, 1), (2, 1), (2, 3), (3, 2)])
def test_a_sweep_may_pass_values_that_leave_no_such_remainder(k, r):
    text = "const k = 5 const r = 1 domain N language L = { x : x % k == r or x % k == 1 }"
    found = telltale.oracles(telltale.parse(text, {"k": k, "r": r})).language("L")
    assert [x in found for x in range(9)] == [x % k in (r, 1) for x in range(9)]


REUSED = [
    ("language L = { 2*n : n in N } \\ {n} for n in N", "L(2)", [0, 4, 6, 8, 10]),
    ("language L = { n + 1 for n in {0..n} } for n in N", "L(3)", [1, 2, 3, 4]),
    ("language L = { x in {0..x} : x > 0 } for x in N", "L(3)", [1, 2, 3]),
    ("language L = { x : x > k and exists k in N: x = 2*k } for k in N", "L(3)", [4, 6, 8, 10, 12]),
    ("language L = { n : n not in { 2*n for n in N } }", "L", [1, 3, 5, 7, 9]),
    (
        "language L = { x : exists k in N: x = 2*k and exists k in N: x = 3*k }",
        "L",
        [0, 6, 12, 18, 24],
    ),
    ("const k = 3 let S = {k} language L = S union {k + 5} for k in N", "L(4)", [3, 9]),
    ("const n = 3 language L = { 2*n for n in {0..n} }", "L", [0, 2, 4, 6]),
    ("let F = {7} language L = F union {1} for finite F subset F", "L({7})", [1, 7]),
]


@pytest.mark.parametrize(("written", "name", "points"), REUSED)
def test_a_name_that_has_its_own_use_may_be_bound_again(written, name, points):
    text = f"domain N {written}"
    assert first_points(text, name) == points
    assert from_format_1(text) == text


@pytest.mark.parametrize("name", entries())
def test_the_catalogue_needs_no_migration(name):
    text = entries()[name].read_text(encoding="utf-8")
    assert from_format_1(text) == text


@pytest.mark.parametrize("pattern", ["(ab + ba)*", "ab+ ba", "a*+b*"])
def test_a_textbook_union_is_told_to_use_a_bar(pattern):
    with pytest.raises(InputError, match=r"for a union write \|"):
        telltale.language(f'regex "{pattern}"', 'strings over "ab"')


@pytest.mark.parametrize(
    "written", ["{1,000}", "{ x : x mod 3 = 3 }", "{ x : exists x in N: true }"]
)
def test_python_refuses_what_a_file_does(written):
    with pytest.raises(InputError, match=r"two ways|never"):
        telltale.language(written)


def test_the_refusal_points_at_the_place():
    with pytest.raises(InputError, match=r"^f:3:27: 'k' is already a parameter \(line 4, column 7"):
        read_text("domain N\n\nlanguage L = { x : exists k in N: x = k }\n  for k in N", "f")
    with pytest.raises(InputError, match=r"^f:2:18: '1,000'"):
        read_text("domain N\nlanguage L = {7, 1,000}", "f")


def test_migration_keeps_parameter_names_and_reaches_every_statement():
    def text(k, n, numbers, dots):
        return f"""const {k} = 2 domain N
            language All = N  language L = N \\ {{k}} for k in N
            expect closure_dimension = {k}
            witness decoy L({k}) = L(t) for t in N
            witness tell_tale L(k) = {{ {n} for {n} in {{0..k}} }} union {numbers} union {dots}"""

    migrated = from_format_1(text("k", "k", "{1,000}", "{k, ..., 0}"))
    assert migrated == text("k_2", "k", "{1, 0}", "{k..0}")
    assert validate(read_text(migrated)) == []


def test_migration_keeps_a_divisor_with_a_coefficient():
    text = "domain N space R scales 1/2sqrt(2), 1 language L = N"
    with pytest.raises(InputError, match="two ways"):
        read_text(text)
    assert str(read_text(from_format_1(text)).scales) == "sqrt(1/8), 1"


LINE_ENDS = ["\r", "\v", "\f", "\x1c", "\x1d", "\x1e", "\x85", "\u2028", "\u2029"]


@pytest.mark.parametrize("end", LINE_ENDS)
def test_every_line_end_ends_a_comment_and_a_line(end):
    text = 'title "#1"\ndomain N\nlanguage L = N # it\'s "all\nexpect angluin = false\n'
    assert read_text(text.replace("\n", end)) == read_text(text)
    assert telltale.language(f"{{1}} # one{end} union {{2}}") == {1, 2}


@pytest.mark.parametrize("end", LINE_ENDS[1:])
def test_format_1_comments_ran_to_the_line_feed(end):
    text = f'title "a{end}#b"{end}domain N language L = {{1}} # one{end} union {{2}}\n union {{3}}'
    assert first_points(text) == [1, 2, 3]
    assert first_points(from_format_1(text)) == [1, 3]
    assert read_text(from_format_1(text)).title == f"a{end}#b"


def test_a_false_claim_after_a_comment_fails(tmp_path):
    path = tmp_path / "pasted.lim"
    path.write_text("domain N language L = N # all\u2028expect angluin = false", encoding="utf-8")
    assert cli("check", path, "--only", "angluin").code == 1


def random_formula(rng, depth):
    if depth == 0:
        left = rng.choice(["x % 3", "x % k", "(x + k) % 4", "x // 2*k", "x % 3*k", "x + 7 % k"])
        right = rng.choice(["-1", "0", "2", "3", "k", "k + 1", "x % 2", "-k", "1 % k"])
        return f"{left} {rng.choice(['==', '!=', '<', '>='])} {right}"
    left, right = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    bound = f"{rng.choice(['exists', 'forall'])} {rng.choice('xk')} in {{1..4}}"
    return rng.choice([f"({left}) and ({right})", f"({left}) or ({right})", f"{bound}: {left}"])


@pytest.mark.parametrize("seed", range(60))
def test_migrated_and_printed_sets_are_accepted_and_mean_the_same(seed):
    written = f"{{ x : {random_formula(random.Random(seed), 2)} }}"
    # The texts in a proof are read by the grammar alone, as files were in format 1.
    meant = Fragments(Domain("N")).over(["k"]).region(written)
    template = "domain N language L = {} for k in N+"
    migrated = from_format_1(template.format(written))
    for text in (migrated, template.format(format_region(meant, Domain("N"), frozenset("k")))):
        member = read_text(text).family("L").at([3])
        found, expected = (
            telltale.Language(each, Domain("N"))
            for each in (member.region, meant.substitute({"k": member.arguments[0]}))
        )
        assert [x in found for x in range(13)] == [x in expected for x in range(13)]


def test_a_printed_language_has_no_hidden_names():
    inner = "{ y : exists k in N: k*k < y and y < k*k + 2 }"
    text = f"domain N let S = {inner} language L = {{ x : exists k in N: k*x in S and k > x }}"
    region = read_text(text).family("L").region
    printed = format_region(region, Domain("N"))
    assert len(set(re.findall(r"exists (\w+)", printed))) == 2
    assert read_text(f"domain N language L = {printed}").families


def test_an_embedding_hides_no_parameter():
    squares = "domain N let S = { y : exists k in N: y > k*k and y < k*k + 2 }"
    plain = read_text(f"{squares} language L = S union F for x, k in S, finite F subset S")
    assert [p.name for p in embedding(plain, "1, 1").family("L").parameters] == ["x", "k", "F"]


def test_uus_without_a_metric_means_infinite_languages(tmp_path):
    path = tmp_path / "finite.lim"
    path.write_text("domain N language A = N language B = {1} expect uus = false")
    assert cli_json("check", path, "--only", "uus")[0] == 0
    result = telltale.check(path, only="uus")
    assert list(result) == ["infinite_languages"] and result["uus"].value is False
    assert len(result.outcomes) == 1
    path.write_text("domain N language B = {1} expect uus = true")
    assert cli("check", path, "--only", "infinite_languages").code == 1
    assert set(telltale.catalogue(uus=True)) > {"metric_example_4_5_primes"}
    metric = read_text("domain N space R language A = N expect uus = true")
    assert metric.expectations[0].property == "uus"
