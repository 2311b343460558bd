"""The search for refutations agrees with brute force and with Z3, and Lean's checker with it."""

import random
from itertools import product

import pytest

from collections_lib.logic.formulas import all_of, ge
from collections_lib.logic.terms import linear
from telltale.render.lean.arithmetic import inequalities
from telltale.render.lean.arithmetic.forms import (
    Link,
    Quantifier,
    compared,
    linked,
    postfix,
)
from telltale.render.lean.arithmetic.proofs import Known
from telltale.render.lean.arithmetic.tableau import NoRefutation, refutation
from telltale.render.lean.shapes import Applied, spelled
from verifier.kernel.smt.solver import solve

BOX = range(-3, 4)
RELATIONS = {"<=": int.__le__, ">": int.__gt__, "==": int.__eq__, "!=": int.__ne__}


@pytest.mark.parametrize("seed", range(3))
def test_inequalities_agree_with_z3(seed):
    rng, answers = random.Random(seed), set()
    for _ in range(30):
        terms = [
            linear([(x, rng.randint(-7, 7)) for x in "xyz"], rng.randint(-9, 9)) for _ in "abc"
        ]
        terms += [rng.randint(0, 3) - term for term in terms]
        given = [inequalities.Inequality(term, Known(0), frozenset()) for term in terms]
        found = inequalities.solve(given, dict.fromkeys("xyz", 0))
        answers.add(is_solved := isinstance(found, dict))
        assert is_solved == (solve(all_of(ge(term, 0) for term in terms)) is not None)
        assert not is_solved or all(term.value(found) >= 0 for term in terms)
    assert answers == {True, False}


def sentence(seed):
    """∃ x, y ∀ z within the box, and its truth."""
    rng = random.Random(seed)

    def drawn(depth):
        if depth:
            (a, p), (b, q), operator = drawn(depth - 1), drawn(depth - 1), rng.choice("&|>")
            meaning = {"&": bool.__and__, "|": bool.__or__, ">": bool.__le__}[operator]
            return Link(a, operator, b), lambda at: meaning(p(at), q(at))
        term = linear([(x, rng.randint(-3, 3)) for x in "xyz"], rng.randint(-4, 4))
        m, operator = rng.randint(2, 4), rng.choice("+/%")
        relation, right = rng.choice(list(RELATIONS)), rng.randrange(3)
        apply = {"+": int.__add__, "/": int.__floordiv__, "%": int.__mod__}[operator]
        form = compared(Applied(operator, spelled(term), m), relation, right)
        return form, lambda at: RELATIONS[relation](apply(term.value(at), m), right)

    def boxed(name):
        return linked("&", [compared(Applied("+", name, 3), ">=", 0), compared(name, "<=", 3)])

    body, holds = drawn(2)
    inner = Quantifier("forall", ("z",), Link(boxed("z"), ">", body))
    form = Quantifier("exists", ("x", "y"), linked("&", [boxed("x"), boxed("y"), inner]))
    rows = ((holds({"x": x, "y": y, "z": z}) for z in BOX) for x, y in product(BOX, BOX))
    return form, any(all(row) for row in rows)


@pytest.mark.parametrize("seed", range(12))
def test_a_sentence_is_refuted_exactly_if_it_is_false(seed):
    form, is_true = sentence(seed)
    if is_true:
        with pytest.raises(NoRefutation):
            refutation(form)
    else:
        assert refutation(form).endswith("O")


def checked(form, certificate, answer):
    return (
        f'example : Arithmetic.Proof.check (postfix% "{certificate}") 0\n'
        f'  [.of true (postfix% "{" ".join(postfix(form))}") []] = {answer} := by decide +kernel\n'
    )


@pytest.mark.needs_lean
def test_the_checker_accepts_a_refutation_only_for_a_false_sentence(run_lean):
    drawn = list(map(sentence, range(60)))
    true, false = ([form for form, truth in drawn if truth is each] for each in (True, False))
    certificates = list(map(refutation, false))
    assert len(true) > 10 < len(false)
    examples = [checked(*pair, "true") for pair in zip(false, certificates, strict=True)]
    examples += [checked(*pair, "false") for pair in zip(true, certificates, strict=False)]
    assert run_lean("set_option maxRecDepth 100000\n" + "".join(examples)) == ""
