"""`witness` statements: read, judged and used."""

import pytest
from helpers import cli, cli_json, collection, decide, value

from collections_lib.errors import InputError
from verifier.finders.stated import findings
from verifier.inquiry import Inquiry
from verifier.judging.verdicts import judge
from verifier.kernel.proof import View
from verifier.validation import validate

STEPS = "domain Z\nlanguage P = { a + d*n for n in N } for a in Z, d in N+\n"
HOLES = "domain N\nlanguage All = N\nlanguage L = N \\ {i} for i in N\n"
SETS = (
    "domain Z\nlanguage L = N union F for finite F subset Z \\ N\n"
    "language M = { x : x < 0 } union A for any A subset N\n"
)
MULTIPLES = "domain N language L = { k*n for n in N } for k in N "
SIGNED = "domain Z language L = { b^n for n in N } for b in Z "
TWO_WAY = STEPS + "language Q = { a + d*n for n in Z } for a in Z, d in N+\n"
WORDS = (
    'domain strings over "ab" language A = regex "a*" language E = regex "(aa)*"\n'
    'language H = regex "a*" \\ {"a"} language B = regex "b*|a" language F = {"ab"}\n'
)
LINE = HOLES + "space R scales 1, 1\n"
ONWARDS = "closure = { y + (y - x)*n for n in N } for x, y in "


def judged(source, witness):
    return judge(collection(f"{source}witness {witness}"), 0, 30)


@pytest.mark.parametrize(
    ("source", "witness"),
    [
        (STEPS, "tell_tale P(a, d) = {a, a + d}"),
        (STEPS, "sample = {0}"),
        (STEPS, ONWARDS + "Z"),
        (STEPS, "infinite_subset P = { a + 2*d*n for n in N }"),
        (STEPS, "core P = ({a, a + d}, Z)"),
        (HOLES, "decoy All = L(i) for i in N"),
        (HOLES, "weak_tell_tale All = {}"),
        (HOLES, "sample = {0..1000000}"),
        (HOLES, "growing_samples = {k..2*k} for k in N"),
        (HOLES, "no_core = All"),
        (SETS, "tell_tale L = F"),
        (SETS, "weak_decoy M(N) = M({0..t}) for t in N"),
        (SETS, "growing_samples = {-t..t} for t in N"),
        (SETS, "no_core = M(N)"),
        (MULTIPLES, "finite_language = L(0)"),
        (SIGNED, "finite_language = L(-1)"),
        (TWO_WAY, "decoy Q(0, 1) = P(-t*t, 1) for t in N"),
        (STEPS, "closure = { z : z >= y and (z - x) % (y - x) == 0 } for x, y in Z"),
        (WORDS, 'tell_tale A = {"a"}'),
        (WORDS, 'weak_tell_tale A = {"aaa"}'),
        (WORDS, 'sample = {"a"}'),
        (WORDS, "finite_language = F"),
        (WORDS, "no_core = F"),
        (WORDS, 'infinite_subset A = regex "aaa+"'),
        (WORDS, 'core A = ({}, regex "(aa)*")'),
        (LINE, "decoy All = L(i) for i in N"),
        (LINE, "infinite_subset L = {i + 1..}"),
    ],
)
def test_proved(source, witness):
    assert judged(source, witness).value is True


