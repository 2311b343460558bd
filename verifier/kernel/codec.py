"""Rules as JSON. Terms, formulas, sets and languages are `.lim` text there, and only there.

A text with variables for words, or unknown sets of them, is a list: the text, then `w` or `{X}`
for each.
"""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

import msgspec
from msgspec import Struct

from collections_lib.collection import Collection, Member
from collections_lib.domains import Domain
from collections_lib.lim.expressions import read_set
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import (
    format_formula,
    format_member,
    format_region,
    format_term,
    format_tuple,
)
from collections_lib.logic.formulas import FALSE, Formula
from collections_lib.logic.regions import Region, listed, set_atoms
from collections_lib.logic.terms import Term
from verifier.kernel.proof import Rejected, Rule, require
from verifier.kernel.rules import RULES

Json = Any


def write_rule(rule: Rule, domain: Domain) -> dict[str, Json]:
    return {"rule": type(rule).__name__, **_write(rule, domain)}


def read_rule(by: Mapping[str, Json], collection: Collection) -> Rule:
    """A name that a text does not bind is a variable or an unknown set; the rule checks them."""
    fields = dict(by)
    name = fields.pop("rule", None)
    require(isinstance(name, str) and name in RULES, "not a rule of the kernel")
    try:
        rule: Rule = _read(fields, RULES[name], collection)
    except (msgspec.ValidationError, TypeError) as error:
        raise Rejected(f"malformed {name}: {error}") from None
    return rule


def _text(value: Term | Formula | Region | Member, domain: Domain) -> str:
    match value:
        case Term():
            return format_term(value)
        case Formula():
            return format_formula(value)
        case Region() if value.formula == FALSE and value.arity != domain.arity:
            return f"{{ {format_tuple(value.point)} : false }}"
        case Region():
            return format_region(value, domain)
    return format_member(value, domain)


def _words(value: Term | Formula | Region | Member) -> frozenset[str]:
    if isinstance(value, Member):
        return value.words().union(*map(_words, value.set_arguments()))
    formula = value.formula if isinstance(value, Region) else value
    atoms = set_atoms(formula) if isinstance(formula, Formula) else []
    return value.words().union(f"{{{a.name}}}" for a in atoms if a.arguments[0].sort == "word")


def _write(value: Any, domain: Domain) -> Json:
    match value:
        case Term() | Formula() | Region() | Member():
            words = sorted(_words(value)) if domain.sort == "word" else []
            return [_text(value, domain), *words] if words else _text(value, domain)
        case Struct():
            given = ((f, getattr(value, f.name)) for f in _fields(type(value)).values())
            return {f.name: _write(each, domain) for f, each in given if each != f.default}
        case dict():
            return {key: _write(each, domain) for key, each in value.items()}
        case tuple():
            return [_write(each, domain) for each in value]
    return value


def _read(value: Json, kind: Any, collection: Collection) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in (Term, Formula, Region, Member):
        has_words = collection.domain.sort == "word" and isinstance(value, list) and value
        text, *words = msgspec.convert(value if has_words else [value], list[str])
        return _parsed(text, words, kind, collection)
    if origin is UnionType and arguments[1:] == (type(None),):
        return None if value is None else _read(value, arguments[0], collection)
    if origin is dict:
        entries = msgspec.convert(value, dict[str, Any]).items()
        return {key: _read(each, arguments[1], collection) for key, each in entries}
    if origin is tuple:
        items = msgspec.convert(value, list[Any])
        kinds = arguments[:1] * len(items) if arguments[-1] is ... else arguments
        require(len(kinds) == len(items), "a list has the wrong length")
        return tuple(_read(*pair, collection) for pair in zip(items, kinds, strict=True))
    if origin is None and issubclass(kind, Struct):
        given, known = msgspec.convert(value, dict[str, Any]), _fields(kind)
        require(given.keys() <= known.keys(), f"a {kind.__name__} has no such field")
        return kind(**{key: _read(given[key], known[key].type, collection) for key in given})
    return msgspec.convert(value, kind)


def _parsed(text: str, words: list[str], kind: type, collection: Collection) -> Any:
    fragments = Fragments(collection.domain).with_unknowns(text, words)
    if kind is Member:
        return fragments.member(text, collection)
    if kind is Region:
        points = read_set(*fragments.open(text))
        return points if points.arity else listed(collection.domain.arity, [])
    if kind is Formula:
        return fragments.formula(text)
    require(len(terms := fragments.terms(text)) == 1, "a tuple stands where a term belongs")
    return terms[0]


@cache
def _fields(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}
