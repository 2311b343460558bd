"""The lemmas against brute force, and near misses for the rules that use them."""

import random
from inspect import signature
from itertools import product

import pytest
from helpers import collection
from msgspec.structs import replace

from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import Predicate, exists
from collections_lib.logic.terms import constant, variables
from verifier.finders.nonlinear.set_parameters import sparse_rows
from verifier.kernel.checker import check_false
from verifier.kernel.definitions.witnesses import Languages, Subsets, Witness
from verifier.kernel.proof import Instance, Rejected, View
from verifier.kernel.rules.deduction import ByDefinition
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.theories.integers.blocks import Run
from verifier.kernel.theories.integers.lemmas import LEMMAS, is_prime, lemma
from verifier.kernel.theories.integers.products import multiplied_out, opaque, opaque_term
from verifier.solvers.nonlinear.polynomials import as_term
from verifier.solvers.prove import proves

READ = Fragments(Domain("Z")).over("abcdef")
PRIMES = {n for n in range(2, 2000) if all(n % d for d in range(2, n))}
HOLES = "domain N language All = N language L = N \\ {i} for i in N"


def brute(formula, values):
    if isinstance(formula, Predicate):
        return (formula.arguments[0].value(values) in PRIMES) == formula.truth
    (name,) = formula.names
    join = any if formula.kind == "exists" else all
    return join(holds(formula.body, values | {name: n}, brute) for n in range(-5, 1000))


@pytest.mark.parametrize("name", sorted(set(LEMMAS) - {"primality", "common_multiple"}))
def test_each_lemma_holds_for_small_values(name):
    names = "abcd"[: len(signature(LEMMAS[name]).parameters)]
    formula = lemma(name, variables(names))
    span = {1: range(-9, 200), 2: range(-9, 30), 3: range(-4, 7), 4: range(-2, 6)}[len(names)]
    for values in product(span, repeat=len(names)):
        assert holds(formula, dict(zip(names, values, strict=True)), brute), values


def test_small_numbers_have_a_common_multiple():
    assert all(holds(lemma("common_multiple", [constant(n)]), {}, brute) for n in range(-2, 7))


def test_a_common_multiple_serves_only_the_divisors_up_to_its_bound():
    hints = ("common_multiple", "a"), (0, "e_3"), (1, "b")
    assert is_refuted("1 <= b <= a and forall x in Z: x > a -> x % b != 0", *hints)
    assert not is_refuted("1 <= b <= a + 1 and forall x in Z: x > a -> x % b != 0", *hints)
    assert not is_refuted("0 <= b <= a and forall x in Z: x > a -> x % b != 0", *hints)


def test_primality():
    assert {n for n in range(-5, 2000) if is_prime(n)} == PRIMES
    assert is_prime(2**61 - 1)
    # Strong pseudoprimes to the first 4, 9 and 12 prime bases, and to all 13.
    for n in (3_215_031_751, 3_825_123_056_546_413_051, 318_665_857_834_031_151_167_461):
        assert is_prime(n) is False
    assert is_prime(1_287_836_182_261 * 2_575_672_364_521) is None


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("primality", variables("a")),
        ("primality", [constant(2**127 - 1)]),
        ("signs", variables("abc")),
        ("fermat", variables("abc")),
    ],
)
def test_malformed_lemma_instances_are_rejected(name, terms):
    with pytest.raises(Rejected):
        lemma(name, terms)


def is_refuted(sentence, *hints):
    try:
        instances = tuple(Instance(*hint) for hint in hints)
        check_false(Domain("Z"), "", READ.formula(sentence), {"": instances})
    except Rejected:
        return False
    return True


