"""The VC dimension and the Littlestone dimension, against brute force and known values."""

import random
from functools import cache
from itertools import combinations, count, product

import pytest
import random_collections
from helpers import accepts, by, collection, decide, seeds, value
from written_rules import chosen, fact, numbers, theorem

from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import all_of, any_of, eq, ge, ne
from collections_lib.logic.terms import constants, variables
from verifier.kernel.definitions.cuts import by_cuts
from verifier.kernel.shattering import Shattering
from verifier.kernel.smt.solver import solve
from verifier.kernel.theorems.shattering import FEW_DISPUTED, FEW_LANGUAGES, SET_GIVES_TREE

VC, TREE = "vc_dimension", "littlestone_dimension"
RAYS = "domain N language L = {a..} for a in N"
PAIRS = "domain N language L = {a, b} for a, b in N"
THREE = "domain N language A = {0..} language B = {1..} language C = {2..}"
FOUR = THREE + " language D = {3..}"


def dimensions(languages):
    """By the definitions."""
    languages = frozenset(map(frozenset, languages))
    points = frozenset().union(*languages)
    points = {frozenset(each for each in languages if x in each): x for x in points}.values()

    def is_shattered(sample):
        return len({each.intersection(sample) for each in languages}) == 2 ** len(sample)

    @cache
    def depth(left):
        halves = (frozenset(each for each in left if x in each) for x in points)
        splits = (half for half in halves if half and half != left)
        return max((1 + min(depth(half), depth(left - half)) for half in splits), default=0)

    vc = next(n for n in count() if not any(map(is_shattered, combinations(points, n + 1))))
    return vc, depth(languages)


def random_sets(seed):
    rng = random.Random(seed)
    share = rng.choice([0.2, 0.5])
    return [{x for x in range(7) if rng.random() < share} for _ in range(rng.randint(1, 24))]


def test_the_search_of_a_table_agrees_with_brute_force():
    for seed in seeds(60):
        sets = random_sets(seed)
        columns = [sum(1 << k for k, each in enumerate(sets) if x in each) for x in range(7)]
        table = Shattering(columns, len(sets), 10**6)
        found = (next(n for n in count() if not table.find(name, n + 1)) for name in (VC, TREE))
        assert tuple(found) == dimensions(sets), seed


@pytest.mark.parametrize("seed", seeds(4))
def test_single_languages_agree_with_brute_force(seed):
    sets = [{9_000 * x for x in each} for each in random_sets(seed)]
    text = "domain N " + " ".join(
        f"language L{k} = {{{', '.join(map(str, each))}}}" for k, each in enumerate(sets)
    )
    assert (value(text, VC), value(text, TREE)) == dimensions(sets)


@pytest.mark.parametrize(
    "seed", [*seeds(6), *(pytest.param(s, marks=pytest.mark.slow) for s in seeds(24, 100))]
)
def test_small_families_agree_with_brute_force(seed):
    spec = random_collections.finite(seed)
    window = range(0 if spec.base == "N" else -40, 40)
    languages = [
        {x for x in window if eval(f.formula, dict(zip(f.parameters, v, strict=True), x=x))}
        for f in spec.families
        for v in product(range(3), repeat=len(f.parameters))
    ]
    assert (value(spec.text(), VC), value(spec.text(), TREE)) == dimensions(languages)


@pytest.mark.parametrize(
    ("text", "vc", "tree"),
    [
        (RAYS, 1, "inf"),
        (PAIRS, 2, 2),
        ("domain N language L = N", 0, 0),
        ("domain Z language L = {a..b} for a, b in Z", 2, "inf"),
        ("domain Z^2 language L = {(x, y) : x <= a and y <= b} for a, b in Z", 2, "inf"),
        ("domain N language L = {a..} for a in {1000..1007}", 1, 3),
        ("domain N language L = {a, b} for a, b in {5000..}", 2, 2),
        ("domain N language L = N \\ {a * a} for a in N", 1, 1),
        ("domain N^2 language L = {(x, y) : x in S} for nonempty S subset N", "inf", "inf"),
        ("domain N language L = {a..} union S for a in N, finite S subset {0..a}", "inf", "inf"),
        ("domain N language L = {51..} union A for any A subset {0..50}", 51, 51),
        ('domain strings over "ab" language L = S for finite S subset regex "a*"', "inf", "inf"),
        ('domain strings over "ab" language L = {x : |x| <= n} for n in N', 1, "inf"),
        ('domain strings over "ab" language A = regex "a*" language B = regex "a{0,9}"', 1, 1),
    ],
)
def test_known_values(text, vc, tree):
    assert (value(text, VC), value(text, TREE)) == (vc, tree)


