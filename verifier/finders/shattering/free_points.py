"""Points at which a set parameter alone decides membership: they may be shattered together."""

from collections.abc import Iterator
from itertools import islice, permutations

from collections_lib.collection import Collection
from collections_lib.logic.formulas import ge
from collections_lib.logic.regions import Region, coordinates
from collections_lib.logic.terms import variable
from verifier.finders.asking import Asker
from verifier.finders.members import linear_slices, nothing, shapings, whole
from verifier.kernel.definitions.shattering import VC
from verifier.kernel.definitions.witnesses import Languages, Witness
from verifier.kernel.proof import Rule
from verifier.kernel.rules.samples import LargeSamples
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.rays import find_ray
from verifier.solvers.prove import proves
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess
