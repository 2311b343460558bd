"""Thickness, list size, noise and closures: known values, and near misses for the kernel."""

import pytest
from helpers import accepts, by, collection, decide, value, values
from written_rules import (
    NEXT,
    among,
    bound,
    chosen,
    dead,
    fails,
    far,
    growing,
    holds,
    moves,
    numbers,
    outside,
    progression,
    radius,
    run,
    sample,
)

from verifier.finders import strategies_for
from verifier.finders.counting import finite_thickness
from verifier.inquiry import Inquiry
from verifier.kernel.budget import effort_limit
from verifier.kernel.codec import read_rule
from verifier.kernel.proof import Rejected, View
from verifier.kernel.theorems import CLAUSES
from verifier.verdict import Undecided

NAMES = (
    "finite_thickness",
    "list_size",
    "noisy_closure_dimension",
    "eventually_unbounded_closure",
    "common_core",
)
RAYS = "domain N language L = {a..} for a in N"
REPEATS = "domain N language L = { x : x % 2 == a % 2 } for a in N"
HOLES = r"domain N language All = N language L = N \ {i} for i in N"
TWO_HOLES = r"domain N language All = N language L = N \ {i, j} for i, j in N"
PARITY = "domain N language E = { x : x % 2 == 0 } language O = { x : x % 2 == 1 }"
EXTRA = "domain N language L = { x : x % 2 == 0 or x == a } for a in N"
COLUMNS = "domain N^2 language L = { (x, y) : x != a } for a in N"
SPINE = "domain N^2 language L = { (x, y) : (x == 0 and y < n) or x == n + 1 } for n in N"
OVERLAP = "domain Z language Up = { x : x >= 1 } language Down = { x : x <= 20 }"
COFINITE = r"domain N language L = N \ F for finite F subset N"
FINITE = "domain N language L = F for finite F subset N"
CONE = "domain Z language L = { x : x <= 0 } union A for any A subset {1..}"
CHOICE = "domain N language L = {5..} union A for any A subset {0..3}"

KNOWN = {
    RAYS: (True, 1, 1, True, False),
    REPEATS: (True, 1, 2, True, False),
    HOLES: (False, 2, "inf", False, False),
    TWO_HOLES: (False, 3, "inf", False, False),
    PARITY: (True, 1, 2, True, False),
    EXTRA: (False, 1, 0, True, True),
    COLUMNS: (False, 1, "inf", True, False),
    SPINE: (False, 1, "inf", True, False),
    OVERLAP: (True, 1, 22, True, False),
    "domain N language L = {}": (True, 1, 1, False, False),
    "domain N language L = {a} for a in N": (True, 1, 2, False, False),
    "domain Z language L = { x : 5*x <= a } for a in Z": (False, 1, 1, True, False),
    COFINITE: (False, "inf", "inf", False, False),
    FINITE: (False, 1, "inf", False, False),
    FINITE + " language All = N": (False, 2, "inf", False, False),
    CONE: (False, "inf", 0, True, True),
    CHOICE: (True, 1, 0, True, True),
    "domain N^2 language L = { (x, y) : x in I } for infinite I subset N": (
        (False, "inf", "inf", True, False)
    ),
}


@pytest.mark.parametrize("source", KNOWN)
def test_known_values(source):
    found = values(source, NAMES).values()
    assert list(map(repr, found)) == list(map(repr, KNOWN[source]))


@pytest.mark.parametrize(
    ("families", "size"),
    [
        (r"language All = N language L = N \ {i, j, k} for i, j, k in N", 4),
        # Two holes are no limit of one hole, and adjacent holes move together.
        (r"language L = N \ {i, j} for i, j in N where i < j", 1),
        (r"language All = N language L = N \ {i, j} for i, j in N where i < j", 2),
        (r"language All = N language L = N \ {i, j} for i, j in N where i <= j <= i + 3", 2),
        (r"language All = N language L = N \ {i..j} for i, j in N", 2),
        (r"language L = N \ {i, j} for i, j in N language All = N language Z0 = N \ {0}", 3),
        ("language All = N language R = N \\ {1..a} for a in N", 1),
    ],
)
def test_list_sizes(families, size):
    assert value(f"domain N {families}", "list_size") == size


def test_quadrants_are_limits_twice_over():
    plane = """domain Z^2 language All = Z^2 language H = { (x, y) : x >= a } for a in Z
        language Q = { (x, y) : x >= a and y >= b } for a, b in Z"""
    assert value(plane, "list_size") == 3
    assert value(collection(plane).on(["All", "Q"]), "list_size") == 2


def test_an_unfinished_search_reports_its_lower_bound():
    read = collection(TWO_HOLES + r" language S = {0} union F for finite F subset N")
    verdict = decide(read, "list_size")
    assert verdict.value is None
    assert verdict.bound(">=") == 3


