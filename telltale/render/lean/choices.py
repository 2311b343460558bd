"""Quantifiers over families with set parameters, inside a formula of arithmetic.

Where the member is ours to choose, it is the witness's, or one of a few that integers describe.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from collections_lib.collection import Family, Member, Parameter, with_arguments
from collections_lib.logic.formulas import TRUE
from collections_lib.logic.regions import Region, listed
from collections_lib.logic.sentences import signs
from collections_lib.logic.terms import variable, variables
from telltale.render.lean.arithmetic.forms import Link, Quantifier
from telltale.render.lean.bridge import Bridge
from telltale.render.lean.crossings import Crossing, Frame, Membership, conjunction, dropped
from telltale.render.lean.shapes import OverSets
from telltale.render.lean.statements import Points, Reading
from verifier.kernel.definitions.witnesses import Languages

_AROUND = "#around"


class BridgeWithSets(Bridge):
    _around: Points | None = None  # the innermost language that has been chosen

    def _given_member(self, family: Family, part: OverSets, frame: Frame) -> Crossing:
        """Only `Context` can name a given set, so here nothing is known of it."""
        if not family.has_sets:
            return super()._given_member(family, part, frame)
        names = self.names(len(family.parameters), "p")
        pairs = list(zip(family.parameters, names, strict=True))
        arguments: list[str | Membership] = [
            name if p.within is None else lambda x, forwards, _: dropped(forwards)
            for p, name in pairs
        ]
        guard, language = self.member(family, arguments, True)
        inner = frame.with_set(part.binder.name, language).in_case(family.name)
        result = conjunction(guard, self.cross(part.body, inner, True))
        for p, name in reversed(pairs):
            form = Quantifier("exists", (name,), result.form) if p.within is None else result.form
            operator = "ex" if p.within is None else "any"
            result = Crossing(form, f"(.{operator} fun {name} => {result.proof})")
        return result

    def _chosen_member(self, family: Family, part: OverSets, frame: Frame) -> Crossing:
        chosen = self.choices.find(Languages, part.binder.name, frame.families)
        members: list[Member] = []
        if chosen is not None and family.name not in chosen.families:
            members = [each for each in chosen.members if each.family.name == family.name]
            if not members:
                return dropped(False)
        if not members or any(each.unknown_sets for each in members):
            if not family.has_sets:
                return super()._chosen_member(family, part, frame)
            members = list(self._extreme_members(family))
        *others, result = (self._choice(each, part, frame) for each in members)
        for each in reversed(others):
            form = Link(each.form, "|", result.form)
            result = Crossing(form, f"(.either {each.proof} {result.proof})")
        return result

    def _choice(self, member: Member, part: OverSets, frame: Frame) -> Crossing:
        """An integer that is not yet known may take any value."""
        free = [name for name in member.variables if name not in frame.known]
        names = self.names(len(free), "p")
        known = {name: next(iter(own.free)) for name, own in frame.known.items()}
        sets = {} if self._around is None else {_AROUND: self._around}
        language = Reading(self, known | dict(zip(free, names, strict=True)), sets).language(member)
        outer, self._around = self._around, language.points
        body = self.cross(
            part.body, frame.with_set(part.binder.name, language.points.contains), False
        )
        self._around = outer
        if not member.arguments:
            return body
        whole = language.chosen(conjunction(language.admissible(False), body))
        steps = [f"(.any fun {name} => " for name in names]
        form = Quantifier("exists", names, whole.form) if names else whole.form
        return Crossing(form, "".join(steps) + whole.proof + ")" * len(steps))

    def _extreme_members(self, family: Family) -> Iterator[Member]:
        """Each is as large as it can be while it misses one point, perhaps inside the language
        around it. That is what a closure or a core asks for.
        """
        sets = [each for each in family.parameters if each.within is not None]
        can_be_inside = self._around is not None and any(
            each.within is not None and each.within.arity == self.arity for each in sets
        )
        directions = [sorted(signs(family.region.formula, each.name)) or [True] for each in sets]
        for is_inside, *helps in product(sorted({False, can_be_inside}), *directions):
            values = {p.name: variable(f"any_{i}") for i, p in enumerate(family.parameters)}
            arguments: dict[str, Region] = {}
            for each, does_help in zip(sets, helps, strict=True):
                assert each.within is not None
                numbers = {p.name: values[p.name] for p in family.parameters if p.within is None}
                within = with_arguments(each.within, {**numbers, **arguments})
                key = [f"key_{len(arguments)}_{i}" for i in range(within.arity)]
                is_cut = is_inside and within.arity == self.arity
                arguments[each.name] = _extreme_set(each, within, key, does_help, is_cut)
            yield family.at([arguments.get(p.name, values[p.name]) for p in family.parameters])


def _extreme_set(
    parameter: Parameter, within: Region, key: Sequence[str], does_help: bool, is_cut: bool
) -> Region:
    """All but the key if the set's points help the language, and otherwise the key alone. The
    points beyond some radius go, or come, as the set's size requires.
    """
    everything, near = within.where(TRUE), within.ball(variable("any_radius"))
    kept = within.unknown(_AROUND) if is_cut else everything
    kept -= listed(within.arity, [variables(key)])
    points = kept if does_help else everything - kept
    if parameter.size == "finite" and (does_help or is_cut):
        points &= near
    elif parameter.size == "infinite" and not does_help:
        points |= everything - near
    return within & points
