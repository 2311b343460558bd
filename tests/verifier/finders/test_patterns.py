"""Collections with concatenations that no automaton decides. The answers are derived by hand."""

import pytest
from helpers import accepts, by, cli, collection, decide, values

NAMES = ("infinite_languages", "finite_thickness", "angluin", "weak_angluin", "common_core")
SQUARES = "{ x * x for x in words }"
T, F = True, False
OPEN = None  # beyond the guesses, so it is not asked; a comment may have the answer

# The values of NAMES, and then the closure dimension.
KNOWN = {
    # One infinite language.
    '{ x * "a" * x for x in words }': (T, T, T, T, T, 0),
    # A word has finitely many factors, and whatever starts with it has them all.
    "words * w * words for w in words": (T, T, T, T, F, 0),
    # The parameter is no longer than any word. No word has every prefix, or every middle.
    '{ u * x * x for x in regex ".+" } for u in words': (T, T, T, T, F, OPEN),
    "{ x * w * x for x in words } for w in words": (T, T, T, T, F, OPEN),
    "w * words * w for w in words": (T, T, T, T, F, OPEN),
    # The middle letter tells the two apart, so a closure is a whole language.
    '{ x * "a" * x for x in words } language M = { x * "b" * x for x in words }': (
        T,
        T,
        T,
        T,
        F,
        0,
    ),
    # Squares have an even length, and the words x a x an odd one. The dimension is 0.
    '{ x * x for x in regex ".+" } language M = { x * "a" * x for x in regex ".+" } '
    'language K = { x * y * x for x in regex ".+", y in regex ".+" }': (T, T, T, T, F, OPEN),
    # Even and odd lengths: they share just the two listed words.
    f'{SQUARES} language M = {{ x * "a" * x for x in words }} union {{"aa", "bb"}}': (
        T,
        T,
        T,
        T,
        F,
        2,
    ),
    # Gold's chain below the squares. The dimension is inf.
    f"{{ x * x for x in words where |x| <= n }} for n in N language S = {SQUARES}": (
        F,
        F,
        F,
        F,
        F,
        OPEN,
    ),
    # The co-singletons, inside the squares. Any set of squares is its own closure.
    f"{SQUARES} \\ {{w * w}} for w in words language S = {SQUARES}": (T, F, F, T, F, "inf"),
    # A decreasing chain: a closure is a whole language.
    "{ x * x for x in words where |x| >= n } for n in N": (T, T, T, T, F, 0),
    # {w} is a tell-tale. The thickness is infinite.
    f"{SQUARES} union {{w}} for w in words": (T, OPEN, T, T, T, 0),
    # A long factor is in no word of a sample, and in infinitely many others.
    'words \\ (words * w * words) for w in regex "...+" language All = words': (
        T,
        F,
        F,
        F,
        F,
        OPEN,
    ),
    # Disjoint pairs.
    '{w * w, w * "a" * w} for w in words': (F, T, T, T, F, 2),
}


def over_ab(text):
    return f'domain strings over "ab" language L = {text}'


@pytest.mark.parametrize("text", KNOWN)
def test_known_values(text):
    pairs = zip((*NAMES, "closure_dimension"), KNOWN[text], strict=True)
    known = {name: value for name, value in pairs if value is not OPEN}
    assert values(over_ab(text), known) == known


def test_finitely_many_patterns_are_identifiable_with_no_inclusion_decided():
    patterns = collection("pattern_languages")
    verdict = decide(patterns, "identifiable")
    assert verdict.value is True
    assert not any(each.step.hints for each in verdict.chain())
    assert all(values(patterns, ["exact_breadth", "stable_approximate_breadth"]).values())


def test_an_open_question_gives_its_reason():
    # That a pattern is ever avoided, in a word of any length, takes more than pumping.
    cubes = '{ u * x * x * x * v for u in words, x in regex ".+", v in words }'
    own = "property endless = forall language K: infinite(K)"
    verdict = decide(over_ab(f"words \\ {cubes} {own}"), "endless")
    assert verdict.status == "unknown"
    assert "no guess was proved" in verdict.reason


@pytest.mark.parametrize(
    ("text", "slope", "is_right"),
    [
        ("{ x * w * x for x in words } for w in words", 1, True),
        ("{ x * w * x for x in words } for w in words", 0, False),
        (f"{SQUARES} union {{w}} for w in words", 1, False),
        ("{ x : prefix(x, w) } for w in words", 1, False),
    ],
)
def test_a_word_bounds_the_parameters_only_if_it_does(text, slope, is_right):
    rule = by("Names", property="finite_thickness", radii={"L": {"slope": slope, "offset": 0}})
    assert accepts(over_ab(text), rule) == is_right


def test_stated_witnesses_are_proved_or_refuted(tmp_path):
    path = tmp_path / "stated.lim"
    stated = """{ u * x * x for x in regex ".+" } for u in words
        witness tell_tale L = {u * "aa", u * "bb"}
        witness infinite_subset L = { u * "b"^n for n in N+ }"""
    path.write_text(over_ab(stated))
    out = cli("check", path, "--only", "angluin,infinite_languages").out
    assert "1 proved, 1 refuted" in out
    assert "refuted: witness infinite_subset" in out


def test_show_and_truncate():
    assert "aa, bb" in cli("show", "pattern_languages").out.replace('"', "")
    assert cli("truncate", "pattern_languages").code == 0


def test_a_set_inside_a_pattern_is_no_fault():
    # Finite languages are their own tell-tales.
    verdict = decide(over_ab("{ x * x for x in F } for finite F subset words"), "angluin")
    assert verdict.value is not False


def test_claims_about_word_equations():
    claims = """words claim forall u, v in words: u * v == v * u
        claim forall u, v in words: u * u == v * v -> u == v"""
    assert values(over_ab(claims), ["claim 1", "claim 2"]) == {"claim 1": False, "claim 2": True}
