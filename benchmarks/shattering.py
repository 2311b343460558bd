"""How often the VC and Littlestone dimensions are decided, in 10 CPU seconds each.

python benchmarks/shattering.py FIRST LAST   # random linear collections with these seeds
python benchmarks/shattering.py FILE...
"""

import statistics
import sys
from pathlib import Path

import random_collections
from timing import import_finders, timed

from collections_lib.lim.reader import read_text
from verifier.inquiry import Inquiry

_SECONDS = 10


def decide(text, name):
    verdict = Inquiry(read_text(text)).verdict(name)
    return verdict.value, [f"{each.relation} {each.value}" for each in verdict.facts()]


def main(arguments):
    if arguments[0].isdigit():
        seeds = range(int(arguments[0]), int(arguments[1]) + 1)
        texts = {seed: random_collections.linear(seed).text() for seed in seeds}
    else:
        texts = {Path(each).stem: Path(each).read_text() for each in arguments}
    import_finders()
    for name in ("littlestone_dimension", "vc_dimension"):
        times, decided = [], 0
        for label, text in texts.items():
            result, seconds = timed(decide, text, name, limit=_SECONDS)
            value, bounds = result or (None, ["out of time"])
            times.append(seconds)
            decided += value is not None
            if value is None or seconds > 1:
                print(f"  {label}: {', '.join(bounds)} in {seconds:.1f} s", flush=True)
        print(
            f"{name}: {decided} of {len(texts)}, median {statistics.median(times):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
