"""A collection in Lean: its definition, and what a fact about it says.

With the library's `Definitions.lean`, this text is all that a reader of a verdict has to trust.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from collections_lib.collection import Collection, Family
from collections_lib.logic.formulas import Formula
from collections_lib.logic.sentences import Supremum, mentioned_properties
from telltale.api.escaping import one_line
from telltale.render.lean.clauses import number
from telltale.render.lean.definitions import (
    WRITTEN,
    library_sentence,
    structural_definitions,
    wrapped,
)
from telltale.render.lean.translation import (
    Scope,
    Untranslatable,
    bracketed,
    lean_name,
    point_type,
)
from verifier.kernel.definitions import definition
from verifier.kernel.proof import WHOLE, Fact, Rejected, View

_RELATIONS = {"=": "{} = {}", "<=": "{} ≤ {}", ">=": "{1} ≤ {0}"}


@cache
def _in_library() -> frozenset[str]:
    return frozenset([*WRITTEN, *structural_definitions()])


def comment(text: str) -> str:
    """A line comment has no terminator that the text could contain."""
    return "".join(f"-- {one_line(line)}".rstrip() + "\n" for line in text.splitlines())


def injection(index: int, count: int, proof: str) -> str:
    """Of one of so many disjuncts."""
    proof = f"Or.inl {bracketed(proof)}" if index < count - 1 else proof
    return "Or.inr (" * index + proof + ")" * index


def _qualified(namespace: str, name: str) -> str:
    """After a dot, a keyword is a name like any other."""
    bare = name.strip("«»")
    return f"{namespace}.{bare if bare.isascii() and bare[0].isalpha() else name}"


class Subject:
    """One view of a file. The whole file has `index` 0, and is called C."""

    def __init__(self, file: Collection, view: View, index: int) -> None:
        self.file, self.view, self.collection = file, view, view.of(file)
        self.name = f"C{index or ''}"
        # A subcollection shares the file's definitions.
        self._namespace = "Family" if view == View(view.on) else f"{self.name}.Family"
        self._defined = file if self._namespace == "Family" else self.collection
        if self.collection.space is not None:
            raise Untranslatable("the Lean library has no metric spaces")
        if self.collection.domain.sort == "word":
            raise Untranslatable("the Lean library has no words")
        self.point = point_type(self.collection.domain.arity)

    def family_name(self, family: Family) -> str:
        return _qualified(self._namespace, self._family_names[family.name])

    @cached_property
    def _family_names(self) -> dict[str, str]:
        names = (each.name for each in self._defined.families)
        return dict(Scope(self.point).with_variables(names).variables)

    def families(self) -> Iterator[str]:
        """The definitions of the languages."""
        texts = {each.name: each.text for each in self.file.statements if each.kind == "language"}
        for family in self._defined.families:
            scope, binders = self._parameters(family)
            head = " ".join(["def", self.family_name(family), *binders.values()])
            body = wrapped(scope.region(family.generic().region))
            said = comment(texts.get(family.name, "")) if self._defined is self.file else ""
            yield f"{said}{head} : Language {bracketed(self.point)} :=\n{body}\n"

    def definition(self) -> str:
        options = " ∨\n  ".join(self._options("K = {}"))
        head = f"def {self.name} : Collection {bracketed(self.point)}"
        said = "" if self.view == WHOLE else comment(f"C{self.view}")
        return f"{said}{head} := fun K =>\n  {options}\n"

    def _parameters(self, family: Family) -> tuple[Scope, dict[str, str]]:
        """With each parameter's name, its binder."""
        scope, binders = Scope(self.point, reserved=frozenset(["K"])), {}
        for each in family.parameters:
            if each.within is None:
                scope = scope.with_variables([each.name])
                name, kind = scope.variables[each.name], "Int"
            else:
                scope = scope.with_set(each.name)
                name, kind = scope.sets[each.name], f"{scope.type_of(each.within)} → Prop"
            binders[name] = f"({name} : {kind})"
        return scope, binders

    def _options(self, claim: str) -> Iterator[str]:
        """For each family, that the claim holds of one of its members."""
        for family in self.collection.families:
            scope, binders = self._parameters(family)
            said = claim.format(" ".join([self.family_name(family), *binders]))
            guard = scope.conjunct(family.generic().admissible, [p.name for p in family.parameters])
            yield f"(∃ {' '.join(binders.values())}, {guard} ∧ {said})" if binders else said

    def by_families(self) -> str:
        """The lemma `C.some`: a language with a property is a member of a family."""
        families, forwards, backwards = self.collection.families, [], []
        for index, family in enumerate(families):
            names = [f"p{i}" for i in range(len(family.parameters))]

            def packed(last: str, names: Sequence[str] = names) -> str:
                return f"⟨{', '.join([*names, 'range', last])}⟩" if names else last

            def chosen(proof: str, index: int = index) -> str:
                return injection(index, len(families), proof)

            forwards.append((packed("rfl"), chosen(packed("h"))))
            backwards.append((packed("h"), f"⟨_, {chosen(packed('rfl'))}, h⟩"))
        (these, there), (those, back) = (zip(*each, strict=True) for each in (forwards, backwards))
        return (
            f"theorem {self.name}.some {{K : Language {bracketed(self.point)} → Prop}} :\n"
            f"    (∃ L, {self.name} L ∧ K L) ↔\n      "
            + " ∨\n      ".join(self._options("K ({})"))
            + f" := by\n  constructor\n  · rintro ⟨_, {' | '.join(these)}, h⟩\n"
            + "".join(f"    · exact {each}\n" for each in there)
            + f"  · rintro ({' | '.join(those)})\n"
            + "".join(f"    · exact {each}\n" for each in back)
        )

    def sentence(self, name: str) -> Formula | Supremum:
        """The one that the property's Lean definition was made from."""
        try:
            concrete = definition(self.collection, name)
        except Rejected:
            raise Untranslatable(f"the Lean library has no proof rule for {name}") from None
        return library_sentence(name) if name in _in_library() else concrete

    def own_properties(self, name: str) -> dict[str, str]:
        """The definitions that the property needs beyond the library's, by their Lean names."""
        if name in _in_library():
            return {}
        own = self._property_name(name)
        sentence = self.sentence(name)
        mentioned = mentioned_properties(
            sentence.body if isinstance(sentence, Supremum) else sentence
        )
        found = {k: v for each in mentioned for k, v in self.own_properties(each).items()}
        scope = Scope(
            self.point, properties={each: self._property_name(each) for each in mentioned}
        )
        head, kind = (
            ("noncomputable def", "Number") if isinstance(sentence, Supremum) else ("def", "Prop")
        )
        said = "".join(comment(each.text) for each in self.file.own_properties if each.name == name)
        text = f"{said}{head} {own} (C : Collection {bracketed(self.point)}) : {kind} :=\n"
        return found | {own: f"{text}{wrapped(scope.sentence(sentence))}\n"}

    def _property_name(self, name: str) -> str:
        if name in _in_library():
            return lean_name(name)
        own = [each.name for each in self.file.own_properties]
        if name in own:
            return _qualified("Property", Scope(self.point).with_variables(own).variables[name])
        try:
            definition(self.collection, name)
        except Rejected:
            raise Untranslatable(f"the Lean library does not define {name}") from None
        return f"Property.{lean_name(name)}"

    def statement(self, fact: Fact) -> str:
        said = f"{self._property_name(fact.property)} {self.name}"
        if isinstance(fact.value, bool):
            return said if fact.value else f"¬ {said}"
        return _RELATIONS[fact.relation].format(said, number(fact.value))