@pytest.mark.parametrize(
    ("source", "witness", "why"),
    [
        (STEPS, "tell_tale P = {a}", "P(0, 2) lies inside P(0, 1) and misses {1, 3,"),
        (STEPS, "tell_tale P = {a, a + 1}", "P(0, 2) lacks the stated points {1}"),
        (STEPS, "weak_tell_tale P = { a + d*n for n in N }", "for P(0, 1) the sample is infinite"),
        (STEPS, "sample = {0, 1}", "{0, 1} has an infinite closure"),
        (STEPS, ONWARDS + "N", "leaves out the sample {0, -1}"),
        (STEPS, "closure P = {x..} for x in Z", "but lacks"),
        (STEPS, "infinite_subset P = { a + 2*n for n in N }", "P(0, 3) lacks"),
        (STEPS, "finite_language = P(0, 1)", "P(0, 1) is infinite"),
        (STEPS, "finite_language = P(0, 0)", "P(0, 0) is not in the collection"),
        (STEPS, "core P = ({a}, Z)", "P(0, 2) lies between the sample {0} and P(0, 1)"),
        (HOLES, "tell_tale All = {0..99}", "L(100) lies inside All and misses {100}"),
        (HOLES, "weak_decoy All = L(i) for i in N", "L(0) misses only {0}"),
        (HOLES, "decoy All = L(i) for i in {0..3}", "contains the points {0, 1, 2, 3} of All"),
        (HOLES, "decoy L(0) = L(i) for i in N", "L(1) has points outside L(0): {0}"),
        (HOLES, "sample = {-1}", "no language contains {-1}"),
        (HOLES, "growing_samples = {k, k + 1} for k in N", "sample number 3 is {3, 4}"),
        (HOLES, "no_core = L(0)", "share infinitely many points"),
        (SETS, "tell_tale L = {}", "L({}) lies inside L({-1}) and misses {-1}"),
        (SETS, "infinite_subset M = A", "for M({}) the set is finite"),
        ("domain N language L = {5..} union A for any A subset N ", "sample = {1}", "infinite"),
        (MULTIPLES, "sample = {0, 5}", "infinite closure: {0, 5, 10,"),
        (SIGNED, "finite_language = L(-2)", "L(-2) is infinite"),
        (HOLES, "growing_samples = {0..t} inter {0..50} for t in N", "has fewer points"),
        (WORDS, 'tell_tale A = {"aaa"}', 'H contains; H lies inside A and misses {"a"}'),
        (WORDS, 'tell_tale A = {"b"}', 'A lacks the stated words {"b"}'),
        (WORDS, 'tell_tale A = regex "a+"', "the sample is infinite"),
        (WORDS, 'weak_tell_tale A = {""}', 'E contains; E lies inside A and misses {"a",'),
        (WORDS, 'sample = {"aa"}', 'infinite closure: {"", "aa", "aaaa",'),
        (WORDS, 'sample = {"ba"}', "no language contains"),
        (WORDS, "finite_language = A", "A is infinite"),
        (WORDS, "no_core = A", 'between {""} and A share infinitely many words'),
        (WORDS, 'infinite_subset A = {"a"}', 'for A the set is finite: {"a"}'),
        (WORDS, 'core A = ({"aaa"}, regex ".*")', 'H lies between the sample {"aaa"} and A'),
        (LINE, "tell_tale All = {0}", "L(1) lies inside All and misses {1}"),
    ],
)
def test_refuted_with_values(source, witness, why):
    verdict = judged(source, witness)
    assert verdict.value is False
    assert why in verdict.argument


@pytest.mark.parametrize(
    ("witness", "column", "message"),
    [
        ("telltale L = {}", 9, "did you mean 'tell_tale'"),
        ("tell_tale = {}", 1, "needs a name"),
        ("tell_tale K = {}", 19, "unknown language 'K'"),
        ("tell_tale L(3) = {}", 19, "write L(i)"),
        ("tell_tale L = {j}", 24, "unknown name 'j'"),
        ("tell_tale L = {(i, i)}", 23, "wrong arity"),
        ("tell_tale L = {10 // i}", 30, "divisor"),
        ("tell_tale L = {i} for i in N", 27, "takes no 'for'"),
        ("decoy All = L(1)", 1, "needs a 'for'"),
        ("decoy All = L(t, t) for t in N", 21, "wrong arity"),
        ("decoy L(t) = L(t) for t in N", 17, "unknown name 't'"),
        ("decoy All = N for t in N", 21, "name of a language"),
        ("growing_samples = {t} for t in Z", 31, "range over N"),
        ("closure L = N for i in N", 23, "'i' is a parameter"),
        ("core L = N", 18, "a sample and a core"),
    ],
)
def test_mistakes_are_placed(witness, column, message):
    with pytest.raises(InputError) as caught:
        validate(collection(f"{HOLES}witness {witness}"))
    assert (caught.value.location.line, caught.value.location.column) == (4, column)
    assert message in caught.value.message


@pytest.mark.parametrize(
    ("source", "witness", "message"),
    [
        (WORDS, "sample = {1}", "words, not numbers"),
        (LINE, "sample = {0}", "no 'sample' witness in a metric space"),
    ],
)
def test_witnesses_that_the_collection_cannot_have(source, witness, message):
    with pytest.raises(InputError, match=message):
        validate(collection(f"{source}witness {witness}"))


def test_a_family_of_sets_of_words_is_a_rival_for_a_witness():
    source = WORDS + 'language M = { w : w in regex "a|b" and i >= 1 } for i in N '
    assert judged(source, 'tell_tale A = {"a"}').status
    assert judged(source, "tell_tale A = {}").value is False


