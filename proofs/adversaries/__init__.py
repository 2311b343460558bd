"""The table of the lower-bound constructions, in the order in which `replay` tries them."""

from collections_lib.properties import Setting
from proofs.adversaries.adversary import Adversary
from proofs.adversaries.blindfold import BLINDFOLD
from proofs.adversaries.dead_samples import DEAD_SAMPLE
from proofs.adversaries.decoys import DECOYS
from proofs.adversaries.dodging import DODGING
from proofs.adversaries.embedded import embedded
from proofs.adversaries.holes import HOLES
from proofs.adversaries.luring import HIDDEN_ROWS, LURING
from proofs.adversaries.noisy_samples import NOISY_SAMPLES
from proofs.adversaries.withholding import WITHHOLDING

_DISCRETE = (DECOYS, DEAD_SAMPLE, DODGING, LURING, HOLES, NOISY_SAMPLES, BLINDFOLD)
_METRIC = (DEAD_SAMPLE, DODGING, HIDDEN_ROWS, embedded(_DISCRETE), WITHHOLDING)


def adversaries(setting: Setting) -> dict[str, Adversary]:
    return {each.name: each for each in (_DISCRETE if setting == "discrete" else _METRIC)}
