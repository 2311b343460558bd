"""`find`: conditions, impossibility, the grammar, and the search."""

from itertools import islice, product

import pytest
from helpers import cli, cli_json, collection, value

import telltale
from collections_lib.catalogue import entries
from collections_lib.errors import InputError
from telltale.api.loading import expected
from verifier.synthesis.condition import read_condition
from verifier.synthesis.examination import Examined
from verifier.synthesis.frontier import Frontier
from verifier.synthesis.grammar import ATOMS, Chain, Sketch
from verifier.synthesis.shapes import Pool, fingerprint, has_infinite_languages
from verifier.synthesis.theory import can_grow_into, may_meet, obstruction

# The search must not give up on a candidate because the machine is busy.
QUICK = {"catalogue": False, "patience": 30, "jobs": 2}
SMALL = "angluin and closure_dimension == inf"


def test_a_condition_agrees_with_python_on_proved_values():
    text = "not (angluin and 1 <= closure_dimension < inf) and (countable or closure_dimension > 2)"
    condition = read_condition(text)
    for angluin, countable, size in product((True, False), (True, False), (0, 1, 2, 3, "inf")):
        profile = {"angluin": angluin, "countable": countable, "closure_dimension": size}
        numbers = {"closure_dimension": float(size), "inf": float("inf")}
        assert condition.is_met(profile) == eval(text, profile | numbers)


@pytest.mark.parametrize(
    ("text", "met"),
    [
        ("not angluin", False),
        ("angluin or not angluin", False),
        ("not closure_dimension == 2", False),
        ("angluin == false", False),
        ("angluin -> countable", True),
        ("¬(angluin ∧ ¬countable)", True),
    ],
)
def test_an_unknown_verdict_never_matches(text, met):
    profile = {"angluin": None, "closure_dimension": None, "countable": True}
    assert read_condition(text).is_met(profile) == met


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("angluin and not weak_angluim", 17, "did you mean 'weak_angluin'"),
        ("angluin and", 12, "ends too early"),
        ("", 1, "ends too early"),
        ("angluin && countable", 9, "write 'and'"),
        ("closure_dimension", 1, "is a number"),
        ("angluin == 1", 9, "number with a truth value"),
        ("angluin < countable", 9, "cannot be compared"),
        ("closure_dimension > -1", 21, "negative"),
        ("closure_dimension + 1 == 2", 1, "expected a property"),
    ],
)
def test_a_malformed_condition_gets_its_column(text, column, message):
    code, document = cli_json("find", text)
    assert (code, document["error"]["column"]) == (2, column)
    assert message in document["error"]["message"]


def test_uus_is_infinite_languages_in_a_condition():
    for holds in (True, False):
        assert read_condition("uus").is_met({"infinite_languages": holds}) == holds


def test_an_impossible_condition_prints_the_theorem():
    ran = cli("find", "angluin and not weak_angluin")
    assert ran.code == 1
    assert ran.out.splitlines()[1:] == [
        "  angluin -> weak_angluin  (a tell-tale is a weak tell-tale)"
    ]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("exact_breadth and not exhaustive", "angluin -> weak_angluin"),
        ("closure_dimension <= 5 and not generatable", "Theorem A.1"),
        ("noisy_closure_dimension < closure_dimension", "noise can only shrink"),
        ("not generatable and not infinite_languages", "defined only when"),
    ],
)
def test_a_chain_of_theorems_rules_out(text, cited):
    assert any(cited in theorem for theorem in obstruction(read_condition(text)))


def test_a_contradiction_needs_no_theorem():
    assert obstruction(read_condition("closure_dimension > 2 and closure_dimension < 3")) == []


def test_the_theorems_rule_out_nothing_in_the_catalogue():
    for entry in map(collection, entries()):
        assert entry.setting == "metric" or may_meet(read_condition("true"), expected(entry))


def test_only_a_collection_that_can_grow_into_a_hit_is_kept():
    condition = read_condition("weak_angluin and not angluin and closure_dimension == 2")
    assert can_grow_into(condition, {"angluin": True, "closure_dimension": 1})
    for profile in ({"weak_angluin": False}, {"closure_dimension": "inf"}, {"angluin": None}):
        assert not can_grow_into(condition, profile)


def family(*steps):
    atoms = {(atom.points, atom.binder): atom for atom in ATOMS["Z"]}
    return Chain(tuple((operator, atoms[points, binder]) for operator, points, binder in steps))


