"""Building a collection from Python, one statement at a time."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from collections_lib.lim.reader import read_text
from collections_lib.lim.syntax import Source, quote
from collections_lib.values import Value, format_value


class Builder:
    """Sets and binders are `.lim` text. Each method returns the builder.

    >>> builder = Builder("N").language("All", "N")
    >>> for m in (2, 3):
    ...     _ = builder.language(f"Holes{m}", f"N \\\\ {{{m}*i}}", binders="i in N")
    >>> builder.build()
    <Collection All, Holes2, Holes3 over N>
    """

    def __init__(self, domain: str, *, title: str | None = None, source: str | None = None) -> None:
        self._statements: list[str] = []
        for keyword, text in (("title", title), ("source", source)):
            if text is not None:
                self.statement(f"{keyword} {quote(text)}")
        self.statement(f"domain {domain}")

    def statement(self, text: str) -> Builder:
        """Any one statement of the format, such as `space R`."""
        if len(Source(text, "<builder>").tree("file").children) != 1:
            raise InputError(f"expected exactly one statement: {text}")
        self._statements.append(text)
        return self

    def const(self, name: str, value: int) -> Builder:
        return self.statement(f"const {name} = {value:d}")

    def let(self, name: str, points: str) -> Builder:
        return self.statement(f"let {name} = {points}")

    def language(self, name: str, points: str, *, binders: str | None = None) -> Builder:
        after = "\n    " if "#" in points else " "  # a comment runs to the end of its line
        return self.statement(
            f"language {name} = {points}" + (f"{after}for {binders}" if binders else "")
        )

    def expect(self, name: str, value: Value | Fraction, *, on: Iterable[str] = ()) -> Builder:
        listed = on if isinstance(on, str) else ", ".join(on)
        families = f" on {listed}" if listed else ""
        return self.statement(f"expect {name} = {format_value(value)}{families}")

    def build(self) -> Collection:
        text = "".join(f"{statement}\n" for statement in self._statements)
        return read_text(text, "<builder>", folder=Path())
