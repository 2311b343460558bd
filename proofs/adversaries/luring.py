"""The player of the kernel's rule `Lure`, which explains it (Metric, Lemma C.3).

Where rows are given by powers or primes the rule's sets are too hard to list. The construction is
then guessed from the family's shape, and only what the run itself shows is claimed.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count, islice, repeat

from msgspec.structs import replace

from collections_lib.domains import Point
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import constant
from proofs.adversaries.adversary import Adversary, Ending, Plan, novel_output, proved, stuck
from proofs.adversaries.diagonals import (
    completions,
    diagonal_plan,
    first_admissible,
    is_in_the_limit,
    mistake,
    open_property,
)
from proofs.adversaries.rows import GuessedRows, guessed_family
from proofs.balls import geometry_of, row_starts, size_of
from proofs.context import Context
from proofs.game import Game, Moment, Unfinished
from proofs.notions.notion import Notion
from proofs.scoring import meets
from proofs.trace import Attack
from verifier.kernel.rules.counting import with_choice
from verifier.kernel.rules.diagonals import Lure
from verifier.languages.arguments import is_true
from verifier.languages.language import Language, near
from verifier.languages.members import tidy_language_of

_UNPROVED = "The kernel has not proved this construction, so nothing is claimed beyond the run."
_PROVED = (
    "By the proof, either the phases go on and it fails infinitely often on one language, or one "
    "never ends and it fails on that phase's decoy."
)


class _Decoys:
    """The rule's decoys, one phase after another."""

    def __init__(self, game: Game, rule: Lure) -> None:
        collection, self._domain = game.context.collection, game.context.domain
        self._game, self._rule, self._t = game, rule, -1
        self._base, self._room, self.pool = map(self._language, rule.ground(collection))
        self._useful = self._language(geometry_of(collection).useful(self.pool.region))

    def _language(self, points: Region) -> Language:
        return Language(points, self._domain)

    def open(self, withheld: list[Point]) -> tuple[Language, Iterator[Point]]:
        """The next decoy, and its points to reveal. Those that it shares with the base come at
        once, so that a novel point of the decoy lies in the room.
        """
        game, self._chosen = self._game, self._game.sample & self._room
        reach = max(map(size_of, [*game.points, *withheld]), default=0)
        following = self._allowed(self._t + 1)
        self._t = following if self._serves(following, withheld) else self._allowed(reach)
        radius, member = self._rule.phase(constant(self._t), self._chosen.region)
        self._radius, decoy = radius.const, tidy_language_of(member, self._domain)
        shared = decoy & self._base & self.pool
        for point in (near(shared, self._radius) | (shared & self._useful)) - game.sample:
            game.reveal(point)
        rest = (decoy & self.pool) - game.sample
        first = (rest & self._room).first(1)
        return decoy, chain(first, rest - set(first))

    def _allowed(self, least: int) -> int:
        when = self._rule.when
        return next(t for t in count(least) if is_true(when.substitute({"t": constant(t)})))

    def _serves(self, t: int, withheld: list[Point]) -> bool:
        """A radius around all that is revealed would grow geometrically where rows lie far apart.

        A hidden decoy is its part without X, of which the rule holds at each t, together with X.
        So a smaller t will do if its decoy has that form, has the sample and lacks the outputs.
        """
        if self._rule.pool is None:
            return False
        sets = (self._chosen, self._chosen - self._chosen)
        member, bare = (self._rule.phase(constant(t), each.region)[1] for each in sets)
        decoy = self._language(member.region)
        fits = self._game.sample <= decoy and not decoy & set(withheld)
        whole = self._language(bare.region) | self._chosen
        return fits and decoy == whole and is_true(member.admissible)

    def trail(self, notion: Notion, body: Language, rounds: int) -> tuple[Moment | None, Language]:
        """Reveal the body and the trail in turns, until an output lies in the body. The other
        outputs, and every second point of the trail, are skipped. Then the decoy is known.
        """
        game, trail = self._game, self._base - near(self._base, self._radius)
        skipped, found = set[Point](), None
        unnamed = (x for x in trail - body if x not in skipped)
        for point in islice(chain.from_iterable(zip(body - game.sample, repeat(None))), rounds):
            if point is None:
                skipped.add(next(unnamed))
            moment = game.reveal(next(unnamed) if point is None else point)
            if (output := novel_output(notion, moment)) is not None and output in body:
                found = moment
                break
            skipped.update(() if output is None else [output])
        chosen = self._chosen | (game.sample & trail)
        ends = completions(chosen.region, (trail - chosen - skipped).region)
        members = ([self._rule.phase(constant(self._t), x)[1]] for x in ends)
        return found, first_admissible(game, members)[0]

    def limit(self, withheld: list[Point]) -> Language:
        sample, room = self._game.sample, self._room & self.pool
        chosen = (sample & room).region
        plainest = [] if self._rule.pool is None else [chosen]
        ends = chain(plainest, completions(chosen, (room - sample - set(withheld)).region))
        return first_admissible(self._game, ([with_choice(self._rule.limit, x)] for x in ends))[0]


def _first_correct(
    game: Game, notion: Notion, decoy: Language, points: Iterable[Point]
) -> Moment | None:
    moments = (m for m in map(game.reveal, points) if novel_output(notion, m) is not None)
    return next((moment for moment in moments if meets(notion, moment, decoy)), None)


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    judged, withheld = notion.unstable or notion, list[Point]()
    rule = None if "unproved" in attack.plan else proved(game, attack, Lure)
    decoys = GuessedRows(game, attack.plan["unproved"]) if rule is None else _Decoys(game, rule)
    for point in row_starts(geometry_of(game.context.collection), decoys.pool):
        game.reveal(point)
    for _ in range(attack.phases):
        decoy, points = decoys.open(withheld)
        game.require(game.sample <= decoy, "the decoy contains the sample")
        if isinstance(decoys, _Decoys) and rule is not None and rule.trailing:
            moment, decoy = decoys.trail(judged, decoy, attack.patience)
        else:
            moment = _first_correct(game, judged, decoy, islice(points, attack.patience))
        if moment is None or (output := novel_output(judged, moment)) is None:
            ending = stuck(game, judged, decoy)
            return ending if rule else replace(ending, reason=f"{ending.reason} {_UNPROVED}")
        withheld.append(output)
        game.end_phase(decoy.name, moment.round, error=mistake(output))
    limit = decoys.limit(withheld)
    if rule is None and limit & set(withheld):
        raise Unfinished("the rows are not disjoint")
    game.require(game.sample <= limit, "the limit contains the sample")
    game.require(not limit & set(withheld), "the limit has no withheld point")
    game.target = limit.name
    return Ending(
        "fooled",
        f"In each of {attack.phases} phases the generator output a point of a decoy that the "
        "target lacks. A finite run does not show what happens next. "
        f"{_PROVED if rule else _UNPROVED}",
    )


def _plan_in_a_space(context: Context, notion: Notion) -> Plan | None:
    if not is_in_the_limit(notion) or open_property(context, notion) is None:
        return None
    if "nonlinear" in context.collection.features and (family := guessed_family(context)):
        return {"unproved": family.name}
    return diagonal_plan(Lure, "no rows were found that a common pool covers", context, notion)


LURING = Adversary(
    "luring",
    "draws outputs into decoys, and withholds them (Metric, Lemma C.3)",
    partial(diagonal_plan, Lure, "no decoys were found that leave a common base"),
    run,
)
HIDDEN_ROWS = Adversary(
    "hidden_rows",
    "covers one row after another without showing them, and withholds the outputs (Lemma C.3)",
    _plan_in_a_space,
    run,
)
