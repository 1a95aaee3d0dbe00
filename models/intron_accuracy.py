"""Measure the intron model on the data under RNAFATE_DATA, and print the tables of docs/intron-model.md.

    RNAFATE_DATA=path/to/data python models/intron_accuracy.py [SECTION ...] [--model MODEL]

The section `held-out` trains a model of its own, which takes minutes and needs mappy.
"""

import argparse
import gzip
import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from build_intron_model import CHROMOSOMES, build
from sklearn.metrics import roc_auc_score

from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.read import read_introns
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.extract import extract_introns
from rnafate.introns.features.windows import DONOR, around, fetch_windows
from rnafate.introns.modes import THRESHOLDS
from rnafate.introns.score import score_introns
from rnafate.introns.training.simulate import simulate_introns
from rnafate.introns.training.train import train_intron_model
from rnafate.learn.training.calibration import calibration_error
from rnafate.sequence.bases import encode

RESAMPLES = 1000
CANONICAL = ("GT-AG", "GC-AG", "AT-AC")


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def accepted(scores):
    """The number of scores, and the share that each mode accepts."""
    return [f"{len(scores):,}", *(f"{np.mean(scores >= least):.1%}" for least in THRESHOLDS.values())]


def acceptance(title, groups):
    table(title, ["", "number", *THRESHOLDS], [[name, *accepted(scores)] for name, scores in groups.items()])


def mcc(real, call):
    return np.corrcoef(real, call)[0, 1]


def benchmark(data, model):
    folder = data / "ion_benchmark"
    labels = pd.read_csv(folder / "labels.tsv.gz", sep="\t", index_col="id")
    real = labels.label.to_numpy() == 1
    draws = np.random.default_rng(0).integers(len(real), size=(RESAMPLES, len(real)))

    def estimate(metric, *columns):
        resampled = [metric(real[rows], *(column[rows] for column in columns)) for rows in draws]
        low, high = np.percentile(resampled, [2.5, 97.5])
        return f"{metric(real, *columns):.3f} ({low:.3f} to {high:.3f})"

    def scored(evidence):
        found = score_introns(folder / "introns.bed", folder / "windows.fa.gz", evidence, model=model)
        return found.set_index("name").score[labels.index].to_numpy()

    ours = {
        "sequence alone": scored(EvidenceFiles()),
        "with recount3": scored(EvidenceFiles(junctions=[folder / "recount3.bed"])),
    }
    # recount3.bed holds only these introns' own small counts, and passes for one sample. In the whole table
    # they stand beside junctions with millions of reads, which one far-off junction imitates.
    with tempfile.TemporaryDirectory() as scratch:
        text = (folder / "recount3.bed").read_text()
        (deep := Path(scratch, "deep.bed")).write_text(text + "elsewhere\t100\t200\t.\t1000000000\t+\n")
        ours["with recount3 as a compendium"] = scored(EvidenceFiles(junctions=[deep]))
    peers = {
        "Splam": labels[["splam_donor", "splam_acceptor"]].min(axis=1).to_numpy(),
        "IntronOrNot": labels.ion_high_precision.to_numpy(),
    }
    rows = [
        [
            f"rnafate, {name}",
            estimate(roc_auc_score, score),
            f"{peer} {roc_auc_score(real, other):.3f}",
            estimate(lambda y, a, b: roc_auc_score(y, a) - roc_auc_score(y, b), score, other),
            f"{calibration_error(score, real):.3f}",
        ]
        for (name, score), (peer, other) in zip(ours.items(), peers.items(), strict=False)
    ]
    table("Ranking", ["", "AUROC", "peer", "difference", "calibration error"], rows)
    calls = {
        f"{name}, {mode}": score >= least
        for name, score in ours.items()
        for mode, least in THRESHOLDS.items()
    }
    calls |= {
        f"IntronOrNot, {mode}": labels[f"ion_{mode.replace('-', '_')}"].to_numpy() >= 0.5
        for mode in THRESHOLDS
    }
    metrics = {
        "recall": lambda y, call: call[y].mean(),
        "false-positive rate": lambda y, call: call[~y].mean(),
        "MCC": mcc,
    }
    table(
        "Calls",
        ["", *metrics],
        [[name, *(estimate(metric, call) for metric in metrics.values())] for name, call in calls.items()],
    )


def held_out(data, _):
    model = build(data, ("chr19", "chrX"))
    genome, annotation = (data / "human" / name for name in CHROMOSOMES["chr20"])
    introns = extract_introns(annotation)
    introns["score"] = score_introns(introns, genome, model=model).score
    by_transcript = introns.assign(transcript=introns.transcript_ids.str.split(",")).explode("transcript")
    false = simulate_introns(annotation, genome, reads=10_000, seed=1)
    groups = {
        "annotated introns": introns.score,
        "spliced transcripts, with every intron accepted": by_transcript.groupby("transcript").score.min(),
        "false introns from simulated ONT reads": score_introns(false, genome, model=model).score,
    }
    acceptance("chr20, from a model trained without it; sequence alone", groups)


