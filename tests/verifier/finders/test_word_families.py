"""Verdicts on families of string languages."""

import shutil

import pytest
from against_mona import by_mona
from automatic_families import automatic, for_mona, over_numbers, over_words
from helpers import decide, seeds, values

HEAD = 'domain strings over "ab"\n'
NAMES = ["infinite_languages", "angluin", "weak_angluin", "finite_thickness", "closure_dimension"]
KNOWN = {
    "language All = words language L = words \\ {w} for w in words": [
        True,
        False,
        True,
        False,
        "inf",
    ],
    "language L = Σ* \\ {w} for w in Σ*": [True, True, True, False, "inf"],
    "language P = w * words for w in words": [True, True, True, True, 0],
    "language S = words · w for w in words": [True, True, True, True, 0],
    'language L = regex "a*b{k}" for k in N': [True, True, True, True, 0],
    "language I = { x : lex(u, x) and lex(x, v) } for u, v in words": [
        False,
        True,
        True,
        False,
        "inf",
    ],
    "language All = words language S = { x : |x| <= n } for n in N": [
        False,
        False,
        False,
        False,
        "inf",
    ],
    "language B = Σ^n for n in N": [False, True, True, True, "inf"],
    "language All = words language F = S for finite S subset words": [
        False,
        False,
        False,
        False,
        "inf",
    ],
    "language F = S for finite S subset words": [False, True, True, False, "inf"],
    "language L = words \\ F for finite F subset words": [True, False, True, False, "inf"],
    'language L = regex "a*" union A for any A subset words': [True, False, False, False, 0],
    "language L = { x : |x| in A } for infinite A subset N": [True, False, False, False, "inf"],
    'language A = w * regex ".{,2}" union regex "a*" for w in regex "b.*" '
    'language B = w * regex ".{,2}" union regex "ab+" for w in regex "b.*"': [
        True,
        True,
        True,
        False,
        7,
    ],
}


@pytest.mark.parametrize("text", KNOWN)
def test_known_values(text):
    assert [decide(HEAD + text, name).value for name in NAMES] == KNOWN[text]


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("language All = words language L = words \\ {u, v} for u, v in words", "list_size", 3),
        (
            "language All = words language L = { x : |x| in S } for finite S subset N",
            "angluin",
            False,
        ),
        ("language L = words \\ F for finite F subset words", "list_size", "inf"),
        ("language L = words \\ F for finite F subset words", "stable_infinite_coverage", False),
        ('language L = regex "a*" union A for any A subset words', "countable", False),
        ('language L = regex "a*" union A for any A subset regex "a*|b"', "countable", True),
        (
            "language L = { x : |x| not in S } for finite S subset N "
            "language M = words \\ S for finite S subset words",
            "stable_infinite_coverage",
            False,
        ),
        ("language L = { x : (|x|, 3) in S } for finite S subset N^2", "angluin", True),
        ("language P = w * words for w in words", "noisy_closure_dimension", 2),
        ("language P = w * words for w in words", "characteristic_sets", True),
        ("language P = w * words for w in words", "finitely_identifiable", False),
    ],
)
def test_other_properties(text, name, value):
    assert decide(HEAD + text, name).value == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("language P = w * words for w in words", "tell-tale of P(w): {w}"),
        (
            "language L = F for F subset words where |F| <= 2",
            "tell-tale of L(F): its points among {F_1, F_2}\nF has the points F_1, F_2, in order",
        ),
        ("language All = words language L = words \\ {w} for w in words", 'decoy L("a"^(t + 1))'),
    ],
)
def test_witnesses_read_as_in_a_textbook(text, words):
    assert words in decide(HEAD + text, "angluin").argument


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("forall u, v in words: prefix(u, v) -> P(v) subset P(u)", True),
        ("forall u, v in words: lex(u, v) -> P(v) subset P(u)", False),
        ('exists w in words: |w| == 3 and "aab" in P(w)', True),
        ("forall w in words: exists v in words: P(v) proper subset P(w)", True),
        ("forall language K: exists finite T subset K: |T| <= 1 and closure(T) == K", True),
        ("exists finite T: |T| <= 2 and T != {} and consistent(T) and finite(closure(T))", False),
        ("forall w in words: |{ x : w in P(x) }| <= 5", False),
    ],
)
def test_claims(sentence, value):
    text = f"{HEAD}language P = w * words for w in words claim {sentence}"
    assert decide(text, "claim 1").value is value


@pytest.mark.parametrize("seed", seeds(6))
def test_one_letter_is_the_naturals(seed):
    families, names = automatic(seed, "a"), [*NAMES, "common_core", "eventually_unbounded_closure"]
    assert values(over_words(families, "a"), names) == values(over_numbers(families), names)


@pytest.mark.skipif(shutil.which("mona") is None, reason="MONA is not installed")
@pytest.mark.parametrize("seed", seeds(6))
def test_the_conditions_agree_with_mona(seed):
    families = automatic(seed, "ab")
    for name in ("angluin", "weak_angluin"):
        fails, _ = by_mona(for_mona(families, "ab", name == "weak_angluin"))
        assert decide(over_words(families, "ab"), name).value is (not fails)


@pytest.mark.parametrize(
    ("sample", "value"),
    [
        ('finite T subset regex ".?" where consistent(T)', 1),
        ("finite T subset words where consistent(T) and finite(closure(T))", 0),
    ],
)
def test_a_sample_may_have_a_range(sample, value):
    text = f'{HEAD}language P = w * words for w in regex "b.*" property p = sup |T| for {sample}'
    assert decide(text, "p").value == value
