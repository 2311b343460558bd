"""Regexes against Python's `re`, and verdicts on strings against brute force."""

import random
import re
from itertools import combinations, islice, product

import pytest
from helpers import accepts, cli, collection, decide, seeds, value

import telltale
from collections_lib.errors import InputError
from collections_lib.lim.migration import from_format_1
from collections_lib.logic.regions import union
from verifier.kernel.budget import Inconclusive
from verifier.kernel.definitions.witnesses import Languages, Sample, Witness
from verifier.kernel.rules.cells import Cells
from verifier.kernel.rules.counting import Names
from verifier.kernel.rules.deduction import ByDefinition
from verifier.languages.finite import region_of
from verifier.languages.language import Language


def words(alphabet, longest):
    return ["".join(w) for size in range(longest + 1) for w in product(alphabet, repeat=size)]


def language(text, alphabet="ab"):
    return telltale.language(text, f'strings over "{alphabet}"')


def strings(*patterns, alphabet="ab"):
    lines = [f'language L{index} = regex "{pattern}"' for index, pattern in enumerate(patterns)]
    return "\n".join([f'domain strings over "{alphabet}"', *lines])


def random_regex(rng, depth):
    if depth == 0:
        return rng.choice(["a", "b", "c", "d", ".", "[ab]", "[^a]", "[b-z]", "[^a-c]", "()", "\\."])
    left, right = random_regex(rng, depth - 1), random_regex(rng, rng.randrange(depth))
    repeat = rng.choice(["*", "+", "?", "{2}", "{0}", "{1,3}", "{,2}", "{2,}"])
    return rng.choice([left + right, f"{left}|{right}", f"({left}){repeat}", f"({left}|){right}"])


@pytest.mark.parametrize("seed", range(120))
def test_regexes_mean_what_they_do_in_python(seed):
    rng = random.Random(seed)
    a, b = random_regex(rng, 3), random_regex(rng, 2)
    universe = words("abc", 4)
    left, right = ({w for w in universe if re.fullmatch(p, w)} for p in (a, b))
    for operator, expected in (
        ("union", left | right),
        ("inter", left & right),
        ("\\", left - right),
    ):
        # Format 1 allowed foreign letters and `a+b`, with the meaning that they have in Python.
        start = 'domain strings over "cab" language L = '
        text = from_format_1(f'{start}regex "{a}" {operator} regex "{b}"')
        found = language(text.removeprefix(start), "cab")
        first = found.first(len(expected) + 1)
        assert first[: len(expected)] == [w for w in universe if w in expected]
        assert all(len(w) > 4 for w in first[len(expected) :])
        assert (found & language('regex ".{0,4}"', "cab")).size() == len(expected)


def test_symbols_as_letters():
    alphabet = "()*-^] é"
    some = ["", "(*)", "^-]", " é"]
    finite = telltale.language(some, f'strings over "{alphabet}"')
    assert sorted(finite) == sorted(some) and finite == language(finite.to_lim(), alphabet)
    assert list(language('regex "[\\]^-]| "', alphabet)) == [" ", "-", "]", "^"]


def test_far_words_are_reached_without_listing_others():
    assert list(islice(language('regex ".{60}"'), 2)) == ["a" * 60, "a" * 59 + "b"]


@pytest.mark.parametrize(
    ("pattern", "offset", "message"),
    [
        ("a(b", 1, "never closed"),
        ("ab)", 2, "closes nothing"),
        ("a[b", 1, "never closed"),
        ("a[]", 1, "needs a letter"),
        ("[b-a]", 1, "backwards"),
        ("[[:alpha:]]", 1, "do not nest"),
        ("a|*", 2, "nothing to repeat"),
        ("a*?", 2, "use brackets"),
        ("a{2}{3}", 4, "use brackets"),
        ("a{3,2}", 1, "must not exceed"),
        ("a{k}", 1, "unknown name"),
        ("a{-1}", 1, "expected a count"),
        ("a{,}", 1, "expected a count"),
        ("^a", 0, "whole words"),
        ("a$", 1, "whole words"),
        ("(?=a)", 0, "look-arounds"),
        ("(a)\\1", 3, "not supported"),
        ("\\d", 0, "not supported"),
        ("a | b", 1, "white space"),
        ("a|ε", 2, "empty word"),
        ('\\"\\"(', 4, "never closed"),
        ("a{99999999999}", 1, "at most"),
        ("(a{200}){200}", 0, "written out"),
        ("(" * 101 + ")" * 101, 100, "nested deeper"),
    ],
)
def test_errors_point_into_the_regex(pattern, offset, message):
    with pytest.raises(InputError, match=message) as caught:
        collection(strings(pattern))
    where = caught.value.location
    assert (where.line, where.column) == (2, len('language L0 = regex "') + 1 + offset)


def test_an_automaton_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("verifier.kernel.theories.words.automata.MAX_STATES", 500)
    with pytest.raises(Inconclusive, match="too large"):
        language('regex ".*a.{40}"').is_finite()
    assert "too large" in decide(strings(".*b.{40}"), "closure_dimension").reason