def test_the_noisy_search_gives_up_with_its_bounds():
    inquiry = Inquiry(collection(OVERLAP))
    assert (inquiry.value("closure_dimension"), inquiry.value("common_core")) == (20, False)
    with effort_limit(10_000):
        verdict = inquiry.verdict("noisy_closure_dimension")
    assert verdict.value is None
    assert "between" in verdict.evidence


@pytest.mark.parametrize("source", [s for s in KNOWN if "subset" not in s])
def test_the_theorems_agree_with_the_finders(source):
    """Each value comes from an inquiry of its own, which tries the property's finders first."""
    read = collection(source)
    names = [*NAMES, "angluin", "closure_dimension", "infinite_languages", "core_condition"]
    direct = {name: Inquiry(read).value(name) for name in names if strategies_for(read, name)}
    direct = {name: each for name, each in direct.items() if each is not None}
    applied = [
        theorem
        for theorem in CLAUSES["discrete"].values()
        if theorem.conclusion.name in direct
        and all(c.name in direct and c.accepts(direct[c.name]) for c in theorem.premises)
    ]
    assert applied
    assert all(t.conclusion.accepts(direct[t.conclusion.name]) for t in applied)


def thin(**radii):
    return by("Names", property="finite_thickness", radii=radii)


def crowded(point, one, other):
    """Two languages through the point that agree on the ball of radius t."""
    return fails("finite_thickness", integers=numbers(x=point), languages=chosen(K=one, M=other))


def common_core(start, step):
    return holds("common_core", subsets=[{"progressions": [progression([start], [step])]}])


def unbounded(points, *progressions):
    subsets = [{"progressions": progressions}]
    return holds("eventually_unbounded_closure", samples=[sample(points=points)], subsets=subsets)


def bounded(target, rivals="L"):
    return fails("eventually_unbounded_closure", languages=[*chosen(L=target), among("W", rivals)])


def tower(*members):
    languages = chosen(**{f"L{depth}": member for depth, member in enumerate(members)})
    return bound("list_size", ">=", len(members), languages=languages)


def no_tower(height, *paths):
    return by("NoTower", height=height, gaps=[{"path": path, "radius": R} for path in paths])


def endless(language, pool, near):
    return by("EndlessTower", pool=pool, language=language, radius=near)


def covered(length):
    return (NEXT, far("R + 1"), far("-R - 1"), outside((1, length)))


R = radius(1, 2)
TOWER = ("All", "L(t1 + 1, t1 + 1)", "L(t1 + 1, t1 + t2 + 2)")
COLUMN = progression(["n + 1", "0"], [0, 1])
WITH_X, WITHOUT_X = "L({x : x in X})", "L({x : x not in X})"

ACCEPTED = [
    (RAYS, thin(L=radius(1, 0))),
    (REPEATS, thin(L=radius(0, 1))),
    (CHOICE, thin(L=radius(0, 3))),
    (HOLES, crowded("0", "L(t + 1)", "L(t + 2)")),
    (EXTRA, common_core("0", 2)),
    (RAYS, fails("common_core")),
    (COFINITE, fails("common_core")),
    (SPINE, unbounded("{(n + 1, 0)}", COLUMN)),
    (HOLES, bounded("All")),
    (COFINITE, bounded("L({})")),
    (HOLES, tower("All", "L(t1 + 1)")),
    (HOLES, no_tower(2)),
    (TWO_HOLES, tower(*TOWER)),
    (TWO_HOLES, no_tower(3)),
    (RAYS, no_tower(1, ["L", "L"])),
    (COFINITE, endless(WITHOUT_X, "N", radius(1, 0))),
    (OVERLAP, dead(run(1, 20))),
    (OVERLAP, moves(20, *covered(20))),
    (HOLES, growing("i", owner="All")),
]
REJECTED = {
    "a radius too small": (REPEATS, thin(L=radius(0, 0))),
    "a family left out": (HOLES, thin()),
    "a crowded point": (HOLES, thin(L=radius(9, 9))),
    "sets that are not small": (CONE, thin(L=radius(9, 9))),
    "one language under many names": (REPEATS, crowded("0", "L(2*t)", "L(2*t + 2)")),
    "two languages in turns": (EXTRA, crowded("0", "L(t % 2)", "L((t + 1) % 2)")),
    "the first language lacks the point": (HOLES, crowded("0", "L(t)", "L(t + 1)")),
    "languages out of range": (RAYS, crowded("0", "L(-t)", "L(-t - 1)")),
    "a step of zero": (EXTRA, common_core("0", 0)),
    "a progression that leaves the domain": (EXTRA, common_core("0", -2)),
    "a core of some languages only": (PARITY, common_core("0", 2)),
    "a core overlooked": (EXTRA, fails("common_core")),
    "a core overlooked beside sets": (CONE, fails("common_core")),
    "a sample that others share": (SPINE, unbounded("{(0, 0)}", COLUMN)),
    "an infinite sample": (RAYS, unbounded("N", progression(["a"], [1]))),
    "no rays": (RAYS, unbounded("{}")),
    "only small samples are dead": (SPINE, bounded("L(5)")),
    "a target out of range": (HOLES, bounded("L(-1)")),
    "too few rivals": (HOLES, bounded("All", "All")),
    "a live language beside sets": (CONE, bounded("L({})")),
    "a tower that is not the highest": (TWO_HOLES, no_tower(2)),
    "a false gap": (TWO_HOLES, no_tower(2, ["L", "L"])),
    "a decoy that misses the sample": (HOLES, tower("All", "L(t1)")),
    "two guesses where one is enough": (RAYS, bound("list_size", ">=", 2)),
    "a tower of no languages": (RAYS, no_tower(0)),
    "sets counted as one parameter": (COFINITE, no_tower(2)),
    "finitely many switches": (CHOICE, endless(WITH_X, "{0..3}", R)),
    "switches that do nothing": (CONE, endless("L({})", "N", R)),
    "languages outside the collection": (FINITE, endless(WITH_X, "N", R)),
    "a switch inside the sample": (COFINITE, endless(WITHOUT_X, "N", radius(0, 0))),
    "one point short": (OVERLAP, moves(19, *covered(20))),
    "one point over": (OVERLAP, dead(run(1, 21))),
    "a point counted twice": (OVERLAP, dead(run(1, 20), run(20, 1))),
    "no far points": (OVERLAP, moves(20, *covered(20)[3:])),
    "a sample that does not grow": (HOLES, growing("i // 2", owner="All")),
    "samples that need noise": (COLUMNS, growing("i", "0", owner="L(0)")),
}


