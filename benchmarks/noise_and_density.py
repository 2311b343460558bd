"""How often, and how quickly, the noisy dimensions and the truth index are decided.

    python benchmarks/noise_and_density.py towers 0 100 truth_index

The arguments are a generator of `random_collections`, a range of seeds, and the properties. Each
is asked after those before it, with about ten seconds' effort; the times are CPU seconds.
"""

import statistics
import sys
import time
from collections import Counter, defaultdict

import random_collections

from collections_lib.lim.reader import read_text
from verifier.inquiry import Inquiry
from verifier.kernel.budget import effort_limit
from verifier.solvers.memory import start_afresh


def main(generator, first, last, *names):
    values, seconds = defaultdict(Counter), defaultdict(list)
    for seed in range(int(first), int(last)):
        start_afresh()
        inquiry = Inquiry(read_text(getattr(random_collections, generator)(seed).text()))
        for name in names:
            start = time.process_time()
            with effort_limit(20_000_000):
                verdict = inquiry.verdict(name)
            seconds[name].append(time.process_time() - start)
            values[name][verdict.status if verdict.value is None else verdict.value] += 1
            if verdict.status == "unknown" or seconds[name][-1] > 1:
                print(f"seed {seed}: {verdict}, {seconds[name][-1]:.1f} s", flush=True)
    for name in names:
        print(f"{name}: median {statistics.median(seconds[name]):.2f} s; {dict(values[name])}")


if __name__ == "__main__":
    main(*sys.argv[1:])
