"""A collection about which only a membership function is known."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import tee
from typing import Any

from collections_lib.collection import Collection
from collections_lib.domains import Domain


class Membership:
    """`contains(index, point)` says whether the language with that index has the point."""

    def __init__(
        self,
        contains: Callable[[Any, Any], object],
        indices: Iterable[object],
        domain: Domain,
        title: str | None = None,
    ) -> None:
        self.contains, self.domain = contains, domain
        (self._indices,) = tee(indices, 1)  # a generator can be read only once
        # What reports show in place of a file. It has no families to reason about.
        self.outline = Collection("<membership function>", domain, (), (), "", title=title)

    def indices(self) -> Iterator[object]:
        return copy(self._indices)

    def __repr__(self) -> str:
        return f"<Collection by membership over {self.domain}>"
