"""A stand-in over the integers for a collection of words.

A word of a bounded language becomes its exponents. The other words may only be tested against
regular sets, each other and the set parameters; each becomes its rank among those that pass the
same tests.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeGuard

from msgspec import Struct

from collections_lib.collection import Collection, Family
from collections_lib.domains import Domain
from collections_lib.lim.printing import format_formula, format_region, format_term, format_tuple
from collections_lib.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Formula,
    Junction,
    Predicate,
    Quantified,
    all_of,
    any_of,
    conjuncts,
    eq,
    exists,
    ge,
    is_linear,
    predicate,
    quantify,
    rename,
    same,
)
from collections_lib.logic.regions import Region, coordinates, set_atoms
from collections_lib.logic.terms import (
    ZERO,
    Term,
    Word,
    concatenation,
    constant,
    fresh,
    renaming,
    repeated,
    variable,
    variables,
)
from verifier.finders.recoding.stand_in import written_family
from verifier.finders.recoding.uses import POINT, NoCoding, leaves, map_leaves
from verifier.kernel.proof import CodePiece, Recoding
from verifier.kernel.theorems.recoding import KEYS
from verifier.kernel.theories.words.exponents import naturals
from verifier.kernel.theories.words.shapes import has_shape, shape_of, shapes_for
from verifier.languages.language import Language
from verifier.solvers.bounded import Rows, as_arithmetic, beyond_shapes, is_automatic, rows_of
from verifier.solvers.linear.elimination import simplified
from verifier.solvers.words import is_possible

_MAX_CELLS = 24
_KEY = "the key"  # no file has this name
_X = variable("x", "word")
Point = tuple[Term, ...]


class _Cell(Struct, frozen=True):
    """In a ranked cell the key is a rank, and one word stands for all."""

    rows: Rows
    ranked: Formula | None = None


def stand_in_for_words(collection: Collection) -> Recoding:
    """A guess, which the kernel has yet to check. Raises `NoCoding` or `NotAutomatic`."""
    layout = _Layout(_cells(collection), collection.domain.alphabet)
    lines = [f"domain {layout.domain}", *map(layout.statement, collection.families)]
    coded = tuple(
        (family.name, p.name, 0)
        for family in collection.families
        for p in family.parameters
        if (p.within or p).sort == "word"
    )
    return Recoding("\n".join(lines), (tuple(layout.pieces()),), coded)


def _uses(family: Family) -> Iterator[tuple[str, Formula]]:
    """Each variable that needs a code, and what is said of it."""
    ranges = (p.within for p in family.parameters if p.within and p.within.sort == "word")
    yield from (
        (POINT, each.contains([variable(POINT, "word")])) for each in (family.region, *ranges)
    )
    yield from ((p.name, family.guard) for p in family.parameters if p.sort == "word")


def _parts(formula: Formula) -> Iterator[Formula]:
    """The leaves, also of each quantifier that consults a set of words."""
    for leaf in leaves(formula):
        yield from _parts(leaf.body) if _consults(leaf) else [leaf]


def _consults(leaf: Formula) -> TypeGuard[Quantified]:
    return isinstance(leaf, Quantified) and any(
        a.arguments[0].sort == "word" for a in set_atoms(leaf)
    )


def _is_direct(leaf: Formula) -> TypeGuard[Predicate]:
    """An equation or a membership of variables, which holds of their codes too."""
    return (
        isinstance(leaf, Predicate)
        and leaf.kind in ("same", "member")
        and all(each.sort == "word" and each.parts for each in leaf.arguments)
    )


def _cells(collection: Collection) -> list[_Cell]:
    domain, alphabet = collection.domain, collection.domain.alphabet

    def is_test(leaf: Formula) -> bool:
        is_alone = len(leaf.free) == 1 and leaf.free == leaf.words()
        return is_alone and not _is_direct(leaf) and is_automatic(leaf, alphabet)

    def is_plain(name: str, formula: Formula) -> bool:
        return all(name not in e.free or _is_direct(e) or is_test(e) for e in _parts(formula))

    shapes, tests, used = list[Word](), dict[Formula, None](), list[Formula]()
    for family in collection.families:
        uses = list(_uses(family))
        for name, formula in uses:
            if name == POINT:
                given = conjuncts(family.guard)
                shapes += beyond_shapes(name, formula, alphabet, partial(is_plain, name), given)[0]
            elif not all(is_plain(name, each) for _, each in uses):
                if (own := shapes_for(name, formula, alphabet)) is None:
                    raise NoCoding
                shapes += own
            # A set has no words but those of its range, and that is a use of its own.
            plain = map_leaves(formula, lambda leaf: FALSE if leaf in set_atoms(leaf) else leaf)
            used.append(rename(family.guard & plain, [name], ["#word"]))
        for leaf in (
            each for part in (family.guard, *(f for _, f in uses)) for each in _parts(part)
        ):
            tests |= {rename(leaf, leaf.free, "x"): None} if is_test(leaf) else {}
            if leaf in set_atoms(leaf) and leaf.is_about_words and not leaf.words():
                shapes.append(shape_of(leaf.arguments[0]))
    cells = [_Cell(each) for each in rows_of(shapes, alphabet)]
    for cell in _venn(
        list(tests), ~has_shape(_X, [shape_of(each.rows.word) for each in cells]), domain
    ):
        inside = rename(cell, "x", ["#word"])
        if any(is_possible(inside & each, domain) for each in used):
            words = Language(Region(("x",), cell, "word"), domain)
            if words.is_finite():
                cells += [
                    _Cell(Rows(repeated(str(w)), (), TRUE)) for w in words.first(_MAX_CELLS + 1)
                ]
            else:
                rows = Rows(repeated(str(words.first(1)[0])), ("key",), naturals(("key",)))
                cells.append(_Cell(rows, cell))
        if len(cells) > _MAX_CELLS:
            raise NoCoding
    if not cells or any(len(each.rows.keys) > len(KEYS) for each in cells):
        raise NoCoding
    return cells


def _venn(tests: Sequence[Formula], within: Formula, domain: Domain) -> Iterator[Formula]:
    """The cells that have a word. A test that does not cut a cell is left out of it."""
    if not is_possible(within, domain):
        return
    if not tests:
        yield within
        return
    halves = [half for half in (within & tests[0], within & ~tests[0]) if is_possible(half, domain)]
    for half in halves if len(halves) == 2 else [within]:
        yield from _venn(tests[1:], half, domain)


class _Layout:
    """Cells of one key share the line, by residues. With more, a last coordinate tells which."""

    def __init__(self, cells: Sequence[_Cell], alphabet: str) -> None:
        self._cells, self._alphabet = sorted(cells, key=lambda each: bool(each.rows.keys)), alphabet
        self._width = max(len(each.rows.keys) for each in cells)
        self.domain = Domain("N", 1 if self._width <= 1 else self._width + (len(cells) > 1))

    def _placed(self, names: Sequence[str]) -> Iterator[tuple[_Cell, Rows, Point]]:
        """Each cell, its rows at keys of these names, and their code."""
        step = sum(bool(each.rows.keys) for each in self._cells)
        for index, cell in enumerate(self._cells):
            keys = tuple(names[: len(cell.rows.keys)])
            moved = renaming(cell.rows.keys, keys)
            rows = Rows(
                concatenation([cell.rows.word.substitute(moved)]),
                keys,
                cell.rows.condition.substitute(moved),
            )
            padded = (*variables(keys), *[ZERO] * (max(self._width, 1) - len(keys)))
            code = (padded[0] * step + index,) if self._width <= 1 else (*padded, constant(index))
            yield cell, rows, code[: self.domain.arity]

    def pieces(self) -> Iterator[CodePiece]:
        for cell, rows, code in self._placed(KEYS):
            if cell.ranked is None:
                condition = format_formula(rows.condition, KEYS)
                yield CodePiece(format_term(rows.word), format_tuple(code), condition)
            else:
                yield CodePiece("x", format_tuple(code), ranked=format_formula(cell.ranked, ["x"]))

    def statement(self, family: Family) -> str:
        taken, codes = {p.name for p in family.parameters}, dict[str, Point]()
        for name in (p.name for p in family.parameters if p.sort == "word"):
            codes[name] = variables(names := fresh([name] * self.domain.arity, taken - {name}))
            taken.update(names)

        exponents = {
            p.name: p.within.unknown(p.name) & p.within
            for p in family.parameters
            if p.within is not None and p.within.sort != "word"
        }

        def text(points: Region) -> str:
            names = fresh(
                coordinates(self.domain.arity if points.sort == "word" else points.arity), taken
            )
            if points.sort != "word":
                found = self._coded(points.contains(variables(names)), codes)
                return format_region(Region(names, found), self.domain, frozenset(taken))
            point, inside = variables(names), naturals(names)
            found = self._coded(points.contains([variable(POINT, "word")]), codes | {POINT: point})
            short = _shortened(self._is_code(point) & found, inside, guard)
            return format_region(Region(names, inside & short), self.domain, frozenset(taken))

        guard = all_of(map(self._is_code, codes.values())) & self._coded(family.guard, codes)
        binders = []
        for p in family.parameters:
            if p.within is not None:
                binders.append(f"{p.size} {p.name} subset {text(p.within)}")
                continue
            for x in codes.get(p.name, variables([p.name])):
                is_natural = p.name in codes or ge(x, 0) in conjuncts(guard)
                binders.append(f"{format_term(x)} in {'N' if is_natural else 'Z'}")
        stated = all_of(ge(variable(b.split()[0]), 0) for b in binders if b.endswith(" in N"))
        return written_family(
            family.name,
            text(family.region.with_sets(exponents)),
            binders,
            _shortened(guard, stated),
            frozenset(taken),
        )

    def _is_code(self, point: Point) -> Formula:
        return self._by_cells(point, frozenset(), lambda word: TRUE)

    def _by_cells(
        self, point: Point, taken: frozenset[str], at: Callable[[Word], Formula]
    ) -> Formula:
        """The point is the code of a word of which this holds."""
        names = fresh([_KEY] * max(self._width, 1), taken.union(*[x.free for x in point]))
        return any_of(
            exists(rows.keys, same(point, code) & rows.condition & at(rows.word))
            for _, rows, code in self._placed(names)
        )

    def _coded(self, formula: Formula, codes: Mapping[str, Point]) -> Formula:
        """It agrees with the formula at codes."""
        return map_leaves(formula, lambda leaf: self._leaf(leaf, codes))

    def _leaf(self, leaf: Formula, codes: Mapping[str, Point]) -> Formula:
        taken = leaf.free.union(*[x.free for point in codes.values() for x in point])
        if _is_direct(leaf):
            points = [codes[min(each.free)] for each in leaf.arguments]
            return same(*points) if leaf.kind == "same" else predicate("member", leaf.name, *points)
        if _consults(leaf):
            inner, names = leaf.avoiding(taken), list[str]()
            own: dict[str, Point] = {}
            for name in inner.names:
                width = self.domain.arity if name in inner.body.words() else 0
                new = fresh([name] * width, taken.union(names, set(inner.names) - {name}))
                own, names = (
                    own | ({name: variables(new)} if new else {}),
                    [*names, *(new or [name])],
                )
            body = all_of(map(self._is_code, own.values())) & self._coded(
                inner.body, {**codes, **own}
            )
            return quantify(inner.kind, names, body)
        if words := sorted(leaf.words()):
            return self._by_cells(
                codes[words[0]],
                taken,
                lambda word: self._coded(leaf.substitute({words[0]: word}), codes),
            )
        if isinstance(leaf, Predicate) and leaf.kind == "member" and leaf.is_about_words:
            keys = fresh(["key"] * max(self._width, 1), taken)
            return any_of(
                exists(
                    rows.keys,
                    rows.condition
                    & as_arithmetic(eq(rows.word, *leaf.arguments), self._alphabet)
                    & predicate("member", leaf.name, code),
                )
                for cell, rows, code in self._placed(keys)
                if cell.ranked is None
            )
        # What `_by_cells` says of the keys spares the cases of negative counts.
        keys = tuple(sorted(name for name in leaf.free if name.startswith(_KEY)))
        return as_arithmetic(naturals(keys) & leaf, self._alphabet)


def _shortened(formula: Formula, *known: Formula) -> Formula:
    """Each largest linear part is simplified on its own."""
    context = all_of(each for each in conjuncts(all_of(known)) if is_linear(each))
    if is_linear(formula):
        return simplified(formula, context)
    if not isinstance(formula, Junction):
        return formula
    linear = simplified(formula.join(filter(is_linear, formula.items)), context)
    given = context & linear if isinstance(formula, And) else context
    return formula.join(
        [linear, *(_shortened(e, given) for e in formula.items if not is_linear(e))]
    )
