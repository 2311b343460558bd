"""The phase diagram of a collection over both scales, as data, a table and a plot."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.lengths import Length
from collections_lib.spaces import Sequences, Series, centres_named
from proofs.labels import label_of
from telltale.api.checking import DEFAULT_TIMEOUT, answered, check_timeout, validated
from telltale.api.escaping import plain
from telltale.api.loading import Target, load
from telltale.api.metric import Radius, length
from telltale.api.results import proof_of, verdict_json
from verifier.kernel.certificate import Certificate
from verifier.scales.phases import Phase, Span, Survey
from verifier.verdict import Ledger, Question, Verdict
from verifier.workers import worker

_ENDLESS = (
    "Infinitely many lengths give infinitely many thresholds. Where these crowd together a cell\n"
    "may have no one answer; ask about a pair of scales there with: check --scales A,B"
)


class Diagram(Struct, frozen=True):
    """`phases` are disjoint rectangles. `verdicts` are the questions that were asked for them."""

    collection: Collection
    phases: tuple[Phase, ...]
    verdicts: tuple[Verdict, ...]

    def at(self, adversary: Any, generator: Any) -> Phase | None:
        """The phase that holds these scales; None beyond the diagram's end."""
        x, y = length(adversary), length(generator)
        return next((p for p in self.phases if x in p.adversary and y in p.generator), None)

    @property
    def heading(self) -> str:
        space = self.collection.space
        assert space is not None
        name = self.collection.title or label_of(self.collection.file)
        return plain(f"{name} ({space}, {space.centres} centres)")

    def __str__(self) -> str:
        rows = [("adversary's scale", "generator's scale", "generation")]
        rows += [(str(p.adversary), str(p.generator), p.name) for p in self.phases]
        first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
        lines = [f"  {a:<{first}}   {b:<{second}}   {name}" for a, b, name in rows]
        space = self.collection.space
        if isinstance(space, Sequences) and any(isinstance(part, Series) for part in space.parts):
            lines += [_ENDLESS] if any("unknown" in phase.name for phase in self.phases) else []
        return "\n".join([self.heading, *lines])

    __repr__ = __str__

    def _repr_png_(self) -> bytes:
        return self.plot()

    def plot(self, format: str = "png") -> bytes:
        from telltale.api.diagram_plot import plot

        return plot(self.heading, self.phases, format)

    def certificate(self) -> str:
        """The proofs of the `verdicts`, as JSON that `verify` re-checks."""
        proof = proof_of(self.collection, self.verdicts)
        return Certificate(proofs=(proof,)).to_json().decode()

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.collection.file,
            "phases": [
                {"adversary": _span(p.adversary), "generator": _span(p.generator), "phase": p.name}
                | p.values
                for p in self.phases
            ],
            "verdicts": [
                {"property": v.property, "at": v.view.at} | verdict_json(v, self.collection)
                for v in self.verdicts
            ],
        }


def scales(
    target: Target,
    up_to: Radius | None = None,
    centres: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Callable[[str], None] | None = None,
) -> Diagram:
    """The phase diagram: which kinds of generation are possible at which pairs of scales.

    `up_to` keeps to the scales below it, `centres` overrides the file's, and `timeout` is in
    seconds for each question.

    >>> scales("union_coarse").at(2, 0.5).name
    'not generatable'
    """
    check_timeout(timeout)
    collection = load(target)
    if centres is not None:
        collection = collection.centred(centres_named(centres))
    limit = None if up_to is None else length(up_to)
    return _survey(collection, limit, timeout, progress or (lambda text: None))


def _survey(
    collection: Collection, limit: Length | None, timeout: float, progress: Callable[[str], None]
) -> Diagram:
    ledger: Ledger = {}
    with worker() as process:

        def ask(question: Question) -> Verdict:
            progress(f"{question[0]}{question[1]}")
            ledger.update(answered(process, collection, question, ledger, timeout))
            return ledger[question]

        surveyor = Survey(collection, limit, ask)
        validated(collection, process)
        return Diagram(collection, tuple(surveyor.phases()), tuple(surveyor.verdicts))


def _span(span: Span) -> dict[str, str]:
    """`from` is included unless it is 0; `below` is not."""
    return {"from": str(span.low), "below": "inf" if span.high is None else str(span.high)}
