"""For each rule and schema: no change to a step, or to its collection, gets a false fact accepted.

Each example has a step that proves a fact, and a slightly different collection of which that fact
is false. The true values were worked out by hand.
"""

import copy
import json
import random
import re
from collections import namedtuple
from contextlib import suppress

import msgspec
import pytest
from helpers import by, collection
from written_rules import (
    NEXT,
    among,
    bound,
    chosen,
    dead,
    decoys,
    fact,
    fails,
    far,
    growing,
    holds,
    moves,
    numbers,
    outside,
    part,
    progression,
    radius,
    ranked,
    run,
    sample,
    share_bound,
    theorem,
)

from collections_lib.errors import InputError
from collections_lib.properties import DEFINED
from verifier.inquiry import Inquiry
from verifier.kernel.budget import Inconclusive, effort_limit
from verifier.kernel.checker import Reading
from verifier.kernel.codec import read_rule
from verifier.kernel.proof import WHOLE, Fact, Rejected
from verifier.kernel.rules import RULES
from verifier.kernel.theorems import SCHEMAS
from verifier.solvers.prove import hints_for

MUTANTS, EFFORT = 24, 8_000_000
# With `old` replaced by `new` in the text, the property has the value `other`.
Example = namedtuple("Example", "text rule value old new other")

DIMENSION, NOISY = "closure_dimension", "noisy_closure_dimension"
HOLES = "domain N language All = N language L = N \\ {i} for i in N"
TWO_HOLES = "domain N language All = N language L = N \\ {i, j} for i, j in N"
THIN = "domain N language All = N language L = {x : x <= n or x % 2 == 0} for n in N"
RAYS = "domain N language L = {a..} for a in N"
OVERLAP = "domain Z language Up = {1..} language Down = {x : x <= 3}"
COFINITE = "domain N language L = N \\ F for finite F subset N"
CONE = "domain Z language L = {x : x < 0} union A for any A subset {1..}"
SET_RAYS = "domain Z language L = {i..} union A for i in Z, any A subset Z"
INFINITE = "domain N language L = A for infinite A subset N"
REST = " language R = {-i..-1} union ({1..} \\ F) for i in N, finite F subset {1..}"
MARKED = " language M = {x : x >= 0} union A for any A subset Z"
DOUBLING = """domain N^2 language A = {(x, y) : x != j} for j in N
    language B = {(x, y) : not (x == j and y > 0) and not (y == 0 and j < x <= 2*j)} for j in N"""
COLUMN = """domain N^2 language L = {(x, y) : x == i} union A
    for i in N, any A subset {(x, y) : x < i}"""
LINE = OVERLAP + " space R scales 1/2, 1/4"
ROWS = """domain N^2 space l2: (0, k) -> e(k), (1, k) -> 2 * e(k) scales 1/2, 3/2
    language Even = {(r, k) : r == 0 or r == 1 and k % 2 == 0}
    language Odd = {(r, k) : r == 0 or r == 1 and k % 2 == 1}"""
ONE_ROW = "domain N space l2: k -> e(k) scales 1/2, 1/8 language L = N"
ROW_AND_SETS = ONE_ROW + " union F for finite F subset N"
UNION = """domain N space R scales 1/2, 1/2
    language One = {x : x % 10 == 1} union B for any B subset {x : x % 10 == 0 or x % 10 == 3}
    language Two = {x : x % 10 == 2} union B for any B subset {x : x % 10 == 0 or x % 10 == 3}"""
FREE = "{x : x % 10 == 0 or x % 10 == 3}"
COARSE = UNION.replace("1/2, 1/2", "2, 1/2")
OF_X = "L({x : x in X})"
ANCHORS = [{"points": "{(x, y) : x == 1}", "core": "{(x, y) : x == 1 and y % 2 == b % 2}"}]
COMPARABLE = "boundedly many of the adversary's balls cover one of the generator's"
REVEALED = "the adversary must reveal every point, and an infinite support has a novel one"
UUS = "finitely many finite balls cover only a finite set"


def cell(signature, *points):
    return {"signature": signature, "points": points}


def tail(signature, start, step):
    return {"signature": signature, "shared": progression([start], [step])}


