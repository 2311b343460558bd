"""Orders in which to reveal a target. Each module lists some in a tuple `ENUMERATIONS`."""

from msgspec import Struct

from collections_lib.properties import Setting
from proofs.game import Order
from proofs.plugins import discovered


class Enumeration(Struct, frozen=True):
    """`points(game, target)` may look at the game between points, and may end on a finite set."""

    name: str
    summary: str
    points: Order
    settings: tuple[Setting, ...] = ("discrete", "metric")
    random: bool = False  # it depends on the seed
    adaptive: bool = False  # it depends on the generator's moves


def enumerations(setting: Setting) -> dict[str, Enumeration]:
    return discovered(__name__, "ENUMERATIONS", setting)