def test_a_property_with_the_same_condition_has_the_same_value():
    own = "sup |S| for finite S where forall finite P subset S: exists language K: K inter S == P"
    assert value(f"{PAIRS} property mine = {own}", "mine") == 2


def test_an_infinite_dimension_that_is_not_proved_leaves_a_lower_bound():
    verdict = decide("domain N+ language L = {x : x % a == 0} for a in N+", VC)
    assert verdict.status == "unknown"
    assert [each.relation for each in verdict.facts()] == [">="]


def test_the_witnesses_are_spelled_out():
    assert "every subset of {0} is cut out: {} by L(1), {0} by L(0)" in decide(RAYS, VC).argument
    assert "no language fits the pattern 10" in decide(RAYS, VC).argument
    assert "1 in: 0 is in A and not in B" in str(decide(FOUR, TREE).explanation)


def at_most(name, size, *patterns, **given):
    absent = {"patterns": patterns, **given}
    return by("ByDefinition", property=name, value=size, relation="<=", absent=absent)


def at_least(name, size, points, **languages):
    witness = {"integers": numbers(**points), "languages": chosen(**languages)}
    return by("ByDefinition", property=name, value=size, relation=">=", witness=witness)


def cells(name, size, *signatures):
    return by("Cells", dimension=name, size=size, signatures=signatures)


FORKS = {"s": "1", "s0": "2", "s1": "0"}
STAIRS = ("1000", "1100", "1110", "1111")


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (RAYS, at_most(VC, 1, "10"), at_most(VC, 1, "01")),
        (RAYS, at_most(VC, 1, "10"), at_most(TREE, 1, "10", "01", "00", "11")),
        (RAYS, at_most(VC, 1, "10", cut=["L"], near=3), at_most(VC, 1, near=3)),
        (RAYS, at_most(VC, 1, "10", cut=["L"]), at_most(VC, 0, "10", cut=["L"])),
        (PAIRS, at_most(VC, 2, "111", cut=["L"]), at_most(VC, 1, "11", cut=["L"])),
        (PAIRS, at_most(VC, 2, "111"), at_most(VC, -1, "")),
        (RAYS, at_least(VC, 1, {"s1": "0"}, L0="L(1)", L1="L(0)"),
         at_least(VC, 1, {"s1": "0"}, L0="L(1)", L1="L(-1)")),
        (FOUR, at_least(TREE, 2, FORKS, L00="D", L01="C", L10="B", L11="A"),
         at_least(TREE, 2, FORKS, L00="C", L01="C", L10="B", L11="A")),
        (FOUR, cells(VC, 1, *STAIRS), cells(TREE, 1, *STAIRS)),
        (FOUR, cells(TREE, 2, *STAIRS), cells(TREE, 1, *STAIRS[1:])),
        (FOUR, theorem(FEW_LANGUAGES.name, fact(TREE, 2, "<=")),
         theorem(FEW_LANGUAGES.name, fact(TREE, 1, "<="))),
        (THREE, theorem(FEW_DISPUTED.name, fact(VC, 2, "<=")),
         theorem(FEW_DISPUTED.name, fact(VC, 1, "<="))),
        (FOUR, theorem(SET_GIVES_TREE.name, fact(TREE, 1, ">=")),
         theorem(SET_GIVES_TREE.name, fact(VC, 2, ">="))),
    ],
)  # fmt: skip
def test_near_misses(text, right, wrong):
    assert accepts(text, right)
    assert not accepts(text, wrong)


def test_families_are_not_counted_as_languages():
    assert not accepts(collection(PAIRS), theorem(FEW_LANGUAGES.name, fact(VC, 1, "<=")))
    assert not accepts(collection(PAIRS), cells(VC, 1, "0", "1"))


def test_cuts_keep_every_solution_and_with_one_direction_add_none():
    a, x, y = variables("axy")
    for seed in seeds(60):
        rng = random.Random(seed)
        atoms = [
            rng.choice([ge, ge, eq, ne])(a * rng.choice([-3, -2, 1, 2, 5]), z + rng.randint(-2, 2))
            for z in (x, y, x, y)
        ]
        formula = all_of([*atoms[:2], any_of(atoms[2:])])
        cut = all_of(by_cuts(formula, frozenset("a"), "C"))
        for _ in range(4):
            at = {"x": rng.randint(-6, 6), "y": rng.randint(-6, 6)}
            truth = any(holds(formula, {**at, "a": k}) for k in range(-12, 13))
            assert (solve(cut.substitute(constants(at))) is not None) == truth, seed
