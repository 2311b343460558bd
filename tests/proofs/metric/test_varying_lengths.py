"""Games where lengths depend on the point, and where a point depends on two sets."""

import pytest
from helpers import cli, collection

from collections_lib.catalogue import entries
from collections_lib.lim.reader import read_file
from proofs.balls import Balls, geometry_of
from verifier.languages.covers import covering_number
from verifier.oracles import Oracles

FAR = 10**9  # 2^-FAR has too many digits to be computed
PILES = """domain N^2
space l2: (n, k) -> (3 + 2^-n) * e(k)
scales 1, 1/2
language L = N^2
"""


@pytest.mark.parametrize(
    ("centre", "point", "is_near"),
    [
        ((1, 0), (FAR, 0), True),
        ((0, 0), (FAR, 0), False),
        ((1, 0), (FAR, 1), False),
        ((FAR, 0), (FAR + 1, 0), True),
        ((FAR, 0), (0, 0), False),
    ],
)
def test_a_ball_is_exact_for_lengths_with_too_many_digits(centre, point, is_near):
    geometry = geometry_of(collection(PILES))
    balls = Balls(geometry, geometry.scales.generator)
    balls.add(centre)
    assert (point in balls) is is_near


def test_the_score_is_then_a_lower_bound():
    geometry = geometry_of(collection(PILES))
    assert covering_number(geometry, [(FAR, 0)]) == 1
    assert 2 <= covering_number(geometry, [(0, 0), (0, 1), (0, 2), (FAR, 3)]) <= 4


def test_a_closure_where_a_point_depends_on_two_sets():
    """(2, k, 0) gives its line away, and a point of a line gives nothing away."""
    sample = {(2, 1, 0), (3, 0, 0), (3, 2, 1), (1, 4, 0)}
    closure = Oracles(read_file(entries()["metric_example_4_8"])).closure(sample)
    box = [(x, y, z) for x in range(4) for y in range(5) for z in range(4)]
    line = {(3, 1, z) for z in range(4)}
    assert {point for point in box if point in closure} == {(0, 0, 0), *sample, *line}


def test_the_closure_generator_is_fooled_on_example_4_8():
    options = ["--generator", "closure", "--notion", "uniform_generation", "--phases", "3"]
    assert cli("replay", "metric_example_4_8", *options, "--expect", "fooled").code == 0
