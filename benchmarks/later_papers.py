"""The properties that a plain `check` leaves out, on seeded random collections.

python benchmarks/later_papers.py linear|finite|with_sets FIRST_SEED COUNT

It counts how often each is decided in 10 seconds. Each is asked without the others' answers, and
the answers are then held against the table of theorems and, for few languages, brute force.
"""

import sys
import time
from collections import Counter, defaultdict
from statistics import median

import brute_force
import random_collections as generate

from collections_lib.lim.reader import read_text
from collections_lib.properties import LISTED, PROPERTIES
from collections_lib.values import same_value
from verifier.inquiry import Inquiry
from verifier.kernel.budget import time_limit
from verifier.kernel.theorems import CLAUSES
from verifier.solvers.memory import start_afresh

NAMES = [
    *(name for name, each in LISTED.items() if not each.by_default),
    "noisy_closure_dimension(2)",
]
_SECONDS = 10


def answers(spec, names=NAMES):
    """Each verdict with its CPU time. Only those of a plain check are shared."""
    start_afresh()
    collection, shared, found = read_text(spec.text()), {}, {}
    for name in names:
        inquiry, start = Inquiry(collection, ledger=dict(shared)), time.process_time()
        with time_limit(_SECONDS):
            found[name] = inquiry.verdict(name), time.process_time() - start
        plain = (q for q in inquiry.ledger if q[0] in PROPERTIES and PROPERTIES[q[0]].by_default)
        shared |= {q: inquiry.ledger[q] for q in plain if inquiry.ledger[q].status == "proved"}
    known = {name: each for (name, view), each in shared.items() if not str(view)}
    return found, known | {name: verdict for name, (verdict, _) in found.items()}


def disagreements(spec, verdicts, *, few):
    values = {name: each.value for name, each in verdicts.items() if each.value is not None}
    for text, clause in CLAUSES["discrete"].items():
        claims = (*clause.premises, ~clause.conclusion)
        if all(each.name in values and each.accepts(values[each.name]) for each in claims):
            yield text
    truths = brute_force.games(brute_force.languages(spec), spec.base) if few else {}
    for name, truth in truths.items():
        if verdicts[name].status != "unknown" and not same_value(values.get(name), truth):
            yield f"{name} is {truth} by brute force"


def main(kind, first, count):
    statuses, seconds, faults = defaultdict(Counter), defaultdict(list), 0
    for seed in range(int(first), int(first) + int(count)):
        spec = getattr(generate, kind)(seed)
        found, verdicts = answers(spec)
        for name, (verdict, spent) in found.items():
            statuses[name][verdict.status] += 1
            seconds[name].append(spent)
            if verdict.status == "unknown":
                print(f"seed {seed}, after {spent:.1f} s: {verdict}", flush=True)
        for fault in disagreements(spec, verdicts, few=kind == "finite"):
            faults += 1
            print(f"DISAGREEMENT at seed {seed}: {fault}", flush=True)
    for name in NAMES:
        times = f"median {median(seconds[name]):.2f} s, most {max(seconds[name]):.1f} s"
        print(f"{name}: {dict(statuses[name])}; {times}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
