import Telltale.Coverage
import Telltale.Dimension
import Telltale.Parameters

/-!
# Diagonal arguments

Each builds a set `X` that splits a pool into two infinite parts. By Baire's theorem, `X` can meet
countably many demands if each can be met by deciding finitely many more points.
-/

namespace Telltale

variable {α β ι : Type} {pool X Y Z : β → Prop} {D E : List β} {C : Collection α}

def Splits (pool X : β → Prop) : Prop :=
  (∀ j, X j → pool j) ∧ Infinite X ∧ Infinite fun j => pool j ∧ ¬ X j

def Agree (D : List β) (X Y : β → Prop) : Prop := ∀ j ∈ D, (X j ↔ Y j)

theorem Splits.change {F : β → Prop} (h : Splits pool X) (few : Finite F)
    (inside : ∀ j, Y j → pool j) (same : ∀ j, ¬ F j → (X j ↔ Y j)) : Splits pool Y :=
  ⟨inside, h.2.1.but_finitely few (by grind), h.2.2.but_finitely few (by grind)⟩

theorem exists_splits [Denumerable β] (h : Infinite pool) : ∃ X, Splits pool X := by
  obtain ⟨new, isNew⟩ := Classical.skolem.mp h.exists_not_mem
  let e (n : Nat) := new (selfFed new [] n)
  have earlier (m n : Nat) (lt : m < n) : e m ∈ selfFed new [] n := by
    induction lt <;> simp [selfFed, e, *] <;> grind
  have injective (m n : Nat) (same : e m = e n) : m = n := by
    have := earlier m n
    have := earlier n m
    have := (isNew (selfFed new [] m)).2
    have := (isNew (selfFed new [] n)).2
    grind
  have many (r : Nat) : Infinite fun j => ∃ n, e (2 * n + r) = j := fun ⟨l, covers⟩ => by
    obtain ⟨n, bound⟩ := exists_bound (fun j => firstNat (e · = j)) l
    have := bound _ (covers _ ⟨n, rfl⟩)
    have := injective _ _ (firstNat_spec (P := (e · = e (2 * n + r))) ⟨_, rfl⟩)
    omega
  refine ⟨_, fun _ ⟨_, same⟩ => same ▸ (isNew _).1, many 0, (many 1).mono ?_⟩
  rintro _ ⟨n, rfl⟩
  exact ⟨(isNew _).1, fun ⟨m, same⟩ => by have := injective _ _ same; omega⟩

/-- Whatever has been decided, finitely many more decisions ensure `Q`. -/
def Dense (pool : β → Prop) (Q : (β → Prop) → Prop) : Prop :=
  ∀ X D, Splits pool X → ∃ Y E, Splits pool Y ∧ Agree D X Y ∧
    ∀ Z, Splits pool Z → Agree D X Z → Agree E Y Z → Q Z

