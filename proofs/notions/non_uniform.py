"""Non-uniform generation (Metric, Definition A.4)."""

from proofs.notions import Notion
from proofs.notions.breadth import generation

# A round is judged as for generation. The difference is that the points need not enumerate the
# target, so that one sequence can be played against several targets at once.
NON_UNIFORM = Notion(
    "non_uniform_generation",
    generation,
    "generation from a sample size that depends only on the target (Metric, Definition A.4)",
    "neither",
    ("language", "predicate", "point"),
    by_default=False,
)
NOTIONS = (NON_UNIFORM,)
