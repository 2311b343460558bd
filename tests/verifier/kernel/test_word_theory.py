"""The automata of formulas, against Python's own strings."""

import random
import re
from itertools import product

import pytest
from helpers import accepts, by, seeds

from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_formula
from collections_lib.logic.formulas import predicate
from collections_lib.logic.sentences import at_least
from collections_lib.logic.terms import variable
from verifier.kernel.budget import Inconclusive
from verifier.kernel.theories.words import either_way, grows
from verifier.kernel.theories.words.relations import NotAutomatic

DOMAIN = Domain("strings", 1, "ab")
NAMES = {name: variable(name, "word") for name in "uv"} | {n: variable(n) for n in "nt"}
TEXTS = Fragments(DOMAIN, NAMES)


def words(most):
    return ["".join(each) for size in range(most + 1) for each in product("ab", repeat=size)]


def accepted(formula, values):
    automaton, is_backwards = either_way(formula, "ab")

    def spelled(value):
        if isinstance(value, str):
            return [1 + "ab".index(x) for x in (value[::-1] if is_backwards else value)]
        return [1 if value > 0 else 2] * abs(value)

    tracks = [spelled(values[min(each.free)]) for each in automaton.tracks]
    state = 0
    for index in range(max(map(len, tracks), default=0)):
        symbol = tuple(each[index] if index < len(each) else 0 for each in tracks)
        state = automaton.rows[state][automaton.columns[symbol]]
    return automaton.accepting[state]


def random_condition(rng, names, depth):
    """As `.lim` text and as Python. A quantifier's words are short, so Python can try them all."""

    def word():
        name, fixed = rng.choice(names), rng.choice(["", "a", "b", "ab"])
        return rng.choice(
            [
                *[(name, name)] * 4,
                (f'"{fixed}"', repr(fixed)),
                (f'{name} * "{fixed}"', f"{name} + {fixed!r}"),
                (f'"{fixed}" * {name}', f"{fixed!r} + {name}"),
                ('"a"^(n + 1) * "b"', "'a' * (n + 1) + 'b'"),
                ('"ab"^(n // 2)', "'ab' * (n // 2)"),
            ]
        )

    (a, x), (b, y), c = word(), word(), rng.randint(-1, 2)
    pattern = rng.choice(["a*b", "(ab)*", ".*aa.*", "b|", "(..)*"])
    tails = (
        f"any(({x}).startswith({y}) and re.fullmatch({pattern!r}, ({x})[len({y}):]) for _ in [0])"
    )
    atoms = [
        (f"{a} == {b}", f"{x} == {y}"),
        (f"prefix({a}, {b})", f"({y}).startswith({x})"),
        (f"lex({a}, {b})", f"{x} <= {y}"),
        (f'{a} in regex "{pattern}"', f"bool(re.fullmatch({pattern!r}, {x}))"),
        (f'{a} in {b} * regex "{pattern}"', tails),
        (f"{a} in words * {b}", f"({x}).endswith({y})"),
        (f'{a} in regex "." * {b}', f"len({x}) > 0 and ({x})[1:] == {y}"),
        (f"|{a}| <= |{b}| + {c}", f"len({x}) <= len({y}) + {c}"),
        (f"|{a}| + {c} > n", f"len({x}) + {c} > n"),
        (f"(|{a}| + 2*n) % 3 == 1", f"(len({x}) + 2*n) % 3 == 1"),
        (f"n >= {c}", f"n >= {c}"),
    ]
    if not depth:
        return rng.choice(atoms)
    kind = rng.choice(["and", "or", "not", "exists", "forall"])
    if kind in ("exists", "forall"):
        name = f"w{depth}"
        text, code = random_condition(rng, [*names, name, name], depth - 1)
        test = "any" if kind == "exists" else "all"
        return f'{kind} {name} in regex ".{{,2}}": {text}', f"{test}({code} for {name} in words(2))"
    (p, q), (r, s) = (random_condition(rng, names, rng.randrange(depth)) for _ in "12")
    return (
        (f"not ({p})", f"not ({q})")
        if kind == "not"
        else (f"({p}) {kind} ({r})", f"({q}) {kind} ({s})")
    )


@pytest.mark.parametrize("seed", seeds(8))
def test_an_automaton_accepts_the_values_that_satisfy_its_formula(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(12):
        text, code = random_condition(rng, ["u", "v"], rng.randint(0, 3))
        formula = TEXTS.formula(text)
        again = TEXTS.formula(format_formula(formula))
        try:
            either_way(formula & again, "ab")
        except NotAutomatic:
            continue
        for _ in range(60):
            values = {"u": rng.choice(words(3)), "v": rng.choice(words(4)), "n": rng.randint(-3, 4)}
            truth = eval(code, {"re": re, "words": words, **values})
            assert accepted(formula, values) == accepted(again, values) == truth, (text, values)
        compared += 1
    assert compared >= 5


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("{ x : prefix(x, u) }", lambda u, n: len(u) + 1),
        ("{ x : |x| <= n }", lambda u, n: 2 ** max(n + 1, 0) - 1),
        ('u * regex "a|bb|ba"', lambda u, n: 3),
        ("{ x : lex(x, u) }", lambda u, n: None if "b" in u else len(u) + 1),
        ('{ x : x in regex "a*b*" and |x| == |u| }', lambda u, n: len(u) + 1),
        ("{ x : |x| >= n and n != 2 }", lambda u, n: 0 if n == 2 else None),
    ],
)
def test_counting_with_parameters(text, size):
    points = TEXTS.region(text)
    for u, n in product(words(3), range(-1, 4)):
        values, found = {"u": u, "n": n}, size(u, n)
        assert accepted(points.infinite(), values) == (found is None)
        for least in (1, 3, 4, 8):
            assert accepted(at_least(points, least), values) == (found is None or found >= least)


