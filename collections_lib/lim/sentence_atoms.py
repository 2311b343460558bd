"""Reading the atoms of a sentence. Each reader gives None for what is no form of a sentence."""

from lark import Tree

from collections_lib.lim.expectations import property_name, read_property
from collections_lib.lim.expressions import read_formula
from collections_lib.lim.sentence_scope import SentenceScope
from collections_lib.lim.sentence_sets import read_argument
from collections_lib.lim.trees import Node, text_of
from collections_lib.logic.formulas import Formula, all_of
from collections_lib.logic.sentences import named_property, some
from collections_lib.properties import Property


def read_atom(node: Node, scope: SentenceScope) -> Formula | None:
    children = node.children
    match node.data:
        case "name":
            return _property(node, scope)
        case "call" if text_of(children[0]) == "consistent":
            sample, name = read_argument(node, scope), scope.made_up_quantifier("V")
            return some("language", name, sample.inside(sample.unknown(name)))
        case "call" if f"{text_of(children[0])}(1)" in scope.vocabulary.numeric:
            return _property(node, scope)
        case "comparison" if len(children) > 3:
            links = (children[index : index + 3] for index in range(0, len(children) - 1, 2))
            return all_of([read_formula(Tree("comparison", link), scope) for link in links])
    return None


def _property(node: Node, scope: SentenceScope) -> Formula:
    name, numeric = property_name(node, scope), scope.vocabulary.numeric
    if name not in numeric:
        if name in scope.names or name in scope.points or name in scope.languages:
            raise scope.error(node, f"'{name}' is not true or false; expected a sentence here")
        read_property(node, scope, (Property(each, "", "") for each in numeric))  # says why not
    if numeric[name]:
        raise scope.error(node, f"'{name}' is a number; a sentence can name a Boolean property")
    scope.mentions.append(node)
    return named_property(name)
