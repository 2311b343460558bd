"""Witnesses that would prove something false if the kernel confused two names, or two cases."""

import pytest
from helpers import accepts, by
from written_rules import (
    among,
    bound,
    chosen,
    dead,
    fact,
    fails,
    growing,
    holds,
    numbers,
    progression,
    radius,
    run,
    sample,
    theorem,
)

HOLES = "domain N language All = N language L = N \\ {i} for i in N "
RAYS = "domain N language L = {a..} for a in N "
PARITY = "domain N language E = {x : x % 2 == 0} language O = {x : x % 2 == 1} "
SINGLES = "domain N language All = N language Rest = {1..} "
WORDS = 'domain strings over "ab" language All = regex "(a|b)*" language As = regex "a*" '
OVERLAP = "domain Z language Up = {1..} language Down = { x : x <= 3 } "
# One ball holds row 0, and no finitely many cover row 1.
ROWS = "domain N^2 space l2: (0, k) -> e(k), (1, k) -> 3 * e(k) scales 2, 2 "
BALL = [sample(radius=radius(1, 1))]
NAMES = ["t", "size", "x", "y", "T", "X", "L", "M", "n", "c", "s1", "M_a", "noise", "R", "i"]


def own(source, sentence, **witness):
    return f"{source} property p = {sentence}", holds("p", **witness)


def spread(member, where):
    return [{"of": "M", "members": [member], "where": where}]