@pytest.mark.parametrize(
    ("text", "unbounded"),
    [
        ('{ x in regex "a*" : |x| <= t }', True),
        ('{ x in regex "a*b*" : |x| == t }', True),
        ("{ x : |x| == t and t % 3 == 1 }", True),
        ('{ x in regex "a*" : t <= |x| <= t + 50 }', False),
        ('"a"^t * regex ".{,6}"', False),
        ("{ x : |x| <= 9 }", False),
        ("{ x : |x| <= -t }", False),
        ('{ x in regex "a*|b*|(ab)*" : |x| == t }', False),
    ],
)
def test_whether_sets_grow(text, unbounded):
    assert grows(TEXTS.region(text), "t", DOMAIN) == unbounded


@pytest.mark.parametrize(
    "text",
    [
        "u == v * v",
        "|u| == 2*|v|",
        "|u| <= |v| + n",
        'u == "a"^n * "b"^n',
        "|u| == n*t",
        "prime(|u|)",
        "exists k in N: prime(|u| + k)",
    ],
)
def test_what_no_automaton_reads_is_refused(text):
    with pytest.raises(NotAutomatic):
        either_way(TEXTS.formula(text), "ab")


def test_too_many_tracks_are_refused_at_once():
    wide = Domain("strings", 1, "abcdefghijklmnopqrstuvwxyz")
    texts = Fragments(wide, {name: variable(name, "word") for name in "pqrst"})
    with pytest.raises(Inconclusive, match="too large"):
        either_way(
            texts.formula("lex(p, q) and lex(q, r) and lex(r, s) and lex(s, t)"), wide.alphabet
        )


HEAD = 'domain strings over "ab" '
HOLES = HEAD + "language All = words language L = words \\ {w} for w in words"
BLOCKS = HEAD + (
    'language A = w * regex ".?" union regex "a*" for w in regex "b.*" '
    'language B = w * regex ".?" union regex "ab+" for w in regex "b.*"'
)
PREFIXES = HEAD + "language P = w * words for w in words"


def samples(text, size):
    return by("LargeSamples", property="closure_dimension", words=text, size=size)


def at_most(size, named):
    return by("ByDefinition", property="closure_dimension", value=size, relation="<=", named=named)


def tell_tale(*points):
    sample = {"of": "T", "case": ["P"], "points": list(points)}
    return by("ByDefinition", property="angluin", value=True, witness={"samples": [sample]})


def decoy(text):
    chosen = [{"of": "L", "members": ["All"]}, {"of": "M", "members": [text]}]
    return by("ByDefinition", property="angluin", value=False, witness={"languages": chosen})


@pytest.mark.parametrize(
    ("source", "rule", "right"),
    [
        (HOLES, samples("{ x : |x| <= t }", "inf"), True),
        (HOLES, samples("{ x : |x| <= 9 }", "inf"), False),
        (HOLES, samples('{"a"^t}', "inf"), False),
        (HOLES, samples("{ x : |x| >= t }", "inf"), False),
        (HOLES, samples(["{ x : |x| <= |t| }", "t"], "inf"), False),
        (PREFIXES, samples("{ x : |x| <= t }", "inf"), False),
        (BLOCKS, samples('regex "b.?"', 3), True),
        (BLOCKS, samples('regex "b.?"', 4), False),
        (BLOCKS, samples('regex "b.?|a"', 4), False),
        (BLOCKS, samples('regex "b.?" inter { x : |x| <= t }', 3), False),
        *((BLOCKS, at_most(3, named), True) for named in (0, 1)),
        *((BLOCKS, at_most(2, named), False) for named in (-1, 0, 1, 2, 3)),
        (HOLES, at_most(5, 0), False),
        (PREFIXES, tell_tale("{w}", "w"), True),
        (PREFIXES, tell_tale('{w * "a"}', "w"), False),
        (PREFIXES, tell_tale("w * Σ*", "w"), False),
        (PREFIXES, tell_tale("{w_2}", "w_2"), False),
        (PREFIXES, tell_tale("{ x : |x| == w }"), False),
        (HOLES, decoy('L("a"^(t + 1))'), True),
        (HOLES, decoy('L("a"^t)'), False),
        (HOLES, decoy('L("a"^(-t - 1))'), False),
    ],
)
def test_witnesses_and_near_misses(source, rule, right):
    assert accepts(source, rule) == right


@pytest.mark.parametrize("suffix", ["true", "u in words * v or u not in words * v"])
def test_both_sides_read_one_order(suffix):
    formula = predicate("before", "", (NAMES["u"], NAMES["v"])) & TEXTS.formula(suffix)
    assert either_way(formula, "ab")[1] == (suffix != "true")
    for (i, u), (j, v) in product(enumerate(words(3)), repeat=2):
        assert accepted(formula, {"u": u, "v": v}) == (i < j)


def test_the_first_word_of_a_sample_is_the_same_in_every_obligation():
    """No K is {"ab"} and has only suffixes of "aba", though "ab" and "ba" each come first from
    one side.
    """
    source = HEAD + (
        "language P = {w} for w in words "
        'property p = sup |T| for finite T where T subset {"ab", "ba"} and not exists language K: '
        '(exists language J: J == K and J == {"ab"}) and (forall v in K: "aba" in words * v)'
    )
    witness = {"languages": [{"of": "K", "members": [["P(s1)", "s1"]]}]}
    assert not accepts(
        source, by("ByDefinition", property="p", value=1, relation="<=", witness=witness)
    )
    assert accepts(source, by("ByDefinition", property="p", value=2, relation="<="))
