"""What the players of the diagonal rules share: finding the rule, and ending the choice of X."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from msgspec import DecodeError, Struct, json

from collections_lib.collection import Member
from collections_lib.domains import Domain, Point, from_coordinates, to_coordinates
from collections_lib.lim.printing import format_point
from collections_lib.logic.regions import Region, coordinates, listed
from collections_lib.logic.terms import constant
from proofs.adversaries.adversary import AnyRule, Ending, NoAttack, Plan, plan_of, proved
from proofs.balls import geometry_of
from proofs.context import Context
from proofs.game import BrokenInvariant, Game, Moment, Unfinished
from proofs.notions.metric import NON_UNIFORM, UNIFORM
from proofs.notions.notion import Notion
from proofs.scoring import meets
from proofs.trace import Attack
from verifier.constructions import construction, enlarged_construction, stripes
from verifier.kernel.proof import Rule, View
from verifier.kernel.rules.diagonals import Board
from verifier.languages.arguments import is_true
from verifier.languages.language import Language
from verifier.languages.members import tidy_language_of

# For each notion, the property whose refutation defeats it.
_REFUTED = {
    "generation": "generatable",
    "infinite_coverage": "generatable",
    "stable_infinite_coverage": "generatable",
    NON_UNIFORM.name: "non_uniformly_generatable",
    UNIFORM.name: "non_uniformly_generatable",
}
FEEDBACK = "generatable_with_feedback"


def open_property(context: Context, notion: Notion) -> str | None:
    """What a diagonal argument against the notion must refute, unless that is known to hold."""
    # Without a metric or sets, there are countably many languages and so no such argument.
    if notion.name not in _REFUTED or context.collection.features.isdisjoint({"sets", "metric"}):
        return None
    geometry_of(context.collection)
    for name in game_properties(context, notion):
        verdict = context.inquiry.verdict(name)
        if verdict.value is False:
            return name
    return None if verdict.value is True or verdict.status == "not_applicable" else name


def game_properties(context: Context, notion: Notion) -> list[str]:
    """The properties whose refutations win this game. The adversary need not use all it may."""
    if notion.name not in _REFUTED:
        return []
    plain, noise = _REFUTED[notion.name], context.noise
    if context.feedback is not None:
        return [FEEDBACK]
    if not is_in_the_limit(notion):
        return [plain, *["non_uniform_with_noise"] * (noise != 0)]
    noisy = "generatable_with_finite_noise" if noise is None else f"generatable_with_noise({noise})"
    omitting = f"generatable_with_omissions({context.omissions})"
    return [plain, *[noisy] * (noise != 0), *[omitting] * (context.omissions != 0)]


def diagonal_plan(kind: type[Rule], lacking: str, context: Context, notion: Notion) -> Plan | None:
    if (name := open_property(context, notion)) in (None, "non_uniform_with_noise"):
        return None
    inquiry, name = context.inquiry, str(name)
    if name in (FEEDBACK, _REFUTED[notion.name]):
        if (rule := construction(inquiry, name, kind)) is not None:
            return plan_of(rule, context)
    elif (found := enlarged_construction(inquiry, name, kind)) is not None:
        return plan_of(found[0], context) | {"view": json.encode(found[1]).decode()}
    raise NoAttack(f"{lacking}, and {inquiry.verdict(name)}")


def proved_diagonal(game: Game, attack: Attack, kind: type[AnyRule]) -> AnyRule:
    """The plan's rule, which may be about the languages with points added or removed."""
    if "view" not in attack.plan:
        return proved(game, attack, kind)
    try:
        view = json.decode(attack.plan["view"], type=View)
    except DecodeError as error:
        raise BrokenInvariant(f"the plan's view is malformed: {error}") from None
    noise = game.context.noise
    allowed = noise is None or (view.noise != "finite" and view.noise <= noise)
    allowed &= view.omissions <= game.context.omissions
    plain = view == View(noise=view.noise, omissions=view.omissions)
    game.require(allowed and plain, "the game allows the noise and the omissions")
    return proved(game, attack, kind, game.context.inquiry.about(view))


