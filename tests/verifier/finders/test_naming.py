"""A proof of a file's own sentence shows a value for each existential quantifier."""

import pytest

import telltale

RAYS = "domain N language R = {a..} for a in N"
COFINITE = "domain N language K = N language L = N \\ F for finite F subset N"
STRIPS = "domain Z^2 language A = { (x, y) : x >= i and y = j } for i, j in Z"
WORDS = 'domain strings over "ab" language A = regex "a*" language B = regex "b*"'
MULTIPLES = "domain N+ language M = { k*n for n in N+ } for k in N+"
TELLING = "forall language M: {} -> not M proper subset L"
ONE_POINT = f"forall language L: exists x in L: {TELLING.format('x in M')}"
FEW = f"forall language L: exists finite T subset L: |T| <= 2 and ({TELLING.format('T subset M')})"
TOP = "exists language L: forall language M: M subset L"


def verdict(text, sentence):
    return telltale.check(telltale.parse(f"{text}\nproperty p = {sentence}"), "p")["p"]


@pytest.mark.parametrize(
    ("text", "sentence", "value", "shown"),
    [
        (RAYS, ONE_POINT, True, "for L = R(a): x = a"),
        (RAYS, FEW, True, "for L = R(a): T = its points among {a}"),
        (STRIPS, ONE_POINT, True, "for L = A(i, j): x_1 = i, and x_2 = j"),
        (STRIPS, TOP, False, "for L = A(i, j): M = A(0, j + 1)"),
        (COFINITE, ONE_POINT, False, "L = K, M = L({x + 1})"),
        (COFINITE, FEW, False, "for any T with its points among {T_1, T_2}, M = L("),
        (WORDS, TOP, False, "for L = A: M = B\nfor L = B: M = A"),
        (MULTIPLES, "forall x in domain: exists language L: x in L", True, "L = M(1)"),
        (
            RAYS,
            "forall language L: exists language K, M: M proper subset K and K proper subset L",
            True,
            "for L = R(a): K = R(a + 1), and M = R(a + 2)",
        ),
        (
            RAYS,
            "forall n in N: exists language L: n not in L and "
            "(forall m in L: exists language K: m not in K and K subset L)",
            True,
            "L = R(n + 1), K = R(m + 1)",
        ),
    ],
)
def test_the_values(text, sentence, value, shown):
    found = verdict(text, sentence)
    assert found.value is value
    assert shown in found.argument and "without a formula" not in found.argument


def test_a_missing_value_is_said_to_be_missing():
    found = verdict(COFINITE, "forall language L, M: exists language K: K == L inter M")
    assert found.value is True
    assert found.argument.endswith("without a formula for K in the other cases")


def test_a_language_with_a_set_parameter_is_counted():
    assert verdict(COFINITE, "forall language L: |L| >= 3").value is True


def test_an_unknown_property_of_a_file_gets_no_evidence_about_something_else():
    found = verdict(
        HOLES, "forall n in N+: exists p, q in N: prime(p) and prime(q) and p + q == 2*n + 2"
    )
    assert (found.status, found.evidence) == ("unknown", None)


HOLES = "domain N language A = N \\ {0} language B = N \\ {1}"
CLASHING = "domain N language L = {t..t + size} for t, size in N"


@pytest.mark.parametrize(
    ("text", "sentence", "argument"),
    [
        (HOLES, "exists finite T: not consistent(T)", "T = the points among {0, 1}"),
        (
            COFINITE,
            "forall language L, M: exists x in L: x in M",
            "for L = K, M = K: x = 0\n"
            "the solver proves it without a formula for x in the other cases",
        ),
        (
            RAYS,
            "forall language L: forall finite T subset L: exists x in L: x not in T",
            "for L = R(a), for any finite T within radius t: x = t + 1 or a",
        ),
        (
            RAYS,
            "forall language L: exists finite T subset L: closure(T) == L",
            "for L = R(a): T = its points among {a}",
        ),
        (
            CLASHING,
            "forall finite T: forall t in N: exists language M: T subset M and t in M",
            "for any finite T within radius t_2, M = L(0, t) or L(0, t_2)",
        ),
        (
            CLASHING,
            "forall language K: exists t in K: forall y in K: t <= y",
            "for K = L(t_2, size): t = t_2",
        ),
        (
            CLASHING,
            "forall language K: exists finite T subset K: K subset T",
            "for K = L(t, size): T = its points within radius 2*size_2 + 6\n"
            "size_2 is the largest absolute value in the integers and finite sets",
        ),
    ],
)
def test_each_name_in_a_witness_means_one_thing(text, sentence, argument):
    assert verdict(text, sentence).argument == argument


def test_a_variable_may_be_called_t():
    assert verdict(HOLES, "sup |T| for finite T where forall t in T: t % 2 == 0").value == "inf"


def test_the_size_of_a_nonlinear_set_is_no_fault():
    text = "domain N language P = { x : prime(x) } claim |P| <= 2 claim |{ x : x*x < 10 }| == 5"
    result = telltale.check(telltale.parse(text), ["claim 1", "claim 2"])
    assert not result.faults
    assert True not in (result["claim 1"].value, result["claim 2"].value)
