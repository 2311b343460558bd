import Telltale.Rules

/-! # Families with set parameters: choosing, bounding and naming their arguments -/

namespace Telltale

variable {α β ι κ : Type} {a b c : Prop}

/-- For a list that is written out, it unfolds to a conjunction. -/
def All {γ : Type _} (p : γ → Prop) : List γ → Prop
  | [] => True
  | x :: rest => p x ∧ All p rest

/-- For a list that is written out, it unfolds to a disjunction. -/
def Any {γ : Type _} (p : γ → Prop) : List γ → Prop
  | [] => False
  | x :: rest => p x ∨ Any p rest

theorem all_iff {γ : Type _} {p : γ → Prop} {l : List γ} : All p l ↔ ∀ x ∈ l, p x := by
  induction l <;> simp [All, *]

theorem any_iff {γ : Type _} {p : γ → Prop} {l : List γ} : Any p l ↔ ∃ x ∈ l, p x := by
  induction l <;> simp [Any, *]

theorem Infinite.but_finitely {A B F : β → Prop} (h : Infinite A) (few : Finite F)
    (sub : ∀ x, A x → B x ∨ F x) : Infinite B :=
  fun finite => h ((finite.union few).mono sub)

theorem Finite.biUnion {R : β → α → Prop} (l : List β) (h : ∀ j, Finite (R j)) :
    Finite fun x => ∃ j ∈ l, R j x :=
  let ⟨list, listed⟩ := Classical.skolem.mp h
  ⟨l.flatMap list, fun x ⟨j, hj, hx⟩ => List.mem_flatMap.mpr ⟨j, hj, listed j x hx⟩⟩

theorem Gives.choose {p : β → Prop} (x : β) (f : Gives a (p x)) : Gives a (∃ x, p x) :=
  fun h => ⟨x, f h⟩

theorem Gives.any {p : β → Prop} (f : ∀ x, Gives (p x) a) : Gives (∃ x, p x) a :=
  fun ⟨x, h⟩ => f x h

theorem language_eq_iff {K L : Language α} : K = L ↔ ∀ x, (K x → L x) ∧ (L x → K x) :=
  ⟨by simp +contextual, fun h => funext fun x => propext ⟨(h x).1, (h x).2⟩⟩

/-- A property depends on the languages, and not on their names. -/
theorem same_languages {C D : Collection α} (P : Collection α → Prop) (h : P D)
    (sub : ∀ L, C L → D L) (sup : ∀ L, D L → C L) : P C :=
  language_eq_iff.mpr (fun L => ⟨sub L, sup L⟩) ▸ h

/-! ## Arguments that can be named before it is known that they exist -/

/-- If `a` holds, some tuple has all that it says exists. -/
def Packed (a : Prop) (f : ι → Prop) : Prop := ∃ q, a → f q

theorem Packed.done : Packed a fun _ : Unit => a := ⟨(), id⟩

theorem Packed.next [Inhabited β] {p : β → Prop} {f : β → ι → Prop} (h : ∀ x, Packed (p x) (f x)) :
    Packed (∃ x, p x) fun q : β × ι => f q.1 q.2 := by
  by_cases some : ∃ x, p x
  · obtain ⟨x, hx⟩ := some
    exact (h x).elim fun q hq => ⟨(x, q), fun _ => hq hx⟩
  · exact (h default).elim fun q _ => ⟨(default, q), fun h => (some h).elim⟩

theorem Packed.or {f : ι → Prop} {g : κ → Prop} :
    Packed a f → Packed b g → Packed (a ∨ b) fun q : ι × κ => f q.1 ∨ g q.2 :=
  fun ⟨q, first⟩ ⟨r, second⟩ => ⟨(q, r), Or.imp first second⟩

theorem Packed.use {f : ι → Prop} (h : a → b) (same : b ↔ c) (packed : Packed c f) :
    ∃ q, a → f q :=
  Exists.imp (fun _ hq ha => hq (same.mp (h ha))) packed

/-! ## What all large numbers do -/

def Large (P : Int → Prop) : Prop := ∃ r, ∀ s, r ≤ s → P s

namespace Large

variable {P Q : Int → Prop}

theorem elim (h : Large P) (use : ∀ s, P s → a) : a :=
  let ⟨r, h⟩ := h
  use r (h r (Int.le_refl r))

theorem mono (h : Large P) (imp : ∀ s, P s → Q s) : Large Q :=
  Exists.imp (fun _ h s le => imp s (h s le)) h

theorem and : Large P → Large Q → Large fun s => P s ∧ Q s :=
  fun ⟨r, p⟩ ⟨t, q⟩ => ⟨max r t, fun s _ => ⟨p s (by omega), q s (by omega)⟩⟩

