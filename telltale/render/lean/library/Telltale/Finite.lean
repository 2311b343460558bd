import Telltale.Definitions

/-! # Finite sets and their sizes -/

namespace Telltale

variable {α : Type} {A B : α → Prop} {m n : Nat}

theorem finite_list (l : List α) : Finite (· ∈ l) := ⟨l, fun _ h => h⟩

theorem Finite.mono (h : Finite B) (sub : ∀ x, A x → B x) : Finite A :=
  h.imp fun _ covers x hx => covers x (sub x hx)

theorem Infinite.mono (h : Infinite A) (sub : ∀ x, A x → B x) : Infinite B :=
  fun finite => h (finite.mono sub)

theorem Finite.union (a : Finite A) (b : Finite B) : Finite fun x => A x ∨ B x := by
  obtain ⟨l, _⟩ := a
  obtain ⟨k, _⟩ := b
  exact ⟨l ++ k, by grind⟩

theorem infinite_iff : Infinite A ↔ ∀ l : List α, ∃ x, A x ∧ x ∉ l := by
  simp [Infinite, Finite]

theorem Infinite.exists_not_mem (h : Infinite A) (l : List α) : ∃ x, A x ∧ x ∉ l :=
  infinite_iff.mp h l

theorem Infinite.nonempty (h : Infinite A) : ∃ x, A x :=
  (h.exists_not_mem []).imp fun _ => And.left

theorem Finite.exists_list (h : Finite A) : ∃ l : List α, ∀ x, x ∈ l ↔ A x := by
  classical
  obtain ⟨l, _⟩ := h
  exact ⟨l.filter (A ·), by grind⟩

theorem atMost_length {l : List α} (covers : ∀ x, A x → x ∈ l) : AtMost l.length A := by
  classical
  intro k distinct inside
  replace covers : ∀ x ∈ k, x ∈ l := fun x hx => covers x (inside x hx)
  clear inside
  induction k generalizing l with
  | nil => simp
  | cons a k ih =>
    have := ih (l := l.erase a) (by grind) (by grind)
    have := List.length_pos_of_mem (covers a (by simp))
    grind

theorem AtMost.mono (h : AtMost m B) (sub : ∀ x, A x → B x) (le : m ≤ n := by omega) : AtMost n A :=
  fun l distinct inside => Nat.le_trans (h l distinct fun x hx => sub x (inside x hx)) le

theorem not_atMost : ¬ AtMost n A ↔ ∃ l : List α, l.Nodup ∧ (∀ x ∈ l, A x) ∧ n < l.length := by
  simp [AtMost]

theorem Infinite.not_atMost (h : Infinite A) (n : Nat) : ¬ AtMost n A := by
  have long : ∀ n, ∃ l : List α, l.Nodup ∧ (∀ x ∈ l, A x) ∧ l.length = n := by
    intro n
    induction n with
    | zero => exact ⟨[], by simp⟩
    | succ n ih =>
      obtain ⟨l, _⟩ := ih
      obtain ⟨x, _⟩ := h.exists_not_mem l
      exact ⟨x :: l, by grind⟩
  exact Telltale.not_atMost.mpr ((long (n + 1)).imp (by grind))

theorem AtMost.finite (h : AtMost n A) : Finite A :=
  Classical.byContradiction fun infinite => Infinite.not_atMost infinite n h

theorem atMost_zero : AtMost 0 A ↔ ∀ x, ¬ A x :=
  ⟨fun h x hx => by simpa using h [x] (by simp) (by simpa),
    fun h => atMost_length (l := []) (by simpa)⟩

/-- Repeated, this turns a bound on a size into a sentence about points. -/
theorem atMost_succ : AtMost (n + 1) A ↔ ∀ a, A a → AtMost n fun x => A x ∧ x ≠ a := by
  constructor
  · intro h a _ l _ _
    simpa using h (a :: l) (by grind) (by grind)
  · intro h l _ _
    match l with
    | [] => simp
    | a :: l => simpa using h a (by grind) l (by grind) (by grind)

end Telltale