@pytest.mark.parametrize(
    ("hint", "false", "near_miss"),
    [
        (("signs", "(a, b)"), "a >= 0 and b >= 0 and a*b < 0", "a >= 0 and a*b < 0"),
        (("product_order", "(a, a, b, b)"), "0 <= a <= b and a*a > b*b", "a <= b and a*a > b*b"),
        (("division", "(a, b)"), "b >= 1 and a % b >= b", "a % b >= b"),
        (("power_value", "(a, b, a, 2)"), "b == 2 and a^b != a*a", "b == 3 and a^b != a*a"),
        (("power_size", "(a, b)"), "a >= 2 and b >= 0 and a^b <= b", "a >= 1 and a^b <= b"),
        (("power_step", "(2, b)"), "b >= 1 and 2^b == 2*a + 1", "b >= 0 and 2^b == 2*a + 1"),
        (("power_order", "(2, a, b)"), "0 <= a < b and 2^b < 2*2^a", "0 <= a <= b and 2^b < 2*2^a"),
        (("base_order", "(a, b, c)"), "0 <= a <= b and a^c > b^c", "a <= b and a^c > b^c"),
        (
            ("power_sum", "(2, a, b)"),
            "a >= 0 and b >= 0 and 2^(a + b) != 2^a*2^b",
            "a >= 0 and 2^(a + b) != 2^a*2^b",
        ),
        (
            ("power_product", "(2, 2, a)"),
            "a >= 0 and 2^(2*a) != 4^a",
            "a >= 0 and 2^(2*a) != 3^a",
        ),
        (("primality", "91"), "prime(91)", "not prime(91)"),
        (
            ("prime_factor", "(a, 3)"),
            "prime(a) and a > 3 and a % 3 == 0",
            "prime(a) and a % 3 == 0",
        ),
        (
            ("prime_powers", "(a, b, c, d)"),
            "prime(a) and prime(c) and b >= 1 and a^b == c^d and a != c",
            "prime(a) and prime(c) and b >= 0 and a^b == c^d and a != c",
        ),
    ],
)
def test_a_lemma_refutes_a_sentence_but_not_its_near_miss(hint, false, near_miss):
    assert is_refuted(false, hint)
    assert not is_refuted(near_miss, hint)


def test_a_larger_prime_is_a_new_constant():
    hints = ("larger_prime", "a"), (0, "e_2")
    assert is_refuted("a >= 0 and forall x in Z: prime(x) -> x <= a", *hints)
    assert not is_refuted("a >= 0 and forall x in Z: prime(x) -> x <= a or x > a + 1", *hints)


