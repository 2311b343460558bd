"""Sets of concatenations, against Python's strings and its regexes with back-references."""

import re
from contextlib import suppress
from itertools import product

import pytest

from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from verifier.kernel.budget import Inconclusive
from verifier.languages.language import Language

AB = Domain("strings", alphabet="ab")
WORDS = ["".join(each) for size in range(9) for each in product("ab", repeat=size)]
SQUARES, MARKED = "{ x * x for x in words }", '{ x * "a" * x for x in words }'
HAS_SQUARE = '{ u * x * x * v for u in words, x in regex ".+", v in words }'


def language(text):
    return Language(Fragments(AB).region(text), AB)


@pytest.mark.parametrize(
    ("text", "regex"),
    [
        (MARKED, r"(.*)a\1"),
        ('{ "ab" * x * x for x in regex ".+" }', r"ab(.+)\1"),
        ('{ x * y * x * y for x in regex "a+", y in regex "b.*" }', r"(a+)(b.*)\1\2"),
        ('{ x * "b"^n * x for x in regex "a.*", n in N where n % 2 == 1 }', r"(a.*)b(bb)*\1"),
        (f'{SQUARES} union {MARKED} union regex "b*"', r"(.*)a?\1|b*"),
        (f"words \\ {SQUARES}", r"(?!(.*)\1$).*"),
        (f'{SQUARES} inter {{ x * y * x for x in regex "ab", y in words }}', r"(?=(.*)\1$)ab.*ab"),
        ("{ x * x * y for x in words, y in words where prefix(y, x) }", r"((.*).*)\1\2"),
    ],
)
def test_membership_and_order(text, regex):
    expected, found = [word for word in WORDS if re.fullmatch(regex, word)], language(text)
    assert [word for word in WORDS if word in found] == expected
    assert found.first(len(expected)) == expected


def test_long_words_are_reached_without_trying_all():
    first = language('{ x * x for x in regex ".{40,}" }').first(2)
    assert first == ["a" * 80, ("a" * 39 + "b") * 2]


def test_inclusion_emptiness_and_size():
    squares, fourth = language(SQUARES), language("{ x * x * x * x for x in words }")
    assert fourth < squares
    assert not squares & language(MARKED)
    assert squares.size() == "inf"
    assert language(f'{SQUARES} inter regex ".{{0,4}}"').size() == 7


def test_a_listing_ends_or_gives_up():
    found = []
    with suppress(Inconclusive):
        found.extend(language(f"words \\ {HAS_SQUARE}"))
    assert found == ["", "a", "b", "ab", "ba", "aba", "bab"]
