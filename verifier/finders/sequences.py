"""Ladders: elastic sequences, thresholds, and the chains and limits that force mind changes.

In a linear family an endless sequence in which each step relates to all later ones can be taken
from a progression, at indices that are far enough apart (Bergsträßer, Ganardi, Lin, Zetzsche). Each
comparison then depends only on the signs of the speeds, so one quantifier-free query finds it.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, product
from math import ceil, gcd
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from collections_lib.collection import Collection, Family, Member
from collections_lib.domains import Domain
from collections_lib.logic.formulas import (
    Formula,
    all_of,
    exists,
    forall,
    ge,
    is_linear,
    rename,
    terms_of,
)
from collections_lib.logic.regions import coordinates
from collections_lib.logic.terms import (
    ZERO,
    Term,
    constants,
    linear,
    names_of,
    renaming,
    repeated,
    variable,
    variables,
)
from verifier.finders.asking import Asker
from verifier.finders.members import radii
from verifier.finders.shapes import shaped_members
from verifier.kernel.proof import Obligation, Rule
from verifier.kernel.rules.sequences import INDEX, LAST, LATER, Ladder, NoLadder, Unbounded
from verifier.solvers.linear.cones import Cone, Solutions
from verifier.solvers.linear.elimination import eliminate
from verifier.solvers.linear.growth import growth
from verifier.solvers.linear.rays import eventually
from verifier.solvers.prove import is_refuted
from verifier.solvers.simplification import tidy_member
from verifier.solvers.tentative import tentatively
from verifier.verdict import Undecided

Attempts = Iterator[Callable[[], Ladder | None]]

_MAX_RADII = 2
_TRIED = (0, 5)  # indices that are far enough apart for either `after`
_EFFORT = 12_000_000
_GUESS_EFFORT = 2_000_000  # beyond linear families


class Course(Struct, frozen=True):
    """How a ladder runs: `backwards`, and whether it is `limited` to indices up to some t."""

    backwards: bool = False
    limited: bool = False


_ENDLESS = Course()


def finite_elasticity(inquiry: Asker, name: str) -> Iterator[Rule]:
    collection = inquiry.collection
    if (found := _ladder(collection, "finite_elasticity", [_ENDLESS])) is not None:
        yield found
    elif (refuted := _no_ladder(collection)) is not None:
        yield refuted
    else:
        raise Undecided("no elastic progression was found, and two steps do not rule one out")


def unbounded(inquiry: Asker, name: str) -> Iterator[Rule]:
    """Ladders of every length leave no bound on mind changes, or on the depth of a tree."""
    courses = [
        Course(backwards, limited) for limited, backwards in product((False, True), repeat=2)
    ]
    if (found := _ladder(inquiry.collection, cast(Unbounded, name), courses)) is not None:
        yield found


def _allowance(collection: Collection) -> int:
    return _GUESS_EFFORT if collection.features else _EFFORT


def _ladder(collection: Collection, name: Unbounded, courses: Sequence[Course]) -> Ladder | None:
    allowance = _allowance(collection)
    with tentatively(effort=allowance):
        members = [each for each in shaped_members(collection, "p_") if each.free]
        attempts = _pumped if collection.domain.sort == "word" else _progressions
        for attempt in attempts(collection, name, members, courses):
            with tentatively(effort=allowance // 4):
                if (found := attempt()) is not None:
                    return replace(
                        found, language=tidy_member(found.language, collection.domain, ge(INDEX, 0))
                    )
    return None


def _progressions(
    collection: Collection, name: Unbounded, members: Sequence[Member], courses: Sequence[Course]
) -> Attempts:
    """Inclusions cost an elimination, so first each family's plainest elastic sequence is tried."""
    searches = [_Search(collection, name, member) for member in members]
    for course, thorough, search in product(courses, (False, True), searches):
        yield partial(search.ladder, course, thorough)


