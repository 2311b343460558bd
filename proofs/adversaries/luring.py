"""The player of the kernel's rule `Lure`, which explains it (Metric, Lemma C.3).

Where rows are given by powers or primes the rule's sets are too hard to list. The construction is
then guessed from the family's shape, and only what the run itself shows is claimed.

Under noise or omissions the rule is about what is listed, and the generator is judged on the true
languages. It may then be right by an omitted point. That point is withheld like any other if the
limit can do without it, and is otherwise shown after all.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count, islice, repeat

from msgspec.structs import replace

from collections_lib.domains import Point
from collections_lib.lim.printing import format_points
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import constant
from proofs.adversaries.adversary import Adversary, Ending, Plan, novel_output, stuck
from proofs.adversaries.diagonals import (
    Listed,
    completions,
    diagonal_plan,
    first_admissible,
    is_in_the_limit,
    mistake,
    open_property,
    proved_diagonal,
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
        fullest = with_choice(rule.limit, self._room.region)
        # The points that the limit may have even if they are withheld.
        self.kept = Listed.of(game, fullest).true - self._room if game.rules.omissions else None

    def _language(self, points: Region) -> Language:
        return Language(points, self._domain)

    def open(self, withheld: list[Point]) -> tuple[Listed, Iterator[Point]]:
        """The next decoy, and its points to reveal. Those that it shares with the base come at
        once, so that a novel point of the decoy lies in the room.
        """
        game, self._chosen = self._game, self._game.sample & self._room
        reach = max(map(size_of, [*game.points, *withheld]), default=0)
        following = self._allowed(self._t + 1)
        self._t = following if self._serves(following, withheld) else self._allowed(reach)
        radius, member = self._rule.phase(constant(self._t), self._chosen.region)
        listed = Listed.of(game, member)
        self._radius, decoy = radius.const, listed.points
        shared = decoy & self._base & self.pool
        for point in (near(shared, self._radius) | (shared & self._useful)) - game.sample:
            game.reveal(point)
        rest = (decoy & self.pool) - game.sample
        first = (rest & self._room).first(1)
        return listed, chain(first, rest - set(first))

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

    def trail(self, notion: Notion, decoy: Listed, rounds: int) -> tuple[Moment | None, Listed]:
        """Reveal the body and the trail in turns, until an output lies in the body. The other
        outputs, and every second point of the trail, are skipped. Then the decoy is known.
        """
        game, trail = self._game, self._base - near(self._base, self._radius)
        body, skipped, found = decoy.points, set[Point](), None
        unnamed = (x for x in trail - body if x not in skipped)
        for point in islice(chain.from_iterable(zip(body - game.sample, repeat(None))), rounds):
            if point is None:
                skipped.add(next(unnamed))
            moment = _reveal(
                game, notion, decoy, self.kept, next(unnamed) if point is None else point
            )
            if (output := novel_output(notion, moment)) is not None and output in decoy.true:
                found = moment
                break
            skipped.update(() if output is None else [output])
        chosen = self._chosen | (game.sample & trail)
        ends = completions(chosen.region, (trail - chosen - skipped).region)
        members = ([self._rule.phase(constant(self._t), x)[1]] for x in ends)
        return found, first_admissible(game, members)[0]

    def limit(self, withheld: list[Point]) -> Listed:
        sample, room = self._game.sample, self._room & self.pool
        chosen = (sample & room).region
        plainest = [] if self._rule.pool is None else [chosen]
        ends = chain(plainest, completions(chosen, (room - sample - set(withheld)).region))
        return first_admissible(self._game, ([with_choice(self._rule.limit, x)] for x in ends))[0]


def _reveal(
    game: Game, notion: Notion, decoy: Listed, kept: Language | None, point: Point
) -> Moment:
    """The point, and then each output that the decoy omits but that cannot be withheld."""
    moment = game.reveal(point)
    while kept is not None and (output := novel_output(notion, moment)) is not None:
        if not (output in kept and output in decoy.true and output not in decoy.points):
            break
        moment = game.reveal(output)
    return moment


def _first_correct(
    game: Game, notion: Notion, decoy: Listed, kept: Language | None, points: Iterable[Point]
) -> Moment | None:
    played = (_reveal(game, notion, decoy, kept, point) for point in points)
    moments = (moment for moment in played if novel_output(notion, moment) is not None)
    return next((moment for moment in moments if meets(notion, moment, decoy.true)), None)


def _as_listed(language: Listed | Language) -> Listed:
    return language if isinstance(language, Listed) else Listed(language, language)


def _is_real(game: Game, holds: bool) -> None:
    """The rule does not speak of omitted points, so these may spoil the run."""
    if game.rules.omissions and not holds:
        raise Unfinished("the generator outputs an omitted point, which is no mistake")


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    judged, withheld = notion.unstable or notion, list[Point]()
    rule = None if "unproved" in attack.plan else proved_diagonal(game, attack, Lure)
    decoys = GuessedRows(game, attack.plan["unproved"]) if rule is None else _Decoys(game, rule)
    kept = decoys.kept if isinstance(decoys, _Decoys) else None
    for point in row_starts(geometry_of(game.context.collection), decoys.pool):
        game.reveal(point)
    for _ in range(attack.phases):
        opened, points = decoys.open(withheld)
        decoy = _as_listed(opened)
        _is_real(game, decoy.has(game.sample))
        game.require(decoy.has(game.sample), "the decoy contains the sample")
        if isinstance(decoys, _Decoys) and rule is not None and rule.trailing:
            moment, decoy = decoys.trail(judged, decoy, attack.patience)
        else:
            moment = _first_correct(game, judged, decoy, kept, islice(points, attack.patience))
        if moment is None or (output := novel_output(judged, moment)) is None:
            _is_real(game, not meets(judged, game.moments[-1], decoy.true))
            decoy.choose(game)
            ending = stuck(game, judged, decoy.true)
            return ending if rule else replace(ending, reason=f"{ending.reason} {_UNPROVED}")
        withheld.append(output)
        strays = list(game.sample - decoy.true)
        noise = {"noise": format_points(strays)} if strays else {}
        game.end_phase(decoy.true.name, moment.round, error=mistake(output), **noise)
    limit = _as_listed(decoys.limit(withheld))
    if rule is None and limit.true & set(withheld):
        raise Unfinished("the rows are not disjoint")
    _is_real(game, limit.has(game.sample) and not limit.true & set(withheld))
    game.require(limit.has(game.sample), "the limit contains the sample")
    game.require(not limit.true & set(withheld), "the limit has no withheld point")
    limit.choose(game)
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
