"""`witness ranked` lines: read, judged and used."""

from itertools import product

import pytest
from helpers import cli, collection

from collections_lib.errors import InputError
from collections_lib.lim.bracketing import bracketed
from verifier.finders.stated import ranked
from verifier.inquiry import Inquiry
from verifier.judging.verdicts import judge
from verifier.validation import validate
from verifier.witnesses.kinds import advice

COLUMNS = "domain N^2 language L = {(x, y) : x in S} for nonempty S subset N\n"
COFINITE = "domain N language L = N \\ F for finite F subset N\n"
CONES = (
    "domain Z let Neg = {x : x < 0}\n"
    "language Left = Neg union A for any A subset N\n"
    "language Right = N union A for any A subset Neg\n"
)
PIECES = [
    "Left = ({-n - 1..-1}, Neg) for n in N where n not in A",
    "Right = ({0..n}, N) for n in N where -n - 1 not in A",
    "Left(A) = ({}, Neg, 1) where N subset A",
    "Right = ({}, Neg, (1, 0)) where A == Neg",
]


def stating(source, lines):
    return collection(source + "".join(f"witness ranked {line}\n" for line in lines))


def shown(loaded, name):
    """What the kernel concludes from the lines alone."""
    inquiry = Inquiry(loaded)
    verdicts = (inquiry.attempt(guess.rule) for guess in ranked(inquiry, name))
    return next((each.value for each in verdicts if each is not None), None)


def judged(loaded):
    return [judge(loaded, index, 30) for index in range(len(loaded.conjectures))]


@pytest.mark.parametrize(
    ("source", "lines", "width"),
    [
        (COLUMNS, ["L = ({(n, 0)}, {n} × N) for n in S"], 1),
        (COFINITE, ["L = ({m}, {m..}, -m) for m in N where F subset {..m - 1}"], 1),
        (
            COFINITE,
            ["L = ({size}, {size..}, -size) for size in N where forall x in F: x < size"],
            1,
        ),
        (COFINITE, ["L = ({}, {m..}, -m) for m in N where F subset {..m - 1}"], None),
        (COFINITE, ["L = ({m}, {m..}, -m) for m in N where m > max(F union {0})"], 1),
        (CONES, PIECES, None),
    ],
)
def test_the_lines_prove_generation_and_bound_the_width(source, lines, width):
    loaded = stating(source, lines)
    assert all(each.value is True for each in judged(loaded))
    assert (shown(loaded, "generatable"), shown(loaded, "separation_width")) == (True, width)


@pytest.mark.parametrize(
    ("source", "lines", "why"),
    [
        (CONES, PIECES[:3], "no piece covers Right("),
        (CONES, PIECES[::2], "no piece covers Right("),
        (CONES, ["Left = ({-1}, Neg)", "Right = ({0}, N, 1)"], "witnesses, {-1} and {0}; the"),
        (CONES, [*PIECES[:3], "Right = ({}, Neg, -1) where A == Neg"], "lacks the core's points"),
        (COFINITE, ["L = ({m}, {m..}, m) for m in N where F subset {..m - 1}"], "ranks no lower"),
        (COFINITE, ["L = ({}, N)"], "L({0}) lacks the stated points {0}"),
        (COLUMNS, ["L = ({(n, 0)}, {(n, 1)}) for n in S"], "the core is finite: {(0, 1)}"),
        (COLUMNS, ["L = ({n} × N, {n} × N) for n in S"], "the sample is infinite"),
    ],
)
def test_wrong_lines_are_refuted_with_languages(source, lines, why):
    loaded = stating(source, lines)
    assert any(each.value is False and why in each.argument for each in judged(loaded))
    assert shown(loaded, "generatable") is None


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("ranked = ({}, N)", 1, "needs a name before '='"),
        ("ranked L = N", 20, "expected a sample, a core and perhaps a rank"),
        ("ranked L = ({}, N, N)", 28, "number"),
        ("ranked L = ({m}, N)", 22, "unknown name 'm'"),
        ("ranked L = ({}, N) for F in N", 28, "'F' is a parameter"),
        ("ranked L = ({}, N) for finite G subset N", 39, "only a language can take a set"),
        ("ranked L = ({}, N, 1 // m) for m in N", 33, "positive"),
        ("tell_tale L = {} where 0 in F", 26, "takes no 'for' part"),
        ("growing_samples = {} where true", 30, "needs a 'for' part"),
    ],
)
def test_a_mistake_has_its_place(line, column, message):
    with pytest.raises(InputError, match=message) as caught:
        validate(collection(f"{COFINITE}witness {line}"))
    assert (caught.value.location.line, caught.value.location.column) == (2, column)


def test_a_condition_alone_is_printed_as_it_was_read():
    assert bracketed("witness ranked L = (A, B) where true")[0].endswith("(A, B) where true")


def test_the_advice_names_the_form():
    assert "it: 'witness ranked L = (" in advice("generatable", collection(COFINITE).domain)


def marked(k, left, right):
    """The Width paper's example. The marked points are 0..k-1 and their mirror images."""
    source = (
        "domain Z let Neg = {x : x < 0}\n"
        f"language L = Neg union ({{0..{k - 1}}} \\ {{j}}) union S "
        f"for j in {{0..{k - 1}}}, any S subset {{{k}..}}\n"
        f"language R = N union ({{{-k}..-1}} \\ {{-1 - j}}) union S "
        f"for j in {{0..{k - 1}}}, any S subset {{..{-k - 1}}}\n"
    )
    mirrored = ", ".join(f"-1 - (j + {step}) % {k}" for step in left)
    plain = ", ".join(f"(j + {step}) % {k}" for step in right)
    return stating(source, [f"L = ({{{mirrored}}}, Neg)", f"R = ({{{plain}}}, N, 1)"])


@pytest.mark.parametrize("k", [2, 3, 4])
def test_the_width_papers_example(k):
    half = -(-k // 2)
    loaded = marked(k, range(half), range(1, k - half + 1))
    assert shown(loaded, "separation_width") == half
    assert shown(marked(k, range(half - 1), range(1, half)), "separation_width") is None


@pytest.mark.slow
@pytest.mark.parametrize("k", [3, 4])
def test_no_single_marked_points_serve(k):
    for left, right in product(range(k), repeat=2):
        assert shown(marked(k, [left], [right]), "separation_width") is None


@pytest.mark.slow
def test_check_uses_the_lines(tmp_path):
    path = tmp_path / "marked.lim"
    path.write_text(marked(2, [0], [1]).text + "expect separation_width = 1\n")
    assert cli("check", path, "--only", "separation_width").code == 0
    path.write_text(marked(4, [0], [1]).text)
    result = cli("check", path, "--only", "generatable")
    assert result.code == 1
    assert "contain each other's witnesses" in result.out
