import Telltale.Implications
import Telltale.Subcollections

/-! # Telltale's table of theorems

Generated from the table, by `python docs/tables.py`. A clause is named as certificates cite it.
-/

namespace Telltale

variable {α : Type}

theorem Clause.«angluin -> weak_angluin»
  [Denumerable α] (C : Collection α) :
  Angluin C → WeakAngluin C := by
  have := implications C
  grind only

theorem Clause.«not weak_angluin -> not angluin»
  [Denumerable α] (C : Collection α) :
  ¬ WeakAngluin C → ¬ Angluin C := by
  have := implications C
  grind only

theorem Clause.«countable and angluin -> identifiable»
  [Denumerable α] (C : Collection α) :
  Countable C → Angluin C → Identifiable C := by
  have := implications C
  grind only

theorem Clause.«not countable -> not identifiable»
  [Denumerable α] (C : Collection α) :
  ¬ Countable C → ¬ Identifiable C := by
  have := implications C
  grind only

theorem Clause.«not angluin -> not identifiable»
  [Denumerable α] (C : Collection α) :
  ¬ Angluin C → ¬ Identifiable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and closure_dimension != inf -> uniformly_generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → closureDimension C ≠ .inf → UniformlyGeneratable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and closure_dimension == inf -> not uniformly_generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → closureDimension C = .inf → ¬ UniformlyGeneratable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable -> non_uniformly_generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → NonUniformlyGeneratable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and uniformly_generatable -> non_uniformly_generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → UniformlyGeneratable C → NonUniformlyGeneratable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and non_uniformly_generatable -> generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → NonUniformlyGeneratable C → Generatable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not generatable -> not non_uniformly_generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Generatable C → ¬ NonUniformlyGeneratable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and finite_union -> generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → FiniteUnion C → Generatable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not non_uniformly_generatable -> not uniformly_generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ NonUniformlyGeneratable C → ¬ UniformlyGeneratable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and angluin -> exact_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → Angluin C → ExactBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not exact_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ ExactBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not angluin -> not exact_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Angluin C → ¬ ExactBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and angluin -> unambiguous»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → Angluin C → Unambiguous C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not unambiguous»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ Unambiguous C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not angluin -> not unambiguous»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Angluin C → ¬ Unambiguous C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and weak_angluin -> approximate_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → WeakAngluin C → ApproximateBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not approximate_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ ApproximateBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not weak_angluin -> not approximate_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ WeakAngluin C → ¬ ApproximateBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and weak_angluin -> exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → WeakAngluin C → Exhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ Exhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not weak_angluin -> not exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ WeakAngluin C → ¬ Exhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and weak_angluin -> strictly_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → WeakAngluin C → StrictlyExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not strictly_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ StrictlyExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not weak_angluin -> not strictly_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ WeakAngluin C → ¬ StrictlyExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and angluin -> stable_exact_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → Angluin C → StableExactBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not stable_exact_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ StableExactBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not angluin -> not stable_exact_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Angluin C → ¬ StableExactBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and angluin -> stable_unambiguous»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → Angluin C → StableUnambiguous C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not stable_unambiguous»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ StableUnambiguous C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not angluin -> not stable_unambiguous»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Angluin C → ¬ StableUnambiguous C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and angluin -> stable_approximate_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → Angluin C → StableApproximateBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not stable_approximate_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ StableApproximateBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not angluin -> not stable_approximate_breadth»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Angluin C → ¬ StableApproximateBreadth C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and weak_angluin -> stable_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → WeakAngluin C → StableExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not stable_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ StableExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not weak_angluin -> not stable_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ WeakAngluin C → ¬ StableExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and angluin -> stable_strictly_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → Angluin C → StableStrictlyExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not countable -> not stable_strictly_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Countable C → ¬ StableStrictlyExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not angluin -> not stable_strictly_exhaustive»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Angluin C → ¬ StableStrictlyExhaustive C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable -> infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → InfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and generatable -> infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Generatable C → InfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not generatable -> not infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Generatable C → ¬ InfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and angluin -> core_condition»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Angluin C → CoreCondition C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and angluin -> stable_infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → Angluin C → StableInfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and closure_dimension != inf -> stable_infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → closureDimension C ≠ .inf → StableInfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and countable and core_condition -> stable_infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → Countable C → CoreCondition C → StableInfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not core_condition -> not stable_infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ CoreCondition C → ¬ StableInfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not infinite_coverage -> not stable_infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ InfiniteCoverage C → ¬ StableInfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«finite_thickness -> angluin»
  [Denumerable α] (C : Collection α) :
  FiniteThickness C → Angluin C := by
  have := implications C
  grind only

