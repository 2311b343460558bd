"""Lean proofs of `Injects`, `Dodge` and `Lure`, by the lemmas of `Diagonals.lean`."""

from __future__ import annotations

from collections.abc import Callable

from collections_lib.logic.formulas import ge
from collections_lib.logic.regions import Region
from collections_lib.logic.terms import variable, variables
from telltale.render.lean.arithmetic.forms import TOP, compared
from telltale.render.lean.contexts import Context
from telltale.render.lean.crossings import Point, near, quantified
from telltale.render.lean.goals import Goal
from telltale.render.lean.statements import (
    Language,
    Points,
    Pointwise,
    Statement,
    all_proved,
    both,
    denied,
    either,
    equivalent,
    implies,
    listed,
    plain,
)
from telltale.render.lean.translation import Untranslatable, bracketed, point_type
from verifier.kernel.rules.counting import Injects
from verifier.kernel.rules.diagonals import Board, Dodge, Lure


def _splits(pool: Points, part: Points) -> Statement:
    rest = pool.finitely_many(lambda j: both(pool(j), denied(part(j))))
    return both(part.inside(pool), part.infinite, denied(rest))


def _for_splitting(context: Context, pool: Points, prove: Callable[[Context, Points], str]) -> str:
    inner = context.inner()
    x = inner.unknown_set(pool.arity)
    return f"(fun {x.text} {inner.assume(_splits(pool, x))} => {prove(inner, x)})"


def _function(context: Context, pool: Points, text: Callable[[Points], str]) -> str:
    x = context.inner().unknown_set(pool.arity)
    return f"(fun {x.text} => {text(x)})"


def by_injects(goal: Goal, rule: Injects) -> str:
    context = Context(goal.bridge())
    pool = context.reading.points(rule.pool)

    def language(x: Points) -> Language:
        return context.reading.where(X=x).language(rule.language)

    pair = context.inner()
    x, y = pair.unknown_set(pool.arity), pair.unknown_set(pool.arity)
    one, other = language(x).points, language(y).points
    given = pair.assume(x.inside(pool), y.inside(pool), one.inside(other), other.inside(one))
    return "\n  ".join(
        [
            f"uncountable {pool.text}",
            _function(context, pool, lambda x: language(x).points.text),
            context.prove(pool.infinite),
            _for_splitting(context, pool, lambda inner, x: inner.prove_member(language(x))),
            f"(fun {x.text} {y.text} {given} => {pair.prove(x.inside(y))})",
        ]
    )


def by_dodge(goal: Goal, rule: Dodge) -> str:
    if rule.property not in ("generatable", "non_uniformly_generatable"):
        raise Untranslatable(f"the rule Dodge is not proved in Lean for {rule.property}")
    if rule.parts:
        raise Untranslatable("the rule Dodge is not proved in Lean for a pool in parts")
    context, board = Context(goal.bridge()), rule.board(goal.subject.collection)
    pool = context.reading.points(rule.pool)

    def languages(x: Points) -> list[Language]:
        return list(map(context.reading.where(X=x).language, rule.languages))

    if rule.property == "generatable":  # without a metric, the languages are all the same
        function = _function(context, pool, lambda x: languages(x)[0].points.text)
        played = _board(context, board, lambda x: languages(x)[0].points)
        member = _for_splitting(context, pool, lambda inner, x: inner.prove_member(languages(x)[0]))
        return f"Board.not_generatable {function}\n  {played}\n  {member}"

    def common(x: Points) -> Pointwise:
        return lambda p: both(*(each.points(p) for each in languages(x)), plain(TOP))

    function = _function(context, pool, lambda x: listed([m.points.text for m in languages(x)]))
    members = _for_splitting(
        context, pool, lambda inner, x: all_proved(list(map(inner.prove_member, languages(x))))
    )
    return (
        f"Board.not_nonUniformly {function} (fun _ => List.cons_ne_nil _ _)\n"
        f"  {_board(context, board, common)}\n  {members}"
    )


