"""Ranked witnesses, and the variants of the diagonal rules: accepted proofs, and near misses."""

import pytest
from helpers import accepts, by, collection
from written_rules import chosen, landmark, part, radius, ranked

from verifier.finders.generation.ranks import ranked as search
from verifier.inquiry import Inquiry
from verifier.kernel.codec import read_rule
from verifier.kernel.proof import Rejected

NEG, POS = "{x : x < 0}", "{x : x > 0}"
STABLE, WIDTH, FEEDBACK = (
    "stable_infinite_coverage",
    "separation_width",
    "generatable_with_feedback",
)
UNBOUNDED, NOISE = "eventually_unbounded_closure", "non_uniform_with_noise"
CONE = f"domain Z language L = {NEG} union A for any A subset {POS} "
TWO_CONES = CONE + f"language R = {POS} union A for any A subset {NEG} "
HOLED_CONES = CONE + f"language R = ({POS} \\ {{i}}) union A for i in N, any A subset {NEG}"
BAD_UNION = CONE + f"language R = {{-i..-1}} union ({POS} \\ F) for i in N, finite F subset {POS}"
HALF_LINE = CONE + f"language R = {POS}"
WITH_LINE = CONE + "language R = Z"
WITH_HOLED_LINE = CONE + "language R = Z \\ F for finite F subset Z"
MARKED = CONE + "language R = {0} union {i..} union A for i in Z, any A subset Z"
COFINITE = "domain N language L = N \\ F for finite F subset N"
INFINITE = "domain N language L = A for infinite A subset N"
PARITY = "domain N language L = 2N language R = 2N + 1"
COLUMN = "domain N^2 language L = {(x, y) : x == i} union A for i in N, any A subset "
LAST_COLUMN = COLUMN + "{(x, y) : x < i}"
TRIANGLES = COLUMN.replace("x == i", "x == i or x + y <= i") + "N^2"
WITH_HOLES = LAST_COLUMN.replace("x == i}", "x == i and y not in F}") + ", finite F subset N"
COLUMNS = "domain N^2 language L = {(x, y) : x in A} for nonempty A subset N"
OWN_COLUMN = "{(x, y) : x == p_i}"
LATER = landmark("{(x, y) : x > p_i}", "L")

CONES = ranked(
    part("L", NEG, landmarks=[landmark(NEG, "R", lacks=True, theirs=True)]),
    part("R", POS, landmarks=[landmark(POS, "L", lacks=True, theirs=True)]),
)
# As the Width paper has them: a language that misses n shows the first n points of its own side.
PIECES = [
    part("L", NEG, integers=["n"], where="n > 0 and n not in p_A", sample="{-n..-1}", rank=["0"]),
    part("R", POS, integers=["n"], where="n < 0 and n not in p_A", sample="{1..-n}", rank=["0"]),
    part("L", NEG, where="forall x in Z: x > 0 -> x in p_A", sample="{}", rank=["1"]),
    part("R", NEG, where="forall x in Z: x < 0 -> x in p_A", sample="{}", rank=["1"]),
]
RAY = part("L", "{m..}", integers=["m"], where="m > reach", sample="{m}", rank=["-m"])
ONE_POINT = [part("L", NEG, sample="{-1}", rank=["0"]), part("R", POS, sample="{1}", rank=["1"])]
CONE_FIRST = [ONE_POINT[0], RAY | {"family": "R", "rank": ["1", "-m"]}]
A_COLUMN = part(
    "L",
    "{(x, y) : x == u}",
    integers=["u"],
    where="u in p_A and u <= reach",
    landmarks=[landmark("N^2")],
)
CAPTURE = by(
    "Lure",
    property=WIDTH,
    base=NEG,
    room=POS,
    limit="L({x : x in X})",
    radius="t",
    decoy="R({-t..-1})",
)
DODGE = by("Dodge", languages=["L({x : x in X})"], pool="N", keys=[["x"]])
DISJOINT = by(
    "ByDefinition",
    property="sample_free",
    value=False,
    named=2,
    witness={"languages": chosen(L1="L", L2="R")},
)


def rising(core, name=NOISE):
    return by("IncreasingUnion", property=name, cores={"L": core}, radius=radius(2, 8))


def counted(count):
    parts = (p | {"landmarks": [p["landmarks"][0] | {"count": count}]} for p in CONES["parts"])
    return ranked(*parts)


