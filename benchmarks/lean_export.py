"""How many verdicts Lean accepts, and the CPU seconds to export and check a collection.

python benchmarks/lean_export.py [--count 40] [--seed 5000] [--catalogue] [--sets]

The verdicts are those on Breadth's properties, the dimension and generation. `lake` must be on the
PATH. Building the library, and deciding the properties, are not timed.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import psutil
import random_collections
import uncountable

import telltale
from collections_lib.properties import DEFINED

PROPERTIES = [
    *("infinite_languages", "countable", "angluin", "weak_angluin", "closure_dimension"),
    *(name for name, p in DEFINED.items() if p.group in ("Games", "Breadth", "Stable breadth")),
]


def cpu_seconds():
    """Of this process, its workers, and the children that have ended."""
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (own, *own.children(recursive=True)))


def builds(folder, *targets):
    command = ["lake", "build", *targets]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0


def collections(options):
    if options.catalogue:
        entries = ((name, telltale.load(name)) for name in telltale.catalogue())
        kinds = [{"sets"}, {"sets", "nonlinear"}] if options.sets else [set()]
        return [(name, each) for name, each in entries if each.features in kinds]
    seeds = range(options.seed, options.seed + options.count)
    if options.sets:
        return [(seed, telltale.parse(uncountable.collection(seed))) for seed in seeds]
    return [(seed, telltale.parse(random_collections.linear(seed).text())) for seed in seeds]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=5000)
    parser.add_argument("--catalogue", action="store_true", help="its entries instead")
    parser.add_argument("--sets", action="store_true", help="with set parameters, not linear")
    parser.add_argument("--folder", type=Path, help="keep the project, and its built library, here")
    options = parser.parse_args()
    accepted, proved, rejected, times = 0, 0, 0, []
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        telltale.export_lean(telltale.check("co_singletons", only="countable"), folder)
        assert builds(folder)
        for label, collection in collections(options):
            result = telltale.check(collection, only=PROPERTIES)
            start = cpu_seconds()
            (module,) = telltale.export_lean(result, folder)
            is_built = builds(folder, module.name)
            times.append(cpu_seconds() - start)
            total = len(module.theorems) + len(module.left_out)
            accepted += len(module.theorems) * is_built
            proved, rejected = proved + total, rejected + (not is_built)
            note = next(iter(module.left_out.values()), "") if is_built else "REJECTED"
            print(f"{label}: {len(module.theorems)}/{total}, {times[-1]:.1f} s {note}", flush=True)
    print(f"Lean accepts {accepted} of {proved} verdicts ({accepted / proved:.1%}).")
    print(f"Median {median(times):.1f} s, longest {max(times):.1f} s; {rejected} do not build.")


if __name__ == "__main__":
    main()
