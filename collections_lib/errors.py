"""Bad input, reported with the place where it stands."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from msgspec import Struct

_EXCERPT = 100


class Location(Struct, frozen=True):
    file: str
    line: int
    column: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The line, cut to a readable length, with a caret under the column."""
        start = max(0, self.column - _EXCERPT)
        line = self.text[start : start + 2 * _EXCERPT].replace("\t", " ")
        return f"  {line}\n  {' ' * (self.column - 1 - start)}^"


class InputError(ValueError):
    """Something that the user wrote cannot be used. The command line exits with 2."""

    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(message, location)
        self.message = message
        self.location = location

    def __str__(self) -> str:
        if self.location is None:
            return self.message
        return f"{self.location}: {self.message}\n{self.location.excerpt()}"


class TooLarge(InputError, OverflowError):
    """A number passes the digit limit, which a search may treat as one failed guess."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """`; did you mean ...?` for the nearest known name, or nothing."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    return f"; did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""


def misspelling(name: str, known: Iterable[str]) -> str:
    """Like `suggestion`, for a slip of two letters at most: more may be another notion."""

    def is_slip(candidate: str) -> bool:
        typed, meant = (each.lower().replace("_", "") for each in (name, candidate))
        changes = SequenceMatcher(None, typed, meant).get_opcodes()
        distance = sum(max(b - a, d - c) for kind, a, b, c, d in changes if kind != "equal")
        is_opposite = typed[2:] == meant or meant[2:] == typed
        return distance <= min(2, len(meant) // 2) and not is_opposite

    return suggestion(name, filter(is_slip, known))
