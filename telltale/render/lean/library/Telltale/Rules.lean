import Telltale.Points

/-! # What the kernel's rules rest on

Each lemma leaves hypotheses that unfold to arithmetic, for the checker in `Arithmetic.lean`.
-/

namespace Telltale

variable {α β : Type} {a b c d : Prop}

/-! ## From a sentence to arithmetic, one connective at a time -/

def Gives (a b : Prop) : Prop := a → b

namespace Gives

theorem same : Gives a a := id
theorem top : Gives a True := fun _ => trivial
theorem bot : Gives False a := False.elim
theorem use (h : a) (f : Gives a b) : b := f h
theorem and (f : Gives a c) (g : Gives b d) : Gives (a ∧ b) (c ∧ d) := And.imp f g
theorem or (f : Gives a c) (g : Gives b d) : Gives (a ∨ b) (c ∨ d) := Or.imp f g
theorem imp (f : Gives c a) (g : Gives b d) : Gives (a → b) (c → d) := fun h x => g (h (f x))
theorem not (f : Gives b a) : Gives (¬ a) (¬ b) := mt f
theorem left (f : Gives a c) : Gives (a ∧ b) c := fun h => f h.1
theorem both (f : Gives a b) (g : Gives a c) : Gives a (b ∧ c) := fun h => ⟨f h, g h⟩
theorem either (f : Gives a c) (g : Gives b c) : Gives (a ∨ b) c := fun h => h.elim f g
theorem trans (f : Gives a b) (g : Gives b c) : Gives a c := fun h => g (f h)
theorem after (e : a ↔ b) (f : Gives b c) : Gives a c := fun h => f (e.mp h)
theorem before (e : a ↔ b) (f : Gives c b) : Gives c a := fun h => e.mpr (f h)

theorem all {p q : β → Prop} (f : ∀ x, Gives (p x) (q x)) : Gives (∀ x, p x) (∀ x, q x) :=
  fun h x => f x (h x)

theorem ex {p q : β → Prop} (f : ∀ x, Gives (p x) (q x)) : Gives (∃ x, p x) (∃ x, q x) :=
  Exists.imp f

theorem point {x : α} {T : List α} {L : Language α} (mem : x ∈ T) (f : Gives (L x) c) :
    Gives (∀ x, x ∈ T → L x) c :=
  fun h => f (h x mem)

variable [Grid α] {W : α → Prop} {P : List α → Prop} {q : Int → Prop}

theorem named {x y : α} {T : List α} (h : y ∈ T) : Gives (Same x y) (x ∈ T) :=
  fun same => Grid.same_iff.mp same ▸ h

/-- Any sample lies in a ball. -/
theorem given (f : ∀ r T, (∀ x, Gives (x ∈ T) (Near r x ∧ W x)) → Gives (P T) (q r)) :
    Gives (∃ T : List α, (∀ x, x ∈ T → W x) ∧ P T) (∃ r, 0 ≤ r ∧ q r) := fun ⟨T, inside, h⟩ =>
  (exists_radius T 0).imp fun r ⟨large, near⟩ =>
    ⟨large, f r T (fun x hx => ⟨near x hx, inside x hx⟩) h⟩

/-- Any part of a ball is a sample. -/
theorem chosen (S : α → Prop)
    (f : ∀ r T, (∀ x, x ∈ T ↔ Near r x ∧ W x ∧ S x) → Gives (q r) (P T)) :
    Gives (∃ r, q r) (∃ T : List α, (∀ x, x ∈ T → W x) ∧ P T) := fun ⟨r, h⟩ =>
  have finite : Finite fun x => Near r x ∧ W x ∧ S x := (Grid.finite_near r).mono fun _ => And.left
  finite.exists_list.imp fun T hT => ⟨fun x hx => ((hT x).mp hx).2.1, f r T hT h⟩

end Gives

theorem forall_iff_none {p q : β → Prop} : (∀ x, p x → q x) ↔ ¬ ∃ x, p x ∧ ¬ q x := by simp

theorem forall_iff_none' {q : β → Prop} : (∀ x, q x) ↔ ¬ ∃ x, ¬ q x := by simp

theorem exists_anywhere {P : List α → Prop} :
    (∃ T, P T) ↔ ∃ T : List α, (∀ x, x ∈ T → True) ∧ P T := by simp

/-! A sample of bounded size is written out. -/

