/-! # A checker for refutations in linear integer arithmetic

A `Form` is a first-order formula, and `Form.Holds` unfolds to the `Prop` that one would write by
hand. A `Proof` is a tableau whose branches close by cutting planes. Telltale finds it, and Lean's
kernel runs `Proof.check`, so no tactic has to search.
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

/-- `div` and `mod` give a name to a quotient and to a remainder. -/
inductive Form where
  | top
  | bot
  | le (a b : Term)
  | lt (a b : Term)
  | eq (a b : Term)
  | not (f : Form)
  | and (f g : Form)
  | or (f g : Form)
  | imp (f g : Form)
  | all (f : Form)
  | ex (f : Form)
  | div (a : Term) (m : Int) (f : Form)
  | mod (a : Term) (m : Int) (f : Form)

def Form.Holds (ρ : Values) : Form → Prop
  | top => True
  | bot => False
  | le a b => a.value ρ ≤ b.value ρ
  | lt a b => a.value ρ < b.value ρ
  | eq a b => a.value ρ = b.value ρ
  | not f => ¬ f.Holds ρ
  | and f g => f.Holds ρ ∧ g.Holds ρ
  | or f g => f.Holds ρ ∨ g.Holds ρ
  | imp f g => f.Holds ρ → g.Holds ρ
  | all f => ∀ x, f.Holds (push x ρ)
  | ex f => ∃ x, f.Holds (push x ρ)
  | div a m f => f.Holds (push (a.value ρ / m) ρ)
  | mod a m f => f.Holds (push (a.value ρ % m) ρ)

/-! ## Terms -/

variable {ρ : Values} {n : Nat} {env : List Term}

noncomputable def nth {α : Type} (default : α) (l : List α) : Nat → α :=
  l.rec (fun _ => default) fun head _ tail i => (Nat.beq i 0).rec (tail (Nat.sub i 1)) head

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

noncomputable def insert (i : Nat) (k : Int) (sum : List (Nat × Int)) : List (Nat × Int) :=
  sum.rec [(i, k)] fun head tail later =>
    (Nat.beq head.1 i).rec (head :: later) ((i, Int.add head.2 k) :: tail)

/-- Adds `k` times the coefficients of the variables to a sum. -/
noncomputable def collect (t : Term) : Int → List (Nat × Int) → List (Nat × Int) :=
  t.rec (fun _ _ sum => sum) insert (fun _ _ a b k sum => a k (b k sum))
    (fun _ _ a b k sum => a k (b (Int.neg k) sum)) (fun _ a k => a (Int.neg k))
    (fun c _ _ a k => a (Int.mul k (c.value zeros))) (fun _ c a _ k => a (Int.mul k (c.value zeros)))

def total (ρ : Values) : List (Nat × Int) → Int
  | [] => 0
  | (i, k) :: rest => k * ρ i + total ρ rest

theorem total_insert (i : Nat) (k : Int) (sum : List (Nat × Int)) :
    total ρ (insert i k sum) = total ρ sum + k * ρ i := by
  induction sum with
  | nil => simp [insert, total]
  | cons head tail ih =>
    cases same : Nat.beq head.1 i <;> simp_all [insert, total] <;> grind

theorem total_collect (t : Term) (k : Int) (sum : List (Nat × Int)) :
    total ρ (t.collect k sum) = total ρ sum + k * (t.value ρ - t.value zeros) := by
  have neg (k : Int) : Int.neg k = -k := rfl
  induction t generalizing k sum <;> simp_all [collect, value, total_insert, zeros] <;> grind

