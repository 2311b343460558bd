import Telltale.Coverage
import Telltale.Parameters
import Telltale.Subcollections

/-! # Why an uncountable collection is generatable: its languages have infinite cores -/

namespace Telltale

variable {α : Type} {C : Collection α}

/-- `FiniteUnion`. The languages that contain one core are a class with unbounded closure. -/
theorem FiniteUnion.of_cores (classes : List (Collection α)) (cores : List (Language α))
    (unbounded : All EventuallyUnboundedClosure classes) (infinite : All Infinite cores)
    (covered : ∀ L, C L → Any (· L) classes ∨ Any (fun core => ∀ x, core x → L x) cores) :
    FiniteUnion C := by
  simp only [all_iff, any_iff] at unbounded infinite covered
  let above (core : Language α) : Collection α := fun L => ∀ x, core x → L x
  refine ⟨(classes ++ cores.map above).map fun D L => C L ∧ D L,
    List.forall_mem_map.mpr (List.forall_mem_append.mpr ⟨?_, List.forall_mem_map.mpr ?_⟩),
    fun L => ⟨fun hL => ?_, fun ⟨_, mem, h⟩ => ?_⟩⟩
  · exact fun D hD => (unbounded D hD).mono fun _ => And.right
  · exact fun core mem _ _ => ⟨[], by simp, (infinite core mem).mono fun x hx _ hW _ => hW.2 x hx⟩
  · obtain ⟨D, mem, h⟩ | ⟨core, mem, h⟩ := covered L hL
    · exact ⟨_, List.mem_map_of_mem (List.mem_append_left _ mem), hL, h⟩
    · exact ⟨_, List.mem_map_of_mem (List.mem_append_right _ (List.mem_map_of_mem mem)), hL, h⟩
  · obtain ⟨_, _, rfl⟩ := List.mem_map.mp mem
    exact h.1

/-- `IncreasingUnion`. The n-th class has the languages that every size from n on fits, but only
the first n of those without cores. -/
theorem nonUniformly_of_cores [Denumerable α] [Grid α] (classes : List (Collection α))
    (sized : Int → Collection α) (radius : Int → Int) (countable : All Countable classes)
    (cores : ∀ L, C L → Large fun s => sized s L ∧ (Any (· L) classes ∨
      ∀ u, L u → ¬ Near (radius s) u →
        ∃ core, Infinite core ∧ ∀ M, sized s M → M u → ∀ x, core x → M x)) :
    NonUniformlyGeneratable C := by
  obtain ⟨f, listed⟩ : Countable fun L => Any (· L) classes := by
    clear cores
    induction classes with
    | nil => exact ⟨fun _ _ => False, nofun⟩
    | cons D rest ih => exact countable.1.union (ih countable.2)
  let cored (s : Int) (L : Language α) := ∀ u, L u → ¬ Near (radius s) u →
    ∃ core, Infinite core ∧ ∀ M, sized s M → M u → ∀ x, core x → M x
  let H (n : Nat) (L : Language α) := ∀ s : Nat, n ≤ s → sized s L ∧ (L ∈ seen f s ∨ cored s L)
  refine nonUniformlyGeneratable_of_chain H (fun _ _ _ _ h s _ => h s (by omega)) (fun L hL => ?_)
    fun n => closureDimension_ne_inf.mpr ?_
  · obtain ⟨r, large⟩ := cores L hL
    obtain ⟨i, index⟩ : ∃ i, Any (· L) classes → f i = L := by
      by_cases few : Any (· L) classes
      · exact (listed L few).imp fun _ h _ => h
      · exact ⟨0, fun h => (few h).elim⟩
    exact ⟨r.natAbs + i + 1, fun s _ => (large s (by omega)).imp_right
      (Or.imp_left fun h => mem_seen.mpr ⟨i, by omega, index h⟩)⟩
  · obtain ⟨ball, near⟩ := Grid.finite_near (α := α) (radius n)
    obtain ⟨bound, covers⟩ := finite_closures (seen f n) fun _ => True
    refine ⟨(ball ++ bound).length, fun _ _ S _ finite => atMost_length fun u hu => ?_⟩
    refine List.mem_append.mpr (Classical.or_iff_not_imp_left.mpr fun far => ?_)
    refine covers S (by simp) (finite.mono fun x hx L hL above => hx.2 L ?_ above) u hu
    refine (hL n (Nat.le_refl n)).2.resolve_right fun h => ?_
    obtain ⟨core, infinite, shared⟩ := h u (above u hu) (mt (near u) far)
    exact infinite (finite.mono fun x hx M hM has =>
      shared M (hM n (Nat.le_refl n)).1 (has u hu) x hx)

