"""The static site."""

import json
import os
import re
import shutil
import subprocess
from html import unescape
from itertools import combinations

import pytest
from helpers import cli, cli_json, collection, value

import telltale
from telltale.render.site.layout import layered
from telltale.render.site.pages import folder
from telltale.render.site.pictures import pictures
from verifier.synthesis.implications import implication_map

TITLE = r"<script>document.title = 'run'</script> & 5% \emph{{ x }}"
ONLY = "infinite_languages,angluin,weak_angluin,closure_dimension,identifiable"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("report")
    (root / "index.lim").write_text(
        f'title "{TITLE}" source "{TITLE}" domain N language L = N expect angluin = false'
    )
    paths = ["co_singletons", "rays_and_z", root / "index.lim", "no_such_file"]
    code, document = cli_json("report", *paths, "-o", root / "site", "--only", ONLY)
    assert (code, len(document["pages"])) == (2, 5)
    return root / "site"


def test_every_link_stays_inside_the_site(site):
    for page in site.rglob("*.html"):
        for link in re.findall(r'(?:href|src)="(?!data:)([^"]*)"', page.read_text()):
            name, _, anchor = link.partition("#")
            target = (page.parent / (name or page.name)).read_text()
            assert not anchor or f'id="{anchor}"' in target


def test_a_page_has_the_definition_witnesses_and_pictures(site):
    page = (site / "collections/co_singletons.html").read_text()
    text = unescape(re.sub(r"<[^>]*>", "", page))
    for expected in ("ℕ ∖ {i} for i ∈ ℕ", "the decoy L(t + 1)", "chain of reasons"):
        assert expected in text
    assert re.findall(r'title="(\d+) ∉ L\((\d+)\)"', page) == [(str(i), str(i)) for i in range(9)]
    assert page.count('class="edge"') == 9


def test_users_text_stays_text(site):
    for name in ("index.html", "collections/index.html"):
        page = (site / name).read_text()
        assert TITLE in unescape(page)
        assert "<script>document" not in page
    assert "no_such_file: no such file" in (site / "index.html").read_text()


def test_inclusions_are_those_of_the_whole_languages():
    # On any window that can be drawn, these look like one language.
    drawn = pictures(collection("far_holes"))
    assert drawn.exact
    assert (len(drawn.inclusions.boxes), len(drawn.inclusions.edges)) == (10, 9)


def test_the_map_has_the_papers_arrows_and_true_separations(site):
    classes, arrows = implication_map()
    names = {claim.name: each for each in classes for claim in each}
    assert names["exact_breadth"] == names["identifiable"] == names["stable_approximate_breadth"]
    assert names["exhaustive"] == names["stable_exhaustive"] != names["exact_breadth"]
    (arrow,) = (
        a for a in arrows if (a.stronger, a.weaker) == (names["angluin"], names["weak_angluin"])
    )
    assert "angluin -> weak_angluin" in arrow.theorems[0]
    labels = re.findall(
        r'class="label".*?<text[^>]*>(.*?)<', (site / "implications.html").read_text(), re.S
    )
    assert labels[arrows.index(arrow)] == "co_singletons"
    assert names["generatable"] == names["infinite_coverage"]
    assert {"separation_width != omega+1", "generatable"} <= set(map(str, names["generatable"]))
    unseparated = [str(a.weaker[0]) for a, n in zip(arrows, labels, strict=True) if n == "?"]
    assert unseparated in ([], ["truth_index == 1"])
    for each, label in zip(arrows, labels, strict=True):
        if label in ("co_singletons", "rays_and_z"):
            for claim, truth in ((each.weaker[0], True), (each.stronger[0], False)):
                assert claim.accepts(value(label, claim.name)) == truth


def test_boxes_do_not_overlap_and_edges_run_down():
    edges = {(0, 1): "a", (0, 2): "a long label", (1, 3): "b", (2, 3): "c", (0, 4): "", (5, 3): "d"}
    diagram = layered([["n" * (3 + 4 * i)] * (1 + i % 3) for i in range(7)], edges)
    assert all(diagram.boxes[a].top < diagram.boxes[b].top for a, b in edges)
    for a, b in combinations([*diagram.boxes, *(e.label for e in diagram.edges if e.label)], 2):
        apart = a.top + a.height <= b.top or b.top + b.height <= a.top
        assert apart or abs(a.x - b.x) >= (a.width + b.width) / 2


def test_only_untouched_pages_of_an_earlier_report_are_removed(tmp_path):
    folder(tmp_path).write({f"collections/{name}.html": "page" for name in ("old", "edited")})
    pages = tmp_path / "collections"
    shutil.copy(pages / "old.html", pages / "copy.html")
    (pages / "edited.html").write_text("my " + (pages / "edited.html").read_text())
    (pages / "notes.html").write_text("mine")
    folder(tmp_path).write({"collections/new.html": "page"})
    assert sorted(page.stem for page in pages.iterdir()) == ["copy", "edited", "new", "notes"]


def test_a_users_file_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    ran = cli("report", "thresholds", "-o", tmp_path)
    assert (ran.code, "will not overwrite" in ran.err) == (2, True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["my home page"]
    assert cli("report", "thresholds", "-o", tmp_path / "index.html").code == 2


def test_the_api_takes_collections_and_keeps_their_pages_apart(tmp_path):
    given = [telltale.parse(f"domain N language L = {{{k}..}}") for k in (1, 2)]
    made = telltale.report(given, tmp_path, only=["angluin"])
    assert (made.exit_code, len(set(made.pages))) == (0, 4)


BROWSE = """<pre id="log"></pre><script>
const shown = () => [...document.querySelectorAll("tbody tr")]
  .filter((row) => row.offsetHeight).map((row) => row.querySelector("a").textContent);
const click = (selector) => { document.querySelector(selector).click(); return shown(); };
const weak = "button[data-property=weak_angluin]";
const seen = [shown(), click(weak), click(weak), click("#reset")];
document.getElementById("search").value = "RAYS_";
document.getElementById("search").dispatchEvent(new Event("input"));
document.getElementById("log").textContent = JSON.stringify([...seen, shown(), document.title]);
</script>"""


def test_the_table_filters_in_a_browser(site, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("chromium is not on PATH")
    page = tmp_path / "index.html"
    page.write_text((site / "index.html").read_text().replace("</main>", f"</main>{BROWSE}"))
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        browser,
        *flags,
        f"--user-data-dir={tmp_path / 'profile'}",
        "--dump-dom",
        page.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    everything = ["co_singletons", "rays_and_z", "index"]
    assert json.loads(re.search(r'<pre id="log">(.*?)</pre>', dom)[1]) == [
        everything,
        ["co_singletons", "index"],
        ["rays_and_z"],
        everything,
        ["rays_and_z"],
        "Collections · Telltale",
    ]


def test_a_metric_page_gives_the_metric_definition(tmp_path):
    line = telltale.embedding(collection("thresholds"), "1/2, 1/2")
    made = telltale.report([line, "thresholds"], tmp_path, only="closure_dimension")
    index, metric, discrete, _ = (page.read_text() for page in made.pages)
    by_size, by_cover = "the size of the largest sample", "the largest covering number"
    found = [(by_size in page, by_cover in page) for page in (index, metric, discrete)]
    assert found == [(True, True), (False, True), (True, False)]
