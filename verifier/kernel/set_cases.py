"""Case splits on memberships, for the elimination of unknown sets."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from collections_lib.formulas import (
    FALSE,
    TRUE,
    Compare,
    Formula,
    Junction,
    Predicate,
    Quantified,
    all_of,
    any_of,
    conjuncts,
    exists,
    predicate,
    same,
)
from collections_lib.terms import Term, constant

Key = tuple[Term, ...]
_MAX_VALUES = 8


def written_out(formula: Quantified) -> Formula | None:
    """With cases in place of a variable that has only a few values, if there is one."""
    if formula.kind == "forall":
        cases = written_out(Quantified(formula.free, "exists", formula.names, ~formula.body))
        return None if cases is None else ~cases
    items = conjuncts(formula.body)
    for name in formula.names if formula.kind == "exists" else ():
        bounds = [c.term for c in items if isinstance(c, Compare) and c.relation == ">="]
        lows = [-term.const for term in bounds if term.parts == ((name, 1),)]
        highs = [term.const for term in bounds if term.parts == ((name, -1),)]
        if lows and highs and min(highs) - max(lows) < _MAX_VALUES:
            values = map(constant, range(max(lows), min(highs) + 1))
            return any_of(exists(formula.names, formula.body.substitute({name: v})) for v in values)
    return None


def assign(formula: Formula, values: Mapping[Formula, Formula]) -> Formula:
    table = {**values, **{~atom: ~value for atom, value in values.items()}}

    def change(part: Formula) -> Formula:
        # No membership is left under a quantifier.
        if isinstance(part, Junction):
            return part.join(map(change, part.items))
        return table.get(part, part)

    return change(formula)


def assignments(atoms: Sequence[Formula]) -> Iterator[dict[Formula, Formula]]:
    for values in product((FALSE, TRUE), repeat=len(atoms)):
        yield dict(zip(atoms, values, strict=True))


def holds(values: Mapping[Formula, Formula]) -> Formula:
    return all_of(atom if value == TRUE else ~atom for atom, value in values.items())


def states(
    body: Formula, atoms: Sequence[Predicate], key: Key, cell: Key
) -> Iterator[tuple[Formula, list[Formula]]]:
    """Each way for the sets to treat the key, and what the other keys can then make of `body`."""
    names = list(dict.fromkeys(atom.name for atom in atoms if atom.arguments == key))
    at_cell = {name: predicate("member", name, cell) for name in names}
    others = [atom for atom in atoms if atom.arguments != key]
    for state in assignments(list(at_cell.values())):
        outcomes = []
        for guess in assignments(others):
            values: dict[Formula, Formula] = {}
            for atom in atoms:
                value = guess.get(atom, FALSE)
                if atom.name in at_cell:
                    alike = same(atom.arguments, key)
                    value = value | alike if state[at_cell[atom.name]] == TRUE else value & ~alike
                values[atom] = value
            outcomes.append(assign(body, values))
        yield holds(state), outcomes


def is_one_to_one(key: Key, names: Sequence[str]) -> bool:
    return all(
        any(term.free.intersection(names) == {name} and not term.hides(name) for term in key)
        for name in names
    )
