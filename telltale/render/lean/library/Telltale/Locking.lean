import Telltale.Limits

/-!
# Locking sequences

If a player succeeds in the limit on `K`, there is a finite sequence in `K` after which no points of
`K` make it fail. Otherwise the adversary could go on for ever, alternately making it fail and
showing the next point of `K`. Every lower bound in the library comes from this.
-/

namespace Telltale

variable {α : Type}

/-- `P` holds however `S` is continued in `K`. -/
def Locks (P : List α → Prop) (K : Language α) (S : List α) : Prop :=
  ∀ more : List α, (∀ x ∈ more, K x) → P (S ++ more)

variable {P : List α → Prop} {K M : Language α} {S T : List α}

theorem Locks.of_prefix (h : Locks P K S) (starts : S <+: T) (inside : ∀ x ∈ T, K x) : P T := by
  obtain ⟨more, rfl⟩ := starts
  exact h more (by grind)

/-- Longer and longer lists, each of which starts the next, are the prefixes of one sequence. -/
theorem exists_limit {c : Nat → List α} (grows : ∀ j k, j ≤ k → c j <+: c k)
    (long : ∀ i, ∃ k, i < (c k).length) : ∃ s : Nat → α, ∀ k, seen s (c k).length = c k := by
  refine ⟨fun i => (c (long i).choose)[i]'(long i).choose_spec, fun k => ?_⟩
  refine List.ext_getElem (by simp) fun i _ lt => ?_
  simp only [seen, List.getElem_map, List.getElem_range]
  rcases Nat.le_total (long i).choose k with le | le
  · exact (grows _ _ le).getElem _
  · exact ((grows _ _ le).getElem lt).symm

variable [Denumerable α]

open Classical in
/-- The first continuation of `S` in `K` at which `P` fails; empty if there is none. -/
noncomputable def spoiler (P : List α → Prop) (K : Language α) (S : List α) : List α :=
  if Locks P K S then [] else firstOf fun more => (∀ x ∈ more, K x) ∧ ¬ P (S ++ more)

theorem spoiler_spec (h : ¬ Locks P K S) :
    (∀ x ∈ spoiler P K S, K x) ∧ ¬ P (S ++ spoiler P K S) := by
  rw [spoiler, if_neg h]
  exact firstOf_spec (P := fun more => (∀ x ∈ more, K x) ∧ ¬ P (S ++ more))
    (by simpa [Locks] using h)

open Classical in
/-- Lists the points of `K`, if it has any. -/
noncomputable def nth (K : Language α) (k : Nat) : α := if K (point k) then point k else firstOf K

/-- The adversary's sequence after `k` phases. -/
noncomputable def attack (P : List α → Prop) (K : Language α) : Nat → List α
  | 0 => []
  | k + 1 => attack P K k ++ spoiler P K (attack P K k) ++ [nth K k]

theorem attack_inside (nonempty : ∃ x, K x) (k : Nat) : ∀ x ∈ attack P K k, K x := by
  induction k with
  | zero => simp [attack]
  | succ k ih =>
    have : ∀ x ∈ spoiler P K (attack P K k), K x := by
      by_cases h : Locks P K (attack P K k)
      · simp [spoiler, h]
      · exact (spoiler_spec h).1
    have := firstOf_spec nonempty
    grind [attack, nth]

theorem attack_grows (j k : Nat) (le : j ≤ k) : attack P K j <+: attack P K k := by
  induction le with
  | refl => exact List.prefix_rfl
  | step _ ih => exact ih.trans (by simp [attack])

theorem attack_long (k : Nat) : k ≤ (attack P K k).length := by
  induction k <;> grind [attack]

