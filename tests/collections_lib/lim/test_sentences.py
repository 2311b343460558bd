"""Sentences, and the statements `property`, `claim` and `use`: their meanings and their errors."""

import operator
import os
from itertools import combinations, product

import pytest

import telltale
from collections_lib.domains import Domain
from collections_lib.errors import InputError
from collections_lib.lim.bracketing import bracketed
from collections_lib.lim.fragments import Fragments
from collections_lib.lim.printing import format_tuple
from collections_lib.lim.reader import read_file, read_text
from collections_lib.lim.sentences import read_sentence
from collections_lib.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_USED_FILES
from collections_lib.logic.evaluation import holds
from collections_lib.logic.formulas import Predicate, Quantified
from collections_lib.logic.regions import set_atoms, unknown_set
from collections_lib.logic.sentences import Binder, Count, Supremum, every, parts, some
from verifier.validation import validate

N, PLANE, WORDS = Domain("N"), Domain("N", 2), Domain("strings", 1, "ab")
HEAD = "domain N\nlanguage All = N\nlanguage L = {i..} for i in N\n"


def subsets(points):
    return [frozenset(c) for size in range(len(points) + 1) for c in combinations(points, size)]


def value(sentence, languages, numbers=(0, 1, 2)):
    """By brute force, in a world that has only these integers."""

    def members(points, values, sets):
        return [
            point
            for point in product(numbers, repeat=points.arity)
            if true(points.formula, values | dict(zip(points.names, point, strict=True)), sets)
        ]

    def true(formula, values, sets):
        return holds(formula, values, lambda part, at: oracle(part, at, sets))

    def oracle(part, values, sets):
        if isinstance(part, Predicate):
            point = tuple(
                values[min(x.free)] if x.sort == "word" else x.value(values) for x in part.arguments
            )
            holding = point[0] == point[1] if part.kind == "same" else point in sets[part.name]
            return holding == part.truth
        if isinstance(part, Count):
            return (len(members(part.points, values, sets)) >= part.least) == part.truth
        if isinstance(part, Quantified) or not part.binds_set:
            names = part.names if isinstance(part, Quantified) else [part.name]
            rows = product(numbers, repeat=len(names))
            cases = [(values | dict(zip(names, row, strict=True)), sets) for row in rows]
        else:
            options = languages
            if part.sort == "sample":
                options = subsets(members(part.within, values, sets))
                options = [each for each in options if part.most is None or len(each) <= part.most]
            cases = [(values, sets | {part.name: each}) for each in options]
        return {"exists": any, "forall": all}[part.kind](true(part.body, *case) for case in cases)

    if isinstance(sentence, Supremum):
        samples = subsets(members(sentence.within, {}, {}))
        good = (each for each in samples if true(sentence.body, {}, {sentence.name: each}))
        return max(map(len, good), default=0)
    return true(sentence, {}, {})


def closure(sample, languages, world):
    return frozenset(world).intersection(*[each for each in languages if sample <= each])