/-- The variables cancel, and what remains is less than `bound`. -/
noncomputable def isConstantBelow (bound : Int) (t : Term) : Bool :=
  (t.collect 1 []).all (fun part => Int.beq' part.2 0) && Int.blt' (t.value zeros) bound

theorem lt_of_isConstantBelow {t : Term} {bound : Int} (h : t.isConstantBelow bound) :
    t.value ρ < bound := by
  have zero (sum : List (Nat × Int)) (h : ∀ part ∈ sum, part.2 = 0) : total ρ sum = 0 := by
    induction sum <;> grind [total]
  simp only [isConstantBelow, Bool.and_eq_true, List.all_eq_true, Int.beq'_eq, Int.blt'_eq_true] at h
  have := total_collect (ρ := ρ) t 1 []
  grind [total]

end Term

open Term

/-! ## Facts -/

/-- A formula or its negation, with a term for each free variable. -/
structure Fact where
  sign : Bool
  form : Form
  env : List Term

namespace Fact

def Holds (ρ : Values) (f : Fact) : Prop := f.form.Holds (valuesOf f.env ρ) ↔ f.sign

def Within (n : Nat) (f : Fact) : Prop := ∀ t ∈ f.env, t.within n

def Known (n : Nat) (ρ : Values) (f : Fact) : Prop := f.Within n ∧ f.Holds ρ

/-- Without leading negations. -/
noncomputable def of (sign : Bool) (form : Form) (env : List Term) : Fact :=
  match form with
  | .not f => of (!sign) f env
  | f => ⟨sign, f, env⟩

@[simp] theorem env_of (sign : Bool) (form : Form) : (of sign form env).env = env := by
  fun_induction of <;> simp_all

@[simp] theorem holds_of (sign : Bool) (form : Form) :
    (of sign form env).Holds ρ ↔ (form.Holds (valuesOf env ρ) ↔ sign) := by
  fun_induction of <;> grind [Holds, Form.Holds]

def trivial : Fact := ⟨true, .top, []⟩

theorem known_trivial : trivial.Known n ρ := by simp [Known, Within, Holds, trivial, Form.Holds]

def nonneg (t : Term) : Fact := ⟨true, .le (const 0) (var 0), [t]⟩

theorem known_nonneg {t : Term} : (nonneg t).Known n ρ ↔ t.within n ∧ 0 ≤ t.value ρ := by
  simp [Known, Within, Holds, nonneg, Form.Holds, value, push]

def negated (f : Fact) : Fact := ⟨!f.sign, f.form, f.env⟩

@[simp] theorem env_negated (f : Fact) : f.negated.env = f.env := rfl

@[simp] theorem holds_negated (f : Fact) : f.negated.Holds ρ ↔ ¬ f.Holds ρ := by
  grind [Holds, negated]

/-- Two facts whose conjunction says the same. -/
noncomputable def parts (f : Fact) : Fact × Fact :=
  match f.form, f.sign with
  | .and p q, true => (of true p f.env, of true q f.env)
  | .or p q, false => (of false p f.env, of false q f.env)
  | .imp p q, false => (of true p f.env, of false q f.env)
  | .eq a b, true => (⟨true, .le a b, f.env⟩, ⟨true, .le b a, f.env⟩)
  | _, _ => (f, f)

theorem parts_spec (f : Fact) : f.parts.1.env = f.env ∧ f.parts.2.env = f.env ∧
    (f.Holds ρ ↔ f.parts.1.Holds ρ ∧ f.parts.2.Holds ρ) := by
  unfold parts
  split <;> simp only [env_of, holds_of] <;> simp_all [Holds, Form.Holds] <;> omega

/-- The body of a universal fact at a term. Any other fact is its own instance. -/
noncomputable def instanceAt (f : Fact) (t : Term) : Fact :=
  match f.form, f.sign with
  | .all p, true => of true p (t :: f.env)
  | .ex p, false => of false p (t :: f.env)
  | _, _ => f

theorem Known.instanceAt {f : Fact} {t : Term} (h : f.Known n ρ) (small : t.within n) :
    (f.instanceAt t).Known n ρ := by
  unfold Fact.instanceAt
  split <;> simp only [Known, Within, env_of, holds_of] <;> simp_all [Known, Within, Holds, Form.Holds]

/-- A term that the fact says is not negative. -/
noncomputable def slack (f : Fact) : Term :=
  subst f.env <| match f.form, f.sign with
  | .le a b, true | .lt b a, false => sub b a
  | .lt a b, true | .le b a, false => sub (sub b a) (const 1)
  | .bot, true | .top, false => const (-1)
  | _, _ => const 0

theorem Known.slack {f : Fact} (h : f.Known n ρ) : f.slack.within n ∧ 0 ≤ f.slack.value ρ := by
  refine ⟨within_subst h.1 _, ?_⟩
  have := h.2
  unfold Fact.slack
  split <;> simp_all [Holds, Form.Holds, value] <;> omega

theorem Within.extend {f : Fact} (h : f.Within n) (x : Int) :
    f.Within (n + 1) ∧ valuesOf f.env (extend ρ n x) = valuesOf f.env ρ :=
  ⟨fun t ht => (within_extend (ρ := ρ) (h t ht) x).1, funext fun i =>
    (within_extend (nth_induction (P := fun t : Term => t.within n) rfl h i) x).2⟩

theorem Known.extend {f : Fact} (h : f.Known n ρ) (x : Int) : f.Known (n + 1) (extend ρ n x) :=
  ⟨(h.1.extend (ρ := ρ) x).1, by simpa [Holds, (h.1.extend x).2] using h.2⟩

/-- `t` less `m` times the variable `n`. -/
def remainder (t : Term) (m : Int) (n : Nat) : Term := sub t (scale (const m) (var n))

/-- The variable `n` is the quotient of `t` by `m`. -/
noncomputable def isQuotient (t : Term) (m : Int) (n : Nat) : Fact :=
  cond (Int.blt' 0 m) ⟨true, .and (.le (const 0) (var 0)) (.lt (var 0) (const m)), [remainder t m n]⟩
    trivial

theorem remainder_spec {t : Term} (h : t.within n) (m : Int) : (remainder t m n).within (n + 1) ∧
    (remainder t m n).value (extend ρ n (t.value ρ / m)) = t.value ρ % m := by
  simp [remainder, within, value, within_extend (ρ := ρ) h _, (within_extend (ρ := ρ) h 0).1,
    Term.extend, Int.emod_def]

theorem known_isQuotient {t : Term} (h : t.within n) (m : Int) :
    (isQuotient t m n).Known (n + 1) (extend ρ n (t.value ρ / m)) := by
  unfold isQuotient
  cases positive : Int.blt' 0 m
  · exact known_trivial
  · have : 0 < m := by simpa using positive
    simp [Known, Within, Holds, Form.Holds, value, push, remainder_spec (ρ := ρ) h m,
      Int.emod_lt_of_pos _ this, Int.emod_nonneg _ (Int.ne_of_gt this)]

/-- What is known once the variable `n` names what the fact says exists. -/
noncomputable def opened (f : Fact) (n : Nat) : Fact × Fact :=
  match f.form, f.sign with
  | .ex p, true => (of true p (var n :: f.env), trivial)
  | .all p, false => (of false p (var n :: f.env), trivial)
  | .div a m p, sign => (of sign p (var n :: f.env), isQuotient (a.subst f.env) m n)
  | .mod a m p, sign =>
    (of sign p (remainder (a.subst f.env) m n :: f.env), isQuotient (a.subst f.env) m n)
  | _, _ => (trivial, trivial)

theorem Known.opened {f : Fact} (h : f.Known n ρ) : ∃ x,
    (f.opened n).1.Known (n + 1) (Term.extend ρ n x) ∧
    (f.opened n).2.Known (n + 1) (Term.extend ρ n x) := by
  have body {sign : Bool} {p : Form} {t : Term} {x : Int} (small : t.within (n + 1))
      (holds : p.Holds (push (t.value (Term.extend ρ n x)) (valuesOf f.env ρ)) ↔ sign) :
      (of sign p (t :: f.env)).Known (n + 1) (Term.extend ρ n x) := by
    have ⟨others, same⟩ := h.1.extend (ρ := ρ) x
    exact ⟨by simpa [Within, small] using others, by simpa [same] using holds⟩
  have new : (var n).within (n + 1) := by simp [within]
  have holds := h.2
  unfold Fact.opened
  split <;> simp only [Holds, Form.Holds, *] at holds
  · obtain ⟨x, hx⟩ := holds.mpr ⟨⟩
    exact ⟨x, body new (by simpa [value, Term.extend]), known_trivial⟩
  · obtain ⟨x, hx⟩ := Classical.not_forall.mp (mt holds.mp nofun)
    exact ⟨x, body new (by simpa [value, Term.extend]), known_trivial⟩
  · exact ⟨_, body new (by simpa [value, Term.extend]), known_isQuotient (within_subst h.1 _) _⟩
  next a m _ _ =>
    have ⟨small, same⟩ := remainder_spec (ρ := ρ) (within_subst h.1 a) m
    exact ⟨_, body small (by rw [same]; simpa), known_isQuotient (within_subst h.1 _) _⟩
  · exact ⟨0, known_trivial, known_trivial⟩

end Fact

open Fact

/-! ## Proofs -/

/-- A fact that follows from the known ones. A step that does not apply gives a trivial fact. -/
inductive Reason where
  | known (i : Nat)
  | left (r : Reason)
  | right (r : Reason)
  | instanceAt (t : Term) (r : Reason)
  /-- `k` times one inequality, plus `l` times another. -/
  | sum (k : Nat) (r : Reason) (l : Nat) (s : Reason)
  /-- The inequality, divided by `m` and rounded, is `0 ≤ t`. -/
  | round (m : Nat) (t : Term) (r : Reason)

noncomputable def Reason.fact (n : Nat) (facts : List Fact) (r : Reason) : Fact :=
  r.rec (nth trivial facts) (fun _ f => f.parts.1) (fun _ f => f.parts.2)
    (fun t _ f => cond (t.within n) (f.instanceAt t) trivial)
    (fun k _ l _ f g =>
      nonneg (add (scale (const (.ofNat k)) f.slack) (scale (const (.ofNat l)) g.slack)))
    (fun m t _ f =>
      cond (t.within n && (sub f.slack (scale (const (.ofNat m)) t)).isConstantBelow (.ofNat m))
        (nonneg t) trivial)

theorem Reason.sound {facts : List Fact} (h : ∀ f ∈ facts, f.Known n ρ) (r : Reason) :
    (r.fact n facts).Known n ρ := by
  induction r with
  | known i => exact nth_induction known_trivial h i
  | left r ih =>
    show (r.fact n facts).parts.1.Known n ρ
    grind [Known, Within, parts_spec (ρ := ρ) (r.fact n facts)]
  | right r ih =>
    show (r.fact n facts).parts.2.Known n ρ
    grind [Known, Within, parts_spec (ρ := ρ) (r.fact n facts)]
  | instanceAt t r ih =>
    show Known n ρ (cond _ _ _)
    cases small : t.within n
    · exact known_trivial
    · exact ih.instanceAt small
  | sum k r l s first second =>
    refine known_nonneg.mpr ⟨Bool.and_eq_true_iff.mpr ⟨first.slack.1, second.slack.1⟩, ?_⟩
    exact Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg k) first.slack.2)
      (Int.mul_nonneg (Int.natCast_nonneg l) second.slack.2)
  | round m t r ih =>
    show Known n ρ (cond (_ && (sub (r.fact n facts).slack _).isConstantBelow _) _ _)
    rw [Bool.cond_eq_ite]
    split
    next fits =>
      have ⟨small, rest⟩ := Bool.and_eq_true_iff.mp fits
      refine known_nonneg.mpr ⟨small, Int.not_lt.mp fun negative => ?_⟩
      have rest := lt_of_isConstantBelow (ρ := ρ) rest
      have := Int.mul_le_mul_of_nonneg_left (show t.value ρ ≤ -1 by omega) (Int.natCast_nonneg m)
      have := ih.slack.2
      simp only [value, Int.ofNat_eq_natCast] at rest
      omega
    next => exact known_trivial

