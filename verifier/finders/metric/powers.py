"""Witnesses in l2 for sets whose keys bring their powers, as in `{ k^n for k in A, n in N+ }`."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from msgspec.structs import replace

from collections_lib.collection import Collection, Parameter
from collections_lib.logic.formulas import (
    all_of,
    conjuncts,
    ge,
    is_linear,
)
from collections_lib.logic.regions import Region, intersection, listed, set_atoms
from collections_lib.logic.terms import variables
from collections_lib.spaces import Sequences
from verifier.finders.members import build, nothing
from verifier.finders.metric.anchors import generic_point
from verifier.finders.metric.attempts import valid
from verifier.finders.metric.dodging import dodging, following
from verifier.finders.metric.languages import brought_by, by_key, fullest, starts
from verifier.finders.metric.rows import hidden_rows
from verifier.finders.nonlinear.first_powers import first_powers, in_collection
from verifier.kernel.proof import Rule
from verifier.kernel.rules.anchors import Anchored, Anchors, anchor_names
from verifier.kernel.rules.diagonals import Dodge, Lure
from verifier.kernel.theorems.transfers import Game
from verifier.solvers.prove import proves


def with_powers(collection: Collection, name: Game) -> Iterator[Rule]:
    plain = first_powers(collection)
    if plain is None or name == "uniformly_generatable" or not isinstance(plain.space, Sequences):
        return
    moved = partial(in_collection, collection=collection)
    # Where the first powers cover the anchors, the powers do too.
    if (anchors := tuple(_anchors(collection))) and _gives_itself_away(
        plain, Anchored(name, anchors)
    ):
        yield Anchored(name, anchors)
    for rule in valid(plain, _absorbed(plain) if name == "generatable" else dodging(plain, name)):
        assert isinstance(rule, Dodge)
        yield replace(rule, languages=tuple(map(moved, rule.languages)))
    for rule in valid(plain, hidden_rows(plain)) if name == "generatable" else ():
        assert isinstance(rule, Lure)
        yield replace(rule, limit=moved(rule.limit), decoy=moved(rule.decoy))


def _gives_itself_away(plain: Collection, rule: Anchored) -> bool:
    return proves(islice(rule.needs(plain), 1 + len(plain.families)))


def _anchors(collection: Collection) -> Iterator[Anchors]:
    """A point that only one key brings gives away all that the key brings. Of the keys 0 and 1
    that is finite.
    """
    assert isinstance(collection.space, Sequences)
    names = anchor_names(collection.domain.arity)
    for (family, integers), part in product(starts(collection.families), collection.space.parts):
        anchor = generic_point(part.points, names)
        demands = conjuncts(family.region.substitute(integers).contains(anchor))
        for atom in (each for each in set_atoms(all_of(demands)) if each in demands):
            (parameter,) = (p for p in family.parameters if p.name == atom.name)
            keys, gain = brought_by(family, integers, parameter)
            if not is_linear(gain.formula):
                large = all_of(ge(key, 2) for key in atom.arguments)
                points = Region(names, part.points.contains(variables(names)) & large)
                only = partial(_only, parameter, listed(len(keys), [atom.arguments]))
                yield Anchors(points, build(family, integers, only).region)


def _only(chosen: Parameter, value: Region, parameter: Parameter, within: Region) -> Region:
    return value if parameter is chosen else nothing(within)


def _absorbed(plain: Collection) -> Iterator[Dodge]:
    """One set is as large as it may be, and so has the powers. The others follow X."""
    for family, integers in starts(plain.families):
        widest = dict(zip(family.parameters, fullest(family, integers).arguments, strict=True))
        for key, names in by_key(family, integers).items():
            for full in (p for p in family.parameters if p.name in names and len(names) > 1):
                followers = [name for name in names if name != full.name]
                ranges = [
                    r for p, r in widest.items() if p.name in followers and isinstance(r, Region)
                ]
                (member,), _, pool = following(
                    [(family, integers)], followers, key, intersection(ranges)
                )
                pairs = zip(family.parameters, member.arguments, strict=True)
                language = family.at([widest[p] if p is full else value for p, value in pairs])
                yield Dodge("generatable", (language,), pool, (key,))
