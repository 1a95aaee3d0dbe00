import csv
import io
import runpy
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rnafate as api

BROWSER = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/browser.py"))

ODD = [
    "</script><script>window.ran=1</script>",
    "<img src=x>",
    "a&amp;b",
    r"$\bad{$",
    "007",
    "NA",
    "基因",
    '"q"',
    "=1+1",
]


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request):
    if not (BROWSER["firefox_path"]() if request.param == "firefox" else shutil.which("chromium")):
        pytest.skip(f"{request.param} is not on PATH")
    with BROWSER[request.param]() as opened:
        yield opened


@pytest.fixture(scope="module")
def assembly_page(tables, test_data, tmp_path_factory):
    folder, genome = tmp_path_factory.mktemp("assembly"), test_data / "genome.fa.gz"
    api.correct_annotation(test_data / "assembly.gtf", tables["scores"], mended := folder / "mended.gtf")
    why = api.explain(mended, genome=genome, label="nuclear")
    given = {"predictions": api.predict(mended, genome=genome), "causes": why["causes"]}
    api.write_report(
        [tables["scores"], tables["changes"], mended, *given.values(), why["isoforms"]], folder / "page.html"
    )
    return folder / "page.html", given


def test_ids_and_labels_stay_text_and_nothing_is_fetched(tab, save, tmp_path):
    label = r"<b>$\bad{$基"
    table = pd.DataFrame({"id": ODD, "status": "ok", f"p_{label}": np.linspace(0, 1, len(ODD))})
    api.write_report(save(table, "<i>.dat"), page := tmp_path / "page.html", title="</title><u>")
    tab.open(page)
    assert (
        tab.evaluate("[...document.querySelectorAll('.excerpt td:first-child')].map((x) => x.textContent)")
        == ODD
    )
    assert [row[0] for row in tab.use_table(1, sort=f"p({label})")[1]] == ODD[::-1]
    saved = list(csv.reader(tab.download(1).strip().splitlines()))
    assert saved[0][1] == f"p_{label}"
    assert [row[0] for row in saved] == ["id", "'=1+1", *ODD[-2::-1]]
    for name in ODD[:3]:
        assert tab.find(name)[1].startswith(name)
    tab.evaluate("document.querySelectorAll('.dtcc-button_dropdown').forEach((one) => one.click())")
    found = tab.evaluate("[window.ran, document.querySelector('b, u, td *, img[src=x]'), document.title]")
    assert found == [None, None, "</title><u>"]
    if hasattr(tab, "seen"):
        requested = [event["request"]["url"] for event in tab.seen("Network.requestWillBeSent")]
        assert [url for url in requested if not url.startswith(("data:", "blob:"))] == [page.as_uri()]
        assert tab.seen("Log.entryAdded") == tab.seen("Runtime.exceptionThrown") == []


def test_a_large_table_searches_sorts_filters_and_downloads_as_pandas_does(tab, tmp_path):
    rng, size = np.random.default_rng(0), 70_000  # more distinct ids than two bytes can number
    table = pd.DataFrame({"id": [f"Tx{number}" for number in rng.permutation(size)], "status": "ok"})
    table = table.assign(p_nuclear=rng.permutation(size) / 1e5, length=rng.permutation(size))
    table.loc[::7, "status"] = "too_short"
    api.write_report(table, page := tmp_path / "page.html")
    tab.open(page)

    def ids(**action):
        count, rows = tab.use_table(1, **action)
        return count, [row[0] for row in rows]

    def first(rows, start=0):
        return len(rows), rows["id"][start : start + 10].tolist()

    assert ids(move=1) == first(table, 10)
    assert ids(sort="p(nucleus)") == first(table.sort_values("p_nuclear", ascending=False))
    table = table.sort_values("p_nuclear")
    assert ids(sort="p(nucleus)") == first(table)
    assert ids(search="tx12") == (1, ["Tx12"])
    found = table[table["id"].str.contains("Tx12") & (table["status"] != "ok")]
    assert ids(search=" tx12 SHORT") == first(found)
    tab.evaluate("""new Promise((done) => {
      STORED[0].table.one("draw", () => done());
      document.querySelector(".live th:last-child .dtcc-button_dropdown").click();
      const [how, box] = document.querySelectorAll(".dtcc-dropdown select, .dtcc-dropdown input");
      how.value = "greater"; box.value = "30000"; box.dispatchEvent(new Event("input"));
    })""")
    saved = pd.read_csv(io.StringIO(tab.download(1)))
    pd.testing.assert_frame_equal(saved, found.query("length > 30000")[saved.columns].reset_index(drop=True))
    assert tab.use_table(1, search="absent") == [0, [["No row matches"]]]


def test_a_gene_leads_to_its_isoforms_repairs_places_and_reasons(tab, assembly_page, tables):
    page, given = assembly_page
    tab.open(page)
    moved = tables["changes"].query("change == 'moved'").iloc[0]
    own = given["predictions"].query("gene_id == @moved.gene_id")
    _, card = tab.find(moved["gene_id"].lower())
    assert tab.evaluate("document.querySelectorAll('.card .isoform').length") == len(own)
    assert all(f"p(nucleus) {p:.2f}" in card for p in own.loc[own["caution"].isna(), "p_nuclear"])
    assert card.count(f"{moved.chrom}:{moved.start + 1}-{moved.end}:") >= 2  # in its verdict and its repair

    reason = given["causes"].query("caution.isna() and toward.notna()").iloc[-1]
    assert f"Toward the nucleus: {reason.toward}." in tab.find(reason["id"])[1]
    assert tab.evaluate("document.querySelector('.sought strong').textContent") == reason["id"]
    assert tab.find(None) == [moved["gene_id"].lower(), card]
    assert "Some that hold those letters: STRG.1" in tab.find("TRG.1")[1]


def test_a_symbol_finds_its_gene(tab, test_data, tmp_path):
    api.write_report([test_data / "annotation.gff3.gz"], page := tmp_path / "page.html")
    tab.open(page)
    assert "ENST00000316448" in tab.find("calr")[1]
    assert tab.find("transcript:ENST00000316448.9")[1].startswith("CALR")


def test_a_search_of_a_table_prefers_whole_cells(tab, assembly_page):
    page, given = assembly_page
    tab.open(page)
    for query, rows in {
        "ER membrane": "top_compartment == 'er_membrane'",
        "nuclear": "call_nuclear == 1",
        "STRG.2": "gene_id == 'STRG.2'",
    }.items():
        assert tab.use_table(3, search=query)[0] == len(given["predictions"].query(rows)) > 0


@pytest.mark.parametrize("width", [390, 1280])
def test_the_page_fits_the_window_and_its_plots_stay_legible(tab, tables, tmp_path, width):
    api.write_report([tables["scores"], tables["predictions"]], page := tmp_path / "page.html")
    tab.open(page, width, 700)
    tab.use_table(1)
    assert tab.evaluate("document.querySelector('#findings li').getBoundingClientRect().top") < 700
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    scales = tab.evaluate("[...document.images].map((image) => image.width / image.naturalWidth)")
    assert len(scales) == 4
    assert min(scales) * 9.5 / 72 * 150 > 9  # pixels of a label
