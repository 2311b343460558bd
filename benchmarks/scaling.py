"""Files with many single languages or many families: processor seconds for each property.

python benchmarks/scaling.py
"""

import random

import random_collections
from timing import timed

from collections_lib.lim.reader import read_text
from verifier.inquiry import Inquiry

PROPERTIES = ("angluin", "weak_angluin", "closure_dimension")


def singles(count):
    rng = random.Random(count)
    shapes = [
        lambda: f"{{ x : x % {rng.randint(2, 6)} != 1 or x >= {rng.randrange(99)} }}",
        lambda: f"N \\ {{{rng.randrange(99)}, {rng.randrange(99)}}}",
        lambda: f"{{ x : x % {rng.randint(2, 6)} == 1 }} union {{0..{rng.randrange(30)}}}",
    ]
    return "domain N " + " ".join(f"language L{n} = {rng.choice(shapes)()}" for n in range(count))


def tails(count):
    """Each language has a residue class of its own, so any two have a finite intersection."""
    lines = (f"language L{n} = {{ x : x % {count} == {n} or x < {n % 37} }}" for n in range(count))
    return "domain N " + " ".join(lines)


def families(count):
    """Each family has a column of its own, so the conditions hold and every pair is examined."""
    lines = []
    for n in range(count):
        last = random_collections.linear(n, plane=0, steps=(1, 1), modulus=4).families[-1]
        binders = f"for {', '.join(last.parameters)} in N"
        points = f"{{ (y, x) : y == {n + 1} or (y == 0 and x < 50 and {last.formula}) }}"
        lines.append(f"language F{n} = {points} {binders}")
    return "domain N^2 " + " ".join(lines)


def value(text, name):
    return Inquiry(read_text(text)).value(name)


if __name__ == "__main__":
    for make, counts in (
        (singles, (50, 100, 200)),
        (tails, (50, 100, 200)),
        (families, (8, 15, 30)),
    ):
        for count in counts:
            answers = {name: timed(value, make(count), name, limit=30) for name in PROPERTIES}
            cells = [
                f"{name} = {found} in {seconds:.2f} s" for name, (found, seconds) in answers.items()
            ]
            print(f"{count} {make.__name__}: {'; '.join(cells)}", flush=True)
