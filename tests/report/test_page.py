import base64
import re

import pandas as pd
import pytest

import rnafate as api
from rnafate.report.kinds import KINDS

PNG = b"\x89PNG"


def findings(tables, tmp_path):
    return " ".join(api.write_report(tables, tmp_path / "page.html")["finding"])


def test_every_table_is_known_by_its_content(rnafate, tables, test_data, save, tmp_path):
    files = [save(table, f"{number}.dat") for number, table in enumerate(reversed(tables.values()))]
    page, plots, text = tmp_path / "page.html", tmp_path / "plots", tmp_path / "findings.txt"
    rnafate("report", *files, test_data / "assembly.gtf", "-o", page, "--plots", plots, "--findings", text)
    html = page.read_text()
    assert list(dict.fromkeys(re.findall(r"<h3>(.*?) <span", html))) == [kind.title for kind in KINDS]
    embedded = [base64.b64decode(data) for data in re.findall(r'src="data:image/png;base64,(.*?)"', html)]
    assert embedded == [file.read_bytes() for file in sorted(plots.glob("*.png"))]
    assert len(embedded) > 15
    assert all(png.startswith(PNG) for png in embedded)
    assert str(tmp_path) not in html

    said, calls = text.read_text(), tables["scores"]["call"].value_counts()
    assert f"{calls['real']} look real and {calls['artifact']} do not" in said
    assert "The human model was used" in said
    assert f"mended {tables['changes']['transcript_id'].nunique()} transcripts" in said
    assert f"removed {tables['removed']['transcript_id'].nunique()} transcripts" in said
    assert f"{tables['predictions']['call_nuclear'].sum():.0f} are called nuclear" in said
    (auroc,) = tables["metrics"].query("label == 'macro' and metric == 'auroc' and lengths == 'all'")["value"]
    assert f"the mean AUROC is {auroc:.2f}" in said
    assert "not clearly apart from the other" in said
    assert "leans most on log_length and rna:GCC" in said
    assert "GCCUCC, like the sites of A and B" in said
    assert not re.search(r"\bnan\b", said)


def test_empty_tables_get_plain_sentences(tables, save, tmp_path):
    files = [save(table.head(0), f"{name}.dat") for name, table in tables.items()]
    (nothing := tmp_path / "nothing.dat").touch()
    said = findings([*files, nothing], tmp_path)
    assert all(kind.if_empty in said for kind in KINDS)


def test_a_table_that_went_through_a_spreadsheet_gives_the_same_findings(tables, tmp_path):
    saved, predictions = tmp_path / "saved.csv", tables["predictions"]
    predictions.rename(columns=str.upper).to_csv(
        saved, sep=";", decimal=",", index=False, encoding="utf-8-sig"
    )
    assert findings(saved, tmp_path) == findings(predictions, tmp_path)


def test_records_that_were_not_scored_are_counted(tmp_path):
    predictions = api.predict(pd.DataFrame({"id": ["a", "b"], "sequence": ["ACG", "ACGT"]}))
    assert findings(predictions, tmp_path) == "Some RNAs could not be scored: too short (2)."


def test_two_tables_of_a_kind_are_told_apart_and_one_given_twice_is_not(tables, save, tmp_path):
    first, second = save(tables["training"], "liver.tsv"), save(tables["training"].head(1), "brain.tsv")
    said = findings([first, second, tmp_path], tmp_path)
    assert re.findall(r"(\w+)\.tsv: .*? is (0\.\d+)", said) == [("liver", "0.80"), ("brain", "0.70")]


def test_the_folder_of_explain_brings_its_plots(rnafate, test_data, tmp_path):
    folder, page = tmp_path / "explained", tmp_path / "page.html"
    (fasta := tmp_path / "few.fa").write_text(
        ">" + ">".join((test_data / "transcripts.fa").read_text().split(">")[1:6])
    )
    rnafate("explain", fasta, "--label", "nuclear", "-o", folder)
    rnafate("report", folder, "-o", page)
    assert base64.b64encode((folder / "plots/beeswarm_nuclear.png").read_bytes()) in page.read_bytes()
    assert "reported on 3 tables" in rnafate("report", *folder.glob("*.tsv"), "-o", page).err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b">a\nACGT\n", "is not a table of"),
        (b"\x00\x01\x02", "is not a table of"),
        (b"id\tstatus\tp_nuclear\na\tok\t0.5\nb\tok\thigh\n", "line 3: p_nuclear should be a number"),
        (b"id\tstatus\tp_nuclear\na\tok\t0.9\nb\t\t1.7\n", "line 3: p_nuclear should be from 0 to 1"),
        (b"tree\trobinson_foulds\tnewick\ntruth\t0\t)a;\n", "not in Newick format"),
    ],
)
def test_bad_input_is_refused_and_an_earlier_page_survives(rnafate, tmp_path, content, message):
    (bad := tmp_path / "bad.dat").write_bytes(content)
    (page := tmp_path / "page.html").write_text("earlier")
    assert message in rnafate("report", bad, "-o", page, "--plots", tmp_path / "plots", code=1).err
    assert page.read_text() == "earlier"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bad.dat", "page.html"]


def test_predictions_saved_again_give_the_same_findings(tmp_path, test_data):
    table = api.predict(test_data / "transcripts.fa")
    table.rename(columns={"id": "ID", "rna_type": "Rna Type"}).to_csv(tmp_path / "sheet.csv", index=False)
    table.set_index("id").rename_axis(None).to_csv(tmp_path / "r.csv")
    expected, *others = (
        list(api.write_report([given], tmp_path / "page.html")["finding"])
        for given in (table, tmp_path / "sheet.csv", tmp_path / "r.csv")
    )
    assert expected
    assert others == [expected, expected]


def test_summaries_of_samples_make_a_report_across_them(rnafate, tables, save, tmp_path):
    real = 100 * (tables["scores"]["call"] == "real").mean()
    for name, rows in {"007": tables["scores"], "clean": tables["scores"].query("call == 'real'")}.items():
        rnafate(
            "report",
            save(rows),
            "--title",
            name,
            "--summary",
            tmp_path / f"{name}_mqc.tsv",
            "-o",
            tmp_path / "a",
        )
    said = findings(sorted(tmp_path.glob("*_mqc.tsv")), tmp_path)
    assert said == f"The share of introns that look real runs from {real:.1f}% in 007 to 100.0% in clean."


@pytest.mark.parametrize(("kind", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_each_plot_can_be_had_as_a_drawing_too(tables, tmp_path, kind, start):
    api.write_report(tables["scores"], tmp_path / "page.html", plots=tmp_path / "plots", plot_format=kind)
    pictures = sorted((tmp_path / "plots").glob("*.png"))
    assert [file.with_suffix(f".{kind}").read_bytes()[: len(start)] for file in pictures] == [start] * 2


def test_the_threshold_is_told(tables, tmp_path):
    scores = tables["scores"].groupby("call")["score"]
    assert f"between {scores.max()['artifact']:.3f} and {scores.min()['real']:.3f}" in findings(
        tables["scores"], tmp_path
    )
