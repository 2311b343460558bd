"""Concrete sets of points, with exact answers about them."""

from verifier.languages.language import Language

__all__ = ["Language"]