# Each of these is about the languages `c` in the world of points `w`, and serves every domain.
MEANINGS = {
    "forall language K, M: K subset M -> K == M": lambda c, w: not any(k < m for k in c for m in c),
    "exists language K, M, P: K ⊊ M proper subset P": lambda c, w: any(
        k < m < p for k in c for m in c for p in c
    ),
    "exists language K, language M: K != M and K inter M = {}": lambda c, w: any(
        k != m and not k & m for k in c for m in c
    ),
    "forall language K: exists finite T subset K: |T| <= 1 and closure(T) = K": lambda c, w: all(
        any(len(t) <= 1 and closure(t, c, w) == k for t in subsets(k)) for k in c
    ),
    "forall language K, x in K: exists language M: x not in M": lambda c, w: all(
        any(x not in m for m in c) for k in c for x in k
    ),
    "exists x, y in domain: x != y and not consistent({x, y})": lambda c, w: any(
        not any({x, y} <= k for k in c) for x, y in combinations(w, 2)
    ),
    "|{ x : exists language K: x in K }| == 2": lambda c, w: len(frozenset().union(*c)) == 2,
    "exists language K: 1 < |{ x in K : forall language M: x in M }|": lambda c, w: (
        len(closure(frozenset(), c, w)) > 1
    ),
    "exists language K, M, finite T ⊆ K: T ⊆ M and K \\ M != {} and |T| > 1": lambda c, w: any(
        len(k & m) > 1 and k - m for k in c for m in c
    ),
    "exists x in domain, finite U subset closure({x}): |U| = 2": lambda c, w: any(
        len(closure({x}, c, w)) >= 2 for x in w
    ),
    "{ x : exists y in domain: y != x and x in closure({y}) } = {}": lambda c, w: all(
        closure({y}, c, w) <= {y} for y in w
    ),
    "sup |T| for finite T where consistent(T) and closure(T) != domain": lambda c, w: max(
        (len(k) for k in c if len(k) < len(w)), default=0
    ),
}


