import Telltale.Breadth
import Telltale.Dimension

/-! # Stable generators -/

namespace Telltale

variable {α : Type} {C : Collection α} {K : Language α} {G : SetGenerator α}

/-! ## A stable generator is a generator -/

theorem StableExactBreadth.exact (h : StableExactBreadth C) : ExactBreadth C :=
  h.imp fun _ => And.right

theorem StableUnambiguous.unambiguous (h : StableUnambiguous C) : Unambiguous C :=
  h.imp fun _ => And.right

theorem StableApproximateBreadth.approximate (h : StableApproximateBreadth C) :
    ApproximateBreadth C :=
  h.imp fun _ => And.right

theorem StableExhaustive.exhaustive (h : StableExhaustive C) : Exhaustive C :=
  h.imp fun _ => And.right

theorem StableInfiniteCoverage.infiniteCoverage (h : StableInfiniteCoverage C) :
    InfiniteCoverage C :=
  h.imp fun _ => And.right

theorem StableStrictlyExhaustive.stableApproximate (h : StableStrictlyExhaustive C) :
    StableApproximateBreadth C :=
  let ⟨G, stable, wins⟩ := h
  ⟨support G, stable, wins.mono fun _ _ _ _ h => h.approximate⟩

/-! ## Output the identified language -/

theorem stable_of_identifies (wins : InTheLimit C fun K S => G S = K) : Stable C G :=
  fun K hK s hs => ⟨K, wins K hK s hs⟩

theorem Identifiable.stableExact (h : Identifiable C) : StableExactBreadth C :=
  h.imp fun _ wins => ⟨stable_of_identifies wins, wins.mono (by grind [IsExact])⟩

theorem Identifiable.stableUnambiguous (h : Identifiable C) : StableUnambiguous C := by
  refine h.imp fun G wins => ⟨stable_of_identifies wins, wins.mono fun K S _ _ same => ⟨0, ?_⟩⟩
  simp only [same, atMost_zero, Classical.not_not]
  exact ⟨by simp, fun L _ ne agree => ne (funext fun x => propext (agree x).symm)⟩

/-! ## Output the core of the first language that fits -/

theorem Angluin.coreCondition (h : Angluin C) (infinite : InfiniteLanguages C) :
    CoreCondition C := fun L hL =>
  (h L hL).imp fun _ hT => ⟨hT.1, (infinite L hL).mono fun x hx =>
    ⟨hx, fun M hM above below => hT.2 M hM above below x hx⟩⟩

theorem CoreCondition.stableInfiniteCoverage (h : CoreCondition C) (countable : Countable C) :
    StableInfiniteCoverage C := by
  have cores : ∀ L, ∃ core : Language α, C L → ∃ T : List α, (∀ x ∈ T, L x) ∧
      ∀ K, C K → (∀ x ∈ T, K x) → (∀ x, K x → L x) → (∀ x, core x → K x) ∧ Infinite core := by
    intro L
    by_cases hL : C L
    · obtain ⟨T, inside, infinite⟩ := h L hL
      refine ⟨_, fun _ => ⟨T, inside, fun K hK above below => ⟨?_, infinite⟩⟩⟩
      exact fun _ hx => hx.2 K hK above below
    · exact ⟨L, fun member => absurd member hL⟩
  obtain ⟨core, cores⟩ := Classical.skolem.mp cores
  obtain ⟨guess, settles⟩ := exists_settling_guess
    (R := fun L K => (∀ x, core L x → K x) ∧ Infinite (core L)) countable cores
  refine ⟨fun S => core (guess S), fun K hK s hs => ?_, fun K hK s hs => ?_⟩ <;>
    obtain ⟨L, _, covering, late⟩ := settles K hK s hs
  · exact ⟨core L, late.mono fun _ => congrArg core⟩
  · exact late.mono fun t same => by simpa only [IsCovering, same] using covering

/-! ## Output the first infinite closure -/

/-- The closure of the shortest prefix that has an infinite one. -/
noncomputable def firstClosure (C : Collection α) : SetGenerator α := fun S =>
  closure C (S.take (firstNat fun j => j ≤ S.length ∧ Infinite (closure C (S.take j))))

/-- The first round in which the closure is infinite; 0 if there is none. -/
noncomputable abbrev firstInfinite (C : Collection α) (s : Nat → α) : Nat :=
  firstNat fun j => Infinite (closure C (seen s j))

theorem firstClosure_settles (C : Collection α) (s : Nat → α) :
    Eventually fun t => firstClosure C (seen s t) = closure C (seen s (firstInfinite C s)) := by
  have index : Eventually fun t =>
      (firstNat fun j => j ≤ (seen s t).length ∧ Infinite (closure C ((seen s t).take j))) =
        firstInfinite C s := by
    by_cases some : ∃ j, Infinite (closure C (seen s j))
    · exact eventually_firstNat some fun j => ⟨j, fun t le => by simp [le, take_seen le]⟩
    · refine always fun t => ?_
      rw [firstInfinite, firstNat_of_none (not_exists.mp some), firstNat_of_none]
      exact fun j ⟨le, h⟩ => some ⟨j, take_seen (s := s) (length_seen ▸ le) ▸ h⟩
  refine (index.and (eventually_ge (firstInfinite C s))).mono fun t ⟨same, le⟩ => ?_
  rw [firstClosure, same, take_seen le]