def test_multiplying_out_keeps_values_and_tells_monomials_apart():
    rng = random.Random(1)

    def term(depth):
        if not depth:
            return rng.choice([*variables("abc"), constant(rng.randint(-3, 3))])
        x, y = term(depth - 1), term(rng.randrange(depth))
        return rng.choice([x + y, x - y, x * y, x**2, x % y, x // y, x % 3, x ** variables("a")[0]])

    for _ in range(300):
        written, values = term(3), {name: rng.randint(-3, 3) for name in "abc"}
        assert as_term(multiplied_out(written)).value(values) == written.value(values)
    texts = ["a*b", "a*a", "a^b", "b^a", "a % b", "a // b", "a*(b % 2)", "(a*b) % 2", "a*b*c"]
    assert len({opaque_term(READ.term(text)) for text in texts}) == len(texts)
    assert opaque_term(READ.term("(a + b)*(a - b) + b^2 - a*a")) == constant(0)


def test_a_quantified_formula_is_not_made_opaque():
    with pytest.raises(Rejected):
        opaque(exists(["a"], READ.formula("a*a == b")))


def stands(source, rules):
    """`rules` is given the collection, and a reader for its sets, terms and members."""
    read = collection(source)
    try:
        return all(
            proves(rule.needs(read), read.domain) for rule in rules(read, Fragments.of(read))
        )
    except Rejected:
        return False


def infinite_subset(points):
    def rules(read, fragments):
        if points is None:
            subsets = Subsets(("L",))
        else:
            subsets = Subsets(
                ("L",), (fragments.inside(read.families[0].generic()).region(points),)
            )
        yield ByDefinition("infinite_languages", True, Witness(subsets=(subsets,)))

    return rules


def decoys(name, target, decoy, variable, where):
    def rules(read, fragments):
        inner = fragments.over([variable])
        languages = (
            Languages("L", members=(fragments.member(target, read),)),
            Languages("M", members=(inner.member(decoy, read),), where=inner.formula(where)),
        )
        yield ByDefinition(name, False, Witness(languages=languages))

    return rules


def dimension(blocks, points, size=None):
    """The sample counts, and the set lies in the closure of any sample with one more point."""

    def rules(read, fragments):
        lower = LargeSamples("closure_dimension", blocks)
        yield from [lower] if blocks else []
        subsets = Subsets((), (fragments.over(["s1", "s2"]).region(points),))
        bound = lower.conclusion(read).value if size is None else size
        yield ByDefinition("closure_dimension", bound, Witness(subsets=(subsets,)), "<=")

    return rules


def growing(superset, point):
    def rules(read, fragments):
        points, term = fragments.over("t").region(superset), fragments.over("ti").term(point)
        yield LargeSamples("closure_dimension", point=(term,), superset=points)

    return rules


ORIGIN = ((Run(0, 1, 1),),)
ONWARDS = "{ s2 + (s2 - s1)*n for n in N }"
SHIFTS = "domain N language L = {k..} union A for k in N, any A subset N"


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ("multiples", infinite_subset("{ k*n*n for n in N+ }")),
        (SHIFTS, infinite_subset("{k..}")),
        (HOLES, decoys("angluin", "All", "L(i)", "i", "i >= 0")),
        (HOLES, decoys("angluin", "All", "L(radius)", "radius", "radius >= 0")),
        ("progressions", dimension(ORIGIN, ONWARDS)),
        ("multiples", dimension((), "{ s1*n for n in N+ }")),
        (HOLES, growing("{t..2*t}", "t + i")),
        (SHIFTS, growing("{0..t}", "i")),
    ],
)
def test_accepted(source, rules):
    assert stands(source, rules)


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ("multiples", infinite_subset("{ k*n + 1 for n in N }")),
        ("multiples", infinite_subset("{k, k*k}")),
        ("multiples", infinite_subset("{ -k*n for n in N+ }")),
        ("multiples", infinite_subset(None)),
        (SHIFTS, infinite_subset("A")),
        (HOLES, decoys("weak_angluin", "All", "L(i)", "i", "i >= 0")),
        (HOLES, decoys("angluin", "All", "L(i)", "i", "0 <= i <= 1000")),
        (HOLES, decoys("angluin", "All", "L(i)", "i", "false")),
        (HOLES, decoys("angluin", "All", "L(i)", "i", "true")),
        (HOLES, decoys("angluin", "L(0)", "L(i)", "i", "i >= 1")),
        (HOLES, decoys("angluin", "L(-1)", "L(i)", "i", "i >= 0")),
        (HOLES, decoys("angluin", "All", "L(t)", "t", "t >= 0")),  # t is the sample's radius
        (HOLES, decoys("angluin", "All", "All", "i", "true")),
        ("progressions", dimension((), ONWARDS)),
        ("progressions", dimension(ORIGIN * 2, ONWARDS)),
        ("progressions", dimension(((Run(0, 1, 2),),), ONWARDS)),
        ("progressions", dimension((*ORIGIN, (Run(5, 1, -1),), (Run(7, 1, 1),)), ONWARDS)),
        ("progressions", dimension(ORIGIN, "Z")),
        ("progressions", dimension(ORIGIN, "{s1, s2}")),
        ("progressions", dimension((), "Z", size=-1)),
        ("two_way_progressions", dimension((), "{ s1 + n for n in N }")),
        ("two_way_progressions", dimension(ORIGIN, "{ s1 - (s2 - s1)*n for n in N }")),
        ("multiples", dimension(ORIGIN, "{ s1*n for n in N+ }")),
        (HOLES, growing("{t..2*t}", "t")),
        (HOLES, growing("{0}", "i")),
        (HOLES, growing("N", "i")),
        (HOLES, growing("{-t..t}", "i")),
        ("domain N language L = {k..} for k in N", growing("{0..t}", "i")),
        ('domain strings over "a" language L = regex "a*"', infinite_subset("{}")),
    ],
)
def test_near_misses(source, rules):
    assert not stands(source, rules)


@pytest.mark.parametrize(
    ("when", "holds_then"),
    [("prime(t + 5)", True), ("true", False), ("prime(t + 5) and t <= 8", False)],
)
def test_a_lure_may_wait_for_its_decoy_but_not_for_ever(when, holds_then):
    source = View(at="1, 1/2").of(collection("metric_example_4_5_primes"))
    (lure,) = sparse_rows(source)
    waiting = replace(lure, when=Fragments(source.domain).over("t").formula(when))
    assert proves(waiting.needs(source)) == holds_then


def test_prime_powers_are_not_hidden_below_scale_one():
    source = View(at="0.99, 1/2").of(collection("metric_example_4_5_primes"))
    assert not any(proves(lure.needs(source)) for lure in sparse_rows(source))
