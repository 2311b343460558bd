"""The built-in generators. Each module of this package lists some in a tuple `GENERATORS`."""

from collections.abc import Callable

from msgspec import Struct

from collections_lib.properties import Setting
from proofs.context import Context
from proofs.game import Step
from proofs.plugins import discovered


class BuiltIn(Struct, frozen=True):
    """`build` raises `Refusal` on a collection to which the generator does not apply."""

    name: str
    summary: str
    build: Callable[[Context], Step]
    settings: tuple[Setting, ...] = ("discrete",)


def generators(setting: Setting) -> dict[str, BuiltIn]:
    return discovered(__name__, "GENERATORS", setting)
