"""`truth_index`, from the towers that break the weak condition.

A tower's density in its target is an upper bound. It is then allowed for, and the search for weak
tell-tales is run again, until no other tower is left: the least density found is the index.
A linear family looks only finitely many ways far out, so there the search stops.
"""

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from msgspec.structs import replace

from collections_lib.collection import Argument, Collection, Member
from collections_lib.logic.formulas import is_linear
from collections_lib.logic.terms import ZERO, Term, constant, variable
from collections_lib.values import fraction_value
from verifier.finders.asking import Asker
from verifier.finders.sentences import search
from verifier.finders.sentences.goals import Outcome, Outcomes
from verifier.kernel.definitions import statement
from verifier.kernel.definitions.reduction import Reduction
from verifier.kernel.definitions.shares import Share
from verifier.kernel.definitions.witnesses import Integers, Languages, Witness, unknowns
from verifier.kernel.proof import Rejected, Rule
from verifier.kernel.rules.deduction import ByDefinition
from verifier.languages.ends import far_out
from verifier.solvers.linear.growth import magnitude, period
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided

_NAME = "truth_index"
_T = variable("t")
_MAX_ALIKE = 64
_LATE = 100  # a stage of a tower that is likely to look like all later ones


def by_towers(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    if inquiry.value("weak_angluin"):
        return
    least, shares, settled = Fraction(1), dict[Share, None](), dict[tuple[str, ...], Outcome]()
    while True:
        lower = ByDefinition(name, fraction_value(least), relation=">=", shares=tuple(shares))
        try:
            for outcome in _search(inquiry.collection, lower, settled):
                if outcome.holds:
                    found = replace(lower, witness=outcome.witness)
                    yield found if outcome.sure else Guess(found)
                    return
                for upper in _upper_bounds(inquiry, outcome.witness, shares):
                    shares |= dict.fromkeys(upper.shares)
                    if (ratio := upper.shares[0].ratio) < least:
                        least = ratio
                        yield upper
        except Undecided:
            if len(shares) == len(lower.shares):
                raise


def _search(
    collection: Collection, lower: ByDefinition, settled: dict[tuple[str, ...], Outcome]
) -> Outcomes:
    """Towers that the bound's shares do not allow for; or else the witness for it."""
    sentence, _ = statement(collection, lower.conclusion(collection), shares=lower.shares)

    def reduce_by(on: Collection, witness: Witness, negated: bool = False, /) -> Reduction:
        return Reduction(on, ~sentence if negated else sentence, witness)

    yield from search(collection, sentence, reduce_by, Witness(), settled=settled)
    raise Undecided("the density of a tower in its target was not found")


def _upper_bounds(
    inquiry: Asker, refutation: Witness, known: Container[Share]
) -> Iterator[ByDefinition]:
    """For the tower, and for those like it: checking one is far quicker than finding it."""
    named = {e.of: e.members[0] for e in refutation.languages if len(e.members) == 1}
    if named.keys() != {"L", "M"} or unknowns(named["L"]) or unknowns(named["M"]) - _T.free:
        return
    for tower in islice(_with_other_remainders(named["M"]), _MAX_ALIKE):
        found = None
        with tentatively(Rejected, OverflowError):
            new = (rule for rule in _guesses(named["L"], tower) if rule.shares[0] not in known)
            found = next((rule for rule in new if inquiry.attempt(rule) is not None), None)
        if found is not None:
            yield found


def _with_other_remainders(member: Member) -> Iterator[Member]:
    """The member first, and then with each integer moved through its period far out."""
    family, options = member.family, list[Sequence[Argument]]()
    far = family.region if family.features else far_out(family.region)
    for name, value in member.named.items():
        steps = 1 if family.features else min(period([far.formula], name), _MAX_ALIKE)
        options.append([value + n for n in range(steps)] if isinstance(value, Term) else [value])
    return map(family.at, product(*options))


def _guesses(target: Member, tower: Member) -> Iterator[ByDefinition]:
    """The tower's stages, or some of them, look alike far out; or else they get ever thinner."""
    whole, formula = far_out(target.region), tower.region.formula

    def bound(share: Share, stage: Term, *radii: Integers) -> ByDefinition:
        chosen = (
            Languages("L", (), (target,)),
            Languages("M", (), (tower.substitute({"t": stage}),)),
        )
        witness = Witness(languages=chosen, integers=radii)
        return ByDefinition(_NAME, fraction_value(share.ratio), witness, "<=", shares=(share,))

    step = period([formula], "t") if is_linear(formula) else 1
    early, late = (
        far_out(tower.region.substitute({"t": constant(n * step)})) for n in (_LATE, _LATE + 1)
    )
    if early == late:
        yield from (bound(Share(whole, late), (_T + n) * step) for n in (0, _LATE))
    if not is_linear(formula):
        terms = [each for each in tower.arguments if isinstance(each, Term)]
        factor, const = magnitude(tower.family.region.formula)
        reach = sum((each * each for each in terms), ZERO) * factor + _T + const
        yield bound(Share(whole), _T, Integers("r", values=(reach,)))
        yield bound(Share(whole), _T)
