import Telltale.Limits

/-! # Uniform and non-uniform generation: output an unseen point of a closure -/

namespace Telltale

variable {α : Type} {C : Collection α} {K : Language α} {S T : List α}

def closure (C : Collection α) (T : List α) : Language α :=
  fun x => ∀ L, C L → (∀ y ∈ T, L y) → L x

theorem subset_closure : ∀ x ∈ T, closure C T x := fun x hx _ _ above => above x hx

theorem closure_mono (sub : ∀ x ∈ S, x ∈ T) : ∀ x, closure C S x → closure C T x :=
  fun _ hx L hL above => hx L hL fun y hy => above y (sub y hy)

/-- The dimension is finite when all large consistent samples have infinite closures. -/
theorem closureDimension_ne_inf : closureDimension C ≠ .inf ↔
    ∃ d, ∀ K, C K → ∀ S : List α, (∀ x ∈ S, K x) → Finite (closure C S) → AtMost d (· ∈ S) := by
  rw [closureDimension, supSize_ne_inf]
  refine exists_congr fun d => ⟨?_, ?_⟩
  · intro bound K hK S inside finite T distinct sub
    exact bound T distinct ⟨⟨K, hK, by grind⟩, finite.mono (closure_mono sub)⟩
  · rintro bound T distinct ⟨⟨K, hK, inside⟩, finite⟩
    exact bound K hK T inside finite T distinct fun _ h => h

theorem UniformlyGeneratable.nonUniformly (h : UniformlyGeneratable C) :
    NonUniformlyGeneratable C :=
  let ⟨G, d, correct⟩ := h
  ⟨G, fun K hK => ⟨d, correct K hK⟩⟩

theorem NonUniformlyGeneratable.generatable (h : NonUniformlyGeneratable C)
    (infinite : InfiniteLanguages C) : Generatable C := by
  refine h.imp fun G correct K hK s hs => ?_
  obtain ⟨d, correct⟩ := correct K hK
  obtain ⟨T, distinct, inside, large⟩ := not_atMost.mp ((infinite K hK).not_atMost d)
  exact (hs.shows inside).mono fun t shown =>
    correct s hs.mem t (not_atMost.mpr ⟨T, distinct, shown, large⟩)

/-- Finitely many languages have finitely many intersections, so the finite ones are bounded. -/
theorem finite_closures (languages : List (Language α)) (B : Language α) :
    ∃ bound : List α, ∀ S : List α, (∀ x ∈ S, B x) →
      Finite (fun x => B x ∧ closure (· ∈ languages) S x) → ∀ x ∈ S, x ∈ bound := by
  induction languages generalizing B with
  | nil =>
    by_cases finite : Finite B
    · exact finite.imp fun _ covers S inside _ x hx => covers x (inside x hx)
    · exact ⟨[], fun S _ h => absurd (h.mono fun x hx => ⟨hx, nofun⟩) finite⟩
  | cons L languages ih =>
    obtain ⟨within, hw⟩ := ih fun x => B x ∧ L x
    obtain ⟨without, ho⟩ := ih B
    refine ⟨within ++ without, fun S inside finite x hx => List.mem_append.mpr ?_⟩
    by_cases consistent : ∀ y ∈ S, L y
    · exact .inl (hw S (by grind) (finite.mono (by simp +contextual [closure])) x hx)
    · exact .inr (ho S inside (finite.mono (by simp +contextual [closure, consistent])) x hx)

theorem FinitelyMany.finite_dimension (h : FinitelyMany C) : closureDimension C ≠ .inf := by
  obtain ⟨languages, listed⟩ := Finite.exists_list h
  obtain rfl : (· ∈ languages) = C := funext fun L => propext (listed L)
  obtain ⟨bound, covers⟩ := finite_closures languages fun _ => True
  refine closureDimension_ne_inf.mpr ⟨bound.length, fun _ _ S _ finite => atMost_length ?_⟩
  exact covers S (by simp) (finite.mono fun _ => And.right)

variable [Denumerable α]

