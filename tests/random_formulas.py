"""Random linear formulas, each as `.lim` text and as the Python that says the same."""

import random

BOX = range(-4, 5)


def term(rng, names, depth=2):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice([*names, *names, str(rng.randint(-6, 6))])
    left, right = term(rng, names, depth - 1), term(rng, names, depth - 1)
    number = rng.choice([1, 2, 3, 4, 5, 6, 14])
    shapes = [f"{left} + {right}", f"{left} - {right}", f"{rng.randint(-3, 3)}*{left}", f"-{left}"]
    text = rng.choice([*shapes, f"{left} // {number}", f"{left} % {number}"])
    return f"({text})" if rng.random() < 0.7 else text


def formula(rng, names, depth=2, quantifiers=False):
    if depth == 0:
        relations = rng.choices(["<", "<=", "==", "!=", ">=", ">"], k=rng.choice([1, 1, 1, 2]))
        text = term(rng, names) + "".join(f" {r} {term(rng, names, 1)}" for r in relations)
        return text, text
    if quantifiers and rng.random() < 0.4:
        # Names repeat on purpose, so that shadowing and capture are exercised.
        name, bound = rng.choice("kxa"), rng.choice(names)
        lim, python = formula(rng, [*names, name], depth - 1, True)
        keyword, function = rng.choice([("exists", "any"), ("forall", "all")])
        return (
            f"({keyword} {name} in {{-2..{bound}}}: {lim})",
            f"{function}({python} for {name} in range(-2, {bound} + 1))",
        )
    (a, p), (b, q) = (formula(rng, names, rng.randrange(depth), quantifiers) for _ in "ab")
    return rng.choice(
        [
            (f"({a} and {b})", f"({p} and {q})"),
            (f"({a} or {b})", f"({p} or {q})"),
            (f"(not {a} or {b} and {a})", f"(not {p} or {q} and {p})"),
            (f"({a} -> {b})", f"(not ({p}) or {q})"),
        ]
    )


def sample(seed, names, **options):
    """The text, and a function of the variables that Python evaluates."""
    lim, python = formula(random.Random(seed), list(names), **options)
    return lim, eval(f"lambda {', '.join(names)}: bool({python})")