def minor(data, model):
    training = set()
    for genome, annotation in CHROMOSOMES.values():
        with open_genome(data / "human" / genome) as opened:
            windows = fetch_windows(read_introns(data / "human" / annotation), opened)
        training |= {donor.tobytes() for donor in around(windows[:, DONOR], -20, 20)}
    records, rows = [], []
    with gzip.open(data / "human/intron_sequences/u12_reference_human.introns.iic.gz", "rt") as lines:
        for number, line in enumerate(line for line in lines if not line.startswith("#")):
            before, intron, after = line.rstrip("\n").split("\t")[2:5]
            intron = intron.replace("/.../", "N" * 1000)
            donor = encode((before[-20:] + intron[:20]).encode()).tobytes()
            records.append(f">{number}\n{before}{intron}{after}\n")
            rows.append((str(number), len(before), len(before) + len(intron), "+", donor in training))
    introns = pd.DataFrame(rows, columns=["chrom", "start", "end", "strand", "seen"]).query("not seen")
    with tempfile.TemporaryDirectory() as folder:
        (genome := Path(folder, "u12.fa")).write_text("".join(records))
        found = score_introns(introns, genome, model=model)
    groups = {"all": found.score} | {motif: found.score[found.motif == motif] for motif in ("GT-AG", "AT-AC")}
    acceptance(
        "U12 introns that are not in the training set",
        groups | {"non-canonical": found.score[~found.motif.isin(CANONICAL)]},
    )


def fly(data, model):
    genome, annotation = data / "fly_dm6_2Mb/genome.fa.gz", data / "fly_dm6_2Mb/flybase.gtf.gz"
    real, false = extract_introns(annotation), simulate_introns(annotation, genome, reads=10_000)
    scores = {"real": [], "false": []}
    # Two arms are too few to leave one out, so each stretch of 200 kb is left out in turn.
    real["part"], false["part"] = (introns.start // 200_000 for introns in (real, false))
    for part in sorted(real.part.unique()):
        trained = train_intron_model(real[real.part != part], genome)
        for name, introns in (("real", real), ("false", false)):
            scores[name] += list(
                score_introns(
                    introns[introns.part == part], genome, model=trained, allow_noncanonical=True
                ).score
            )
    groups = {
        "annotated, human model": score_introns(real, genome, model=model).score,
        "annotated, retrained": np.array(scores["real"]),
        "simulated false, human model": score_introns(false, genome, model=model).score,
        "simulated false, retrained": np.array(scores["false"]),
    }
    acceptance("Fruit fly; sequence alone", groups)


def pacbio(data, model):
    genome, annotation = (data / "human" / name for name in CHROMOSOMES["chr19"])
    folder, place = genome.parent / "evidence", ["start", "end"]
    found = pd.concat(
        score_introns(path, genome, EvidenceFiles(annotation=annotation), model=model)
        for path in sorted(folder.glob("*.bam"))
    ).drop_duplicates([*place, "strand"])
    novel = found[found.known == 0]
    canonical = novel.motif.isin(CANONICAL)
    short_reads = pd.concat(extract_introns(path) for path in folder.glob("*.SJ.out.tab.gz")).query(
        "chrom == 'chr19'"
    )
    confirmed = pd.MultiIndex.from_frame(novel[[*place, "strand"]]).isin(
        pd.MultiIndex.from_frame(short_reads[[*place, "strand"]])
    )
    groups = {
        "annotated": found.score[found.known == 1],
        "novel, canonical": novel.score[canonical],
        "novel, canonical, also in short reads": novel.score[canonical & confirmed],
        "novel, non-canonical": novel.score[~canonical],
    }
    acceptance("Junctions of the two ENCODE PacBio BAMs; with --annotation", groups)
    rejected = novel[novel.call == "artifact"]
    table(
        "Why novel junctions were rejected", ["reason", "junctions"], rejected.reason.value_counts().items()
    )
    known = set(extract_introns(annotation).name)
    offered = rejected.alternative.dropna()
    print(
        f"\nAn alternative is named for {len(offered):,} of {len(rejected):,}; "
        f"{offered.isin(known).mean():.0%} of those are annotated."
    )


def sirv(data, model):
    folder = data / "sirv"
    truth = pd.read_csv(folder / "ont_sirv_e0.all_reads.junctions.tsv.gz", sep="\t")
    real, groups = truth.annotated.astype(bool), {}
    with tempfile.TemporaryDirectory() as scratch:
        bed = truth.assign(name=".", strand=".")[["chrom", "start", "end", "name", "reads", "strand"]]
        bed.to_csv(path := Path(scratch, "reads.bed"), sep="\t", header=False, index=False)
        for name, evidence in (
            ("sequence alone", EvidenceFiles()),
            ("with their reads", EvidenceFiles(junctions=[path])),
        ):
            score = score_introns(path, folder / "SIRV_150601a.fa.gz", evidence, model=model).score
            groups |= {f"true, {name}": score[real], f"false, {name}": score[~real]}
    acceptance("SIRV spike-ins in real nanopore reads", groups)


SECTIONS = {
    "benchmark": benchmark,
    "held-out": held_out,
    "u12": minor,
    "fly": fly,
    "pacbio": pacbio,
    "sirv": sirv,
}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)"
    )
    parser.add_argument("--model", help="default: the bundled one")
    options = parser.parse_args()
    if not os.environ.get("RNAFATE_DATA") or not set(options.sections) <= set(SECTIONS):
        parser.error(
            f"set RNAFATE_DATA to the folder of reference data, and choose from {', '.join(SECTIONS)}"
        )
    for name in options.sections or SECTIONS:
        SECTIONS[name](Path(os.environ["RNAFATE_DATA"], "introns"), options.model)


if __name__ == "__main__":
    main()
