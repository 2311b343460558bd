"""Getting a collection from a file, a text or the catalogue."""

from collections.abc import Mapping
from pathlib import Path

from collections_lib.builder import Builder as Builder
from collections_lib.catalogue import entries
from collections_lib.collection import Collection as Collection
from collections_lib.errors import InputError as InputError
from collections_lib.lim.definitions import as_property
from collections_lib.lim.reader import read_file, read_text
from collections_lib.properties import PROPERTIES, Property, property_named
from collections_lib.values import Value, same_value
from telltale.api.paths import resolve

Target = Collection | str | Path
# What users are shown in place of the features: the first of these that applies.
KINDS = {
    "metric": "metric",
    "strings": "words",
    "sets": "sets",
    "nonlinear": "nonlinear",
    "linear": None,
}


def load(target: Target, constants: Mapping[str, int] | None = None) -> Collection:
    """A file or a catalogue entry. `constants` overrides its `const` statements."""
    if isinstance(target, Collection):
        if not constants:
            return target
        return read_text(target.text, target.file, constants, used=dict(target.used))
    if not isinstance(target, str | Path):
        raise InputError(f"expected a collection, a path or a name, not {type(target).__name__}")
    first, *others = resolve(target)
    if others:
        raise InputError(f"{target}: expected one collection, not a folder of several")
    return read_file(first, constants)


def parse(text: str, constants: Mapping[str, int] | None = None) -> Collection:
    """A collection from `.lim` text. A `use` in it starts from the working folder."""
    return read_text(text, settings=constants, folder=Path())


def catalogue(text: str = "", /, **values: Value) -> dict[str, Collection]:
    """The entries whose name, title or source has the text, and that expect these values."""
    wanted = {property_named(name): value for name, value in values.items()}
    loaded = {name: read_file(path) for name, path in entries().items()}
    return {
        name: entry
        for name, entry in loaded.items()
        if text.lower() in f"{name} {entry.title} {entry.source}".lower()
        and all(
            same_value(expected(entry).get(each.within(entry.setting).name), value)
            for each, value in wanted.items()
        )
    }


def properties_of(collection: Collection) -> dict[str, Property]:
    """The built-in properties, then the file's own and its claims."""
    return PROPERTIES | {each.name: as_property(each) for each in collection.own_properties}


def kind_of(collection: Collection) -> str:
    return next(kind for kind, feature in KINDS.items() if feature in {*collection.features, None})


def expected(collection: Collection) -> dict[str, Value]:
    """What the file expects of the whole collection."""
    exact = (each for each in collection.expectations if each.relation == "=")
    return {e.property: e.value for e in exact if not e.on and e.at is None}
