import Telltale.Numbers

/-! # Countable types and collections -/

namespace Telltale

export Denumerable (point)

variable {α β : Type}

/-- A list holds only boundedly many values of a function to the naturals. -/
theorem exists_bound (f : α → Nat) (l : List α) : ∃ n, ∀ x ∈ l, f x < n := by
  induction l with
  | nil => simp
  | cons a l ih =>
    obtain ⟨n, _⟩ := ih
    exact ⟨n + f a + 1, by grind⟩

/-- Walks along the diagonals of the quadrant. -/
def unpair : Nat → Nat × Nat
  | 0 => (0, 0)
  | n + 1 =>
    match unpair n with
    | (0, b) => (b + 1, 0)
    | (a + 1, b) => (a, b + 1)

theorem unpair_onto (a b : Nat) : ∃ n, unpair n = (a, b) :=
  match a, b with
  | 0, 0 => ⟨0, rfl⟩
  | a + 1, 0 => let ⟨n, h⟩ := unpair_onto 0 a; ⟨n + 1, by simp [unpair, h]⟩
  | a, b + 1 => let ⟨n, h⟩ := unpair_onto (a + 1) b; ⟨n + 1, by simp [unpair, h]⟩
termination_by (a + b, b)
decreasing_by all_goals simp only [Prod.lex_def]; omega

instance : Denumerable Nat where
  point := id
  onto n := ⟨n, rfl⟩
  infinite l := (exists_bound id l).imp (by grind)

instance : Denumerable Int where
  point n := (unpair n).1 - (unpair n).2
  onto x := (unpair_onto x.toNat (-x).toNat).imp (by grind)
  infinite l := let ⟨n, _⟩ := exists_bound Int.natAbs l; ⟨n, by grind⟩

instance [Denumerable α] : Nonempty α := ⟨point 0⟩

instance [Denumerable α] [Denumerable β] : Denumerable (α × β) where
  point n := (point (unpair n).1, point (unpair n).2)
  onto x := by
    obtain ⟨a, _⟩ := Denumerable.onto x.1
    obtain ⟨b, _⟩ := Denumerable.onto x.2
    exact (unpair_onto a b).imp (by grind)
  infinite l :=
    let ⟨a, new⟩ := Denumerable.infinite (l.map Prod.fst)
    ⟨(a, point 0), fun old => new (List.mem_map_of_mem old)⟩

/-- The list with this length and this code. -/
def listOf [Denumerable α] : Nat → Nat → List α
  | 0, _ => []
  | length + 1, code => point (unpair code).1 :: listOf length (unpair code).2

instance [Denumerable α] : Denumerable (List α) where
  point n := listOf (unpair n).1 (unpair n).2
  onto l := by
    have ⟨code, _⟩ : ∃ code, listOf l.length code = l := by
      induction l with
      | nil => exact ⟨0, rfl⟩
      | cons x l ih =>
        obtain ⟨a, _⟩ := Denumerable.onto x
        obtain ⟨b, _⟩ := ih
        exact (unpair_onto a b).imp fun n h => by simp [listOf, *]
    exact (unpair_onto l.length code).imp (by grind)
  infinite l :=
    let ⟨n, short⟩ := exists_bound List.length l
    ⟨List.replicate n (point 0), fun old => by simpa using short _ old⟩

/-- The first value with the property, if there is one. -/
noncomputable def firstOf [Denumerable α] (P : α → Prop) : α :=
  point (firstNat fun n => P (point n))

theorem firstOf_spec [Denumerable α] {P : α → Prop} (h : ∃ x, P x) : P (firstOf P) := by
  obtain ⟨x, hx⟩ := h
  obtain ⟨n, rfl⟩ := Denumerable.onto x
  exact firstNat_spec (P := fun n => P (point n)) ⟨n, hx⟩

/-- Languages that have names of a countable type are countably many. -/
theorem countable_of_names [Denumerable β] {C : Collection α} (f : β → Language α)
    (named : ∀ L, C L → ∃ name, f name = L) : Countable C := by
  refine ⟨fun n => f (point n), fun L hL => ?_⟩
  obtain ⟨name, rfl⟩ := named L hL
  exact (Denumerable.onto name).imp (by grind)

/-- It is enough that each language fits a name which fits no other. -/
theorem countable_of_unique [Denumerable β] {C : Collection α} (fits : β → Language α → Prop)
    (named : ∀ L, C L → ∃ name, fits name L)
    (unique : ∀ name K L, C K → C L → fits name K → fits name L → K = L) : Countable C := by
  refine countable_of_names (fun name => Classical.epsilon fun L => C L ∧ fits name L) ?_
  intro L hL
  obtain ⟨name, fit⟩ := named L hL
  have chosen := Classical.epsilon_spec (p := fun L => C L ∧ fits name L) ⟨L, hL, fit⟩
  exact ⟨name, unique name _ L chosen.1 hL chosen.2 fit⟩

theorem Countable.mono {C D : Collection α} (h : Countable D) (sub : ∀ L, C L → D L) :
    Countable C :=
  h.imp fun _ listed L hL => listed L (sub L hL)

theorem Countable.union {C D : Collection α} (c : Countable C) (d : Countable D) :
    Countable fun L => C L ∨ D L := by
  obtain ⟨f, hf⟩ := c
  obtain ⟨g, hg⟩ := d
  refine ⟨fun n => if n % 2 = 0 then f (n / 2) else g (n / 2), ?_⟩
  rintro L (h | h)
  · obtain ⟨i, rfl⟩ := hf L h
    exact ⟨2 * i, by simp⟩
  · obtain ⟨i, rfl⟩ := hg L h
    exact ⟨2 * i + 1, by simp [show (2 * i + 1) / 2 = i by omega]⟩

theorem FinitelyMany.countable {C : Collection α} (h : FinitelyMany C) : Countable C := by
  obtain ⟨l, listed⟩ := h
  refine ⟨fun i => l[i]?.getD fun _ => False, fun L hL => ?_⟩
  exact (List.getElem?_of_mem (listed L hL)).imp fun i h => by simp [h]

end Telltale
