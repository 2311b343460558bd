"""Phrases that the explanations of several rules share."""

from __future__ import annotations

from collections.abc import Iterable

from collections_lib.collection import Member
from collections_lib.domains import Domain
from collections_lib.lim.printing import (
    format_language,
    format_term,
)
from collections_lib.logic.terms import variable
from verifier.kernel.definitions.witnesses import Radius
from verifier.prose import Explanation, formulas

SIZE_MEANS = "$size$ is the largest absolute value in its integers and finite sets"


def radius_text(radius: Radius, size: str = "size") -> str:
    return format_term(variable(size) * radius.slope + radius.offset)


def named_languages(members: Iterable[Member], domain: Domain) -> Explanation:
    return formulas(" and ", dict.fromkeys(format_language(member, domain) for member in members))


def so_many(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
