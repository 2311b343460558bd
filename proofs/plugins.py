"""Finding notions, generators, enumerations and adversaries: each is an entry of a module."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from collections_lib.errors import InputError, suggestion
from collections_lib.properties import Setting

T = TypeVar("T")


@cache
def discovered(package: str, table: str, setting: Setting) -> dict[str, Any]:
    """By name, the entries for this setting in the tuple `table` of each module of the package."""
    modules = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
    return {
        entry.name: entry
        for module in modules
        for entry in getattr(import_module(module.name), table, ())
        if setting in entry.settings
    }


def named(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        hint = suggestion(name, known) or f"; the choices are {', '.join(known)}"
        raise InputError(f"unknown {what} '{name}'{hint}")
    return known[name]
