"""The Lean library proves the table's theorems, and the docs list those that it does not."""

import re

import pytest
from helpers import ROOT
from msgspec.structs import replace

from collections_lib.properties import DEFINED, Property
from telltale.render.lean import clauses, rules
from telltale.render.lean.clauses import STUDIED, clause_name, statement, table_source
from telltale.render.lean.definitions import WRITTEN, structural_definitions
from telltale.render.lean.sources import LIBRARY, generated_files, library_files
from telltale.render.lean.translation import lean_name
from verifier.kernel.rules import RULES
from verifier.kernel.theorems import CLAUSES, SCHEMAS
from verifier.kernel.theorems.clauses import Claim, Theorem, finite

SOURCES = {
    file.stem: (LIBRARY / file).read_text(encoding="utf-8")
    for file in library_files()
    if file.suffix == ".lean"
}


def test_the_generated_files_are_current():
    stale = [path.name for path, text in generated_files() if SOURCES[path.stem] != text]
    assert stale == [], "run: python docs/tables.py"


def test_each_entry_is_in_lean_or_listed_as_on_paper():
    page = (ROOT / "docs" / "theory" / "lean.md").read_text(encoding="utf-8")
    listed = page.partition("## Still on paper")[2].replace("\\|", "|")
    for setting, table in CLAUSES.items():
        for text in table:
            in_lean = setting == "discrete" and f"theorem Clause.«{text}»" in SOURCES["Table"]
            assert in_lean != (f"| {setting} | `{text}` |" in listed), text
    assert {name for name in SCHEMAS if f"| {name} |" not in listed} == {*rules.SCHEMAS}
    assert {each for name, each in RULES.items() if f"`{name}`" not in listed} == {*rules.RULES}


def test_breadth_and_generation_are_in_lean():
    games = {name for name, each in DEFINED.items() if each.group in ("Breadth", "Stable breadth")}
    games |= {"identifiable", "generatable", "non_uniformly_generatable", "uniformly_generatable"}
    proved = [each for each in CLAUSES["discrete"].values() if clause_name(each)]
    assert {each.conclusion for each in proved} >= set(map(Claim, games))


def test_each_studied_property_is_defined():
    assert {*WRITTEN, *structural_definitions()} >= STUDIED
    assert [n for n in STUDIED if f"def {lean_name(n)} " not in SOURCES["Definitions"]] == []


def test_nothing_is_taken_on_trust():
    forbidden = r"\b(sorry|admit|axiom|native_decide|unsafe|implemented_by|extern|debug\.)"
    assert [name for name, text in SOURCES.items() if re.search(forbidden, text)] == []


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        (Claim("weak_angluin"), "WeakAngluin C"),
        (~Claim("weak_angluin"), "¬ WeakAngluin C"),
        (Claim("list_size", 1), "listSize C = .of 1"),
        (~Claim("closure_dimension", 0), "closureDimension C ≠ .of 0"),
        (finite("closure_dimension"), "closureDimension C ≠ .inf"),
    ],
)
def test_a_claim_in_lean(claim, text):
    assert statement(claim) == text


def test_a_metric_clause_is_not_taken_for_the_discrete_one():
    clause = CLAUSES["discrete"]["angluin -> weak_angluin"]
    assert clause_name(clause) == "Clause.«angluin -> weak_angluin»"
    assert clause_name(replace(clause, setting="metric")) is None


@pytest.mark.parametrize(
    ("sentence", "is_defined"),
    [
        ("forall language L, M: L subset M or M subset L", True),
        ("angluin and not weak_angluin", True),
        ("forall language L: infinite(domain \\ L)", False),  # true over Z where false over N
        ("forall language L: exists x in L: x + 1 in L", False),  # only for one coordinate
    ],
)
def test_only_a_sentence_about_any_points_is_defined(sentence, is_defined, monkeypatch):
    monkeypatch.setitem(DEFINED, "new", Property("new", "More", "new", sentence=sentence))
    assert ("new" in structural_definitions()) == is_defined


@pytest.mark.needs_lean
def test_the_theorems_use_only_leans_axioms(run_lean):
    names = re.findall(r"^theorem (Clause\.«.*»|Hereditary\.\w+)", SOURCES["Table"], re.MULTILINE)
    shown = run_lean("\n".join(f"#print axioms {name}" for name in names))
    assert len(re.findall("depends? on (any )?axioms", shown)) == len(names) > 100
    used = set(re.findall(r"[\w.]+", " ".join(re.findall(r"axioms: \[([^]]*)\]", shown))))
    assert used == {"propext", "Classical.choice", "Quot.sound"}


@pytest.mark.needs_lean
@pytest.mark.parametrize(
    ("premises", "conclusion", "holds"),
    [
        (("infinite_languages", "stable_exhaustive"), "weak_angluin", True),
        (("infinite_languages", "stable_exhaustive"), "angluin", False),  # as Breadth prints it
        (("angluin",), "identifiable", False),
    ],
)
def test_lean_checks_a_new_clause(premises, conclusion, holds, run_lean, monkeypatch):
    clause = Theorem(tuple(map(Claim, premises)), Claim(conclusion), "")
    monkeypatch.setattr(clauses, "CLAUSES", {"discrete": {str(clause): clause}})
    monkeypatch.setattr(clauses, "HEREDITARY", set())
    source = re.sub("import .*", "", table_source()).replace("Clause.", "New.")
    assert ("`grind` failed" not in run_lean(source)) == holds


@pytest.mark.needs_lean
def test_the_games_can_be_won_and_lost(run_lean):
    """Breadth's Example 1, which is also the corrections' counterexample."""
    shown = run_lean("""
def C : Collection Nat := fun L => L = (fun _ => True) ∨ ∃ i, L = (· ≠ i)

theorem infinite : InfiniteLanguages C := by
  rintro L (rfl | ⟨i, rfl⟩) <;> refine infinite_iff.mpr fun l => ?_
  · simpa using Denumerable.infinite l
  · simpa using Denumerable.infinite (i :: l)

theorem no_tell_tale : ¬ Angluin C := fun h => by
  obtain ⟨T, _, tells⟩ := h _ (.inl rfl)
  obtain ⟨i, new⟩ := Denumerable.infinite T
  exact tells _ (.inr ⟨i, rfl⟩) (by grind) (by simp) i trivial rfl

example : ¬ Identifiable C := Clause.«not angluin -> not identifiable» C no_tell_tale

example : ¬ StableStrictlyExhaustive C :=
  Clause.«infinite_languages and not angluin -> not stable_strictly_exhaustive» C
    infinite no_tell_tale

example : StableExhaustive C := by
  refine ⟨fun _ => id, fun _ _ _ _ => ⟨_, always fun _ => rfl⟩, fun K hK _ _ => always fun _ => ?_⟩
  refine ⟨?_, fun x _ => .inr (.inr ⟨x, rfl⟩)⟩
  obtain rfl | ⟨i, rfl⟩ := hK
  · exact ⟨[], by simp⟩
  · exact ⟨[i], by simp⟩
""")
    assert shown == ""
