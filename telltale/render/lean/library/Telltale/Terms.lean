/-! # Linear terms, and a quick test that one is constant

The definitions that Lean's kernel runs most often use recursors and `Nat`'s own operations, which
it reduces several times faster than `match` and `Int`.
-/

namespace Telltale.Arithmetic

abbrev Values := Nat → Int

/-- Variable 0 is the innermost. -/
def push (x : Int) (ρ : Values) : Values
  | 0 => x
  | i + 1 => ρ i

def zeros : Values := fun _ => 0

/-- In a product, `k` is read as a constant. -/
inductive Term where
  | const (c : Int)
  | var (i : Nat)
  | add (a b : Term)
  | sub (a b : Term)
  | neg (a : Term)
  | scale (k a : Term)
  | times (a k : Term)

def Term.value (ρ : Values) : Term → Int
  | const c => c
  | var i => ρ i
  | add a b => a.value ρ + b.value ρ
  | sub a b => a.value ρ - b.value ρ
  | neg a => -a.value ρ
  | scale k a => k.value zeros * a.value ρ
  | times a k => a.value ρ * k.value zeros

variable {ρ : Values} {n : Nat} {env : List Term}

/-- The kernel remembers each tail's answers, so a second look-up is quick. -/
noncomputable def nth {α : Type} (default : α) (l : List α) : Nat → α :=
  l.rec (fun _ => default) fun head _ tail i => i.rec head fun j _ => tail j

theorem nth_induction {α : Type} {P : α → Prop} {default : α} {l : List α} (base : P default)
    (each : ∀ x ∈ l, P x) (i : Nat) : P (nth default l i) := by
  induction l generalizing i with
  | nil => exact base
  | cons a l ih =>
    cases i with
    | zero => exact each a (by simp)
    | succ i => exact ih (by grind) i

noncomputable def valuesOf (env : List Term) (ρ : Values) : Values :=
  fun i => (nth (.const 0) env i).value ρ

@[simp] theorem valuesOf_cons (t : Term) :
    valuesOf (t :: env) ρ = push (t.value ρ) (valuesOf env ρ) := by
  funext i
  cases i <;> rfl

namespace Term

noncomputable def subst (env : List Term) (t : Term) : Term :=
  t.rec const (nth (const 0) env) (fun _ _ => add) (fun _ _ => sub) (fun _ => neg)
    (fun k _ _ a => scale k a) (fun _ k a _ => times a k)

@[simp] theorem value_subst (t : Term) : (t.subst env).value ρ = t.value (valuesOf env ρ) := by
  induction t <;> simp_all [subst, value, valuesOf]

/-- Only the first `n` variables occur. -/
def within (n : Nat) : Term → Bool
  | const _ => true
  | var i => Nat.blt i n
  | add a b | sub a b => a.within n && b.within n
  | neg a | scale _ a | times a _ => a.within n

theorem within_subst (h : ∀ t ∈ env, t.within n) (t : Term) : (t.subst env).within n := by
  induction t with
  | var i => exact nth_induction (P := fun t : Term => t.within n) rfl h i
  | _ => simp_all [subst, within]

/-- The values, with `x` for the new variable `n`. -/
def extend (ρ : Values) (n : Nat) (x : Int) : Values := fun i => if i = n then x else ρ i

theorem within_extend {t : Term} (h : t.within n) (x : Int) :
    t.within (n + 1) ∧ t.value (extend ρ n x) = t.value ρ := by
  induction t <;> simp_all [within, value, extend] <;> omega

end Term

/-! ## All coefficients as the digits of one number -/

/-- The number `plus - minus`, and a bound on the sum of the coefficients' absolute values. -/
structure Packed where
  plus : Nat
  minus : Nat
  mass : Nat

namespace Packed

noncomputable def add (a b : Packed) : Packed :=
  a.rec fun p m k => b.rec fun q n l => ⟨Nat.add p q, Nat.add m n, Nat.add k l⟩

