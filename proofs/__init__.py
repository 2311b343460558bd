"""The games: notions of breadth, generators, adversaries and traces."""
