"""The one compiler of an alphabet, whose automata all questions about words share."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verifier.kernel.theories.words.compilation import Compiler


@lru_cache(maxsize=4)
def compiler(alphabet: str) -> Compiler:
    from verifier.kernel.theories.words.compilation import Compiler

    return Compiler(alphabet)