noncomputable def neg (a : Packed) : Packed := a.rec fun p m k => ⟨m, p, k⟩

noncomputable def sub (a b : Packed) : Packed := a.add b.neg

noncomputable def times (c : Nat) (a : Packed) : Packed :=
  a.rec fun p m k => ⟨Nat.mul c p, Nat.mul c m, Nat.mul c k⟩

noncomputable def scale (c : Int) (a : Packed) : Packed :=
  c.rec a.times fun c => (a.times c.succ).neg

noncomputable def const (c : Int) : Packed := scale c ⟨nat_lit 1, nat_lit 0, nat_lit 1⟩

def var (base i : Nat) : Packed := ⟨Nat.pow base i.succ, nat_lit 0, nat_lit 1⟩

/-- There is one digit, and it is less than `bound`. -/
noncomputable def isDigitBelow (base bound : Nat) (a : Packed) : Bool :=
  a.rec fun p m k => Nat.ble (Nat.succ p) (Nat.add m bound) &&
    (Nat.ble m (Nat.add p k) && Nat.ble (Nat.add (Nat.add k k) bound).succ base)

theorem scale_spec (c : Int) (a : Packed) :
    ((a.scale c).plus - (a.scale c).minus : Int) = c * (a.plus - a.minus) ∧
    (a.scale c).mass = c.natAbs * a.mass := by
  cases a
  cases c <;> refine ⟨?_, rfl⟩ <;> simp [scale, times, neg, Int.negSucc_eq] <;> grind

end Packed

namespace Term

/-- The value when variable `i` is `base ^ (i + 1)`. -/
noncomputable def packed (base : Nat) (t : Term) : Packed :=
  t.rec .const (.var base) (fun _ _ => .add) (fun _ _ => .sub) (fun _ => .neg)
    (fun k _ _ => .scale (k.value zeros)) (fun _ k a _ => a.scale (k.value zeros))

def unit (i : Nat) : Values := fun j => if j = i then 1 else 0

theorem packed_spec (base i : Nat) (t : Term) :
    (t.packed base).plus - (t.packed base).minus = t.value (fun j => base * base ^ j) ∧
    (t.value zeros).natAbs ≤ (t.packed base).mass ∧
    (t.value (unit i) - t.value zeros).natAbs ≤ (t.packed base).mass := by
  have scaled (c x y z : Int) (a : Packed)
      (h : a.plus - a.minus = x ∧ y.natAbs ≤ a.mass ∧ (z - y).natAbs ≤ a.mass) :
      (a.scale c).plus - (a.scale c).minus = c * x ∧ (c * y).natAbs ≤ (a.scale c).mass ∧
      (c * z - c * y).natAbs ≤ (a.scale c).mass := by
    simp only [a.scale_spec c, h.1, ← Int.mul_sub, Int.natAbs_mul, true_and]
    exact ⟨Nat.mul_le_mul_left _ h.2.1, Nat.mul_le_mul_left _ h.2.2⟩
  have add (a b : Packed) : a.add b = ⟨a.plus + b.plus, a.minus + b.minus, a.mass + b.mass⟩ := rfl
  have neg (a : Packed) : a.neg = ⟨a.minus, a.plus, a.mass⟩ := rfl
  induction t with
  | const c => simpa [value, packed, Packed.const] using scaled c 1 1 1 ⟨1, 0, 1⟩ (by simp)
  | var j =>
    clear scaled
    simp [packed, Packed.var, value, zeros, unit]
    grind
  | add | sub | neg =>
    clear scaled
    simp only [packed, Packed.sub, add, neg, value] at *
    refine ⟨?_, ?_, ?_⟩ <;> omega
  | scale k a _ ih => exact scaled _ _ _ _ _ ih
  | times a k ih => simp only [value, Int.mul_comm _ (k.value zeros)]; exact scaled _ _ _ _ _ ih

theorem value_linear (t : Term) (ρ σ : Values) (k : Int) {τ : Values}
    (h : ∀ i, τ i = ρ i + k * σ i) : t.value τ = t.value ρ + k * (t.value σ - t.value zeros) := by
  induction t <;> simp only [value, zeros, *] <;> grind

