import Telltale.Terms

/-! # A checker for refutations in linear integer arithmetic

A `Form` is a first-order formula, and `Form.Holds` unfolds to the `Prop` that one would write by
hand. A `Proof` is a tableau whose branches close by cutting planes. Telltale finds it, and Lean's
kernel runs `Proof.check`, so no tactic has to search.
-/

namespace Telltale.Arithmetic

/-- The sets that a formula may mention, by number. A point has three coordinates. -/
class Sets where
  has : Nat → Int → Int → Int → Prop

variable [Sets]

set_option linter.unusedSectionVars false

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
  | mem (set : Nat) (x y z : Term)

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
  | mem set x y z => Sets.has set (x.value ρ) (y.value ρ) (z.value ρ)

variable {ρ : Values} {n : Nat} {env : List Term}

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

/-- Here and below, `rec` evaluates the fact first, so the kernel recognizes one it has seen. -/
noncomputable def negated (f : Fact) : Fact := f.rec fun sign form env => ⟨!sign, form, env⟩

@[simp] theorem env_negated (f : Fact) : f.negated.env = f.env := rfl

@[simp] theorem holds_negated (f : Fact) : f.negated.Holds ρ ↔ ¬ f.Holds ρ := by
  cases f
  simp only [Holds, negated]
  grind

/-- Two facts whose conjunction says the same. -/
noncomputable def parts (f : Fact) : Fact × Fact := f.rec fun sign form env =>
  match form, sign with
  | .and p q, true => (of true p env, of true q env)
  | .or p q, false => (of false p env, of false q env)
  | .imp p q, false => (of true p env, of false q env)
  | .eq a b, true => (⟨true, .le a b, env⟩, ⟨true, .le b a, env⟩)
  | _, _ => (f, f)

theorem parts_spec (f : Fact) : f.parts.1.env = f.env ∧ f.parts.2.env = f.env ∧
    (f.Holds ρ ↔ f.parts.1.Holds ρ ∧ f.parts.2.Holds ρ) := by
  cases f
  simp only [parts]
  split <;> simp only [env_of, holds_of] <;> simp_all [Holds, Form.Holds] <;> omega

/-- The body of a universal fact at a term. Any other fact is its own instance. -/
noncomputable def instanceAt (f : Fact) (t : Term) : Fact := f.rec fun sign form env =>
  match form, sign with
  | .all p, true => of true p (t :: env)
  | .ex p, false => of false p (t :: env)
  | _, _ => f

theorem Known.instanceAt {f : Fact} {t : Term} (h : f.Known n ρ) (small : t.within n) :
    (f.instanceAt t).Known n ρ := by
  cases f
  simp only [Fact.instanceAt]
  split <;> simp only [Known, Within, env_of, holds_of] <;>
    simp_all [Known, Within, Holds, Form.Holds]

/-- A term that the fact says is not negative. -/
noncomputable def slack (f : Fact) : Term := f.rec fun sign form env =>
  subst env <| match form, sign with
  | .le a b, true | .lt b a, false => sub b a
  | .lt a b, true | .le b a, false => sub (sub b a) (const 1)
  | .bot, true | .top, false => const (-1)
  | _, _ => const 0

