"""Generation at given scales, and from a threshold (Metric, Definitions 2.5 to 2.7, A.3, A.4)."""

from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.errors import InputError
from collections_lib.lim.printing import format_point
from collections_lib.logic.formulas import is_linear
from collections_lib.logic.regions import Region
from proofs.balls import first_novel, geometry_of
from proofs.game import Moment
from proofs.notions.breadth import generation, produced
from proofs.notions.notion import Notion
from verifier.kernel.budget import Inconclusive
from verifier.languages.arguments import is_true
from verifier.languages.covers import covering_number
from verifier.languages.language import Language


@lru_cache(maxsize=256)
def _has_finite_cover(collection: Collection, points: Region) -> bool:
    geometry = geometry_of(collection)
    if collection.domain.base != "strings" and is_linear(points.formula):
        with suppress(Inconclusive):
            return not is_true(geometry.unbounded(points, geometry.scales.larger))
    return False


def novel_generation(moment: Moment, target: Language) -> bool:
    """The output has a novel point, and all its novel points are in the target."""
    collection, offered = moment.context.collection, produced(moment)
    if moment.round == 1 and _has_finite_cover(collection, target.base.region):
        scale = geometry_of(collection).scales.larger
        raise InputError(
            f"generation is not defined at these scales: finitely many balls of radius {scale} "
            f"cover {target.name}, so the collection is not {scale}-UUS"
        )
    return (
        first_novel(moment, offered) is not None and first_novel(moment, offered - target) is None
    )


def _mistake(moment: Moment, target: Language) -> str:
    if (wrong := first_novel(moment, produced(moment) - target)) is not None:
        return f"outputs {format_point(wrong)}, which is not in the target"
    radius = geometry_of(moment.context.collection).scales.generator
    return f"outputs nothing further than {radius} from the sample"


def _balls_needed(moment: Moment) -> int:
    geometry = geometry_of(moment.context.collection)
    return covering_number(geometry, moment.game.points[: moment.round])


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
GENERATION = Notion(
    "generation",
    novel_generation,
    "a point of the target outside the generator's balls (Metric, Definition 2.5)",
    "neither",
    ("language", "predicate", "point"),
    explain=_mistake,
    measure=_balls_needed,
    settings=("metric",),
)
# The three notions judge a round alike. They differ in which sequences an adversary may use.
METRIC_NON_UNIFORM = replace(
    GENERATION,
    name=NON_UNIFORM.name,
    meaning="generation from a covering number that depends only on the target "
    "(Metric, Definition 2.7)",
    by_default=False,
)
UNIFORM = replace(
    METRIC_NON_UNIFORM,
    name="uniform_generation",
    meaning="generation from one covering number for all targets (Metric, Definition 2.6)",
)
DISCRETE_UNIFORM = replace(
    NON_UNIFORM,
    name=UNIFORM.name,
    meaning="generation from one sample size for all targets (Metric, Definition A.3)",
)
NOTIONS = (GENERATION, METRIC_NON_UNIFORM, UNIFORM, DISCRETE_UNIFORM, NON_UNIFORM)
