import Telltale.Locking

/-!
# Generation in the limit is the same as infinite coverage

After a locking sequence, a generator that is fed its own outputs lists infinitely many points of
the target. No player knows the target, but it can run the attack of `Locking.lean` with the sample
in the target's place. Up to the first locking sequence that attack depends on finitely many points,
so with a large sample it passes through the same sequence.
-/

namespace Telltale

variable {α : Type} {C : Collection α} {K : Language α} {G : Generator α} {s : Nat → α}

/-- `S`, followed by `n` of the generator's own outputs. -/
def selfFed (G : Generator α) (S : List α) : Nat → List α
  | 0 => S
  | n + 1 => selfFed G S n ++ [G (selfFed G S n)]

theorem selfFed_covers {T S : List α} (locks : Locks (Correct G K) K T) (starts : T <+: S)
    (inside : ∀ x ∈ S, K x) : IsCovering (fun _ x => ∃ n, G (selfFed G S n) = x) K S := by
  have stays : ∀ n, T <+: selfFed G S n ∧ ∀ x ∈ selfFed G S n, K x := by
    intro n
    induction n with
    | zero => exact ⟨starts, inside⟩
    | succ n ih =>
      have := (locks.of_prefix ih.1 ih.2).1
      exact ⟨ih.1.trans (List.prefix_append ..), by grind [selfFed]⟩
  have correct (n : Nat) := locks.of_prefix (stays n).1 (stays n).2
  have many : ∀ n, ∃ l : List α, l.Nodup ∧ l.length = n ∧
      ∀ x ∈ l, x ∈ selfFed G S n ∧ ∃ i, G (selfFed G S i) = x := by
    intro n
    induction n with
    | zero => exact ⟨[], by simp⟩
    | succ n ih =>
      obtain ⟨l, _⟩ := ih
      have := (correct n).2
      exact ⟨G (selfFed G S n) :: l, by grind [selfFed]⟩
  refine ⟨fun x ⟨n, hx⟩ => hx ▸ (correct n).1, fun ⟨bound, covers⟩ => ?_⟩
  obtain ⟨l, distinct, _, outputs⟩ := many (bound.length + 1)
  have := atMost_length covers l distinct fun x hx => (outputs x hx).2
  omega

variable [Denumerable α]

theorem InfiniteCoverage.generatable (h : InfiniteCoverage C) : Generatable C := by
  obtain ⟨G, wins⟩ := h
  refine ⟨fun S => firstOf fun x => G S x ∧ x ∉ S, wins.mono fun K S _ _ covering => ?_⟩
  exact (firstOf_spec (covering.2.exists_not_mem S)).imp_left (covering.1 _)

/-- The attack against the sample, as if that were the target. -/
noncomputable def rehearsal (G : Generator α) (S : List α) : Nat → List α :=
  attack (Correct G (· ∈ S)) (· ∈ S)

theorem nth_settles (hs : Enumerates s K) (k : Nat) :
    Eventually fun t => nth (· ∈ seen s t) k = nth K k := by
  refine ((hs.settles (point k)).and (eventually_firstOf ⟨_, hs.mem 0⟩ hs.settles)).mono ?_
  grind [nth]

theorem spoiler_settles (hs : Enumerates s K) {S : List α} (unlocked : ¬ Locks (Correct G K) K S) :
    Eventually fun t =>
      spoiler (Correct G (· ∈ seen s t)) (· ∈ seen s t) S = spoiler (Correct G K) K S := by
  have settles (more : List α) : Eventually fun t =>
      (∀ x ∈ more, x ∈ seen s t) ∧ ¬ Correct G (· ∈ seen s t) (S ++ more) ↔
        (∀ x ∈ more, K x) ∧ ¬ Correct G K (S ++ more) :=
    ((hs.settles_list more).and (hs.settles (G (S ++ more)))).mono
      fun _ h => and_congr h.1 (not_congr (and_congr h.2 Iff.rfl))
  have spoils := spoiler_spec unlocked
  have first := eventually_firstOf ⟨spoiler (Correct G K) K S, by exact spoils⟩ settles
  refine (first.and (settles (spoiler (Correct G K) K S))).mono fun t ⟨same, visible⟩ => ?_
  have := visible.mpr spoils
  rw [spoiler, spoiler, if_neg unlocked, if_neg fun locks => this.2 (locks _ this.1)]
  exact same

theorem rehearsal_settles (hs : Enumerates s K) (k : Nat)
    (unlocked : ∀ j, j < k → ¬ Locks (Correct G K) K (attack (Correct G K) K j)) :
    Eventually fun t => rehearsal G (seen s t) k = attack (Correct G K) K k := by
  induction k with
  | zero => exact always fun _ => rfl
  | succ k ih =>
    have earlier := ih fun j _ => unlocked j (by omega)
    have spoiler := spoiler_settles hs (unlocked k (by omega))
    refine (earlier.and (spoiler.and (nth_settles hs k))).mono ?_
    simp +contextual [rehearsal, attack]

theorem Generatable.infiniteCoverage (h : Generatable C) : InfiniteCoverage C := by
  obtain ⟨G, wins⟩ := h
  refine ⟨fun S x => ∃ n, G (selfFed G (rehearsal G S S.length) n) = x, fun K hK s hs => ?_⟩
  obtain ⟨k, locks, first⟩ := exists_least (attack_locks ⟨_, hs.mem 0⟩ (wins K hK))
  have settles := rehearsal_settles (G := G) hs k fun j lt h => Nat.not_le_of_lt lt (first j h)
  refine (settles.and (eventually_ge (k + 1))).mono fun t ⟨same, late⟩ => ?_
  refine selfFed_covers locks (same ▸ attack_grows _ _ (by simp; omega)) fun x hx => ?_
  exact hs.inside t x (attack_inside ⟨s 0, mem_seen.mpr ⟨0, by omega, rfl⟩⟩ _ x hx)

theorem infiniteCoverage_iff : InfiniteCoverage C ↔ Generatable C :=
  ⟨(·.generatable), (·.infiniteCoverage)⟩

omit [Denumerable α] in
/-- Give each language a finite witness. A language is *active* at a sample that lies between its
witness and itself. It is enough that the active languages always share infinitely many points. -/
theorem infiniteCoverage_of_witnesses (witness : Language α → List α → Prop)
    (witnessed : ∀ L, C L → ∃ T, witness L T ∧ ∀ x ∈ T, L x)
    (share : ∀ (S : List α) (active : Collection α),
      (∀ L, active L ↔ C L ∧ (∀ x ∈ S, L x) ∧ ∃ T, witness L T ∧ ∀ x ∈ T, x ∈ S) →
      (∃ L, active L) → Infinite fun x => ∀ L, active L → L x) : InfiniteCoverage C := by
  let active (S : List α) (L) := C L ∧ (∀ x ∈ S, L x) ∧ ∃ T, witness L T ∧ ∀ x ∈ T, x ∈ S
  refine ⟨fun S x => ∀ L, active S L → L x, fun K hK s hs => ?_⟩
  obtain ⟨T, hT, inside⟩ := witnessed K hK
  refine (hs.shows inside).mono fun t shown => ?_
  have target : active (seen s t) K := ⟨hK, hs.inside t, T, hT, shown⟩
  exact ⟨fun x hx => hx K target, share _ (active _) (fun _ => Iff.rfl) ⟨K, target⟩⟩

end Telltale
