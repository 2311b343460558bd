"""The arithmetic of exponents, against Python's own strings."""

import re
from itertools import islice, product
from random import Random

import pytest
from helpers import seeds

from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import predicate
from collections_lib.logic.terms import concatenation, repeated, variable
from verifier.kernel.theories.words.exponents import in_exponents
from verifier.kernel.theories.words.shapes import pattern_of, shapes_for
from verifier.languages.language import Language
from verifier.solvers.linear.instantiation import find_model

AB = Domain("strings", alphabet="ab")
TEXTS = Fragments(AB)
BLOCKS = ["a", "b", "ab", "ba", "aa", "aab", "abab"]
RELATIONS = {
    "same": str.__eq__,
    "prefix": lambda start, word: word.startswith(start),
    "lex": str.__le__,
    "before": lambda one, other: (len(one), one) < (len(other), other),
}
SHORT = list(islice(AB, 2**9 - 1))


def random_row(random):
    n, m = variable("n"), variable("m")
    counts = [n, m, n, m, 1, n + 1, m - 1, 2 * n]
    blocks = range(random.randint(1, 3))
    return concatenation(repeated(random.choice(BLOCKS), random.choice(counts)) for _ in blocks)


def spelled(row, values):
    return "".join(block.letters * block.times.value(values) for block in row.pieces)


@pytest.mark.parametrize("seed", seeds(3))
def test_atoms_of_rows_agree_with_strings(seed):
    random = Random(seed)
    for _ in range(8):
        one, other = random_row(random), random_row(random)
        pattern = random.choice(["(ab)*a?", ".*bb.*", "(a|ba){2,4}", "(...)*", "a*(ba*b)*"])
        atoms = {kind: predicate(kind, "", (one, other)) for kind in RELATIONS}
        found = {kind: in_exponents(atom, "ab") for kind, atom in atoms.items()}
        matches = in_exponents(predicate("regex", pattern, [one]), "ab")
        for n, m in product(range(-1, 5), repeat=2):
            values = {"n": n, "m": m}
            u, v = spelled(one, values), spelled(other, values)
            assert holds(matches, values) == bool(re.fullmatch(pattern, u)), (u, pattern)
            for kind, relation in RELATIONS.items():
                assert holds(found[kind], values) == relation(u, v), (kind, u, v)


BALANCED = '{ "a"^n * "b"^n for n in N }'
OTHERS = 'words \\ { "a"^n * "b"^m for n, m in N }'


@pytest.mark.parametrize(
    ("sentence", "truth"),
    [
        (f'forall x in {BALANCED}: x in regex "a*b*" and |x| % 2 == 0', True),
        (f'forall x in regex "a*b*": |x| % 2 == 0 -> x in {BALANCED}', False),
        ('forall n in N: "ab"^n * "a" == "a" * "ba"^n', True),
        ('exists n, m in N+: "ab"^n * "a"^m == "a"^m * "ba"^n and m >= 2', False),
        (f"forall x, y in {BALANCED}: |x| > |y| > 0 -> lex(x, y)", True),
        (f"forall x, y in {BALANCED}: |x| > |y| -> lex(x, y)", False),
        (f'exists x in words: prefix(x, "aabb") and x in {BALANCED} and |x| == 2', False),
        # Words without shapes: how many there are of one length matters.
        (f"forall n in N+: exists x in words: |x| == n and x not in {BALANCED}", True),
        (f"forall n in N: exists x in words: |x| == n and x not in {BALANCED}", False),
        (f"exists x, y in {OTHERS}: x != y and |x| == |y| == 2", False),
        (f"exists x, y in {OTHERS}: x != y and |x| == |y| == 3", True),
        (f'forall x in words: x in {BALANCED} or x in regex ".*ba.*" or |x| != 4', False),
        # Some z is y, though y gets shapes only once x has them. Length -1 keeps the cases whole.
        (
            'exists x, y in words: |x| == 2*|y| and (|y| == -1 or (y == x or y in regex "a*b*") '
            "and not exists z in words: |z| == -1 or (z == y or |z| == 2*|y| + 1) and |z| <= |y|)",
            False,
        ),
    ],
)
def test_sentences_keep_their_truth(sentence, truth):
    found = in_exponents(TEXTS.formula(sentence), "ab")
    assert (find_model(found) is not None) == truth


@pytest.mark.parametrize(
    "sentence",
    [
        'exists x, y in words: x * "a" * x == y * y',
        f"forall x in words: exists y in {BALANCED}: prefix(y, x) and |y| > 0",
        f"forall x in words: exists y in {BALANCED}: lex(y, x)",
    ],
)
def test_a_word_without_shapes_may_not_be_looked_into(sentence):
    assert in_exponents(TEXTS.formula(sentence), "ab") is None


@pytest.mark.parametrize(
    ("pattern", "is_bounded"),
    [
        *((each, True) for each in ["a*b*", "(ab)*a*", "b(aab)*(b|ab)a+", "ab|(ba)*b", ".{2}a*"]),
        *((each, False) for each in [".*", "(ab|ba)*", "a*(ba*)*", "b(aa|ab)*"]),
    ],
)
def test_shapes_hold_every_word_of_a_regex(pattern, is_bounded):
    shapes = shapes_for("x", predicate("regex", pattern, [variable("x", "word")]), "ab")
    assert (shapes is not None) == is_bounded
    for word in filter(re.compile(pattern).fullmatch, SHORT if is_bounded else ()):
        assert any(re.fullmatch(pattern_of(each), word) for each in shapes), word


def random_language(random):
    """Its text, and its short words."""
    u, w = random.choices(BLOCKS, k=2)
    v = random.choice(["", "", "b", "ab"])
    condition = random.choice(["n == m", "m <= n + 1", "n + m <= 3", "n == 2*m", "n != m"])
    pairs = (
        p for p in product(range(9), repeat=2) if eval(condition, dict(zip("nm", p, strict=True)))
    )
    text = f'{{ "{u}"^n * "{v}" * "{w}"^m for n, m in N where {condition} }}'
    return text, {u * n + v + w * m for n, m in pairs}.intersection(SHORT)


@pytest.mark.parametrize("seed", seeds(3, 6))
def test_languages_agree_with_their_short_words(seed):
    random = Random(seed)
    (one, first), (other, second) = random_language(random), random_language(random)
    for text, words in [
        (f"{one} union {other}", first | second),
        (f"{one} \\ {other}", first - second),
        (f"words \\ {one}", set(SHORT) - first),
    ]:
        language = Language(TEXTS.region(text), AB)
        listed = [word for word in SHORT if word in words]
        assert [word for word in SHORT if word in language] == listed
        assert language.first(len(listed[:12])) == listed[:12]
        assert Language(TEXTS.region(f"{{ x in {text} : |x| <= 8 }}"), AB).size() == len(words)
