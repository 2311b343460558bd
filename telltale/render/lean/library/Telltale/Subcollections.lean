import Telltale.Dimension

/-! # What passes to a subcollection

`Countable.mono` is in `Denumerable.lean`.
-/

namespace Telltale

variable {α : Type} {C D : Collection α}

/-! ## The same sample serves against fewer rivals, whose intersections are larger -/

theorem InfiniteLanguages.mono (h : InfiniteLanguages D) (sub : ∀ L, C L → D L) :
    InfiniteLanguages C :=
  fun L hL => h L (sub L hL)

theorem Angluin.mono (h : Angluin D) (sub : ∀ L, C L → D L) : Angluin C :=
  fun L hL => (h L (sub L hL)).imp fun _ => And.imp_right fun hT M hM => hT M (sub M hM)

theorem WeakAngluin.mono (h : WeakAngluin D) (sub : ∀ L, C L → D L) : WeakAngluin C :=
  fun L hL => (h L (sub L hL)).imp fun _ => And.imp_right fun hT M hM => hT M (sub M hM)

theorem CharacteristicSets.mono (h : CharacteristicSets D) (sub : ∀ L, C L → D L) :
    CharacteristicSets C :=
  fun L hL => (h L (sub L hL)).imp fun _ => And.imp_right fun hT M hM => hT M (sub M hM)

theorem FinitelyIdentifiable.mono (h : FinitelyIdentifiable D) (sub : ∀ L, C L → D L) :
    FinitelyIdentifiable C :=
  fun L hL => (h L (sub L hL)).imp fun _ => And.imp_right fun hT M hM => hT M (sub M hM)

theorem FiniteThickness.mono (h : FiniteThickness D) (sub : ∀ L, C L → D L) : FiniteThickness C :=
  fun x => (h x).imp fun _ hT K hK M hM => hT K (sub K hK) M (sub M hM)

theorem CommonCore.mono (h : CommonCore D) (sub : ∀ L, C L → D L) : CommonCore C :=
  Infinite.mono h fun _ hx M hM => hx M (sub M hM)

theorem EventuallyUnboundedClosure.mono (h : EventuallyUnboundedClosure D)
    (sub : ∀ L, C L → D L) : EventuallyUnboundedClosure C :=
  fun L hL => (h L (sub L hL)).imp fun _ => And.imp_right fun infinite =>
    infinite.mono fun _ hx M hM => hx M (sub M hM)

theorem CoreCondition.mono (h : CoreCondition D) (sub : ∀ L, C L → D L) : CoreCondition C :=
  fun L hL => (h L (sub L hL)).imp fun _ => And.imp_right fun infinite =>
    infinite.mono fun _ hx => ⟨hx.1, fun M hM => hx.2 M (sub M hM)⟩

/-! ## Numbers -/

theorem Number.least_mono {P Q : Nat → Prop} (imp : ∀ n, Q n → P n) : least P ≤ least Q := by
  cases h : least Q with
  | of n => exact least_le.mpr ⟨n, Nat.le_refl n, imp n (least_eq_of.mp h).1⟩
  | inf => exact le_inf _

theorem supSize_mono {P Q : List α → Prop} (imp : ∀ T, P T → Q T) : supSize P ≤ supSize Q :=
  Number.least_mono fun _ bound T distinct h => bound T distinct (imp T h)

theorem closureDimension.mono (sub : ∀ L, C L → D L) : closureDimension C ≤ closureDimension D :=
  supSize_mono fun _ ⟨⟨L, hL, inside⟩, finite⟩ =>
    ⟨⟨L, sub L hL, inside⟩, finite.mono fun _ hx M hM => hx M (sub M hM)⟩

theorem noisyClosureDimension.mono (sub : ∀ L, C L → D L) :
    noisyClosureDimension C ≤ noisyClosureDimension D :=
  supSize_mono fun _ ⟨⟨L, hL, near⟩, finite⟩ =>
    ⟨⟨L, sub L hL, near⟩, finite.mono fun _ hx M hM => hx M (sub M hM)⟩

theorem ListCondition.mono (sub : ∀ L, C L → D L) :
    ∀ {k L}, ListCondition D k L → ListCondition C k L
  | _ + 1, _, ⟨T, inside, rest⟩ =>
    ⟨T, inside, fun M hM above below ne => (rest M (sub M hM) above below ne).mono sub⟩

theorem listSize.mono (sub : ∀ L, C L → D L) : listSize C ≤ listSize D :=
  Number.least_mono fun _ h => ⟨h.1, fun L hL => (h.2 L (sub L hL)).mono sub⟩

