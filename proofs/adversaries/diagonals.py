"""What the players of the diagonal rules share: finding the rule, and ending the choice of X."""

from collections.abc import Iterable, Iterator, Sequence

from collections_lib.collection import Member
from collections_lib.domains import Point, to_coordinates
from collections_lib.lim.printing import format_point
from collections_lib.logic.formulas import eq
from collections_lib.logic.regions import Region, coordinates, listed
from collections_lib.logic.terms import variable
from proofs.adversaries.adversary import Ending, NoAttack, Plan, plan_of
from proofs.balls import geometry_of
from proofs.context import Context
from proofs.game import Game, Moment, Unfinished
from proofs.notions.metric import NON_UNIFORM, UNIFORM
from proofs.notions.notion import Notion
from proofs.scoring import meets
from verifier.constructions import construction
from verifier.kernel.proof import Rule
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
_MAX_STRIPE = 12


def open_property(context: Context, notion: Notion) -> str | None:
    """What a diagonal argument against the notion must refute, unless that is known to hold."""
    # Without a metric or sets, there are countably many languages and so no such argument.
    if notion.name not in _REFUTED or context.collection.features.isdisjoint({"sets", "metric"}):
        return None
    geometry_of(context.collection)
    verdict = context.inquiry.verdict(_REFUTED[notion.name])
    return None if verdict.value is True or verdict.status == "not_applicable" else verdict.property


def diagonal_plan(kind: type[Rule], lacking: str, context: Context, notion: Notion) -> Plan | None:
    if (name := open_property(context, notion)) is None:
        return None
    if (rule := construction(context.inquiry, name, kind)) is None:
        raise NoAttack(f"{lacking}, and {context.inquiry.verdict(name)}")
    return plan_of(rule, context)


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
    for width in range(1, _MAX_STRIPE):
        for name in (names := coordinates(chosen.arity)):
            yield chosen | (undecided & Region(names, eq(variable(name) // width % 2, 0)))


def first_admissible(game: Game, candidates: Iterable[list[Member]]) -> list[Language]:
    for members in candidates:
        if all(is_true(member.admissible) for member in members):
            return [tidy_language_of(member, game.context.domain) for member in members]
    raise Unfinished("no language that continues the run could be written down")


def settle(
    game: Game, notion: Notion, candidates: Iterable[list[Member]], moments: Sequence[Moment]
) -> Ending:
    """Confirm that each of the moments fails for one of the languages, and score the worst."""
    languages, judged = first_admissible(game, candidates), notion.unstable or notion
    game.require(all(game.sample <= each for each in languages), "the sample is in each language")
    failures = [[not meets(judged, moment, each) for moment in moments] for each in languages]
    game.require(all(map(any, zip(*failures, strict=True))), "the generator fails in each phase")
    game.target = languages[failures.index(max(failures, key=sum))].name
    scope = "the language" if len(languages) == 1 else f"one of {len(languages)} languages"
    return Ending(
        "fooled",
        f"At the end of each of {len(moments)} phases the generator failed {judged.name} for "
        f"{scope} that the adversary was building. A finite run does not show what happens next. "
        "By the proof, the phases go on whatever the generator does.",
    )
