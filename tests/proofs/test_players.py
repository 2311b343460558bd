"""The players of the other games win them: on small random collections, and in the catalogue."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from helpers import collection, seeds

from telltale import InputError, hunt, play, replay
from telltale.games import verify_trace
from verifier.oracles import Oracles
from verifier.oracles.derivatives import derivative

# Past the exceptions each language has period 3, so this window decides everything.
EXCEPTIONS, WINDOW = 6, range(12)
SEEDS = [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in seeds(18, 2))]


class Small:
    """A few random languages, as a collection and as Python sets on the window."""

    def __init__(self, seed):
        random, self.sets, lines = Random(seed), {}, ["domain N"]
        for name in "ABCD"[: random.randint(2, 4)]:
            classes = random.sample(range(3), random.randint(1, 2))
            early = {x for x in range(EXCEPTIONS) if (x % 3 in classes) != (random.random() < 0.2)}
            self.sets[name] = early | {x for x in WINDOW[EXCEPTIONS:] if x % 3 in classes}
            late = " or ".join(f"x % 3 == {each}" for each in classes)
            lines.append(
                f"language {name} = {{ x : x >= {EXCEPTIONS} and ({late}) }} union {early or {}}"
            )
        self.collection, self.seed = collection("\n".join(lines)), seed

    def runs(self, generator, notion, rounds=40, **rules):
        for name in self.sets:
            options = {"enumeration": "shuffled", "seed": self.seed, "notions": notion, **rules}
            trace = play(self.collection, generator, name, rounds, **options)
            yield name, trace, trace.notions[notion]

    def meet(self, sample=(), noise=0):
        fitting = [each for each in self.sets.values() if len(set(sample) - each) <= noise]
        return set.intersection(*fitting) if fitting else None


small = cache(Small)


def is_infinite(points):
    return max(points, default=0) >= EXCEPTIONS


def folded(point):
    return point if point < EXCEPTIONS else EXCEPTIONS + point % 3


@pytest.mark.parametrize("seed", SEEDS)
def test_tolerant(seed):
    for name, trace, score in small(seed).runs("tolerant", "generation", 60, noise=2, omissions=2):
        assert score.held_from <= 40
        for round, point in list(enumerate(trace.tally.outputs, 1))[score.held_from - 1 :]:
            assert (
                folded(point) in small(seed).sets[name] and point not in trace.enumeration[:round]
            )


@pytest.mark.parametrize("seed", SEEDS)
def test_noisy_closure_speaks_as_soon_as_it_safely_can(seed):
    case, noise = small(seed), 1 + seed % 2
    for _, trace, score in case.runs("noisy_closure", "generation", 24, noise=noise):
        shown = [folded(point) for point in trace.enumeration]

        def is_safe(size, shown=shown):
            fitting = [
                s for s in case.sets.values() if sum(x not in s for x in shown[:size]) <= noise
            ]
            return is_infinite(set.intersection(*fitting))

        assert (score.held_from, trace.tally.mistakes) == (next(filter(is_safe, range(1, 25))), 0)


@pytest.mark.parametrize("kind", ["mistakes", "membership"])
@pytest.mark.parametrize("seed", SEEDS)
def test_feedback_errs_once_for_each_earlier_language_at_most(seed, kind):
    for name, trace, score in small(seed).runs("feedback", "generation", feedback=kind, noise=1):
        assert score.status == "held"
        assert trace.tally.mistakes <= "ABCD".index(name)


@pytest.mark.parametrize("seed", SEEDS)
def test_sample_free_and_memoryless_win_exactly_where_that_is_possible(seed):
    case = small(seed)
    runs = list(case.runs("sample_free", "sample_free_generation", 20))
    assert len({trace.tally.outputs for _, trace, _ in runs}) == 1
    assert all((s.held_from or 99) <= 10 for *_, s in runs) == is_infinite(case.meet())
    possible = all(is_infinite(case.meet([x])) for x in set.union(*case.sets.values()))
    runs = case.runs("memoryless", "infinite_coverage", 16)
    assert all(score.held_from == 1 for *_, score in runs) == possible


def order(language, sets):
    return max((1 + order(other, sets) for other in sets if language < other), default=0)


@pytest.mark.parametrize("seed", SEEDS)
def test_learners(seed):
    case = small(seed)
    bound = max(order(each, case.sets.values()) for each in case.sets.values())
    for name, trace, score in case.runs("cautious", f"mind_changes({bound})", 20):
        assert (score.status, case.sets[trace.outputs[-1].guess]) == ("held", case.sets[name])
    assert all(
        score.status == "held" for *_, score in case.runs("list", "list_identification(1)", 20)
    )
    for name, trace, score in case.runs("detector", "hallucination_detection", 20, candidate="A"):
        assert score.status == "held"
        assert trace.outputs[-1].hallucinates == (not case.sets["A"] <= case.sets[name])


@pytest.mark.parametrize(
    "languages",
    [
        ["N \\ {0}", "N \\ {0, 1}", "N \\ {2}"],
        ["{ x : x % 3 != 0 }", "{ x : x % 3 != 1 }", "{ x : x % 3 != 2 }"],
        ["{3..}", "{2..}", "{5..}"],
    ],
)
def test_contrastive_against_every_fixed_partner(languages):
    text = "domain N\n" + "\n".join(
        f"language {n} = {s}" for n, s in zip("ABC", languages, strict=True)
    )
    source = collection(text)
    for target in Oracles(source).languages():
        for partner in (x for x in range(5) if x not in target):
            pairs = ({point, partner} for point in target)
            trace = play(
                source,
                "contrastive",
                target,
                12,
                pairs=True,
                enumeration=pairs,
                notions="identification",
            )
            assert (trace.notions["identification"].held_from or 99) <= 8


def members(source, count):
    return [each.name for each in islice(Oracles(source).languages(), count)]


def test_derivatives():
    holes = derivative(collection("two_holes_and_n"), subsets=True)
    assert members(holes, 4) == ["All", "L(0, 0)", "L(1, 1)", "L(2, 2)"]
    assert members(derivative(holes, subsets=True), 4) == ["All"]
    rays = collection("thresholds")
    assert not derivative(rays, subsets=True).families
    assert members(derivative(rays, subsets=False), 2) == ["Ray(1)", "Ray(2)"]


WINNERS = [
    (
        "tolerant",
        "generation",
        {"noise": 2, "omissions": 1},
        "co_singletons rays_and_z cones cofinite word_prefixes multiples",
    ),
    (
        "noisy_closure",
        "generation",
        {"noise": 2},
        "thresholds rays_and_z octants half_line_plus_finite word_prefixes",
    ),
    ("feedback", "generation", {"feedback": "mistakes"}, "cofinite progressions word_prefixes"),
    ("feedback", "infinite_coverage", {"feedback": "membership"}, "cofinite progressions cones"),
    ("sample_free", "sample_free_generation", {}, "thresholds cofinite cones word_co_singletons"),
    ("memoryless", "infinite_coverage", {}, "thresholds word_prefixes"),
    (
        "list",
        "list_identification(2)",
        {},
        "co_singletons rays_and_z thin_tower word_co_singletons squares_tower",
    ),
    ("list", "list_identification(3)", {}, "two_holes_and_n"),
    ("cautious", "finite_identification", {}, "evens_and_odds"),
    ("cautious", "mind_changes(1)", {}, "evens_and_one_more"),
    ("contrastive", "identification", {"pairs": True}, "co_singletons_alone thresholds"),
    ("detector", "hallucination_detection", {"candidate": "{2, 4, 6}"}, "thresholds multiples"),
]


@pytest.mark.parametrize(
    ("generator", "notion", "rules", "entry"),
    [
        pytest.param(generator, notion, rules, entry, marks=[pytest.mark.slow] * bool(place))
        for generator, notion, rules, entries in WINNERS
        for place, entry in enumerate(entries.split())
    ],
)
def test_the_catalogue(generator, notion, rules, entry):
    found = hunt(entry, generator, notion, 3, 36, enumeration="shuffled", **rules)
    assert all((run.score.held_from or 99) <= 24 for run in found.runs)
    assert verify_trace(found.to_json() | {"worst": found.worst.to_json()})


def test_the_list_keeps_the_target_when_many_languages_lie_between():
    source = collection("""domain N
    language Top = N language Next = {1..} language All = {2..}
    language L = {2..} \\ {a..b} for a in {3..}, b in {a..a + 2}""")
    order = [2, *range(7, 60), 3, 4, 5, 6]
    trace = play(source, "list", "All", 70, enumeration=order, notions="list_identification(2)")
    assert trace.notions["list_identification(2)"].held_from == 3
    assert trace.tally.mind_changes >= 3


@pytest.mark.parametrize(
    ("entry", "generator", "why"),
    [
        ("thresholds", "feedback", "feedback"),
        ("thresholds", "contrastive", "pairs"),
        ("thresholds", "detector", "candidate"),
        ("thresholds", "cautious", "mind changes"),
        ("cofinite", "list", "list size"),
        ("co_singletons", "noisy_closure", "dimension"),
        ("finite_sets", "tolerant", "not defined"),
    ],
)
def test_a_player_refuses_a_game_that_it_cannot_win(entry, generator, why):
    with pytest.raises(InputError, match=why):
        play(
            entry,
            generator,
            members(collection(entry), 3)[-1],
            3,
            noise=int(generator == "noisy_closure"),
        )


@pytest.mark.parametrize("entry", ["cofinite", "two_holes_and_n"])
@pytest.mark.parametrize("phases", [4, pytest.param(10, marks=pytest.mark.slow)])
def test_critical_is_fooled_by_late_decoys(entry, phases):
    trace = replay(entry, "critical", "exact_breadth", phases)
    assert trace.outcome == "fooled"
    assert verify_trace(trace)


def test_critical_recovers_from_a_gap_that_is_only_a_delay():
    order = [x for x in range(200) if x != 90]
    trace = play("cofinite", "critical", "L({})", 220, enumeration=order, notions="exact_breadth")
    assert trace.notions["exact_breadth"].failures == ((192, 199),)