DIAGRAM = {"cells": [cell("11", run(1, 3))], "tails": [tail("10", "4", 1), tail("01", "0", -1)]}
ONE_MORE = ("<= 3", "<= 4")
ONE_LESS = ("<= 3", "<= 2")
FEW_HOLES = ("i in N", "i in {0..5}")
EXAMPLES = {
    "tell-tales": Example(
        RAYS,
        holds("angluin", samples=[sample("L", points="{a}", radius=radius(1, 0))]),
        True,
        "{a..}",
        "N \\ {a - 1}",
        False,
    ),
    "decoys": Example(HOLES, decoys("All", "L(t + 1)"), False, *FEW_HOLES, True),
    "a condition on decoys": Example(
        HOLES,
        fails(
            "angluin",
            languages=[*chosen(L="All"), {"of": "M", "members": ["L(k)"], "where": "k >= 0"}],
        ),
        False,
        *FEW_HOLES,
        True,
    ),
    "single languages": Example(
        OVERLAP,
        holds("angluin", singles=["M"]),
        True,
        "{1..}",
        "{x : x <= 3 and x != i} for i in Z",
        False,
    ),
    "a crowded point": Example(
        HOLES,
        fails(
            "finite_thickness",
            integers=numbers(x="0"),
            languages=chosen(K="L(t + 1)", M="L(t + 2)"),
        ),
        False,
        *FEW_HOLES,
        True,
    ),
    "a common core": Example(
        "domain N language L = {x : x % 2 == 0 or x == a} for a in N",
        holds(
            "common_core", subsets=[{"progressions": [progression(["0"], [2])], "sets": ["{4..}"]}]
        ),
        True,
        "or x == a",
        "and x != a",
        False,
    ),
    "no common core": Example(
        HOLES, fails("common_core", languages=[among("M", "L")]), False, *FEW_HOLES, True
    ),
    "a premise": Example(
        RAYS + " property p = angluin and infinite_languages",
        holds("p", premises=[["angluin", True], ["infinite_languages", True]]),
        True,
        "{a..}",
        "{0..a}",
        False,
    ),
    "a relaxed sample": Example(
        HOLES,
        fails("characteristic_sets", languages=chosen(L="All", M="L(t + 1)"), relaxed=["T"]),
        False,
        *FEW_HOLES,
        True,
    ),
    "no larger sample": Example(OVERLAP, bound(DIMENSION, "<=", 3), 3, *ONE_MORE, 4),
    "a tower": Example(
        HOLES,
        bound("list_size", ">=", 2, languages=chosen(L0="All", L1="L(t1 + 1)")),
        2,
        *FEW_HOLES,
        1,
    ),
    "a thin tower": Example(
        THIN, share_bound("<=", "1/2", "N", "2N", L="All", M="L(t)"), "1/2", "== 0", "<= 1", 1
    ),
    "no thinner tower": Example(
        THIN, share_bound(">=", "1/2", "N", "2N"), "1/2", "% 2", "% 4", "1/4"
    ),
    "no steeper slope": Example(
        "domain N language L = {x : x % 2 != a} for a in {0..2} where a < 2",
        moves(2, far("2*R + 2"), far("2*R + 3"))
        | {"slopes": {"level": 1, "gentle": 2, "strays": {"count": 2}}},
        2,
        "2 != a} for a in {0..2} where a < 2",
        "3 != a} for a in {0..2}",
        3,
    ),
    "the same level": Example(
        OVERLAP,
        theorem("the same level of noise", fact(f"{NOISY}(1)", 5), fact(NOISY, 5)),
        5,
        *ONE_MORE,
        6,
    ),
    "a higher level": Example(
        OVERLAP,
        theorem(
            "the noisy dimension is convex in the level",
            fact(f"{NOISY}(3)", 9, ">="),
            fact(DIMENSION, 3),
            fact(NOISY, 5),
        ),
        9,
        *ONE_LESS,
        8,
    ),
    "a dead sample": Example(OVERLAP, dead(run(1, 2), run(3, 1)), 3, *ONE_LESS, 2),
    "growing samples": Example(HOLES, growing("i", owner="All"), "inf", *FEW_HOLES, 0),
    "a superset": Example(HOLES, growing("i") | {"superset": "{0..t}"}, "inf", *FEW_HOLES, 0),
    "spaced samples": Example(
        DOUBLING,
        by("SpacedSamples", point=["i", "0"], following="2*i + 1", key="x"),
        "inf",
        "{(x, y) : ",
        "{(x, y) : y == 1 or ",
        0,
    ),
    "an endless intersection": Example(
        ROWS,
        by("DeadIntersection", languages=["Even", "Odd"], size="inf"),
        "inf",
        "3/2",
        "1",
        0,
    ),
    "a finite intersection": Example(
        LINE,
        by("DeadIntersection", languages=["Up", "Down"], size=2, apart=[[1], [3]]),
        2,
        *ONE_LESS,
        1,
    ),
    "moves": Example(
        OVERLAP, moves(3, NEXT, far("R + 9"), far("-R - 9"), outside((1, 3))), 3, *ONE_MORE, 4
    ),
    "envelopes": Example(
        CONE,
        moves(0, NEXT, far("-R - 1"), L={"guard": "a >= 0", "points": "Z"}),
        0,
        "{x : x < 0} union ",
        "",
        "inf",
    ),
    "exact cells": Example(OVERLAP, by("Cells", size=3, exact=True, **DIAGRAM), 3, *ONE_MORE, 4),
    "groups of cells": Example(OVERLAP, by("Cells", size=3, **DIAGRAM), 3, *ONE_MORE, 4),
    "a bound from anchors": Example(
        ROWS.replace("1/2, 3/2", "1, 3/2"),
        by("Anchored", property="closure_dimension", anchors=ANCHORS, others={"size": 1}),
        1,
        "scales 1,",
        "scales 1/2,",
        "inf",
    ),
    "names": Example(
        RAYS,
        by("Names", property="finite_thickness", radii={"L": radius(1, 0)}),
        True,
        "{a..}",
        "{0..a}",
        False,
    ),
    "an injection": Example(
        CONE, by("Injects", pool="{1..}", language=OF_X), False, "any A", "finite A", True
    ),
    "no tower": Example(
        RAYS,
        by("NoTower", height=1, gaps=[{"path": ["L", "L"], "radius": radius(1, 2)}]),
        1,
        "{a..}",
        "N \\ {a - 1}",
        2,
    ),
    "an endless tower": Example(
        COFINITE,
        by("EndlessTower", pool="N", language="L({x : x not in X})", radius=radius(1, 0)),
        "inf",
        "subset N",
        "subset {0..9}",
        1,
    ),
    "an elastic sequence": Example(
        HOLES,
        by("Ladder", property="finite_elasticity", point=["i"], language="L(i)"),
        False,
        "i in N",
        "i in {0..9}",
        True,
    ),
    "no elastic sequence": Example(
        RAYS,
        by("NoLadder", terms={"L": ["p_a"]}, radius=radius(1, 2)),
        True,
        "{a..}",
        "{0..a}",
        False,
    ),
    "no mind change": Example(
        "domain N language L = {a} for a in N",
        by(
            "NoTower",
            height=1,
            gaps=[{"path": ["L", "L"], "radius": radius(1, 2)}],
            property="mind_change_bound",
        ),
        0,
        "{a}",
        "{0, a}",
        1,
    ),
    "thresholds": Example(
        RAYS,
        by("Ladder", property="littlestone_dimension", point=["t - i"], language="L(t - i + 1)"),
        "inf",
        "{a..}",
        "N \\ {a - 1}",
        1,
    ),
    "chains of every length": Example(
        RAYS,
        by("Ladder", property="mind_change_bound", point=["t - i"], language="L(t - i + 1)"),
        "inf",
        "{a..}",
        "{a}",
        0,
    ),
    "a finite union": Example(
        CONE + " language Up = N",
        by("FiniteUnion", families=["Up"], cores=["{x : x < 0}"]),
        True,
        "Up = N",
        "Up = I for infinite I subset N",
        False,
    ),
    "an increasing union": Example(
        SET_RAYS,
        by("IncreasingUnion", cores={"L": "{p_i..}"}, radius=radius(2, 8)),
        True,
        "{i..} union A for i in Z, any",
        "{i} union A for i in Z, infinite",
        False,
    ),
    "markers": Example(
        CONE + MARKED,
        ranked(part("L", "{x : x < 0}"), part("M", "{x : x > 0}")),
        True,
        MARKED,
        REST.replace(" R ", " M "),
        False,
    ),
    "ranks": Example(
        COLUMN,
        ranked(part("L", "{(x, y) : x == p_i}")),
        True,
        "x == i} union A\n    for i in N, any",
        "x == i > y} union A for i in N, infinite",
        False,
    ),
    "anchors": Example(
        ROWS,
        by("Anchored", property="generatable", anchors=ANCHORS),
        True,
        "scales 1/2,",
        "scales 1,",
        False,
    ),
    "dodging": Example(
        INFINITE,
        by("Dodge", property="generatable", languages=[OF_X], pool="N", keys=[["x"]]),
        False,
        "L = A",
        "L = A union {x : x % 2 == 0}",
        True,
    ),
    "luring": Example(
        CONE + REST,
        by(
            "Lure",
            base="{x : x < 0}",
            room="{1..}",
            limit=OF_X,
            radius="t",
            decoy="R(t, {x in {1..t} : x not in X})",
        ),
        False,
        "{-i..-1}",
        "{-i..0}",
        True,
    ),
    "withholding": Example(
        COARSE,
        by("Withhold", languages=["One({x : x in X})", "Two({x : x in X})"], pool=FREE),
        False,
        "scales 2,",
        "scales 1/2,",
        True,
    ),
    "a clause": Example(
        RAYS,
        theorem("angluin -> list_size == 1", fact("list_size", 1), fact("angluin", True)),
        1,
        "{a..}",
        "N \\ {a - 1}",
        2,
    ),
    "bounds": Example(OVERLAP, theorem("the bounds meet", fact(DIMENSION, 3)), 3, *ONE_MORE, 4),
    "some families": Example(
        OVERLAP + " language All = Z",
        theorem("a subcollection is no harder", fact(DIMENSION, 3, ">="), on=["Up", "Down"]),
        3,
        *ONE_LESS,
        2,
    ),
    "stand-in": Example(
        "domain N language L = { 2*n for n in N where n != i } for i in N+ language M = 2N \\ {2}",
        theorem(
            "the points are renamed one to one",
            fact("angluin", True),
            stand_in={
                "text": "domain N language L = N \\ {i} for i in N+ language M = N \\ {1}",
                "codings": [[{"value": "2*x", "code": "x"}]],
            },
        ),
        True,
        " \\ {2}",
        "",
        False,
    ),
    "pieces": Example(
        "domain N language L = {x : k == 0 or x != i} for k in {1..2}, i in N",
        theorem(
            "the pieces have the same languages",
            fact("angluin", True),
            pieces=[{"name": "P", "family": "L", "where": "k >= 1"}],
        ),
        True,
        "{1..2}",
        "{0..2}",
        False,
    ),
    "noise": Example(
        OVERLAP,
        theorem("noise and omissions enlarge the collection", fact(NOISY, 5)),
        5,
        *ONE_LESS,
        4,
    ),
    "a copy of the dimension": Example(
        f"{OVERLAP} property p = {DEFINED[DIMENSION].sentence}",
        theorem(f"its condition is that of {DIMENSION}, up to conjuncts", fact("p", 3)),
        3,
        "consistent(T)",
        "consistent(T) and 1 not in T",
        2,
    ),
    "a copy of the noisy dimension": Example(
        f"{OVERLAP} property p = {DEFINED[NOISY].sentence}",
        theorem(f"its condition is that of {NOISY}, up to conjuncts", fact("p", 5)),
        5,
        "<= 1",
        "<= 0",
        3,
    ),
    "a copy of the VC dimension": Example(
        f"{RAYS} property p = {DEFINED['vc_dimension'].sentence}",
        theorem("its condition is that of vc_dimension, up to conjuncts", fact("p", 1)),
        1,
        "L inter T == U",
        "L inter T == U and 0 in L",
        0,
    ),
    "parameters": Example(
        HOLES,
        theorem("a tower needs parameters", fact("list_size", 2, "<=")),
        2,
        HOLES,
        TWO_HOLES,
        3,
    ),
    "no metric": Example(
        LINE,
        theorem("the metric plays no part", fact("infinite_languages", True)),
        True,
        "{1..}",
        "{1..9}",
        False,
    ),
    "finite balls": Example(
        LINE, theorem(UUS, fact("uus", True)), True, "R scales 1/2", "discrete scales 1", False
    ),
    "the same game": Example(
        UNION.replace("1/2, 1/2", "1/4, 1/4"),
        theorem("the game is the discrete one", fact("generatable", True)),
        True,
        "scales 1/4,",
        "scales 2,",
        False,
    ),
    "an enumeration": Example(
        UNION, theorem(REVEALED, fact("generatable", True)), True, "scales 1/2,", "scales 2,", False
    ),
    "the same dimension": Example(
        LINE.replace("1/2", "1/4"),
        theorem("balls count a dead sample as its points do", fact(DIMENSION, 3)),
        3,
        "scales 1/4",
        "scales 1/2",
        2,
    ),
    "other scales": Example(
        ROWS,
        theorem("the answer is monotone in the scales", fact("generatable", True), at="0.9, 3/2"),
        True,
        "scales 1/2,",
        "scales 1,",
        False,
    ),
    "another norm": Example(
        UNION,
        theorem("the norms are comparable", fact("generatable", True), at="1/2, 1/2", norm="max"),
        True,
        "scales 1/2,",
        "scales 2,",
        False,
    ),
    "an absent pattern": Example(
        RAYS,
        by(
            "ByDefinition",
            property="vc_dimension",
            value=1,
            relation="<=",
            absent={"patterns": ["10"], "cut": ["L"], "near": 2},
        ),
        1,
        "{a..}",
        "{a..2*a}",
        2,
    ),
    "cells that shatter little": Example(
        "domain N language A = {2..} language B = {x : x > 1}",
        by("Cells", dimension="vc_dimension", size=0, signatures=["11", "00"]),
        0,
        "x > 1",
        "x > 2",
        1,
    ),
    "few languages": Example(
        "domain N language A = {0..} language B = {1..} language C = {2..}",
        theorem("there are few languages", fact("littlestone_dimension", 1, "<=")),
        1,
        "{2..}",
        "{2..} language D = {3..}",
        2,
    ),
    "few disputed points": Example(
        "domain N language L = A for any A subset {0..1}",
        theorem("the languages differ at few points", fact("vc_dimension", 2, "<=")),
        2,
        "{0..1}",
        "{0..2}",
        3,
    ),
    "a set gives a tree": Example(
        "domain N language L = {a, b} for a, b in N",
        theorem(
            "the VC dimension is at most the Littlestone dimension",
            fact("littlestone_dimension", 2, ">="),
        ),
        2,
        "{a, b}",
        "{a}",
        1,
    ),
    "comparable scales": Example(
        ROWS.replace("3/2", "1/8"),
        theorem(COMPARABLE, fact("comparable_scales", True)),
        True,
        "1/8",
        "3/2",
        False,
    ),
    "growing covers": Example(
        ROWS,
        theorem("covers grow", fact("covers_grow", True)),
        True,
        "scales 1/2,",
        "scales 1,",
        False,
    ),
    "growing covers with finite sets": Example(
        ROW_AND_SETS,
        theorem("covers grow, whatever finite sets add", fact("covers_grow", True)),
        True,
        "scales 1/2,",
        "scales 1,",
        False,
    ),
}
WRONG_TYPES = [None, True, -1, 0.5, "", "inf", "x +", "{}", "N^2", "(0, 0)", [], [[]], {}, {"z": 1}]
WORDS = ["t", "i", "x", "X", "size", "R", "L", "M", "All", "N", "Z", "p_i", "0", "1", "2", "9"]
OPPOSITES = [("<=", ">="), ("<", "<="), ("==", "!="), ("not ", ""), ("+", "-"), ("and", "or")]


def places(node):
    """Each container, with each of its keys."""
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def changed_text(text, rng):
    if text in DEFINED or text in ("=", "<=", ">="):
        return rng.choice(list(DEFINED) if text in DEFINED else ["=", "<=", ">="])
    if text in RULES or text in SCHEMAS:
        return rng.choice(list(RULES if text in RULES else SCHEMAS))
    options = [
        text.replace(old, new, 1) for pair in OPPOSITES for old, new in (pair, pair[::-1]) if old
    ]
    for token in re.finditer(r"\w+", text):
        words = [*rng.sample(WORDS, 2), f"({token[0]} + 1)", f"({token[0]} - 1)"]
        options += [text[: token.start()] + word + text[token.end() :] for word in words]
    return rng.choice([each for each in options if each != text] or [""])


def change(document, rng):
    node, key = rng.choice(list(places(document)))
    old, roll = node[key], rng.random()
    if roll < 0.12:
        node[key] = copy.deepcopy(rng.choice(WRONG_TYPES))
    elif roll < 0.24 or not isinstance(old, int | str | list):
        del node[key]
    elif isinstance(old, bool):
        node[key] = not old
    elif isinstance(old, int):
        node[key] = rng.choice([old + 1, old - 1, 0, -old, 2 * old, "inf"])
    elif isinstance(old, str):
        node[key] = changed_text(old, rng)
    else:
        node[key] = rng.choice([old[::-1], old[1:], old + old[:1]])


