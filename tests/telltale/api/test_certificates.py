"""What `verify` lists is about the collection that the certificate holds."""

import pytest
from helpers import collection, decide

import telltale
from verifier.inquiry import Inquiry
from verifier.kernel.certificate import Certificate, Proof
from verifier.kernel.proof import Fact, Piece, Recoding, Rejected, View
from verifier.verdict import steps_of

HOLES = "domain N language All = N language L = N \\ {i} for i in N"
EASIER = [
    View(stand_in=Recoding("domain N language All = N", ())),
    View(pieces=(Piece("All", "All"), Piece("L", "L", fixed=(("i", 0),)))),
]


def certificate(*verdicts):
    return Certificate(proofs=(Proof("holes.lim", HOLES, steps_of(verdicts)),)).to_json().decode()


@pytest.mark.parametrize("view", EASIER)
def test_a_lemma_about_an_easier_collection_is_not_listed(view):
    lemma = Inquiry(collection(HOLES), view).verdict("angluin")
    assert lemma.value is True
    with pytest.raises(Rejected, match="proves nothing"):
        telltale.verify(certificate(lemma))
    ((_, facts),) = telltale.verify(certificate(lemma, decide(HOLES, "angluin")))
    assert facts == [Fact("angluin", False)]
