"""How `play` scales: `python benchmarks/games.py`.

Exits with 1 unless 10,000 rounds of the critical-language generator on the co-singletons cost at
most 20 times what 1,000 do, and stay under 500 MB. Each run has a process of its own.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from telltale import play
from telltale.games import verify_trace

MAX_RATIO, MAX_MEGABYTES = 20, 500
CASES = [("L(3)", "canonical"), ("All", "canonical"), ("All", "shuffled"), ("All", "delaying")]


def measure(target: str, enumeration: str, rounds: int) -> tuple[float, float, float]:
    """CPU seconds to play and to verify, and the peak in megabytes."""
    play("co_singletons", "critical", "L(0)", 5)  # start-up would flatter the ratio
    start = time.process_time()
    trace = play("co_singletons", "critical", target, rounds, enumeration=enumeration)
    played = time.process_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    verify_trace(trace)
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return played - start, time.process_time() - played, megabytes


def main() -> int:
    within = True
    print("target  enumeration  1,000 (s)  10,000 (s)  ratio  verify 10,000 (s)  peak (MB)")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for target, enumeration in CASES:
            (small, _, _), (large, verifying, megabytes) = (
                pool.submit(measure, target, enumeration, n).result() for n in (1_000, 10_000)
            )
            within &= large <= MAX_RATIO * small and megabytes < MAX_MEGABYTES
            print(
                f"{target:6}  {enumeration:11}  {small:9.2f}  {large:10.2f}  {large / small:5.1f}"
                f"  {verifying:17.2f}  {megabytes:9.0f}"
            )
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
