"""What the table of theorems gives from some claims, without a collection or a solver.

This arranges output and chooses what to check. It proves nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from collections_lib.properties import PROPERTIES, Setting
from collections_lib.values import Value
from verifier.kernel.theorems import CLAUSES, clauses_for
from verifier.kernel.theorems.clauses import Claim


class Theory:
    """The theorems about the listed properties and the named ones, which may have any level."""

    def __init__(self, setting: Setting, names: Iterable[str] = ()) -> None:
        tables = [CLAUSES[setting], *(clauses_for(n, setting) for n in names if n in PROPERTIES)]
        # A clause and its contrapositives all say that some claims cannot hold together.
        self._excluded: dict[str, dict[frozenset[Claim], None]] = defaultdict(dict)
        for clause in (each for table in tables for each in table.values()):
            together = frozenset([*clause.premises, ~clause.conclusion])
            for claim in together:
                self._excluded[claim.name][together] = None

    def consequences(self, claims: Iterable[Claim]) -> set[Claim]:
        """The claims, and those that follow by unit propagation."""
        known: set[Claim] = set()
        values: dict[str, Value] = {}

        def is_known(claim: Claim) -> bool:
            return claim.accepts(values[claim.name]) if claim.name in values else claim in known

        pending = list(claims)
        while pending:
            if (claim := pending.pop(0)) in known or claim.name in values:
                continue
            known.add(claim)
            if claim.holds:
                values[claim.name] = claim.value
            for together in self._excluded[claim.name]:
                left = [each for each in together if not is_known(each)]
                if len(left) == 1:
                    pending.append(~left[0])
        return known


def implied_values(values: Mapping[str, Value]) -> dict[str, Value]:
    """The values of a discrete collection, and those that follow of the listed properties."""
    claims = _discrete().consequences(Claim(*each) for each in values.items())
    return {claim.name: claim.value for claim in claims if claim.holds}


@cache
def _discrete() -> Theory:
    return Theory("discrete")
