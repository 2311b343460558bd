"""What the table of theorems says about a condition, before any collection is looked at."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import permutations

from collections_lib.logic.formulas import TRUE, Formula, all_of, eq, ge, le, ne
from collections_lib.logic.terms import constant, variable
from collections_lib.properties import LISTED, PROPERTIES
from collections_lib.values import Value
from verifier.kernel.smt.solver import Solver, solve
from verifier.kernel.theorems import CLAUSES
from verifier.kernel.theorems.clauses import Claim, Theorem
from verifier.synthesis.condition import Condition, Profile, encode, in_range, less, proved

_INFINITE = eq(variable("infinite_languages"), 1)


def obstruction(condition: Condition) -> list[str] | None:
    """Why nothing meets the condition, with no reason to spare; None if something may.

    The list is empty when the condition contradicts itself.
    """
    reasons = _reasons()
    with Solver(condition.formula, _truth_values()) as solver:
        if solver.is_satisfiable(*reasons.values()):
            return None
        # Reasons are dropped in ever smaller runs, the later first, so the plainer are cited.
        for power in reversed(range(len(reasons).bit_length())):
            texts = list(reasons)
            for start in reversed(range(0, len(texts), 2**power)):
                run = texts[start : start + 2**power]
                rest = {text: each for text, each in reasons.items() if text not in run}
                reasons = reasons if solver.is_satisfiable(*rest.values()) else rest
    return list(reasons)


def implications(claims: Sequence[Claim]) -> list[tuple[Claim, Claim]]:
    """The pairs in which the first claim implies the second, when the languages are infinite."""
    with Solver(_theory(), _INFINITE) as solver:
        pairs = permutations(claims, 2)
        return [(a, b) for a, b in pairs if not solver.is_satisfiable(_claim(a), ~_claim(b))]


def may_meet(condition: Condition, values: Mapping[str, Value]) -> bool:
    """Whether the theorems let a collection with these values meet the condition."""
    facts = (eq(variable(name), encode(value)) for name, value in values.items())
    return solve(condition.formula, _theory(), *facts) is not None


def can_grow_into(condition: Condition, profile: Profile) -> bool:
    """Whether a collection with this profile, or one with more languages, might meet it.

    Every built-in property is inherited by subcollections: more languages can only make a true
    one false and a number larger. What is undecided here is taken to stay so. A user's property
    may change either way, so its value tells nothing.
    """
    return _can_grow_into(
        condition, tuple(each for each in profile.items() if each[0] in PROPERTIES)
    )


@lru_cache(maxsize=4096)
def _can_grow_into(condition: Condition, profile: tuple[tuple[str, Value | None], ...]) -> bool:
    def later(name: str, value: Value | None) -> Formula:
        if value is None:
            return ~proved(name)
        if isinstance(value, bool):
            return le(variable(name), int(value))
        return ~less(variable(name), constant(encode(value)))

    bounds = (later(name, value) for name, value in profile)
    return solve(condition.formula, _theory(), *bounds) is not None


@cache
def _theory() -> Formula:
    return all_of([_truth_values(), *_reasons().values()])


def _truth_values() -> Formula:
    return all_of(map(in_range, LISTED.values()))


def _reasons() -> dict[str, Formula]:
    definitions = {
        f"{name} is defined only when infinite_languages holds": proved(name).implies(_INFINITE)
        for name, each in LISTED.items()
        if each.generation
    }
    definitions["list_size is at least 1, by definition"] = ne(variable("list_size"), 0)
    # The table's clauses compare a number only with a constant.
    noise = "closure_dimension <= noisy_closure_dimension  (noise can only shrink a closure)"
    plain, noisy = variable("closure_dimension"), variable("noisy_closure_dimension")
    definitions[noise] = ~less(noisy, plain)
    more = (
        "0 < closure_dimension < inf -> closure_dimension < noisy_closure_dimension"
        "  (noise adds a point to every dead sample)"
    )
    definitions[more] = ge(plain, 1).implies(less(plain, noisy))
    return definitions | {f"{t}  ({t.reason})": _clause(t) for t in CLAUSES["discrete"].values()}


def _clause(theorem: Theorem) -> Formula:
    claims = (*theorem.premises, theorem.conclusion)
    # A theorem says nothing where one of its properties is not defined.
    generation = any(c.name in PROPERTIES and PROPERTIES[c.name].generation for c in claims)
    premises = all_of([_INFINITE if generation else TRUE, *map(_claim, theorem.premises)])
    return premises.implies(_claim(theorem.conclusion))


def _claim(claim: Claim) -> Formula:
    # `false` is "not 1", so that a lemma, which has no range of its own, is true or false.
    if claim.value is False:
        return ~_claim(Claim(claim.name, True, claim.holds))
    equal = eq(variable(claim.name), encode(claim.value))
    return equal if claim.holds else ~equal
