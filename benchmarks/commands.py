"""Wall seconds of each command and of its Python call, on a usual input and a tenfold one.

    python benchmarks/commands.py [FOLDER]

With a folder of `.lim` files, `--jobs 2` is compared with `--jobs 1` on it. Use an idle machine.

    python benchmarks/commands.py --all

gives the processor seconds of the whole process `check ENTRY --all`, over the catalogue.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import telltale

HOLES, GENERATOR = "co_singletons", "critical"


def seconds(call, repeats=1):
    def once():
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    return median(once() for _ in range(repeats))


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return lambda: subprocess.run(command, capture_output=True, check=True)


def command(*arguments):
    return python("-m", "telltale", *arguments)


def cases(folder, scale):
    """By name: the command, and the same work through the API."""
    families = (f"language L{n} = {{ x : x != 30*i + {n} }} for i in N" for n in range(2 * scale))
    wide, proof, site = folder / "wide.lim", folder / "proof.json", folder / f"site{scale}"
    wide.write_text("domain N language All = N " + " ".join(families))
    entries = list(telltale.catalogue(angluin=True))[: 2 * scale]
    against = [HOLES, "--generator", GENERATOR]
    return {
        f"check, {2 * scale} families": (
            command("check", wide, "--certificate", proof),
            lambda: telltale.check(wide),
        ),
        "verify, its certificate": (command("verify", proof), lambda: telltale.verify(proof)),
        f"show, {6 * scale} languages": (
            command("show", wide, "--languages", 6 * scale),
            lambda: [
                telltale.oracles(wide).language(f"L0({i})").first(10) for i in range(6 * scale)
            ],
        ),
        f"truncate, {20 * scale} by {50 * scale}": (
            command("truncate", wide, "--languages", 20 * scale, "--points", 50 * scale),
            lambda: telltale.truncate(wide, 20 * scale, 50 * scale),
        ),
        f"play, {100 * scale} rounds": (
            command("play", *against, "--target", "L(3)", "--rounds", 100 * scale),
            lambda: telltale.play(HOLES, GENERATOR, "L(3)", rounds=100 * scale),
        ),
        f"replay, {5 * scale} phases": (
            command("replay", *against, "--notion", "exact_breadth", "--phases", 5 * scale),
            lambda: telltale.replay(HOLES, GENERATOR, "exact_breadth", phases=5 * scale),
        ),
        f"rates, {20 * scale} trials": (
            command("rates", *against, "--target", "L(3)", "--trials", 20 * scale),
            lambda: telltale.rates(HOLES, GENERATOR, "L(3)", trials=20 * scale),
        ),
        f"report, {2 * scale} entries": (
            command("report", *entries, "-o", site),
            lambda: telltale.report(entries, site),
        ),
    }


def checked_in_full(entry):
    """Processor seconds, the worker's included, and the verdicts."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    printed = command("check", entry, "--all", "--json")().stdout
    return used() - start, json.loads(printed)["results"][0]["properties"]


def compare_entries():
    times, shares = {}, Counter()
    for entry in telltale.catalogue():
        times[entry], verdicts = checked_in_full(entry)
        shares.update({name: verdict["seconds"] for name, verdict in verdicts.items()})
    print(f"check --all, {len(times)} entries: median {median(times.values()):.2f} s")
    for entry, taken in Counter(times).most_common(5):
        print(f"  {entry:32} {taken:6.2f} s")
    for name, taken in shares.most_common(8):
        print(f"  {name:32} {taken / shares.total():6.0%} of the time on properties")


def compare_commands(folders):
    imports = seconds(python("-c", "import z3, islpy, networkx"), 11)
    whole = seconds(command("check", HOLES), 11)
    print(f"check {HOLES}: {whole:.2f} s, {whole / imports:.1f} times the imports' {imports:.2f} s")
    for folder in folders:
        one, two = (seconds(command("check", folder, "--jobs", jobs)) for jobs in (1, 2))
        print(f"{folder}: {one:.1f} s with one job, {two:.1f} s with two, {one / two:.2f} times")
    with tempfile.TemporaryDirectory() as scratch:
        for scale in (1, 10):
            for name, calls in cases(Path(scratch), scale).items():
                cli, api = map(seconds, calls)
                print(f"{name:28} command {cli:6.2f} s   Python {api:6.2f} s", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--all"]:
        compare_entries()
    else:
        compare_commands(sys.argv[1:])
