"""Smallest tell-tales in a truncation, beside one direct Z3 `Optimize` encoding a language.

    python benchmarks/truncation.py                    # 500 languages by 2,000 points, compared
    python benchmarks/truncation.py 5000 20000 --alone # all of `truncate`, and its memory

Times are CPU seconds. Telltale's include filling in the table; Z3 is handed the table and the
inclusions. Z3 runs on every `--every`-th language, and its time is scaled up. A language that it
does not finish in 10 seconds counts as 10 seconds.
"""

import argparse
import resource
import time
from collections.abc import Sequence

import z3

import telltale
from verifier.kernel.intersections import bits
from verifier.truncation.analysis import entries
from verifier.truncation.report import truncation
from verifier.truncation.tabulation import tabulate

COLLECTIONS = {
    "co-singletons": "domain N language All = N language L = N \\ {i} for i in N",
    "rays": "domain Z language All = Z language L = { x : x >= i } for i in Z",
    "two holes": "domain N language All = N language L = N \\ {i, j} for i, j in N",
    "progressions": "domain Z language P = { a + d*n for n in N } for a in Z, d in N+",
    "spine": "domain N language L = {0..i} union {3*i + 2} for i in N",
    "boxes": "domain N^2 language L = { (x, y) : x >= a or y >= b } for a, b in N",
    "residues": "domain N language All = N language L = { x : x % m != r } for m in N+, r in N",
    "huge constants": """domain N language All = N
        language L = { x : x < 10^40 + i and (x - i) % 7 != 10^30 % 7 and x // 3 != i }
        for i in N""",
}
_SECONDS = 10


def direct(language: int, sets: Sequence[int]) -> tuple[int | None, float]:
    """The size of a smallest tell-tale, if Z3 finds it in time, and the time taken."""
    gaps = [language ^ other for other in sets if other != language and not other & ~language]
    start = time.process_time()
    points = list(bits(language))
    # As text, since building the terms in Python would take most of the time.
    script = [f"(declare-const x{p} Bool)(assert-soft (not x{p}))" for p in points]
    script += [f"(assert (or {' '.join(f'x{p}' for p in bits(gap))}))" for gap in gaps]
    optimize = z3.Optimize()
    optimize.set(timeout=_SECONDS * 1000)
    optimize.from_string("".join(script))
    if optimize.check() != z3.sat:
        return None, _SECONDS
    model = optimize.model()
    size = sum(z3.is_true(model[name]) for name in model.decls())
    return size, min(time.process_time() - start, _SECONDS)


def compare(text: str, languages: int, points: int, every: int) -> str:
    start = time.process_time()
    table = tabulate(telltale.parse(text), languages, points)
    found = entries(table)
    ours = time.process_time() - start
    sets, theirs = [row & table.window for row in table.rows], 0.0
    for index in range(every // 2, len(sets), every):
        size, seconds = direct(sets[index], sets)
        tell_tale = found[index].tell_tale
        assert size in (None, len(tell_tale.points)) or not tell_tale.smallest
        theirs += seconds * every
    unsettled = sum(not entry.tell_tale.smallest for entry in found if entry.same_as is None)
    return (
        f"{ours:7.2f} s   Z3 {theirs:7.1f} s   {theirs / ours:5.0f} times   {unsettled} unsettled"
    )


def alone(text: str, languages: int, points: int) -> str:
    start = time.process_time()
    truncation(telltale.parse(text), languages, points, seconds=3600)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{time.process_time() - start:7.2f} s   {peak} MB at most so far"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time truncations.")
    parser.add_argument("languages", type=int, nargs="?", default=500)
    parser.add_argument("points", type=int, nargs="?", default=2000)
    parser.add_argument("--alone", action="store_true", help="without Z3's encoding")
    parser.add_argument("--every", type=int, default=25)
    parser.add_argument("--only", choices=COLLECTIONS, action="append")
    given = parser.parse_args()
    for name in given.only or COLLECTIONS:
        task = (COLLECTIONS[name], given.languages, given.points)
        print(
            f"{name:16}{alone(*task) if given.alone else compare(*task, given.every)}", flush=True
        )


if __name__ == "__main__":
    main()
