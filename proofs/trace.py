"""The record of a run. Its JSON is enough to judge the run again without the generator."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from typing import Any, Literal, get_args

from msgspec import Struct, ValidationError, convert, to_builtins
from msgspec.structs import replace

from collections_lib.domains import Point
from collections_lib.errors import InputError
from collections_lib.lim.migration import from_format_1

FORMAT = 2
MAX_ROUNDS = 50_000
MAX_WINDOW = 10_000
MAX_CONTAMINATION = 1_000
Kind = Literal["language", "point", "predicate", "nothing"]
Outcome = Literal["played", "fooled", "stuck", "no_attack", "unfinished", "error"]
Feedback = Literal["mistakes", "membership"]
Stretches = tuple[tuple[int, int], ...]  # the first and last round of each
BROKEN_OFF = ("error", "unfinished")


def check_range(what: str, value: int, most: int) -> None:
    if not isinstance(value, int) or not 1 <= value <= most:
        raise InputError(f"{what} must be a whole number from 1 to {most:,}, not {value!r}")


def stretches(rounds: Iterable[int]) -> Stretches:
    found: list[tuple[int, int]] = []
    for round in rounds:
        goes_on = found and found[-1][1] == round - 1
        found.append((found.pop()[0] if goes_on else round, round))
    return tuple(found)


def level(points: int | tuple[Point, ...]) -> int:
    return points if isinstance(points, int) else len(points)


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """Noise and omissions are a bound on the number of points, or the points themselves."""

    seed: int = 0
    window: int = 200
    seconds: float = 10.0  # for each round
    noise: int | tuple[Point, ...] | Literal["replay", "finite"] = 0  # "replay": earlier outputs
    omissions: int | tuple[Point, ...] = 0
    feedback: Feedback | None = None
    pairs: bool = False  # each point comes with one outside the target
    candidate: str | None = None  # the set that a detector of hallucinations is asked about

    def __post_init__(self) -> None:
        check_range("the window", self.window, MAX_WINDOW)
        if not 0 < self.seconds <= 1e6:
            raise InputError("the timeout must be positive and at most 1,000,000 seconds")
        for what, points in {"noise": self.noise, "omissions": self.omissions}.items():
            if not isinstance(points, str) and not 0 <= level(points) <= MAX_CONTAMINATION:
                raise InputError(f"the {what} must be from 0 to {MAX_CONTAMINATION:,} points")
        if self.feedback not in (None, *get_args(Feedback)):
            raise InputError(f"the feedback is mistakes or membership, not {self.feedback!r:.60}")
        if self.pairs and self.noise:
            raise InputError("a game of pairs has no noise")

    @property
    def is_plain(self) -> bool:
        """The generator sees the target's points and nothing else, as in Gold's game."""
        return self == Rules(self.seed, self.window, self.seconds)

    @property
    def suits_replay(self) -> bool:
        """It leaves to the adversary which points are stray or omitted."""
        counted = isinstance(self.noise, int) or self.noise == "finite"
        plain = not self.pairs and self.candidate is None
        return counted and isinstance(self.omissions, int) and plain


class Phase(Struct, frozen=True, forbid_unknown_fields=True):
    decoy: str | None
    fooled_at: int | None  # None in the phase in which the generator is stuck
    start: int
    end: int
    closing: str | None  # such as "B.1": the subphase that follows round `fooled_at`
    invariants: tuple[str, ...]
    details: dict[str, int | str]


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    """`held`: the notion held from round `held_from` to the last. `failed`: not at the last."""

    status: Literal["held", "failed", "refused", "undecided"]
    held_from: int | None = None
    points_needed: int | None = None  # the size of the sample at `held_from`
    failures: Stretches = ()
    on_window: bool = False
    reason: str | None = None
    custom: bool = False  # a user's notion, which a trace cannot hold

    @property
    def failed_rounds(self) -> int:
        return sum(last - first + 1 for first, last in self.failures)


class Tally(Struct, frozen=True, forbid_unknown_fields=True):
    """What the outputs add up to, when each round's counts as one point."""

    outputs: tuple[Point | None, ...]
    mistakes: int  # outputs outside the target
    mistaken_rounds: Stretches
    idle_rounds: Stretches  # without an output, or with one of the target that had been shown
    density: float  # the last of the following
    running_density: tuple[float, ...]  # at round n, the share output of the target's first n
    mind_changes: int | None  # None without guesses
    longest_list: int  # of guesses


