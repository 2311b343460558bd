"""The library's structural definitions, from the sentences that the kernel reads."""

import re
import textwrap
from contextlib import suppress

from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.lim.sentences import read_sentence
from collections_lib.logic.formulas import Formula
from collections_lib.logic.sentences import Supremum, mentioned_properties
from collections_lib.properties import DEFINED, Property
from telltale.render.lean.translation import ANY_POINT, Scope, Untranslatable, lean_name
from verifier.kernel.theorems.recoding import INVARIANT

_WIDTH = 100
_BREAK = re.compile("([,→∧∨]|=>)(?= )")
# Over words, the sorts tell a point from a number, and a point is never a tuple of coordinates.
_ANY_DOMAIN = Domain("strings", alphabet="ab")
_BREADTH = (
    *("exact_breadth", "unambiguous", "approximate_breadth"),
    *("exhaustive", "strictly_exhaustive", "infinite_coverage"),
)
# These have no sentence. The library defines them as games, or in words of its own.
WRITTEN = (
    *("countable", "finitely_many", "finite_union", "list_size", "identifiable"),
    *("generatable", "non_uniformly_generatable", "uniformly_generatable"),
    *_BREADTH,
    *(f"stable_{name}" for name in _BREADTH),
)


def wrapped(code: str) -> str:
    """Indented, in lines that end after a connective, inside as few brackets as may be."""
    lines, rest, depth = [], f"  {code}", 0
    while len(rest) > _WIDTH and (ends := [each.end() for each in _BREAK.finditer(rest)]):
        fitting = [end for end in ends if _WIDTH // 4 < end <= _WIDTH] or ends[:1]
        end = min(fitting, key=lambda end: (_depth(rest[:end]), rest[end - 1] == ",", -end))
        lines.append(rest[:end])
        depth += _depth(lines[-1])
        rest = "  " * (2 + depth) + rest[end + 1 :]
    return "\n".join([*lines, rest])


def _depth(code: str) -> int:
    return code.count("(") - code.count(")")


def structural_definitions() -> dict[str, str]:
    """By property, for each sentence that means the same over any type of points."""
    found: dict[str, str] = {}
    for each in DEFINED.values():
        with suppress(Untranslatable, InputError):
            found[each.name] = _definition(each, {*found})
    return found


def library_sentence(name: str) -> Formula | Supremum:
    """As the library's definition has it. Words stand for the points."""
    return read_sentence(DEFINED[name].sentence or "", _ANY_DOMAIN)


def _definition(known: Property, earlier: set[str]) -> str:
    if known.sentence is None or "discrete" not in known.settings:
        raise Untranslatable("no sentence defines it for a discrete collection")
    if known.level is not None:
        raise Untranslatable("there is one for each level")
    over_n, over_z = (read_sentence(known.sentence, Domain(base)) for base in ("N", "Z"))
    if over_n != over_z and known.name not in INVARIANT:
        raise Untranslatable("it may depend on points that lie in no language")
    sentence = library_sentence(known.name)
    body = sentence.body if isinstance(sentence, Supremum) else sentence
    if not earlier.issuperset(mentioned_properties(body)):
        raise Untranslatable("it mentions a property that is not defined by then")
    keyword, kind = ("noncomputable def", "Number") if known.numeric else ("def", "Prop")
    return "\n".join(
        [
            *_documentation(known),
            f"{keyword} {lean_name(known.name)} (C : Collection {ANY_POINT}) : {kind} :=",
            wrapped(Scope(ANY_POINT).sentence(sentence)),
        ]
    )


def _documentation(known: Property) -> list[str]:
    sentences = (f"{text[0].upper()}{text[1:]}." for text in (known.meaning, known.source) if text)
    return textwrap.wrap(f"/-- {' '.join(sentences)} -/", _WIDTH, break_on_hyphens=False)
