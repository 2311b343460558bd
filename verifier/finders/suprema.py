"""A file's own `sup |T|`. Ever larger samples are sought, until the definition shows that there is
no larger one, or until they are seen to go on.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from collections_lib.collection import Collection
from collections_lib.logic.regions import as_points, listed
from collections_lib.logic.sentences import Supremum, binder_names, mentioned_properties
from collections_lib.logic.terms import fresh, variable, variables
from verifier.finders.asking import Asker
from verifier.kernel.budget import effort_limit
from verifier.kernel.definitions import supremum
from verifier.kernel.definitions.closures import containing, increasing
from verifier.kernel.definitions.translation import Choices, Translation
from verifier.kernel.definitions.witnesses import Witness
from verifier.kernel.proof import WHOLE, Fact, Rejected, Relation, Rule
from verifier.kernel.rules.deduction import ByDefinition, ByTheorem
from verifier.kernel.rules.samples import LargeSamples
from verifier.kernel.theorems.closures import SAME_CONDITION
from verifier.kernel.theories.integers.blocks import Run
from verifier.solvers.prove import proves
from verifier.solvers.sets import simplest_model
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided

_MAX_SIZE = 16
_MAX_STARTS = 4
_EFFORT = 6_000_000  # for each size


def by_definition(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection = inquiry.collection
    largest = supremum(collection, name)
    yield from from_built_in(inquiry, name)
    known = {each: inquiry.value(each) for each in mentioned_properties(largest.body)}
    base = Witness(premises=tuple((n, v) for n, v in known.items() if isinstance(v, bool)))
    for size in range(_MAX_SIZE + 1):
        bound = ByDefinition(name, size, base, "<=")
        with effort_limit(_EFFORT):
            if proves(bound.needs(collection)):
                break
            sample = _sample(collection, largest, size + 1, base)
        if sample is None:
            raise Undecided(
                f"no sample of {size + 1} points was found, and none could be ruled out"
            )
        yield LargeSamples(
            name, tuple(tuple(Run(x, 1, 1) for x in p) for p in sample), witness=base
        )
        if size in (1, 3):
            yield from map(Guess, _growing(collection, name, sample, base))
    else:
        raise Undecided(f"samples of more than {_MAX_SIZE + 1} points are not searched")
    yield bound


def from_built_in(inquiry: Asker, name: str) -> Iterator[Guess]:
    """A dimension whose condition is the same, or has more or fewer conjuncts."""
    relations: tuple[Relation, ...] = ("=", "<=", ">=")
    for (known, schema), relation in product(SAME_CONDITION.items(), relations):
        try:
            list(schema.needs(inquiry.collection, Fact(name, 0, relation=relation), WHOLE))
        except Rejected:
            continue
        if (value := inquiry.value(known)) is not None and (value != "inf" or relation == "="):
            yield Guess(ByTheorem(schema.name, Fact(name, value, relation=relation)))


def _sample(
    collection: Collection, largest: Supremum, size: int, base: Witness
) -> list[tuple[int, ...]] | None:
    """A sample of this size that meets the condition."""
    arity = largest.within.arity
    names = fresh([f"s{i}" for i in range(size * arity)], binder_names(largest.body))
    points = as_points(variables(names), arity)
    translation = Translation(collection, Choices(base), scope=frozenset(names))
    meets = translation.formula(largest.body, {largest.name: listed(arity, points)})
    model = simplest_model(increasing(points) & containing(points)(largest.within) & meets, names)
    return None if model is None else [tuple(x.value(model) for x in point) for point in points]


def _growing(
    collection: Collection, name: str, sample: Sequence[Sequence[int]], base: Witness
) -> Iterator[LargeSamples]:
    """Progressions through the sample's points."""
    i = variable("i")
    pairs = [*pairwise(sample), *pairwise(reversed(sample))]
    for a, b in islice(dict.fromkeys(pairs), _MAX_STARTS):
        point = tuple(i * (y - x) + x for x, y in zip(a, b, strict=True))
        rule = LargeSamples(name, point=point, witness=base)
        shown = False
        with tentatively(effort=_EFFORT // _MAX_STARTS):
            shown = proves(rule.needs(collection))
        yield from [rule] if shown else []