def test_equivalent_collections_share_a_fingerprint():
    def mark(*families):
        return fingerprint(Sketch("Z", families))

    whole, up, down = (family(("union", points, "")) for points in ("Z", "N", "{ x : x < 0 }"))
    rays = family(("union", "{ x : x >= i }", "i in Z"))
    assert mark(family(("union", "Z", ""), ("\\", "N", ""))) == mark(down) == mark(up)
    assert mark(rays, up) == mark(rays) != mark(rays, whole) == mark(whole, rays)
    assert mark(rays, down) != mark(rays)


@pytest.mark.parametrize("domain", ATOMS)
def test_the_window_shows_which_families_have_a_finite_language(domain):
    pool = Pool(domain, 0, 0)
    for chain in [each for size in range(1, 6) for each in pool.of_size(size)[:8]]:
        sketch = Sketch(domain, (chain,))
        assert value(sketch.text(), "infinite_languages") == has_infinite_languages(sketch)


def test_candidates_come_in_order_of_size_and_differ_by_seed():
    def first(seed):
        frontier = Frontier(seed, 0, 40, uncountable=False)
        for candidate in islice(iter(frontier.next, None), 300):
            frontier.learn(candidate, Examined(promising=True))
            yield candidate.sketch

    sketches = list(first(0))
    assert sketches == list(first(0)) != list(first(1))
    sizes = [sketch.size for sketch in sketches]
    assert sizes == sorted(sizes)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "values"),
    [
        (
            "not weak_angluin and closure_dimension == 3",
            {"weak_angluin": False, "closure_dimension": 3},
        ),
        ("999 < closure_dimension < inf", {"closure_dimension": 1000}),
        ("list_size == 3", {"list_size": 3}),
        (
            "generatable and not non_uniformly_generatable",
            {"generatable": True, "non_uniformly_generatable": False},
        ),
    ],
)
def test_synthesis_prints_a_short_file_that_check_proves(condition, values, tmp_path):
    ran = cli("find", condition, "--no-catalogue", "--patience", 30, "--jobs", 2)
    found = collection(ran.out)
    assert (ran.code, expected(found)) == (0, values)
    assert len(found.families) <= 2
    assert value(found, "infinite_languages")
    (tmp_path / "found.lim").write_text(ran.out)
    assert cli("check", tmp_path / "found.lim", "--only", ",".join(values)).code == 0


def test_the_catalogue_comes_first():
    code, document = cli_json("find", "weak_angluin and not angluin", "--patience", 30)
    assert (code, document["searched"]["examined"]) == (0, 0)
    assert value(document["entry"], "angluin") is False
    assert expected(collection(document["lim"])) == {"angluin": False, "weak_angluin": True}


def test_a_search_says_how_far_it_looked_and_resumes(tmp_path):
    journal = tmp_path / "journal"
    first = telltale.find(SMALL, max_size=1, resume=journal, **QUICK)
    assert (first.exit_code, first.extent.size, bool(first)) == (3, 1, False)
    assert "up to size 1" in repr(first)
    with journal.open("a") as file:
        file.write('\n["domain Z\\nlanguage L = Z\\n",30,{"hit":true}]\n["cut sh')
    second = telltale.find(SMALL, resume=journal, **QUICK)
    assert second.extent.resumed >= first.extent.examined > 0
    assert repr(second) == repr(telltale.find(SMALL, **QUICK | {"jobs": 1}))
    before = journal.read_text()
    with pytest.raises(InputError, match="not the journal"):
        telltale.find("angluin", resume=journal)
    assert journal.read_text() == before


def test_a_malformed_cluster_address_is_bad_input():
    pytest.importorskip("distributed")
    ran = cli("find", "angluin", "--cluster", "tpc://127.0.0.1:8786")
    assert (ran.code, "unknown address scheme" in ran.err) == (2, True)


@pytest.mark.slow
def test_a_cluster_finds_the_same_collection():
    distributed = pytest.importorskip("distributed")
    places = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **places) as cluster:
        found = telltale.find(SMALL, cluster=cluster.scheduler_address, **QUICK)
        assert cluster.scheduler.n_tasks >= found.extent.examined
    assert repr(found) == repr(telltale.find(SMALL, **QUICK))


def test_noise_enlarges_a_positive_dimension():
    (theorem,) = obstruction(read_condition("2 == closure_dimension == noisy_closure_dimension"))
    assert "noise adds a point" in theorem
    for same in ("0", "inf"):
        both = f"{same} == closure_dimension == noisy_closure_dimension"
        assert obstruction(read_condition(both)) is None


@pytest.mark.slow
def test_a_thin_collection_of_infinite_dimension_is_synthesised():
    found = telltale.find("finite_thickness and closure_dimension == inf", **QUICK)
    wanted = ("finite_thickness", "closure_dimension", "infinite_languages")
    assert [value(found.collection, name) for name in wanted] == [True, "inf", True]
