"""What the kernel asks the solvers about words, against Python's strings."""

import json
import re
from itertools import product
from random import Random

from helpers import seeds
from textbook import run_cvc5

import telltale
from collections_lib.domains import Domain
from collections_lib.lim.fragments import Fragments
from collections_lib.logic.formulas import all_of, any_of, eq, ge, lt, ne, predicate
from collections_lib.logic.terms import concatenation, length, repeated, variable, variables
from telltale.api.certificates import obligations, opened
from verifier.kernel.budget import Inconclusive
from verifier.kernel.checker import check_false
from verifier.kernel.proof import Instance, Rejected
from verifier.kernel.smt.smtlib import standalone
from verifier.kernel.smt.solver import Solver, script_for

AB = Domain("strings", alphabet="ab")
U, V = variables("uv", "word")
N = variable("n")
SHORT = ["".join(each) for size in range(4) for each in product("ab", repeat=size)]
PIECES = [
    (U, lambda u, v, n: u),
    (V, lambda u, v, n: v),
    (repeated("a"), lambda u, v, n: "a"),
    (repeated("ba"), lambda u, v, n: "ba"),
    (repeated("a", N), lambda u, v, n: "a" * n),
    (repeated("ab", N - 1), lambda u, v, n: "ab" * (n - 1)),
]


def model(*formulas, alphabet="ab"):
    with Solver(*formulas, effort=100_000, alphabet=alphabet) as solver:
        return solver.model()


def random_word(random):
    pieces = random.choices(PIECES, k=random.randint(1, 3))
    return concatenation(p for p, _ in pieces), lambda *at: "".join(f(*at) for _, f in pieces)


def random_atom(random):
    (x, f), (y, g) = random_word(random), random_word(random)
    regex = random.choice(["a*", ".+b", "(ab|b){1,2}", "[^a]?a{2,}", "()"])
    atom, holds = random.choice(
        [
            (eq(x, y), lambda *at: f(*at) == g(*at)),
            (lt(length(x), length(y)), lambda *at: len(f(*at)) < len(g(*at))),
            (predicate("regex", regex, [x]), lambda *at: bool(re.fullmatch(regex, f(*at)))),
        ]
    )
    return (atom, holds) if random.random() < 0.6 else (~atom, lambda *at: not holds(*at))


def test_nothing_is_refuted_that_short_words_satisfy():
    refuted = 0
    for seed in seeds(25):
        random = Random(seed)
        clauses = [[random_atom(random) for _ in range(random.randint(1, 2))] for _ in range(3)]
        try:
            if model(all_of(any_of(atom for atom, _ in each) for each in clauses)) is not None:
                continue
        except Inconclusive:
            continue
        refuted += 1
        for at in product(SHORT, SHORT, range(-1, 4)):
            assert not all(any(holds(*at) for _, holds in each) for each in clauses), seed
    assert refuted > 3


def test_a_formula_that_z3_wrongly_refutes_has_a_model():
    square = concatenation([U, U])
    others = ne(square, repeated("aa")) & ne(square, repeated("bb"))
    found = model(predicate("regex", "a*", [U]), ge(length(U), 1), others)
    assert re.fullmatch("aa+", found.words["u"])


def test_letters_stay_text_and_words_stay_in_the_alphabet():
    alphabet = '"\\u{6})|;\U000f0000'
    word = repeated(alphabet)
    formula = eq(concatenation([U, U]), concatenation([word, word]))
    assert model(formula, alphabet=alphabet).words["u"] == alphabet
    assert run_cvc5(standalone([formula], script_for(alphabet))) == "sat"
    letters = (ne(U, repeated(each)) for each in alphabet)
    assert model(eq(length(U), 1), *letters, alphabet=alphabet) is None


def is_refuted(text, *hints):
    formula = Fragments(AB, {"u": U}).formula(text)
    try:
        check_false(AB, "", formula, {"": tuple(Instance(*each) for each in hints)})
    except Rejected:
        return False
    return True


def test_only_the_right_instance_refutes():
    no_root = "forall x in words: x * x != u * u * u * u"
    assert is_refuted(no_root, (0, "u * u"))
    for wrong in [(0, "u"), (0, "3"), (0, "x"), (0, '"c"'), (1, "u * u"), ("signs", "(1, 2)")]:
        assert not is_accepted(no_root, wrong)
    assert not is_refuted("forall x in words: x * x != u * u * u", (0, "u"), (0, "u * u"))


def is_accepted(text, hint):
    try:
        return is_refuted(text, hint)
    except (telltale.InputError, TypeError):
        return False


def test_cvc5_reads_the_exported_obligations():
    result = telltale.check("pattern_languages", only=["common_core"])
    scripts = list(obligations(opened(json.loads(result.certificate()))))
    assert any("str.++" in each for each in scripts)
    assert {run_cvc5(each) for each in scripts} == {"unsat"}
