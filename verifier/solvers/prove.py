"""Deciding an obligation, with the best method for what occurs in it."""

from collections.abc import Iterable
from contextlib import nullcontext

from collections_lib.collection import Collection
from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    TRUE,
    Formula,
    Quantified,
    has_words,
    is_linear,
    is_plainly_linear,
    subformulas,
)
from collections_lib.logic.regions import set_atoms
from verifier.kernel.budget import Inconclusive, NotAutomatic, effort_limit
from verifier.kernel.checker import check_false
from verifier.kernel.proof import Fact, Instance, Obligation, Rejected
from verifier.kernel.smt.solver import Model
from verifier.kernel.theories.integers import KEEP_SETS
from verifier.kernel.theories.sets.elimination import flattened, without_sets
from verifier.kernel.theories.words import without_words
from verifier.solvers.linear.instantiation import refutation

Refutation = tuple[Instance, ...]
_DIRECT_EFFORT = 4_000_000


def prove(failure: Formula, domain: Domain | None = None) -> Refutation | Model | None:
    """The hints with which the kernel refutes the formula; or what seems to be a model, and is one
    if the formula is linear; or None. Raises `Inconclusive` at a limit.
    """
    if domain is not None:
        try:
            failure = without_words(failure, domain)
        except NotAutomatic:
            from verifier.solvers.patterns.prover import attempt

            return attempt(failure, domain)
    plain = without_sets(failure)
    found = refutation(plain) if is_linear(plain) else _guessed(plain)
    if isinstance(found, tuple) or not _loses_sets(failure):
        return found
    kept = _guessed(failure)
    return (KEEP_SETS, *kept) if isinstance(kept, tuple) else found


def is_decided(formula: Formula, domain: Domain) -> bool:
    """Whether its words have a complete method. Otherwise there are only guesses."""
    try:
        without_words(formula, domain)
    except NotAutomatic:
        return False
    return True


def has_patterns(collection: Collection) -> bool:
    """Whether some family is a concatenation such as x·a·x, which has no complete method."""
    regions = (family.region for family in collection.families if "words" in collection.features)
    return not all(is_decided(each.infinite(), collection.domain) for each in regions)


def hints_for(failure: Formula, domain: Domain | None = None) -> Refutation | None:
    """What to give the kernel; None if the formula is not expected to be false."""
    if is_plainly_linear(failure):
        return ()
    found = prove(failure, domain)
    if found is None and has_words(failure):
        return None
    # Where the search has neither hints nor a model, Z3 may still find instances by itself.
    return None if isinstance(found, Model) else found or ()


def is_refuted(failure: Formula, domain: Domain | None = None) -> bool:
    """Whether the kernel accepts that nothing makes the formula true."""
    if (hints := hints_for(failure, domain)) is None:
        return False
    try:
        with nullcontext() if hints or is_linear(failure) else effort_limit(_DIRECT_EFFORT):
            check_false(domain or Domain("Z"), "", failure, {"": hints})
    except Rejected:
        return False
    return True


def proves(needs: Iterable[Obligation | Fact], domain: Domain | None = None) -> bool:
    """Whether each obligation has a refutation. The facts are not looked at."""
    obligations = (need for need in needs if isinstance(need, Obligation))
    return all(isinstance(prove(each.counterexample, domain), tuple) for each in obligations)


def _guessed(formula: Formula) -> Refutation | Model | None:
    if has_words(formula):
        raise Inconclusive("this search does not know words")
    # Linear files do not wait for these.
    from verifier.solvers.nonlinear.matching import by_matching, suits_matching
    from verifier.solvers.nonlinear.prover import attempt
    from verifier.solvers.nonlinear.relevant_lemmas import powers

    if suits_matching(formula):
        return by_matching(formula) or attempt(formula)
    found = attempt(formula)
    # A model is only a guess where the search for an exponent was cut short.
    is_settled = isinstance(found, tuple) or (found is not None and not powers(formula))
    return found if is_settled else by_matching(formula) or found


def _loses_sets(formula: Formula) -> bool:
    """A set under two quantifiers is lost in the elimination, but Z3 may find a use for it."""
    if not set_atoms(formula):
        return False
    outer = (part for part in subformulas(formula) if isinstance(part, Quantified))
    bodies = (flattened(part.body) for part in outer)
    return any(flattened(body, TRUE) != body for body in bodies)
