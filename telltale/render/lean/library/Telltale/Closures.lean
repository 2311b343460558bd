import Telltale.Angluin
import Telltale.Dimension

/-! # Thickness, closures, noise and lists -/

namespace Telltale

variable {α : Type} {C : Collection α}

/-! ## Eventually unbounded closure -/

theorem EventuallyUnboundedClosure.infiniteLanguages (h : EventuallyUnboundedClosure C) :
    InfiniteLanguages C := fun L hL =>
  let ⟨_, inside, infinite⟩ := h L hL
  infinite.mono fun _ hx => hx L hL inside

theorem EventuallyUnboundedClosure.coreCondition (h : EventuallyUnboundedClosure C) :
    CoreCondition C := fun L hL =>
  (h L hL).imp fun _ ⟨inside, infinite⟩ =>
    ⟨inside, infinite.mono fun _ hx => ⟨hx L hL inside, fun M hM above _ => hx M hM above⟩⟩

theorem unbounded_of_dimension (h : closureDimension C ≠ .inf) (infinite : InfiniteLanguages C) :
    EventuallyUnboundedClosure C := by
  obtain ⟨d, bound⟩ := closureDimension_ne_inf.mp h
  intro L hL
  obtain ⟨T, distinct, inside, large⟩ := not_atMost.mp ((infinite L hL).not_atMost d)
  exact ⟨T, inside, fun finite =>
    Nat.not_le_of_lt large (bound L hL T inside finite T distinct fun _ h => h)⟩

theorem CharacteristicSets.unbounded (h : CharacteristicSets C) (infinite : InfiniteLanguages C) :
    EventuallyUnboundedClosure C := fun L hL =>
  (h L hL).imp fun _ ⟨inside, forces⟩ =>
    ⟨inside, (infinite L hL).mono fun x hx M hM above => forces M hM above x hx⟩

/-! ## Characteristic sets and thickness -/

theorem FinitelyIdentifiable.characteristicSets (h : FinitelyIdentifiable C) :
    CharacteristicSets C := fun L hL =>
  (h L hL).imp fun _ ⟨inside, only⟩ => ⟨inside, fun M hM above => (only M hM above).2⟩

theorem CharacteristicSets.angluin (h : CharacteristicSets C) : Angluin C := fun L hL =>
  (h L hL).imp fun _ ⟨inside, forces⟩ => ⟨inside, fun M hM above _ => forces M hM above⟩

theorem CharacteristicSets.countable [Denumerable α] (h : CharacteristicSets C) : Countable C :=
  countable_of_names (closure C) fun L hL => (h L hL).imp fun _ ⟨inside, forces⟩ =>
    language_ext (fun _ hx => hx L hL inside) fun x hx M hM above => forces M hM above x hx

/-- Finitely many languages contain a given point, one for each subset of its finite set. -/
theorem FiniteThickness.finitelyMany (h : FiniteThickness C) (a : α) :
    Finite fun L => C L ∧ L a := by
  obtain ⟨T, tells⟩ := h a
  have split : ∀ (T : List α) (D : Collection α),
      (∀ K M, D K → D M → (∀ x ∈ T, K x ↔ M x) → K = M) → Finite D := by
    intro T
    induction T with
    | nil =>
      intro D same
      by_cases some : ∃ K, D K
      · exact some.elim fun K hK => ⟨[K], fun M hM => by simp [same K M hK hM nofun]⟩
      · exact ⟨[], fun M hM => absurd ⟨M, hM⟩ some⟩
    | cons x T ih =>
      intro D same
      have inside := ih (fun L => D L ∧ L x) fun K M k m _ => same K M k.1 m.1 (by grind)
      have outside := ih (fun L => D L ∧ ¬ L x) fun K M k m _ => same K M k.1 m.1 (by grind)
      exact (inside.union outside).mono (by grind)
  exact split T _ fun K M k m _ =>
    language_ext (tells K k.1 M m.1 k.2 m.2 (by grind) (by grind))
      (tells M m.1 K k.1 m.2 k.2 (by grind) (by grind))

