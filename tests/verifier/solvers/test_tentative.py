"""A tentative search ends by itself, but never hides a limit of its caller's."""

from contextlib import suppress
from math import inf

import pytest

from verifier.kernel.budget import Inconclusive, effort_left, effort_limit, spend
from verifier.solvers.tentative import tentatively


def test_its_own_limit_ends_only_the_block():
    with effort_limit(100):
        with tentatively(effort=10):
            spend(20)
            pytest.fail("the block went on")
        assert effort_left() == 80


def test_the_limit_of_the_caller_is_passed_on():
    with effort_limit(10), pytest.raises(Inconclusive), tentatively(effort=100):
        spend(20)


def test_a_limit_that_the_block_hid_is_passed_on():
    with effort_limit(10), pytest.raises(Inconclusive), tentatively(), suppress(Inconclusive):
        spend(20)


def test_only_the_named_failures_are_expected():
    with tentatively(OverflowError):
        raise OverflowError
    with pytest.raises(KeyError), tentatively(OverflowError):
        raise KeyError


def test_a_search_that_is_closed_late_brings_back_no_old_limit():
    def search():
        with tentatively():
            yield

    items = search()
    with effort_limit(10):
        next(items)
    items.close()
    assert effort_left() == inf
