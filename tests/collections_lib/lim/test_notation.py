"""Each notation against its meaning in Python, and again after printing and reading back."""

import math
from fractions import Fraction
from itertools import chain, combinations, islice, product

import pytest
from helpers import cli, cli_json, decide, values

from collections_lib.errors import InputError
from collections_lib.lim.bracketing import bracketed
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.migration import from_format_1
from collections_lib.lim.printing import format_member
from collections_lib.lim.reader import read_text
from collections_lib.lim.readings import format_family
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import Quantified
from collections_lib.logic.terms import variable
from telltale.api.results import Outcome
from verifier.languages.members import member_named, members
from verifier.validation import validate
from verifier.verdict import Verdict

NEAR = range(-7, 8)
FAR = range(-22, 23)  # holds every value that a quantifier needs for the points in NEAR


def searched(formula, given):
    assert isinstance(formula, Quantified)
    choices = product(FAR, repeat=len(formula.names))
    truths = (holds(formula.body, given | dict(zip(formula.names, c)), searched) for c in choices)  # noqa: B905
    return any(truths) if formula.kind == "exists" else all(truths)


def has(region, *point):
    return holds(region.contains(point), {}, searched)


def spellings(text):
    """The file as it is typed, as `show` brackets it, and in the forms that it is read into."""
    read = read_text(text)
    validate(read)
    (family,) = read.families
    plain = f"domain {read.domain} language L = {format_family(family, family.region, read.domain)}"
    return [read_text(each).family("L") for each in (text, "\n".join(bracketed(text)), plain)]


def divides(a, b):
    return any(a * k == b for k in FAR)


