"""The regex dialect: what a pattern means over an alphabet. It always matches whole words."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.limits import MAX_LETTERS, MAX_NESTING

_COUNTS = re.compile(r"\{([0-9]*)(,?)([0-9]*)\}")
_TERMS = re.compile(r"\{(?=[^{}]*[^\W\d])([^{},]*)(,?)([^{},]*)\}")  # counts with a name in them
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_MISPLACED = {
    **dict.fromkeys("*+?{", "has nothing to repeat"),
    **dict.fromkeys("^$", "is not needed, since a regex matches whole words"),
    **dict.fromkeys("]})", "closes nothing"),
}
_PLUS = (
    "'+' can be read two ways here; for a union write | without spaces, as in (ab|ba)*, "
    "and for one or more write {1,} or brackets, as in a{1,}b or (a+)b"
)
_SPACED_PLUS = re.compile(r"\s+\+|(?<=\+)\s+[^\s|)]")
# Outside the alphabet these would match nothing, which is hardly ever what was meant.
_NOTATION = {
    **dict.fromkeys(" \t\xa0", "white space in a regex is a letter; remove it"),
    **dict.fromkeys("εϵλ", 'write the empty word as () in a regex, or as ""'),
    "Σ": "write . for any letter",
    "∪": "write | for alternation",
    **dict.fromkeys("&∩", 'for an intersection write regex "..." inter regex "..."'),
    "∗": "write * for repetition",
}


class Letters(Struct, frozen=True):
    letters: str


class Concatenation(Struct, frozen=True):
    parts: tuple[Regex, ...]


class Alternation(Struct, frozen=True):
    parts: tuple[Regex, ...]


class Repetition(Struct, frozen=True):
    body: Regex
    least: int
    most: int | None


class Counted(Struct, frozen=True):
    """A repetition whose counts are `.lim` terms. Only the reader of files accepts one."""

    body: Regex
    least: str
    most: str | None
    offset: int


Regex = Letters | Concatenation | Alternation | Repetition | Counted


class RegexError(ValueError):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message, offset)
        self.message, self.offset = message, offset


class Doubt(Struct, frozen=True):
    """A part of a pattern that hardly says what was meant. `literal` spells out what it says."""

    start: int
    end: int
    message: str
    literal: str


def doubts(pattern: str, alphabet: str) -> list[Doubt]:
    reader = _Reader(pattern, alphabet)
    reader.alternation(0)
    return reader.doubts


@lru_cache(maxsize=4096)
def parse_regex(pattern: str, alphabet: str) -> Regex:
    """A letter outside the alphabet matches nothing; `doubts` reports it."""
    reader = _Reader(pattern, alphabet)
    regex = reader.alternation(0)
    if reader.next:
        raise reader.misplaced()
    if _size(regex) > max(MAX_LETTERS, 2 * len(pattern)):
        raise RegexError(f"written out, it has over {MAX_LETTERS:,} letters", 0)
    return regex


def to_pattern(regex: Regex, alphabet: str) -> str:
    """A pattern that `parse_regex` reads with the same meaning."""

    def operand(part: Regex, *loose: type) -> str:
        text = to_pattern(part, alphabet)
        return f"({text})" if isinstance(part, loose) else text

    match regex:
        case Letters(letters) if len(letters) == 1:
            return re.escape(letters)
        case Letters(letters):
            listed = "".join(map(re.escape, letters or alphabet))
            return "." if set(letters) == set(alphabet) else f"[{'^' * (not letters)}{listed}]"
        case Concatenation(parts):
            return "".join(operand(part, Alternation) for part in parts)
        case Alternation(parts):
            return "|".join(map(operand, parts))
    signs: dict[object, str] = {(0, None): "*", (0, 1): "?"}
    upper = "" if regex.most == regex.least else f",{'' if regex.most is None else regex.most}"
    counts = signs.get((regex.least, regex.most), f"{{{regex.least}{upper}}}")
    return operand(regex.body, Concatenation, Alternation, Repetition, Counted) + counts


def reversal(regex: Regex) -> Regex:
    if isinstance(regex, Concatenation | Alternation):
        return replace(regex, parts=tuple(map(reversal, reversed(regex.parts))))
    return regex if isinstance(regex, Letters) else replace(regex, body=reversal(regex.body))


def _size(regex: Regex) -> int:
    if isinstance(regex, Letters):
        return 1
    if isinstance(regex, Repetition):
        return _size(regex.body) * max(regex.least + 1 if regex.most is None else regex.most, 1)
    if isinstance(regex, Counted):
        return _size(regex.body)
    return max(sum(map(_size, regex.parts)), 1)


class _Reader:
    def __init__(self, pattern: str, alphabet: str) -> None:
        self._pattern, self._alphabet, self._at = pattern, alphabet, 0
        self.doubts: list[Doubt] = []

    @property
    def next(self) -> str:
        return self._pattern[self._at : self._at + 1]

    def misplaced(self) -> RegexError:
        message = f"'{self.next}' {_MISPLACED[self.next]}; the letter is written \\{self.next}"
        return RegexError(message, self._at)

    def _take(self, text: str) -> bool:
        found = self._pattern.startswith(text, self._at)
        self._at += len(text) * found
        return found

    def alternation(self, depth: int) -> Regex:
        branches = [self._concatenation(depth)]
        while self._take("|"):
            branches.append(self._concatenation(depth))
        return branches[0] if len(branches) == 1 else Alternation(tuple(branches))

    def _concatenation(self, depth: int) -> Regex:
        parts = []
        while self.next not in ("", "|", ")"):
            part = self._atom(depth)
            if (repeated := self._repeated(part)) is not None:
                part, start = repeated, self._at
                if self._repeated(part) is not None:
                    advice = "; for a union write |" if self._pattern[start] == "+" else ""
                    message = f"to repeat a repetition use brackets, as in (a+)?{advice}"
                    raise RegexError(message, start)
                if self._pattern[start - 1] == "+" and self.next not in ("", "|", ")"):
                    self.doubts.append(Doubt(start - 1, start, _PLUS, "{1,}"))
            parts.append(part)
        return parts[0] if len(parts) == 1 else Concatenation(tuple(parts))

    def _repeated(self, body: Regex) -> Regex | None:
        if match := _TERMS.match(self._pattern, self._at):
            self._at, (least, comma, most) = match.end(), map(str.strip, match.groups())
            return Counted(body, least or "0", (most or None) if comma else least, match.start())
        counts = self._counts()
        return None if counts is None else Repetition(body, *counts)

    def _counts(self) -> tuple[int, int | None] | None:
        start = self._at
        if (symbol := self.next) in _REPEATS:
            self._at += 1
            return _REPEATS[symbol]
        if symbol != "{":
            return None
        match = _COUNTS.match(self._pattern, start)
        if match is None or not (match[1] or match[3]):
            raise RegexError("expected a count such as {3}, {2,5} or {2,}", start)
        if any(len(digits) > 9 or int(digits or 0) > MAX_LETTERS for digits in match.group(1, 3)):
            raise RegexError(f"a count is at most {MAX_LETTERS:,}", start)
        self._at = match.end()
        least = int(match[1] or 0)
        most = int(match[3]) if match[3] else None if match[2] else least
        if most is not None and most < least:
            raise RegexError("in {m,n}, m must not exceed n", start)
        return least, most

    def _atom(self, depth: int) -> Regex:
        start = self._at
        if self.next in _MISPLACED:
            raise self.misplaced()
        if self._take("(?"):
            raise RegexError("there are no flags, look-arounds or special groups; use ( )", start)
        if self._take("("):
            if depth == MAX_NESTING:
                raise RegexError(f"nested deeper than the limit of {MAX_NESTING} levels", start)
            inner = self.alternation(depth + 1)
            if not self._take(")"):
                raise RegexError("this '(' is never closed", start)
            return inner
        if self._take("["):
            return self._class(start)
        if self._take("."):
            return Letters(self._alphabet)
        ordinary = self.next.isascii() and (self.next.isalnum() or self.next in '\\*+?{}]"')
        if not ordinary and self.next not in self._alphabet:
            hint = _NOTATION.get(self.next, "nor is it an operator of regexes")
            if _SPACED_PLUS.match(self._pattern, start):
                raise RegexError(_PLUS, start)
            raise RegexError(f"'{self.next}' is not in the alphabet: {hint}", start)
        letter = self._letter()
        if letter not in self._alphabet:
            self._doubt_foreign(start, f"'{letter}'", "")
        return Letters(letter if letter in self._alphabet else "")

    def _class(self, start: int) -> Letters:
        negated, ranges = self._take("^"), []
        while not self._take("]"):
            first = self._at
            low = high = self._class_letter(start)
            if not self._pattern.startswith("-]", self._at) and self._take("-"):
                high = self._class_letter(start)
            if high < low:
                raise RegexError(f"the range {low}-{high} runs backwards", first)
            ranges.append((low, high))
        if not ranges:
            raise RegexError("a class needs a letter; the letter ']' is written \\]", start)
        listed = {x for x in self._alphabet if any(low <= x <= high for low, high in ranges)}
        letters = "".join(x for x in self._alphabet if (x in listed) != negated)
        # A stray separator, as in [a,b], changes nothing as long as the class has letters.
        for low, high in ranges:
            if (low.isalnum() or not listed) and not any(low <= x <= high for x in listed):
                self._doubt_foreign(start, f"'{low}'" if low == high else f"{low}-{high}", letters)
                break
        return Letters(letters)

    def _doubt_foreign(self, start: int, foreign: str, matched: str) -> None:
        """What stands from `start` to here names a foreign letter, and matches only `matched`."""
        escaped = re.sub(r"[][\\^-]", r"\\\g<0>", matched or self._alphabet)
        literal = f"[{escaped}]" if matched else f"[^{escaped}]"
        message = (
            f'{foreign} is not in the alphabet "{self._alphabet}"; correct it or add it to the '
            f"alphabet, or write {literal} to match {'the other letters' if matched else 'nothing'}"
        )
        self.doubts.append(Doubt(start, self._at, message, literal))

    def _class_letter(self, start: int) -> str:
        if not self.next:
            raise RegexError("this '[' is never closed", start)
        if self.next == "[":
            raise RegexError("classes do not nest; the letter is written \\[", self._at)
        return self._letter()

    def _letter(self) -> str:
        start = self._at
        if self._take("\\") and (not self.next or (self.next.isascii() and self.next.isalnum())):
            message = "a backslash only makes a symbol a letter; write a class such as [0-9]"
            raise RegexError(f"'\\{self.next}' is not supported: {message}", start)
        self._at += 1
        return self._pattern[self._at - 1]
