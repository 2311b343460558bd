"""The methods that find witnesses: a package for each kind of collection, a module a property.

A module's `METHODS` maps property names to methods. A method yields findings until one is
accepted, and may raise `Undecided` to say why it has none. Those in `general` run first.
"""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from collections_lib.collection import Kind
from verifier.verdict import Finding

if TYPE_CHECKING:
    from verifier.inquiry import Inquiry

Method = Callable[["Inquiry"], Iterable[Finding]]


@cache
def methods(kind: Kind, name: str) -> list[Method]:
    packages = [import_module(f"{__name__}.{folder}") for folder in ("general", kind)]
    tables = [
        getattr(import_module(module.name), "METHODS", {})
        for package in packages
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    return [table[name] for table in tables if name in table]
