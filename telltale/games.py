"""Playing generators against adversaries, from Python.

A generator is the name of a built-in, `file.py:name`, a function of the points seen, or a class
with `step(point)`. These functions run it in the calling process.

>>> play("co_singletons", "critical", "L(3)", rounds=20).notions["exact_breadth"].held_from
5
>>> replay("co_singletons", "critical", "exact_breadth", phases=3).outcome
'fooled'
"""

from collections.abc import Iterable
from typing import Any, Literal

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from collections_lib.membership import Membership
from proofs import audit, hunting, runs
from proofs import criteria as _criteria
from proofs import rates as _rates
from proofs.choices import (
    EnumerationChoice,
    GeneratorChoice,
    NotionChoice,
    PointsChoice,
    candidate_for,
    enumeration_for,
    game_for,
    membership_for,
    notion_for,
    player_for,
    points_for,
    refuse_membership,
)
from proofs.enumerations import enumerations
from proofs.notions import is_custom, notions
from proofs.notions.notion import Notion
from proofs.outputs import Output
from proofs.trace import MAX_ROUNDS, Attack, Feedback, Rules, Trace, check_range, is_trace
from telltale.api.loading import Target, load
from verifier.languages.language import Language
from verifier.languages.members import member_named
from verifier.validation import validate

__all__ = [
    "Notion",
    "Output",
    "Trace",
    "criteria",
    "hunt",
    "play",
    "rates",
    "replay",
    "verify_trace",
]

Notions = NotionChoice | Iterable[NotionChoice] | None
ROUNDS, PHASES, PATIENCE, TRIALS, PAIRED = 100, 10, 500, 200, 12
SIZES = (1, 2, 4, 8, 16, 32, 64)
DISTRIBUTION = "geometric:0.1"
WINDOW, TIMEOUT = Rules().window, Rules().seconds
_MAX_TARGETS = 10_000
_MAX_TRIALS = 100_000
_MAX_PAIRED = 200
_MAX_WINDOWED = 2_000  # rounds; each asks about one more language at every point of the window


def _valid(collection: Target) -> Collection:
    refuse_membership(collection)
    loaded = load(collection)
    validate(loaded)
    return loaded


def _name(target: str | Language, collection: Collection) -> str:
    if isinstance(target, str):
        member_named(collection, target)
    name = target.name if isinstance(target, Language) else target
    if not isinstance(name, str):
        raise InputError("the target must be a language of the collection, such as 'L(3)'")
    return name


def _rules(
    collection: Collection,
    plain: Rules,
    noise: PointsChoice,
    omissions: PointsChoice,
    feedback: Feedback | None,
    pairs: bool,
    candidate: str | Language | None,
) -> Rules:
    kinds: tuple[Literal["replay", "finite"], ...] = ("replay", "finite")
    named = next((kind for kind in kinds if isinstance(noise, str) and noise == kind), None)
    return Rules(
        plain.seed,
        plain.window,
        plain.seconds,
        named or points_for("noise", noise, collection),
        points_for("omissions", omissions, collection),
        feedback,
        bool(pairs),
        None if candidate is None else candidate_for(candidate, collection),
    )


def _listed(choices: Notions) -> list[NotionChoice]:
    choices = "default" if choices is None else choices
    return (
        [choices] if isinstance(choices, str) or not isinstance(choices, Iterable) else [*choices]
    )


def _notions(choices: Notions, collection: Collection) -> list[Notion]:
    """`all` is every built-in notion, and `default` those that `play` scores unasked."""
    known = notions(collection.setting)
    groups = {"all": list(known), "default": [name for name in known if known[name].by_default]}
    expanded = (each for choice in _listed(choices) for each in groups.get(str(choice), [choice]))
    found: dict[str, Notion] = {}
    for notion in (notion_for(each, collection) for each in dict.fromkeys(expanded)):
        if found.setdefault(notion.name, notion) != notion:
            raise InputError(f"two notions are called '{notion.name}'; give each a name of its own")
    return list(found.values())


def play(
    collection: Target | Membership,
    generator: GeneratorChoice,
    target: str | Language,
    rounds: int = ROUNDS,
    *,
    enumeration: EnumerationChoice = "canonical",
    notions: Notions = None,
    noise: PointsChoice = 0,
    omissions: PointsChoice = 0,
    feedback: Feedback | None = None,
    pairs: bool = False,
    candidate: str | Language | None = None,
    seed: int = 0,
    window: int = WINDOW,
    timeout: float = TIMEOUT,
) -> Trace:
    """Run a generator on an enumeration of the target, and score each notion.

    `timeout` is in seconds, for each round. A generator that breaks the rules gives a trace with
    the outcome `error`, which holds the rounds before that. A collection that `from_membership`
    gave is judged on a window.

    `noise` and `omissions` are a number of points, or the points; with `noise="replay"` earlier
    outputs may be shown. With `pairs`, each point comes with one outside the target. `candidate`
    is the set that a detector of hallucinations is asked about.
    """
    variant, notions = (noise, omissions, feedback, pairs, candidate), _listed(notions)
    unasked = "default" in notions
    if (source := membership_for(collection)) is not None:
        check_range("with a membership function, the number of rounds", rounds, _MAX_WINDOWED)
        if not isinstance(target, str):
            raise InputError("the target must be a name, such as 'L(3)'")
        outline, rules = (
            source.outline,
            _rules(source.outline, Rules(seed, window, timeout), *variant),
        )
        player, order = player_for(generator, outline), enumeration_for(enumeration, outline)
        return runs.play_on_window(
            source,
            player,
            target,
            order,
            _notions(notions, outline),
            rounds,
            rules,
            unasked=unasked,
        )
    assert not isinstance(collection, Membership)
    check_range("the number of rounds", rounds, MAX_ROUNDS)
    loaded = _valid(collection)
    rules = _rules(loaded, Rules(seed, window, timeout), *variant)
    player, order = player_for(generator, loaded), enumeration_for(enumeration, loaded)
    name, judged = _name(target, loaded), _notions(notions, loaded)
    return runs.play(loaded, player, name, order, judged, rounds, rules, unasked=unasked)


