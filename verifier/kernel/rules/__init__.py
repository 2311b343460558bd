"""The proof rules. The kernel accepts these and no others."""

from verifier.kernel.proof import Rule
from verifier.kernel.rules.anchors import Anchored
from verifier.kernel.rules.cells import Cells
from verifier.kernel.rules.counting import Injects, Names
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.rules.diagonals import Dodge, Lure, Withhold
from verifier.kernel.rules.moves import Moves
from verifier.kernel.rules.ranks import RankedWitnesses
from verifier.kernel.rules.samples import DeadIntersection, LargeSamples, SpacedSamples
from verifier.kernel.rules.sequences import Ladder, NoLadder
from verifier.kernel.rules.towers import EndlessTower, NoTower
from verifier.kernel.rules.unions import FiniteUnion, IncreasingUnion

RULES: dict[str, type[Rule]] = {
    rule.__name__: rule
    for rule in (
        # From what a property means, or from other facts.
        ByDefinition,
        ByTheorem,
        # Lower bounds on the size of a sample.
        LargeSamples,
        SpacedSamples,
        DeadIntersection,
        # Upper bounds on the dimension.
        Moves,
        Cells,
        # How many languages there are.
        Names,
        Injects,
        # The size of a list, and the number of mind changes.
        NoTower,
        EndlessTower,
        # Sequences of points and languages.
        Ladder,
        NoLadder,
        # Generators.
        FiniteUnion,
        IncreasingUnion,
        RankedWitnesses,
        Anchored,
        # Adversaries.
        Dodge,
        Lure,
        Withhold,
    )
}
