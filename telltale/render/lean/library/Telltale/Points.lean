import Telltale.Denumerable

/-! # Points with integer coordinates: balls, an order, and sets that can be counted at sight -/

namespace Telltale

/-- For a tuple of integers, each relation unfolds to a formula in its coordinates. -/
class Grid (α : Type) where
  Near : Int → α → Prop
  Same : α → α → Prop
  Before : α → α → Prop
  same_iff : ∀ {x y}, Same x y ↔ x = y
  exists_near : ∀ x, ∃ r, ∀ s, r ≤ s → Near s x
  finite_near : ∀ r, Finite (Near r)
  irrefl : ∀ x, ¬ Before x x
  trans : ∀ {x y z}, Before x y → Before y z → Before x z
  total : ∀ x y, Before x y ∨ x = y ∨ Before y x

export Grid (Near Same Before)

variable {α β : Type} {S A B : α → Prop} {ok ok' : Prop}

/-- If `ok`, the set has exactly `n` points. -/
def Exactly (ok : Prop) (n : Int) (S : α → Prop) : Prop :=
  ok → ∃ l : List α, l.Nodup ∧ l.length = n ∧ ∀ x, x ∈ l ↔ S x

/-- If `ok`, the set has at most `n` points. -/
def Few (ok : Prop) (n : Int) (S : α → Prop) : Prop :=
  ok → ∃ l : List α, l.length ≤ n ∧ ∀ x, S x → x ∈ l

theorem Exactly.image (f : Int → α) (n : Int)
    (distinct : ∀ i j, 0 ≤ i → i < j → j < n → f i ≠ f j) :
    Exactly (0 ≤ n) n fun x => ∃ i, 0 ≤ i ∧ i < n ∧ x = f i := fun _ => by
  refine ⟨(List.range n.toNat).map fun i : Nat => f i, ?_, by simp; omega, fun x => ⟨by grind, ?_⟩⟩
  · refine List.pairwise_map.mpr
      (List.pairwise_lt_range.imp_of_mem fun _ _ _ => distinct _ _ ?_ ?_ ?_) <;> grind
  · rintro ⟨i, _, _, rfl⟩
    exact List.mem_map.mpr ⟨i.toNat, by grind, by congr; omega⟩

theorem Exactly.congr {n : Int} (h : Exactly ok n A) (same : ∀ x, A x ↔ B x) : Exactly ok n B :=
  fun fine => (h fine).imp (by grind)

theorem Exactly.none : Exactly True 0 fun _ : α => False := fun _ => ⟨[], by simp⟩

theorem Exactly.single (a : Int) : Exactly True 1 (· = a) := fun _ => ⟨[a], by simp⟩

theorem Exactly.run (start step n : Int) (positive : 0 < step) :
    Exactly (0 ≤ n) n fun x => start ≤ x ∧ x < start + step * n ∧ (x - start) % step = 0 := by
  have lt {i j : Int} : step * i < step * j ↔ i < j := Int.mul_lt_mul_left positive
  refine (image (start + step * ·) n fun i j _ _ _ => by grind [@lt i j]).congr fun x => ⟨?_, ?_⟩
  · rintro ⟨i, _, _, rfl⟩
    have := @lt i 0
    have := @lt i n
    exact ⟨by omega, by omega, Int.emod_eq_zero_of_dvd ⟨i, by omega⟩⟩
  · rintro ⟨_, _, divides⟩
    obtain ⟨i, _⟩ := Int.dvd_of_emod_eq_zero divides
    have := @lt i 0
    have := @lt i n
    exact ⟨i, by omega⟩

theorem Exactly.interval (start n : Int) : Exactly (0 ≤ n) n fun x => start ≤ x ∧ x < start + n :=
  (run start 1 n (by decide)).congr (by simp)

theorem Exactly.prod {B : β → Prop} {m n : Int} (a : Exactly ok m A) (b : Exactly ok' n B) :
    Exactly (ok ∧ ok') (m * n) fun x : α × β => A x.1 ∧ B x.2 := fun fine => by
  obtain ⟨l, distinct, rfl, first⟩ := a fine.1
  obtain ⟨k, apart, rfl, second⟩ := b fine.2
  refine ⟨l.flatMap fun x => k.map (x, ·), ?_, by simp [List.map_const'], by simp; grind⟩
  exact List.pairwise_flatMap.mpr
    ⟨fun _ _ => List.pairwise_map.mpr (apart.imp (by simp)), distinct.imp (by grind)⟩

theorem Exactly.union {m n : Int} (a : Exactly ok m A) (b : Exactly ok' n B)
    (disjoint : ¬ ∃ x, A x ∧ B x) : Exactly (ok ∧ ok') (m + n) fun x => A x ∨ B x := fun fine => by
  obtain ⟨l, _⟩ := a fine.1
  obtain ⟨k, _⟩ := b fine.2
  exact ⟨l ++ k, by grind [List.nodup_append]⟩

theorem Exactly.few {n : Int} (h : Exactly ok n S) : Few ok n S :=
  fun fine => (h fine).imp (by grind)

theorem Few.union {m n : Int} (a : Few ok m A) (b : Few ok' n B) :
    Few (ok ∧ ok') (m + n) fun x => A x ∨ B x := fun fine => by
  obtain ⟨l, _⟩ := a fine.1
  obtain ⟨k, _⟩ := b fine.2
  exact ⟨l ++ k, by grind⟩

instance : Grid Int where
  Near r x := -r ≤ x ∧ x ≤ r
  Same := Eq
  Before x y := x < y
  same_iff := .rfl
  exists_near x := ⟨x.natAbs, by omega⟩
  finite_near r := (Exactly.interval (-r) (2 * r.natAbs + 1) (by omega)).imp (by grind)
  irrefl := Int.lt_irrefl
  trans := Int.lt_trans
  total := Int.lt_trichotomy

instance [Grid α] [Grid β] : Grid (α × β) where
  Near r x := Near r x.1 ∧ Near r x.2
  Same x y := Same x.1 y.1 ∧ Same x.2 y.2
  Before x y := Before x.1 y.1 ∨ Same x.1 y.1 ∧ Before x.2 y.2
  same_iff := by simp [Grid.same_iff]
  exists_near x := by
    obtain ⟨r, first⟩ := Grid.exists_near x.1
    obtain ⟨s, second⟩ := Grid.exists_near x.2
    exact ⟨max r s, fun t _ => ⟨first t (by omega), second t (by omega)⟩⟩
  finite_near r := by
    obtain ⟨l, _⟩ := Grid.finite_near (α := α) r
    obtain ⟨k, _⟩ := Grid.finite_near (α := β) r
    exact ⟨l.flatMap fun x => k.map (x, ·), by simp; grind⟩
  irrefl := by simp [Grid.irrefl]
  trans := by
    simp only [Grid.same_iff]
    grind [→ Grid.trans]
  total x y := by
    simp only [Grid.same_iff]
    grind [Grid.total x.1 y.1, Grid.total x.2 y.2]

variable [Grid α]

theorem exists_radius (l : List α) (s : Int) : ∃ r, s ≤ r ∧ ∀ x ∈ l, Near r x := by
  induction l generalizing s with
  | nil => exact ⟨s, by simp⟩
  | cons a l ih =>
    obtain ⟨r, near⟩ := Grid.exists_near a
    obtain ⟨t, _, rest⟩ := ih (max r s)
    exact ⟨t, by omega, List.forall_mem_cons.mpr ⟨near t (by omega), rest⟩⟩

theorem finite_iff_near : Finite S ↔ ∃ r, ∀ x, S x → Near r x :=
  ⟨fun ⟨l, _⟩ => (exists_radius l 0).imp (by grind), fun ⟨r, h⟩ => (Grid.finite_near r).mono h⟩

/-- The radius may be taken as large as one likes. -/
theorem finite_iff_large : Finite S ↔ ∀ s, ∃ r, s ≤ r ∧ ∀ x, S x → Near r x :=
  ⟨fun ⟨l, _⟩ s => (exists_radius l s).imp (by grind),
    fun h => finite_iff_near.mpr ((h 0).imp fun _ => And.right)⟩

theorem exists_first (l : List α) (some : l ≠ []) : ∃ a ∈ l, ∀ x ∈ l, x = a ∨ Before a x := by
  induction l with
  | nil => contradiction
  | cons b l ih =>
    by_cases empty : l = []
    · simp [empty]
    · obtain ⟨a, _, _⟩ := ih empty
      obtain _ | _ := Grid.total b a
      · exact ⟨b, by grind [→ Grid.trans]⟩
      · exact ⟨a, by grind⟩

/-- Points may be named in increasing order. -/
theorem atMost_succ_before {n : Nat} :
    AtMost (n + 1) S ↔ ∀ a, S a → AtMost n fun x => S x ∧ Before a x := by
  classical
  refine ⟨fun h a ha => (atMost_succ.mp h a ha).mono (by grind [Grid.irrefl a]), ?_⟩
  intro h l distinct inside
  by_cases empty : l = []
  · simp [empty]
  · obtain ⟨a, mem, _⟩ := exists_first l empty
    have := h a (inside a mem) (l.erase a) (distinct.erase a) (by grind [distinct.mem_erase_iff])
    grind

theorem exists_increasing {n : Nat} (many : ¬ AtMost n S) :
    ∃ s : Nat → α, (∀ i, S (s i)) ∧ ∀ i, i < n → Before (s i) (s (i + 1)) := by
  induction n generalizing S with
  | zero =>
    obtain ⟨a, _⟩ : ∃ a, S a := by simpa [atMost_zero] using many
    exact ⟨fun _ => a, by simpa⟩
  | succ n ih =>
    obtain ⟨a, ha, rest⟩ : ∃ a, S a ∧ ¬ AtMost n fun x => S x ∧ Before a x := by
      simpa [atMost_succ_before] using many
    obtain ⟨s, inside, order⟩ := ih rest
    exact ⟨fun | 0 => a | i + 1 => s i, fun | 0 => ha | i + 1 => (inside i).1,
      fun | 0, _ => (inside 0).2 | i + 1, _ => order i (by omega)⟩

end Telltale
