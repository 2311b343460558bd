"""Against generation without a sample: finitely many languages that share finitely many points.

The generator is shown one point over and over, which tells it nothing. All but finitely many terms
of a sequence without repeats lie outside one of the languages.
"""

from collections_lib.lim.printing import format_member
from proofs.adversaries.adversary import Adversary, Ending, NoAttack, Plan, usable
from proofs.adversaries.diagonals import worst_language
from proofs.context import Context
from proofs.game import Game, Unfinished
from proofs.notions import Notion
from proofs.scoring import explanation, meets
from proofs.trace import Attack
from verifier.constructions import nearly_disjoint
from verifier.languages import Language

_NOTION = "sample_free_generation"


def plan(context: Context, notion: Notion) -> Plan | None:
    if notion.name != _NOTION:
        return None
    if not (members := nearly_disjoint(context.inquiry)):
        verdict = context.inquiry.verdict("sample_free")
        raise NoAttack(f"no languages with a finite intersection were found, and {verdict}")
    return {f"L{i}": format_member(each, context.domain) for i, each in enumerate(members, 1)}


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    domain = game.context.domain
    languages = [game.context.language(name) for name in attack.plan.values()]
    common = Language(domain.region, domain)
    blank, moments = next(iter(common)), []
    for language in languages:
        common &= language
    game.require(notion.name == _NOTION, "the generator may not use the sample")
    game.require(common.is_finite(), "the languages share finitely many points")
    for _ in range(attack.phases):
        for _ in range(attack.patience):
            usable(notion, moment := game.reveal(blank))
            if lacking := [each for each in languages if not meets(notion, moment, each)]:
                break
        else:
            raise Unfinished("the generator is still listing the points that the languages share")
        moments.append(moment)
        error = explanation(notion, moment, lacking[0]) or "fails"
        game.end_phase(lacking[0].name, game.round, error=error)
    worst_language(game, notion, languages, moments)
    return Ending(
        "fooled",
        f"The generator was shown no example, only one fixed point. In each of {attack.phases} "
        f"phases it failed for one of {len(languages)} languages. They share finitely many points, "
        "so any sequence fails infinitely often for one of them.",
    )


BLINDFOLD = Adversary(
    "blindfold",
    "shows nothing, and picks among languages with a finite intersection",
    plan,
    run,
)
