import Telltale.Closures
import Telltale.Coverage
import Telltale.Unions

/-! # The theorems, gathered so that each clause of the table follows by propositional logic -/

namespace Telltale

/-- The conjunction of some theorems about the collection `C`. -/
local macro "about% " c:ident " [" theorems:ident,+ "]" : term =>
  theorems.getElems.foldrM (init := ⟨Lean.mkIdent ``trivial⟩) fun each rest =>
    `(And.intro ($each (C := $c)) $rest)

set_option linter.defProp false in
def implications {α : Type} [Denumerable α] (C : Collection α) := about% C [
  identifiable_iff, Angluin.weak, Angluin.coreCondition, listSize_eq_one,
  uniformlyGeneratable_iff, UniformlyGeneratable.nonUniformly, Countable.nonUniformlyGeneratable,
  NonUniformlyGeneratable.generatable, infiniteCoverage_iff, FiniteUnion.infiniteCoverage,
  ExactBreadth.identifiable, Unambiguous.identifiable, WeakAngluin.strictlyExhaustive,
  StrictlyExhaustive.approximate, StrictlyExhaustive.exhaustive, ApproximateBreadth.close,
  Exhaustive.close, CloseBreadth.countable, CloseBreadth.weakAngluin,
  Identifiable.stableExact, Identifiable.stableUnambiguous, Identifiable.stableStrictlyExhaustive,
  WeakAngluin.stableExhaustive, StableExactBreadth.exact, StableUnambiguous.unambiguous,
  StableApproximateBreadth.approximate, StableApproximateBreadth.angluin,
  StableExhaustive.exhaustive, StableStrictlyExhaustive.stableApproximate,
  StableInfiniteCoverage.infiniteCoverage, StableInfiniteCoverage.coreCondition,
  CoreCondition.stableInfiniteCoverage, EventuallyUnboundedClosure.stableInfiniteCoverage,
  EventuallyUnboundedClosure.infiniteLanguages, EventuallyUnboundedClosure.coreCondition,
  unbounded_of_dimension, FinitelyMany.countable, FinitelyMany.finite_dimension,
  FinitelyIdentifiable.characteristicSets, FiniteThickness.characteristicSets,
  CharacteristicSets.angluin, CharacteristicSets.countable, CharacteristicSets.unbounded,
  CommonCore.infiniteLanguages, CommonCore.dimension, CommonCore.noisyDimension,
  commonCore_of_noisyDimension, dimension_of_noisy_one, noisy_of_infinite_dimension]

end Telltale
