"""The search for a refutation, led by a model of the branch.

Only what the model violates is looked at: an inequality goes to the solver, a disjunction is
split, and a universal fact gets an instance. A step that the proof below it does not need is
dropped, and so is the other side of such a split.
"""

from __future__ import annotations

import copy
from collections.abc import Hashable, Sequence
from itertools import count

from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import And, Compare, Formula, Or
from collections_lib.logic.terms import ZERO, Term, linear, variable
from telltale.render.lean.arithmetic import inequalities
from telltale.render.lean.arithmetic.facts import Fact, Signed
from telltale.render.lean.arithmetic.forms import Form, Large, Named, term_of
from telltale.render.lean.arithmetic.inequalities import Inequality
from telltale.render.lean.arithmetic.instances import best_instance, large_radius
from telltale.render.lean.arithmetic.proofs import (
    Absurd,
    Fork,
    Known,
    Label,
    NewVariable,
    Numbering,
    Part,
    Proof,
)
from verifier.kernel.budget import spend
from verifier.kernel.smt.solver import Model

_FACT_EFFORT = 10


class NoRefutation(Exception):
    """With the advice that was given, a branch stays open."""


def refutation(form: Form, generosity: int = 1, kind: type[Branch] | None = None) -> str:
    """For `postfix%`. Raises `NoRefutation`, or `Inconclusive` at a limit."""
    root = Fact.known(Signed(form, True), {}, "root")
    proof = (kind or Branch)(generosity).refute([root])
    return " ".join(Numbering({"root": 0}).postfix(proof))


