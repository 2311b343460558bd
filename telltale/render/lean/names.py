"""The Lean proof of `Names`."""

from __future__ import annotations

from collections_lib.collection import Family
from telltale.render.lean.arithmetic.forms import compared
from telltale.render.lean.contexts import (
    SIZE_NAME,
    Context,
    kinds_of,
    radius_at,
    sized_member,
    tuple_of,
    tuple_type,
)
from telltale.render.lean.crossings import near
from telltale.render.lean.goals import Goal, nested
from telltale.render.lean.shapes import Expression
from telltale.render.lean.statements import (
    Points,
    Reading,
    Statement,
    both,
    equivalent,
    implies,
    plain,
)
from telltale.render.lean.translation import Untranslatable
from verifier.kernel.definitions.witnesses import SIZE, Radius
from verifier.kernel.rules.counting import UNBOUNDED, Names


def by_names(goal: Goal, rule: Names) -> str:
    if rule.property == "finite_thickness":
        raise Untranslatable("the rule Names is not proved in Lean for thickness")
    kind = "Countable" if rule.property == "countable" else "Finite"

    def of(family: Family) -> str:
        if family.has_sets:
            return _coded(Context(goal.bridge()), family, rule.radii.get(family.name, Radius(1, 0)))
        if family.parameters:
            return f"({'Countable.indexed fun _ => ' * len(family.parameters)}.guarded (.single _))"
        return f"({kind}.single _)"

    return nested(f"{kind}.union", list(map(of, goal.subject.collection.families)))


def _coded(context: Context, family: Family, radius: Radius) -> str:
    """The code has the integers, and each set within a radius."""
    kinds, member, pair = kinds_of(family), family.generic("p_"), context.inner()
    sized = sized_member(family)
    size, (p, one), (q, other) = pair.number(), pair.packed(kinds), pair.packed(kinds)
    one, other = (each.where(**{SIZE_NAME: size}) for each in (one, other))
    codes, same, binder = [], [], f"fun {p} : {tuple_type(kinds)} =>"
    for name, parameter in zip(kinds, family.parameters, strict=True):
        if parameter.within is None:
            codes.append(f"(Coded.value {binder} {one.scope.variables[name]})")
            same.append(plain(compared(one.numbers[name], "==", other.numbers[name])))
            continue
        reach = radius_at(radius) if parameter.size in UNBOUNDED else SIZE
        codes.append(f"(Coded.set ({binder} {one.sets[name].text}) ({one.scope.term(reach)}))")
        same.append(_agree(one.sets[name], other.sets[name], one.value(reach)))
    given = pair.assume(one.statement(sized), other.statement(sized), both(*same))
    first, second = (each.language(member).points for each in (one, other))

    def named(inner: Context, _: Family, reading: Reading, __: str) -> str:
        own, before = inner.size()
        proof = inner.prove(reading.where(**{SIZE_NAME: own}).statement(sized))
        return f"{before}⟨{own}, {tuple_of(reading, kinds)}, {proof}, rfl⟩"

    return (
        f"(Countable.coded ({binder} {first.text})\n"
        f"  (fun {size} {p} => {one.scope.formula(sized)})\n"
        f"  (fun {size} => {nested('Coded.and', codes)})\n"
        f"  {context.for_members(named, [family])}\n"
        f"  (fun {size} {p} {q} {given} => {pair.prove(first.inside(second))}))"
    )


def _agree(one: Points, other: Points, radius: Expression) -> Statement:
    return one.every(lambda x: implies(plain(near(radius, x)), equivalent(one(x), other(x))))
