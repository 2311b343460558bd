"""Theorems about identification, generation and breadth, as the corrections repair them."""

from verifier.kernel.theorems.clauses import Claim, Theorem, characterization, finite, implication

INFINITE = Claim("infinite_languages")
COUNTABLE = Claim("countable")
ANGLUIN = Claim("angluin")
WEAK = Claim("weak_angluin")
CORE = Claim("core_condition")
FINITE_UNION = Claim("finite_union")
FINITE_DIMENSION = finite("closure_dimension")
UNIFORM = Claim("uniformly_generatable")
NON_UNIFORM = Claim("non_uniformly_generatable")
GENERATABLE = Claim("generatable")
COVERAGE = Claim("infinite_coverage")
STABLE_COVERAGE = Claim("stable_infinite_coverage")

_GIVEN = (INFINITE,)

# Uncountable collections fail all of these: a generator has countably many outputs, and each
# output serves only countably many languages.
_BREADTH = (
    ("exact_breadth", ANGLUIN, "Breadth, Theorem 2.2"),
    ("unambiguous", ANGLUIN, "Breadth, Theorem 2.13"),
    ("approximate_breadth", WEAK, "Breadth, Theorem 2.3"),
    ("exhaustive", WEAK, "Breadth, Theorem 2.8"),
    ("strictly_exhaustive", WEAK, "Breadth, Corollary 5.5"),
    ("stable_exact_breadth", ANGLUIN, "Breadth, Section 3.5"),
    ("stable_unambiguous", ANGLUIN, "Breadth, Section 3.5"),
    ("stable_approximate_breadth", ANGLUIN, "Breadth, Theorem 3.1"),
    ("stable_exhaustive", WEAK, "Breadth, Section 3.5, corrected"),
    ("stable_strictly_exhaustive", ANGLUIN, "Breadth, Section 3.5, for Definition 18"),
)

CLAUSES = [
    *implication(ANGLUIN, WEAK, "a tell-tale is a weak tell-tale"),
    *characterization(Claim("identifiable"), (COUNTABLE, ANGLUIN), "Breadth, Theorem 1.1"),
    *characterization(UNIFORM, (FINITE_DIMENSION,), "Metric, Theorem A.1", _GIVEN),
    Theorem((INFINITE, COUNTABLE), NON_UNIFORM, "Metric, Theorem A.2"),
    Theorem((INFINITE, UNIFORM), NON_UNIFORM, "by definition"),
    *implication(NON_UNIFORM, GENERATABLE, "by definition", _GIVEN),
    Theorem((INFINITE, FINITE_UNION), GENERATABLE, "Metric, Theorem A.3, generalized"),
    Theorem((INFINITE, ~NON_UNIFORM), ~UNIFORM, "by definition"),
    *(
        theorem
        for name, condition, reason in _BREADTH
        for theorem in characterization(Claim(name), (COUNTABLE, condition), reason, _GIVEN)
    ),
    Theorem((INFINITE, COUNTABLE), COVERAGE, "Breadth, Proposition 1.3"),
    *characterization(COVERAGE, (GENERATABLE,), "Li, Han, Jiang, Gao (2026)", _GIVEN),
    Theorem((INFINITE, ANGLUIN), CORE, "a language with a tell-tale is its own core"),
    Theorem((INFINITE, COUNTABLE, ANGLUIN), STABLE_COVERAGE, "output the identified language"),
    Theorem((INFINITE, FINITE_DIMENSION), STABLE_COVERAGE, "Breadth, Proposition 3.5"),
    Theorem((INFINITE, COUNTABLE, CORE), STABLE_COVERAGE, "output the first core that fits"),
    Theorem((INFINITE, ~CORE), ~STABLE_COVERAGE, "a locking sequence would give a core"),
    Theorem((INFINITE, ~COVERAGE), ~STABLE_COVERAGE, "a stable generator is a generator"),
]