@pytest.mark.parametrize(("source", "rule"), ACCEPTED)
def test_the_kernel_accepts(source, rule):
    assert accepts(source, rule)


@pytest.mark.parametrize("fault", REJECTED)
def test_the_kernel_rejects(fault):
    assert not accepts(*REJECTED[fault])


def test_noise_is_one_more_point_in_each_language():
    assert accepts(View(noise=1).of(collection(COLUMNS)), growing("i", "0", owner="L(t + 1, 0, 0)"))
    assert not accepts(View(noise=1).of(collection(OVERLAP)), moves(20, *covered(20)))


def test_a_point_cannot_use_what_is_chosen_after_it():
    read = collection(RAYS)
    with pytest.raises(Rejected, match="may not depend on t"):
        Inquiry(read).confirm(read_rule(crowded("t", "L(t)", "L(t + 1)"), read))


def test_a_language_cannot_use_what_is_chosen_after_it():
    assert not accepts(HOLES, tower("All", "L(t1 + t2 + 1)", "L(t1 + t2 + 2)"))
    assert not accepts(RAYS, tower("L(t1 + 1)", "L(t1 + 2)"))


def test_the_list_size_beside_products():
    source = TWO_HOLES + " language M = { x : x % d == 0 } for d in N+"
    assert decide(source, "list_size").value == 3


def test_products_beside_sets_are_no_fault():
    source = "domain N language L = { x : x % d == 1 } union F for d in N+, finite F subset {0}"
    with pytest.raises(Undecided, match="no bound"):
        list(finite_thickness(Inquiry(collection(source)), "finite_thickness"))
    assert decide("progression_plus_finite", "list_size").bound(">=") == 2


DOUBLING = """domain N^2 language A = { (x, y) : x != j } for j in N
    language B = { (x, y) : not (x == j and y > 0) and not (y == 0 and j < x <= 2*j) } for j in N"""
TRIPLING = """domain Z^2 language A = { (x, y) : y != j } for j in Z
    language B = { (x, y) : not (y == j and x != 1) and not (x == 1 and j < y <= 3*j + 2) }
    for j in N"""


@pytest.mark.parametrize("source", [DOUBLING, TRIPLING])
def test_samples_that_outgrow_every_progression(source):
    assert value(source, "closure_dimension") == "inf"


@pytest.mark.parametrize(
    ("point", "following", "key", "accepted"),
    [
        (["i", "0"], "2*i + 1", "x", True),
        (["i + 1", "0"], "2*i + 2", "x - 1", True),
        (["i + 1", "0"], "2*i + 1", "x - 1", False),
        (["i", "0"], "2*i", "x", False),
        (["i", "0"], "i + 9", "x", False),
        (["i", "1"], "2*i + 1", "y", False),
        (["0", "0"], "2*i + 1", "x", False),
        (["i", "-1"], "2*i + 1", "x", False),
    ],
)
def test_spaced_samples(point, following, key, accepted):
    rule = by("SpacedSamples", point=point, following=following, key=key)
    assert accepts(DOUBLING, rule) is accepted


def test_list_size_of_many_families():
    holes = " ".join(f"language L{k} = N \\ {{{k}*i}} for i in N" for k in range(1, 61))
    text = f"domain N language All = N {holes}"
    assert value(text, "list_size") == 2
    assert "3 languages, each a decoy for the one before," in decide(text, "list_size").witness
