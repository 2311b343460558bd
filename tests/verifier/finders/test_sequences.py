"""Elasticity and mind changes: known values, second procedures, and near misses of their rules."""

from itertools import product

import brute_force
import pytest
import random_collections
from helpers import accepts, by, collection, decide, seeds, value, values
from written_rules import bound, chosen, radius

from collections_lib.logic.formulas import any_of, exists, forall, ge
from collections_lib.logic.terms import variable
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.sets import model_of

ELASTIC, CHANGES = "finite_elasticity", "mind_change_bound"
HOLES = "domain N language L = N \\ {a} for a in N"
TAILS = "domain N language L = {a..} for a in N"
SPIKES = "domain Z language L = {..0} union {a} for a in N+"
GAPS = "domain N language L = {a} union {2*a..} for a in N"
MARKED = "domain N language L = {x : x % 2 == 0 and x <= 2*a or x == 2*a + 1} for a in N"
EVENS = " language Evens = 2N"
WINDOWS = "domain N^2 language L = {(x, y) : x == a and y <= b} for a, b in N where b <= a"
CHOICE = "domain N language L = {3..} union A for any A subset {0..2}"
WORDS = 'domain strings over "ab" '


def chain(length):
    return "domain N " + " ".join(f"language L{i} = {{{i}..}}" for i in range(length))


KNOWN = {
    "holes": (HOLES, False, "inf"),
    "tails": (TAILS, True, "inf"),
    "spikes": (SPIKES, True, 0),
    "chains that thin out": (GAPS, True, "inf"),
    "chains that are all finite": (WINDOWS, True, "inf"),
    "elastic, with one guess": (MARKED, False, 0),
    "a limit that is no subset": (MARKED + EVENS, False, 1),
    "a limit below a single language": (MARKED + EVENS + " language Few = {0}", False, 2),
    "two extra points": ("domain Z language L = {..0} union {a, b} for a, b in N", True, 2),
    "a huge constant": ("domain N language L = N \\ {a + 10^9} for a in N", False, "inf"),
    "finitely many holes": ("domain N language L = N \\ {a} for a in {0..10^9}", True, 0),
    "a bounded set": (CHOICE, True, 3),
    "finite sets": ("domain N language L = F for finite F subset N", False, "inf"),
    "one name twice": ("domain N language A = N language B = {0..}", True, 0),
    "prefixes": (WORDS + "language P = w * words for w in words", True, "inf"),
    "one more word": (WORDS + 'language L = regex "a*" union {w} for w in words', True, 1),
    "a dense order": (WORDS + "language L = {x : lex(u, x)} for u in words", False, "inf"),
}


@pytest.mark.parametrize("name", KNOWN)
def test_known_values(name):
    text, elastic, changes = KNOWN[name]
    assert (value(text, ELASTIC), value(text, CHANGES)) == (elastic, changes)


@pytest.mark.parametrize(
    ("points", "name", "expected"),
    [
        ("{x : x <= n or x % n != 0}", CHANGES, "inf"),
        ("{n*n..}", CHANGES, "inf"),
        ("{n*n..}", "littlestone_dimension", "inf"),
        ("{0..2^n}", ELASTIC, False),
        ("{0..n*n + n}", ELASTIC, False),
    ],
)
def test_a_ladder_is_guessed_among_products_and_powers(points, name, expected):
    assert value(f"domain N language L = {points} for n in N+", name) == expected


@pytest.mark.slow
@pytest.mark.parametrize("text", [chain(36), "domain N language L = {i..} for i in {0..35}"])
def test_a_long_chain(text):
    assert value(text, CHANGES) == 35


def test_the_witnesses_name_their_languages():
    assert "the point i is in L(j) but not in L(i)" in str(decide(HOLES, ELASTIC).explanation)
    assert "L2 ⊊ L1 ⊊ L0" in str(decide(chain(3), CHANGES).explanation)


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(s, marks=pytest.mark.slow) for s in seeds(20, 3))]
)
def test_few_languages_agree_with_brute_force(seed):
    spec = random_collections.finite(seed)
    changes = brute_force.mind_change_bound(brute_force.languages(spec))
    assert values(spec.text(), [ELASTIC, CHANGES]) == {ELASTIC: True, CHANGES: changes}


def rounds_survived(read, most):
    """By the definition, with each round's survivors from quantifier elimination."""
    ours, theirs = ([family.generic(stem) for family in read.families] for stem in ("p_", "q_"))
    left, t = [eliminate(member.admissible) for member in ours], variable("t")

    def survives(member):
        sample = member.region & member.region.ball(t)
        rivals = (
            exists(
                other.variables,
                kept.substitute(dict(zip(own.variables, other.terms, strict=True)))
                & sample.inside(other.region)
                & ~other.region.equals(member.region),
            )
            for own, other, kept in zip(ours, theirs, left, strict=True)
        )
        return eliminate(forall(["t"], ge(t, 0).implies(any_of(rivals))))

    for count in range(most):
        left = [kept & survives(member) for member, kept in zip(ours, left, strict=True)]
        if model_of(any_of(left)) is None:
            return count
    return most


@pytest.mark.slow
def test_infinite_collections_agree_with_the_rounds():
    compared = []
    for seed in seeds(40):
        spec = random_collections.linear(seed, plane=0, families=(1, 1), modulus=2, letters="a")
        own = value(spec.text(), CHANGES)
        try:
            with effort_limit(400_000):
                rounds = rounds_survived(collection(spec.text()), 3)
        except Inconclusive:
            continue
        assert rounds == (3 if own == "inf" else min(own, 3)), spec.text()
        compared.append(rounds)
    assert {0, 1, 3} <= set(compared)


