"""Metric spaces, and the scales at which a collection is asked about."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct


class Space(Struct, frozen=True):
    """The domain's integer points in Euclidean space."""

    dimension: int
    centres: Literal["ambient", "internal"] = "ambient"


class Scales(Struct, frozen=True):
    adversary: Fraction
    generator: Fraction

    def __str__(self) -> str:
        return f"{self.adversary}, {self.generator}"
