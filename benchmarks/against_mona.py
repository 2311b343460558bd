"""Telltale beside MONA on both conditions of random automatic families, one question at a time.

    python benchmarks/against_mona.py [--count 20] [--seed 1000] [--sizes 1 2] [--alphabets ab abcd]

It needs the program `mona`. Times are processor seconds on one core, and a question that is not
decided counts as the limit. Telltale's time includes the kernel's check of its certificate.
"""

import argparse
import resource
import subprocess
import tempfile
from itertools import product
from pathlib import Path
from statistics import median

from automatic_families import automatic, for_mona, over_words
from timing import import_finders, timed

from collections_lib.lim.reader import read_text
from collections_lib.limits import MAX_WORKER_BYTES
from verifier.inquiry import Inquiry


def by_mona(sentence, limit=10):
    """The sentence's truth, or None past the time limit or a worker's memory; and the seconds."""

    def limited():
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_WORKER_BYTES, MAX_WORKER_BYTES))

    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "sentence.mona")).write_text(sentence)
        ran = subprocess.run(
            ["mona", "-q", path], capture_output=True, text=True, preexec_fn=limited
        )
    if "Error in file" in ran.stdout:
        raise ValueError(ran.stdout)
    answer = {"Formula is valid": True, "Formula is unsatisfiable": False}.get(
        ran.stdout.split("\n")[0]
    )
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return answer, limit if answer is None else seconds


def by_telltale(collection, name):
    return Inquiry(collection).value(name)


def compare(alphabet, size, seeds, limit):
    own, peer = [], []
    for seed, name in product(seeds, ("angluin", "weak_angluin")):
        families = automatic(seed, alphabet, size)
        value, seconds = timed(
            by_telltale, read_text(over_words(families, alphabet)), name, limit=limit
        )
        fails, theirs = by_mona(for_mona(families, alphabet, name == "weak_angluin"), limit)
        if fails is not None and value != (not fails):
            print(f"  {'undecided' if value is None else 'DISAGREEMENT'}: {name} of seed {seed}")
        own.append((value, limit if value is None else seconds))
        peer.append((fails, theirs))
    print(f"{len(alphabet)} letters, size {size}: {len(own)} questions")
    for solver, rows in (("Telltale", own), ("MONA", peer)):
        decided, times = sum(answer is not None for answer, _ in rows), [each for _, each in rows]
        print(
            f"  {solver:9}{decided:4} decided {sum(times):7.1f} s, median {median(times):.2f} s",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=20, help="collections of each kind")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 2])
    parser.add_argument(
        "--alphabets", nargs="+", default=["ab", "abcd"], help="of 1, 2 or 4 letters"
    )
    parser.add_argument("--limit", type=int, default=10, help="seconds for a question")
    options = parser.parse_args()
    import_finders()
    for size, alphabet in product(options.sizes, options.alphabets):
        compare(alphabet, size, range(options.seed, options.seed + options.count), options.limit)


if __name__ == "__main__":
    main()
