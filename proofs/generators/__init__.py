"""The table of the built-in generators."""

from collections_lib.properties import Setting
from proofs.generators import (
    critical,
    feedback,
    intersections,
    learners,
    novel,
    stable,
    tell_tales,
    unions,
)
from proofs.generators.built_in import BuiltIn
from proofs.tables import by_name

GENERATORS = (
    *critical.GENERATORS,
    *feedback.GENERATORS,
    *intersections.GENERATORS,
    *learners.GENERATORS,
    *novel.GENERATORS,
    *stable.GENERATORS,
    *tell_tales.GENERATORS,
    *unions.GENERATORS,
)


def generators(setting: Setting) -> dict[str, BuiltIn]:
    return by_name(GENERATORS, setting)
