"""Concatenations that no automaton reads in step, such as x·a·x. Much about them is undecidable."""