SETS = {
    "2N": lambda x, i: x >= 0 and x % 2 == 0,
    "2N + 1": lambda x, i: x > 0 and x % 2 == 1,
    "2ℕ+1": lambda x, i: x > 0 and x % 2 == 1,
    "2N+ - 3": lambda x, i: x >= -1 and x % 2 == 1,
    "3Z - 1": lambda x, i: x % 3 == 2,
    "3Z-i": lambda x, i: (x + i) % 3 == 0,
    "i*Z": lambda x, i: divides(i, x),
    "iℕ + 1": lambda x, i: any(x == i * k + 1 for k in range(9)),
    "i - 2N": lambda x, i: x <= i and (x - i) % 2 == 0,
    "2N + |i|": lambda x, i: x >= abs(i) and (x - i) % 2 == 0,
    "{ x in N + | x > |i| }": lambda x, i: x > abs(i),
    "N + i": lambda x, i: x >= i,
    "-N": lambda x, i: x <= 0,
    "-2N union {1}": lambda x, i: x == 1 or (x <= 0 and x % 2 == 0),
    "-(N + i)": lambda x, i: x <= -i,
    "2*{i, 3} + 1": lambda x, i: x in (2 * i + 1, 7),
    "N_0 \\ ℕ₀ union N₀": lambda x, i: x >= 0,
    "Z+": lambda x, i: x > 0,
    "Z- union {i}": lambda x, i: x < 0 or x == i,
    "ℤ⁻ ∪ ℤ₊": lambda x, i: x != 0,
    "Z≤0": lambda x, i: x <= 0,
    "Z<i union N>3": lambda x, i: x < i or x > 3,
    "Z≤-2 union Z^+": lambda x, i: x <= -2 or x > 0,
    "{ x : 2|x - 1| - 1 > i and 2|x and 3|x + i }": (
        lambda x, i: 2 * abs(x - 1) - 1 > i and x % 2 == 0 and (x + i) % 3 == 0
    ),
    "{ x in 2N + 1 | x > |-i| }": lambda x, i: x % 2 == 1 and x > abs(i),
    "N<=i": lambda x, i: 0 <= x <= i,
    "[i, 4]": lambda x, i: i <= x <= 4,
    "[i, 4)": lambda x, i: i <= x < 4,
    "(i, 4]": lambda x, i: i < x <= 4,
    "[i, ∞)": lambda x, i: x >= i,
    "[i, inf)": lambda x, i: x >= i,
    "(i, +∞)": lambda x, i: x > i,
    "(-∞, i]": lambda x, i: x <= i,
    "(-inf, i)": lambda x, i: x < i,
    "{i..inf}": lambda x, i: x >= i,
    "{-∞..i}": lambda x, i: x <= i,
    "{..i}": lambda x, i: x <= i,
    "{..., -2, -1}": lambda x, i: x < 0,
    "{i, i - 1, ...}": lambda x, i: x <= i,
    "{..., -1, 0, 1, ...}": lambda x, i: True,
    "{i, ..., ∞}": lambda x, i: x >= i,
    "{i + n, n in N}": lambda x, i: x >= i,
    "{ 2n : n >= i }": lambda x, i: x >= 2 * i and x % 2 == 0,
    "{ n + i for 0 < n <= 3 }": lambda x, i: i < x <= i + 3,
    "{ x : abs(x) <= i }": lambda x, i: abs(x) <= i,
    "{ x | |x - i| > 2 }": lambda x, i: abs(x - i) > 2,
    "{ x : not ||x| - |i|| = 1 }": lambda x, i: abs(abs(x) - abs(i)) != 1,
    "{|i|, -abs(i + 1)}": lambda x, i: x in (abs(i), -abs(i + 1)),
    "{ |n| + n - 1 for n in {i..2} }": lambda x, i: x in [abs(n) + n - 1 for n in range(i, 3)],
    "{ x : |x| % 3 == 1 }": lambda x, i: abs(x) % 3 == 1,
    "{ x : 6 // max(x, 1) == 2 }": lambda x, i: 6 // max(x, 1) == 2,
    "{min(i, 1)..max(i, 0, 2*i)}": lambda x, i: min(i, 1) <= x <= max(i, 0, 2 * i),
    "{ x : max{x, i} = min({2, -i}) }": lambda x, i: max(x, i) == min(2, -i),
    "{max({..i} inter 2Z)}": lambda x, i: x == i - i % 2,
    "{ x : x > min([i, ∞) \\ {0}) }": lambda x, i: x > (i or 1),
    "{ x : 2*min({x..} inter 3Z) <= i }": lambda x, i: 6 * math.ceil(x / 3) <= i,
    "{ x : max({x} union {i}) % 2 = 0 }": lambda x, i: max(x, i) % 2 == 0,
    "{floor(3i/4), ceil(5i/2)}": lambda x, i: x in (math.floor(3 * i / 4), math.ceil(5 * i / 2)),
    "{ x : ⌊x/2 - i/3⌋ = 1 }": lambda x, i: math.floor(Fraction(x, 2) - Fraction(i, 3)) == 1,
    "{ x : ⌈-(x + 1)/3⌉ = i }": lambda x, i: math.ceil(-(x + 1) / 3) == i,
    "{ x : floor(0.4*x) = i }": lambda x, i: math.floor(Fraction(2 * x, 5)) == i,
    "{ x : ceil(x/(|i| + 1)) = 2 }": lambda x, i: math.ceil(x / (abs(i) + 1)) == 2,
    "{i*(i + 1)/2}": lambda x, i: 2 * x == i * (i + 1),
    "{ x : i | x }": lambda x, i: divides(i, x),
    "{ x | x | 6 and 2 ∤ x + i }": lambda x, i: divides(x, 6) and (x + i) % 2 == 1,
    "{ x in N+ | x | i }": lambda x, i: x > 0 and i % x == 0,
    "{ x : x ≡ i (mod 3) }": lambda x, i: (x - i) % 3 == 0,
    "{ x : x + 1 ≡ -1(mod 4) }": lambda x, i: x % 4 == 2,
    "{ x : x ≢ i - 1 mod 3 and x > 0 }": lambda x, i: (x - i + 1) % 3 != 0 and x > 0,
    "{ x : x = 5 (mod 3) }": lambda x, i: x % 3 == 2,
    "{ x : x > 0 <-> x > i or x = -2 }": lambda x, i: (x > 0) == (x > i or x == -2),
    "{ x : exists k >= 1: x = 2k + i }": lambda x, i: x > i and (x - i) % 2 == 0,
    "{ x : forall k > x: k > i }": lambda x, i: x >= i,
    "{ x : {x, i} ⊊ [0, 2] }": lambda x, i: {x, i} < {0, 1, 2},
    "{ x : {i} ⊇ {x, 1} }": lambda x, i: x == i == 1,
    r"$\mathbb{N} \setminus \{i\}$": lambda x, i: x >= 0 and x != i,
    r"$\left\{ x \in \mathbb Z \mid x \le i \right\} \cap 2\mathbb{Z}$": (
        lambda x, i: x <= i and x % 2 == 0
    ),
    r"$\{ 2^{n+1} - i : n \in \{0, \dots, 2\} \}$": lambda x, i: x + i in (2, 4, 8),
    r"$\{ 2^ni : n \in [0, 1] \}$": lambda x, i: x in (i, 2 * i),
    r"$\{ ik + 1 : k \in \mathbb{Z}^+ \}$": lambda x, i: any(x == i * k + 1 for k in range(1, 9)),
    r"$\{ i(i-1)^2, (i+1)(i-1) \}$": lambda x, i: x in (i * (i - 1) ** 2, i * i - 1),
    r"$\mathbb{Z}_{\geq i+1} \cup \mathbb{Z}_{<-4}$": lambda x, i: x > i or x < -4,
    r"$$\mathbb{N}_0 \setminus \mathbb{N}_+ \cup \mathbb{Z}^{-}.$$": lambda x, i: x <= 0,
    r"$\{ x : x \not\equiv i \pmod{3} \}$": lambda x, i: (x - i) % 3 != 0,
    r"$\{ x : \lfloor \frac{3x}{4} \rfloor = i \}$": lambda x, i: 3 * x // 4 == i,
    r"$\{ x : \lvert x \rvert \ge \max\{i, 2\} \text{ and } 3 \nmid x \}$": (
        lambda x, i: abs(x) >= max(i, 2) and x % 3 != 0
    ),
    "{ 2n + i : n = 1, 2, ... }": lambda x, i: x >= i + 2 and (x - i) % 2 == 0,
    "{ (n + i) : 0 < n <= 2 }": lambda x, i: x - i in (1, 2),
    "{ x : exists k in N, k > i: x = 2k }": lambda x, i: x % 2 == 0 and x >= max(0, 2 * i + 1),
    "{ x : forall k >= i, k < 3: x != k }": lambda x, i: not i <= x < 3,
    "{ x : 2|x -> 3|-x }": lambda x, i: x % 2 == 1 or x % 3 == 0,
    "⋃(x in N, x < i) {3x, -|x - 1|}": (
        lambda x, i: any(x in (3 * k, -abs(k - 1)) for k in range(i))
    ),
    r"$\bigcup_{k=2}^{i} k\mathbb{N} \cup \{-1\}$": (
        lambda x, i: x == -1 or any(x >= 0 and x % k == 0 for k in range(2, i + 1))
    ),
    r"$\bigcup\limits_{k=1}^\infty [3k, 3k+1] \cap \bigcup_{k \ge i} \{k\}$": (
        lambda x, i: x >= 3 and x % 3 < 2
    ),
    r"$\{ 2^a3^{b} + i : a, b \in [0, 1] \}$": lambda x, i: x - i in (1, 2, 3, 6),
    r"$\{ x : x \equiv i (\bmod 3) \lor x \equiv 1 \mod{2 + 2} \}$": (
        lambda x, i: (x - i) % 3 == 0 or x % 4 == 1
    ),
    r"{ x : $x \bmod 2 = 0 \iff x > i$ }": lambda x, i: (x % 2 == 0) == (x > i),
}