def hunt(
    collection: Target,
    generator: GeneratorChoice,
    notion: NotionChoice,
    targets: int = 10,
    rounds: int = ROUNDS,
    *,
    enumeration: EnumerationChoice | None = None,
    noise: PointsChoice = 0,
    omissions: PointsChoice = 0,
    feedback: Feedback | None = None,
    pairs: bool = False,
    candidate: str | Language | None = None,
    seed: int = 0,
    window: int = WINDOW,
    timeout: float = TIMEOUT,
) -> hunting.Hunt:
    """Play on each of the first languages with each enumeration, and report the worst run."""
    check_range("the number of rounds", rounds, MAX_ROUNDS)
    check_range("the number of targets", targets, _MAX_TARGETS)
    loaded, plain = _valid(collection), Rules(seed, window, timeout)
    rules = _rules(loaded, plain, noise, omissions, feedback, pairs, candidate)
    chosen = enumerations(loaded.setting).values() if enumeration is None else [enumeration]
    orders = [enumeration_for(each, loaded) for each in chosen]
    player, judged = player_for(generator, loaded), notion_for(notion, loaded)
    return hunting.hunt(loaded, player, judged, targets, orders, rounds, rules)


def replay(
    collection: Target,
    generator: GeneratorChoice,
    notion: NotionChoice,
    phases: int = PHASES,
    *,
    patience: int = PATIENCE,
    enumeration: EnumerationChoice = "canonical",
    construction: str | None = None,
    noise: int | str = 0,
    omissions: int | str = 0,
    feedback: Feedback | None = None,
    seed: int = 0,
    window: int = WINDOW,
    timeout: float = TIMEOUT,
) -> Trace:
    """Run a lower-bound construction. A phase waits `patience` rounds for the generator.

    The adversary may use so much `noise` (or with "finite" any finite amount) and so many
    `omissions`, and must give the `feedback`. The name of a property about such a game, as in
    `generatable_with_noise(2)`, may stand for the notion and these options.
    """
    loaded = _valid(collection)
    rules = _rules(loaded, Rules(seed, window, timeout), noise, omissions, feedback, False, None)
    notion, rules = game_for(notion, rules)
    player, order = player_for(generator, loaded), enumeration_for(enumeration, loaded)
    judged = notion_for(notion, loaded)
    attack = Attack(judged.name, phases, patience, is_custom(judged, loaded.setting), construction)
    return runs.replay(loaded, player, judged, order, attack, rules)


def rates(
    collection: Target,
    generator: GeneratorChoice,
    target: str | Language,
    *,
    notions: Notions = None,
    distribution: str = DISTRIBUTION,
    sizes: Iterable[int] = SIZES,
    trials: int = TRIALS,
    seed: int = 0,
    window: int = WINDOW,
    timeout: float = TIMEOUT,
) -> _rates.Rates:
    """Error against sample size, on independent draws from a distribution on the target."""
    check_range("the number of trials", trials, _MAX_TRIALS)
    ordered = sorted(set(sizes))
    for size in ordered or [0]:
        check_range("a sample size", size, MAX_ROUNDS)
    loaded, rules = _valid(collection), Rules(seed, window, timeout)
    if notions is None and loaded.setting == "discrete":
        notions = ["generation", "exact_breadth", "approximate_breadth"]
    player, judged = player_for(generator, loaded), _notions(notions, loaded)
    name = _name(target, loaded)
    return _rates.rates(loaded, player, name, judged, distribution, ordered, trials, rules)


def criteria(
    collection: Target, notion: NotionChoice, languages: int = PAIRED
) -> _criteria.Criteria:
    """Look, among the first languages, for a pair that breaks Definition 15 or 17."""
    check_range("the number of languages", languages, _MAX_PAIRED)
    loaded = _valid(collection)
    return _criteria.criteria(loaded, notion_for(notion, loaded), languages)


def verify_trace(trace: Trace | dict[str, Any]) -> list[str]:
    """What the recorded moves confirm. Raises `Rejected` or `Inconclusive`."""
    if not isinstance(trace, Trace) and not is_trace(trace):
        raise InputError("expected a trace, or its decoded JSON")
    return audit.audit(trace) if isinstance(trace, Trace) else audit.audit_document(trace)
