"""The properties: each one's name, meaning and source and, if it is structural, its sentence.

The kernel checks witnesses against these sentences, and the games follow from theorems. A new
structural property needs its entry here and nothing else.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from collections_lib.errors import InputError, Location, misspelling

Value = bool | int | Literal["inf"]
Setting = Literal["discrete", "metric"]


class Property(Struct, frozen=True):
    name: str
    group: str
    meaning: str
    source: str = ""
    sentence: str | None = None
    numeric: bool = False
    generation: bool = False  # defined only where no language can be exhausted
    settings: tuple[Setting, ...] = ("discrete",)
    when_discrete: str | None = None  # the property that it amounts to without a metric
    by_covers: bool = False  # in its sentence, a set is finite if it has a finite cover
    by_default: bool = True  # a plain `check` decides it
    in_words: str | None = None  # the exact definition, where no one sentence gives it

    def within(self, setting: Setting) -> Property:
        """The property that a user who names this one means."""
        if setting == "discrete" and self.when_discrete is not None:
            return PROPERTIES[self.when_discrete]
        return self


BOTH: tuple[Setting, ...] = ("discrete", "metric")
_TELL_TALE = "forall language L: exists finite T subset L: forall language M:"
_GENERATION = {
    "generatable": ("generation in the limit is possible", "Kleinberg, Mullainathan (2024)"),
    "non_uniformly_generatable": (
        "for each language, a fixed sample size is enough",
        "Li, Raman, Tewari (2024)",
    ),
    "uniformly_generatable": (
        "one sample size is enough for every language",
        "Li, Raman, Tewari (2024)",
    ),
}
_LIMITS = "Kalavasis, Mehrotra, Velegkas (2024), as in "
_FACETS = "Charikar, Pabbaraju (2024), as in "
_BREADTH = {
    "exact_breadth": ("the support and the sample make up the target", 4, _LIMITS),
    "unambiguous": ("the support is closest to the target", 7, _LIMITS),
    "approximate_breadth": ("no hallucination, finitely many points missed", 5, _LIMITS),
    "exhaustive": ("every point is reached, finitely many hallucinations", 6, _FACETS),
    "strictly_exhaustive": ("every point is reached, no hallucination", 18, _FACETS),
    "infinite_coverage": ("no hallucination, an infinite support", 8, ""),
}
_PROPERTIES = (
    Property(
        "infinite_languages",
        "Structure",
        "every language is infinite",
        "the standing assumption of generation",
        "forall language L: infinite(L)",
        settings=BOTH,
    ),
    Property(
        "uus",
        "Structure",
        "no language has a finite cover",
        "Metric, Definition 2.3",
        "forall language L: infinite(L)",
        settings=("metric",),
        when_discrete="infinite_languages",
        by_covers=True,
    ),
    Property("countable", "Structure", "there are countably many languages", settings=BOTH),
    Property(
        "angluin",
        "Structure",
        "every language has a tell-tale",
        "Angluin (1980), as in Breadth, Definition 2",
        f"{_TELL_TALE} T subset M -> not M proper subset L",
    ),
    Property(
        "weak_angluin",
        "Structure",
        "every language has a weak tell-tale",
        "Breadth, Definition 9; independently Charikar, Pabbaraju (2024)",
        f"{_TELL_TALE} T subset M and M subset L -> finite(L \\ M)",
    ),
    Property(
        "closure_dimension",
        "Structure",
        "the size of the largest sample with a finite closure",
        "Li, Raman, Tewari (2024), as in Breadth, Definition 12",
        "sup |T| for finite T where consistent(T) and finite(closure(T))",
        numeric=True,
        settings=BOTH,
    ),
    Property("identifiable", "Games", "identification in the limit is possible", "Gold (1967)"),
    *(
        Property(name, "Games", meaning, source, generation=True, settings=BOTH)
        for name, (meaning, source) in _GENERATION.items()
    ),
    *(
        Property(
            f"{prefix}{name}",
            group,
            f"{meaning} (Definition {number}){suffix}",
            f"{origin}Breadth, Definition {number}",
            generation=True,
        )
        for prefix, group, suffix in (
            ("", "Breadth", ""),
            ("stable_", "Stable breadth", ", stably"),
        )
        for name, (meaning, number, origin) in _BREADTH.items()
    ),
    Property(
        "finite_thickness",
        "More",
        "each point lies in finitely many languages",
        "Angluin (1980)",
        "forall x in domain: exists finite T: forall language K, M: "
        "x in K and x in M and K inter T subset M and M inter T subset K -> K subset M",
    ),
    Property(
        "list_size",
        "More",
        "the fewest guesses with which list identification is possible, if countable",
        "Charikar, Pabbaraju, Tewari (2025)",
        numeric=True,
        in_words="the least k ≥ 1 for which every language meets C(k), where no language meets "
        "C(0), and L meets C(k) if for some finite T ⊆ L every M with T ⊆ M ⊊ L meets C(k - 1)",
    ),
    Property(
        "noisy_closure_dimension",
        "More",
        "the closure dimension when a consistent language may miss one sample point",
        "Raman, Raman (2025)",
        "sup |T| for finite T where (exists language L: |T \\ L| <= 1) "
        "and finite({ x : forall language M: |T \\ M| <= 1 -> x in M })",
        numeric=True,
    ),
    Property(
        "eventually_unbounded_closure",
        "More",
        "every language has a finite sample with an infinite closure",
        "Li, Raman, Tewari (2024)",
        "forall language L: exists finite T subset L: infinite(closure(T))",
    ),
    Property(
        "common_core",
        "More",
        "all languages share an infinite set",
        "Raman, Raman (2025)",
        "infinite({ x : forall language M: x in M })",
    ),
    Property(
        "characteristic_sets",
        "Classical",
        "every language is the closure of a finite sample",
        "Angluin (1982)",
        f"{_TELL_TALE} T subset M -> L subset M",
        by_default=False,
    ),
    Property(
        "finitely_identifiable",
        "Classical",
        "every language has a finite sample that no other language contains",
        "Mukouchi (1992); Lange, Zeugmann (1992)",
        f"{_TELL_TALE} T subset M -> M == L",
        by_default=False,
    ),
)
# What theorems need beside the properties. Files cannot ask for these, or take their names.
_LEMMAS = (
    Property(
        "core_condition",
        "Lemmas",
        "every language has a finite sample, and infinitely many points that lie in each language "
        "between the two",
        sentence="forall language L: exists finite T subset L: "
        "infinite({ x in L : forall language M: T subset M and M subset L -> x in M })",
    ),
    Property(
        "finite_union",
        "Lemmas",
        "it is a finite union of classes with eventually unbounded closure",
    ),
    Property("finitely_many", "Lemmas", "there are finitely many languages", settings=BOTH),
    Property(
        "comparable_scales",
        "Lemmas",
        "a set with a finite cover at the generator's scale has subsets of bounded covering "
        "number at the adversary's",
        settings=("metric",),
    ),
    Property(
        "covers_grow",
        "Lemmas",
        "every cover that the adversary may reveal has an unbounded covering number",
        settings=("metric",),
    ),
    Property(
        "printed_dimension",
        "Lemmas",
        "the closure dimension, where a closure's cover may have any centres",
        "Metric, Definition 3.1",
        numeric=True,
        settings=("metric",),
    ),
)
PROPERTIES = {each.name: each for each in _PROPERTIES}
DEFINED = PROPERTIES | {each.name: each for each in _LEMMAS}


def tower_of(height: int) -> str:
    """The sentence for `list_size` ≥ height: some language fails C(h - 1)."""
    steps = [
        f"forall finite T{i} subset L{i - 1}: exists language L{i}: "
        f"T{i} subset L{i} and L{i} proper subset L{i - 1} and "
        for i in range(1, height)
    ]
    return f"exists language L0: {''.join(steps)}true"


def property_named(
    name: str, location: Location | None = None, own: Iterable[Property] = ()
) -> Property:
    """A built-in property, or one of a file's `own`."""
    known = PROPERTIES | {each.name: each for each in own}
    if name not in known:
        raise InputError(f"unknown property '{name}'{misspelling(name, known)}", location)
    return known[name]


def format_value(value: Value) -> str:
    return str(value).lower()


def same_value(left: Value | None, right: Value | None) -> bool:
    """Unlike `==`, this tells `true` from 1."""
    return type(left) is type(right) and left == right
