"""Lengths that depend on the point, against distances between explicit vectors."""

from fractions import Fraction as F
from itertools import combinations, product
from random import Random

import pytest
from helpers import cli, collection, seeds

from collections_lib.errors import InputError
from collections_lib.lengths import Length
from collections_lib.logic.evaluation import holds
from collections_lib.rows import rows_at
from collections_lib.spaces import near_across, near_along

LENGTHS = {
    "2^-n": lambda n: F(1, 2**n),
    "3/2^n": lambda n: F(3, 2**n),
    "(2/3)^(n - 2)": lambda n: F(2, 3) ** (n - 2),
    "1/n": lambda n: F(1, n),
    "(1 - 2^-n)": lambda n: 1 - F(1, 2**n),
    "(1 + 1/n²)": lambda n: 1 + F(1, n * n),
    "n/(2n + 1)": lambda n: F(n, 2 * n + 1),
    "n^3/2^n": lambda n: F(n**3, 2**n),
    "(1 + (n - 6)^2)/n^2": lambda n: F(1 + (n - 6) ** 2, n * n),
    "sqrt(4)^-n": lambda n: F(1, 2**n),
    "n/4": lambda n: F(n, 4),
    "0.75": lambda n: F(3, 4),
}
AXES = {"k": lambda n, k: (k,), "n, k": lambda n, k: (n, k), "n + 1, k": lambda n, k: (n + 1, k)}
SQUARES = [F(1, 16), F(1, 4), F(1, 2), F(9, 16), F(1), F(25, 16), F(2), F(4)]
INDICES = [*range(1, 8), 11, 33, 150]


def random_space(random):
    """A collection, and the length and axis of some points."""
    clauses, places = [], {}
    for row in range(2):
        length, axis = random.choice(list(LENGTHS)), random.choice(list(AXES))
        clauses.append(f"({row}, n, k) -> {length} * e({axis}) where n >= 1")
        for n, k in product(INDICES, range(2)):
            places[row, n, k] = LENGTHS[length](n), AXES[axis](n, k)
    if random.random() < 0.3:
        clauses.append("weight(a, b) = 4^-a where b == 1")
        for x, (c, axis) in places.items():
            places[x] = c / 2 ** axis[0] if axis[1:] == (1,) else c, axis
    return collection(f"domain N^3 space l2: {', '.join(clauses)} language L = {{}}"), places


def row_of(rows, point):
    (row,) = (r for r in rows if holds(r.points.formula, dict(zip("xyz", point, strict=True))))
    return row


@pytest.mark.parametrize("seed", seeds(12))
def test_rows_have_the_true_balls(seed):
    random = Random(seed)
    read, places = random_space(random)
    assert all(read.space.place(x) == (Length.of(c), axis) for x, (c, axis) in places.items())
    radius = Length(random.choice(SQUARES))
    if (rows := rows_at(read.space.parts, radius)) is None:
        return
    row = {x: row_of(rows, x) for x in places}
    assert all(
        (row[x].length <= radius) == (c * c <= radius.square) for x, (c, _) in places.items()
    )
    for (x, (a, axis)), (y, (b, other)) in combinations(places.items(), 2):
        near, square = (near_along, (a - b) ** 2) if axis == other else (near_across, a * a + b * b)
        assert near(row[x].length, row[y].length, radius) == (square <= radius.square)
        if axis == other and row[x] is row[y] and INDICES[-1] in (x[1], y[1]):
            assert row[x].stacked


@pytest.mark.parametrize("seed", seeds(12))
def test_two_points_in_one_place_are_noticed(seed):
    read, places = random_space(Random(seed))
    for x, y in combinations(places, 2):
        if places[x] == places[y]:
            values = dict(zip(["x0", "x1", "x2", "y0", "y1", "y2"], [*x, *y], strict=True))
            conditions = (c.violated for c in read.side_conditions if "one place" in c.message)
            assert any(holds(each, values) for each in conditions)