@pytest.mark.parametrize("text", SETS)
def test_a_set_has_its_usual_meaning(text):
    for family in spellings(f"domain Z language L = {text} for i in Z"):
        for i in range(-3, 4):
            points = family.at([i]).region
            assert [x for x in NEAR if has(points, x)] == [x for x in NEAR if SETS[text](x, i)], i


@pytest.mark.parametrize(
    ("domain", "text", "meaning"),
    [
        ("Z^2", "{1} × N", lambda x, y: x == 1 and y >= 0),
        (
            "Z^2",
            "2N × 3*Z ∪ [0, 1]^2",
            lambda x, y: (x in (0, 2) and y % 3 == 0) or {x, y} <= {0, 1},
        ),
        ("Z^2", "(N + 1) × -N", lambda x, y: x > 0 >= y),
        ("Z^2", "2*N^2", lambda x, y: {x, y} <= {0, 2}),
        ("N × Z", "{ (x, y) : x != y }", lambda x, y: 0 <= x != y),
        ("Z × N+", "Z^2 \\ {(0, 1)}", lambda x, y: y > 0 and (x, y) != (0, 1)),
        (r"$\mathbb{N} \times \mathbb{N}_0$", r"$\mathbb{Z}^{2}$", lambda x, y: min(x, y) >= 0),
    ],
)
def test_a_product_has_its_usual_meaning(domain, text, meaning):
    grid = list(product(range(-3, 4), repeat=2))
    for family in spellings(f"domain {domain} language L = {text}"):
        assert [p for p in grid if has(family.region, *p)] == [p for p in grid if meaning(*p)]