theorem Clause.«not angluin -> not finite_thickness»
  [Denumerable α] (C : Collection α) :
  ¬ Angluin C → ¬ FiniteThickness C := by
  have := implications C
  grind only

theorem Clause.«finite_thickness -> countable»
  [Denumerable α] (C : Collection α) :
  FiniteThickness C → Countable C := by
  have := implications C
  grind only

theorem Clause.«not countable -> not finite_thickness»
  [Denumerable α] (C : Collection α) :
  ¬ Countable C → ¬ FiniteThickness C := by
  have := implications C
  grind only

theorem Clause.«common_core -> infinite_languages»
  [Denumerable α] (C : Collection α) :
  CommonCore C → InfiniteLanguages C := by
  have := implications C
  grind only

theorem Clause.«not infinite_languages -> not common_core»
  [Denumerable α] (C : Collection α) :
  ¬ InfiniteLanguages C → ¬ CommonCore C := by
  have := implications C
  grind only

theorem Clause.«common_core -> closure_dimension == 0»
  [Denumerable α] (C : Collection α) :
  CommonCore C → closureDimension C = .of 0 := by
  have := implications C
  grind only

theorem Clause.«closure_dimension != 0 -> not common_core»
  [Denumerable α] (C : Collection α) :
  closureDimension C ≠ .of 0 → ¬ CommonCore C := by
  have := implications C
  grind only

theorem Clause.«common_core -> noisy_closure_dimension == 0»
  [Denumerable α] (C : Collection α) :
  CommonCore C → noisyClosureDimension C = .of 0 := by
  have := implications C
  grind only

theorem Clause.«noisy_closure_dimension != 0 -> not common_core»
  [Denumerable α] (C : Collection α) :
  noisyClosureDimension C ≠ .of 0 → ¬ CommonCore C := by
  have := implications C
  grind only

theorem Clause.«noisy_closure_dimension == 0 -> common_core»
  [Denumerable α] (C : Collection α) :
  noisyClosureDimension C = .of 0 → CommonCore C := by
  have := implications C
  grind only

theorem Clause.«not common_core -> noisy_closure_dimension != 0»
  [Denumerable α] (C : Collection α) :
  ¬ CommonCore C → noisyClosureDimension C ≠ .of 0 := by
  have := implications C
  grind only

theorem Clause.«closure_dimension == inf -> noisy_closure_dimension == inf»
  [Denumerable α] (C : Collection α) :
  closureDimension C = .inf → noisyClosureDimension C = .inf := by
  have := implications C
  grind only

theorem Clause.«noisy_closure_dimension != inf -> closure_dimension != inf»
  [Denumerable α] (C : Collection α) :
  noisyClosureDimension C ≠ .inf → closureDimension C ≠ .inf := by
  have := implications C
  grind only

theorem Clause.«noisy_closure_dimension == 1 -> closure_dimension == 0»
  [Denumerable α] (C : Collection α) :
  noisyClosureDimension C = .of 1 → closureDimension C = .of 0 := by
  have := implications C
  grind only

theorem Clause.«closure_dimension != 0 -> noisy_closure_dimension != 1»
  [Denumerable α] (C : Collection α) :
  closureDimension C ≠ .of 0 → noisyClosureDimension C ≠ .of 1 := by
  have := implications C
  grind only

theorem Clause.«eventually_unbounded_closure -> infinite_languages»
  [Denumerable α] (C : Collection α) :
  EventuallyUnboundedClosure C → InfiniteLanguages C := by
  have := implications C
  grind only

theorem Clause.«not infinite_languages -> not eventually_unbounded_closure»
  [Denumerable α] (C : Collection α) :
  ¬ InfiniteLanguages C → ¬ EventuallyUnboundedClosure C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and closure_dimension != inf -> eventually_unbounded_closure»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → closureDimension C ≠ .inf → EventuallyUnboundedClosure C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not eventually_unbounded_closure -> closure_dimension == inf»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ EventuallyUnboundedClosure C → closureDimension C = .inf := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and finite_thickness -> eventually_unbounded_closure»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → FiniteThickness C → EventuallyUnboundedClosure C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not eventually_unbounded_closure -> not finite_thickness»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ EventuallyUnboundedClosure C → ¬ FiniteThickness C := by
  have := implications C
  grind only

theorem Clause.«eventually_unbounded_closure -> core_condition»
  [Denumerable α] (C : Collection α) :
  EventuallyUnboundedClosure C → CoreCondition C := by
  have := implications C
  grind only

