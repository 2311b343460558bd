"""The table of theorems: the `THEOREMS` of every module in this package."""

import pkgutil
from functools import cache
from importlib import import_module

from collections_lib.properties import Setting
from verifier.kernel.clauses import Theorem


@cache
def table(setting: Setting) -> dict[str, Theorem]:
    """By statement, in the order in which they are tried."""
    modules = [import_module(m.name) for m in pkgutil.iter_modules(__path__, f"{__name__}.")]
    return {str(t): t for module in modules for t in module.THEOREMS if t.setting == setting}
