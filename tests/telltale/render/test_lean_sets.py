"""Proofs about set parameters: the search agrees with brute force, and Lean with the search."""

import random
from itertools import product

import pytest
from msgspec.structs import replace

import telltale
from telltale.render.lean.arithmetic.forms import (
    Link,
    Negation,
    Quantifier,
    compared,
    lies_in,
    linked,
    postfix,
)
from telltale.render.lean.arithmetic.sets import BranchWithSets
from telltale.render.lean.arithmetic.tableau import NoRefutation, refutation
from telltale.render.lean.goals import Goal
from telltale.render.lean.rules import prove
from telltale.render.lean.translation import Untranslatable
from verifier.kernel.proof import WHOLE
from verifier.verdict import steps_of

BOX = range(3)
SUBSETS = [{x for x in BOX if bits >> x & 1} for bits in range(2 ** len(BOX))]
CONES = """domain Z
    language Down = { x : x < 0 } union A for any A subset { x : x > 0 }
    language Up = { x : x > 0 } union A for any A subset { x : x < 0 }"""


def sentence(seed):
    """∃ x, y ∀ z ∧ ∀ z within the box, about two sets, and whether some sets make it true."""
    rng = random.Random(seed)

    def drawn(depth, names):
        if depth:
            (a, p), (b, q) = drawn(depth - 1, names), drawn(depth - 1, names)
            operator = rng.choice("&&|>")
            meaning = {"&": bool.__and__, "|": bool.__or__, ">": bool.__le__}[operator]
            return Link(a, operator, b), lambda at: meaning(p(at), q(at))
        x, y, number = rng.choice(names), rng.choice(names), rng.randrange(2)
        return rng.choice(
            [
                (lies_in(number, [x]), lambda at: at[x] in at[number]),
                (Negation(lies_in(number, [x])), lambda at: at[x] not in at[number]),
                (compared(x, "<=", y), lambda at: at[x] <= at[y]),
            ]
        )

    def boxed(name):
        return linked("&", [compared(name, ">=", 0), compared(name, "<", len(BOX))])

    parts = [drawn(2, "xyzz") for _ in range(2)]
    universal = [Quantifier("forall", ("z",), Link(boxed("z"), ">", body)) for body, _ in parts]
    form = Quantifier("exists", ("x", "y"), linked("&", [boxed("x"), boxed("y"), *universal]))
    return form, any(
        all(holds({"x": x, "y": y, "z": z, 0: a, 1: b}) for z in BOX for _, holds in parts)
        for x, y, a, b in product(BOX, BOX, SUBSETS, SUBSETS)
    )


def refuted(form):
    try:
        return refutation(form, kind=BranchWithSets)
    except NoRefutation:
        return None


def test_a_sentence_is_refuted_exactly_if_no_sets_make_it_true():
    drawn = list(map(sentence, range(20)))
    assert {is_true for _, is_true in drawn} == {True, False}
    assert [refuted(form) is None for form, _ in drawn] == [is_true for _, is_true in drawn]


@pytest.mark.needs_lean
def test_the_checker_compares_only_points_of_one_set(run_lean):
    def example(other_set, sign, answer):
        second = lies_in(other_set, [5])
        form = Link(lies_in(0, [5]), "&", second if sign else Negation(second))
        return (
            f'example : Arithmetic.Proof.check (postfix% "{certificate}") 0\n'
            f'  [.of true (postfix% "{" ".join(postfix(form))}") []] = {answer} :=\n'
            "  by decide +kernel\n"
        )

    certificate = refuted(Link(lies_in(0, [5]), "&", Negation(lies_in(0, [5]))))
    cases = [(0, False, "true"), (1, False, "false"), (0, True, "false")]
    assert run_lean("".join(example(*each) for each in cases)) == ""


@pytest.mark.parametrize(
    ("name", "rule", "old", "new"),
    [
        ("countable", "Injects", "any A", "finite A"),
        ("non_uniformly_generatable", "Dodge", "any A", "finite A"),
        ("generatable", "FiniteUnion", "{ x : x > 0 } union A", "A"),
    ],
)
def test_a_rule_proves_nothing_where_its_fact_is_false(name, rule, old, new):
    result = telltale.check(telltale.parse(CONES), only=name)
    (step,) = (each for each in steps_of(result.values()) if each.by["rule"] == rule)
    goal = Goal(result.collection, (WHOLE,), {}, step.fact)
    assert "refuted" in prove(goal, step)
    with pytest.raises(Untranslatable, match="no proof was found"):
        prove(replace(goal, file=telltale.parse(CONES.replace(old, new))), step)


@pytest.mark.needs_lean
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("¬ Countable C", "Countable C"),
        (": Generatable C", ": ¬ Generatable C"),
        ("A x → x ≥ 1) ∧ K", "A x → x = 1) ∧ K"),
        ("x ≤ -1 ∨ A x", "x ≤ -1 ∧ A x"),
    ],
)
def test_lean_rejects_a_flipped_verdict_and_an_altered_family(old, new, tmp_path, run_lean):
    result = telltale.check(telltale.parse(CONES), only="countable,generatable")
    (module,) = telltale.export_lean(result, tmp_path / "out")
    text = module.text.removeprefix("import Telltale")
    assert old in text
    assert run_lean(text) == ""
    assert "error" in run_lean(text.replace(old, new))
