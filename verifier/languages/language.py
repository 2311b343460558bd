"""A language: a set of points of a domain, which may be infinite."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from html import escape
from itertools import islice
from typing import Literal

from collections_lib.domains import Domain, Point, order_key, to_coordinates
from collections_lib.errors import InputError
from collections_lib.formulas import any_of, predicate
from collections_lib.lim.printing import format_point, format_region
from collections_lib.regions import Region, listed, region
from verifier.kernel.solver import Inconclusive
from verifier.languages.backend import Backend, backend_for


class Language:
    """Supports `in`, `<=`, `==`, `|`, `&`, `-` (with Python sets too) and iteration.

    Answers are exact; one that cannot be found raises `Inconclusive`.
    """

    def __init__(self, points: Region, domain: Domain, name: str | None = None) -> None:
        """`points` has no parameters and is cut to the domain."""
        self.region, self.domain, self.name = points, domain, name

    @classmethod
    def of_points(cls, points: Iterable[Point], domain: Domain) -> Language:
        given = list(points)
        for point in given:
            if point not in domain:
                raise InputError(f"{point!r} is not a point of the domain {domain}")
        given.sort(key=order_key)
        if domain.base != "strings":
            return cls(listed(domain.arity, map(to_coordinates, given)), domain)
        words = [re.escape(str(word)) for word in given]
        matches = region(1, frozenset(), lambda x: any_of(predicate("regex", w, x) for w in words))
        return cls(matches, domain)

    @cached_property
    def _backend(self) -> Backend:
        return backend_for(self.region, self.domain)

    def __contains__(self, point: Point) -> bool:
        return point in self.domain and self._backend.contains(point)

    def __iter__(self) -> Iterator[Point]:
        return self._backend.points()

    def first(self, count: int) -> list[Point]:
        return list(islice(self, count))

    def __bool__(self) -> bool:
        return not self._backend.is_empty()

    def is_finite(self) -> bool:
        return self._backend.is_finite()

    def size(self) -> int | Literal["inf"]:
        return self._backend.size() if self.is_finite() else "inf"

    def _coerce(self, other: Language | Set[Point]) -> Language:
        if not isinstance(other, Language):
            return Language.of_points(other, self.domain)
        if other.domain != self.domain:
            raise InputError(f"the domains {self.domain} and {other.domain} differ")
        return other

    def __or__(self, other: Language | Set[Point]) -> Language:
        return Language(self.region | self._coerce(other).region, self.domain)

    def __and__(self, other: Language | Set[Point]) -> Language:
        return Language(self.region & self._coerce(other).region, self.domain)

    def __sub__(self, other: Language | Set[Point]) -> Language:
        return Language(self.region - self._coerce(other).region, self.domain)

    __ror__, __rand__ = __or__, __and__

    def __rsub__(self, other: Set[Point]) -> Language:
        return self._coerce(other) - self

    def __le__(self, other: Language | Set[Point]) -> bool:
        return not self - other

    def __ge__(self, other: Language | Set[Point]) -> bool:
        return self._coerce(other) <= self

    def __lt__(self, other: Language | Set[Point]) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: Language | Set[Point]) -> bool:
        return self >= other and not self <= other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Language | Set):
            return NotImplemented
        return self <= other and self >= other

    __hash__ = None  # type: ignore[assignment]

    def to_lim(self) -> str:
        return format_region(self.region, self.domain)

    def preview(self, count: int = 10) -> str:
        """The first points, such as `{0, 2, 4, ...}`."""
        shown: list[str] = []
        try:
            for point in islice(self, count + 1):
                shown.append("..." if len(shown) == count else format_point(point))
        except Inconclusive:
            shown.append("?")
        return "{" + ", ".join(shown) + "}"

    def __repr__(self) -> str:
        return self.to_lim() if self.name is None else f"{self.name} = {self.to_lim()}"

    def _repr_html_(self) -> str:
        return f"<code>{escape(repr(self))}</code> = {escape(self.preview())}"
