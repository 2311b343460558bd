"""What passes to and from a subcollection, and between a collection and its pieces."""

import pytest
from helpers import accepts, collection
from written_rules import fact, theorem

from collections_lib.errors import InputError
from verifier.inquiry import Inquiry
from verifier.kernel.codec import read_rule
from verifier.kernel.proof import Piece, Rejected, View
from verifier.kernel.theorems.subcollections import SAME_LANGUAGES, SUBCOLLECTION

DIMENSION = "closure_dimension"
HOLES = "domain N language All = N language L = N \\ {i} for i in N"
HALVES = "domain Z language Up = {1..} language Down = {x : x <= 3} language Far = {x : x <= 5}"
ANY = "domain N language L = A for infinite A subset N"
MERGED = "domain N language L = {x : k == 0 or x != i} for k in {0, 1}, i in N"
CONES = "domain Z language L = {x : x < 0} union A for any A subset N"


def passed(name, value, relation="=", **source):
    return theorem(SUBCOLLECTION.name, fact(name, value, relation), **source)


def piece(name, where="true", family="L", **fixed):
    return {"name": name, "family": family, "where": where, "fixed": list(map(list, fixed.items()))}


def reworded(name, value, *pieces, **source):
    return theorem(SAME_LANGUAGES.name, fact(name, value), pieces=pieces, **source)


TOP, HOLED = piece("Top", "k == 0", k=0, i=0), piece("Holed", "k == 1", k=1)
ACCEPTED = {
    "a failure goes up": (HOLES + " language E = {}", passed("angluin", False, on=["All", "L"])),
    "a lower bound goes up": (HALVES, passed(DIMENSION, 3, ">=", on=["Up", "Down"])),
    "so does infinity": (HOLES, passed(DIMENSION, "inf", on=["L"])),
    "and a lost game": (ANY + " language All = N", passed("generatable", False, on=["L"])),
    "a piece is a subcollection": (MERGED, passed(DIMENSION, "inf", pieces=[HOLED])),
    "the pieces have every language": (MERGED, reworded("angluin", False, TOP, HOLED)),
}
REJECTED = {
    "a success goes up": (HOLES, passed("angluin", True, on=["L"])),
    "a value goes up": (HALVES, passed(DIMENSION, 3, on=["Up", "Down"])),
    "an upper bound goes up": (HALVES, passed(DIMENSION, 3, "<=", on=["Up", "Down"])),
    "a game is lost where it is undefined": (
        ANY + " language One = {1}",
        passed("generatable", False, on=["L"]),
    ),
    "a user's property goes up": (
        HOLES + " property whole = exists language K: K == domain",
        passed("whole", False, on=["L"]),
    ),
    "a piece is missing": (MERGED, reworded("angluin", True, HOLED)),
    "the pieces miss a value": (MERGED, reworded("angluin", True, TOP, piece("H", "k == 1", i=0))),
    "a set that matters is fixed": (
        CONES,
        reworded("countable", True, piece("P", A="empty")),
    ),
    "only some pieces are asked": (MERGED, reworded("angluin", True, TOP, HOLED, on=["Holed"])),
    "two pieces have one name": (MERGED, reworded("angluin", False, TOP, HOLED | {"name": "Top"})),
    "an empty piece": (
        MERGED,
        passed(DIMENSION, "inf", pieces=[HOLED, piece("P", k=2, i=0)]),
    ),
    "an infinite set is fixed as empty": (
        ANY,
        passed("infinite_languages", False, pieces=[piece("P", A="empty")]),
    ),
    "a set is fixed as a number": (ANY, passed("countable", False, pieces=[piece("P", A=1)])),
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_accepted(name):
    assert accepts(*ACCEPTED[name])


@pytest.mark.parametrize("name", REJECTED)
def test_rejected(name):
    assert not accepts(*REJECTED[name])


@pytest.mark.parametrize(
    ("text", "on", "rule", "expected"),
    [
        (HALVES, ("Up", "Down"), passed("angluin", True), True),
        (HALVES, ("Up", "Down"), passed(DIMENSION, 5, "<="), True),
        (HALVES, ("Up", "Down"), passed(DIMENSION, 5), False),
        (HALVES, ("Up", "Down"), passed(DIMENSION, 5, ">="), False),
        (HOLES, ("L",), passed("angluin", False), False),
        (HOLES, ("All",), passed(DIMENSION, "inf"), False),
        (HOLES, ("All",), passed("angluin", True), False),
    ],
)
def test_only_a_success_or_an_upper_bound_comes_down(text, on, rule, expected):
    inquiry = Inquiry(collection(text), View(on))
    assert (inquiry.attempt(read_rule(rule, inquiry.collection)) is not None) == expected


@pytest.mark.parametrize("where", ["z > 0", "0 in A"])
def test_a_condition_speaks_only_of_the_integer_parameters(where):
    with pytest.raises(InputError):
        Piece("P", "L", where).of(collection(CONES))


@pytest.mark.parametrize(
    "outer", [View(("All",)), View(noise=1), View(pieces=(Piece("L", "All"),))]
)
def test_pieces_are_only_of_families_that_the_view_has_as_written(outer):
    with pytest.raises(Rejected):
        outer.then(View(pieces=(Piece("P", "L"),)))


@pytest.mark.parametrize(
    ("part", "text"),
    [
        (Piece("L", "L"), "L"),
        (Piece("L", "M"), "L (M)"),
        (Piece("L", "L", fixed=(("i", 0), ("A", "empty"))), "L (L where i == 0, A is empty)"),
        (Piece("Top", "L", "i > 2"), "Top (L where i > 2)"),
    ],
)
def test_a_piece_is_not_printed_as_a_family_that_it_is_not(part, text):
    assert str(View(pieces=(part,))) == f" for the pieces {text}"


def test_the_argument_names_the_subcollection():
    source, rule = ACCEPTED["a failure goes up"]
    read = collection(source)
    argument = Inquiry(read).confirm(read_rule(rule, read)).argument
    assert argument.endswith("and angluin = false on All, L")