@pytest.mark.parametrize("seed", seeds(15))
def test_verdicts_against_brute_force(seed):
    """Each language is some short words and some of three infinite, disjoint tails."""
    rng = random.Random(seed)
    short, tails = words("ab", 1), ["aa.*", "ab.*", "b.+"]
    sets = [{w for w in short + tails if rng.random() < 0.65} for _ in range(rng.randint(1, 4))]
    text = strings(*("|".join(sorted(each)) if each else "c" for each in sets))
    # A dead sample with noise can use one word of a tail for each language.
    universe = [*short, *(tail for tail in tails for _ in range(2))]
    for name, noise in (("closure_dimension", 0), ("noisy_closure_dimension", 1)):
        dead = [0]
        for size in range(1, len(universe) + 1):
            for sample in combinations(universe, size):
                space = [each for each in sets if sum(w not in each for w in sample) <= noise]
                dead += [size] if space and set.intersection(*space).isdisjoint(tails) else []
        assert value(text, name) == max(dead)
    infinite = all(not each.isdisjoint(tails) for each in sets)
    assert value(text, "infinite_languages") is infinite
    assert value(text, "eventually_unbounded_closure") is infinite
    assert value(text, "common_core") is not set.intersection(*sets).isdisjoint(tails)
    assert value(text, "weak_angluin") is value(text, "finite_thickness") is True
    assert value(text, "list_size") == 1
    samples, domain = decide(text, "angluin").rule.witness.samples, collection(text).domain
    for index, own in enumerate(sets):
        parts = [each.points for each in samples if each.case[0] == f"L{index}"]
        tell_tale = list(Language(union(parts), domain)) if parts else []
        met = {p for p in short + tails for word in tell_tale if re.fullmatch(p, word)}
        assert met <= own and not any(met <= other < own for other in sets)


def test_a_dimension_of_any_size():
    text = strings(".{0,100}|a*", ".{0,100}|b*", alphabet="abc")
    assert value(text, "closure_dimension") == (3**101 - 1) // 2


NESTED = strings("a*|b", "a*", "(aa)*|b", "b*")
FAMILY = 'domain strings over "ab" language L = regex "a*" union F for finite F subset regex "b*"'


def finite(text, name):
    chosen = Languages("L", members=(collection(text).family(name).generic(),))
    return ByDefinition("infinite_languages", False, Witness(languages=(chosen,)))


def tell_tales(**sets):
    domain = collection(NESTED).domain
    samples = (Sample("T", (name,), region_of(each, domain)) for name, each in sets.items())
    return ByDefinition("angluin", True, Witness(samples=tuple(samples)))


def dimension(size, noisy=False):
    return Cells(size, exact=True, level=int(noisy))


@pytest.mark.parametrize(
    ("text", "rule", "accepted"),
    [
        (NESTED, ByDefinition("infinite_languages", True), True),
        (NESTED, ByDefinition("infinite_languages", False), False),
        (NESTED, finite(NESTED, "L0"), False),
        (NESTED, finite('domain strings over "ab" language Other = {"a"}', "Other"), False),
        (strings("a*", "b?"), ByDefinition("infinite_languages", True), False),
        (strings("a*", "b?"), finite(strings("a*", "b?"), "L1"), True),
        (NESTED, tell_tales(L0=("a", "b")), True),
        (NESTED, tell_tales(L0=("aa", "b")), False),
        (NESTED, tell_tales(L0=("bb",)), False),
        (NESTED, tell_tales(L0=("z",)), False),
        (NESTED, tell_tales(L1=("a", "b")), False),
        (NESTED, tell_tales(), False),
        (NESTED, dimension(2), True),
        (NESTED, dimension(1), False),
        (NESTED, dimension(3), False),
        (NESTED, dimension(0), False),
        (NESTED, Cells(1), False),
        (NESTED, dimension(4, noisy=True), True),
        (NESTED, dimension(5, noisy=True), False),
        (NESTED, ByDefinition("common_core", False), True),
        (NESTED, ByDefinition("common_core", True), False),
        (NESTED, Names("finitely_many"), True),
        (FAMILY, Names("finitely_many"), False),
        (FAMILY, tell_tales(), False),
        (FAMILY, dimension(0), False),
    ],
)
def test_the_kernel_rejects_near_misses(text, rule, accepted):
    assert accepts(text, rule) is accepted


@pytest.mark.parametrize(
    ("name", "value"), [("angluin", True), ("closure_dimension", 0), ("finite_thickness", False)]
)
def test_a_family_with_a_finite_set_is_decided(name, value):
    assert decide(FAMILY, name).value == value


def test_a_certificate_is_checked_again(tmp_path):
    path = tmp_path / "proof.json"
    assert cli("check", "no_letter_twice", "--certificate", path).code == 0
    assert cli("verify", path).code == 0
    path.write_text(path.read_text().replace("65", "64"))
    assert cli("verify", path).code == 1


@pytest.mark.parametrize("numbers", ["{1, 2}", "N", "{ x : x > 3 }"])
def test_numbers_are_not_words(numbers):
    with pytest.raises(InputError, match="words, not numbers"):
        collection(f'domain strings over "ab" language L = regex "a*" union {numbers}')
