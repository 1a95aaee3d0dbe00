import runpy
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rnafate as api

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

ODD = [
    "</script><script>window.ran=1</script>",
    "<img src=x>",
    "a&amp;b",
    r"$\bad{$",
    "007",
    "NA",
    "基因",
    '"q"',
]


@pytest.fixture(scope="module")
def tab():
    with runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/browser.py"))["chromium"]() as opened:
        yield opened


def test_ids_and_labels_stay_text_and_nothing_is_fetched(tab, save, tmp_path):
    label = r"<b>$\bad{$基"
    table = pd.DataFrame({"id": ODD, "status": "ok", f"p_{label}": np.linspace(0, 1, len(ODD))})
    api.write_report(save(table, "<i>.dat"), page := tmp_path / "page.html", title="</title><u>")
    tab.open(page)
    assert tab.evaluate("[...document.querySelectorAll('td:first-child')].map((x) => x.textContent)") == ODD
    assert [row[0] for row in tab.use_table(1, sort=label)[1]] == ODD[::-1]
    assert tab.evaluate("[window.ran, document.querySelector('b, i, u, td *'), document.title]") == [
        None,
        None,
        "</title><u>",
    ]
    requested = [event["request"]["url"] for event in tab.seen("Network.requestWillBeSent")]
    assert [url for url in requested if not url.startswith("data:")] == [page.as_uri()]
    assert tab.seen("Log.entryAdded") == tab.seen("Runtime.exceptionThrown") == []


def test_a_large_table_searches_sorts_and_pages_as_pandas_does(tab, tmp_path):
    rng, size = np.random.default_rng(0), 70_000  # more distinct ids than two bytes can number
    table = pd.DataFrame({"id": [f"Tx{number}" for number in rng.permutation(size)], "status": "ok"})
    table = table.assign(p_nuclear=rng.random(size).round(3), length=rng.integers(50, 20_000, size))
    table.loc[::7, ["status", "p_nuclear"]] = "too_short", np.nan
    api.write_report(table, page := tmp_path / "page.html")
    tab.open(page)

    def ids(**action):
        counter, rows = tab.use_table(1, **action)
        return counter.partition(" of ")[2], [row[0] for row in rows]

    def first(rows, start=0):
        return f"{len(rows):,}", rows["id"][start : start + 10].tolist()

    assert ids(move=1) == first(table, 10)
    assert ids(sort="nucleus") == first(table.sort_values("p_nuclear", ascending=False, kind="stable"))
    assert ids(sort="nucleus") == first(table.sort_values("p_nuclear", kind="stable"))
    table = table.sort_values("length", ascending=False, kind="stable")
    assert ids(sort="length") == first(table)
    found = table[table["id"].str.contains("Tx12") & (table["status"] != "ok")]
    assert ids(search=" tx12 SHORT") == first(found)
    assert ids(sort="id") == first(found.sort_values("id"))
    assert tab.use_table(1, search="absent") == ["No row matches", []]


@pytest.mark.parametrize("width", [360, 1280])
def test_the_findings_come_first_and_the_page_fits_the_window(tab, tables, tmp_path, width):
    api.write_report([tables["scores"], tables["predictions"]], page := tmp_path / "page.html")
    tab.open(page, width, 700)
    assert tab.evaluate("document.querySelector('#findings li').getBoundingClientRect().bottom") < 700
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert tab.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 4
