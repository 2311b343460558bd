"""Sorting what follows `for` into ranges and conditions.

`for i >= 1, F ⊆ N finite, i in F` has two ranges and two conditions. A comparison binds its
subject, unless the list gives that a range: the left side, or what stands between two bounds.
"""

from collections.abc import Iterator, Sequence

from lark import Token, Tree

from collections_lib.lim.builders import ABOVE, BELOW, SHARED_BOUNDS, plain_names, shared_bounds
from collections_lib.lim.sentence_forms import INCLUSIONS, PROPER_INCLUSIONS, without_range
from collections_lib.lim.trees import Node, Text, all_of_nodes, compared, made, text_of
from collections_lib.limits import MAX_PARAMETERS

_FORMULAS = ("comparison", "member", "non_member", "divides", "negated", "conjunction", "sized")


class _Prefix(str):
    """A size that stands before its name, and so says nothing of earlier names."""


class BinderLists:
    def __init__(self, source: Text, declared: set[str]) -> None:
        self._source, self._declared = source, declared

    def arrange(self, node: Node) -> None:
        """Rewrite the binders of a language, a witness, an image or a quantifier."""
        if node.data in ("language", "witness", "image") and node.children[-1] is not None:
            binders = node.children[-1]
            ranges, where = binders.children
            if not ranges.children:  # a witness's `where` may stand alone
                return
            found = _List(self._source, self._declared, node, ranges.children)
            conditions = found.conditions + ([] if where is None else [where])
            binders.children = [made(ranges, "ranges", *found.ranges), all_of_nodes(conditions)]
        elif node.data in ("exists", "forall"):
            self._quantifier(node)

    def _quantifier(self, node: Node) -> None:
        """`forall i >= 1: ...`."""
        ranges, body = node.children
        conditions = []
        kept: list[Node] = []
        ranged: set[Node] = set()
        for binder in ranges.children:
            if binder.data != "bounded":
                kept.append(binder)
                if binder.data == "range":
                    ranged.update(*[each.find_data("name") for each in binder.children[:-1]])
                continue
            *names, relation, bound = binder.children
            symbol = text_of(relation)
            if symbol not in BELOW + ABOVE or any(name.data != "name" for name in names):
                raise self._source.error(binder, without_range(self._source.excerpt(names[0])))
            conditions += [compared(name, symbol, bound) for name in names]
            if new := [name for name in names if name not in ranged]:
                kept.append(made(binder, "range", *new, _implied(binder, symbol in ABOVE)))
                ranged.update(new)
        ranges.children = kept
        if (guard := all_of_nodes(conditions)) is not None:
            joined = "implies" if node.data == "forall" else "conjunction"
            node.children[1] = made(body, joined, guard, body)


def sized(name: Node, size: str, source: Text) -> Node:
    """The condition `F finite`."""
    if size == "nonempty":
        return compared(name, "!=", made(name, "empty"))
    if size not in ("finite", "infinite"):
        raise source.error(name, f"write: {size} {text_of(name)} subset ...")
    return made(name, "sized", Token("SIZE", size), name)


def _implied(place: Node, from_below: bool) -> Node:
    """The integers, as the range of a name that only has bounds."""
    return made(place, "bounded_below" if from_below else "bounded_above")