def mutant(rule, read, rng):
    """A changed rule with the fact that it now concludes, or the same rule with a changed fact."""
    step = {"fact": read_rule(rule, read).conclusion(read), "by": rule}
    step = json.loads(msgspec.json.encode(step))
    if rng.random() < 0.15:
        step["fact"] |= {"relation": step["fact"].get("relation", "=")}
        change(step["fact"], rng)
        return step
    for _ in range(rng.choice([1, 1, 2])):
        change(step["by"], rng)
    with suppress(Rejected, InputError):
        step["fact"] = msgspec.to_builtins(read_rule(step["by"], read).conclusion(read))
    return step


def accepted_fact(inquiry, step):
    """With the best hints, and all that can be proved about the premises. None if it is refused."""
    read = inquiry.root
    with suppress(msgspec.ValidationError, Rejected, Inconclusive), effort_limit(EFFORT):
        reading = Reading(read, stated := msgspec.convert(step["fact"], Fact), step["by"])
        proved = []
        # A mutant may name any level of noise, and isl does not stop on so many parameters.
        for premise in (p for p in reading.premises if p.view.noise in (0, 1, 2, "finite")):
            with suppress(InputError):
                verdict = inquiry.about(premise.view).verdict(premise.property)
                proved += [each.step.fact for each in verdict.chain() if each.step]
        failures = reading.obligations.items()
        reading.check({name: hints_for(f, read.domain) or () for name, f in failures}, proved)
        return stated
    return None


def test_every_rule_and_every_schema_has_an_example():
    rules = [example.rule for example in EXAMPLES.values()]
    assert {rule["rule"] for rule in rules} == RULES.keys()
    assert {rule.get("theorem") for rule in rules} >= SCHEMAS.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_mutant_proves_something_false(name):
    text, rule, value, old, new, other = EXAMPLES[name]
    original, twin = collection(text), collection(text.replace(old, new))
    stated = read_rule(rule, original).conclusion(original)
    assert Fact(stated.property, value).entails(stated)
    assert not Fact(stated.property, other).entails(stated)
    unchanged = {"fact": msgspec.to_builtins(stated), "by": rule}
    rng = random.Random(name)
    for read, truth in ((original, value), (twin, other)):
        inquiry = Inquiry(read)
        assert accepted_fact(inquiry, unchanged) == (stated if read is original else None)
        for _ in range(MUTANTS):
            step = mutant(rule, original, rng)
            if (found := accepted_fact(inquiry, step)) is not None:
                assert found.view == WHOLE
                known = (
                    truth if found.property == stated.property else inquiry.value(found.property)
                )
                assert known is None or Fact(found.property, known).entails(found), step