/-- Against a player who wins, the attack reaches a locking sequence. -/
theorem attack_locks (nonempty : ∃ x, K x)
    (wins : ∀ s, Enumerates s K → Eventually fun t => P (seen s t)) :
    ∃ k, Locks P K (attack P K k) := by
  obtain ⟨s, hs⟩ := exists_limit (c := attack P K) attack_grows fun i => ⟨i + 1, attack_long _⟩
  have enumerates : Enumerates s K := by
    refine fun x => ⟨fun hx => ?_, ?_⟩
    · obtain ⟨k, rfl⟩ := Denumerable.onto x
      have shown : point k ∈ attack P K (k + 1) := by simp [attack, nth, hx]
      rw [← hs] at shown
      exact (mem_seen.mp shown).imp fun _ => And.right
    · rintro ⟨i, rfl⟩
      apply attack_inside (P := P) nonempty (i + 1)
      rw [← hs]
      exact mem_seen.mpr ⟨i, attack_long _, rfl⟩
  obtain ⟨k, late⟩ := wins s enumerates
  refine ⟨k, Classical.byContradiction fun unlocked => (spoiler_spec unlocked).2 ?_⟩
  have starts : attack P K k ++ spoiler P K (attack P K k) <+: attack P K (k + 1) :=
    List.prefix_append ..
  have same := List.prefix_iff_eq_take.mp starts
  rw [← hs (k + 1), take_seen starts.length_le] at same
  rw [same]
  exact late _ (by grind [attack_long (P := P) (K := K) k])

theorem exists_locking (nonempty : ∃ x, K x)
    (wins : ∀ s, Enumerates s K → Eventually fun t => P (seen s t)) :
    ∃ T : List α, T ≠ [] ∧ (∀ x ∈ T, K x) ∧ Locks P K T := by
  obtain ⟨k, locks⟩ := attack_locks nonempty wins
  refine ⟨attack P K (k + 1), by simp [attack], attack_inside nonempty _, fun more _ => ?_⟩
  have := attack_inside (P := P) nonempty (k + 1)
  exact locks.of_prefix ((attack_grows k (k + 1) (by omega)).trans (List.prefix_append ..))
    (by grind)

/-- A language between a locking sequence for `K` and `K` itself is a decoy: at some sample the
player does both what `K` asks for and what the decoy does. -/
theorem Locks.decoy {Q : List α → Prop} (locks : Locks P K T) (nonempty : T ≠ [])
    (above : ∀ x ∈ T, M x) (below : ∀ x, M x → K x)
    (wins : ∀ s, Enumerates s M → Eventually fun t => Q (seen s t)) :
    ∃ S, (∀ x ∈ S, M x) ∧ P S ∧ Q S := by
  obtain ⟨s, hs, start⟩ := exists_enumeration_from ⟨_, above _ (List.head_mem nonempty)⟩ above
  obtain ⟨t, late, succeeds⟩ := ((eventually_ge T.length).and (wins s hs)).exists
  refine ⟨seen s t, hs.inside t, ?_, succeeds⟩
  exact locks.of_prefix (start ▸ seen_prefix late) fun x hx => below x (hs.inside t x hx)

/-- After some finite sequence, no points of `K` change a stable generator's support. -/
theorem Stable.exists_locking {C : Collection α} {G : SetGenerator α} (stable : Stable C G)
    (member : C K) (nonempty : ∃ x, K x) :
    ∃ T : List α, T ≠ [] ∧ (∀ x ∈ T, K x) ∧ Locks (G · = G T) K T := by
  obtain ⟨T, ne, inside, locks⟩ := Telltale.exists_locking (P := fun S => G S = G S.dropLast)
    nonempty fun s hs => by
      obtain ⟨A, t₀, late⟩ := stable K member s hs
      refine ⟨t₀ + 1, fun t le => ?_⟩
      show G _ = G _
      rw [List.dropLast_eq_take, take_seen (by simp), late t (by omega), late _ (by simp; omega)]
  refine ⟨T, ne, inside, fun more => ?_⟩
  rw [← more.reverse_reverse]
  induction more.reverse with
  | nil => simp
  | cons x more ih =>
    intro within
    refine (locks _ within).trans (Eq.trans ?_ (ih (by grind)))
    simp [← List.append_assoc]

end Telltale
