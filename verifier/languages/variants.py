"""Finding a language that is at least as close to a support as the target is (Definition 7).

Let E be the finite set on which the support and the target K differ. Another language L is as
close exactly when at least half of L △ K lies in E. So only finite variants of K matter, and of
E only the points at which some variant differs from K.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import to_coordinates
from collections_lib.logic.formulas import Formula, all_of, any_of, eq, exists, le
from collections_lib.logic.regions import Region
from collections_lib.logic.sentences import at_least
from collections_lib.logic.terms import ZERO, constants, variables
from verifier.kernel.budget import Inconclusive
from verifier.kernel.smt.solver import Solver
from verifier.languages.arguments import is_true, solutions_in_order
from verifier.languages.language import Language
from verifier.languages.members import language_of, members
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.optimum import smallest

_FIRST_TRIED = 8
_MAX_REFINEMENTS = 40
_MAX_POINTS = 2000


class _Neighbours:
    """The finite variants of one target."""

    def __init__(self, collection: Collection, target: Language) -> None:
        self._collection, self._target = collection, target
        self._alone: list[Language] = []  # the last errors that had no rival
        self._known: list[tuple[Language, Language]] = []  # variants, each with L △ K
        few = collection.is_finite
        first = islice(members(collection), None if few else _FIRST_TRIED + 1)
        listed = [language_of(member, collection.domain) for member in first]
        self._complete = few or len(listed) <= _FIRST_TRIED
        self._untried = listed

    def _candidates(self) -> Iterator[tuple[Language, Language]]:
        yield from self._known
        while self._untried:
            changes = self._untried[0] ^ self._target
            is_variant = changes and changes.is_finite()
            other = self._untried.pop(0)
            if is_variant:
                self._known.append((other, changes))
                yield other, changes

    def _plain(self, formula: Formula) -> Formula:
        return formula if self._collection.domain.sort == "word" else eliminate(formula)

    def _changes(self, member: Member) -> Region:
        return (member.region - self._target.region) | (self._target.region - member.region)

    @cached_property
    def _variants(self) -> dict[Family, Formula]:
        """For each family, the condition on `p_...` for a finite variant other than the target."""
        found = {}
        for family in self._collection.families:
            changes = self._changes(member := family.generic("p_"))
            found[family] = self._plain(
                member.admissible & changes.inhabited() & ~changes.infinite()
            )
        return found

    @cached_property
    def _disputed(self) -> Language:
        """The points at which some variant differs from the target."""
        domain = self._collection.domain
        generic = [(family.generic("p_"), variant) for family, variant in self._variants.items()]
        points = domain.region.like(
            frozenset(),
            lambda x: any_of(
                self._plain(exists(member.variables, variant & self._changes(member).contains(x)))
                for member, variant in generic
            ),
        )
        return Language(domain.cut(points), domain)

    def rival(self, errors: Language) -> Language | None:
        for other, changes in self._candidates():
            if _size(changes - errors) <= _size(changes & errors):
                return other
        if self._complete:
            return None
        if self._collection.features - {"words"}:
            raise Inconclusive("the nearest language is not found beside sets, products or powers")
        errors &= self._disputed
        if not errors or any(errors <= alone for alone in self._alone):
            return None
        search = self._by_counting if self._collection.domain.sort == "word" else self._search
        for family in self._variants:
            if (found := search(family, errors)) is not None:
                self._known.insert(0, (found, found ^ self._target))
                return found
        self._alone = [errors]
        return None

    def _by_counting(self, family: Family, errors: Language) -> Language | None:
        """An automaton can count: for some k, L △ K has k words in E, and no more outside it."""
        member, domain = family.generic("p_"), self._collection.domain
        changes = self._changes(member)
        for k in range(1, _size(errors) + 1):
            enough = self._variants[family] & at_least(changes & errors.region, k)
            if not is_true(exists(member.variables, enough), domain):
                break
            as_close = enough & ~at_least(changes - errors.region, k + 1)
            for values in solutions_in_order(member.terms, as_close, domain):
                return language_of(family.at(values), domain)
        return None

    def _search(self, family: Family, errors: Language) -> Language | None:
        """Count L △ K on E and on more and more other points, until the count is the true one."""
        if _size(errors) > _MAX_POINTS:
            raise Inconclusive(f"the support errs on more than {_MAX_POINTS:,} disputed points")
        member = family.generic("p_")
        changes = self._changes(member)
        changed = changes.where(eliminate(changes.formula))
        points = list(errors)
        for _ in range(_MAX_REFINEMENTS):
            flags = variables(f"b{index}" for index in range(len(points)))
            tests = [changed.contains(to_coordinates(point)) for point in points]
            counted = all_of(
                (eq(b, 1) & x) | (eq(b, 0) & ~x) for b, x in zip(flags, tests, strict=True)
            )
            inside = sum(flags[: _size(errors)], ZERO)
            as_close = le(1, inside) & le(sum(flags[_size(errors) :], ZERO), inside)
            with Solver(self._variants[family], counted, as_close) as solver:
                if (model := solver.model()) is None:
                    return None
                model = smallest(solver, member.variables, model)
            values = constants({name: model[name] for name in member.variables})
            other = language_of(member.substitute(values), self._collection.domain)
            outside = (other ^ self._target) - errors
            if _size(outside) <= inside.value(model):
                return other
            points += (outside - set(points)).first(_size(errors) + 1)
        raise Inconclusive(f"no bound was found on how close a language of {family.name} can be")


class Variants:
    """Remembers, for each target, the variants that it has met."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._known: dict[Region, _Neighbours] = {}

    def rival(self, target: Language, errors: Language) -> str | None:
        """The name of another language that is no farther from a support with these errors."""
        if not errors:
            return None
        if target.region not in self._known:
            self._known[target.region] = _Neighbours(self._collection, target)
        other = self._known[target.region].rival(errors)
        return None if other is None else other.name


def _size(finite: Language) -> int:
    return int(finite.size())