def test_a_mixed_domain_has_no_other_points():
    text = "domain N × Z language L = N × Z \\ {(0, 0)} claim domain subset L union {(0, 0)}"
    assert list(islice(read_text(text).domain, 4)) == [(0, 0), (0, 1), (0, -1), (1, 0)]
    assert (-1, 0) not in read_text(text).domain
    assert values(text, ["claim 1"]) == {"claim 1": True}


@pytest.mark.parametrize(
    ("binders", "meaning"),
    [
        ("i >= 1, j > i", lambda i, j: 1 <= i < j),
        ("i = 1, 2, ..., j = 0, ..., i", lambda i, j: i >= 1 and 0 <= j <= i),
        ("i, j = -1, ..., k, 2 | j", lambda i, j: -1 <= i <= 2 and j in (0, 2)),
        ("1 <= i and j <= 2", lambda i, j: i >= 1 and j <= 2),
        ("i, j > -2", lambda i, j: min(i, j) > -2),
        ("i in N, i > 0, j in Z, 2 | j", lambda i, j: i > 0 and j % 2 == 0),
        ("i > 0, i in 2N, 0 <= j < i", lambda i, j: i % 2 == 0 and 0 <= j < i),
        ("0 <= i < j <= k", lambda i, j: 0 <= i < j <= 2),
        ("1 < i, j <= i where j != 0", lambda i, j: i > 1 and 0 != j <= i),
        ("i in N and j in N and k > i + j", lambda i, j: min(i, j) >= 0 and i + j < 2),
        (r"$i \geq 1,\ j \in \mathbb{N}$", lambda i, j: i >= 1 and j >= 0),
    ],
)
def test_binders_have_their_usual_meaning(binders, meaning):
    for family in spellings(f"domain Z const k = 2 language L = {{i, j}} for {binders}"):
        for pair in product(range(-3, 4), repeat=2):
            assert holds(family.at(pair).admissible, {}, searched) == meaning(*pair), pair


def subsets(points):
    return map(set, chain(*(combinations(points, size) for size in range(len(points) + 1))))


def is_member(collection, name):
    try:
        return member_named(collection, name)
    except InputError:
        return None


@pytest.mark.parametrize(
    ("binders", "meaning"),
    [
        ("F ⊆ S", lambda f: True),
        ("F ⊆ S finite", lambda f: True),
        ("F ⊆ S where F finite and F nonempty", lambda f: len(f) > 0),
        ("F ⊊ S", lambda f: len(f) < 4),
        ("nonempty finite F ⊆ S", lambda f: len(f) > 0),
        ("F ⊆ S where |F| <= 3", lambda f: len(f) <= 3),
        ("F ⊆ S, |F| = 2", lambda f: len(f) == 2),
        ("F ⊆ S where 1 < |F| < 4", lambda f: 1 < len(f) < 4),
        ("F ⊆ S where 1 >= |F|", lambda f: len(f) <= 1),
        ("F ⊆ S where |F| >= 1", lambda f: len(f) >= 1),
        ("F ⊆ S, F finite, |F| > 2", lambda f: len(f) > 2),
        ("F ⊆ S where |F| != 2", lambda f: len(f) != 2),
        ("F ⊆ S where |F| = 0 or 1 in F", lambda f: not f or 1 in f),
        ("F ⊆ S where |S \\ F| <= 1", lambda f: len(f) >= 3),
        ("cofinite F ⊆ S where |F| < 2", lambda f: len(f) < 2),
        ("F ⊆ S where {1, 2} ⊆ F", lambda f: {1, 2} <= f),
        ("{1} ⊆ F ⊆ S", lambda f: 1 in f),
        ("finite F ⊆ S where F != {} and max F < 3", lambda f: f and max(f) < 3),
        ("F ⊆ S, 2 <= |F| < ∞, min(F) + 1 = max(F)", lambda f: f and min(f) + 1 == max(f)),
    ],
)
def test_a_set_parameter_has_the_values_that_it_says(binders, meaning):
    read = read_text(f"domain Z let S = {{0..3}} language L = F for {binders}")
    validate(read)
    for points in [*subsets(range(4)), {1, 5}]:
        name = f"L(S \\ {set(range(4)) - points or '{}'})" if 5 not in points else "L({1, 5})"
        member = is_member(
            read, name if "cofinite" in binders or "S \\" in binders else f"L({points or '{}'})"
        )
        assert (member is not None) == bool(5 not in points and meaning(points)), points
        if member is not None:
            assert {x for x in NEAR if has(member.region, x)} == points
            again = member_named(read, format_member(member, read.domain))
            assert again.arguments == member.arguments