/-- A refutation of the known facts. The newest fact has number 0, and the oldest variable too. -/
inductive Proof where
  /-- An inequality says that a negative number is not negative. -/
  | absurd (r : Reason)
  /-- One side of a disjunction holds, or else it fails and the other holds. -/
  | cases (r : Reason) (p q : Proof)
  /-- `0 ≤ t`, or not. -/
  | split (t : Term) (p q : Proof)
  /-- A new variable names what exists. -/
  | obtain (r : Reason) (p : Proof)
  /-- A new variable is `t / m`. -/
  | quotient (t : Term) (m : Int) (p : Proof)
  /-- A new variable is at least each of the terms. -/
  | above (ts : List Term) (p : Proof)

noncomputable def Proof.check (p : Proof) : Nat → List Fact → Bool :=
  p.rec (fun r n facts => (r.fact n facts).slack.isConstantBelow 0)
    (fun r _ _ p q n facts => (r.fact n facts).negated.parts.rec fun f g =>
      p n (f.negated :: facts) && q n (g.negated :: f :: facts))
    (fun t _ _ p q n facts =>
      t.within n && (p n (nonneg t :: facts) && q n ((nonneg t).negated :: facts)))
    (fun r _ p n facts => ((r.fact n facts).opened n).rec fun f g => p (n + 1) (f :: g :: facts))
    (fun t m _ p n facts => t.within n && p (n + 1) (isQuotient t m n :: facts))
    (fun ts _ p n facts =>
      ts.all (within n) && p (n + 1) (ts.map (fun t => nonneg (sub (var n) t)) ++ facts))

