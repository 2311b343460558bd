"""Seeded random automatic families, written for Telltale, for MONA and, with one letter, over N.

A condition is a tuple: a connective with its operands, or an atom about the word x. A regex is a
list of (kind, letters): one of these letters, any number of them, or this word any number of times.
"""

import random
from dataclasses import dataclass

BITS = ("A", "B")  # MONA's word w is its length w, and a set of positions for each bit of a letter


@dataclass
class Family:
    name: str
    words: dict  # each word parameter, with its regex
    numbers: list
    condition: tuple


def automatic(seed, alphabet, size=1):
    """A larger size has more atoms, longer regexes and more parameters."""
    rng = random.Random(f"{seed} {alphabet} {size}")

    def word(most):
        return "".join(rng.choices(alphabet, k=rng.randint(0, most)))

    def regex():
        def piece():
            kind = rng.choice(["one", "one", "many", "many", "cycle"])
            some = "".join(sorted(rng.sample(alphabet, rng.randint(1, len(alphabet)))))
            return kind, word(2) + rng.choice(alphabet) if kind == "cycle" else some

        pieces = [piece() for _ in range(rng.randint(1, 1 + 2 * size))]
        pieces.insert(rng.randint(0, len(pieces)), ("many", alphabet))
        return pieces

    def atom(words, numbers):
        kinds = [
            "regex",
            *["prefix", "extends", "below", "above", "joined", "joined"] * bool(words),
        ]
        kind = rng.choice([*kinds, *["shorter", "longer"] * bool(words or numbers)])
        if kind == "regex":
            return kind, regex()
        if kind == "joined":
            tail = regex() if rng.random() < 0.6 else [("one", x) for x in word(size)]
            return kind, word(1), rng.choice(words), tail
        if kind in ("shorter", "longer"):
            return kind, rng.choice([*words, *numbers]), rng.randint(0, 1 + size)
        return kind, rng.choice(words)

    def condition(atoms, *names):
        if atoms == 1:
            return ("not", atom(*names)) if rng.random() < 0.3 else atom(*names)
        left = rng.randint(1, atoms - 1)
        return (
            rng.choice(["and", "or", "or"]),
            condition(left, *names),
            condition(atoms - left, *names),
        )

    def family(name, parameters):
        words = [p for p in parameters if p != "n"]
        ranges = {p: regex() if rng.random() < 0.4 else [("many", alphabet)] for p in words}
        numbers, atoms = ["n"] * ("n" in parameters), rng.randint(size, 1 + 2 * size)
        return Family(name, ranges, numbers, condition(atoms, words, numbers))

    shapes = ["u", "u", "n", "un", "uv", *["uv", "uvn"] * (size > 1)]
    families = [family(name, rng.choice(shapes)) for name in "KLM"[: rng.randint(1, 3)]]
    if rng.random() < 0.5:
        families.append(Family("All", {}, [], ("regex", [("many", alphabet)])))
    return families


def _written(condition, atom, signs):
    kind, *parts = condition
    if kind not in ("and", "or", "not"):
        return f"({atom(kind, *parts)})"
    texts = [_written(part, atom, signs) for part in parts]
    return f"({signs[kind]}{texts[0]})" if kind == "not" else f"({signs[kind].join(texts)})"


_LIM = {"and": " and ", "or": " or ", "not": "not "}


def _file(domain, families, atom, ranging):
    lines = [f"domain {domain}"]
    for each in families:
        binders = [*(f"{p} in {ranging(r)}" for p, r in each.words.items())]
        binders += [f"{n} in N" for n in each.numbers]
        given = f" for {', '.join(binders)}" if binders else ""
        lines.append(
            f"language {each.name} = {{ x : {_written(each.condition, atom, _LIM)} }}{given}"
        )
    return "\n".join(lines) + "\n"


def over_words(families, alphabet):
    def regex(pieces):
        forms = {"one": "[{}]", "many": "[{}]*", "cycle": "({})*"}
        return 'regex "{}"'.format("".join(forms[kind].format(x) for kind, x in pieces))

    def atom(kind, *parts):
        if kind == "regex":
            return f"x in {regex(*parts)}"
        if kind == "joined":
            return f'x in "{parts[0]}" * {parts[1]} * {regex(parts[2])}'
        if kind in ("shorter", "longer"):
            bound = "n" if parts[0] == "n" else f"|{parts[0]}|"
            return f"|x| {'<=' if kind == 'shorter' else '>='} {bound} + {parts[1]}"
        forms = {"prefix": "prefix(x, {})", "extends": "prefix({}, x)"}
        return (forms | {"below": "lex(x, {})", "above": "lex({}, x)"})[kind].format(*parts)

    return _file(f'strings over "{alphabet}"', families, atom, regex)