@pytest.mark.parametrize(("least", "most"), [(0, 1), (0, 3), (2, 2), (1, 3), (2, 4)])
def test_a_bounded_set_is_read_as_points_in_exactly_one_way(least, most):
    text = f"domain Z language L = F for F ⊆ {{0..3}} where {least} <= |F| <= {most}"
    family = read_text(text).family("L")
    found = map(family.at, product(range(4), repeat=len(family.parameters)))
    sets = [[x for x in range(4) if has(m.region, x)] for m in found if holds(m.admissible, {})]
    assert sorted(sets) == sorted(sorted(s) for s in subsets(range(4)) if least <= len(s) <= most)


@pytest.mark.parametrize(
    ("family", "names"),
    [
        ("L = N \\ F for F ⊆ N where |F| <= 2", ["L({})", "L({0})", "L({0, 1})", "L({1})"]),
        ("L = A for cofinite A ⊆ N", ["L(N)", "L(N \\ {0})", "L(N \\ {1})", "L(N \\ {0, 1})"]),
        ("L(F, i) = F ∪ {i} for i in N, F ⊆ N, |F| = 1", ["L({0}, 0)", "L({1}, 0)"]),
        ("L = F ∪ {max(F)..} for nonempty finite F ⊆ N", ["L({0})", "L({1})", "L({0, 1})"]),
    ],
)
def test_a_member_is_named_as_the_file_has_it(family, names):
    read = read_text(f"domain N language {family}")
    assert [format_member(m, read.domain) for m in islice(members(read), len(names))] == names


def test_a_bounded_set_of_words():
    read = read_text('domain strings over "ab" language L = words \\ F for F ⊆ words, |F| <= 2')
    for name in ("L({})", 'L({"b"})', 'L({"ab", "b"})'):
        assert format_member(member_named(read, name), read.domain) == name
    assert is_member(read, 'L({"a", "b", ""})') is None
    assert values(read, ["list_size"]) == {"list_size": 3}


def test_a_proved_bound_settles_an_expectation_on_an_unknown_number():
    read = read_text(
        "domain Z language A = Z≥0 language B = Z≤1 expect closure_dimension >= 1 "
        "expect closure_dimension < inf expect closure_dimension < 2"
    )
    exact = decide(read, "closure_dimension")
    lower = [each for each in exact.premises if each.step.fact.relation == ">="]
    unknown = Verdict("closure_dimension", "unknown", premises=tuple(lower))
    statuses = [Outcome(each, unknown).status for each in read.expectations]
    assert statuses == ["proved", "undecided", "refuted"]


def test_a_proof_can_name_any_arguments():
    read = read_text("domain N language L = N \\ F for F ⊆ N where |F| <= 2")
    t, fragments = variable("t"), Fragments.of(read).over(["t"])
    for arguments in ([1, t, t + 1], [1, t, 2 * t], [t, 0, 0], [1, 5, 3], [0, 1, 1]):
        member = read.family("L").at(arguments)
        assert fragments.member(format_member(member, read.domain), read) == member


def test_a_claim_names_a_bounded_set_by_its_points():
    text = """domain N language L = N \\ F for F ⊆ N where |F| <= 2
        claim forall i, j in N: L({i, j}) == N \\ {j, i}
        claim forall i in N: |i - 3| <= 1 <-> L({2, 3}) inter L({4}) subset L({i})"""
    assert values(text, ["claim 1", "claim 2"]) == {"claim 1": True, "claim 2": True}


