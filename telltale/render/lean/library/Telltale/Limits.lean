import Telltale.Denumerable

/-! # Enumerations, and what holds from some round on -/

namespace Telltale

variable {α β : Type} {P Q : Nat → Prop} {s : Nat → α} {K L : Language α} {t u : Nat}

theorem Eventually.mono (h : Eventually P) (imp : ∀ t, P t → Q t) : Eventually Q :=
  h.imp fun _ late t le => imp t (late t le)

theorem Eventually.and (p : Eventually P) (q : Eventually Q) : Eventually fun t => P t ∧ Q t := by
  obtain ⟨a, p⟩ := p
  obtain ⟨b, q⟩ := q
  exact ⟨a + b, fun t _ => ⟨p t (by omega), q t (by omega)⟩⟩

theorem Eventually.exists (h : Eventually P) : ∃ t, P t :=
  h.imp fun t late => late t (Nat.le_refl t)

theorem always (h : ∀ t, P t) : Eventually P := ⟨0, fun t _ => h t⟩

theorem eventually_ge (n : Nat) : Eventually (n ≤ ·) := ⟨n, fun _ h => h⟩

theorem eventually_all {R : β → Nat → Prop} {l : List β} (h : ∀ b ∈ l, Eventually (R b)) :
    Eventually fun t => ∀ b ∈ l, R b t := by
  induction l with
  | nil => exact always (by simp)
  | cons b l ih => exact ((h b (by simp)).and (ih (by grind))).mono (by simp)

/-- If each of some tests settles, and one ends up true, so does the first that is passed. -/
theorem eventually_firstNat {R : Nat → Nat → Prop} (some : ∃ n, P n)
    (settles : ∀ n, Eventually fun t => R t n ↔ P n) :
    Eventually fun t => firstNat (R t) = firstNat P := by
  refine (eventually_all (l := List.range (firstNat P + 1)) fun n _ => settles n).mono ?_
  intro t same
  refine firstNat_eq ((same _ (by simp)).mpr (firstNat_spec some)) fun m lt passes => ?_
  have := firstNat_le ((same m (by grind)).mp passes)
  omega

theorem eventually_firstOf [Denumerable β] {R : Nat → β → Prop} {P : β → Prop} (some : ∃ b, P b)
    (settles : ∀ b, Eventually fun t => R t b ↔ P b) :
    Eventually fun t => firstOf (R t) = firstOf P := by
  obtain ⟨b, hb⟩ := some
  obtain ⟨n, rfl⟩ := Denumerable.onto b
  exact (eventually_firstNat (P := fun n => P (point n)) ⟨n, hb⟩ fun n => settles (point n)).mono
    fun _ => congrArg point

theorem InTheLimit.mono {C : Collection α} {R R' : Language α → List α → Prop} (h : InTheLimit C R)
    (imp : ∀ K S, C K → (∀ x ∈ S, K x) → R K S → R' K S) : InTheLimit C R' :=
  fun K hK s hs => (h K hK s hs).mono fun t => imp K _ hK (by grind [seen, Enumerates])

@[simp] theorem length_seen : (seen s t).length = t := by simp [seen]

theorem mem_seen {x : α} : x ∈ seen s t ↔ ∃ i, i < t ∧ s i = x := by simp [seen]

theorem seen_succ : seen s (t + 1) = seen s t ++ [s t] := by simp [seen, List.range_succ]

theorem take_seen (le : u ≤ t) : (seen s t).take u = seen s u := by
  simp [seen, ← List.map_take, List.take_range, Nat.min_eq_left le]

theorem seen_prefix (le : u ≤ t) : seen s u <+: seen s t := take_seen le ▸ List.take_prefix ..

theorem seen_inside (inside : ∀ i, K (s i)) (t : Nat) : ∀ x ∈ seen s t, K x := by
  grind [mem_seen]

namespace Enumerates

theorem mem (h : Enumerates s K) (i : Nat) : K (s i) := (h _).mpr ⟨i, rfl⟩

theorem inside (h : Enumerates s K) (t : Nat) : ∀ x ∈ seen s t, K x := seen_inside h.mem t

theorem settles (h : Enumerates s K) (x : α) : Eventually fun t => x ∈ seen s t ↔ K x := by
  by_cases hx : K x
  · obtain ⟨i, rfl⟩ := (h x).mp hx
    exact ⟨i + 1, fun t lt => iff_of_true (mem_seen.mpr ⟨i, lt, rfl⟩) hx⟩
  · exact always fun t => iff_of_false (mt (h.inside t x) hx) hx

theorem settles_list (h : Enumerates s K) (T : List α) :
    Eventually fun t => (∀ x ∈ T, x ∈ seen s t) ↔ ∀ x ∈ T, K x :=
  (eventually_all (l := T) fun x _ => h.settles x).mono (by grind)

theorem shows (h : Enumerates s K) {T : List α} (inside : ∀ x ∈ T, K x) :
    Eventually fun t => ∀ x ∈ T, x ∈ seen s t :=
  (h.settles_list T).mono fun _ same => same.mpr inside

/-- In the end the sample lies in just those languages that contain the target. -/
theorem settles_consistent (h : Enumerates s K) (L : Language α) :
    Eventually fun t => (∀ x ∈ seen s t, L x) ↔ ∀ x, K x → L x := by
  by_cases sub : ∀ x, K x → L x
  · exact always fun t => iff_of_true (fun x hx => sub x (h.inside t x hx)) sub
  · obtain ⟨x, _⟩ := Classical.not_forall.mp sub
    exact (h.settles x).mono (by grind)

end Enumerates

variable [Denumerable α]

theorem exists_enumeration (nonempty : ∃ x, K x) : ∃ s, Enumerates s K := by
  classical
  obtain ⟨a, _⟩ := nonempty
  refine ⟨fun i => if K (point i) then point i else a, fun x => ⟨fun _ => ?_, by grind⟩⟩
  exact (Denumerable.onto x).imp (by grind)

/-- Any finite sequence in a language starts an enumeration of it. -/
theorem exists_enumeration_from {S : List α} (nonempty : ∃ x, K x) (inside : ∀ x ∈ S, K x) :
    ∃ s, Enumerates s K ∧ seen s S.length = S := by
  obtain ⟨s, hs⟩ := exists_enumeration nonempty
  refine ⟨fun i => S[i]?.getD (s (i - S.length)), fun x => ⟨fun hx => ?_, ?_⟩, ?_⟩
  · obtain ⟨i, rfl⟩ := (hs x).mp hx
    exact ⟨S.length + i, by simp⟩
  · rintro ⟨i, rfl⟩
    have := hs.mem (i - S.length)
    grind
  · exact List.ext_getElem (by simp) (by simp +contextual [seen])

end Telltale
