"""The Breadth paper's phase construction, for any notion (Lemma 2.1, Theorems 4.5 and 5.4).

L* has no (weak) tell-tale. Each phase takes a decoy that contains the sample, enumerates it until
the generator succeeds for it (subphase A), and then leaves it (subphase B.1 or B.2). The stable
form (Lemmas 3.2 and 3.3) is the same construction, with two counters; its decoys are chosen so
that each phase raises one of them.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from collections_lib.collection import Argument, Member
from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_formula, format_member
from collections_lib.logic.formulas import TRUE, Formula, is_linear
from collections_lib.logic.terms import Term, constant, sorted_variables
from proofs.adversaries.adversary import (
    Adversary,
    Ending,
    NoAttack,
    Plan,
    counterexample,
    stuck,
    usable,
)
from proofs.balls import size_of
from proofs.context import Context
from proofs.game import Game, Moment, Unfinished
from proofs.notions.notion import Notion
from proofs.notions.stability import is_unchanged
from proofs.scoring import explanation, meets
from proofs.trace import Attack
from proofs.walk import Walk
from verifier.kernel.budget import Inconclusive
from verifier.languages.arguments import is_true, solutions_in_order
from verifier.languages.language import Language
from verifier.languages.members import language_of
from verifier.oracles import answers

# Stability makes these need Angluin's condition: a support has finitely many finite extensions
# inside L*. It does not help against a notion that allows hallucinations.
HARDER_IF_STABLE = ("stable_approximate_breadth", "stable_strictly_exhaustive")
_FEW = 10
_MAX_RADIUS = 2**512

# A member in some variables, and the values of these for which it is a decoy.
Decoys = tuple[Member, Formula]


def plan(context: Context, notion: Notion) -> Plan | None:
    if notion.criterion == "neither":
        return None
    conditions = {
        "uniqueness": ["angluin"],
        "finite_non_uniqueness": ["weak_angluin"],
        "unknown": ["weak_angluin", "angluin"],
    }[notion.criterion]
    if notion.name in HARDER_IF_STABLE:
        conditions = ["angluin"]
    for condition in conditions:
        verdict = context.inquiry.verdict(condition)
        found = counterexample(verdict, context.collection, "angluin", "weak_angluin")
        if found.keys() >= {"L", "M"}:
            target, decoy = (format_member(found[x].members[0], context.domain) for x in "LM")
            named, where = (
                {"condition": condition, "target": target, "decoy": decoy},
                found["M"].where,
            )
            if words := found["M"].members[0].words() | (where or TRUE).words():
                named["words"] = " ".join(sorted(words))
            return named if where is None else {**named, "where": format_formula(where)}
    if verdict.value is False:
        raise NoAttack(f"{verdict}, but its proof has no family of decoys")
    raise NoAttack(f"it needs a language that breaks the condition, but {verdict}")


def decoys_of(context: Context, plan: Plan) -> Decoys:
    read, text, where = Fragments(context.domain), plan["decoy"], plan.get("where")
    words = plan.get("words", "").split()
    member = read.with_unknowns(text, words).member(text, context.collection)
    if member.unknown_sets:
        raise InputError("the plan's decoy may depend only on integers and words")
    return member, TRUE if where is None else read.with_unknowns(where, words).formula(where)


def _decoy(context: Context, family: Decoys, held: Language, radius: int) -> Language:
    member, where = family
    if where == TRUE and member.free <= {"t"}:
        member = _by_radius(member, held, radius)
    else:
        names = sorted(member.free | where.free)
        unknowns = sorted_variables(names, member.words() | where.words())
        fits = where & held.region.inside(member.region)
        for values in islice(solutions_in_order(unknowns, fits, context.domain), 1):
            member = member.substitute(dict(zip(names, values, strict=True)))
    if member.free or not is_true(member.admissible, context.domain):
        raise InputError("the plan has no decoy in the collection for this sample")
    arguments = [_tidy(each, context.domain) for each in member.arguments]
    return language_of(member.family.at(arguments), context.domain)


def _by_radius(member: Member, held: Language, radius: int) -> Member:
    """The decoy for a finite set's radius contains it. One for a smaller t is sooner left."""

    def holds(t: int) -> bool:
        return held <= Language(member.region.substitute({"t": constant(t)}), held.domain)

    low, high = 0, radius
    while high < _MAX_RADIUS and not holds(high):
        high = 2 * high + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return member.substitute({"t": constant(high)})


def _tidy(argument: Argument, domain: Domain) -> Argument:
    """A set of few points, or with few gaps, is named by listing them."""
    if isinstance(argument, Term) or domain.base == "strings" or argument.arity != domain.arity:
        return argument
    if not is_linear(argument.formula):
        return argument
    integers = Domain("Z", domain.arity)
    points, whole = Language(argument, integers), Language(domain.region, integers)
    if points.is_finite() and int(points.size()) <= _FEW:
        return Language.of_points(points, integers).region
    if (gaps := whole ^ points).is_finite() and int(gaps.size()) <= _FEW and points <= whole:
        return (whole - set(gaps)).region
    return argument