def test_the_maximum_of_a_set_parameter():
    text = "domain N language L = F ∪ {max(F) + 2 - min(F)..} for finite F ⊆ N where |F| >= 1"
    read = read_text(text)
    validate(read)
    for points in filter(None, subsets(range(4))):
        expected = points | {x for x in range(8) if x >= max(points) + 2 - min(points)}
        assert {x for x in NEAR if has(member_named(read, f"L({points})").region, x)} == expected


def test_a_let_with_parameters():
    lets = "let Up(j) = {j..} let tri(n) = n*(n + 1)/2 let Without(S, x) = { y in S : y != x }"
    text = f"domain Z {lets} language L = Without(Up(tri(|x|)), y) for x, y in Z"
    for family in spellings(text):
        for x, y in product(range(-3, 4), repeat=2):
            expected = [z for z in NEAR if z >= sum(range(abs(x) + 1)) and z != y]
            assert [z for z in NEAR if has(family.at([x, y]).region, z)] == expected


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("let max = {1} language abs = max", [1]),
        ("const N_0 = 3 const inf = 5 language L = {N_0..inf}", [3, 4, 5]),
        ("let floor(a) = 7 language L = {⌊5/2⌋, floor(1)}", [2, 7]),
        ("let Unused(S, k) = S^k language L = {1}", [1]),
        (r"let $\lambda(j) = j + 1$ language $L_{a,bc} = \{\lambda(2)\}$", [3]),
        ("const inf = 5 language L = [3, inf)", [3, 4]),
        ("let N_0 = {2} language L = N_0", [2]),
        ("language L = { floor + ceil for floor, ceil in {1} }", [2]),
        ("language L = { cofinite for cofinite in {4} } language cofinite = N", [4]),
        ("language L = { sup | sup < 2 } union { min in N+ | min = 3 }", [0, 1, 3]),
        ('language L = N + \\ {2..} # $ is no LaTeX here\ntitle "$"', [1]),
        ("language L = N^+1 \\ {2..}", [0, 1]),
        ("language L = { x : x<-1 or x = 2 }", [2]),
    ],
)
def test_new_words_are_keywords_only_where_they_stand(text, points):
    region = read_text(f"domain N {text}").families[0].region
    assert [x for x in NEAR if has(region, x)] == points


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("N \\ (1, 5)", "(1, 5)", "{(1, 5)} for the point, or [1 + 1, 5)"),
        ("N - 1", "- 1", "N \\ {1} to remove a point, or -1 + N"),
        ("2N + 3N", "+ 3N", "'union'"),
        ("Z≥2*k for k in N", "Z≥2", "Z≥(2*k) or (Z≥2)*k"),
        ("N let L(i) = {i} claim 1 in L(1)", "L(1)", "rename one"),
        ("N * N", "* N", "S × T for pairs"),
        ("Z - {0}", "- {0}", "'union' or '\\'"),
        ("[3]", "]", "two ends"),
        ("[1, 2, 3]", ", 3", "braces"),
        ("[inf, 0]", "inf", "smaller end"),
        ("{..., -4, -2}", "...", "steps of 1"),
        ("{i, j} for i, j in N, 1 <= i, j <= 5", "1 <=", "both bounds"),
        ("{ i + j + k : 5 > i, j, k > 0 }", "5 >", "both bounds"),
        ("{ i + j : i, j in N, n <= i, j <= 2n } for n in N", "n <=", "both bounds"),
        ("F ∪ G for F, G ⊆ N, 1 <= |F|, |G| <= 3", "1 <=", "both bounds"),
        ("F ∪ G for F finite, G ⊆ N", "F finite", "what 'F' lies in"),
        ("{i} for i = 1, 3, ...", "...", "steps of 1"),
        ("{i} for i in N, ...", "...", "a first value"),
        ("N let Unused(j) = {j..i}", "i}", "unknown name 'i'"),
        (r"$\{ \lfloor 1\frac{1}{2} \rfloor \}$", r"\frac", "mixed number"),
        (r"$\{ l : l < \ell \} \cup \{\ell\}$ for l in N", r"\ell", "another way"),
        (r"$A \cup \mathcal{A}$ for A ⊆ N", "A}", "another way"),
        (r"$\bigcup \{1\}$", r"\bigcup", "what the union is over"),
        pytest.param(r"$\{" + "2^" * 1100 + r"2\}$", "2", "nested deeper", id="tower"),
        pytest.param("{ x : " + "|N| = 100 or " * 12 + "true }", "|N|", "100,000", id="sizes"),
        pytest.param(
            "{1} let f(j) = j*j language M = {" + "f(" * 30 + "i + 1" + ")" * 30 + "} for i in N",
            "f(",
            "100,000",
            id="squares",
        ),
        ("{i} for i < 5", "i < 5", "in N, or in Z"),
        ("{i} for i in N, I > 0", "I > 0", "used nowhere else"),
        ("{ i + j for i > 0 } for i, j in N where i > j", "i > 0", "already a parameter"),
        ("{ i + j for j in N, i > 0 } union {i} for i in N", "i > 0", "two ways"),
        ("A for A ⊂ N", "⊂", "⊆ ('subset') or ⊊"),
        ("F for finite F", "F$", "what 'F' lies in"),
        ("F for i in N, F ⊆ N where |F| <= i", "i$", "constant"),
        ("{max(F)} for finite F ⊆ N", "F)", "can be empty"),
        ("{max(F)} for nonempty F ⊆ N", "F)", "unbounded"),
        ("{min(Z)}", "Z)", "unbounded"),
        ("{ n! for n in N }", "!", "no factorial"),
        ("{ x : !(x > 0) }", "!", "'not'"),
        ("{log(8)}", "log", "there are abs, min"),
        ("{ i(i + 1) for i in N }", "i(", "write i*(...)"),
        ("nN for n in N", "nN", "write n*N"),
        ("{ n/2 for n in N }", "/", "write //"),
        ("{ floor(n/2k) for n, k in N+ }", "2k", "n/(2k) or (n/2)*k"),
        ("{ x : x ≡ 1 }", "≡", "modulus"),
        ("{ x : x ≡ 1 (mod i) } for i in N", "i)", "divisor"),
        ("{ x : x > 0 -> x > 1 <-> x > 2 }", "x > 1", "(a -> b) <-> c or a -> (b <-> c)"),
        (
            "{" + " + ".join(f"|i - {k}|*|j + {k}*i|" for k in range(30)) + "} for i, j in Z",
            "{",
            "limit of 8",
        ),
        (r"$\mathbb{N} \cup \{ k \}$", r"k \}", "unknown name 'k'"),
        (r"$\mathbb{N} \cupp \emptyset$", r"\cupp", r"did you mean '\cup'"),
        (r"$\mathbb{N} \cup \cap$", r"\cap", "unexpected"),
        (r"$\mathbb{N} \setminus {1}$", "{1}", r"a set is \{"),
        (r"$\{ 2^10 \}$", "10", "two ways"),
        (r"$\{ 1\,000 \}$", "000", "unexpected"),
        (r"$\{ x : x \bmod 2i = 0 \}$ for i in N+", "i =", "two ways"),
        (r"$\{ \frac{1}{2} \}$", "{2}", "write //"),
        (r"$\{ 2^{3 $", "{3", "not closed"),
        (r"$\mathbb{N}$ union ? ", "?", "unexpected character"),
        (r"$\mathbb{N}", "$\\", "closing $"),
        ("N expect uniformly_generatable <= 1", "1$", "true or false"),
        ("N expect angluin != true", "!=", "= true or = false"),
    ],
)
def test_a_refusal_names_the_place_and_the_readings(text, place, message):
    line = f"language L = {text}"
    with pytest.raises(InputError) as caught:
        validate(read_text(f"domain N\n{line}"))
    assert message in caught.value.message
    assert caught.value.location.line == 2
    assert f"{line}$"[caught.value.location.column - 1 :].startswith(place)


