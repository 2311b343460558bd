"""Traces, hunts and rates as text for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from collections_lib.domains import Point
from collections_lib.lim.printing import format_point
from proofs.hunting import Hunt
from proofs.rates import Rates
from proofs.trace import Phase, Score, Stretches, Tally, Trace, level

_WIDTH = 100
_SHOWN_POINTS = 14
_SHOWN_PHASES = 30
_SHOWN_RUNS = 8
CLOSINGS = {"B.1": "reveals what was skipped", "B.2": "goes on to a point outside the decoy"}


def points(listed: Sequence[Point]) -> str:
    texts = [format_point(point) for point in listed]
    if len(texts) > _SHOWN_POINTS:
        texts[_SHOWN_POINTS - 4 : -3] = ["..."]
    return ", ".join(texts)


def _count(rounds: int) -> str:
    return "1 round" if rounds == 1 else f"{rounds:,} rounds"


def _rounds(first: int, last: int) -> str:
    return f"round {first}" if first == last else f"rounds {first}-{last}"


def _paragraph(text: str) -> str:
    return text if "\n" in text else textwrap.fill(text, _WIDTH, break_on_hyphens=False)


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def verdict(score: Score) -> str:
    window = ", on a window" if score.on_window else ""
    if score.status != "held":
        return score.status + window
    return f"held from round {score.held_from}{window}"


def shown_scores(trace: Trace) -> dict[str, Score]:
    """Most notions are about sets, so a generator of points gets no row for them."""
    last = next((each for each in reversed(trace.outputs) if each.kind != "nothing"), None)
    if last is None or last.kind != "point":
        return trace.notions
    return {name: score for name, score in trace.notions.items() if score.status != "refused"}


def _spans(rounds: Stretches) -> str:
    spans = [str(a) if a == b else f"{a}-{b}" for a, b in rounds]
    if len(spans) > 8:
        spans[5:-2] = ["..."]
    return ", ".join(spans)


def _failures(name: str, score: Score, rounds: int) -> str:
    if score.status in ("refused", "undecided"):
        return f"  {name} is {score.status}: {score.reason}"
    listed = f": {_spans(score.failures)}" if score.failures else ""
    return f"  {name} fails at {score.failed_rounds} of {_count(rounds)}{listed}"


def _remark(score: Score, trace: Trace) -> str:
    rounds = len(trace.enumeration)
    if score.status == "held":
        failed = f"; failed at {_spans(score.failures)}" if score.failures else ""
        return f"{trace.measure} {score.points_needed}{failed}"
    if score.status == "failed" and score.failures and score.failures[-1][1] == rounds:
        last = f"; at the last it {score.reason}" if score.reason else ""
        return f"at {score.failed_rounds} of {_count(rounds)}{last}"
    return f"it {score.reason}" if score.status == "failed" else str(score.reason)


def _phase(number: int, phase: Phase, trace: Trace) -> Iterator[str]:
    turn = phase.fooled_at or phase.end
    details = dict(phase.details)
    error = details.pop("error", None)
    extras = "".join(f", {name} = {value}" for name, value in details.items())
    yield f"Phase {number}" + (f": decoy {phase.decoy}" if phase.decoy else "") + extras
    if phase.start <= turn:
        label = "A" if phase.decoy else ""
        listed = points(trace.enumeration[phase.start - 1 : turn])
        yield f"  {label:<4}{_rounds(phase.start, turn)}: {listed}"
    if phase.fooled_at is not None:
        yield f"      fooled at round {turn}" + (f": it {error}" if error else "")
    elif error:
        yield f"      at round {turn} it still {error}"
    if turn < phase.end:
        listed = points(trace.enumeration[turn : phase.end])
        what = f" ({CLOSINGS[phase.closing]})" if phase.closing in CLOSINGS else ""
        yield f"  {phase.closing or '':<4}{_rounds(turn + 1, phase.end)}: {listed}{what}"


def _game_lines(trace: Trace) -> Iterator[str]:
    rules = trace.rules
    if rules.noise:
        named = {"replay": "replayed outputs", "finite": "any finite amount"}
        bound = (
            named[rules.noise] if isinstance(rules.noise, str) else f"up to {level(rules.noise)}"
        )
        yield f"Noise ({bound}): {points(trace.strays) or 'none was shown'}"
    if rules.omissions:
        yield f"Omissions (up to {level(rules.omissions)}): {points(trace.omitted) or 'none named'}"
    if rules.pairs:
        yield f"Paired with: {points(trace.partners)}"
    if rules.feedback:
        told = Counter(each.answer for each in trace.outputs)
        yield f"Feedback ({rules.feedback}): {told[True]:,} in, {told[False]:,} out"
    if rules.candidate is not None:
        yield f"Candidate: {rules.candidate}"


def _tally_lines(tally: Tally) -> Iterator[str]:
    when = f" (at {_spans(tally.mistaken_rounds)})" if tally.mistakes else ""
    idle = f"; no unseen point at {_spans(tally.idle_rounds)}" if tally.idle_rounds else ""
    yield f"Mistakes: {tally.mistakes:,}{when}{idle}"
    later = tally.running_density[len(tally.running_density) // 2 :]
    yield (
        f"Density of the outputs: {tally.density:.2f} "
        f"({min(later):.2f} to {max(later):.2f} in the second half of the run)"
    )
    if tally.mind_changes is not None:
        lists = f", with lists of up to {tally.longest_list} guesses" * (tally.longest_list > 1)
        yield f"Mind changes: {tally.mind_changes:,}{lists}"


def trace_lines(trace: Trace) -> Iterator[str]:
    rounds, attack = len(trace.enumeration), trace.attack
    if attack is None:
        yield f"{trace.generator} on {trace.target} in {Path(trace.file).name}, {_count(rounds)}"
        yield f"Enumeration ({trace.order}): {points(trace.enumeration)}"
        yield from _game_lines(trace)
    else:
        yield f"{trace.generator} against {attack.notion} on {Path(trace.file).name}"
        if attack.plan:
            parts = [f"{k} = {v}" for k, v in attack.plan.items() if not v.startswith('{"')]
            yield _paragraph(", ".join([f"Construction '{attack.construction}'", *parts]))
    hidden = range(_SHOWN_PHASES - 1, len(trace.phases))
    yield from [""] * bool(trace.phases)
    for number, phase in enumerate(trace.phases, 1):
        if number not in hidden:
            yield from _phase(number, phase, trace)
        elif number == hidden[0]:
            yield f"... (phases {hidden[0]} to {hidden[-1]} are in the JSON)"
    if invariants := dict.fromkeys(each for phase in trace.phases for each in phase.invariants):
        shown = "; ".join(list(invariants)[:8])
        yield from ("", _paragraph(f"Checked in the phases: {shown}."))
    if trace.notions and attack:
        yield f"\nOn the target {trace.target}:"
        yield from (f"  {line}" for line in _game_lines(trace))
        yield from (_failures(name, score, rounds) for name, score in trace.notions.items())
    elif scores := shown_scores(trace):
        yield ""
        yield from table([(n, verdict(s), _remark(s, trace)) for n, s in scores.items()])
    if trace.tally is not None:
        yield from ("", *_tally_lines(trace.tally))
    if trace.window_size is None and any(score.on_window for score in trace.notions.values()):
        size = f"{trace.rules.window} + 2n"
        yield "\n" + _paragraph(
            f"The predicate was tested at round n only on the domain's first {size} points, the "
            "target's first 16 + 2n, and the sample with its neighbours."
        )
    if trace.oracle_calls:
        calls = ", ".join(f"{count:,} {kind}" for kind, count in trace.oracle_calls.items())
        yield f"\nOracle calls: {calls}"
    if trace.outcome == "error":
        yield f"\nerror: the generator broke off; the trace keeps {_count(rounds)}."
    else:
        yield "\n" + _paragraph(f"{trace.outcome}: {trace.reason}")


def hunt_lines(hunt: Hunt, again: str) -> Iterator[str]:
    failed = sum(run.score.status == "failed" for run in hunt.runs)
    yield (
        f"{len(hunt.runs)} runs of {hunt.rounds:,} rounds; {hunt.notion} fails at the end of "
        f"{failed}. The worst:"
    )
    rows = [
        (r.target, r.enumeration, str(r.seed), verdict(r.score), str(r.score.failed_rounds))
        for r in hunt.runs[:_SHOWN_RUNS]
    ]
    yield from table([("target", "enumeration", "seed", hunt.notion, "failed rounds"), *rows])
    if counted := [(r.mistakes, r.density) for r in hunt.runs if r.mistakes is not None]:
        mistakes, densities = zip(*counted, strict=True)
        yield f"Most mistakes: {max(mistakes):,}. Least density: {min(densities):.2f}."
    if hunt.points_needed is not None:
        yield f"No run needed a {hunt.worst.measure} above {hunt.points_needed}."
    yield from ("", *trace_lines(hunt.worst), "", f"Play it again: {again}")


def rates_lines(rates: Rates) -> Iterator[str]:
    yield (
        f"{rates.generator} on {rates.target} in {Path(rates.file).name}: {rates.trials:,} trials, "
        f"{rates.distribution}, seed {rates.seed}"
    )
    for curve in rates.curves:
        yield f"\n{curve.notion}{' (on a window)' if curve.on_window else ''}"
        rows = [
            (str(e.n), f"{e.error:.3f}", f"{e.low:.3f} to {e.high:.3f}") for e in curve.estimates
        ]
        yield from table([("n", "error", f"{rates.confidence:.0%} interval"), *rows])
        yield textwrap.indent(_paragraph(curve.prediction), "  ")
    for name, why in rates.refused.items():
        yield f"\n{name} is refused: {why}"
