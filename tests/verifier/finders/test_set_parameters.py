"""Verdicts on collections with set parameters, against other ways of writing them."""

from itertools import combinations, islice, product
from random import Random

import pytest
from helpers import collection, decide, seeds, value, values

from collections_lib.lim.printing import format_member
from verifier.inquiry import Inquiry
from verifier.kernel.budget import Inconclusive
from verifier.languages import Language
from verifier.languages.members import language_of, member_named, members
from verifier.oracles import Oracles

STRUCTURE = ("infinite_languages", "countable", "angluin", "weak_angluin", "closure_dimension")
ALL = (*STRUCTURE, "generatable", "non_uniformly_generatable", "stable_infinite_coverage")
BASES = ["{x : x > 3}", "{x : x < 0}", "{x : x % 2 == 0}", "{x : x < 2}", "{1}", "{i..}", "{i, 9}"]
SHAPES = ["{0} union {1}", "{0} \\ {1}", "{0} union {{ x : x // 2 in {1} }}"]


def verdicts(source, names=ALL):
    inquiry = Inquiry(collection(source))
    found = {name: inquiry.verdict(name) for name in names}
    assert all(v.confirmed or v.status == "not_applicable" for v in found.values()), source
    return {name: verdict.value for name, verdict in found.items()}


def braces(points):
    return "{" + ", ".join(map(str, points)) + "}"


def short_and_written_out(random):
    short, long = [], []
    for name in "LM":
        body, shape = random.choice(BASES), random.choice(SHAPES)
        binders = ["i in N"] if "i" in body else []
        size = random.choice(["finite", "any", "nonempty"])
        points = sorted(random.sample(range(-2, 4), 2))
        ranges = ", ".join([*binders, f"{size} A subset {braces(points)}"])
        short.append(f"language {name} = {shape.format(body, 'A')} for {ranges}")
        subsets = [s for k in range(size == "nonempty", 3) for s in combinations(points, k)]
        for number, subset in enumerate(subsets):
            text = shape.format(body, braces(subset))
            long.append(f"language {name}{number} = {text} {'for i in N' if binders else ''}")
    return (f"domain Z {' '.join(lines)}" for lines in (short, long))


@pytest.mark.parametrize("seed", seeds(5))
def test_small_regions_agree_with_the_collection_written_out(seed):
    short, long = short_and_written_out(Random(seed))
    assert not collection(long).features
    assert verdicts(short) == verdicts(long)


def wordings(random):
    """Groups of texts for one collection, at a random shift."""
    k = random.randrange(-5, 6)
    up, down = f"{{{k}..}}", f"{{x : x < {k}}}"
    return [
        [
            f"language L = {up} \\ F for finite F subset {up}",
            f"language L = {{i..}} union A for i in {up}, any A subset {{{k}..i}}",
            f"language L = {{i..}} union A for i in {up}, any A subset {up}",
        ],
        [
            f"language L = {down} union A for any A subset {up}",
            f"language L = Z \\ A for any A subset {up}",
            f"language L = {down} union {{ n + {k} for n in A }} for any A subset N",
            f"language L = {down} union I for infinite I subset Z "
            f"language M = {down} union F for finite F subset {up}",
        ],
        [
            f"language L = I for infinite I subset {up}",
            f"language L = I \\ F for infinite I subset {up}, finite F subset Z",
        ],
        [
            f"language L = {down} union A for any A subset Z "
            f"language M = {up} union A for any A subset Z",
            f"language L = {{x : (s == 0 and x < {k}) or (s == 1 and x >= {k})}} union A "
            "for s in {0, 1}, any A subset Z",
        ],
    ]


