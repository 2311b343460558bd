"""What a property means: the sentence that `collections_lib.properties` or the file gives it."""

from collections.abc import Mapping, Sequence

from collections_lib.collection import Collection
from collections_lib.lim.sentences import read_sentence
from collections_lib.limits import MAX_COUNT
from collections_lib.logic.formulas import Formula, all_of, conjuncts
from collections_lib.logic.regions import Region, as_points, listed
from collections_lib.logic.regions import unknown_set as unknown_set
from collections_lib.logic.sentences import (
    Binder,
    Supremum,
    at_least,
    binder_names,
    every,
    signs,
    with_set,
)
from collections_lib.logic.terms import fresh, variables
from collections_lib.properties import DEFINED, TOWERS, chain_of, finite_intersection_of, tower_of
from verifier.kernel.definitions.closures import containing, increasing
from verifier.kernel.definitions.shares import Share, truth_bound
from verifier.kernel.definitions.shattering import DIMENSIONS, Absent, all_occur, shattered
from verifier.kernel.proof import Fact, Rejected, require, require_integers


def definition(collection: Collection, name: str) -> Formula | Supremum:
    for own in collection.own_properties:
        if own.name == name and name not in DEFINED:
            return own.sentence
    known = DEFINED.get(name)
    if known is None or known.sentence is None or collection.setting not in known.settings:
        raise Rejected(f"no sentence defines {name} here")
    return read_sentence(known.sentence, collection.domain)


def is_defined(collection: Collection, name: str) -> bool:
    """As far as the kind of its points decides that."""
    on_a_line = (collection.domain.arity, collection.domain.sort) == (1, "integer")
    return on_a_line or name not in DEFINED or not DEFINED[name].on_the_line


def supremum(collection: Collection, name: str) -> Supremum:
    found = definition(collection, name)
    if not isinstance(found, Supremum):
        raise Rejected(f"{name} is not the size of a largest sample")
    return found


def statement(
    collection: Collection,
    fact: Fact,
    named: int | None = None,
    absent: Absent | None = None,
    shares: Sequence[Share] = (),
) -> tuple[Formula, Mapping[str, Region]]:
    """A sentence that implies the fact, and the values of the sets that it leaves open.

    Its free variables may take any values.
    """
    name, value = fact.property, fact.value
    if name == "truth_index":
        require_integers(collection)
        return truth_bound(fact, shares), {}
    if fact == Fact("sample_free", False) and collection.space is None:
        require(named is not None and 0 < named <= MAX_COUNT, "no sentence names so many languages")
        disjoint = read_sentence(finite_intersection_of(named or 0), collection.domain)
        assert isinstance(disjoint, Formula)
        return disjoint, {}
    if isinstance(value, bool) and fact.relation == "=":
        sentence = definition(collection, name)
        if isinstance(sentence, Formula):
            return (sentence if value else ~sentence), {}
    elif type(value) is int and collection.space is None:
        named = value if named is None else named
        require(0 <= named <= min(value, MAX_COUNT), "no sentence names so many points")
        if name in TOWERS and fact.relation == ">=":
            is_chain = name == "mind_change_bound" and named == 0
            require(is_chain or named == value, "a tower names all its samples, or is a chain")
            text = chain_of(value) if is_chain else tower_of(name, value)
            tower = read_sentence(text, collection.domain)
            assert isinstance(tower, Formula)
            return tower, {}
        if name in DIMENSIONS and fact.relation == ">=":
            return shattered(name, value, collection.domain), {}
        if name in DIMENSIONS and fact.relation == "<=" and absent is not None:
            return ~all_occur(collection, name, value + 1, absent), {}
        if fact.relation == "<=":
            return _no_larger(supremum(collection, name), value, named)
    raise Rejected("no sentence says this")


def _no_larger(largest: Supremum, size: int, named: int) -> tuple[Formula, Mapping[str, Region]]:
    """Where the subsets of a sample that counts count too, `size` + 1 points are enough to try.

    The first of these are `named`, and each later one makes a sample with them that counts. So it
    is enough that there are too few such later points. A language that the condition asks for
    serves all of these samples, and is fixed first. Only words are counted like this.
    """
    name, within = largest.name, largest.within
    if True in signs(largest.body, name):
        require(named == size, "a subset may not count")
        large = at_least(within.unknown(name), size + 1)
        return every("sample", name, large.implies(~largest.body), within), {}
    arity = within.arity
    stems = [
        f"s{i + 1}" + f"_{j + 1}" * (arity > 1) for i in range(named + 1) for j in range(arity)
    ]
    names = fresh(stems, {name, *binder_names(largest.body)})
    points = as_points(variables(names, within.sort), arity)
    sample, given = listed(arity, points), increasing(points) & containing(points)(within)
    sentence, sets = given.implies(~largest.body), {name: sample}
    if named < size:
        require(within.sort == "word", "only words are counted")
        items = conjuncts(with_set(largest.body, name, sample))
        kept = [
            i for i in items if isinstance(i, Binder) and (i.kind, i.sort) == ("exists", "language")
        ]
        counts = all_of(
            [*(each for each in items if each not in kept[:1]), *(each.body for each in kept[:1])]
        )
        sentence = ~at_least(Region(names[-1:], given & counts, "word"), size + 1 - named)
        sentence = every("language", kept[0].name, sentence) if kept else sentence
        sets, names = {}, names[:-1]
    for each in reversed(names):
        sentence = every(within.sort, each, sentence)
    return sentence, sets
