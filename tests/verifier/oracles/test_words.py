"""Listing and querying families of words, against Python's own strings."""

import re
from itertools import islice, product
from random import Random

import pytest
from helpers import collection

import telltale
from collections_lib.errors import InputError
from collections_lib.lim.printing import format_region
from verifier.oracles import Oracles

AB = 'strings over "ab"'
WORDS = ["".join(each) for size in range(7) for each in product("ab", repeat=size)]


def oracles(source):
    return Oracles(collection(source if source.startswith("word_") else f"domain {AB} {source}"))


def names(languages, count):
    return [each.name for each in islice(languages, count)]


def seen(language):
    return [word for word in WORDS if word in language]


def common_prefix(words):
    return max((x for x in WORDS if all(each.startswith(x) for each in words)), key=len)


def test_arguments_go_by_their_largest_size_and_then_one_by_one():
    family = oracles("language L = {u, v} for u in words, n in N, v in words where |u| + 1 == n")
    tuples = [(u, len(u) + 1, v) for u in WORDS[:7] for v in WORDS[:15]]
    tuples.sort(key=lambda t: (max(t[1], len(t[2])), WORDS.index(t[0]), WORDS.index(t[2])))
    assert names(family.languages(), 60) == [f'L("{u}", {n}, "{v}")' for u, n, v in tuples[:60]]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("word_superfinite", ["All", "Fin({})", 'Fin({""})', 'Fin({"a"})', 'Fin({"", "a"})']),
        ('language L = {u} for u, v in {"a", "bb"} where u != v', ['L("a", "bb")', 'L("bb", "a")']),
        ('language L = {w} for w in {"b"}, n in {40..41}', ['L("b", 40)', 'L("b", 41)']),
        ('language L = F for nonempty F subset {"a", "b"} where "a" not in F', ['L({"b"})']),
    ],
)
def test_the_listed_names_read_back(source, expected):
    family = oracles(source)
    assert names(family.languages(), 5) == expected
    assert [family.language(name).name for name in expected] == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("P(ab)", 'P("ab")'), ("P('ab')", 'P("ab")'), ("P()", 'P("")')],
)
def test_a_name_that_lost_its_quotes_is_offered_with_them(typed, meant):
    with pytest.raises(InputError, match=re.escape(f"write '{meant}'")):
        oracles("word_prefixes").language(typed)


def test_closures_of_random_samples():
    prefixes, intervals = oracles("word_prefixes"), oracles("word_intervals")
    suffixes, random = oracles("language S = words * w for w in words"), Random(1)
    for _ in range(6):
        stem = random.choice(WORDS[:7])
        sample = [stem + random.choice(WORDS[:7]) + stem for _ in range(2)]
        start, end = common_prefix(sample), common_prefix([x[::-1] for x in sample])[::-1]
        for family, inside in (
            (prefixes, [x for x in WORDS if x.startswith(start)]),
            (suffixes, [x for x in WORDS if x.endswith(end)]),
            (intervals, [x for x in WORDS if min(sample) <= x <= max(sample)]),
        ):
            closure = family.closure(sample)
            assert seen(closure) == seen(telltale.language(closure.to_lim(), AB)) == inside
        expected = [f'P("{start[:size]}")' for size in range(len(start) + 1)]
        assert names(prefixes.version_space(sample), 99) == expected


def test_tell_tales_and_cores():
    prefixes, holes = oracles("word_prefixes"), oracles("word_co_singletons")
    assert prefixes.tell_tale('P("ab")') == prefixes.core_sample('P("ab")') == {"ab"}
    assert prefixes.core('P("a")', ["aba", "abb"]) == prefixes.language('P("ab")')
    assert holes.tell_tale("All") is None and holes.core_sample("All") is None
    assert holes.tell_tale("All", weak=True) == set()
    assert holes.between(["a"], holes.language("All") - {"bb"}).name == 'L("bb")'
    assert holes.between(["bb"], holes.language("All") - {"bb"}) is None
    assert oracles("word_superfinite").tell_tale('Fin({"a", "bb"})') == {"a", "bb"}
    assert oracles("word_cofinite").tell_tale('L({"a"})') is None


@pytest.mark.parametrize(
    "text",
    [
        'words * "ab" * words',
        'regex "a*" * "b" * (words \\ {"a", ""})',
        '{ u * "a" for u in words where |u| % 3 == 1 }',
        '{"aa", "abab"} union "b" * regex "a|bb*"',
    ],
)
def test_a_set_of_words_is_printed_with_its_meaning(text):
    words = telltale.language(text, AB)
    printed = format_region(words.region, words.domain)
    assert telltale.language(printed, AB) == words
    pattern = re.fullmatch('regex "(.*)"', words.plainly().to_lim())[1]
    assert [x for x in WORDS if re.fullmatch(pattern, x)] == seen(words)


def test_a_closure_of_families_that_are_read_from_different_sides():
    both = oracles("language P = w * words for w in words language S = words * w for w in words")
    expected = [x for x in WORDS if x.startswith("a") and x.endswith("b")]
    assert seen(both.closure(["aab", "abb"])) == expected


def test_a_few_words_are_tested_without_an_automaton(monkeypatch):
    language = oracles('language L = regex "a*b{k}" for k in N').language("L(37)")
    monkeypatch.setattr("verifier.languages.bases.backend_for", None)
    for n, m in product((0, 5), (0, 36, 37, 38)):
        assert ("a" * n + "b" * m in language) == (m == 37)
