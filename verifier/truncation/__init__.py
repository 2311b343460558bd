"""Finite views of a collection. They suggest, and never prove."""

from collections.abc import Sequence

from collections_lib.collection import Collection


def evidence(collection: Collection, names: Sequence[str]) -> dict[str, str]:
    """What a truncation suggests about each of these properties, with its bounds."""
    return {}
