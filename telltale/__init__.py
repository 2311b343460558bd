"""Telltale: a formal checker for language identification and generation in the limit.

>>> import telltale
>>> telltale.check("co_singletons", only=["angluin"])["angluin"].value
False

Names are imported on first use, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "collections_lib.builder": ("Builder",),
    "collections_lib.collection": ("Collection",),
    "collections_lib.errors": ("InputError",),
    "telltale.checking": ("check",),
    "telltale.certificates": ("verify",),
    "telltale.loading": ("load", "parse", "catalogue"),
    "telltale.results": ("Result",),
    "telltale.sets": ("language", "oracles"),
    "telltale.truncation": ("truncate", "from_membership"),
    "telltale.games": ("play", "hunt", "replay", "rates", "Output", "Notion", "criteria"),
    "telltale.metric": ("scales", "covering_number", "packing_number"),
    "telltale.search": ("find",),
    "telltale.site": ("report",),
    "verifier.kernel.proof": ("Rejected",),
    "verifier.kernel.solver": ("Inconclusive",),
    "verifier.languages": ("Language",),
    "verifier.oracles": ("Oracles",),
    "verifier.verdict": ("Verdict", "UndecidedError"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'telltale' has no attribute '{name}'")
    return getattr(import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return sorted(_HOME_OF)
