"""Reading one term, set or language name: the parts of witnesses, targets and user input."""

from collections import abc
from collections.abc import Mapping
from functools import lru_cache

from lark import Tree

from collections_lib.collection import Argument, Collection, Member
from collections_lib.domains import Domain
from collections_lib.lim.arithmetic import read_point, read_term
from collections_lib.lim.builders import plain_names
from collections_lib.lim.expressions import read_formula, read_set
from collections_lib.lim.literals import read_domain
from collections_lib.lim.members import read_member
from collections_lib.lim.metric import read_scales
from collections_lib.lim.reader import read_text
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Source
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.logic.formulas import Formula
from collections_lib.logic.regions import Region, unknown_set
from collections_lib.logic.terms import Term, sorted_variables, variable
from collections_lib.spaces import Scales


@lru_cache(maxsize=4096)
def _parsed(text: str) -> tuple[Source, Node]:
    source = Source(text, "<text>")
    return source, source.tree("expr")


def _unbound(node: Node) -> set[str]:
    """Of the ways to bind a name, this knows those that the printer uses."""
    if node.data == "name":
        return {text_of(node)}
    inner = set[str]().union(*[_unbound(each) for each in node.children if isinstance(each, Tree)])
    if node.data == "builder":
        head = unbracketed(node.children[0])
        return inner.difference(
            plain_names(head.children[0] if head.data == "member" else head) or ()
        )
    if node.data in ("exists", "forall"):
        ranges = node.children[0].children
        return inner.difference(*[_unbound(name) for each in ranges for name in each.children[:-1]])
    return inner


class Fragments:
    """Reads texts over a domain. A text may use the given names and no others."""

    def __init__(self, domain: Domain, names: Mapping[str, Argument] | None = None) -> None:
        self.domain = domain
        self._names = dict(names or {})
        self._taken = frozenset(name for value in self._names.values() for name in value.free)

    @classmethod
    def of(cls, collection: Collection) -> "Fragments":
        """With the collection's constants and `let` sets in force."""
        return cls(collection.domain, dict(collection.definitions))

    def given(self, names: Mapping[str, Argument]) -> "Fragments":
        return Fragments(self.domain, {**self._names, **names})

    def over(self, names: abc.Collection[str]) -> "Fragments":
        """With these integer variables too."""
        return self.given(dict(zip(names, map(variable, names), strict=True)))

    def with_unknowns(self, text: str, words: abc.Container[str] = ()) -> "Fragments":
        """With each name that the text leaves unbound: an unknown set if it stands after `in`,
        and otherwise a variable. `words` has `w` for a word, and `{X}` for a set of them.
        """
        tree = _parsed(text)[1]
        unbound = list(_unbound(tree))
        names: dict[str, Argument] = dict(
            zip(unbound, sorted_variables(unbound, words), strict=True)
        )
        for node in tree.find_pred(lambda each: each.data in ("member", "non_member")):
            point, where = map(unbracketed, node.children)
            if where.data == "name":
                arity = len(point.children) if point.data == "tuple" else 1
                names[text_of(where)] = unknown_set(text_of(where), arity)
        names |= {name: unknown_set(name, 1, "word") for name in unbound if f"{{{name}}}" in words}
        return self.given(names)

    def inside(self, member: Member) -> "Fragments":
        """With the family's parameters standing for the member's arguments."""
        names = [parameter.name for parameter in member.family.parameters]
        return self.given(dict(zip(names, member.arguments, strict=True)))

    def open(self, text: str) -> tuple[Node, Scope]:
        """The parse tree and its scope, which collects the side conditions as it is read."""
        source, tree = _parsed(text)
        return tree, Scope(source, self.domain, self._names, self._taken, [])

    def term(self, text: str) -> Term:
        return read_term(*self.open(text))

    def terms(self, text: str) -> tuple[Term, ...]:
        """One term, or a tuple of any length."""
        return read_point(*self.open(text))

    def values(self, text: str) -> tuple[Term, ...]:
        """Like `terms`, but a tuple may have words in it."""
        node, scope = self.open(text)
        parts = node.children if node.data == "tuple" else [node]
        return tuple(term for part in parts for term in read_point(part, scope))

    def point(self, text: str) -> tuple[Term, ...]:
        point = self.terms(text)
        if len(point) != self.domain.arity:
            node, scope = self.open(text)
            raise scope.error(node, f"wrong arity: the domain is {self.domain}")
        return point

    def formula(self, text: str) -> Formula:
        return read_formula(*self.open(text))

    def region(self, text: str) -> Region:
        """A set with the domain's number of coordinates. It is not cut to the domain."""
        return read_set(*self.open(text), self.domain.region.point)

    def scales(self, text: str) -> Scales:
        """Such as `2, 1/2`."""
        node, scope = self.open(f"({text})")
        if node.data != "tuple" or len(node.children) != 2:
            raise scope.error(node, "expected two scales, the adversary's and the generator's")
        return read_scales(node.children, scope)

    def member(self, text: str, collection: Collection) -> Member:
        """Such as `All` or `L(t + 1, {1, 2})`. The caller must check `admissible`."""
        node, scope = self.open(text)
        if node.data not in ("name", "call"):
            raise scope.error(node, "expected the name of a language, such as L(3)")
        name = node.children[0] if node.data == "call" else node
        return read_member(node, collection.family(text_of(name)), scope)


def domain_named(text: str) -> Domain:
    """Such as `N`, `Z^2` or `strings over "ab"`."""
    if text.lstrip().startswith("strings"):
        return read_text(f"domain {text} language L = {{}}").domain
    return read_domain(*Fragments(Domain("Z")).open(text))