def _pumped(
    collection: Collection, name: Unbounded, members: Sequence[Member], courses: Sequence[Course]
) -> Attempts:
    """Guesses from the loops of the automaton for a member, and a word that only others have."""
    from verifier.solvers.words import Inputs, first_values  # files of integers do not wait for it

    domain, x = collection.domain, variable("x", "word")

    def guess(member: Member, values: dict[str, Term], backwards: bool) -> Ladder | None:
        """The variables other than i are the words' ends, which a few indices determine."""
        language, point = member.substitute(values), values["x"]
        step = language.admissible & ~language.region.contains([point])
        needed = [step.substitute(constants({"i": i})) for i in _TRIED]
        for earlier, later in combinations(_TRIED[::-1] if backwards else _TRIED, 2):
            has = language.region.substitute(constants({"i": later}))
            needed.append(has.contains([point.substitute(constants({"i": earlier}))]))
        if (ends := next(first_values(all_of(needed), domain), None)) is None:
            return None
        ends = _blank([*language.terms, x]) | ends
        language, point = language.substitute(ends), point.substitute(ends)
        rules = (Ladder(name, (point,), language, INDEX + gap, backwards) for gap in (0, 4))
        return next((rule for rule in rules if _is_sound(rule, collection)), None)

    plain, unfinished = [], []
    for member in members:
        others = [f"other_{each}" for each in member.variables]
        other = member.substitute(renaming(member.variables, others))
        has_it = exists(others, other.admissible & other.region.contains([x]))
        with tentatively():
            steps = Inputs(member.admissible & ~member.region.contains([x]) & has_it, domain)
            for before, loop, after in steps.lassos():
                blank = _blank([*member.terms, x])
                plain.append((member, blank | steps.pumped(before, loop, after, INDEX)))
                unfinished.append((member, blank | steps.unfinished(before, loop, INDEX)))
    for (member, values), course in product([*plain, *unfinished], courses):
        if values["x"].free and not course.limited:
            yield partial(guess, member, values, course.backwards)


def _blank(terms: Sequence[Term]) -> dict[str, Term]:
    """Values for the variables, but i, that turn out not to matter."""
    pairs = zip(names_of(terms), terms, strict=True)
    return {name: repeated("") if x.sort == "word" else ZERO for name, x in pairs if x != INDEX}


class _Search:
    """Two steps of one progression. The one with the far larger index has the `far_` variables."""

    def __init__(self, collection: Collection, name: Unbounded, member: Member) -> None:
        self._collection, self._name, self._member = collection, name, member
        self._point = coordinates(collection.domain.arity)
        self._names = [*member.variables, *self._point]
        self._far_names = [f"far_{each}" for each in self._names]
        self._elastic: set[Course] = set()

    def ladder(self, course: Course, thorough: bool) -> Ladder | None:
        """Only a `thorough` search asks that later languages keep the points of earlier ones."""
        if thorough and (course not in self._elastic or self._name != "mind_change_bound"):
            return None
        language, point = self._member.region, variables(self._point)
        far_language = language.substitute(renaming(self._names, self._far_names))
        step = self._member.admissible & ~language.contains(point)
        related = far_language.contains(point)
        if self._name == "littlestone_dimension":
            related &= ~self._swapped(related)
        if thorough and course != _ENDLESS:
            related &= language.inside(far_language)
        related = self._swapped(eliminate(related)) if course.backwards else eliminate(related)
        converges = thorough and course == _ENDLESS
        return self._progression(course, eliminate(step), related, converges)

    def _swapped(self, formula: Formula) -> Formula:
        return rename(formula, [*self._names, *self._far_names], [*self._far_names, *self._names])

    def _progression(
        self, course: Course, step: Formula, related: Formula, converges: bool
    ) -> Ladder | None:
        """The limit t outweighs the far index, and that the near one."""
        sought, every = step & related, step & related & self._swapped(related)
        cone = Cone(every, [self._names] * (1 + course.limited))
        if converges:
            cone, inside = self._inside_the_limit(every)
            sought &= inside
        along, *outer = cone.shifts
        for shifts in outer:
            sought = eventually(sought, shifts | self._for_far(shifts))
        sought = rename(eventually(sought, self._for_far(along)), self._far_names, self._names)
        if (found := cone.find(sought, tidy=self._names)) is None:
            return None
        self._elastic.add(course)
        return self._written(found, course, step & related)

    def _for_far(self, shifts: dict[str, Term]) -> dict[str, Term]:
        return {far: shifts[name] for name, far in zip(self._names, self._far_names, strict=True)}

    def _inside_the_limit(self, others: Formula) -> tuple[Cone, Formula]:
        """Each point of the language lies in all late ones. That may need longer periods."""
        names = [f"any_{each}" for each in self._point]
        member = eliminate(self._member.region.contains(variables(names)))
        (short,) = Cone(member, [self._names]).shifts
        inside = eliminate(forall(names, member.implies(eventually(member, short))))
        cone = Cone(all_of([others, member, inside]), [self._names])
        speeds = {
            speed: cone.shifts[0][name] // shift.coefficient(speed)
            for name, shift in short.items()
            for speed in shift.free
        }
        return cone, inside.substitute(speeds)

    def _written(self, found: Solutions, course: Course, needed: Formula) -> Ladder | None:
        """With indices that are as near to each other as will do, if any will."""

        def at(*multiples: Term) -> dict[str, Term]:
            terms = found.terms(multiples[: len(found.directions)])
            return {name: terms.get(name, ZERO) for name in self._names}

        def ladder(last: Term, after: Term) -> Ladder:
            values = at(INDEX, last)
            point = tuple(values[x] for x in self._point)
            language = self._member.substitute(values)
            return Ladder(self._name, point, language, after, course.backwards)

        def holds(rule: Ladder) -> bool:
            return _is_sound(rule, self._collection)

        needed = needed.substitute(at(INDEX, LAST) | self._for_far(at(LATER, LAST)))
        after = _beyond(needed, "j", INDEX)
        # A limit also needs a point of any size to be overtaken.
        late = eliminate(self._member.substitute(at(LATER, ZERO)).region.formula)
        wide = after + _beyond(late, "j", INDEX)
        afters = [INDEX, after, wide, wide * 8 + 8]
        lasts = [LAST, LAST + 1, _beyond(needed, "t", LAST) + 1] if course.limited else [LAST]
        if not holds(ladder(lasts[-1], afters[-1])):
            return None
        after = next(each for each in afters if holds(ladder(lasts[-1], each)))
        return next(filter(holds, (ladder(last, after) for last in lasts)))


