"""The search for ever longer dead progressions, which make the dimension infinite.

With one coordinate this is complete: a dead sample lies in an intersection of boundedly many
languages that is dead too, and if that is large it holds a long progression of their period.
"""

from collections.abc import Sequence

from collections_lib.collection import Member
from collections_lib.logic.formulas import Formula, all_of, forall, ge, gt, le, within
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import Term, constant, constants, variable, variables
from verifier.finders.dimension.closures import Closures
from verifier.finders.dimension.far_points import FarPoints
from verifier.kernel.definitions.closures import containing
from verifier.kernel.definitions.witnesses import Languages, Witness
from verifier.kernel.proof import Obligation
from verifier.kernel.rules.moves import DeadSample, Move
from verifier.kernel.rules.samples import LargeSamples, Vector
from verifier.solvers.linear.cones import Cone
from verifier.solvers.linear.instantiation import find_model
from verifier.solvers.linear.rays import Ray, persistent

_MAX_ROUNDS = 12  # for each direction, with several coordinates
_TIDY_EFFORT = 200_000
_LATE = 1000
_LENGTH = variable("length")


class ProgressionSearch:
    """Dead progressions with this step. An interrupted run can be resumed."""

    def __init__(self, closures: Closures, step: Vector) -> None:
        self.closures, self.step = closures, step
        self._sample = sample = DeadSample(closures.collection, _LENGTH)
        self._far = FarPoints(closures, sample)
        self._ray: Ray | None = None  # the candidate that is being examined
        self._facts = [sample.follow(Move()), ge(_LENGTH, 0)]
        (self._start,) = sample.points
        self._names = [name for x in self._start for name in x.free]
        domain = closures.collection.domain.region
        self._throughout(domain.contains(self._start) & within(self._start, sample.radius))
        # This point is in the domain and outside the ball, so some language contains the sample.
        first, *rest = self._start
        self._avoid([first + (2 * sample.radius + 1) * closures.periods[0], *rest])

    def _throughout(self, formula: Formula) -> None:
        # A long progression has a long part on which no atom changes its truth.
        shifts = {name: _LENGTH * d for name, d in zip(self._names, self.step, strict=True)}
        self._facts.append(persistent(formula, shifts, forever=False))

    def _avoid(self, point: Sequence[Term]) -> None:
        self._facts.append(self._sample.follow(Move(far=tuple(point))))
        self._throughout(self._sample.avoiders[-1].contains(self._start))

    def _candidate(self) -> Ray | None:
        choices = {name for avoider in self._sample.avoiders for name in avoider.choice.free}
        moving = [name for name in ("length", *self._sample.names) if name not in choices]
        formula = all_of(self._facts)
        cone = Cone(formula, [moving])
        tidy = ["length", *self._names]
        found = cone.find(formula & gt(cone.shifts[0]["length"], 0), tidy, _TIDY_EFFORT)
        return None if found is None else Ray(found.start, found.directions[0])

    def run(self) -> LargeSamples | None:
        closures, sample = self.closures, self._sample
        t, i = variables("ti")
        # A slanted run brings floors into the elimination.
        at_first = _closure_of_few if sum(map(bool, self.step)) > 1 else _closure_at
        while closures.arity == 1 or len(sample.avoiders) < _MAX_ROUNDS:
            if (ray := self._ray or self._candidate()) is None:
                return None
            self._ray = ray
            point = [ray.term(x, t) + i * d for x, d in zip(self._names, self.step, strict=True)]
            # A late member of the family usually shows what is wrong with it, and cheaply.
            doubted = _LATE
            if not closures.is_infinite(closed := at_first(closures, point, doubted)):
                witness = Witness(languages=(Languages("V", members=(_language(sample, ray),)),))
                rule = LargeSamples("closure_dimension", point=tuple(point), witness=witness)
                *_, alive = (
                    n for n in rule.needs(closures.collection) if isinstance(n, Obligation)
                )
                if (model := find_model(alive.counterexample)) is None:
                    return rule
                closed = _closure_at(closures, point, doubted := model["t"])
            self._avoid(self._far.choose(closed, ray.at(doubted)))
            self._ray = None
        return None


def _contains_run(language: Region, point: Sequence[Term], last: Term) -> Formula:
    """The language contains the point for i = 0..last."""
    i = variable("i")
    return forall(["i"], (ge(i, 0) & le(i, last)).implies(language.contains(point)))


def _closure_at(closures: Closures, point: Sequence[Term], t: int) -> Region:
    fixed = [x.substitute({"t": constant(t)}) for x in point]
    return closures.of(lambda language: _contains_run(language, fixed, constant(t)))


def _closure_of_few(closures: Closures, point: Sequence[Term], t: int) -> Region:
    """Of the ends and the middle. It lies in that of the whole run, and is seldom smaller."""
    places = (constants({"t": t, "i": i}) for i in (0, 1, t // 2, t // 2 + 1, t - 1, t))
    return closures.of(containing([x.substitute(at) for x in point] for at in places))


def _language(sample: DeadSample, ray: Ray) -> Member:
    """A language, in t, that the ray says contains its progression."""
    along = {name: ray.term(name, variable("t")) for name in sample.names}
    chosen = [(avoider, avoider.choice.value(ray.start)) for avoider in sample.avoiders]
    member = next(avoider.members[choice] for avoider, choice in chosen if choice >= 0)
    return member.substitute(along)
