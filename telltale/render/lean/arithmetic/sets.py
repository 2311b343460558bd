"""The search for a refutation that mentions unknown sets.

A branch knows a set only at the points that its facts name. It has a contradiction if one point is
both inside and outside. A universal fact is violated at a point if it fails there whatever the sets
do at the unnamed points, and it may take several such facts together to fail.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product

from collections_lib.logic.formulas import (
    FALSE,
    Formula,
    Junction,
    Predicate,
    all_of,
    map_atoms,
    same,
    truth,
)
from collections_lib.logic.regions import as_points
from collections_lib.logic.terms import Term, variables
from telltale.render.lean.arithmetic.facts import Fact, Signed
from telltale.render.lean.arithmetic.forms import (
    COORDINATES,
    Large,
    Negation,
    Relation,
    linked,
)
from telltale.render.lean.arithmetic.instances import large_radius, priced_instances
from telltale.render.lean.arithmetic.proofs import Apart, Proof
from telltale.render.lean.arithmetic.tableau import Branch
from verifier.kernel.budget import spend
from verifier.solvers.linear.elimination import eliminate

_CASE_EFFORT = 1000
_SIDES = [(f"in{i}", f"out{i}") for i in range(COORDINATES)]
_APART = Signed(Negation(linked("&", [Relation(a, "=", b) for a, b in _SIDES])), True)


class BranchWithSets(Branch):
    def __init__(self, generosity: int) -> None:
        super().__init__(generosity)
        self._memberships: list[Fact] = []
        self._compared: set[tuple[Fact, Fact]] = set()
        self._about_sets: list[Fact] = []  # universal facts
        self._endless: list[Fact] = []  # each says that a set has a point beyond any radius

    def _add(self, fact: Fact) -> None:
        if fact.says.kind == "member":
            self._memberships.append(fact)
            return
        super()._add(fact)
        if fact.says.kind == "named" and fact.says.has_sets:
            self._open(fact)

    def _add_universal(self, fact: Fact) -> None:
        advice = fact.quantifier.advice
        if fact.says.has_sets and advice is None:
            self._about_sets.append(fact)
        elif fact.says.has_sets and isinstance(advice, Large) and not fact.says.sign:
            self._endless.append(fact)
        else:
            super()._add_universal(fact)

    def _settle(self) -> Proof | None:
        if (proof := super()._settle()) is not None:
            return proof
        for inside in (each for each in self._memberships if each.says.sign):
            outside = self._stated(~inside.formula)
            if outside is not None and (inside, outside) not in self._compared:
                self._compared.add((inside, outside))
                self._add(apart := _apart(inside, outside))
                return self._split(apart)
        return None

    def _stated(self, membership: Formula) -> Fact | None:
        """A fact that says the same in the model."""

        def meaning(formula: Formula) -> tuple[str, bool, list[int]]:
            atom = _atom(formula)
            return atom.name, atom.truth, [x.value(self.model) for x in atom.arguments]

        wanted = meaning(membership)
        return next((each for each in self._memberships if meaning(each.formula) == wanted), None)

    def _is_true(self, fact: Fact) -> bool:
        if fact.says.kind == "member":
            return self._stated(fact.formula) is not None
        return not (fact.says.kind == "named" and fact.says.has_sets) and super()._is_true(fact)

    def _ways(self, fact: Fact) -> int:
        if fact.says.kind == "member":
            return int(self._stated(~fact.formula) is None)
        return 1 if fact.says.kind == "named" and fact.says.has_sets else super()._ways(fact)

    def _take_instance(self) -> bool:
        return (
            super()._take_instance()
            or any(map(self._take_joint_instance, _groups(self._about_sets)))
            or self._take_far_point()
            or any(self._take_joint_instance([each], points=2) for each in self._about_sets)
        )

    def _take_joint_instance(self, facts: Sequence[Fact], points: int = 1) -> bool:
        """A fact with fewer variables is taken at each choice of a point's coordinates.

        Two points may be needed where one element of a set decides about both.
        """
        arity = max(len(each.quantifier.names) for each in facts)
        names = [f"point_{i}" for i in range(arity * points)]

        def instances(terms: Sequence[Term]) -> Iterator[Fact]:
            for fact, point in product(facts, as_points(terms, arity)):
                yield from map(fact.instance, combinations(point, len(fact.quantifier.names)))

        required = all_of(each.formula for each in instances(variables(names)))
        broken = eliminate(~self._possible(required, ()))
        found = list(priced_instances(broken, names, self.model, self.cases))
        if found:
            _, terms = min(found, key=lambda each: each[0])
            for instance in instances(list(map(self._linear, terms))):
                self._add(instance)
        return bool(found)

    def _possible(self, formula: Formula, chosen: Sequence[Formula]) -> Formula:
        """Without sets: it holds if some sets that agree with the branch satisfy the formula."""
        spend(_CASE_EFFORT)
        atom = _outer_membership(formula)
        if atom is None:
            return map_atoms(formula, lambda each: self._allowed(each, chosen))
        cases = FALSE
        for case in (atom, ~atom):
            rest = self._possible(_assuming(case, formula), [*chosen, case])
            cases |= self._allowed(case, chosen) & rest
        return cases

    def _allowed(self, atom: Formula, chosen: Sequence[Formula]) -> Formula:
        if not isinstance(atom, Predicate):
            return atom
        known = map(_atom, [*(each.formula for each in self._memberships), *chosen])
        opposite = (each for each in known if each.name == atom.name and each.truth != atom.truth)
        return all_of(~same(atom.arguments, each.arguments) for each in opposite)

    def _take_far_point(self) -> bool:
        """Last of all, so that it lies beyond all else that has a name."""
        if not self._endless:
            return False
        fact = self._endless.pop(0)
        advice = fact.quantifier.advice
        assert isinstance(advice, Large)
        radii = (large_radius(each, advice) for each in (fact, *self._about_sets))
        slope, offset = map(max, zip(*radii, strict=True))
        size = self._size(sorted(self.model))
        self._instantiate(fact, [(size * slope + offset) * self._generosity])
        return True


def _atom(membership: Formula) -> Predicate:
    assert isinstance(membership, Predicate)
    return membership


def _apart(inside: Fact, outside: Fact) -> Fact:
    """That their points differ."""
    points = (_atom(each.formula).arguments for each in (inside, outside))
    values = dict(zip(chain(*_SIDES), chain(*zip(*points, strict=True)), strict=True))
    return Fact(_APART, values, Apart(inside.reason, outside.reason), inside.needs | outside.needs)


def _groups(facts: Sequence[Fact]) -> Iterator[Sequence[Fact]]:
    """Small ones first, since each instance brings cases."""
    yield from combinations(facts, 1)
    yield from combinations(facts, 2)
    if len(facts) > 2:
        yield facts


def _outer_membership(formula: Formula) -> Formula | None:
    """One under no quantifier."""
    if isinstance(formula, Junction):
        return next((a for a in map(_outer_membership, formula.items) if a is not None), None)
    return formula if isinstance(formula, Predicate) else None


def _assuming(membership: Formula, formula: Formula) -> Formula:
    if isinstance(formula, Junction):
        return formula.join(_assuming(membership, item) for item in formula.items)
    return truth(formula == membership) if formula in (membership, ~membership) else formula
