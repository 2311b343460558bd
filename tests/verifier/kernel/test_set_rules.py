"""Each rule for set parameters: a proof that it accepts, and near misses that it must reject."""

import pytest
from helpers import accepts, by
from written_rules import (
    NEXT,
    chosen,
    dead,
    fails,
    far,
    growing,
    holds,
    moves,
    radius,
    run,
    sample,
)

from collections_lib.errors import InputError

NEG, POS = "{x : x < 0}", "{x : x > 0}"
RADIUS = radius(2, 8)
OF_X = "L({x : x in X})"
BALL = [sample(radius=RADIUS)]


def family(body, binders, domain="Z"):
    return f"domain {domain} language L = {body} for {binders} "


CONE = family(f"{NEG} union A", f"any A subset {POS}")
PLUS_FINITE = family(f"{NEG} union A", f"finite A subset {POS}")
COFINITE = family("N \\ A", "finite A subset N")
INFINITE = family("A", "infinite A subset N")
RAYS = family("{i..} union A", "i in Z, any A subset Z")
BAD_UNION = CONE + f"language R = {{-i..-1}} union ({POS} \\ F) for i in N, finite F subset {POS}"


def switches(pool):
    return by("Injects", pool=pool, language=OF_X)


def cores(samples, core):
    return holds("core_condition", samples=samples, subsets=[{"sets": [core]}])


def no_core(target):
    return fails("core_condition", languages=chosen(L=target))


def finite_union(*cores, families=()):
    return by("FiniteUnion", families=families, cores=cores)


def increasing_union(**cores):
    return by("IncreasingUnion", cores=cores, radius=RADIUS)


def dodge(pool, *languages, parts=()):
    return by(
        "Dodge", property="generatable", languages=languages, pool=pool, keys=[["x"]], parts=parts
    )


ALL_INFINITE = holds("infinite_languages")
FEW_SWITCHES = by("Names", property="countable", radii={"L": RADIUS})
DIMENSION_0 = moves(0, NEXT, far("-R - 1"), L={"guard": "a >= 0", "points": "Z"})
OVERLAP = family(f"{NEG} union A", "any A subset {0}") + "language M = N"
DIMENSION_1 = moves(
    1, NEXT, NEXT, far("-R - 1"), far("R + 1"), L={"guard": "a >= 0", "points": "{x : x <= 0}"}
)
DODGE = dodge("N", OF_X)
TWO_SETS = family("A union B", f"infinite A subset N, infinite B subset {NEG}")
DODGE_BOTH = dodge("Z", "L({x in X : x >= 0}, {x in X : x < 0})", parts=("N", NEG))
DODGE_TWO = dodge(POS, OF_X, "Up") | {"property": "non_uniformly_generatable"}
LURE = by(
    "Lure", base=NEG, room=POS, limit=OF_X, radius="t", decoy="R(t, {x in {1..t} : x not in X})"
)

ACCEPTED = [
    (INFINITE, ALL_INFINITE),
    (family("{i..} union A", "i in Z, any A subset N"), FEW_SWITCHES),
    (CONE, switches(POS)),
    (PLUS_FINITE, holds("angluin", samples=BALL)),
    (PLUS_FINITE, holds("angluin", samples=[sample(points="{x : x in A}")])),
    (COFINITE, holds("weak_angluin")),
    (CONE, cores([], NEG)),
    (COFINITE, no_core("L({})")),
    (COFINITE, growing("i")),
    (CONE, DIMENSION_0),
    (OVERLAP, DIMENSION_1),
    (OVERLAP, dead(run(0, 1))),
    (CONE + "language Up = N", finite_union(NEG, families=["Up"])),
    (RAYS, increasing_union(L="{p_i..}")),
    (INFINITE, DODGE),
    (TWO_SETS, DODGE_BOTH),
    (RAYS, increasing_union(L="{size..}")),
    (CONE + f"language Up = {POS}", DODGE_TWO),
    (CONE + "language Up = {9..}", DODGE_TWO),
    (BAD_UNION, LURE),
]