@pytest.mark.parametrize(
    ("source", "code"),
    [(WORDS + 'witness sample = {"a"}', 0), (LINE + "witness no_core = L(0)", 1)],
)
def test_the_exit_code_with_strings_and_metrics(tmp_path, source, code):
    file = tmp_path / "stated.lim"
    file.write_text(source)
    assert cli("check", file, "--only", "closure_dimension,stable_infinite_coverage").code == code


def test_numbers_past_the_limit_are_no_fault():
    powers = "domain N language L = { b^n for n in N } for b in {2..} "
    assert judged(powers, "finite_language = L(10^9999)").value is not True
    roots = "domain N language L = { x : x^9 >= k } for k in N "
    stated = roots + "witness sample = {10^9999} witness closure = N for x in N"
    assert value(stated, "closure_dimension") in (0, None)
    with pytest.raises(InputError, match="digits"):
        validate(
            collection("domain N language L = {b^9..} for b in N witness no_core = L(10^9999)")
        )


def test_a_huge_stated_sample_is_not_listed():
    stated = "witness sample = { n*n for n in {0..10^9} } witness closure = N for x in N"
    assert value(HOLES + stated, "closure_dimension") == "inf"


def test_stated_witnesses_are_the_ones_reported():
    tower = "domain N language All = N language L = { k*k for k in N } union {0..n} for n in N "
    assert (
        "L(3*t + 5)"
        in decide(f"{tower}witness decoy All = L(3*j + 5) for j in N", "angluin").argument
    )
    steps = f"{STEPS}witness sample = {{7}} witness {ONWARDS}Z"
    assert decide(steps, "closure_dimension").argument.startswith(
        "the sample {7} has a finite closure"
    )


@pytest.mark.parametrize(
    ("source", "witness", "name", "fact"),
    [
        (STEPS, "tell_tale P = {a, a + d}", "angluin", "angluin = true"),
        (STEPS, "tell_tale P = {a, a + d}", "weak_angluin", "weak_angluin = true"),
        (STEPS, "infinite_subset P = { a + 2*d*n for n in N }", "infinite_languages", "true"),
        (STEPS, "core P = ({a, a + d}, Z)", "core_condition", "true"),
        (STEPS, "sample = {0}", "closure_dimension", ">= 1"),
        (STEPS, ONWARDS + "Z", "closure_dimension", "<= 1"),
        (STEPS, "closure = Z for x in Z", "closure_dimension", None),
        (STEPS, "tell_tale P = {a}", "angluin", None),
        (HOLES, "decoy All = L(i) for i in N", "angluin", "false"),
        (HOLES, "decoy All = L(i) for i in N", "weak_angluin", None),
        (HOLES, "decoy All = L(t + u) for t, u in N", "angluin", "false"),
        (HOLES, "decoy All = L(t % 4) for t in N", "angluin", None),
        (HOLES, "growing_samples = {k..2*k} for k in N", "closure_dimension", "inf"),
        (HOLES, "sample = N", "closure_dimension", None),
        (HOLES, "no_core = All", "core_condition", "false"),
        (SETS, "weak_decoy M(N) = M({0..t}) for t in N", "weak_angluin", "false"),
        (SETS, "growing_samples = {-t..t} for t in N", "closure_dimension", "inf"),
        (SETS, "no_core = M(N)", "core_condition", "false"),
        (MULTIPLES, "finite_language = L(0)", "infinite_languages", "false"),
    ],
)
def test_a_witness_alone_gives_a_rule_that_the_kernel_accepts(source, witness, name, fact):
    inquiry = Inquiry(collection(f"{source}witness {witness}"))
    found = next(findings(inquiry, name), None)
    assert found is None if fact is None else str(inquiry.confirm(found.rule)).endswith(fact)


def test_a_witness_for_one_family_serves_its_cases():
    text = f"{SETS.replace('any', 'finite')}witness tell_tale L = F union {{41}} "
    text += "witness infinite_subset L = {41..}"
    for view in (View(), View(("L",))):
        for name in ("angluin", "infinite_languages"):
            assert "41" in Inquiry(collection(text), view).verdict(name).argument


def test_a_wrong_witness_proves_nothing():
    assert value(HOLES + "witness tell_tale All = {0} witness tell_tale L = {}", "angluin") is False
    assert value(STEPS + "witness growing_samples = {0..t} for t in N", "closure_dimension") == 1


