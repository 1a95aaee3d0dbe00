"""What a user reads on a red dataset. These look for the form's words, not the commands' sentences."""

import gzip
import re
import time
from pathlib import Path

import pytest
from galaxy_history import ODD_NAME, SLICE, WAIT_SECONDS

DATA = Path(__file__).resolve().parents[3] / "galaxy/tools/test-data"
FASTA = {"input|transcripts": "held_out.fa"}
PROTEIN = f"protein of {ODD_NAME}"
# Each mistake's tool and form, and the words that the dataset must show, in this order.
MISTAKES = {
    "unknown label": ("explain", FASTA | {"wanted_0|label": "Nucleus"}, ["Nucleus", "nuclear_pore"]),
    "introns of FASTA": ("ablate", FASTA | {"change|what": "introns"}, ["“Genome”", "“What do you have?”"]),
    "other ids": (
        "train",
        {"input|transcripts": "transcripts.fa", "labels": "labels.tsv"},
        ["“labels.tsv”", "ids"],
    ),
    "other build": (
        "intron_score",
        {"input": "annotation.gff3.gz", "genome|fasta": "older build"},
        ["“annotation.gff3.gz”", "“Go on even if the files do not fit the genome”"],
    ),
    "other genome of the server": ("intron_score", {"input": "fly.bed", **SLICE}, ["“fly.bed”", "“slice”"]),
    "no compartment": ("labels", {"experiments_0|table": "deseq2.tsv"}, ["“deseq2.tsv”", "“Compartment”"]),
    "protein": ("predict", {"input|transcripts": PROTEIN}, [f"“{PROTEIN}”", "protein"]),
}


@pytest.fixture(scope="module")
def jobs(history, files):
    header, _, *lines = gzip.decompress((DATA / "genome.fa.gz").read_bytes()).splitlines(keepends=True)
    datasets = files | history.upload(
        {
            PROTEIN: (b">p53\nMEEPQSDPSVEPPLSQETFSDLWKLLPENNVLSPLPSQAMDDLMLSPDDIEQWFTEDPGP\n", "fasta"),
            "older build": (b"".join([header, *lines]), "fasta"),
            "fly.bed": (b"2L\t1000\t2000\tintron\t0\t+\n", "bed"),
        }
    )
    return {
        mistake: history.start(
            f"rnafate_{tool}", {name: datasets.get(one, one) for name, one in form.items()}
        )[0]
        for mistake, (tool, form, _) in MISTAKES.items()
    }


@pytest.mark.parametrize("mistake", MISTAKES)
def test_every_red_dataset_gives_the_cause_and_the_advice_in_the_forms_words(history, jobs, mistake):
    job = history.finished(jobs[mistake])
    assert job["state"] == "error"
    (shown,) = {history.details(output)["misc_info"] for output in job["outputs"].values()}
    assert re.search(".*".join(map(re.escape, MISTAKES[mistake][2])), shown)
    whole = job["tool_stderr"].splitlines()[0]
    assert "\n" not in shown and shown[:12] == whole[:12]
    assert shown.endswith(re.sub(r" \(under “[^”]*”\)", "", whole)[-25:]) or shown == whole
    assert not re.search(r"--\w|\.dat\b|input-\d|usage:|test-data/", job["tool_stderr"].replace(PROTEIN, ""))


def test_the_progress_lines_follow_the_cause_in_the_jobs_details(history, jobs):
    cause, *others = history.finished(jobs["other ids"])["tool_stderr"].splitlines()
    assert "rna_1" in cause
    assert any("“labels.tsv”" in line and "nuclear" in line for line in others)


def test_the_form_refuses_fasta_as_labels(history, files):
    def errors(labels):
        form = {"input|transcripts": files["held_out.fa"], "labels": files[labels]}
        return history.api("tools/rnafate_train/build", {"history_id": history.id, "inputs": form})["errors"]

    assert "is FASTA" in errors("transcripts.fa")["labels"]
    assert not errors("labels.tsv")


def test_a_workflow_given_fasta_as_labels_says_which_dataset_is_wrong(history, files):
    """Galaxy turns it into a table before a workflow's tool sees it."""
    workflow = next(one for one in history.api("workflows") if "train and evaluate" in one["name"])
    chosen = dict.fromkeys(["Training transcripts", "Test transcripts"], files["held_out.fa"])
    form = {"inputs_by": "name", "inputs": chosen | {"Labels": files["transcripts.fa"]}}
    run = history.api(f"workflows/{workflow['id']}/invocations", {"history_id": history.id, **form})
    deadline = time.monotonic() + WAIT_SECONDS
    while not (started := history.api(f"jobs?invocation_id={run['id']}&tool_id=rnafate_train")):
        assert time.monotonic() < deadline
        time.sleep(0.25)
    shown = history.details(history.finished(started[0])["outputs"]["model"])["misc_info"]
    assert shown.startswith("“transcripts.fa”") and "labels" in shown
    assert not re.search("[ACGT]{20}|--", shown)