def _board(context: Context, board: Board, language: Callable[[Points], Pointwise]) -> str:
    """A point's key is its index, if that decides anything."""
    pool, fixed = map(context.reading.points, (board.pool, board.fixed))
    xs, js = (tuple(f"{s}{i}" for i in range(p.arity)) for s, p in (("x", fixed), ("j", pool)))
    moving = (board.on | board.off) & board.cell(variables(js))
    relation = Region(xs + js, moving.contains(variables(xs)))
    key, scope = context.reading.points(relation), context.reading.scope.with_variables(xs + js)
    binders = (
        f"({bracketed(', '.join(scope.variables[n] for n in names))} : {point_type(len(names))})"
        for names in (xs, js)
    )
    text = f"(fun {' '.join(binders)} => {scope.formula(relation.formula, relation.names)})"

    def for_point(arity: int, claim: Callable[[Point], Statement]) -> str:
        inner = context.inner()
        name, point = inner.point(arity)
        return f"(fun {name} => {inner.prove(claim(point))})"

    def for_pair(claim: Callable[[Points, Points, Point], Statement]) -> str:
        inner = context.inner()
        x, y = inner.unknown_set(pool.arity), inner.unknown_set(pool.arity)
        (name, point), given = (
            inner.point(fixed.arity),
            inner.assume(*(_splits(pool, s) for s in (x, y))),
        )
        return f"(fun {x.text} {y.text} {name} {given} => {inner.prove(claim(x, y, point))})"

    def same(x: Points, y: Points, p: Point) -> Statement:
        agree = pool.every(lambda j: implies(key(p + j), equivalent(x(j), y(j))))
        return implies(agree, language(x)(p), language(y)(p))

    def opposite(x: Points, y: Points, p: Point) -> Statement:
        differ = pool.every(lambda j: implies(key(p + j), pool(j), equivalent(x(j), denied(y(j)))))
        return implies(differ, language(x)(p), language(y)(p), fixed(p))

    parts = [
        f"(Board.mk (pool := {pool.text}) (key := {text}) (fixed := {fixed.text})",
        context.prove(pool.infinite),
        context.prove(fixed.finite),
        for_point(fixed.arity, lambda p: pool.finitely_many(lambda j: key(p + j))),
        for_point(pool.arity, lambda j: fixed.finitely_many(lambda p: key(p + j))),
        _for_splitting(
            context, pool, lambda inner, x: inner.prove(denied(fixed.finitely_many(language(x))))
        ),
        for_pair(same),
        for_pair(opposite),
    ]
    return "\n  ".join(parts) + ")"


def by_lure(goal: Goal, rule: Lure) -> str:
    if rule.pool is not None or rule.trailing:
        raise Untranslatable("the rule Lure is not proved in Lean with a pool or a trail")
    context = Context(goal.bridge())
    base, room, _ = map(context.reading.points, rule.ground(goal.subject.collection))
    phase = ge(variable("t"), 0) & rule.when

    def is_base_and(x: Points, language: Language) -> Pointwise:
        return lambda p: equivalent(language.points(p), either(base(p), x(p)))

    def limit(x: Points) -> Language:
        return context.reading.where(X=x).language(rule.limit)

    def limits(inner: Context, x: Points) -> str:
        return f"⟨{inner.prove_member(limit(x))}, {inner.prove(x.every(is_base_and(x, limit(x))))}⟩"

    inner = context.inner()
    t, x = inner.number(), inner.unknown_set(room.arity)
    now = context.reading.where(t=t, X=x)
    radius, decoy = now.value(rule.radius), now.language(rule.decoy)
    given = inner.assume(
        now.statement(phase), x.inside(lambda p: both(plain(near(radius, p)), room(p)))
    )
    claims = [
        x.every(lambda p: implies(plain(near(radius, p)), is_base_and(x, decoy)(p))),
        decoy.points.inside(lambda p: either(base(p), room(p))),
        x.finitely_many(lambda p: both(decoy.points(p), base(p))),
    ]
    decoys = ",\n  ".join([inner.prove_member(decoy), *map(inner.prove, claims)])
    later = context.inner()
    bound = later.number()
    beyond = both(now.statement(phase), plain(compared(bound, "<=", radius)))
    endless = later.prove(lambda forwards: quantified("exists", [t], beyond(forwards)))
    return "\n  ".join(
        [
            f"lured {base.text} {room.text}",
            _function(context, room, lambda x: limit(x).points.text),
            f"(fun {t} => {now.scope.formula(phase)}) (fun {t} => {now.scope.term(rule.radius)})",
            f"(fun {t} {x.text} => {decoy.points.text})",
            context.prove(room.infinite),
            f"(fun {bound} => {endless})",
            _for_splitting(context, room, limits),
            f"(fun {t} {x.text} {given} => ⟨{decoys}⟩)",
        ]
    )
