"""A slice of `benchmarks/soak.py`: one collection of each kind against rewritings."""

import pytest
import soak


@pytest.mark.slow
@pytest.mark.parametrize("seed", sorted(set(map(soak.KINDS.index, soak.KINDS))))
def test_no_disagreement_and_no_crash(seed, monkeypatch):
    monkeypatch.setattr(soak, "_EFFORT", 700_000)  # the questions that stay unknown end sooner
    tally = soak.examine(seed)
    assert (tally["disagreements"], tally["crashes"]) == (0, 0)
    assert tally["comparisons"] or tally["refused"]
