"""A slice of `benchmarks/soak.py`: one collection of each kind against rewritings."""

import later_papers
import pytest
import random_collections
import soak


@pytest.mark.slow
@pytest.mark.parametrize("seed", sorted(set(map(soak.KINDS.index, soak.KINDS))))
def test_no_disagreement_and_no_crash(seed, monkeypatch):
    monkeypatch.setattr(soak, "_EFFORT", 700_000)  # the questions that stay unknown end sooner
    tally = soak.examine(seed)
    assert (tally["disagreements"], tally["crashes"]) == (0, 0)
    assert tally["comparisons"] or tally["refused"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_later_properties_agree_with_brute_force_and_the_theorems(seed):
    spec = random_collections.finite(seed)
    _, verdicts = later_papers.answers(spec)
    assert verdicts["contrastive_identifiable"].status != "unknown"
    assert list(later_papers.disagreements(spec, verdicts, few=True)) == []