theorem firstClosure_stable (C D : Collection α) : Stable D (firstClosure C) :=
  fun _ _ s _ => ⟨_, firstClosure_settles C s⟩

theorem EventuallyUnboundedClosure.covers (h : EventuallyUnboundedClosure C) :
    InTheLimit C (IsCovering (firstClosure C)) := by
  intro K hK s hs
  obtain ⟨T, inside, infinite⟩ := h K hK
  have some : ∃ j, Infinite (closure C (seen s j)) :=
    (hs.shows inside).exists.imp fun _ shown => infinite.mono (closure_mono shown)
  refine (firstClosure_settles C s).mono fun t same => ?_
  rw [IsCovering, same]
  exact ⟨fun x hx => hx K hK (hs.inside _), firstNat_spec some⟩

theorem EventuallyUnboundedClosure.stableInfiniteCoverage (h : EventuallyUnboundedClosure C) :
    StableInfiniteCoverage C :=
  ⟨_, firstClosure_stable C C, h.covers⟩

variable [Denumerable α]

/-! ## List the guess -/

theorem support_nth {S : List α} (nonempty : ∃ x, G S x) : support (fun S => nth (G S)) S = G S :=
  funext fun x => propext (nth_enumerates nonempty x).symm

theorem Identifiable.stableStrictlyExhaustive (h : Identifiable C)
    (infinite : InfiniteLanguages C) : StableStrictlyExhaustive C := by
  obtain ⟨G, wins⟩ := h
  have lists : InTheLimit C fun K S => support (fun S => nth (G S)) S = K :=
    wins.mono fun K S hK _ same => (support_nth (same ▸ (infinite K hK).nonempty)).trans same
  refine ⟨_, stable_of_identifies lists, lists.mono ?_⟩
  rintro _ S _ _ rfl
  exact ⟨fun _ h => h, fun _ h => .inr (.inr h)⟩

/-- Breadth, Section 3.5, corrected: the weak condition is enough. -/
theorem WeakAngluin.stableExhaustive (h : WeakAngluin C) (countable : Countable C)
    (infinite : InfiniteLanguages C) : StableExhaustive C := by
  obtain ⟨G, settles⟩ :=
    exists_settling_guess (R := fun L K => Finite fun x => L x ∧ ¬ K x) countable h
  have lists (K) (hK : C K) (s) (hs : Enumerates s K) : ∃ L : Language α, (∀ x, K x → L x) ∧
      Finite (fun x => L x ∧ ¬ K x) ∧
        Eventually fun t => support (fun S => nth (G S)) (seen s t) = L := by
    obtain ⟨L, sub, extra, late⟩ := settles K hK s hs
    exact ⟨L, sub, extra, late.mono fun t same =>
      (support_nth (same ▸ ((infinite K hK).mono sub).nonempty)).trans same⟩
  refine ⟨fun S => nth (G S), fun K hK s hs => ?_, fun K hK s hs => ?_⟩ <;>
    obtain ⟨L, sub, extra, late⟩ := lists K hK s hs
  · exact ⟨L, late⟩
  · refine late.mono fun t same => ?_
    rw [IsExhaustive, Reaches, same]
    exact ⟨extra, fun x hx => .inr (.inr (sub x hx))⟩

/-! ## Lower bounds: the support after a locking sequence serves every decoy -/

/-- Breadth, Theorem 3.1. The tell-tale is a locking sequence and what the support then misses. -/
theorem StableApproximateBreadth.angluin (h : StableApproximateBreadth C)
    (infinite : InfiniteLanguages C) : Angluin C := by
  obtain ⟨G, stable, wins⟩ := h
  intro L hL
  obtain ⟨T, ne, inside, locks⟩ := stable.exists_locking hL (infinite L hL).nonempty
  obtain ⟨S, _, same, _, missing⟩ := locks.decoy ne inside (fun _ h => h) (wins L hL)
  obtain ⟨missed, _⟩ := missing.exists_list
  refine ⟨T ++ missed, by grind, fun M hM above below => ?_⟩
  obtain ⟨S', _, same', safe, _⟩ := locks.decoy ne (by grind) below (wins M hM)
  grind

/-- The support after a locking sequence lies in the core. -/
theorem StableInfiniteCoverage.coreCondition (h : StableInfiniteCoverage C)
    (infinite : InfiniteLanguages C) : CoreCondition C := by
  obtain ⟨G, stable, wins⟩ := h
  intro L hL
  obtain ⟨T, ne, inside, locks⟩ := stable.exists_locking hL (infinite L hL).nonempty
  have serves (M) (hM : C M) (above : ∀ x ∈ T, M x) (below : ∀ x, M x → L x) :
      IsCovering G M T := by
    obtain ⟨S, _, same, covering⟩ := locks.decoy ne above below (wins M hM)
    simpa only [IsCovering, same] using covering
  have own := serves L hL inside fun _ h => h
  exact ⟨T, inside, own.2.mono fun x hx =>
    ⟨own.1 x hx, fun M hM above below => (serves M hM above below).1 x hx⟩⟩

end Telltale
