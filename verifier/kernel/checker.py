"""Checking the steps of a proof."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.logic.formulas import FALSE, Formula
from collections_lib.logic.terms import IllSorted, fresh
from collections_lib.values import is_canonical
from verifier.kernel.budget import NotAutomatic
from verifier.kernel.codec import read_rule
from verifier.kernel.definitions import is_defined
from verifier.kernel.proof import Fact, Hints, OfWholeFile, Rejected, Step, require
from verifier.kernel.smt.solver import Solver
from verifier.kernel.theories import integers
from verifier.kernel.theories.words import equations, without_words

Query = tuple[str, list[Formula], str]  # a name, what is to be unsatisfiable, and its alphabet


def check_proof(
    collection: Collection, steps: Iterable[Step], discharge: Callable[[Query], None] | None = None
) -> list[Fact]:
    """The facts that the steps prove. Raises `Rejected`, or `Inconclusive` if Z3 gives up.

    The caller sees to it that the collection is well formed.
    """
    proved: list[Fact] = []
    for step in steps:
        try:
            Reading(collection, step.fact, step.by).check(step.hints, proved, discharge or refute)
        except Rejected as error:
            raise Rejected(f"{step.fact}: {error}") from None
        proved.append(step.fact)
    return proved


def refute(query: Query) -> None:
    name, formulas, alphabet = query
    if FALSE not in formulas:
        with Solver(*formulas, alphabet=alphabet) as solver:
            satisfiable = solver.is_satisfiable()
        # Outside the block, since an exception in it costs the solver its context.
        require(not satisfiable, f"not shown: {name}")


class Reading:
    """A rule that gives the fact, once its premises are proved and its obligations met."""

    def __init__(self, collection: Collection, fact: Fact, by: Mapping[str, Any]) -> None:
        self.premises: list[Fact] = []
        self.obligations: dict[str, Formula] = {}
        with _as_rejection():
            require(is_canonical(fact.value), "a fraction is not in lowest terms")
            viewed = fact.view.of(collection)
            self._domain = viewed.domain
            require(is_defined(viewed, fact.property), "the points are not on a line")
            rule = read_rule(by, viewed)
            concluded = replace(rule.conclusion(viewed), view=fact.view)
            require(fact.entails(concluded) and concluded.entails(fact), "the rule says otherwise")
            for need in rule.needs(viewed):
                if isinstance(need, Fact):
                    base = fact.view.with_every_family if type(need) is OfWholeFile else fact.view
                    view = base.then(need.view)
                    self.premises.append(Fact(need.property, need.value, view, need.relation))
                elif need.counterexample != FALSE:
                    (name,) = fresh([need.name], self.obligations)
                    self.obligations[name] = need.counterexample

    def check(
        self, hints: Hints, proved: Sequence[Fact], discharge: Callable[[Query], None] = refute
    ) -> None:
        for premise in self.premises:
            require(any(each.entails(premise) for each in proved), f"no step proves {premise}")
        with _as_rejection():
            for name, counterexample in self.obligations.items():
                check_false(self._domain, name, counterexample, hints, discharge)


def check_false(
    domain: Domain,
    name: str,
    formula: Formula,
    hints: Hints,
    discharge: Callable[[Query], None] = refute,
) -> None:
    """No values and no unknown sets make the formula true."""
    given = hints.get(name, ())
    try:
        query = name, integers.expand(without_words(formula, domain), given), ""
    except NotAutomatic:
        query = name, equations.expand(formula, given, domain), domain.alphabet
    discharge(query)


@contextmanager
def _as_rejection() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Rejected(f"cannot read the witness: {error.message}") from None
    except (OverflowError, RecursionError, IllSorted) as error:
        raise Rejected(str(error)) from None
