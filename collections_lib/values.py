"""What a property's value can be, and how two values compare."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

# Text stands for a value beyond the integers, or for a fraction in lowest terms.
Value = bool | int | Annotated[str, Meta(pattern=r"^(inf|omega|omega\+1|\d{1,99}/[1-9]\d{0,99})\Z")]
# The values of a number: 0, 1, ..., inf; or 0, 1, ..., omega, omega+1; or the fractions up to 1.
Scale = Literal["count", "width", "share"]

GREATEST: dict[Scale, Value] = {"count": "inf", "width": "omega+1", "share": 1}
_BEYOND = ("omega", "omega+1", "inf")


def magnitude(value: Value) -> tuple[int, Fraction]:
    """A key that orders the values."""
    if isinstance(value, str) and value in _BEYOND:
        return 1 + _BEYOND.index(value), Fraction()
    return 0, Fraction(value)


def fraction_value(share: Fraction) -> Value:
    return share.numerator if share.denominator == 1 else str(share)


def is_canonical(value: Value) -> bool:
    """Values are told apart by how they are written, so `0/1` must not pass for another than 0."""
    return (
        not isinstance(value, str) or value in _BEYOND or value == fraction_value(Fraction(value))
    )


def format_value(value: Value | Fraction) -> str:
    return str(value).lower()


def same_value(left: Value | None, right: Value | None) -> bool:
    """Unlike `==`, this tells `true` from 1."""
    return type(left) is type(right) and left == right
