"""The searches for witnesses, in the order in which they are tried. None of them is trusted.

A finder takes an inquiry and a property's name. It yields rules that it believes, and guesses,
until the kernel accepts one that settles the property; it may raise `Undecided` to say why it has
none. After each finder the theorems are tried on what is known by then.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pkgutil import resolve_name

from msgspec import Struct

from collections_lib.collection import Collection, Feature
from collections_lib.logic.sentences import Supremum
from collections_lib.properties import DEFINED
from verifier.finders.asking import Asker
from verifier.kernel.definitions import definition
from verifier.kernel.proof import Rule
from verifier.kernel.theorems.recoding import INVARIANT
from verifier.verdict import Guess

Finder = Callable[[Asker, str], Iterable[Rule | Guess]]
# Stand for each property that a sentence defines: as true or false, and as the size of a sample.
SENTENCE, SUPREMUM = "a sentence", "a supremum"
_GAMES = ("uniformly_generatable", "non_uniformly_generatable", "generatable")
# That languages are infinite is mostly shown directly, and more briefly.
_BY_STAND_IN = tuple(name for name in INVARIANT if name != "infinite_languages")
# Without set parameters, the games and the coverage follow from these by theorems.
_BY_EXPONENTS = tuple(n for n in INVARIANT if n not in _GAMES and not n.endswith("coverage"))
_DIMENSIONS = ("closure_dimension", "noisy_closure_dimension")
_SHATTERING = ("vc_dimension", "littlestone_dimension")
_BY_LADDERS = ("littlestone_dimension", "mind_change_bound")
_ENLARGED = (
    "generatable_with_noise(n)",
    "generatable_with_finite_noise",
    "generatable_with_omissions(n)",
)
_OTHER_GAMES = (
    "separation_width",
    "non_uniform_with_noise",
    "sample_free",
    "generatable_with_feedback",
)
_BY_PIECES = (*_DIMENSIONS, *_GAMES[1:], "finite_union", "stable_infinite_coverage", "list_size")
# For a discrete question that the strategies and the theorems leave open.
_LAST_RESORTS = ("pieces:by_values", "subcollections:from_whole", "subcollections:from_parts")


class Strategy(Struct, frozen=True):
    """The finder is named, so that a check imports only those that it runs."""

    properties: tuple[str, ...]
    finder: str
    needs: tuple[Feature, ...] = ()
    without: tuple[Feature, ...] = ("metric",)
    if_stated: bool = False  # only for files with `witness` lines


def _metric(finder: str, *properties: str) -> Strategy:
    return Strategy(properties, f"metric.{finder}", ("metric",), ())


def _integers(finder: str, *properties: str, needs: tuple[Feature, ...] = ()) -> Strategy:
    return Strategy(properties, finder, needs, ("metric", "words"))


STRATEGIES = (
    _metric("structure:without_metric", "countable", "infinite_languages", SENTENCE, SUPREMUM),
    _metric("structure:uus", "uus"),
    _metric("structure:by_side_conditions", "comparable_scales", "covers_grow"),
    _metric("dimension:closure_dimension", "closure_dimension"),
    _metric("dimension:printed_dimension", "printed_dimension"),
    _metric("games:game", *_GAMES),
    Strategy(("countable", "finitely_many", "finite_thickness"), "counting:by_arguments", (), ()),
    Strategy(
        (SENTENCE, "closure_dimension"), "stated:findings", (), ("metric", "words"), if_stated=True
    ),
    Strategy(("generatable", "separation_width"), "stated:ranked", if_stated=True),
    _integers("pieces:by_selectors", *_BY_PIECES),
    _integers("pieces:by_selectors", SENTENCE, needs=("nonlinear",)),
    Strategy((SENTENCE, *_ENLARGED, *_OTHER_GAMES), "shortcuts:easier_premises"),
    _integers("recoding:by_stand_in", *_BY_STAND_IN, needs=("sets", "nonlinear")),
    Strategy(("noisy_closure_dimension(n)",), "dimension.levels:at_level"),
    Strategy(_ENLARGED, "noise:by_enlarging"),
    Strategy(("countable",), "counting:countable"),
    _integers("nonlinear.thickness:finite_thickness", "finite_thickness", needs=("nonlinear",)),
    _integers("counting:finite_thickness", "finite_thickness"),
    Strategy(("finite_thickness",), "counting:by_lengths", ("words",)),
    _integers(
        "generation.games:unbounded_closure", "eventually_unbounded_closure", needs=("sets",)
    ),
    Strategy((SENTENCE,), "sentences:by_definition", (), ()),
    _integers("shortcuts:by_thickness", "angluin", needs=("nonlinear",)),
    Strategy(_BY_EXPONENTS, "recoding:beyond_automata", ("words",)),
    Strategy(_DIMENSIONS, "dimension.cells:by_cells"),
    Strategy((*_DIMENSIONS, SUPREMUM), "counted_samples:by_counting", ("words",)),
    Strategy(("closure_dimension", SUPREMUM), "pattern_samples:by_guessing", ("words",)),
    *(_integers(f"nonlinear.dimension:{name}", name, needs=("nonlinear",)) for name in _DIMENSIONS),
    _integers("dimension:closure_dimension", "closure_dimension"),
    _integers("dimension:noisy_closure_dimension", "noisy_closure_dimension"),
    _integers("suprema:by_definition", SUPREMUM),
    Strategy(_BY_LADDERS, "sequences:unbounded"),
    Strategy(("finite_elasticity",), "sequences:finite_elasticity"),
    Strategy((*_BY_LADDERS, "finite_elasticity"), "guessed_ladders:by_guessing"),
    Strategy(_SHATTERING, "shattering.free_points:by_free_points", ("sets",)),
    Strategy(_SHATTERING, "shattering:by_patterns"),
    _integers("pieces:by_values", "truth_index", needs=("nonlinear",)),
    _integers("truth_index:by_towers", "truth_index"),
    Strategy(("list_size",), "towers:list_size"),
    Strategy(("mind_change_bound",), "towers:mind_change_bound"),
    _integers("generation.unions:finite_union", "finite_union", needs=("sets",)),
    _integers(
        "nonlinear.set_parameters:with_sets",
        "countable",
        "finite_union",
        "generatable",
        needs=("sets", "nonlinear"),
    ),
    _integers(
        "generation.games:game",
        *_GAMES[1:],
        "stable_infinite_coverage",
        "generatable_with_feedback",
        "non_uniform_with_noise",
        needs=("sets",),
    ),
    _integers("generation.width:separation_width", "separation_width", needs=("sets",)),
    Strategy(("sample_free",), "generation.sample_free:sample_free"),
    _integers("recoding:by_stand_in", *INVARIANT, needs=("nonlinear",)),
    _integers("recoding:by_fixed_integers", *INVARIANT, needs=("sets", "nonlinear")),
    Strategy(INVARIANT, "recoding:beside_sets_of_words", ("words", "sets")),
)


def finders_for(inquiry: Asker, name: str) -> Iterator[Finder]:
    for each in strategies_for(inquiry.collection, name):
        if inquiry.root.conjectures or not each.if_stated:
            yield resolve_name(f"{__name__}.{each.finder}")


def last_resorts(collection: Collection) -> Iterator[Finder]:
    for finder in _LAST_RESORTS if collection.space is None else ():
        yield resolve_name(f"{__name__}.{finder}")


def strategies_for(collection: Collection, name: str) -> list[Strategy]:
    generic = DEFINED[name].generic if name in DEFINED else name
    features, kinds = collection.features, {generic, _shape(collection, name)}
    return [
        each
        for each in STRATEGIES
        if not kinds.isdisjoint(each.properties)
        if features.issuperset(each.needs) and features.isdisjoint(each.without)
    ]


def _shape(collection: Collection, name: str) -> str | None:
    if (known := DEFINED.get(name)) is not None:
        return SENTENCE if known.sentence is not None and not known.numeric else None
    return SUPREMUM if isinstance(definition(collection, name), Supremum) else SENTENCE
