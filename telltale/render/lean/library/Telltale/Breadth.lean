import Telltale.Angluin

/-!
# Exact, unambiguous, approximate and exhaustive generation

The first two are the same as identification. The others are possible just for the countable
collections with weak tell-tales.
-/

namespace Telltale

variable {α : Type} {C : Collection α} {K : Language α} {S : List α}

/-- If no output serves two targets, the generator identifies. -/
theorem identifiable_of_unique {succeeds : Language α → List α → Prop}
    (wins : InTheLimit C succeeds)
    (unique : ∀ S K L, C K → C L → succeeds K S → succeeds L S → K = L) : Identifiable C := by
  refine ⟨fun S => Classical.epsilon fun L => C L ∧ succeeds L S, wins.mono fun K S hK _ h => ?_⟩
  have chosen := Classical.epsilon_spec (p := fun L => C L ∧ succeeds L S) ⟨K, hK, h⟩
  exact unique S _ K chosen.1 hK chosen.2 h

theorem ExactBreadth.identifiable (h : ExactBreadth C) : Identifiable C :=
  let ⟨_, wins⟩ := h
  identifiable_of_unique wins fun _ _ _ _ _ k l => funext fun x => propext ((k x).symm.trans (l x))

theorem Unambiguous.identifiable (h : Unambiguous C) : Identifiable C := by
  obtain ⟨G, wins⟩ := h
  refine identifiable_of_unique wins fun S K L hK hL ⟨m, near, far⟩ ⟨n, near', far'⟩ => ?_
  refine Classical.byContradiction fun ne => (Nat.le_total m n).elim (fun le => ?_) fun le => ?_
  · exact far' K hK ne (near.mono fun _ h => h)
  · exact far L hL (Ne.symm ne) (near'.mono fun _ h => h)

theorem Reaches.finite_missing {G : SequenceGenerator α} (h : Reaches G K S) :
    Finite fun x => K x ∧ ¬ support G S x := by
  refine ⟨S ++ seen (fun j => G (S.take j) 0) S.length, fun x hx => ?_⟩
  have := h x hx.1
  grind [mem_seen]

theorem IsStrictlyExhaustive.approximate {G : SequenceGenerator α}
    (h : IsStrictlyExhaustive G K S) : IsApproximate (support G) K S :=
  ⟨h.1, h.2.finite_missing⟩

theorem StrictlyExhaustive.approximate (h : StrictlyExhaustive C) : ApproximateBreadth C :=
  let ⟨G, wins⟩ := h
  ⟨support G, wins.mono fun _ _ _ _ h => h.approximate⟩

theorem StrictlyExhaustive.exhaustive (h : StrictlyExhaustive C) : Exhaustive C :=
  h.imp fun _ wins => wins.mono fun _ _ _ _ h => ⟨⟨[], fun x hx => absurd (h.1 x hx.1) hx.2⟩, h.2⟩

/-- The support and the target differ in finitely many points. -/
def IsClose (G : SetGenerator α) (K : Language α) (S : List α) : Prop :=
  Finite (fun x => G S x ∧ ¬ K x) ∧ Finite fun x => K x ∧ ¬ G S x

/-- What all three notions ask for. -/
def CloseBreadth (C : Collection α) : Prop := ∃ G, InTheLimit C (IsClose G)

theorem ApproximateBreadth.close (h : ApproximateBreadth C) : CloseBreadth C :=
  h.imp fun _ wins => wins.mono fun _ _ _ _ h => ⟨⟨[], fun x hx => absurd (h.1 x hx.1) hx.2⟩, h.2⟩

theorem Exhaustive.close (h : Exhaustive C) : CloseBreadth C :=
  let ⟨G, wins⟩ := h
  ⟨support G, wins.mono fun _ _ _ _ h => ⟨h.1, h.2.finite_missing⟩⟩

variable [Denumerable α]

/-- A sample and two finite corrections name the target. -/
theorem CloseBreadth.countable (h : CloseBreadth C) (infinite : InfiniteLanguages C) :
    Countable C := by
  obtain ⟨G, wins⟩ := h
  refine countable_of_names (β := List α × List α × List α)
    (fun (S, removed, added) x => G S x ∧ x ∉ removed ∨ x ∈ added) fun K hK => ?_
  obtain ⟨s, hs⟩ := exists_enumeration (infinite K hK).nonempty
  obtain ⟨t, extra, missing⟩ := (wins K hK s hs).exists
  obtain ⟨removed, _⟩ := extra.exists_list
  obtain ⟨added, _⟩ := missing.exists_list
  exact ⟨(seen s t, removed, added), funext (by grind)⟩

/-- A locking sequence is a weak tell-tale. -/
theorem CloseBreadth.weakAngluin (h : CloseBreadth C) (infinite : InfiniteLanguages C) :
    WeakAngluin C := by
  obtain ⟨G, wins⟩ := h
  intro L hL
  obtain ⟨T, ne, inside, locks⟩ := exists_locking (infinite L hL).nonempty (wins L hL)
  refine ⟨T, inside, fun M hM above below => ?_⟩
  obtain ⟨S, _, ⟨_, missing⟩, extra, _⟩ := locks.decoy ne above below (wins M hM)
  exact (missing.union extra).mono (by grind)

theorem nth_enumerates (nonempty : ∃ x, K x) : Enumerates (nth K) K := by
  have := firstOf_spec nonempty
  refine fun x => ⟨fun _ => (Denumerable.onto x).imp (by grind [nth]), by grind [nth]⟩

theorem nth_zero : nth K 0 = firstOf K := by
  unfold nth
  split
  next h => rw [firstOf, firstNat_eq (n := 0) h (by simp)]
  next => rfl

/-- The points that came first before round `t`, if each round lists the rest of its guess. -/
noncomputable def firsts (guess : Nat → Language α) : Nat → List α
  | 0 => []
  | t + 1 =>
    if t = 0 then [] else firstOf (fun x => guess t x ∧ x ∉ firsts guess t) :: firsts guess t

theorem mem_firsts {guess : Nat → Language α} {x : α} {t : Nat} : x ∈ firsts guess t ↔
    ∃ j, 1 ≤ j ∧ j < t ∧ firstOf (fun x => guess j x ∧ x ∉ firsts guess j) = x := by
  induction t with
  | zero => simp [firsts]
  | succ t ih =>
    simp only [firsts, Nat.lt_succ_iff_lt_or_eq, or_and_right, and_or_left, exists_or, ← ih]
    cases t <;> simp [firsts, or_comm, eq_comm, and_left_comm (a := 1 ≤ _)]

theorem firsts_congr {f g : Nat → Language α} {t : Nat} (same : ∀ j, j < t → f j = g j) :
    firsts f t = firsts g t := by
  induction t with
  | zero => rfl
  | succ t ih => simp [firsts, ih fun j _ => same j (by omega), same t]

/-- Once the guess is `L` for good, each point of `L` comes first in its turn. -/
theorem firsts_exhaust {guess : Nat → Language α} {L : Language α}
    (settles : Eventually (guess · = L)) (x : α) (hx : L x) :
    Eventually fun t => x ∈ firsts guess t := by
  obtain ⟨n, rfl⟩ := Denumerable.onto x
  induction n using Nat.strongRecOn with
  | ind n ih =>
    have earlier : Eventually fun t => ∀ m ∈ List.range n, L (point m) → point m ∈ firsts guess t :=
      eventually_all fun m lt => (Classical.em (L (point m))).elim
        (fun h => (ih m (List.mem_range.mp lt) h).mono fun _ h _ => h)
        fun h => always fun _ h' => absurd h' h
    obtain ⟨t, same, done, late⟩ := (settles.and (earlier.and (eventually_ge 1))).exists
    have now : point n ∈ firsts guess (t + 1) := by
      rw [firsts, if_neg (by omega), List.mem_cons, Classical.or_iff_not_imp_right]
      exact fun new => congrArg point (firstNat_eq ⟨same ▸ hx, new⟩ (by grind)).symm
    refine ⟨t + 1, fun u le => mem_firsts.mpr ((mem_firsts.mp now).imp fun j h => ?_)⟩
    exact ⟨h.1, by omega, h.2.2⟩

/-- The guess settles on the target and finitely many more points. List it without the points that
have come first, which in the end include those. -/
theorem WeakAngluin.strictlyExhaustive (h : WeakAngluin C) (countable : Countable C)
    (infinite : InfiniteLanguages C) : StrictlyExhaustive C := by
  obtain ⟨guess, settles⟩ :=
    exists_settling_guess (R := fun L K => Finite fun x => L x ∧ ¬ K x) countable h
  let G : SequenceGenerator α := fun S =>
    nth fun x => guess S x ∧ x ∉ firsts (fun j => guess (S.take j)) S.length
  refine ⟨G, fun K hK s hs => ?_⟩
  obtain ⟨L, sub, extra, late⟩ := settles K hK s hs
  obtain ⟨extra, listed⟩ := extra.exists_list
  let used := firsts fun j => guess (seen s j)
  have output (t : Nat) : G (seen s t) = nth fun x => guess (seen s t) x ∧ x ∉ used t := by
    simp only [G, length_seen]
    rw [firsts_congr (g := fun j => guess (seen s j)) fun j _ => by rw [take_seen (by omega)]]
  have gone : Eventually fun t => ∀ x ∈ extra, x ∈ used t :=
    eventually_all fun x hx => firsts_exhaust late x ((listed x).mp hx).1
  refine (late.and gone).mono fun t ⟨same, gone⟩ => ?_
  have rest (x : α) : L x ∧ x ∉ used t ↔ support G (seen s t) x := by
    rw [support, output, same]
    exact nth_enumerates (((infinite K hK).mono sub).exists_not_mem _) x
  refine ⟨by grind, fun x hx => .inr ?_⟩
  by_cases old : x ∈ used t
  · obtain ⟨j, positive, lt, first⟩ := mem_firsts.mp old
    exact .inl ⟨j, positive, by simpa, by rwa [take_seen (by omega), output, nth_zero]⟩
  · exact .inr ((rest x).mp ⟨sub x hx, old⟩)

end Telltale
