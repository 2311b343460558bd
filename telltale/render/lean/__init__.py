"""Lean 4: the library in `library/`, and the translation of our logic into its language."""
