"""What a tool's own test cannot show: one tool's output in the next, collections and other formats."""

import gzip
from pathlib import Path

import pysam
import pytest
from galaxy_history import ODD_NAME, SLICE

DATA = Path(__file__).resolve().parents[3] / "galaxy/tools/test-data"


@pytest.fixture(scope="module")
def predictions(history, files):
    return history.run("rnafate_predict", {"input|transcripts": files["held_out.fa"]})["predictions"]


def test_a_collection_gives_a_result_for_each_gzipped_or_oddly_named_element(history, files, predictions):
    each = {
        "batch": True,
        "values": [history.collection({one: files[one] for one in ("held_out.fa", ODD_NAME)})],
    }
    jobs = [history.finished(job) for job in history.start("rnafate_predict", {"input|transcripts": each})]
    assert [history.text(job["outputs"]["predictions"]) for job in jobs] == [history.text(predictions)] * 2
    assert not any("day 3" in job["command_line"] for job in jobs)


def test_a_report_on_a_collection_names_its_samples_as_text(history, files, predictions):
    samples = history.collection({"liver 1/2": predictions, ODD_NAME: files["predictions.tsv"]})
    outputs = history.run("rnafate_report", {"tables": [samples]})
    findings, page = history.text(outputs["findings"]), history.text(outputs["report"])
    assert "liver 1\N{DIVISION SLASH}2: " in findings and f"{ODD_NAME}: " in findings
    assert "&lt;b&gt;$HOME" in page and "<b>$HOME" not in page
    assert "input-" not in findings


def test_a_report_tells_two_datasets_of_one_name_apart(history, files):
    again = history.upload({"predictions.tsv": ((DATA / "predictions.tsv").read_bytes(), "tabular")})
    both = [files["predictions.tsv"], again["predictions.tsv"]]
    findings = history.text(history.run("rnafate_report", {"tables": both})["findings"])
    for dataset in both:
        assert f"predictions.tsv (dataset {history.details(dataset)['hid']}): " in findings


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


def test_labels_takes_the_fraction_of_counts_from_the_name_of_their_dataset(history):
    header, *rows = [line.split("\t") for line in (DATA / "counts.tsv").read_text().splitlines()]
    counts = {
        name: ("".join(f"{row[0]}\t{row[column]}\n" for row in rows).encode(), "tabular")
        for column, name in enumerate(header[1:], 1)
    }
    form = {f"experiments_{n}|table": one for n, one in enumerate(history.upload(counts).values())}
    labels = history.text(history.run("rnafate_labels", form)["labels"])
    assert "\nrna_1\t1\t" in labels and "\nrna_2\t0\t" in labels


@pytest.fixture(scope="module")
def reads(history, tmp_path_factory):
    """As CRAM and as PAF: a read across the intron that scores.tsv rejects, and one across another."""
    folder = tmp_path_factory.mktemp("reads")
    (folder / "genome.fa").write_bytes(gzip.decompress((DATA / "genome.fa.gz").read_bytes()))
    genome, paf = pysam.FastaFile(str(folder / "genome.fa")), ""
    header = {"HD": {"SO": "coordinate"}, "SQ": [{"SN": "chr19_slice", "LN": 300000}]}
    with pysam.AlignmentFile(
        folder / "cram", "wc", header=header, reference_filename=genome.filename
    ) as cram:
        for name, start, end in (("rejected", 14985, 15351), ("kept", 15525, 15702)):
            bases = genome.fetch("chr19_slice", start - 30, start) + genome.fetch(
                "chr19_slice", end, end + 30
            )
            cigar = f"30M{end - start}N30M"
            sam = f"{name} 16 chr19_slice {start - 29} 60 {cigar} * 0 0 {bases} * XS:A:-"
            cram.write(pysam.AlignedSegment.fromstring(sam.replace(" ", "\t"), cram.header))
            paf += (
                f"{name} 60 0 60 - chr19_slice 300000 {start - 30} {end + 30} 60 60 60 tp:A:P cg:Z:{cigar}\n"
            )
    files = {
        "cram": ((folder / "cram").read_bytes(), "cram"),
        "paf": (paf.replace(" ", "\t").encode(), "paf"),
    }
    return history.upload(files)


def test_the_form_offers_paf_and_cram_as_introns_and_as_read_support(history, reads):
    for field in ("input", "junctions"):
        offered = {one["id"] for one in history.field("rnafate_intron_score", field)["options"]["hda"]}
        assert {reads["cram"]["id"], reads["paf"]["id"]} <= offered
    form = {"input": reads["paf"], "junctions": list(reads.values()), "advanced|features": True, **SLICE}
    header, *rows = map(
        str.split, history.text(history.run("rnafate_intron_score", form)["scores"]).splitlines()
    )
    assert [(row[1], float(row[header.index("reads")])) for row in rows] == [("14985", 2), ("15525", 2)]


def test_cram_is_filtered_with_a_genome_of_the_server(history, files, reads, tmp_path):
    form = {"annotation": reads["cram"], "scores": files["scores.tsv"], **SLICE}
    cleaned = history.run("rnafate_intron_filter", form)["cleaned"]
    assert history.details(cleaned)["extension"] == "cram"
    with history.open(cleaned) as reply:
        (tmp_path / "cram").write_bytes(reply.read())
    (tmp_path / "genome.fa").write_bytes(gzip.decompress((DATA / "genome.fa.gz").read_bytes()))
    with pysam.AlignmentFile(tmp_path / "cram", reference_filename=str(tmp_path / "genome.fa")) as cram:
        assert [read.query_name for read in cram] == ["kept"]


def test_motifs_in_jaspars_format_are_masked(history, files):
    rows = [f"{base} [ {' '.join('20' if one == base else '0' for one in 'TGCATGCA')} ]\n" for base in "ACGT"]
    jaspar = history.upload({"jaspar": ("".join([">MA0000.1 MYFOX\n", *rows]).encode(), "auto")})["jaspar"]
    form = {"input|transcripts": files["held_out.fa"], "change|what": "pwms", "change|pwms": jaspar}
    assert "MYFOX" in history.text(history.run("rnafate_ablate", form)["tests"])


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
