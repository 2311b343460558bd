"""How often, and how fast, elasticity and mind changes are decided on random collections.

    python benchmarks/sequences.py [--count 60] [--seed 5000]

Most of them have an endless sequence, which is the easy answer, so each answer is counted.
"""

import argparse
from collections import Counter
from importlib import import_module
from statistics import median

import automatic_families
import random_collections
from timing import import_finders, timed

from collections_lib.lim.reader import read_text
from verifier.inquiry import Inquiry

KINDS = {
    "linear": lambda seed: random_collections.linear(seed).text(),
    "small": lambda seed: random_collections.small(seed).text(),
    "few values": lambda seed: random_collections.few_values(seed).text(),
    "sets": lambda seed: random_collections.with_sets(seed).text(),
    "words": lambda seed: automatic_families.over_words(
        automatic_families.automatic(seed, "ab"), "ab"
    ),
}
_SECONDS = 10


def answer(text, name):
    value = Inquiry(read_text(text)).value(name)
    return "an integer" if type(value) is int else value


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=5000)
    options = parser.parse_args()
    import_finders()
    for module in ("islpy", "verifier.solvers.words"):  # otherwise each child would load them
        import_module(module)
    for kind, generate in KINDS.items():
        texts = [generate(seed) for seed in range(options.seed, options.seed + options.count)]
        for name in ("finite_elasticity", "mind_change_bound"):
            runs = [timed(answer, text, name, limit=_SECONDS) for text in texts]
            answers, seconds = zip(*runs, strict=True)
            times = f"median {median(seconds):.2f} s, at most {max(seconds):.1f} s"
            print(f"{kind}, {name}: {dict(Counter(answers))}; {times}", flush=True)


if __name__ == "__main__":
    main()