theorem Known.slack {f : Fact} (h : f.Known n ρ) : f.slack.within n ∧ 0 ≤ f.slack.value ρ := by
  refine ⟨within_subst h.1 _, ?_⟩
  have := h.2
  cases f
  simp only [Fact.slack]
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
  cond (Int.blt' 0 m)
    ⟨true, .and (.le (const 0) (var 0)) (.lt (var 0) (const m)), [remainder t m n]⟩ trivial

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
noncomputable def opened (f : Fact) (n : Nat) : Fact × Fact := f.rec fun sign form env =>
  match form, sign with
  | .ex p, true => (of true p (var n :: env), trivial)
  | .all p, false => (of false p (var n :: env), trivial)
  | .div a m p, sign => (of sign p (var n :: env), isQuotient (a.subst env) m n)
  | .mod a m p, sign =>
    (of sign p (remainder (a.subst env) m n :: env), isQuotient (a.subst env) m n)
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
  obtain ⟨sign, form, env⟩ := f
  simp only [Fact.opened]
  split <;> simp only [Holds, Form.Holds] at holds
  · obtain ⟨x, hx⟩ := holds.mpr ⟨⟩
    exact ⟨x, body new (by simpa [value, Term.extend]), known_trivial⟩
  · obtain ⟨x, hx⟩ := Classical.not_forall.mp (mt holds.mp nofun)
    exact ⟨x, body new (by simpa [value, Term.extend]), known_trivial⟩
  · exact ⟨_, body new (by simpa [value, Term.extend]), known_isQuotient (within_subst h.1 _) _⟩
  next a m _ =>
    have ⟨small, same⟩ := remainder_spec (ρ := ρ) (within_subst h.1 a) m
    exact ⟨_, body small (by rw [same]; simpa), known_isQuotient (within_subst h.1 _) _⟩
  · exact ⟨0, known_trivial, known_trivial⟩

/-- A point in a set is not a point outside it. -/
noncomputable def apart (f g : Fact) : Fact :=
  match f, g with
  | ⟨true, .mem set x y z, env⟩, ⟨false, .mem set' x' y' z', env'⟩ =>
    cond (Nat.beq set set')
      ⟨false, .and (.eq (var 0) (var 1)) (.and (.eq (var 2) (var 3)) (.eq (var 4) (var 5))),
        [x.subst env, x'.subst env', y.subst env, y'.subst env', z.subst env, z'.subst env']⟩
      trivial
  | _, _ => trivial

theorem Known.apart {f g : Fact} (hf : f.Known n ρ) (hg : g.Known n ρ) : (f.apart g).Known n ρ := by
  unfold Fact.apart
  split
  next set _ _ _ _ set' _ _ _ _ =>
    cases same : Nat.beq set set'
    · exact known_trivial
    · obtain rfl := Nat.eq_of_beq_eq_true same
      refine ⟨by simp [Within, within_subst hf.1, within_subst hg.1], ?_⟩
      have inside := hf.2
      have outside := hg.2
      simp only [Holds, Form.Holds, cond, valuesOf_cons, value, push, value_subst] at *
      grind
  · exact known_trivial

end Fact

open Fact

/-! ## Proofs -/

/-- A fact that follows from the known ones. A step that does not apply gives a trivial fact. -/
inductive Reason where
  | known (i : Nat)
  | left (r : Reason)
  | right (r : Reason)
  | instanceAt (t : Term) (r : Reason)
  | apart (inside outside : Reason)

noncomputable def Reason.fact (n : Nat) (facts : List Fact) (r : Reason) : Fact :=
  r.rec (nth trivial facts) (fun _ f => f.parts.1) (fun _ f => f.parts.2)
    (fun t _ f => cond (t.within n) (f.instanceAt t) trivial) fun _ _ => Fact.apart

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
  | apart _ _ inside outside => exact inside.apart outside

/-- Why a term is not negative. -/
inductive Bound where
  | given (r : Reason)
  /-- `k` times one, plus `l` times another. -/
  | sum (k : Nat) (a : Bound) (l : Nat) (b : Bound)
  /-- Divided by `m` and rounded down, it is `t`. -/
  | round (m : Nat) (t : Term) (a : Bound)

def multiple (k : Nat) (t : Term) : Term := scale (const (.ofNat k)) t

noncomputable def Bound.term (n : Nat) (facts : List Fact) (b : Bound) : Term :=
  b.rec (fun r => (r.fact n facts).slack) (fun k _ l _ a b => add (multiple k a) (multiple l b))
    fun m t _ a => cond ((sub a (multiple m t)).isConstantBelow m) t (const 0)

theorem Bound.sound {facts : List Fact} (h : ∀ f ∈ facts, f.Known n ρ) (b : Bound) :
    0 ≤ (b.term n facts).value ρ := by
  induction b with
  | given r => exact (r.sound h).slack.2
  | sum k _ l _ first second =>
    exact Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg k) first)
      (Int.mul_nonneg (Int.natCast_nonneg l) second)
  | round m t a ih =>
    show 0 ≤ (cond ((sub (a.term n facts) _).isConstantBelow m) t (const 0)).value ρ
    cases fits : (sub (a.term n facts) (multiple m t)).isConstantBelow m
    · exact Int.le_refl 0
    · refine Int.not_lt.mp fun negative : t.value ρ < 0 => ?_
      have rest := lt_of_isConstantBelow (ρ := ρ) fits
      have := Int.mul_le_mul_of_nonneg_left (show t.value ρ ≤ -1 by omega) (Int.natCast_nonneg m)
      simp only [multiple, value, Int.ofNat_eq_natCast] at rest
      omega