theorem baire [Denumerable β] [Denumerable ι] {Q : ι → (β → Prop) → Prop} (infinite : Infinite pool)
    (dense : ∀ i, Dense pool (Q i)) : ∃ X, Splits pool X ∧ ∀ i, Q i X := by
  let State := {X // Splits pool X} × List β
  have step (n : Nat) (s : State) : ∃ t : State, Agree s.2 s.1.1 t.1.1 ∧ (∀ j ∈ s.2, j ∈ t.2) ∧
      Denumerable.point n ∈ t.2 ∧ (∃ j ∈ t.2, j ∉ s.2 ∧ t.1.1 j) ∧
      (∃ j ∈ t.2, j ∉ s.2 ∧ pool j ∧ ¬ t.1.1 j) ∧
      ∀ Z, Splits pool Z → Agree t.2 t.1.1 Z → Q (Denumerable.point n) Z := by
    obtain ⟨Y, E, splits, agree, ensures⟩ := dense (Denumerable.point n) s.1.1 s.2 s.1.2
    obtain ⟨a, ha⟩ := splits.2.1.exists_not_mem s.2
    obtain ⟨b, hb⟩ := splits.2.2.exists_not_mem s.2
    refine ⟨(⟨Y, splits⟩, a :: b :: Denumerable.point n :: (s.2 ++ E)), agree, by grind, by simp,
      ⟨a, by simp, ha.symm⟩, ⟨b, by simp, hb.symm⟩, fun Z hZ same => ensures Z hZ ?_ ?_⟩
    · exact fun j hj => (agree j hj).trans (same j (by simp [hj]))
    · exact fun j hj => same j (by simp [hj])
  obtain ⟨next, steps⟩ := Classical.skolem.mp fun n => Classical.skolem.mp (step n)
  obtain ⟨start, splits⟩ := exists_splits infinite
  obtain ⟨s, succ⟩ : ∃ s : Nat → State, ∀ n, s (n + 1) = next n (s n) :=
    ⟨Nat.rec (⟨start, splits⟩, []) next, fun _ => rfl⟩
  have spec (n : Nat) := succ n ▸ steps n (s n)
  have kept (m n : Nat) (le : m ≤ n) (j) (hj : j ∈ (s m).2) :
      j ∈ (s n).2 ∧ ((s m).1.1 j ↔ (s n).1.1 j) := by
    induction le with
    | refl => exact ⟨hj, .rfl⟩
    | step _ ih => exact ⟨(spec _).2.1 j ih.1, ih.2.trans ((spec _).1 j ih.1)⟩
  let X (j) := ∃ n, j ∈ (s n).2 ∧ (s n).1.1 j
  have agree (n : Nat) : Agree (s n).2 (s n).1.1 X := fun j hj =>
    ⟨fun h => ⟨n, hj, h⟩, fun ⟨m, hm, h⟩ => (kept n (max m n) (by omega) j hj).2.mpr
      ((kept m (max m n) (by omega) j hm).2.mp h)⟩
  have decided (l : List β) : ∃ n, ∀ j ∈ l, j ∈ (s n).2 := by
    refine (eventually_all fun j _ => ?_).exists
    obtain ⟨m, rfl⟩ := Denumerable.onto j
    exact ⟨m + 1, fun n le => (kept _ n le _ (spec m).2.2.1).1⟩
  have whole : Splits pool X := by
    refine ⟨fun j ⟨n, _, h⟩ => (s n).1.2.1 j h, ?_, ?_⟩ <;>
      refine infinite_iff.mpr fun l => ?_ <;> obtain ⟨n, old⟩ := decided l
    · obtain ⟨j, hj, new, h⟩ := (spec n).2.2.2.1
      exact ⟨j, (agree _ j hj).mp h, mt (old j) new⟩
    · obtain ⟨j, hj, new, inside, h⟩ := (spec n).2.2.2.2.1
      exact ⟨j, ⟨inside, mt (agree _ j hj).mpr h⟩, mt (old j) new⟩
  refine ⟨X, whole, fun i => ?_⟩
  obtain ⟨n, rfl⟩ := Denumerable.onto i
  exact (spec n).2.2.2.2.2 X whole (agree _)

/-! ## Cantor -/

/-- `Injects`. -/
theorem uncountable [Denumerable β] (pool : β → Prop) (language : (β → Prop) → Language α)
    (infinite : Infinite pool) (member : ∀ X, Splits pool X → C (language X))
    (distinct : ∀ X Y, (∀ j, X j → pool j) → (∀ j, Y j → pool j) →
      (∀ x, language X x → language Y x) → (∀ x, language Y x → language X x) → ∀ j, X j → Y j) :
    ¬ Countable C := by
  rintro ⟨f, onto⟩
  refine (baire (Q := fun i X => f i ≠ language X) infinite fun i X D hX => ?_).elim
    fun X ⟨hX, missed⟩ => (onto _ (member X hX)).elim missed
  by_cases some : ∃ W, Splits pool W ∧ f i = language W
  · obtain ⟨W, hW, same⟩ := some
    obtain ⟨j, inside, new⟩ := hW.2.1.exists_not_mem D
    refine ⟨fun k => X k ∧ k ≠ j, [j], hX.change (.single j) (fun k h => hX.1 k h.1) (by grind),
      by grind [Agree], fun Z hZ _ agree eq => ?_⟩
    rw [same] at eq
    exact ((agree j (by simp)).mpr
      (distinct W Z hW.1 hZ.1 (fun _ => eq ▸ id) (fun _ => eq ▸ id) j inside)).2 rfl
  · exact ⟨X, [], hX, fun _ _ => .rfl, fun Z hZ _ _ eq => some ⟨Z, hZ, eq⟩⟩

/-! ## Dodge -/

/-- Whether the language of `X` has a point depends on which of the point's keys are in `X`. -/
structure Board (pool : β → Prop) (key : α → β → Prop) (fixed : Language α)
    (f : (β → Prop) → Language α) : Prop where
  infinite : Infinite pool
  few_fixed : Finite fixed
  few_keys : ∀ x, Finite (key x)
  few_points : ∀ j, Finite (key · j)
  large : ∀ X, Splits pool X → Infinite (f X)
  same : ∀ X Y x, Splits pool X → Splits pool Y →
    (∀ j, key x j → (X j → Y j) ∧ (Y j → X j)) → f X x → f Y x
  opposite : ∀ X Y x, Splits pool X → Splits pool Y →
    (∀ j, key x j → pool j → (X j → ¬ Y j) ∧ (¬ Y j → X j)) → f X x → f Y x → fixed x

/-- The points that the decisions bring, however play goes on. -/
def Brought (pool : β → Prop) (f : (β → Prop) → Language α) (X : β → Prop) (D : List β) (x : α) :=
  ∀ Y, Splits pool Y → Agree D X Y → f Y x

namespace Board

variable {key : α → β → Prop} {fixed : Language α} {f : (β → Prop) → Language α}

theorem decides (h : Board pool key fixed f) (l : List α) : ∃ E, ∀ X Y, Splits pool X →
    Splits pool Y → Agree E X Y → ∀ x ∈ l, (f X x ↔ f Y x) :=
  (Finite.biUnion l h.few_keys).imp fun _ listed X Y hX hY agree x hx =>
    have same (j) (hj : key x j) := agree j (listed j ⟨x, hx, hj⟩)
    ⟨h.same X Y x hX hY (by grind), h.same Y X x hY hX (by grind)⟩

theorem finite_brought (h : Board pool key fixed f) (hX : Splits pool X) (D : List β) :
    Finite (Brought pool f X D) := by
  refine (h.few_fixed.union (.biUnion D h.few_points)).mono fun x brought => ?_
  refine Classical.or_iff_not_imp_right.mpr fun undecided => ?_
  let Y (j) := pool j ∧ (X j ↔ ¬ key x j)
  have := hX.1
  have hY : Splits pool Y := hX.change (h.few_keys x) (fun _ => And.left) (by grind)
  exact h.opposite X Y x hX hY (by grind) (brought X hX fun _ _ => .rfl)
    (brought Y hY (by grind [Agree]))

/-- A point that has not been brought can be ruled out. -/
theorem dodge (h : Board pool key fixed f) {y : α} (undecided : ¬ Brought pool f X D y) :
    ∃ Y E, Splits pool Y ∧ Agree D X Y ∧ ∀ Z, Splits pool Z → Agree E Y Z → ¬ f Z y := by
  obtain ⟨Y, hY, agree, out⟩ : ∃ Y, Splits pool Y ∧ Agree D X Y ∧ ¬ f Y y := by
    simpa [Brought] using undecided
  obtain ⟨E, decides⟩ := h.decides [y]
  exact ⟨Y, E, hY, agree, fun Z hZ same => mt (decides Y Z hY hZ same y (by simp)).mpr out⟩

variable [Denumerable α] [Denumerable β]

/-- `Dodge`. Each language would contain one of countably many infinite supports. -/
theorem not_generatable (f : (β → Prop) → Language α) (h : Board pool key fixed f) (member : ∀ X, Splits pool X → C (f X)) :
    ¬ Generatable C := by
  intro generatable
  obtain ⟨G, wins⟩ := generatable.infiniteCoverage
  refine (baire (Q := fun T X => ¬ IsCovering G (f X) T) h.infinite fun T X D hX => ?_).elim
    fun X ⟨hX, fails⟩ => ?_
  · by_cases infinite : Infinite (G T)
    · obtain ⟨l, listed⟩ := h.finite_brought hX D
      obtain ⟨y, output, new⟩ := infinite.exists_not_mem l
      obtain ⟨Y, E, hY, agree, out⟩ := h.dodge (mt (listed y) new)
      exact ⟨Y, E, hY, agree, fun Z hZ _ same covers => out Z hZ same (covers.1 y output)⟩
    · exact ⟨X, [], hX, fun _ _ => .rfl, fun _ _ _ _ covers => infinite covers.2⟩
  · obtain ⟨s, hs⟩ := exists_enumeration (h.large X hX).nonempty
    exact (wins _ (member X hX) s hs).exists.elim fun _ => fails _

/-- `Dodge`, for what some languages share. The sample is all that has been brought. -/
theorem not_nonUniformly (languages : (β → Prop) → List (Language α))
    (some : ∀ X, languages X ≠ [])
    (h : Board pool key fixed fun X x => All (· x) (languages X))
    (member : ∀ X, Splits pool X → All C (languages X)) : ¬ NonUniformlyGeneratable C := by
  rintro ⟨G, correct⟩
  refine (baire (Q := fun d X => ¬ ∀ L ∈ languages X, CorrectBeyond d G L) h.infinite
    fun d X D hX => ?_).elim fun X ⟨hX, fails⟩ => ?_
  · obtain ⟨l, distinct, inside, long⟩ := not_atMost.mp ((h.large X hX).not_atMost d)
    obtain ⟨F, decides⟩ := h.decides l
    obtain ⟨S, listed⟩ := (h.finite_brought hX (D ++ F)).exists_list
    have shown (x) (hx : x ∈ l) : x ∈ S := (listed x).mpr fun Y hY agree =>
      (decides X Y hX hY (fun j hj => agree j (by simp [hj])) x hx).mp (inside x hx)
    obtain ⟨s, hs, starts⟩ := exists_enumeration_from (K := (· ∈ S)) (S := S)
      ((List.exists_mem_of_length_pos (l := l) (by omega)).imp shown) fun _ => id
    have output (Z) (hZ : Splits pool Z) (agree : Agree (D ++ F) X Z) (L) (hL : L ∈ languages Z)
        (good : CorrectBeyond d G L) : Correct G L S :=
      starts ▸ good s (fun i => all_iff.mp ((listed _).mp (hs.mem i) Z hZ agree) L hL) S.length
        (starts.symm ▸ not_atMost.mpr ⟨l, distinct, shown, long⟩)
    by_cases old : G S ∈ S
    · refine ⟨X, D ++ F, hX, fun _ _ => .rfl, fun Z hZ _ agree good => ?_⟩
      obtain ⟨L, hL⟩ := List.exists_mem_of_ne_nil _ (some Z)
      exact (output Z hZ agree L hL (good L hL)).2 old
    · obtain ⟨Y, E, hY, agree, out⟩ := h.dodge (mt (listed _).mpr old)
      refine ⟨Y, D ++ F ++ E, hY, by grind [Agree], fun Z hZ _ same good => ?_⟩
      refine out Z hZ (by grind [Agree]) (all_iff.mpr fun L hL => ?_)
      exact (output Z hZ (by grind [Agree]) L hL (good L hL)).1
  · refine (eventually_all fun L hL => ?_).exists.elim fails
    obtain ⟨d, good⟩ := correct L (all_iff.mp (member X hX) L hL)
    exact ⟨d, fun e le s inside t many => good s inside t fun few => many (few.mono fun _ => id)⟩

end Board

/-! ## Lure -/

/-- `Lure`. No sequence locks the limit: a decoy continues it, until an output can be withheld. -/
theorem lured [Grid α] [Denumerable α] (base room : Language α) (limit : Language α → Language α)
    (phase : Int → Prop) (radius : Int → Int) (decoy : Int → Language α → Language α)
    (infinite : Infinite room) (endless : ∀ s, ∃ t, phase t ∧ s ≤ radius t)
    (limits : ∀ X, Splits room X →
      C (limit X) ∧ ∀ x, (limit X x → base x ∨ X x) ∧ (base x ∨ X x → limit X x))
    (decoys : ∀ t X, phase t → (∀ x, X x → Near (radius t) x ∧ room x) → C (decoy t X) ∧
      (∀ x, Near (radius t) x → (decoy t X x → base x ∨ X x) ∧ (base x ∨ X x → decoy t X x)) ∧
      (∀ x, decoy t X x → base x ∨ room x) ∧ Finite fun x => decoy t X x ∧ base x) :
    ¬ Generatable C := by
  intro generatable
  obtain ⟨G, wins⟩ := generatable.infiniteCoverage
  have has (X) (hX : Splits room X) (x) : limit X x ↔ base x ∨ X x :=
    iff_iff_implies_and_implies.mpr ((limits X hX).2 x)
  refine (baire (Q := fun T X => ¬ (T ≠ [] ∧ (∀ x ∈ T, limit X x) ∧
    Locks (IsCovering G (limit X)) (limit X) T)) infinite fun T X D hX => ?_).elim
    fun X ⟨hX, fails⟩ => ?_
  · by_cases consistent : T ≠ [] ∧ ∀ x ∈ T, base x ∨ X x
    · obtain ⟨r, near⟩ := Large.list (T ++ D)
      obtain ⟨t, now, far⟩ := endless r
      replace near := near _ far
      obtain ⟨member, past, stays, leaves⟩ :=
        decoys t (fun x => Near (radius t) x ∧ X x) now fun x h => ⟨h.1, hX.1 x h.2⟩
      generalize decoy t _ = M at member past stays leaves
      have inside : ∀ x ∈ T, M x := by grind
      obtain ⟨s, hs, starts⟩ := exists_enumeration_from
        ((List.exists_mem_of_ne_nil T consistent.1).imp inside) inside
      obtain ⟨u, covers, late⟩ := ((wins M member s hs).and (eventually_ge T.length)).exists
      obtain ⟨more, split⟩ := starts ▸ seen_prefix (s := s) late
      have shown : ∀ x ∈ more, M x := fun x hx => hs.inside u x (by simp [← split, hx])
      obtain ⟨l, listed⟩ := leaves
      obtain ⟨y, output, new⟩ := covers.2.exists_not_mem (l ++ more ++ D)
      have rest : ¬ base y ∧ y ∉ more ∧ y ∉ D := by grind [covers.1 y output]
      have := hX.1
      refine ⟨fun x => x ≠ y ∧ (X x ∨ x ∈ more ∧ ¬ base x), y :: more,
        hX.change (finite_list (y :: more)) (by grind) (by grind), by grind [Agree], ?_⟩
      rintro Z hZ _ agree ⟨_, _, locks⟩
      have safe := (locks more fun x hx => (has Z hZ x).mpr (by grind [agree x])).1 y
        (split ▸ output)
      grind [agree y, has Z hZ y]
    · refine ⟨X, T, hX, fun _ _ => .rfl, fun Z hZ _ agree ⟨ne, inside, _⟩ => consistent ⟨ne, ?_⟩⟩
      exact fun x hx => ((has Z hZ x).mp (inside x hx)).imp_right (agree x hx).mpr
  · exact (exists_locking (hX.2.1.nonempty.imp fun x h => (has X hX x).mpr (.inr h))
      (wins _ (limits X hX).1)).elim fails

end Telltale