COVERED = "forall finite T: exists language M: T subset M and M != N"
FALSE = {
    # A name that the kernel makes up is also the name of a quantifier.
    "a radius takes the name of a point that it does not mention": own(
        RAYS, "N subset { y : y >= 3 or forall finite X: 3 not in X }"
    ),
    "a parameter takes the name of a point that it does not mention": own(
        RAYS, "{0} subset { y : forall M_a in N: M_a > 3 or forall language M: 3 + y in M }"
    ),
    "the same when the point is not opened": own(
        RAYS,
        "N subset { y : y >= 3 or forall finite X: 3 not in X }",
        unopened=["x", "y", "X"],
    ),
    "two points have one name": own(
        RAYS,
        "N subset { y : y >= 3 or exists language K: K == {} } "
        "or N subset { y : y < 3 or exists language M: M == {} }",
    ),
    "a point has a parameter's name": own(
        "domain N language L = {x..} for x in N",
        "forall language K: K subset { y : exists language M: M == K and y - 1 not in M }",
    ),
    "a sample is called t": (
        RAYS + "property p = sup |t| for finite t where t subset {0..5}",
        by("LargeSamples", property="p", point=["i"]),
    ),
    "an integer is called t": (
        RAYS + "property p = sup |T| for finite T where exists t in {0..5}: T subset {0..t}",
        by("LargeSamples", property="p", point=["i"]),
    ),
    "a coordinate is called t": (
        RAYS + "property p = sup |T| for finite T where { t in T : t > 5 } == {}",
        by("LargeSamples", property="p", point=["i"]),
    ),
    "an integer has a sample point's name": (
        RAYS + "property p = sup |T| for finite T where forall s1 in {6..}: s1 not in T",
        bound("p", "<=", 0),
    ),
    "an integer is called size": own(
        RAYS,
        "exists finite T: forall size in N: size in T",
        samples=[sample(radius=radius(1, 0))],
    ),
    "a counted point is called c": own(RAYS, "forall c in N: |{ x in N : x < c }| <= 1"),
    # The order of the quantifiers.
    "a number looks ahead": own(
        RAYS, "exists n in N: forall m in N: m <= n", integers=numbers(n="m")
    ),
    "a language looks ahead": own(
        RAYS, "exists language M: forall n in N: n not in M", languages=chosen(M="L(n + 1)")
    ),
    "a language looks at a coordinate": own(
        RAYS, "exists language M: M subset {}", languages=chosen(M="L(x + 1)")
    ),
    "a sample looks ahead": own(
        RAYS, "exists finite T: forall n in N: n in T", samples=[sample(points="{n}")]
    ),
    "a sample is a later language": (
        HOLES,
        holds("angluin", samples=[sample(points="{x : x not in M}")]),
    ),
    "a number is chosen by a later case": own(
        PARITY,
        "exists n in N: forall language M: n in M",
        integers=[{"of": "n", "case": [f], "values": [v]} for f, v in ("E0", "O1")],
    ),
    "a language is chosen by a later case": own(
        PARITY,
        "exists language K: forall language M: K == M",
        languages=[{"of": "K", "case": [name], "members": [name]} for name in "EO"],
    ),
    "a subset looks at its own point": own(
        RAYS, "infinite({0..9})", subsets=[{"sets": ["{ x : x >= n }"]}]
    ),
    "a progression looks at its own index": own(
        RAYS, "infinite({0})", subsets=[{"progressions": [progression(["-n"], [1])]}]
    ),
    # Copies of a quantifier.
    "two copies share a language": own(
        PARITY, "{0} == { y in {0} : exists language M: 1 in M and 0 in M }"
    ),
    "two copies share a sample": own(
        RAYS,
        "{ y in {0} : exists finite T: 0 in T } == { y in {0} : forall finite U: 0 in U }",
        samples=[sample(points="{0}"), sample(of="U", points="{0}")],
    ),
    "two closures share a language": own(
        PARITY, "closure({0}) subset closure({1}) or closure({1}) subset closure({0})"
    ),
    # Samples that do not only help by growing.
    "each case has its own exact sample": own(
        PARITY,
        "exists finite T: forall language M: T subset M and T != {}",
        samples=[sample("E", points="{0}"), sample("O", points="{1}")],
    ),
    "each case has its own small sample": own(
        PARITY,
        "exists finite T: |T| <= 1 and forall language M: T inter M != {}",
        samples=[sample("E", points="{0}"), sample("O", points="{1}")],
    ),
    "a small sample is large": own(
        PARITY,
        "exists finite T: |T| <= 1 and forall language M: T inter M != {}",
        samples=[sample(points="{0, 1}")],
    ),
    "an exact sample is infinite": own(
        PARITY,
        "exists finite T: exists language M: T == M",
        samples=[sample(points="{x : x % 2 == 0}")],
    ),
    "only balls are tried": own(RAYS, "forall finite T: 1 in T -> 0 in T"),
    "only balls are tried as ranges": own(
        RAYS, "forall finite T: 1 in T -> exists finite U subset T: 0 in U"
    ),
    "a sample leaves its range": own(
        RAYS, "exists finite T subset {1..}: 0 in T", samples=[sample(points="{0}")]
    ),
    "a superset counts where its subsets do not": (
        RAYS + "property p = sup |T| for finite T where infinite(T)",
        by("LargeSamples", property="p", point=["i"], superset="N"),
    ),
    "only the next size is tried": (
        RAYS + "property p = sup |T| for finite T where T == {0..5}",
        bound("p", "<=", 2),
    ),
    "a relaxed sample is empty where that helps": own(
        RAYS, "forall finite T: 1 in T -> 0 in T", relaxed=["T"]
    ),
    "a relaxed sample is empty in a count": own(
        RAYS, "forall finite T: |T \\ {0}| <= 2 or 0 in T", relaxed=["T"]
    ),
    "a relaxed sample is empty in a finite set": own(
        RAYS, "forall finite T: finite({ x : x not in T })", relaxed=["T"]
    ),
    "an exact sample has a size of its own choosing": own(
        RAYS,
        "forall n in N: exists finite T: n in T and n + 1 not in T and n + 2 in T",
        samples=[sample(radius=radius(1, 0))],
    ),
    "a sample's point is left unopened": (
        OVERLAP,
        bound("closure_dimension", "<=", 1, unopened=["s1", "s2"]),
    ),
    "the sample's size is left unopened": (
        OVERLAP,
        by(
            "LargeSamples",
            property="closure_dimension",
            point=["i + 1"],
            witness={"unopened": ["t"]},
        ),
    ),
    "a bound is copied to a weaker condition": (
        OVERLAP + "property p = sup |T| for finite T where consistent(T)",
        theorem("its condition is that of closure_dimension, up to conjuncts", fact("p", 3, "<=")),
    ),
    # Single languages taken at once.
    "a single language is missed where it must be hit": own(
        SINGLES, "exists finite T: forall language M: not T subset M", singles=["M"]
    ),
    "single languages are missed by one point": own(
        PARITY,
        "exists finite T: |T| <= 1 and forall language M: not T subset M",
        singles=["M"],
    ),
    "two single languages are one": own(PARITY, "forall language K, M: K == M", singles=["K", "M"]),
    "single languages are skipped": own(SINGLES, "forall language M: 0 in M", singles=["M"]),
    # A condition on a language's arguments.
    "no value meets the condition": own(RAYS, COVERED, languages=spread("L(k)", "k < k")),
    "no value fits the sample": own(RAYS, COVERED, languages=spread("L(k)", "k > 0")),
    "a value is out of range": own(
        HOLES, "exists language M: M == {}", languages=spread("L(k)", "k < 0")
    ),
    "different values do different things": own(RAYS, COVERED, languages=spread("L(k)", "k >= 0")),
    "the condition mentions the language": own(
        RAYS, COVERED, languages=spread("L(M)", "0 not in M")
    ),
    "the condition is on the sample": own(RAYS, COVERED, languages=spread("L(1)", "t < 0")),
    # Premises, bounds and views.
    "a premise is not proved": own(HOLES, "angluin", premises=[["angluin", True]]),
    "a premise has both values": own(
        HOLES, "angluin", premises=[["angluin", True], ["angluin", False]]
    ),
    "a premise is missing": own(RAYS, "not angluin"),
    "an upper bound is taken for the value": (OVERLAP, bound("closure_dimension", "=", 4)),
    "an upper bound is taken for a lower one": (OVERLAP, bound("closure_dimension", ">=", 4)),
    "a tower is taken for an upper bound": (HOLES, bound("list_size", "<=", 1)),
    "a number is taken for a truth value": (OVERLAP, holds("closure_dimension")),
    "the bounds do not meet": (OVERLAP, theorem("the bounds meet", fact("closure_dimension", 4))),
    "an upper bound comes from some families": (
        OVERLAP,
        theorem(
            "a subcollection is no harder",
            fact("closure_dimension", 0, "<="),
            on=["Up"],
        ),
    ),
    "a lower bound comes from noise": (
        OVERLAP,
        theorem(
            "a subcollection is no harder",
            fact("closure_dimension", 5, ">="),
            on=["Up", "Down"],
            noise=1,
        ),
    ),
    "a premise is about some families": (
        HOLES,
        theorem("angluin -> list_size == 1", fact("list_size", 1), fact("angluin", True, on=["L"])),
    ),
    "noise is ignored": (
        OVERLAP,
        theorem("noise and omissions enlarge the collection", fact("noisy_closure_dimension", 3)),
    ),
    "two points are noise": (OVERLAP, dead(run(-1, 6), name="noisy_closure_dimension")),
    # Words.
    "a ball of words is the whole language": own(
        WORDS, "exists finite T: forall language M: M subset T", samples=BALL
    ),
    "a sample of words is infinite": own(
        WORDS,
        "exists finite T: exists language M: M subset T",
        samples=[sample(points='regex "a*"')],
    ),
    "a progression of words": own(
        WORDS, 'infinite(regex "a|b")', subsets=[{"progressions": [progression(["0"], [1])]}]
    ),
    "an unknown language is counted": own(WORDS, "forall language M: |M| <= 3", singles=["M"]),
    # Metric files.
    "a set with a finite cover passes for a finite argument": (
        ROWS + "language L = { (r, k) : r == 1 and (0, k) not in F } for finite F subset N^2",
        fails("uus", languages=chosen(L="L({ (r, k) : r == 0 and k >= 0 })")),
    ),
    "the same under a condition": (
        ROWS + "language L = { (r, k) : r == 1 and (0, k) not in F } for finite F subset N^2",
        fails(
            "uus",
            languages=[
                {"of": "L", "members": ["L({ (r, k) : r == 0 and k >= 0 })"], "where": "true"}
            ],
        ),
    ),
    "an infinite subset passes for one without a cover": (
        ROWS + "language L = { (r, k) : r == 0 }",
        holds("uus", subsets=[{"progressions": [progression(["0", "0"], [0, 1])]}]),
    ),
    "a dead sample must have a finite closure": (
        ROWS + "language L = { (r, k) : r == 0 }",
        bound("closure_dimension", "<=", 0),
    ),
    "ever more points lie in one ball": (
        ROWS + "language L = { (r, k) : r == 0 and k != j } for j in N",
        growing("0", "i"),
    ),
    "a claim about covers ignores the metric": (
        ROWS + "language L = { (r, k) : r == 0 } property p = uus",
        theorem("the metric plays no part", fact("p", True)),
    ),
}