@pytest.mark.parametrize(
    "text",
    [
        'language L = {"a", "b"}*"a"',
        'let Σ = {"a", "b"} language L = Σ*w for w in words',
        'let Σ = {"a"} language L = Σ*',
    ],
)
def test_a_star_that_may_be_another_one_is_refused(text):
    with pytest.raises(InputError, match="two ways"):
        read_text(f'domain strings over "ab" {text}')


def test_a_long_concatenation_is_refused():
    with pytest.raises(InputError, match="100 factors"):
        read_text('domain strings over "ab" language L = words' + " * words" * 100)


def test_bounds_around_a_comma_keep_their_stored_reading():
    text = from_format_1("domain N^2 language L = { (i, j) : 1 <= i, j <= 5 }")
    region = read_text(text).family("L").region
    assert [has(region, *p) for p in [(9, 0), (0, 1), (1, 6)]] == [True, False, False]


def test_a_union_over_an_index_in_a_claim():
    text = r"""domain N language L = {i..2i} for i in N
        claim $\bigcup_{i \ge 2} L(i)$ == {2..}  claim 5 in ⋃(i in {1, 2}) L(i)"""
    assert values(text, ["claim 1", "claim 2"]) == {"claim 1": True, "claim 2": False}


def test_an_intersection_in_a_regex_is_sent_to_inter():
    with pytest.raises(InputError, match="inter regex"):
        read_text('domain strings over "ab" language L = regex "a*&b*"')


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("generable", "generatable"),
        ("nonuniformly_generatable", "non_uniformly_generatable"),
        ("prompted_closure_dimension", None),
        ("list_identifiable", None),
        ("uncountable", None),
    ],
)
def test_only_a_misspelled_property_is_corrected(name, offered):
    with pytest.raises(InputError) as caught:
        read_text(f"domain N language L = N expect {name} = true")
    assert caught.value.message.partition("did you mean ")[2] == (
        f"'{offered}'?" if offered else ""
    )