def by_columns(**early):
    marks = [
        landmark("N^2", "L", lacks=True, theirs=True, **early),
        landmark("{(x, y) : x == q_i and y > size}", "L", lacks=True, theirs=True),
    ]
    return ranked(part("L", OWN_COLUMN, landmarks=marks)) | {"radius": radius(2, 2)}


ACCEPTED = {
    "a rival may have holes within its reach": (WITH_HOLED_LINE, ranked(*CONE_FIRST)),
    "a missed point leaves few columns": (TRIANGLES, by_columns(early=True)),
    "two missed points outlast one hole": (HOLED_CONES, counted(2)),
    "landmarks keep two cones apart": (TWO_CONES, CONES),
    "pieces keep them apart": (TWO_CONES, ranked(*PIECES)),
    "a marker": (MARKED, ranked(part("L", NEG), part("R", POS))),
    "a ray above the holes": (COFINITE, ranked(RAY, name=WIDTH)),
    "one point each": (WITH_LINE, ranked(*ONE_POINT, name=WIDTH)),
    "the last column, stably": (
        LAST_COLUMN,
        ranked(part("L", OWN_COLUMN, landmarks=[LATER]), name=STABLE),
    ),
    "the last column, with holes": (WITH_HOLES, ranked(part("L", OWN_COLUMN))),
    "a point gives its column": (COLUMNS, ranked(A_COLUMN, name=UNBOUNDED)),
    "countably many columns": (COLUMNS, ranked(A_COLUMN, name=FEEDBACK)),
    "two cores serve with feedback": (BAD_UNION, ranked(*CONES["parts"], name=FEEDBACK)),
    "a sequence passes all holes": (COFINITE, ranked(part("L", "N"), name="sample_free")),
    "two cones have no bounded witnesses": (TWO_CONES, CAPTURE),
    "all infinite sets have no inner cover": (INFINITE, DODGE | {"property": FEEDBACK}),
    "any column may be noise": (COLUMNS, DODGE | {"property": NOISE}),
    "a core that needs no point": (CONE, rising(NEG)),
    "a core that needs a point": (
        COLUMNS,
        rising("{(x, y) : x == u1}", "non_uniformly_generatable"),
    ),
    "two languages share nothing": (PARITY, DISJOINT),
}
REJECTED = {
    "one point does not bound the holes": (WITH_HOLED_LINE, ranked(*CONE_FIRST, name=WIDTH)),
    "the missed point comes too late": (TRIANGLES, by_columns()),
    "no missed point bounds the column": (COLUMN + "N^2", by_columns(early=True)),
    "a hole hides the one missed point": (HOLED_CONES, counted(1)),
    "no count outlasts a finite set of holes": (BAD_UNION, counted(3)),
    "the decoys can withhold": (BAD_UNION, CONES),
    "the cones lack their landmarks": (TWO_CONES, ranked(part("L", NEG), part("R", POS))),
    "a landmark is the wrong language's": (
        TWO_CONES,
        ranked(
            *(p | {"landmarks": [p["landmarks"][0] | {"theirs": False}]} for p in CONES["parts"])
        ),
    ),
    "a family has no part": (BAD_UNION, ranked(part("L", NEG))),
    "the whole line has no piece": (TWO_CONES, ranked(*PIECES[:2])),
    "the core is finite": (INFINITE, ranked(part("L", "{}"))),
    "the core is the language": (INFINITE, ranked(part("L", "{x : x in p_A}"))),
    "the witness is the language": (INFINITE, ranked(part("L", "{x : x in p_A}", sample="N"))),
    "a further integer is a parameter": (
        COLUMN + "N^2",
        ranked(part("L", OWN_COLUMN, integers=["p_i"], where="p_i == 0")),
    ),
    "a further integer is the size": (
        COLUMN + "N^2",
        ranked(part("L", OWN_COLUMN, integers=["size"], where="size < 0")),
    ),
    "a set has two coordinates": (
        CONE,
        ranked(part("L", NEG, sample="{x : (x, 1) in p_A and x == 1}")),
    ),
    "the small ray comes first": (COFINITE, ranked(RAY | {"rank": ["m"]}, name=WIDTH)),
    "no point bounds the rank": (COFINITE, ranked(part("L", "N", sample="{}"), name=WIDTH)),
    "the point is not in the language": (
        COFINITE.replace("N \\", "(N \\ {7}) \\"),
        ranked(RAY | {"sample": "{7}"}, name=WIDTH),
    ),
    "a ball is no list": (COFINITE, ranked(part("L", "N"), name=WIDTH)),
    "the cone does not come first": (
        WITH_LINE,
        ranked(ONE_POINT[0] | {"rank": ["2"]}, ONE_POINT[1], name=WIDTH),
    ),
    "a tie counts both ways": (
        WITH_LINE,
        ranked(*(p | {"rank": []} for p in ONE_POINT), name=WIDTH),
    ),
    "the description has no landmark": (LAST_COLUMN, ranked(part("L", OWN_COLUMN), name=STABLE)),
    "holes come later": (WITH_HOLES, ranked(part("L", OWN_COLUMN, landmarks=[LATER]), name=STABLE)),
    "later columns may come": (
        COLUMN + "N^2",
        ranked(part("L", OWN_COLUMN, landmarks=[LATER]), name=STABLE),
    ),
    "a rival need not avoid a landmark": (
        LAST_COLUMN,
        ranked(part("L", OWN_COLUMN, landmarks=[LATER]), name=UNBOUNDED),
    ),
    "the cores are uncountably many": (
        INFINITE,
        ranked(part("L", "{x : x in p_A}"), name=FEEDBACK),
    ),
    "two halves need a sample": (
        PARITY,
        ranked(part("L", "2N"), part("R", "2N + 1"), name="sample_free"),
    ),
    "the decoy has a marker": (TWO_CONES.replace(f"R = {POS}", "R = {0..}"), CAPTURE),
    "the decoy stays short": (HALF_LINE, CAPTURE | {"decoy": "R"}),
    "the decoy keeps the base": (TWO_CONES, CAPTURE | {"decoy": f"R({NEG})"}),
    "the cones cannot withhold": (TWO_CONES, CAPTURE | {"property": "generatable"}),
    "a column is an inner cover": (COLUMNS, DODGE | {"property": FEEDBACK}),
    "feedback tells partners apart": (
        HALF_LINE,
        DODGE | {"property": FEEDBACK, "pool": POS, "languages": ["L({x : x in X})", "R"]},
    ),
    "finitely many columns matter": (
        COLUMNS.replace("x in A}", "x in A and x < 5}"),
        DODGE | {"property": NOISE},
    ),
    "the noisy core needs a point": (COLUMNS, rising("{(x, y) : x == u1}")),
    "the two share infinitely much": (PARITY.replace("2N + 1", "3N"), DISJOINT),
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_accepted(name):
    assert accepts(*ACCEPTED[name])


@pytest.mark.parametrize("reason", REJECTED)
def test_rejected(reason):
    assert not accepts(*REJECTED[reason])


def test_a_set_with_an_integers_name_is_not_the_other_familys_set():
    text = (
        "domain Z language L = {n..} union S for n in N, finite S subset Z "
        f"language R = {NEG} union (N \\ n) for infinite n subset N"
    )
    spying = part("L", "N", rank=["1", "-reach"], landmarks=[landmark("{x : x in p_n}")])
    assert Inquiry(collection(text)).verdict("generatable").value is False
    assert not accepts(text, ranked(spying, part("R", NEG, sample="{}", rank=["0"])))


def test_a_condition_can_say_that_a_set_is_infinite():
    splitting = Inquiry(collection(f"{INFINITE} where infinite(N \\ A)"))
    assert splitting.verdict("generatable").value is False
    evens = Inquiry(collection("domain N language L = A for A subset N where infinite(A inter 2N)"))
    assert evens.verdict("infinite_languages").value is True


def test_the_search_names_only_integers_of_the_right_family():
    read = collection(
        f"domain Z language L = ({{i..}} \\ {{j}}) union A for i, j in N, any A subset {NEG} "
        f"language R = {NEG} union A for infinite A subset {POS}"
    )
    rule = next(search(read, "generatable"), None)
    assert rule is None or accepts(read, rule)


def test_ranks_give_no_threshold():
    with pytest.raises(Rejected, match="non_uniformly_generatable"):
        accepts(HALF_LINE, ranked(*ONE_POINT, name="non_uniformly_generatable"))


def test_the_width_is_that_of_the_longest_list():
    read = collection(HALF_LINE)
    rule = read_rule(ranked(ONE_POINT[0] | {"sample": "{-1, -2}"}, ONE_POINT[1], name=WIDTH), read)
    assert str(Inquiry(read).confirm(rule)) == "separation_width <= 2"