theorem Clause.«not core_condition -> not eventually_unbounded_closure»
  [Denumerable α] (C : Collection α) :
  ¬ CoreCondition C → ¬ EventuallyUnboundedClosure C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and eventually_unbounded_closure -> generatable»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → EventuallyUnboundedClosure C → Generatable C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not generatable -> not eventually_unbounded_closure»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ Generatable C → ¬ EventuallyUnboundedClosure C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and eventually_unbounded_closure -> stable_infinite_coverage»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → EventuallyUnboundedClosure C → StableInfiniteCoverage C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not stable_infinite_coverage -> not eventually_unbounded_closure»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ StableInfiniteCoverage C → ¬ EventuallyUnboundedClosure C := by
  have := implications C
  grind only

theorem Clause.«angluin -> list_size == 1»
  [Denumerable α] (C : Collection α) :
  Angluin C → listSize C = .of 1 := by
  have := implications C
  grind only

theorem Clause.«list_size != 1 -> not angluin»
  [Denumerable α] (C : Collection α) :
  listSize C ≠ .of 1 → ¬ Angluin C := by
  have := implications C
  grind only

theorem Clause.«list_size == 1 -> angluin»
  [Denumerable α] (C : Collection α) :
  listSize C = .of 1 → Angluin C := by
  have := implications C
  grind only

theorem Clause.«not angluin -> list_size != 1»
  [Denumerable α] (C : Collection α) :
  ¬ Angluin C → listSize C ≠ .of 1 := by
  have := implications C
  grind only

theorem Clause.«finitely_identifiable -> characteristic_sets»
  [Denumerable α] (C : Collection α) :
  FinitelyIdentifiable C → CharacteristicSets C := by
  have := implications C
  grind only

theorem Clause.«not characteristic_sets -> not finitely_identifiable»
  [Denumerable α] (C : Collection α) :
  ¬ CharacteristicSets C → ¬ FinitelyIdentifiable C := by
  have := implications C
  grind only

theorem Clause.«characteristic_sets -> angluin»
  [Denumerable α] (C : Collection α) :
  CharacteristicSets C → Angluin C := by
  have := implications C
  grind only

theorem Clause.«not angluin -> not characteristic_sets»
  [Denumerable α] (C : Collection α) :
  ¬ Angluin C → ¬ CharacteristicSets C := by
  have := implications C
  grind only

theorem Clause.«characteristic_sets -> countable»
  [Denumerable α] (C : Collection α) :
  CharacteristicSets C → Countable C := by
  have := implications C
  grind only

theorem Clause.«not countable -> not characteristic_sets»
  [Denumerable α] (C : Collection α) :
  ¬ Countable C → ¬ CharacteristicSets C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and characteristic_sets -> eventually_unbounded_closure»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → CharacteristicSets C → EventuallyUnboundedClosure C := by
  have := implications C
  grind only

theorem Clause.«infinite_languages and not eventually_unbounded_closure -> not characteristic_sets»
  [Denumerable α] (C : Collection α) :
  InfiniteLanguages C → ¬ EventuallyUnboundedClosure C → ¬ CharacteristicSets C := by
  have := implications C
  grind only

theorem Hereditary.infinite_languages {C D : Collection α} (sub : ∀ L, C L → D L) :
    InfiniteLanguages D → InfiniteLanguages C :=
  fun h => InfiniteLanguages.mono h sub

theorem Hereditary.countable {C D : Collection α} (sub : ∀ L, C L → D L) :
    Countable D → Countable C :=
  fun h => Countable.mono h sub

theorem Hereditary.angluin {C D : Collection α} (sub : ∀ L, C L → D L) :
    Angluin D → Angluin C :=
  fun h => Angluin.mono h sub

theorem Hereditary.weak_angluin {C D : Collection α} (sub : ∀ L, C L → D L) :
    WeakAngluin D → WeakAngluin C :=
  fun h => WeakAngluin.mono h sub

theorem Hereditary.closure_dimension {C D : Collection α} (sub : ∀ L, C L → D L) :
    closureDimension C ≤ closureDimension D :=
  closureDimension.mono sub

theorem Hereditary.identifiable {C D : Collection α} (sub : ∀ L, C L → D L) :
    Identifiable D → Identifiable C :=
  fun h => Identifiable.mono h sub

theorem Hereditary.generatable {C D : Collection α} (sub : ∀ L, C L → D L) :
    Generatable D → Generatable C :=
  fun h => Generatable.mono h sub

theorem Hereditary.non_uniformly_generatable {C D : Collection α} (sub : ∀ L, C L → D L) :
    NonUniformlyGeneratable D → NonUniformlyGeneratable C :=
  fun h => NonUniformlyGeneratable.mono h sub