def test_latex_survives_the_rewriting_of_statements():
    text = r"""domain $\mathbb{N}$ const $k = 2^{2}$ const m = $1$ + 1
        language $L_{\infty} := \mathbb{N}$
        language $M(i) = \{k, m, i\} \text{ for all } i \in \mathbb{N} \text{ where true}$"""
    read = read_text(text, settings={"k": 5, "m": 6})
    assert [family.name for family in read.families] == ["L_inf", "M"]
    region = read_text(read.on("M").text).family("M").at([1]).region
    assert [x for x in NEAR if has(region, x)] == [1, 5, 6]


def test_show_prints_how_each_form_was_read(tmp_path):
    path = tmp_path / "a.lim"
    path.write_text(r"domain N language L(i) = $(2\mathbb{N} + 1) \cup [0, i)$ for i >= 1", "utf-8")
    lines = cli("show", path).out.splitlines()
    assert lines[1] == "language L(i) = (((2 * N) + 1) union [0, i)) for i in Z where (i >= 1)"
    assert lines[2].startswith("# Read as: L(i) = { x : ")
    assert "L(2) = {0, 1, 3, 5," in lines[6]


@pytest.mark.parametrize("relation", ["=", "!=", "<", "<=", ">", ">="])
def test_a_bound_is_settled_when_all_values_between_the_proved_bounds_agree(relation):
    numbers = {0: 0, 1: 1, 2: 2, 3: 3, "inf": math.inf}
    for value, lower, upper in product(numbers, [None, *numbers], [None, *numbers]):
        low, high = numbers.get(lower, 0), numbers.get(upper, math.inf)
        read = read_text(f"domain N language L = N expect list_size {relation} {value}")
        compare = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}[relation]
        between = [float(n) for n in (*range(6), math.inf) if low <= n <= high]
        truths = {getattr(n, f"__{compare}__")(numbers[value]) for n in between}
        if truths:
            settled = truths.pop() if len(truths) == 1 else None
            assert read.expectations[0].holds(lower, upper) is settled


def test_bounds_reach_the_terminal_and_json(tmp_path):
    path = tmp_path / "a.lim"
    bounds = ["== 2", "< inf", "≤ 3", ">= 2", "> 2"]
    lines = "".join(f"expect closure_dimension {each}\n" for each in bounds)
    path.write_text(f"domain Z language A = Z≥0 language B = Z≤1\n{lines}", "utf-8")
    code, report = cli_json("check", path, "--only", "closure_dimension")
    found = [(each["relation"], each["outcome"]) for each in report["results"][0]["expectations"]]
    assert (code, found) == (
        1,
        [*((each, "proved") for each in ("=", "<", "<=", ">=")), (">", "refuted")],
    )
    assert (
        "refuted: expect closure_dimension > 2"
        in cli("check", path, "--only", "closure_dimension").out
    )