@pytest.mark.parametrize(
    ("clauses", "radius", "count"),
    [
        # 1 is within 3/4 of 1/2 and 1/4 alone, and 1/2 of each later length on any axis.
        ("(0, n) -> 2^-n * e(0)", F(3, 4), 3),
        ("(0, n) -> (1 + 2^-n) * e(n)", 1, 1),
        ("(0, n) -> (n + 1) * e(n)", F(3, 2), 2),
        # On one axis, infinitely many pairs lie on each side of the radius.
        ("(0, n) -> (n + 1) * e(0)", 1, None),
        ("(0, n) -> 2^-n * e(0), (1, n) -> (1 + 3^-n) * e(0)", 1, None),
        # The same on two axes, since the limits are 3 and 4.
        ("(0, n) -> (3 + 2^-n) * e(0, n), (1, n) -> (4 - 2^-n) * e(1, n)", 5, None),
        ("(0, n) -> (3 + 2^-n) * e(0, n), (1, n) -> (4 + 2^-n) * e(1, n)", 5, 3),
    ],
)
def test_comparisons_that_are_tight_in_the_limit(clauses, radius, count):
    space = collection(f"domain N^2 space l2: {clauses} language L = {{}}").space
    rows = rows_at(space.parts, Length.of(radius))
    assert (rows and len(rows)) == count


@pytest.mark.parametrize(
    ("clauses", "point", "length"),
    [
        ("(m, k) -> e(k) / 2^m", (3, 5), "1/8"),
        ("(m, k) -> sqrt(2) / 2^m * e(k)", (2, 0), "sqrt(1/8)"),
        ("(m, k) -> 1/sqrt(k + 1) * e(m, k)", (0, 2), "sqrt(1/3)"),
        ("(m, k) -> $1/2^m e(k)$", (3, 5), "1/8"),
        (r"(m, k) -> $\frac{1}{2}(m + 1) e(k)$", (2, 5), "3/2"),
        ("(0, k) -> (1 - 2^-k) * e(k)", (0, 0), "0"),
        ("(0, k) -> k * e(2k + 1), weight(j) = 1/(j + 2)^2", (0, 3), "1/3"),
    ],
)
def test_lengths_as_they_are_written(clauses, point, length):
    space = collection(f"domain N^2 space l2: {clauses} language L = {{}}").space
    assert str(space.place(point)[0]) == length
    with pytest.raises(InputError, match="does not place"):
        space.place((-1, -1))


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        ("(m, k) -> 1/m * e(k)", "this divisor can be zero"),
        ("(m, k) -> (5 - m) * e(k) where m != 5", "must not be negative"),
        ("(m, k) -> 2^-(m + k) * e(m, k)", "may depend on one coordinate"),
        ("(m, k) -> 2^-m * e(k), weight(k) = 2^-k", "may depend on one coordinate"),
        ("(m, k) -> 1/2m * e(k) where m >= 1", "1/(2m) or (1/2)*m"),
        ("(m, k) -> e(k)/2m where m >= 1", "can be read two ways"),
        ("(m, k) -> $1/m(m+1)$ * e(k) where m >= 1", "can be read two ways"),
        (r"(m, k) -> $1/\sqrt{2}^3 m$ * e(k) where m >= 1", "can be read two ways"),
        ("(m, k) -> e(k) * 2^-m", "expected a clause such as"),
        ("(m, k) -> m^m * e(k)", "must be a positive constant"),
        ("(m, k) -> (sqrt(2) + m) * e(k)", "a root can only be added"),
        ("(m, k) -> (m + 1)^99 * e(k)", "higher degree than 12"),
        ("(m, k) -> 2^(10^9 * m) * e(k)", "too many digits"),
        ("(m, k) -> (1 + (m - 500)^2) * e(k)", "from 128 on"),
        ("(m, k) -> e(m, k), weight(m, k) = m", "a weight must be a positive"),
        ("(m, k) -> (1 + (m - 2)^2) * e(k)", "two points of the domain in one place"),
        ("(0, k) -> 1/8 * e(k), (m, k) -> 2^-m * e(k)", "two points of the domain in one place"),
    ],
)
def test_bad_lengths_are_refused_with_their_place(clauses, message, tmp_path):
    path = tmp_path / "bad.lim"
    path.write_text(f"domain N^2\nspace l2: {clauses}\nlanguage L = N^2\n")
    ran = cli("check", path, "--only", "countable")
    assert ran.code == 2 and message in ran.err and "bad.lim:2:" in ran.err