@pytest.mark.slow
def test_the_searches_agree_with_the_theorems():
    kinds = (random_collections.small, random_collections.with_sets)
    for seed, kind in product(seeds(15), kinds):
        text = kind(seed).text()
        # Each is asked alone, so that no theorem supplies it.
        elastic, changes = value(text, ELASTIC), value(text, CHANGES)
        assert None not in (elastic, changes)
        assert value(text, "finitely_identifiable") == (changes == 0)
        assert not elastic or value(text, "characteristic_sets")
        assert elastic or not value(text, "finite_thickness")
        assert changes == "inf" or value(text, "angluin")


def ladder(name, point, language, **fields):
    return by("Ladder", property=name, point=point.split(";"), language=language, **fields)


def no_ladder(*terms, near=(2, 8)):
    return by("NoLadder", terms={"L": terms}, radius=radius(*near))


def no_tower(height, *paths):
    gaps = [{"path": path.split(), "radius": radius(2, 4)} for path in paths]
    return by("NoTower", height=height, gaps=gaps, property=CHANGES)


def forced(*members, **fields):
    languages = chosen(**{f"L{depth}": member for depth, member in enumerate(members)})
    return bound(CHANGES, ">=", len(members) - 1, languages=languages) | fields


TREE = "littlestone_dimension"
ACCEPTED = [
    (HOLES, ladder(ELASTIC, "i", "L(i)")),
    (HOLES, ladder(CHANGES, "i", "L(i)")),
    (MARKED, ladder(ELASTIC, "2*i + 2", "L(i)")),
    (GAPS, ladder(CHANGES, "i", "L(i + 1)", backwards=True, after="2*i + 1")),
    (TAILS, ladder(TREE, "i", "L(i + 1)", backwards=True)),
    (WINDOWS, ladder(CHANGES, "t;i + 1", "L(t, i)")),
    (SPIKES, no_ladder("p_a")),
    (CHOICE, no_ladder()),
    (SPIKES, no_tower(1, "L L")),
    (MARKED + EVENS, no_tower(2, "L L", "L Evens", "Evens Evens")),
    (MARKED + EVENS, forced("Evens", "L(t1)")),
    (TAILS, forced("L(2)", "L(1)", "L(0)", named=0)),
]
REJECTED = {
    "the language has its point": (HOLES, ladder(ELASTIC, "i", "L(i + 1)")),
    "a point outside the domain": (HOLES, ladder(ELASTIC, "-1", "L(i)")),
    "languages that do not exist": (TAILS, ladder(ELASTIC, "-i - 1", "L(-i)")),
    "finite sequences only": (WINDOWS, ladder(ELASTIC, "t;i + 1", "L(t, i)")),
    "an endless sequence taken backwards": (
        TAILS,
        ladder(ELASTIC, "i", "L(i + 1)", backwards=True),
    ),
    "no later index": (SPIKES, ladder(CHANGES, "i + 2", "L(i + 1)", after="t")),
    "indices too near": (GAPS, ladder(CHANGES, "i", "L(i + 1)", backwards=True)),
    "marks that no later language has": (MARKED, ladder(CHANGES, "2*i + 2", "L(i)")),
    "a limit within finitely many": (
        "domain N^2 language L = {(x, y) : x == a and y != b} for a, b in N where b <= a",
        ladder(CHANGES, "t;i", "L(t, i)"),
    ),
    "a limit taken backwards": (HOLES, ladder(CHANGES, "i", "L(i)", backwards=True)),
    "holes are no thresholds": (HOLES, ladder(TREE, "i", "L(i)")),
    "holes are elastic": (HOLES, no_ladder("p_a", "x", "p_a - x")),
    "a term that goes down": (HOLES.replace("N", "Z"), no_ladder("p_a", "-p_a")),
    "a radius that is negative": (HOLES, no_ladder("p_a", near=(-1, -1))),
    "a term in the second step": (HOLES, no_ladder("p_a - q_a", "0*x + q_a")),
    "sets that differ far out": (CHOICE.replace("{3..}", "{}").replace("{0..2}", "N"), no_ladder()),
    "a family without terms": (SPIKES + " language M = {..a} for a in N", no_ladder("p_a")),
    "a decoy need be no subset": (HOLES, no_tower(1, "L L")),
    "a single language can be a decoy": (chain(2), no_tower(1, "L0 L0", "L0 L1", "L1 L1")),
    "an inclusion is no gap": (chain(2), no_tower(1, "L0 L0", "L0 L1", "L1 L0", "L1 L1")),
    "a limit is no gap": (MARKED + EVENS, no_tower(1, "L L", "L Evens", "Evens L", "Evens Evens")),
    "a decoy that is the language": (TAILS, forced("L(1)", "L(1)")),
    "a decoy for small samples": (MARKED + EVENS, forced("Evens", "L(9)")),
    "a chain that descends": (TAILS, forced("L(0)", "L(1)", named=0)),
}


@pytest.mark.parametrize(("source", "rule"), ACCEPTED)
def test_the_kernel_accepts(source, rule):
    assert accepts(source, rule)


@pytest.mark.parametrize("fault", REJECTED)
def test_the_kernel_rejects(fault):
    assert not accepts(*REJECTED[fault])
