"""How often generation and its variants are decided on random collections with set parameters.

python benchmarks/uncountable.py FIRST_SEED COUNT [PROPERTY ...]

With the one word `both`, the search for each answer is run even if the other succeeds, and the
seeds for which the kernel accepts both are printed. There should be none.
"""

import random
import re
import sys
import time
from collections import Counter, defaultdict
from itertools import chain, islice, product

from collections_lib.lim.reader import read_text
from verifier.finders.generation.diagonals import dodging
from verifier.finders.generation.lures import luring
from verifier.finders.generation.ranks import ranked
from verifier.finders.generation.width import small_witnesses
from verifier.finders.sentences import by_definition
from verifier.inquiry import Inquiry
from verifier.kernel.budget import time_limit
from verifier.solvers.memory import start_afresh
from verifier.solvers.tentative import tentatively
from verifier.verdict import Undecided

PROPERTIES = ("eventually_unbounded_closure", "generatable", "stable_infinite_coverage")
_SECONDS = 10
_EFFORT = 10_000_000


def collection(seed):
    """Two or three families: an infinite set, perhaps with holes, fixed points and a free set."""
    rng = random.Random(seed)
    plane = rng.random() < 0.3
    head = "(x, y)" if plane else "x"

    def residue():
        modulus = rng.choice([2, 2, 3, 3, 4])
        return f"x % {modulus} == {rng.choice([rng.randrange(modulus), f'i % {modulus}'])}"

    def on_the_line():
        ray = rng.choice(["x > 0", "x < 0", "x >= i", "x <= -i", "x > 2*i + 1"])
        either = "(i % 2 == 0 and x < 0) or (i % 2 == 1 and x > 0)"
        return rng.choice([ray, ray, ray, residue(), f"{ray} and {residue()}", either])

    def in_the_plane():
        lines = ["x == i", "y == i", "x == i % 2", "x == y", "y == 0", "y == x + i", "x == i + 1"]
        return rng.choice([*lines, "y > x", "x >= i and y == 0", "x <= i", "x == 0 and y >= i"])

    def room():
        if plane:
            return rng.choice(["true", "x > 0", "x > i", "x <= 1", "y == 0", "x == i + 1", "y < x"])
        far = f"x > {rng.randrange(5)}"
        return rng.choice(["true", "true", "x < 0", "x >= 0", "x > i", "x < -i", far, residue()])

    def family(name):
        points, binders = f"{{ {head} : {in_the_plane() if plane else on_the_line()} }}", []
        if rng.random() < 0.4:
            points = f"({points} \\ F)"
            binders.append(f"finite F subset {{ {head} : {room()} }}")
        if rng.random() < 0.5:
            near = ["{(0, 0)}", "{(i, 0)}", "{ (x, y) : x + y <= i }"]
            extra = near if plane else ["{-1}", "{1}", "{0, 2}", "{i}", "{0..i}", "{-i..-1}"]
            points += f" union {rng.choice(extra)}"
        if name == "A" or rng.random() < 0.7:
            size = rng.choice(["any", "any", "infinite", *["finite"] * (name != "A")])
            points += " union S"
            binders.append(f"{size} S subset {{ {head} : {room()} }}")
        if re.search(r"\bi\b", " ".join([points, *binders])):
            binders.insert(0, "i in N")
        return f"language {name} = {points}" + f" for {', '.join(binders)}" * bool(binders)

    families = map(family, "ABC"[: rng.choice([2, 2, 3])])
    return "\n".join([f"domain {'N^2' if plane else 'Z'}", *families, ""])


def both_sides(read, name):
    """The answers that the kernel accepts. For the width, whether it is finite."""
    inquiry = Inquiry(read)
    if name == "generatable":
        sides = {True: ranked(read, name), False: chain(dodging(read, name), luring(read))}
    elif name == "separation_width":
        sides = {True: (each.rule for each in small_witnesses(read, 2)), False: luring(read, name)}
    else:
        refuted = "core_condition" if name == "stable_infinite_coverage" else name
        found = (getattr(each, "rule", each) for each in by_definition(inquiry, refuted))
        sides = {
            True: ranked(read, name),
            False: (each for each in islice(found, 1) if not each.value),
        }
    accepted = set()
    for answer, rules in sides.items():
        with tentatively(Undecided, effort=_EFFORT):
            accepted |= {answer} if any(inquiry.attempt(r) is not None for r in rules) else set()
    return accepted


def contradictions(seeds):
    found = Counter()
    for seed, name in product(seeds, (*PROPERTIES, "separation_width")):
        start_afresh()
        found[len(answers := both_sides(read_text(collection(seed)), name))] += 1
        if len(answers) > 1:
            print(f"seed {seed}: both answers are accepted for {name}")
    print(f"questions with no answer, one and both: {found[0]}, {found[1]}, {found[2]}")


def main(first, count, *names):
    if names == ("both",):
        contradictions(range(int(first), int(first) + int(count)))
        return
    values, seconds = defaultdict(Counter), defaultdict(list)
    for seed in range(int(first), int(first) + int(count)):
        start_afresh()
        inquiry = Inquiry(read_text(collection(seed)))
        for name in names or PROPERTIES:
            start = time.process_time()
            with time_limit(_SECONDS):
                verdict = inquiry.verdict(name)
            seconds[name].append(time.process_time() - start)
            values[name][verdict.status if verdict.value is None else verdict.value] += 1
    for name, found in values.items():
        times = sorted(seconds[name])
        print(
            f"{name}: {dict(found)}; median {times[len(times) // 2]:.2f} s, most {times[-1]:.1f} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