theorem Hereditary.uniformly_generatable {C D : Collection α} (sub : ∀ L, C L → D L) :
    UniformlyGeneratable D → UniformlyGeneratable C :=
  fun h => UniformlyGeneratable.mono h sub

theorem Hereditary.exact_breadth {C D : Collection α} (sub : ∀ L, C L → D L) :
    ExactBreadth D → ExactBreadth C :=
  fun h => ExactBreadth.mono h sub

theorem Hereditary.unambiguous {C D : Collection α} (sub : ∀ L, C L → D L) :
    Unambiguous D → Unambiguous C :=
  fun h => Unambiguous.mono h sub

theorem Hereditary.approximate_breadth {C D : Collection α} (sub : ∀ L, C L → D L) :
    ApproximateBreadth D → ApproximateBreadth C :=
  fun h => ApproximateBreadth.mono h sub

theorem Hereditary.exhaustive {C D : Collection α} (sub : ∀ L, C L → D L) :
    Exhaustive D → Exhaustive C :=
  fun h => Exhaustive.mono h sub

theorem Hereditary.strictly_exhaustive {C D : Collection α} (sub : ∀ L, C L → D L) :
    StrictlyExhaustive D → StrictlyExhaustive C :=
  fun h => StrictlyExhaustive.mono h sub

theorem Hereditary.infinite_coverage {C D : Collection α} (sub : ∀ L, C L → D L) :
    InfiniteCoverage D → InfiniteCoverage C :=
  fun h => InfiniteCoverage.mono h sub

theorem Hereditary.stable_exact_breadth {C D : Collection α} (sub : ∀ L, C L → D L) :
    StableExactBreadth D → StableExactBreadth C :=
  fun h => StableExactBreadth.mono h sub

theorem Hereditary.stable_unambiguous {C D : Collection α} (sub : ∀ L, C L → D L) :
    StableUnambiguous D → StableUnambiguous C :=
  fun h => StableUnambiguous.mono h sub

theorem Hereditary.stable_approximate_breadth {C D : Collection α} (sub : ∀ L, C L → D L) :
    StableApproximateBreadth D → StableApproximateBreadth C :=
  fun h => StableApproximateBreadth.mono h sub

theorem Hereditary.stable_exhaustive {C D : Collection α} (sub : ∀ L, C L → D L) :
    StableExhaustive D → StableExhaustive C :=
  fun h => StableExhaustive.mono h sub

theorem Hereditary.stable_strictly_exhaustive {C D : Collection α} (sub : ∀ L, C L → D L) :
    StableStrictlyExhaustive D → StableStrictlyExhaustive C :=
  fun h => StableStrictlyExhaustive.mono h sub

theorem Hereditary.stable_infinite_coverage {C D : Collection α} (sub : ∀ L, C L → D L) :
    StableInfiniteCoverage D → StableInfiniteCoverage C :=
  fun h => StableInfiniteCoverage.mono h sub

theorem Hereditary.finite_thickness {C D : Collection α} (sub : ∀ L, C L → D L) :
    FiniteThickness D → FiniteThickness C :=
  fun h => FiniteThickness.mono h sub

theorem Hereditary.list_size {C D : Collection α} (sub : ∀ L, C L → D L) :
    listSize C ≤ listSize D :=
  listSize.mono sub

theorem Hereditary.noisy_closure_dimension {C D : Collection α} (sub : ∀ L, C L → D L) :
    noisyClosureDimension C ≤ noisyClosureDimension D :=
  noisyClosureDimension.mono sub

theorem Hereditary.eventually_unbounded_closure {C D : Collection α} (sub : ∀ L, C L → D L) :
    EventuallyUnboundedClosure D → EventuallyUnboundedClosure C :=
  fun h => EventuallyUnboundedClosure.mono h sub

theorem Hereditary.common_core {C D : Collection α} (sub : ∀ L, C L → D L) :
    CommonCore D → CommonCore C :=
  fun h => CommonCore.mono h sub

theorem Hereditary.characteristic_sets {C D : Collection α} (sub : ∀ L, C L → D L) :
    CharacteristicSets D → CharacteristicSets C :=
  fun h => CharacteristicSets.mono h sub

theorem Hereditary.finitely_identifiable {C D : Collection α} (sub : ∀ L, C L → D L) :
    FinitelyIdentifiable D → FinitelyIdentifiable C :=
  fun h => FinitelyIdentifiable.mono h sub

theorem Hereditary.core_condition {C D : Collection α} (sub : ∀ L, C L → D L) :
    CoreCondition D → CoreCondition C :=
  fun h => CoreCondition.mono h sub

end Telltale
