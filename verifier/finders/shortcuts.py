"""Properties that a theorem gives from an easier one. That one is asked before any search."""

from collections.abc import Iterator

from collections_lib.properties import PROPERTIES
from verifier.finders.asking import Asker
from verifier.kernel.proof import Rule
from verifier.solvers.prove import has_patterns
from verifier.solvers.tentative import tentatively

# With more single languages than this, a witness does not name a point for each pair of them.
MAX_NAMED_SINGLES = 24
_CLOSURE_EFFORT = 4_000_000
_GENERATION = ["non_uniformly_generatable", "generatable"]
_EASIER = {
    "separation_width": ["common_core", "countable", "generatable"],
    "generatable_with_finite_noise": _GENERATION,
    "generatable_with_noise(n)": _GENERATION,
    "generatable_with_omissions(n)": _GENERATION,
    "generatable_with_feedback": ["generatable"],
    "non_uniform_with_noise": ["countable", "non_uniformly_generatable", "uniform_with_noise"],
    "sample_free": ["common_core"],
}


def easier_premises(inquiry: Asker, name: str) -> Iterator[Rule]:
    collection = inquiry.collection
    many = collection.is_finite and len(collection.families) > MAX_NAMED_SINGLES
    premises: list[str] = []
    is_hard = many or (collection.is_finite and has_patterns(collection))
    if name in ("angluin", "weak_angluin") and is_hard and "words" in collection.features:
        premises = ["finite_thickness", "angluin"]
    elif name == "core_condition":
        premises = ["infinite_languages", "angluin"]
    elif name == "eventually_unbounded_closure" and collection.features:
        premises = [
            "infinite_languages",
            "finite_thickness" if collection.is_finite else "closure_dimension",
        ]
    elif name in PROPERTIES and not PROPERTIES[name].by_default:
        premises = _EASIER.get(PROPERTIES[name].generic, [])
    for premise in premises:
        inquiry.verdict(premise)
        if inquiry.from_known_facts(name) is not None:
            return
    if name == "core_condition" and not collection.features:
        # A plain check asks this too, by the same search, and its sets serve here.
        with tentatively(effort=_CLOSURE_EFFORT):
            inquiry.verdict("eventually_unbounded_closure")
    yield from ()


def by_thickness(inquiry: Asker, name: str) -> Iterator[Rule]:
    """Where no tell-tale is guessed, a bound on the arguments is the likeliest premise."""
    inquiry.verdict("finite_thickness")
    yield from ()