/-- One point leaves finitely many languages, and one more point rules out each. -/
theorem FiniteThickness.characteristicSets (h : FiniteThickness C) : CharacteristicSets C := by
  intro L _
  by_cases nonempty : ∃ a, L a
  · obtain ⟨a, ha⟩ := nonempty
    obtain ⟨rivals, listed⟩ := h.finitelyMany a
    obtain ⟨T, _, rules_out⟩ : ∃ T : List α, (∀ x ∈ T, L x) ∧
        ∀ M ∈ rivals, (∀ x ∈ T, M x) → ∀ x, L x → M x := by
      clear listed
      induction rivals with
      | nil => exact ⟨[], by simp⟩
      | cons M rivals ih =>
        obtain ⟨T, inside, rest⟩ := ih
        by_cases sub : ∀ x, L x → M x
        · exact ⟨T, inside, List.forall_mem_cons.mpr ⟨fun _ => sub, rest⟩⟩
        · obtain ⟨x, hx, outside⟩ : ∃ x, L x ∧ ¬ M x := by simpa using sub
          exact ⟨x :: T, by grind, List.forall_mem_cons.mpr
            ⟨by simp [outside], fun N hN _ => rest N hN (by grind)⟩⟩
    exact ⟨a :: T, by grind, fun M hM above =>
      rules_out M (listed M ⟨hM, above a (by simp)⟩) (by grind)⟩
  · exact ⟨[], nofun, fun _ _ _ x hx => absurd ⟨x, hx⟩ nonempty⟩

/-! ## The common core, and noise -/

theorem CommonCore.infiniteLanguages (h : CommonCore C) : InfiniteLanguages C :=
  fun L hL => Infinite.mono h fun _ hx => hx L hL

theorem CommonCore.dimension (h : CommonCore C) : closureDimension C = .of 0 :=
  supSize_eq_zero.mpr fun _ _ dead => absurd (dead.2.mono fun _ hx L hL _ => hx L hL) h

theorem CommonCore.noisyDimension (h : CommonCore C) : noisyClosureDimension C = .of 0 :=
  supSize_eq_zero.mpr fun _ _ dead => absurd (dead.2.mono fun _ hx L hL _ => hx L hL) h

/-- Every language misses at most one point of a one-point sample. -/
theorem commonCore_of_noisyDimension [Denumerable α] (h : noisyClosureDimension C = .of 0) :
    CommonCore C := by
  intro finite
  have near (L : Language α) : AtMost 1 fun x => x ∈ [point 0] ∧ ¬ L x :=
    atMost_length (l := [point 0]) fun _ => And.left
  obtain ⟨L, hL⟩ : ∃ L, C L := Classical.byContradiction fun empty =>
    let ⟨l, covers⟩ := finite
    let ⟨x, new⟩ := Denumerable.infinite l
    new (covers x fun L hL => absurd ⟨L, hL⟩ empty)
  have := supSize_eq_zero.mp h [point 0] (by simp)
    ⟨⟨L, hL, near L⟩, finite.mono fun _ hx M hM => hx M hM (near M)⟩
  contradiction

/-- Noise adds a point to every sample with a finite closure. -/
theorem dimension_le_of_noisy [Denumerable α] {n : Nat}
    (h : noisyClosureDimension C ≤ .of (n + 1)) : closureDimension C ≤ .of n := by
  refine supSize_le.mpr fun T distinct ⟨⟨L, hL, inside⟩, finite⟩ => ?_
  obtain ⟨noise, new⟩ := Denumerable.infinite T
  have near (M : Language α) (above : ∀ x ∈ T, M x) : AtMost 1 fun x => x ∈ noise :: T ∧ ¬ M x :=
    atMost_length (l := [noise]) (by grind)
  simpa using supSize_le.mp h (noise :: T) (by grind)
    ⟨⟨L, hL, near L inside⟩, finite.mono fun _ hx M hM above => hx M hM (near M above)⟩

theorem dimension_of_noisy_one [Denumerable α] (h : noisyClosureDimension C = .of 1) :
    closureDimension C = .of 0 :=
  Number.le_antisymm (dimension_le_of_noisy (by simp [h])) (Number.le_least.mpr (by simp))

theorem noisy_of_infinite_dimension [Denumerable α] (h : closureDimension C = .inf) :
    noisyClosureDimension C = .inf := by
  cases noisy : noisyClosureDimension C with
  | of n => exact absurd h (Number.ne_inf_of_le (dimension_le_of_noisy (n := n) (by simp [noisy])))
  | inf => rfl

/-! ## Lists -/

theorem listSize_eq_one : listSize C = .of 1 ↔ Angluin C := by
  simp +contextual only [listSize, Number.least_eq_of, Nat.le_refl, true_and, implies_true,
    and_true, ListCondition]
  refine forall_congr' fun L => imp_congr_right fun _ => exists_congr fun T => and_congr Iff.rfl ?_
  exact ⟨fun h M hM above below => Classical.not_not.mp (h M hM above below) ▸ fun _ h => h,
    fun h M hM above below ne => ne (language_ext below (h M hM above below))⟩

end Telltale
