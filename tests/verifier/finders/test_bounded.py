"""Collections of words against the same collections over the integers."""

from random import Random

import pytest
from helpers import seeds, values

AB = 'domain strings over "ab"\n'
NAMES = ["infinite_languages", "angluin", "weak_angluin", "closure_dimension", "generatable"]
# Each is one to one in n and m.
WORDS = ['"a"^n * "b"^m', '"ab"^n * "b"^m', '"a"^n * "b" * "a"^m', '"b" * "ab"^n * "a"^m * "bb"']
CONDITIONS = [
    *("m <= n + k", "m == n + k", "n == m and n >= k", "n + m != k", "m <= k", "n == 2*m or n < k"),
    *("n >= k or m == n", "(n + m) % 2 == 0 or n + m <= k", "m == k or n == 1", "n != m or n <= k"),
]


def random_pair(seed):
    random = Random(seed)
    word, conditions = random.choice(WORDS), random.sample(CONDITIONS, 2)
    single = random.choice(["n >= 0", "n == m", "m <= 2*n"])

    def written(point):
        lines = [f"language S = {{ {point} for n, m in N where {single} }}"] + [
            f"language L{i} = {{ {point} for n, m in N where {each} }} for k in N"
            for i, each in enumerate(conditions[: 1 + seed % 2])
        ]
        return "\n".join(lines)

    return AB + written(word), "domain N^2\n" + written("(n, m)")


@pytest.mark.parametrize("seed", seeds(2, 1))
def test_exponents_behave_as_coordinates(seed):
    words, numbers = (values(each, NAMES) for each in random_pair(seed))
    assert words == numbers
    assert words["closure_dimension"] is not None


@pytest.mark.parametrize(
    ("name", "families"),
    [
        ("cone", 'language L = regex "a*" union A for any A subset words'),
        (
            "two_cones",
            'language Down = regex "a+" union A for any A subset regex "b.*"\n'
            'language Up = regex "b.*" union A for any A subset regex "a+"',
        ),
        (
            "bad_union",
            'language Cone = regex "b+" union A for any A subset regex "a.*"\n'
            'language Rest = regex "bb{0,i}" union (regex "a.*" \\ F) '
            'for i in N, finite F subset regex "a.*"',
        ),
        ("all_infinite_sets", "language L = I for infinite I subset words"),
        ("all_infinite_sets", 'language L = { "a"^n * "b"^n for n in A } for infinite A subset N'),
        ("cofinite", "language L = words \\ F for finite F subset words"),
    ],
)
def test_sets_of_words_behave_as_sets_of_integers(name, families):
    names = ["closure_dimension", "generatable"]
    assert values(AB + families, names) == values(name, names)


@pytest.mark.parametrize(
    ("language", "witness", "dimension"),
    [
        ('{ "a"^n * "b"^(n+k) for n in N } union {"ba"}', 'sample = {"ba"}', 1),
        ('{ "a"^n * "b"^n for n in {0..k} }', 'growing_samples = {"ab"} for t in N', "inf"),
    ],
)
def test_a_sample_of_words_is_not_tried_on_the_stand_in(language, witness, dimension):
    text = f"{AB}language L = {language} for k in N\nwitness {witness}"
    assert values(text, ["closure_dimension"]) == {"closure_dimension": dimension}