@pytest.mark.parametrize("attempt", FALSE)
def test_the_kernel_rejects(attempt):
    assert not accepts(*FALSE[attempt])


@pytest.mark.parametrize("name", NAMES)
def test_a_parameter_may_have_any_name(name):
    holes = f"domain N language All = N language H = N \\ {{{name}}} for {name} in N"
    rays = f"domain N language H = {{{name}..}} for {name} in N"
    ray = [{"progressions": [progression(["size + 2"], [1])]}]
    for rule, true_of, false_of in (
        (holds("angluin", samples=BALL), rays, holes),
        (holds("eventually_unbounded_closure", samples=BALL), rays, holes),
        (fails("angluin", languages=[among("M", "H")]), holes, rays),
        (growing("i"), holes, rays),
        (bound("closure_dimension", "<=", 1), rays, holes),
        (bound("noisy_closure_dimension", "<=", 1), rays, holes),
    ):
        assert accepts(true_of, rule), rule
        assert not accepts(false_of, rule), rule
    assert not accepts(holes, holds("eventually_unbounded_closure", samples=BALL, subsets=ray))
    assert not accepts(holes, holds("angluin", samples=[sample(points=f"{{{name}}}")]))


@pytest.mark.parametrize("name", NAMES)
def test_a_set_parameter_may_have_any_name(name):
    text = f"domain N language H = N \\ {name} for finite {name} subset "
    for rule in (holds("angluin", samples=BALL), holds("common_core")):
        assert accepts(text + "{0, 1}", rule), rule
        assert not accepts(text + "N", rule), rule
