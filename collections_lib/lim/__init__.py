"""The `.lim` format: from text to a `Collection`, and from formulas back to text."""
