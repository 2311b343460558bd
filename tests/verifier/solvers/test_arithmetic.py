"""The finders' arithmetic, against brute force and against isl."""

from itertools import product

import pytest
from random_formulas import sample
from textbook import by_isl

from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import exists, forall, ge, infinitely_many, within
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import variable, variables
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.smt.solver import Model, Solver, solve
from verifier.kernel.theories.integers import blocks, expand
from verifier.solvers.linear.cones import Cone
from verifier.solvers.linear.counting import split
from verifier.solvers.linear.instantiation import Search, find_model, searching
from verifier.solvers.linear.rays import find_ray
from verifier.solvers.linear.selection import select
from verifier.solvers.memory import start_afresh

READ = Fragments(Domain("Z")).over("xya")
PREFIXES = [
    lambda f: forall("x", f),
    lambda f: forall("x", exists("a", f)),
    lambda f: infinitely_many("x", f),
    lambda f: ~infinitely_many("x", f),
    lambda f: infinitely_many("a", forall("x", f)),
]


@pytest.mark.parametrize("floors", [False, True])
def test_the_search_agrees_with_isl_and_its_hints_convince_the_kernel(floors):
    answers = set()
    for seed in range(60):
        text, _ = sample(seed, "xa", depth=1)
        sentence = PREFIXES[seed % len(PREFIXES)](READ.formula(text))
        with Search(sentence, floors=floors) as search:
            satisfiable = search.model() is not None
        assert satisfiable == by_isl(exists("a", sentence)), text
        assert satisfiable == (solve(*expand(sentence, search.hints)) is not None), text
        answers.add(satisfiable)
    assert answers == {True, False}


def test_a_search_that_limits_cut_short_goes_on_to_the_right_answer():
    interruptions = 0
    for seed in range(60):
        text, _ = sample(seed, "xa", depth=1)
        sentence = PREFIXES[seed % len(PREFIXES)](READ.formula(text))
        start_afresh()
        for effort in range(3_000, 300_000, 3_000):
            try:
                with effort_limit(effort), searching(sentence) as search:
                    satisfiable = search.model() is not None
                break
            except Inconclusive:
                interruptions += 1
        else:
            pytest.fail(text)
        assert satisfiable == by_isl(exists("a", sentence)), text
        assert satisfiable == (solve(*expand(sentence, search.hints)) is not None), text
    assert interruptions > 20


def test_a_solver_that_a_limit_ended_leaves_nothing_for_the_next():
    with pytest.raises(Inconclusive), effort_limit(4_000), Solver(READ.formula("x > 0")) as solver:
        assert solver.model() is not None
        solver.model(READ.formula("y > x"))
    assert solve(READ.formula("x == -1")) == {"x": -1}


def test_only_the_same_conjuncts_count_as_refuted():
    low, high, odd = map(READ.formula, ["x >= 2", "x <= 2", "x % 2 == 1"])
    assert solve(low & high, odd) is None
    assert solve(low, high & odd) is None
    assert solve(low & high) == {"x": 2}
    assert solve(low | high, odd) is not None


@pytest.mark.parametrize("start", [None, Model(x=9, y=20), Model(x=-3, y=0)])
def test_a_cone_is_found_from_a_good_start_or_despite_a_bad_one(start):
    formula = READ.formula("x % 3 == 0 and (y > 2*x > 0 or (x == -3 and y == 0))")
    cone = Cone(formula, [["x", "y"]])
    found = cone.find(formula & ge(cone.shifts[0]["x"], 1), "xy", start=start)
    at = found.terms([variable("t")])
    points = [tuple(at[name].value({"t": t}) for name in "xy") for t in range(3)]
    assert points == [(3, 7), (6, 13), (9, 19)]


@pytest.mark.parametrize("floors", [False, True])
def test_selected_terms_satisfy_the_formula(floors):
    for seed in range(150):
        text, truth = sample(seed, "xya")
        for x, y, a in [(3, -2, 1), (-7, 11, -4)]:
            if truth(x, y, a):
                terms = select(READ.formula(text), "xy", Model(x=x, y=y, a=a), floors=floors)
                assert truth(*(term.value({"a": a}) for term in terms), a), text


def test_a_ray_stays_inside_and_a_set_without_one_is_bounded():
    for seed in range(60):
        text, truth = sample(seed, "xy", depth=1)
        formula = READ.formula(text)
        if (ray := find_ray(formula, ["x", "y"])) is None:
            assert solve(formula, ~within(variables("xy"), 10**6)) is None, text
        else:
            assert ray.at(0) != ray.at(1)
            assert all(truth(ray.at(t)["x"], ray.at(t)["y"]) for t in (0, 1, 2, 5, 10**9)), text


@pytest.mark.parametrize("names", ["x", "xy"])
def test_blocks_list_each_point_once(names):
    radius = 30 if names == "x" else 3
    for seed in range(25):
        text, truth = sample(seed, names, depth=1)
        points = Region(tuple(names), READ.formula(text) & within(variables(names), radius))
        box = product(range(-radius, radius + 1), repeat=len(names))
        assert sorted(blocks.points(split(points))) == [p for p in box if truth(*p)], text


def test_counting_does_not_visit_the_points():
    text = "0 <= x < 10^40 and x % 6 != 1 and 0 <= y < 10^30 and y % 1000 == 3"
    expected = (10**40 - (10**40 + 4) // 6) * 10**27
    assert blocks.size(split(Region(("x", "y"), READ.formula(text)))) == expected


def test_a_model_satisfies_the_real_quantifier():
    sentence = READ.formula("a > 0 and forall x in {1..12}: (a + x) % 13 != 0")
    assert find_model(sentence)["a"] % 13 == 0


def test_the_effort_limit_stops_a_search():
    positive = ge(variable("x"), 1)
    with pytest.raises(Inconclusive), effort_limit(10_000):
        for _ in range(100):
            assert holds(positive, solve(positive))