@pytest.mark.parametrize("group", range(4))
def test_equivalent_wordings_agree(group):
    first, *others = (verdicts(f"domain Z {text}") for text in wordings(Random(group))[group])
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("N language L = N \\ I for infinite I subset N", {"infinite_languages": False}),
        ("N language L = {0} union A for any A subset {1..1000000}", {"countable": True}),
        (
            "N language L = A for any A subset N where 3 in A and (5 in A -> 7 not in A)",
            {"countable": False},
        ),
        ("N language L = N \\ A for nonempty A subset {0..5}", {"closure_dimension": 0}),
        (
            "Z language L = {x : x < 0} union ({0..5} \\ A) for nonempty A subset {0..5} "
            "language M = N",
            {"closure_dimension": 5},
        ),
        (
            "Z language L = {x : x < 0} union A for any A subset {0..100} "
            "language M = N union A for any A subset {-50..-1}",
            {"closure_dimension": 151, "angluin": True},
        ),
        (
            "N language L = { 2*n for n in A } union { 2*n + 1 for n in N \\ A } "
            "for any A subset N",
            {"angluin": True, "closure_dimension": "inf", "generatable": False},
        ),
        (
            "Z language L = { x : x in I or -x in I } for infinite I subset N",
            {"countable": False, "weak_angluin": False, "generatable": False},
        ),
        (
            "N^2 language L = { (x, y) : x not in F } for finite F subset N",
            {"weak_angluin": False, "closure_dimension": 0},
        ),
        (
            "N^2 language L = { (x, y) : x in I } union F "
            "for infinite I subset N, finite F subset N^2",
            {"closure_dimension": "inf", "non_uniformly_generatable": True},
        ),
        (
            "Z language L = {i..} union A for i in Z, any A subset Z",
            {"countable": False, "uniformly_generatable": False, "non_uniformly_generatable": True},
        ),
        (
            "N language All = N language L = {x : x % 2 == 0} union F for finite F subset N",
            {"angluin": False, "stable_infinite_coverage": True},
        ),
        (
            "N language L = {x : prime(x)} union A for any A subset N",
            {"countable": False, "weak_angluin": False, "closure_dimension": 0},
        ),
        (
            "N language L = A union B for infinite A subset {x : x % 2 == 0}, "
            "infinite B subset {x : x % 2 == 1}",
            {"generatable": False},
        ),
        (
            "N language L = { 3*a + r for a in I, r in {0..1} } for infinite I subset N",
            {"infinite_languages": True, "generatable": False},
        ),
        (
            "N language C = {2*n for n in N} union {2*n + 1 for n in A} for any A subset N "
            "language R = {2*n for n in {0..i}} union {2*n + 1 for n in N \\ F} "
            "for i in N, finite F subset N",
            {"generatable": False},
        ),
        (
            "N language L = (N \\ F) union {i} for finite F subset N, i in F",
            {"angluin": False, "weak_angluin": True},
        ),
    ],
)
def test_verdicts_worked_out_by_hand(text, expected):
    assert values(f"domain {text}", expected) == expected


def test_no_theorem_about_countable_collections_is_applied_to_an_uncountable_one():
    assert value("selectors", "angluin") is True
    assert verdicts("selectors", ["identifiable", "exact_breadth", "infinite_coverage"]) == {
        "identifiable": False,
        "exact_breadth": False,
        "infinite_coverage": False,
    }


def test_what_cannot_be_decided_is_unknown_with_a_reason():
    verdict = decide(
        "domain N language L = { x : x in A or x + 1 in A } for infinite A subset N", "generatable"
    )
    assert (verdict.status, bool(verdict.reason)) == ("unknown", True)


def names(source, count):
    read = collection(source)
    return [format_member(member, read.domain) for member in islice(members(read), count)]


def test_members_are_listed_in_a_fixed_order():
    assert names("cofinite", 4) == ["L({})", "L({0})", "L({1})", "L({0, 1})"]
    assert names("all_infinite_sets", 2) == ["L(N)", "L(N \\ {0})"]
    assert len(set(names("bounded_choice", 1000))) == len(names("bounded_choice", 1000)) == 64 + 16
    dependent = "domain N language L = A union {5..} for i in {0..2}, nonempty A subset {1..i}"
    assert names(dependent, 10) == ["L(1, {1})", "L(2, {1})", "L(2, {2})", "L(2, {1, 2})"]


@pytest.mark.parametrize("entry", ["mirror_holes", "countably_many_cones", "markers"])
def test_every_listed_name_reads_back(entry):
    read = collection(entry)
    for member in islice(members(read), 12):
        again = member_named(read, format_member(member, read.domain))
        assert language_of(again, read.domain) == language_of(member, read.domain)


def test_oracles_agree_with_the_languages_one_by_one():
    oracles = Oracles(
        collection(
            "domain Z language Up = {3..} union A for nonempty A subset {0..2} "
            "language Down = {x : x < 2} \\ A for any A subset {0, 1}"
        )
    )
    languages = list(oracles.languages())
    for sample in map(set, product((0, 1, 2), (1, 7, -1))):
        consistent = [each for each in languages if each >= sample]
        closure = oracles.closure(sample)
        assert (closure is None) == (not consistent)
        for x in range(-2, 9) if consistent else ():
            assert (x in closure) == all(x in each for each in consistent)
        found = oracles.between(sample, "Up({0, 1})")
        assert (found is not None) == any(m <= oracles.language("Up({0, 1})") for m in consistent)
    for language in languages:
        tell_tale = oracles.tell_tale(language)
        assert not any(tell_tale <= other < language for other in languages)
    assert Oracles(collection("cofinite")).tell_tale("L({3})") is None


def test_oracles_do_not_guess_about_primes():
    oracles = Oracles(collection("domain N language L = A for any A subset {x : prime(x)}"))
    with pytest.raises(Inconclusive):
        oracles.closure([4])
    with pytest.raises(Inconclusive):
        oracles.between([4], Language.of_points([4], oracles.domain))
