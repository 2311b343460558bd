"""Samples as short formulas."""

from itertools import product
from random import Random

import pytest

from collections_lib.domains import Domain
from collections_lib.logic.formulas import TRUE, disjuncts
from verifier.languages import Language
from verifier.oracles.runs import in_runs


@pytest.mark.parametrize(("arity", "side"), [(2, 9), (3, 5)])
def test_the_runs_have_the_same_points(arity, side):
    random, box = Random(arity), list(product(range(-2, side - 2), repeat=arity))
    points = {each for each in box if random.random() < 0.8}
    region = in_runs(Language.of_points(points, Domain("Z", arity)))
    around = product(range(-3, side - 1), repeat=arity)
    assert {each for each in around if region.contains(each) == TRUE} == points


def test_a_row_and_a_diagonal_are_two_runs():
    points = [*((n, 0) for n in range(50)), *((n, n + 1) for n in range(50))]
    assert len(disjuncts(in_runs(Language.of_points(points, Domain("N", 2))).formula)) == 2
