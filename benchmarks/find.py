"""Times `find --no-catalogue`: python benchmarks/find.py [SEED [CONDITION...]]"""

import sys
import time

import psutil

import telltale

CONDITIONS = (
    "weak_angluin and not angluin and closure_dimension == 2",
    "angluin and closure_dimension == inf",
    "not weak_angluin and closure_dimension == 3",
    "not angluin and stable_infinite_coverage and closure_dimension == inf",
    "list_size == 3",
    "generatable and not non_uniformly_generatable",
)


def cpu_seconds() -> float:
    this = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in [this, *this.children(recursive=True)])


def main(seed: str = "0", *conditions: str) -> None:
    for condition in conditions or CONDITIONS:
        wall, cpu = time.perf_counter(), cpu_seconds()
        found = telltale.find(condition, catalogue=False, seed=int(seed), timeout=60)
        wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
        extent = found.extent
        print(f"{wall:5.1f} s, {cpu:5.1f} s of CPU, {extent.examined:5} examined", end=", ")
        print(f"{extent.undecided} undecided, {found.outcome}: {condition}")
        for statement in () if found.collection is None else found.collection.statements:
            if statement.kind != "expect":
                print(f"    {statement.text}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