/-- A refutation of the known facts. The newest fact has number 0, and the oldest variable too. -/
inductive Proof where
  /-- An inequality says that a negative number is not negative. -/
  | absurd (b : Bound)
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

/-- Whether the facts, in so many variables, are refuted. -/
abbrev Check := Nat → List Fact → Bool

namespace Check

noncomputable def absurd (b : Bound) : Check := fun n facts =>
  (b.term n facts).isConstantBelow (nat_lit 0)

noncomputable def cases (r : Reason) (_ _ : Proof) (p q : Check) : Check := fun n facts =>
  (r.fact n facts).negated.parts.rec fun f g =>
    p n (f.negated :: facts) && q n (g.negated :: f :: facts)

noncomputable def split (t : Term) (_ _ : Proof) (p q : Check) : Check := fun n facts =>
  t.within n && (p n (nonneg t :: facts) && q n ((nonneg t).negated :: facts))

noncomputable def obtain (r : Reason) (_ : Proof) (p : Check) : Check := fun n facts =>
  ((r.fact n facts).opened n).rec fun f g => p n.succ (f :: g :: facts)

noncomputable def quotient (t : Term) (m : Int) (_ : Proof) (p : Check) : Check := fun n facts =>
  t.within n && p n.succ (isQuotient t m n :: facts)

def above (ts : List Term) (_ : Proof) (p : Check) : Check := fun n facts =>
  ts.all (within n) && p n.succ (ts.map (fun t => nonneg (sub (var n) t)) ++ facts)

end Check

noncomputable def Proof.check (p : Proof) : Check :=
  p.rec .absurd .cases .split .obtain .quotient .above

theorem exists_above (ts : List Term) (ρ : Values) : ∃ x, ∀ t ∈ ts, t.value ρ ≤ x := by
  induction ts with
  | nil => simp
  | cons t ts ih => exact ih.elim fun x _ => ⟨max x (t.value ρ), by grind⟩

theorem Proof.sound (p : Proof) {facts : List Fact} (checked : p.check n facts)
    (h : ∀ f ∈ facts, f.Known n ρ) : False := by
  have cons {n ρ f} {l : List Fact} (head : Known n ρ f) (tail : ∀ g ∈ l, g.Known n ρ) :
      ∀ g ∈ f :: l, g.Known n ρ := List.forall_mem_cons.mpr ⟨head, tail⟩
  induction p generalizing n ρ facts with
  | absurd r => exact Int.not_le.mpr (lt_of_isConstantBelow checked) (r.sound h)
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

omit [Sets] in
/-- A sentence with a checked refutation is false, whatever its sets are. -/
theorem refuted (sets : List (Int → Int → Int → Prop)) (form : Form) (p : Proof)
    (checked : p.check 0 [.of true form []] = true) :
    ¬ @Form.Holds ⟨nth (fun _ _ _ => False) sets⟩ zeros form := fun holds =>
  letI : Sets := ⟨nth (fun _ _ _ => False) sets⟩
  p.sound (ρ := zeros) checked (by simpa [Known, Within, show valuesOf [] zeros = zeros from rfl])

end Telltale.Arithmetic
