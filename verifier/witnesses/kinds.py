"""The kinds of witness that a file can state, and the property that each bears on."""

from collections.abc import Container

from msgspec import Struct

from collections_lib.domains import Domain


class Kind(Struct, frozen=True):
    about: str
    shows: str
    example: str

    def bears_on(self, names: Container[str]) -> bool:
        return self.about in names or (self.about == "generatable" and "separation_width" in names)

    def over(self, domain: Domain) -> str:
        """The example, with points of this sort."""
        return (
            self.example.replace("a, b in Z", "u, v in words")
            if domain.sort == "word"
            else self.example
        )


_CORE = "stable_infinite_coverage"
_TABLE = (
    ("infinite_languages", "true", "infinite_subset L = SET"),
    ("infinite_languages", "false", "finite_language = L(...)"),
    ("angluin", "true", "tell_tale L = SET"),
    ("angluin", "false", "decoy L(...) = M(...) for t in N"),
    ("weak_angluin", "true", "weak_tell_tale L = SET"),
    ("weak_angluin", "false", "weak_decoy L(...) = M(...) for t in N"),
    ("closure_dimension", "a lower bound", "sample = SET"),
    ("closure_dimension", "an upper bound", "closure = SET for a, b in Z"),
    ("closure_dimension", "inf", "growing_samples = SET for t in N"),
    (_CORE, "true, if countable", "core L = (SAMPLE, SET)"),
    (_CORE, "false", "no_core = L(...)"),
    ("generatable", "true", "ranked L = (SAMPLE, CORE, RANK) for n in N where ..."),
)
KINDS = {form.split()[0]: Kind(about, shows, f"witness {form}") for about, shows, form in _TABLE}

_COUNTING = ("sample", "closure", "growing_samples")


def refusal(kind: str, features: Container[str]) -> str | None:
    """Why a collection with these features cannot have this kind of witness, if it cannot."""
    if kind == "ranked" and "words" in features:
        return "a 'ranked' witness needs a domain of integers"
    if "metric" not in features or kind not in _COUNTING:
        return None
    others = ", ".join(name for name in KINDS if name not in _COUNTING)
    where = "in a metric space, where the dimension counts balls and not points"
    return f"there is no '{kind}' witness {where}; the kinds here are {others}"


def advice(name: str, domain: Domain) -> str | None:
    """Which statements would settle the property."""
    features = ["words"] if domain.sort == "word" else []
    kinds = (kind for word, kind in KINDS.items() if refusal(word, features) is None)
    forms = [f"'{kind.over(domain)}' ({kind.shows})" for kind in kinds if kind.about == name]
    listed = " or ".join(filter(None, [", ".join(forms[:-1]), *forms[-1:]]))
    return f"a witness would settle it: {listed}" if forms else None