theorem value_of_units {t : Term} (h : ∀ i, t.value (unit i) = t.value zeros) :
    t.value ρ = t.value zeros := by
  let first (n : Nat) : Values := fun i => if i < n then ρ i else 0
  have enough (t : Term) : ∃ m, ∀ n, m ≤ n → t.value (first n) = t.value ρ := by
    induction t with
    | const => exact ⟨0, fun _ _ => rfl⟩
    | var i => exact ⟨i + 1, fun n (lt : i < n) => if_pos lt⟩
    | add _ _ a b | sub _ _ a b =>
      obtain ⟨m, a⟩ := a
      obtain ⟨k, b⟩ := b
      exact ⟨m + k, fun n _ => by simp [value, a n (by omega), b n (by omega)]⟩
    | neg _ a | scale _ _ _ a | times _ _ a _ => exact a.imp fun _ a n le => by simp [value, a n le]
  have same (n : Nat) : t.value (first n) = t.value zeros := by
    induction n with
    | zero => rfl
    | succ n ih => rw [t.value_linear (first n) (unit n) (ρ n) (by grind [unit])]; simp [h, ih]
  obtain ⟨m, hm⟩ := enough t
  rw [← hm m (Nat.le_refl m), same]

/-- No digit is large enough to carry, so from the lowest one up, each coefficient is 0. -/
theorem lt_of_isDigitBelow {t : Term} {base bound : Nat}
    (h : (t.packed base).isDigitBelow base bound) : t.value ρ < bound := by
  have small : (t.packed base).plus < (t.packed base).minus + bound ∧
      (t.packed base).minus ≤ (t.packed base).plus + (t.packed base).mass ∧
      (t.packed base).mass + (t.packed base).mass + bound < base := by
    revert h
    cases t.packed base
    simp [Packed.isDigitBelow]
    omega
  have zero {x : Int} (h : (base * x).natAbs < base) : x = 0 := by
    rw [Int.natAbs_mul] at h
    have := Nat.le_mul_of_pos_right (m := x.natAbs) base
    grind
  let tail (k : Nat) : Values := fun i => if i < k then 0 else base ^ (i - k)
  have step (k : Nat) := t.value_linear (unit k) (tail (k + 1)) base (τ := tail k) fun i => by
    by_cases later : k < i
    · simp only [tail, unit, show i - k = i - (k + 1) + 1 by omega]; grind
    · by_cases same : i = k <;> simp [tail, unit, same] <;> grind
  have whole := t.value_linear zeros (tail 0) base (τ := fun j => base * base ^ j)
    (by simp [zeros, tail])
  have tails (k : Nat) : t.value (tail k) - t.value zeros = 0 := by
    induction k with
    | zero => exact zero (by have := t.packed_spec base 0; omega)
    | succ k ih => exact zero (by have := t.packed_spec base k; have := step k; omega)
  rw [value_of_units fun k => by
    have last := step k
    rw [tails (k + 1)] at last
    have := tails k
    omega]
  have := t.packed_spec base 0
  rw [tails] at whole
  omega

/-- The variables cancel, and what remains is less than `bound`. With a fixed base the kernel
remembers the parts that it has seen, so another is used only for huge coefficients. -/
noncomputable def isConstantBelow (bound : Nat) (t : Term) : Bool :=
  (t.packed (nat_lit 0x10000000000000000)).isDigitBelow (nat_lit 0x10000000000000000) bound ||
    let base := 2 * (t.packed 0).mass + bound + 1
    (t.packed base).isDigitBelow base bound

theorem lt_of_isConstantBelow {t : Term} {bound : Nat} (h : t.isConstantBelow bound) :
    t.value ρ < bound :=
  (Bool.or_eq_true_iff.mp h).elim lt_of_isDigitBelow lt_of_isDigitBelow

end Term

end Telltale.Arithmetic