def over_numbers(families):
    """With one letter, a word is its length."""

    def lengths(pieces, start="0"):
        steps = [len(x) for kind, x in pieces if kind != "one"]
        total = [start, str(len(pieces) - len(steps)), *(f"{d}*k{i}" for i, d in enumerate(steps))]
        counts = ", ".join(f"k{i}" for i in range(len(steps)))
        return f"{{ {' + '.join(total)}{f' for {counts} in N' if steps else ''} }}"

    def atom(kind, *parts):
        if kind == "regex":
            return f"x in {lengths(*parts)}"
        if kind == "joined":
            return f"x in {lengths(parts[2], f'{len(parts[0])} + {parts[1]}')}"
        sign = "<=" if kind in ("shorter", "prefix", "below") else ">="
        return f"x {sign} {' + '.join(map(str, parts))}"

    return _file("N", families, atom, lengths)


def for_mona(families, alphabet, weak):
    """The textbook sentence in WS1S: some L has, for every b, a decoy with its words up to b."""
    bits = BITS[: (len(alphabet) - 1).bit_length()]

    def some(words, numbers, body, kind="ex"):
        sets = ", ".join(word + bit for word in words for bit in bits)
        inner = f"({kind}2 {sets}: {body})" if sets else body
        return f"({kind}1 {', '.join([*words, *numbers])}: {inner})" if words or numbers else body

    def among(word, at, letters):
        def is_letter(code):
            tests = (
                f"{at} {'in' if code >> i & 1 else 'notin'} {word}{b}" for i, b in enumerate(bits)
            )
            return f"({' & '.join(['true', *tests])})"

        return f"({' | '.join(is_letter(alphabet.index(x)) for x in letters)})"

    def alike(one, at, other, there):
        tests = (f"({at} in {one}{b} <=> {there} in {other}{b})" for b in bits)
        return f"({' & '.join(['true', *tests])})"

    def agree(one, other, end, shift=0):
        return f"(all1 i: i < {end} => {alike(one, 'i', other, f'i + {shift}')})"

    def matches(word, start, pieces):
        if not pieces:
            return f"({start} = {word})"
        (kind, x), end = pieces[0], f"e{len(pieces)}"
        inside = f"{start} <= i & i < {end}"
        if kind == "one":
            here = f"{end} = {start} + 1 & {among(word, start, x)}"
        elif kind == "many":
            here = f"(all1 i: {inside} => {among(word, 'i', x)})"
        else:
            step = [among(word, f"i + {j}", letter) for j, letter in enumerate(x)]
            step += [f"i + {len(x)} in S", f"i + {len(x)} <= {end}"]
            here = f"(ex2 S: {start} in S & all1 i: i in S & {inside} => {' & '.join(step)})"
        rest = matches(word, end, pieces[1:])
        return f"(ex1 {end}: {start} <= {end} & {end} <= {word} & {here} & {rest})"

    def prefix(one, other):
        return f"({one} <= {other} & {agree(one, other, one)})"

    def lex(one, other):
        pairs = [(a, alphabet[i + 1 :]) for i, a in enumerate(alphabet[:-1])]
        less = " | ".join(
            ["false", *(f"({among(one, 'j', a)} & {among(other, 'j', b)})" for a, b in pairs)]
        )
        differ = f"j < {one} & j < {other} & {agree(one, other, 'j')} & ({less})"
        return f"({prefix(one, other)} | (ex1 j: {differ}))"

    def member(family, stem):
        def atom(kind, *parts):
            if kind == "regex":
                return matches("x", "0", *parts)
            if kind == "joined":
                head, word, tail = parts[0], stem + parts[1], parts[2]
                start = [among("x", str(i), letter) for i, letter in enumerate(head)]
                rest = f"(ex1 s: s = {word} + {len(head)} & {matches('x', 's', tail)})"
                return " & ".join([*start, agree(word, "x", word, len(head)), rest])
            if kind in ("shorter", "longer"):
                return f"x {'<=' if kind == 'shorter' else '>='} {stem}{parts[0]} + {parts[1]}"
            pair = ("x", stem + parts[0]) if kind in ("prefix", "below") else (stem + parts[0], "x")
            return (lex if kind in ("below", "above") else prefix)(*pair)

        return _written(family.condition, atom, {"and": " & ", "or": " | ", "not": "~"})

    def some_member(family, stem, body):
        ranges = [matches(stem + p, "0", pieces) for p, pieces in family.words.items()]
        names = ([stem + p for p in each] for each in (family.words, family.numbers))
        return some(*names, f"({' & '.join([*ranges, body])})")

    def is_decoy(language, other):
        missed = f"{language} & ~{other}"
        parts = [
            some("x", (), f"(x <= b & {language} => {other})", "all"),
            some("x", (), f"({other} => {language})", "all"),
            f"(all1 r: {some('x', (), f'(x > r & {missed})')})"
            if weak
            else some("x", (), f"({missed})"),
        ]
        return " & ".join(parts)

    def has_no_tell_tale(family):
        decoys = (
            some_member(f, "q", is_decoy(member(family, "p"), member(f, "q"))) for f in families
        )
        return some_member(family, "p", f"(all1 b: {' | '.join(decoys)})")

    return f"ws1s;\n{' | '.join(map(has_no_tell_tale, families))};\n"