/-- Some languages, each described by a tuple that is `given`. -/
structure Part (α : Type) where
  Tuple : Type
  given : Tuple → Prop
  language : Tuple → Language α
  sample : Tuple → Language α
  core : Tuple → Language α
  rank : Tuple → Int
  reach : Tuple → Int

def Part.Has (P : Part α) (L : Language α) : Prop := ∃ q, P.given q ∧ L = P.language q

def Part.Sized (P : Part α) : Prop := ∀ p, P.given p → Finite (P.sample p) ∧ Infinite (P.core p)

/-- `RankedWitnesses`. Each witness is padded until its size bounds its rank and its reach. So
some active language has the least rank, and the rivals lack finitely many points of its core. -/
theorem generatable_of_ranks [Denumerable α] [Grid α] (parts : List (Part α))
    (covered : ∀ L, C L → Any (·.Has L) parts)
    (sizes : All Part.Sized parts)
    (rivals : All (fun P : Part α => All (fun Q : Part α => ∀ p q, P.given p → Q.given q →
      P.rank p ≤ Q.rank q → (∀ x, P.sample p x → P.language p x → Q.language q x) →
      (∀ x, Q.sample q x → Q.language q x → P.language p x) →
      ∀ x, P.core p x → Q.language q x ∨ Near (Q.reach q) x) parts) parts) : Generatable C := by
  simp only [all_iff, any_iff] at covered sizes rivals
  let ranked (r : Int) (L : Language α) (T : List α) := ∃ P ∈ parts, ∃ p, P.given p ∧
    L = P.language p ∧ r = P.rank p ∧ ¬ AtMost (P.reach p).natAbs (· ∈ T) ∧
    ∀ x, P.sample p x → L x → x ∈ T
  refine (infiniteCoverage_of_witnesses
    (fun L T => ∃ r, ranked r L T ∧ ¬ AtMost r.natAbs (· ∈ T)) (fun L hL => ?_) ?_).generatable
  · obtain ⟨P, mem, p, hp, rfl⟩ := covered L hL
    have infinite : Infinite (P.language p) := (sizes P mem p hp).2.but_finitely (Grid.finite_near _)
      (rivals P mem P mem p p hp hp (Int.le_refl _) (fun _ _ => id) fun _ _ => id)
    obtain ⟨l, distinct, inside, long⟩ :=
      not_atMost.mp (infinite.not_atMost ((P.rank p).natAbs + (P.reach p).natAbs))
    obtain ⟨T, listed⟩ := ((sizes P mem p hp).1.mono
      (A := fun x => P.sample p x ∧ P.language p x) fun _ => And.left).exists_list
    have many (n : Nat) (lt : n < l.length) : ¬ AtMost n (· ∈ T ++ l) :=
      not_atMost.mpr ⟨l, distinct, by grind, lt⟩
    exact ⟨T ++ l, ⟨_, ⟨P, mem, p, hp, rfl, rfl, many _ (by omega), by grind⟩, many _ (by omega)⟩,
      by grind⟩
  · intro S active isActive ⟨K, hK⟩
    have height (L) (hL : active L) : ∃ n : Nat, ranked (n - S.length) L S := by
      obtain ⟨_, _, T, ⟨r, ⟨P, mem, p, hp, same, rank, far, shown⟩, many⟩, sub⟩ :=
        (isActive L).mp hL
      have : ¬ S.length ≤ r.natAbs := fun le => many ((atMost_length sub).mono fun _ => id)
      have : r.natAbs < S.length := by omega
      exact ⟨(r + S.length).toNat, P, mem, p, hp, same, by omega,
        fun few => far (few.mono sub), fun x a b => sub x (shown x a b)⟩
    obtain ⟨n, ⟨_, hL, P, mem, p, hp, rfl, rank, _, shown⟩, least⟩ :=
      exists_least (P := fun n => ∃ L, active L ∧ ranked (n - S.length) L S)
        ((height K hK).imp fun _ h => ⟨K, hK, h⟩)
    have near := Finite.biUnion (List.range (2 * S.length))
      fun i : Nat => Grid.finite_near (α := α) (i - S.length)
    refine (sizes P mem p hp).2.but_finitely near fun x hx => ?_
    refine Classical.or_iff_not_imp_right.mpr fun outside M hM => ?_
    obtain ⟨m, own⟩ := height M hM
    have := least m ⟨M, hM, own⟩
    obtain ⟨Q, mem', q, hq, rfl, rank', far, shown'⟩ := own
    have : ¬ S.length ≤ (Q.reach q).natAbs :=
      fun le => far ((atMost_length fun _ => id).mono fun _ => id)
    have index : Q.reach q = ((Q.reach q + S.length).toNat : Int) - S.length := by omega
    refine Or.resolve_right ?_ fun h : Near (Q.reach q) x =>
      outside ⟨(Q.reach q + S.length).toNat, List.mem_range.mpr (by omega), index ▸ h⟩
    exact rivals P mem Q mem' p q hp hq (by omega)
      (fun x a b => ((isActive _).mp hM).2.1 x (shown x a b))
      (fun x a b => ((isActive _).mp hL).2.1 x (shown' x a b)) x hx

/-- `RankedWitnesses`, for an unbounded closure. -/
theorem unbounded_of_witnesses (parts : List (Part α)) (covered : ∀ L, C L → Any (·.Has L) parts)
    (sizes : All Part.Sized parts)
    (rivals : All (fun P : Part α => ∀ p, P.given p → ∀ M, C M →
      (∀ x, P.sample p x → P.language p x → M x) → ∀ x, P.core p x → M x) parts) :
    EventuallyUnboundedClosure C := by
  simp only [all_iff, any_iff] at covered sizes rivals
  intro L hL
  obtain ⟨P, mem, p, hp, rfl⟩ := covered L hL
  obtain ⟨T, listed⟩ := ((sizes P mem p hp).1.mono
    (A := fun x => P.sample p x ∧ P.language p x) fun _ => And.left).exists_list
  exact ⟨T, by grind, (sizes P mem p hp).2.mono fun x hx M hM above =>
    rivals P mem p hp M hM (by grind) x hx⟩

/-- `RankedWitnesses`, for stable coverage. A description says which points of a finite set a
language has, and the first one that the sample meets settles. -/
theorem stableInfiniteCoverage_of_descriptions [Denumerable α] (parts : List (Part α))
    (covered : ∀ L, C L → Any (·.Has L) parts)
    (sizes : All Part.Sized parts)
    (rivals : All (fun P : Part α => ∀ p, P.given p → ∀ M, C M →
      (∀ x, P.sample p x → (P.language p x → M x) ∧ (M x → P.language p x)) →
      ∀ x, P.core p x → M x) parts) : StableInfiniteCoverage C := by
  simp only [all_iff, any_iff] at covered sizes rivals
  let meets (d : List α × List α) (K : Language α) := ∀ x ∈ d.1, (K x ↔ x ∈ d.2)
  let core (d : List α × List α) : Language α := fun x => ∀ M, C M → meets d M → M x
  let serves (K : Language α) (d : List α × List α) := meets d K ∧ Infinite (core d)
  have some (K) (hK : C K) : ∃ d, serves K d := by
    obtain ⟨P, mem, p, hp, rfl⟩ := covered K hK
    obtain ⟨⟨l, listed⟩, infinite⟩ := sizes P mem p hp
    obtain ⟨T, same⟩ := ((finite_list l).mono
      (A := fun x => x ∈ l ∧ P.language p x) fun _ => And.left).exists_list
    refine ⟨(l, T), fun x hx => by grind, infinite.mono fun x hx M hM met => ?_⟩
    exact rivals P mem p hp M hM (fun y hy => by grind [met y (listed y hy), listed y hy]) x hx
  have settles (K) (hK : C K) (s) (hs : Enumerates s K) :
      Eventually fun t => firstOf (serves (· ∈ seen s t)) = firstOf (serves K) :=
    eventually_firstOf (some K hK) fun d => (eventually_all (l := d.1) fun x _ => hs.settles x).mono
      fun _ same => and_congr_left' (forall₂_congr fun x hx => iff_congr (same x hx) .rfl)
  refine ⟨fun S => core (firstOf (serves (· ∈ S))),
    fun K hK s hs => ⟨_, (settles K hK s hs).mono fun _ => congrArg core⟩,
    fun K hK s hs => (settles K hK s hs).mono fun t same => ?_⟩
  have ⟨met, infinite⟩ := firstOf_spec (some K hK)
  simp only [IsCovering, same]
  exact ⟨fun x hx => hx K hK met, infinite⟩

end Telltale
