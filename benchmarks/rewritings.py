"""Other wordings of a random collection. None may change an answer; each is None if it does not
apply.
"""

import random
import re
from dataclasses import replace

from random_collections import Family


def _each(spec, change):
    return replace(spec, families=tuple(map(change, spec.families)))


def _moved(spec, image):
    """Every x of a membership formula replaced by `image`."""
    if spec.base != "Z":
        return None

    def move(family):
        return replace(family, formula=re.sub(r"\bx\b", f"({image})", family.formula))

    return _each(spec, move)


def shifted(spec, rng):
    return _moved(spec, "x - 7")


def mirrored(spec, rng):
    return _moved(spec, "-x")


def renamed(spec, rng):
    def words(text):
        return re.sub(r"\b[abc]\b", lambda m: {"a": "t", "b": "size", "c": "i"}[m[0]], text)

    def rename(f):
        return Family(
            f"New{f.name}",
            words(f.formula),
            tuple(map(words, f.parameters)),
            words(f.where),
            f.subset,
        )

    return None if "strings" in spec.base else _each(spec, rename)


def reordered(spec, rng):
    turned = _each(spec, lambda f: replace(f, parameters=f.parameters[::-1]))
    return replace(turned, families=turned.families[::-1])


def repeated(spec, rng):
    return replace(spec, families=(*spec.families, replace(spec.families[0], name="Again")))


def split(spec, rng):
    *others, last = spec.families
    if not last.parameters:
        return None
    halves = [
        replace(last, name=f"Half{r}", where=f"({last.where}) and {last.parameters[0]} % 2 == {r}")
        for r in (0, 1)
    ]
    return replace(spec, families=(*others, *halves))


def _put(text, name, value):
    return re.sub(rf"\b{name}\b", f"({value})", text)


def two_rows(spec, rng):
    """The line's even and odd points, or on Z its two halves, are two rows of the plane."""
    if spec.arity != 1 or spec.header or not spec.is_linear:
        return None
    by_sign = spec.base == "Z" and rng.random() < 0.5

    def recoded(formula):
        formula = re.sub(r"\bx (in|not in) S\b", r"POINT \1 S", formula)
        if by_sign:
            mirror = _put(formula, "x", "-x - 1")
            rows = f"x >= 0 and ((y == 0 and {formula}) or (y == 1 and {mirror}))"
        else:
            rows = f"0 <= y <= 1 and ({_put(formula, 'x', '2*x + y')})"
        return rows.replace("POINT", "(x, y)")

    def recode(f):
        subset = re.sub(r"\{ x : (.*) \}", lambda m: f"{{ (x, y) : {recoded(m[1])} }}", f.subset)
        return replace(f, formula=recoded(f"({f.formula})"), subset=subset)

    return replace(_each(spec, recode), arity=2)


def merged(spec, rng):
    """A selector chooses between the last two families."""
    if len(spec.families) < 2 or not spec.is_linear:
        return None
    *others, one, two = spec.families
    if one.subset and two.subset:
        return None

    def either(first, second):
        return f"((k == 0 and ({first})) or (k == 1 and ({second})))"

    both = Family(
        "Both",
        either(one.formula, two.formula),
        ("k", *sorted({*one.parameters, *two.parameters})),
        either(one.where, two.where),
        one.subset or two.subset,
    )
    return replace(spec, families=(*others, both))


def written_out(spec, rng):
    """A family for each value of a parameter that has few."""

    def cases(f):
        if (bounded := re.match(r"0 <= (\w) <= (\d)", f.where)) is None:
            return [f]
        name, rest = bounded[1], tuple(p for p in f.parameters if p != bounded[1])
        return [
            Family(f"{f.name}{v}", _put(f.formula, name, v), rest, _put(f.where, name, v), f.subset)
            for v in range(int(bounded[2]) + 1)
        ]

    families = tuple(each for f in spec.families for each in cases(f))
    return None if families == spec.families else replace(spec, families=families)


def two_sets(spec, rng):
    """A set is the union of two: of its small and large points, its even and odd ones, or any."""

    def halve(f):
        if (found := re.fullmatch(r"(\w+) S subset \{ x : (.*) \}", f.subset)) is None:
            return f
        size, inside = found.groups()
        cut = rng.choice(["x < 5", "x % 2 == 0", None]) if size in ("finite", "any") else None
        sides = (f"{inside} and {cut}", f"{inside} and not {cut}") if cut else (inside, inside)
        sizes = (size, "finite" if size == "finite" else "any")
        binders = (
            f"{s} {n} subset {{ x : {w} }}" for s, n, w in zip(sizes, "SR", sides, strict=True)
        )
        formula = f.formula.replace("x in S", "(x in S or x in R)")
        formula = formula.replace("x not in S", "(x not in S and x not in R)")
        return replace(f, formula=formula, subset=", ".join(binders))

    return None if (changed := _each(spec, halve)) == spec else changed


RECODINGS = (two_rows, merged, written_out, two_sets)
REWRITINGS = (shifted, mirrored, renamed, reordered, repeated, split, *RECODINGS)


def applied(spec, seed, rewritings=REWRITINGS):
    """By name, the results of those that apply."""
    results = {each.__name__: each(spec, random.Random(seed)) for each in rewritings}
    return {name: result for name, result in results.items() if result is not None}


def rewritten(spec, seed):
    """The name and the result of one of them."""
    return random.Random(seed).choice(list(applied(spec, seed).items()))