section

variable {P Q : List α → Prop} {k : Nat}

theorem forall_iff_none_short :
    (∀ T, Q T → T.length ≤ k → P T) ↔ ¬ ∃ T, Q T ∧ T.length ≤ k ∧ ¬ P T := by simp

theorem exists_short_first :
    (∃ T, Q T ∧ T.length ≤ k ∧ P T) ↔ ∃ T : List α, T.length ≤ k ∧ Q T ∧ P T := by
  simp only [and_left_comm]

theorem exists_short_zero : (∃ T : List α, T.length ≤ 0 ∧ P T) ↔ P [] := by simp

theorem exists_short_succ (k : Nat) : (∃ T : List α, T.length ≤ k + 1 ∧ P T) ↔
    P [] ∨ ∃ a, ∃ T : List α, T.length ≤ k ∧ P (a :: T) := by
  constructor
  · rintro ⟨_ | ⟨a, T⟩, short, h⟩
    · exact .inl h
    · exact .inr ⟨a, T, by simpa using short, h⟩
  · rintro (h | ⟨a, T, short, h⟩)
    · exact ⟨[], by simp, h⟩
    · exact ⟨a :: T, by simpa, h⟩

theorem mem_cons_same [Grid α] {x y : α} {T : List α} : x ∈ y :: T ↔ Same x y ∨ x ∈ T := by
  simp [Grid.same_iff]

end

/-! ## Names -/

variable {C : Collection α}

theorem Countable.single (L : Language α) : Countable (· = L) := ⟨fun _ => L, by simp⟩

theorem Countable.guarded (h : Countable C) : Countable fun L => a ∧ C L :=
  h.mono fun _ => And.right

theorem Countable.indexed [Denumerable β] {D : β → Collection α} (h : ∀ i, Countable (D i)) :
    Countable fun L => ∃ i, D i L :=
  countable_of_names (fun name : β × Nat => (h name.1).choose name.2) fun L ⟨i, hL⟩ =>
    let ⟨n, hn⟩ := (h i).choose_spec L hL
    ⟨(i, n), hn⟩

theorem Finite.single (x : β) : Finite (· = x) := ⟨[x], by simp⟩

/-! ## Bounds -/

theorem Number.le_trans {k m n : Number} (first : k ≤ m) (second : m ≤ n) : k ≤ n := by
  cases k <;> cases m <;> cases n <;> simp at * <;> omega

theorem Number.le_of_eq {m n : Number} (h : m = n) : m ≤ n := by
  subst h
  cases m <;> simp

theorem Number.zero_le (n : Number) : .of 0 ≤ n := by cases n <;> simp

theorem Number.succ_le {k : Nat} {n : Number} (le : .of k ≤ n) (ne : n ≠ .of k) :
    .of (k + 1) ≤ n := by
  cases n <;> simp at * <;> omega

theorem one_le_listSize : .of 1 ≤ listSize C := Number.le_least.mpr fun _ => And.left

theorem Number.ne_of_lt {k m n : Number} (le : k ≤ m) (gap : ¬ n ≤ m) : k ≠ n := by
  rintro rfl
  exact gap le

theorem Number.ne_of_gt {k m n : Number} (le : m ≤ k) (gap : ¬ m ≤ n) : k ≠ n := by
  rintro rfl
  exact gap le

instance : DecidableLE Number
  | m, .inf => isTrue (Number.le_inf m)
  | .inf, .of _ => isFalse id
  | .of m, .of n => inferInstanceAs (Decidable (m ≤ n))

variable {P : List α → Prop} {S : α → Prop} {ok : Prop} {n : Nat}

/-- `LargeSamples`, for blocks. -/
theorem Exactly.le_supSize {size : Int} (h : Exactly ok size S) (fine : ok ∧ size = n)
    (counts : ∀ T, (∀ x, x ∈ T ↔ S x) → P T) : .of n ≤ supSize P :=
  let ⟨T, distinct, _, same⟩ := h fine.1
  Telltale.le_supSize distinct (counts T same) (by omega)

variable [Grid α]

