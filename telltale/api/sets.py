"""Languages and oracles, for use from Python."""

from collections.abc import Iterable
from functools import lru_cache

from collections_lib.domains import Domain, Point
from collections_lib.lim.ambiguities import refuse_ambiguities
from collections_lib.lim.expressions import read_set
from collections_lib.lim.fragments import Fragments, domain_named
from telltale.api.loading import Target, load
from verifier.languages.language import Language as Language
from verifier.oracles import Oracles as Oracles
from verifier.validation import check_side_conditions, validate

_domain_named = lru_cache(maxsize=64)(domain_named)


def language(points: str | Iterable[Point], domain: str | Domain = "N") -> Language:
    """A set in `.lim` notation, cut to the domain; or a finite set of points."""
    within = _domain_named(domain) if isinstance(domain, str) else domain
    if not isinstance(points, str):
        return Language.of_points(points, within)
    node, scope = Fragments(within).open(points)
    refuse_ambiguities(node, scope)
    region = read_set(node, scope, within.region.point)
    check_side_conditions(scope.conditions, scope.domain)
    return Language(within.cut(region), within)


def oracles(target: Target) -> Oracles:
    collection = load(target)
    validate(collection)
    return Oracles(collection)