class Listed(Struct, frozen=True):
    """A language of the collection, and the set that the adversary lists in its place."""

    true: Language
    points: Language

    @classmethod
    def of(cls, game: Game, member: Member) -> Self:
        """The last arguments of a member of an enlargement name the noise and the omissions."""
        family, domain = game.context.collection.family(member.family.name), game.context.domain
        true = tidy_language_of(family.at(member.arguments[: len(family.parameters)]), domain)
        is_enlarged = len(member.arguments) > len(family.parameters)
        return cls(true, tidy_language_of(member, domain) if is_enlarged else true)

    def has(self, sample: Language) -> bool:
        """An omitted point may be shown after all."""
        return sample - self.points <= self.true

    def choose(self, game: Game) -> None:
        """Make it the target, and have the referee check the run's noise and omissions."""
        game.target = self.true.name
        if not game.rules.is_plain:
            game.referee.admit_run(game.points, self.true, self.true - self.points - game.sample)


class Cells:
    """What each index of a `Dodge` brings."""

    def __init__(self, board: Board, domain: Domain) -> None:
        self._board, self._domain = board, domain
        self.pool = Language(board.pool, Domain("Z", board.pool.arity))
        self.on, self.off = Language(board.on, domain), Language(board.off, domain)

    def index(self, point: Point) -> Point | None:
        """None for a point that no index moves."""
        if point not in self.on and point not in self.off:
            return None
        values = to_coordinates(point)
        at = dict(zip(coordinates(len(values)), values, strict=True))
        keys = (from_coordinates([term.value(at) for term in key]) for key in self._board.keys)
        return next(key for key in keys if key in self.pool)

    def brought(self, index: Point, chosen: bool) -> Language:
        cell = self._board.cell(tuple(map(constant, to_coordinates(index))))
        return Language((self._board.on if chosen else self._board.off) & cell, self._domain)

    def completions(self, decided: Mapping[Point, bool]) -> Iterator[Region]:
        pool = self._board.pool
        chosen = region_of(pool.arity, filter(decided.get, decided))
        return completions(chosen, pool - region_of(pool.arity, decided))


def is_in_the_limit(notion: Notion) -> bool:
    """Against such a notion the sequence must cover the language on which the generator fails."""
    return _REFUTED.get(notion.name) != "non_uniformly_generatable"


def mistake(output: Point | None) -> str:
    if output is None:
        return "outputs nothing novel"
    return f"outputs {format_point(output)}, which is withheld"


def region_of(arity: int, points: Iterable[Point]) -> Region:
    return listed(arity, map(to_coordinates, points))


def completions(chosen: Region, undecided: Region) -> Iterator[Region]:
    """Ways to end the choice of X. A family may ask for X, or the rest, to be infinite."""
    yield from (chosen | undecided, chosen)
    yield from (chosen | each for each in stripes(undecided))


def first_admissible(game: Game, candidates: Iterable[list[Member]]) -> list[Listed]:
    for members in candidates:
        if all(is_true(member.admissible) for member in members):
            return [Listed.of(game, member) for member in members]
    raise Unfinished("no language that continues the run could be written down")


def worst_language(
    game: Game, notion: Notion, languages: Sequence[Language], moments: Sequence[Moment]
) -> Language:
    """Confirm that each of the moments fails for one of the languages. The worst is the target."""
    failures = [[not meets(notion, moment, each) for moment in moments] for each in languages]
    game.require(all(map(any, zip(*failures, strict=True))), "the generator fails in each phase")
    worst = languages[failures.index(max(failures, key=sum))]
    game.target = worst.name
    return worst


def settle(
    game: Game, notion: Notion, candidates: Iterable[list[Member]], moments: Sequence[Moment]
) -> Ending:
    """End a run in which each of the moments fails for one of the languages."""
    listed, judged = first_admissible(game, candidates), notion.unstable or notion
    game.require(all(each.has(game.sample) for each in listed), "the sample is in each language")
    languages = [each.true for each in listed]
    spared = (all(meets(judged, moment, each) for each in languages) for moment in moments)
    if game.rules.omissions and any(spared):
        raise Unfinished("the generator outputs an omitted point, which is no mistake")
    listed[languages.index(worst_language(game, judged, languages, moments))].choose(game)
    scope = "the language" if len(languages) == 1 else f"one of {len(languages)} languages"
    return Ending(
        "fooled",
        f"At the end of each of {len(moments)} phases the generator failed {judged.name} for "
        f"{scope} that the adversary was building. A finite run does not show what happens next. "
        "By the proof, the phases go on whatever the generator does.",
    )
