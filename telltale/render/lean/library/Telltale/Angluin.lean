import Telltale.Locking

/-! # Angluin's theorem: a collection is identifiable when it is countable and has tell-tales -/

namespace Telltale

variable {α : Type} {C : Collection α} {K L : Language α}

theorem language_ext (sub : ∀ x, K x → L x) (sup : ∀ x, L x → K x) : K = L :=
  funext fun x => propext ⟨sub x, sup x⟩

/-- Let each language `L` have a finite `T ⊆ L` such that `R L K` for all `K` between the two.
Then guessing the first `L` with `T ⊆ sample ⊆ L` settles on an `L ⊇ K` with `R L K`. -/
theorem exists_settling_guess {R : Language α → Language α → Prop} (countable : Countable C)
    (condition : ∀ L, C L → ∃ T : List α, (∀ x ∈ T, L x) ∧
      ∀ K, C K → (∀ x ∈ T, K x) → (∀ x, K x → L x) → R L K) :
    ∃ guess : List α → Language α, ∀ K, C K → ∀ s, Enumerates s K →
      ∃ L, (∀ x, K x → L x) ∧ R L K ∧ Eventually fun t => guess (seen s t) = L := by
  obtain ⟨f, listed⟩ := countable
  obtain ⟨T, hT⟩ := Classical.skolem.mp fun L => (Classical.em (C L)).elim
    (fun h => (condition L h).imp fun _ hT (_ : C L) => hT) fun h => ⟨[], fun c => absurd c h⟩
  let fits (S : List α) (i : Nat) := C (f i) ∧ (∀ x ∈ T (f i), x ∈ S) ∧ ∀ x ∈ S, f i x
  refine ⟨fun S => f (firstNat (fits S)), fun K hK s hs => ?_⟩
  let stays (i : Nat) := C (f i) ∧ (∀ x ∈ T (f i), K x) ∧ ∀ x, K x → f i x
  have some : ∃ i, stays i := by
    obtain ⟨i, rfl⟩ := listed K hK
    exact ⟨i, hK, (hT _ hK).1, fun _ h => h⟩
  obtain ⟨member, above, below⟩ := firstNat_spec some
  refine ⟨_, below, (hT _ member).2 K hK above below, ?_⟩
  refine (eventually_firstNat (R := fun t => fits (seen s t)) some fun i => ?_).mono
    fun _ => congrArg f
  exact ((hs.settles_list (T (f i))).and (hs.settles_consistent (f i))).mono
    fun _ h => and_congr Iff.rfl (and_congr h.1 h.2)

theorem Angluin.identifiable (h : Angluin C) (countable : Countable C) : Identifiable C := by
  obtain ⟨guess, settles⟩ := exists_settling_guess (R := fun L K => ∀ x, L x → K x) countable h
  refine ⟨guess, fun K hK s hs => ?_⟩
  obtain ⟨L, sub, sup, late⟩ := settles K hK s hs
  exact language_ext sup sub ▸ late

theorem Angluin.weak (h : Angluin C) : WeakAngluin C := fun L hL =>
  (h L hL).imp fun _ hT => ⟨hT.1, fun M hM above below =>
    ⟨[], fun x hx => absurd (hT.2 M hM above below x hx.1) hx.2⟩⟩

variable [Denumerable α]

/-- The empty language has no enumeration, but it is only one language. -/
theorem Identifiable.countable (h : Identifiable C) : Countable C := by
  obtain ⟨guess, wins⟩ := h
  have guessed := countable_of_names (C := fun L => ∃ S, guess S = L) guess fun _ h => h
  have empty : Countable fun L : Language α => L = fun _ => False :=
    ⟨fun _ _ => False, fun _ h => ⟨0, h.symm⟩⟩
  refine (guessed.union empty).mono fun K hK => ?_
  by_cases nonempty : ∃ x, K x
  · obtain ⟨s, hs⟩ := exists_enumeration nonempty
    obtain ⟨t, right⟩ := (wins K hK s hs).exists
    exact .inl ⟨_, right⟩
  · exact .inr (language_ext (fun x hx => nonempty ⟨x, hx⟩) nofun)

/-- A locking sequence is a tell-tale. -/
theorem Identifiable.angluin (h : Identifiable C) : Angluin C := by
  obtain ⟨guess, wins⟩ := h
  intro L hL
  by_cases nonempty : ∃ x, L x
  · obtain ⟨T, ne, inside, locks⟩ := exists_locking (P := (guess · = L)) nonempty (wins L hL)
    refine ⟨T, inside, fun M hM above below => ?_⟩
    obtain ⟨S, _, rfl, rfl⟩ := locks.decoy (Q := (guess · = M)) ne above below (wins M hM)
    exact fun _ h => h
  · exact ⟨[], nofun, fun _ _ _ _ x hx => absurd ⟨x, hx⟩ nonempty⟩

/-- Breadth, Theorem 1.1. -/
theorem identifiable_iff : Identifiable C ↔ Countable C ∧ Angluin C :=
  ⟨fun h => ⟨h.countable, h.angluin⟩, fun h => h.2.identifiable h.1⟩

end Telltale
