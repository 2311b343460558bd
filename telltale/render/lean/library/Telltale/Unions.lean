import Telltale.Stability

/-!
# Finite unions of classes with eventually unbounded closure

Each class offers its first infinite closure. The sample fills those that lie in the target, and
leaves a gap in the others for good. So output the one whose first gap is latest.
-/

namespace Telltale

variable {α β : Type} {C : Collection α} {K A : Language α} {s : Nat → α}

theorem exists_greatest (f : β → Nat) {P : β → Prop} (finite : Finite P) (some : ∃ b, P b) :
    ∃ b, P b ∧ ∀ c, P c → f c ≤ f b := by
  obtain ⟨l, listed⟩ := finite
  obtain ⟨n, bound⟩ := exists_bound f l
  obtain ⟨_, ⟨b, hb, rfl⟩, least⟩ := exists_least (P := fun d => ∃ b, P b ∧ n - f b = d)
    (let ⟨b, hb⟩ := some; ⟨_, b, hb, rfl⟩)
  refine ⟨b, hb, fun c hc => ?_⟩
  have := least _ ⟨c, hc, rfl⟩
  have := bound c (listed c hc)
  omega

variable [Denumerable α]

/-- The position of the first unseen point of `A`. -/
noncomputable def gap (A : Language α) (S : List α) : Nat :=
  firstNat fun n => A (point n) ∧ point n ∉ S

theorem gap_grows (hs : Enumerates s K) (infinite : Infinite A) (sub : ∀ x, A x → K x) (n : Nat) :
    Eventually fun t => n < gap A (seen s t) := by
  refine (eventually_all (l := List.range (n + 1)) fun m _ => hs.settles (point m)).mono ?_
  intro t settled
  obtain ⟨x, hx⟩ := infinite.exists_not_mem (seen s t)
  obtain ⟨m, rfl⟩ := Denumerable.onto x
  have : A (point (gap A (seen s t))) ∧ point (gap A (seen s t)) ∉ seen s t :=
    firstNat_spec (P := fun n => A (point n) ∧ point n ∉ seen s t) ⟨m, hx⟩
  refine Nat.lt_of_not_le fun le => this.2 ?_
  exact (settled _ (List.mem_range.mpr (by omega))).mpr (sub _ this.1)

/-- Finitely many stable generators can be combined, if for each target one of them covers. -/
theorem infiniteCoverage_of_list (players : List (SetGenerator α))
    (stable : ∀ G ∈ players, Stable C G)
    (wins : ∀ K, C K → ∃ G ∈ players, ∀ s, Enumerates s K →
      Eventually fun t => IsCovering G K (seen s t)) : InfiniteCoverage C := by
  let offers (S : List α) (G : SetGenerator α) := G ∈ players ∧ Infinite (G S)
  let best (S : List α) (G) := offers S G ∧ ∀ H, offers S H → gap (H S) S ≤ gap (G S) S
  refine ⟨fun S => Classical.epsilon (best S) S, fun K hK s hs => ?_⟩
  obtain ⟨W, member, covers⟩ := wins K hK
  obtain ⟨B, settled⟩ := stable W member K hK s hs
  obtain ⟨_, rfl, sub, infinite⟩ := (settled.and (covers s hs)).exists
  have losers : ∀ G ∈ players, Eventually fun t =>
      gap (W (seen s t)) (seen s t) ≤ gap (G (seen s t)) (seen s t) →
        ∀ x, G (seen s t) x → K x := by
    intro G hG
    obtain ⟨A, late⟩ := stable G hG K hK s hs
    by_cases safe : ∀ x, A x → K x
    · exact late.mono fun t same _ => same ▸ safe
    · obtain ⟨x, inside, outside⟩ : ∃ x, A x ∧ ¬ K x := by simpa using safe
      obtain ⟨n, rfl⟩ := Denumerable.onto x
      refine (late.and (settled.and (gap_grows hs infinite sub n))).mono fun t ⟨a, b, far⟩ le => ?_
      have : gap A (seen s t) ≤ n := firstNat_le ⟨inside, mt (hs.inside t _) outside⟩
      rw [a, b] at le
      omega
  refine ((covers s hs).and (eventually_all losers)).mono fun t ⟨covering, losers⟩ => ?_
  have offer : offers (seen s t) W := ⟨member, covering.2⟩
  have chosen := Classical.epsilon_spec (p := best (seen s t))
    (exists_greatest (fun G => gap (G (seen s t)) (seen s t)) ⟨players, fun _ h => h.1⟩ ⟨W, offer⟩)
  exact ⟨losers _ chosen.1.1 (chosen.2 W offer), chosen.1.2⟩

/-- Metric, Theorem A.3, generalized. -/
theorem FiniteUnion.infiniteCoverage (h : FiniteUnion C) : InfiniteCoverage C := by
  obtain ⟨classes, unbounded, union⟩ := h
  refine infiniteCoverage_of_list (classes.map firstClosure) ?_ fun K hK => ?_
  · simpa using fun D _ => firstClosure_stable D C
  · obtain ⟨D, member, target⟩ := (union K).mp hK
    exact ⟨_, List.mem_map_of_mem member, (unbounded D member).covers K target⟩

end Telltale