class _Counters:
    """C_B and C_S of Lemma 3.2: the rounds that fail for L*, and those that change the support."""

    def __init__(self, game: Game, notion: Notion, target: Language) -> None:
        self._game, self._notion, self._target = game, notion, target
        self._counted = self.failures = self.changes = 0

    def now(self) -> dict[str, int]:
        for moment in self._game.moments[self._counted :]:
            self.failures += not meets(self._notion, moment, self._target)
            self.changes += not is_unchanged(moment)
        self._counted = self._game.round
        return {"C_B": self.failures, "C_S": self.changes}


def _first_decoy(
    context: Context, family: Decoys, target: Language, weak: bool, held: Language, radius: int
) -> Language:
    """A ball of words doubles with its radius, and so would the phases of the proof's decoys. The
    simplest decoy of their family serves as well.
    """
    if context.domain.sort == "word":
        with suppress(Inconclusive):
            alike = context.collection.on(family[0].family.name)
            if (found := answers.decoy(alike, target, held, weak)) is not None:
                return found
    return _decoy(context, family, held, radius)


def _next_decoy(
    game: Game,
    choose: Callable[[Language, int], Language],
    target: Language,
    walk: Walk,
    stable: bool,
) -> Language:
    held = game.sample or game.sample | {walk.peek()}
    radius = walk.radius if game.round else size_of(walk.peek())
    decoy = choose(held, radius)
    if stable and (support := game.moments[-1].support) <= decoy and (target - support).is_finite():
        # This support might serve both. A decoy that has all the rest of L* lacks one of its
        # points, so the generator has to change it.
        decoy = choose(held | (target - support), radius)
        if support <= decoy:
            raise Unfinished("no decoy within reach lacks a point of the support")
    game.require(held <= decoy, "the decoy contains the sample")
    return decoy


def run(game: Game, notion: Notion, attack: Attack) -> Ending:
    context, judged = game.context, notion.unstable or notion
    target = context.language(attack.plan["target"])
    if attack.plan["condition"] not in ("angluin", "weak_angluin"):
        raise InputError("the plan's condition must be angluin or weak_angluin")
    game.target = target.name
    family, by_counters = decoys_of(context, attack.plan), notion.name in HARDER_IF_STABLE
    weak = attack.plan["condition"] == "weak_angluin"
    choose = partial(_first_decoy, context, family, target, weak)
    walk, counters = Walk(game, target), _Counters(game, judged, target)

    def is_fooled(moment: Moment) -> bool:
        usable(judged, moment)
        if not meets(judged, moment, decoy):
            return False
        if by_counters or not meets(judged, moment, target):
            return True
        if moment.move.window is not None:
            return False  # the window cannot tell the two apart yet
        criterion = (
            "uniqueness" if attack.plan["condition"] == "angluin" else "finite non-uniqueness"
        )
        raise NoAttack(
            f"at round {moment.round} {judged.name} holds for both {decoy.name} and {target.name}, "
            f"so it lacks {criterion}"
        )

    if by_counters:
        usable(judged, walk.reveal(walk.peek()))
    for _ in range(attack.phases):
        start = game.round
        decoy = _next_decoy(game, choose, target, walk, by_counters)
        game.require(decoy < target, "the decoy is a proper subset of L*")
        if weak:
            game.require(
                not (target - decoy).is_finite(), "the decoy misses infinitely many points"
            )
        moment = next(filter(is_fooled, walk.through(decoy, attack.patience)), None)
        if moment is None and meets(judged, game.moments[-1], decoy):
            raise Unfinished(f"the window is too small to tell {decoy.name} from {target.name}")
        if moment is None:
            return stuck(game, judged, decoy)
        game.require(True, f"{judged.name} holds for the decoy")
        details: dict[str, int | str] = {}
        if not meets(judged, moment, target):
            game.require(True, f"{judged.name} fails for L*")
            details["error"] = explanation(judged, moment, target) or "fails"
        else:
            changed = not all(map(is_unchanged, game.moments[start:]))
            game.require(changed, "the support has changed, if it serves L* too")
            details["error"] = "has changed its support"
        closing = walk.leave(decoy, attack.patience)
        game.require(not game.sample <= decoy, "the sample has left the decoy")
        game.require(not walk.skipped, "no skipped point is outstanding")
        details |= counters.now() if notion.unstable else {}
        game.end_phase(decoy.name, moment.round, closing, **details)
    return Ending("fooled", _moral(game, judged, counters if by_counters else None))


def _moral(game: Game, notion: Notion, counters: _Counters | None) -> str:
    shown = (
        f"In each of {len(game.phases)} phases the generator met {notion.name} for a proper "
        f"sublanguage of {game.target}"
    )
    shown += " (on a window)" if game.moments[-1].move.window is not None else ""
    assuming = ", if the notion meets its criterion" if notion.criterion == "unknown" else ""
    if counters is None:
        shown += f", and so failed it for {game.target} at that round."
        forever = f"it fails infinitely often on an enumeration of {game.target}"
    else:
        shown += (
            f". It failed for {game.target} at C_B = {counters.failures} rounds, and changed its "
            f"support at C_S = {counters.changes}."
        )
        forever = "one of the two counters is unbounded"
    return (
        f"{shown} A finite run does not show what happens next. By the proof{assuming}, either "
        f"the phases go on and {forever}, or one never ends and it fails on that phase's decoy."
    )


DECOYS = Adversary("decoys", "phases of decoys for a language without a tell-tale", plan, run)
