import Telltale.Finite

/-! # Least numbers and suprema -/

namespace Telltale

variable {α : Type} {P : Nat → Prop} {Q : List α → Prop} {m n : Nat}

theorem exists_least (h : ∃ n, P n) : ∃ n, P n ∧ ∀ m, P m → n ≤ m := by
  obtain ⟨n, hn⟩ := h
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases smaller : ∃ m, m < n ∧ P m
    · obtain ⟨m, lt, hm⟩ := smaller
      exact ih m lt hm
    · exact ⟨n, hn, by grind⟩

open Classical in
/-- The least number with the property, or 0 if there is none. -/
noncomputable def firstNat (P : Nat → Prop) : Nat :=
  if h : ∃ n, P n then (exists_least h).choose else 0

theorem firstNat_spec (h : ∃ n, P n) : P (firstNat P) := by
  simpa [firstNat, h] using (exists_least h).choose_spec.1

theorem firstNat_le (h : P n) : firstNat P ≤ n := by
  have some : ∃ n, P n := ⟨n, h⟩
  simpa [firstNat, some] using (exists_least some).choose_spec.2 n h

theorem firstNat_eq (h : P n) (least : ∀ m, m < n → ¬ P m) : firstNat P = n := by
  have := firstNat_le h
  have := firstNat_spec ⟨n, h⟩
  grind

theorem firstNat_of_none (h : ∀ n, ¬ P n) : firstNat P = 0 := by
  simp [firstNat, h]

namespace Number

@[simp] theorem of_le_of : Number.of m ≤ .of n ↔ m ≤ n := Iff.rfl

@[simp] theorem le_inf (a : Number) : a ≤ .inf := by cases a <;> trivial

@[simp] theorem not_inf_le : ¬ Number.inf ≤ .of n := id

theorem le_antisymm {a b : Number} (le : a ≤ b) (ge : b ≤ a) : a = b := by
  cases a <;> cases b <;> simp at * <;> omega

theorem ne_inf_of_le {a : Number} (le : a ≤ .of n) : a ≠ .inf := by
  rintro rfl
  exact le

theorem least_eq_of : least P = .of n ↔ P n ∧ ∀ m, P m → n ≤ m := by
  unfold least
  split
  next h =>
    have := h.choose_spec
    grind
  next => grind

theorem least_eq_inf : least P = .inf ↔ ∀ n, ¬ P n := by
  cases h : least P with
  | of k => simpa using ⟨k, (least_eq_of.mp h).1⟩
  | inf =>
    refine iff_of_true rfl fun n hn => ?_
    obtain ⟨k, hk⟩ := exists_least ⟨n, hn⟩
    simp [least_eq_of.mpr hk] at h

theorem least_le : least P ≤ .of n ↔ ∃ m, m ≤ n ∧ P m := by
  cases h : least P with
  | of k => grind [least_eq_of.mp h, of_le_of]
  | inf => simp [least_eq_inf.mp h]

theorem le_least : .of n ≤ least P ↔ ∀ m, P m → n ≤ m := by
  cases h : least P with
  | of k => grind [least_eq_of.mp h, of_le_of]
  | inf => simp [least_eq_inf.mp h]

end Number

theorem supSize_le : supSize Q ≤ .of n ↔ ∀ T : List α, T.Nodup → Q T → T.length ≤ n := by
  rw [supSize, Number.least_le]
  exact ⟨fun ⟨_, le, h⟩ T distinct hT => Nat.le_trans (h T distinct hT) le,
    fun h => ⟨n, Nat.le_refl n, h⟩⟩

theorem le_supSize {T : List α} (distinct : T.Nodup) (h : Q T) (large : n ≤ T.length) :
    .of n ≤ supSize Q :=
  Number.le_least.mpr fun _ bound => Nat.le_trans large (bound T distinct h)

theorem supSize_eq_inf : supSize Q = .inf ↔ ∀ n, ∃ T : List α, T.Nodup ∧ Q T ∧ n < T.length := by
  simp [supSize, Number.least_eq_inf]

theorem supSize_ne_inf : supSize Q ≠ .inf ↔ ∃ n, ∀ T : List α, T.Nodup → Q T → T.length ≤ n := by
  simp [supSize_eq_inf]

theorem supSize_eq_zero : supSize Q = .of 0 ↔ ∀ T : List α, T.Nodup → Q T → T = [] := by
  simp +contextual [supSize, Number.least_eq_of]

end Telltale
