"""Measure the intron scores, and print the tables of docs/intron-model.md on them.

    RNAFATE_DATA=path/to/data python models/introns/accuracy.py WORK_FOLDER [SECTION ...]

The section `held-out` needs mappy.
"""

import gzip
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from figures import run, table
from genomes import DATA, HUMAN
from reviewed import scored_introns
from sklearn.metrics import roc_auc_score

from rnafate.formats.genome import open_genome
from rnafate.formats.junctions.read import read_introns
from rnafate.introns.evidence.gather import EvidenceFiles
from rnafate.introns.extract import extract_introns
from rnafate.introns.features.windows import DONOR, around, fetch_windows
from rnafate.introns.modes import THRESHOLDS
from rnafate.introns.score import score_introns
from rnafate.introns.training.simulate import simulate_introns
from rnafate.learn.training.calibration import calibration_error
from rnafate.sequence.bases import encode

RESAMPLES = 1000
CANONICAL = ("GT-AG", "GC-AG", "AT-AC")


def accepted(scores):
    """The number of scores, and the share that each mode accepts."""
    return [f"{len(scores):,}", *(f"{np.mean(scores >= least):.1%}" for least in THRESHOLDS.values())]


def acceptance(title, groups):
    table(title, ["", "number", *THRESHOLDS], [[name, *accepted(scores)] for name, scores in groups.items()])


def mcc(real, call):
    return np.corrcoef(real, call)[0, 1]


def benchmark(_):
    folder = DATA / "ion_benchmark"
    labels = pd.read_csv(folder / "labels.tsv.gz", sep="\t", index_col="id")
    real = labels.label.to_numpy() == 1
    draws = np.random.default_rng(0).integers(len(real), size=(RESAMPLES, len(real)))

    def estimate(metric, *columns):
        resampled = [metric(real[rows], *(column[rows] for column in columns)) for rows in draws]
        low, high = np.percentile(resampled, [2.5, 97.5])
        return f"{metric(real, *columns):.3f} ({low:.3f} to {high:.3f})"

    def scored(evidence):
        found = score_introns(folder / "introns.bed", folder / "windows.fa.gz", evidence)
        return found.set_index("name").score[labels.index].to_numpy()

    ours = {
        "sequence alone": scored(EvidenceFiles()),
        "with recount3": scored(EvidenceFiles(junctions=[folder / "recount3.bed"])),
    }
    ours["with recount3 as a compendium"] = scored(EvidenceFiles(compendium=[folder / "recount3.bed"]))
    neural = pd.read_csv(folder / "neural_peer_scores.tsv.gz", sep="\t", index_col="id").loc[labels.index]
    peers = [
        ("sequence alone", "Pangolin", neural.filter(like="pangolin_heart1").min(axis=1)),
        ("sequence alone", "SpliceAI", neural.filter(regex="^spliceai1").min(axis=1)),
        ("sequence alone", "Splam", labels[["splam_donor", "splam_acceptor"]].min(axis=1)),
        *((name, "IntronOrNot", labels.ion_high_precision) for name in list(ours)[1:]),
    ]
    rows = [
        [
            f"rnafate, {name}",
            estimate(roc_auc_score, score),
            f"{peer} {roc_auc_score(real, other):.3f}",
            estimate(lambda y, a, b: roc_auc_score(y, a) - roc_auc_score(y, b), score, other),
            f"{calibration_error(score, real):.3f}",
        ]
        for name, peer, column in peers
        for score, other in [(ours[name], column.to_numpy())]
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


def minor(_):
    training = set()
    for genome, annotation in HUMAN.values():
        with open_genome(genome) as opened:
            windows = fetch_windows(read_introns(annotation), opened)
        training |= {donor.tobytes() for donor in around(windows[:, DONOR], -20, 20)}
    records, rows = [], []
    with gzip.open(DATA / "human/intron_sequences/u12_reference_human.introns.iic.gz", "rt") as lines:
        for number, line in enumerate(line for line in lines if not line.startswith("#")):
            before, intron, after = line.rstrip("\n").split("\t")[2:5]
            intron = intron.replace("/.../", "N" * 1000)
            donor = encode((before[-20:] + intron[:20]).encode()).tobytes()
            records.append(f">{number}\n{before}{intron}{after}\n")
            rows.append((str(number), len(before), len(before) + len(intron), "+", donor in training))
    introns = pd.DataFrame(rows, columns=["chrom", "start", "end", "strand", "seen"]).query("not seen")
    with tempfile.TemporaryDirectory() as folder:
        (genome := Path(folder, "u12.fa")).write_text("".join(records))
        found = score_introns(introns, genome)
    groups = {"all": found.score} | {motif: found.score[found.motif == motif] for motif in ("GT-AG", "AT-AC")}
    acceptance(
        "U12 introns that are not in the training set",
        groups | {"non-canonical": found.score[~found.motif.isin(CANONICAL)]},
    )


def pacbio(model_without):
    genome, annotation = HUMAN["chr19"]
    folder, place = genome.parent / "evidence", ["start", "end"]
    found = pd.concat(
        score_introns(path, genome, EvidenceFiles(annotation=annotation), model=model_without("chr19"))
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
    print(pd.crosstab(confirmed, novel.action.to_numpy(), rownames=["in short reads"]))
    known = set(extract_introns(annotation).name)
    offered = rejected.alternative.dropna()
    print(
        f"\nAn alternative is named for {len(offered):,} of {len(rejected):,}; "
        f"{offered.isin(known).mean():.0%} of those are annotated."
    )


def sirv(_):
    folder = DATA / "sirv"
    truth = pd.read_csv(folder / "ont_sirv_e0.all_reads.junctions.tsv.gz", sep="\t")
    real = truth.annotated.astype(bool)
    with tempfile.TemporaryDirectory() as scratch:
        bed = truth.assign(name=".", strand=".")[["chrom", "start", "end", "name", "reads", "strand"]]
        bed.to_csv(path := Path(scratch, "reads.bed"), sep="\t", header=False, index=False)
        found = score_introns(path, folder / "SIRV_150601a.fa.gz", EvidenceFiles(junctions=[path]))
    acceptance(
        "SIRV spike-ins with their nanopore reads", {"true": found.score[real], "false": found.score[~real]}
    )
    print(pd.crosstab(real, found.action))


def held_out(model_without):
    (genome, annotation), model = HUMAN["chr20"], model_without("chr20")
    false = simulate_introns(annotation, genome, reads=10_000, seed=1)
    groups = {"annotated introns": annotation, "false introns from simulated ONT reads": false}
    acceptance("chr20", {name: score_introns(one, genome, model=model).score for name, one in groups.items()})
    reviewed = scored_introns({name: model_without(name) for name in HUMAN})
    area = roc_auc_score(reviewed.label, reviewed.log_odds)
    print(f"\n{len(reviewed)} reviewed introns, {(reviewed.label == 0).sum()} rejected: AUROC {area:.3f}")


if __name__ == "__main__":
    run(__doc__, {"benchmark": benchmark, "held-out": held_out, "u12": minor, "pacbio": pacbio, "sirv": sirv})