class Written(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move, by how it differs from the one before.

    The support is a base, with some points added and others removed. `base` is given where it
    changes. A point that is `added` is in the support from now on, and one that is `removed` is
    not, whatever the base. One that is `reverted` is in the support again only if the base has it.
    """

    kind: Kind = "language"
    base: str | None = None
    added: tuple[Point, ...] = ()
    removed: tuple[Point, ...] = ()
    first: Point | None = None
    guess: str | None = None
    reverted: tuple[Point, ...] = ()
    guesses: tuple[str, ...] = ()
    hallucinates: bool | None = None
    asked: Point | None = None  # the point that this round's feedback is about
    answer: bool | None = None


class Attack(Struct, frozen=True, forbid_unknown_fields=True):
    """What `replay` was asked for, and the counterexample on which the construction ran."""

    notion: str
    phases: int
    patience: int
    custom: bool = False  # the notion is a user's
    construction: str | None = None
    plan: dict[str, str] = {}
    drawn: tuple[Point, ...] = ()  # as much of the target's enumeration as was looked at

    def __post_init__(self) -> None:
        check_range("the number of phases", self.phases, MAX_ROUNDS)
        check_range("the patience", self.patience, MAX_ROUNDS)


class Trace(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = FORMAT
    trace: Literal["play", "replay"]
    file: str
    generator: str
    outcome: Outcome
    reason: str  # what the run shows, or why it ended
    target: str | None
    order: str  # the name of the target's enumeration
    enumeration: tuple[Point, ...]
    phases: tuple[Phase, ...]
    notions: dict[str, Score]
    measure: Literal["sample size", "covering number"]  # what `points_needed` counts
    oracle_calls: dict[str, int]
    notes: tuple[str, ...]
    attack: Attack | None
    rules: Rules
    collection: str
    used: dict[str, str] = {}  # the texts of the files that the collection uses
    outputs: tuple[Written, ...]
    strays: tuple[Point, ...] = ()  # the points of `enumeration` that are not in the target
    omitted: tuple[Point, ...] = ()
    partners: tuple[Point, ...] = ()  # in a game of pairs, each round's point outside the target
    tally: Tally | None = None
    window_size: int | None = None  # of a collection that is known only by membership
    migrated: bool = False  # from format 1, whose constructions cannot be played again

    def to_json(self) -> dict[str, Any]:
        return dict(to_builtins(self))

    def __repr__(self) -> str:
        rounds = f"{len(self.enumeration)} rounds{', judged on a window' * bool(self.window_size)}"
        return f"<Trace of {self.generator}: {self.outcome} after {rounds}>"

    def _repr_html_(self) -> str:
        return f"<b>{escape(repr(self))}</b><p>{escape(self.reason)}</p>"


def is_trace(document: object) -> bool:
    return isinstance(document, dict) and ("trace" in document or "worst" in document)


def read_trace(document: Any) -> Trace:
    """A trace, or the worst run of a hunt, from its decoded JSON."""
    document = document.get("worst", document)
    if isinstance(document, dict) and document.get("format") not in range(1, FORMAT + 1):
        raise InputError(f"this version reads traces of formats 1 to {FORMAT} only")
    try:
        trace = convert(document, Trace)
    except ValidationError as error:
        raise InputError(f"not a trace: {error}") from None
    return upgraded(trace)


def upgraded(trace: Trace) -> Trace:
    """The same run in today's format."""
    if trace.format != 1:
        return trace
    with suppress(InputError):  # the audit rejects a text that is no collection
        trace = replace(trace, collection=from_format_1(trace.collection))
    outputs = tuple(_changes(trace.outputs))
    return replace(trace, format=FORMAT, outputs=outputs, migrated=True)


def _changes(outputs: Iterable[Written]) -> Iterator[Written]:
    """In format 1 `added` has the points that enter or leave the added ones; `removed` alike."""
    added: set[Point] = set()
    removed: set[Point] = set()
    for output in outputs:
        added ^= set(output.added)
        removed ^= set(output.removed)
        changed = dict.fromkeys(output.added + output.removed)
        yield replace(
            output,
            added=tuple(p for p in changed if p in added),
            removed=tuple(p for p in changed if p in removed and p not in added),
            reverted=tuple(p for p in changed if p not in added and p not in removed),
        )
