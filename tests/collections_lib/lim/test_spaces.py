from fractions import Fraction
from itertools import product

import pytest
from helpers import cli, collection

import telltale
from collections_lib.lengths import Length, compare_sums
from collections_lib.lim.bracketing import bracketed
from collections_lib.logic.evaluation import holds
from collections_lib.logic.terms import constant
from verifier.kernel.theories.metric import Geometry

WEIGHTED = """domain N^2 const r = 2
space l2: (0, k) -> 2*r * e(k), (1, k) -> 3/sqrt(2) * e(k) where k > 0, (2, 0) -> 0,
    (row, k) -> e(row, k), weight(k) = 1/4 where k % 2 == 0
scales 1, 1 language L = N^2"""


@pytest.mark.parametrize(
    ("text", "square"),
    [("0.1", "1/100"), ("3/sqrt(2)", "9/2"), ("2sqrt(1/2)", "2"), ("(1/2)*sqrt(0.5)", "1/8")],
)
def test_scales_are_exact_and_read_back(text, square):
    scales = collection(f"domain N space R scales {text}, 1 language L = N").scales
    assert scales.adversary == Length(Fraction(square))
    assert collection(f"domain N space R scales {scales} language L = N").scales == scales


def test_the_first_clause_places_a_point_and_weights_shrink_it():
    space = collection(WEIGHTED).space
    places = {point: space.place(point) for point in [(0, 1), (0, 2), (1, 1), (1, 0), (2, 0)]}
    assert {point: (str(length), axis) for point, (length, axis) in places.items()} == {
        (0, 1): ("4", (1,)),
        (0, 2): ("2", (2,)),
        (1, 1): ("sqrt(9/2)", (1,)),
        (1, 0): ("1", (1, 0)),
        (2, 0): ("0", ()),
    }


@pytest.mark.parametrize(
    "text",
    [WEIGHTED]
    + [
        f"domain Z^2 space {space} scales 1, 1 language L = Z^2"
        for space in ("R^2", "R^2: norm = l1", "R^2: norm = max", "discrete")
    ],
)
def test_formulas_and_numbers_give_the_same_balls(text):
    assert collection("\n".join(bracketed(text))).space == collection(text).space
    geometry = Geometry(collection(text))
    points = list(product(range(3), repeat=2))
    for square, x, y in product((Fraction(1, 2), 1, 2, 4, 5, Fraction(41, 2)), points, points):
        radius = Length(Fraction(square))
        formula = geometry.near([*map(constant, x)], [*map(constant, y)], radius)
        assert holds(formula, {}) == geometry.space.near(x, y, radius)


def test_sums_of_roots_compare_exactly():
    for squares in product((0, 1, 2, 8, 18), repeat=4):
        a, b, c, d = (Length(Fraction(each)) for each in squares)
        gap = float(a) + float(b) - float(c) - float(d)
        assert compare_sums((a, b), (c, d)) == (gap > 1e-9) - (gap < -1e-9)


def test_the_new_words_are_not_reserved():
    text = "domain N const sqrt = 2 let norm = {sqrt} language weight = norm union {e} for e in N"
    assert collection(text).families[0].name == "weight"


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ("space R^2 scales 0, 1", "a scale must be positive"),
        ("space R^2 scales 1, -sqrt(2)", "a scale must be positive"),
        ("space R^2 scales sqrt(sqrt(2)), 1", "sqrt takes a rational number"),
        ("space R^2 scales 1/0, 1", "divisor is zero"),
        ("space R^2: norm = l3", "expected norm = l1"),
        ("space R^3", "does not lie in this space"),
        ("space Q", "expected R, R^k, l2 or discrete"),
        ("space discrete: norm = l1", "takes no details"),
        ("space R^2 centres anywhere", "'ambient' or 'internal'"),
        ("space l2", "say where the points lie"),
        ("space l2: k -> e(k)", "wrong arity"),
        ("space l2: (r, k) -> 2 * k", "expected a clause"),
        ("space l2: (r, k) -> c * e(k)", "unknown name 'c'"),
        ("space l2: (r, k) -> e(r * k)", "an axis must be linear"),
        ("space l2: (r, k) -> e(r, k), weight(k) = 0", "a weight must be a positive"),
        ("space l2: (r, k) -> e(k)", "two points of the domain in one place"),
        ("space l2: (0, k) -> e(k)", "does not place"),
    ],
)
def test_bad_spaces_are_refused_with_their_place(statements, message, tmp_path):
    path = tmp_path / "bad.lim"
    path.write_text(f"domain N^2\n{statements}\nlanguage L = N^2\n")
    ran = cli("check", path, "--only", "countable")
    assert ran.code == 2
    assert message in ran.err and f"bad.lim:{3 if 'not place' in message else 2}:" in ran.err


def test_a_scale_without_uus_names_the_language():
    text = "domain N space l2: k -> e(k) scales 1, 1/2 language L = N"
    verdict = telltale.check(telltale.parse(text), "generatable")["generatable"]
    assert verdict.status == "not_applicable"
    assert "finitely many balls of radius 1 cover L" in verdict.reason
