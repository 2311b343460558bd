"""What a built-in generator is."""

from collections.abc import Callable

from msgspec import Struct

from collections_lib.properties import Setting
from proofs.context import Context
from proofs.game import Refusal, Step
from verifier.inquiry import Inquiry


class BuiltIn(Struct, frozen=True):
    """`build` raises `Refusal` on a collection to which the generator does not apply."""

    name: str
    summary: str
    build: Callable[[Context], Step]
    settings: tuple[Setting, ...] = ("discrete",)
    takes_pairs: bool = False

    def start(self, context: Context) -> Step:
        if context.pairs and not self.takes_pairs:
            raise Refusal("it does not play the game of pairs")
        return self.build(context)


def finite_dimension(inquiry: Inquiry, name: str = "closure_dimension") -> int:
    verdict = inquiry.verdict(name)
    if not isinstance(verdict.value, int):
        raise Refusal(f"it needs a finite closure dimension, but {verdict}")
    return verdict.value
