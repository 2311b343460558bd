"""Near misses for the theorem that carries a fact over from a stand-in."""

import pytest
from helpers import collection
from msgspec.structs import replace

from verifier.inquiry import Inquiry
from verifier.kernel.checker import check_proof
from verifier.kernel.proof import CodePiece, Fact, Recoding, Rejected, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems.recoding import RECODED
from verifier.solvers.prove import proves

ROWS = """domain N
language L = { p^n for n in N+ } union A for p in N, any A subset { x : prime(x) } where prime(p)"""
PLANE = """domain N^2
language L = { (x, y) : x == p } union A for p in N, any A subset { (x, y) : y == 0 }"""
POWERS = CodePiece("x^y", "(x, y - 1)", "y >= 1", "prime(x)")
PRIMES = CodePiece("x", "x", ranked="prime(x)")
GOOD = Recoding(PLANE, ((POWERS,), (PRIMES,)), (("L", "p", 1), ("L", "A", 0)))
INFINITE = Fact("infinite_languages", True)


def rule(recoding, fact=INFINITE):
    return ByTheorem(RECODED.name, fact, source=View(stand_in=recoding))


def holds(source, recoding, fact=INFINITE):
    read = collection(source)
    try:
        return proves(list(rule(recoding, fact).needs(read)), read.domain)
    except Rejected:
        return False


def with_text(old, new):
    assert old in PLANE
    return replace(GOOD, text=PLANE.replace(old, new))


def with_points(*pieces):
    return replace(GOOD, codings=(pieces, (PRIMES,)))


def test_a_fact_needs_the_stand_ins_own_step():
    verdict = Inquiry(collection(ROWS)).confirm(rule(GOOD))
    steps = [each.step for each in verdict.chain()]
    assert check_proof(collection(ROWS), steps)[-1] == INFINITE
    with pytest.raises(Rejected, match="no step proves"):
        check_proof(collection(ROWS), steps[-1:])


@pytest.mark.parametrize(
    "recoding",
    [
        with_text("x == p }", "x == p and y >= 1 }"),
        with_text("p in N", "p in N+"),
        with_text("p in N", "p in Z"),
        with_text("any A", "finite A"),
        with_text("y == 0", "y == 1"),
        with_text(" union A", ""),
        with_text("p in N,", "p in N, q in N,"),
        replace(GOOD, text=f"{PLANE}\nlanguage M = N^2"),
        replace(GOOD, text=f"{PLANE}\nspace R^2\nscales 1, 1"),
        replace(GOOD, coded=(("L", "A", 0),)),
        replace(GOOD, coded=(("L", "p", 1),)),
        replace(GOOD, coded=(("L", "p", 1), ("L", "A", 1))),
        replace(GOOD, coded=(("L", "p", 2), ("L", "A", 0))),
        with_points(),
        with_points(replace(POWERS, code="(x, y)", condition="y >= 0")),
        with_points(replace(POWERS, ranked="x >= 2")),
        with_points(replace(POWERS, condition="y >= 1 and x >= 0")),
        with_points(replace(POWERS, condition="y >= 2")),
        with_points(POWERS, CodePiece("1", "(0, 0)")),
        with_points(POWERS, CodePiece("4", "(-1, 0)")),
    ],
)
def test_near_misses(recoding):
    assert not holds(ROWS, recoding)


@pytest.mark.parametrize(("divisor", "fits"), [("k*k + 1", True), ("k", False)])
def test_a_stand_in_is_well_formed(divisor, fits):
    text = f"domain N language L = N union {{ 1 % ({divisor}) }} for k in Z"
    recoding = Recoding(text, ((CodePiece("x", "x"),),))
    assert holds("domain N language L = N for k in Z", recoding) == fits


def test_a_finite_set_has_no_ranks():
    line = Recoding("domain N language L = N", ((CodePiece("x", "x", ranked="x <= 5"),),))
    assert not holds("domain N language L = {0..5}", line)


def test_ranks_keep_the_order_but_not_the_distances():
    tails = "domain N language L = {{ x : prime(x) and x >= {} }} for p in N where prime(p)"
    text = "domain N language L = {{ x : x >= {} }} for p in N"
    for bound, fits in (("p", True), ("p + 1", True), ("p + 2", False)):
        recoding = Recoding(text.format(bound), ((PRIMES,),), (("L", "p", 0),))
        assert holds(tails.format(bound), recoding) == fits


