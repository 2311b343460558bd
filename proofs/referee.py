"""The rules that games add to Gold's: what may be shown, and what the generator is told."""

from collections.abc import Callable, Iterable
from functools import cached_property
from random import Random

from collections_lib.domains import Point, order_key
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from proofs.context import Context
from proofs.guard import GeneratorFault
from proofs.trace import Rules, level
from verifier.languages.language import Language, native

_PARTNERS = 16


def outside(target: Language, count: int) -> list[Point]:
    """The first points that it lacks. Of a language on a window, only `in` is exact."""
    others = Language(target.domain.region, target.domain) - target
    return [point for point in others.first(count) if point not in target]


class Referee:
    """It knows the target. `context` is the adversary's, and `told` the generator's."""

    def __init__(self, rules: Rules, context: Context, told: Context) -> None:
        self._rules, self._context, self._told = rules, context, told
        self.strays: dict[Point, None] = {}
        self.omitted: dict[Point, int] = {}  # each with the round after which it was chosen
        self.partners: list[Point] = []
        self.next_partner: Point | None = None  # an enumeration may choose it
        self.answering: Callable[[Point], bool] | None = None  # while the target is being built
        self._target: str | None = None
        self._round = 0
        self._answered: tuple[Point, bool] | None = None
        self._outside: list[Point] = []
        self._random = Random(f"partners {rules.seed}")
        if not rules.is_plain and context.collection.space is not None:
            raise InputError(
                "noise, omissions, feedback, pairs and candidates need a discrete game"
            )
        context.tell(rules)
        told.tell(rules)
        if rules.feedback == "membership":
            told.ask = self._query
        if rules.candidate is not None:
            told.in_candidate = self.candidate.__contains__

    @cached_property
    def candidate(self) -> Language:
        domain = self._context.domain
        return Language(domain.cut(Fragments(domain).region(str(self._rules.candidate))), domain)

    def start(self, target: Language) -> None:
        """Check the points that the rules name."""
        noise, omissions = self._rules.noise, self._rules.omissions
        for point in noise if isinstance(noise, tuple) else ():
            if point in target:
                raise InputError(f"{point!r:.60} is in {target.name}, so it is no noise")
        self.omit(omissions if isinstance(omissions, tuple) else (), target)
        if self._rules.pairs:
            self._outside = outside(target, _PARTNERS)
            if not self._outside:
                raise InputError(f"a pair needs a point outside {target.name}, and none was found")

    def omit(self, points: Iterable[Point], target: Language) -> None:
        for point in points:
            if point not in target:
                raise InputError(f"{point!r:.60} is not in {target.name}, so it cannot be omitted")
            self.omitted[point] = self._round
        if len(self.omitted) > (most := level(self._rules.omissions)):
            raise InputError(f"{len(self.omitted)} points are omitted, but at most {most} may be")

    def admit(
        self, point: Point, target: Language, round: int, was_output: Callable[[Point], bool]
    ) -> None:
        """Raises `InputError` for a point that the adversary may not show."""
        noise, lacking = self._rules.noise, f"is not in {target.name}"
        if point in target:
            fault = "is omitted" if point in self.omitted else None
        elif not noise or point not in target.domain:
            fault = lacking
        elif point in self.strays or noise == "finite":
            fault = None
        elif isinstance(noise, str):
            fault = None if was_output(point) else f"{lacking}, and is no earlier output"
        elif isinstance(noise, tuple):
            fault = None if point in noise else f"{lacking}, nor in the given noise"
        else:
            spent = len(self.strays) == noise
            fault = f"{lacking}, and the noise of {noise} is used up" if spent else None
        if fault is not None:
            raise InputError(f"round {round}: the enumeration's point {point!r:.60} {fault}")
        if noise and point not in target:
            self.strays[point] = None

    def admit_run(
        self, points: Iterable[Point], target: Language, omitted: Iterable[Point] = ()
    ) -> None:
        """Check a run whose target was chosen at its end. Earlier runs' noise does not count."""
        earlier, self.strays = self.strays, {}
        self.omit(omitted, target)
        self.omitted = dict.fromkeys(self.omitted, 0)
        for round, point in enumerate(points, 1):
            self.admit(point, target, round, lambda _: False)
        self.strays = earlier | self.strays

    def begin_round(self, point: Point, target: str | None) -> tuple[Point, ...]:
        """What is shown. A pair is sorted, so that its order tells nothing."""
        self._target, self._round, self._answered = target, self._round + 1, None
        if not self._rules.pairs:
            return (point,)
        partner, self.next_partner = self.next_partner, None
        if partner is None:
            partner = self._random.choice(self._outside)
        elif partner not in self._context.domain or self._in_target(partner):
            raise InputError(
                f"round {self._round}: a pair needs one point in {target} and one outside it"
            )
        self.partners.append(partner)
        return tuple(sorted((point, partner), key=order_key))

    def feedback(self, output: Callable[[], Point | None]) -> tuple[Point, bool] | None:
        """End the round with what the generator has been told in it, or about it."""
        if self._rules.feedback == "mistakes" and (point := output()) is not None:
            self._answer(point)
        return self._answered

    def _query(self, point: Point) -> bool:
        if self._answered is not None:
            raise GeneratorFault(f"round {self._round}: the generator asked a second question")
        if (point := native(point)) not in self._context.domain:
            raise GeneratorFault(
                f"round {self._round}: the generator asked about {point!r:.60}, "
                f"which is not a point of {self._context.domain}"
            )
        return self._answer(point)

    def _answer(self, point: Point) -> bool:
        self._answered = point, self._in_target(point)
        self._told.answers.pop(point, None)
        self._told.answers[point] = self._answered[1]
        return self._answered[1]

    def _in_target(self, point: Point) -> bool:
        if self.answering is not None:
            return self.answering(point)
        return point in self._context.language(str(self._target))
