"""What a generator that follows ranked witnesses asks about a sample."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from collections_lib.collection import Collection
from collections_lib.domains import Domain, to_coordinates
from collections_lib.logic.formulas import Formula, all_of, eq, ge, le, within
from collections_lib.logic.regions import set_atoms
from collections_lib.logic.terms import ZERO, Term, constants, fresh, variable, variables
from verifier.kernel.budget import Inconclusive
from verifier.kernel.rules.ranks import RankedWitnesses, Witnessed, beyond_reach
from verifier.kernel.theories.sets.elimination import for_some_sets
from verifier.languages import Language
from verifier.oracles.quantifiers import includes
from verifier.oracles.runs import in_runs
from verifier.solvers.sets import Values, model_of, simplest_model, solutions


class Chosen(Struct, frozen=True):
    """A member of a part, at these `numbers`. Some sets then make it `fit`."""

    own: Witnessed
    numbers: Values
    fit: Formula

    def values(self) -> Values:
        """With such sets. Those that contain a long sample are slow to write down."""
        member = self.own.member
        for found in solutions(self.numbers.formula(self.fit), []):
            sets = self.numbers.then(found).completed(member).set_arguments()
            return Values(self.numbers.numbers, dict(zip(member.unknown_sets, sets, strict=True)))
        raise Inconclusive(f"no sets of a {member.family.name} could be written down")

    def core(self, domain: Domain) -> Language:
        core = beyond_reach(domain.cut(self.own.part.core))
        values = self.values() if set_atoms(core.formula) else self.numbers
        return Language(values.region(core), domain)


def least_active(collection: Collection, rule: RankedWitnesses, sample: Language) -> Chosen | None:
    """Its witness is in the sample, with a point beyond its reach and each entry of its rank."""
    far = max(abs(x) for point in sample for x in to_coordinates(point))
    points = in_runs(sample)

    def is_active(own: Witnessed) -> Formula:
        shown = includes(points, own.sample) & includes(own.member.region, points)
        return shown & all_of(ge(each, -far) & le(each, far) for each in (own.reach, *own.rank))

    length = max(len(part.rank) for part in rule.parts)

    def place(own: Witnessed) -> list[Term]:
        return [x + far for x in (*own.rank, *[ZERO] * length)[: max(length, 1)]]

    return _least(collection, rule, is_active, place)


def first_description(
    collection: Collection, rule: RankedWitnesses, sample: Language
) -> Chosen | None:
    """A member of least reach whose description the sample meets. Each reach has finitely many."""
    return _least(
        collection,
        rule,
        lambda own: _is_met(collection, rule, own, sample),
        lambda own: [own.reach],
    )


def core_of_reach(collection: Collection, rule: RankedWitnesses, reach: int) -> Language | None:
    """Of a member whose reach is at least that."""
    chosen = _least(collection, rule, lambda own: ge(own.reach, reach), lambda own: [own.reach])
    return None if chosen is None else chosen.core(collection.domain)


def simplest_core(
    collection: Collection, rule: RankedWitnesses, sample: Language, wrong: Language
) -> Language | None:
    """One without a wrong point, of a member with the sample. Its largest integer is least."""

    def bound(own: Witnessed) -> Term:
        return variable(fresh(["bound"], own.names)[0])

    def fits(own: Witnessed) -> Formula:
        core = beyond_reach(collection.domain.cut(own.part.core))
        small = within(variables(sorted(own.names.difference(own.member.unknown_sets))), bound(own))
        unrefuted = core.infinite() & ~(core & wrong.region).inhabited()
        return small & unrefuted & includes(own.member.region, in_runs(sample))

    chosen = _least(collection, rule, fits, lambda own: [bound(own)])
    return None if chosen is None else chosen.core(collection.domain)


def still_meets(
    collection: Collection, rule: RankedWitnesses, chosen: Chosen, sample: Language
) -> bool:
    """The sets must serve the earlier sample too, so they give the same description."""
    met = chosen.fit & _is_met(collection, rule, chosen.own, sample)
    return model_of(for_some_sets(chosen.numbers.formula(met), sufficient=True)) is not None


def _is_met(
    collection: Collection, rule: RankedWitnesses, own: Witnessed, sample: Language
) -> Formula:
    points = in_runs(sample)
    return all_of(rule.is_met(collection, own, points, f.name) for f in collection.families)


def _least(
    collection: Collection,
    rule: RankedWitnesses,
    wanted: Callable[[Witnessed], Formula],
    place: Callable[[Witnessed], Sequence[Term]],
) -> Chosen | None:
    """In the lexicographic order of the places, whose entries are not negative."""

    def best_of_each() -> Iterator[tuple[list[int], Chosen]]:
        for part in rule.parts:
            own = rule.witnessed(collection, part)
            names = fresh(["place"] * len(place(own)), own.names)
            placed = all_of(map(eq, map(variable, names), place(own)))
            integers = sorted(own.names.difference(own.member.unknown_sets))
            fit = own.given & wanted(own)
            sentence = for_some_sets(fit & placed, sufficient=True)
            if (model := simplest_model(sentence, [*names, *integers])) is not None:
                numbers = constants({name: model[name] for name in integers})
                yield [model[name] for name in names], Chosen(own, Values(numbers), fit)

    return min(best_of_each(), key=lambda each: each[0], default=((), None))[1]
