"""Powers, primes and words that only code the points: the question goes to a linear stand-in."""

from collections.abc import Iterator

from collections_lib.collection import Collection, Family
from collections_lib.errors import InputError
from collections_lib.logic.regions import set_atoms
from verifier.finders.asking import Asker
from verifier.finders.members import has_automata
from verifier.finders.pieces import can_split
from verifier.finders.recoding.stand_in import linear_stand_in
from verifier.finders.recoding.uses import NoCoding, Uses
from verifier.finders.subcollections import from_subcollection
from verifier.kernel.proof import Fact, Piece, Recoding, Rejected, Rule, View
from verifier.kernel.rules.deduction import ByTheorem
from verifier.kernel.theorems.recoding import RECODED
from verifier.kernel.theorems.subcollections import HEREDITARY
from verifier.solvers.memory import remembered
from verifier.solvers.nonlinear.solutions import guessed_solution
from verifier.solvers.prove import proves
from verifier.solvers.tentative import tentatively

_IF_COUNTABLE = ("generatable", "non_uniformly_generatable", "infinite_coverage")  # by theorems


def by_stand_in(inquiry: Asker, name: str) -> Iterator[Rule]:
    if inquiry.for_games:
        return
    rules = (each.rule for each in inquiry.ledger.values() if each.view == inquiry.view)
    used = (rule.source.stand_in for rule in rules if isinstance(rule, ByTheorem))
    if recoding := next(filter(None, used), None) or _proved_recoding(inquiry.collection):
        source = View(stand_in=recoding)
        for fact in inquiry.about(source).verdict(name).facts():
            yield ByTheorem(RECODED.name, fact, source=source)


def by_fixed_integers(inquiry: Asker, name: str) -> Iterator[Rule]:
    """A bound such as n in `{0..n}` has no code. What fails at its first value fails for all."""
    collection = inquiry.collection
    if inquiry.for_games or name not in HEREDITARY or not can_split(inquiry):
        return
    if collection.domain.arity != 1 or _proved_recoding(collection) is not None:
        return
    pieces = tuple(filter(None, map(_at_first_values, collection.families)))
    if any(piece.fixed for piece in pieces):
        yield from from_subcollection(inquiry, name, View(pieces=pieces))


def _at_first_values(family: Family) -> Piece | None:
    if not family.parameters:
        return Piece(family.name, family.name)
    if not family.has_sets or set_atoms(family.guard):
        return None
    first, primes = guessed_solution(family.guard), Uses(family).having("prime")
    names = [p.name for p in family.parameters if p.within is None and p.name not in primes]
    return (
        None
        if first is None
        else Piece(family.name, family.name, fixed=tuple((n, first[n]) for n in names))
    )


def beyond_automata(inquiry: Asker, name: str) -> Iterator[Rule]:
    """Automatic families are decided as they stand, with witnesses in words."""
    if not has_automata(inquiry.collection):
        yield from by_stand_in(inquiry, name)


def beside_sets_of_words(inquiry: Asker, name: str) -> Iterator[Rule]:
    if name not in _IF_COUNTABLE or not inquiry.value("countable"):
        yield from by_stand_in(inquiry, name)


@remembered
def _proved_recoding(collection: Collection) -> Recoding | None:
    with tentatively(NoCoding, InputError, OverflowError, Rejected):
        if collection.domain.sort == "word":
            from verifier.finders.recoding.words import stand_in_for_words  # it loads NumPy

            recoding = stand_in_for_words(collection)
        else:
            recoding = linear_stand_in(collection)
        rule = ByTheorem(RECODED.name, Fact("countable", True), source=View(stand_in=recoding))
        if proves(rule.needs(collection), collection.domain):
            return recoding
    return None
