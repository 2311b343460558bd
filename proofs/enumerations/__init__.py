"""The table of the orders in which a target is revealed."""

from functools import partial

from msgspec.structs import replace

from collections_lib.properties import Setting
from proofs.enumerations import covers, orders
from proofs.enumerations.contamination import contaminated
from proofs.enumerations.orders import Enumeration
from proofs.tables import by_name

__all__ = ["Enumeration"]

ENUMERATIONS = tuple(
    replace(each, points=partial(contaminated, each.points))
    for each in (*covers.ENUMERATIONS, *orders.ENUMERATIONS)
)


def enumerations(setting: Setting) -> dict[str, Enumeration]:
    return by_name(ENUMERATIONS, setting)