class Branch:
    def __init__(self, generosity: int) -> None:
        self._generosity = generosity
        self._labels = count()
        self.model = Model()
        self._solved: list[Inequality] = []  # those that the solver has
        self._bounds: list[Inequality] = []  # the others
        self._named: list[Fact] = []
        self._disjunctions: list[Fact] = []
        self._universals: list[Fact] = []
        self._instances: set[Hashable] = set()
        self._atoms: set[Formula] = set()
        self._least: dict[object, int] = {}  # for a sum of variables, the best constant known
        self._quotients: dict[tuple[Term, int], Term] = {}
        self._steps: list[NewVariable] = []

    def refute(self, facts: Sequence[Fact]) -> Proof:
        """On a copy, with these facts too."""
        branch = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | set | dict):
                setattr(branch, name, copy.copy(value))
        branch._steps = []
        for fact in facts:
            branch._add(fact)
        proof = branch._close()
        for step in reversed(branch._steps):
            proof = step.before(proof)
        return proof

    def _close(self) -> Proof:
        while True:
            if (proof := self._settle()) is not None:
                return proof
            spend(_FACT_EFFORT * len(self._disjunctions))
            violated = [each for each in self._disjunctions if not self._is_true(each)]
            if violated:
                return self._split(min(reversed(violated), key=self._ways))
            if not self._take_instance():
                raise NoRefutation

    def _take_instance(self) -> bool:
        found = best_instance(self._universals, self.model, self.cases)
        if found is None or (key := (found[0], *found[1])) in self._instances:
            return False
        self._instances.add(key)
        self._instantiate(*found)
        return True

    def _settle(self) -> Proof | None:
        """Moves the model until it meets all the atoms."""
        while True:
            spend(_FACT_EFFORT * (len(self._bounds) + len(self._named)))
            violated = [each for each in self._bounds if each.term.value(self.model) < 0]
            if not violated:
                named = [each for each in self._named if not holds(each.formula, self.model)]
                if not named:
                    return None
                self._open(
                    next((each for each in named if self.cases(each.formula) == 0), named[-1])
                )
                continue
            for each in violated:
                if not each.term.parts:
                    return Absurd(each.needs, each.reason)
                self._bounds.remove(each)
            self._solved += violated
            found = inequalities.solve(self._solved, self.model)
            if not isinstance(found, dict):
                return found
            self.model.update(found)

    def _add(self, fact: Fact) -> None:
        match fact.says.kind:
            case "both":
                for part in fact.parts:
                    self._add(part)
            case "bound":
                term = fact.says.slack.substitute(fact.values)
                if term.parts or term.const < 0:
                    self._bounds.append(Inequality(term, fact.reason, fact.needs))
                    self._note(fact.formula)
            case "named":
                self._named.append(fact)
                self._note(fact.formula)
            case "either":
                self._disjunctions.append(fact)
            case "some":
                self._obtain(fact)
            case "all":
                self._add_universal(fact)

    def _note(self, atom: Formula) -> None:
        self._atoms.add(atom)
        if isinstance(atom, Compare) and atom.relation == ">=":
            term = atom.term
            self._least[term.parts] = min(term.const, self._least.get(term.parts, term.const))

    def _add_universal(self, fact: Fact) -> None:
        advice = fact.quantifier.advice
        if advice is None:
            self._universals.append(fact)
        elif isinstance(advice, Large):
            slope, offset = large_radius(fact, advice)
            size = self._size(sorted(fact.formula.free))
            self._instantiate(fact, [(size * slope + offset) * self._generosity])
        else:
            for terms in advice:
                self._instantiate(fact, [term.substitute(fact.values) for term in terms])

    def _instantiate(self, fact: Fact, terms: Sequence[Term]) -> None:
        self._add(fact.instance(list(map(self._linear, terms))))

    def _variable(self, value: int) -> str:
        name = f"v{len(self.model)}"
        self.model[name] = value
        return name

    def _obtain(self, fact: Fact) -> None:
        values, reason, needs = dict(fact.values), fact.reason, fact.needs
        for bound in fact.quantifier.names:
            name, labels = self._variable(_arbitrary(len(self.model))), self._new_labels(2)
            self._steps.append(NewVariable(name, labels, reason, needs))
            values[bound], reason, needs = variable(name), Known(labels[0]), frozenset(labels[:1])
        self._add(Fact(fact.says.parts[0], values, reason, needs))

    def _open(self, fact: Fact) -> None:
        named = fact.says.form
        assert isinstance(named, Named)
        self._named.remove(fact)
        dividend, divisor = (
            term_of(named.value.left).substitute(fact.values),
            term_of(named.value.right).const,
        )
        body, quotient = labels = self._new_labels(2)
        name = self._quotient(dividend, divisor, quotient)
        self._steps.append(NewVariable(name, labels, fact.reason, fact.needs))
        value = (
            variable(name) if named.value.operator == "/" else dividend - variable(name) * divisor
        )
        self._add(Fact.known(fact.says.parts[0], {**fact.values, named.name: value}, body))

    def _quotient(self, dividend: Term, divisor: int, label: Label) -> str:
        name = self._variable(dividend.value(self.model) // divisor)
        remainder, needs = dividend - variable(name) * divisor, frozenset([label])
        self._solved.append(Inequality(remainder, Part("l", Known(label)), needs))
        self._solved.append(Inequality(divisor - 1 - remainder, Part("r", Known(label)), needs))
        self._quotients[dividend, divisor] = variable(name)
        return name

    def _linear(self, term: Term) -> Term:
        """The same number, with a variable for each quotient."""
        total = linear([part for part in term.parts if isinstance(part[0], str)], term.const)
        for atom, factor in term.parts:
            if not isinstance(atom, str):
                key = dividend, divisor = self._linear(atom.left), atom.right.const
                if key not in self._quotients:
                    labels = self._new_labels(1)
                    name = self._quotient(dividend, divisor, labels[0])
                    self._steps.append(NewVariable(name, labels, key, dividend.free))
                quotient = self._quotients[key]
                total += (
                    quotient if atom.operator == "//" else dividend - quotient * divisor
                ) * factor
        return total

    def _size(self, names: Sequence[str]) -> Term:
        """A new variable, no less than the absolute value of any of these."""
        terms = [ZERO, *(variable(name) * sign for name in names for sign in (1, -1))]
        labels = self._new_labels(len(terms))
        name = self._variable(max(term.value(self.model) for term in terms))
        self._steps.append(NewVariable(name, labels, terms, frozenset()))
        for label, term in zip(labels, terms, strict=True):
            self._bounds.append(Inequality(variable(name) - term, Known(label), frozenset([label])))
        return variable(name)

    def _new_labels(self, number: int) -> tuple[Label, ...]:
        return tuple(next(self._labels) for _ in range(number))

    def _is_true(self, fact: Fact) -> bool:
        """A part with quantifiers has to be opened, so it counts as false."""
        if fact.says.is_plain:
            return holds(fact.formula, self.model)
        if fact.says.kind in ("all", "some"):
            return False
        return (all if fact.says.kind == "both" else any)(map(self._is_true, fact.parts))

    def _ways(self, fact: Fact) -> int:
        if fact.says.is_plain:
            return self.cases(fact.formula)
        if fact.says.kind in ("all", "some"):
            return 1
        ways = list(map(self._ways, fact.parts))
        return sum(ways) if fact.says.kind == "either" else min(1, *ways)

    def cases(self, formula: Formula) -> int:
        """Into how many cases it falls, leaving out those that the branch rules out at sight."""
        if isinstance(formula, Or):
            return sum(map(self.cases, formula.items))
        if isinstance(formula, And):
            return int(all(map(self.cases, formula.items)))
        assert isinstance(formula, Compare)
        term = formula.term
        if ~formula in self._atoms:
            return 0
        if formula.relation == ">=":
            return int(self._allows(term))
        if formula.relation == "==":
            return int(self._allows(term) and self._allows(-term))
        return self._allows(term - 1) + self._allows(-term - 1)

    def _allows(self, term: Term) -> bool:
        least = self._least.get(tuple([(atom, -factor) for atom, factor in term.parts]))
        return least is None or least + term.const >= 0

    def _split(self, fact: Fact) -> Proof:
        self._disjunctions.remove(fact)
        (left, right), labels = fact.says.parts, self._new_labels(3)
        first, second, denied = map(
            Fact.known, (left, right, left.negated), [fact.values] * 3, labels
        )
        # That the first side fails is worth knowing only if it brings no cases.
        is_useful = left.is_plain and left.negated.kind != "either"
        sides = [(labels[:1], [first]), (labels[1:], [second, denied] if is_useful else [second])]
        proofs = []
        for own, facts in sides:
            proof = self.refute(facts)
            if proof.needs.isdisjoint(own):
                return proof
            proofs.append((own, proof))
        needs = fact.needs.union(*[proof.needs for _, proof in proofs]).difference(labels)
        return Fork(needs, fact.reason, tuple(proofs))


def _arbitrary(index: int) -> int:
    """Values that lie far apart meet few equations by chance."""
    return (index * 7919 + 4507) % 1009
