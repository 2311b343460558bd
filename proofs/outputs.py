"""What a generator returns, and the one form in which it is judged."""

from collections.abc import Callable, Set
from itertools import islice
from typing import Any

from msgspec import Struct

from collections_lib.domains import Point
from collections_lib.errors import InputError
from proofs.context import Context
from proofs.trace import Kind
from verifier.languages import Language
from verifier.languages.language import native


class Output(Struct, frozen=True):
    """A support, with the first point of its enumeration or the name of a guessed language.

    `first` defaults to the support's first point in the canonical order, and the support to the
    guessed language.
    """

    support: Language | Set[Point] | Point | Callable[[Point], bool] | None = None
    first: Point | None = None
    guess: str | None = None


class Move(Struct, frozen=True):
    """An output that has been checked. Of a predicate, `support` has only the `window`."""

    kind: Kind
    support: Language
    first: Point | None = None
    guess: str | None = None
    window: Language | None = None


class Prefixes:
    """The domain's first points, x_1 to x_n."""

    def __init__(self, context: Context) -> None:
        self._rest = iter(context.domain)
        self._sets = [Language.of_points((), context.domain)]
        self.points: list[Point] = []

    def __getitem__(self, count: int) -> Language:
        for point in islice(self._rest, max(0, count - len(self.points))):
            self.points.append(point)
            self._sets.append(self._sets[-1] | {point})
        return self._sets[count]


def move_of(returned: Any, context: Context, prefixes: Prefixes, window: int) -> Move:
    """Raises `InputError` for what is no output. A predicate is asked about `window` points."""
    output = returned if isinstance(returned, Output) else Output(returned)
    support, first = native(output.support), native(output.first)
    domain, tested = context.domain, None
    kind: Kind = "language"
    if output.guess is not None:
        if not isinstance(output.guess, str):
            raise InputError(f"a guess is a name such as 'L(3)', not {_brief(output.guess)}")
        guessed = context.oracles.language(output.guess)
        support = guessed if support is None else support
    if support is None:
        kind, support = "nothing", prefixes[0]
    elif isinstance(support, Language):
        if support.domain != domain:
            raise InputError(f"its language is over {support.domain}, but the domain is {domain}")
    elif isinstance(support, Set):
        support = Language.of_points(support, domain)
    elif callable(support):
        kind, tested = "predicate", prefixes[window]
        support = Language.of_points(filter(support, prefixes.points[:window]), domain)
    elif type(support) in ((str,) if domain.base == "strings" else (int, tuple)):
        kind, support = "point", Language.of_points([support], domain)
    else:
        raise InputError(
            f"expected a language, a set, a point of {domain}, a predicate, an Output or None, "
            f"not {_brief(support)}"
        )
    if first is not None and first not in (domain if tested else support):
        raise InputError(f"its first point {first!r:.60} is not in its support")
    return Move(kind, support, first, output.guess, tested)


def _brief(value: object) -> str:
    return f"the {type(value).__name__} {value!r:.60}"