class _List:
    def __init__(self, source: Text, declared: set[str], owner: Node, items: list[Node]) -> None:
        self._source, self._declared, self._owner = source, declared, owner
        self.ranges: list[Node] = []
        self.conditions: list[Node] = []
        self._bound: set[str] = set()
        items = _with_dots_as_ranges(items, source)
        bodies = [each.children[0] for each in items]
        for first in shared_bounds([b for b in bodies if isinstance(b, Tree)], declared):
            raise source.error(first, SHARED_BOUNDS)
        parts = [part for item in items for part in _parts(item)]
        self._ranged = {
            name
            for _, body in parts
            if body.data == "member"
            for name in plain_names(body.children[0]) or ()
        }
        waiting: list[Node] = []  # the `i` of `i, j in S`
        sizes: list[str] = []
        for written, body in parts:
            if body.data == "name" and written and text_of(body) in self._bound:
                self.conditions += [sized(body, size, source) for size in written]
                continue
            if waiting and written and isinstance(written[0], _Prefix):
                break  # `i, finite F subset N` gives i no range
            if sizes and not isinstance(sizes[-1], _Prefix):
                break  # and `F finite, G subset N` gives F none
            sizes += written
            if plain_names(body) is not None:
                waiting.append(body)
            else:
                self._item(waiting, sizes, body)
                waiting, sizes = [], []
        if waiting or not self.ranges:
            first = [*waiting, parts[0][1]][0]
            name = source.excerpt(next(first.find_data("name"), first))
            hint = f"say what '{name}' lies in, as in: {sizes[0]} {name} subset N" if sizes else ""
            raise source.error(first, hint or without_range(name))

    def _item(self, names: list[Node], sizes: list[str], body: Node) -> None:
        parts = body.children
        symbols = [text_of(each) for each in parts[1::2]] if body.data == "comparison" else []
        is_ordered = symbols and (set(symbols) <= {*BELOW} or set(symbols) <= {*ABOVE})
        if symbols and set(symbols) <= {*INCLUSIONS, *PROPER_INCLUSIONS}:
            if self._subsets(names, sizes, body):
                return
        elif sizes:
            raise self._source.error(body, f"only a set is {sizes[0]}, as in: finite F subset N")
        elif body.data == "member" and _is_pattern(parts[0]) and not self._tests(body, names):
            self._range(body, [*names, parts[0]], parts[1])
            return
        elif is_ordered and self._bounds(names, body):
            return
        if names:
            raise self._source.error(names[0], without_range(self._source.excerpt(names[0])))
        self.conditions.append(body)

    def _tests(self, member: Node, names: list[Node]) -> bool:
        """Whether this is the `i in F` of `for i in N, F subset N, i in F`."""
        point, values = ({*map(text_of, each.find_data("name"))} for each in member.children)
        return not names and point <= self._bound and not values.isdisjoint(self._bound)

    def _range(self, place: Node, patterns: Sequence[Node], values: Node) -> None:
        if len(self.ranges) == MAX_PARAMETERS:
            raise self._source.error(place, f"more than the limit of {MAX_PARAMETERS} variables")
        named = [made(p, "names", *p.children) if p.data == "tuple" else p for p in patterns]
        self.ranges.append(made(patterns[0] if patterns[1:] else place, "range", *named, values))
        self._bound.update(text_of(name) for each in patterns for name in each.find_data("name"))

    def _is_new(self, node: Node, item: Node) -> bool:
        if node.data != "name" or text_of(node) in self._bound | self._ranged:
            return False
        restricts = any(text_of(name) in self._bound for name in item.find_data("name"))
        return not (restricts and text_of(node) in self._declared)

    def _subsets(self, names: list[Node], sizes: list[str], body: Node) -> bool:
        *lower, subject, relation, within = body.children
        if subject.data != "name" or not (sizes or self._is_new(subject, body)):
            return False
        if not sizes and text_of(subject) in self._declared:
            message = f"'{text_of(subject)}' already has a meaning here; choose another name"
            raise self._source.error(subject, message)
        # A set has one size; what else is said of it is a condition.
        size, *others = sorted(sizes or ["any"], key=("cofinite", "finite", *sizes, "any").index)
        for name in (*names, subject):
            if name.data != "name":
                raise self._source.error(name, without_range(self._source.excerpt(name)))
            self.ranges.append(made(name, "subset", Token("SIZE", size), name, within))
            self._bound.add(text_of(name))
            self.conditions += [sized(name, other, self._source) for other in others]
            if lower:
                self.conditions.append(made(body, "comparison", *lower, name))
            if text_of(relation) in PROPER_INCLUSIONS:
                self.conditions.append(compared(name, "!=", within))
        return True

    def _bounds(self, names: list[Node], body: Node) -> bool:
        sides, rising = body.children[::2], text_of(body.children[1]) in BELOW
        if len(sides) > 2:
            subjects, from_below = sides[1:-1], True
        else:
            left = sides[0].data == "name"
            subjects, from_below = [sides[0 if left else 1]], left != rising
        subjects = [each for each in subjects if self._is_new(each, body)]
        if not subjects or (names and subjects != sides[:1]):
            return False
        self.conditions += [made(body, "comparison", n, *body.children[1:]) for n in names]
        self.conditions.append(body)
        for name in (*names, *subjects):
            # Otherwise a slip of the pen in a condition would make a parameter.
            if self.ranges and sum(each == name for each in self._owner.find_data("name")) < 2:
                raise self._source.error(name, f"'{text_of(name)}' is used nowhere else")
            self._range(name, [name], _implied(name, from_below))
        return True


def _with_dots_as_ranges(items: list[Node], source: Text) -> list[Node]:
    """`i = 1, 2, ...` as `i in {1, 2, ...}`, and `i = 1, ..., n` likewise."""

    def kind(item: Node) -> str:
        return "comparison" if isinstance(item.children[0], Token) else item.children[0].data

    done: list[Node] = []
    rest = items[::-1]
    while rest:
        if kind(item := rest.pop()) != "ellipsis":
            done.append(item)
            continue
        values = [item.children[0]]
        if rest and kind(rest[-1]) not in (*_FORMULAS, "ellipsis"):
            values.insert(0, rest.pop().children[0])
        while done and kind(done[-1]) not in _FORMULAS:
            values.append(done.pop().children[0])
        parts = getattr(done[-1].children[0], "children", []) if done else []
        if len(parts) != 3 or kind(done[-1]) != "comparison" or text_of(parts[1]) != "=":
            raise source.error(item, "dots go on from a first value, as in: for i = 1, 2, ...")
        listing = made(parts[2], "listing", parts[2], *reversed(values))
        done[-1].children[0] = made(done[-1], "member", parts[0], listing)
    return done


def _is_pattern(node: Node) -> bool:
    parts = node.children if node.data == "tuple" else [node]
    return all(part.data == "name" for part in parts)


def _parts(item: Node) -> Iterator[tuple[list[str], Node]]:
    """The sizes that are said of each part of an item, and the part."""
    kind = _Prefix if isinstance(item.children[0], Token) else str
    sizes: list[str] = [kind(child) for child in item.children if isinstance(child, Token)]
    body, *within = (child for child in item.children if child and not isinstance(child, Token))
    if within:
        yield sizes, made(body, "comparison", body, *within)
    elif body.data == "conjunction" and not sizes:
        yield from (([], part) for part in body.children)
    else:
        yield sizes, body
