"""Whether a built-in property makes sense for a collection, before anything is proved of it."""

from collections_lib.collection import Collection
from collections_lib.properties import PROPERTIES
from verifier.kernel.definitions import is_defined


def why_undefined(collection: Collection, name: str) -> str | None:
    settings = PROPERTIES[name].settings
    if collection.setting not in settings:
        return f"defined only in the {settings[0]} setting"
    return None if is_defined(collection, name) else "defined only where a point is one integer"
