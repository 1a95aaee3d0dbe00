"""What a tool's own test cannot show: one tool's output in the next, collections, errors and the server."""

import gzip
import urllib.error
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "galaxy/tools/test-data"
TYPES = {
    "held_out.fa": "fasta",
    "labels.tsv": "tabular",
    "deseq2.tsv": "tabular",
    "predictions.tsv": "tabular",
    "introns.bed": "bed",
    "annotation.gff3.gz": "gff3.gz",
    "junctions.SJ.out.tab": "tabular",
}
ODD_NAME = 'Zoë\'s "day 3" $HOME; (a & b)'
SLICE = {"genome|source": "server", "genome|build": "slice"}


@pytest.fixture(scope="module")
def files(history):
    generated = {
        ODD_NAME: (gzip.compress((DATA / "held_out.fa").read_bytes()), "fasta.gz"),
        "protein": (b">p53\nMEEPQSDPSVEPPLSQETFSDLWKLLPENNVLSPLPSQAMDDLMLSPDDIEQWFTEDPGP\n", "fasta"),
        "motifs.tsv": (b"label\tconsensus\nnuclear\tTGCATGCA\n", "tabular"),
    }
    return history.upload(
        {name: ((DATA / name).read_bytes(), kind) for name, kind in TYPES.items()} | generated
    )


@pytest.fixture(scope="module")
def predictions(history, files):
    return history.run("rnafate_predict", {"input|transcripts": files["held_out.fa"]})["predictions"]


def test_the_account_holds_four_workflows_that_open_without_a_warning(history):
    workflows = [one for one in history.api("workflows") if "rnafate" in one["tags"]]
    assert len({one["name"] for one in workflows}) == 4
    for one in workflows:
        assert not history.api(f"workflows/{one['id']}/download?style=editor")["upgrade_messages"]


def test_a_dataset_is_private_to_the_account(history, predictions):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        history.site.open(f"datasets/{predictions['id']}/display", key="")


def test_bad_input_turns_the_dataset_red_with_the_commands_one_line(history, files):
    (job,) = map(history.finished, history.start("rnafate_predict", {"input|transcripts": files["protein"]}))
    (line,) = job["tool_stderr"].splitlines()
    assert line.startswith("rnafate predict: error: transcripts") and "protein" in line
    dataset = history.details(job["outputs"]["predictions"])
    assert dataset["state"] == "error" and line in dataset["misc_info"]


def test_a_collection_gives_a_result_for_each_gzipped_or_oddly_named_element(history, files, predictions):
    elements = [{"name": name, **files[name]} for name in ("held_out.fa", ODD_NAME)]
    collection = history.api(
        "dataset_collections",
        {
            "history_id": history.id,
            "collection_type": "list",
            "name": ODD_NAME,
            "element_identifiers": elements,
        },
    )
    each = {"batch": True, "values": [{"src": "hdca", "id": collection["id"]}]}
    jobs = [history.finished(job) for job in history.start("rnafate_predict", {"input|transcripts": each})]
    assert [history.text(job["outputs"]["predictions"]) for job in jobs] == [history.text(predictions)] * 2
    assert not any("day 3" in job["command_line"] for job in jobs)


def test_a_table_has_its_column_names_and_galaxys_filter_takes_it(history, predictions):
    header, *rows = [line.split("\t") for line in history.text(predictions).splitlines()]
    assert history.details(predictions)["metadata_column_names"] == header
    median = sorted(float(row[4]) for row in rows)[10]
    kept = history.run("Filter1", {"input": predictions, "cond": f"c5 >= {median}", "header_lines": 1})
    ids = [line.split("\t")[0] for line in history.text(kept["out_file1"]).splitlines()[1:]]
    assert ids == [row[0] for row in rows if float(row[4]) >= median]


def test_the_report_is_served_as_a_page_with_the_users_title(history, predictions):
    report = history.run("rnafate_report", {"tables": [predictions], "title": "-5′ Zoë"})["report"]  # noqa: RUF001
    with history.open(report, "preview=true") as reply:
        assert reply.headers.get_content_type() == "text/html"
        assert reply.read().decode() == history.text(report)
    assert "-5′ Zoë" in history.text(report)  # noqa: RUF001


def test_a_table_of_features_gives_the_same_predictions(history, files, predictions):
    features = history.run(
        "rnafate_featurize", {"input|transcripts": files["held_out.fa"], "format": "parquet"}
    )
    assert history.details(features["features"])["extension"] == "parquet"
    again = history.run(
        "rnafate_predict", {"input|kind": "features", "input|transcripts": features["features"]}
    )
    assert history.text(again["predictions"]) == history.text(predictions)


def test_a_trained_intron_model_scores_after_a_download_and_an_upload(history, files):
    evidence = {**SLICE, "junctions": [files["junctions.SJ.out.tab"]]}
    training = {"real": files["annotation.gff3.gz"], "artifacts": [files["introns.bed"]], "advanced|folds": 2}
    with history.open(history.run("rnafate_intron_train", training | evidence)["model"]) as reply:
        model = history.upload({"model": (reply.read(), "zip")})["model"]
    scoring = {"input": files["introns.bed"], **evidence}
    own = history.text(history.run("rnafate_intron_score", scoring | {"advanced|model": model})["scores"])
    assert own.splitlines()[2].split("\t")[9] == "artifact"
    assert own != history.text(history.run("rnafate_intron_score", scoring)["scores"])


def test_labels_never_takes_a_compartment_from_the_name_of_its_link(history, files):
    (job,) = map(
        history.finished, history.start("rnafate_labels", {"experiments_0|table": files["deseq2.tsv"]})
    )
    assert job["state"] == "error" and "cannot tell its compartment" in job["tool_stderr"]


FASTA = {"input|transcripts": "held_out.fa"}
ANNOTATION = {"input|kind": "annotation", "input|transcripts": "annotation.gff3.gz"}
ANNOTATION |= {f"input|{name}": value for name, value in SLICE.items()}
PERMUTATION = {"advanced|how|method": "permutation", "advanced|how|labels": "labels.tsv"}
AGAINST = {"predictions": "predictions.tsv", "labels": "labels.tsv", "against": "predictions.tsv"}
MOTIFS = {"change|what": "motifs", "change|motifs": "motifs.tsv", "change|random_sets": 3}


@pytest.mark.parametrize(
    ("tool", "fields", "output", "expected"),
    [
        ("ablate", FASTA | MOTIFS, "tests", "TGCATGCA"),
        ("ablate", FASTA | {"change|what": "pwms", "rnas_0|id": "rna_81"}, "tests", "RBFOX1"),
        (
            "ablate",
            ANNOTATION | {"change|what": "introns", "rnas_0|id": "ENST00000597961"},
            "changes",
            "14985",
        ),
        ("explain", FASTA | PERMUTATION | {"advanced|how|shuffles": 2}, "features", "AUROC"),
        ("evaluate", AGAINST | {"advanced|label_columns_0|label_column": "nuclear"}, "metrics", "difference"),
    ],
)
def test_the_other_choices_of_a_form_run(history, files, tool, fields, output, expected):
    outputs = history.run(
        f"rnafate_{tool}", {name: files.get(value, value) for name, value in fields.items()}
    )
    assert expected in history.text(outputs[output])