/-- `LargeSamples`, for a sample of `t + e` points for each `t`. -/
theorem supSize_endless (point : Int → Int → α) (e : Int)
    (distinct : ¬ ∃ t i j, 0 ≤ i ∧ i < j ∧ j < t + e ∧ Same (point t i) (point t j))
    (counts : ∀ t, 0 ≤ t → ∀ T,
      (∀ x, x ∈ T ↔ ∃ i, 0 ≤ i ∧ i < t + e ∧ Same x (point t i)) → P T) : supSize P = .inf := by
  simp only [Grid.same_iff] at distinct counts
  refine supSize_eq_inf.mpr fun n => ?_
  obtain ⟨t, _, _⟩ : ∃ t : Int, 0 ≤ t ∧ n < t + e := ⟨n + e.natAbs + 1, by omega⟩
  obtain ⟨T, apart, _, same⟩ := Exactly.image (point t) (t + e)
    (fun i j a b c same => distinct ⟨t, i, j, a, b, c, same⟩) (by omega)
  exact ⟨T, apart, counts t ‹_› T same, by omega⟩

/-- The sample has more than `n` points, of which `s` names the first in increasing order. -/
structure Larger (n : Nat) (T : List α) (s : Nat → α) : Prop where
  many : ¬ AtMost n (· ∈ T)
  mem : ∀ i, s i ∈ T
  order : ∀ i, i < n → Before (s i) (s (i + 1))

/-- `ByDefinition`, for an upper bound. -/
theorem supSize_le_of_none (none : ∀ T s, Larger n T s → ¬ P T) : supSize P ≤ .of n :=
  supSize_le.mpr fun T distinct h => Classical.byContradiction fun long =>
    have many : ¬ AtMost n (· ∈ T) := fun few => long (few T distinct fun _ => id)
    let ⟨s, mem, order⟩ := exists_increasing many
    none T s ⟨many, mem, order⟩ h

theorem Larger.outside {T : List α} {s : Nat → α} {size : Int} (h : Larger n T s)
    (few : Few ok size S) : ∃ x, x ∈ T ∧ (ok → size ≤ n → ¬ S x) := by
  refine Classical.byContradiction fun none => ?_
  have inside : ∀ x ∈ T, ok ∧ size ≤ n ∧ S x := by grind
  have ⟨fine, _, _⟩ := inside _ (h.mem 0)
  obtain ⟨l, _, covers⟩ := few fine
  exact h.many ((atMost_length covers).mono fun x hx => (inside x hx).2.2)

/-- The sample's closure lies in the ball of radius `R`. -/
structure Dead (C : Collection α) (T : List α) (R : Int) : Prop where
  radius : 0 ≤ R
  near : ∀ {x}, x ∈ T → Near R x
  far : ∀ p, ¬ Near R p → ∃ L, C L ∧ (∀ x, x ∈ T → L x) ∧ ¬ L p

/-- `Moves`. -/
theorem dimension_le (none : ∀ T s R, Larger n T s → ¬ Dead C T R) : closureDimension C ≤ .of n :=
  supSize_le_of_none fun T s larger ⟨_, finite⟩ =>
    let ⟨R, radius, near⟩ := finite_iff_large.mp finite 0
    none T s R larger ⟨radius, fun hx => near _ fun _ _ above => above _ hx,
      fun p far => by simpa using mt (near p) far⟩

/-- If `a` holds, some sequence has the integers that it says exist. -/
def Spread (a : Prop) (f : (Nat → Int) → Prop) : Prop := a → ∃ q, f q

variable {f g : (Nat → Int) → Prop}

theorem Spread.done : Spread a fun _ => a := fun h => ⟨fun _ => 0, h⟩

theorem Spread.next {p : Int → Prop} {f : Int → (Nat → Int) → Prop} (h : ∀ x, Spread (p x) (f x)) :
    Spread (∃ x, p x) fun q => f (q 0) fun i => q (i + 1) := fun ⟨x, hx⟩ =>
  let ⟨q, hq⟩ := h x hx
  ⟨fun | 0 => x | i + 1 => q i, hq⟩

theorem Spread.or (first : Spread a f) (second : Spread b g) : Spread (a ∨ b) fun q => f q ∨ g q :=
  Or.rec (fun h => (first h).imp fun _ => .inl) fun h => (second h).imp fun _ => .inr

theorem Spread.use (h : a → b) (same : b ↔ c) (spread : Spread c f) : ∃ q, a → f q := by
  by_cases ha : a
  · exact (spread (same.mp (h ha))).imp fun _ hq _ => hq
  · exact ⟨fun _ => 0, fun h => (ha h).elim⟩

end Telltale