theorem exists_above (ts : List Term) (ρ : Values) : ∃ x, ∀ t ∈ ts, t.value ρ ≤ x := by
  induction ts with
  | nil => simp
  | cons t ts ih => exact ih.elim fun x _ => ⟨max x (t.value ρ), by grind⟩

theorem Proof.sound (p : Proof) {facts : List Fact} (checked : p.check n facts)
    (h : ∀ f ∈ facts, f.Known n ρ) : False := by
  have cons {n ρ f} {l : List Fact} (head : Known n ρ f) (tail : ∀ g ∈ l, g.Known n ρ) :
      ∀ g ∈ f :: l, g.Known n ρ := List.forall_mem_cons.mpr ⟨head, tail⟩
  induction p generalizing n ρ facts with
  | absurd r => exact Int.not_le.mpr (lt_of_isConstantBelow checked) (r.sound h).slack.2
  | cases r p q first second =>
    have ⟨left, right⟩ := Bool.and_eq_true_iff.mp checked
    have ⟨small, holds⟩ := r.sound h
    have ⟨one, other, both⟩ := parts_spec (ρ := ρ) (r.fact n facts).negated
    by_cases fails : (r.fact n facts).negated.parts.1.Holds ρ
    · refine second right (cons (f := (r.fact n facts).negated.parts.2.negated) ?_
        (cons (f := (r.fact n facts).negated.parts.1) ?_ h)) <;> simp_all [Known, Within]
    · refine first left (cons (f := (r.fact n facts).negated.parts.1.negated) ?_ h)
      simp_all [Known, Within]
  | split t p q first second =>
    have ⟨small, rest⟩ := Bool.and_eq_true_iff.mp checked
    have ⟨left, right⟩ := Bool.and_eq_true_iff.mp rest
    have bounded : (nonneg t).Within n := by simpa [Within, nonneg]
    by_cases holds : (nonneg t).Holds ρ
    · exact first left (cons ⟨bounded, holds⟩ h)
    · exact second right (cons ⟨bounded, (holds_negated _).mpr holds⟩ h)
  | obtain r p ih =>
    obtain ⟨x, body, range⟩ := (r.sound h).opened
    exact ih checked (cons body (cons range fun f hf => (h f hf).extend x))
  | quotient t m p ih =>
    have ⟨small, rest⟩ := Bool.and_eq_true_iff.mp checked
    exact ih rest (cons (known_isQuotient small m) fun f hf => (h f hf).extend _)
  | above ts p ih =>
    have ⟨small, rest⟩ := Bool.and_eq_true_iff.mp checked
    obtain ⟨x, large⟩ := exists_above ts ρ
    refine ih (ρ := extend ρ n x) rest (List.forall_mem_append.mpr
      ⟨List.forall_mem_map.mpr fun t ht => ?_, fun f hf => (h f hf).extend x⟩)
    have := within_extend (ρ := ρ) (List.all_eq_true.mp small t ht) x
    simp [known_nonneg, within, value, this, Term.extend, large t ht]

/-- A sentence with a checked refutation is false. -/
theorem refuted (form : Form) (p : Proof) (checked : p.check 0 [.of true form []] = true) :
    ¬ form.Holds zeros := fun holds =>
  p.sound (ρ := zeros) checked (by simpa [Known, Within, show valuesOf [] zeros = zeros from rfl])

end Telltale.Arithmetic