def _beyond(formula: Formula, name: str, size: Term) -> Term:
    """Where the variable outweighs the rest of each comparison, if the size bounds the others."""
    slope = offset = Fraction(0)
    for term in terms_of(formula):
        if own := abs(growth(term, name)[1]):
            others = sum(abs(growth(term, other)[1]) for other in term.free - {name})
            slope, offset = max(slope, others / own), max(offset, abs(term.const) / own)
    return size * max(ceil(slope), 1) + ceil(offset)


def _is_sound(rule: Rule, collection: Collection) -> bool:
    needs = (each for each in rule.needs(collection) if isinstance(each, Obligation))
    return all(is_refuted(each.counterexample, collection.domain) for each in needs)


def _no_ladder(collection: Collection) -> NoLadder | None:
    families = [family for family in collection.families if family.parameters]
    with tentatively(effort=_allowance(collection)):
        steps = {family.name: _as_arithmetic(family, collection.domain) for family in families}
        terms = {f.name: _deciding_terms(f, steps[f.name], collection.domain) for f in families}
        for radius in islice(radii(families, all_of(steps.values())), _MAX_RADII):
            if _is_sound(rule := NoLadder(terms, radius), collection):
                return rule
    return None


def _as_arithmetic(family: Family, domain: Domain) -> Formula:
    """Has the comparisons on which it depends whether a member exists, and has a point."""
    member, point = family.generic("p_"), variables(coordinates(domain.arity), domain.sort)
    parts = family.guard.substitute(renaming(family.generic().variables, member.variables))
    parts &= member.region.contains(point)
    return eliminate(parts) if is_linear(parts) else parts


def _deciding_terms(family: Family, formula: Formula, domain: Domain) -> tuple[Term, ...]:
    """The variables, their remainders, the sides of comparisons, and the parameters' part of those.

    For a linear family, two steps that these allow start a progression that is a ladder.
    """
    point = coordinates(domain.arity)
    found = [*family.generic("p_").terms, *variables(point, domain.sort)]
    names = [*family.generic("p_").variables, *point]
    for term in terms_of(formula):
        if term.is_linear and not term.has_words and term.free <= {*names}:
            found += [variable(n) % growth(term, n)[0] for n in names if n in term.free]
            if any(growth(term, name)[1] for name in term.free):
                found += map(_plain, (term, term.substitute(dict.fromkeys(point, ZERO))))
    return tuple(dict.fromkeys(each for each in found if each.free))


def _plain(term: Term) -> Term:
    """It stays or goes far out whenever the term does."""
    common = gcd(*[factor for _, factor in term.parts])
    sign = 1 if term.parts and term.parts[0][1] > 0 else -1
    return linear([(atom, factor // common * sign) for atom, factor in term.parts])
