"""The table's theorems as Lean states them. The library proves each from its own."""

from collections.abc import Iterator

from collections_lib.properties import DEFINED
from collections_lib.values import Value
from telltale.render.lean.definitions import WRITTEN, wrapped
from telltale.render.lean.translation import lean_name
from verifier.kernel.theorems import CLAUSES
from verifier.kernel.theorems.clauses import Claim, Theorem
from verifier.kernel.theorems.subcollections import HEREDITARY

# The properties that the library has theorems about. A clause that names another is on paper.
STUDIED = frozenset(
    {
        *WRITTEN,
        *("infinite_languages", "angluin", "weak_angluin", "core_condition", "closure_dimension"),
        *("finite_thickness", "characteristic_sets", "finitely_identifiable", "common_core"),
        *("eventually_unbounded_closure", "noisy_closure_dimension"),
    }
)
_HEAD = """\
import Telltale.Implications
import Telltale.Subcollections

/-! # Telltale's table of theorems

Generated from the table, by `python docs/tables.py`. A clause is named as certificates cite it.
-/

namespace Telltale

variable {α : Type}
"""


def clause_name(clause: Theorem) -> str | None:
    """Of the theorem that takes the collection and then the premises; None if it is on paper."""
    named = {each.name for each in (*clause.premises, clause.conclusion)}
    return f"Clause.«{clause}»" if clause.setting == "discrete" and named <= STUDIED else None


def hereditary_name(name: str) -> str | None:
    """Of the theorem that passes the property to a subcollection; None if there is none."""
    return f"Hereditary.{name}" if name in HEREDITARY & STUDIED else None


def number(value: Value) -> str:
    return ".inf" if value == "inf" else f".of {value}"


def statement(claim: Claim, collection: str = "C") -> str:
    subject = f"{lean_name(claim.name)} {collection}"
    if isinstance(claim.value, bool):
        return subject if claim.accepts(True) else f"¬ {subject}"
    return f"{subject} {'=' if claim.holds else '≠'} {number(claim.value)}"


def table_source() -> str:
    return "\n".join([_HEAD, *_clauses(), *_hereditary(), "end Telltale\n"])


def _clauses() -> Iterator[str]:
    for clause in CLAUSES["discrete"].values():
        if (name := clause_name(clause)) is not None:
            claims = " → ".join(map(statement, (*clause.premises, clause.conclusion)))
            yield (
                f"theorem {name}\n  [Denumerable α] (C : Collection α) :\n{wrapped(claims)} := by\n"
                "  have := implications C\n  grind only\n"
            )


def _hereditary() -> Iterator[str]:
    for each in DEFINED.values():
        if (name := hereditary_name(each.name)) is not None:
            own = lean_name(each.name)
            claim = f"{own} C ≤ {own} D" if each.numeric else f"{own} D → {own} C"
            proof = f"{own}.mono sub" if each.numeric else f"fun h => {own}.mono h sub"
            yield (
                f"theorem {name} {{C D : Collection α}} (sub : ∀ L, C L → D L) :\n"
                f"    {claim} :=\n  {proof}\n"
            )