theorem uniformlyGeneratable_of_dimension (h : closureDimension C ≠ .inf) :
    UniformlyGeneratable C := by
  obtain ⟨d, bound⟩ := closureDimension_ne_inf.mp h
  refine ⟨fun S => firstOf fun x => closure C S x ∧ x ∉ S, d, fun K hK s inside t large => ?_⟩
  have infinite : Infinite (closure C (seen s t)) := mt (bound K hK _ (seen_inside inside t)) large
  have chosen := firstOf_spec (infinite.exists_not_mem (seen s t))
  exact ⟨chosen.1 K hK (seen_inside inside t), chosen.2⟩

/-- Once a finite closure has been shown, no unseen point is safe. -/
theorem UniformlyGeneratable.finite_dimension (h : UniformlyGeneratable C) :
    closureDimension C ≠ .inf := by
  obtain ⟨G, d, correct⟩ := h
  refine closureDimension_ne_inf.mpr ⟨d, fun K hK T inside finite => ?_⟩
  obtain ⟨S, shown⟩ := finite.exists_list
  refine Classical.byContradiction fun large => ?_
  have safe : ∀ L, C L → (∀ x ∈ T, L x) → Correct G L S := by
    intro L hL above
    have nonempty : ∃ x, L x := Classical.byContradiction fun _ =>
      large ((atMost_zero (A := (· ∈ T)).mpr (by grind)).mono fun _ h => h)
    obtain ⟨s, hs, start⟩ := exists_enumeration_from nonempty (S := S)
      fun x hx => (shown x).mp hx L hL above
    refine start ▸ correct L hL s hs.mem _ fun small => large (small.mono fun x hx => ?_)
    exact start.symm ▸ (shown x).mpr (subset_closure x hx)
  exact (safe K hK inside).2 ((shown _).mpr fun L hL above => (safe L hL above).1)

/-- Metric, Theorem A.1. -/
theorem uniformlyGeneratable_iff : UniformlyGeneratable C ↔ closureDimension C ≠ .inf :=
  ⟨(·.finite_dimension), uniformlyGeneratable_of_dimension⟩

/-- Metric, Theorem A.2: in round `t`, use the largest of the first `t` classes in which the sample
has an infinite closure. -/
theorem nonUniformlyGeneratable_of_chain (classes : Nat → Collection α)
    (grows : ∀ j k, j ≤ k → ∀ L, classes j L → classes k L) (covers : ∀ L, C L → ∃ k, classes k L)
    (dimension : ∀ k, closureDimension (classes k) ≠ .inf) : NonUniformlyGeneratable C := by
  have safe : ∀ (S : List α) (n : Nat), ∃ x, x ∉ S ∧
      ∀ k, k < n → Infinite (closure (classes k) S) → closure (classes k) S x := by
    intro S n
    induction n with
    | zero => simpa using Denumerable.infinite S
    | succ n ih =>
      by_cases infinite : Infinite (closure (classes n) S)
      · obtain ⟨x, hx, new⟩ := infinite.exists_not_mem S
        exact ⟨x, new, fun k _ _ L hL => hx L (grows k n (by omega) L hL)⟩
      · exact ih.imp (by grind)
  refine ⟨fun S => (safe S S.length).choose, fun K hK => ?_⟩
  obtain ⟨k, member⟩ := covers K hK
  obtain ⟨d, bound⟩ := closureDimension_ne_inf.mp (dimension k)
  refine ⟨d + k, fun s inside t large => ?_⟩
  have chosen := (safe (seen s t) (seen s t).length).choose_spec
  refine ⟨chosen.2 k ?_ ?_ K member (seen_inside inside t), chosen.1⟩
  · exact Nat.lt_of_not_le fun _ => large ((atMost_length fun _ h => h).mono fun _ h => h)
  · exact fun finite => large ((bound K member _ (seen_inside inside t) finite).mono fun _ h => h)

theorem Countable.nonUniformlyGeneratable (h : Countable C) : NonUniformlyGeneratable C := by
  obtain ⟨f, listed⟩ := h
  refine nonUniformlyGeneratable_of_chain (fun k L => L ∈ seen f k)
    (fun _ _ le _ h => (seen_prefix le).subset h) (fun L hL => ?_)
    fun k => FinitelyMany.finite_dimension (finite_list _)
  obtain ⟨i, hi⟩ := listed L hL
  exact ⟨i + 1, mem_seen.mpr ⟨i, by omega, hi⟩⟩

end Telltale
