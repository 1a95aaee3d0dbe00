"""What a user reads on a red dataset. These look for the form's words, not the commands' sentences."""

import gzip
import re
from pathlib import Path

import pytest
from galaxy_history import ODD_NAME, SLICE

DATA = Path(__file__).resolve().parents[3] / "galaxy/tools/test-data"
FASTA = {"input|transcripts": "held_out.fa"}
PROTEIN = f"protein of {ODD_NAME}"
# Each mistake's tool and form, and the words that the dataset must show, in this order.
MISTAKES = {
    "unknown label": ("explain", FASTA | {"wanted_0|label": "Nucleus"}, ["Nucleus", "nuclear_pore"]),
    "introns of FASTA": ("ablate", FASTA | {"change|what": "introns"}, ["“Genome”", "“What do you have?”"]),
    "FASTA as labels": ("train", FASTA | {"labels": "transcripts.fa"}, ["“transcripts.fa”"]),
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
    if mistake != "FASTA as labels":  # which may end in a list of whole sequences
        assert shown.endswith(re.sub(r" \(under “[^”]*”\)", "", whole)[-25:]) or shown == whole
    assert not re.search(r"--\w|\.dat\b|input-\d|usage:|test-data/", job["tool_stderr"].replace(PROTEIN, ""))


def test_the_progress_lines_follow_the_cause_in_the_jobs_details(history, jobs):
    cause, *others = history.finished(jobs["other ids"])["tool_stderr"].splitlines()
    assert "rna_1" in cause
    assert any("“labels.tsv”" in line and "nuclear" in line for line in others)
