"""Finding notions, generators, enumerations and adversaries: each is an entry of a module."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from collections_lib.errors import InputError, suggestion
from collections_lib.properties import Setting
from verifier.kernel.discovery import modules_of

T = TypeVar("T")


@cache
def discovered(package: str, table: str, setting: Setting) -> dict[str, Any]:
    """By name, the entries for this setting in the tuple `table` of each module of the package."""
    return {
        entry.name: entry
        for module in modules_of(package)
        for entry in getattr(module, table, ())
        if setting in entry.settings
    }


def named(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        hint = suggestion(name, known) or f"; the choices are {', '.join(known)}"
        raise InputError(f"unknown {what} '{name}'{hint}")
    return known[name]