def test_a_witness_about_dropped_families_is_not_used():
    whole = collection(HOLES + "witness decoy All = L(i) for i in N")
    assert Inquiry(whole).value("angluin") is False
    assert Inquiry(whole, View(("L",))).value("angluin") is True
    assert validate(whole.on(["L"])) == []


def test_a_refuted_witness_exits_1_though_the_property_holds(tmp_path):
    file = tmp_path / "steps.lim"
    file.write_text(STEPS + "witness tell_tale P = {a}\nexpect angluin = true\n")
    code, report = cli_json("check", file, "--only", "angluin")
    (result,) = report["results"]
    assert (code, result["properties"]["angluin"]["value"]) == (1, True)
    assert [(w["line"], w["outcome"]) for w in result["witnesses"]] == [(3, "refuted")]
    assert len(result["expectations"]) == 1
    shown = cli("check", file, "--only", "angluin").out
    assert "steps.lim:3:1: refuted: witness tell_tale P = {a}" in shown
    assert cli("check", file, "--only", "countable").code == 0


def test_an_unknown_names_the_witness_that_would_settle_it(tmp_path):
    file = tmp_path / "twins.lim"
    twins = "{ x : prime(x) and prime(x + 2) }"
    file.write_text(f"domain N language L = {twins} witness infinite_subset L = {twins}")
    code, report = cli_json("check", file, "--only", "infinite_languages")
    (result,) = report["results"]
    assert (code, result["witnesses"][0]["outcome"]) == (3, "undecided")
    assert "witness infinite_subset L = SET" in result["properties"]["infinite_languages"]["reason"]


@pytest.mark.parametrize(
    ("entry", "witness", "why_not"),
    [
        ("prefixes", "tell_tale P = {w}", None),
        ("prefixes", 'tell_tale P = {w * "a"}', 'P("a") lies inside P("")'),
        ("prefixes", "core P = ({w}, w * words)", None),
        ("prefixes", "core P = ({}, w * words)", "lacks the core's words"),
        ("prefixes", "closure = u * words for u in words", None),
        ("prefixes", "closure = words for u, v in words", 'P("a") contains the sample'),
        ("prefixes", 'sample = {"a", "b"}', "has an infinite closure"),
        ("co_singletons", 'decoy All = L("a"^(t+1)) for t in N', None),
        ("co_singletons", "decoy All = L(w) for w in words", None),
        ("co_singletons", 'decoy All = L(w) for w in {"a", "b"}', "none of the decoys"),
        ("co_singletons", "weak_decoy All = L(w) for w in words", 'L("") misses only {""}'),
        ("co_singletons", "growing_samples = { x : |x| == t } for t in N", None),
        ("co_singletons", 'growing_samples = { "a"^i for i in {1..t} } for t in N', None),
        ("co_singletons", 'growing_samples = { "a"^i for i in {2..t} } for t in N', "fewer"),
        ("co_singletons", "no_core = All", None),
        ("co_singletons", 'no_core = L("a")', "share infinitely many words"),
        ("co_singletons", 'infinite_subset L = regex "a*"', 'L("") lacks'),
        ("superfinite", "tell_tale Fin = F", None),
        ("superfinite", "tell_tale Fin = {}", 'Fin({}) lies inside Fin({""})'),
        ("superfinite", 'finite_language = Fin({"a", "bb"})', None),
    ],
)
def test_witnesses_for_families_of_words(entry, witness, why_not):
    verdict = judged(collection(f"word_{entry}").text, witness)
    assert verdict.value is (why_not is None)
    assert (why_not or "") in verdict.argument


@pytest.mark.parametrize(
    ("entry", "witness", "name", "expected"),
    [
        ("prefixes", "tell_tale P = {w}", "angluin", True),
        ("prefixes", "core P = ({w}, w * words)", "core_condition", True),
        ("prefixes", "closure = u * words for u in words", "closure_dimension", 0),
        ("co_singletons", "decoy All = L(w) for w in words", "angluin", False),
        ("co_singletons", 'decoy All = L(w) for w in regex "b*a"', "angluin", False),
        ("co_singletons", 'sample = {"a", "bb"}', "closure_dimension", 2),
        ("cofinite", "growing_samples = { x : |x| == t } for t in N", "closure_dimension", "inf"),
    ],
)
def test_a_witness_about_words_makes_a_rule(entry, witness, name, expected):
    source = collection(f"{collection(f'word_{entry}').text}witness {witness}")
    inquiry = Inquiry(source)
    rule = next(findings(inquiry, name)).rule
    assert inquiry.attempt(rule) is not None
    assert rule.conclusion(source).value == expected
