"""Finite views of a collection. They suggest, and never prove."""

from collections.abc import Sequence

from verifier.truncation.source import Source

EVIDENCE_SECONDS = 0.7


def evidence(
    source: Source, names: Sequence[str], seconds: float = EVIDENCE_SECONDS
) -> dict[str, str]:
    """What a truncation suggests about those of the properties that it watches, with its bounds.

    If the table cannot be filled in time, the evidence comes from fewer languages.
    """
    # Imported on demand, since it loads numpy.
    from verifier.truncation.trends import trends

    return trends(source, names, seconds)
