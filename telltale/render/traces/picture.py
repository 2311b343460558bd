"""A trace as SVG: a replay in the manner of the Breadth paper's Figure 3, a play as a timeline."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from collections_lib.lim.printing import format_point
from proofs.trace import Phase, Stretches, Tally, Trace, stretches
from telltale.api.escaping import plain
from telltale.render.traces.text import shown_scores, verdict

_MAX_COLUMNS, _MAX_WIDTH = 40, 960
_MAX_PHASES = 20
_ROW, _CELL, _MARGIN, _LETTER = 30, 24, 16, 7.3
_TIMELINE, _CURVE = 560, 84
_STRAY, _INK = "#e0a030", "#1f5c99"
_BEFORE, _DECOY, _CLOSING = "#cfe2f6", "#f6c9c0", "#c8e8c8"
_PLAIN, _LINE, _HELD, _FAILED = "#ffffff", "#9aa3ad", "#7fb7e6", "#d1493a"


class _Canvas:
    def __init__(self, title: str) -> None:
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self._root.attrib |= {"font-family": "DejaVu Sans Mono, monospace", "font-size": "12"}
        SubElement(self._root, "title").text = plain(title)
        SubElement(self._root, "rect", width="100%", height="100%", fill=_PLAIN)
        self._right = self._bottom = 0.0
        self.text(_MARGIN, _MARGIN, title).set("font-weight", "bold")

    def text(self, x: float, y: float, text: str, *, centred: bool = False) -> Element:
        """`y` is the top of a row."""
        node = SubElement(self._root, "text", x=f"{x:.1f}", y=f"{y + 16:.1f}")
        node.text = plain(text)
        node.attrib |= {"text-anchor": "middle"} if centred else {}
        self._reach(x + _LETTER * len(text) / (2 if centred else 1), y)
        return node

    def box(
        self, x: float, y: float, width: float, fill: str, text: str = "", line: str = _LINE
    ) -> None:
        place = {"x": x, "y": y, "width": width, "height": _CELL}
        node = SubElement(self._root, "rect", {k: f"{v:.2f}" for k, v in place.items()}, fill=fill)
        node.attrib |= {"stroke": line, "stroke-width": "2.5" if line == "black" else "1"}
        self._reach(x + width, y)
        if text:
            self.text(x + width / 2, y, text, centred=True)

    def curve(self, x: float, y: float, shares: Sequence[float], colour: str) -> None:
        """A frame as wide as the timeline, with a value from 0 to 1 for each round."""
        frame = {"x": x, "y": y, "width": _TIMELINE, "height": _CURVE}
        place = {name: f"{value:.2f}" for name, value in frame.items()}
        SubElement(self._root, "rect", place, fill="none", stroke=_LINE)
        step, stride = _TIMELINE / len(shares), max(1, len(shares) // _TIMELINE)
        corners = (
            f"{x + step * end:.1f},{y + _CURVE * (1 - shares[index]):.1f}"
            for index in (*range(0, len(shares) - 1, stride), len(shares) - 1)
            for end in (index, index + 1)
        )
        line = SubElement(self._root, "polyline", points=" ".join(corners), fill="none")
        line.attrib |= {"stroke": colour, "stroke-width": "2"}
        self._reach(x + _TIMELINE, y + _CURVE - _CELL)

    def legend(self, y: float, entries: list[tuple[str, str, str]]) -> None:
        x: float = _MARGIN
        for fill, line, text in entries:
            self.box(x, y, _CELL, fill, line=line)
            self.text(x + _CELL + 6, y, text)
            x += _CELL + 24 + _LETTER * len(text)

    def _reach(self, x: float, y: float) -> None:
        self._right, self._bottom = max(self._right, x), max(self._bottom, y + _CELL)

    def svg(self) -> str:
        width, height = f"{self._right + _MARGIN:.0f}", f"{self._bottom + _MARGIN:.0f}"
        self._root.attrib |= {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
        return tostring(self._root, encoding="unicode") + "\n"


def picture(trace: Trace) -> str:
    subject = trace.attack.notion if trace.attack else trace.target
    canvas = _Canvas(f"{trace.generator}, {subject}, {Path(trace.file).name}: {trace.outcome}")
    if trace.phases:
        _phases(canvas, trace)
    elif trace.notions or trace.tally:
        _timeline(canvas, trace)
    else:
        canvas.text(_MARGIN, _MARGIN + _ROW, trace.reason.splitlines()[0][:140])
    return canvas.svg()


def _label(number: int, phase: Phase) -> str:
    return f"{number}: {phase.decoy or ''}"[:32]


def _phases(canvas: _Canvas, trace: Trace) -> None:
    """A column for each point, in the order of L*; a row for each phase; in a cell, the round."""
    assert trace.attack is not None
    round_of = {point: n for n, point in reversed(list(enumerate(trace.enumeration, 1)))}
    every = list(dict.fromkeys([*trace.attack.drawn, *trace.enumeration]))
    texts = [format_point(point)[:16] for point in every[:_MAX_COLUMNS]]
    width = 10 + _LETTER * max(2, len(str(len(trace.enumeration))), *map(len, texts))
    texts = texts[: int(_MAX_WIDTH / width)]
    columns, phases = every[: len(texts)], trace.phases[:_MAX_PHASES]
    labels = ["points", *(_label(number, phase) for number, phase in enumerate(phases, 1))]
    left, y = _MARGIN + 12 + _LETTER * max(map(len, labels)), _MARGIN + _ROW + 6
    right = left + (width + 3) * len(columns) + 6
    canvas.text(_MARGIN, y, labels[0])
    for index, text in enumerate(texts):
        canvas.box(left + (width + 3) * index, y, width, "#eef0f3", text)
    canvas.text(right, y, "..." * (len(every) > len(columns)))
    for label, phase in zip(labels[1:], phases, strict=True):
        y += _ROW
        canvas.text(_MARGIN, y, label)
        turn = phase.fooled_at or phase.end
        for index, point in enumerate(columns):
            x, round = left + (width + 3) * index, round_of.get(point, phase.end + 1)
            if round < phase.start:
                canvas.box(x, y, width, _BEFORE)
            elif round <= phase.end:
                line = "black" if round == phase.fooled_at else _LINE
                canvas.box(x, y, width, _DECOY if round <= turn else _CLOSING, str(round), line)
            else:
                canvas.box(x, y, width, _PLAIN, line="#e3e6ea")
        ending = f"fooled at {turn}" if phase.fooled_at else f"still waiting at {turn}"
        canvas.text(right, y, ending + (f", {phase.closing}" if phase.closing else ""))
    if more := len(trace.phases) - len(phases):
        canvas.text(_MARGIN, y := y + _ROW, f"and {more} more")
    entries = [
        (_BEFORE, _LINE, "seen before the phase"),
        (_DECOY, _LINE, "subphase A, with its round"),
        (_DECOY, "black", "fooled"),
        (_CLOSING, _LINE, "subphase B"),
    ]
    canvas.legend(y + _ROW + 10, entries)


def _timeline(canvas: _Canvas, trace: Trace) -> None:
    rounds, scores = len(trace.enumeration), shown_scores(trace)
    left, y = _MARGIN + 12 + _LETTER * max([16, *map(len, scores)]), _MARGIN + _ROW
    step = _TIMELINE / rounds

    def mark(spans: Stretches, fill: str) -> None:
        for first, last in spans:
            span = max(0.5, step * (last - first + 1))
            canvas.box(left + step * (first - 1), y, span, fill, line="none")

    canvas.text(_MARGIN, y, "round")
    for round in sorted({1, *(max(1, rounds * quarter // 4) for quarter in range(1, 5))}):
        canvas.text(left + step * (round - 0.5), y, str(round), centred=True)
    if strays := set(trace.strays):
        canvas.text(_MARGIN, y := y + _ROW, "noise")
        canvas.box(left, y, _TIMELINE, _PLAIN)
        mark(stretches(n for n, x in enumerate(trace.enumeration, 1) if x in strays), _STRAY)
        canvas.text(left + _TIMELINE + 10, y, f"{len(strays):,} stray")
    for name, score in scores.items():
        y += _ROW
        canvas.text(_MARGIN, y, name)
        judged = score.status in ("held", "failed")
        canvas.box(
            left, y, _TIMELINE, _HELD if judged else _PLAIN, line="none" if judged else _LINE
        )
        mark(score.failures, _FAILED)
        # A notion of the whole run can fail though no single round does.
        whole = score.status == "failed" and all(last < rounds for _, last in score.failures)
        canvas.text(left + _TIMELINE + 10, y, verdict(score) + f": it {score.reason}" * whole)
    canvas.legend(y + _ROW + 10, [(_HELD, "none", "holds"), (_FAILED, "none", "fails")])
    if trace.tally is not None:
        _curves(canvas, trace.tally, left, y + 2 * _ROW + 24)


def _curves(canvas: _Canvas, tally: Tally, left: float, y: float) -> None:
    wrong = {n for first, last in tally.mistaken_rounds for n in range(first - 1, last)}
    most = max(1, tally.mistakes)
    so_far = [count / most for count in accumulate(n in wrong for n in range(len(tally.outputs)))]
    for name, shares, top, last, colour in (
        ("density", tally.running_density, 1, f"{tally.density:.2f}", _INK),
        ("mistakes", so_far, most, f"{tally.mistakes:,}", _FAILED),
    ):
        canvas.text(_MARGIN, y + (_CURVE - _CELL) / 2, name)
        for label, height in ((f"{top:,}", 0), ("0", _CURVE)):
            canvas.text(left - 6 - _LETTER * len(label), y + height - _CELL / 2, label)
        canvas.curve(left, y, shares, colour)
        canvas.text(left + _TIMELINE + 10, y + _CURVE * (1 - shares[-1]) - _CELL / 2, last)
        y += _CURVE + _CELL
