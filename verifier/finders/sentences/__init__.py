"""The search for a witness for any property that a sentence defines.

The kernel splits the sentence into cases, by the families of its universal languages. Each case
gets the method that fits its shape and its own families. The witnesses for all the cases add up to
one for the sentence, and a counterexample to any is one for its negation.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from msgspec.structs import replace

from collections_lib.collection import Collection
from collections_lib.logic.formulas import Formula
from collections_lib.logic.sentences import Binder, mentioned_properties, parts, relaxed, signs
from collections_lib.properties import DEFINED
from verifier.finders.asking import Asker
from verifier.finders.members import among_slices, linear_families
from verifier.finders.sentences import samples, skolem, subsets, words
from verifier.finders.sentences.goals import Goal, Outcome, Outcomes, integers_of
from verifier.finders.sentences.naming import named
from verifier.finders.shortcuts import MAX_NAMED_SINGLES
from verifier.kernel.budget import Inconclusive, spend
from verifier.kernel.definitions import definition
from verifier.kernel.definitions.reduction import Reduction
from verifier.kernel.definitions.witnesses import ANY_SINGLE, Witness
from verifier.kernel.proof import Rule
from verifier.kernel.rules.deduction import ByDefinition
from verifier.solvers.prove import has_patterns, proves
from verifier.solvers.tentative import tentatively
from verifier.verdict import Guess, Undecided


def by_definition(inquiry: Asker, name: str) -> Iterator[Rule | Guess]:
    collection = inquiry.collection
    sentence = definition(collection, name)
    assert isinstance(sentence, Formula)
    known = {each: inquiry.value(each) for each in mentioned_properties(sentence)}
    base = Witness(premises=tuple((n, v) for n, v in known.items() if isinstance(v, bool)))
    # A sentence that says that something exists is searched through its negation.
    value = not (
        isinstance(sentence, Binder) and sentence.kind == "exists" and sentence.sort != "sample"
    )

    def reduce_by(on: Collection, witness: Witness, negated: bool = False, /) -> Reduction:
        return ByDefinition(name, value != negated, witness).reduction(on)

    def rules(outcomes: Outcomes) -> Iterator[Rule | Guess]:
        for outcome in outcomes:
            found = ByDefinition(name, value == outcome.holds, outcome.witness)
            sure = outcome.sure and len(base.premises) == len(known)
            if name not in DEFINED:
                if not sure and inquiry.attempt(found) is None:
                    continue
                yield from _with_values(collection, sentence, found)
            yield found if sure else Guess(found)

    reason = "no witness was proved, for the definition or against it"
    universal = sentence if value else ~sentence
    try:
        yield from rules(search(collection, universal, reduce_by, base, root=inquiry.root))
    except Undecided as error:
        reason = error.reason
    yield from rules(_through_relaxation(collection, universal, reduce_by, base))
    # Over the integers, the built-in definitions are better served without.
    is_automatic = collection.features == {"words"} and not has_patterns(collection)
    if is_automatic or not (collection.features or name in DEFINED):
        yield from rules(_by_the_solver(sentence, base))
    missing = [inquiry.verdict(each) for each, found in known.items() if found is None]
    lacking = (f"{v.property}, which is {v.status.replace('_', ' ')}" for v in missing)
    raise Undecided(f"it depends on {'; and on '.join(lacking)}" if missing else reason)


def _through_relaxation(
    collection: Collection, sentence: Formula, reduce_by: Callable[..., Reduction], base: Witness
) -> Outcomes:
    """For a sample that may also be too large, as in `closure(T) == L`.

    A counterexample to the relaxed sentence is one to this. Its samples may serve this one too.
    """
    found = (part for part, _ in parts(sentence) if isinstance(part, Binder))
    asked = (b for b in found if (b.kind, b.sort, b.most) == ("exists", "sample", None))
    names = tuple(dict.fromkeys(b.name for b in asked if len(signs(b.body, b.name)) == 2))
    weaker = relaxed(sentence, names)

    def reduce_weaker(on: Collection, witness: Witness, negated: bool = False, /) -> Reduction:
        return Reduction(on, ~weaker if negated else weaker, witness)

    with suppress(Undecided):
        for outcome in search(collection, weaker, reduce_weaker, base) if names else ():
            witness = outcome.witness
            if outcome.holds:
                cases = {case.scene.families for case in reduce_by(collection, base).cases()}
                yield Outcome(True, samples.merged(witness, cases), sure=False)
            else:
                yield Outcome(False, witness + Witness(relaxed=names), sure=False)


def _by_the_solver(sentence: Formula, base: Witness) -> Outcomes:
    """Over a linear or automatic collection a monotone sentence is first-order, and so decided."""
    found = (part for part, _ in parts(sentence) if isinstance(part, Binder))
    samples = tuple(dict.fromkeys(each.name for each in found if each.sort == "sample"))
    for holds in (True, False):
        yield Outcome(holds, base + Witness(unopened=samples), sure=False)


def _with_values(collection: Collection, sentence: Formula, rule: ByDefinition) -> Iterator[Guess]:
    """The same proof, with a value for more of its existential quantifiers."""

    def reduce_by(witness: Witness, negated: bool = False, /) -> Reduction:
        return ByDefinition(rule.property, rule.value != negated, witness).reduction(collection)

    if (witness := named(sentence, reduce_by, rule.witness)) != rule.witness:
        yield Guess(replace(rule, witness=witness))


def search(
    collection: Collection,
    sentence: Formula,
    reduce_by: Callable[..., Reduction],
    base: Witness,
    root: Collection | None = None,
    settled: dict[tuple[str, ...], Outcome] | None = None,
) -> Outcomes:
    """Witnesses against the sentence, and at last one for it if every case holds.

    If the collection is a view of a `root`, that is the one whose file states witnesses.
    For a run of ever weaker sentences, `settled` keeps the cases that hold, by their families.
    """
    shared = base + Witness(singles=_at_once(collection, sentence))
    goals = goals_of(collection, sentence, reduce_by, shared)
    found = stated_outcomes(root or collection, goals)
    found |= {
        g: settled[g.scene.families] for g in goals if settled and g.scene.families in settled
    }
    left = [goal for goal in goals if goal not in found]
    problem = None
    sliced = "nonlinear" in collection.features and "words" not in collection.features
    # Beside sets, the linear members give inner values far sooner than guesses do.
    early = {goal for goal in left if sliced and "sets" in goal.features and goal.inner}
    yield from _against_slices(collection, sentence, reduce_by, base, early) if early else ()
    # A quick look for a counterexample to each case comes before any long search.
    for method, goal in [
        *((_at_a_glance, g) for g in left),
        *((_settle, g) for g in left),
    ]:
        try:
            for outcome in method(goal):
                if outcome.holds:
                    found[goal] = outcome
                    break
                yield replace(outcome, witness=base + outcome.witness)
        except (Inconclusive, OverflowError) as error:
            spend(0)  # raises if it was the caller's limit that ended the search
            problem = problem or str(error)
    if settled is not None:
        settled |= {goal.scene.families: outcome for goal, outcome in found.items()}
    if len(found) == len(goals):
        witness = samples.readable({goal: found[goal].witness for goal in goals})
        yield Outcome(True, shared + witness, all(each.sure for each in found.values()))
        return
    if sliced and (late := set(goals).difference(found, early)):
        yield from _against_slices(collection, sentence, reduce_by, base, late)
    unsettled = next(goal for goal in goals if goal not in found)
    case = ", ".join(unsettled.scene.families)
    if problem or case:
        raise Undecided(problem or f"no witness was proved, either way, for the case {case}")


def goals_of(
    collection: Collection, sentence: Formula, reduce_by: Callable[..., Reduction], base: Witness
) -> list[Goal]:
    """Cases with few parameters go first: they are cheapest, and most often fail."""
    reducer = partial(reduce_by, collection)

    def cost(goal: Goal) -> tuple[bool, bool, int]:
        # Beside sets, a family is most often its own rival.
        apart = "sets" in goal.features and len(set(goal.scene.families)) > 1
        return "nonlinear" in goal.features, apart, len(integers_of(goal.outer))

    return sorted((Goal(sentence, reducer, base, c) for c in reducer(base).cases()), key=cost)


def stated_outcomes(root: Collection, goals: list[Goal]) -> dict[Goal, Outcome]:
    """The cases that a witness in the file serves."""
    if not root.conjectures:
        return {}
    from verifier.finders.stated import stated_for  # most files state none

    found = {}
    for goal in goals:
        for witness in stated_for(root, goal):
            with tentatively(OverflowError):
                if goal.holds(witness):
                    found[goal] = Outcome(True, witness)
                    break
    return found


def _at_a_glance(goal: Goal) -> Outcomes:
    if "nonlinear" in goal.features and "words" not in goal.features:
        from verifier.finders.nonlinear.sentences import at_a_glance

        return at_a_glance(goal)
    return words.at_a_glance(goal) if "words" in goal.features else subsets.at_a_glance(goal)


def _settle(goal: Goal) -> Outcomes:
    if "words" in goal.features:
        if words.has_a_method(goal):
            return words.settle(goal)
        from verifier.finders.sentences import patterns  # it loads the automata

        return patterns.settle(goal)
    if "nonlinear" in goal.features:
        from verifier.finders.nonlinear.sentences import settle  # linear files do not wait for it

        return settle(goal)
    if subsets.target(goal) is not None:
        direct = skolem.briefly(goal) if goal.outer and not goal.waiting else ()
        return chain(direct, subsets.settle(goal))
    return samples.settle(goal) if goal.waiting else skolem.settle(goal)


def _against_slices(
    collection: Collection,
    sentence: Formula,
    reduce_by: Callable[..., Reduction],
    base: Witness,
    unsettled: set[Goal],
) -> Outcomes:
    """A counterexample among the members that are linear may be one for the whole collection."""
    sliced = replace(collection, families=tuple(linear_families(collection)))
    cases = {goal.scene.families for goal in unsettled if "nonlinear" in goal.features}
    for goal in goals_of(sliced, sentence, reduce_by, base) if sliced.families else ():
        if goal.scene.families in cases and "nonlinear" not in goal.features:
            inner = among_slices(collection, goal.case.goal)
            with tentatively(OverflowError):
                for outcome in _settle(goal):
                    own = {each.of for each in inner.languages}
                    kept = tuple(each for each in outcome.witness.languages if each.of not in own)
                    if not outcome.holds:
                        witness = base + replace(outcome.witness, languages=kept) + inner
                        yield Outcome(False, witness, sure=False)


def _at_once(collection: Collection, sentence: Formula) -> tuple[str, ...]:
    """With many single languages, the one that is asked to contain a sample is any of them."""
    singles = sum(not family.parameters for family in collection.families)
    if singles <= MAX_NAMED_SINGLES or "words" in collection.features:
        return ()
    empty = replace(collection, families=collection.families[:1])
    cases = list(Reduction(empty, sentence, Witness()).cases())
    inner = [
        n
        for c in cases
        for w in c.scene.waiting[:1]
        for n, _ in c.scene.universals[len(w.before.universals) :]
    ]
    names = tuple(dict.fromkeys(inner))
    trial = Reduction(empty, sentence, Witness(singles=names))
    arbitrary = [case for case in trial.cases() if ANY_SINGLE in case.scene.families]
    if "nonlinear" in empty.features:
        return ()
    return names if all(proves(trial.obligations(case)) for case in arbitrary) else ()
