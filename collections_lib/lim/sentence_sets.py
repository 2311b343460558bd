"""Reading the sets that only a sentence has."""

from collections_lib.collection import Family
from collections_lib.errors import suggestion
from collections_lib.lim.expressions import read_set
from collections_lib.lim.members import read_member
from collections_lib.lim.quantifiers import read_builder
from collections_lib.lim.sentence_scope import SentenceScope
from collections_lib.lim.trees import Node, text_of
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import every


def read_sentence_set(node: Node, scope: SentenceScope) -> Region | None:
    """None for a set that is read as anywhere else."""
    match node.data:
        case "whole_domain":
            return scope.domain.region
        case "name":
            return _named(node, scope)
        case "call" if (name := text_of(node.children[0])) in scope.functions:
            if name in scope.vocabulary.families:
                raise scope.error(node, _named_twice(name))
        case "call":
            return _called(node, scope)
        case "builder" if (built := read_builder(node, scope)) is not None:
            return built
    return None


def read_argument(call: Node, scope: SentenceScope) -> Region:
    """The `T` of `closure(T)` or `consistent(T)`."""
    name, *arguments = call.children
    if len(arguments) != 1 or arguments[0] is None:
        raise scope.error(call, f"{text_of(name)} takes one set")
    return read_set(arguments[0], scope, scope.domain.region.point)


def _named(node: Node, scope: SentenceScope) -> Region | None:
    name = text_of(node)
    family, value = scope.vocabulary.families.get(name), scope.names.get(name)
    if family is not None and value is None:
        return _member(node, family, scope)
    if isinstance(value, Region) and family is not None and not family.parameters:
        raise scope.error(node, _named_twice(name))
    return None


def _named_twice(name: str) -> str:
    return f"'{name}' names both a language and a 'let' set; rename one of them"


def _called(call: Node, scope: SentenceScope) -> Region:
    name, families = text_of(call.children[0]), scope.vocabulary.families
    if name == "closure":
        if name in families and families[name].parameters:
            raise scope.error(call, "'closure' also names a family here; rename the family")
        return _closure(read_argument(call, scope), scope)
    if name in families:
        return _member(call, families[name], scope)
    if name in scope.languages and name not in scope.names:
        scope.look_up(call.children[0])
    raise scope.error(call, f"unknown set '{name}(...)'{suggestion(name, ['closure', *families])}")


def _closure(sample: Region, scope: SentenceScope) -> Region:
    name = scope.made_up_quantifier("W")
    language = sample.unknown(name)
    covers = sample.inside(language)
    return sample.like(
        sample.free,
        lambda x: (
            scope.domain.region.contains(x)
            & every("language", name, covers.implies(language.contains(x)))
        ),
    )


def _member(node: Node, family: Family, scope: SentenceScope) -> Region:
    member = read_member(node, family, scope)
    message = f"these arguments can be outside the range of {family.name}"
    scope.require(node, member.admissible, message)
    return member.region