@pytest.mark.parametrize(
    ("condition", "fits"),
    [
        ("forall x in N: x % 2 == 1 or x in A", True),
        ("forall x in N: x % 2 == 0 or x in A", False),
        ("exists x in N: x % 2 == 0 and x not in A", False),
        ("true", False),
    ],
)
def test_a_guard_may_speak_of_all_the_points_of_a_set(condition, fits):
    pieces = (
        CodePiece("x", "2*x", ranked="prime(x)"),
        CodePiece("x", "2*x + 1", ranked="not prime(x)"),
    )
    family = "domain N language L = A for any A subset N where "
    recoding = Recoding(family + condition, (pieces,), (("L", "A", 0),))
    assert holds(family + "forall x in N: prime(x) -> x in A", recoding) == fits


@pytest.mark.parametrize(("language", "fits"), [("{a, b}", True), ("{a} \\ {b}", False)])
def test_an_order_may_be_dropped_only_if_it_does_not_matter(language, fits):
    family = f"domain N language L = {language} for a, b in N"
    recoding = Recoding(family, ((CodePiece("x", "x"),),), unordered=(("L", ("a", "b")),))
    assert holds(f"{family} where a <= b", recoding) == fits
    assert not holds(f"{family} where a < b", recoding)


def test_a_files_own_property_is_not_carried_over():
    source = f"{ROWS}\nproperty has_two = exists language K: 2 in K"
    assert holds(source, GOOD) and not holds(source, GOOD, Fact("has_two", True))


def test_views_of_a_stand_in_stay_about_it():
    view = View(stand_in=GOOD)
    assert view.then(View(noise=1)).stand_in == view.then(View(discrete=True)).stand_in == GOOD
    assert View(noise=1).then(view) == view


WORDS = """domain strings over "ab"
language L = { "a"^n * "b"^n for n in N } union {w} union A
    for w in words, any A subset regex "b.*" """
SPACE = """domain N^3
language L = { (x, y, z) : z == 0 and x == y } union {(i, j, k)} union A
    for i, j, k in N, any A subset { (x, y, z) : z == 0 and x == 0 and y >= 1 or z == 1 and y == 0 }
    where k == 0 or k <= 2 and j == 0"""
BLOCKS = CodePiece('"a"^x * "b"^y', "(x, y, 0)", "x >= 0 and y >= 0")
FROM_B = CodePiece("x", "(x, 0, 1)", ranked='x in regex "b+a.*"')
FROM_A = CodePiece("x", "(x, 0, 2)", ranked='x in regex "a+b+a.*"')


def of_words(*pieces, text=SPACE):
    return Recoding(text, (pieces,), (("L", "w", 0), ("L", "A", 0)))


def test_words_are_coded_by_exponents_and_ranks():
    assert holds(WORDS, of_words(BLOCKS, FROM_B, FROM_A))


@pytest.mark.parametrize(
    "recoding",
    [
        of_words(BLOCKS, FROM_B),
        of_words(BLOCKS, FROM_B, replace(FROM_A, ranked='x in regex "a+b+a+"')),
        of_words(BLOCKS, FROM_B, replace(FROM_A, ranked='x in regex "a+b+.*"')),
        of_words(BLOCKS, FROM_B, replace(FROM_A, code="(x // 2, 0, 2)")),
        of_words(BLOCKS, replace(FROM_B, code=FROM_A.code), replace(FROM_A, code=FROM_B.code)),
        of_words(replace(BLOCKS, condition="x >= -1 and y >= 0"), FROM_B, FROM_A),
        of_words(replace(BLOCKS, value='"a"^x * "a"^y'), FROM_B, FROM_A),
        of_words(BLOCKS, FROM_B, FROM_A, text=SPACE.replace("x == y", "x <= y")),
        of_words(BLOCKS, FROM_B, FROM_A, text=SPACE.replace("k <= 2", "k <= 1")),
    ],
)
def test_near_misses_for_words(recoding):
    assert not holds(WORDS, recoding)


def test_a_ranked_set_of_words_is_infinite():
    def ranks(pattern):
        piece = CodePiece("x", "x", ranked=f'x in regex "{pattern}"')
        source = f'domain strings over "ab" language L = regex "{pattern}"'
        return holds(source, Recoding("domain N language L = N", ((piece,),)))

    assert ranks("a.*")
    assert not ranks("a.{9}")
