"""Refuting a sentence with products, powers or primes."""

from collections_lib.formulas import Formula
from verifier.kernel.solver import Inconclusive, solve


def is_false(sentence: Formula) -> bool:
    try:
        return solve(sentence, effort=200_000) is None
    except Inconclusive:
        return False
