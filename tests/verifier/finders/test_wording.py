"""Verdicts that need a family's pieces, a subcollection or the whole file."""

import pytest
from helpers import collection, value, values

import verifier.inquiry
from verifier.inquiry import Inquiry
from verifier.kernel.checker import check_proof
from verifier.kernel.proof import WHOLE, View
from verifier.verdict import steps_of

HOLES = "domain N language All = N language L = N \\ {i} for i in N language Up = {5..}"


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        (
            "domain Z language C = {x : x <= 0} union A for any A subset {2..} language P = {1..}",
            "eventually_unbounded_closure",
            True,
        ),
        (
            "domain Z language C = ({0, 1} union A union {j..}) \\ F "
            "for any A subset Z, j in N, finite F subset Z "
            "language D = ({x : x < 0} union A) \\ F "
            "for any A subset Z \\ {0, 1}, finite F subset Z",
            "generatable",
            False,
        ),
        (
            "domain N language L = {x : (k == 0 and x != a) or (k > 0 and (x % 2 == 0 or x in S))} "
            "for k, a in N, finite S subset {1..9}",
            "list_size",
            1,
        ),
        (
            "domain N language L = {x : k == 0 or (k == 1 and x != a) "
            "or (k == 2 and x < 3 and x in S)} "
            "for k in {0..2}, a in N, finite S subset N",
            "list_size",
            2,
        ),
        (
            "domain N language L = N \\ (S union R) for infinite S subset N, any R subset N",
            "list_size",
            "inf",
        ),
    ],
)
def test_decided(text, name, expected):
    assert value(text, name) == expected


def test_a_selector_changes_no_answer():
    names = ["generatable", "non_uniformly_generatable", "closure_dimension", "list_size"]
    merged = (
        "domain Z language L = {x : (k == 0 and x < 0) or (k == 1 and x > 0) or x in A} "
        "for k in {0, 1}, any A subset Z"
    )
    assert values(merged, names) == dict(zip(names, [True, False, "inf", "inf"], strict=True))


def searching_only(view, monkeypatch):
    """An inquiry's searches fail but for this view."""
    finders = verifier.inquiry.finders_for
    monkeypatch.setattr(
        verifier.inquiry, "finders_for", lambda q, name: finders(q, name) if q.view == view else ()
    )


@pytest.mark.parametrize(
    ("asked", "searched", "name", "expected"),
    [
        (WHOLE, View(("All", "L")), "identifiable", False),
        (WHOLE, View(("L",)), "closure_dimension", "inf"),
        (WHOLE, View(("L",)), "angluin", None),
        (View(("L",)), WHOLE, "infinite_languages", True),
        (View(("L",)), WHOLE, "angluin", None),
    ],
)
def test_an_open_question_goes_to_the_parts_or_the_whole(
    asked, searched, name, expected, monkeypatch
):
    searching_only(searched, monkeypatch)
    verdict = Inquiry(collection(HOLES), asked).verdict(name)
    assert verdict.value == expected
    check_proof(collection(HOLES), steps_of([verdict]))
