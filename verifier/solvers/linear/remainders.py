"""Linear formulas in which a variable's remainders may be independent of its size.

Z3 can branch for ever to find large integers with given remainders, and that is seldom the
question. A formula that has no loose model has no model.
"""

from math import lcm

from collections_lib.logic.formulas import Formula
from collections_lib.logic.terms import Atom, Term, variable
from verifier.kernel.smt.residues import ResidueScript
from verifier.kernel.smt.smtlib import symbol
from verifier.kernel.smt.solver import Model, Solver


class _LooseScript(ResidueScript):
    def __init__(self) -> None:
        super().__init__()
        self.remainders: dict[str, tuple[str, int]] = {}  # a variable for each, to read it by

    def _of_atom(self, atom: Atom, bits: list[str]) -> list[str]:
        clauses = super()._of_atom(atom, bits)
        if not isinstance(atom, str):
            return clauses
        name = f"{atom} mod {len(bits)}"
        self.remainders[name] = atom, len(bits)
        self._definitions.append(self.declarations([name]))
        # These take the place of the clauses that tie each remainder to a quotient.
        named = [f"(=> {bit} (= {symbol(name)} {r}))" for r, bit in enumerate(bits)]
        return [clauses[0], *named, *clauses[len(bits) + 1 :]]


class LooseSolver(Solver):
    def __init__(self, *formulas: Formula, effort: int) -> None:
        super().__init__(*formulas, effort=effort)
        self._script = self._loose = _LooseScript()

    def classes(self, model: Model) -> dict[str, Term]:
        """For each variable v with remainders, the term m·v + r that has those of the model."""
        found: dict[str, tuple[int, int]] = {}
        for key, (name, modulus) in self._loose.remainders.items():
            step, start = found.get(name, (1, 0))
            both = lcm(step, modulus)
            found[name] = (
                both,
                next(r for r in range(start, both, step) if r % modulus == model[key]),
            )
        return {name: variable(name) * step + start for name, (step, start) in found.items()}