REJECTED = {
    "a nonempty set may be finite": (family("A", "nonempty A subset N"), ALL_INFINITE),
    "all may be removed": (family("N \\ A", "infinite A subset N"), ALL_INFINITE),
    "far switches matter": (RAYS, FEW_SWITCHES),
    "the radius is too small": (family("A", "any A subset {0..99}"), FEW_SWITCHES),
    "X is not finite": (PLUS_FINITE, switches(POS)),
    "few switches": (CONE, switches("{1..9}")),
    "the switches do nothing": (family("N union A", "any A subset N"), switches("N")),
    "an infinite set has no size": (CONE, holds("angluin", samples=BALL)),
    "the tell-tale is infinite": (CONE, holds("angluin", samples=[sample(points="{x : x in A}")])),
    "one hole is a decoy": (COFINITE, holds("angluin", samples=BALL)),
    "a sublanguage lacks the core": (CONE, cores(BALL, "{x : x in L}")),
    "the core is finite": (COFINITE, cores(BALL, "{x in L : x <= size}")),
    "there is a core": (CONE, no_core(f"L({POS})")),
    "the target is no member": (COFINITE, no_core("L({x : x % 2 == 1})")),
    "the closures are infinite": (CONE, growing("i + 1")),
    "no language has the sample": (COFINITE, growing("-i - 1")),
    "the points repeat": (COFINITE, growing("0")),
    "an envelope's guard is too strong": (family("Z \\ A", "finite A subset Z"), DIMENSION_0),
    "an envelope is too small": (OVERLAP.replace("{0}", "{0, 1}"), DIMENSION_1),
    "the sample is alive": (OVERLAP.replace("{0}", "{}"), dead(run(0, 1))),
    "an envelope is missing": (CONE, DIMENSION_0 | {"envelopes": {}}),
    "infinitely many cores are needed": (RAYS, finite_union("N", "{9..}")),
    "a core is finite": (INFINITE, finite_union("{}")),
    "every closure is finite": (COFINITE, finite_union(families=["L"])),
    "a core is outside the domain": (family("A", "infinite A subset N", "N"), finite_union(NEG)),
    "a rival lacks the core": (CONE + "language Up = N", increasing_union(L=NEG)),
    "an uncountable family has no core": (INFINITE, increasing_union()),
    "the core is the point alone": (INFINITE, increasing_union(L="{u}")),
    "infinitely many points are fixed": (CONE, DODGE | {"pool": POS}),
    "a switch brings a whole column": (
        family("{(x, y) : x in A}", "infinite A subset N", "N^2"),
        DODGE | {"languages": ["L({x in Z : x in X})"]},
    ),
    "one set may end up finite": (TWO_SETS, DODGE_BOTH | {"parts": ["N"]}),
    "a part is finite": (INFINITE, DODGE | {"parts": ["{1..9}"]}),
    "the key is another point's": (INFINITE, DODGE | {"keys": [["x + 1"]]}),
    "a point has two keys": (INFINITE, DODGE | {"keys": [["x"], ["x + 1"]]}),
    "the limit is not cofinite": (COFINITE, dodge("N", "L({x in N : x not in X})")),
    "the partners' sequence covers only one": (
        CONE + f"language Up = {POS}",
        DODGE_TWO | {"property": "generatable"},
    ),
    "the partner shares the fixed points": (CONE + "language Up = Z", DODGE_TWO),
    "the partner lacks the switched points": (CONE + "language Up = {2*n for n in N+}", DODGE_TWO),
    "the limit needs an infinite set": (BAD_UNION.replace("any A", "finite A"), LURE),
    "the decoy shows banned points": (BAD_UNION, LURE | {"decoy": "R(t, {})"}),
    "the decoy lacks the start of the base": (
        BAD_UNION,
        LURE | {"decoy": "R(0, {x in {1..t} : x not in X})"},
    ),
    "the radius stays": (BAD_UNION, LURE | {"radius": "0", "decoy": "R(0, {})"}),
    "the decoy has the whole base": (CONE, LURE | {"decoy": "L({x : x in X or x > t})"}),
    "the decoy has a marker": (BAD_UNION.replace("{-i..-1}", "{-i..0}"), LURE),
}


@pytest.mark.parametrize(("source", "rule"), ACCEPTED)
def test_accepted(source, rule):
    assert accepts(source, rule)


@pytest.mark.parametrize("reason", REJECTED)
def test_rejected(reason):
    assert not accepts(*REJECTED[reason])


def test_a_set_cannot_be_fixed_to_a_number():
    with pytest.raises(InputError, match="set"):
        accepts(COFINITE, growing("i", owner="L(1)"))
