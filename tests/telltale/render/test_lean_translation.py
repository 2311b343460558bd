"""Our terms, formulas and sentences mean in Lean what they mean here."""

import random

import pytest
from random_formulas import BOX, sample

from collections_lib.domains import Domain
from collections_lib.lim.sentences import read_sentence
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import all_of, any_of, eq, predicate
from collections_lib.logic.terms import constant, variable, variables
from telltale.render.lean.translation import Scope, Untranslatable, point_type

N, PLANE = Domain("N"), Domain("Z", 2)
# A sentence, and what it should mean, written independently.
MEANINGS = [
    (N, "forall x in domain: exists language L: x in L", "∀ n : Int, 0 ≤ n → ∃ K, C K ∧ K n"),
    (N, "forall language L: forall x in L: x < 2 or x > 5", "∀ K, C K → ∀ n, K n → n ≤ 1 ∨ 6 ≤ n"),
    (N, "exists language C: 3 in C", "∃ K, C K ∧ K 3"),
    (N, "forall language x: x subset {1, 2}", "∀ K, C K → ∀ n, K n → n = 1 ∨ n = 2"),
    (N, "exists language fun: -1 not in fun", "∃ K, C K ∧ ¬ K (-1)"),
    (N, "forall language Finite: finite(Finite)", "∀ K, C K → Finite K"),
    (N, "forall language L: |L| >= 3", "∀ K, C K → ¬ AtMost 2 K"),
    (N, "angluin -> countable or common_core", "¬ Angluin C ∨ Countable C ∨ CommonCore C"),
    (N, "exists language L: forall x in L: prime(x)", "∃ K, C K ∧ ∀ p, K p → Prime p"),
    (
        N,
        "forall language L: exists finite T subset L: |T| <= 2 and 0 in T",
        "∀ K, C K → ∃ S : List Int, 0 ∈ S ∧ S.length < 3 ∧ ∀ n ∈ S, K n",
    ),
    (
        N,
        "(forall language L: 0 in L) and (exists language M: 1 in M) or angluin",
        "Angluin C ∨ ((∃ K, C K ∧ K 1) ∧ (∀ K, C K → K 0))",
    ),
    (
        PLANE,
        "forall language L: forall (a, b) in L: (b, a) in L",
        "∀ K, C K → ∀ i j, K (i, j) → K (j, i)",
    ),
    (PLANE, "forall language L: infinite(L)", "∀ K, C K → Infinite K"),
]


def translated(text, domain=N):
    return Scope(point_type(domain.arity)).sentence(read_sentence(text, domain))


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("forall language L, M: L subset M", "∀ L, C L → ∀ M, C M → ∀ x : Int, L x → M x"),
        ("forall x in N: x in {0} or prime(x)", "∀ x : Int, x ≥ 0 → x ≠ 0 → Prime x"),
        ("exists language C: 3 in C", "∃ C', C C' ∧ C' 3"),
        ("exists language fun: 3 in fun", "∃ «fun», C «fun» ∧ «fun» 3"),
        ("forall language x: infinite(x)", "∀ x, C x → Infinite (fun (x' : Int) => x x')"),
        ("sup |T| for finite T subset Z where 1 in T", "supSize fun T : List Int => 1 ∈ T"),
    ],
)
def test_how_a_sentence_reads(sentence, text):
    assert translated(sentence) == text


def test_words_are_refused():
    with pytest.raises(Untranslatable, match="words"):
        translated("forall language L: infinite(L)", Domain("strings", alphabet="ab"))


def decided(formula, values, truth, definitions=""):
    scope = Scope("Int").with_variables(values).with_set("A").with_set("T", is_sample=True)
    given = "".join(f"let {name} : Int := {value}; " for name, value in values.items())
    claim = f"{'' if truth else '¬ '}({scope.formula(formula)})"
    return f"example : {definitions}{given}{claim} := by decide"


@pytest.mark.needs_lean
def test_sentences_keep_their_meaning(run_lean):
    examples = [
        f"example (C : Collection ({point_type(domain.arity)})) :\n"
        f"  ({translated(sentence, domain)}) ↔ ({meaning}) := by first | exact Iff.rfl | grind"
        for domain, sentence, meaning in MEANINGS
    ]
    assert run_lean("\n".join(examples)) == ""


@pytest.mark.needs_lean
def test_linear_formulas_agree_with_python(run_lean):
    examples, rng = [], random.Random(0)
    for seed in range(150):
        text, python = sample(seed, "xy")
        formula = read_sentence(f"infinite({{ (x, y) in Z^2 : {text} }})", PLANE)
        values = {name: rng.choice(BOX) for name in "xy"}
        examples.append(decided(getattr(formula, "body", formula), values, python(**values)))
    assert run_lean("\n".join(examples)) == ""


@pytest.mark.needs_lean
def test_operations_are_total_in_the_same_way(run_lean):
    x, y = variables("xy")
    terms = [x // y, x % y, x**y, -(x**2), constant(-2) ** y, constant(7) // y - x * (y - 1) * 3]
    points = [{"x": a, "y": b} for a in (-7, 0, 5) for b in (-2, 0, 3)]
    examples = [decided(eq(term, term.value(at)), at, True) for term in terms for at in points]
    assert run_lean("\n".join(examples)) == ""


@pytest.mark.needs_lean
def test_connectives_are_bracketed(run_lean):
    def drawn(depth):
        if depth == 0:
            atom = predicate("member", rng.choice("AT"), [variable("x") + rng.randrange(4)])
            return rng.choice([atom, ~atom])
        return rng.choice([all_of, any_of])(drawn(rng.randrange(depth)) for _ in range(3))

    def is_member(atom, values):
        return (
            atom.arguments[0].value(values) in {"A": (0, 1), "T": (1, 2)}[atom.name]
        ) == atom.truth

    rng, examples = random.Random(0), ["abbrev A (x : Int) := x = 0 ∨ x = 1"]
    examples.append("set_option synthInstance.maxSize 4096")
    for formula in (drawn(3) for _ in range(100)):
        truth = holds(formula, {"x": 0}, is_member)
        examples.append(decided(formula, {"x": 0}, truth, "let T : List Int := [1, 2]; "))
    assert run_lean("\n".join(examples)) == ""
