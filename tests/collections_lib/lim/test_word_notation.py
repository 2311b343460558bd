"""Sets of words mean what they say, and mistakes in them are placed."""

import re
from itertools import product

import pytest

from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_region
from collections_lib.lim.reader import read_text
from collections_lib.logic.terms import repeated
from verifier.languages.language import Language
from verifier.validation import validate

HEAD = 'domain strings over "ab" const c = 2\nlanguage L = '
TAIL = "\nfor w in words, k in N"
WORDS = ["".join(each) for size in range(7) for each in product("ab", repeat=size)]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("words", ".*"),
        ("Σ* \\ {w}", "(?!ab$).*"),
        ("w * words", "ab.*"),
        ("w·Σ*", "ab.*"),
        ("Σ^* · w", ".*ab"),
        ('{"a", "bb"} * w * {""}', "(a|bb)ab"),
        ('{w * "a", w^2, "b"^k, "a"², w^0}', "aba|abab|bbb|aa|"),
        ('{ "a"^n * "b"^k for n in N }', "a*bbb"),
        ('{ "ab"^n for n in N where n >= c }', "(ab){2,}"),
        ("Σ^k", "..."),
        ('{"aa", "b"}^c', "(aa|b){2}"),
        ('(words \\ regex "a*")^2', ".*b.*b.*"),
        ('regex "a*b{k}"', "a*b{3}"),
        ('regex "(a|bb){c}"', "(a|bb){2}"),
        ('regex "(a{c})*"', "(aa)*"),
        ('regex "[ab]{k,}|a{,c}"', ".{3,}|a{0,2}"),
        ('regex "(ab|ba){c,k}"', "(ab|ba){2,3}"),
        ('regex "b{k + 1}a?"', "b{4}a?"),
        ("{ x : |x| <= |w| + k }", ".{0,5}"),
        ("{ x : prefix(x, w) }", "|a|ab"),
        ("{ x : lex(w, x) }", "ab.*|b.*"),
        ('{ x : x != "" and x * "b" != w }', "(?!a$).+"),
    ],
)
def test_a_set_has_these_words(text, pattern):
    collection = read_text(HEAD + text + TAIL)
    validate(collection)
    points = collection.families[0].at([repeated("ab"), 3]).region
    again = Fragments(collection.domain).region(format_region(points, collection.domain))
    for each in (points, again):
        language = Language(each, collection.domain)
        assert [x for x in WORDS if x in language] == [x for x in WORDS if re.fullmatch(pattern, x)]


@pytest.mark.parametrize(
    ("text", "place", "reason"),
    [
        ("{w * k}", "k}", "no word"),
        ("{w * 2}", "2", "to repeat a word"),
        ("w * N", "N", "no word"),
        ("{w + 1}", "w", "is a word"),
        ("{ x : |x| == w }", "w", "a word, but a number"),
        ("{ x : prefix(k, x) }", "k", "no word"),
        ("{ x : lex(x) }", "lex", "two words"),
        ("{ x : x <= w }", "<=", "several orders"),
        ('{w * "c"}', '"c"', "not in the alphabet"),
        ('{"a"^-1}', "-1", "can be negative"),
        ('{"a"^(k - 1)}', "(k", "can be negative"),
        ('regex "a{k - 1}"', "regex", "can be negative"),
        ('regex "a{w}"', "{w", "is a word"),
        ('regex "(a{k})*"', "(a", "inside a repetition"),
        ('regex "(a|bb){k}"', "{k", "one length"),
        ("{w^k}", "w", "only a fixed word"),
        ('"a"^k * "b"^k', '"a"', "the set with it"),
        ('{"a"* "b"}', "*", "two ways"),
        ('{"a"^100000}', '"a"', "limit of 20,000"),
        ("{(w^1000)^1000}", "(w", "limit of 20,000"),
    ],
)
def test_a_mistake_gets_its_place_and_reason(text, place, reason):
    with pytest.raises(InputError, match=re.escape(reason)) as caught:
        validate(read_text(HEAD + text + TAIL))
    where = caught.value.location
    assert (where.line, where.column) == (2, len("language L = ") + 1 + text.index(place))


def test_words_is_a_keyword_only_where_it_has_no_other_meaning():
    own = read_text('domain strings over "ab" let words = {"a"} language L = words')
    assert Language(own.families[0].region, own.domain) == {"a"}
    numbers = read_text("domain N const Σ = 3 const words = 2 language L = {Σ*words, Σ*(1)}")
    assert Language(numbers.families[0].region, numbers.domain) == {6, 3}