theorem above (n : Int) : Large (n ≤ ·) := ⟨n, fun _ => id⟩

variable [Grid α]

theorem near (x : α) : Large (Near · x) := Grid.exists_near x

theorem list (l : List α) : Large fun s => ∀ x ∈ l, Near s x := by
  induction l with
  | nil => exact ⟨0, by simp⟩
  | cons x l ih => simpa using (near x).and ih

theorem covers (S : α → Prop) (finite : Finite S) : Large fun s => ∀ x, S x → Near s x :=
  let ⟨l, listed⟩ := finite
  (list l).imp fun _ h s le x hx => h s le x (listed x hx)

/-- A landmark: all of its points are near, or more than `n`. -/
theorem shows (n : Nat) (S : α → Prop) :
    Large fun s => (∃ x, S x ∧ ¬ Near s x) → ¬ AtMost n fun x => S x ∧ Near s x := by
  by_cases finite : Finite S
  · exact (covers S finite).mono fun _ near ⟨x, hx, far⟩ => (far (near x hx)).elim
  · obtain ⟨l, distinct, inside, long⟩ := not_atMost.mp (Infinite.not_atMost finite n)
    exact (list l).mono fun _ near _ =>
      not_atMost.mpr ⟨l, distinct, fun x hx => ⟨inside x hx, near x hx⟩, long⟩

end Large

/-- The points of a set within a radius are a sample. -/
theorem exists_sample [Grid α] {P : List α → Prop} {W : α → Prop} (r : Int)
    (h : ∀ T, (∀ x, x ∈ T ↔ Near r x ∧ W x) → P T) : ∃ T : List α, (∀ x, x ∈ T → W x) ∧ P T :=
  have finite : Finite fun x => Near r x ∧ W x := (Grid.finite_near r).mono fun _ => And.left
  finite.exists_list.imp fun T hT => ⟨fun x hx => ((hT x).mp hx).2, h T hT⟩

/-! ## Names -/

/-- Tuples fall into countably many classes, within each of which the relation holds. -/
def Coded (R : ι → ι → Prop) : Prop := ∃ code : ι → Nat, ∀ p q, code p = code q → R p q

theorem Coded.value [Denumerable β] (f : ι → β) : Coded fun p q => f p = f q :=
  let ⟨index, h⟩ := Classical.skolem.mp (Denumerable.onto (α := β))
  ⟨fun p => index (f p), fun p q same => (h (f p)).symm.trans ((congrArg _ same).trans (h (f q)))⟩

theorem Coded.and {R S : ι → ι → Prop} : Coded R → Coded S → Coded fun p q => R p q ∧ S p q :=
  fun ⟨f, first⟩ ⟨g, second⟩ => (Coded.value fun p => (f p, g p)).imp fun _ h p q same =>
    ⟨first p q (congrArg Prod.fst (h p q same)), second p q (congrArg Prod.snd (h p q same))⟩

theorem Coded.set [Grid β] [Denumerable β] (f : ι → β → Prop) (r : Int) :
    Coded fun p q => ∀ x, Near r x → (f p x → f q x) ∧ (f q x → f p x) := by
  have finite (p : ι) : Finite fun x => Near r x ∧ f p x :=
    (Grid.finite_near r).mono fun _ => And.left
  obtain ⟨list, listed⟩ := Classical.skolem.mp fun p => (finite p).exists_list
  refine (Coded.value list).imp fun _ h p q same x _ => ?_
  have := h p q same
  grind [listed p x, listed q x]

/-- `Names`: a size and a code determine the language. -/
theorem Countable.coded {C : Collection α} (language : ι → Language α) (sized : Int → ι → Prop)
    {R : Int → ι → ι → Prop} (coded : ∀ s, Coded (R s))
    (named : ∀ L, C L → ∃ s q, sized s q ∧ L = language q)
    (determined : ∀ s p q, sized s p → sized s q → R s p q → ∀ x, language p x → language q x) :
    Countable C := by
  obtain ⟨code, codes⟩ := Classical.skolem.mp coded
  refine countable_of_unique
    (fun (name : Int × Nat) L => ∃ q, sized name.1 q ∧ code name.1 q = name.2 ∧ L = language q)
    (fun L hL => let ⟨s, q, h, same⟩ := named L hL; ⟨(s, code s q), q, h, rfl, same⟩) ?_
  rintro ⟨s, n⟩ _ _ _ _ ⟨p, hp, first, rfl⟩ ⟨q, hq, second, rfl⟩
  have same := first.trans second.symm
  exact funext fun x => propext ⟨determined s p q hp hq (codes s p q same) x,
    determined s q p hq hp (codes s q p same.symm) x⟩

end Telltale