@pytest.mark.parametrize("text", MEANINGS)
@pytest.mark.parametrize("domain", [N, PLANE, WORDS], ids=str)
def test_a_sentence_means_what_it_says(text, domain):
    numbers = (0, 1, 2) if domain.arity == 1 else (0, 1)
    world = list(product(numbers, repeat=domain.arity))
    sets = subsets(world)
    collections = [*combinations(sets, 1), *combinations(sets, 2), *combinations(sets, 3)]
    sentence, seen = read_sentence(text, domain), set()
    singletons = [frozenset([point]) for point in world]
    for languages in [singletons, *collections[:: len(collections) // 40]]:
        seen.add(expected := MEANINGS[text](languages, world))
        assert value(sentence, languages, numbers) == expected, languages
    assert len(seen) > 1


@pytest.mark.parametrize(
    ("symbol", "compare"),
    {
        "<": operator.lt,
        "≤": operator.le,
        "=": operator.eq,
        "!=": operator.ne,
        ">=": operator.ge,
        ">": operator.gt,
    }.items(),
)
def test_a_size_is_compared_on_either_side(symbol, compare):
    for bound, size in product(range(-1, 4), range(4)):
        languages = [{(x,) for x in range(size)}]
        left = read_sentence(f"exists language K: |K| {symbol} {bound}", N)
        right = read_sentence(f"exists language K: {bound} {symbol} |K|", N)
        assert value(left, languages) == compare(size, bound)
        assert value(right, languages) == compare(bound, size)


def binders(text, domain=N):
    return [part for part, _ in parts(read_sentence(text, domain)) if isinstance(part, Binder)]


def test_the_tree_of_a_tell_tale_condition():
    k, t, m = (unknown_set(name, 1) for name in "KTM")
    body = t.inside(m).implies(~(m.inside(k) & (k - m).inhabited()) | ~k.infinite())
    found = read_sentence(
        "forall language K: exists finite T subset K: forall language M:"
        " T subset M -> not M proper subset K or finite(K)",
        N,
    )
    assert found == every("language", "K", some("sample", "T", every("language", "M", body), k))


@pytest.mark.parametrize(
    ("text", "domain", "names"),
    [
        ("(exists language K: 0 in K) and (exists language K, K_2: K = K_2)", N, "K K_3 K_2"),
        ("consistent({1}) and consistent({2}) and exists language V: 0 in V", N, "V_2 V_3 V"),
        ("forall finite W: finite(closure(W))", N, "W W_2"),
        ("forall language K, x in K, (a, b) in K: x != (a, b)", PLANE, "K x_1 x_2 a b"),
        ("forall x in domain, x_1 in N: x != (x_1, 0)", PLANE, "x_1_2 x_2 x_1"),
        ("forall x in N: finite({ y : exists z in N: y + z = x })", N, "x"),
    ],
)
def test_quantifiers_have_distinct_names_and_keep_the_users(text, domain, names):
    assert [each.name for each in binders(text, domain)] == names.split()


def test_the_range_of_a_sample_has_no_binder():
    assert binders("exists finite T: true", PLANE)[0].within == PLANE.region
    assert binders("exists finite T subset closure({0}): true")[0].within == N.region
    beyond = read_sentence("exists finite T subset closure({0}) union {-1}: -1 in T", N)
    assert value(beyond, [{(0,)}], (-1, 0))


def test_words_are_compared_with_words():
    for text, word in (('"ab" in K', '"ab"'), ('"a" * "b"^2 in K', '"abb"')):
        (atom,) = set_atoms(read_sentence(f"forall language K: {text}", WORDS).body)
        assert format_tuple(atom.arguments) == word


@pytest.mark.parametrize(
    ("text", "domain", "place", "reason"),
    [
        ("forall language K: K subset M", N, "M", "unknown name 'M'"),
        ("forall language K: K", N, "K", "not true or false"),
        ("forall language K: K + 1 > 2", N, "> 2", "sets are compared"),
        ("forall language K: K in K", N, "K in", "a set is not a point"),
        ("forall language K: K <= K", N, "<=", "sets are compared with"),
        ("forall language K, x in K: x subset K", N, "x subset", "is a number"),
        ("forall language K: exists finite K: true", N, "K:", "already has a meaning"),
        ("forall x in N: finite({ x : x > 0 })", N, "x : ", "already has a meaning"),
        ("forall language K, x, y in K: x = y", N, "x, y", "start a second"),
        ("forall x: x > 0", N, "x:", "ranges over"),
        ("forall infinite T: true", N, "infinite", "languages, finite sets or points"),
        ("forall language K: |K| <= 101", N, "101", "limit of 100"),
        ("forall language K, n in N: |K| <= n", N, "n", "compared with a constant"),
        ("forall language K, M: |K| <= |M|", N, "|M|", "with a constant"),
        ("forall language K: |K| + 1 < 3", N, "|K|", "with a constant"),
        ("closure_dimension", N, "closure", "is a number"),
        ("anglin", N, "anglin", "did you mean 'angluin'"),
        ("consistent({1}, {2})", N, "consistent", "takes one set"),
        ("finite(closur({1}))", N, "closur", "did you mean 'closure'"),
        ("sup |T| for finite U where true", N, "finite", "write: sup |T| for finite T"),
        ("not sup |T| for finite T", N, "|T", "the whole of a property"),
        ("forall language K: K subset N", PLANE, "N", "wrong arity"),
        ("forall x in domain: x + 1 > 0", PLANE, "x + 1", "a point with 2 coordinates"),
        ("forall x in domain: x + 1 > 0", WORDS, "x + 1", "is a word"),
        ("forall x, y in domain: x < y", WORDS, "<", "words have several orders"),
        ("forall language K: 0 in K", WORDS, "0", "expected a word"),
        ("forall language K, i in N: i in K", WORDS, "i in K", "expected a word"),
        ("forall language K: K subset N", WORDS, "N", "words, not numbers"),
        ("forall x in domain: x in N", WORDS, "x in N", "is a word"),
        ("forall x in domain: x == 3", WORDS, "3", "expected a word"),
    ],
)
def test_a_bad_sentence_gets_its_place_and_reason(text, domain, place, reason):
    with pytest.raises(InputError) as caught:
        read_sentence(text, domain)
    assert reason in caught.value.message
    assert caught.value.location.column == text.rindex(place) + 1


def test_a_sentence_that_doubles_at_each_level_is_refused():
    text = "true"
    for level in range(25):
        text = f"{{ x{level} : x{level} in closure({{{level}}}) and {text} }} == domain"
    with pytest.raises(InputError, match="written out"):
        read_sentence(text, N)


@pytest.mark.parametrize(
    "points",
    [
        "domain",
        "closure({1})",
        "{ x : consistent({x}) }",
        "{ x : exists language K: x in K }",
        "{ x : exists finite T: x in T }",
    ],
)
def test_only_a_sentence_has_these_forms(points):
    for statement in ("let", "language"):
        with pytest.raises(InputError, match=r"4:\d+: .* can only stand in a 'property'"):
            read_text(f"{HEAD}{statement} A = {points}")
    with pytest.raises(InputError, match="can only stand in"):
        Fragments(N).region(points)


@pytest.mark.parametrize(
    "word", ["closure", "consistent", "max", "use", "claim", "sup", "property", "proper"]
)
def test_new_words_are_still_names(word):
    def family(text):
        return read_text("domain N " + text).families[0].at([2]).region.contains([5])

    for text in (
        "let @ = {1..} language L = @ \\ {i} for i in @",
        "const @ = 3 language L = {@..@ + i} for i in N",
        "language @ = {i..} for i in N expect angluin = true on @",
        "language L = { x | x > @ } for @ in N",
        "language L = { @ | @ > i + 3 } for i in N",
    ):
        assert family(text.replace("@", word)) == family(text.replace("@", "other"))


OWN = f"""{HEAD}const k = 2
let Small = {{0..k}}
expect size = inf
claim forall i, j in N: i < j -> L(j) proper subset L(i)
property both = meets and angluin
property meets = forall language L:
    |L inter Small| <= k + 1  # a comment
property size = sup |T| for finite T subset Small
expect both = false on L
claim both -> All == L(0)
"""


def test_properties_and_claims_are_listed_with_their_expectations():
    collection = read_text(OWN)
    own = {each.name: each for each in collection.own_properties}
    assert list(own) == ["both", "meets", "size", "claim 1", "claim 2"]
    assert own["meets"].text == "forall language L:\n    |L inter Small| <= k + 1"
    assert own["meets"].sentence == read_sentence("forall language L: |L inter {0..2}| <= 3", N)
    assert [(e.property, e.value, e.location.line) for e in collection.expectations] == [
        ("size", "inf", 6),
        ("claim 1", True, 7),
        ("both", False, 12),
        ("claim 2", True, 13),
    ]
    assert value(own["claim 1"].sentence, [])
    assert validate(collection) == []


def sentences_of(collection):
    return [(each.name, each.sentence) for each in collection.own_properties]


def test_the_bracketed_text_has_the_same_sentences():
    text = OWN + "".join(f"property p{n} = {each}\n" for n, each in enumerate(MEANINGS))
    assert sentences_of(read_text("\n".join(bracketed(text)))) == sentences_of(read_text(text))


def test_views_keep_properties_and_drop_claims():
    used = {"mine.lim": "property p = true"}
    whole = read_text(OWN + 'use "mine.lim" space R scales 1, 1', used=used)
    scales = Fragments(N).scales("2, 2")
    for view in (whole.on("All"), whole.at(scales), whole.discrete()):
        assert sentences_of(view) == sentences_of(whole)[:-2]
        assert sentences_of(read_text(view.text, used=dict(view.used))) == sentences_of(view)
    rescaled = whole.rescaled(scales)
    assert sentences_of(rescaled) == sentences_of(whole)
    assert sentences_of(read_text(rescaled.text, used=used)) == sentences_of(whole)


SETS = HEAD + "language F = N \\ A for finite A subset N\n"


@pytest.mark.parametrize(
    ("claim", "in_range"),
    [
        ("forall i in N: infinite(L(i))", True),
        ("forall i in Z: infinite(L(i))", False),
        ("forall i in Z: i > 0 -> infinite(L(i - 1))", True),
        ("forall i in Z: angluin and consistent({i}) and |{i}| > 1 -> infinite(L(i))", False),
        ("forall i in closure({1}): infinite(L(i))", True),
        ("forall language K, i in K: infinite(L(i))", True),
        ("forall language K, i in K: infinite(L(i - 1))", False),
        ("infinite(F({1, 2}))", True),
        ("infinite(F({1..}))", False),
        ("infinite(F(closure({1})))", False),
        ("forall finite T: infinite(F(T))", True),
        ("forall finite T subset Z: infinite(F(T))", False),
        ("forall language K: infinite(F(K))", False),
        ("forall language K: finite(K) -> infinite(F(K))", True),
    ],
)
def test_arguments_must_be_in_range(claim, in_range):
    collection = read_text(f"{SETS}claim {claim}")
    for condition in collection.side_conditions:
        for part, _ in parts(condition.violated):
            assert not isinstance(part, Binder | Count)
            assert not (isinstance(part, Predicate) and part.kind == "property")
    if in_range:
        assert validate(collection) == []
    else:
        with pytest.raises(InputError, match="outside the range"):
            validate(collection)


CHAIN = "".join(f" property p{n} = p{n + 1}" for n in range(MAX_NESTING))


@pytest.mark.parametrize(
    ("text", "place", "reason"),
    [
        ("property p = finite(All)", "All", "cannot mention the file's language"),
        ("property p = L(1) == N", "L(1)", "cannot mention the file's language"),
        ("property p = true or p", "p", "recursive: p names p"),
        ("property p = q property q = r property r = not p", "q property q", "p names q names r"),
        ("property angluin = true", "angluin", "built-in"),
        ("property p = true property p = false", "p =", "defined twice"),
        ("property p = sup |T| for finite T claim p", "p", "is a number"),
        ("property p = sup |T| for finite T expect p = true", "true", "a number or inf"),
        ("expect p = 3 property p = true", "3", "true or false"),
        ("property mine = true expect mien = true", "mien", "did you mean 'mine'"),
        ("claim sup |T| for finite T", "sup", "true or false"),
        ("claim finite(L)", "L", "L takes (i)"),
        ("claim finite(L(-1))", "L", "outside the range"),
        ("claim forall language L: finite(L)", "L:", "already has a meaning"),
        ("let All = Z claim finite(All)", "All", "both a language and a 'let' set"),
        ("propety p = true", "propety", "did you mean 'property'"),
        (f"{CHAIN} property p{MAX_NESTING} = true", "property p0", "limit of 100"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_statement_gets_its_place_and_reason(text, place, reason):
    with pytest.raises(InputError) as caught:
        read_text(HEAD + text, "own.lim")
    assert reason in caught.value.message
    assert str(caught.value.location) == f"own.lim:4:{text.rindex(place) + 1}"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder / next(iter(files))


LIBRARY = {
    "lib/a.lim": 'use "../b.lim"\r\nconst k = 1\r\nproperty a = b and |domain| > k\r\n',
    "b.lim": 'domain strings over "a" let W = regex "a*" language X = W claim false\n'
    "let A = {(0, 0)} let B = A property b = consistent(B)",
}
USER = 'domain N^2 const k = 5 language L = N^2 use "lib/a.lim" use "./b.lim" expect a = true'


def test_used_files_give_their_properties_over_the_users_domain(tmp_path):
    collection = read_file(write(tmp_path, {"main.lim": USER, **LIBRARY}))
    assert dict(collection.used) == LIBRARY
    (b, a) = collection.own_properties
    assert b.sentence == read_sentence("consistent({(0, 0)})", PLANE)
    assert [part.least for part, _ in parts(a.sentence) if isinstance(part, Count)] == [2]
    assert str(a.location) == f"{tmp_path}/lib/a.lim:3:1"
    assert [each.property for each in collection.expectations] == ["a"]


def test_given_texts_stand_in_for_the_disk(tmp_path, monkeypatch):
    stored = read_file(write(tmp_path, {"main.lim": USER, **LIBRARY}))
    monkeypatch.chdir(tmp_path)
    assert sentences_of(telltale.parse(USER)) == sentences_of(stored)
    for used in ({}, None):
        with pytest.raises(InputError, match=r"'lib/a\.lim' is not included"):
            read_text(USER, stored.file, used=used)
    (tmp_path / "b.lim").unlink()
    assert sentences_of(read_text(USER, used=LIBRARY)) == sentences_of(stored)
    assert sentences_of(telltale.load(stored, {"k": 7})) == sentences_of(stored)


LONG = {f"{n or 'a'}.lim": f'use "{n + 1}.lim"' for n in range(MAX_USED_FILES + 1)}


@pytest.mark.parametrize(
    ("files", "place", "reason"),
    [
        ({}, "main.lim:4:1", "No such file"),
        ({"a.lim/inner": ""}, "main.lim:4:1", "not a regular file"),
        ({"a.lim": " " * (MAX_FILE_BYTES + 1)}, "main.lim:4:1", "larger than the limit"),
        ({"a.lim": 'use "a.lim"'}, "a.lim:1:1", "circular: a.lim uses a.lim"),
        ({"a.lim": 'use "main.lim"'}, "main.lim:4:1", "a.lim uses main.lim uses a.lim"),
        ({"a.lim": 'use "/a.lim"'}, "a.lim:1:1", "write the path from this file"),
        ({"a.lim": "property p = true"}, "main.lim:5:10", "a.lim:1:1 too"),
        ({"a.lim": "property q = p"}, "a.lim:1:14", "unknown property 'p'"),
        ({"a.lim": "property q = finite(All)"}, "a.lim:1:21", "unknown name 'All'"),
        ({"a.lim": "property q = ("}, "a.lim:1:15", "ends too early"),
        (
            {"a.lim": 'use "b" use "c"', "b": "property q = true", "c": "property q = true"},
            "a.lim:1:9",
            "'q' is defined both at",
        ),
        (LONG, f"{MAX_USED_FILES - 1}.lim:1:1", f"limit of {MAX_USED_FILES} files"),
    ],
)
def test_a_bad_use_gets_its_place_and_reason(tmp_path, files, place, reason):
    main = write(tmp_path, {"main.lim": f'{HEAD}use "a.lim"\nproperty p = true', **files})
    with pytest.raises(InputError) as caught:
        read_file(main)
    assert reason in caught.value.message
    assert str(caught.value.location) == f"{tmp_path}/{place}"


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.lim")
    with pytest.raises(InputError, match="not a regular file"):
        read_file(write(tmp_path, {"main.lim": f'{HEAD}use "a.lim"'}))


def test_a_linked_folder_is_followed_as_the_system_follows_it(tmp_path):
    files = {
        "work/main.lim": f'{HEAD}use "lib/a.lim"',
        "work/b.lim": "property wrong = true",
        "shared/lib/a.lim": 'use "../b.lim"',
        "shared/b.lim": "property right = true",
    }
    main = write(tmp_path, files)
    (tmp_path / "work/lib").symlink_to(tmp_path / "shared/lib")
    collection = read_file(main)
    again = read_text(collection.text, used=dict(collection.used))
    assert [each.name for each in again.own_properties] == ["right"]
    main.write_text(f'{HEAD}use "lib/a.lim" use "b.lim"')
    with pytest.raises(InputError, match="two different files"):
        read_file(main)


@pytest.mark.parametrize(
    "sentence",
    [
        "forall language K, M, finite T subset {1,000}: T subset K",
        "forall language K, x in K: x mod 2*x == 0",
        "forall language K, M: finite({ 2*M for M in N })",
    ],
)
def test_a_sentence_with_two_readings_is_refused(sentence):
    stated = f"property p = {sentence}"
    for text in (stated, f"claim {sentence}", 'use "a.lim"'):
        with pytest.raises(InputError, match="two ways"):
            read_text(HEAD + text, used={"a.lim": stated})


def test_a_remainder_is_no_set():
    with pytest.raises(InputError, match="expected a set"):
        read_text(HEAD + "claim forall x in N: x mod 3 subset 2")
