"""Refutations for the checker in the library's `Arithmetic.lean`. Nothing here is trusted."""