/-! ## The same player wins -/

theorem InTheLimit.restrict {P : Language α → List α → Prop} (h : InTheLimit D P)
    (sub : ∀ L, C L → D L) : InTheLimit C P :=
  fun K hK => h K (sub K hK)

theorem Stable.restrict {G : SetGenerator α} (h : Stable D G) (sub : ∀ L, C L → D L) : Stable C G :=
  fun K hK => h K (sub K hK)

theorem InTheLimit.fewer_rivals {G : SetGenerator α} (h : InTheLimit D (IsUnambiguous D G))
    (sub : ∀ L, C L → D L) : InTheLimit C (IsUnambiguous C G) :=
  (h.restrict sub).mono fun _ _ _ _ =>
    Exists.imp fun _ => And.imp_right fun far L hL => far L (sub L hL)

theorem Identifiable.mono (h : Identifiable D) (sub : ∀ L, C L → D L) : Identifiable C :=
  h.imp fun _ wins => wins.restrict sub

theorem Generatable.mono (h : Generatable D) (sub : ∀ L, C L → D L) : Generatable C :=
  h.imp fun _ wins => wins.restrict sub

theorem NonUniformlyGeneratable.mono (h : NonUniformlyGeneratable D) (sub : ∀ L, C L → D L) :
    NonUniformlyGeneratable C :=
  h.imp fun _ wins K hK => wins K (sub K hK)

theorem UniformlyGeneratable.mono (h : UniformlyGeneratable D) (sub : ∀ L, C L → D L) :
    UniformlyGeneratable C :=
  h.imp fun _ => Exists.imp fun _ wins K hK => wins K (sub K hK)

theorem ExactBreadth.mono (h : ExactBreadth D) (sub : ∀ L, C L → D L) : ExactBreadth C :=
  h.imp fun _ wins => wins.restrict sub

theorem Unambiguous.mono (h : Unambiguous D) (sub : ∀ L, C L → D L) : Unambiguous C :=
  h.imp fun _ wins => wins.fewer_rivals sub

theorem ApproximateBreadth.mono (h : ApproximateBreadth D) (sub : ∀ L, C L → D L) :
    ApproximateBreadth C :=
  h.imp fun _ wins => wins.restrict sub

theorem Exhaustive.mono (h : Exhaustive D) (sub : ∀ L, C L → D L) : Exhaustive C :=
  h.imp fun _ wins => wins.restrict sub

theorem StrictlyExhaustive.mono (h : StrictlyExhaustive D) (sub : ∀ L, C L → D L) :
    StrictlyExhaustive C :=
  h.imp fun _ wins => wins.restrict sub

theorem InfiniteCoverage.mono (h : InfiniteCoverage D) (sub : ∀ L, C L → D L) :
    InfiniteCoverage C :=
  h.imp fun _ wins => wins.restrict sub

theorem StableExactBreadth.mono (h : StableExactBreadth D) (sub : ∀ L, C L → D L) :
    StableExactBreadth C :=
  h.imp fun _ ⟨stable, wins⟩ => ⟨stable.restrict sub, wins.restrict sub⟩

theorem StableUnambiguous.mono (h : StableUnambiguous D) (sub : ∀ L, C L → D L) :
    StableUnambiguous C :=
  h.imp fun _ ⟨stable, wins⟩ => ⟨stable.restrict sub, wins.fewer_rivals sub⟩

theorem StableApproximateBreadth.mono (h : StableApproximateBreadth D) (sub : ∀ L, C L → D L) :
    StableApproximateBreadth C :=
  h.imp fun _ ⟨stable, wins⟩ => ⟨stable.restrict sub, wins.restrict sub⟩

theorem StableExhaustive.mono (h : StableExhaustive D) (sub : ∀ L, C L → D L) :
    StableExhaustive C :=
  h.imp fun _ ⟨stable, wins⟩ => ⟨stable.restrict sub, wins.restrict sub⟩

theorem StableStrictlyExhaustive.mono (h : StableStrictlyExhaustive D) (sub : ∀ L, C L → D L) :
    StableStrictlyExhaustive C :=
  h.imp fun _ ⟨stable, wins⟩ => ⟨stable.restrict sub, wins.restrict sub⟩

theorem StableInfiniteCoverage.mono (h : StableInfiniteCoverage D) (sub : ∀ L, C L → D L) :
    StableInfiniteCoverage C :=
  h.imp fun _ ⟨stable, wins⟩ => ⟨stable.restrict sub, wins.restrict sub⟩

end Telltale
