"""Which binder each name belongs to, and the binders that may have been meant to bind nothing.

A binder may take a name that is in use. It is in doubt if the hidden name is then left with no
effect, or if it stands beside new names, as `i` does in `{ (n, i) : n in N }`.
"""

from collections.abc import Iterator, Mapping, Sequence

from lark import Tree
from msgspec import Struct, field

from collections_lib.lim.ambiguities.ambiguity import Ambiguity
from collections_lib.lim.builders import plain_names, ranges_and_conditions
from collections_lib.lim.scope import Scope
from collections_lib.lim.syntax import Edit, span
from collections_lib.lim.trees import Node, text_of, unbracketed
from collections_lib.logic.terms import fresh, variable


class _Name(Struct, frozen=True):
    kind: str
    places: list[Node]  # the first one introduces it
    uses: list[Node] = field(default_factory=list)  # those places that give it an effect


class _Hiding(Struct, frozen=True):
    inner: _Name
    outer: _Name
    beside_new_names: bool


class _Known(Struct, frozen=True):
    names: Mapping[str, _Name]
    scope: Scope


class Bindings:
    """`visited` has every node, with a scope in which its terms can be read."""

    def __init__(self, tree: Node, scope: Scope) -> None:
        self.visited: list[tuple[Node, Scope]] = []
        self._tree, self._source = tree, scope.source
        self._hidings: list[_Hiding] = []
        self._in_claims = False
        known = _Known({}, scope.trial())
        if tree.data == "file":
            self._file(tree.children, known)
        else:
            self._walk(tree, known)

    def hidden(self) -> Iterator[Ambiguity]:
        doubtful = [h for h in self._hidings if h.beside_new_names or not h.outer.uses]
        if not doubtful:
            return
        taken = set(map(text_of, self._tree.find_data("name")))
        for inner, outer in ((each.inner, each.outer) for each in doubtful):
            name, first = text_of(inner.places[0]), self._source.locate(outer.places[0])
            (new,) = fresh([name], taken)
            taken.add(new)
            message = (
                f"'{name}' is already a {outer.kind} (line {first.line}, column {first.column}), "
                f"so this can be read two ways; for a new variable rename it, as in {new}; to mean "
                f"the {outer.kind}, bind only the other names, as in {{ (n, {name}) for n in N }}"
            )
            # Proofs speak of a family's parameters by name, so those keep theirs.
            renamed = outer if inner.kind == "parameter" else inner
            edits = [Edit(*place, new) for place in set(map(span, renamed.places))]
            yield Ambiguity(self._source.locate(inner.places[0]), message, edits)

    def _file(self, statements: Sequence[Node], known: _Known) -> None:
        for keyword, kind in (("const", "constant"), ("let", "set")):
            for name, value in (each.children for each in statements if each.data == keyword):
                self._walk(value, self._bind(name.children[1:], known, "parameter"))
                known = _Known({**known.names, text_of(name): _Name(kind, [name])}, known.scope)
        families = {}
        for name, body, binders in (s.children for s in statements if s.data == "language"):
            families[text_of(name)] = self._binders(binders, known, "parameter", known)
            self._walk(body, families[text_of(name)])
        self._in_claims = True
        for statement in statements:
            match statement.data:
                case "domain" | "alphabet" | "scales" | "claim":
                    self._walk(statement, known)
                case "property":
                    self._walk(statement.children[1], known)
                case "expect":
                    self._walk_all(statement.children[2::2], known)  # the value and the scales
                case "space":
                    self._space(statement, known)
                case "witness":
                    self._witness(statement, known, families)

    def _space(self, statement: Node, known: _Known) -> None:
        space, details = unbracketed(statement.children[0]), statement.children[1]
        if space.data == "raised":
            self._walk(space.children[1], known)
        elif space.data == "name" and text_of(space) == "l2":
            self._walk_all([details], known)

    def _witness(self, statement: Node, known: _Known, families: Mapping[str, _Known]) -> None:
        kind, subject, body, binders = statement.children
        outer = known  # a binder that repeats a parameter is reported with the witness's form
        if subject is not None:
            # A decoy's subject is one language. Any other is a family, with its parameters.
            if not text_of(kind).endswith("decoy"):
                name = subject.children[0] if subject.data == "call" else subject
                known = families.get(text_of(name), known)
            self._walk_all([subject] if subject.data == "call" else [], known)
        self._walk(body, self._binders(binders, known, "variable", outer))

    def _walk_all(self, nodes: Sequence[object], known: _Known) -> None:
        for node in nodes:
            if isinstance(node, Tree):
                self._walk(node, known)

    def _walk(self, node: Node, known: _Known) -> None:
        self.visited.append((node, known.scope))
        children = node.children
        match node.data:
            case "name" if text_of(node) in known.names:
                name = known.names[text_of(node)]
                name.places.append(node)
                if name.kind == "variable" or not self._in_claims:
                    name.uses.append(node)
            case "call":
                self._walk_all(children[1:], known)
            case "exists" | "forall":
                self._walk(
                    children[1], self._ranges(children[0].children, known, "variable", known)
                )
            case "image":
                self._walk(children[0], self._binders(children[1], known, "variable", known))
            case "builder":
                self._builder(unbracketed(children[0]), children[1:], known)
            case _:
                self._walk_all(children, known)

    def _builder(self, head: Node, body: Sequence[Node], known: _Known) -> None:
        point, *within = head.children if head.data == "member" else [head]
        if plain_names(point) is None:
            ranges, conditions = ranges_and_conditions(body)
            self._walk_all([head, *conditions], self._ranges(ranges, known, "variable", known))
        else:
            self._walk_all(within, known)
            inner = self._bind([point], known, "variable")
            self._note_hidings(known, inner, known)
            self._walk_all(body, inner)

    def _binders(self, node: Node | None, known: _Known, kind: str, outer: _Known) -> _Known:
        if node is None:
            return known
        inner = self._ranges(node.children[0].children, known, kind, outer)
        self._walk_all(node.children[1:], inner)
        for name in _introduced(known, inner).values():
            name.uses.clear()  # a range or a `where` only restricts it
        return inner

    def _ranges(self, ranges: Sequence[Node], known: _Known, kind: str, outer: _Known) -> _Known:
        inner = known
        for binder in ranges:
            patterns = [child for child in binder.children if isinstance(child, Tree)]
            if binder.data == "unsorted":
                inner = self._ranges(patterns, inner, kind, outer)
                continue
            if binder.data in ("range", "subset"):
                self._walk(patterns.pop(), inner)
            elif binder.data == "name":
                patterns = [binder]
            inner = self._bind(patterns, inner, kind)
        self._note_hidings(known, inner, outer)
        return inner

    def _bind(self, patterns: Sequence[Node], known: _Known, kind: str) -> _Known:
        nodes = [name for pattern in patterns for name in pattern.find_data("name")]
        new = {text_of(node): _Name(kind, [node]) for node in nodes}
        scope = known.scope.define({name: variable(name) for name in new})
        return _Known({**known.names, **new}, scope)

    def _note_hidings(self, known: _Known, inner: _Known, outer: _Known) -> None:
        """Only the names of `outer` count as hidden."""
        mixed = len(inner.names) > len(known.names)
        self._hidings += [
            _Hiding(new, known.names[name], mixed)
            for name, new in _introduced(known, inner).items()
            if name in outer.names
        ]


def _introduced(known: _Known, inner: _Known) -> dict[str, _Name]:
    return {name: new for name, new in inner.names.items() if new is not known.names.get(name)}
